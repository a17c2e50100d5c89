"""Which public messages hold, in whatever order word of them comes."""

from dataclasses import replace
from itertools import permutations

from bot.core.game import Ending, Phase
from bot.core.modes import MODES
from bot.service.games.messages import showing, that_hold, with_message
from tests.embeds.team_samples import playing


def board(game):
    return MODES["teams"].board(game, None)


def left_of(messages, now, has_news=False):
    """What still holds after these are recorded, which must not depend on their order."""
    outcomes = set()
    for order in permutations(messages):
        kept = ()
        for message in order:
            kept = that_hold(with_message(kept, message, now), now, has_news)
        outcomes.add(kept)
    (kept,) = outcomes
    return kept


def test_this_turns_board_is_live_even_above_a_late_one_of_the_last_turn():
    last, now = board(playing(1)), board(playing(2))
    assert left_of([showing(last, 30), showing(now, 20), showing(now, 10)], now) == (
        showing(now, 20),
    )


def test_the_last_turns_board_stays_only_until_the_news_is_out():
    last, now = showing(board(playing(1)), 10), board(playing(2))
    assert left_of([last], now, has_news=True) == (last,)
    assert left_of([last], now) == ()


def test_a_message_that_was_edited_into_something_else_stays_that():
    lobby = replace(playing(0), phase=Phase.CHALLENGE)
    ending = board(replace(lobby, phase=Phase.OVER, ending=Ending.CALLED_OFF))
    edits = [showing(board(lobby), 10), showing(ending, 10)]
    assert left_of(edits, ending) == (edits[-1],)
