"""Leaderboards, and the champions of past seasons."""

from collections.abc import Iterable

from bot.core import ladder
from bot.service.records.counting import PERIOD_DAYS
from bot.service.records.leaderboards import DAYS_AGO, PLACES, Champions, Leaders, Ranked

from ..kit import phrases
from ..kit.language import N_, _, ngettext
from ..kit.screen import CustomId, Screen, heading, lines, page_buttons, page_number, paragraphs

CHAMPIONS = "champions"
LEADERBOARD_TITLES = {
    "rating": N_("Rating"),
    "wins": N_("Wins"),
    "daily": N_("Daily codes"),
    CHAMPIONS: N_("Past champions"),
}
PERIODS = {
    "today": N_("Today"),
    "yesterday": N_("Yesterday"),
    "week": N_("Last {week} days"),
    "month": N_("Last {month} days"),
    "season": N_("This season"),
    "all": N_("All time"),
}


def leaderboard_screen(leaders: Leaders, name: str) -> Screen:
    """A page of a leaderboard, with the caller's own standing. `name` is the caller's."""
    kind, period, shown, own, page, pages, season = leaders
    if kind == "rating":
        when = phrases.season(season) if season > 1 else None
    else:
        when = _(PERIODS[period]).format(**PERIOD_DAYS)
    if own is None:
        how = {
            "rating": _("Race or duel someone to get on this board: /newgame"),
            "wins": _("Win a game to get on this board: /newgame"),
            "daily": _("Solve a daily code to get on this board: /daily"),
        }[kind]
        below = f"➖ **{phrases.plain(name)}** · " + _("not ranked yet")
        below = _("You are not on this board.") if period == "yesterday" else lines(below, how)
    else:
        below = "" if own in shown else _line(leaders, own)
    title = " · ".join(filter(None, ("🏆 " + _(LEADERBOARD_TITLES[kind]), when)))
    paging = page_buttons(CustomId("leaders", detail=f"{kind}.{period}."), page, pages)
    footer = lines(what_counts(leaders), page_number(page, pages))
    fits = kind != "rating" or period in ("season", "all")
    headline = lines(heading(title), None if fits else _no_period())
    return Screen(
        headline, paragraphs(table(leaders, shown), below), buttons=[paging], footer=footer
    )


def champions_screen(champions: Champions, period: str | None = None) -> Screen:
    shown, page, pages = champions
    rows = (f"{phrases.season(season)} · 👑 {phrases.plain(name, 20)}" for season, name in shown)
    text = lines(*rows) or _("No champions yet. A manager closes a season with `/moderate season`.")
    paging = page_buttons(CustomId("leaders", detail=f"{CHAMPIONS}.all."), page, pages)
    title = heading("🏆 " + _(LEADERBOARD_TITLES[CHAMPIONS]))
    headline = lines(title, None if period in (None, "all") else _no_period())
    return Screen(headline, text, buttons=[paging], footer=page_number(page, pages))


def _no_period() -> str:
    return _("This board takes no `period`. Wins and daily codes do.")


def table(leaders: Leaders, shown: Iterable[Ranked]) -> str:
    """The `shown` lines of a leaderboard, as text."""
    return lines(*(_line(leaders, ranked) for ranked in shown))


def what_counts(leaders: Leaders) -> str | None:
    """A leaderboard's footnote: which wins count, or what a provisional rating is."""
    if leaders.kind == "wins":
        text = _(
            "Counts wins on presets without a hint. Each day, at most {alone} won alone "
            "and {pair} between the same two people count."
        )
        return text.format(alone=ladder.ALONE_A_DAY, pair=ladder.PAIR_A_DAY)
    listed = filter(None, (*leaders.shown, leaders.own))
    return phrases.provisional() if any(one.tally.provisional for one in listed) else None


def _line(leaders: Leaders, ranked: Ranked) -> str:
    _player, name, n, guesses, provisional = ranked.tally
    if leaders.kind == "rating":
        result = f"{n}?" if provisional else str(n)
    elif leaders.kind == "wins":
        result = ngettext("{n} win", "{n} wins", n).format(n=n)
    elif leaders.period in DAYS_AGO:
        result = phrases.guesses(guesses)
    else:
        result = _("{n} solved, mean {mean}").format(n=n, mean=f"{guesses / n:.1f}")
    line = f"{phrases.plain(name, 20)} · {result}"
    place = phrases.medal(ranked.place) if ranked.place <= PLACES else f"`{PLACES}+`"
    return f"{place} **{line}**" if ranked == leaders.own else f"{place} {line}"
