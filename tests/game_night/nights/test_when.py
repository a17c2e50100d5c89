"""How `/gamenight` reads its `when`: a table, and a sweep in which no reading may be wrong."""

import asyncio
import random
import subprocess
import sys
import threading
from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest

from bot.embeds.kit.language import LANGUAGES, speaking
from bot.embeds.nights.when import examples, reading
from bot.service.nights import when
from bot.service.nights.when import BadWhen, Flaw, read_when

BERLIN, NEW_YORK = ZoneInfo("Europe/Berlin"), ZoneInfo("America/New_York")
AUCKLAND, HONOLULU = ZoneInfo("Pacific/Auckland"), ZoneInfo("Pacific/Honolulu")


def at(local, zone=BERLIN):
    """The moment of a time such as "01-08 15:00", in 2027 unless it has a year."""
    moment = datetime.fromisoformat(local if local[4] == "-" else f"2027-{local}")
    return (moment if moment.tzinfo else moment.replace(tzinfo=zone)).timestamp()


FRIDAY = at("01-08 15:00")


async def outcome(text, now=FRIDAY, zone=BERLIN, locale="en-US"):
    """The moment that the text is read as, or its flaw."""
    try:
        return (await read_when(text, now, zone, locale)).at
    except BadWhen as refusal:
        return refusal.flaw


# For each locale, what texts come to on Friday 8 January at 15:00 in Berlin.
TABLE = {
    "en-US": {
        "01-08 20:00": "20:00|8pm|8 PM|8 p.m.|20h|20 hrs|fri 20:00|Friday at 8pm|8pm on Friday"
        "|this friday 8pm|tonight 8pm|today 20:00|２０：００|  20:00 |8pm CET|19:00 UTC"
        "|at 20|21:00 GMT+2|2pm utc-5|Jan 8 8pm",
        "01-08 20:30": "20.30|20h30|8:30pm|8.30 pm|fri 20.30",
        "01-08 15:00": "now|15:00|3pm",
        "01-08 15:30": "in 30m|30m|in 30 minutes|30 min",
        "01-08 16:30": "in 1h30m|1h30m|in 1h 30m|in 1h30|in 1.5h|90m",
        "01-08 17:00": "in 2h|2 hours|in two hours",
        "01-09 00:00": "midnight|00:00|12am",
        "01-09 08:30": "08:30|8:30am",
        "01-09 12:00": "noon|12pm|12:00|tomorrow at noon",
        "01-09 20:00": "tomorrow 8pm|8pm tomorrow|tomorrow 20h|sat 8pm|8pm 9 Jan",
        "01-10 20:00": "sun 20:00|in 2 days at 8pm",
        "01-15 09:00": "<t:1800000000:F>|<t:1800000000>|<t:1800000000:R>|fri 9am|2027-01-15 09:00",
        "01-15 20:00": "2027-01-15 20:00|15 Jan 20:00|Jan 15 8pm|1/15 8pm|15/1 20:00"
        "|Friday, January 15th, 2027 at 8pm|15.01.2027 20:00|2027/01/15 20:00",
        "02-01 20:00": "2027-02-01 20:00",
        Flaw.WHICH_HALF: "8:30|8.30|10:00|fri 8:00|at 8|friday at 8",
        Flaw.WAIT_OR_TIME: "2h|2hrs|1h30",
        Flaw.WHICH_DAY: "next saturday 8pm|sat midnight|sat 12am|02/03 20:00|fri jan 9 8pm",
        Flaw.WHICH_ZONE: "8pm UTC+25|8pm CST|8pm EST|8pm CEST",
        Flaw.NO_TIME_OF_DAY: "tomorrow|friday|Jan 15|15.01|today|8|tomorrow 8|in 2 days",
        Flaw.PAST: "today 2pm|yesterday 8pm|Jan 7 8pm|2026-01-15 20:00|5 minutes ago"
        "|<t:1700000000:F>|Dec 31 8pm",
        Flaw.TOO_FAR: "Feb 7 3:01pm|Mar 1 8pm|2028-01-15 20:00|in 9999h|<t:1800000000000:F>",
        Flaw.UNREADABLE: "| |soon|25:00|8-10pm|20:00-21:00|tomorow 8pm|Feb 30 8pm|in 1-2 hours"
        "|fri 8:3pm|@everyone|every friday 8pm|1800000000|in 99999999999 hours",
    },
    "de": {
        "01-08 20:00": "Freitag 20 Uhr|um 20 Uhr|am Freitag um 20:00 Uhr",
        "01-09 20:30": "morgen um 20:30|morgen 20 Uhr 30",
        "01-15 20:00": "15.1. 20:00|15.01 20:00|am 15. Januar um 20 Uhr",
        "02-03 20:00": "03.02. 20:00",
        "01-09 10:00": "10:00",
        "01-08 15:30": "in 30 Minuten",
        Flaw.WHICH_HALF: "morgen 8 Uhr",
        Flaw.WHICH_DAY: "Fr 9.1. 20:00",
        Flaw.TOO_FAR: "02.03. 20:00",
    },
    "es-419": {
        "01-08 20:00": "viernes 20:00|el viernes a las 20:00|a las 20 horas",
        "01-12 20:00": "mar 20:00|12 de enero a las 20:00|12/1 20:00",
        "01-08 17:00": "en 2 horas",
    },
    "ja": {
        "01-09 20:00": "明日 20時|明日20時|土曜 20:00",
        "01-15 20:30": "1月15日 20時30分",
        "01-08 16:30": "90分後",
        Flaw.WHICH_HALF: "8時",
        Flaw.WHICH_DAY: "15日 20時",
    },
    "ko": {"01-09 20:00": "내일 20:00|내일 20시|내일 오후 8시", "01-08 16:30": "90분 후"},
    "ru": {
        "01-09 20:00": "завтра в 20:00|9 января в 20:00|09.01 20:00|в субботу в 20 часов"
        "|завтра в 20 ч|завтра 20 часов",
        "01-08 17:00": "через 2 часа",
    },
    "zh-CN": {
        "01-08 20:00": "20点|今晚8点|周五 20:00",
        "01-15 20:30": "1月15日 20:30",
        Flaw.WHICH_DAY: "周五晚上12点",
    },
    "zh-TW": {"01-08 20:00": "今晚8點|週五 20:00", "01-09 20:00": "明天 20:00"},
}
IN_ANY_LOCALE = {
    "01-08 20:00": "20:00|8pm|fri 20:00",
    "01-08 15:30": "in 30m",
    "01-15 20:00": "2027-01-15 20:00|15 Jan 20:00|Jan 15 8pm",
}


