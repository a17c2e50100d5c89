import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.commands import ROUTES, game
from bot.core.modes import MODES
from bot.embeds.kit.screen import CustomId, parse_id
from bot.embeds.modes import EMBEDS

ids = st.builds(
    CustomId,
    st.sampled_from(list(ROUTES)),
    st.integers(0, 2**63 - 1),
    st.integers(0, 7),
    st.text("RGB019.-az", max_size=50),
)


@given(ids)
def test_an_id_fits_and_reads_back(id):
    assert len(str(id)) <= 100 and parse_id(str(id)) == id and id.page >= 0


@given(st.text() | st.text("guess:0129٣.-\n"))
def test_any_text_is_exactly_an_id_or_none(text):
    assert (id := parse_id(text)) is None or str(id) == text


@pytest.mark.parametrize(
    "text",
    ["", "guess", f"guess:{2**63}:1:", "guess:-1:1:", "guess:٣:1:", "guess:1:1:\n", "a:01:1:"],
)
def test_malformed_ids(text):
    assert parse_id(text) is None


def test_every_action_that_was_ever_posted_still_has_a_route():
    posted = (
        "guess guess_form tap undo send again page next accept decline secret secret_form hint "
        "agree review review_page share leaders erase erase_confirm keep help "
        "thinking results leave rejoin daily remind thread stats no_role cancel "
        "void void_list void_confirm season_confirm notes notes_form"
    )
    assert set(posted.split()) <= set(ROUTES)


@pytest.mark.parametrize("mode", MODES)
def test_a_modes_own_button_leads_to_its_own_action(mode):
    forms = EMBEDS[mode].forms
    handlers = dict.fromkeys(forms, game.form_button)
    handlers |= {sent: game.form_sent for sent, _title in forms.values()}
    for action in MODES[mode].actions.keys() - {"guess", "hint", "enter", "tap", "notes"}:
        assert parse_id(str(CustomId(action)))
        assert ROUTES[action] is handlers.get(action, game.mode_button)
