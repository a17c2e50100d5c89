"""The host's settings: the environment first, then `.env`."""

import io
import logging
import os
import re
import tempfile
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal, NamedTuple

from dotenv import dotenv_values

from bot.proxy import Proxy, read_url

ENV_FILE = Path(".env")
LOG_LEVELS = ("DEBUG", "INFO", "WARNING", "ERROR", "CRITICAL")
MOST_SHARDS = 10_000
_WRAPPING = " \t\r\n\xa0\u200b\ufeff\"'`“”‘’"
_NAME = r"[^\S\n]*(?:export[^\S\n]+)?+(?:'[^'\n]+'|(?!')[^=#\s]+)[^\S\n]*"
# One line, or several if a quoted value runs on.
_STATEMENT = re.compile(rf"""(?s)(?:{_NAME}=[^\S\n]*(["'])(?:\\.|[^\\])*?\1)?[^\n]*\n""")

# dotenv only warns of a line that it cannot read. `read_file` raises an error instead.
logging.getLogger("dotenv").setLevel(logging.ERROR)


class BadSetting(Exception):
    """Its text names the setting and the fix. It quotes no value, which may be a secret."""


class Address(NamedTuple):
    host: str
    port: int

    def __str__(self) -> str:
        return f"[{self.host}]:{self.port}" if ":" in self.host else f"{self.host}:{self.port}"


@dataclass(frozen=True)
class Settings:
    token: str = field(default="", repr=False)
    database_url: str = field(default="sqlite:///bulls-and-cows.db", repr=False)
    guild_id: int | None = None
    log_level: str = "INFO"
    shard_count: int | None = None
    shard_ids: tuple[int, ...] | None = None
    metrics_address: Address | None = None
    rate_limit: int = 180
    backup_dir: Path | Literal["off"] | None = None  # None is beside the SQLite file
    https_proxy: str = field(default="", repr=False)
    no_proxy: str = ""
    socks_ignored: bool = False

    @property
    def proxy(self) -> Proxy | None:
        return Proxy(self.https_proxy, self.no_proxy) if self.https_proxy else None


def clean_token(pasted: str) -> str:
    """Drop what a paste brings along. Whether the rest is a token is for Discord to say."""
    text = pasted.strip(_WRAPPING).removeprefix("DISCORD_TOKEN=").strip(_WRAPPING)
    text = re.sub(r"(?i)^bot\s", "", text).strip(_WRAPPING + "<>")
    return "".join(c for c in text if c.isprintable() and not c.isspace())


def _number(text: str, low: int, high: int) -> int:
    if not text.isdecimal() or not low <= int(text) <= high:
        raise ValueError
    return int(text)


def _database_url(text: str) -> str:
    if not re.match(r"(sqlite|postgres|postgresql)(\+\w+)?://", text) or not text.isprintable():
        raise ValueError
    return text


def _backup_dir(text: str) -> Path | Literal["off"]:
    if text.lower() in ("off", "none", "no", "false", "0"):
        return "off"
    if not text.isprintable():  # In double quotes, the \b of C:\backups is a backspace.
        raise ValueError
    try:
        return Path(text).expanduser()
    except RuntimeError:
        raise ValueError from None


def _log_level(text: str) -> str:
    level = "WARNING" if text.upper() == "WARN" else text.upper()
    if level not in LOG_LEVELS:
        raise ValueError
    return level


def _shard_ids(text: str) -> tuple[int, ...]:
    shards: set[int] = set()
    for part in text.strip("[],").split(","):
        first, dash, last = (piece.strip() for piece in part.partition("-"))
        low = _number(first, 0, MOST_SHARDS)
        shards.update(range(low, _number(last if dash else first, low, MOST_SHARDS) + 1))
    return tuple(sorted(shards))


def _address(text: str) -> Address:
    host, _, port = text.removeprefix("http://").rstrip("/").rpartition(":")
    return Address(host.strip("[]") or "127.0.0.1", _number(port, 1, 65535))


class _Reader(NamedTuple):
    field: str
    read: Callable[[str], Any]
    expected: str = ""


READERS = {
    "DISCORD_TOKEN": _Reader("token", clean_token),
    "DATABASE_URL": _Reader(
        "database_url",
        _database_url,
        "like sqlite:///bulls-and-cows.db or postgresql://user:password@host/name",
    ),
    "BACKUP_DIR": _Reader(
        "backup_dir",
        _backup_dir,
        "a folder such as ~/backups (with no double quotes around backslashes), or off",
    ),
    "DISCORD_GUILD_ID": _Reader(
        "guild_id",
        lambda text: _number(text, 1, 2**63 - 1),
        "a server's ID, all digits (in Developer Mode, right-click the server: Copy Server ID)",
    ),
    "LOG_LEVEL": _Reader("log_level", _log_level, f"one of {', '.join(LOG_LEVELS)}"),
    "SHARD_COUNT": _Reader(
        "shard_count",
        lambda text: _number(text, 1, MOST_SHARDS),
        f"a whole number from 1 to {MOST_SHARDS}",
    ),
    "SHARD_IDS": _Reader("shard_ids", _shard_ids, "shard numbers such as 0,1 or 0-3"),
    "METRICS_ADDRESS": _Reader(
        "metrics_address", _address, "a port such as 9100, or a host and port such as 0.0.0.0:9100"
    ),
    "RATE_LIMIT": _Reader(
        "rate_limit",
        lambda text: _number(text, 0, 10**9),
        "a whole number of interactions per member per minute, or 0 for no limit",
    ),
    "NO_PROXY": _Reader("no_proxy", str),
    "HTTPS_PROXY": _Reader(
        "https_proxy",
        read_url,
        "an HTTP proxy (not SOCKS), like http://host:3128 or http://user:password@host:3128. "
        "The password must be Latin-1, with / ? # as %2F %3F %23. To use no proxy, set NO_PROXY=*",
    ),
}


