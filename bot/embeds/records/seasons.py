"""Closing a season: the question, and the podium that the channel gets."""

from discord import ButtonStyle

from bot.service.records.leaderboards import LINES_A_PAGE, Leaders

from ..kit import phrases
from ..kit.language import _
from ..kit.screen import Accent, Button, CustomId, Screen, heading, lines, paragraphs
from .leaderboards import LEADERBOARD_TITLES, table, what_counts


def season_question(podium: Leaders) -> Screen:
    """Ask a manager to confirm closing the season, and show the podium that it would have."""
    text = _(
        "I will post this podium here. Then every rating and the season's leaderboards start "
        "afresh. Past champions and all-time statistics stay. It cannot be undone."
    )
    sure = CustomId("season_confirm", detail=str(podium.season))
    yes = Button(_("Yes, close the season"), sure, ButtonStyle.danger)
    title = heading(_("Close season {n}?").format(n=podium.season))
    buttons = [[yes, Button(_("Cancel"), CustomId("cancel"))]]
    return Screen(lines(title, text), _podium(podium), buttons=buttons, footer=what_counts(podium))


def season_answer(closed: int) -> Screen:
    """Tell the manager that the season after `closed` has begun."""
    return Screen(_("Season {n} has begun.").format(n=closed + 1))


def closing_screen(podium: Leaders) -> Screen:
    """The public post that ends a season, with its champions and podium."""
    champions = [tally.name for place, tally in podium.shown if place == 1]
    names = ", ".join(f"**{phrases.plain(name, 20)}**" for name in champions[:LINES_A_PAGE])
    names += f" +{more}" if (more := len(champions) - LINES_A_PAGE) > 0 else ""
    title = heading("🏆 " + _("Season {n} is over").format(n=podium.season))
    begun = _("Season {n} has begun.").format(n=podium.season + 1)
    text = paragraphs(_podium(podium), lines(begun, _("Everyone starts level: /newgame")))
    return Screen(
        lines(title, names and f"👑 {names}"), text, Accent.WON, footer=what_counts(podium)
    )


def _podium(podium: Leaders) -> str:
    if not podium.shown:
        return _("Nobody was ranked in this season.")
    shown, tied = podium.shown[:LINES_A_PAGE], podium.shown[LINES_A_PAGE:]
    more = _("…and {n} more").format(n=len(tied)) if tied else None
    return lines(heading(_(LEADERBOARD_TITLES[podium.kind])), table(podium, shown), more)
