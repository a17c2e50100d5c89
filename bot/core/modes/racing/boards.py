"""What may be known of a race: by the channel, by a racer, and by somebody who watches one."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from ...board import Board
from ...game import Phase, Player
from ...setter import is_setter
from . import placings, waiting
from .placings import Placing
from .state import RaceGame


@dataclass(frozen=True, kw_only=True, repr=False)
class RaceBoard(Board):
    """A race as one viewer sees it. During a round, a racer's own board lists only them.

    Its `secrets` has the viewer's code for this round, once they may know it.
    """

    starter: int
    interrupted: bool
    rated: bool  # in this mode at all
    own_codes: bool
    timed: bool  # time splits a tie
    placings: tuple[Placing, ...] = ()  # as they stand; a racer's own live board has none
    place_so_far: tuple[int, int] | None = None  # a finisher's, and out of how many
    missed: Mapping[int, str] = field(default_factory=dict)  # own codes that outlasted the round
    anyone_awaited: bool = False
    results_at: float | None = None  # if nobody is left who seems to be playing
    last_call: bool = False
    game_night: bool = False
    role: int | None = None  # that a game night's start mentions


@dataclass(frozen=True, kw_only=True, repr=False)
class WatchedBoard(Board):
    """One racer's round as its viewer may see it. Its `players` are others who can be watched."""

    racer: Player | None  # None while nobody has joined
    shows_guesses: bool  # if not, there are no rows
    timed: bool


def race_board(game: RaceGame, viewer: int | None, rated: bool) -> RaceBoard:
    """What `viewer` may see or, with None, the whole channel."""
    me = game.player(viewer)
    is_racer = bool(me and me.joined)
    knows = game.rounds_over_for(viewer) == game.round and (is_racer or not game.own_codes)
    shown = _during_round(game, me if is_racer else None) if _is_on(game) else _after_round(game)
    return RaceBoard.of(
        game,
        viewer,
        rows=game.moves_of(viewer),
        secrets=(game.secret_of(viewer, game.round),) if knows else (),
        starter=game.players[0].id,
        interrupted=game.interrupted,
        rated=rated,
        own_codes=game.own_codes,
        timed=game.timed,
        game_night=game.game_night,
        role=game.role,
        **shown,
    )


def watched_board(
    game: RaceGame, racer_id: int | None, others: Sequence[Player], viewer: int | None = None
) -> WatchedBoard:
    """One racer's guesses and clues. Where racers share a code, those are for its setter alone."""
    racer, shows_guesses = game.player(racer_id), game.own_codes or is_setter(game, viewer)
    is_open = racer is not None and shows_guesses
    return WatchedBoard.of(
        game,
        viewer,
        racer=racer and _public(racer),
        players=tuple(map(_public, others)),
        rows=game.moves_of(racer_id) if is_open else (),
        secrets=(game.secret_of(racer_id, game.round),) if is_open and not _is_on(game) else (),
        shows_guesses=shows_guesses,
        timed=game.timed,
    )


def _during_round(game: RaceGame, me: Player | None) -> dict[str, Any]:
    """A racer's own part of the board, which needs nobody else loaded, or else the whole field."""
    shown: dict[str, Any]
    if me:
        place = placings.place_so_far(game, me) if game.is_done(me) else None
        shown = {"players": (me._replace(secrets=()),), "place_so_far": place}
    else:
        seen = _with_public_players(game)
        shown = {"players": seen.players, "placings": tuple(placings.as_they_stand(seen))}
    return shown | {
        "awaited": tuple(p for p in shown["players"] if waiting.is_awaited(game, p)),
        "tracked": True,
        "anyone_awaited": waiting.anyone_awaited(game),
        "results_at": waiting.results_at(game),
        "last_call": game.last_call is not None,
    }


def _after_round(game: RaceGame) -> dict[str, Any]:
    seen = _with_public_players(game)
    table = placings.placings(seen)
    missed = {
        player.id: player.secrets[game.round - 1]
        for player in game.everyone
        if player.secrets and player.in_round(game.round).missed
    }
    shown = {"players": seen.players, "placings": tuple(table), "missed": missed}
    return shown | {"winners": placings.winners(seen, table), "tracked": not game.ending}


def _is_on(game: RaceGame) -> bool:
    return game.phase is Phase.PLAYING


def _with_public_players(game: RaceGame) -> RaceGame:
    return replace(game, players=tuple(map(_public, game.everyone)))


def _public(player: Player) -> Player:
    """A racer without their codes, and without their nudges, which would give those away."""
    return player._replace(secrets=(), nudges=())
