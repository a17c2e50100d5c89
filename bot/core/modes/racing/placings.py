"""Who is ahead in a race, and the results that it leaves. No move is needed, only progress."""

from typing import NamedTuple

from ...codes import preset_of
from ...game import COMPUTER, Ending, Phase, Player, Result, Unrated
from .state import RaceGame


class Placing(NamedTuple):
    """One racer's line in the table of a race."""

    player: Player
    scores: tuple[int, ...]  # for each round that counts; tries + 1 if unsolved
    solves: tuple[int, ...]  # the scores of the solved rounds
    seconds: float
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
    """Everyone who guessed, best first. Equals are listed by who solved first."""
    guessers = [player for player in game.everyone if player.progress]
    # A round in which nobody guessed does not count.
    rounds = range(1, max((len(player.progress) for player in guessers), default=0) + 1)
    unsolved, time_limit = game.rules.tries + 1, 60 * (game.rules.minutes or 0)
    table = []
    for player in guessers:
        played = [player.in_round(number) for number in rounds]
        scores = tuple(one.guesses if one.solved else unsolved for one in played)
        solves = tuple(one.guesses for one in played if one.solved)
        seconds = sum(one.seconds if one.solved else time_limit for one in played)
        table.append(Placing(player, scores, solves, seconds))
    return _ranked(game, table)


def _ranked(game: RaceGame, table: list[Placing]) -> list[Placing]:
    table = sorted(table, key=lambda placing: (_merit(game, placing), placing.seconds))
    ranks: dict[tuple[float, ...], int] = {}
    return [s._replace(rank=ranks.setdefault(_merit(game, s), n)) for n, s in enumerate(table, 1)]


def _merit(game: RaceGame, placing: Placing) -> tuple[float, ...]:
    """The key that racers are ranked by. Lower is better."""
    if not placing.placed:
        return 1, placing.player.left
    whole_match = game.phase is Phase.OVER and len(placing.scores) > 1
    timed = whole_match or game.timed
    return 0, placing.player.assisted, placing.total, placing.seconds if timed else 0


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
