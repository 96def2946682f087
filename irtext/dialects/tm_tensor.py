"""What torch-mlir adds to `linalg`: scans, scatters, sorts and attention."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from irtext.core.declarations.constraints import (
    ONE_BLOCK,
    AttributeConstraint,
    optional,
    variadic,
    with_default,
)
from irtext.core.declarations.definition import Check
from irtext.core.tree.operations import Operation
from irtext.core.values.attributes import IntegerAttr
from irtext.core.values.elements import DenseArrayAttr
from irtext.core.values.memref import MemRefType
from irtext.core.values.nodes import Type
from irtext.core.values.types import IntegerType, RankedType, TensorType, element_type_of, i1
from irtext.dialects.common.attributes import BOOL_ATTR, DENSE_I64_ARRAY, F64_ATTR, I64_ATTR
from irtext.dialects.common.formulas import tensors_among
from irtext.dialects.common.regions import declare_yield, terminator_of
from irtext.dialects.common.rules import sizes_agree
from irtext.dialects.common.types import MEMREF, RANKED_TENSOR
from irtext.syntax.formats.ops import FormatDialect

dialect = FormatDialect("tm_tensor")

_ARRAYS = variadic(RANKED_TENSOR | MEMREF)
_INS = "`ins` `(` $inputs `:` type($inputs) `)`"
_OPTIONAL_INS = "(`ins` `(` $inputs^ `:` type($inputs) `)`)?"
_DIMENSION = "`dimension` `(` $dimension `)`"


def _arrays(op: Operation, group: str, *counts: int) -> list[RankedType]:
    """The types of the inputs or outputs, of which there must be one of these `counts`."""
    types = [type_ for type_ in op.types(group) if isinstance(type_, RankedType)]
    if counts and len(types) not in counts:
        raise op.error(f"expected {' or '.join(map(str, counts))} {group[:-1]} operands")
    return types


def _dimension(op: Operation, array: RankedType) -> int:
    dimension = op.attribute("dimension", IntegerAttr).value
    if not 0 <= dimension < array.rank:
        raise op.error(f"dimension must be within [0, {array.rank})")
    return dimension


def _check_like(op: Operation, noun: str, array: RankedType, model: RankedType) -> None:
    if array.element_type is not model.element_type:
        raise op.error(f"expected input/{noun} element types to be identical")
    if not sizes_agree(array.shape, model.shape):
        raise op.error(f"incompatible input/{noun} shapes")


def _outputs_are_the_results(op: Operation) -> None:
    """It works either on tensors, and gives new ones, or in place on memrefs."""
    kind, noun = (TensorType, "RankedTensorType") if op.results else (MemRefType, "MemRefType")
    if not all(isinstance(type_, kind) for type_ in op.operand_types):
        raise op.error(f"expected inputs and outputs to be {noun} or scalar")
    if op.results and op.result_types != op.types("outputs"):
        raise op.error("expected the types of the `outs` operands to be those of the results")


def _check_body(op: Operation, taken: Sequence[Type], yielded: Type) -> None:
    if op.body.argument_types != list(taken):
        raise op.error(f"expected the region's arguments to be ({', '.join(map(str, taken))})")
    if terminator_of(op.regions[0]).operand_types != [yielded]:
        raise op.error(f"expected the region to yield a single {yielded}")


def _check_scan(op: Operation) -> None:
    (source,), (output, accumulator) = _arrays(op, "inputs", 1), _arrays(op, "outputs", 2)
    dimension = _dimension(op, source)
    others = source.shape[:dimension] + source.shape[dimension + 1 :]
    _check_like(op, "accumulator", accumulator, TensorType(others, source.element_type))
    _check_like(op, "output", output, source)


def _check_scatter(op: Operation) -> None:
    """Each row of `indices` places one slice of `updates` in the original."""
    (updates, indices), (original,) = _arrays(op, "inputs", 2), _arrays(op, "outputs", 1)
    if indices.rank != 2 or not isinstance(indices.element_type, IntegerType):
        raise op.error("expected indices to be of rank 2 of integer element type")
    indexed = op.attribute("dimension_map", DenseArrayAttr).items
    if len(indexed) != indices.shape[1]:
        raise op.error("invalid number of dimension map entries")
    if len(set(indexed).intersection(range(original.rank))) != len(indexed):
        raise op.error("dimension map is invalid")
    if updates.shape[:1] != indices.shape[:1]:
        raise op.error("mismatch in shape of indices and update value at dim#0")
    if updates.rank - 1 > original.rank:
        raise op.error("update value rank exceeds the rank of the original value")
    if len(indexed) + updates.rank - 1 < original.rank:
        raise op.error("index depth and update value does not cover rank of original value")
    for size, bound in zip(updates.shape[:0:-1], original.shape[::-1], strict=False):
        if size is not None and bound is not None and size > bound:
            raise op.error("shape of update value exceeds original value")
    element = original.element_type
    if updates.element_type is not element:
        raise op.error("expected update/original element types to be identical")
    _check_body(op, [element, element], element)


def _check_sort(op: Operation) -> None:
    outputs = _arrays(op, "outputs")
    if op.values("inputs"):
        raise op.error("does not expect to take any inputs")
    if not outputs:
        raise op.error("expected at least one `outs` operand")
    _dimension(op, outputs[0])
    for position, output in enumerate(outputs):
        if output.shape != outputs[0].shape:
            raise op.error(f"expected operand {position} to have same shape as other operands")
    _check_body(op, [element_type_of(each) for each in outputs for _ in range(2)], i1)


def _check_topk(op: Operation) -> None:
    source, *given_indices = _arrays(op, "inputs", 1, 2)
    values, indices = _arrays(op, "outputs", 2)
    shape = list(source.shape)
    shape[_dimension(op, source)] = None
    _check_like(op, "output", values, TensorType(shape, source.element_type))
    for given in given_indices:
        if {getattr(each.element_type, "width", None) for each in (given, indices)} != {32}:
            raise op.error("expected input/output indices types to be int32")
        if not sizes_agree(given.shape, source.shape):
            raise op.error("input indices/values shape must match")
    if not sizes_agree(indices.shape, values.shape):
        raise op.error("output indices/values shape must match")
    _check_body(op, [source.element_type] * 2, i1)


def _check_attention(op: Operation) -> None:
    """All are batches of matrices. A fourth input masks the scores."""
    query, key, value, *masks = shapes = [each.shape for each in _arrays(op, "inputs", 3, 4)]
    if min(map(len, shapes)) < 2:
        raise op.error("expected inputs of rank 2 or more")
    for noun, shape in zip(("key", "value", "mask"), shapes[1:], strict=False):
        if any(a != b for a, b in zip(shape[:-2], query[:-2], strict=False)):
            raise op.error(f"query and {noun} batch dimension mismatch")
    if key[-1] != query[-1]:
        raise op.error("query and key head dimension mismatch")
    if key[-2] != value[-2]:
        raise op.error("key and value sequence length dimension mismatch")
    if any(mask[-2:] != (query[-2], key[-2]) for mask in masks):
        raise op.error("mask sequence lengths and those of query and key mismatch")


def _declare(
    name: str,
    attributes: Mapping[str, AttributeConstraint],
    head: str,
    check: Check,
    *,
    has_body: bool = True,
) -> None:
    results, body = ("results", "$region") if has_body else ("result", "")
    dialect.op(
        name,
        operands={"inputs": _ARRAYS, "outputs": _ARRAYS},
        results={results: variadic(RANKED_TENSOR)},
        attributes=attributes,
        regions={"region": ONE_BLOCK} if has_body else None,
        implicit_terminator="tm_tensor.yield" if has_body else None,
        format=f"""
            {head} `outs` `(` $outputs `:` type($outputs) `)` {body} (`->` type(${results})^)?
        """,
        implied_results=tensors_among("outputs"),
        checks=[_outputs_are_the_results, check],
    )


_declare(
    "scan",
    {"dimension": I64_ATTR, "inclusive": BOOL_ATTR},
    f"{_DIMENSION} `inclusive` `(` $inclusive `)` attr-dict {_INS}",
    _check_scan,
)
_declare(
    "scatter",
    {
        "dimension_map": DENSE_I64_ARRAY,
        "unique_indices": with_default(BOOL_ATTR, IntegerAttr(1, i1)),
    },
    f"attr-dict `unique_indices` `(` $unique_indices `)` {_OPTIONAL_INS}",
    _check_scatter,
)
_declare("sort", {"dimension": I64_ATTR}, f"attr-dict {_DIMENSION} {_OPTIONAL_INS}", _check_sort)
_declare("topk", {"dimension": I64_ATTR}, f"attr-dict {_DIMENSION} {_INS}", _check_topk)
_declare(
    "attention",
    {"scale": optional(F64_ATTR)},
    f"attr-dict {_INS}",
    _check_attention,
    has_body=False,
)
declare_yield(dialect, "yield", "operands")
