"""A lock puzzle: a race's boards, with the riddle in place of guesses and their clues."""

from collections.abc import Sequence

from bot.core.game import Move, Phase
from bot.core.modes.puzzle import AlsoFits, IsAClue, Puzzle, PuzzleBoard
from bot.core.refusal import Refusal
from bot.core.scoring import Clue, score

from ..boards import rows
from ..codes import LOOKS, Look, Rows
from ..kit import phone
from ..kit.language import N_, _
from ..kit.screen import Screen, lines, paragraphs
from .base import Guide
from .race import RaceEmbeds


class PuzzleEmbeds(RaceEmbeds[PuzzleBoard]):
    choice = N_("puzzle: one code fits the clues, so reason it out")
    button = "🔐", N_("Puzzle")
    guide = Guide(
        "puzzles",
        N_("Lock puzzles"),
        N_(
            "`/newgame mode:puzzle` shows a few guesses with their clues. Exactly one code fits "
            "them all, and you can reason it out.\n\n"
            "Press **Guess** to join and to answer in private. You have {tries} tries, and a "
            "wrong one is told which clue it breaks. Fewest tries wins, then time.\n\n"
            "It waits for others as a race does, takes `rounds`, and works alone in a DM. "
            "Afterwards, **Review** shows the steps."
        ),
        {"tries": Puzzle.tries},
    )
    this_game = N_("The puzzle")

    def intro(self, board: PuzzleBoard) -> str:
        how = _(
            "Press **Guess** to join, so that I wait for you. Answers are private. "
            "Fewest tries wins, then time."
        )
        return paragraphs(lines(_("Exactly one code fits these clues:"), _riddle(board)), how)

    def table(self, board: PuzzleBoard, shown: Rows, earlier: str | None) -> str:
        if board.phase is not Phase.PLAYING:
            return lines(*_given(board))
        solved = any(move.cracked for _number, move in shown)
        # The answer that opened the lock is the headline.
        answers = lines(earlier, *(_verdict(board, move) for _n, move in shown if not move.cracked))
        return paragraphs(None if solved else _riddle(board), answers)

    def rows_a_page(self, board: PuzzleBoard) -> int:
        return 5

    def known(self, board: PuzzleBoard, moves: Sequence[Move], most: int) -> str:
        answers = (_verdict(board, move) for move in moves[-2:])
        if LOOKS[board.rules.space.kind].emoji:  # a keypad leaves no room for more
            return lines(*_given(board))
        spelt_out = phone.height(_riddle(board)) <= most
        return paragraphs(_riddle(board) if spelt_out else lines(*_given(board)), lines(*answers))

    def clue(self, board: PuzzleBoard, move: Move) -> str:
        if (number := board.broken_by(move.code)) is None:
            return _verdict(board, move)
        clue = score(move.code, board.riddle[number - 1][0])
        instead = _("If it were the code, that clue would be:\n{clue}")
        said = _in_words(clue, LOOKS[board.rules.space.kind])
        return lines(_verdict(board, move), instead.format(clue=said))

    def refusal(self, refusal: Refusal, board: PuzzleBoard) -> Screen | None:
        match refusal:
            case IsAClue():
                text = _("That is clue {number} itself, so it cost nothing.")
                return Screen(text.format(number=refusal.number))
            case AlsoFits():
                text = _(
                    "That word fits too, but I learnt it after making this puzzle. "
                    "It cost nothing: look for another."
                )
                return Screen(text)
        return super().refusal(refusal, board)


EMBEDS = PuzzleEmbeds()


def _given(board: PuzzleBoard) -> list[str]:
    return rows.given(board.rules.space, board.riddle)


def _riddle(board: PuzzleBoard) -> str:
    look = LOOKS[board.rules.space.kind]
    both = zip(_given(board), board.riddle, strict=True)
    return lines(*(lines(row, _in_words(clue, look)) for row, (_code, clue) in both))


def _in_words(clue: Clue, look: Look) -> str:
    match clue:
        case 0, 0:
            return _("Nothing is right")
        case bulls, 0:
            return _("{amount} right and in place").format(amount=look.amount(bulls))
        case 0, cows:
            return _("{amount} right but misplaced").format(amount=look.amount(cows))
    return _("{amount} in place, {n} misplaced").format(amount=look.amount(clue.bulls), n=clue.cows)


def _verdict(board: PuzzleBoard, move: Move) -> str:
    broken = board.broken_by(move.code)
    if move.cracked:
        text = _("🔓 {code} opens the lock!")
    elif broken:
        text = _("❌ {code} breaks clue {number}.")
    else:
        text = _("❌ {code} is not the code.")  # a stored answer that would now be `AlsoFits`
    code = LOOKS[board.rules.space.kind].code(move.code)
    return text.format(code=code, number=broken)
