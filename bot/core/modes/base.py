"""Everything that can differ between modes. Rules are pure: a game in, the next game out."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from dataclasses import replace
from enum import Enum, auto
from random import Random
from typing import ClassVar, NamedTuple

from ..board import Board
from ..codes import DEFAULT_PRESET, PRESETS, CodeSpace
from ..codes.space import check_range
from ..game import COMPUTER, Game, Person, Place, Player, Result, Unrated
from ..refusal import Refusal
from ..rules import MINUTES, ROUNDS, TRIES, Options, Rules
from ..steps import with_deadline, with_players

Codes = tuple[str, ...]
People = tuple[Person, ...]  # a game's starter, and then their opponent if they named one

AGREED = "sure"  # an act's text once the player has confirmed it


class BadOpponent(Refusal):
    """Oneself, or a bot."""


class TooLong(Refusal):
    """The game would hold the channel for more than the server's `max_minutes`."""

    max_minutes: int


class HintNeedsConsent(Refusal):
    """This hint would cost the player something, so they are asked first."""

    game: int
    round: int


class Noted(Refusal):
    """A "no" that leaves a mark: what `Mode.after_refused_guess` makes of the game is stored."""

    board: Board  # the caller's, with that mark
    public: ClassVar[bool] = False  # the channel's board shows it too


class Act(NamedTuple):
    """Someone does something to a live game."""

    person: Person
    now: float
    text: str = ""  # what they typed, or their button's detail
    nudge: str = ""  # the key of the nudge that a hint gives them
    by_button: bool = False  # or by a form, either of which may be older than the latest move


class Audience(Enum):
    """Who hears the reply. It is drawn from that audience's board and no other."""

    PLAYER = auto()
    CHANNEL = auto()
    IN_PLACE = auto()  # whoever can see the button that was pressed, by editing its message


class Action(NamedTuple):
    rule: Callable[[Game, Act], Game]  # or it raises a Refusal
    audience: Audience
    any_round: bool = False  # its button outlives the round that it was posted in


def unchanged(game: Game, _act: Act) -> Game:
    return game


class Mode(ABC):
    name: ClassVar[str]
    tries: ClassVar[int]
    minutes: ClassVar[int | None] = None
    options: ClassVar[tuple[str, ...]] = ()  # which of opponent, rival and rounds it takes
    break_seconds: ClassVar[int] = 0  # between rounds
    loaded_in_part: ClassVar[bool] = False  # as `Game` describes for a race
    needs_company: ClassVar[bool] = False  # so /help in a DM omits it, or adds a rival
    has_riddles: ClassVar[bool] = False  # the solver makes them, and the secrets with them

    @property
    @abstractmethod
    def actions(self) -> Mapping[str, Action]:
        """What players can do, by name.

        Commands use `guess`, `give_up` and `hint`. `enter` comes before the guess form or keypad
        opens, and `tap` with each key. Any other name is that of a button or form.
        """

    @abstractmethod
    def board(self, game: Game, viewer: int | None) -> Board:
        """What `viewer` may see or, with None, the whole channel."""

    @abstractmethod
    def settle(self, game: Game, now: float, back_at: float) -> Game:
        """Apply what time has done. The bot has been up without a break since `back_at`.

        A game with no `minutes` is asked only once its deadline has come.
        """

    @abstractmethod
    def results(self, game: Game) -> list[Result]:
        """What an ended game adds to the records. Erased people are there to be beaten.

        One that a moderator stopped adds nothing.
        """

    def why_unrated(self, game: Game) -> Unrated | None:
        """For an ended game of a mode that has ratings."""
        return None

    def rules(self, options: Options, usual_preset: str | None) -> Rules:
        for option, allowed in (("tries", TRIES), ("minutes", MINUTES), ("rounds", ROUNDS)):
            if (value := getattr(options, option)) is not None:
                check_range(option, value, allowed)
        preset = PRESETS[options.preset or usual_preset or DEFAULT_PRESET]
        space = preset.changed(options.length, options.symbols, options.repeats)
        tries, minutes = options.tries or self.tries, options.minutes or self.minutes
        return Rules(self.name, space, tries, minutes, options.rounds or 1, options.rival)

    def shortened(self, rules: Rules, max_minutes: int) -> Rules:
        """With no more `minutes` than let all its rounds fit into the server's limit."""
        seconds = 60 * max_minutes - self.break_seconds * (rules.rounds - 1)
        if (most := seconds // rules.rounds // 60) < 1:
            raise TooLong(max_minutes)
        return replace(rules, minutes=rules.minutes and min(rules.minutes, most))

    def draw_secrets(self, rules: Rules, random: Random) -> Codes:
        return tuple(rules.space.draw(random) for _ in range(rules.rounds))

    def rival_targets(self, secrets: Codes) -> Codes:
        """The secrets that the computer must crack, once they are known."""
        return secrets

    def start(
        self, id: int, place: Place, rules: Rules, secrets: Codes, people: People, now: float
    ) -> Game:
        players = [Player(person.id, person.name) for person in people]
        game = Game(
            id=id,
            place=place,
            rules=rules,
            secrets=secrets,
            players=(*players, Player(COMPUTER, "")) if rules.rival else tuple(players),
            started_at=now,
            round_started_at=now,
            deadline=now + 60 * (rules.minutes or 0),
        )
        return self.opened(game)

    def limited(self, game: Game, max_minutes: int) -> Game:
        """A new game that ends by the server's limit. Its rules were `shortened` already."""
        game = replace(game, closes_at=game.started_at + 60 * max_minutes)
        return with_deadline(game, game.deadline)

    def opened(self, game: Game) -> Game:
        """Finish setting up a new game, or refuse it."""
        return game

    def rematch(self, game: Game, person: Person) -> Person | None:
        """Whom `person` challenges by pressing Play again."""
        return None

    def timers(self, game: Game) -> tuple[float, float | None]:
        """When time alone next changes a live game, and when the first of `reminders` is due."""
        return game.deadline, min(self.reminders(game).values(), default=None)

    def reminders(self, game: Game) -> dict[int, float]:
        """When each player is to be mentioned, unless they act first."""
        return {}

    def after_refused_guess(self, game: Game, act: Act) -> Game:
        return game

    def walk_out(self, game: Game, act: Act) -> Game:
        """Nobody should be left waiting in a live game for someone who is erased or barred."""
        return game

    def take_out(self, game: Game, barred: Player, act: Act) -> Game:
        """Take a barred player out of a live game. The moderator of `act` must not win by it."""
        if not game.ending:
            game = self.walk_out(game, Act(Person(barred.id, barred.name), act.now))
        return with_players(game, [barred.id], left=True, taken_out=True)

    def has_played(self, game: Game, player_id: int, since: float) -> bool:
        """If so, their /guess is meant for this game, even with a daily board under way.

        A mode whose games can lie idle for days counts only play `since` that time.
        """
        return any(move.player == player_id for move in game.moves)

    def about(self, game: Game, player_id: int) -> dict[str, object]:
        """What `game.extra` holds about one player, for the export of their data."""
        return {}

    def guessers(self, game: Game) -> list[int]:
        """Whose guesses can be reviewed."""
        return list(dict.fromkeys(move.player for move in game.moves))

    def possible_secrets(self, rules: Rules, player_id: int) -> CodeSpace:
        """What the secret that this player is after could be, for the rival and for a review."""
        return rules.space

    def secret_for(self, game: Game, player_id: int | None, round: int) -> str:
        return game.secrets[round - 1]

    def revealed(self, game: Game, now: float) -> Codes:
        """The secrets that nobody can still be guessing at."""
        return game.secrets[: game.rounds_over]
