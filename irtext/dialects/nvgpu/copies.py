"""Asynchronous copies from global to shared memory, and waiting for them."""

from __future__ import annotations

from irtext.core.declarations.constraints import optional, variadic
from irtext.core.declarations.dialect_values import DialectType
from irtext.core.tree.operations import Operation
from irtext.core.values.memref import MemRefType
from irtext.core.values.types import i32
from irtext.dialects.common.attributes import FLAG, INDEX_ATTR, integer_of
from irtext.dialects.common.constants import unsigned
from irtext.dialects.common.devices import on_nvidia
from irtext.dialects.common.shaped import indexes
from irtext.dialects.common.strides import has_adjacent_elements
from irtext.dialects.common.types import INDEX, MEMREF
from irtext.dialects.nvgpu.base import SHARED_SPACES, dialect, element_width, is_shared
from irtext.syntax.formats.declaring import declare

_COPY_BYTES = (4, 8, 16)


@declare(dialect, "device.async.token", description="device async token type")
class DeviceTokenType(DialectType):
    """Stands for a copy, or a group of copies, that is under way."""


def copies_rows_into_shared_memory(op: Operation) -> None:
    source, target = op.type("src", MemRefType), op.type("dst", MemRefType)
    for noun, memory in (("source", source), ("destination", target)):
        if not has_adjacent_elements(memory):
            raise op.error(f"{noun} memref most minor dim must have unit stride", named=False)
    if not is_shared(target):
        message = f"destination memref must have a memory space attribute of {SHARED_SPACES}"
        raise op.error(message, named=False)
    if source.element_type is not target.element_type:
        raise op.error("source and destination must have the same element type", named=False)


def copies_a_size_that_the_hardware_has(op: Operation) -> None:
    target, count = op.type("dst", MemRefType), unsigned(op, "dstElements")
    width = element_width(target)
    if count * width // 8 not in _COPY_BYTES:
        counts = ", ".join(str(size * 8 // width) for size in _COPY_BYTES if size * 8 >= width)
        raise op.error(
            f"Requested copy elements is {count} with width {width}. "
            f"But copy elements could be one of {counts}.",
            named=False,
        )
    if "bypassL1" in op.attributes and count * width // 8 != 16:
        raise op.error(
            f"bypassL1 does not satify alignment for '{target}' with destination element {count}. "
            f"Unset bypassL1, or set destination element to {128 // width}"
        )


dialect.op(
    "device_async_copy",
    operands={
        "dst": MEMREF,
        "dstIndices": variadic(INDEX),
        "src": MEMREF,
        "srcIndices": variadic(INDEX),
        "srcElements": optional(INDEX),
    },
    results={"asyncToken": DeviceTokenType.constraint},
    attributes={"dstElements": INDEX_ATTR, "bypassL1": FLAG},
    traits=[on_nvidia(80)],
    format="$src `[` $srcIndices `]` `,` $dst `[` $dstIndices `]` `,` $dstElements "
    "(`,` $srcElements^)? attr-dict `:` type($src) `to` type($dst)",
    checks=[
        copies_rows_into_shared_memory,
        indexes("src", "expected {rank} source indices, got {count}", "srcIndices"),
        indexes("dst", "expected {rank} destination indices, got {count}", "dstIndices"),
        copies_a_size_that_the_hardware_has,
    ],
)

dialect.op(
    "device_async_create_group",
    operands={"inputTokens": variadic(DeviceTokenType.constraint)},
    results={"asyncToken": DeviceTokenType.constraint},
    traits=[on_nvidia(80)],
    format="$inputTokens attr-dict",
)

dialect.op(
    "device_async_wait",
    operands={"asyncDependencies": DeviceTokenType.constraint},
    attributes={"numGroups": optional(integer_of(i32))},
    traits=[on_nvidia(80)],
    format="$asyncDependencies attr-dict",
)
