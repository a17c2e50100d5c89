"""Compare with a committed file, or rewrite it."""

import difflib
import json
import os
from pathlib import Path

import pytest

REWRITING = bool(os.environ.get("REWRITE_SNAPSHOTS"))


def committed(path: Path) -> str:
    return path.read_text(encoding="utf-8") if path.exists() else ""


def check(path: Path, text: str) -> None:
    if REWRITING:
        path.write_text(text, encoding="utf-8", newline="\n")
    elif text != (expected := committed(path)):
        sides = expected.splitlines(), text.splitlines()
        diff = "\n".join(difflib.unified_diff(*sides, path.name, "now", n=8, lineterm=""))
        pytest.fail(f"{diff}\nIf this is meant, run again with REWRITE_SNAPSHOTS=1.", pytrace=False)


def as_json(value: object, indent: str = "") -> str:
    """Whatever is short stays on one line, which keeps a file small and its diffs readable."""
    flat, inner = json.dumps(value, ensure_ascii=False), indent + " "
    if len(flat) <= 100 or not isinstance(value, dict | list):
        return flat
    if isinstance(value, list):
        items, ends = [as_json(item, inner) for item in value], "[]"
    elif any(isinstance(item, dict | list) for item in value.values()):
        items, ends = [f"{as_json(k)}: {as_json(item, inner)}" for k, item in value.items()], "{}"
    else:
        return flat
    return f"{ends[0]}\n{inner}" + f",\n{inner}".join(items) + f"\n{indent}{ends[1]}"
