"""Private notes: kept with a guess or without, shown only to their writer, gone with the game."""

import json
from random import Random

import pytest

from tests.game_night.night import FIRST_CODE, Night, OwnNight
from tests.playing import query
from tests.wire import Message, Reply, Seat

from .table import SECRET, buttons, misses, one_database, says

NOTES = "zebra: 4 is out\n8 or 9?"


@pytest.fixture
def night(live) -> Night:
    return Night(live.discord, live.database_url)


def stored(table, seat: Seat) -> list[str]:
    sql = "SELECT text FROM notes WHERE player = :me"
    return [text for (text,) in query(table.database_url, sql, me=seat.user_id)]


async def form(table, seat: Seat, label: str = "Guess") -> Reply:
    board = (await table.discord.slash(seat, "board")).original
    return await table.discord.click(seat, board, label)


async def write(table, seat: Seat, notes: str = NOTES, code: str = "") -> Message:
    return (await table.discord.submit(await form(table, seat), code, notes)).original


async def read(table, seat: Seat) -> str:
    return (await form(table, seat)).boxes[-1]


@pytest.mark.parametrize("mode", ["open", "race", "puzzle"])
async def test_notes_go_with_a_guess_and_come_back_to_their_writer_alone(table, ana, ben, mode):
    await table.start(ana, None, mode=mode)
    await table.discord.click(ben, table.discord.visible(ana)[-1], "Guess")
    opened = await table.discord.click(ana, table.discord.visible(ana)[-1], "Guess")
    assert opened.boxes == ["", ""]
    code = next(one for one in misses(20, table.secret(ana)) if f"`{one}`" not in str(opened.modal))
    await table.submit(opened, code, NOTES)
    assert table.guesses(ana) == [code]
    assert (await read(table, ana), await read(table, ben)) == (NOTES, "")


async def test_notes_alone_cost_nothing_and_an_empty_box_deletes_them(table, ana):
    board = await table.start(ana)
    answer = await table.submit(await table.discord.click(ana, board, "Guess"), "", NOTES)
    assert answer.ephemeral and says(answer, "Notes saved") and "Guess" in buttons(answer)
    assert says(await write(table, ana, " \n"), "no notes")
    assert stored(table, ana) == table.guesses(ana) == board.edits == []


@pytest.mark.parametrize(("code", "refusal"), [("1123", "repeated"), ("0123", "already guess 1")])
async def test_an_onlooker_keeps_notes_through_a_refusal_and_stays_one(
    table, ana, ben, code, refusal
):
    await table.start(ana)
    await table.guess(ana, "0123")
    assert says(await write(table, ben, code=code), refusal)
    assert await read(table, ben) == NOTES
    assert len(table.stored(ana)["players"]) == 1
    assert (await table.run(ben, "giveup")).ephemeral and table.is_live(ana)


async def test_a_form_whose_box_was_left_alone_or_that_has_none_undoes_nothing(table, ana):
    await table.start(ana)
    blank = await form(table, ana)
    await write(table, ana, "first")
    earlier, boxless = await form(table, ana), await form(table, ana)
    boxless.modal["components"].pop()  # as an older bot opened it
    await write(table, ana)
    for stale, code in (blank, "0123"), (earlier, "4567"), (boxless, "8901"):
        await table.submit(stale, code)
    assert len(table.guesses(ana)) == 3 and stored(table, ana) == [NOTES]


async def test_a_repeated_event_undoes_nothing(table, ana):
    await table.start(ana)
    first = await table.discord.submit(await form(table, ana), "0123", "first")
    await write(table, ana)
    await table.discord.replay(first)
    await table.discord.heard()
    await table.guess(ana, "4567")
    assert stored(table, ana) == [NOTES]


async def test_odd_text_is_kept_as_far_as_it_can_be_and_too_much_is_refused(table, ana):
    await table.start(ana)
    await write(table, ana, " a\0b\ud83d\r\n{x}\t👩‍🔬 ")
    assert await read(table, ana) == "ab\n{x} 👩‍🔬"
    await write(table, ana, full := "字\n" * 99 + "字字")
    opened = await form(table, ana)
    opened.modal["components"][-1]["component"]["max_length"] = 4000
    assert says(await table.submit(opened, "0123", full + "!"), "too long", "200")
    assert stored(table, ana) == [full] and table.guesses(ana) == []


