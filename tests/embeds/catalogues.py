"""The source's messages, and each language's .po file."""

from functools import cache
from pathlib import Path

from babel.messages import Catalog
from babel.messages.extract import extract_from_dir
from babel.messages.pofile import read_po

from bot.embeds.kit.language import CATALOGUES, LANGUAGES

TRANSLATED = [language for language in LANGUAGES if language != "en"]


@cache
def source_messages(folder: str = "") -> frozenset[str | tuple[str, str]]:
    found = extract_from_dir(CATALOGUES.parent / folder)
    return frozenset(message for _file, _line, message, _comments, _context in found)


def po_path(language: str) -> Path:
    return CATALOGUES / language.replace("-", "_") / "LC_MESSAGES" / "bot.po"


@cache
def po(language: str) -> Catalog:
    with po_path(language).open("rb") as file:
        return read_po(file, abort_invalid=True)


def forms(text: str | tuple[str, ...]) -> tuple[str, ...]:
    return (text,) if isinstance(text, str) else tuple(text)
