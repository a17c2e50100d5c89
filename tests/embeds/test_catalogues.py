"""Each catalogue against the source, its compiled copy, and what a translation must keep."""

import gettext
import io
import re
from collections import Counter
from datetime import date

import pytest
from babel.messages.mofile import write_mo

from bot.core.codes import PRESETS
from bot.core.codes.colours import COLOURS
from bot.core.game import Move
from bot.embeds.codes import LOOKS
from bot.embeds.help import help_screen
from bot.embeds.kit import phrases
from bot.embeds.kit.language import CATALOGUES, LANGUAGES, _, catalogue, speaking

from .catalogues import TRANSLATED, forms, po, po_path, source_messages

each_translation = pytest.mark.parametrize("language", TRANSLATED)
each_language = pytest.mark.parametrize("language", LANGUAGES)

KEPT = {
    "placeholders": r"\{[^{}]*\}|[{}]",
    "commands": r"(?<![`<A-Za-z0-9/])/[A-Za-z]+",
    "backticked names": r"`[^`]*`|`",
    "bold marks": r"\*\*",
    "choice value": r"^(?:open|race|duel|classic|easy|digits|colors|mastermind|super|nudge|guess"
    r"|here|off|words|baseball|puzzle|teams):",
}
NAMED_IN_BOLD = (
    *("Guess", "Send", "Set secret", "assisted", "Play", "Remind me"),
    *("Still thinking", "Show results", "Next round", "Leave match"),
    *("Review", "Start", "Join Bulls", "Join Cows", "Details", "Join", "Daily post", "Watch"),
)
# The plural form that each of these numbers takes.
NUMBERS = (0, 1, 2, 5, 11, 21, 22)
PLURAL_FORMS = {
    "de": (1, 0, 1, 1, 1, 1, 1),
    "es": (1, 0, 1, 1, 1, 1, 1),
    "ja": (0, 0, 0, 0, 0, 0, 0),
    "ko": (0, 0, 0, 0, 0, 0, 0),
    "ru": (2, 0, 1, 2, 2, 0, 1),
    "zh-CN": (0, 0, 0, 0, 0, 0, 0),
    "zh-TW": (0, 0, 0, 0, 0, 0, 0),
}


def entries(language):
    return [message for message in po(language) if message.id]


def test_every_catalogue_is_a_listed_language():
    assert set(CATALOGUES.glob("*/*/*.po")) == set(map(po_path, TRANSLATED))


@each_translation
def test_a_catalogue_is_complete(language):
    assert {message.id for message in entries(language)} == source_messages()
    assert [m.id for m in entries(language) if m.fuzzy or not all(forms(m.string))] == []
    assert not po(language).obsolete


@each_translation
def test_the_header_is_filled_in(language):
    header = po_path(language).read_text(encoding="utf-8").partition("\n\n")[0]
    assert not po(language).fuzzy
    assert not re.search("FIRST AUTHOR|FULL NAME|EMAIL@|LL@|ORGANIZATION|YEAR|VERSION", header)


@each_translation
def test_the_compiled_catalogue_is_up_to_date(language):
    compiled = io.BytesIO()
    write_mo(compiled, po(language))
    fresh = gettext.GNUTranslations(io.BytesIO(compiled.getvalue()))
    # The entry "" is the header, whose dates and Babel version do not matter.
    assert catalogue(language)._catalog | {"": ""} == fresh._catalog | {"": ""}


@each_translation
@pytest.mark.parametrize("kind", KEPT)
def test_every_form_keeps(language, kind):
    def found(text):
        return Counter(re.findall(KEPT[kind], text))

    changed = [
        text
        for message in entries(language)
        for text in forms(message.string)
        if found(text) != found(forms(message.id)[-1])
    ]
    assert changed == []


@each_translation
def test_numbers_take_the_right_plural(language):
    for message in entries(language):
        if message.pluralizable:
            chosen = [catalogue(language).ngettext(*message.id, n) for n in NUMBERS]
            assert chosen == [message.string[form] for form in PLURAL_FORMS[language]]


def test_russian_has_three_different_plurals():
    with speaking("ru"):
        one, few, many, twenty_one = (phrases.guesses(n).replace(str(n), "") for n in (1, 2, 5, 21))
    assert len({one, few, many}) == 3
    assert twenty_one == one


@each_translation
def test_sentences_name_buttons_by_their_labels(language):
    translate = catalogue(language).gettext
    for message in entries(language):
        for label in NAMED_IN_BOLD:
            if f"**{label}**" in message.id:
                assert f"**{translate(label)}**" in message.string


@each_language
@pytest.mark.parametrize("preset", ["classic", "mastermind"])
def test_the_legend_explains_two_icons_that_are_not_colours(language, preset):
    with speaking(language):
        *_others, legend, bull, cow = LOOKS[PRESETS[preset].kind].wording(PRESETS[preset])
        icons = bull, cow
    assert len(set(icons)) == 2
    assert tuple(line.split()[0] for line in legend.splitlines()) == icons
    assert not set("".join(icons)) & set("🔴🟡🟢🔵🟠🟣🟤⚪⚫🟥🟨🟩🟦🟧🟪🟫⬜⬛")


@each_language
def test_printed_colour_names_read_as_guesses(language):
    names = "red", "yellow", "green", "blue", "orange", "purple", "white", "black"
    with speaking(language):
        assert PRESETS["super"].read_symbols(" ".join(map(_, names))) == COLOURS


@each_language
def test_every_month_has_a_name_of_its_own(language):
    with speaking(language):
        dates = {phrases.day(7, date(2026, month, 28)) for month in range(1, 13)}
    assert len(dates) == 12 and all(text.startswith("#7 · ") and "28" in text for text in dates)


@pytest.mark.parametrize(
    ("language", "some", "none", "row"),
    [
        ("en", "1A2B", "0A0B", "🐂1 🐄2"),
        ("ko", "1S2B", "아웃", "🎯1 ⚾2"),
        ("ja", "1H2B", "0H0B", "🎯1 💨2"),
        ("ru", "1Б2К", "0Б0К", "🐂1 🐄2"),
        ("zh-CN", "1A2B", "0A0B", "1🅰️ 2🅱️"),
        ("zh-TW", "1A2B", "0A0B", "1🅰️ 2🅱️"),
    ],
)
def test_each_language_writes_a_clue_its_own_way(language, some, none, row):
    look = LOOKS["digits"]
    with speaking(language):
        assert some in look.headline(1, 2) and none in look.headline(0, 0)
        assert look.rows(PRESETS["classic"], [(1, Move(1, "0123", 1, 2, 1, 0))]).endswith(row)
        assert (some == "1A2B") == ("1A2B" in help_screen("basics").headline)
