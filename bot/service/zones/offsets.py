"""Offsets from UTC as people write them."""

import re

_OFFSET = re.compile(r"(?:utc|gmt)?([+-])(?:(\d\d?)(?:[:.h](\d{0,2})|(\d\d))?)?", re.ASCII)
_TIDY = str.maketrans("−‐‑‒–—ー,", "-------.", " ()")
_FRACTIONS = {".5": ":30", ".75": ":45"}


def read_offset(plain: str) -> str | None:
    """Turn "utc+8" into "+08:00". Text that is still being typed gives the start of that form."""
    text = plain.translate(_TIDY)
    for fraction, minutes in _FRACTIONS.items():
        if text.endswith(fraction):
            text = text.removesuffix(fraction) + minutes
    if not (found := _OFFSET.fullmatch(text)):
        return None
    sign, hours, after_colon, joined = found.groups()
    if hours is None:
        return sign
    offset = f"{sign}{hours:0>2}:{joined or '00' if after_colon is None else after_colon}"
    return "+00:00" if offset == "-00:00" else offset
