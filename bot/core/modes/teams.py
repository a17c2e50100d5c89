"""Teams: Bulls against Cows. They take turns, each at a random code of its own."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from random import Random
from typing import Any, ClassVar, NamedTuple

from ..board import Board
from ..codes.space import BadCode
from ..game import (
    Act,
    Ending,
    Move,
    NotPlaying,
    Person,
    Phase,
    Player,
    Presence,
    Repeated,
    Result,
)
from ..refusal import Refusal
from ..rules import TRIES, Rules
from ..steps import (
    check_not_kept_out,
    ended,
    former_self,
    joined,
    keep_out,
    read_code,
    with_move,
    with_players,
    with_trace,
)
from . import turns
from .base import Action, Audience, unchanged
from .open import voters, votes_needed

BULLS, COWS = turns.SIDES
MOST_MEMBERS = 10
"""The most people on one team, so that the lobby fits a phone."""
MOST_SEATS = 2 * TRIES[-1] + 100
"""The most players, with those who left: one for each guess, and some who made none."""
LOBBY_WARNING = 60


class NobodyToTeamUp(Refusal):
    """Teams were asked for in a DM with the bot."""


class OnlyTheStarter(Refusal):
    """The caller may not start or cancel the game, being neither its starter nor a moderator."""


class AlreadyStarted(Refusal): ...


class NotStarted(Refusal): ...


class EmptyTeam(Refusal):
    side: int


class TeamFull(Refusal):
    """The chosen team is full, and the other has room."""


class GameFull(Refusal): ...


class AlreadyJoined(Refusal):
    side: int


class NoSwitching(Refusal):
    side: int


class VoteCounted(Refusal): ...


class OtherTeamsTurn(Refusal): ...


class Welcomed(Refusal):
    """A latecomer has been given a team. `code` is a guess of theirs that was not played, or ""."""

    code: str = ""


class GuessHeld(Refusal):
    """The guess came off the team's turn, or was made without a teammate's newer clue."""

    code: str


class Seat(NamedTuple):
    """One player's place in a game of teams."""

    side: int | None = None  # None for a starter who has not picked, or one who left the lobby
    late: bool = False  # they joined after the start
    seen: int | None = None  # how many of the team's guesses their last form or keypad showed


@dataclass(frozen=True, kw_only=True, repr=False)
class TeamGame(turns.TurnGame):
    seats: tuple[Seat, ...] = (Seat(),)  # one for each of `players`, so erasing need not look here

    @classmethod
    def from_json(cls, stored: dict[str, Any]) -> dict[str, Any]:
        return {"seats": tuple(map(Seat._make, stored["seats"]))}


@dataclass(frozen=True, kw_only=True, repr=False)
class TeamBoard(Board):
    """A game of teams as one viewer sees it. Its `secrets` and `teams` are by side."""

    teams: tuple[tuple[Player, ...], ...]  # without those who have left
    deciders: tuple[tuple[Player, ...], ...]  # those of them who have a vote
    sides: Mapping[int, int]  # by player, with them
    starter: Player | None
    latecomers: frozenset[int]
    winner: int | None

    def counts_for(self, player_id: int | None, move: Move) -> bool:
        return player_id is not None and self.sides.get(player_id) == self.sides[move.player]


def join(game: TeamGame, act: Act, side: int) -> TeamGame:
    """Pick a side in the lobby, or change it. Later there is no choice."""
    mine = _member_of(game, act.person.id)
    if game.phase is not Phase.CHALLENGE:
        raise (
            Welcomed().keeping(_up_to_date(game, act.person)) if mine is None else NoSwitching(mine)
        )
    if mine == side:
        raise AlreadyJoined(side)
    # This counts a starter who has not picked, and so keeps a place for them.
    if sum(p.taking_part and p.id != act.person.id for p in game.players) >= 2 * MOST_MEMBERS:
        raise GameFull
    if len(_team(game, side)) >= MOST_MEMBERS:
        raise TeamFull
    return _seated(game, act.person, Seat(side))


def start(game: TeamGame, act: Act) -> TeamGame:
    _check_in_charge(game, act.person)
    game = _with_starter_seated(game)
    for side in turns.SIDES:
        if not _team(game, side):
            raise EmptyTeam(side)
    return turns.begin(replace(game, phase=Phase.PLAYING, round_started_at=act.now), act.now)


