"""A game as a frozen value. Times are Unix seconds."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any, NamedTuple

from .refusal import Refusal
from .rules import Rules
from .scoring import Clue

COMPUTER = 0
"""The rival's player id. People have positive ids; erased people have negative ones."""


Riddle = tuple[tuple[str, Clue], ...]
"""Codes with their clues, given at the start, which only the secret fits."""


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
    OVERTIME = "overtime"  # a duel reached the server's limit


class Unrated(StrEnum):
    """Why a game of a mode that has ratings moved none."""

    CHANGED_CODE = "changed_code"
    TOO_FEW = "too_few"
    NOBODY_SOLVED = "nobody_solved"
    SAME_PAIR = "same_pair"
    BARRED = "barred"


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


class Progress(NamedTuple):
    """How far a racer has got in one round. It holds no code and no clue."""

    guesses: int = 0
    solved: bool = False
    seconds: float = 0  # from the round's start to their last guess


class Player(NamedTuple):
    id: int
    name: str
    forfeited: bool = False  # gave up this round, or let a duel's clock run out
    left: bool = False  # a match, unless they rejoin; or any game, by being barred
    assisted: bool = False
    rating: int | None = None
    rating_change: int | None = None
    trace: int | None = None  # a checksum by which a live game knows someone who was erased
    presence: Presence = Presence.ACTIVE
    since: float = 0  # their last sign of life, or the mention that followed it
    ready: bool = False  # for a match's next round
    voted: bool = False  # to give up a shared board
    progress: tuple[Progress, ...] = ()  # a racer's, up to the last round in which they guessed
    nudges: tuple[str, ...] = ()  # those given to them in this round, by the solver's keys
    knows_initials: bool = False  # was asked about a false friend in this game, and went ahead
    taken_out: bool = False  # by a bar: of them, or their own of a rival

    @property
    def erased(self) -> bool:
        return self.id < 0

    @property
    def taking_part(self) -> bool:
        """A person, not the computer, who has neither left nor erased their data."""
        return self.id > 0 and not self.left

    def in_round(self, number: int) -> Progress:
        return self.progress[number - 1] if number <= len(self.progress) else Progress()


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


class Others(NamedTuple):
    """What a guess needs to know about the racers who were not loaded."""

    racers: int
    since: Mapping[Any, tuple[float, float]]  # the earliest and latest, by `waiting.status`


@dataclass
class NeedsEveryone(Exception):
    """This race was loaded in part. Load the rest of its racers, and try again."""

    game: int


@dataclass(frozen=True, kw_only=True, repr=False)  # no code may reach a log
class Game:
    """A race is loaded in part, so that a guess costs the same in a crowd.

    It then has the `moves` of those who are acting and of the computer. Its `players` are those,
    the starter and anyone erased, and `others` sums up the rest.
    """

    id: int  # of the interaction that started it, so ids rise with time
    place: Place
    rules: Rules
    secrets: tuple[str, ...]  # one a round; in a duel, the one that each player set, or ""
    players: tuple[Player, ...]  # in order of arrival
    started_at: float
    round_started_at: float
    deadline: float
    phase: Phase = Phase.PLAYING
    round: int = 1
    moves: tuple[Move, ...] = ()
    plans: tuple[tuple[str, ...], ...] = ()  # the rival's guesses, played out in step with people
    riddles: tuple[Riddle, ...] = ()  # one a round, if the mode has them
    day: int | None = None  # of a daily board
    ending: Ending | None = None
    ended_at: float | None = None
    ended_by: Person | None = None  # if somebody chose to end it, who need not be a player
    last_call: float | None = None  # when a race stops waiting for newcomers, on request
    quiet: bool = False  # a challenge that may not mention its opponent
    interrupted: bool = False  # an outage cut a racer off, so nobody is rated
    closes_at: float | None = None  # by the server's `max_minutes` when it began
    kept_out: tuple[int, ...] = ()  # while live, the traces of moderators who barred a player
    unrated: Unrated | None = None
    past_pair_limit: bool = False  # its two players have had the day's wins between them
    voided_by: Person | None = None  # the moderator who took it off the records
    extra: Mapping[str, Any] = field(default_factory=dict)  # the mode's own JSON, with no user id
    others: Others | None = None

    @property
    def everyone(self) -> tuple[Player, ...]:
        if self.others:
            raise NeedsEveryone(self.id)
        return self.players

    @property
    def size(self) -> int:
        return len(self.players) + (self.others.racers if self.others else 0)

    @property
    def stage(self) -> tuple[int, Phase]:
        """When this changes, the channel has news."""
        return self.round, self.phase

    @property
    def owner(self) -> int | None:
        """Whose it is, if it belongs to one person and not to a channel."""
        return None if self.day is None else self.players[0].id

    @property
    def in_last_minutes(self) -> bool:
        """Its deadline is the server's limit, and not that of its own clock."""
        return self.closes_at is not None and self.deadline >= self.closes_at

    @property
    def rounds_over(self) -> int:
        return self.round if self.phase in (Phase.BREAK, Phase.OVER) else self.round - 1

    def player(self, player_id: int | None) -> Player | None:
        return next((player for player in self.players if player.id == player_id), None)

    def moves_of(self, player_id: int | None) -> tuple[Move, ...]:
        """In this round."""
        return tuple(m for m in self.moves if m.player == player_id and m.round == self.round)


class Result(NamedTuple):
    """What an ended game adds to one person's record."""

    player: int
    won: bool
    solves: tuple[int, ...]  # guesses taken for each code cracked alone, without hints
    rank: int | None = None  # 1 is best; None if this result is not rated
    hinted: bool = False  # this person asked for one

    @property
    def erased(self) -> bool:
        return self.player < 0


class GameOver(Refusal): ...


class NotPlaying(Refusal):
    """The caller is an onlooker."""

    mode: str


class TakenOut(Refusal):
    """A bar keeps the caller out of this game: their own, or one that they gave a rival."""


class Repeated(Refusal):
    """That code is on the board already, in row `number`."""

    number: int
