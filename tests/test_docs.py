"""The manual says what the product does."""

import doctest
import re
from pathlib import Path

import pytest

from bot import __version__
from bot.core import scoring
from bot.core.codes import PRESETS

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted(ROOT.glob("docs/*.md"))]
README = PAGES[0].read_text(encoding="utf-8")


def test_the_python_examples_run():
    pages = "\n".join(page.read_text(encoding="utf-8") for page in PAGES)
    blocks = re.findall(r"```python\n(.*?)```", pages, re.DOTALL)
    assert blocks
    for block in blocks:
        example = doctest.DocTestParser().get_doctest(block, {}, "manual", None, 0)
        failed, attempted = doctest.DocTestRunner().run(example)
        assert attempted and not failed
    assert doctest.testmod(scoring) == (0, 1)


@pytest.mark.parametrize("database_kind", ["sqlite"])
async def test_the_command_table_is_what_the_bot_registers(live):
    rows = re.findall(r"^\| `/(\w+)` \|([^|]*)\|", README, re.MULTILINE)
    assert {name: re.findall(r"`(\w+)`", options) for name, options in rows} == {
        name: [option["name"] for option in command.get("options", [])]
        for name, command in live.discord.commands.items()
    }
    preset = next(o for o in live.discord.commands["newgame"]["options"] if o["name"] == "preset")
    assert [choice["value"] for choice in preset["choices"]] == list(PRESETS)


def test_the_changelog_begins_with_this_version():
    assert re.search(r"^## (.*)", PAGES[1].read_text(encoding="utf-8"), re.M)[1] == __version__


def test_ci_runs_the_readmes_test_line():
    (line,) = re.findall(r"^.*pytest.*$", README, re.MULTILINE)
    assert f"'{line}'" in (ROOT / ".ci" / "run").read_text()


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_page_is_listed_and_its_links_lead_somewhere(page):
    assert page is PAGES[0] or f"({page.relative_to(ROOT).as_posix()})" in README
    text = page.read_text(encoding="utf-8")
    for link in re.findall(r'(?:\]\(|src=")(?!https?:)([^)"#]+)', text):
        assert (page.parent / link).exists(), link
    for link, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#([^)]+)\)", text):
        target = (page.parent / link if link else page).read_text(encoding="utf-8")
        headings = re.findall(r"^#+ (.*)", target.lower(), re.MULTILINE)
        assert anchor in [re.sub(r"[^\w -]", "", one).replace(" ", "-") for one in headings], anchor
