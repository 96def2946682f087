"""`vector.outerproduct`."""

from __future__ import annotations

from irtext.core.declarations.constraints import optional, with_default
from irtext.core.interfaces import Trait
from irtext.core.tree.operations import Operation
from irtext.core.values.nodes import Type
from irtext.core.values.types import VectorType, element_type_of
from irtext.dialects.common.rules import same_elements
from irtext.dialects.common.types import ANY_TYPE, VECTOR
from irtext.dialects.vector.base import (
    ADD,
    KIND,
    axes_of,
    can_combine,
    dialect,
    masked_like,
    vector_of,
)
from irtext.syntax.printing.printer import Printer
from irtext.syntax.reading.draft import Draft
from irtext.syntax.reading.reader import Reader


def product_type(lhs: VectorType, rhs: Type) -> VectorType:
    columns = axes_of(rhs)[:1] if isinstance(rhs, VectorType) else []
    return vector_of(axes_of(lhs)[:1] + columns, lhs.element_type)


def result_is_implied(op: Operation) -> bool:
    """The generic form may make other dimensions scalable than the factors do."""
    return op.result.type is product_type(op.type("lhs", VectorType), op.type("rhs"))


def parse_outer_product(reader: Reader, draft: Draft) -> None:
    uses = reader.uses()
    reader.merge_dictionary(draft)
    reader.expect(":")
    lhs = reader.type()
    reader.expect(",")
    rhs = reader.type()
    if len(uses) < 2:
        raise reader.error("expected at least 2 operands", draft.offset)
    if len(uses) > 3:
        raise reader.error("expected at most 3 operands", draft.offset)
    if not isinstance(lhs, VectorType):
        raise reader.error("expected vector type for operand #1", draft.offset)
    result = product_type(lhs, rhs)
    draft.operands.update(lhs=uses[:1], rhs=uses[1:2], acc=uses[2:])
    draft.types.update(lhs=[lhs], rhs=[rhs], acc=[result] * len(uses[2:]), result=[result])


def print_outer_product(printer: Printer, op: Operation) -> str:
    # Without an accumulator mlir-opt drops every attribute; only the default kind is safe to drop.
    implied = ["kind"] if not op.values("acc") and op.attributes.get("kind") is ADD else []
    return (
        f" {printer.values(op.operands)}{printer.dictionary(op, implied)}"
        f" : {printer.types_of(op.operands[:2])}"
    )


def result_is_rows_by_columns(op: Operation) -> None:
    lhs, rhs, result = op.type("lhs", VectorType), op.type("rhs"), op.type("result", VectorType)
    factors = [lhs, rhs] if isinstance(rhs, VectorType) else [lhs]
    for number, factor in enumerate(factors, 1):
        if factor.rank != 1:
            raise op.error(f"expected 1-d vector for operand #{number}")
    if result.rank != len(factors):
        raise op.error(f"expected {len(factors)}-d vector result")
    for number, (factor, size) in enumerate(zip(factors, result.shape, strict=True), 1):
        if factor.shape[0] != size:
            raise op.error(f"expected #{number} operand dim to match result dim #{number}")
    if lhs.is_scalable and not factors[-1].is_scalable:
        raise op.error("expected either both or only #2 operand dim to be scalable")


def accumulates_into_the_result(op: Operation) -> None:
    if op.types("acc") not in ([], op.result_types):
        raise op.error("expected operand #3 of same type as result type")
    if not can_combine(op, element_type_of(op.result.type)):
        raise op.error("unsupported outerproduct type")


dialect.op(
    "outerproduct",
    operands={"lhs": VECTOR, "rhs": ANY_TYPE, "acc": optional(VECTOR)},
    results={"result": VECTOR},
    attributes={"kind": with_default(KIND.constraint, ADD)},
    traits=[masked_like("result"), Trait.PURE],
    parse=parse_outer_product,
    print=print_outer_product,
    fits_custom_form=result_is_implied,
    synopsis="%lhs, %rhs [, %acc] [{kind = KIND}] : TYPE, TYPE",
    implied_results=lambda op: product_type(op.type("lhs", VectorType), op.type("rhs")),
    checks=[
        same_elements("lhs", "result", "lhs operand and result"),
        same_elements("rhs", "result", "rhs operand and result"),
        result_is_rows_by_columns,
        accumulates_into_the_result,
    ],
)
