"""`serve`: run the bot."""

import argparse
import asyncio
from dataclasses import replace

from bot.cli import first_run, logs, signals
from bot.cli.reporting import read_settings


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """Add no arguments: a host's choices are settings."""


def run(args: argparse.Namespace) -> int:
    settings = read_settings()
    logs.start(settings)
    if not settings.token:
        settings = replace(settings, token=first_run.obtain_token(settings.proxy))
        logs.start(settings)

    from bot.cli.serving.lifecycle import serve

    try:
        asyncio.run(serve(settings))
    finally:
        signals.ignore()
    return 0