async def test_a_daily_board_has_its_own_notes_until_it_is_finished(table, night, ana):
    await table.start(ana)
    await write(table, ana, "for the channel")
    daily = await table.run(ana, "daily")
    assert await table.submit(await night.click(ana, daily, "Guess"), "", NOTES) is daily
    for command in "guess", "daily":
        choices = (await night.slash(ana, command, focus="code", code="01")).choices
        assert [choice["name"] for choice in choices[1:]] == ["📝 zebra: 4 is out", "📝 8 or 9?"]
    await night.solve_daily(ana)
    assert stored(table, ana) == ["for the channel"]


@one_database
async def test_notes_picked_in_autocomplete_are_neither_played_nor_seen(table, ana, ben):
    await table.start(ana)
    await write(table, ana, "▸ 0123")
    _reading, shown = (await table.discord.slash(ana, "guess", focus="code", code="4567")).choices
    for sent in shown["value"], shown["name"]:
        assert (await table.guess(ana, sent)).ephemeral
    assert table.guesses(ana) == []
    assert len((await table.discord.slash(ben, "guess", focus="code", code="")).choices) == 1


async def test_a_duellist_keeps_notes_on_the_other_sides_turn(table, night, ana, ben):
    await night.duel(ana, ben)
    board = await night.posted(ana, "to guess")
    assert says(await table.submit(await night.click(ben, board, "Notes"), "first"), "saved")
    opened = await night.click(ana, board, "Guess")
    await night.guess(ana, "9012")
    assert says(await table.submit(opened, "3456", NOTES), "not your turn")
    assert (await form(table, ana, "Notes")).boxes == [NOTES]
    assert await read(table, ben) == "first"
    await night.guess(ben, FIRST_CODE)
    assert stored(table, ana) == stored(table, ben) == []


@one_database
async def test_notes_in_teams_are_not_the_teams_and_give_nobody_a_team(table, ana, ben, cyd):
    lobby = await table.start(ana, None, mode="teams")
    await table.press(ben, lobby, "Join Cows")
    board = await table.press(ana, lobby, "Start")
    for seat in ben, cyd:
        await table.submit(await table.discord.click(seat, board, "Notes"), seat.name)
    assert [stored(table, seat) for seat in (ana, ben, cyd)] == [[], ["Ben"], ["Cyd"]]
    assert len(table.stored(ana)["players"]) == 2


async def test_a_matchs_next_round_starts_blank(table, night, ana):
    await night.start_race(ana, rounds=2)
    await night.miss(ana)
    await write(table, ana)
    late = await form(table, ana)
    await night.solve(ana)
    await night.results(ana)
    await night.news(ana, 60, "round 2 of")
    assert says(await table.submit(late, "", "too late"), "round is over")
    assert stored(table, ana) == []
    await write(table, ana, "second")
    assert await read(table, ana) == "second"


@one_database
async def test_saving_notes_shows_that_a_racer_is_there(table, night, ana, ben):
    await night.start_race(ana)
    await night.miss(ben)
    opened = await form(table, ben)
    await night.solve(ana)
    night.advance(125)
    await night.warned(ben)
    await table.submit(opened, "", NOTES)
    await table.discord.until(lambda: not night.showing(ben, "⏰ Ben"))


@pytest.mark.parametrize("way", ["cracked", "given up", "clock", "moderator", "damaged"])
async def test_notes_go_when_the_game_ends(live, table, night, ana, ben, way):
    await table.start(ana, minutes=5)
    await write(table, ana)
    await write(table, ben)
    late = await form(table, ben)
    match way:
        case "cracked":
            await write(table, ana, "with the last guess", SECRET)
        case "given up":
            await table.run(ana, "giveup")
        case "clock":
            await night.news(ana, 301, "Time is up")
        case "moderator":
            await night.moderate(ana, "stop")
        case "damaged":
            table.overwrite(ana, "{")
            live.expect_traceback()
            assert says(await table.run(ana, "board"), "damaged")
    assert (await table.submit(late, "", "too late")).ephemeral
    assert stored(table, ana) == stored(table, ben) == []


async def test_privacy_hands_over_and_erases_even_an_onlookers_notes(table, night, ana, ben):
    await table.start(ana)
    await write(table, ana, "hers")
    await write(table, ben)
    assert says(await table.run(ben, "privacy"), "your notes")
    export = await night.export(ben)
    assert [one["text"] for one in export["notes"]] == [NOTES] and "hers" not in str(export)
    await night.erase(ben)
    assert (stored(table, ana), stored(table, ben)) == (["hers"], [])


