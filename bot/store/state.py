"""A game as stored: one JSON text, so that a guess is one read and one write.

Stored games must open for good. Add keys, or fields at the end of Place and Player,
with defaults; never rename or reorder them. Clues and endings are stored, not judged again.
"""

import json
from functools import lru_cache, partial
from typing import Any

from bot.core.codes import CodeSpace
from bot.core.game import Ending, Game, Move, Phase, Place, Player
from bot.core.rules import Mode, Rules

_to_json = json.JSONEncoder(separators=(",", ":"), check_circular=False).encode
# Move(...) is a Python call, and every guess reads every move.
_move = partial(tuple.__new__, Move)


def encode(game: Game) -> str:
    rules, space = game.rules, game.rules.space
    return _to_json(
        {
            "place": game.place,
            "space": (space.length, space.symbols, space.repeats),
            "mode": rules.mode,
            "limits": (rules.tries, rules.minutes, rules.rounds),
            "rival": rules.rival,
            "secrets": game.secrets,
            "players": game.players,
            "times": (game.started_at, game.round_started_at, game.deadline),
            "phase": game.phase,
            "round": game.round,
            "moves": game.moves,
            "plans": game.plans,
            "hinted": game.hinted,
            "day": game.day,
            "ending": game.ending,
            "ended_at": game.ended_at,
        }
    )


def decode(game_id: int, text: str) -> Game:
    state = json.loads(text)
    started_at, round_started_at, deadline = state["times"]
    return Game(
        game_id,
        Place(*state["place"]),
        _rules(state["mode"], *state["space"], *state["limits"], state["rival"]),
        tuple(state["secrets"]),
        tuple(Player(*player) for player in state["players"]),
        started_at,
        round_started_at,
        deadline,
        Phase(state["phase"]),
        state["round"],
        tuple(map(_move, state["moves"])),
        tuple(map(tuple, state["plans"])),
        state["hinted"],
        state["day"],
        state["ending"] and Ending(state["ending"]),
        state["ended_at"],
    )


@lru_cache(maxsize=256)
def _rules(mode: str, length: int, symbols: str, repeats: bool, *limits_and_rival: Any) -> Rules:
    return Rules(Mode(mode), CodeSpace(length, symbols, repeats), *limits_and_rival)
