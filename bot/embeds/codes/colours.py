"""Coloured pegs, whose clues are hits and pseudo-hits."""

from typing import ClassVar

from bot.core.codes import CodeSpace
from bot.core.codes.colours import COLOURS, MixedInitials
from bot.core.codes.space import BadCode, UnknownSymbol, WrongLength

from ..kit.language import N_, _, ngettext
from .base import Look, Quote, Wording

_NAMES = {
    "R": N_("red"),
    "Y": N_("yellow"),
    "G": N_("green"),
    "B": N_("blue"),
    "O": N_("orange"),
    "P": N_("purple"),
    "W": N_("white"),
    "K": N_("black"),
}


class ColoursLook(Look):
    presets: ClassVar = {
        "colors": N_("colors: {length} balls, {symbols} colours"),
        "mastermind": N_("mastermind: {length} pegs, {symbols} colours"),
        "super": N_("super: {length} pegs, {symbols} colours"),
    }
    # Black has a white frame, because a black ball vanishes on the dark theme.
    emoji: ClassVar = dict(zip(COLOURS, "🔴🟡🟢🔵🟠🟣⚪🔳", strict=True))

    def wording(self, space: CodeSpace) -> Wording:
        n = space.length
        if space.repeats:
            shape = ngettext("{n} peg, repeats allowed", "{n} pegs, repeats allowed", n)
        else:
            shape = ngettext("{n} peg, all different", "{n} pegs, all different", n)
        shape, palette = shape.format(n=n), " ".join(self.emoji[s] + s for s in space.symbols)
        legend = _("🎯 hit: right colour, right slot\n🔀 pseudo-hit: right colour, wrong slot")
        both = f"{shape}\n{palette}"
        return Wording(_("Mastermind"), shape, palette, both, shape, legend, _("🎯"), _("🔀"))

    def name_width(self, space: CodeSpace) -> int:
        return {3: 10, 4: 7, 5: 4}.get(space.length, 0)

    def counts(self, bulls: int, cows: int) -> tuple[str, str]:
        right = ngettext("{n} hit", "{n} hits", bulls).format(n=bulls)
        return right, ngettext("{n} pseudo-hit", "{n} pseudo-hits", cows).format(n=cows)

    def amount(self, n: int) -> str:
        return ngettext("{n} peg", "{n} pegs", n).format(n=n)

    def cause(self, bad: BadCode, quote: Quote) -> str:
        match bad:
            case WrongLength(space, found):
                text = _("Wrong number of colours: {found} instead of {length}.")
                return text.format(found=found, length=space.length)
            case UnknownSymbol(_space, typed) if typed.isdigit():
                return _("This game uses colours, not digits.")
            case UnknownSymbol(_space, typed):
                return _("“{text}” is not a colour that I know.").format(text=quote(typed, 16))
            case MixedInitials():
                return _(
                    "Use English initials or Russian ones, not both: K is black, but К is red."
                )
        return super().cause(bad, quote)

    def symbol(self, symbol: str) -> str:
        return f"{self.emoji[symbol]} {_(_NAMES[symbol])} ({symbol})"


LOOK = ColoursLook()
