"""A game as stored: JSON text.

Stored games must open for good. Add keys, or names at the end of a list below, with defaults;
never rename or reorder them. Clues and endings are stored, not judged again.
"""

import json
from dataclasses import fields
from datetime import date
from operator import attrgetter
from typing import Any

from bot.core.codes import space_of
from bot.core.game import (
    Ending,
    Game,
    Move,
    Person,
    Phase,
    Place,
    Player,
    Presence,
    Progress,
    Unrated,
    Yardsticks,
)
from bot.core.modes import MODES
from bot.core.modes.racing.state import Others, RaceGame
from bot.core.rules import Rules

PLACE = "scope", "guild", "channel", "locale", "reachable"
PLAYER = (
    *("id", "name", "forfeited", "left", "assisted", "rating", "rating_change", "trace"),
    *("presence", "since", "ready", "voted", "progress", "nudges", "knows_initials", "taken_out"),
    *("used_at", "secrets", "yardsticks"),
)
# Stored just as they are held: a Move as player, code, bulls, cows, round and seconds, a
# Progress as guesses, solved, seconds, bulls and cows, a Person as id, name and moderator, and
# Yardsticks as best_before and computer.
_NOT_A_MODES_OWN = {field.name for field in fields(Game)} | {"others"}

DAMAGE = ValueError, LookupError, TypeError, AttributeError  # raised for what is not a whole game

to_json = json.JSONEncoder(separators=(",", ":"), default=date.isoformat).encode
player_fields = attrgetter(*PLAYER)


def _own_state(game: Game) -> dict[str, Any]:
    """The fields that a game's mode adds to `Game`."""
    return {name: value for name, value in vars(game).items() if name not in _NOT_A_MODES_OWN}


def encode(game: Game) -> str:
    """A game as JSON text, without a race's players and moves, which `racers.py` stores."""
    rules, space = game.rules, game.rules.space
    apart = isinstance(game, RaceGame)
    return to_json(
        {
            "place": [getattr(game.place, name) for name in PLACE],
            "space": (space.length, space.symbols, space.repeats),
            "mode": rules.mode,
            "limits": (rules.tries, rules.minutes, rules.rounds),
            "rival": rules.rival,
            "waits_to_end": rules.waits_to_end,
            "has_setter": rules.has_setter,
            "secrets": game.secrets,
            "players": [] if apart else [player_fields(player) for player in game.players],
            "moves": [] if apart else game.moves,
            "times": (game.started_at, game.round_started_at, game.deadline),
            "phase": game.phase,
            "round": game.round,
            "plans": game.plans,
            "day": game.day,
            "ending": game.ending,
            "ended_at": game.ended_at,
            "ended_by": game.ended_by,
            "closes_at": game.closes_at,
            "kept_out": game.kept_out,
            "unrated": game.unrated,
            "past_pair_limit": game.past_pair_limit,
            "voided_by": game.voided_by,
            "extra": _own_state(game),
        }
    )


def decode_player(values: list[Any], used_at: float = 0) -> Player:
    """The player in parsed JSON. `used_at` is for one who was stored without it."""
    named: dict[str, Any] = {"used_at": used_at} | dict(zip(PLAYER, values, strict=False))
    named["presence"] = Presence(named.get("presence", Presence.ACTIVE))
    named["progress"] = tuple(Progress(*one) for one in named.get("progress", ()))
    named["nudges"] = tuple(named.get("nudges", ()))
    named["secrets"] = tuple(named.get("secrets", ()))
    named["yardsticks"] = Yardsticks(*named.get("yardsticks", ()))
    return Player(**named)


def decode(game_id: int, state: dict[str, Any], others: Others | None = None) -> Game:
    """The game in parsed JSON, or one of the errors in DAMAGE. `others` is for a race in part."""
    space, (tries, minutes, rounds) = space_of(*state["space"]), state["limits"]
    mode = MODES[state["mode"]]
    flags = {name: state.get(name, False) for name in ("waits_to_end", "has_setter")}
    started_at, round_started_at, deadline = state["times"]
    ending, ended_by = state["ending"], state.get("ended_by")
    unrated, voided_by = state.get("unrated"), state.get("voided_by")
    # Before format 0009 there was no `used_at`, and the channel's game came first for its players.
    players = [decode_player(one, 0 if state["day"] else started_at) for one in state["players"]]
    game = mode.game_type(
        id=game_id,
        place=Place(**dict(zip(PLACE, state["place"], strict=False))),
        rules=Rules(mode.name, space, tries, minutes, rounds, state["rival"], **flags),
        secrets=tuple(state["secrets"]),
        players=tuple(players),
        moves=tuple(map(Move._make, state["moves"])),
        started_at=started_at,
        round_started_at=round_started_at,
        deadline=deadline,
        phase=Phase(state["phase"]),
        round=state["round"],
        plans=tuple(map(tuple, state["plans"])),
        day=state["day"],
        ending=ending and Ending(ending),
        ended_at=state["ended_at"],
        ended_by=ended_by and Person(*ended_by),
        closes_at=state.get("closes_at"),
        kept_out=tuple(state.get("kept_out", ())),
        unrated=unrated and Unrated(unrated),
        past_pair_limit=state.get("past_pair_limit", False),
        voided_by=voided_by and Person(*voided_by),
        **mode.game_type.from_json(state.get("extra", {})),
        **({"others": others} if others else {}),
    )
    seated = {player.id for player in players}
    if not seated or len(game.secrets) < game.round:
        raise ValueError("it has no player or no secret")
    if any(0 < len(player.secrets) < rounds for player in players):
        raise ValueError("a racer lacks a secret")
    if any(move.player not in seated or len(move.code) != space.length for move in game.moves):
        raise ValueError("a move has no player or no whole code")
    return game
