"""Drops the changes that come only from how a dump was printed.

A whole module is printed with aliases and resources, and an inner op without. For what irtext has
no parser, that gives two values: `layout(#layout)` becomes `layout(<...>)`, without the name.
"""

from __future__ import annotations

import re
from itertools import zip_longest

from irtext.analysis.diff import Change, Part
from irtext.core.values.custom_syntax import CustomSyntax, Placeholder, Role

_split_at_bodies = re.compile(r"([#!][\w$.-]++)?<").split


def without_respellings(changes: list[Change]) -> list[Change]:
    kept = []
    for change in changes:
        parts = tuple(part for part in change.parts if not _is_respelled(part))
        if parts or change.kind != "changed":
            kept.append(change._replace(parts=parts))
    return kept


def _is_respelled(part: Part) -> bool:
    if part.kind not in ("text", "attribute") or part.summary or None in (part.old, part.new):
        return False
    ours, theirs = (_split_at_bodies(_spelled(each)) for each in (part.old, part.new))
    names = zip_longest(ours[1::2], theirs[1::2])
    is_named_alike = all(one == other or not (one and other) for one, other in names)
    return ours != theirs and ours[::2] == theirs[::2] and is_named_alike


def _spelled(value: object) -> str:
    if isinstance(value, CustomSyntax):
        return "".join(map(_spelled, value.pieces))
    if not isinstance(value, Placeholder):
        return str(value)
    if value.role in (Role.LOCATION, Role.ARGUMENT_LOCATION):
        return ""
    return str(value.value) if value.role is Role.ALIAS else f"%{value.role.name}{value.index}"
