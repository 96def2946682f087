"""Finds old spellings in FileCheck's directives. They are patterns, which only a person can fix."""

from __future__ import annotations

import re

from irtext.diagnostics import Diagnostic, Source
from irtext.history import CHANGES
from irtext.sparse.legacy import OLD_KEYS
from irtext.syntax.tokens import tokens_of
from irtext.upgrade.rules.encodings import OLD_DTYPE, OLD_LEVEL

_directive = re.compile(r"/++[ \t]*+(?!RUN:|TODO|NOTE|FIXME)[A-Z][\w-]*+(?:\{LITERAL\})?:").match
_OLD_KEY = "|".join(sorted(OLD_KEYS - {"slice"}))
_OLD_OP = "|".join(
    re.escape(old) + r"(?!\.)"
    for change in CHANGES
    for old, new in change.ops.items()
    if old != new and "." in old
)
_find_old_spelling = re.compile(rf"\b(?:{_OLD_KEY}|{_OLD_OP})\b|{OLD_LEVEL}|{OLD_DTYPE}").search


def old_check_lines(source: Source) -> list[Diagnostic]:
    remarks = []
    for comment in tokens_of(source).comments():
        if _directive(comment[0]) and (old := _find_old_spelling(comment[0])):
            message = f"this CHECK line has the old spelling '{old[0].lstrip(': ')}'"
            remarks.append(Diagnostic(message, None, comment.start() + old.start(), "warning"))
    return remarks
