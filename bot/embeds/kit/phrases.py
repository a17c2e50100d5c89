"""The small pieces that every screen is written with: names, codes, clues and times."""

import re
import unicodedata
from bisect import bisect_left
from datetime import date
from functools import lru_cache
from itertools import accumulate

from bot.core import ladder
from bot.core.board import Board
from bot.core.game import COMPUTER, Person, Player, Unrated
from bot.solver.answers import is_proven

from .language import N_, _, ngettext
from .screen import Accent

LEVELS = {"easy": N_("easy"), "normal": N_("normal"), "perfect": N_("perfect")}

_UNRATED = {
    Unrated.CHANGED_CODE: N_("Not rated: the preset was changed."),
    Unrated.TOO_FEW: N_("Not rated: that takes two people who play from the start."),
    Unrated.NOBODY_SOLVED: N_("Not rated: nobody solved it without a hint."),
    Unrated.SAME_PAIR: N_("Not rated: games between the same two count {n} times a day."),
    Unrated.BARRED: N_("Not rated: a moderator has barred a player."),
    Unrated.NOT_MENTIONED: N_("Not rated: time ran out, and I could not send a reminder here."),
}

WHOLE_NAME = 64
"""Columns for the longest name that Discord allows, in wide characters."""

_MARKDOWN = re.compile(r"[\\*_~|`\[\]]|^[-#>+]")
# A zero-width space after these breaks up mentions, timestamps, emoji codes, links and commands.
_MAGIC = re.compile(r"[@<:/]|\.(?=\S)|(?<=\d)\.")
_JOINER = "\u200d"


def visible(text: str, width: int) -> str:
    """Cut text to one line of at most `width` columns, without control or direction characters."""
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
    """Escape someone's own text, so that Discord makes no ping, markdown or link of it."""
    safe = _MAGIC.sub("\\g<0>\u200b", _MARKDOWN.sub(r"\\\g<0>", visible(text, width)))
    # A right-to-left name would pull the numbers beside it out of order.
    if any(unicodedata.bidirectional(char) in ("R", "AL") for char in safe):
        return f"\u2068{safe}\u2069"
    return safe


def name(player: Player | Person | None, width: int = WHOLE_NAME) -> str:
    """A player's name, safe to show, or the words for the computer or for an erased player."""
    if player is None or player.id < 0:
        return visible(_("Former player"), width)
    return "🤖 " + _("Computer") if player.id == COMPUTER else plain(player.name, width)


def guesses(n: int) -> str:
    return ngettext("{n} guess", "{n} guesses", n).format(n=n)


def tries_left(n: int) -> str:
    return ngettext("{n} try left", "{n} tries left", n).format(n=n)


def when(moment: float) -> str:
    """A timestamp that Discord shows as a running "in 2 minutes", in each reader's language.

    For a moment to come, use it only in a message that will be edited. See `boards/times.py`.
    """
    return f"<t:{round(moment)}:R>"


def time_of_day(moment: float) -> str:
    """A timestamp that Discord shows as "14:05:30", by each reader's clock."""
    return f"<t:{round(moment)}:T>"


def hour_and_minute(moment: float) -> str:
    """A timestamp that Discord shows as "14:00", by each reader's clock."""
    return f"<t:{round(moment)}:t>"


def date_and_time(moment: float) -> str:
    return f"<t:{round(moment)}:f>"


def next_code(moment: float) -> str:
    return _("Next code: {time}").format(time=date_and_time(moment))


def continued() -> str:
    return _("Continued below ↓")


def wins(player: Player) -> str:
    """The sentence that names the winner."""
    text = _("**{name}** wins!").format(name=name(player))
    return text if player.id == COMPUTER else "🎉 " + text


def with_hint(hinted: bool) -> str | None:
    return _("💡 With the help of a hint.") if hinted else None


def stopped(board: Board) -> str:
    """The sentence that says that a moderator stopped the game."""
    if board.ended_by is None:
        return _("A moderator stopped the game. It counts for nobody.")
    text = _("**{name}**, a moderator, stopped the game. It counts for nobody.")
    return text.format(name=name(board.ended_by))


def taken_out(board: Board) -> str | None:
    """The sentence for a game that ended because a moderator barred a player, or else None."""
    player = board.player(board.ended_by.id) if board.ended_by else None
    if player is None or not player.taken_out:
        return None
    return _("{name} was taken out by a moderator.").format(name=name(player))


def voided(by: Person) -> str:
    """The sentence that says which moderator took a result off the records."""
    text = _("🚫 **{name}**, a moderator, took this result off the records. It counts for nobody.")
    return text.format(name=name(by))


def ending_accent(board: Board) -> Accent:
    """The colour of an ended game: green if a person won, and otherwise red."""
    return Accent.WON if any(p.id != COMPUTER for p in board.winners) else Accent.LOST


def rival_note(board: Board) -> str | None:
    """The line that gives the computer rival's level, or None if there is no rival."""
    if not (level := board.rules.rival):
        return None
    if level == "perfect" and not is_proven(board.rules.space):
        return _("Rival: perfect (the best play known; none is proven for this code).")
    return _("Rival: {level}.").format(level=_(LEVELS[level]))


def rating(player: Player) -> str | None:
    """A player's new rating and its change, such as "⭐1012 (+12)", or None if unrated."""
    if player.rating_change is None:
        return None
    return f"⭐{player.rating} ({player.rating_change:+})"


def rating_note(board: Board) -> str | None:
    """The legend of an ended game's ratings, or why it has none."""
    if board.unrated:
        return _(_UNRATED[board.unrated]).format(n=ladder.PAIR_A_DAY)
    rated = any(player.rating_change is not None for player in board.players)
    return _("⭐ rating, and its change") if rated else None


def provisional() -> str:
    """The legend of the "?" after a provisional rating."""
    text = _(
        "? marks a provisional rating: it settles after {games} games against {people} people."
    )
    return text.format(games=ladder.GAMES_TO_SETTLE, people=ladder.OPPONENTS_TO_SETTLE)


def season(number: int) -> str:
    return _("Season {n}").format(n=number)


def day(number: int, date: date | None) -> str:
    """A daily code's number and date, such as "#12 · 3 May".

    The date is the server's, as text. Discord's timestamps would move it to each reader's zone.
    """
    return f"#{number}" if date is None else f"#{number} · {day_and_month(date)}"


def day_and_month(date: date) -> str:
    month = _("Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec").split()[date.month - 1]
    return _("{day} {month}").format(day=date.day, month=month)


def medal(place: int) -> str:
    """A medal for the first three places, and the number for any other."""
    return {1: "🥇", 2: "🥈", 3: "🥉"}.get(place) or f"`{place:02}`"
