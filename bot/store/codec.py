"""A game as stored: one JSON text, so that a guess is one read and one write.

Stored games must open for good. Add keys, or fields at the end of Place and Player,
with defaults; never rename or reorder them. Clues and endings are stored, not judged again.
"""

import json
from dataclasses import replace
from functools import lru_cache, partial
from typing import Any

from bot.core.codes import space_of
from bot.core.game import Ending, Game, Move, Phase, Place, Player, Presence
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
            "waits_to_end": rules.waits_to_end,
            "last_call": game.last_call,
            "quiet": game.quiet,
            "interrupted": game.interrupted,
        }
    )


def decode(game_id: int, text: str) -> Game:
    state = json.loads(text)
    started_at, round_started_at, deadline = state["times"]
    waits_to_end = state.get("waits_to_end", False)
    game = Game(
        game_id,
        Place(*state["place"]),
        _rules(state["mode"], *state["space"], *state["limits"], state["rival"], waits_to_end),
        tuple(state["secrets"]),
        tuple(map(_player, state["players"])),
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
        state.get("last_call"),
        state.get("quiet", False),
        state.get("interrupted", False),
    )
    return game if "waits_to_end" in state else _from_format_0001(game)


def _from_format_0001(game: Game) -> Game:
    """Work out what that format did not store."""
    rules = game.rules
    # A race was given `minutes` if they are not the default of 10.
    if rules.mode is Mode.RACE and rules.rounds == 1 and rules.minutes != 10:
        rules = replace(rules, waits_to_end=True)
    # A player was last heard from at their last guess.
    last = {move.player: move.seconds for move in game.moves if move.round == game.round}
    players = (p._replace(since=game.round_started_at + last.get(p.id, 0)) for p in game.players)
    return game._replace(rules=rules, players=tuple(players))


def _player(fields: list[Any]) -> Player:
    player = Player(*fields)
    return player._replace(presence=Presence(player.presence))


@lru_cache(maxsize=256)
def _rules(mode: str, length: int, symbols: str, repeats: bool, *others: Any) -> Rules:
    return Rules(Mode(mode), space_of(length, symbols, repeats), *others)
