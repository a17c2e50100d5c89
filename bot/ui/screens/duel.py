"""A duel, from the challenge to the verdict."""

from bot.core.board import Board
from bot.core.game import Ending, Move, Phase, Player

from ..language import _
from . import controls, words
from .codes import LOOKS
from .screen import Accent, Screen, lines, paragraphs

TURNS_A_PAGE = 8


def duel_screen(board: Board, shown: list[tuple[int, Move]], earlier: str | None) -> Screen:
    space, title = board.rules.space, "⚔️ " + _("Duel")
    wording = LOOKS[space.kind].wording(space)
    begun = board.phase is Phase.PLAYING or board.rows or board.winners
    sides = [earlier, *(_side(board, seat, shown) for seat in (0, 1))] if begun else []
    footer = lines(wording.legend if shown else None, words.rating_legend(board.players))
    if board.phase is Phase.OVER:
        text = paragraphs(None if begun else who_challenged(board), _verdict(board), *sides)
        accent = Accent.WON if _drawn(board) else words.ending_accent(board)
    elif board.phase is Phase.PLAYING:
        text, accent = paragraphs(wording.description, *sides, _turn(board)), Accent.LIVE
    else:
        text, accent = paragraphs(*_preparing(board)), Accent.LIVE
    return Screen(title, text, accent, [controls.buttons(board)], footer)


def secret_set_screen(board: Board) -> Screen:
    if board.phase is Phase.PLAYING:
        return Screen(None, _("🔒 Your secret is set. The duel begins in the channel."))
    waiting = _("🔒 Your secret is set. The duel begins once your opponent's is set too.")
    return Screen(None, lines(waiting, words.time_runs_out(board.deadline)))


def who_challenged(board: Board) -> str:
    first, *second = map(words.name, board.players)
    if second:
        return _("**{first}** challenged **{second}**.").format(first=first, second=second[0])
    return _("**{name}** challenged the channel.").format(name=first)


def _preparing(board: Board) -> list[str | None]:
    rules = LOOKS[board.rules.space.kind].wording(board.rules.space).description
    if board.phase is Phase.CHALLENGE:
        lapse = _("The challenge lapses {when}.").format(when=words.when(board.deadline))
        return [_challenge(board), rules, lapse]
    ready = (f"{'⏳' if p in board.awaited else '🔒'} {words.name(p)}" for p in board.players)
    ask = _("Press **Set secret** to choose the code that your opponent must crack.")
    time_limit = words.time_runs_out(board.deadline)
    return [lines(ask, words.rival_note(board)), rules, lines(*ready), time_limit]


def _challenge(board: Board) -> str:
    first, *second = map(words.name, board.players)
    if not second:
        text = _(
            "**{name}** wants a duel, and anyone may accept! Each sets a secret code, "
            "and the first to crack the other's wins."
        )
        return text.format(name=first)
    text = _(
        "**{first}** challenges **{second}**! Each sets a secret code, "
        "and the first to crack the other's wins."
    )
    quiet = _("🔕 No mention this time: I sent one less than 10 minutes ago.")
    return lines(text.format(first=first, second=second[0]), quiet if board.quiet else None)


def _side(board: Board, seat: int, shown: list[tuple[int, Move]]) -> str:
    """One duellist's guesses and, at the end, the code that they were after."""
    player, space = board.players[seat], board.rules.space
    head = " · ".join(filter(None, (f"**{words.name(player)}**", words.rating(player))))
    own = [((n + 1) // 2, move) for n, move in shown if move.player == player.id]
    rows = LOOKS[space.kind].rows(space, [(n, m.code, m.bulls, m.cows) for n, m in own])
    target = board.secrets and board.secrets[1 - seat]
    aim = (
        _("Had to crack: {code}").format(code=LOOKS[space.kind].code_in_text(target))
        if target
        else None
    )
    return lines(head, *rows or [_("No guesses")], aim)


def _turn(board: Board) -> str:
    name = words.name(board.awaited[0])
    if board.rows and board.rows[-1].cracked:
        turn = _("Cracked! **{name}** has one guess to draw level.").format(name=name)
    else:
        left = words.tries_left(board.rules.tries - len(board.rows) // 2)
        turn = _("**{name}** to guess").format(name=name) + " · " + left
    return lines(turn, words.time_runs_out(board.deadline))


def _drawn(board: Board) -> bool:
    return board.ending is Ending.CRACKED and not board.winners


def _verdict(board: Board) -> str:
    forfeits = [_forfeit(board, player) for player in board.players if player.gave_up]
    match board.ending:
        case Ending.CALLED_OFF | Ending.ABANDONED if forfeits:
            return lines(*forfeits, _("The duel never began, so it counts for nobody."))
        case Ending.INTERRUPTED:
            return _("Time ran out while I was offline, so the duel counts for nobody.")
        case Ending.CALLED_OFF:
            return _("The challenge was declined or withdrawn.")
        case Ending.ABANDONED:
            return _("The duel never began: time ran out. The channel is free.")
        case Ending.STOPPED:
            return _("A moderator stopped the game. It counts for nobody.")
        case Ending.OUT_OF_TRIES:
            return _("🤝 A draw: both are out of tries.")
    if _drawn(board):
        return _("🤝 A draw: both cracked it on the same turn!")
    return lines(*forfeits, *map(words.wins, board.winners))


def _forfeit(board: Board, loser: Player) -> str:
    timed_out = board.ending in (Ending.TIME_UP, Ending.ABANDONED)
    text = _("{name} ran out of time.") if timed_out else _("{name} gave up.")
    return text.format(name=words.name(loser))
