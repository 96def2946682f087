"""Captures the names of values that CHECK lines spell out, where release 22 gives others."""

from __future__ import annotations

import re

from irtext.core.context.registry import find_op
from irtext.upgrade.checks.draft import Statement
from irtext.upgrade.checks.masks import ANY_VALUE, Masks
from irtext.upgrade.checks.output import Output

_NAME = r"%(?!mask\d)[\w-]++"
_numbered_result = re.compile(r"%\d++(?::\d++)? = (\w++\.[\w.]++)").match
_has_body_arguments = re.compile(r"\^\w++\(%arg\d").match
_is_definition = re.compile(r"(?::\d++)?(?:, %[\w-]++(?::\d++)?)*+(?:\)? = |\) in )|: ").match
_is_function = re.compile(r"(?:\w++\.)?func\b").match


def names_may_shift(section: list[Statement], output: Output) -> bool:
    """Values are numbered in order, so one that comes, goes or gets a name shifts the others."""
    for before, each in zip([None, *section], section, strict=False):
        if each.ops_before or each.ops_after or (any(each.old) and not each.text):
            return True
        if each.suffix == "NOT" or output.is_generic:
            continue
        found = _numbered_result(each.text)
        hint = found and getattr(find_op(found[1]), "result_names", None)
        if isinstance(hint, str) or (hint and output.test.predates(22)):
            return True
        if before and "linalg.generic" in before.text and _has_body_arguments(each.text):
            return True
    return False


def capture_names(section: list[Statement], masks: Masks) -> None:
    """The arguments of the function keep their names."""
    captures: dict[str, str] = {}

    def masked(found: re.Match[str]) -> str:
        name = found[0]
        if can_define and _is_definition(found.string, found.end()):
            captures[name] = masks.new_capture(name)
        elif name not in captures and re.search(r"[%_]\d++\Z", name):
            return masks.masked(ANY_VALUE)
        return captures.get(name, name)

    for each in section:
        if each.suffix == "LABEL" or _is_function(each.text):
            continue
        can_define = each.suffix in ("", "NEXT", "DAG")
        if any(line.is_literal for line in each.lines):
            if re.search(r"[%_]\d++\b", " ".join(re.findall(_NAME, each.text))):
                each.stale = "the values that it names now have other numbers"
            continue
        for texts in (each.ops_before, each.new, each.ops_after):
            texts[:] = [re.sub(_NAME, masked, text) for text in texts]
