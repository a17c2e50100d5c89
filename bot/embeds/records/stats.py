"""The screen of /stats."""

from collections import Counter
from statistics import fmean

from bot.service.records.stats import FOR_A_TREND, Solves, Stats

from ..kit import phrases
from ..kit.chart import chart
from ..kit.language import _
from ..kit.screen import CustomId, Menu, Screen, heading, lines, paragraphs

_STEADY_WITHIN = 0.25  # guesses


def stats_screen(stats: Stats, preset: str = "") -> Screen:
    """A player's statistics, with a chart of `preset` or else of their most cracked one."""
    name = phrases.name(None) if stats.name is None else phrases.plain(stats.name)
    title, who = heading("📊 " + _("Statistics")), f"**{name}**"
    if not stats.games and not any(stats.dailies):
        return Screen(title, lines(who, _("No results here yet. Try /newgame or /daily.")))
    totals = lines(
        who,
        _("Games: {games} · Wins: {wins}").format(games=stats.games, wins=stats.wins),
        _("Win streak: {0} (best {1})").format(*stats.win_streaks),
        _("Daily codes solved: {0} of {1}").format(*stats.dailies),
        _("Daily streak: {0} (best {1})").format(*stats.daily_streaks),
        _rating(stats),
        _("👑 Seasons won: {n}").format(n=stats.seasons_won) if stats.seasons_won else None,
    )
    provisional = phrases.provisional() if stats.rating is not None and stats.provisional else None
    if not stats.solves:
        return Screen(title, totals, footer=provisional)
    charted = max(stats.solves, key=lambda one: (one.preset == preset, len(one.guesses)))
    caption = _("**Codes cracked, by guesses taken**") + f" · `{charted.preset}`"
    text = paragraphs(
        totals,
        lines(_("**Mean guesses**"), *map(_mean, stats.solves)),
        lines(caption, chart(Counter(charted.guesses)), _trend(charted)),
    )
    footer = lines(provisional, _("Guess counts come from presets cracked alone, without hints."))
    others = tuple((one.preset, one.preset) for one in stats.solves if one is not charted)
    menu = Menu(CustomId("stats", stats.player), _("Chart another kind of code"), others)
    return Screen(title, text, footer=footer, menu=menu if others else None)


def _rating(stats: Stats) -> str:
    if stats.rating is None:
        return _("Rating: none yet. Race or duel someone to get one.")
    return _("Rating: {rating}").format(rating=f"{stats.rating}{'?' * stats.provisional}")


def _mean(solves: Solves) -> str:
    """The line with the player's mean guesses on one preset, beside the computer's."""
    return _("{preset}: {mean} (computer {computer})").format(
        preset=f"`{solves.preset}`",
        mean=f"**{fmean(solves.guesses):.2f}**",
        computer=f"{solves.computer:.2f}",
    )


def _trend(solves: Solves) -> str:
    """Say whether the player is improving on one preset, or when that will show."""
    if (trend := solves.trend) is None:
        return _("A trend shows after {n} codes of this kind.").format(n=FOR_A_TREND)
    if abs(trend.now - trend.before) <= _STEADY_WITHIN:
        verdict = _("➡️ Steady")
    else:
        verdict = _("📈 Improving") if trend.now < trend.before else _("📉 Slipping")
    text = _("Mean of the last {n}: {now}. The {n} before: {before}.")
    means = {"now": f"{trend.now:.1f}", "before": f"{trend.before:.1f}"}
    return lines(f"**{verdict}**", text.format(n=trend.solves, **means))
