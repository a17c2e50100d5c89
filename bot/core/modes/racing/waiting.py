"""Whom a round of a race waits for, and until when.

Its deadline never comes earlier than the board said. It ends sooner only when somebody is done and
nobody is waited for: newcomers have had their chance, and no racer is still at it.

All that a guess asks is answered by `_since`, which also works on a race loaded in part.
"""

from dataclasses import replace
from enum import StrEnum

from ...game import Player, Presence
from ...steps import time_after_outage, with_players
from .state import Raced, RaceGame

NEWCOMER_WAIT = 3 * 60
LAST_CALL = 20
SILENCE = 2 * 60
WARNING = 60


class Status(StrEnum):
    """Where a racer stands in the round. It is stored, to sum up a crowd without loading it."""

    THINKING = "thinking"
    MENTION_TRIED = "mention_tried"
    WARNED = "warned"
    EXPECTED = "expected"  # is waited for like a newcomer
    ABSENT = "absent"  # is not waited for, and is not done either; so are a host and the computer
    DONE = "done"
    GONE = "gone"  # left, or done and erased


_AWAITED = {
    Presence.ACTIVE: Status.THINKING,
    Presence.MENTION_TRIED: Status.MENTION_TRIED,
    Presence.WARNED: Status.WARNED,
}


def may_guess(game: RaceGame, player: Player) -> bool:
    return not (player.left or game.is_done(player))


def status(game: RaceGame, player: Player) -> Status:
    if not player.joined:
        may_come = player.presence is Presence.EXPECTED and may_guess(game, player)
        return Status.EXPECTED if may_come else Status.ABSENT
    if player.taking_part and may_guess(game, player):
        return _AWAITED.get(player.presence, Status.ABSENT)
    if player.taking_part:
        return Status.DONE
    gone = player.left or (player.erased and not may_guess(game, player))
    return Status.GONE if gone else Status.ABSENT


def _since(game: RaceGame, *wanted: Status) -> list[float]:
    """When racers of these statuses were last heard from or warned.

    Of those who were not loaded, it has just the earliest and the latest.
    """
    times = [player.since for player in game.players if status(game, player) in wanted]
    others = game.others.since if game.others else {}
    return times + [time for one in wanted for time in others.get(one, ())]


def is_awaited(game: RaceGame, player: Player) -> bool:
    return status(game, player) in _AWAITED.values()


def anyone_awaited(game: RaceGame) -> bool:
    return bool(_since(game, *_AWAITED.values()))


def somebody_is_done(game: RaceGame) -> bool:
    return bool(_since(game, Status.DONE, Status.GONE))


def ends_at(game: RaceGame) -> float:
    """When the round ends if nobody does anything more."""
    if _since(game, Status.THINKING, Status.MENTION_TRIED) or not somebody_is_done(game):
        return game.deadline
    drops = [since + WARNING for since in _since(game, Status.WARNED)]
    return min(game.deadline, max([_newcomers_until(game), *drops]))


def _newcomers_until(game: RaceGame) -> float:
    """Until when the round stays open for people who have not joined yet."""
    if game.round > 1 or game.place.is_own_dm:
        return game.round_started_at
    if game.rules.waits_to_end:
        return game.last_call or game.deadline
    if game.rematch and not _since(game, Status.EXPECTED):
        return game.round_started_at
    return min(game.round_started_at + NEWCOMER_WAIT, game.last_call or game.deadline)


def results_at(game: RaceGame) -> float | None:
    """When the round ends, once somebody is done and nobody else seems to be playing."""
    playing = _since(game, Status.THINKING, Status.MENTION_TRIED)
    return ends_at(game) if not playing and somebody_is_done(game) else None


def changes_at(game: RaceGame) -> float:
    """When time alone next changes the round."""
    return min([ends_at(game), *(since + WARNING for since in _since(game, Status.WARNED))])


def attend(game: Raced, player_id: int, now: float) -> Raced:
    """Wait for this racer afresh. That also cancels a last call."""
    game = with_players(game, [player_id], presence=Presence.ACTIVE, since=now)
    return replace(game, last_call=None)


def next_reminder(game: RaceGame) -> float | None:
    """When the first silent racer is to be mentioned, or None while nobody is kept waiting."""
    if game.rules.waits_to_end or not (game.drops_the_silent and _since(game, Status.DONE)):
        return None
    return min((_remind_at(game, since) for since in _since(game, Status.THINKING)), default=None)


def reminders(game: RaceGame) -> dict[int, float]:
    """When each racer who is still thinking is to be mentioned."""
    if next_reminder(game) is None:
        return {}
    thinking = (player for player in game.everyone if status(game, player) is Status.THINKING)
    return {player.id: _remind_at(game, player.since) for player in thinking}


def _remind_at(game: RaceGame, since: float) -> float:
    return max(since, game.round_started_at) + SILENCE


def drop_silent(game: Raced, now: float) -> Raced:
    """Stop waiting for racers who have let their warning pass."""
    silent = [player.id for player in _warned(game) if player.since + WARNING <= now]
    return with_players(game, silent, presence=Presence.AWAY)


def allow_for_outage(game: Raced, back_at: float) -> Raced:
    """Cut nobody off for a silence that was the bot's, which has been up since `back_at`."""
    if back_at <= game.round_started_at or not anyone_awaited(game):
        return game
    if any(since < back_at for since in _since(game, Status.WARNED)):
        # A warning that ran out while its buttons were dead was no warning.
        void = [player.id for player in _warned(game) if player.since + WARNING <= back_at]
        game = with_players(game, void, presence=Presence.MENTION_TRIED)
        hurried = [player.id for player in _warned(game) if player.since < back_at]
        game = with_players(game, hurried, since=back_at)
    return time_after_outage(game, back_at)


def _warned(game: RaceGame) -> list[Player]:
    return [player for player in game.everyone if status(game, player) is Status.WARNED]
