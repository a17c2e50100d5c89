"""What keeps a mode in its two files, and the package's needs in plain sight."""

import ast
import re
import sys
import tomllib
from collections import Counter
from importlib.metadata import packages_distributions
from pathlib import Path

from bot.core.modes import MODES

ROOT = Path(__file__).parents[1]
SOURCES = {path: ast.parse(path.read_text("utf-8")) for path in (ROOT / "bot").rglob("*.py")}


def test_nothing_outside_the_modes_folders_asks_which_mode_a_game_is():
    def is_mode(node):
        return isinstance(node, ast.Attribute) and node.attr == "mode"

    asking = [
        f"{path.name}:{node.lineno}"
        for path, tree in SOURCES.items()
        if path.parent.name != "modes"
        for node in ast.walk(tree)
        if (isinstance(node, ast.Compare) and any(map(is_mode, [node.left, *node.comparators])))
        or (isinstance(node, ast.Match) and is_mode(node.subject))
    ]
    assert asking == []


def test_each_mode_has_one_file_of_rules_and_one_of_embeds():
    for folder in ("core", "embeds"):
        files = {path.stem for path in (ROOT / "bot" / folder / "modes").glob("*.py")}
        assert files - {"starting", "turns"} == {"__init__", "base", *MODES}


def test_no_folder_is_a_heap():
    sources = [path for top in ("bot", "tests") for path in (ROOT / top).rglob("*.py")]
    sizes = Counter(path.parent for path in sources)
    assert [folder for folder, files in sizes.items() if files > 20] == []


def test_one_place_writes_games():
    writers = {
        path.name for path in SOURCES if re.search(r"\bgames\.save\(", path.read_text("utf-8"))
    }
    assert writers == {"locked.py"}


def test_every_imported_package_is_declared():
    def plain(name):
        return re.sub(r"[-_.]+", "-", name).lower()

    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    extras = project["optional-dependencies"]
    lines = project["dependencies"] + extras["demo"] + extras["postgres"]
    declared = {plain(re.match(r"[\w.-]+", line)[0]) for line in lines}
    imported = set()
    for node in (node for tree in SOURCES.values() for node in ast.walk(tree)):
        if isinstance(node, ast.Import):
            imported |= {alias.name.partition(".")[0] for alias in node.names}
        elif isinstance(node, ast.ImportFrom) and not node.level:
            imported.add(node.module.partition(".")[0])
    providers, foreign = packages_distributions(), imported - {"bot", *sys.stdlib_module_names}
    assert {name for name in foreign if not declared & set(map(plain, providers[name]))} == set()
