"""Open games: one secret and one board, on which anyone in the channel may guess."""

from dataclasses import replace
from typing import ClassVar

from ..board import Board
from ..game import Ending, Game, NotPlaying, Result
from ..refusal import Refusal
from ..steps import ended, joined, new_code, with_move, with_players
from .base import Act, Action, Audience, Mode, unchanged

IDLE_LIFE = 7 * 24 * 3600
ANYONE_MAY_END_AFTER = 10 * 60


class AlreadyVoted(Refusal): ...


def add_guess(game: Game, act: Act, idle_life: float = IDLE_LIFE) -> Game:
    code, secret = new_code(game, act.text, game.moves), game.secrets[0]
    game = with_move(joined(game, act.person), act.person.id, code, secret, act.now)
    if code == secret:
        return ended(game, Ending.CRACKED, act.now)
    if len(game.moves) >= game.rules.tries:
        return ended(game, Ending.OUT_OF_TRIES, act.now)
    if game.rules.minutes:
        return game
    return replace(game, deadline=max(game.deadline, act.now + idle_life))


def give_up(game: Game, act: Act) -> Game:
    """End the game if this person may, or count their vote."""
    last_guess_at = game.round_started_at + (game.moves[-1].seconds if game.moves else 0)
    if act.person.moderator or act.now - last_guess_at >= ANYONE_MAY_END_AFTER:
        return ended(game, Ending.GIVEN_UP, act.now)
    if (voter := game.player(act.person.id)) is None:
        raise NotPlaying(game.rules.mode)
    game = with_players(game, [voter.id], voted=True)
    votes = [player.voted for player in game.players if player.taking_part]
    if 2 * sum(votes) > len(votes):
        return ended(game, Ending.GIVEN_UP, act.now)
    if voter.voted:
        raise AlreadyVoted
    return game


def take_hint(game: Game, _act: Act) -> Game:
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
        return Board.of(game, viewer, **shown, winners=winners, shared=True)

    def settle(self, game: Game, now: float, back_at: float) -> Game:
        return game if game.ending or now < game.deadline else ended(game, Ending.TIME_UP, now)

    def results(self, game: Game) -> list[Result]:
        guessers = self.guessers(game)
        cracker = game.moves[-1].player if game.ending is Ending.CRACKED else None
        alone = len(guessers) == 1 and not game.extra.get("hinted")
        solves = (len(game.moves),) if alone and cracker else ()
        return [Result(player, player == cracker, solves) for player in guessers]

    def opened(self, game: Game) -> Game:
        return game if game.rules.minutes else replace(game, deadline=game.started_at + IDLE_LIFE)
