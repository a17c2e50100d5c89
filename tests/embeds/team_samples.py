"""Games of teams at their largest: two full teams with the longest names."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice, product

from bot.core.codes import PRESETS, CodeSpace
from bot.core.codes.colours import COLOURS, Colours
from bot.core.game import Ending, Game, Move, NotPlaying, Person, Phase, Place, Player
from bot.core.modes import MODES, teams
from bot.core.refusal import Refusal
from bot.core.rules import Rules
from bot.core.scoring import score
from bot.core.steps import with_players
from bot.embeds.kit.screen import Screen
from bot.embeds.modes import EMBEDS
from bot.service.games.orders import Order
from bot.service.games.play import Refused

from .server_samples import ID, NAME, NOW

WIDEST = Colours(6, COLOURS, repeats=True)
EVERYONE = range(1, 2 * teams.MOST_MEMBERS + 1)  # the odd ones are Bulls


def playing(guesses: int, space: CodeSpace = WIDEST, cracked: int = 0) -> Game:
    """The members guess in order. The last `cracked` guesses are right."""
    secret = space.symbols[-1] * space.length
    wrong = map("".join, product(space.symbols, repeat=space.length))
    codes = [*islice(wrong, guesses - cracked), *[secret] * cracked]
    return teams.TeamGame(
        id=ID,
        place=Place(1, 1, 1),
        rules=Rules("teams", space, 100, 1440),
        secrets=(secret, secret),
        players=tuple(Player(n, NAME) for n in EVERYONE),
        started_at=NOW,
        round_started_at=NOW,
        deadline=NOW,
        moves=tuple(
            Move(EVERYONE[n % len(EVERYONE)], code, *score(secret, code), 1, n)
            for n, code in enumerate(codes)
        ),
        seats=tuple(teams.Seat((n - 1) % 2, late=n == 3) for n in EVERYONE),
    )


def over(game: Game, *endings: Ending) -> list[Game]:
    by = Person(1, NAME)
    return [replace(game, phase=Phase.OVER, ending=ending, ended_by=by) for ending in endings]


def games() -> Iterator[Game]:
    begun, long = playing(0), playing(198)
    lobby = replace(begun, phase=Phase.CHALLENGE)
    unpicked = replace(lobby, seats=(teams.Seat(), *lobby.seats[1:]))
    yield from (lobby, unpicked, begun, playing(1), playing(199, cracked=1))
    yield from (playing(24, PRESETS[name]) for name in ("classic", "super", "words"))
    yield replace(with_players(long, EVERYONE[: teams.MOST_MEMBERS], voted=True), closes_at=NOW + 1)
    yield from over(lobby, Ending.ABANDONED, Ending.CALLED_OFF)
    yield from over(with_players(begun, [1], forfeited=True), Ending.ABANDONED, Ending.CALLED_OFF)
    yield from over(long, Ending.OUT_OF_TRIES, Ending.STOPPED, Ending.INTERRUPTED, Ending.OVERTIME)
    yield from over(with_players(long, [1], forfeited=True, voted=True), Ending.GIVEN_UP)
    for cracked in (1, 2):
        yield from over(playing(200, cracked=cracked), Ending.CRACKED)


def refusals() -> list[Refusal]:
    """Those that come with facts, or are drawn with the caller's board."""
    on_turn, waiting = (MODES["teams"].board(playing(198), viewer) for viewer in (1, 2))
    of_a_side = teams.EmptyTeam, teams.AlreadyJoined, teams.NoSwitching
    causes = [
        (NotPlaying("teams"), on_turn),
        *((kind(), on_turn) for kind in (teams.NotStarted, teams.TeamFull, teams.GameFull)),
        *((kind(teams.COWS), on_turn) for kind in of_a_side),
        (teams.OtherTeamsTurn(), waiting),
        (teams.GuessHeld(WIDEST.example), on_turn),
        (teams.Welcomed(), on_turn),
        (teams.Welcomed(WIDEST.example), waiting),
    ]
    return [Refused(cause, Order("guess"), board, False) for cause, board in causes]


def screens() -> Iterator[Screen]:
    """Those that the samples of every mode's boards leave out."""
    mode, embeds = MODES["teams"], EMBEDS["teams"]
    begun, lobby = playing(0), replace(playing(0), phase=Phase.CHALLENGE)
    yield embeds.news(mode.board(begun, None))
    yield embeds.reminder(mode.board(lobby, None), [ID], NOW)
    yield embeds.clue_screen(mode.board(playing(3), None))  # a latecomer's first
    yield Screen(NAME, buttons=[[embeds.try_again(mode.board(begun, 1), NAME)]])
