"""Tells from tokens and layout where an op starts, for text whose syntax is not known."""

from __future__ import annotations

import re

from irtext.core.context.registry import find_op
from irtext.core.values.floats import FLOAT_FORMATS
from irtext.source.recording.record import Name
from irtext.syntax.cursor import BARE_ID, SPACE, STRING, SUFFIX_ID, Token, token
from irtext.syntax.tokens import COMMENT

SHORT_OP_NAMES = frozenset(["module", "func", "return", "call", "call_indirect"])

_RESULT = rf"(%{SUFFIX_ID})(?:{SPACE}:{SPACE}(0x[0-9a-fA-F]++|[0-9]++))?"
_RESULTS = rf"(?P<results>{_RESULT}(?:{SPACE},{SPACE}{_RESULT})*+){SPACE}={SPACE}"
_OP_NAME = rf"(?P<name>{BARE_ID}|{STRING}(?={SPACE}\())"

HEAD = token(f"(?:{_RESULTS})?{_OP_NAME}")
"""An op's results, if it has any, and its name."""
RESULTS = token(_RESULTS)

is_keyword_type = re.compile("|".join([*FLOAT_FORMATS, "index", "none", "[su]?i[0-9]+"])).fullmatch
is_value_name = re.compile(f"%{SUFFIX_ID}").match
_results_in = re.compile(f"{COMMENT}|{_RESULT}").finditer
_first_key = re.compile(rf"\{{{SPACE}({BARE_ID}|{STRING}){SPACE}([=,}}])").match
_OPENING_BRACE = token(r"\{")
_indentation = re.compile(r"[ \t]*+").match


def results_of(head: Token) -> list[Name]:
    if not head["results"]:
        return []
    results = []
    for found in _results_in(head.string, *head.span("results")):
        if found[1]:
            digits = (found[2] or "1")[:18]
            size = int(digits, 16 if digits.startswith("0x") else 10)
            results.append(Name(found[1], *found.span(), size))
    return results


def is_full_name(name: str) -> bool:
    return "." in name or name[0] == '"'


def indentation_if_first(text: str, previous_end: int, start: int) -> int | None:
    """None unless the token at `start` is the first on its line."""
    line_start = text.rfind("\n", previous_end, start) + 1
    return start - line_start if line_start or not previous_end else None


def indentation_of_line(text: str, offset: int) -> int:
    """Of the line that holds `offset`. One that is far too long to be laid out has none."""
    start = text.rfind("\n", max(offset - 2000, 0), offset) + 1
    found = _indentation(text, start) if start or offset < 2000 else None
    return len(found[0]) if found else 0


def is_dictionary(text: str, brace: int, previous: str) -> bool:
    first = _first_key(text, brace)
    if not first or first[2] != "}" or previous == "attributes":
        return first is not None
    # `{ name }` is a unit attribute or a region with one op.
    is_op = first[1].endswith(("return", "yield", "terminator")) or find_op(first[1])
    return not is_op and "\n" not in first[0] and previous != "module"


def is_region(text: str, brace: int, previous: str) -> bool:
    """Braces also enclose such things as sizes: `tensor<?xf32>{%n}`."""
    opening = _OPENING_BRACE(text, brace)
    if not opening or is_dictionary(text, brace, previous):
        return False
    is_broken_off = "\n" in opening[0]
    if text.startswith(("^", "}"), opening.end()):
        return is_broken_off or text[opening.end()] == "^"
    head = HEAD(text, opening.end())
    if not head:
        return False
    name = head["name"]
    is_likely = is_broken_off and not is_keyword_type(name) and name != "default"
    return is_likely or is_full_name(name) or name in SHORT_OP_NAMES or bool(head["results"])
