"""Teams: Bulls against Cows. They take turns, each at a random code of its own."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from random import Random
from typing import ClassVar, NamedTuple

from .. import turns
from ..board import Board
from ..codes.space import BadCode
from ..game import Ending, Game, Move, NotPlaying, Person, Phase, Player, Presence, Result
from ..refusal import Refusal
from ..rules import TRIES, Rules
from ..steps import (
    check_not_kept_out,
    ended,
    former_self,
    joined,
    keep_out,
    new_code,
    with_move,
    with_players,
    with_trace,
)
from .base import Act, Action, Audience, Mode, Noted
from .open import voters, votes_needed

BULLS, COWS = turns.SIDES
MOST_MEMBERS = 10
"""Of one team, so that the lobby fits a phone."""
MOST_SEATS = 2 * TRIES[-1] + 100
"""With those who have left: one for each possible guess, and some for people who made none."""
LOBBY = 5 * 60
LOBBY_WARNING = 60


class NobodyToTeamUp(Refusal):
    """This is a DM with the bot."""


class OnlyTheStarter(Refusal):
    """Only they or a moderator may start or cancel the game."""


class AlreadyStarted(Refusal): ...


class NotStarted(Refusal):
    game: int


class EmptyTeam(Refusal):
    side: int


class TeamFull(Refusal):
    """The other one has room."""


class GameFull(Refusal): ...


class AlreadyJoined(Refusal):
    side: int


class NoSwitching(Refusal):
    side: int


class VoteCounted(Refusal): ...


class OtherTeamsTurn(Refusal):
    board: Board


class Welcomed(Noted):
    """A latecomer has been given a team. `code` is a guess of theirs that was not played, or ""."""

    code: str
    public: ClassVar[bool] = True


class GuessHeld(Noted):
    """It came off the team's turn, or was made without a teammate's newer clue."""

    code: str


class Seat(NamedTuple):
    """`game.extra["seats"]` has one for each of `players`."""

    side: int | None = None  # None for a starter who has not picked, or one who left the lobby
    late: bool = False  # they joined after the start
    seen: int | None = None  # how many of the team's guesses their last form or keypad showed


@dataclass(frozen=True, kw_only=True, repr=False)
class TeamBoard(Board):
    """`secrets` and `teams` are by side."""

    teams: tuple[tuple[Player, ...], ...]  # without those who have left
    deciders: tuple[tuple[Player, ...], ...]  # those of them who have a vote
    sides: Mapping[int, int]  # by player, with them
    starter: Player | None
    latecomers: frozenset[int]
    winner: int | None

    def counts_for(self, player_id: int | None, move: Move) -> bool:
        return player_id is not None and self.sides.get(player_id) == self.sides[move.player]


def join(game: Game, act: Act, side: int) -> Game:
    """Pick a side in the lobby, or change it. Later there is no choice."""
    mine = _member_of(game, act.person.id)
    if game.phase is not Phase.CHALLENGE:
        raise _welcome(game, act) if mine is None else NoSwitching(mine)
    if mine == side:
        raise AlreadyJoined(side)
    # This counts a starter who has not picked, and so keeps a place for them.
    if sum(p.taking_part and p.id != act.person.id for p in game.players) >= 2 * MOST_MEMBERS:
        raise GameFull
    if len(_team(game, side)) >= MOST_MEMBERS:
        raise TeamFull
    return _seated(game, act.person, Seat(side))


def start(game: Game, act: Act) -> Game:
    _check_in_charge(game, act.person)
    game = _with_starter_seated(game)
    for side in turns.SIDES:
        if not _team(game, side):
            raise EmptyTeam(side)
    return turns.begin(replace(game, phase=Phase.PLAYING, round_started_at=act.now), act.now)


def call_off(game: Game, act: Act) -> Game:
    _check_in_charge(game, act.person)
    return ended(game, Ending.CALLED_OFF, act.now, act.person)


def enter(game: Game, act: Act) -> Game:
    """A latecomer is first told their team, which a form could not do."""
    _check_started(game)
    if (side := _member_of(game, act.person.id)) is None:
        raise _welcome(game, act)
    if side != turns.on_turn(game.moves):
        raise OtherTeamsTurn(_board(game, act.person.id))
    return _up_to_date(game, act.person)


def add_guess(game: Game, act: Act) -> Game:
    _check_started(game)
    me, side = act.person.id, turns.on_turn(game.moves)
    current = _up_to_date(game, act.person)
    if _member_of(current, me) != side:
        raise _off_turn(game, act)
    rows = turns.moves_of(game.moves, side)
    code = new_code(game, act.text, rows)
    is_decisive = len(rows) + 1 == game.rules.tries or any(move.cracked for move in game.moves)
    if is_decisive and _member_of(game, me) is None:
        raise _welcome(game, act, code)  # they may not know what hangs on it
    # A form hides the board, and must not spend a try on what a teammate has since ruled out.
    if act.by_button and _seat(game, me).seen not in (None, len(rows)):
        raise GuessHeld(_board(current, me), code)
    game = with_move(
        with_players(current, [me], voted=False), me, code, game.secrets[side], act.now
    )
    return turns.after_guess(_up_to_date(game, act.person), act.now)


def give_up(game: Game, act: Act) -> Game:
    """Vote, or else leave. The starter's leaving the lobby calls it off."""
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


