"""The sets of flags that ops hold as bare numbers: `overflow<nsw>` and `inbounds|nuw`."""

from __future__ import annotations

from typing import TYPE_CHECKING

from attrs import evolve

from irtext.dialects.llvm.enums import NO_WRAP, OVERFLOW
from irtext.ir.attributes import IntegerAttr
from irtext.ir.constraints import native, with_default
from irtext.ir.nodes import Attribute
from irtext.ir.types import i32

if TYPE_CHECKING:
    from irtext.syntax.values import ValueReader

_NONE = IntegerAttr(0, i32)


def _read_overflow(reader: ValueReader) -> Attribute | None:
    if not reader.accept_keyword("overflow"):
        return None
    return IntegerAttr(OVERFLOW.read(reader).number, i32)


def _read_no_wrap(reader: ValueReader) -> Attribute | None:
    return IntegerAttr(NO_WRAP.read_bare(reader).number, i32) if reader.peek_keyword() else None


OVERFLOW_FLAGS = evolve(
    native(with_default(OVERFLOW.stored_as(i32), _NONE)),
    read=_read_overflow,
    spell=lambda flags, _: f"overflow<{OVERFLOW.from_number(flags.value).value}>",
)
NO_WRAP_FLAGS = evolve(
    native(with_default(NO_WRAP.stored_as(i32), _NONE)),
    read=_read_no_wrap,
    spell=lambda flags, _: NO_WRAP.from_number(flags.value).value,
)
