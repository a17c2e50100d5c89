"""Codes of coloured pegs: Mastermind."""

import re
import unicodedata
from typing import ClassVar

from .space import BadCode, CodeSpace, SymbolNotInGame, UnknownSymbol, is_separator

COLOURS = "RYGBOPWK"
# Every way to type each colour. Case and width do not matter, and any language works anywhere.
# Initials are English or Russian. Others clash with the English (G is gelb as well as grün).
COLOUR_WORDS = {
    "R": "r red 🔴 🟥 ❤ ♥ rojo roja rot красный красная красное к "
    "紅 红 紅色 红色 赤 赤色 あか レッド 빨강 빨간 빨간색 빨강색 빨",
    "Y": "y yellow 🟡 🟨 💛 amarillo amarilla gelb жёлтый жёлтая жёлтое ж "
    "黃 黄 黃色 黄色 き きいろ イエロー 노랑 노란 노란색 노랑색 노",
    "G": "g green 🟢 🟩 💚 verde grün gruen grun зелёный зелёная зелёное з "
    "綠 绿 綠色 绿色 緑 緑色 みどり グリーン 초록 초록색 녹색 초",
    "B": "b blue 🔵 🟦 💙 azul blau синий синяя синее голубой с "
    "藍 蓝 藍色 蓝色 青 青色 あお ブルー 파랑 파란 파란색 파랑색 파",
    "O": "o orange 🟠 🟧 🧡 naranja anaranjado оранжевый оранжевая оранжевое о "
    "橙 橘 橙色 橘色 だいだい オレンジ オレンジ色 주황 주황색 주",
    "P": "p purple violet 🟣 🟪 💜 morado morada violeta púrpura purpura lila violett "
    "фиолетовый фиолетовая фиолетовое ф 紫 紫色 むらさき パープル 보라 보라색 보",
    "W": "w white ⚪ ⬜ 🤍 blanco blanca weiß белый белая белое б "
    "白 白色 しろ ホワイト 하양 하얀 하얀색 흰색 흰 하",
    "K": "k black ⚫ ⬛ 🔳 🖤 negro negra schwarz чёрный чёрная чёрное ч "
    "黑 黑色 黒 黒色 くろ ブラック 검정 검은 검은색 검정색 검",
}
# In each language, an English initial that also begins another colour's name, and that colour.
_FALSE_FRIENDS = {"de": ("G", "Y"), "es": ("B", "W")}
# The names of those emoji in Discord and other chats. Most say their colour.
_SHORTCODES = {
    f":{size}{name}_{shape}:": name
    for name in ("red", "yellow", "green", "blue", "orange", "purple", "white", "black")
    for size in ("", "large_")
    for shape in ("circle", "square", "large_square", "heart")
} | {":heart:": "red", ":hearts:": "red", ":heart_suit:": "red", ":white_square_button:": "black"}
_SHORTCODE = re.compile("|".join(_SHORTCODES))


def _fold(text: str) -> str:
    """Normalise text so that case, character width and the dots on ё do not matter."""
    return unicodedata.normalize("NFKC", text).casefold().replace("ё", "е")


_COLOUR_OF = {_fold(word): colour for colour, text in COLOUR_WORDS.items() for word in text.split()}
# Longest first, so that "green" is not G, R and three strays.
_COLOUR_WORD = re.compile("|".join(map(re.escape, sorted(_COLOUR_OF, key=len, reverse=True))))


class MixedInitials(BadCode):
    """A guess mixes Russian and English initials, so its K could be red (К) or black (K)."""


class Colours(CodeSpace):
    kind, alphabet = "colours", COLOURS
    presets: ClassVar = {
        "colors": (4, COLOURS[:4], True),
        "mastermind": (4, COLOURS[:6], True),
        "super": (5, COLOURS, True),
    }

    def read_symbols(self, typed: str) -> str:
        visible = _visible(typed)
        words = _words(visible)
        initials = _initials(words)
        if initials & {"K", "К"} and len({initial.isascii() for initial in initials}) > 1:
            raise MixedInitials(self)
        code = "".join(self._read_word(word, only_word=len(words) == 1) for word in words)
        half = code[self.length :]
        # Copied from a board, which shows emoji and then their letters.
        letters = "".join(filter(str.isalpha, _SHORTCODE.sub("", visible))).upper()
        return half if code == 2 * half and letters == half else code

    def _read_word(self, word: str, only_word: bool) -> str:
        """The colours that one typed word spells, such as "red" or "rgb", or else a refusal."""
        if rest := _COLOUR_WORD.sub("", word):
            # One stray among initials is named alone; anything else is an unknown word.
            alone = len(rest) == 1 and (only_word or rest == word)
            raise UnknownSymbol(self, rest.upper() if alone else word)
        colours = "".join(_COLOUR_OF[name] for name in _COLOUR_WORD.findall(word))
        if unused := next((colour for colour in colours if colour not in self.symbols), None):
            raise SymbolNotInGame(self, unused)
        return colours

    def false_friend(self, typed: str, language: str) -> tuple[str, str] | None:
        if (pair := _FALSE_FRIENDS.get(language.partition("-")[0])) is None:
            return None
        (read, meant), initials = pair, _initials(_words(_visible(typed)))
        # Whoever types the other colour's initial too knows which is which.
        doubtful = read in initials and meant not in initials and meant in self.symbols
        return pair if doubtful else None

    def without_unfinished_symbol(self, typed: str) -> str:
        begun = re.search(r":\w+\Z", typed[-30:])
        if begun and any(name.startswith(_fold(begun[0])) for name in _SHORTCODES):
            return typed[: -len(begun[0])]
        last = re.split(r"\W", typed[-20:])[-1]
        if last and any(word.startswith(_fold(last)) for word in _COLOUR_OF):
            return typed[: -len(last)]
        return typed


def _visible(typed: str) -> str:
    """Fold typed text, and drop its invisible formatting characters."""
    return _fold("".join(char for char in typed if unicodedata.category(char) != "Cf"))


def _words(visible: str) -> list[str]:
    """Split text at its separators, with each emoji shortcode replaced by its colour's name."""
    text = _SHORTCODE.sub(lambda found: f" {_SHORTCODES[found[0]]} ", visible)
    return "".join(" " if is_separator(char) else char for char in text).split()


def _initials(words: list[str]) -> set[str]:
    """The one-letter colour names used, in capitals, in those words that are all colours.

    Scripts without capitals have no initials.
    """
    known = (word for word in words if not _COLOUR_WORD.sub("", word))
    names = (name for word in known for name in _COLOUR_WORD.findall(word))
    return {name.upper() for name in names if len(name) == 1 and name.islower()}