class Teams(Mode):
    name, tries, minutes = "teams", 12, 3
    needs_company = True
    actions: ClassVar = {
        "guess": Action(add_guess, Audience.CHANNEL),
        "give_up": Action(give_up, Audience.CHANNEL),
        "enter": Action(enter, Audience.PLAYER),
        "tap": Action(enter, Audience.PLAYER),
        "join_bulls": Action(partial(join, side=BULLS), Audience.IN_PLACE),
        "join_cows": Action(partial(join, side=COWS), Audience.IN_PLACE),
        "start_teams": Action(start, Audience.CHANNEL),
        "call_off": Action(call_off, Audience.IN_PLACE),
    }

    def board(self, game: Game, viewer: int | None) -> TeamBoard:
        return _board(game, viewer)

    def settle(self, game: Game, now: float, back_at: float) -> Game:
        return turns.settle(game, _awaited(game), now, back_at)

    def results(self, game: Game) -> list[Result]:
        if game.ending in turns.FOR_NOBODY:
            return []
        won = {player.id for player in _winners(game)}
        return [Result(player, player in won, ()) for player in sorted(_on_record(game))]

    def draw_secrets(self, rules: Rules, random: Random) -> tuple[str, ...]:
        """Different ones, or each team could use the other's clues."""
        first = second = rules.space.draw(random)
        while second == first:
            second = rules.space.draw(random)
        return first, second

    def opened(self, game: Game) -> Game:
        if game.place.is_own_dm:
            raise NobodyToTeamUp
        lobby = replace(game, phase=Phase.CHALLENGE, deadline=game.started_at + LOBBY)
        return replace(lobby, extra={"seats": [list(Seat())]})

    def reminders(self, game: Game) -> dict[int, float]:
        """The team on turn, or a starter who is about to let two teams' lobby close."""
        awaited = _awaited(game)
        if any(player.presence is not Presence.ACTIVE for player in awaited):
            return {}  # a latecomer does not bring a second one
        if game.phase is not Phase.CHALLENGE:
            return turns.reminders(game, awaited)
        ready = all(_team(_with_starter_seated(game), side) for side in turns.SIDES)
        if not ready or game.in_last_minutes:
            return {}
        return {player.id: game.deadline - LOBBY_WARNING for player in awaited}

    def after_refused_guess(self, game: Game, act: Act) -> Game:
        """It still gives a latecomer their team."""
        with suppress(Refusal):
            _check_started(game)
            return _up_to_date(game, act.person)
        return game

    def walk_out(self, game: Game, act: Act) -> Game:
        player = game.player(act.person.id)
        return with_trace(_leave(game, act) if player and not player.left else game, act.person.id)

    def take_out(self, game: Game, barred: Player, act: Act) -> Game:
        """A moderator who weakens a team stops the game if they oppose it, and may not join."""
        after, side = super().take_out(game, barred, act), _member_of(game, barred.id)
        if game.phase is Phase.CHALLENGE or side is None:
            return after
        if not (after.ending or barred.id in _on_record(game)):
            return after  # a passer-by is no loss to their team
        if _member_of(game, act.person.id) == 1 - side:
            return ended(game, Ending.STOPPED, act.now, act.person)
        return after if after.ending else keep_out(after, act.person.id)

    def has_played(self, game: Game, player_id: int, since: float) -> bool:
        return game.phase is not Phase.CHALLENGE and player_id in _on_record(game)

    def about(self, game: Game, player_id: int) -> dict[str, object]:
        side, late, seen = _seat(game, player_id)
        team = None if side is None else ("bulls", "cows")[side]
        return {"team": team, "joined_late": late, "clues_seen": seen}

    def guessers(self, game: Game) -> list[int]:
        """A team's board is every member's."""
        sides = _sides(game).items()
        return [player for player, side in sides if turns.moves_of(game.moves, side)]

    def secret_for(self, game: Game, player_id: int | None, round: int) -> str:
        assert player_id is not None
        return game.secrets[_sides(game)[player_id]]

    def revealed(self, game: Game, now: float) -> tuple[str, ...]:
        return game.secrets if game.ending else ()