def call_off(game: TeamGame, act: Act) -> TeamGame:
    _check_in_charge(game, act.person)
    return ended(game, Ending.CALLED_OFF, act.now, act.person)


def enter(game: TeamGame, act: Act) -> TeamGame:
    """Let a member on turn open the form. A latecomer is told their team instead."""
    _check_started(game)
    if (side := _member_of(game, act.person.id)) is None:
        raise Welcomed().keeping(_up_to_date(game, act.person))
    if side != turns.on_turn(game.moves):
        raise OtherTeamsTurn
    return _up_to_date(game, act.person)


def add_guess(game: TeamGame, act: Act) -> TeamGame:
    """Guess for the team on turn. Even a refused guess gives a latecomer their team."""
    _check_started(game)
    me, side, seated = act.person.id, turns.on_turn(game.moves), _up_to_date(game, act.person)
    try:
        code = _code_to_play(game, seated, act)
    except Refusal as refusal:
        raise refusal.keeping(seated) from None
    game = with_move(with_players(seated, [me], voted=False), me, code, game.secrets[side], act.now)
    return turns.after_guess(_up_to_date(game, act.person), act.now)


def _code_to_play(before: TeamGame, seated: TeamGame, act: Act) -> str:
    """Read a guess, or refuse it. `seated` is the game with its guesser on a team."""
    me, side = act.person.id, turns.on_turn(before.moves)
    is_new_here, rows = _member_of(before, me) is None, turns.moves_of(before.moves, side)
    if _member_of(seated, me) != side:
        raise _off_turn(seated, act, is_new_here)
    code = read_code(before, act, rows)
    is_decisive = len(rows) + 1 == before.rules.tries or any(move.cracked for move in before.moves)
    if is_decisive and is_new_here:
        raise Welcomed(code)  # they may not know what hangs on it
    # A form hides the board, and must not spend a try on what a teammate has since ruled out.
    if act.by_button and _seat(before, me).seen not in (None, len(rows)):
        raise GuessHeld(code)
    return code


def give_up(game: TeamGame, act: Act) -> TeamGame:
    """Vote to give up, or leave if one has no vote. A starter who leaves the lobby calls it off."""
    player = game.player(act.person.id)
    if player is None or player.left:
        if act.person.moderator:
            return ended(game, Ending.STOPPED, act.now, act.person)
        raise NotPlaying(game.rules.mode)
    if game.phase is Phase.CHALLENGE:
        return call_off(game, act) if player == _starter(game) else _leave(game, act)
    if player not in _deciders(game, _sides(game)[player.id]):
        return _leave(game, act)
    if player.voted:
        raise VoteCounted
    return _end_if_given_up(with_players(game, [player.id], voted=True), act)


