"""Words, whose clues are bulls and cows."""

from typing import ClassVar

from bot.core.codes import CodeSpace
from bot.core.codes.space import BadCode, RepeatedSymbol, UnknownSymbol, WrongLength
from bot.core.codes.words import NotAWord, Offensive

from ..kit.language import N_, _, ngettext
from .base import Quote, Wording
from .digits import DigitsLook


class WordsLook(DigitsLook):
    presets: ClassVar = {"words": N_("words: an English word of {length} different letters")}
    tried_every_code = N_(
        "I see no short reason for this one: I tried every word in my dictionary."
    )

    def wording(self, space: CodeSpace) -> Wording:
        shape = ngettext(
            "English word of {n} different letter",
            "English word of {n} different letters",
            space.length,
        ).format(n=space.length)
        legend = _("🐂 bull: right letter, right slot\n🐄 cow: right letter, wrong slot")
        title = _("Bulls and Cows with words")
        return Wording(title, shape, "A–Z", shape, shape, legend, _("🐂"), _("🐄"))

    def amount(self, n: int) -> str:
        return ngettext("{n} letter", "{n} letters", n).format(n=n)

    def still_fit(self, n: int) -> str:
        return ngettext(
            "{n} word in my dictionary still fits.", "{n} words in my dictionary still fit.", n
        ).format(n=n)

    def cause(self, bad: BadCode, quote: Quote) -> str:
        match bad:
            case WrongLength(space, found):
                text = _("Wrong number of letters: {found} instead of {length}.")
                return text.format(found=found, length=space.length)
            case UnknownSymbol(_space, typed):
                return _("“{text}” is not a letter from A to Z.").format(text=quote(typed, 16))
            case RepeatedSymbol(_space, symbol):
                return _("{symbol} is repeated. Use each letter only once.").format(symbol=symbol)
            case NotAWord():
                return _("That is not in my English dictionary.")
            case Offensive():
                return _("I keep that word off the board. Try another.")
        return super().cause(bad, quote)


LOOK = WordsLook()
