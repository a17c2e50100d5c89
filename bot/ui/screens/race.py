"""A race: the public field, a racer's private board, and the podium."""

from collections.abc import Callable, Sequence

from bot.core.board import Board
from bot.core.game import Ending, Phase
from bot.core.standings import Standing

from ..language import _, ngettext
from . import controls, words
from .screen import DESCRIPTION_LIMIT, Accent, Screen, lines, paragraphs, size

# Room is left for a note, command mentions, the title and the footer.
_IN_DESCRIPTION = DESCRIPTION_LIMIT - 500
_IN_A_FIELD = 900


def race_screen(board: Board, rows: str) -> Screen:
    rules = board.rules
    title = "🏁 " + _("Race")
    if rules.rounds > 1:
        title = "🏁 " + _("Match, round {round} of {rounds}").format(
            round=board.round, rounds=rules.rounds
        )
    if board.phase is not Phase.PLAYING:
        return _result(board, title, rows)
    me = next((s for s in board.standings if s.player.id == board.viewer), None)
    if me:
        return _own_board(board, title, me, rows)
    intro = lines(
        _("Same code for all, on private boards. Fewest guesses wins. Press **Guess** to join."),
        words.rival_note(board),
    )
    tries = ngettext("{n} try each", "{n} tries each", rules.tries).format(n=rules.tries)
    limits = lines(words.describe(rules.space), f"{tries} · {words.ends(board.deadline)}")
    screen = Screen(title, paragraphs(intro, limits), Accent.LIVE, [controls.buttons(board)])
    # In order of arrival, so that nobody's line jumps about while they read.
    order = {player.id: n for n, player in enumerate(board.players)}
    field = sorted(board.standings, key=lambda standing: order[standing.player.id])
    return _with_list(screen, field, lambda standing, width: _progress(board, standing, width))


def _own_board(board: Board, title: str, me: Standing, rows: str) -> Screen:
    rules = board.rules
    if done := _how_done(board, me):
        waiting = _("The code and the podium come when everyone is done, at the latest {when}.")
        status = lines(f"**{done}**", waiting.format(when=words.when(board.deadline)))
        accent, buttons = Accent.WON if me.solved else Accent.LOST, []
    else:
        status = f"{words.tries_left(rules.tries - me.guesses)} · {words.ends(board.deadline)}"
        accent, buttons = Accent.LIVE, controls.buttons(board)
    rows = rows or (None if done else _("Press **Guess**. Only you can see this board.")) or ""
    text = paragraphs(words.describe(rules.space), rows, status)
    return Screen(title, text, accent, [buttons], words.legend(rules.space))


def _how_done(board: Board, standing: Standing) -> str | None:
    if standing.solved:
        text = ngettext("Solved in {n} guess", "Solved in {n} guesses", standing.guesses)
        return text.format(n=standing.guesses)
    if standing.player.gave_up or standing.player.left:
        return _("Gave up")
    return _("Out of tries") if standing.guesses >= board.rules.tries else None


def _progress(board: Board, standing: Standing, width: int) -> str:
    done = _how_done(board, standing)
    mark = "✅" if standing.solved else "❌" if done else "🔎"
    return _line(mark, standing, width, done or words.guesses(standing.guesses))


def _placing(board: Board, standing: Standing, width: int) -> str:
    placed = standing.solves and not standing.player.left
    if board.rules.rounds > 1 and standing.scores:
        score = f"**{standing.total}**"
        if len(standing.scores) > 1:
            score += f" ({'+'.join(map(str, standing.scores))})"
        if _timed_tie(board, standing):
            score += " ⏱{}:{:02}".format(*divmod(round(standing.seconds), 60))
        if standing.player.left:
            score += " · " + _("Gave up")
    elif standing.solved:
        score = words.guesses(standing.guesses)
    else:
        unsolved = _("Not solved") if standing.played else _("No guesses")
        score = _how_done(board, standing) or unsolved
    return _line(words.medal(standing.rank) if placed else "❌", standing, width, score)


def _timed_tie(board: Board, standing: Standing) -> bool:
    ranks = {other.rank for other in board.standings if other.total == standing.total}
    return board.phase is Phase.OVER and len(standing.scores) > 1 and len(ranks) > 1


def _line(mark: str, standing: Standing, width: int, score: str) -> str:
    player = standing.player
    assisted = "💡 " + _("assisted") if player.assisted else None
    parts = f"{mark} {words.name(player, width)}", score, assisted, words.rating(player)
    return " · ".join(filter(None, parts))


def _result(board: Board, title: str, rows: str) -> Screen:
    rules, buttons, footer = board.rules, controls.buttons(board), None
    if board.phase is Phase.BREAK:
        verdict = _("The next round starts {when}.").format(when=words.when(board.deadline))
        accent = Accent.LIVE
        if board.viewer is not None:
            # Only the channel's copy starts the round, so that the channel sees this one's result.
            buttons = buttons[1:]
    else:
        verdict, accent = _verdict(board), words.ending_accent(board)
        if rules.rounds > 1:
            title = "🏁 " + _("Match over")
    if rules.rounds > 1:
        footer = _("Lowest total of guesses wins. An unsolved or missed round counts as {n}.")
        footer = footer.format(n=rules.tries + 1)
    told = [verdict, words.secret_was(board.secrets[0])]
    text = paragraphs(rows, lines(*told if board.ending else reversed(told)))
    footer = lines(footer, words.rating_legend(board.players))
    screen = Screen(title, text, accent, [buttons], footer)
    return _with_list(screen, board.standings, lambda s, width: _placing(board, s, width))


def _verdict(board: Board) -> str:
    reason = None
    if board.ending is Ending.STOPPED:
        return _("A moderator stopped the game. It counts for nobody.")
    if board.ending is Ending.TIME_UP:
        reason = _("Time is up.")
    elif board.ending is Ending.ABANDONED:
        reason = _("Nobody guessed, so play is over.")
    if len(board.winners) > 1:
        n = len(board.winners)
        text = ngettext("🎉 {n} player shares first place!", "🎉 {n} players share first place!", n)
        return lines(reason, text.format(n=n))
    if board.winners:
        return lines(reason, words.wins(board.winners[0]))
    return (
        reason if board.ending is Ending.ABANDONED and reason else lines(reason, _("Nobody wins."))
    )


def _with_list(
    screen: Screen, racers: Sequence[Standing], line: Callable[[Standing, int], str]
) -> Screen:
    """Add a line per racer. In a crowd, names are cut before any racer is."""
    rooms = [_IN_DESCRIPTION - size(screen.text), _IN_A_FIELD, _IN_A_FIELD]
    for width in (words.WHOLE_NAME, 32, 16, 8):
        left = [line(standing, width) for standing in racers[:200]][::-1]
        parts = [_take(left, room) for room in rooms]
        if not left:
            break
    if missing := len(racers) - sum(map(len, parts)):
        parts[-1].append(_("…and {n} more").format(n=missing))
    first, *more = ("\n".join(part) for part in parts)
    return screen._replace(text=paragraphs(screen.text, first), more=list(filter(None, more)))


def _take(stack: list[str], room: int) -> list[str]:
    taken = []
    while stack and (room := room - size(stack[-1]) - 1) >= 0:
        taken.append(stack.pop())
    return taken