class Teams(turns.Turns[TeamGame]):
    name, game_type = "teams", TeamGame
    actions: ClassVar = {
        "guess": Action(add_guess, Audience.CHANNEL),
        "give_up": Action(give_up, Audience.CHANNEL),
        "enter": Action(enter, Audience.PLAYER),
        "tap": Action(enter, Audience.PLAYER),
        "notes": Action(unchanged, Audience.PLAYER),
        "join_bulls": Action(partial(join, side=BULLS), Audience.IN_PLACE),
        "join_cows": Action(partial(join, side=COWS), Audience.IN_PLACE),
        "start_teams": Action(start, Audience.CHANNEL),
        "call_off": Action(call_off, Audience.IN_PLACE),
    }

    def board(self, game: TeamGame, viewer: int | None) -> TeamBoard:
        sides, lobby = _sides(game), game.phase is Phase.CHALLENGE
        return TeamBoard.of(
            game,
            viewer,
            players=tuple(player for player in game.players if lobby or player.id in sides),
            rows=game.moves,
            secrets=self.revealed(game, viewer, 0),
            winners=_winners(game),
            awaited=self.awaited(game),
            tracked=lobby,
            teams=tuple(_team(game, side) for side in turns.SIDES),
            deciders=tuple(_deciders(game, side) for side in turns.SIDES),
            sides=sides,
            starter=_starter(game),
            latecomers=frozenset(player for player, seat in _seats(game).items() if seat.late),
            winner=_winner(game),
        )

    def awaited(self, game: TeamGame) -> tuple[Player, ...]:
        if game.phase is Phase.CHALLENGE:
            return (starter,) if (starter := _starter(game)) else ()
        return () if game.ending else _team(game, turns.on_turn(game.moves))

    def results(self, game: TeamGame) -> list[Result]:
        if game.ending in turns.FOR_NOBODY:
            return []
        won = {player.id for player in _winners(game)}
        return [Result(player, player in won, ()) for player in sorted(_on_record(game))]

    def draw_secrets(self, rules: Rules, random: Random) -> tuple[str, ...]:
        """Draw two different secrets, or each team could use the other's clues."""
        first = second = rules.space.draw(random)
        while second == first:
            second = rules.space.draw(random)
        return first, second

    def opened(self, game: TeamGame) -> TeamGame:
        if game.place.is_own_dm:
            raise NobodyToTeamUp
        return turns.gathering(game)

    def reminders(self, game: TeamGame) -> dict[int, float]:
        """Mention the team on turn, or a starter who is about to let two teams' lobby close."""
        awaited = self.awaited(game)
        if any(player.presence is not Presence.ACTIVE for player in awaited):
            return {}  # a latecomer does not bring a second one
        if game.phase is not Phase.CHALLENGE:
            return super().reminders(game)
        ready = all(_team(_with_starter_seated(game), side) for side in turns.SIDES)
        if not ready or game.in_last_minutes:
            return {}
        if game.deadline > game.started_at + turns.LEAST_TO_GATHER:
            return super().reminders(game)  # it lasts a turn, and is reminded like one
        return {player.id: game.deadline - LOBBY_WARNING for player in awaited}

    def walk_out(self, game: TeamGame, act: Act) -> TeamGame:
        player = game.player(act.person.id)
        return with_trace(_leave(game, act) if player and not player.left else game, act.person.id)

    def take_out(self, game: TeamGame, barred: Player, act: Act) -> TeamGame:
        """Take a barred member out. The moderator may not join, and as a rival stops the game."""
        after, side = super().take_out(game, barred, act), _member_of(game, barred.id)
        if game.phase is Phase.CHALLENGE or side is None:
            return after
        if not (after.ending or barred.id in _on_record(game)):
            return after  # a passer-by is no loss to their team
        if _member_of(game, act.person.id) == 1 - side:
            return ended(game, Ending.STOPPED, act.now, act.person)
        return after if after.ending else keep_out(after, act.person.id)

    def about(self, game: TeamGame, player_id: int) -> dict[str, object]:
        side, late, seen = _seat(game, player_id)
        team = None if side is None else ("bulls", "cows")[side]
        return {"team": team, "joined_late": late, "clues_seen": seen}

    def guessers(self, game: TeamGame) -> list[int]:
        """Every member of a team that has guessed, since its board is theirs."""
        sides = _sides(game).items()
        return [player for player, side in sides if turns.moves_of(game.moves, side)]

    def secret_for(self, game: TeamGame, player_id: int | None, round: int) -> str:
        assert player_id is not None
        return game.secrets[_sides(game)[player_id]]


def _seats(game: TeamGame) -> dict[int, Seat]:
    return {player.id: seat for player, seat in zip(game.players, game.seats, strict=True)}


def _seat(game: TeamGame, player_id: int) -> Seat:
    return _seats(game).get(player_id, Seat())


def _sides(game: TeamGame) -> dict[int, int]:
    return {player: seat.side for player, seat in _seats(game).items() if seat.side is not None}


def _team(game: TeamGame, side: int) -> tuple[Player, ...]:
    """The members of a side who still take part."""
    sides = _sides(game)
    return tuple(p for p in game.players if p.taking_part and sides.get(p.id) == side)


def _deciders(game: TeamGame, side: int) -> tuple[Player, ...]:
    """The members who may vote to give up, so that passers-by cannot throw the game."""
    return _team_on_record(game, side) or _team(game, side)


def _member_of(game: TeamGame, player_id: int) -> int | None:
    """The side that a person plays for now, if any."""
    player = game.player(player_id)
    return _seat(game, player_id).side if player and player.taking_part else None


def _smaller(game: TeamGame) -> int:
    """The side with fewer members, or of equals the one on turn, so a latecomer can play."""
    on_turn = turns.on_turn(game.moves)
    return min((on_turn, 1 - on_turn), key=lambda side: len(_team(game, side)))


def _starter(game: TeamGame) -> Player | None:
    """Whoever opened the game or, if they are erased or barred, the next to have come."""
    return next((player for player in game.players if player.taking_part), None)


