"""A log that is safe to paste into a bug report."""

import logging
import re
import warnings
from functools import partial
from urllib.parse import unquote

from bot.settings import Settings

# Each pattern keeps its first group and hides the rest.
_HIDDEN = [
    re.compile(r"(/(?:webhooks|interactions)/\d+/)[^/\s?'\"]+"),
    # A proxy's user name may be the secret. aiohttp's errors quote its URL and its header.
    re.compile(r"(https?://)[^/\s]+(?=@)"),
    re.compile(r"(Proxy-Authorization\W+Basic )[\w+/=]+"),
    re.compile(r"(://[^:/\s]*:)\S+(?=@)"),
    re.compile(r"(password=)[^&\s]+"),
    # PostgreSQL quotes the row that it refused, which may hold a secret code.
    re.compile(r"(DETAIL: +).+"),
]


def redact(text: str, settings: Settings) -> str:
    """Hide the bot's token, interaction tokens, and the database's and proxy's passwords."""
    for pattern in _HIDDEN:
        text = pattern.sub(r"\1***", text)
    secrets = {settings.token}
    if password := re.search(r"://[^:/]*:(.+)@", settings.database_url):
        secrets |= {password[1], unquote(password[1])}
    for secret in secrets:
        # Blanking a short word everywhere would garble the text and give the word away.
        if len(secret) > 8:
            text = text.replace(secret, "***")
    return text


class _Redacting(logging.Formatter):
    def __init__(self, settings: Settings) -> None:
        super().__init__("%(asctime)s %(levelname)-7s %(name)s: %(message)s", "%Y-%m-%d %H:%M:%S")
        self._settings = settings

    def format(self, record: logging.LogRecord) -> str:
        return redact(super().format(record), self._settings)


def _one_line(settings: Settings, record: logging.LogRecord) -> bool:
    """A log filter that puts an error's cause in place of its traceback.

    A lost connection is routine, and needs no more than a line.
    """
    from bot.chat.network import known_cause

    if record.exc_info and (error := record.exc_info[1]):
        cause = known_cause(error, settings.proxy) or str(error) or type(error).__name__
        record.msg = f"{record.getMessage()} ({cause})"
        record.args = record.exc_info = None
    return True


def start(settings: Settings) -> None:
    """Log to standard error. Call this before discord.py is imported."""
    level = logging.getLevelNamesMapping()[settings.log_level]
    handler = logging.StreamHandler()
    handler.setFormatter(_Redacting(settings))
    # LOG_LEVEL never opens the libraries' DEBUG logs: they hold whole payloads and rows,
    # and so tokens, secret codes and private guesses.
    logging.basicConfig(level=max(level, logging.WARNING), handlers=[handler], force=True)
    logging.getLogger("bot").setLevel(level)
    logging.getLogger("discord.gateway").setLevel(max(level, logging.INFO))
    logging.getLogger("discord.shard").addFilter(partial(_one_line, settings))
    # Its warnings repeat errors that the store reports, with lines that can quote a secret.
    logging.getLogger("psycopg").setLevel(logging.ERROR)
    logging.captureWarnings(True)
    warnings.filterwarnings("ignore", "'audioop' is deprecated", DeprecationWarning)
