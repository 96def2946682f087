"""When two types could be one at run time, and the rules on lists of dimensions."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from itertools import combinations

from irtext.core.tree.operations import Operation
from irtext.core.values.nodes import Type
from irtext.core.values.types import (
    ComplexType,
    FloatType,
    IntegerType,
    Shape,
    TensorType,
    element_type_of,
)
from irtext.dialects.common.rules import quote_types, shapes_agree, sizes_agree, spell_sizes
from irtext.dialects.quant import UniformQuantizedPerAxisType, UniformQuantizedType
from irtext.dialects.stablehlo.types import BoundsAttr

Size = int | None
Quantized = UniformQuantizedType | UniformQuantizedPerAxisType


def scalar(element: Type) -> TensorType:
    return TensorType((), element)


def real_part(element: Type) -> Type:
    return element.element_type if isinstance(element, ComplexType) else element


def bit_width(element: Type) -> int:
    if isinstance(element, ComplexType):
        return 2 * bit_width(element.element_type)
    if isinstance(element, Quantized):
        return element.storage_type.width
    return element.width if isinstance(element, IntegerType | FloatType) else 0


def limits_of(tensor: TensorType) -> Shape:
    """The most that each size can be."""
    if not isinstance(tensor.encoding, BoundsAttr):
        return tensor.shape
    return tuple(map(least_known, tensor.shape, tensor.encoding.bounds))


def least_known(*sizes: Size) -> Size:
    return min((size for size in sizes if size is not None), default=None)


def bounded(shape: Shape, limits: Iterable[Size], element: Type) -> TensorType:
    """A tensor whose dynamic sizes have these limits."""
    pairs = zip(shape, limits, strict=True)
    bounds = tuple(limit if size is None else None for size, limit in pairs)
    return TensorType(shape, element, BoundsAttr(bounds) if set(bounds) - {None} else None)


def reshaped(
    compute: Callable[..., Iterable[Size]], *sources: TensorType, element: Type | None = None
) -> TensorType:
    """The tensor whose shape is `compute(*shapes)`. Its bounds follow from theirs likewise."""
    shape = tuple(compute(*[each.shape for each in sources]))
    limits = compute(*map(limits_of, sources)) if None in shape else shape
    return bounded(shape, limits, element or sources[0].element_type)


def most_specific(types: Sequence[TensorType]) -> TensorType:
    """Of tensors that agree, with all that any of them knows of the shape."""
    if len(set(types)) == 1:
        return types[0]
    return reshaped(lambda *shapes: map(least_known, *shapes), *types)


def elements_agree(first: Type, second: Type) -> bool:
    """Quantized elements may differ in their scales and zero points."""
    first, second = element_type_of(first), element_type_of(second)
    if isinstance(first, Quantized) and isinstance(second, Quantized):
        alike = (first.storage, first.expressed_type) == (second.storage, second.expressed_type)
        return alike and type(first) is type(second)
    return first is second


def _is_within(first: TensorType, second: TensorType) -> bool:
    pairs = zip(first.shape, limits_of(second), strict=True)
    return all(size is None or limit is None or size <= limit for size, limit in pairs)


def extents_agree(first: Type, second: Type) -> bool:
    """The shapes could be one at run time, within the bounds of both."""
    if isinstance(first, TensorType) and isinstance(second, TensorType):
        agree = sizes_agree(first.shape, second.shape)
        return agree and _is_within(first, second) and _is_within(second, first)
    return shapes_agree([first, second])


def types_agree(first: Type, second: Type) -> bool:
    return first is second or (elements_agree(first, second) and extents_agree(first, second))


def lists_agree(first: Sequence[Type], second: Sequence[Type]) -> bool:
    return len(first) == len(second) and all(map(types_agree, first, second))


def size_agrees(first: Size, second: Size) -> bool:
    return first is None or second is None or first == second


def without(shape: Shape, *dimensions: int) -> Shape:
    return tuple(size for at, size in enumerate(shape) if at not in dimensions)


def compatible_types(op: Operation) -> None:
    pairs = combinations(op.operand_types + op.result_types, 2)
    if not all(types_agree(*pair) for pair in pairs):
        raise op.error("requires compatible types for all operands and results")


def compatible_elements(op: Operation) -> None:
    first, *others = op.operand_types + op.result_types
    if not all(elements_agree(first, other) for other in others):
        raise op.error("requires compatible element types for all operands and results")


def check_one_shape(op: Operation, subject: str, types: Sequence[Type]) -> None:
    if not shapes_agree(list(dict.fromkeys(types))):
        raise op.error(f"expects {subject} to have compatible shapes, but got {quote_types(types)}")


def check_shape(op: Operation, subject: str, found: Shape, expected: Shape) -> None:
    if not sizes_agree(found, expected):
        raise op.error(
            f"expects {subject} to have shape [{spell_sizes(expected)}], "
            f"but got [{spell_sizes(found)}]"
        )


def check_count(op: Operation, subject: str, found: int, expected: int, reason: str) -> None:
    if found != expected:
        raise op.error(f"{subject} ({found}) does not match {reason} ({expected})")


def check_multiple(op: Operation, subject: str, size: Size, divisor: Size, name: str) -> None:
    if size is not None and divisor is not None and (not divisor or size % divisor):
        raise op.error(f"expects {subject} ({size}) to be a multiple of {name} ({divisor})")


def check_dimensions(op: Operation, rank: int, **lists: Sequence[int]) -> None:
    """Each is a dimension of a tensor of this rank, and none is named twice in all the lists."""
    seen: dict[int, str] = {}
    for name, dimensions in lists.items():
        for dimension in dimensions:
            if not 0 <= dimension < rank:
                raise op.error(f"expects {name} to be in range [0, {rank}), but got {dimension}")
            if dimension in seen:
                places = " and ".join(dict.fromkeys([seen[dimension], name]))
                raise op.error(f"has duplicated dimension from {places}: {dimension}")
            seen[dimension] = name


def check_sorted(op: Operation, **lists: Sequence[int]) -> None:
    for name, dimensions in lists.items():
        if list(dimensions) != sorted(dimensions):
            raise op.error(f"expects {name} to be sorted, got: {list(dimensions)}")


def check_paired(
    op: Operation,
    noun: str,
    first: tuple[Shape, Sequence[int]],
    second: tuple[Shape, Sequence[int]],
) -> None:
    """Two shapes have the same sizes in the dimensions that are listed for each."""
    sizes = [tuple(shape[at] for at in dimensions) for shape, dimensions in (first, second)]
    if not sizes_agree(*sizes):
        found = " and ".join(f"[{spell_sizes(each)}]" for each in sizes)
        raise op.error(f"{noun} dimension sizes must match, but got {found}")
