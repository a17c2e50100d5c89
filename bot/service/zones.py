"""Time zones by name. The tzdata package supplies them where the system has none."""

from datetime import UTC, tzinfo
from functools import cache
from importlib.resources import files
from zoneinfo import ZoneInfo

from bot.core.refusal import Refusal
from bot.store.scopes import ScopeSettings


class UnknownZone(Refusal):
    typed: str


def zone_of(settings: ScopeSettings) -> tzinfo:
    return ZoneInfo(settings.timezone) if settings.timezone else UTC


def read_zone(typed: str) -> str:
    """Take a zone's name, or just its city, in any case."""
    wanted = _plain(typed)
    named = [name for plain, name in _zones().items() if plain == wanted]
    cities = [name for plain, name in _zones().items() if plain.endswith("/" + wanted)]
    found = named or cities
    # Istanbul is listed twice with the same clocks, but "Central" has different ones.
    clocks = {files("tzdata").joinpath("zoneinfo", *name.split("/")).read_bytes() for name in found}
    if len(clocks) != 1:
        raise UnknownZone(typed)
    return found[0]


def zones_like(typed: str) -> list[str]:
    """By name, or by country or region in English. Best match first."""
    wanted, found = _plain(typed), []
    for plain, name in _zones().items():
        country, region = _places().get(name, ("", ""))
        city = plain.rpartition("/")[2]
        if any(wanted in text for text in (plain, country, region)):
            found.append((wanted not in (city, country), not city.startswith(wanted), name))
    return [name for *_, name in sorted(found, key=lambda match: match[:2] if wanted else ())]


def _plain(name: str) -> str:
    return " ".join(name.replace("_", " ").casefold().split())


@cache
def _zones() -> dict[str, str]:
    # The package's list is the same on every host, unlike the system's.
    names = files("tzdata").joinpath("zones").read_text(encoding="utf-8").split()
    # Etc/GMT+5 is five hours *behind* UTC, which nobody expects.
    return {_plain(n): n for n in sorted(names) if not n.startswith(("Etc/", "Factory"))}


@cache
def _places() -> dict[str, tuple[str, str]]:
    def rows(table: str) -> list[list[str]]:
        lines = files("tzdata").joinpath("zoneinfo", table).read_text(encoding="utf-8").splitlines()
        return [line.split("\t") for line in lines if not line.startswith("#")]

    countries = {code: _plain(name) for code, name in rows("iso3166.tab")}
    return {
        zone: (countries[code], _plain(" ".join(region)))
        for code, _position, zone, *region in rows("zone.tab")
    }
