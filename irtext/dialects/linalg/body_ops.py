"""The ops that stand only in the body of a structured op: `yield` and `index`."""

from __future__ import annotations

from irtext.core.declarations.constraints import variadic
from irtext.core.interfaces import Trait, implements, is_unknown
from irtext.core.tree.operations import Operation
from irtext.core.values.attributes import IntegerAttr
from irtext.core.values.types import i64
from irtext.dialects.common.attributes import integer_of
from irtext.dialects.common.types import ANY_TYPE, INDEX
from irtext.dialects.linalg.base import dialect
from irtext.dialects.linalg.loops import scalar_of
from irtext.dialects.linalg.structured import STRUCTURED, loop_nest, outputs_of
from irtext.syntax.printing.printer import Printer
from irtext.syntax.reading.draft import Draft
from irtext.syntax.reading.reader import Reader


def _structured_parent(op: Operation) -> Operation | None:
    """None if the parent is unknown, and so may be a structured op for all we know."""
    parent = op.parent_op
    if parent and implements(parent, STRUCTURED):
        return parent
    if parent and is_unknown(parent):
        return None
    raise op.error("expected parent op with LinalgOp interface")


def yields_an_element_of_each_output(op: Operation) -> None:
    parent = _structured_parent(op)
    if parent is None:
        return
    outputs = outputs_of(parent)
    if len(op.operand_list) != len(outputs):
        raise op.error(
            f"expected number of yield values ({len(op.operand_list)}) to match the number of "
            f"inits / outs operands of the enclosing LinalgOp ({len(outputs)})"
        )
    for number, (value, output) in enumerate(zip(op.operand_list, outputs, strict=True), 1):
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
    if not op.operand_list:
        return attributes
    return f" {printer.values(op.operand_list)}{attributes} : {printer.types_of(op.operand_list)}"


dialect.op(
    "yield",
    operands={"values": variadic(ANY_TYPE)},
    traits=[Trait.TERMINATOR, Trait.PURE],
    parse=parse_yield,
    print=print_yield,
    synopsis="[%values, ... : TYPES]",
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
