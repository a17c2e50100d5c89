"""A server left to run itself for 30 days, with a cheat, a restart and a new season."""

import re

from tests.wire import Seat

from .night import DAY, line, one_database

ANNA, BORIS, CLARA, CHEAT, STOOGE, MO = (
    Seat(n, name=name)
    for n, name in enumerate(("Anna", "Boris", "Clara", "Cheat", "Stooge", "Mo"), 1)
)


@one_database
async def test_a_month(own):
    own.go_to(10)
    await own.start()
    await own.settings(MO, daily_post="here")
    posts, day = {}, 1

    async def go_on():
        nonlocal day
        day += 1
        posts[day] = await own.next_post(MO)

    while day <= 5:
        await own.solve_daily(ANNA, 3)
        await own.solve_daily(CHEAT)
        await own.win_duel(*((ANNA, BORIS), (ANNA, CLARA), (MO, ANNA))[day % 3])
        await go_on()
        if day == 2:
            await own.click(BORIS, posts[2], "Remind me")
    assert "Server streak: 5 days" in posts[6].text and "🥇 Cheat" in posts[6].text

    podiums = [(await own.win_duel(CHEAT, STOOGE)).text for _ in range(7)]
    assert ["Not rated" in podium for podium in podiums] == [False] * 5 + [True] * 2
    assert line(await own.leaders(MO, "rating"), "Anna").startswith("🥇")
    await own.solve_daily(CHEAT)
    await own.moderate(MO, "bar", member=CHEAT)
    for _ in podiums:
        await own.void(MO)
    assert await own.rating(STOOGE) is None and await own.record(CHEAT) == (0, 0)
    await own.solve_daily(ANNA, 4)
    await go_on()
    assert "Cheat" not in posts[7].text + await own.leaders(MO, "daily")

    assert "Server streak: 6 days" in posts[7].text
    await own.fail_daily(ANNA)
    await go_on()
    assert "No server streak" in posts[8].text
    await own.solve_daily(ANNA, 2)
    await own.kill()
    own.advance(3 * DAY)
    day += 1  # the two days in between have no number
    await own.start()
    posts[day] = await own.posted(MO, "code #9.")
    assert (
        "Server streak: 1 day" in posts[9].text
        and "barred" in (await own.slash(CHEAT, "daily")).text
    )

    await own.solve_daily(ANNA, 2)
    await go_on()
    own.advance(7 * DAY)  # into the eighth day without a player
    day += 7
    await own.discord.until(lambda: own.rows("posts", MO.guild_id)[0].due_at is None)
    own.advance(8 * DAY)
    day += 8
    assert "resting" in (await own.settings(MO)).text

    assert "👑 **Anna**" in (await own.close_season(MO)).text
    while day < 28:
        await own.solve_daily(CLARA, 5)
        await go_on()
    assert "Server streak: 3 days" in posts[28].text
    await own.win_duel(CLARA, ANNA)
    assert "🥇 Clara · 1105?" in await own.leaders(MO, "rating")
    assert "Anna" not in await own.leaders(MO, "daily", period="season")
    assert "8 solved" in line(await own.leaders(MO, "daily"), "Anna")
    assert "Season 1 · 👑 Anna" in await own.leaders(MO, "champions")

    numbers = [
        int(re.search(r"brings code #(\d+)", m.text)[1])
        for m in own.showing(MO, "Today brings code")
    ]
    assert numbers == list(posts) == [2, 3, 4, 5, 6, 7, 8, 9, 10, 26, 27, 28]
    reminded = {number: post.notified for number, post in posts.items() if post.notified}
    assert reminded == {number: {BORIS.user_id} for number in range(3, 10)}
    assert len(own.showing(MO, "took this result off the records")) == 7
