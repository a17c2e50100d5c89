"""A race's list of racers: a line each, while it is on and on the podium."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import partial
from typing import TypeVar

from bot.core.board import Board
from bot.core.game import Ending, Phase, Player, Presence
from bot.core.modes.race import RaceBoard
from bot.core.modes.racing.placings import Placing, is_late

from ..kit import phrases
from ..kit.language import N_, _, ngettext
from ..kit.screen import DESCRIPTION_LIMIT, Screen, lines, paragraphs, size

T = TypeVar("T")

ON_A_PHONE = 10
"""The most racers and rows that leave the headline in sight on a phone."""
# Room is left for command mentions, the title, and what follows the list.
_IN_DESCRIPTION = DESCRIPTION_LIMIT - 500
_IN_A_FIELD = 900
_NOT_PLAYING = {
    Presence.WARNED: ("⏰", N_("reminded")),
    Presence.AWAY: ("💤", N_("away")),
    Presence.HOSTING: ("👋", N_("host")),
}


def with_progress(screen: Screen, board: Board) -> Screen:
    """Add how far each racer is, in order of arrival so that no line jumps about."""
    return _with_list(screen, board.players, partial(_progress, board))


def with_places(screen: Screen, board: RaceBoard, after: str | None) -> Screen:
    """Add the racers by place, then `after`, and a footer on what decided their places."""
    ranked = board.placings
    timed = _split_by_time(ranked)
    footer = lines(
        screen.footer,
        _("⏱ Equal totals go to whoever took less time, counted from each round's start.")
        if timed
        else None,
        _("💡 Took a hint: ranked after those who solved without one, and rated as not solving.")
        if any(placing.player.assisted for placing in ranked)
        else None,
        phrases.rating_note(board),
    )
    screen = _with_list(screen._replace(footer=footer), ranked, partial(_placing, board, timed))
    return screen._replace(more=[*screen.more, after]) if after else screen


def how_done(board: Board, player: Player) -> str | None:
    """How a racer's round has ended, in words, or None if they can still guess."""
    guesses, solved, _seconds = player.in_round(board.round)
    if player.left:
        return _how_left(player)
    if solved:
        return ngettext("Solved in {n} guess", "Solved in {n} guesses", guesses).format(n=guesses)
    if player.forfeited:
        return _("Gave up")
    return _("Out of tries") if guesses >= board.rules.tries else None


def _how_left(player: Player) -> str:
    return _("Taken out by a moderator") if player.taken_out else _("Left the match")


def _progress(board: Board, player: Player, width: int) -> str:
    guesses, solved, _seconds = player.in_round(board.round)
    if done := how_done(board, player):
        return _line("✅" if solved and not player.left else "❌", player, width, done)
    mark, state = _NOT_PLAYING.get(player.presence, ("🔎", None))
    return _line(mark, player, width, phrases.guesses(guesses), state and _(state))


def _placing(board: RaceBoard, timed: set[int], placing: Placing, width: int) -> str:
    player = placing.player
    if board.rules.rounds > 1:
        score = f"**{placing.total}**"
        if len(placing.scores) > 1:
            score += f" ({'+'.join(map(str, placing.scores))})"
        if player.id in timed:
            score += _time(placing)
        if player.left:
            score += " · " + _how_left(player)
    elif placing.solves and not player.left:
        score = phrases.guesses(placing.total) + (_time(placing) if player.id in timed else "")
    else:
        score = how_done(board, player) or _("Not solved")
    if player.presence is Presence.AWAY and not (player.ready or how_done(board, player)):
        score += " · " + _("away")
    if board.ending is Ending.STOPPED:
        return _line("▫️", player, width, score)
    unrated = board.rated and is_late(player, board.round) and player.rating is None
    late = _("joined late, unrated") if unrated else None
    ready = "👍 " + _("ready") if player.ready and board.phase is Phase.BREAK else None
    mark = phrases.medal(placing.rank) if placing.placed else "❌"
    return _line(mark, player, width, score, late, ready)


def _time(placing: Placing) -> str:
    return " ⏱{}:{:02}".format(*divmod(round(placing.seconds), 60))


def _split_by_time(ranked: Sequence[Placing]) -> set[int]:
    """The players whom only their time puts before or after somebody."""
    level: defaultdict[tuple[bool, int], list[Placing]] = defaultdict(list)
    for placing in ranked:
        if placing.placed:
            level[placing.player.assisted, placing.total].append(placing)
    split = [group for group in level.values() if group[0].rank != group[-1].rank]
    return {placing.player.id for group in split for placing in group}


def _line(mark: str, player: Player, width: int, *facts: str | None) -> str:
    assisted = "💡 " + _("assisted") if player.assisted else None
    parts = f"{mark} {phrases.name(player, width)}", *facts, assisted, phrases.rating(player)
    return " · ".join(filter(None, parts))


def _with_list(screen: Screen, racers: Sequence[T], line: Callable[[T, int], str]) -> Screen:
    """Add a line per racer. In a crowd, names are cut before any racer is."""
    used = size(screen.text) + size(screen.footer or "")
    rooms = [_IN_DESCRIPTION - used, _IN_A_FIELD, _IN_A_FIELD]
    for width in (phrases.WHOLE_NAME, 32, 16, 8):
        left = [line(racer, width) for racer in racers[:200]][::-1]
        parts = [_take(left, room) for room in rooms]
        if not left:
            break
    if missing := len(racers) - sum(map(len, parts)):
        parts[-1].append(_("…and {n} more").format(n=missing))
    first, *more = ("\n".join(part) for part in parts)
    return screen._replace(text=paragraphs(screen.text, first), more=list(filter(None, more)))


def _take(stack: list[str], room: int) -> list[str]:
    """Pop as many lines off `stack` as fit into `room` characters."""
    taken = []
    while stack and (room := room - size(stack[-1]) - 1) >= 0:
        taken.append(stack.pop())
    return taken
