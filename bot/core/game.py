"""A game as a frozen value, and the steps that every mode shares. Times are Unix seconds."""

import zlib
from collections.abc import Collection
from dataclasses import dataclass
from enum import StrEnum
from typing import Any, NamedTuple

from .refusal import Refusal
from .rules import Mode, Rules
from .scoring import Clue, score

COMPUTER = 0
"""The rival's player id. People have positive ids; erased people have negative ones."""
TIME_AFTER_OUTAGE = 60


class Phase(StrEnum):
    CHALLENGE = "challenge"
    SETTING = "setting"
    PLAYING = "playing"
    BREAK = "break"
    OVER = "over"


class Ending(StrEnum):
    CRACKED = "cracked"
    OUT_OF_TRIES = "out_of_tries"
    GIVEN_UP = "given_up"
    TIME_UP = "time_up"
    FINISHED = "finished"  # every racer is done
    STOPPED = "stopped"  # by a moderator
    CALLED_OFF = "called_off"  # a duel, declined or left before its first guess
    ABANDONED = "abandoned"  # nobody came to play
    INTERRUPTED = "interrupted"  # a duel's clock ran out while the bot was down


class Presence(StrEnum):
    """Whether a player seems to be there. Any sign of life makes them ACTIVE again."""

    ACTIVE = "active"
    MENTION_TRIED = "mention_tried"  # it may not have been posted, and is not tried again
    WARNED = "warned"  # that mention was posted, so a race may stop waiting for them
    AWAY = "away"  # no longer waited for
    HOSTING = "hosting"  # started a race that waits through all its time, and has not joined in


class Person(NamedTuple):
    id: int
    name: str
    moderator: bool = False


class Player(NamedTuple):
    id: int
    name: str
    gave_up: bool = False  # in an open game, a vote; in a match, for this round
    left: bool = False  # a match, unless they rejoin
    assisted: bool = False
    rating: int | None = None
    rating_change: int | None = None
    trace: int | None = None  # of an erased racer, until the race ends; see `trace_of`
    presence: Presence = Presence.ACTIVE
    since: float = 0  # their last sign of life, or the mention that followed it
    ready: bool = False  # for a match's next round

    @property
    def taking_part(self) -> bool:
        """A person, not the computer, who has neither left nor erased their data."""
        return self.id > 0 and not self.left


class Move(NamedTuple):
    player: int
    code: str
    bulls: int
    cows: int
    round: int
    seconds: float  # since the round began

    @property
    def clue(self) -> Clue:
        return Clue(self.bulls, self.cows)

    @property
    def cracked(self) -> bool:
        return self.bulls == len(self.code)


class Place(NamedTuple):
    """Where a game is played.

    The scope owns settings and standings: a server, a group DM, or a person in their own DM.
    """

    scope: int
    guild: int | None
    channel: int
    locale: str = "en-US"
    reachable: bool = True  # whether the bot may post here by itself

    @property
    def is_own_dm(self) -> bool:
        """A DM with the bot, where nobody else can come."""
        return self.guild is None and self.scope != self.channel


class Game(NamedTuple):
    """`id` is that of the interaction that started the game, so ids rise with time.

    `secrets` has a code for each round; in a duel, the code that each player set ("" until
    then). `plans` has the rival's guesses for each round, which the rules play out in step
    with the people.
    """

    id: int
    place: Place
    rules: Rules
    secrets: tuple[str, ...]
    players: tuple[Player, ...]
    started_at: float
    round_started_at: float
    deadline: float
    phase: Phase = Phase.PLAYING
    round: int = 1
    moves: tuple[Move, ...] = ()
    plans: tuple[tuple[str, ...], ...] = ()
    hinted: bool = False
    day: int | None = None
    ending: Ending | None = None
    ended_at: float | None = None
    last_call: float | None = None  # when a race stops waiting for newcomers, on request
    quiet: bool = False  # a challenge that may not mention its opponent
    interrupted: bool = False  # an outage cut a racer off, so nobody is rated

    def __repr__(self) -> str:
        return f"<game {self.id}>"  # no code may reach a log

    @property
    def stage(self) -> tuple[int, Phase]:
        """When this changes, the channel has news."""
        return self.round, self.phase

    @property
    def owner(self) -> int | None:
        """Whose it is, if it belongs to one person and not to a channel."""
        return None if self.day is None else self.players[0].id

    @property
    def rounds_over(self) -> int:
        """How many rounds' secrets are out."""
        return self.round if self.phase in (Phase.BREAK, Phase.OVER) else self.round - 1

    @property
    def last_move_at(self) -> float:
        return self.round_started_at + (self.moves[-1].seconds if self.moves else 0)

    def player(self, player_id: int) -> Player | None:
        return next((player for player in self.players if player.id == player_id), None)

    def moves_of(self, player_id: int | None, round: int | None = None) -> tuple[Move, ...]:
        round = round or self.round
        return tuple(m for m in self.moves if m.player == player_id and m.round == round)


class GameOver(Refusal):
    pass


@dataclass
class NotPlaying(Refusal):
    """The caller is an onlooker."""

    mode: Mode


@dataclass
class Repeated(Refusal):
    """That code is on the board already, in row `number`."""

    number: int


def new_code(game: Game, typed: str, rows: tuple[Move, ...]) -> str:
    """Read a guess that is not among `rows` yet."""
    code = game.rules.space.read(typed)
    for number, row in enumerate(rows, 1):
        if row.code == code:
            raise Repeated(number)
    return code


def with_move(game: Game, player_id: int, code: str, secret: str, now: float) -> Game:
    seconds = round(now - game.round_started_at, 3)
    move = Move(player_id, code, *score(secret, code), game.round, seconds)
    return game._replace(moves=(*game.moves, move))


def joined(game: Game, person: Person) -> Game:
    """Seat `person` if they are new, and keep their name current."""
    player = game.player(person.id)
    if player is None:
        return game._replace(players=(*game.players, Player(person.id, person.name)))
    return game if player.name == person.name else with_player(game, person.id, name=person.name)


def with_player(game: Game, player_id: int, **changes: Any) -> Game:
    return with_players(game, [player_id], **changes)


def with_players(game: Game, player_ids: Collection[int], **changes: Any) -> Game:
    if not (chosen := set(player_ids)):
        return game
    players = (p._replace(**changes) if p.id in chosen else p for p in game.players)
    return game._replace(players=tuple(players))


def time_after_outage(game: Game, back_at: float) -> Game:
    """A clock that was nearly out when the bot came back leaves time to make a move."""
    if back_at < game.deadline < back_at + TIME_AFTER_OUTAGE:
        return game._replace(deadline=back_at + TIME_AFTER_OUTAGE)
    return game


def ended(game: Game, ending: Ending, now: float) -> Game:
    players = tuple(p if p.trace is None else p._replace(trace=None) for p in game.players)
    at = min(now, game.deadline)
    return game._replace(phase=Phase.OVER, ending=ending, ended_at=at, players=players)


def trace_of(game: Game, player_id: int) -> int:
    """Sixteen bits: enough to stop an erased racer coming back with what they learnt."""
    return zlib.crc32(f"{game.id}:{player_id}".encode()) & 0xFFFF