async def test_the_keypad_shows_notes_through_every_key_and_keeps_its_draft(table, ana):
    board = await table.start(ana, "RGBY", preset="colors")
    keypad = await table.tap(ana, await table.press(ana, board, "Guess"), "GG")
    assert await table.submit(await table.discord.click(ana, keypad, "Notes"), NOTES) is keypad
    assert says(keypad, "Notes saved", "zebra", "GG··")
    assert says(await table.press(ana, keypad, "Send"), "2 instead of 4", "zebra")
    for answer in "1A1B", "already":
        assert says(await table.tap(ana, keypad, "RR" if answer == "1A1B" else "GGRR"), "zebra")
        assert says(await table.press(ana, keypad, "Send"), answer, "zebra")
    assert says(await table.press(ana, board, "Guess"), "zebra")
    await table.submit(await table.discord.click(ana, keypad, "Notes"), "")
    assert "📝" not in (await table.tap(ana, keypad, "R")).text


@one_database
async def test_on_a_keypad_notes_stay_text(table, ana):
    keypad = await table.press(ana, await table.start(ana, None, preset="colors"), "Guess")
    typed = f"**b** <@{ana.user_id}> @everyone /help {{n}}\n# [a](http://b.c) \u202e`RGBY`"
    await table.submit(await table.discord.click(ana, keypad, "Notes"), typed)
    line = next(line for line in keypad.embeds[0]["description"].split("\n") if "📝" in line)
    for live in "**", "<@", "@everyone", "/help", "[a]", "://", "\u202e", "`RGBY`":
        assert live not in line
    assert "{n}" in line and "RGBY" in line


async def test_notes_and_the_draft_under_them_outlast_a_restart(discord, database_url, tmp_path):
    night, ana = OwnNight(discord, database_url, tmp_path), Seat(1)
    await night.start()
    board = (await night.slash(ana, "newgame", preset="colors")).original
    keypad = (await night.click(ana, board, "Guess")).original
    await night.click(ana, keypad, "🟢")
    opened = await night.click(ana, keypad, "Notes")
    await night.kill()
    await night.start()
    await discord.submit(opened, "zebra `RRRR`")
    await night.kill()
    await night.start()
    await night.click(ana, keypad, "🔵")
    assert says(keypad, "zebra", "`GB··`")
    await night.kill()


@one_database
@pytest.mark.parametrize("preset", ["classic", "mastermind"])
@pytest.mark.parametrize("mode", ["open", "race", "puzzle", "duel", "teams"])
async def test_in_random_play_notes_reach_nobody_else_and_no_log(
    live, table, night, ana, ben, cyd, mode, preset
):
    discord, random, replies = table.discord, Random(mode + preset), []
    marks = {seat: f"zebra{seat.name}" for seat in (ana, ben, cyd)}
    lobby = await table.start(ana, None, mode=mode, preset=preset)
    pool = ["1234", "5678", "9012", "11"] if preset == "classic" else ["RRGG", "BYOP", "GGGG", "R"]
    if mode == "duel":
        setting = await table.press(ben, lobby, "Accept")
        for seat, secret in (ana, "0369"), (ben, "0258"):
            await night.fill_in(seat, setting, "Set secret", secret if pool[3] == "11" else "OPOP")
    if mode == "teams":
        await table.press(ben, lobby, "Join Cows")
        await table.press(ana, lobby, "Start")

    async def use(seat: Seat, message: Message) -> None:
        wanted = "Guess", "Notes", "Watch", "Hint", "Review", "Details", "Undo"
        if labels := [label for label in buttons(message) if label in wanted]:
            label = "Notes" if "Notes" in labels and seat not in wrote else random.choice(labels)
            replies.append(reply := await discord.click(seat, message, label))
            if reply.modal:
                typed = random.choice([*pool, ""]), f"{marks[seat]} {len(replies)}"
                replies.append(await discord.submit(reply, *typed[-len(reply.boxes) :]))
                wrote.add(seat)

    wrote: set[Seat] = set()
    for step in range(45):
        seat = random.choice([ana, ben, cyd])
        if step == 38:
            await night.moderate(ana, "stop")
        command = random.choice(["board", "board", "board", "review", "guess"])
        options = {"code": random.choice(pool)} if command == "guess" else {}
        replies.append(await discord.slash(seat, "guess", focus="code", code=""))
        replies.append(reply := await discord.slash(seat, command, **options))
        for _press in range(2):
            await use(seat, replies[-1].original or reply.original)
        for other, mark in marks.items():
            assert other == seat or mark not in json.dumps([m.body for m in discord.seen_by(seat)])

    def answer(reply: Reply) -> str:
        return json.dumps([reply.modal, reply.choices])

    assert any("zebra" in answer(reply) for reply in replies)
    for seat, mark in marks.items():
        assert not [reply for reply in replies if reply.seat != seat and mark in answer(reply)]
    assert "zebra" not in live.log + json.dumps([m.body for m in discord.visible(ana)])
