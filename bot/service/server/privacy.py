"""Hand a person their data, or erase it. Both go a few games at a time, to hold no long lock."""

import json
from collections.abc import Sequence
from contextlib import suppress
from datetime import UTC, datetime
from functools import partial
from typing import Any

from sqlalchemy import Connection

from bot.core.game import Game, Person, Player
from bot.core.modes import MODES, Act
from bot.core.modes.puzzle import PuzzleGame
from bot.core.steps import without_person
from bot.store import games, retention
from bot.store.backups.folder import KEPT_FOR
from bot.store.games import Damaged, Key

from ..base import Request, Service, Unavailable
from ..daily import boards
from ..games.locked import Locked
from ..records import names

BACKUP_DAYS = KEPT_FOR.days
"""For how long erased data usually stays in the automatic backups."""
_AT_A_TIME = 50
_IDS = {"id", "game", "player", "scope", "channel", "night"}


async def export(service: Service, request: Request) -> bytes:
    """The caller's data as JSON: only their own moves, and no code that may still be guessed at.

    It is put into text a few games at a time in a thread, so that a long record stalls nobody.
    """
    me, read = request.person.id, service.database.read_slowly

    def some(ids: Sequence[int], db: Connection) -> dict[str, list[bytes]]:
        played = []
        for game_id in ids:
            with suppress(Damaged):
                if stored := games.load(db, Key(game_id), me):
                    played.append(_json(_describe(stored.game, me, service.clock())))
        return {"games": played, "results": list(map(_row, retention.results_of(db, me, ids)))}

    def the_rest(db: Connection) -> dict[str, list[bytes]]:
        return {key: list(map(_row, rows)) for key, rows in retention.records_of(db, me).items()}

    lists: dict[str, list[bytes]] = {"games": [], "results": []}
    with service.slow_turn(request):
        with suppress(Unavailable):
            await names.save(service, request.place.scope)
        mine = await read(lambda db: sorted(retention.games_of(db, me)))
        for start in range(0, len(mine), _AT_A_TIME):
            for key, more in (await read(partial(some, mine[start : start + _AT_A_TIME]))).items():
                lists[key] += more
        lists |= await read(the_rest)
    parts = (b'"%b": [%b]' % (key.encode(), b", ".join(items)) for key, items in lists.items())
    return b'{"user_id": "%d",\n%b}\n' % (me, b",\n".join(parts))


def _json(value: dict[str, Any]) -> bytes:
    return json.dumps(value, indent=1, ensure_ascii=False).encode(errors="replace")


def _row(row: dict[str, Any]) -> bytes:
    # Ids as text, because JavaScript would round them.
    ids = row.keys() & _IDS
    return _json(row | {key: str(row[key]) for key in ids if row[key] is not None})


def _describe(game: Game, player_id: int, now: float) -> dict[str, Any]:
    """One game as it appears in this player's export."""
    mode = MODES[game.rules.mode]
    player, secrets = game.player(player_id), mode.revealed(game, player_id, now)
    return {
        "id": str(game.id),
        "server": game.place.guild and str(game.place.guild),
        "channel": str(game.place.channel),
        "language": game.place.locale,
        "mode": game.rules.mode,
        "started": datetime.fromtimestamp(game.started_at, UTC).isoformat(timespec="seconds"),
        "ending": game.ending,
        "ended_by_you": _if_them(game.ended_by, player_id),
        "voided_by_you": _if_them(game.voided_by, player_id),
        "you": player and _describe_player(player) | mode.about(game, player_id),
        "secrets": secrets,
        "guesses": [
            {
                "round": move.round,
                "code": None if move.cracked and move.round > len(secrets) else move.code,
                # An answer to a riddle earns no clue that others could use.
                "clue": None
                if isinstance(game, PuzzleGame) and move.round > len(secrets)
                else str(move.clue),
                "seconds": move.seconds,
            }
            for move in game.moves
            if move.player == player_id
        ],
    }


def _if_them(person: Person | None, player_id: int) -> dict[str, Any] | None:
    """The person as JSON if they are this player, or else None."""
    return person._asdict() | {"id": str(person.id)} if person and person.id == player_id else None


def _describe_player(player: Player) -> dict[str, Any]:
    """All that a game holds about one player, less what their guesses and `secrets` say."""
    described = player._asdict() | {"id": str(player.id)}
    del described["progress"], described["secrets"]
    return described | {"yardsticks": player.yardsticks._asdict()}


async def erase(service: Service, request: Request) -> list[int]:
    """Erase the caller everywhere. Returns the live games whose public boards have changed."""
    me, changed = request.person.id, []

    def some(db: Connection) -> tuple[bool, list[int]]:
        now, live = service.clock(), []
        mine = retention.games_of(db, me, _AT_A_TIME + 1)
        for game_id in sorted(mine)[:_AT_A_TIME]:
            if _erase_from(Locked(db, service, [me]), game_id, me, now):
                live.append(game_id)
        if len(mine) > _AT_A_TIME:
            return False, live
        retention.delete_member(db, me)
        return retention.delete_scope(db, me, _AT_A_TIME), live

    with service.slow_turn(request):
        done, live = await service.write(request, lambda db, _: some(db))
        changed += live
        while not done:
            done, live = await service.database.write(some)
            changed += live
    with suppress(Unavailable):  # the sweeper tries again
        await service.database.checkpoint(after_erasing=True)
    return changed


def _erase_from(locked: Locked, game_id: int, me: int, now: float) -> bool:
    """Take a person out of one game, or delete it if it is theirs alone. True if it was live."""
    db, stored = locked.db, locked.lock_whole(game_id)
    if stored and stored.game.owner:
        boards.before_erasing(db, stored.game, now)
    if stored is None or stored.game.owner or stored.game.place.scope == me:
        retention.delete_game(db, game_id)
        return False
    game = locked.settle(Key(game_id), now).game
    if was_live := not game.ending:
        game = MODES[game.rules.mode].walk_out(game, Act(Person(me, ""), now))
    # An ending is judged and saved while it still has their id, so that a pair's limits hold.
    game = locked.advance(game, now).game
    locked.save()
    locked.advance(without_person(game, me), now)
    locked.save()
    retention.unseat(db, game_id, me)
    return was_live
