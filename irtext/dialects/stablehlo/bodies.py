"""The rules on the small functions that ops hold as regions: reducers and comparators."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from irtext.core.declarations.definition import Formula
from irtext.core.tree.operations import Operation, Region
from irtext.core.values.nodes import Type
from irtext.core.values.types import FloatType, Shape, TensorType, element_type_of, i1
from irtext.dialects.common.formulas import with_elements
from irtext.dialects.common.rules import quote_types, sizes_agree
from irtext.dialects.stablehlo.parts import arguments_of, returned_by
from irtext.dialects.stablehlo.quantization import expressed_by
from irtext.dialects.stablehlo.shapes import Quantized, bit_width, check_count, scalar, size_agrees


def is_like(first: Type, second: Type) -> bool:
    """Tensors of one shape and element type, apart from the precision of floats."""
    if not isinstance(first, TensorType) or not isinstance(second, TensorType):
        return False
    elements = first.element_type, second.element_type
    are_floats = all(isinstance(each, FloatType) for each in elements)
    return sizes_agree(first.shape, second.shape) and (are_floats or elements[0] is elements[1])


def _is_promotable(source: Type, target: Type) -> bool:
    if isinstance(source, Quantized) and isinstance(target, Quantized):
        is_akin = expressed_by(source) is expressed_by(target)
    else:
        is_akin = type(source) is type(target)
    return is_akin and (isinstance(source, FloatType) or bit_width(source) <= bit_width(target))


def _is_subsequence(part: Shape, whole: Shape) -> bool:
    rest = iter(whole)
    return all(any(size_agrees(size, other) for other in rest) for size in part)


def check_reducer(
    op: Operation,
    region: Region,
    inputs: Sequence[TensorType],
    initials: Sequence[TensorType] = (),
    within: Shape = (),
) -> list[Type]:
    """The region folds two values into one, for each input. Gives the types that it folds in.

    The values are scalars, or have some of the sizes `within`.
    """
    arguments, returned, count = arguments_of(region), returned_by(region), len(inputs)
    check_count(op, "the reducer's parameter count", len(arguments), 2 * count, "twice the inputs")
    check_count(op, "the reducer's result count", len(returned), count, "the number of inputs")
    initials = initials or [scalar(each.element_type) for each in inputs]
    elements = []
    for at, (input_, initial, total) in enumerate(zip(inputs, initials, returned, strict=True)):
        pair = arguments[at], arguments[count + at]
        if not isinstance(total, TensorType) or not all(is_like(each, total) for each in pair):
            raise op.error(
                f"expects the reducer's parameters {quote_types(pair)} and its result '{total}' "
                "to be tensors of one type"
            )
        if not sizes_agree(initial.shape, total.shape) or not _is_subsequence(total.shape, within):
            raise op.error(
                f"the shape of the reducer's result '{total}' does not suit the input "
                f"'{input_}' and the initial value '{initial}'"
            )
        for source in (input_.element_type, initial.element_type):
            if not _is_promotable(source, total.element_type):
                raise op.error(
                    f"expects the reducer's element type to be promotable from '{source}', "
                    f"but got '{total.element_type}'"
                )
        elements.append(total.element_type)
    return elements


def check_predicate(op: Operation, region: Region, noun: str) -> None:
    match returned_by(region):
        case [TensorType(shape=(), element_type=element)] if element is i1:
            return
        case found:
            raise op.error(f"{noun} must return tensor<i1> but got ({quote_types(found)})")


def promoted(formula: Callable[[Operation], Sequence[Type]]) -> Formula:
    """The last region, once it is filled, may sum up in wider elements than the inputs have."""

    def results(op: Operation) -> Sequence[Type]:
        types = formula(op)
        sums = returned_by(op.regions[-1]) if op.regions and op.regions[-1].blocks else []
        if len(sums) != len(types):
            return types
        return [*map(with_elements, types, map(element_type_of, sums))]

    return results


def scalars_of(types: Sequence[Type]) -> list[Type]:
    return [scalar(element_type_of(each)) for each in types]


def two_elements(op: Operation, region: int) -> list[Type]:
    return scalars_of(op.operand_types[:1]) * 2