def _board(game: Game, viewer: int | None) -> TeamBoard:
    sides, lobby = _sides(game), game.phase is Phase.CHALLENGE
    return TeamBoard.of(
        game,
        viewer,
        players=tuple(player for player in game.players if lobby or player.id in sides),
        rows=game.moves,
        secrets=game.secrets if game.ending else (),
        winners=_winners(game),
        awaited=_awaited(game),
        tracked=lobby,
        teams=tuple(_team(game, side) for side in turns.SIDES),
        deciders=tuple(_deciders(game, side) for side in turns.SIDES),
        sides=sides,
        starter=_starter(game),
        latecomers=frozenset(player for player, seat in _seats(game).items() if seat.late),
        winner=_winner(game),
    )


def _seats(game: Game) -> dict[int, Seat]:
    seats = zip(game.players, game.extra["seats"], strict=True)
    return {player.id: Seat(*seat) for player, seat in seats}


def _seat(game: Game, player_id: int) -> Seat:
    return _seats(game).get(player_id, Seat())


def _sides(game: Game) -> dict[int, int]:
    return {player: seat.side for player, seat in _seats(game).items() if seat.side is not None}


def _team(game: Game, side: int) -> tuple[Player, ...]:
    sides = _sides(game)
    return tuple(p for p in game.players if p.taking_part and sides.get(p.id) == side)


def _deciders(game: Game, side: int) -> tuple[Player, ...]:
    """Those whose record the game goes on, so that passers-by cannot throw it for them."""
    return _team_on_record(game, side) or _team(game, side)


def _member_of(game: Game, player_id: int) -> int | None:
    player = game.player(player_id)
    return _seat(game, player_id).side if player and player.taking_part else None


def _smaller(game: Game) -> int:
    """Of two equal teams it is the one on turn, so that a latecomer can play at once."""
    on_turn = turns.on_turn(game.moves)
    return min((on_turn, 1 - on_turn), key=lambda side: len(_team(game, side)))


def _starter(game: Game) -> Player | None:
    """If they are erased or barred, the next to have come takes over."""
    return next((player for player in game.players if player.taking_part), None)


def _awaited(game: Game) -> tuple[Player, ...]:
    if game.phase is Phase.CHALLENGE:
        return (starter,) if (starter := _starter(game)) else ()
    return () if game.ending else _team(game, turns.on_turn(game.moves))


