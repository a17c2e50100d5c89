"""`demo`: play the real bot in a Discord-like page on loopback."""

import argparse
import asyncio
import importlib.util
import tempfile
from pathlib import Path

from bot.cli import logs, signals
from bot.cli.failure import Mistake
from bot.settings import Settings


def _port(text: str) -> int:
    if not text.isdecimal() or int(text) > 65535:
        raise argparse.ArgumentTypeError("a port is a number from 0 to 65535")
    return int(text)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--port", type=_port, default=0, help="the port (default: any free one)")
    parser.add_argument("--no-browser", action="store_true", help="only print the address")


def run(args: argparse.Namespace) -> int:
    if importlib.util.find_spec("simcord") is None:
        raise Mistake('The demo needs simcord. Install it with: pip install ".[demo]"')
    signals.exit_at_once()

    # Before the log starts: importing simcord makes a probe client, which logs warnings.
    from bot.cli.demo.channel import play

    # The host's own settings are never read, so the demo cannot touch a real token or database.
    logs.start(Settings(log_level="WARNING"))
    stop = asyncio.Event()
    with asyncio.Runner() as runner:
        loop = runner.get_loop()
        signals.on_stop(lambda: loop.call_soon_threadsafe(stop.set))
        try:
            with tempfile.TemporaryDirectory(prefix="bulls-and-cows-demo-") as folder:
                runner.run(play(Path(folder), args.port, not args.no_browser, stop))
        finally:
            signals.ignore()
    return 0
