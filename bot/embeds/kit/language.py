"""Translation. The language in force belongs to the task that is answering."""

import gettext
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from pathlib import Path

CATALOGUES = Path(__file__).parents[2] / "locale"
LANGUAGES = {
    "en": "English",
    "de": "Deutsch",
    "es": "Español",
    "ja": "日本語",
    "ko": "한국어",
    "ru": "Русский",
    "zh-CN": "简体中文",
    "zh-TW": "繁體中文",
}

_locale = ContextVar("locale", default="en")


@cache
def catalogue(locale: str) -> gettext.NullTranslations:
    """The translations for a Discord locale, such as es-419, or English if there are none."""
    language = locale if locale in LANGUAGES else locale.partition("-")[0]
    return gettext.translation("bot", CATALOGUES, [language.replace("-", "_")], fallback=True)


@contextmanager
def speaking(locale: str) -> Iterator[None]:
    """Have `_` and `ngettext` use this locale inside the block, in this task only."""
    before = _locale.set(locale)
    try:
        yield
    finally:
        _locale.reset(before)


def _(text: str) -> str:
    return catalogue(_locale.get()).gettext(text)


def ngettext(one: str, many: str, n: int) -> str:
    return catalogue(_locale.get()).ngettext(one, many, n)


def N_(text: str) -> str:
    """Mark text for the catalogues now, to be translated where it is used."""
    return text
