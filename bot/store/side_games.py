"""The thread that each member last opened for a game."""

from typing import NamedTuple

from sqlalchemy import Connection, select

from .tables import games, players, side_games


class SideGame(NamedTuple):
    """The game that a member last opened a thread for, and when."""

    game: int
    at: float
    thread: int | None  # None until the game is stored


def latest(db: Connection, scope: int, player: int) -> SideGame | None:
    query = select(side_games.c.game, side_games.c.at, games.c.channel)
    query = query.outerjoin(games, games.c.id == side_games.c.game)
    row = db.execute(
        query.where(side_games.c.scope == scope, side_games.c.player == player)
    ).first()
    return SideGame(*row) if row else None


def is_playing(db: Connection, thread: int, player: int) -> bool:
    live = games.c.channel == thread, games.c.ended_at.is_(None), players.c.player == player
    return db.scalar(select(games.c.id).join(players).where(*live)) is not None


def save(db: Connection, scope: int, player: int, game: int, now: float) -> None:
    """Record the game as the last that the member opened a thread for. The scope must be locked."""
    db.execute(side_games.delete().filter_by(scope=scope, player=player))
    db.execute(side_games.insert(), {"scope": scope, "player": player, "game": game, "at": now})


def forget(db: Connection, scope: int, player: int, game: int) -> None:
    db.execute(side_games.delete().filter_by(scope=scope, player=player, game=game))
