"""What the relations of StableHLO's own ops leave open, and the dialects around it."""

from __future__ import annotations

from collections.abc import Sequence

from attrs import evolve

from irtext.building.implied import Results
from irtext.core.tree.operations import Operation
from irtext.core.values.attributes import StringAttr
from irtext.core.values.elements import DenseElementsAttr
from irtext.core.values.nodes import Type
from irtext.core.values.types import RankedType, TensorType, element_type_of
from irtext.dialects.implied.base import (
    Arguments,
    Rule,
    as_first_operand,
    constants_of,
    number,
    numbers,
    ranked,
    reshaped,
    results_of_callee,
    same_as,
    sized_by,
    with_elements,
    yielded,
)
from irtext.dialects.quant.types import UniformQuantizedPerAxisType
from irtext.dialects.stablehlo.inference import Suggested


def _regrouped(op: Operation, attribute: str, *, gathers: bool) -> list[Type]:
    """One dimension is joined from, or shared out among, the members of a group of replicas."""
    groups, along = op.attributes["replica_groups"], number(op, attribute)
    count = groups.type.shape[-1] if isinstance(groups, DenseElementsAttr) else None
    types = [each for each in op.operand_types if isinstance(each, RankedType)]
    results = []
    for type_ in types:
        shape = list(type_.shape)
        size = shape[along]
        shape[along] = (
            None if size is None or not count else size * count if gathers else size // count
        )
        results.append(reshaped(type_, shape))
    return results


def _mapped(op: Operation) -> Type:
    given = yielded(op) or op.operand_types
    return with_elements(as_first_operand(op), element_type_of(given[0]))


def _declared(op: Operation) -> Sequence[Type]:
    """What the op's own relation gives, which cannot see a region."""
    assert op.definition
    return next(each for each in op.definition.types if isinstance(each, Suggested)).results_of(op)


def _promoted(op: Operation, types: Sequence[Type]) -> Sequence[Type]:
    """The last region may sum up in wider elements than the inputs have."""
    blocks = op.regions[-1].blocks if op.regions else ()
    sums = blocks[0].operations[-1].operand_types if blocks and blocks[0].operations else ()
    if len(sums) != len(types):
        return types
    return [with_elements(a, element_type_of(b)) for a, b in zip(types, sums, strict=True)]


def _transposed(op: Operation) -> Results:
    """Scales along one dimension move with it."""
    element, order = element_type_of(op.type("operand")), numbers(op, "permutation")
    if (
        not isinstance(element, UniformQuantizedPerAxisType)
        or element.quantized_dimension not in order
    ):
        return None
    moved = evolve(element, quantized_dimension=order.index(element.quantized_dimension))  # type: ignore[misc]
    return with_elements(_declared(op)[0], moved)


def _contracted(op: Operation) -> Results:
    terms, _, result = op.attribute("einsum_config", StringAttr).value.partition("->")
    shapes = [each.shape for each in op.operand_types if isinstance(each, RankedType)]
    sizes = {
        letter: size
        for term, shape in zip(terms.split(","), shapes, strict=False)
        for letter, size in zip(term.strip(), shape, strict=False)
    }
    return reshaped(as_first_operand(op), [sizes[letter] for letter in result.strip()])


def _of_unknown_sizes(op: Operation) -> Type:
    return reshaped(op.type("operand"), [None] * ranked(op, "operand").rank)


def _selected(op: Operation) -> Type:
    operand, along = ranked(op, "operand"), number(op, "dim")
    picked = ranked(op, "index").shape[number(op, "batch_dims") :]
    return reshaped(operand, [*operand.shape[:along], *picked, *operand.shape[along + 1 :]])


def _scalars(op: Operation, *names: str) -> list[Type]:
    return [TensorType([], element_type_of(each)) for name in names for each in op.types(name)]


RESULTS: dict[str, Rule] = {
    "stablehlo.all_gather": lambda op: _regrouped(op, "all_gather_dim", gathers=True),
    "stablehlo.reduce_scatter": lambda op: _promoted(
        op, _regrouped(op, "scatter_dimension", gathers=False)
    ),
    "stablehlo.composite": results_of_callee("decomposition"),
    "stablehlo.while": same_as("operand"),
    "stablehlo.if stablehlo.case sdy.named_computation": yielded,
    "stablehlo.map": _mapped,
    "stablehlo.reduce stablehlo.reduce_window stablehlo.*_reduce stablehlo.scatter "
    "stablehlo.select_and_scatter": lambda op: _promoted(op, _declared(op)),
    "stablehlo.transpose": _transposed,
    "stablehlo.einsum stablehlo.unary_einsum": _contracted,
    "stablehlo.dynamic_pad stablehlo.real_dynamic_slice": _of_unknown_sizes,
    "stablehlo.dynamic_reshape": sized_by("output_shape"),
    "stablehlo.dynamic_broadcast_in_dim": sized_by("output_dimensions"),
    "stablehlo.rng": sized_by("shape"),
    "stablehlo.torch_index_select": _selected,
    "stablehlo.rng_bit_generator": lambda op: {"output_state": op.operand_types},
}

STATED = {"stablehlo.rng_bit_generator": ["output"]}

CONSTANT = {"*": constants_of("stablehlo.constant", "value")}

ARGUMENTS: dict[str, Arguments] = {
    "stablehlo.while sdy.named_computation": lambda op, _: op.operand_types,
    "stablehlo.reduce stablehlo.reduce_window": lambda op, _: _scalars(op, "init_values") * 2,
    "stablehlo.scatter": lambda op, _: _scalars(op, "inputs") * 2,
    "stablehlo.map": lambda op, _: _scalars(op, "inputs"),
    "stablehlo.sort": lambda op, _: [t for each in _scalars(op, "inputs") for t in (each, each)],
    "stablehlo.all_reduce stablehlo.reduce_scatter stablehlo.select_and_scatter": lambda op, _: (
        [TensorType([], element_type_of(as_first_operand(op)))] * 2
    ),
}

SYNOPSIS = {
    "stablehlo.constant": "VALUE : TYPE",
    "stablehlo.while": "(%a = %operand, ...) : TYPES cond {...} do {...}",
    "stablehlo.reduce": "(%inputs init: %init_values), ... [applies OP] across dimensions = [...] "
    ": (TYPES) -> TYPES [reducer(%a: TYPE, %b: TYPE) ... {...}]",
    "chlo.scan": "(%inputs, ...) inits (%inits, ...) dimension=N [attributes {...}] {...} "
    ": (TYPES) -> TYPES",
}