def _on_record(game: TeamGame) -> set[int]:
    """Whose record the game goes on: those who were there at the start, and any who guessed."""
    early = (one for one, seat in _seats(game).items() if seat.side is not None and not seat.late)
    return {*early, *(move.player for move in game.moves)}


def _team_on_record(game: TeamGame, side: int) -> tuple[Player, ...]:
    on_record = _on_record(game)
    return tuple(player for player in _team(game, side) if player.id in on_record)


def _winner(game: TeamGame) -> int | None:
    seats = _seats(game)
    forfeited = {seats[player.id].side for player in game.players if player.forfeited}
    return turns.winner(game, [side in forfeited for side in turns.SIDES])


def _winners(game: TeamGame) -> tuple[Player, ...]:
    return () if (side := _winner(game)) is None else _team_on_record(game, side)


def _check_started(game: TeamGame) -> None:
    if game.phase is Phase.CHALLENGE:
        raise NotStarted


def _check_in_charge(game: TeamGame, person: Person) -> None:
    if game.phase is not Phase.CHALLENGE:
        raise AlreadyStarted
    starter = _starter(game)
    if not (person.moderator or (starter and starter.id == person.id)):
        raise OnlyTheStarter


def _seated(game: TeamGame, person: Person, seat: Seat) -> TeamGame:
    seats = _seats(game) | {person.id: seat}
    if not game.player(person.id):
        game = _with_room_for(game, person)
    game = with_players(joined(game, person), [person.id], left=False, taken_out=False)
    return replace(game, seats=tuple(seats[player.id] for player in game.players))


def _with_room_for(game: TeamGame, newcomer: Person) -> TeamGame:
    """Make room for a newcomer, or refuse them. An erased self's seat goes if it has no guess."""
    if former := former_self(game, newcomer.id):
        game = with_players(game, [former.id], trace=None)
        if not game.moves_of(former.id):
            game = replace(game, players=tuple(p for p in game.players if p.id != former.id))
    if game.size >= MOST_SEATS:
        raise GameFull
    return game


def _with_starter_seated(game: TeamGame) -> TeamGame:
    if (starter := _starter(game)) and _member_of(game, starter.id) is None:
        return _seated(game, Person(starter.id, starter.name), Seat(_smaller(game)))
    return game


def _up_to_date(game: TeamGame, person: Person) -> TeamGame:
    """Seat a person on a team, and note that they have seen its clues.

    One who has left, in any way, gets their old team.
    """
    seat = _seat(game, person.id)
    if not game.player(person.id) and (former := former_self(game, person.id)):
        seat = _seat(game, former.id)._replace(late=True)
    side, late = (_smaller(game), True) if seat.side is None else (seat.side, seat.late)
    if _member_of(game, person.id) is None:
        check_not_kept_out(game, person.id)
        if len(_team(game, side)) >= MOST_MEMBERS:
            raise GameFull
    after = _seated(game, person, Seat(side, late, len(turns.moves_of(game.moves, side))))
    return game if after == game else after  # so that a key of the keypad costs no write


def _off_turn(game: TeamGame, act: Act, is_new_here: bool) -> Refusal:
    """The refusal of a guess on the other team's turn. It hands a whole code back for later."""
    code, side = "", _sides(game)[act.person.id]
    with suppress(BadCode, Repeated):
        code = read_code(game, act, turns.moves_of(game.moves, side))
    if is_new_here:
        return Welcomed(code)
    return GuessHeld(code) if code else OtherTeamsTurn()


def _leave(game: TeamGame, act: Act) -> TeamGame:
    me = act.person.id
    if game.phase is not Phase.CHALLENGE:
        return _end_if_given_up(with_players(game, [me], left=True, voted=False), act)
    game = with_players(_seated(game, act.person, Seat()), [me], left=True)
    return game if _starter(game) else ended(game, Ending.ABANDONED, act.now, act.person)


def _end_if_given_up(game: TeamGame, act: Act) -> TeamGame:
    """End the game if most of this person's team has voted to, or nobody is left in it."""
    team = _deciders(game, _sides(game)[act.person.id])
    if team and len(voters(team)) < votes_needed(team):
        return game
    game = with_players(game, [act.person.id, *(player.id for player in team)], forfeited=True)
    return ended(game, Ending.GIVEN_UP if game.moves else Ending.CALLED_OFF, act.now, act.person)
