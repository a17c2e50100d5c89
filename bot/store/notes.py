"""Each person's private notes on a live game.

They are no part of the game, so no board can show them, and keeping them makes nobody a player.
"""

from collections.abc import Mapping

from sqlalchemy import Connection, bindparam, select

from .tables import notes

_OF_THE_GAME = notes.c.game == bindparam("game")
_THEIRS = _OF_THE_GAME & (notes.c.player == bindparam("player"))
_LOAD = select(notes.c.text).where(_THEIRS, notes.c.round == bindparam("round"))
_DELETE = notes.delete().where(_THEIRS)
_DELETE_PAST = notes.delete().where(_OF_THE_GAME, notes.c.round <= bindparam("last"))


def load(db: Connection, game: int, round: int, player: int) -> str:
    return db.scalar(_LOAD, {"game": game, "round": round, "player": player}) or ""


def save(db: Connection, game: int, round: int, player: int, text: str) -> None:
    """Replace a person's notes or, with no text, delete them. The game must be locked."""
    whose = {"game": game, "player": player}
    db.execute(_DELETE, whose)
    if text:
        db.execute(notes.insert(), whose | {"round": round, "text": text})


def delete_past(db: Connection, last_rounds: Mapping[int, int]) -> None:
    """Delete everyone's notes on each of these games, up to and including a round."""
    db.execute(_DELETE_PAST, [{"game": game, "last": last} for game, last in last_rounds.items()])


def delete_all(db: Connection, game: int) -> None:
    db.execute(notes.delete().where(_OF_THE_GAME), {"game": game})
