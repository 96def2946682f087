"""Ops that put a sparse tensor together from its buffers, or give access to them."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING

from attrs import evolve

from irtext.core.declarations.constraints import variadic
from irtext.core.declarations.definition import Check
from irtext.core.interfaces import Trait
from irtext.core.tree.operations import Operation
from irtext.core.values.memref import MemRefType, StridedLayout
from irtext.core.values.nodes import Type
from irtext.core.values.types import TensorType, element_type_of, index
from irtext.dialects.common.constants import unsigned
from irtext.dialects.common.rules import not_as_inferred
from irtext.dialects.common.types import (
    INDEX,
    RANKED_TENSOR,
    SIGNLESS_INTEGER_OR_INDEX,
    containing,
    such_that,
)
from irtext.dialects.sparse_tensor.attributes import LEVEL
from irtext.dialects.sparse_tensor.base import SPARSE_TENSOR, check_level, dialect, sparse_type
from irtext.sparse import layout
from irtext.sparse.layout import COORDINATES, POSITIONS, VALUES, BufferKind

if TYPE_CHECKING:
    pass

_LEVEL_BUFFERS = variadic(containing(RANKED_TENSOR, SIGNLESS_INTEGER_OR_INDEX))
_LENGTH = evolve(
    SIGNLESS_INTEGER_OR_INDEX | containing(RANKED_TENSOR, SIGNLESS_INTEGER_OR_INDEX, rank=0),
    description="scalar like",
)
_BUFFER = such_that(
    "non-0-ranked.memref of any type values", MemRefType, lambda found: found.rank > 0
)


def _listed_buffers(tensor: TensorType) -> str:
    def describe(field: layout.Field) -> str:
        columns = f"{len(field.levels)}x" if field.is_interleaved else ""
        return f"{field.name}: tensor<?x{columns}{layout.element_type(field.kind, tensor)}>"

    fields = layout.fields_of(layout.sparse_encoding(tensor))
    return f"this encoding has the buffers {', '.join(map(describe, fields))}"


def _buffers_fault(tensor: TensorType, levels: Sequence[Type], values: Type) -> str | None:
    encoding = layout.sparse_encoding(tensor)
    start, last = layout.interleaved_start(encoding), levels[-1] if levels else None
    if start is not None and isinstance(last, TensorType):
        columns = encoding.lvl_rank - start
        if last.shape[1:] != (columns,):
            return "input/output trailing COO level-ranks don't match"
    expected = [layout.element_type(field.kind, tensor) for field in layout.fields_of(encoding)]
    if len(levels) + 1 != len(expected):
        return "inconsistent number of fields between input/output"
    if [*map(element_type_of, levels), element_type_of(values)] != expected:
        return "input/output element-types don't match"
    return None


def buffers_fit(tensor: str, levels: str, values: str) -> Check:
    """The groups `levels` and `values` are the buffers that the encoding of `tensor` has."""

    def check(op: Operation) -> None:
        whole = op.type(tensor, TensorType)
        if fault := _buffers_fault(whole, op.types(levels), op.type(values)):
            raise op.error(fault, hint=_listed_buffers(whole), named=False)

    return check


def shape_is_static(op: Operation) -> None:
    if not op.type("result", TensorType).has_static_shape:
        hint = "the buffers do not tell the sizes of the dimensions"
        raise op.error("the sparse-tensor must have static shape", hint=hint, named=False)


def outputs_are_returned(op: Operation) -> None:
    if op.type("out_values") is not op.type("ret_values"):
        raise op.error("output values and return value type mismatch", named=False)
    pairs = zip(op.types("out_levels"), op.types("ret_levels"), strict=False)
    if any(given is not returned for given, returned in pairs):
        raise op.error("output levels and return levels type mismatch", named=False)


dialect.op(
    "assemble",
    operands={"levels": _LEVEL_BUFFERS, "values": RANKED_TENSOR},
    results={"result": SPARSE_TENSOR},
    traits=[Trait.PURE],
    format="""` ` `(` $levels `)` `,` $values attr-dict `:`
        `(` type($levels) `)` `,` type($values) `to` type($result)""",
    fits_custom_form=lambda op: bool(op.values("levels")),  # mlir-opt cannot read `()`
    checks=[shape_is_static, buffers_fit("result", "levels", "values")],
)
dialect.op(
    "disassemble",
    operands={"tensor": SPARSE_TENSOR, "out_levels": _LEVEL_BUFFERS, "out_values": RANKED_TENSOR},
    results={
        "ret_levels": _LEVEL_BUFFERS,
        "ret_values": RANKED_TENSOR,
        "lvl_lens": variadic(_LENGTH),
        "val_len": _LENGTH,
    },
    traits=[Trait.PURE, Trait.EQUAL_GROUP_SIZES],
    format="""$tensor attr-dict `:` type($tensor)
        `out_lvls` `(` $out_levels `:` type($out_levels) `)`
        `out_vals` `(` $out_values `:` type($out_values) `)`
        `->` `(` type($ret_levels) `)` `,` type($ret_values) `,`
        `(` type($lvl_lens) `)` `,` type($val_len)""",
    implied_results=lambda op: op.operand_types[1:] + [index] * len(op.operands[1:]),
    fits_custom_form=lambda op: bool(op.values("out_levels")),
    checks=[outputs_are_returned, buffers_fit("tensor", "ret_levels", "ret_values")],
)


def level_exists(op: Operation) -> None:
    _, encoding = sparse_type(op, "tensor")
    check_level(op, unsigned(op, "level"), encoding, "requested level is out of bounds")


def coordinates_are_interleaved(op: Operation) -> None:
    tensor, encoding = sparse_type(op, "tensor")
    if layout.interleaved_start(encoding) is None:
        hint = _listed_buffers(tensor)
        raise op.error("expected sparse tensor with a COO region", hint=hint, named=False)


def buffer_type(op: Operation, kind: BufferKind) -> MemRefType:
    """One level's share of interleaved coordinates is a strided view."""
    tensor, encoding = sparse_type(op, "tensor")
    buffer = layout.memref_type(kind, tensor)
    start = layout.interleaved_start(encoding)
    if op.name.endswith(".coordinates") and start is not None and start <= unsigned(op, "level"):
        return evolve(buffer, layout=StridedLayout([None] * buffer.rank, None))
    return buffer


