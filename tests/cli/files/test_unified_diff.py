import difflib
import random
import re

import pytest

from irtext.cli.files.unified_diff import unified_diff


def patched(old, diff):
    """Applies a diff, and holds it to its line numbers, counts and context."""
    lines, result, position = old.splitlines(keepends=True), [], 0
    parts = re.split(r"@@ -(\d+)(?:,(\d+))? \+(\d+)(?:,(\d+))? @@\n", diff)[1:]
    for start, count, new_start, new_count, body in zip(*[iter(parts)] * 5, strict=True):
        hunk = body.splitlines(keepends=True)
        before, after = ([line[1:] for line in hunk if line[0] != sign] for sign in "+-")
        assert (len(before), len(after)) == (int(count or 1), int(new_count or 1))
        start = int(start) - bool(before)
        assert start >= position and lines[start : start + len(before)] == before
        result += lines[position:start]
        assert len(result) == int(new_start) - bool(after)
        result += after
        position = start + len(before)
    return "".join(result + lines[position:])


def test_a_diff_turns_the_old_text_into_the_new():
    rng = random.Random(1)
    for _ in range(1000):
        variety = rng.choice([2, 8, 100])
        old = [f"{rng.randrange(variety)}\n" for _ in range(rng.randrange(40))]
        new = old.copy()
        for _ in range(rng.randrange(5)):
            at = rng.randint(0, len(new))
            added = [f"{rng.randrange(variety)}\n" for _ in range(rng.randrange(4))]
            new[at : at + rng.randrange(4)] = added
        assert patched("".join(old), unified_diff("f", "".join(old), "".join(new))) == "".join(new)


def test_a_plain_change_looks_as_difflib_shows_it():
    old = [f"{number}\n" for number in range(40)]
    new = ["first\n", *old[:6], "six\n", *old[7:20], *old[22:]]
    expected = "".join(difflib.unified_diff(old, new, "f", "f"))
    assert unified_diff("f", "".join(old), "".join(new)) == expected


@pytest.mark.parametrize("name", ["f{}", "f"])
def test_many_like_functions_get_one_changed_line_each(name):
    old = "".join(f"func @{name.format(n)} {{\n  old\n  return\n}}\n" for n in range(10_000))
    diff = unified_diff("f", old, old.replace("old", "new"))
    assert re.findall(r"(?m)^[-+] .*", diff) == ["-  old", "+  new"] * 10_000
