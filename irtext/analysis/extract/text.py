"""Reads a file that may be invalid, and prints what is left of it without what the rest needed."""

from __future__ import annotations

import re

from irtext.api import read_module, to_text, verify
from irtext.core.tree.operations import Operation
from irtext.diagnostics import Error, Source
from irtext.source.orphans import without_unused
from irtext.source.recording.reader import read_record
from irtext.syntax.binary_files import Bytecode
from irtext.syntax.edits import Edit, Rewrite
from irtext.syntax.tokens import TokenIndex, without_comments


def read_whatever_is_there(source: Source | Bytecode) -> Operation:
    return read_module(source, allow_unknown=True, verify=False, for_editing=True)


def fault_of(op: Operation) -> Error | None:
    try:
        verify(op)
    except Error as error:
        return error
    return None


def text_of(module: Operation) -> str:
    """As written. What came from bytecode has no text, and would lose its locations so."""
    if any(op.source and op.source.text for op in module.walk()):
        return to_text(module, as_written=True, verify=False)
    return to_text(module, debug_info=True, verify=False)


def without_unused_aliases(text: str) -> str:
    record = read_record(Source(text), later_syntax=True, frameworks=False)
    return text if record.faults else Rewrite(text, without_unused(record)).text


def without_unknown_locations(text: str) -> str:
    """Printing as written keeps these, since to the tree `loc(unknown)` is as good as none."""
    aliases = re.findall(r"(?m)^(#[\w$.\-]+) = loc\(unknown\)", text)
    names = "|".join(["unknown", *map(re.escape, aliases)])
    found = TokenIndex(text).find(rf"(?<![=,\s])(?P<location> loc\((?:{names})\))", " ", 0, None)
    return Rewrite(text, [Edit(*each.span(), "") for each in found]).text


def without_remarks(text: str) -> str:
    """No comments and no blank lines. Neither can be within a string."""
    newline = "\r\n" if "\r\n" in text else "\n"
    lines = (line.rstrip(" \t\r") for line in without_comments(text).split("\n"))
    return "".join(line + newline for line in lines if line)
