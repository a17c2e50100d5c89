"""Everything that the bot draws fits Discord's limits, in every language."""

import gettext
import re
from dataclasses import replace
from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.commands import COMMANDS, options
from bot.core.codes import PRESETS
from bot.core.codes.space import BadCode
from bot.core.feats import Feat, feat_of
from bot.core.game import Ending
from bot.core.rules import Rules
from bot.core.scoring import Clue
from bot.embeds.boards import controls, feats
from bot.embeds.codes import LOOKS
from bot.embeds.games import guesses, keypad, notes
from bot.embeds.help import help_screen
from bot.embeds.kit import language as translation
from bot.embeds.kit import phone, screen
from bot.embeds.kit.language import LANGUAGES, _, speaking
from bot.embeds.modes import EMBEDS
from bot.embeds.server.welcome import welcome_screen
from bot.service.games.notes import tidied
from tests.wire import Message
from tests.wire.contract import message_problem

from . import night_samples, samples, server_samples, setter_samples
from .catalogues import forms, source_messages

each_language = pytest.mark.parametrize("language", LANGUAGES)
SCREENS = [*samples.SCREENS, setter_samples.screens]


@pytest.fixture(autouse=True)
def registered_commands(monkeypatch):
    """A command's mention is far longer than its name."""
    monkeypatch.setattr(screen, "command_ids", {command.name: samples.ID for command in COMMANDS})


def all_forms():
    yield guesses.guess_form(samples.all_boards()[1], 2, "0" * 50, "\n·" * 100)
    yield notes.notes_form(samples.all_boards()[1], "あ" * 200)
    yield from setter_samples.forms()
    board = samples.all_boards()[0]
    for space in samples.SPACES:
        changed = replace(board, rules=replace(board.rules, space=space))
        yield from (
            controls.code_form(changed, "guess_form", "Your guess"),
            controls.code_form(changed, *EMBEDS["duel"].forms["secret"]),
        )


def all_choices():
    modes = [_(embeds.choice) for embeds in EMBEDS.values() if embeds.choice]
    return modes + [_(label) for look in LOOKS.values() for label in look.presets.values()]


@each_language
def test_choices_fit(language):
    with speaking(language):
        assert max(map(len, all_choices())) <= 100


@each_language
@pytest.mark.parametrize("screens", SCREENS)
async def test_screens_fit(language, screens):
    with speaking(language):
        drawn = list(screens())
    for one in drawn:
        message = one.message()
        embeds = [message["embed"].to_dict()] if "embed" in message else []
        components = message["view"].to_components() if "view" in message else []
        body = {"content": message.get("content"), "embeds": embeds, "components": components}
        body["allowed_mentions"] = {"users": one.mentions}
        assert message_problem(body) is None, one.text
        keeps_headline = one.headline is None and not one.buttons  # an edit that retires a board
        assert body["content"] or keeps_headline, "empty for those with link previews off"
        assert "{" not in Message(1, body, 1).text
        if one.menu:
            assert max(map(len, [one.menu.prompt, *dict(one.menu.options).values()])) <= 100


@each_language
@pytest.mark.parametrize(("preset", "rounds"), [("classic", 1), ("classic", 3), ("mastermind", 3)])
def test_a_crowds_public_board_fits_a_phone(language, preset, rounds):
    race = samples.played(Rules("race", PRESETS[preset], 12, 10, rounds), 24, 4, solved=False)
    with speaking(language):
        shown = EMBEDS["race"].screen(samples.board(samples.with_own_codes(race), None))
    height = phone.height(screen.lines(shown.headline, shown.text, shown.footer))
    assert height + phone.LINES_FOR_A_ROW_OF_BUTTONS * (rounds > 1) <= phone.LINES, shown.text
    assert shown.text.count("🔎") >= 2


@each_language
def test_a_game_nights_announcement_fits_a_phone(language):
    with speaking(language):
        for shown in night_samples.public():
            # As Discord shows them, and without a crowd's mentions, which push only the title up.
            text = screen.lines(shown.headline.partition("\n-# 🔔")[0], shown.text, shown.footer)
            text = re.sub(r"<t:\d+:F>", "Wednesday, 29 December 2027 20:00", text)
            text = re.sub(r"<t:\d+:\w>|<@&\d+>", "in 10 minutes", text)
            assert phone.height(text) <= phone.LINES, text


@each_language
def test_the_welcome_fits_a_phone_even_if_its_buttons_wrap(language):
    with speaking(language):
        text = welcome_screen().headline
    assert phone.height(text) + phone.LINES_FOR_A_ROW_OF_BUTTONS <= phone.LINES, text


@each_language
def test_a_reminder_in_a_dm_and_its_answers_fit_a_phone(language):
    with speaking(language):
        for one in server_samples.dm_reminders():
            assert phone.height(screen.lines(one.headline, one.text)) <= phone.LINES, one.headline


