"""A row for each racer, so that a guess reads and writes no more in a crowd than in a pair."""

import json
from collections import defaultdict
from collections.abc import Collection, Iterator
from typing import Any

from sqlalchemy import Connection, bindparam, case, func, select, text

from bot.core.game import COMPUTER, Game, Move, Player
from bot.core.modes.racing import placings, waiting
from bot.core.modes.racing.state import Others, RaceGame

from . import codec
from .tables import players

# A seat is for good, and moves that were not loaded stay as they are.
SAVE = text(
    "INSERT INTO players (game, player, seat, status, since, sort_key, summary, moves) "
    "VALUES (:game, :player, :seat, :status, :since, :sort_key, :summary, :moves) "
    "ON CONFLICT (game, player) DO UPDATE SET status = excluded.status, since = excluded.since, "
    "sort_key = excluded.sort_key, summary = excluded.summary, "
    "moves = COALESCE(excluded.moves, players.moves)"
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
    select(
        players.c.status,
        func.count().label("racers"),
        func.min(players.c.since).label("first"),
        func.max(players.c.since).label("last"),
        func.aggregate_strings(players.c.sort_key, " ").label("sort_keys"),
    )
    .where(_IN_GAME, ~_NEEDED)
    .group_by(players.c.status)
)
_AS_THEY_STAND = (
    select(players.c.summary)
    .where(_IN_GAME, players.c.sort_key.is_not(None))
    .order_by(players.c.sort_key, players.c.seat)
)
_A_PAGE = _AS_THEY_STAND.offset(bindparam("skip")).limit(bindparam("limit"))
_STILL_PLAYING = (
    _AS_THEY_STAND.with_only_columns(players.c.player)
    .where(players.c.status == waiting.Status.THINKING.value, players.c.player != bindparam("but"))
    .limit(1)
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
    since = {waiting.Status(group.status): (float(group.first), group.last) for group in groups}
    sort_keys = " ".join(group.sort_keys or "" for group in groups).split()
    return racers, moves, Others(sum(group.racers for group in groups), since, sort_keys)


def as_they_stand(db: Connection, game_id: int, skip: int, limit: int) -> list[Player]:
    """Some of those who have joined a race, best first."""
    summaries = db.scalars(_A_PAGE, {"game": game_id, "skip": skip, "limit": limit}).all()
    return [codec.decode_player(json.loads(summary)) for summary in summaries]


def best_still_playing(db: Connection, game_id: int, but: int) -> int | None:
    """The id of the best placed racer who is still thinking, other than this one."""
    return db.scalars(_STILL_PLAYING, {"game": game_id, "but": but}).first()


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
                "sort_key": placings.sort_key(game, player),
                "summary": codec.to_json(codec.player_fields(player)),
                "moves": None if made == old_moves[player.id] else codec.to_json(made),
            }


def _by_player(moves: tuple[Move, ...]) -> defaultdict[int, list[Move]]:
    grouped = defaultdict(list)
    for move in moves:
        grouped[move.player].append(move)
    return grouped
