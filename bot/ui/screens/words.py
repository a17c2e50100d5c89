"""The small pieces that every screen is written with: names, codes, clues and times."""

import re
import unicodedata
from bisect import bisect_left
from collections.abc import Iterable
from functools import lru_cache
from itertools import accumulate

from bot.core.board import Board
from bot.core.codes import DIGITS, CodeSpace
from bot.core.game import COMPUTER, Player
from bot.core.scoring import Clue
from bot.solver.answers import is_proven

from ..language import N_, _, ngettext
from .screen import Accent

BALLS = dict(zip("RYGBOPWK", "🔴🟡🟢🔵🟠🟣⚪⚫", strict=True))
_TO_BALLS = str.maketrans("".join(BALLS), "".join(BALLS.values()), DIGITS)
_COLOUR_NAMES = {
    "R": N_("red"),
    "Y": N_("yellow"),
    "G": N_("green"),
    "B": N_("blue"),
    "O": N_("orange"),
    "P": N_("purple"),
    "W": N_("white"),
    "K": N_("black"),
}
LEVELS = {"easy": N_("easy"), "normal": N_("normal"), "perfect": N_("perfect")}

WHOLE_NAME = 64
"""Columns for the longest name that Discord allows, in wide characters."""

_MARKDOWN = re.compile(r"[\\*_~|`\[\]]|^[-#>+]")
# Mentions, timestamps, emoji codes, links and commands all fall apart at these characters.
_MAGIC = re.compile(r"[@<:/]|\.(?=\S)|(?<=\d)\.")
_JOINER = "\u200d"


def visible(text: str, width: int) -> str:
    """One line of at most `width` columns, with nothing in it that steers other text."""
    kept = "".join(
        char
        for char in " ".join(text.split())
        if char == _JOINER or unicodedata.category(char) not in ("Cc", "Cf", "Cs")
    )
    columns = list(accumulate(1 + (unicodedata.east_asian_width(c) in "WF") for c in kept))
    if kept and columns[-1] > width:
        kept = kept[: bisect_left(columns, width)] + "…"
    return kept.strip() or "?"


@lru_cache(maxsize=1024)
def plain(text: str, width: int = WHOLE_NAME) -> str:
    """Someone's own text, so that Discord shows it as text: no ping, no markdown, no link."""
    safe = _MAGIC.sub("\\g<0>\u200b", _MARKDOWN.sub(r"\\\g<0>", visible(text, width)))
    # A right-to-left name would pull the numbers beside it out of order.
    if any(unicodedata.bidirectional(char) in ("R", "AL") for char in safe):
        return f"\u2068{safe}\u2069"
    return safe


def name(player: Player | None, width: int = WHOLE_NAME) -> str:
    if player is None or player.id < 0:
        return _("Former player")
    return "🤖 " + _("Computer") if player.id == COMPUTER else plain(player.name, width)


def game_name(space: CodeSpace) -> str:
    return _("Mastermind") if space.colours else _("Bulls and Cows")


def balls(code: str) -> str:
    return code.translate(_TO_BALLS)


def colour(symbol: str) -> str:
    return f"{BALLS[symbol]} {_(_COLOUR_NAMES[symbol])} ({symbol})"


def code(symbols: str) -> str:
    """Colours as emoji and letters, so that they read without colour too."""
    return f"{balls(symbols)} `{symbols}`".lstrip()


def code_in_text(symbols: str) -> str:
    """Balls start a line, or a phone would break the code wherever the sentence wraps."""
    return ("\n" if balls(symbols) else "") + code(symbols)


def shape(space: CodeSpace) -> str:
    """Such as "4 different digits"."""
    n = space.length
    if space.colours and space.repeats:
        text = ngettext("{n} peg, repeats allowed", "{n} pegs, repeats allowed", n)
    elif space.colours:
        text = ngettext("{n} peg, all different", "{n} pegs, all different", n)
    elif space.repeats:
        text = ngettext("{n} digit, repeats allowed", "{n} digits, repeats allowed", n)
    else:
        text = ngettext("{n} different digit", "{n} different digits", n)
    return text.format(n=n)


