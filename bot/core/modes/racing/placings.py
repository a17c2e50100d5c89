"""Who is ahead in a race, and the results that it leaves. No move is needed, only progress."""

from bisect import bisect_left
from typing import NamedTuple

from ...codes import preset_of
from ...game import COMPUTER, Ending, Phase, Player, Result, Unrated
from .state import RaceGame

# The computer's time. It is longer than any match, so it beats nobody, and nobody beats it either.
_NO_CLOCK = 999_999


class Placing(NamedTuple):
    """One racer's line in the table of a race."""

    player: Player
    scores: tuple[int, ...]  # for each round that counts; tries + 1 if unsolved
    solves: tuple[int, ...]  # the scores of the solved rounds
    seconds: float  # on their clock, over the same rounds
    rank: int = 0  # 1 is best, and equals share a rank

    @property
    def total(self) -> int:
        return sum(self.scores)

    @property
    def placed(self) -> bool:
        """Whether they earn a place: they have solved a round, and not left."""
        return bool(self.solves) and not self.player.left


def is_late(player: Player, round: int) -> bool:
    """Whether a racer made no guess in a match's first round."""
    return round > 1 and not player.in_round(1).guesses


def placings(game: RaceGame) -> list[Placing]:
    """Everyone who guessed, best first."""
    guessers = [player for player in game.everyone if player.progress]
    # A round in which nobody guessed does not count.
    rounds = max((len(player.progress) for player in guessers), default=0)
    table = [_placing(game, player, rounds) for player in guessers]
    return _ranked(game, sorted(table, key=lambda placing: placing.seconds))


def as_they_stand(game: RaceGame) -> list[Placing]:
    """Everyone who has joined, placed as if the round ended now."""
    table = [_placing(game, player, game.round) for player in game.everyone if player.joined]
    return sorted(_ranked(game, table), key=lambda one: (one.rank, _sort_key(game, one)))


def place_so_far(game: RaceGame, player: Player) -> tuple[int, int] | None:
    """A person's place `as_they_stand`, if they have one, and out of how many.

    It needs nobody else loaded.
    """
    if not (placing := _placing(game, player, game.round)).placed:
        return None
    loaded = filter(None, (sort_key(game, one) for one in game.players))
    keys, own = [*loaded, *(game.others.sort_keys if game.others else ())], _sort_key(game, placing)
    return 1 + sum(key < own for key in keys), len(keys)


def sort_key(game: RaceGame, player: Player) -> str | None:
    """Digits that sort racers `as_they_stand`, or None for somebody who has not joined.

    It is stored, so that the leaders and a finisher's place are found without loading a crowd.
    """
    return _sort_key(game, _placing(game, player, game.round)) if player.joined else None


def _sort_key(game: RaceGame, placing: Placing) -> str:
    if placing.placed:
        _placed, assisted, total, seconds = _merit(game, placing)
        return f"0{assisted:d}{total:03}{round(1000 * seconds):09}"
    # Those with no place come closest first, then those yet to guess, then those who are out.
    player, played = placing.player, placing.player.in_round(game.round)
    stage = 2 if game.is_done(player) else 0 if played.guesses else 1
    return f"1{player.left:d}{stage}{9 - played.bulls}{9 - played.cows}{played.guesses:09}"


def _placing(game: RaceGame, player: Player, rounds: int) -> Placing:
    unsolved, time_limit = game.rules.tries + 1, 60 * (game.rules.minutes or 0)
    played = [player.in_round(number) for number in range(1, rounds + 1)]
    scores = tuple(one.guesses if one.solved else unsolved for one in played)
    solves = tuple(one.guesses for one in played if one.solved)
    # An unsolved round takes all its time, or giving up early would gain some.
    seconds = sum(one.seconds if one.solved else time_limit for one in played)
    return Placing(player, scores, solves, round(seconds, 3))


def _ranked(game: RaceGame, table: list[Placing]) -> list[Placing]:
    """Give each racer the place after all who beat them, and sort them by it."""
    merits = [_merit(game, placing) for placing in table]
    in_order, ranked = sorted(merits), []
    for placing, merit in zip(table, merits, strict=True):
        to_beat = merit[:-1] if merit[-1] == _NO_CLOCK else merit
        ranked.append((1 + bisect_left(in_order, to_beat), merit, placing))
    ranked.sort(key=lambda one: one[:2])
    return [placing._replace(rank=rank) for rank, _merit, placing in ranked]


def _merit(game: RaceGame, placing: Placing) -> tuple[int, int, int, float]:
    """What racers are ranked by. Lower is better."""
    player = placing.player
    if not placing.placed:
        return 1, player.left, 0, 0
    if player.id == COMPUTER and game.own_codes:
        return 0, False, placing.total, _NO_CLOCK
    timed = game.timed or (game.phase is Phase.OVER and len(placing.scores) > 1)
    return 0, player.assisted, placing.total, placing.seconds if timed else 0


def winners(game: RaceGame, table: list[Placing]) -> tuple[Player, ...]:
    if game.ending in (None, Ending.STOPPED):
        return ()
    return tuple(placing.player for placing in table if placing.rank == 1 and placing.placed)


def results(game: RaceGame) -> list[Result]:
    if game.ending is Ending.STOPPED:
        return []
    table = placings(game)
    won = {player.id for player in winners(game, table)}
    people = _people(table)
    # After an outage, rating only those who were done would make a loser of the last of them.
    rated = [] if game.interrupted or why_unrated(game, table) else _from_the_start(game, people)
    ranks = {placing.player.id: placing.rank for placing in _ranked(game, rated)}
    return [
        Result(player.id, player.id in won, solves, ranks.get(player.id), player.assisted)
        for player, _scores, solves, *_ in people
    ]


def why_unrated(game: RaceGame, table: list[Placing]) -> Unrated | None:
    if len(field := _from_the_start(game, _people(table))) < 2:
        return Unrated.TOO_FEW
    if not preset_of(game.rules.space):
        return Unrated.CHANGED_CODE
    # If everyone lost, there is no one to lose points to.
    return None if any(placing.solves for placing in field) else Unrated.NOBODY_SOLVED


def _people(table: list[Placing]) -> list[Placing]:
    """The placings without the computer's, and with an assisted racer as one who did not solve."""
    people = [placing for placing in table if placing.player.id != COMPUTER]
    return [one._replace(solves=()) if one.player.assisted else one for one in people]


def _from_the_start(game: RaceGame, people: list[Placing]) -> list[Placing]:
    return [placing for placing in people if not is_late(placing.player, game.round)]
