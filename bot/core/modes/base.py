"""The base of a mode's rules, which are pure: a game in, the next game out."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from enum import Enum, auto
from random import Random
from typing import Any, ClassVar, Generic, NamedTuple

from ..board import Board
from ..codes import DEFAULT_PRESET, PRESETS, CodeSpace
from ..codes.space import check_range
from ..game import Act, G, Game, Person, Player, Result, Unrated
from ..refusal import Refusal
from ..rules import MINUTES, ROUNDS, TRIES, Options, Rules
from ..setter import is_setter
from ..steps import with_players

Secrets = tuple[str, ...]

AGREED = "sure"  # an act's text once the player has confirmed it


class BadOpponent(Refusal):
    """The challenged member is the caller, or a bot."""


class HintNeedsConsent(Refusal):
    """This hint would cost the player something, so they are asked first."""


class Audience(Enum):
    """Who is to see an action."""

    PLAYER = auto()
    CHANNEL = auto()
    IN_PLACE = auto()  # whoever can see the button that was pressed, by editing its message


class Action(NamedTuple):
    """Something that a mode lets a player do.

    Its rule takes a game of that mode, and returns the next game or raises a Refusal.
    """

    rule: Callable[[Any, Act], Game]
    audience: Audience
    any_round: bool = False  # its button outlives the round that it was posted in


def unchanged(game: Game, _act: Act) -> Game:
    """The rule of an action that anyone may take, and that leaves no mark."""
    return game


class Mode(ABC, Generic[G]):
    """A way to play, whose games are of the type `G`."""

    name: ClassVar[str]
    game_type: ClassVar[type[Game]]  # which is `G`
    tries: ClassVar[int]
    minutes: ClassVar[int | None] = None
    options: ClassVar[tuple[str, ...]] = ()  # which of opponent, rival, rounds, my_code it takes
    break_seconds: ClassVar[int] = 0  # between rounds
    needs_company: ClassVar[bool] = False  # so /help in a DM omits it, or adds a rival

    @property
    @abstractmethod
    def actions(self) -> Mapping[str, Action]:
        """What players can do, by name.

        Commands use `guess`, `give_up` and `hint`. `enter` comes before the guess form or keypad
        opens, `tap` with each key, and `notes` when somebody opens or saves theirs, which no rule
        sees. Any other name is that of a button or form.
        """

    @abstractmethod
    def board(self, game: G, viewer: int | None) -> Board:
        """What `viewer` may see or, with None, the whole channel."""

    @abstractmethod
    def settle(self, game: G, now: float, back_at: float) -> G:
        """Apply what time has done. The bot has been up without a break since `back_at`.

        A game with no `minutes` is asked only once its deadline has come.
        """

    @abstractmethod
    def results(self, game: G) -> list[Result]:
        """What an ended game adds to the records. Erased people are there to be beaten.

        One that a moderator stopped adds nothing.
        """

    def is_compared(self, game: G, player: Player) -> bool:
        """Whether the code that this player has just cracked earns them `Yardsticks`."""
        return False

    def solves(self, game: G, player: Player) -> tuple[int, ...]:
        """The `Result.solves` that a player who `is_compared` has so far, the latest last."""
        return ()

    def why_unrated(self, game: G) -> Unrated | None:
        """Why an ended game moves no rating, in a mode that has ratings."""
        return None

    def rules(self, options: Options, usual_preset: str | None) -> Rules:
        """Fill in the defaults of /newgame's options, or refuse one that is out of range."""
        for option, allowed in (("tries", TRIES), ("minutes", MINUTES), ("rounds", ROUNDS)):
            if (value := getattr(options, option)) is not None:
                check_range(option, value, allowed)
        preset = PRESETS[options.preset or usual_preset or DEFAULT_PRESET]
        space = preset.changed(options.length, options.symbols, options.repeats)
        tries, minutes = options.tries or self.tries, options.minutes or self.minutes
        rounds, rival = options.rounds or 1, options.rival
        return Rules(self.name, space, tries, minutes, rounds, rival, has_setter=options.my_code)

    def holds_a_channel_long(self, rules: Rules) -> bool:
        """Whether a game may go on for days with no way in for others, and so suits a thread."""
        return False

    def draw_secrets(self, rules: Rules, random: Random) -> Secrets:
        """A new game's `secrets`, with "" for each that a person is to set."""
        if rules.has_setter:
            return ("",)
        return tuple(rules.space.draw(random) for _ in range(rules.rounds))

    def rival_targets(self, secrets: Secrets) -> Secrets:
        """The secrets that the computer must crack, once they are known."""
        return secrets

    def opened(self, game: G) -> G:
        """Finish setting up a new game, or refuse it."""
        return game

    def dealt(self, game: G, random: Random) -> G:
        """Draw what a new game needs besides its `secrets`."""
        return game

    def rematch(self, game: G, person: Person) -> Person | None:
        """Whom `person` challenges by pressing Play again."""
        return None

    def regulars(self, game: G, person: Person) -> list[Person]:
        """Whom the next game is `expecting`, if `person` starts it with Play again."""
        return []

    def expecting(self, game: G, people: list[Person]) -> G:
        """Have a new game wait for these people."""
        return game

    def timers(self, game: G) -> tuple[float, float | None]:
        """When time alone next changes a live game, and when the first of `reminders` is due."""
        return game.deadline, min(self.reminders(game).values(), default=None)

    def reminders(self, game: G) -> dict[int, float]:
        """When each player is to be mentioned, unless they act first."""
        return {}

    def walk_out(self, game: G, act: Act) -> G:
        """Stop a live game from waiting for someone who is being erased or barred."""
        return game

    def take_out(self, game: G, barred: Player, act: Act) -> G:
        """Take a barred player out of a live game. The moderator of `act` must not win by it."""
        if not game.ending:
            game = self.walk_out(game, Act(Person(barred.id, barred.name), act.now))
        return with_players(game, [barred.id], left=True, taken_out=True)

    def has_called(self, game: G, player_id: int, since: float) -> bool:
        """Whether the game has newly asked for this player's guess after `since`."""
        return game.round_started_at > since

    def about(self, game: G, player_id: int) -> dict[str, object]:
        """What the mode's own state holds about one player, for the export of their data."""
        return {"set_the_code": True} if is_setter(game, player_id) else {}

    def guessers(self, game: G) -> list[int]:
        """Whose guesses can be reviewed."""
        return list(dict.fromkeys(move.player for move in game.moves))

    def possible_secrets(self, rules: Rules, player_id: int) -> CodeSpace:
        """What the secret that this player is after could be, for whatever solves it."""
        return rules.space.chosen_freely() if rules.has_setter else rules.space

    def secret_for(self, game: G, player_id: int | None, round: int) -> str:
        """The secret that this player was guessing at in that round."""
        return game.secrets[round - 1]

    def revealed(self, game: G, player_id: int | None, now: float) -> Secrets:
        """The secrets that this player may know, from the first round on."""
        over = range(1, game.rounds_over_for(player_id) + 1)
        return tuple(self.secret_for(game, player_id, round) for round in over)