def _on_record(game: Game) -> set[int]:
    """Whose record the game goes on: those who were there at the start, and any who guessed."""
    early = (one for one, seat in _seats(game).items() if seat.side is not None and not seat.late)
    return {*early, *(move.player for move in game.moves)}


def _team_on_record(game: Game, side: int) -> tuple[Player, ...]:
    on_record = _on_record(game)
    return tuple(player for player in _team(game, side) if player.id in on_record)


def _winner(game: Game) -> int | None:
    seats = _seats(game)
    forfeited = {seats[player.id].side for player in game.players if player.forfeited}
    return turns.winner(game, [side in forfeited for side in turns.SIDES])


def _winners(game: Game) -> tuple[Player, ...]:
    return () if (side := _winner(game)) is None else _team_on_record(game, side)


def _check_started(game: Game) -> None:
    if game.phase is Phase.CHALLENGE:
        raise NotStarted(game.id)


def _check_in_charge(game: Game, person: Person) -> None:
    if game.phase is not Phase.CHALLENGE:
        raise AlreadyStarted
    starter = _starter(game)
    if not (person.moderator or (starter and starter.id == person.id)):
        raise OnlyTheStarter


def _seated(game: Game, person: Person, seat: Seat) -> Game:
    seats = _seats(game) | {person.id: seat}
    if not game.player(person.id):
        game = _with_room_for(game, person)
    game = with_players(joined(game, person), [person.id], left=False, taken_out=False)
    return replace(game, extra={"seats": [list(seats[player.id]) for player in game.players]})


def _with_room_for(game: Game, newcomer: Person) -> Game:
    """Someone who was erased gives up their old seat for the new one, unless it has guesses."""
    if former := former_self(game, newcomer.id):
        game = with_players(game, [former.id], trace=None)
        if not game.moves_of(former.id):
            game = replace(game, players=tuple(p for p in game.players if p.id != former.id))
    if game.size >= MOST_SEATS:
        raise GameFull
    return game


def _with_starter_seated(game: Game) -> Game:
    if (starter := _starter(game)) and _member_of(game, starter.id) is None:
        return _seated(game, Person(starter.id, starter.name), Seat(_smaller(game)))
    return game


def _up_to_date(game: Game, person: Person) -> Game:
    """Put a person on a team, knowing its clues. One who left, in any way, has their old one."""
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


def _welcome(game: Game, act: Act, code: str = "") -> Welcomed:
    return Welcomed(_board(_up_to_date(game, act.person), act.person.id), code)


def _off_turn(game: Game, act: Act) -> Refusal:
    """A whole code is handed back, to be played later."""
    me, code = act.person.id, ""
    with suppress(BadCode):
        code = game.rules.space.read(act.text)
    if _member_of(game, me) is None:
        return _welcome(game, act, code)
    board = _board(_up_to_date(game, act.person), me)
    is_new = all(move.code != code for move in board.rows_of(me))
    return GuessHeld(board, code) if code and is_new else OtherTeamsTurn(board)


def _leave(game: Game, act: Act) -> Game:
    me = act.person.id
    if game.phase is not Phase.CHALLENGE:
        return _end_if_given_up(with_players(game, [me], left=True, voted=False), act)
    game = with_players(_seated(game, act.person, Seat()), [me], left=True)
    return game if _starter(game) else ended(game, Ending.ABANDONED, act.now, act.person)


def _end_if_given_up(game: Game, act: Act) -> Game:
    """If most of this person's team has asked, or nobody is left in it."""
    team = _deciders(game, _sides(game)[act.person.id])
    if team and len(voters(team)) < votes_needed(team):
        return game
    game = with_players(game, [act.person.id, *(player.id for player in team)], forfeited=True)
    return ended(game, Ending.GIVEN_UP if game.moves else Ending.CALLED_OFF, act.now, act.person)
