"""Who is ahead: places from a game's moves, and the results that an ended game leaves."""

from collections import defaultdict
from typing import NamedTuple

from .codes import preset_of
from .game import COMPUTER, Ending, Game, Move, Phase, Player
from .rules import Mode


class Standing(NamedTuple):
    """One player's progress. It holds counts, and never a code or a clue."""

    player: Player
    guesses: int  # in this round
    solved: bool  # this round
    scores: tuple[int, ...]  # for each round that counts; tries + 1 if unsolved
    solves: tuple[int, ...]  # the scores of the solved rounds
    seconds: float
    played: bool
    late: bool  # made no guess in a match's first round
    rank: int = 0  # 1 is best, and equals share a rank

    @property
    def total(self) -> int:
        return sum(self.scores)


class Result(NamedTuple):
    player: int
    won: bool
    solves: tuple[int, ...]  # guesses taken for each code cracked alone, without hints
    rank: int | None  # None if this result is not rated


def standings(game: Game) -> list[Standing]:
    """Every player, best first. Equals are listed by who solved first."""
    rows: defaultdict[tuple[int, int], list[Move]] = defaultdict(list)
    for move in game.moves:
        rows[move.player, move.round].append(move)
    # A round in which nobody guessed does not count.
    rounds = range(1, (game.moves[-1].round if game.moves else 0) + 1)
    time_limit = 60 * (game.rules.minutes or 0)
    table = []
    for player in game.players:
        boards = [rows[player.id, number] for number in rounds]
        solved = [board for board in boards if _solved(board)]
        current = rows[player.id, game.round]
        table.append(
            Standing(
                player,
                len(current),
                _solved(current),
                tuple(len(b) if _solved(b) else game.rules.tries + 1 for b in boards),
                tuple(map(len, solved)),
                sum(b[-1].seconds if _solved(b) else time_limit for b in boards),
                any(boards),
                game.round > 1 and not rows[player.id, 1],
            )
        )
    return _ranked(game, table)


def _ranked(game: Game, table: list[Standing]) -> list[Standing]:
    table = sorted(table, key=lambda standing: (_merit(game, standing), standing.seconds))
    ranks: dict[tuple[float, ...], int] = {}
    return [
        standing._replace(rank=ranks.setdefault(_merit(game, standing), position))
        for position, standing in enumerate(table, 1)
    ]


def _solved(board: list[Move]) -> bool:
    return bool(board) and board[-1].cracked


def _merit(game: Game, standing: Standing) -> tuple[float, ...]:
    """Lower is better."""
    if game.rules.mode is Mode.DUEL:
        return standing.player.gave_up, not standing.solved
    if standing.player.left or not standing.solves:
        return 1, standing.player.left
    whole_match = game.phase is Phase.OVER and len(standing.scores) > 1
    return 0, standing.player.assisted, standing.total, standing.seconds if whole_match else 0


def winners(game: Game, table: list[Standing]) -> list[Player]:
    """Who won an ended game. A drawn duel has no winner; a race may have several."""
    if not counts(game):
        return []
    best = [standing for standing in table if standing.rank == 1]
    if game.rules.mode is Mode.DUEL:
        return [best[0].player] if len(best) == 1 else []
    return [standing.player for standing in best if standing.solves and not standing.player.left]


def counts(game: Game) -> bool:
    """Whether the game has ended in a way that goes on anyone's record."""
    if game.ending in (None, Ending.STOPPED, Ending.CALLED_OFF, Ending.INTERRUPTED):
        return False
    # Only duels stored in format 0001 have been won or lost without a guess.
    return bool(game.moves) or (
        game.rules.mode is Mode.DUEL and game.ending is not Ending.ABANDONED
    )


def results(game: Game) -> list[Result]:
    """What an ended game adds to each person's record. Erased people are there to be beaten."""
    if not counts(game):
        return []
    table = standings(game)
    won = winners(game, table)
    is_duel = game.rules.mode is Mode.DUEL
    people = [s for s in table if s.player.id != COMPUTER and (s.played or is_duel)]
    ranks = _rated_ranks(game, people)
    shared_board = game.rules.mode is Mode.OPEN and sum(s.played for s in table) > 1
    return [
        Result(
            s.player.id,
            s.player in won,
            () if shared_board or game.hinted or s.player.assisted else s.solves,
            ranks.get(s.player.id),
        )
        for s in people
    ]


def _rated_ranks(game: Game, people: list[Standing]) -> dict[int, int]:
    """The ranks that move ratings, by player. An assisted racer is one who did not solve."""
    if game.rules.mode not in (Mode.RACE, Mode.DUEL) or not preset_of(game.rules.space):
        return {}
    if game.interrupted:
        return {}  # rating only those who were done would make a loser of the last of them
    rated = [s._replace(solves=()) if s.player.assisted else s for s in people]
    if game.rules.mode is Mode.RACE:
        rated = [s for s in rated if not s.late]
        if not any(s.solves for s in rated):
            return {}  # everyone lost, and there is no one to lose points to
    return {s.player.id: s.rank for s in _ranked(game, rated)} if len(rated) > 1 else {}