def wrapped_rows(buttons):
    """The rows that one row of buttons takes on a phone, by widths in pixels from the demo."""
    row_width, padding, emoji, gap = 302, 24, 26, 8
    rows, used = 1, 0
    for button in buttons:
        width = padding + emoji * bool(button.emoji) + phone._width(button.label)
        if used + width > row_width:
            rows, used = rows + 1, 0
        used += width + gap
    return rows


def lines_on_a_phone(shown):
    """A screen's text, and each row of buttons or menu beyond the one that `phone.LINES` allows."""
    rows = sum(map(wrapped_rows, shown.buttons)) + bool(shown.menu)
    text = screen.lines(shown.headline, shown.text, *shown.more, shown.footer)
    return phone.height(text) + phone.LINES_FOR_A_ROW_OF_BUTTONS * (rows - 1)


@each_language
def test_helps_first_page_fits_a_phone(language):
    with speaking(language):
        for alone in False, True:
            shown = help_screen("", alone)
            assert lines_on_a_phone(shown) <= phone.LINES, shown.headline


@each_language
def test_a_setters_game_fits_a_phone_while_it_is_on_and_at_its_end(language):
    live, cracked = (
        setter_samples.with_setter("open", PRESETS["classic"], 1, 30, one) for one in (False, True)
    )
    race = setter_samples.with_setter("race", PRESETS["classic"], 24, 4, solved=False)
    with speaking(language):
        for game in live, race, *samples.over(cracked, Ending.CRACKED):
            game = replace(game, players=tuple(p._replace(name="Alexandra") for p in game.players))
            shown = EMBEDS[game.rules.mode].screen(samples.board(game, None))
            assert lines_on_a_phone(shown) <= phone.LINES, shown


LONG_NOTES = [
    *(char * 200 for char in "W字🔴☀\\*`"),
    "a\n" * 100,
    "R is out, so G or B is in slot 2. " * 6,
    "`RGBY` " * 28,
]


@each_language
def test_notes_neither_make_the_tallest_keypad_taller_nor_pass_for_the_draft(language):
    def height(one):
        return phone.height(screen.lines(one.text, one.footer))

    rules = Rules("open", PRESETS["super"], 30, 30)
    games = [samples.played(rules, 1, count, solved=False) for count in (0, 1, 3, 4, 6, 11, 20)]
    puzzle = samples.played(replace(rules, mode="puzzle"), 1, 1, solved=False)
    for clues in 4, 9:
        games.append(replace(puzzle, riddles=(((rules.space.example, Clue(1, 2)),) * clues,)))
    boards = [samples.board(one, viewer) for one in games for viewer in (1, 2)]
    with speaking(language):
        for note in None, notes.saved(True):
            tallest = max(height(keypad.keypad_screen(one, "RY", note)) for one in boards)
            for board, written in product(boards, LONG_NOTES):
                shown = keypad.keypad_screen(board, "RY", note, written)
                assert height(shown) <= tallest, shown.text
                assert notes.ICON in shown.text and keypad.draft_in(shown.text) == "RY"


@given(st.text(max_size=200) | st.sampled_from(LONG_NOTES))
def test_any_notes_fit_autocomplete_and_are_never_read_as_a_code(typed):
    written = tidied(typed)
    assert tidied(written) == written and len(written) <= len(typed)
    choices = options._showing_notes(written)
    assert bool(choices) == bool(written) and len(choices) < 25
    for choice, space in product(choices, PRESETS.values()):
        assert screen.size(choice.name) <= 100
        for sent in (choice.value, choice.name, f"{choice.name} {space.example}"):
            with pytest.raises(BadCode):
                space.read(options.without_remark(sent))


@each_language
def test_how_an_ending_compares_takes_one_line_of_a_phone(language):
    boards = [samples.board(one, None) for one in samples.feats()]
    assert {feat_of(board, board.players[0]) for board in boards} == set(Feat)
    with speaking(language):
        for board in boards:
            line = feats.line(board, board.players[0])
            assert phone.height(line) == 1, line
            assert line in EMBEDS[board.rules.mode].screen(board).headline


@each_language
async def test_forms_fit(language):
    with speaking(language):
        for form in all_forms():
            assert message_problem(form.modal().to_dict()) is None, form


@each_language
def test_remarks_leave_room_for_a_code(language, monkeypatch):
    monkeypatch.setattr(options, "_LIMIT", 1000)
    with speaking(language):
        assert len(_("No game is running here. Start one with /newgame.")) <= 80
        for space in samples.SPACES:
            for typed in ("", "0", "00", "P", "PP", "x" * 99, "0" * 99, "R" * 99, space.example):
                (choice,) = options.reading(typed, space)
                assert len(choice.name) - len(typed) < 100 - 2 * space.length


def test_the_samples_show_every_message_of_the_screens(monkeypatch):
    shown = set()

    class Recorder(gettext.NullTranslations):
        def gettext(self, message):
            shown.add(message)
            return message

        def ngettext(self, one, many, n):
            shown.add(one)
            return many

    monkeypatch.setattr(translation, "catalogue", lambda _locale: Recorder())
    for draw in (*SCREENS, all_forms, all_choices):
        list(draw())
    assert {forms(message)[0] for message in source_messages("embeds")} - shown == set()