def palette(space: CodeSpace) -> str:
    if space.colours:
        return " ".join(BALLS[symbol] + symbol for symbol in space.symbols)
    return f"0–{space.symbols[-1]}"


def describe(space: CodeSpace) -> str:
    return (
        f"{shape(space)}\n{palette(space)}"
        if space.colours
        else f"{shape(space)} ({palette(space)})"
    )


def headline(clue: Clue, space: CodeSpace) -> str:
    """Such as "1 bull, 2 cows (1A2B)"."""
    if space.colours:
        bulls = ngettext("{n} hit", "{n} hits", clue.bulls)
        cows = ngettext("{n} pseudo-hit", "{n} pseudo-hits", clue.cows)
    else:
        bulls = ngettext("{n} bull", "{n} bulls", clue.bulls)
        cows = ngettext("{n} cow", "{n} cows", clue.cows)
    return _("{bulls}, {cows} ({notation})").format(
        bulls=bulls.format(n=clue.bulls), cows=cows.format(n=clue.cows), notation=clue
    )


def icons(space: CodeSpace) -> tuple[str, str]:
    # Translated, because most languages do not call the clues after cattle.
    return (_("🎯"), _("🔀")) if space.colours else (_("🐂"), _("🐄"))


def legend(space: CodeSpace) -> str:
    if space.colours:
        return _("🎯 hit: right colour, right slot\n🔀 pseudo-hit: right colour, wrong slot")
    return _("🐂 bull: right digit, right slot\n🐄 cow: right digit, wrong slot")


def row(number: int, guess: str, clue: Clue, space: CodeSpace) -> str:
    """Number and code are in code spans, where characters are equally wide, so rows line up."""
    bull, cow = icons(space)
    return f"`{number:02}` {code(guess)} {bull}{clue.bulls} {cow}{clue.cows}"


def guesses(n: int) -> str:
    return ngettext("{n} guess", "{n} guesses", n).format(n=n)


def tries_left(n: int) -> str:
    return ngettext("{n} try left", "{n} tries left", n).format(n=n)


def codes_left(n: int) -> str:
    return ngettext("{n} code is still possible.", "{n} codes are still possible.", n).format(n=n)


def when(moment: float) -> str:
    """Each reader's Discord shows this as a running "in 2 minutes", in their language."""
    return f"<t:{round(moment)}:R>"


def ends(moment: float) -> str:
    return _("Ends {when}").format(when=when(moment))


def time_runs_out(moment: float) -> str:
    return _("Time runs out {when}.").format(when=when(moment))


def secret_was(secret: str) -> str:
    return _("The code was {code}.").format(code=code_in_text(secret))


def wins(player: Player) -> str:
    text = _("**{name}** wins!").format(name=name(player))
    return text if player.id == COMPUTER else "🎉 " + text


def ending_accent(board: Board) -> Accent:
    return Accent.WON if any(p.id != COMPUTER for p in board.winners) else Accent.LOST


def rival_note(board: Board) -> str | None:
    if not (level := board.rules.rival):
        return None
    if level == "perfect" and not is_proven(board.rules.space):
        return _("Rival: perfect (the best play known; none is proven for this code).")
    return _("Rival: {level}.").format(level=_(LEVELS[level]))


def rating(player: Player) -> str | None:
    if player.rating_change is None:
        return None
    return f"⭐{player.rating} ({player.rating_change:+})"


def rating_legend(players: Iterable[Player]) -> str | None:
    rated = any(player.rating_change is not None for player in players)
    return _("⭐ rating, and its change") if rated else None


def medal(place: int) -> str:
    return {1: "🥇", 2: "🥈", 3: "🥉"}.get(place) or f"`{place:02}`"
