"""The ops that apply a small function along dimensions or windows: reducing, mapping, sorting."""

from __future__ import annotations

from irtext.core.declarations.constraints import ONE_BLOCK, optional, variadic
from irtext.core.interfaces import Trait
from irtext.core.tree.operations import Operation
from irtext.core.values.attributes import IntegerAttr
from irtext.core.values.nodes import Type
from irtext.core.values.types import Shape, TensorType
from irtext.dialects.common.attributes import DENSE_I64_ARRAY, I64_ATTR
from irtext.dialects.common.regions import ends_with
from irtext.dialects.common.rules import quote_types, same_shape
from irtext.dialects.stablehlo.attributes import (
    FALSE_IF_ABSENT,
    I64_ELEMENTS,
    OPTIONAL_ARRAY,
    omissible,
)
from irtext.dialects.stablehlo.base import RETURN, dialect
from irtext.dialects.stablehlo.bodies import (
    check_predicate,
    check_reducer,
    is_like,
    promoted,
    scalars_of,
    two_elements,
)
from irtext.dialects.stablehlo.inference import Inferred, check_results
from irtext.dialects.stablehlo.parts import (
    arguments_of,
    number,
    numbers,
    returned_by,
    some_tensors,
    tensor,
    tensors,
)
from irtext.dialects.stablehlo.reduce_syntax import parse_reduce, print_reduce
from irtext.dialects.stablehlo.shapes import (
    check_count,
    check_dimensions,
    check_one_shape,
    reshaped,
    scalar,
    without,
)
from irtext.dialects.stablehlo.types import TENSOR
from irtext.dialects.stablehlo.windows import Window, windows_of

_TENSORS = variadic(TENSOR)
_PADDING = optional(I64_ELEMENTS)


def _inputs_of(op: Operation) -> list[TensorType]:
    inputs = some_tensors(op, "inputs")
    check_one_shape(op, "all inputs", inputs)
    return inputs


def _reduced(op: Operation) -> list[TensorType]:
    inputs, dimensions = _inputs_of(op), numbers(op, "dimensions")
    check_dimensions(op, inputs[0].rank, dimensions=dimensions)
    return [reshaped(lambda shape: without(shape, *dimensions), each) for each in inputs]


def _check_folded(op: Operation, results: list[TensorType], within: Shape) -> None:
    """The results have the element types that the body folds in."""
    inputs, initials = tensors(op, "inputs"), tensors(op, "init_values")
    elements = check_reducer(op, op.regions[0], inputs, initials, within)
    check_results(op, [*map(TensorType.with_element_type, results, elements)])


def body_folds_the_dimensions(op: Operation) -> None:
    results = _reduced(op)
    _check_folded(op, results, results[0].shape)


dialect.op(
    "reduce",
    operands={"inputs": _TENSORS, "init_values": _TENSORS},
    results={"results": _TENSORS},
    attributes={"dimensions": DENSE_I64_ARRAY},
    regions={"body": ONE_BLOCK},
    implied_results=promoted(_reduced),
    implied_arguments=lambda op, _: scalars_of(op.types("init_values")) * 2,
    traits=[Trait.AS_PURE_AS_ITS_BODY, Trait.EQUAL_GROUP_SIZES],
    parse=parse_reduce,
    print=print_reduce,
    synopsis="(%inputs init: %init_values), ... [applies OP] across dimensions = [...] "
    ": (TYPES) -> TYPES [reducer(%a: TYPE, %b: TYPE) ... {...}]",
    checks=[body_folds_the_dimensions],
    region_checks=[ends_with(RETURN)],
)


def _pooled(op: Operation, input_: TensorType, *dilations: str) -> TensorType:
    sizes = numbers(op, "window_dimensions")
    check_count(op, "window-dimensions size", len(sizes), input_.rank, "input rank")
    windows = windows_of(op, sizes, *dilations)
    return reshaped(lambda shape: map(Window.positions_in, windows, shape), input_)


def _window_results(op: Operation) -> list[TensorType]:
    return [_pooled(op, each, "base_dilations", "window_dilations") for each in _inputs_of(op)]


def body_folds_each_window(op: Operation) -> None:
    _check_folded(op, _window_results(op), numbers(op, "window_dimensions"))


