"""Read when a game night is to start. dateparser reads it, and what it might misread is refused."""

import asyncio
import re
import unicodedata
from concurrent.futures import ThreadPoolExecutor
from datetime import datetime, time, timedelta, timezone, tzinfo
from enum import Enum, auto
from typing import NamedTuple

from bot.core.refusal import Refusal

MOST_DAYS_AHEAD = 30
LONGEST_WHEN = 80

# The languages that are read, each with the orders in which it writes a date's numbers.
_DATE_ORDERS = {
    "en": ["DMY", "MDY"],
    **{language: ["DMY"] for language in ("de", "es", "ru")},
    **{language: ["MDY"] for language in ("ja", "ko", "zh")},
}
# What dateparser does not know or takes for something else, as "20h" for a wait.
_RESPELLINGS = {
    r"^(am|el) ": "",  # am Freitag, el viernes
    r"^mar (?=\D*\d\d?:)": "tue ",  # mar 20:00
    r"曜(?!日)": "曜日",  # 金曜
    "分鐘後": "分钟后",
    "小時後": "小时后",
    "^週": "周",
    r"(?:오후|저녁) ?(\d\d?)시$": r"\1pm",  # 오후 8시
    r"([今明])晚": r"\1天 晚上",
    r"(\d+)月 ?(\d+)[日号號]": r"\1/\2 ",  # 1月15日
    r"(?<![\d.])(\d\d?)\.(\d\d?) (?=\D*\d\d?:)": r"\1/\2 ",  # 15.01 20:00
    r"^(in \d+ ?h ?\d\d)$": r"\1m",  # in 1h30
    # 20h, 20 Uhr 30 and 20点, but not in 2h
    r"^(?!in |en |dentro |через )(.*?)(?<![\d:.,])(\d\d?) ?"
    r"(?:hr?s?|horas|uhr|ч|час\w*|[点點时]) ?(\d\d)?分?$": r"\1\2:\3",
    r"\b(at|um|las|в) (\d\d?)( час\w*|$)": r"\1 \2:",  # at 20
    r":(?!\d)": ":00",
}
_TIMESTAMP = re.compile(r"<t:(\d{1,15})(?::[a-z])?>")
_OFFSET = re.compile(r" ?(?:utc|gmt(?= ?[+-])) ?(?:([+-])(1[0-4]|0?\d)(?::([0-5]\d))?)?$")
_YEAR = re.compile(r"\d{4}")
_GRACE = 60  # seconds for which a time that has just come still means now
_DAY = 24 * 3600
# One thread, so that keystrokes queue here and take no thread that other work needs.
_THREAD = ThreadPoolExecutor(1, "when")


class When(NamedTuple):
    at: float
    by_the_clock: bool  # it was read in the zone that was given


class Flaw(Enum):
    """Why a text gives no time at which a night can start."""

    UNREADABLE = auto()
    NO_TIME_OF_DAY = auto()
    PAST = auto()
    TOO_FAR = auto()
    WAIT_OR_TIME = auto()
    WHICH_HALF = auto()  # of the day
    WHICH_DAY = auto()
    WHICH_ZONE = auto()
    CLOCKS_CHANGE = auto()


# What dateparser reads in one way, though people mean it in several.
_TRAPS = {
    r"\d ?[-–] ?\d\d?(:| ?[a-z]+$)": Flaw.UNREADABLE,  # 8-10pm
    r":\d(?!\d)|\d,\d{3}": Flaw.UNREADABLE,  # 8:3pm, in 1,000 minutes
    r"^\d\d?\.(0[1-9]|1[0-2])\.?$": Flaw.NO_TIME_OF_DAY,  # 15.01
    r"^[1-9] ?h(rs?)?( ?\d\d)?$": Flaw.WAIT_OR_TIME,  # 2h
    r"\bnext\b|^\d+[日일] ?\d": Flaw.WHICH_DAY,  # next friday, 15日 20時
    r"\w{3} (at )?(midnight|12 ?am)|(晚上?|夜|저녁|밤) ?12": Flaw.WHICH_DAY,  # sat midnight
}


class BadWhen(Refusal):
    flaw: Flaw


async def read_when(text: str, now: float, zone: tzinfo, locale: str) -> When:
    """Read a typed time in `zone`, as English or the language of this Discord locale.

    The result is never before `now`. Raises BadWhen.
    """
    if len(text) > LONGEST_WHEN:
        raise BadWhen(Flaw.UNREADABLE)
    text = " ".join(unicodedata.normalize("NFKC", text).lower().split())
    if stamp := _TIMESTAMP.fullmatch(text):
        when = When(float(stamp[1]), by_the_clock=False)
    else:
        loop = asyncio.get_running_loop()
        when = await loop.run_in_executor(_THREAD, _read, text, now, zone, locale)
    if when.at <= now - _GRACE:
        raise BadWhen(Flaw.PAST)
    if when.at > now + MOST_DAYS_AHEAD * _DAY:
        raise BadWhen(Flaw.TOO_FAR)
    return when._replace(at=max(when.at, now))


