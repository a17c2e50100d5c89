"""A race's list of racers: the leaders while it is on, and everyone on the podium."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import partial

from bot.core.board import Board
from bot.core.game import COMPUTER, Ending, Phase, Player, Presence
from bot.core.modes.racing.boards import RaceBoard, WatchedBoard
from bot.core.modes.racing.placings import Placing, is_late

from ..codes import LOOKS
from ..kit import phone, phrases
from ..kit.language import N_, _, ngettext
from ..kit.screen import DESCRIPTION_LIMIT, Screen, lines, paragraphs, size
from . import feats

ON_A_PHONE = 10
"""The most racers and rows that leave the headline in sight on a phone."""
# Room is left for command mentions, the title, and what follows the list.
_IN_DESCRIPTION = DESCRIPTION_LIMIT - 500
_IN_A_FIELD = 900
_FEWEST_LEADERS = 2  # even where a puzzle's clues leave no room
_OWN_CLOCKS = N_("⏱ Time from first guess to last, which decides a tie.")
_ONE_CLOCK = N_("⏱ Equal totals go to whoever took less time, counted from each round's start.")
_HINTED = N_("💡 Took a hint: ranked after those who solved without one, and rated as not solving.")
_HINTED_UNRATED = N_("💡 Took a hint: ranked after those who solved without one.")
_NOT_PLAYING = {
    Presence.WARNED: ("⏰", N_("reminded")),
    Presence.AWAY: ("💤", N_("away")),
    Presence.HOSTING: ("👋", N_("host")),
    Presence.EXPECTED: ("⏳", N_("not started yet")),
}


def with_leaders(screen: Screen, board: RaceBoard, title: str) -> Screen:
    """Add the racers as they stand and then those to come, as far as a phone's screen has room."""
    may_race = board.players[1:] if board.setter else board.players  # a setter has the first seat
    to_come = [one for one in may_race if not (one.joined or one.erased or how_done(board, one))]
    listed = [(one.player, one) for one in board.placings] + [(one, None) for one in to_come]
    footer = _("Guesses in earlier rounds + in this one") if board.round > 1 else None
    extra_rows = (sum(map(len, screen.buttons)) - 1) // phone.BUTTONS_A_ROW
    room = phone.LINES - phone.LINES_FOR_A_ROW_OF_BUTTONS * extra_rows
    room -= phone.height(lines(title, screen.text, footer)) + 1
    shown: list[str] = []
    times = _deciding_times(board, [one for one in board.placings if how_done(board, one.player)])
    for player, placing in listed:
        line = _on_one_line(partial(_standing, board, player, placing, times.get(player.id)))
        is_last = len(shown) == len(listed) - 1
        room -= phone.height(line)
        # A line is kept for the count of the rest, unless that would stand for just one.
        if room < (0 if is_last else 1) and len(shown) >= _FEWEST_LEADERS + is_last:
            shown.append(_("…and {n} more").format(n=len(listed) - len(shown)))
            break
        shown.append(line)
    return screen._replace(text=paragraphs(screen.text, lines(*shown)), footer=footer)


def with_places(screen: Screen, board: RaceBoard, after: str | None) -> Screen:
    """Add the racers by place, then `after`, and a footer on what decided their places."""
    ranked = board.placings
    timed, hinted = _deciding_times(board, ranked), any(one.player.assisted for one in ranked)
    footer = lines(
        screen.footer,
        _(_OWN_CLOCKS if board.own_codes else _ONE_CLOCK) if timed else None,
        _(_HINTED_UNRATED if board.setter else _HINTED) if hinted else None,
        feats.rating_note(board),
    )
    screen = _with_list(screen._replace(footer=footer), ranked, partial(_placing, board, timed))
    return screen._replace(more=[*screen.more, after]) if after else screen


def how_done(board: Board, player: Player) -> str | None:
    """How a racer's round has ended, in words, or None if they can still guess."""
    guesses, solved, *_rest = player.in_round(board.round)
    if player.left:
        return _how_left(player)
    if solved:
        return ngettext("Solved in {n} guess", "Solved in {n} guesses", guesses).format(n=guesses)
    if player.forfeited:
        return _("Gave up")
    return _("Out of tries") if guesses >= board.rules.tries else None


def result(board: RaceBoard | WatchedBoard, player: Player) -> str:
    """How a racer's round has ended, in bold, and a solver's time if that counts."""
    played, words = player.in_round(board.round), how_done(board, player) or _("Not solved")
    has_clock = board.timed and player.id != COMPUTER and not player.left
    time = _clock(played.seconds) if has_clock and played.solved and played.seconds else ""
    return f"**{words}** {time}".strip()


