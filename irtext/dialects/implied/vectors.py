"""Vectors. A size keeps its place among the scalable ones."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

from irtext.core.tree.operations import Operation
from irtext.core.values.affine import AffineMap
from irtext.core.values.memref import MemRefType
from irtext.core.values.nodes import Type
from irtext.core.values.types import VectorType
from irtext.dialects.implied.base import (
    Rule,
    as_first_operand,
    element_of_first_operand,
    numbers,
    ranked,
    reshaped,
    same_as,
    tensors_among,
    yielded,
)
from irtext.dialects.vector.outer_product import product_type


def _with_dims(vector: VectorType, dims: Iterable[int]) -> VectorType:
    dims = list(dims)
    flags = [vector.scalable[dim] for dim in dims]
    return VectorType([vector.shape[dim] for dim in dims], vector.element_type, flags)


def _extracted(op: Operation) -> Type:
    source = op.type("source", VectorType)
    rest = range(len(numbers(op, "static_position")), source.rank)
    return _with_dims(source, rest) if rest else source.element_type


def _sliced(op: Operation) -> Type:
    source, sizes = op.type("source", VectorType), numbers(op, "sizes")
    return reshaped(source, [*sizes, *source.shape[len(sizes) :]])


def _interleaved(op: Operation) -> Type:
    lhs = op.type("lhs", VectorType)
    if not lhs.rank:
        return VectorType([2], lhs.element_type)
    return reshaped(lhs, [*lhs.shape[:-1], lhs.shape[-1] * 2])


def _halves(op: Operation) -> list[Type]:
    source = op.type("source", VectorType)
    return [reshaped(source, [*source.shape[:-1], source.shape[-1] // 2])] * 2


def _one_vector(op: Operation) -> Type | None:
    memref = op.type("memref", MemRefType)
    inner = memref.element_type
    shape, element = (
        (inner.shape, inner.element_type) if isinstance(inner, VectorType) else ((), inner)
    )
    whole = VectorType([size or 0 for size in (*memref.shape, *shape)], element)
    return MemRefType([], whole, None, memref.memory_space)


def _transfer(op: Operation) -> dict[str, Any]:
    """The last dimensions are moved, and any of them may reach past the end."""
    base = ranked(op, "base")
    vector = op.operands[0].type if op.name.endswith("write") else op.result.type
    rank = getattr(vector, "rank", 0) - getattr(base.element_type, "rank", 0)
    given = op.attributes.get("permutation_map")
    order = given if isinstance(given, AffineMap) else AffineMap.minor_identity(base.rank, rank)
    return {"permutation_map": order, "in_bounds": [False] * len(order.results)}


RESULTS: dict[str, Rule] = {
    "vector.outerproduct": lambda op: product_type(op.type("lhs", VectorType), op.type("rhs")),
    "vector.contract": same_as("acc"),
    "vector.reduction": element_of_first_operand,
    "vector.mask": yielded,
    "vector.extract": _extracted,
    "vector.extract_strided_slice": _sliced,
    "vector.from_elements": lambda op: VectorType([len(op.operands)], as_first_operand(op)),
    "vector.interleave": _interleaved,
    "vector.deinterleave": _halves,
    "vector.transpose": lambda op: _with_dims(
        op.type("vector", VectorType), numbers(op, "permutation")
    ),
    "vector.type_cast": _one_vector,
    "vector.maskedload vector.expandload vector.gather": same_as("pass_thru"),
    "vector.scatter vector.transfer_write": tensors_among("base"),
}

ATTRIBUTES = {"vector.transfer_read vector.transfer_write": _transfer}

SYNOPSIS = {
    "vector.contract": "{indexing_maps = [...], iterator_types = [...], kind = KIND} "
    "%lhs, %rhs, %acc : TYPE, TYPE into TYPE",
    "vector.mask": "%mask [, %passthru] { OP } : TYPE [-> TYPES]",
    "vector.outerproduct": "%lhs, %rhs [, %acc] [{kind = KIND}] : TYPE, TYPE",
    "vector.transfer_read": "%base[%indices, ...], %padding [, %mask] [{...}] : TYPE, VECTOR",
    "vector.transfer_write": "%valueToStore, %base[%indices, ...] [, %mask] [{...}] : VECTOR, TYPE",
}
