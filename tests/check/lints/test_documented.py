"""Each warning has an example in the manual, which gives that warning until it is fixed."""

import re
from pathlib import Path

import pytest

from irtext.check.lints import LINTS
from irtext.check.verdict import check_file
from irtext.diagnostics import Source

PAGE = (Path(__file__).parents[3] / "docs" / "checking.md").read_text(encoding="utf-8")
EXAMPLES = dict(re.findall(r"(?m)^### ([a-z-]+)\n\n(?:.+\n)+\n```diff\n([^`]*)```$", PAGE))


def findings(diff, side):
    text = "".join(line[2:] for line in diff.splitlines(keepends=True) if line[0] in (" ", side))
    return [
        each.lint or each.diagnostic for each in check_file(Source(text), lambda _: "warning")[0]
    ]


def test_the_manual_has_an_example_of_every_warning_and_no_other():
    assert EXAMPLES.keys() == LINTS.keys()


@pytest.mark.parametrize("name", EXAMPLES)
def test_an_example_gives_its_warning_and_its_fix_is_clean(name):
    assert findings(EXAMPLES[name], "-") == [name]
    assert findings(EXAMPLES[name], "+") == []
