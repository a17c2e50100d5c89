"""A game as stored: JSON text.

Stored games must open for good. Add keys, or names at the end of a list below, with defaults;
never rename or reorder them. Clues and endings are stored, not judged again.
"""

import json
from operator import attrgetter
from typing import Any

from bot.core.codes import space_of
from bot.core.game import (
    Ending,
    Game,
    Move,
    Others,
    Person,
    Phase,
    Place,
    Player,
    Presence,
    Progress,
    Unrated,
)
from bot.core.modes import MODES
from bot.core.rules import Rules
from bot.core.scoring import Clue

PLACE = "scope", "guild", "channel", "locale", "reachable"
PLAYER = (
    *("id", "name", "forfeited", "left", "assisted", "rating", "rating_change", "trace"),
    *("presence", "since", "ready", "voted", "progress", "nudges", "knows_initials", "taken_out"),
)
# Stored just as they are held: a Move as player, code, bulls, cows, round and seconds, a
# Progress as guesses, solved and seconds, and a Person as id, name and moderator.

DAMAGE = ValueError, LookupError, TypeError, AttributeError  # raised for what is not a whole game

to_json = json.JSONEncoder(separators=(",", ":")).encode
player_fields = attrgetter(*PLAYER)


def encode(game: Game) -> str:
    """A race's players and moves are left out, for `racers.py` to store."""
    rules, space = game.rules, game.rules.space
    apart = MODES[rules.mode].loaded_in_part
    return to_json(
        {
            "place": [getattr(game.place, name) for name in PLACE],
            "space": (space.length, space.symbols, space.repeats),
            "mode": rules.mode,
            "limits": (rules.tries, rules.minutes, rules.rounds),
            "rival": rules.rival,
            "waits_to_end": rules.waits_to_end,
            "secrets": game.secrets,
            "players": [] if apart else [player_fields(player) for player in game.players],
            "moves": [] if apart else game.moves,
            "times": (game.started_at, game.round_started_at, game.deadline),
            "phase": game.phase,
            "round": game.round,
            "plans": game.plans,
            "riddles": game.riddles,
            "day": game.day,
            "ending": game.ending,
            "ended_at": game.ended_at,
            "ended_by": game.ended_by,
            "last_call": game.last_call,
            "quiet": game.quiet,
            "interrupted": game.interrupted,
            "closes_at": game.closes_at,
            "kept_out": game.kept_out,
            "unrated": game.unrated,
            "past_pair_limit": game.past_pair_limit,
            "voided_by": game.voided_by,
            "extra": game.extra,
        }
    )


def decode(game_id: int, state: dict[str, Any], others: Others | None = None) -> Game:
    """From parsed JSON."""
    space, (tries, minutes, rounds) = space_of(*state["space"]), state["limits"]
    mode, waits_to_end = MODES[state["mode"]].name, state.get("waits_to_end", False)
    started_at, round_started_at, deadline = state["times"]
    ending, ended_by, players = state["ending"], state.get("ended_by"), []
    unrated, voided_by = state.get("unrated"), state.get("voided_by")
    for values in state["players"]:
        fields = dict(zip(PLAYER, values, strict=False))
        fields["presence"] = Presence(fields.get("presence", Presence.ACTIVE))
        fields["progress"] = tuple(map(Progress._make, fields.get("progress", ())))
        fields["nudges"] = tuple(fields.get("nudges", ()))
        players.append(Player(**fields))
    game = Game(
        id=game_id,
        place=Place(**dict(zip(PLACE, state["place"], strict=False))),
        rules=Rules(mode, space, tries, minutes, rounds, state["rival"], waits_to_end),
        secrets=tuple(state["secrets"]),
        players=tuple(players),
        moves=tuple(map(Move._make, state["moves"])),
        started_at=started_at,
        round_started_at=round_started_at,
        deadline=deadline,
        phase=Phase(state["phase"]),
        round=state["round"],
        plans=tuple(map(tuple, state["plans"])),
        riddles=tuple(
            tuple((code, Clue(*clue)) for code, clue in riddle)
            for riddle in state.get("riddles", ())
        ),
        day=state["day"],
        ending=ending and Ending(ending),
        ended_at=state["ended_at"],
        ended_by=ended_by and Person(*ended_by),
        last_call=state.get("last_call"),
        quiet=state.get("quiet", False),
        interrupted=state.get("interrupted", False),
        closes_at=state.get("closes_at"),
        kept_out=tuple(state.get("kept_out", ())),
        unrated=unrated and Unrated(unrated),
        past_pair_limit=state.get("past_pair_limit", False),
        voided_by=voided_by and Person(*voided_by),
        extra=state.get("extra", {"hinted": state.get("hinted", False)}),  # as before format 0003
        others=others,
    )
    seated = {player.id for player in players}
    if not seated or len(game.secrets) < game.round:
        raise ValueError("it has no player or no secret")
    if any(move.player not in seated or len(move.code) != space.length for move in game.moves):
        raise ValueError("a move has no player or no whole code")
    return game
