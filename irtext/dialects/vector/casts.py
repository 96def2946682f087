"""Ops that see the same bits as another type."""

from __future__ import annotations

from irtext.core.interfaces import Trait
from irtext.core.tree.operations import Operation
from irtext.core.values.memref import MemRefType
from irtext.core.values.nodes import Type
from irtext.core.values.types import Shape, VectorType, element_type_of
from irtext.dialects.common.strides import has_dialect_layout, row_major_strides, strides_and_offset
from irtext.dialects.common.types import ANY_VECTOR, MEMREF, STATIC_MEMREF
from irtext.dialects.vector.base import dialect, minor_bits


def keeps_the_elements(op: Operation) -> None:
    source, result = op.type("source", VectorType), op.type("result", VectorType)
    if source.element_type is not result.element_type:
        raise op.error("has different source and result element types")
    for noun, before, after in (
        ("elements", source.element_count, result.element_count),
        ("scalable dims", sum(source.scalable), sum(result.scalable)),
    ):
        if before != after:
            raise op.error(
                f"has different number of {noun} at source ({before}) and result ({after})"
            )


def keeps_the_bits_of_each_row(op: Operation) -> None:
    source, result = op.type("source", VectorType), op.type("result", VectorType)
    if source.rank != result.rank:
        raise op.error("failed to verify that all of {source, result} have same rank")
    for dim in range(source.rank - 1):
        if source.shape[dim] != result.shape[dim]:
            raise op.error(f"dimension size mismatch at: {dim}")
    before, after = minor_bits(source), minor_bits(result)
    if before is not None and after is not None and before != after:
        rows = "minor 1-D vectors" if source.rank else "0-D vector element types"
        hint = f"{before} bits go in and {after} come out"
        raise op.error(f"source/result bitwidth of the {rows} must be equal", hint=hint)


for name, rule in (("shape_cast", keeps_the_elements), ("bitcast", keeps_the_bits_of_each_row)):
    dialect.op(
        name,
        operands={"source": ANY_VECTOR},
        results={"result": ANY_VECTOR},
        traits=[Trait.PURE],
        format="$source attr-dict `:` type($source) `to` type($result)",
        checks=[rule],
    )


def _whole_shape(memref: MemRefType) -> Shape:
    element = memref.element_type
    return memref.shape + (element.shape if isinstance(element, VectorType) else ())


def memrefs_are_plain(op: Operation) -> None:
    source, result = op.type("memref", MemRefType), op.type("result", MemRefType)
    if has_dialect_layout(source, result):
        return
    if strides_and_offset(source) != (row_major_strides(source.shape), 0):
        raise op.error("expects operand to be a memref with identity layout")
    if result.layout is not None:
        raise op.error("expects result to be a memref with identity layout")
    if result.memory_space is not source.memory_space:
        raise op.error("expects result in same memory space")


def regroups_the_dimensions(op: Operation) -> None:
    source, result = op.type("memref", MemRefType), op.type("result", MemRefType)
    if element_type_of(source.element_type) is not element_type_of(result.element_type):
        raise op.error(f"expects result and operand with same underlying scalar type: '{result}'")
    if _whole_shape(source) != _whole_shape(result):
        raise op.error(f"expects concatenated result and operand shapes to be equal: '{result}'")


def _one_vector(op: Operation) -> Type:
    memref = op.type("memref", MemRefType)
    shape, element = [size or 0 for size in _whole_shape(memref)], memref.element_type
    return MemRefType([], VectorType(shape, element_type_of(element)), None, memref.memory_space)


dialect.op(
    "type_cast",
    operands={"memref": STATIC_MEMREF},
    results={"result": MEMREF},
    traits=[Trait.PURE],
    format="$memref attr-dict `:` type($memref) `to` type($result)",
    implied_results=_one_vector,
    checks=[memrefs_are_plain, regroups_the_dimensions],
)
