"""What an access may tell the hardware: its alignment, and how to use the cache."""

from __future__ import annotations

from irtext.core.declarations.constraints import optional, with_default
from irtext.core.values.attributes import FALSE, TRUE, IntegerAttr
from irtext.core.values.types import i32, i64
from irtext.diagnostics import Error
from irtext.dialects.common.attributes import BOOL_ATTR, integer_of
from irtext.syntax.printing.printer import Printer
from irtext.syntax.reading.reader import Reader


def is_power_of_two(number: int) -> bool:
    return number > 0 and number.bit_count() == 1


ALIGNMENT = optional(
    integer_of(
        i64, "whose value is positive and whose value is a power of two > 0", is_power_of_two
    )
)
ACCESS_HINTS = {"nontemporal": optional(with_default(BOOL_ATTR, FALSE)), "alignment": ALIGNMENT}
PREFETCH_HINTS = {
    "isWrite": BOOL_ATTR,
    "localityHint": integer_of(
        i32, "whose minimum value is 0 whose maximum value is 3", lambda level: 0 <= level <= 3
    ),
    "isDataCache": BOOL_ATTR,
}


def read_prefetch_hints(reader: Reader) -> tuple[IntegerAttr, IntegerAttr, IntegerAttr]:
    """`read, locality<3>, data`, in the order of `PREFETCH_HINTS`."""
    direction = reader.keyword()
    reader.expect(",")
    reader.expect_keyword("locality")
    reader.expect("<")
    locality = reader.attribute_of_kind(IntegerAttr, i32)
    reader.expect(">")
    reader.expect(",")
    cache = reader.keyword()
    if direction not in ("read", "write"):
        raise Error("rw specifier has to be 'read' or 'write'")
    if cache not in ("data", "instr"):
        raise Error("cache type has to be 'data' or 'instr'")
    return TRUE if direction == "write" else FALSE, locality, TRUE if cache == "data" else FALSE


def print_prefetch_hints(
    printer: Printer, is_write: IntegerAttr, locality: IntegerAttr, is_data: IntegerAttr
) -> str:
    direction, cache = "write" if is_write.value else "read", "data" if is_data.value else "instr"
    return f"{direction}, locality<{locality.value}>, {cache}"
