"""A game as stored: one JSON text, so that a guess is one read and one write.

Stored games must open for good. Add keys, or fields at the end of Place, Player and Move,
with defaults; never rename or reorder them. Clues and endings are stored, not judged again.
"""

import json

from bot.core.codes import CodeSpace
from bot.core.game import Ending, Game, Move, Phase, Place, Player
from bot.core.rules import Mode, Rules

_to_json = json.JSONEncoder(separators=(",", ":"), check_circular=False).encode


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
    tries, minutes, rounds = state["limits"]
    started_at, round_started_at, deadline = state["times"]
    space = CodeSpace(*state["space"])
    return Game(
        game_id,
        Place(*state["place"]),
        Rules(Mode(state["mode"]), space, tries, minutes, rounds, state["rival"]),
        tuple(state["secrets"]),
        tuple(Player(*player) for player in state["players"]),
        started_at,
        round_started_at,
        deadline,
        Phase(state["phase"]),
        state["round"],
        tuple(Move(*move) for move in state["moves"]),
        tuple(map(tuple, state["plans"])),
        state["hinted"],
        state["day"],
        state["ending"] and Ending(state["ending"]),
        state["ended_at"],
    )
