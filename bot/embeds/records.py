"""Statistics and leaderboards."""

from collections import Counter

from bot.service.leaderboards import PLACES, Kind, Leaders, Period, Ranked
from bot.service.records import Stats

from . import phrases
from .language import N_, _, ngettext
from .screen import CustomId, Screen, heading, lines, page_buttons, page_number, paragraphs

KINDS = {"rating": N_("Rating"), "wins": N_("Wins"), "daily": N_("Daily codes")}
PERIODS = {"week": N_("Last 7 days"), "month": N_("Last 30 days"), "all": N_("All time")}
_LONGEST_BAR = 12
_LAST_BAR = 12


def stats_screen(name: str, stats: Stats) -> Screen:
    title, who = heading("📊 " + _("Statistics")), f"**{phrases.plain(name)}**"
    if not stats.games and not any(stats.dailies):
        return Screen(title, lines(who, _("No results here yet. Try /newgame or /daily.")))
    if stats.rating is None:
        rating = _("Rating: none yet. Race or duel someone to get one.")
    else:
        rating = _("Rating: {rating}").format(rating=stats.rating)
    totals = lines(
        who,
        _("Games: {games} · Wins: {wins}").format(games=stats.games, wins=stats.wins),
        _("Win streak: {0} (best {1})").format(*stats.win_streaks),
        _("Daily codes solved: {0} of {1}").format(*stats.dailies),
        _("Daily streak: {0} (best {1})").format(*stats.daily_streaks),
        rating,
    )
    means = [
        _("{preset}: {mean} (computer {computer})").format(
            preset=f"`{m.preset}`", mean=f"**{m.mean:.2f}**", computer=f"{m.computer:.2f}"
        )
        for m in stats.means
    ]
    chart = _chart(stats.guess_counts) if stats.guess_counts else None
    text = paragraphs(totals, lines(_("**Mean guesses**"), *means) if means else None, chart)
    footer = _("Guess counts come from codes cracked alone, without hints.")
    return Screen(title, text, footer=footer if stats.guess_counts else None)


def _chart(guess_counts: Counter[int]) -> str:
    bars = Counter(min(guesses, _LAST_BAR) for guesses in guess_counts.elements())
    rows = []
    for guesses in range(min(bars), max(bars) + 1):
        bar = "█" * -(-bars[guesses] * _LONGEST_BAR // max(bars.values()))
        rows.append(f"{guesses:2}{'+' if guesses == _LAST_BAR else ' '}│{bar} {bars[guesses]}")
    return lines(_("**Codes cracked, by guesses taken**"), "```", *rows, "```")


def leaderboard_screen(leaders: Leaders, kind: Kind, period: Period, name: str) -> Screen:
    title = "🏆 " + _(KINDS[kind]) + ("" if kind == "rating" else " · " + _(PERIODS[period]))
    shown, own, page, pages = leaders
    if own is None:
        how = {
            "rating": _("Race or duel someone to get on this board: /newgame"),
            "wins": _("Win a game to get on this board: /newgame"),
            "daily": _("Solve a daily code to get on this board: /daily"),
        }[kind]
        below = lines(f"➖ **{phrases.plain(name)}** · " + _("not ranked yet"), how)
    else:
        below = "" if own in shown else _line(own, kind, is_own=True)
    text = paragraphs(lines(*(_line(ranked, kind, ranked == own) for ranked in shown)), below)
    paging = page_buttons(CustomId("leaders", detail=f"{kind}.{period}."), page, pages)
    return Screen(heading(title), text, buttons=[paging], footer=page_number(page, pages))


def _line(ranked: Ranked, kind: Kind, is_own: bool) -> str:
    _player, name, n, guesses = ranked.tally
    if kind == "rating":
        result = str(n)
    elif kind == "wins":
        result = ngettext("{n} win", "{n} wins", n).format(n=n)
    else:
        result = _("{n} solved, mean {mean}").format(n=n, mean=f"{guesses / n:.1f}")
    line = f"{phrases.plain(name, 20)} · {result}"
    place = phrases.medal(ranked.place) if ranked.place <= PLACES else f"`{PLACES}+`"
    return f"{place} **{line}**" if is_own else f"{place} {line}"
