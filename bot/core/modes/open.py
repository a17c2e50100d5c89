"""Open games: one secret and one board, on which anyone in the channel may guess."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import ClassVar

from ..board import Board
from ..game import Ending, Game, Player, Result
from ..refusal import Refusal
from ..steps import (
    ended,
    former_self,
    joined,
    new_code,
    with_deadline,
    with_move,
    with_nudge,
    with_players,
    with_trace,
)
from .base import Act, Action, Audience, Mode, unchanged

IDLE_LIFE = 7 * 24 * 3600
ANYONE_MAY_END_AFTER = 10 * 60


class AlreadyVoted(Refusal): ...


class NoSayInEnding(Refusal):
    """An onlooker asked to give up."""

    timed: bool


class HintIsForPlayers(Refusal):
    """It is public, so an onlooker's would spoil somebody else's game."""


@dataclass(frozen=True, kw_only=True, repr=False)
class OpenBoard(Board):
    hinted: bool = False


def votes_needed(players: Iterable[Player]) -> int:
    """More than half of them."""
    return sum(player.taking_part for player in players) // 2 + 1


def voters(players: Iterable[Player]) -> list[Player]:
    return [player for player in players if player.voted and player.taking_part]


def add_guess(game: Game, act: Act, idle_life: float = IDLE_LIFE) -> Game:
    code, secret = new_code(game, act.text, game.moves), game.secrets[0]
    game = with_move(joined(game, act.person), act.person.id, code, secret, act.now)
    # Playing on withdraws a vote to give up, and brings back someone who was barred for a while.
    if any(player.voted or player.left for player in game.players):
        game = with_players(game, [act.person.id], voted=False, left=False)
    if code == secret:
        if former_self(game, act.person.id):  # who took a hint, or no trace would be kept
            game = with_players(game, [act.person.id], assisted=True)
        return ended(game, Ending.CRACKED, act.now)
    if len(game.moves) >= game.rules.tries:
        return ended(game, Ending.OUT_OF_TRIES, act.now)
    if game.rules.minutes:
        return game
    return with_deadline(game, max(game.deadline, act.now + idle_life))


def give_up(game: Game, act: Act) -> Game:
    """End the game if this person may, or count their vote."""
    last_guess_at = game.round_started_at + (game.moves[-1].seconds if game.moves else 0)
    idle, timed = act.now - last_guess_at >= ANYONE_MAY_END_AFTER, bool(game.rules.minutes)
    voter, game = game.player(act.person.id), with_players(game, [act.person.id], voted=True)
    carried = voter and len(voters(game.players)) >= votes_needed(game.players)
    # A game with a clock frees the channel by itself, and its players may think for as long.
    if carried or act.person.moderator or (idle and (voter or not timed)):
        return ended(game, Ending.GIVEN_UP, act.now, act.person)
    if voter is None:
        raise NoSayInEnding(timed)
    if voter.voted:
        raise AlreadyVoted
    return game


def take_hint(game: Game, act: Act) -> Game:
    if (player := game.player(act.person.id)) is None:
        raise HintIsForPlayers
    game = with_players(with_nudge(game, player, act.nudge), [player.id], assisted=True)
    return replace(game, extra={**game.extra, "hinted": True})


class Open(Mode):
    name, tries = "open", 100
    actions: ClassVar = {
        "guess": Action(add_guess, Audience.CHANNEL),
        "give_up": Action(give_up, Audience.CHANNEL),
        "hint": Action(take_hint, Audience.CHANNEL),
        "enter": Action(unchanged, Audience.PLAYER),
        "tap": Action(unchanged, Audience.PLAYER),
    }

    def board(self, game: Game, viewer: int | None) -> Board:
        secrets = game.secrets if game.ending else ()
        shown = {"players": game.players, "rows": game.moves, "secrets": secrets}
        cracker = game.moves[-1].player if game.ending is Ending.CRACKED else None
        winners = tuple(player for player in game.players if player.id == cracker)
        hinted = bool(game.extra.get("hinted"))
        return OpenBoard.of(game, viewer, **shown, winners=winners, shared=True, hinted=hinted)

    def settle(self, game: Game, now: float, back_at: float) -> Game:
        return game if game.ending or now < game.deadline else ended(game, Ending.TIME_UP, now)

    def results(self, game: Game) -> list[Result]:
        guessers = [] if game.ending is Ending.STOPPED else self.guessers(game)
        cracker = game.moves[-1].player if game.ending is Ending.CRACKED else None
        alone = len(guessers) == 1 and not game.extra.get("hinted")
        solves = (len(game.moves),) if alone and cracker else ()
        asked = {player.id for player in game.players if player.assisted}
        return [Result(one, one == cracker, solves, hinted=one in asked) for one in guessers]

    def walk_out(self, game: Game, act: Act) -> Game:
        """Erasing must not hide a hint, which keeps a win off the leaderboard."""
        player = game.player(act.person.id)
        return with_trace(game, player.id) if player and player.assisted else game

    def has_played(self, game: Game, player_id: int, since: float) -> bool:
        seconds = since - game.round_started_at
        return any(move.player == player_id and move.seconds >= seconds for move in game.moves)

    def opened(self, game: Game) -> Game:
        return game if game.rules.minutes else replace(game, deadline=game.started_at + IDLE_LIFE)
