"""Slices, reshapes and copies of tensors and buffers."""

from __future__ import annotations

from functools import reduce

from irtext.building.implied import Results
from irtext.core.tree.operations import Operation
from irtext.core.values.memref import MemRefType, StridedLayout, UnrankedMemRefType
from irtext.core.values.nodes import Type
from irtext.core.values.types import (
    RankedType,
    ShapedType,
    TensorType,
    UnrankedTensorType,
    element_type_of,
    index,
)
from irtext.dialects.common.index_lists import static_entries
from irtext.dialects.common.reshapes import reassociation_of
from irtext.dialects.common.slices import static_slice
from irtext.dialects.common.strides import plus, product
from irtext.dialects.implied.base import (
    Arguments,
    Rule,
    as_first_operand,
    number,
    numbers,
    ranked,
    reshaped,
    same_as,
    sized_by,
    tensors_among,
    type_of_symbol,
    yielded,
)
from irtext.dialects.memref.base import view_type
from irtext.dialects.memref.reshapes import collapsed_strides, expanded_strides, regrouped_type
from irtext.dialects.memref.views import subview_type, transposed_type


def concatenated(op: Operation, along: int) -> Type:
    """The first input's type, with the sizes of all inputs along one dimension added up."""
    types = [each for each in op.operand_types if isinstance(each, RankedType)]
    columns = list(zip(*(each.shape for each in types), strict=False))
    shape = [next((size for size in sizes if size is not None), None) for sizes in columns]
    shape[along] = reduce(plus, columns[along])
    return reshaped(types[0], shape)


def _padded(op: Operation) -> Type:
    source = ranked(op, "source")
    low, high = static_entries(op, "static_low"), static_entries(op, "static_high")
    return reshaped(source, [plus(plus(n, low[d]), high[d]) for d, n in enumerate(source.shape)])


def _gathered(op: Operation) -> Type:
    source, dims = ranked(op, "source"), numbers(op, "gather_dims")
    slice_ = [1 if dim in dims else size for dim, size in enumerate(source.shape)]
    return reshaped(source, [*ranked(op, "indices").shape[:-1], *slice_])


def _collapsed_shape(op: Operation) -> tuple[int | None, ...]:
    shape = ranked(op, "src").shape
    groups = [[shape[dim] for dim in group] for group in reassociation_of(op)]
    return tuple(None if None in group else product(group) for group in groups)


def _expanded_buffer(op: Operation) -> Results:
    shape = static_entries(op, "static_output_shape")
    return regrouped_type(op, shape, expanded_strides)


def _reinterpreted(op: Operation) -> Type:
    offsets, sizes, strides = static_slice(op)
    source = op.type("source")
    assert isinstance(source, MemRefType | UnrankedMemRefType)
    return MemRefType(
        sizes, source.element_type, StridedLayout(strides, offsets[0]), source.memory_space
    )


def _metadata(op: Operation) -> list[Type]:
    source = op.type("source", MemRefType)
    return [view_type(source, (), None), *[index] * (1 + 2 * source.rank)]


def _as_tensor(op: Operation) -> Results:
    source = op.type("buffer", ShapedType)
    if isinstance(source, RankedType):
        return TensorType(source.shape, source.element_type)
    return UnrankedTensorType(source.element_type)


def _as_buffer(op: Operation) -> Results:
    source = op.type("tensor", ShapedType)
    if isinstance(source, RankedType):
        return MemRefType(source.shape, source.element_type)
    return UnrankedMemRefType(source.element_type)


RESULTS: dict[str, Rule] = {
    "tensor.from_elements": lambda op: TensorType([len(op.operands)], as_first_operand(op)),
    "tensor.concat": lambda op: concatenated(op, number(op, "dim")),
    "tensor.pad": _padded,
    "tensor.reshape": sized_by("shape"),
    "tensor.gather": _gathered,
    "tensor.scatter": same_as("dest"),
    "tensor.extract_slice": lambda op: reshaped(op.type("source"), static_slice(op)[1]),
    "tensor.collapse_shape": lambda op: TensorType(
        _collapsed_shape(op), element_type_of(op.type("src"))
    ),
    "tensor.expand_shape": lambda op: TensorType(
        static_entries(op, "static_output_shape"), element_type_of(op.type("src"))
    ),
    "memref.subview": lambda op: subview_type(op, op.type("source", MemRefType)),
    "memref.transpose": transposed_type,
    "memref.collapse_shape": lambda op: regrouped_type(op, _collapsed_shape(op), collapsed_strides),
    "memref.expand_shape": _expanded_buffer,
    "memref.reinterpret_cast": _reinterpreted,
    "memref.extract_strided_metadata": _metadata,
    "memref.realloc": lambda op: reshaped(op.type("source"), [None]) if op.operands[1:] else None,
    "memref.get_global": type_of_symbol("name", "type"),
    "memref.alloca_scope": yielded,
    "bufferization.alloc_tensor": lambda op: op.types("copy") or None,
    "bufferization.materialize_in_destination": tensors_among("dest"),
    "bufferization.clone": as_first_operand,
    "bufferization.to_tensor": _as_tensor,
    "bufferization.to_buffer": _as_buffer,
}

ARGUMENTS: dict[str, Arguments] = {
    "tensor.generate tensor.pad": lambda op, _: [index] * ranked(op, "result").rank,
    "memref.generic_atomic_rmw": lambda op, _: op.result_types,
}

SYNOPSIS = {
    "memref.alloca_scope": "[-> (TYPES)] {...}",
    "memref.dma_start": "%source[%i, ...], %target[%j, ...], %count, %tag[%k, ...] "
    "[, %stride, %per_stride] : MEMREF, MEMREF, MEMREF",
}
