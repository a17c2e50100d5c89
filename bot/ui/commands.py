"""The slash commands: their names, options and descriptions."""

import asyncio
from collections.abc import Awaitable, Callable, Mapping
from typing import Any, TypeVar, cast

import discord
from discord import app_commands
from discord.app_commands import Choice, Range

from bot.core import rules
from bot.core.codes.digits import DIGITS
from bot.core.codes.space import LENGTHS
from bot.core.duel import BadOpponent
from bot.core.game import Person
from bot.core.rules import Level, Mode, Options
from bot.service.preferences import AUTOMATIC, ScopeSettings
from bot.service.records import Kind, Period

from .actions import account, coach, daily, help, play, records, suggestions
from .boundary import Action
from .call import Call
from .language import LANGUAGES, N_
from .screens.account import SAME_AS_DISCORD
from .screens.codes import LOOKS
from .screens.records import KINDS, PERIODS
from .screens.words import LEVELS

Interaction = discord.Interaction[Any]
F = TypeVar("F")

_MODES = {
    "open": N_("open: one shared board, anyone may guess"),
    "race": N_("race: same code, private boards, fewest guesses wins"),
    "duel": N_("duel: two players crack each other's code"),
}
_PRESETS = {name: label for look in LOOKS.values() for name, label in look.presets.items()}
_HINTS = {"nudge": N_("nudge: one thing that is certain"), "guess": N_("guess: a best next guess")}


def _choices(**options: Mapping[str, str]) -> Callable[[F], F]:
    return app_commands.choices(
        **{
            option: [Choice(name=name, value=value) for value, name in names.items()]
            for option, names in options.items()
        }
    )


def _suggested(option: str, suggest: Callable[[Call, str], Awaitable[None]]) -> Callable[[F], F]:
    async def autocomplete(interaction: Interaction, typed: str) -> list[Choice[str]]:
        run = interaction.client.boundary.run
        await run(interaction, "autocomplete", lambda call: suggest(call, typed))
        if not interaction.response.is_done():
            raise asyncio.CancelledError  # undelivered, and discord.py must not try again
        return []

    return app_commands.autocomplete(**{option: autocomplete})


async def _run(interaction: Interaction, action: Action) -> None:
    assert interaction.command
    await interaction.client.boundary.run(interaction, interaction.command.name, action)


def _person(user: discord.User | None) -> Person | None:
    return Person(user.id, user.display_name) if user else None


@app_commands.command(description=N_("Start a game in this channel"))
@app_commands.describe(
    mode=N_("Together, a race or a duel (default: open)"),
    preset=N_("The kind of code"),
    length=N_("Slots in the code"),
    symbols=N_("How many digits (2-10) or colours (2-8) there are to choose from"),
    repeats=N_("Whether a symbol may appear more than once"),
    tries=N_("Guesses allowed (default: 100, or 12 each in a race or duel)"),
    minutes=N_("Time limit for an open game, a race's round, or a duel's turn"),
    rounds=N_("Make the race a match of several rounds"),
    rival=N_("Race or duel the computer"),
    opponent=N_("The member you challenge to a duel (default: anyone may accept)"),
)
@_choices(mode=_MODES, preset=_PRESETS, rival=LEVELS)
async def newgame(
    interaction: Interaction,
    mode: str | None = None,
    preset: str | None = None,
    length: Range[int, LENGTHS[0], LENGTHS[-1]] | None = None,
    symbols: Range[int, 2, len(DIGITS)] | None = None,
    repeats: bool | None = None,
    tries: Range[int, 1, rules.TRIES[-1]] | None = None,
    minutes: Range[int, 1, rules.MINUTES[-1]] | None = None,
    rounds: Range[int, 1, rules.ROUNDS[-1]] | None = None,
    rival: str | None = None,
    opponent: discord.User | None = None,
) -> None:
    async def start(call: Call) -> None:
        if opponent and opponent.bot:
            raise BadOpponent
        chosen = Mode(mode) if mode else None
        code, limits = (preset, length, symbols, repeats), (tries, minutes, rounds)
        options = Options(chosen, *code, *limits, cast(Level | None, rival), bool(opponent))
        await play.new_game(call, options, _person(opponent))

    await _run(interaction, start)


