"""What all structured ops share: inputs, outputs, a loop nest, and a body run for each element."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any

from irtext.diagnostics import Error
from irtext.dialects.common.attributes import integer_of
from irtext.dialects.common.types import ANY_TYPE, INDEX, RANKED_TENSOR, SHAPED
from irtext.dialects.linalg.base import BUFFERS, TENSORS, check_destinations, dialect
from irtext.dialects.linalg.loops import LoopNest, check_loop_nest, scalar_of
from irtext.ir.attributes import IntegerAttr
from irtext.ir.constraints import ANY_REGION, variadic
from irtext.ir.definition import Check, Trait
from irtext.ir.operations import Operation, Value
from irtext.ir.types import i64

if TYPE_CHECKING:
    from irtext.syntax.draft import Draft
    from irtext.syntax.printer import Printer
    from irtext.syntax.reader import Reader

YIELD = "linalg.yield"

_REMEMBERED_SIGNATURES = 4096

_PARTS = {
    "operands": {"inputs": variadic(ANY_TYPE), "outputs": variadic(SHAPED)},
    "results": {"result_tensors": variadic(RANKED_TENSOR)},
    "regions": {"region": ANY_REGION},
}

_loop_nests: dict[str, Callable[[Operation], LoopNest]] = {}


def structured_op(
    name: str,
    loops: Callable[[Operation], LoopNest],
    *,
    checks: Sequence[Check] = (),
    region_checks: Sequence[Check] = (),
    **declaration: Any,
) -> None:
    """Declare a structured op. Its two operand groups are its inputs and its outputs."""
    definition = dialect.op(
        name,
        checks=[body_is_one_block, *checks],
        region_checks=[*_REGION_CHECKS, *region_checks],
        **{**_PARTS, **declaration},
    )
    _loop_nests[definition.name] = loops


def loop_nest(op: Operation) -> LoopNest:
    try:
        return _loop_nests[op.name](op)
    except Error as error:
        raise error.placed(*op.place) from None


def outputs_of(op: Operation) -> list[Value]:
    assert op.definition
    _, outputs = op.definition.operands
    return op.values(outputs)


def input_count(op: Operation) -> int:
    return len(op.operands) - len(outputs_of(op))


def once_per_signature(check: Check) -> Check:
    """For a rule that looks only at the types and attributes of an op that has a region."""
    passed: set[tuple[object, ...]] = set()

    def check_if_new(op: Operation) -> None:
        types = [value.type for value in op.operands + op.results]
        signature = (op.name, len(op.results), *types, *op.attributes.items())
        if signature not in passed:
            check(op)
            if len(passed) >= _REMEMBERED_SIGNATURES:
                passed.clear()
            passed.add(signature)

    return check_if_new


def body_is_one_block(op: Operation) -> None:
    blocks = op.regions[0].blocks
    if len(blocks) > 1:
        raise op.error("expects region #0 to have 0 or 1 blocks")
    if blocks and not blocks[0].operations:
        raise op.error("expects a non-empty block", hint=f"end it with '{YIELD}'")


def body_ends_with_yield(op: Operation) -> None:
    for block in op.regions[0].blocks:
        if (found := block.operations[-1].name) != YIELD:
            error = op.error(f"expects regions to end with '{YIELD}', found '{found}'")
            note = f"in custom textual format, the absence of terminator implies '{YIELD}'"
            raise error.with_note(note, *op.place)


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
    if len(arguments) != len(op.operands):
        raise op.error(
            "expected as many non-induction variable region arguments as the number of "
            "input/output operands"
        )
    for argument, operand in zip(arguments, op.operands, strict=True):
        if argument.type is not scalar_of(operand.type):
            raise op.error(
                f"expected type of bb argument #{arguments.index(argument)} ('{argument.type}') "
                "to match element or self type of the corresponding operand "
                f"('{scalar_of(operand.type)}')"
            )


_REGION_CHECKS = (
    body_ends_with_yield,
    operands_fit_the_loops,
    body_takes_an_element_of_each_operand,
)


def _structured_parent(op: Operation) -> Operation | None:
    """None if the parent is foreign, and so may be a structured op for all we know."""
    parent = op.parent_op
    if parent and parent.name in _loop_nests:
        return parent
    if parent and parent.is_foreign:
        return None
    raise op.error("expected parent op with LinalgOp interface")


def yields_an_element_of_each_output(op: Operation) -> None:
    parent = _structured_parent(op)
    if parent is None:
        return
    outputs = outputs_of(parent)
    if len(op.operands) != len(outputs):
        raise op.error(
            f"expected number of yield values ({len(op.operands)}) to match the number of "
            f"inits / outs operands of the enclosing LinalgOp ({len(outputs)})"
        )
    for number, (value, output) in enumerate(zip(op.operands, outputs, strict=True), 1):
        if value.type is not scalar_of(output.type):
            raise op.error(
                f"type of yield operand {number} ('{value.type}') doesn't match the element type "
                f"of the enclosing linalg.generic op ('{scalar_of(output.type)}')"
            )


def parse_yield(reader: Reader, draft: Draft) -> None:
    uses = draft.operands["values"] = reader.uses()
    reader.merge_dictionary(draft)
    if uses:
        reader.expect(":")
    draft.types["values"] = reader.types() if uses else ()


def print_yield(printer: Printer, op: Operation) -> str:
    attributes = printer.dictionary(op) if op.attributes else ""
    if not op.operands:
        return attributes
    return f" {printer.values(op.operands)}{attributes} : {printer.types_of(op.operands)}"


dialect.op(
    "yield",
    operands={"values": variadic(ANY_TYPE)},
    traits=[Trait.TERMINATOR, Trait.PURE],
    parse=parse_yield,
    print=print_yield,
    context_checks=[yields_an_element_of_each_output],
)


def names_a_loop_of_its_parent(op: Operation) -> None:
    parent = _structured_parent(op)
    dim = op.attribute("dim", IntegerAttr).value
    if parent and dim >= (depth := loop_nest(parent).depth):
        raise op.error(
            f"expected dim ({dim}) to be lower than the number of loops ({depth}) "
            "of the enclosing LinalgOp"
        )


dialect.op(
    "index",
    attributes={"dim": integer_of(i64, "whose minimum value is 0", lambda dim: dim >= 0)},
    results={"result": INDEX},
    traits=[Trait.PURE],
    format="$dim attr-dict `:` type($result)",
    context_checks=[names_a_loop_of_its_parent],
)
