"""Device memory, and the other services of the runtime."""

from __future__ import annotations

from irtext.core.declarations.constraints import variadic
from irtext.core.interfaces import Trait, may_implement
from irtext.core.tree.operations import Operation
from irtext.core.values.memref import MemRefType
from irtext.dialects.common.attributes import FLAG, STRING_ATTR
from irtext.dialects.common.interfaces import ALLOCATES_OR_FREES
from irtext.dialects.common.rules import same_elements, sizes_agree
from irtext.dialects.common.strides import layout_symbols_are_bound
from irtext.dialects.common.types import (
    ANY_TYPE,
    FLOAT,
    INDEX,
    INTEGER,
    MEMREF,
    UNRANKED_MEMREF,
    containing,
    signless,
)
from irtext.dialects.gpu.base import ADDRESS_SPACE, declare_async, dialect


def dynamic_sizes_are_given(op: Operation) -> None:
    if len(op.values("dynamicSizes")) != op.type("memref", MemRefType).shape.count(None):
        raise op.error("dimension operand count does not equal memref dynamic dimension count")


declare_async(
    "alloc",
    operands={"dynamicSizes": variadic(INDEX), "symbolOperands": variadic(INDEX)},
    results={"memref": MEMREF},
    attributes={"hostShared": FLAG},
    traits=[ALLOCATES_OR_FREES],
    format="(` ` `host_shared` $hostShared^)? ` ` `(` $dynamicSizes `)` "
    "(`` `[` $symbolOperands^ `]`)? attr-dict `:` type($memref)",
    checks=[dynamic_sizes_are_given, layout_symbols_are_bound],
)

declare_async(
    "dealloc",
    operands={"memref": MEMREF},
    traits=[ALLOCATES_OR_FREES],
    format="$memref attr-dict `:` type($memref)",
)


def copies_between_like_buffers(op: Operation) -> None:
    source, target = op.type("src", MemRefType), op.type("dst", MemRefType)
    if source.element_type is not target.element_type:
        raise op.error("arguments have incompatible element type")
    if not sizes_agree(source.shape, target.shape):
        raise op.error("arguments have incompatible shape")


declare_async(
    "memcpy",
    operands={"dst": MEMREF, "src": MEMREF},
    format="$dst `,` $src `:` type($dst) `,` type($src) attr-dict",
    checks=[copies_between_like_buffers],
)

declare_async(
    "memset",
    operands={"dst": MEMREF, "value": ANY_TYPE},
    format="$dst `,` $value `:` type($dst) `,` type($value) attr-dict",
    checks=[same_elements("dst", "value")],
)

for _name in ("host_register", "host_unregister"):
    dialect.op(
        _name, operands={"value": UNRANKED_MEMREF}, format="$value attr-dict `:` type($value)"
    )


def is_in_a_symbol_table(op: Operation) -> None:
    if not any(may_implement(each, Trait.SYMBOL_TABLE) for each in op.ancestors()):
        raise op.error("must be inside an op with symbol table")


def gives_workgroup_memory_of_any_size(op: Operation) -> None:
    memory = op.type("resultMemref", MemRefType)
    if memory.memory_space is not ADDRESS_SPACE("workgroup"):
        raise op.error("address space must be address_space<workgroup>")
    if memory.has_static_shape:
        raise op.error("result memref type must be memref<?xi8, #gpu.address_space<workgroup>>")


dialect.op(
    "dynamic_shared_memory",
    results={"resultMemref": containing(MEMREF, signless(8), rank=1)},
    traits=[Trait.PURE],
    format="attr-dict `:` type($resultMemref)",
    checks=[gives_workgroup_memory_of_any_size],
    context_checks=[is_in_a_symbol_table],
)

dialect.op("set_default_device", operands={"devIndex": signless(32)}, format="attr-dict $devIndex")

dialect.op(
    "printf",
    operands={"args": variadic(INTEGER | INDEX | FLOAT)},
    attributes={"format": STRING_ATTR},
    format="$format attr-dict (`,` $args^ `:` type($args))?",
)