@app_commands.command(description=N_("Guess the secret code"))
@app_commands.describe(code=N_("Your guess, such as 0123 or RGGB"))
@_suggested("code", suggestions.guess)
async def guess(interaction: Interaction, code: str) -> None:
    await _run(interaction, lambda call: play.guess(call, code))


@app_commands.command(description=N_("Vote to end this game, or leave a race or duel"))
async def giveup(interaction: Interaction) -> None:
    await _run(interaction, play.give_up)


@app_commands.command(description=N_("Show the game so far, or the last result"))
async def board(interaction: Interaction) -> None:
    await _run(interaction, play.show_board)


@app_commands.command(description=N_("Get a hint for this game"))
@app_commands.describe(level=N_("How much help (default: nudge)"))
@_choices(level=_HINTS)
async def hint(interaction: Interaction, level: str = "nudge") -> None:
    await _run(interaction, lambda call: coach.hint(call, best=level == "guess"))


@app_commands.command(description=N_("See what you could have done better in the last game"))
@app_commands.describe(player=N_("Review someone else's board"))
async def review(interaction: Interaction, player: discord.User | None = None) -> None:
    await _run(interaction, lambda call: coach.review(call, player.id if player else None))


@app_commands.command(name="daily", description=N_("Play today's code on your own private board"))
@app_commands.describe(code=N_("Your guess: 4 different digits"))
@_suggested("code", suggestions.daily)
async def daily_code(interaction: Interaction, code: str | None = None) -> None:
    await _run(interaction, lambda call: daily.play(call, code))


@app_commands.command(description=N_("Show games, wins, streaks and rating"))
@app_commands.describe(player=N_("Whose statistics (default: yours)"))
async def stats(interaction: Interaction, player: discord.User | None = None) -> None:
    await _run(interaction, lambda call: records.stats(call, _person(player)))


@app_commands.command(description=N_("Show this server's best players"))
@app_commands.describe(
    board=N_("What to rank by (default: rating)"),
    period=N_("For wins and daily codes (default: all time)"),
)
@_choices(board=KINDS, period=PERIODS)
async def leaderboard(
    interaction: Interaction, board: str | None = None, period: str | None = None
) -> None:
    # Ratings have no periods, so a period alone asks for wins.
    kind = cast(Kind, board or ("wins" if period else "rating"))
    span = cast(Period, period or "all")
    await _run(interaction, lambda call: records.leaderboard(call, kind, span))


@app_commands.command(description=N_("Show or change this server's settings"))
@app_commands.default_permissions(manage_guild=True)
@app_commands.describe(
    timezone=N_("Where midnight brings the next daily code"),
    preset=N_("The kind of code that a new game has by default"),
    language=N_("The language of public boards"),
)
@_choices(preset=_PRESETS, language={AUTOMATIC: SAME_AS_DISCORD, **LANGUAGES})
@_suggested("timezone", suggestions.timezone)
async def settings(
    interaction: Interaction,
    timezone: str | None = None,
    preset: str | None = None,
    language: str | None = None,
) -> None:
    wanted = ScopeSettings(timezone, preset, language)
    await _run(interaction, lambda call: account.settings(call, wanted))


@app_commands.command(description=N_("See, download or erase your data"))
async def privacy(interaction: Interaction) -> None:
    await _run(interaction, account.show_data)


@app_commands.command(name="help", description=N_("How to play"))
async def show_help(interaction: Interaction) -> None:
    await _run(interaction, help.show_help)


COMMANDS: list[app_commands.Command[Any, ..., None]] = [
    *(newgame, guess, giveup, board, hint, review),
    *(daily_code, stats, leaderboard, settings, privacy, show_help),
]
