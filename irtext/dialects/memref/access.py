"""Ops that read, write and prefetch the contents of a buffer."""

from __future__ import annotations

from irtext.core.declarations.constraints import variadic
from irtext.core.declarations.definition import Directive
from irtext.core.tree.operations import Operation
from irtext.core.values.types import element_type_of
from irtext.dialects.common.hints import (
    ACCESS_HINTS,
    PREFETCH_HINTS,
    print_prefetch_hints,
    read_prefetch_hints,
)
from irtext.dialects.common.relations import element_type
from irtext.dialects.common.rules import shapes_agree
from irtext.dialects.common.shaped import indexes
from irtext.dialects.common.types import ANY_MEMREF, ANY_TYPE, INDEX, MEMREF
from irtext.dialects.memref.base import dialect

dialect.op(
    "load",
    operands={"memref": MEMREF, "indices": variadic(INDEX)},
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
    operands={"value": ANY_TYPE, "memref": MEMREF, "indices": variadic(INDEX)},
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


dialect.directives["Hints"] = Directive(read_prefetch_hints, print_prefetch_hints)

dialect.op(
    "prefetch",
    operands={"memref": MEMREF, "indices": variadic(INDEX)},
    attributes=PREFETCH_HINTS,
    format="$memref `[` $indices `]` `,` custom<Hints>($isWrite, $localityHint, $isDataCache) "
    "attr-dict `:` type($memref)",
    checks=[indexes("memref", "too few indices")],
)
