"""The manual's links to headings lead somewhere, and its table of commands is complete."""

import re
from pathlib import Path

import pytest

from irtext.cli import main

ROOT = Path(__file__).parents[1]
PAGES = [*ROOT.glob("*.md"), *ROOT.glob("docs/**/*.md"), ROOT / "lit_tests/README.md"]


def prose(page):
    return re.sub(r"(?ms)^```.*?^```$", "", page.read_text(encoding="utf-8"))


def anchors(page):
    """Those that GitHub gives the headings."""
    headings = re.findall(r"(?m)^#+ (.*)", prose(page))
    return {re.sub(r"[^\w -]", "", each.lower()).replace(" ", "-") for each in headings}


@pytest.mark.parametrize("page", sorted(PAGES), ids=lambda page: str(page.relative_to(ROOT)))
def test_links_lead_to_headings(page):
    links = re.findall(r"\]\((?!https?:)([^)#\s]*)#([^)\s]+)\)", prose(page))
    broken = [
        f"{file}#{anchor}"
        for file, anchor in links
        if anchor not in anchors(page.parent / (file or page.name))
    ]
    assert broken == []


def test_the_table_of_commands_links_to_every_subcommand():
    listed = re.findall(r"(?m)^\| \[`irtext ([a-z-]+)`\]\(", prose(ROOT / "docs/commands.md"))
    assert listed == sorted(main._COMMANDS)
