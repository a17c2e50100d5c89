import pytest

from bot.embeds.kit.phrases import visible


@pytest.mark.parametrize(
    ("name", "shown"),
    [
        ("a" * 8, "a" * 8),
        ("a" * 9, "a" * 7 + "…"),
        ("あ" * 4, "あ" * 4),
        ("あ" * 5, "あああ…"),
        ("\u202e", "?"),
    ],
)
def test_a_name_is_cut_by_the_room_it_takes(name, shown):
    assert visible(name, 8) == shown