@pytest.mark.parametrize("locale", [*TABLE, "fr"])
async def test_the_table(locale):
    misread = {
        text: got
        for expected, texts in (*TABLE.get(locale, {}).items(), *IN_ANY_LOCALE.items())
        for text in texts.split("|")
        if (got := await outcome(text, locale=locale))
        != (at(expected) if isinstance(expected, str) else expected)
    }
    assert misread == {}


@pytest.mark.parametrize(
    ("zone", "now", "text", "expected"),
    [
        (BERLIN, "01-08 21:00", "fri 20:00", "01-15 20:00"),
        (BERLIN, "01-08 21:00", "20:00", "01-09 20:00"),
        (BERLIN, "01-08 21:00", "tonight 8pm", Flaw.PAST),
        (BERLIN, "01-08 20:00:40", "20:00", "01-08 20:00:40"),
        (BERLIN, "01-09 00:00:30", "tomorrow 20:00", "01-10 20:00"),
        (BERLIN, "01-31 21:00", "20:00", "02-01 20:00"),
        (BERLIN, "02-27 15:00", "04/03 20:00", Flaw.WHICH_DAY),
        (BERLIN, "10-01 15:00", "10/27 20:00", "10-27 20:00"),
        (BERLIN, "03-01 15:00", "03/03 20:00", "03-03 20:00"),
        (BERLIN, "12-31 22:00", "20:00", "2028-01-01 20:00"),
        (BERLIN, "12-28 15:00", "Jan 2 8pm", "2028-01-02 20:00"),
        (BERLIN, "2028-02-20 15:00", "Feb 29 8pm", "2028-02-29 20:00"),
        # It is another day in UTC.
        (AUCKLAND, "01-09 08:00", "today 8pm", "01-09 20:00"),
        (HONOLULU, "01-08 18:00", "fri 8pm", "01-08 20:00"),
        # The clocks change on 28 March and 31 October.
        (BERLIN, "03-26 15:00", "in 48h", "03-28 16:00"),
        (BERLIN, "03-26 15:00", "sun 20:00", "03-28 20:00"),
        (BERLIN, "03-26 15:00", "sun 02:30", Flaw.CLOCKS_CHANGE),
        (BERLIN, "10-29 15:00", "sun 02:30", Flaw.CLOCKS_CHANGE),
        (BERLIN, "10-29 15:00", "sun 02:30 UTC+1", "10-31 02:30+01:00"),
        (BERLIN, "10-31 02:45+02:00", "in 30m", "10-31 02:15+01:00"),
        (NEW_YORK, "07-09 15:00", "8pm EST", Flaw.WHICH_ZONE),
        (NEW_YORK, "07-09 15:00", "8pm EDT", "07-09 20:00"),
    ],
)
async def test_other_moments_and_zones(zone, now, text, expected):
    wanted = at(expected, zone) if isinstance(expected, str) else expected
    assert await outcome(text, at(now, zone), zone) == wanted


