"""Hand a person their data, or erase it. Both go a few games at a time, to hold no long lock."""

from collections.abc import Sequence
from contextlib import suppress
from datetime import UTC, datetime
from functools import partial
from typing import Any

from sqlalchemy import Connection

from bot.core.game import Game, Person, Player
from bot.core.modes import MODES, Act
from bot.core.steps import without_person
from bot.store import games, retention
from bot.store.games import Damaged, Key

from .base import Request, Service
from .changes import advance

_AT_A_TIME = 50


async def export(service: Service, request: Request) -> dict[str, Any]:
    """Only the caller's own moves, and no code that someone may still be guessing at."""
    person = request.person
    mine = await service.read(lambda db, _: retention.games_of(db, person.id), request.expires)

    def describe(ids: Sequence[int], db: Connection) -> list[dict[str, Any]]:
        described = []
        for game_id in ids:
            with suppress(Damaged):
                if stored := games.load(db, Key(game_id), person.id):
                    described.append(_describe(stored.game, person.id, service.clock()))
        return described

    played = []
    for start in range(0, len(mine), _AT_A_TIME):
        played += await service.database.read(partial(describe, mine[start : start + _AT_A_TIME]))
    records = await service.database.read(lambda db: retention.records_of(db, person.id))
    for rows in records.values():
        for row in rows:
            # As text, because JavaScript would round a 64-bit id.
            row |= {key: str(row[key]) for key in row.keys() & {"game", "player", "scope"}}
    return {"user_id": str(person.id), "games": played, **records}


def _describe(game: Game, player_id: int, now: float) -> dict[str, Any]:
    player, secrets = game.player(player_id), MODES[game.rules.mode].revealed(game, now)
    ender = game.ended_by if game.ended_by and game.ended_by.id == player_id else None
    return {
        "id": str(game.id),
        "server": game.place.guild and str(game.place.guild),
        "channel": str(game.place.channel),
        "language": game.place.locale,
        "mode": game.rules.mode,
        "started": datetime.fromtimestamp(game.started_at, UTC).isoformat(timespec="seconds"),
        "ending": game.ending,
        "ended_by_you": ender._asdict() | {"id": str(ender.id)} if ender else None,
        "you": player and _describe_player(player),
        "secrets": secrets,
        "guesses": [
            {
                "round": move.round,
                "code": None if move.cracked and move.round > len(secrets) else move.code,
                "clue": str(move.clue),
                "seconds": move.seconds,
            }
            for move in game.moves
            if move.player == player_id
        ],
    }


def _describe_player(player: Player) -> dict[str, Any]:
    rest = "left", "assisted", "rating", "rating_change", "trace", "presence", "since", "ready"
    who = {"id": str(player.id), "name": player.name, "gave_up": player.forfeited or player.voted}
    return who | {name: getattr(player, name) for name in (*rest, "nudges")}


async def erase(service: Service, request: Request) -> list[int]:
    """Erase the caller everywhere. Returns the live games whose public boards have changed."""
    me, changed = request.person.id, []

    def some(db: Connection) -> tuple[bool, list[int]]:
        now, live = service.clock(), []
        mine = retention.games_of(db, me)
        for game_id in mine[:_AT_A_TIME]:
            stored = games.lock_one(db, game_id, me)
            if stored is None or stored.game.owner or stored.game.place.scope == me:
                retention.delete_game(db, game_id)
                continue
            settled = advance(db, stored, service.settled(stored.game, now), news_at=now)
            game = settled.game
            if not game.ending:
                game = MODES[game.rules.mode].before_erasing(game, Act(Person(me, ""), now))
            games.save(db, [(stored, advance(db, settled, without_person(game, me), now))])
            retention.unseat(db, game_id, me)
            if not settled.game.ending:
                live.append(game_id)
        if len(mine) > _AT_A_TIME:
            return False, live
        retention.delete_member(db, me)
        return retention.delete_scope(db, me, _AT_A_TIME), live

    done, live = await service.write(request, lambda db, _: some(db))
    changed += live
    while not done:
        done, live = await service.database.write(some)
        changed += live
    return changed
