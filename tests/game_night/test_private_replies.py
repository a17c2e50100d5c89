"""Replies that Discord makes private by itself are never taken for public."""

import pytest

from tests.games.table import BALLS
from tests.playing import set_secrets
from tests.wire.state import EXTERNAL_APPS, MEMBER, SEND

from .night import labels, one_database, private

TOLD = "Others cannot see this"


@pytest.fixture
def seen(live):
    return live.seat(1, name="Anna", user_install=True)


@pytest.fixture
def unseen(live):
    return live.seat(2, name="Boris", user_install=True, permissions=MEMBER & ~EXTERNAL_APPS)


async def test_the_live_board_is_not_given_up_for_a_private_one(night, seen, unseen):
    board = (await night.slash(seen, "newgame")).original
    await night.caught_up(seen)
    reply = await night.miss(unseen)
    await night.discord.until(lambda: TOLD in private(reply) and "`01`" in board.text)
    assert night.discord.visible(seen) == [board] and "Guess" in labels(board)


@one_database
async def test_a_challenge_that_reached_nobody_is_posted_when_it_can_be(night, seen, unseen):
    reply = await night.slash(unseen, "newgame", mode="duel", opponent=seen)
    await night.discord.until(lambda: TOLD in private(reply))
    assert "ask them to use" in reply.text
    await night.kept_for_later(seen)
    await night.slash(unseen, "board")
    await night.slash(seen, "help")
    assert (await night.posted(seen, "You are challenged")).notified == {seen.user_id}
    assert sum(TOLD in message.text for message in night.discord.seen_by(unseen)) == 1


@one_database
async def test_where_the_bot_may_post_it_does_so_instead(night, anna, boris):
    night.discord.slowed.add(anna.user_id)
    reply = await night.slash(anna, "newgame", mode="duel", opponent=boris)
    assert (await night.posted(boris, "You are challenged")).notified == {boris.user_id}
    assert TOLD in private(reply) and "lack" not in reply.text and not reply.original.controls


@one_database
async def test_a_follow_up_that_comes_out_private_is_not_the_board(night, seen, unseen):
    board = (await night.slash(seen, "newgame", preset="colors")).original
    await night.caught_up(seen)
    set_secrets(night.database_url, seen, "RRRR")
    keypad = (await night.click(unseen, board, "Guess")).original
    for key in (*[BALLS["R"]] * 4, "Send"):
        last = await night.click(unseen, keypad, key)
    await night.discord.until(lambda: "**Boris** cracked it" in board.text)
    assert TOLD in last.followups[0].text and night.discord.visible(seen) == [board]


@one_database
async def test_alone_the_game_can_be_played_to_its_end_in_private(live, night):
    alone = live.seat(user_install=True, permissions=MEMBER & ~SEND)
    board = (await night.slash(alone, "newgame", minutes=10)).original
    await night.discord.until(lambda: TOLD in board.text)
    ending = await night.fill_in(alone, board, "Guess", night.secret(alone))
    assert "cracked it" in private(ending) and "Play again" in labels(ending.original)


@one_database
async def test_a_daily_result_that_nobody_saw_can_be_shared_again(night, unseen, morning):
    end = (await night.solve_daily(unseen)).original
    for _attempt in range(2):
        share = await night.click(unseen, end, "Share")
        await night.discord.until(lambda share=share: TOLD in share.text and "1/10" in share.text)

        async def is_on_offer():
            return not (await night.slash(unseen, "daily")).original.controls[0]["disabled"]

        await night.discord.until(is_on_offer)