dialect.op(
    "reduce_window",
    operands={"inputs": _TENSORS, "init_values": _TENSORS},
    results={"results": _TENSORS},
    attributes={
        "window_dimensions": DENSE_I64_ARRAY,
        **dict.fromkeys(["window_strides", "base_dilations", "window_dilations"], OPTIONAL_ARRAY),
        "padding": _PADDING,
    },
    regions={"body": ONE_BLOCK},
    implied_results=promoted(_window_results),
    implied_arguments=lambda op, _: scalars_of(op.types("init_values")) * 2,
    traits=[Trait.AS_PURE_AS_ITS_BODY, Trait.EQUAL_GROUP_SIZES],
    checks=[body_folds_each_window],
    region_checks=[ends_with(RETURN)],
)


def source_has_a_value_for_each_window(op: Operation) -> None:
    expected, source = _pooled(op, tensor(op, "operand")), tensor(op, "source")
    if not is_like(source, expected):
        raise op.error(f"expects source-type to be '{expected}', but got '{source}'")


def regions_select_and_accumulate(op: Operation) -> None:
    (select, scatter), operand = op.regions, tensor(op, "operand")
    element, found = scalar(operand.element_type), arguments_of(select)
    if len(found) != 2 or not all(is_like(each, element) for each in found):
        raise op.error(
            f"expects the select-region to take 2 parameters of type '{element}', "
            f"but got ({quote_types(found)})"
        )
    check_predicate(op, select, "the select-region")
    (total,) = check_reducer(op, scatter, [tensor(op, "source")], [tensor(op, "init_value")])
    check_results(op, [operand.with_element_type(total)])


dialect.op(
    "select_and_scatter",
    operands={"operand": TENSOR, "source": TENSOR, "init_value": TENSOR},
    results={"result": TENSOR},
    attributes={
        "window_dimensions": OPTIONAL_ARRAY,
        "window_strides": OPTIONAL_ARRAY,
        "padding": _PADDING,
    },
    regions={"select": ONE_BLOCK, "scatter": ONE_BLOCK},
    implied_results=promoted(lambda op: op.types("operand")),
    implied_arguments=two_elements,
    traits=[Trait.AS_PURE_AS_ITS_BODY],
    checks=[source_has_a_value_for_each_window, regions_select_and_accumulate],
)


def _elements(op: Operation, times: int) -> list[Type]:
    return [each for each in scalars_of(op.operand_types) for _ in range(times)]


def _check_takes_elements(op: Operation, noun: str, times: int) -> None:
    if (found := arguments_of(op.regions[0])) != (expected := _elements(op, times)):
        raise op.error(
            f"expects the {noun} to take ({quote_types(expected)}), but got ({quote_types(found)})"
        )


def computation_maps_each_element(op: Operation) -> None:
    first, dimensions = _inputs_of(op)[0], numbers(op, "dimensions")
    if dimensions != tuple(range(first.rank)):
        raise op.error(f"expects every dimension in order, but got {list(dimensions)}")
    _check_takes_elements(op, "computation", 1)
    match returned_by(op.regions[0]):
        case [TensorType(shape=(), element_type=element)]:
            check_results(op, [TensorType(first.shape, element)])
        case found:
            raise op.error(f"computation must return one 0-rank tensor, got ({quote_types(found)})")


dialect.op(
    "map",
    operands={"inputs": _TENSORS},
    results={"result": TENSOR},
    attributes={"dimensions": DENSE_I64_ARRAY},
    regions={"computation": ONE_BLOCK},
    traits=[Trait.AS_PURE_AS_ITS_BODY],
    implied_results=promoted(lambda op: [op.operands[0].type]),
    implied_arguments=lambda op, _: _elements(op, 1),
    checks=[same_shape],
    region_checks=[ends_with(RETURN), computation_maps_each_element],
)


def _sorted(op: Operation) -> list[TensorType]:
    inputs, along = _inputs_of(op), number(op, "dimension")
    if not -(rank := inputs[0].rank) <= along < rank:
        raise op.error(
            f"dimension attribute value must be in range [-{rank}, {rank}), but found {along}"
        )
    return inputs


def comparator_orders_two_elements(op: Operation) -> None:
    _check_takes_elements(op, "comparator", 2)
    check_predicate(op, op.regions[0], "comparator")


dialect.op(
    "sort",
    operands={"inputs": _TENSORS},
    results={"results": _TENSORS},
    attributes={"dimension": omissible(I64_ATTR, IntegerAttr(-1)), "is_stable": FALSE_IF_ABSENT},
    regions={"comparator": ONE_BLOCK},
    implied_results=Inferred(_sorted),
    traits=[Trait.AS_PURE_AS_ITS_BODY],
    implied_arguments=lambda op, _: _elements(op, 2),
    checks=[same_shape, comparator_orders_two_elements],
)
