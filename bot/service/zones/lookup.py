"""Time zones by name. The tzdata package supplies them where the system has none."""

import re
import unicodedata
from datetime import UTC, datetime, tzinfo
from functools import cache
from importlib.resources import files
from importlib.resources.abc import Traversable
from typing import NamedTuple
from zoneinfo import ZoneInfo

from bot.core.refusal import Refusal
from bot.store.scopes import ScopeSettings

from .names import POPULOUS
from .offsets import read_offset

_RANKS = {zone: rank for rank, zone in enumerate(POPULOUS)}


class UnknownZone(Refusal):
    typed: str


class _Clock(NamedTuple):
    """A zone's offsets from UTC and its abbreviations, over a year."""

    offsets: tuple[str, ...]  # in January and July, such as "+05:30"
    winter: str
    abbreviations: tuple[str, ...]


def zone_of(settings: ScopeSettings) -> tzinfo:
    return ZoneInfo(settings.timezone) if settings.timezone else UTC


def read_zone(typed: str) -> str:
    """Find the IANA zone for a typed name, city, abbreviation or offset.

    Raises UnknownZone if there is none, or if it could mean zones whose clocks differ.
    """
    wanted = _plain(typed)
    if wanted in _zones():
        return _zones()[wanted]
    if cities := [name for plain, name in _zones().items() if plain.endswith("/" + wanted)]:
        # Istanbul is listed twice with the same clocks, but "Central" has different ones.
        found, clocks = cities, len({_file(name).read_bytes() for name in cities})
    else:
        found = _other_names().get(wanted) or _by_clock(wanted)
        # A few islands do not make UTC-3 ambiguous.
        found = [name for name in found if name in POPULOUS] or found
        clocks = len({_clocks()[name].offsets for name in found})
    if clocks != 1:
        raise UnknownZone(typed)
    return found[0]


def zones_like(typed: str) -> list[str]:
    """Suggest zones for partly typed text, the best match first.

    It matches all that `read_zone` takes, and countries and regions in English.
    """
    wanted = _plain(typed)
    exact = [_zones()[wanted]] if wanted in _zones() else []
    exact += _other_names().get(wanted, []) + _by_clock(wanted)
    if offset := read_offset(wanted):
        # In summer, people give their summer offset.
        exact += [
            name
            for name, clock in _clocks().items()
            if any(each.startswith(offset) for each in clock.offsets)
        ]
    # So New York comes before the zone named EST, which has no summer time.
    exact.sort(key=lambda name: name not in POPULOUS)
    return list(dict.fromkeys(exact + _by_part(wanted)))


def _by_clock(wanted: str) -> list[str]:
    """The zones with this abbreviation, or with this offset in winter."""
    if offset := read_offset(wanted):
        if offset == "+00:00":
            return ["UTC"]
        return [name for name, clock in _clocks().items() if clock.winter == offset]
    return [name for name, clock in _clocks().items() if wanted in clock.abbreviations]


def _by_part(wanted: str) -> list[str]:
    """The zones whose name, country or region has this text, or whose other name begins with it."""
    begun = {z for name, zones in _other_names().items() if name.startswith(wanted) for z in zones}
    found = []
    for plain, name in _zones().items():
        country, region = _places().get(name, ("", ""))
        city = plain.rpartition("/")[2]
        if name in begun or any(wanted in text for text in (plain, country, region)):
            whole = bool(wanted) and wanted in (city, country)
            start = name in begun or city.startswith(wanted) or country.startswith(wanted)
            found.append((not whole, not start, _rank(name), name))
    return [name for *_, name in sorted(found)]


def _plain(name: str) -> str:
    """Fold a name for comparison: lower case, without accents, apostrophes or underscores."""
    letters = [c for c in unicodedata.normalize("NFKD", name) if not unicodedata.combining(c)]
    text = re.sub(r"['’]|\.(?!\d)", "", "".join(letters))
    return " ".join(text.replace("_", " ").casefold().split())


def _rank(zone: str) -> int:
    """A zone's place among suggestions: the populous first, and Antarctica last."""
    return _RANKS.get(zone, len(_RANKS) + zone.startswith("Antarctica/"))


def _file(zone: str) -> Traversable:
    return files("tzdata").joinpath("zoneinfo", *zone.split("/"))


@cache
def _other_names() -> dict[str, list[str]]:
    """The zones that each folded nickname in `POPULOUS` may mean."""
    zones: dict[str, list[str]] = {}
    for zone, names in POPULOUS.items():
        for name in filter(None, names.split(", ")):
            zones.setdefault(_plain(name), []).append(zone)
    return zones


@cache
def _clocks() -> dict[str, _Clock]:
    """This year's clock of UTC and of every zone of a country, the populous first."""
    clocks, year = {}, datetime.now(UTC).year
    for name in sorted(["UTC", *_places()], key=_rank):
        with _file(name).open("rb") as file:
            zone = ZoneInfo.from_file(file)
        days = [datetime(year, month, 15, tzinfo=zone) for month in (1, 7)]
        offsets = tuple(day.isoformat()[-6:] for day in days)
        winter = min(offsets, key=lambda offset: int(offset.replace(":", "")))
        clocks[name] = _Clock(offsets, winter, tuple(f"{day:%Z}".casefold() for day in days))
    return clocks


@cache
def _zones() -> dict[str, str]:
    """Each zone's IANA name, by its folded name."""
    # The package's list is the same on every host, unlike the system's.
    names = files("tzdata").joinpath("zones").read_text(encoding="utf-8").split()
    # Etc/GMT+5 is five hours *behind* UTC, which nobody expects.
    return {_plain(n): n for n in sorted(names) if not n.startswith(("Etc/", "Factory"))}


@cache
def _places() -> dict[str, tuple[str, str]]:
    """Each zone's country and region, folded, by its IANA name."""

    def rows(table: str) -> list[list[str]]:
        lines = files("tzdata").joinpath("zoneinfo", table).read_text(encoding="utf-8").splitlines()
        return [line.split("\t") for line in lines if not line.startswith("#")]

    countries = {code: _plain(name) for code, name in rows("iso3166.tab")}
    return {
        zone: (countries[code], _plain(" ".join(region)))
        for code, _position, zone, *region in rows("zone.tab")
    }
