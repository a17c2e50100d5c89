"""The host's settings: the environment first, then `.env`."""

import io
import json
import os
import re
import tempfile
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal, NamedTuple

from dotenv.parser import Binding, parse_stream

from bot.proxy import Proxy, read_url

ENV_FILE = Path(".env")
LOG_LEVELS = ("DEBUG", "INFO", "WARNING", "ERROR", "CRITICAL")
MOST_SHARDS = 10_000
_WRAPPING = " \t\r\n\xa0\u200b\ufeff\"'`“”‘’"
# What stands in for bytes that are not text, and the NUL that is half of a letter in UTF-16.
_NOT_TEXT = re.compile("[\0\ud800-\udfff\ufffd]")
_SAVE_AGAIN = "Save the file as UTF-8, and check that it still reads as you meant."


class BadSetting(Exception):
    """A setting is invalid. The text names it and the fix, but no value, which may be a secret."""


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
    """Strip quotes, spaces and prefixes from a pasted token. Discord judges what is left."""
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
    """How to read one setting: its field of `Settings`, its parser, and what a valid value is."""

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
            continue  # The proxy is for other programs, and may be of a kind only they know.
        # Other programs read the proxy's settings too, and let the lower case win.
        lower = environ.get(name.lower()) if name.endswith("_PROXY") else None
        given = (lower or environ.get(name, "")).strip(_WRAPPING)
        if name == "HTTPS_PROXY" and given.lower().startswith("socks") and "://" in given:
            # A SOCKS proxy is for other programs, and must not stop a bot that runs without it.
            given, values["socks_ignored"] = "", name not in saved
        if text := given or saved.get(name):
            try:
                values[reader.field] = reader.read(text)
            except ValueError:
                source = "the environment" if given else path
                unseen = "" if text.isprintable() else " It holds an invisible character."
                faults.append(f"{name} in {source} must be {reader.expected}.{unseen}")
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


def _read_text(path: Path) -> tuple[str, str]:
    """Read the file, and name its encoding. A stray byte is kept, so it can be written back."""
    try:
        data = path.read_bytes()
    except OSError as error:
        # A folder called .env is somebody's virtual environment.
        if isinstance(error, FileNotFoundError) or os.path.isdir(path):  # noqa: PTH112
            return "", "utf-8"
        raise BadSetting(f"Cannot read {path.absolute()}: {error.strerror}.") from None
    encoding = json.detect_encoding(data)  # one of Unicode's, and never a code page
    with suppress(UnicodeError):
        text = data.decode(encoding, "surrogateescape")
        text.encode(encoding, "surrogateescape")  # fails on a stray byte in UTF-16
        if not _hides_a_line(data, text):
            return text, encoding
    raise BadSetting(
        f"{path.absolute()} is not all UTF-8 or all UTF-16. Adding a line with >> can mix the two. "
        f"Type the garbled lines again. {_SAVE_AGAIN}"
    )


def _hides_a_line(data: bytes, text: str) -> bool:
    """Whether the bytes hold a setting or a last line that is not in their text.

    A line in another encoding can pass for the end of the comment or value before it.
    """
    letters, shown = data.replace(b"\0", b"").upper(), text.upper()
    hidden = any(letters.count(name.encode()) > shown.count(name) for name in READERS)
    return hidden or (data.endswith(b"\n") and not text.endswith("\n"))


def _name(statement: Binding) -> str:
    return (statement.key or "").strip(_WRAPPING).upper()


def _line(statement: Binding, path: Path) -> str:
    """Where a statement is, for a message: its line number, "of", and the file's path."""
    # dotenv counts from the blank lines before a statement.
    text = statement.original.string
    blank = re.findall(r"\r\n?|\n", text.removesuffix(text.lstrip()))
    return f"{statement.original.line + len(blank)} of {path.absolute()}"


def read_file(path: Path = ENV_FILE) -> dict[str, str]:
    """Read every name that has a value in the file, or raise BadSetting."""
    values = {}
    for statement in parse_stream(io.StringIO(_read_text(path)[0])):
        name, value = _name(statement), statement.value
        if not name and not statement.error:
            continue
        if _NOT_TEXT.search(name + (value or "")):
            # A line that is no setting may begin with a secret.
            what = name if value and name.isidentifier() else "The text"
            raise BadSetting(
                f"{what} on line {_line(statement, path)} is not valid UTF-8 or UTF-16. "
                f"{_SAVE_AGAIN}"
            )
        if value is None or not (name.isascii() and name.isprintable()):
            raise BadSetting(
                f"Line {_line(statement, path)} must be NAME=value, with a name in ASCII and any "
                "quotes in pairs, or a comment that starts with #."
            )
        if value := value.strip(_WRAPPING):
            values[name] = value
    return values


def save_token(token: str, path: Path = ENV_FILE) -> None:
    """Put the token in the file, for its owner only. Other lines and comments stay as they are."""
    before, encoding = _read_text(path)
    entry, text = f"DISCORD_TOKEN={token}", ""
    for statement in parse_stream(io.StringIO(before)):
        line = statement.original.string
        if _name(statement) == "DISCORD_TOKEN":
            setting = re.split(r"\s#", line.strip())[0].rstrip()
            line, entry = line.replace(setting, entry, 1), ""
        text += line
    if entry:
        newline = "\r\n" if "\r\n" in text else "\n"
        text += (newline if text and text[-1] not in "\r\n" else "") + entry + newline
    path = path.resolve()
    # mkstemp makes the file private before the token is in it.
    handle, draft = tempfile.mkstemp(prefix=".env-", dir=path.parent)
    try:
        with os.fdopen(handle, "wb") as file:
            file.write(text.encode(encoding, "surrogateescape"))
        Path(draft).replace(path)
    finally:
        Path(draft).unlink(missing_ok=True)