def load(environ: Mapping[str, str] = os.environ, path: Path = ENV_FILE) -> Settings:
    """Read the settings, or raise BadSetting with every fault. An empty value counts as unset."""
    saved = read_file(path)
    values: dict[str, Any] = {}
    faults = []
    for name, reader in READERS.items():
        if name == "HTTPS_PROXY" and values.get("no_proxy") == "*":
            continue  # It is there for other programs, and may be of a kind that only they know.
        # Other programs read the proxy's settings too, and let the lower case win.
        lower = environ.get(name.lower()) if name.endswith("_PROXY") else None
        given = (lower or environ.get(name, "")).strip(_WRAPPING)
        if name == "HTTPS_PROXY" and given.lower().startswith("socks") and "://" in given:
            # It is there for other programs, and must not stop a bot that runs without it.
            given, values["socks_ignored"] = "", name not in saved
        if text := given or saved.get(name):
            try:
                values[reader.field] = reader.read(text)
            except ValueError:
                source = "the environment" if given else path
                faults.append(f"{name} in {source} must be {reader.expected}.")
    if faults:
        raise BadSetting("\n".join(faults))
    settings = Settings(**values)
    if settings.shard_ids:
        if settings.shard_count is None:
            raise BadSetting("SHARD_IDS needs SHARD_COUNT, the number of shards in all processes.")
        if settings.shard_ids[-1] >= settings.shard_count:
            raise BadSetting(
                f"SHARD_IDS must be from 0 to {settings.shard_count - 1}, "
                f"because SHARD_COUNT is {settings.shard_count}."
            )
    return settings


def _statements(path: Path) -> Iterator[tuple[str, str, str | None]]:
    """Each statement's text, name and value. The value is None if it cannot be read."""
    try:
        data = path.read_bytes()
    except OSError as error:
        # A folder called .env is somebody's virtual environment.
        if isinstance(error, FileNotFoundError) or os.path.isdir(path):  # noqa: PTH112
            return
        raise BadSetting(f"Cannot read {path.absolute()}: {error.strerror}.") from None
    from charset_normalizer import from_bytes  # Here, so a bot with no file never loads it.

    # PowerShell's `>>` appends UTF-16 to any file. Its mark goes here, and its NULs below.
    data = re.sub(rb"(?s)(^[\xfe\xff]{2}.*)|\xff\xfe", rb"\1", data)
    # Passwords look like no language, so sample nothing: the first encoding that fits wins.
    tried = ["utf_32", "utf_16", "utf_8", "cp1252", "latin_1"]
    fits = from_bytes(data, steps=1, chunk_size=0, cp_isolation=tried, preemptive_behaviour=False)
    text = re.sub("^ÿþ|[\0\x1a\ufeff]", "", str(fits.best()))  # "ÿþ" is UTF-16's mark in cp1252.
    for match in _STATEMENT.finditer(re.sub(r"\r\n?|(?<=[^\r\n])\Z", "\n", text)):
        found = dotenv_values(stream=io.StringIO(match[0]), interpolate=False)
        name, value = next(iter(found.items()), ("", None))
        name = name.strip(_WRAPPING).upper()
        blank = not name if found else re.match(r"\s*($|(export\s+)?#)", match[0])
        yield match[0], name, "" if blank else value


def read_file(path: Path = ENV_FILE) -> dict[str, str]:
    """Every name that has a value in the file."""
    values, number = {}, 1
    for statement, name, value in _statements(path):
        if value is None:
            raise BadSetting(
                f"Line {number} of {path.absolute()} must be NAME=value, with any quotes "
                "in pairs, or a comment that starts with #."
            )
        if value := value.strip(_WRAPPING):
            values[name] = value
        number += statement.count("\n")
    return values


def save_token(token: str, path: Path = ENV_FILE) -> None:
    """Put the token in the file, for its owner only, and keep every other line."""
    entry, text = f"DISCORD_TOKEN={token}\n", ""
    for statement, name, _ in _statements(path):
        if name == "DISCORD_TOKEN":
            statement, entry = entry, ""
        text += statement
    path = path.resolve()
    # mkstemp makes the file private before the token is in it.
    handle, draft = tempfile.mkstemp(prefix=".env-", dir=path.parent)
    try:
        with os.fdopen(handle, "w", encoding="utf-8") as file:
            file.write(text + entry)
        Path(draft).replace(path)
    finally:
        Path(draft).unlink(missing_ok=True)