def _how_left(player: Player) -> str:
    return _("Taken out by a moderator") if player.taken_out else _("Left the match")


def _on_one_line(line: Callable[[int], str]) -> str:
    """A racer's line with as much of their name as keeps it from wrapping, down to 10 columns."""
    *longer, shortest = map(line, (32, 20, 16, 13, 10))
    return next((text for text in longer if phone.height(text) == 1), shortest)


def _standing(
    board: RaceBoard, player: Player, placing: Placing | None, time: str | None, width: int
) -> str:
    """A racer's line on the public board of a live round."""
    mark, state = _NOT_PLAYING.get(player.presence, ("🔎", ""))
    if placing is None:
        return _line(mark, player, width, _(state))
    played, done = player.in_round(board.round), how_done(board, player)
    count = done if done and not time else phrases.guesses(played.guesses)
    if board.round > 1 and not player.left:
        count = _total_so_far(board, placing)
    if done:
        mark = phrases.medal(placing.rank) if placing.placed else "❌"
        return _line(mark, player, width, f"{count} {time}" if time else count)
    wording = LOOKS[board.rules.space.kind].wording(board.rules.space)
    clue = wording.icons(played.bulls, played.cows) if board.own_codes and played.guesses else None
    return _line(mark, player, width, count, clue, state and _(state))


def _total_so_far(board: RaceBoard, placing: Placing) -> str:
    """A match's sum, such as "**4**+2…" or, once the racer is done, "4+5 = **9** ✅"."""
    played, earlier = placing.player.in_round(board.round), sum(placing.scores[:-1])
    if not how_done(board, placing.player):
        return f"**{earlier}**+{played.guesses}…"
    return f"{earlier}+{placing.scores[-1]} = **{placing.total}** {'✅' if played.solved else '❌'}"


def _placing(board: RaceBoard, timed: dict[int, str], placing: Placing, width: int) -> str:
    player = placing.player
    time = timed.get(player.id)
    if board.rules.rounds > 1:
        score = f"**{placing.total}**"
        if len(placing.scores) > 1:
            score += f" ({'+'.join(map(str, placing.scores))})"
        if time:
            score += f" {time}"
        if player.left:
            score += " · " + _how_left(player)
    elif placing.solves and not player.left:
        score = phrases.guesses(placing.total) + (f" {time}" if time else "")
    else:
        score = how_done(board, player) or _("Not solved")
    if player.presence is Presence.AWAY and not (player.ready or how_done(board, player)):
        score += " · " + _("away")
    if code := board.missed.get(player.id):
        score += " · " + _("code: {code}").format(code=f"`{code}`")
    if board.ending is Ending.STOPPED:
        return _line("▫️", player, width, score)
    unrated = board.rated and is_late(player, board.round) and player.rating is None
    late = _("joined late, unrated") if unrated else None
    ready = "👍 " + _("ready") if player.ready and board.phase is Phase.BREAK else None
    mark = phrases.medal(placing.rank) if placing.placed else "❌"
    return _line(mark, player, width, score, late, ready)


def _clock(seconds: float, decimals: int = 0) -> str:
    """A racer's time, such as "⏱1:05" or "⏱1:05.3"."""
    whole, part = divmod(round(seconds * 10**decimals), 10**decimals)
    return "⏱{}:{:02}".format(*divmod(whole, 60)) + (f".{part:0{decimals}}" if decimals else "")


def _deciding_times(board: RaceBoard, ranked: Sequence[Placing]) -> dict[int, str]:
    """The times of those whom time puts before or after somebody, finely enough to show it."""
    level: defaultdict[tuple[bool, int], list[Placing]] = defaultdict(list)
    for placing in ranked:
        if placing.placed and not (placing.player.id == COMPUTER and board.own_codes):
            level[placing.player.assisted, placing.total].append(placing)
    times: dict[int, str] = {}
    for group in level.values():
        if (places := len({placing.rank for placing in group})) > 1:
            for decimals in range(4):
                shown = {placing.player.id: _clock(placing.seconds, decimals) for placing in group}
                if len(set(shown.values())) >= places:
                    break
            times |= shown
    return times


def _line(mark: str, player: Player, width: int, *facts: str | None) -> str:
    assisted = "💡 " + _("assisted") if player.assisted else None
    parts = f"{mark} {phrases.name(player, width)}", *facts, assisted, phrases.rating(player)
    return " · ".join(filter(None, parts))


def _with_list(
    screen: Screen, racers: Sequence[Placing], line: Callable[[Placing, int], str]
) -> Screen:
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
