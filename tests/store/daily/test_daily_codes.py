"""No daily code comes back to a server before it has had all the others."""

from itertools import pairwise

import pytest

from bot.core.codes import PRESETS
from bot.service.calendar import server, today
from bot.store import scopes

from ..table import on_sqlite


def draw(table, preset, days):
    with table.engine.begin() as db:
        db.exec_driver_sql("BEGIN") if table.engine.name == "sqlite" else None
        scopes.lock(db, 1)
        scopes.save_settings(db, 1, scopes.ScopeSettings(daily_preset=preset))
        moments = (table.now + day * 24 * 3600 for day in range(days))
        return [today(db, table.service, server(1), moment).secret for moment in moments]


@on_sqlite
@pytest.mark.parametrize("preset", ["words", "colors"])
def test_the_whole_list_is_used_up_and_then_again(table, preset):
    size = PRESETS[preset].size
    codes = draw(table, preset, 2 * size)
    assert len(set(codes[:size])) == len(set(codes[size:])) == size
    assert all(first != second for first, second in pairwise(codes))
