"""Time zones by name. The tzdata package supplies them where the system has none."""

from dataclasses import dataclass
from datetime import UTC, tzinfo
from functools import cache
from importlib.resources import files
from zoneinfo import ZoneInfo

from bot.core.refusal import Refusal
from bot.store.scopes import ScopeSettings


@dataclass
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
    if (
        len({files("tzdata").joinpath("zoneinfo", *name.split("/")).read_bytes() for name in found})
        != 1
    ):
        raise UnknownZone(typed)
    return found[0]


def zones_like(typed: str) -> list[str]:
    """Best match first."""
    wanted = _plain(typed)
    found = [(plain, name) for plain, name in _zones().items() if wanted in plain]
    found.sort(key=lambda pair: not pair[0].rpartition("/")[2].startswith(wanted))
    return [name for _, name in found]


def _plain(name: str) -> str:
    return " ".join(name.replace("_", " ").casefold().split())


@cache
def _zones() -> dict[str, str]:
    # The package's list is the same on every host, unlike the system's.
    names = files("tzdata").joinpath("zones").read_text(encoding="utf-8").split()
    # Etc/GMT+5 is five hours *behind* UTC, which nobody expects.
    return {_plain(n): n for n in sorted(names) if not n.startswith(("Etc/", "Factory"))}
