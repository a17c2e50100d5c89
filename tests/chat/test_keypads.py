"""A draft is what its taps make, in the order of pressing."""

from hypothesis import given
from hypothesis import strategies as st

from bot.chat import keypads
from bot.chat.keypads import UNDO, Keypad, Keypads
from bot.core.codes import PRESETS
from bot.service.games.orders import Target

SPACE = PRESETS["mastermind"]


@given(st.lists(st.sampled_from([*SPACE.symbols, UNDO, UNDO]), max_size=100), st.randoms())
def test_taps_that_overtake_each_other_or_come_twice_make_the_same_draft(keys, random):
    expected = ""
    for key in keys:
        expected = expected[:-1] if key == UNDO else (expected + key)[: SPACE.length]
    taps = list(enumerate(keys, 1))
    arriving = taps + random.sample(taps, len(taps) // 3)
    keypad = Keypad()
    for event, key in sorted(arriving, key=lambda tap: tap[0] + random.uniform(0, 5)):
        keypad.tap(event, key, SPACE)
    assert keypad.draft == expected


def test_only_the_keypads_used_most_lately_are_kept(monkeypatch):
    monkeypatch.setattr(keypads, "MOST_KEYPADS", 2)
    kept, game = Keypads(), Target(1, 1)
    first, second = kept.of(game, 1), kept.of(game, 2)
    kept.of(game, 1)
    kept.of(game, 3)
    assert kept.of(game, 1) is first and kept.of(game, 2) is not second