@pytest.mark.parametrize("zone", [BERLIN, UTC])
async def test_only_what_is_read_in_the_zone_is_by_the_clock(zone):
    for text in "20:00", "fri 8pm", "2027-01-15 20:00":
        assert (await read_when(text, FRIDAY, zone, "en-US")).by_the_clock, text
    for text in "in 30m", "now", "<t:1800000000:F>", "20:00 UTC", "20:00 UTC+1":
        assert not (await read_when(text, FRIDAY, zone, "en-US")).by_the_clock, text


def test_a_reading_says_when_where_and_how_far_ahead():
    assert reading(at("01-15 20:00"), FRIDAY, BERLIN) == "Fri 15 Jan 20:00 Berlin · in 7 d 5 h"
    assert reading(FRIDAY + 1800, FRIDAY, UTC) == "Fri 8 Jan 14:30 UTC · in 30 min"


@pytest.mark.parametrize("language", LANGUAGES)
async def test_the_examples_can_be_typed(language):
    with speaking(language):
        read = [await outcome(text, locale=language) for text in examples()]
    assert read == list(map(at, ["01-08 20:00", "01-08 20:00", "01-08 15:30", "01-09 20:00"]))


ZONES = [UTC, BERLIN, NEW_YORK, AUCKLAND, HONOLULU, ZoneInfo("Australia/Lord_Howe")]


def ways_to_write(then, now):
    """Yield English texts by which somebody may mean `then`."""
    today, ahead = datetime.fromtimestamp(now, then.tzinfo), then.timestamp() - now
    days = [f"{then:{form}}" for form in ("%Y/%m/%d", "%d %b", "%a %B %d", "%m/%d", "%d/%m")]
    days += {0: ["today"], 1: ["tomorrow"]}.get((then.date() - today.date()).days, [])
    days += [""] * (then - today < timedelta(1)) + [f"{then:%A}"] * (then - today < timedelta(7))
    dial = f"{then.hour % 12 or 12}:{then:%M}"
    times = [f"{then:%H:%M}", f"{then:%Hh%M}", f"{dial} {then:%p}", *[dial] * (then.hour != 0)]
    yield from (f"{day} {time}" for day in days for time in times)
    yield f"in {ahead // 3600:.0f}h {ahead % 3600 // 60:.0f}m"


async def test_an_accepted_reading_is_what_was_meant(count=300):
    chance, accepted = random.Random(1), 0
    for _ in range(count):
        zone, now = chance.choice(ZONES), FRIDAY + 300 * chance.randrange(366 * 288)
        ahead = 300 * chance.randrange(1, 288 * chance.choice((1, 6, 29)))
        then = datetime.fromtimestamp(now + ahead, zone)
        text = chance.choice(list(ways_to_write(then, now)))
        if not isinstance(got := await outcome(text, now, zone), Flaw):
            assert got == then.timestamp(), (text, datetime.fromtimestamp(now, zone))
            accepted += 1
    assert accepted > 0.6 * count


async def test_a_slow_reading_stalls_neither_the_loop_nor_the_refusal_of_a_long_text(monkeypatch):
    release, real = threading.Event(), when._read
    monkeypatch.setattr(when, "_read", lambda *given: release.wait(60) and real(*given))
    slow = asyncio.create_task(outcome("20:00"))
    await asyncio.sleep(0)
    try:
        assert await outcome("20:00" + " " * when.LONGEST_WHEN) is Flaw.UNREADABLE
        assert not slow.done()
    finally:
        release.set()
    assert await slow == at("01-08 20:00")


def test_a_start_does_not_import_the_parser():
    check = "import sys, bot.client; sys.exit('dateparser' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", check], check=False).returncode == 0
