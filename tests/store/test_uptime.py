"""The stored stretches in which a shard was up."""

from bot.store import uptime
from bot.store.uptime import Stretch

HOUR = 3600


def test_short_outages_are_kept_while_recent_and_long_ones_for_good(table):
    hours = [(0, 1), (2, 3), (4, 5), (40, 41), (42, 43), (200, 201), (202, 203), (204, 205)]
    with table.engine.begin() as db:
        uptime.note(db, Stretch(2, 1, 0, HOUR))
        for since, until in hours:
            uptime.note(db, Stretch(2, 0, since * HOUR, since * HOUR + 1))
            uptime.note(db, Stretch(2, 0, since * HOUR, until * HOUR))
        stored = uptime.stretches(db)
    gaps = [(down / HOUR, back / HOUR) for down, back in uptime.outages(stored, None, 204 * HOUR)]
    assert gaps == [(5, 40), (43, 200), (201, 202), (203, 204)]
    assert len(stored) == 6 and Stretch(2, 1, 0, HOUR) in stored
