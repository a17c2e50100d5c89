"""Getting a token from a host who has none yet."""

import asyncio
import getpass
import sys
from contextlib import suppress

from bot.cli import signals
from bot.cli.failure import Mistake
from bot.proxy import Proxy
from bot.settings import ENV_FILE, BadSetting, clean_token, save_token

STEPS = """\
The bot needs a Discord token. To make one:

  1. Open https://discord.com/developers/applications and press New Application.
  2. On its Bot page, press Reset Token and copy the token.
     Leave the privileged intents off.
"""
BY_FILE = """\
  3. Put the line DISCORD_TOKEN=your-token in {path},
     or set DISCORD_TOKEN in the environment, and start the bot again.
"""
BY_PROMPT = "  3. Paste it here. It is saved in {path}, for you only.\n"
CTRL_V = "\x16"  # what Ctrl+V types in a console where it does not paste
PASTE = "Ctrl+V does not paste at this prompt. Right-click the window, or use its Edit > Paste."
DEMO = "To play without Discord, run: python -m bot demo"


def instructions(last_step: str = BY_FILE) -> str:
    """The text that tells a host how to make a token, and where to put it."""
    text = f"{STEPS}{last_step.format(path=ENV_FILE.absolute())}\n{DEMO}"
    if ENV_FILE.with_name(".env.txt").exists():
        text += "\nThere is a .env.txt here. If it holds your settings, rename it to .env."
    return text


def _say(text: str) -> None:
    print(text, file=sys.stderr, flush=True)


def _ask() -> str:
    """Prompt for the token without showing it. Raises Mistake if none is given."""
    try:
        # getpass has to unwind to turn the terminal's echo back on.
        with signals.raising(SystemExit(0)):
            typed = getpass.getpass("\nToken (it stays hidden): ")
    except (EOFError, UnicodeError):
        typed = ""
    if token := clean_token(typed):
        return token
    if CTRL_V not in typed:
        raise Mistake("No token was given, and nothing was saved.")
    _say(PASTE)
    return _ask()


def _rejected(token: str, proxy: Proxy | None) -> bool:
    """Whether Discord rejects the token. False if Discord cannot be asked."""
    from bot.chat.connection.login import look_up
    from bot.chat.errors import DiscordProblem, TokenRejected

    # Discord shows a token only once, so one that it cannot be asked about is worth keeping.
    with suppress(DiscordProblem):
        try:
            asyncio.run(look_up(token, proxy=proxy))
        except TokenRejected:
            return True
    return False


def obtain_token(proxy: Proxy | None) -> str:
    """Ask at the terminal until Discord accepts a token, and save it."""
    if not (sys.stdin and sys.stdin.isatty()):
        raise Mistake(instructions())
    _say(instructions(BY_PROMPT))
    while _rejected(token := _ask(), proxy):
        _say("Discord rejected that token. Copy it from the Bot page; it is not the Client Secret.")
    path = ENV_FILE.absolute()
    try:
        save_token(token)
        _say(f"Saved the token in {path}.")
    except OSError as error:
        _say(f"Cannot write {path}: {error.strerror}. The token is for this run only.")
    except BadSetting as error:  # The file was edited while the prompt waited.
        _say(f"{error} The token is for this run only.")
    return token
