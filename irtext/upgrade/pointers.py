"""Finds LLVM's typed pointers, which today's reader refuses."""

from __future__ import annotations

import re
from collections.abc import Iterator
from contextlib import suppress

from attrs import frozen

from irtext.upgrade.pieces import Bracketed, Unfamiliar
from irtext.upgrade.site import Site

_next_llvm_type = re.compile(r"!llvm(?:\.\w++)?(?=<)").search
_is_short = re.compile(
    r"(?:array|func|label|metadata|ppc_fp128|ptr|struct|token|vec|void|x86_mmx)\b"
).match


@frozen
class TypedPointer:
    parameters: Bracketed

    @property
    def pointee(self) -> str:
        return in_full(self.parameters.items[0].text)

    @property
    def opaque(self) -> str:
        """What the type is today."""
        space = self.parameters.items[-1].text
        return f"!llvm.ptr<{space}>" if space.isdigit() and space != "0" else "!llvm.ptr"


def in_full(type_: str) -> str:
    """Within one of LLVM's types, the others may go without their prefix."""
    return f"!llvm.{type_}" if _is_short(type_) else type_


def llvm_types(site: Site, mnemonic: str, start: int, end: int) -> list[tuple[int, Bracketed]]:
    """The outermost types of this kind: where the mnemonic starts, and the `<...>` after it."""
    next_mnemonic = re.compile(rf"\b{mnemonic}(?=<)").search
    types = []
    # A bracket that is left open ends the search. The final check reports it.
    with suppress(Unfamiliar), site.visiting(start, end):
        while found := _next_llvm_type(site.text, start, end):
            start = found.end()
            if not site.tokens.is_code(found.start()):
                continue
            site.move_to(start)
            position, start = found.start(), site.token().end
            while inner := next_mnemonic(site.text, position, start):
                site.move_to(inner.end())
                types.append((inner.start(), parameters := site.bracketed("<>")))
                position = parameters.end
    return types


def typed_pointers(site: Site, start: int, end: int) -> Iterator[TypedPointer]:
    for _, parameters in llvm_types(site, "ptr", start, end):
        if len(parameters.items) in (1, 2) and not parameters.items[0].text[0].isdigit():
            yield TypedPointer(parameters)
