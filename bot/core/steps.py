"""The steps that the modes' rules are made of."""

import zlib
from collections.abc import Collection
from dataclasses import replace
from typing import Any

from .game import Ending, Game, Move, Person, Phase, Player, Repeated, TakenOut
from .scoring import score

TIME_AFTER_OUTAGE = 60


def new_code(game: Game, typed: str, rows: tuple[Move, ...]) -> str:
    """Read a guess that is not among `rows` yet, which are the guesser's `Board.rows_of`."""
    code = game.rules.space.read(typed)
    for number, row in enumerate(rows, 1):
        if row.code == code:
            raise Repeated(number)
    return code


def with_move(game: Game, player_id: int, code: str, secret: str, now: float) -> Game:
    seconds = round(now - game.round_started_at, 3)
    move = Move(player_id, code, *score(secret, code), game.round, seconds)
    return replace(game, moves=(*game.moves, move))


def joined(game: Game, person: Person) -> Game:
    """Seat `person` if they are new, and keep their name current."""
    for player in game.players:
        if player.id == person.id:
            renamed = player.name != person.name
            return with_players(game, [person.id], name=person.name) if renamed else game
    return replace(game, players=(*game.players, Player(person.id, person.name)))


def with_players(game: Game, player_ids: Collection[int], **changes: Any) -> Game:
    if not (chosen := set(player_ids)):
        return game
    players = (p._replace(**changes) if p.id in chosen else p for p in game.players)
    return replace(game, players=tuple(players))


def with_nudge(game: Game, player: Player, key: str) -> Game:
    """Remember what they were told, so that their next nudge says something else."""
    if not key or key in player.nudges:
        return game
    return with_players(game, [player.id], nudges=(*player.nudges, key))


def without_person(game: Game, player_id: int) -> Game:
    """Their moves stay, under no name, for the other players."""
    nobody = min(0, *(player.id for player in game.everyone)) - 1
    moves = (m._replace(player=nobody) if m.player == player_id else m for m in game.moves)
    game = with_players(game, [player_id], id=nobody, name="", rating=None, rating_change=None)
    if game.ended_by and game.ended_by.id == player_id:
        game = replace(game, ended_by=game.ended_by._replace(id=nobody, name=""))
    if game.voided_by and game.voided_by.id == player_id:
        game = replace(game, voided_by=game.voided_by._replace(id=nobody, name=""))
    return replace(game, moves=tuple(moves))


def with_trace(game: Game, player_id: int) -> Game:
    """Let a live game know this player again after they are erased. Its ending forgets them."""
    return game if game.ending else with_players(game, [player_id], trace=_trace(game, player_id))


def former_self(game: Game, person_id: int) -> Player | None:
    """The erased player who was this person, if the game has kept their trace."""
    trace = _trace(game, person_id)
    return next((p for p in game.players if p.erased and p.trace == trace), None)


def keep_out(game: Game, moderator_id: int) -> Game:
    """Stop a moderator from joining a live game whose field their bar has thinned."""
    trace = _trace(game, moderator_id)
    return game if trace in game.kept_out else replace(game, kept_out=(*game.kept_out, trace))


def check_not_kept_out(game: Game, person_id: int) -> None:
    if _trace(game, person_id) in game.kept_out:
        raise TakenOut


def _trace(game: Game, person_id: int) -> int:
    """Sixteen bits: enough to know someone who comes back, and too few to say who they were."""
    return zlib.crc32(f"{game.id}:{person_id}".encode()) & 0xFFFF


def with_deadline(game: Game, deadline: float) -> Game:
    """Or the server's limit, if that comes first."""
    return replace(game, deadline=min(deadline, game.closes_at or deadline))


def time_after_outage(game: Game, back_at: float) -> Game:
    """A clock that was nearly out when the bot came back leaves time to make a move."""
    if back_at < game.deadline < back_at + TIME_AFTER_OUTAGE:
        return replace(game, deadline=back_at + TIME_AFTER_OUTAGE)
    return game


def ended(game: Game, ending: Ending, now: float, by: Person | None = None) -> Game:
    players = tuple(p if p.trace is None else p._replace(trace=None) for p in game.everyone)
    game, at = replace(game, players=players, kept_out=()), min(now, game.deadline)
    return replace(game, phase=Phase.OVER, ending=ending, ended_at=at, ended_by=by)


def voided(game: Game, by: Person) -> Game:
    players = tuple(p._replace(rating=None, rating_change=None) for p in game.everyone)
    return replace(game, players=players, unrated=None, voided_by=by)
