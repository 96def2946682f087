"""Ops that read, write and prefetch the contents of a buffer."""

from __future__ import annotations

from typing import TYPE_CHECKING

from irtext.dialects.common.attributes import BOOL_ATTR, integer_of
from irtext.dialects.common.relations import element_type
from irtext.dialects.common.rules import shapes_agree
from irtext.dialects.common.shaped import INDICES, indexes
from irtext.dialects.common.types import ANY_MEMREF, ANY_TYPE, MEMREF
from irtext.dialects.memref.base import ALIGNMENT, dialect
from irtext.ir.attributes import FALSE, TRUE
from irtext.ir.constraints import optional, with_default
from irtext.ir.operations import Operation
from irtext.ir.types import element_type_of, i32
from irtext.syntax.format_elements import Directive

if TYPE_CHECKING:
    from irtext.syntax.draft import Draft
    from irtext.syntax.printer import Printer
    from irtext.syntax.reader import Reader

ACCESS_HINTS = {"nontemporal": optional(with_default(BOOL_ATTR, FALSE)), "alignment": ALIGNMENT}

dialect.op(
    "load",
    operands={"memref": MEMREF, "indices": INDICES},
    results={"result": ANY_TYPE},
    attributes=ACCESS_HINTS,
    types=[element_type("result", of="memref")],
    format="$memref `[` $indices `]` attr-dict `:` type($memref)",
    checks=[
        indexes("memref", "incorrect number of indices for load, expected {rank} but got {count}")
    ],
)

dialect.op(
    "store",
    operands={"value": ANY_TYPE, "memref": MEMREF, "indices": INDICES},
    attributes=ACCESS_HINTS,
    types=[element_type("value", of="memref")],
    format="$value `,` $memref `[` $indices `]` attr-dict `:` type($memref)",
    checks=[indexes("memref", "store index operand count not equal to memref rank")],
)


def buffers_are_alike(op: Operation) -> None:
    if len(set(map(element_type_of, op.operand_types))) > 1:
        raise op.error("requires the same element type for all operands")
    if not shapes_agree(op.operand_types):
        raise op.error("requires the same shape for all operands")


dialect.op(
    "copy",
    operands={"source": ANY_MEMREF, "target": ANY_MEMREF},
    format="$source `,` $target attr-dict `:` type($source) `to` type($target)",
    checks=[buffers_are_alike],
)


def _either_word(if_true: str, if_false: str, fault: str) -> Directive:
    """Spells a boolean attribute as one of two words."""

    def parse(reader: Reader, draft: Draft, name: str) -> None:
        word = reader.keyword()
        if word not in (if_true, if_false):
            raise reader.error(fault, draft.offset)
        draft.attributes[name] = TRUE if word == if_true else FALSE

    def spell(printer: Printer, op: Operation, name: str) -> str:
        return if_true if op.attributes[name] is TRUE else if_false

    return Directive(parse, spell)


dialect.directives.update(
    Access=_either_word("write", "read", "rw specifier has to be 'read' or 'write'"),
    Cache=_either_word("data", "instr", "cache type has to be 'data' or 'instr'"),
)

dialect.op(
    "prefetch",
    operands={"memref": MEMREF, "indices": INDICES},
    attributes={
        "isWrite": BOOL_ATTR,
        "localityHint": integer_of(
            i32, "whose minimum value is 0 whose maximum value is 3", lambda hint: 0 <= hint <= 3
        ),
        "isDataCache": BOOL_ATTR,
    },
    format="$memref `[` $indices `]` `,` custom<Access>($isWrite) `,` "
    "`locality` `<` $localityHint `>` `,` custom<Cache>($isDataCache) attr-dict `:` type($memref)",
    checks=[indexes("memref", "too few indices")],
)
