"""Digits, whose clues are bulls and cows."""

from typing import ClassVar

from bot.core.codes import CodeSpace
from bot.core.codes.space import BadCode, UnknownSymbol, WrongLength

from ..kit.language import N_, _, ngettext
from .base import Look, Quote, Wording


class DigitsLook(Look):
    presets: ClassVar = {
        "classic": N_("classic: {length} different digits"),
        "easy": N_("easy: {length} different digits"),
        "digits": N_("digits: {length} digits, repeats allowed"),
        "baseball": N_("baseball: {length} different digits from {first} to {last}"),
    }

    def wording(self, space: CodeSpace) -> Wording:
        n = space.length
        if space.repeats:
            shape = ngettext("{n} digit, repeats allowed", "{n} digits, repeats allowed", n)
        else:
            shape = ngettext("{n} different digit", "{n} different digits", n)
        shape, palette = shape.format(n=n), f"{space.symbols[0]}–{space.symbols[-1]}"
        legend = _("🐂 bull: right digit, right slot\n🐄 cow: right digit, wrong slot")
        both = f"{shape} ({palette})"
        return Wording(_("Bulls and Cows"), shape, palette, both, both, legend, _("🐂"), _("🐄"))

    def name_width(self, space: CodeSpace) -> int:
        return 18 - space.length

    def counts(self, bulls: int, cows: int) -> tuple[str, str]:
        right = ngettext("{n} bull", "{n} bulls", bulls).format(n=bulls)
        return right, ngettext("{n} cow", "{n} cows", cows).format(n=cows)

    def amount(self, n: int) -> str:
        return ngettext("{n} digit", "{n} digits", n).format(n=n)

    def cause(self, bad: BadCode, quote: Quote) -> str:
        match bad:
            case WrongLength(space, found):
                text = _("Wrong number of digits: {found} instead of {length}.")
                return text.format(found=found, length=space.length)
            case UnknownSymbol(space, typed):
                text = _("“{text}” is not a digit from {first} to {last}.")
                first, last = space.symbols[0], space.symbols[-1]
                return text.format(text=quote(typed, 16), first=first, last=last)
        return super().cause(bad, quote)


LOOK = DigitsLook()
