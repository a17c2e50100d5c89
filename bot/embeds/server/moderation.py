"""What a moderator sees in private. The channel hears of a stop or a void on the game's board."""

from collections.abc import Sequence

from discord import ButtonStyle

from bot.core.game import COMPUTER
from bot.core.refusal import Refusal
from bot.service.server.moderation import BARS_LISTED, Bars, Recorded

from ..kit import phrases
from ..kit.language import _
from ..kit.screen import Button, CustomId, Menu, Screen, heading, lines, paragraphs
from ..modes import EMBEDS

_NAMED = 3  # players named in a result's line of the menu


class BotsDoNotPlay(Refusal): ...


def results_screen(results: Sequence[Recorded], note: str | None = None) -> Screen:
    """A menu of the channel's results, from which a moderator picks one to void."""
    options = tuple((str(one.board.game), _label(one)) for one in results)
    text = _("Which of this channel's results should come off the records? I will ask to confirm.")
    return Screen(lines(note, text), menu=Menu(CustomId("void"), _("Pick a result"), options))


def voided_screen(left: Sequence[Recorded]) -> Screen:
    """Confirm a void, and offer the remaining results, because a cheat seldom wins just once."""
    done = heading(_("That result is off the records."))
    return results_screen(left, done) if left else Screen(done)


def void_question(result: Recorded, moves_ratings: bool, reopens_podium: bool) -> Screen:
    """Show a result's board, say what voiding it would do, and ask to confirm."""
    board = result.board
    shown = EMBEDS[board.rules.mode].screen(board, most=4)
    text = lines(
        heading(_("Void this result?")) + " · " + phrases.when(result.ended_at),
        _("It comes off everyone's record, and the channel is told that you did it."),
        _("Its rating changes are taken back.")
        if moves_ratings
        else _("It moved no rating in this season, so ratings stay as they are."),
        _("Its season is closed, and that podium is decided again without it.")
        if reopens_podium
        else None,
        _("It cannot be undone."),
    )
    yes = Button(_("Yes, void it"), CustomId("void_confirm", board.game), ButtonStyle.danger)
    no = Button(_("No, back to the list"), CustomId("void_list"))
    return shown._replace(headline=paragraphs(text, shown.headline), buttons=[[yes, no]])


def bar_screen(name: str, barred: bool, bars: Bars) -> Screen:
    """Confirm that a member was barred or let back in, and list who is barred."""
    if barred:
        text = _(
            "**{name}** is barred: they cannot play in this server, and are off its leaderboards. "
            "Their results are kept. They have left any game that they were in."
        )
    elif bars.changed:
        text = _("**{name}** can play again, and is back on the leaderboards.")
    else:
        text = _("**{name}** was not barred.")
    listed = " ".join(f"<@{member}>" for member in bars.barred[:BARS_LISTED])
    listed += " …" if len(bars.barred) > BARS_LISTED else ""
    everyone = _("Barred here: {members}").format(members=listed) if listed else None
    rivals = _("You were playing against them, so you are out of that game too, unrated.")
    text = lines(text.format(name=phrases.plain(name)), rivals if bars.was_a_rival else None)
    return Screen(paragraphs(text, everyone))


def cancelled_screen() -> Screen:
    return Screen(_("Nothing was changed."))


def _label(result: Recorded) -> str:
    """A result's line in the menu: its age, its players with winners first, and its title.

    A menu shows no markdown and no running time.
    """
    board = result.board
    people = sorted(board.players, key=lambda player: player not in board.winners)
    names = [
        "🏆" * (player in board.winners)
        + (phrases.visible(player.name, 12) if player.id > COMPUTER else phrases.name(player, 12))
        for player in people[:_NAMED]
    ]
    more = f" +{len(people) - _NAMED}" if len(people) > _NAMED else ""
    title = EMBEDS[board.rules.mode].title(board)
    return phrases.visible(f"{_ago(result.age)} · {', '.join(names)}{more} · {title}", 90)


def _ago(seconds: float) -> str:
    if (minutes := max(0, int(seconds // 60))) < 60:
        return _("{n} min ago").format(n=minutes)
    if minutes < 48 * 60:
        return _("{n} h ago").format(n=minutes // 60)
    return _("{n} d ago").format(n=minutes // (24 * 60))
