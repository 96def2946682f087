"""The sets of flags that ops hold as bare numbers: `overflow<nsw>` and `inbounds|nuw`."""

from __future__ import annotations

from attrs import evolve

from irtext.core.declarations.constraints import native, with_default
from irtext.core.values.attributes import IntegerAttr
from irtext.core.values.nodes import Attribute
from irtext.core.values.types import i32
from irtext.dialects.common.enums import EnumAttr
from irtext.dialects.llvm.enums import NO_WRAP, OVERFLOW
from irtext.syntax.reading.values import ValueReader

_NONE = IntegerAttr(0, i32)


def _read_overflow(reader: ValueReader) -> Attribute | None:
    if not reader.accept_keyword("overflow"):
        return None
    return IntegerAttr(OVERFLOW.read(reader).number, i32)


def _read_no_wrap(reader: ValueReader) -> Attribute | None:
    return IntegerAttr(NO_WRAP.read_bare(reader).number, i32) if reader.peek_keyword() else None


def _as_bits(flags: Attribute) -> Attribute:
    """Up to LLVM 19, and in xDSL, the flags are an `#llvm.overflow`."""
    if isinstance(flags, EnumAttr) and OVERFLOW.constraint.allows(flags):
        return IntegerAttr(flags.number, i32)
    return IntegerAttr(flags.value % 2**31, i32) if isinstance(flags, IntegerAttr) else flags


OVERFLOW_FLAGS = evolve(
    native(with_default(OVERFLOW.stored_as(i32), _NONE)),
    read=_read_overflow,
    from_generic=_as_bits,
    spell=lambda flags, _: f"overflow<{OVERFLOW.from_number(flags.value).value}>",
)
NO_WRAP_FLAGS = evolve(
    native(with_default(NO_WRAP.stored_as(i32), _NONE)),
    read=_read_no_wrap,
    spell=lambda flags, _: NO_WRAP.from_number(flags.value).value,
)
