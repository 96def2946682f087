"""The tensor memory accelerator, which copies boxes of a tensor as a descriptor says."""

from __future__ import annotations

from irtext.core.declarations.constraints import optional, variadic
from irtext.core.declarations.definition import Check
from irtext.core.declarations.dialect_values import DialectType
from irtext.core.tree.operations import Operation
from irtext.core.values.memref import MemRefType
from irtext.dialects.common.devices import on_nvidia
from irtext.dialects.common.enums import Enumeration
from irtext.dialects.common.types import INDEX, MEMREF, UNRANKED_MEMREF, signless
from irtext.dialects.nvgpu.barriers import BARRIERS
from irtext.dialects.nvgpu.base import IF_PREDICATE, PREDICATE, dialect, element_width, is_shared
from irtext.syntax.formats.declaring import declare, parameter

_MAX_RANK, _MAX_SIZE = 5, 256
_SWIZZLE_BYTES = {f"swizzle_{size}b": size for size in (32, 64, 128)}

SWIZZLE = Enumeration(dialect, "swizzle", ["none", *_SWIZZLE_BYTES], brackets=False)
PROMOTION = Enumeration(
    dialect, "l2promo", ["none", "l2promo_64b", "l2promo_128b", "l2promo_256b"], brackets=False
)
FILL = Enumeration(dialect, "oob", ["zero", "nan"], brackets=False)
INTERLEAVE = Enumeration(
    dialect, "interleave", ["none", "interleave_16b", "interleave_32b"], brackets=False
)


@declare(
    dialect,
    "tensormap.descriptor",
    format="`<` struct(params) `>`",
    description="TensorMap descriptor",
)
class TensorMapType(DialectType):
    """`tensor` is the box in shared memory."""

    tensor: MemRefType = parameter(MemRefType)
    swizzle: str = parameter(SWIZZLE)
    l2promo: str = parameter(PROMOTION)
    oob: str = parameter(FILL)
    interleave: str = parameter(INTERLEAVE)


TENSOR_MAP = TensorMapType.constraint
_NOT_SHARED = "has incorrect address space, it must be shared memory address space."


def _row_bytes(box: MemRefType) -> int:
    return (box.shape[-1] or 0) * element_width(box) // 8 if box.shape else 0


def _fault_of_map(map_: TensorMapType) -> str | None:
    box = map_.tensor
    if map_.interleave != "none":
        return "Interleave options are not supported yet."
    if not is_shared(box):
        return f"the tensor map descriptor {_NOT_SHARED}"
    if not box.has_static_shape:
        return "the tensor map descriptor must be static shaped"
    for size in box.shape:
        if not size or size > _MAX_SIZE:
            limits = f"between 1 and {_MAX_SIZE}"
            return f"the tensor map descriptor must have dimensions {limits} but it is {size}"
    swizzled = _SWIZZLE_BYTES.get(map_.swizzle)
    if box.rank > 1 and swizzled and _row_bytes(box) != swizzled:
        return (
            f"the tensormap descriptor must have last dimension of {swizzled} bytes "
            f"but it is {_row_bytes(box)} bytes"
        )
    return None


def map_is_supported(name: str) -> Check:
    def check(op: Operation) -> None:
        if fault := _fault_of_map(op.type(name, TensorMapType)):
            raise op.error(fault, named=False)

    return check


def _fault_of_memory(memory: MemRefType, box: MemRefType) -> str | None:
    if memory.element_type is not box.element_type:
        return "the element type of tensor map descriptor and memref must be same"
    if not is_shared(memory):
        return f"the destination memref {_NOT_SHARED}"
    if not memory.has_static_shape:
        return "the destination memref must be static shaped"
    if memory.rank != box.rank:
        return "the shape of tensor map descriptor and memref must have same rank"
    if memory.shape != box.shape:
        return f"memref and tensor map shapes mismatch '{box}' != '{memory}'"
    if _row_bytes(box) % 16:
        return "the bytes in the last dimension of the tensor map must be a multiple of 16"
    return None


def _check_rank(op: Operation, name: str) -> None:
    if len(op.values(name)) > _MAX_RANK:
        raise op.error(f"Maximum {_MAX_RANK} coordinates are supported.", named=False)


def copies_the_box(memory: str) -> Check:
    def check(op: Operation) -> None:
        box = op.type("tensorMapDescriptor", TensorMapType).tensor
        if fault := _fault_of_memory(op.type(memory, MemRefType), box):
            raise op.error(fault, named=False)
        _check_rank(op, "coordinates")
        if len(op.values("coordinates")) != box.rank:
            message = "number of coordinates do not match with the rank of tensor descriptor map."
            raise op.error(message, named=False)

    return check


dialect.op(
    "tma.create.descriptor",
    operands={"tensor": UNRANKED_MEMREF, "boxDimensions": variadic(INDEX)},
    results={"tensorMap": TENSOR_MAP},
    traits=[on_nvidia(90)],
    format="$tensor `box` `[` $boxDimensions `]` attr-dict `:` type($tensor) `->` type($tensorMap)",
    checks=[lambda op: _check_rank(op, "boxDimensions"), map_is_supported("tensorMap")],
)

dialect.op(
    "tma.fence.descriptor",
    operands={"tensorMapDescriptor": TENSOR_MAP},
    traits=[on_nvidia(90)],
    format="$tensorMapDescriptor attr-dict `:` type($tensorMapDescriptor)",
)

dialect.op(
    "tma.prefetch.descriptor",
    operands={"tensorMapDescriptor": TENSOR_MAP, **PREDICATE},
    traits=[on_nvidia(90)],
    format=f"$tensorMapDescriptor {IF_PREDICATE} attr-dict `:` type($tensorMapDescriptor)",
)

dialect.op(
    "tma.async.load",
    operands={
        "dst": MEMREF,
        "barriers": BARRIERS,
        "tensorMapDescriptor": TENSOR_MAP,
        "coordinates": variadic(INDEX),
        "mbarId": INDEX,
        "multicastMask": optional(signless(16)),
        **PREDICATE,
    },
    traits=[on_nvidia(90)],
    format="$tensorMapDescriptor `[` $coordinates `]` `,` $barriers `[` $mbarId `]` `to` $dst "
    f"(`multicast_mask` `=` $multicastMask^)? {IF_PREDICATE} attr-dict "
    "`:` type($tensorMapDescriptor) `,` type($barriers) `->` type($dst)",
    checks=[map_is_supported("tensorMapDescriptor"), copies_the_box("dst")],
)

dialect.op(
    "tma.async.store",
    operands={
        "src": MEMREF,
        "tensorMapDescriptor": TENSOR_MAP,
        "coordinates": variadic(INDEX),
        **PREDICATE,
    },
    traits=[on_nvidia(90)],
    format=f"$src `to` $tensorMapDescriptor `[` $coordinates `]` {IF_PREDICATE} attr-dict "
    "`:` type($src) `->` type($tensorMapDescriptor)",
    checks=[map_is_supported("tensorMapDescriptor"), copies_the_box("src")],
)
