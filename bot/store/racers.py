"""A row for each racer, so that a guess reads and writes no more in a crowd than in a pair."""

import json
from collections import defaultdict
from collections.abc import Collection, Iterator
from typing import Any

from sqlalchemy import Connection, bindparam, case, func, select, text

from bot.core.game import COMPUTER, Game, Move
from bot.core.modes.racing import waiting
from bot.core.modes.racing.state import Others, RaceGame

from . import codec
from .tables import players

# A seat is for good, and moves that were not loaded stay as they are.
SAVE = text(
    "INSERT INTO players (game, player, seat, status, since, summary, moves) "
    "VALUES (:game, :player, :seat, :status, :since, :summary, :moves) "
    "ON CONFLICT (game, player) DO UPDATE SET status = excluded.status, since = excluded.since, "
    "summary = excluded.summary, moves = COALESCE(excluded.moves, players.moves)"
)

# A row with no summary is that of a moderator who stopped or voided the race.
_IN_GAME = (players.c.game == bindparam("game")) & players.c.summary.is_not(None)
_PEOPLE = players.c.player.in_(bindparam("people", expanding=True))
_ACTING = _PEOPLE | (players.c.player == COMPUTER)
_NEEDED = _ACTING | (players.c.player < 0) | (players.c.seat == 0)
_RACER = players.c.summary, case((_ACTING, players.c.moves))
_EVERYONE = select(*_RACER).where(_IN_GAME).order_by(players.c.seat)
_SOME = _EVERYONE.where(_NEEDED)
_OTHERS = (
    select(players.c.status, func.count(), func.min(players.c.since), func.max(players.c.since))
    .where(_IN_GAME, ~_NEEDED)
    .group_by(players.c.status)
)


def load(
    db: Connection, game_id: int, people: Collection[int], everyone: bool
) -> tuple[list[Any], list[Any], Others | None]:
    """Load a race's players and moves for `codec.decode`, and sum up the racers left out."""
    values = {"game": game_id, "people": list(people)}
    rows = db.execute(_EVERYONE if everyone else _SOME, values).all()
    racers = [json.loads(summary) for summary, _moves in rows]
    moves = [move for _summary, made in rows if made for move in json.loads(made)]
    if everyone or not (groups := db.execute(_OTHERS, values).all()):
        return racers, moves, None
    since = {waiting.Status(status): (float(first), last) for status, _n, first, last in groups}
    return racers, moves, Others(sum(n for _status, n, *_times in groups), since)


def seat_only(game_id: int, player_id: int) -> dict[str, Any]:
    """A row that only says whose name a game stores: outside a race, or an onlooker's in one."""
    return dict.fromkeys(players.c.keys()) | {"game": game_id, "player": player_id}


def changed_rows(before: Game | None, game: RaceGame) -> Iterator[dict[str, Any]]:
    """The rows of those racers who are new or have changed since `before`."""
    old_moves, moves = _by_player(before.moves if before else ()), _by_player(game.moves)
    # A new round changes what everyone's status is about.
    unchanged = set(before.players) if before and before.round == game.round else set()
    for seat, player in enumerate(game.players, game.size - len(game.players)):
        if player not in unchanged:
            made = moves[player.id]
            yield {
                "game": game.id,
                "player": player.id,
                "seat": seat,  # counts only for a newcomer, who comes after all that were left out
                "status": waiting.status(game, player).value,
                "since": player.since,
                "summary": codec.to_json(codec.player_fields(player)),
                "moves": None if made == old_moves[player.id] else codec.to_json(made),
            }


def _by_player(moves: tuple[Move, ...]) -> defaultdict[int, list[Move]]:
    grouped = defaultdict(list)
    for move in moves:
        grouped[move.player].append(move)
    return grouped
