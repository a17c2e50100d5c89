"""Who is ahead in a race, and the results that it leaves. No move is needed, only progress."""

from typing import NamedTuple

from .codes import preset_of
from .game import COMPUTER, Ending, Game, Phase, Player, Result, Unrated


class Standing(NamedTuple):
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
        return bool(self.solves) and not self.player.left


def is_late(player: Player, round: int) -> bool:
    """They made no guess in a match's first round."""
    return round > 1 and not player.in_round(1).guesses


def standings(game: Game) -> list[Standing]:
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
        table.append(Standing(player, scores, solves, seconds))
    return _ranked(game, table)


def _ranked(game: Game, table: list[Standing]) -> list[Standing]:
    table = sorted(table, key=lambda standing: (_merit(game, standing), standing.seconds))
    ranks: dict[tuple[float, ...], int] = {}
    return [s._replace(rank=ranks.setdefault(_merit(game, s), n)) for n, s in enumerate(table, 1)]


def _merit(game: Game, standing: Standing) -> tuple[float, ...]:
    """Lower is better."""
    if not standing.placed:
        return 1, standing.player.left
    whole_match = game.phase is Phase.OVER and len(standing.scores) > 1
    # Most who solve a riddle do so at their first try.
    timed = whole_match or bool(game.riddles)
    return 0, standing.player.assisted, standing.total, standing.seconds if timed else 0


def winners(game: Game, table: list[Standing]) -> tuple[Player, ...]:
    if game.ending in (None, Ending.STOPPED):
        return ()
    return tuple(standing.player for standing in table if standing.rank == 1 and standing.placed)


def results(game: Game) -> list[Result]:
    if game.ending is Ending.STOPPED:
        return []
    table = standings(game)
    won = {player.id for player in winners(game, table)}
    people = _people(table)
    # After an outage, rating only those who were done would make a loser of the last of them.
    rated = [] if game.interrupted or why_unrated(game, table) else _from_the_start(game, people)
    ranks = {standing.player.id: standing.rank for standing in _ranked(game, rated)}
    return [
        Result(player.id, player.id in won, solves, ranks.get(player.id), player.assisted)
        for player, _scores, solves, *_ in people
    ]


def why_unrated(game: Game, table: list[Standing]) -> Unrated | None:
    if len(field := _from_the_start(game, _people(table))) < 2:
        return Unrated.TOO_FEW
    if not preset_of(game.rules.space):
        return Unrated.CHANGED_CODE
    # If everyone lost, there is no one to lose points to.
    return None if any(standing.solves for standing in field) else Unrated.NOBODY_SOLVED


def _people(table: list[Standing]) -> list[Standing]:
    """An assisted racer is recorded and rated as one who did not solve."""
    people = [standing for standing in table if standing.player.id != COMPUTER]
    return [one._replace(solves=()) if one.player.assisted else one for one in people]


def _from_the_start(game: Game, people: list[Standing]) -> list[Standing]:
    return [standing for standing in people if not is_late(standing.player, game.round)]
