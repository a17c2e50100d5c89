"""The screens of a game whose code a player has set, from its form to its ending."""

from collections.abc import Iterator
from dataclasses import replace

from bot.core.codes import PRESETS, CodeSpace
from bot.core.codes.space import WrongLength
from bot.core.game import Ending, FalseFriend, Game, Person, Player, Presence
from bot.core.modes.racing.boards import watched_board
from bot.core.rules import Options, Rules
from bot.core.setter import KnowsTheCode, SettersToEnd
from bot.core.steps import with_players
from bot.embeds.coach.hints import consent_screen
from bot.embeds.games import my_code, side_games
from bot.embeds.games.watching import watch_screen
from bot.embeds.kit.screen import Form, Screen
from bot.embeds.modes import EMBEDS
from bot.embeds.refusals import refusal_screen
from bot.service.games.my_code import CodeRefused
from bot.service.games.watching import Watched

from . import samples
from .server_samples import NAME, NOW

SETTER = Person(77, NAME)
LONGEST = Options("race", "mastermind", 6, 8, False, 100, 1440, 1, my_code=True)
BUTTON = side_games.for_options(LONGEST, 0)


def with_setter(mode: str, space: CodeSpace, people: int, guesses: int, solved: bool) -> Game:
    rules = Rules(mode, space, 100, 60, has_setter=True)
    game = samples.played(rules, people, guesses, solved)
    guessers = (player._replace(rating=None, rating_change=None) for player in game.players)
    presence = Presence.HOSTING if mode == "race" else Presence.ACTIVE
    return replace(game, players=(Player(*SETTER[:2], presence=presence), *guessers))


def games() -> Iterator[Game]:
    for mode in "open", "race":
        live, cracked = (with_setter(mode, samples.WIDEST, 3, 5, one) for one in (False, True))
        yield from (live, replace(live, moves=()))
        yield from samples.over(replace(live, ended_by=SETTER), Ending.GIVEN_UP, Ending.STOPPED)
        for seconds in 59, 3599, 8 * 86400:
            yield from samples.over(replace(live, started_at=NOW - seconds), Ending.TIME_UP)
        ending = Ending.FINISHED if mode == "race" else Ending.CRACKED
        yield from samples.over(with_players(cracked, [1, 2], assisted=True), ending)


def screens() -> Iterator[Screen]:
    for game in games():
        for viewer in None, 1, SETTER.id:
            board = samples.board(game, viewer)
            yield EMBEDS[game.rules.mode].screen(board)
            if not game.ending:
                for cause in KnowsTheCode(), SettersToEnd():
                    yield refusal_screen(samples.refused(cause, board))
                yield refusal_screen(side_games.Taken(board, BUTTON))
    race = samples.with_progress(with_setter("race", samples.WIDEST, 3, 12, solved=False))
    yield watch_screen(Watched(watched_board(race, 1, race.players, SETTER.id), 0, None, NOW), 0)
    yield consent_screen(samples.board(race, 1), best=True)
    for cause in WrongLength(samples.WIDEST, 200), FalseFriend("RYGBOP", "G", "Y"):
        yield my_code.refused_screen(CodeRefused(cause, race.rules), NAME * 100, BUTTON)


def forms() -> Iterator[Form]:
    for space in samples.WIDEST, *PRESETS.values():
        yield my_code.secret_form(Rules("open", space, 100, has_setter=True), BUTTON)