def _read(text: str, now: float, own_zone: tzinfo, locale: str) -> When:
    text, zone = _split_zone(text, now, own_zone)
    for pattern, flaw in _TRAPS.items():
        if re.search(pattern, text):
            raise BadWhen(flaw)
    for pattern, replacement in _RESPELLINGS.items():
        text = re.sub(pattern, replacement, text)
    language = locale[:2] if locale[:2] in _DATE_ORDERS else "en"
    local = datetime.fromtimestamp(now, zone).replace(tzinfo=None)
    # The same all day, because dateparser keeps every setting that it has seen.
    base = datetime.combine(local, time.max)
    readings = _readings(text, base, language)
    if readings[0].microsecond:  # only a wait is counted from the base
        return When(now + (readings[0] - base).total_seconds(), by_the_clock=False)
    if _may_be_evening(text, readings[0].hour, language):
        raise BadWhen(Flaw.WHICH_HALF)
    chosen = _choose(text, readings, local)
    # dateparser ignores a weekday that is not the date's, as in "fri jan 9".
    if (word := text.split()[0].rstrip(",.")).isalpha():
        day, period = _ask(word, base, language, "DMY", "future")
        if day and period == "day" and day.weekday() != chosen.weekday():
            raise BadWhen(Flaw.WHICH_DAY)
    at, again = (chosen.replace(tzinfo=zone, fold=fold).timestamp() for fold in (0, 1))
    if at != again:
        raise BadWhen(Flaw.CLOCKS_CHANGE)
    return When(at, by_the_clock=zone is own_zone)


def _readings(text: str, base: datetime, language: str) -> list[datetime]:
    """Each time that the text may mean, in order: "20:00" is today's or tomorrow's."""
    readings, tomorrow = set(), base + timedelta(days=1)
    for order in _date_orders(text, language):
        this, next = (_parse(text, base, language, order, t) for t in ("current_period", "future"))
        if next.microsecond:  # to the first of these, "30m" is 30 minutes ago
            return [next]
        # On a month's last day, dateparser's tomorrow is the 1st of the same month.
        if this.date() == base.date() and next.day == tomorrow.day == 1:
            next = datetime.combine(tomorrow, next.time())
        readings |= {this, next}
    return sorted(readings)


def _date_orders(text: str, language: str) -> list[str]:
    """The orders that a date's numbers may be in. In the wrong one, 10/27 is in the year 27."""
    if _YEAR.match(text):
        return ["YMD"]
    if (date := re.search(r"(\d+)/(\d+)", text)) and max(map(int, date.groups())) > 12:
        return ["DMY" if int(date[1]) > 12 else "MDY"]
    return _DATE_ORDERS[language]


def _choose(text: str, readings: list[datetime], now: datetime) -> datetime:
    """The first reading that is still to come."""
    coming = [one for one in readings if one > now - timedelta(seconds=_GRACE)]
    # A date that has just passed is not meant to be next year's.
    if not coming or (coming[0] - now > timedelta(days=300) and not _YEAR.search(text)):
        raise BadWhen(Flaw.PAST)
    first, *later = coming
    # With day and month swapped it may be what was meant, even if that is too far ahead.
    swapped = (one for one in later if (one.month, one.day) == (first.day, first.month))
    if any(one - first < timedelta(days=3 * MOST_DAYS_AHEAD) for one in swapped):
        raise BadWhen(Flaw.WHICH_DAY)
    return first


def _split_zone(text: str, now: float, own: tzinfo) -> tuple[str, tzinfo]:
    """Take a UTC offset, or the abbreviation of the server's own zone, off the text's end."""
    if found := _OFFSET.search(text):
        offset = timedelta(hours=int(found[2] or 0), minutes=int(found[3] or 0))
        return text[: found.start()], timezone(-offset if found[1] == "-" else offset, "typed")
    return text.removesuffix(f" {datetime.fromtimestamp(now, own):%Z}".lower()), own


def _may_be_evening(text: str, hour: int, language: str) -> bool:
    """Whether a morning's hour was typed as "8:30" is, by many who mean the evening."""
    # 10 and 11 cannot begin with a 0, so only those who say "am" are asked to.
    in_doubt = 1 <= hour <= (11 if language == "en" and not re.match(r"\d{4}-", text) else 9)
    return in_doubt and bool(re.search(rf"(?<![\d:]){hour}([:.]\d\d|[時시])(?! ?a\.?m|\.)", text))


def _parse(text: str, base: datetime, language: str, order: str, tense: str) -> datetime:
    """The local time that dateparser reads, if the text has a time of day or is a wait."""
    found, period = _ask(text, base, language, order, tense)
    if found is None:
        raise BadWhen(Flaw.UNREADABLE)
    if period != "time":
        raise BadWhen(Flaw.NO_TIME_OF_DAY)
    if found.tzinfo:  # it has one clock for CST, and none of summer for EST
        raise BadWhen(Flaw.WHICH_ZONE)
    return found


def _ask(
    text: str, base: datetime, language: str, order: str, tense: str
) -> tuple[datetime | None, str | None]:
    """What dateparser makes of a text, and whether that is a "time", a "day" or less."""
    # Imported late, since it takes time and memory that most bots never need.
    from dateparser.date import DateDataParser

    settings = {
        "RELATIVE_BASE": base,
        "TIMEZONE": "UTC",  # so that it ignores the host's zone
        "DATE_ORDER": order,
        "PREFER_DATES_FROM": tense,
        "PARSERS": ["relative-time", "absolute-time"],
        "RETURN_TIME_AS_PERIOD": True,
    }
    parser = DateDataParser(["en", language], use_given_order=True, settings=settings)
    found = parser.get_date_data(text)
    return found.date_obj, found.period
