"""Finds LLVM's typed pointers, which today's reader refuses."""

from __future__ import annotations

import re
from collections.abc import Iterator
from contextlib import suppress

from attrs import frozen

from irtext.upgrade.old_syntax.cursor import RuleCursor
from irtext.upgrade.old_syntax.fragments import Bracketed, Unfamiliar

_next_llvm_type = re.compile(r"!llvm(?:\.\w++)?(?=<)").search
_is_short = re.compile(
    r"(?:array|func|label|metadata|ppc_fp128|ptr|struct|token|vec|void|x86_mmx)\b"
).match


@frozen
class TypedPointer:
    parameters: Bracketed

    @property
    def pointee(self) -> str:
        return with_llvm_prefix(self.parameters.items[0].text)

    @property
    def opaque(self) -> str:
        """What the type is today."""
        space = self.parameters.items[-1].text
        return f"!llvm.ptr<{space}>" if space.isdigit() and space != "0" else "!llvm.ptr"


def with_llvm_prefix(type_: str) -> str:
    """Within one of LLVM's types, the others may go without their prefix."""
    return f"!llvm.{type_}" if _is_short(type_) else type_


def llvm_types(cursor: RuleCursor, name: str, start: int, end: int) -> list[tuple[int, Bracketed]]:
    """The outermost types of this kind: where its name starts, and the `<...>` after it."""
    next_name = re.compile(rf"\b{name}(?=<)").search
    types = []
    # A bracket that is left open ends the search. The final check reports it.
    with suppress(Unfamiliar), cursor.visiting(start, end):
        while found := _next_llvm_type(cursor.text, start, end):
            start = found.end()
            if not cursor.tokens.is_code(found.start()):
                continue
            cursor.move_to(start)
            position, start = found.start(), cursor.token().end
            while inner := next_name(cursor.text, position, start):
                cursor.move_to(inner.end())
                types.append((inner.start(), parameters := cursor.bracketed("<>")))
                position = parameters.end
    return types


def typed_pointers(cursor: RuleCursor, start: int, end: int) -> Iterator[TypedPointer]:
    for _, parameters in llvm_types(cursor, "ptr", start, end):
        if len(parameters.items) in (1, 2) and not parameters.items[0].text[0].isdigit():
            yield TypedPointer(parameters)
