"""What all structured ops share: inputs, outputs, a loop nest, and a body run for each element."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any

from irtext.core.declarations.constraints import ANY_REGION, variadic
from irtext.core.declarations.definition import Check
from irtext.core.interfaces import Interface, Listed, Trait
from irtext.core.tree.operations import Block, Operation, Signature, Value
from irtext.core.tree.rule_cache import findings
from irtext.core.values.types import VectorType, element_type_of
from irtext.diagnostics import Error
from irtext.dialects.common.formulas import tensors_among
from irtext.dialects.common.regions import ends_with
from irtext.dialects.common.rules import check_destinations
from irtext.dialects.common.shaped import ACCESSES_ITS_MEMREFS
from irtext.dialects.common.types import ANY_TYPE, BUFFERS, RANKED_TENSOR, SHAPED, TENSORS
from irtext.dialects.linalg.base import dialect
from irtext.dialects.linalg.loops import LoopNest, check_loop_nest, scalar_of
from irtext.syntax.memo import MEMOS_ARE_ON

YIELD = "linalg.yield"

INS_AND_OUTS = "ins(%inputs, ... : TYPES) outs(%outputs, ... : TYPES)"
_PARTS: dict[str, Any] = {
    "operands": {"inputs": variadic(ANY_TYPE), "outputs": variadic(SHAPED)},
    "results": {"result_tensors": variadic(RANKED_TENSOR)},
    "regions": {"region": ANY_REGION},
    "synopsis": f"[{{ATTRIBUTES}}] {INS_AND_OUTS} [-> TYPES]",
}

STRUCTURED = Interface("LinalgOp")
"""With a function from the op to its `LoopNest`."""


def structured_op(
    name: str,
    loops: Callable[[Operation], LoopNest],
    *,
    checks: Sequence[Check] = (),
    region_checks: Sequence[Check] = (),
    **declaration: Any,
) -> None:
    """Declare a structured op. Its two operand groups are its inputs and its outputs."""
    effects: list[Listed] = [ACCESSES_ITS_MEMREFS, Trait.AS_PURE_AS_ITS_BODY]
    traits = [STRUCTURED(loops), *effects, *declaration.pop("traits", ())]
    declaration = _PARTS | declaration
    dialect.op(
        name,
        implied_results=tensors_among([*declaration["operands"]][-1]),
        implied_arguments=lambda op, _: [
            each if isinstance(each, VectorType) else element_type_of(each)
            for each in op.operand_types
        ],
        checks=[body_is_one_block, *checks],
        region_checks=[*_REGION_CHECKS, *region_checks],
        traits=traits,
        **declaration,
    )


def loop_nest(op: Operation) -> LoopNest:
    try:
        nest: LoopNest = STRUCTURED.behaviour_of(op)(op)
        return nest
    except Error as error:
        raise error.placed(*op.place) from None


def outputs_of(op: Operation) -> list[Value]:
    assert op.definition
    _, outputs = op.definition.operands
    return op.values(outputs)


def input_count(op: Operation) -> int:
    return len(op.operand_list) - len(outputs_of(op))


def argument_names(output: str, op: Operation, body: Block) -> list[str]:
    count = input_count(op)
    return ["in"] * count + [output] * (len(op.operand_list) - count)


def once_per_signature(check: Check) -> Check:
    """For a rule that looks only at the types and attributes of an op that has a region."""

    def check_if_new(op: Operation) -> None:
        types = [value.type for value in op.operand_list + op.results]
        signature = (check, op.name, len(op.results), *types, *op.attribute_dict.items())
        passed = findings(Signature)
        if signature not in passed or not MEMOS_ARE_ON:
            check(op)
            passed[signature] = Signature()

    return check_if_new


def body_is_one_block(op: Operation) -> None:
    blocks = op.regions[0].blocks
    if len(blocks) > 1:
        raise op.error("expects region #0 to have 0 or 1 blocks")
    if blocks and not blocks[0].operations:
        raise op.error("expects a non-empty block", hint=f"end it with '{YIELD}'")


@once_per_signature
def operands_fit_the_loops(op: Operation) -> None:
    check_destinations(op, input_count(op))
    types = op.operand_types
    has_tensors = any(isinstance(type_, TENSORS) for type_ in types)
    if types and has_tensors == any(isinstance(type_, BUFFERS) for type_ in types):
        raise op.error("expected to have pure tensor or buffer semantics")
    check_loop_nest(op, loop_nest(op))


def body_takes_an_element_of_each_operand(op: Operation) -> None:
    blocks = op.regions[0].blocks
    if not blocks:
        raise op.error("expects to have 1 region with 1 block")
    arguments = blocks[0].arguments
    if len(arguments) != len(op.operand_list):
        raise op.error(
            "expected as many non-induction variable region arguments as the number of "
            "input/output operands"
        )
    for argument, operand in zip(arguments, op.operand_list, strict=True):
        if argument.type is not scalar_of(operand.type):
            raise op.error(
                f"expected type of bb argument #{arguments.index(argument)} ('{argument.type}') "
                "to match element or self type of the corresponding operand "
                f"('{scalar_of(operand.type)}')"
            )


_REGION_CHECKS = (
    ends_with(YIELD),
    operands_fit_the_loops,
    body_takes_an_element_of_each_operand,
)
