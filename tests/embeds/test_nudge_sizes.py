"""The nudges of real games fit a phone wherever they are shown, in every language."""

from dataclasses import replace
from functools import cache

import pytest

from bot.core.codes import PRESETS
from bot.core.game import Move
from bot.embeds.coach.hints import earlier_screen, hint_screen
from bot.embeds.kit import phone
from bot.embeds.kit.language import LANGUAGES, speaking
from bot.embeds.kit.screen import Screen, lines
from bot.embeds.modes import EMBEDS
from bot.service.coach.hints import Hint
from bot.solver.answers import Nudge
from bot.solver.reasoning.told import Told
from tests.solver.test_nudges import all_nudges, game_of

from . import samples


@cache
def nudged_boards(preset: str) -> list:
    """The board after each nudge of some games, with all its nudges so far."""
    space, boards = PRESETS[preset], []
    for seed in range(12):
        history, told = game_of(space, seed), []
        for turn in range(1 + seed % 4, len(history) + 1):
            moves = tuple(Move(1, code, *clue, 1, 0) for code, clue in history[:turn])
            game = replace(samples.scored(space, space.example), moves=moves)
            for step in all_nudges(space, history[:turn], [one.deduction for one in told]):
                told.append(Told(len(told), turn, step))
                boards.append((samples.nudged(game, *told), tuple(told)))
    return boards


def height(screen: Screen) -> int:
    more_buttons = max(0, sum(map(bool, screen.buttons)) - 1)
    text = lines(screen.headline, screen.text, screen.footer)
    return phone.height(text) + phone.LINES_FOR_A_ROW_OF_BUTTONS * more_buttons


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("preset", ["classic", "mastermind", "super", "words"])
def test_a_nudge_fits_a_phone_with_every_clue_that_it_names(language, preset):
    for board, told in nudged_boards(preset):
        step = told[-1].deduction
        with speaking(language):
            hint = hint_screen(Hint(samples.view(board), Nudge(step, 9, 999)), "Alexandra", True)
            again = earlier_screen(board, told, len(told) - 1)
            repeated = EMBEDS["open"].known(board, board.rows, 11)
        for shown in hint, again:
            assert height(shown) <= phone.LINES, lines(shown.headline, shown.text)
            assert all(f"`{clue + 1:02}`" in shown.text for clue in step.named_clues)
        assert phone.height(repeated) <= 11 and "💡" in repeated, repeated
        assert all(row.code in repeated for row in board.rows), repeated