def result_is_the_buffer(kind: BufferKind) -> Check:
    def check(op: Operation) -> None:
        expected, found = buffer_type(op, kind), op.type("result", MemRefType)
        if found is expected:
            return
        if found.element_type is not expected.element_type:
            fault = "mismatch in element types" if kind is VALUES else f"type for {kind.value}"
            raise op.error(f"unexpected {fault}", hint=f"expected {expected}", named=False)
        raise not_as_inferred(op, expected)

    return check


for _name, _attributes, _kind, _checks in (
    ("positions", {"level": LEVEL}, POSITIONS, [level_exists]),
    ("coordinates", {"level": LEVEL}, COORDINATES, [level_exists]),
    ("coordinates_buffer", {}, COORDINATES, [coordinates_are_interleaved]),
    ("values", {}, VALUES, []),
):
    dialect.op(
        _name,
        operands={"tensor": SPARSE_TENSOR},
        attributes=_attributes,
        results={"result": _BUFFER},
        traits=[Trait.PURE],
        format="$tensor attr-dict `:` type($tensor) `to` type($result)",
        implied_results=partial(buffer_type, kind=_kind),
        checks=[*_checks, result_is_the_buffer(_kind)],
    )

dialect.op(
    "number_of_entries",
    operands={"tensor": SPARSE_TENSOR},
    results={"result": INDEX},
    traits=[Trait.PURE],
    format="$tensor attr-dict `:` type($tensor)",
)
