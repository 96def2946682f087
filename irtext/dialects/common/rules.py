"""Rules on the types of an op's operands and results, and the wording of their faults."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from irtext.core.declarations.definition import Check
from irtext.core.tree.operations import Operation
from irtext.core.values.nodes import Type
from irtext.core.values.types import RankedType, Shape, ShapedType, VectorType, element_type_of
from irtext.diagnostics import Error
from irtext.dialects.common.types import BUFFERS, TENSORS, VECTORS_AND_TENSORS


def quote_types(types: Iterable[Type]) -> str:
    """Types as messages list them."""
    return ", ".join(f"'{type_}'" for type_ in types)


def sizes_agree(first: Shape, second: Shape) -> bool:
    """The ranks are equal, and so are the sizes that both know."""
    return len(first) == len(second) and all(
        a is None or b is None or a == b for a, b in zip(first, second, strict=True)
    )


def equal_elements(op: Operation) -> None:
    if len(set(map(element_type_of, op.operand_types + op.result_types))) > 1:
        raise op.error("requires the same element type for all operands and results")


def spell_sizes(sizes: Iterable[int | None], separator: str = ", ") -> str:
    return separator.join("?" if size is None else str(size) for size in sizes)


def shapes_agree(types: Sequence[Type]) -> bool:
    """None is shaped, or all are, and they could have one shape at run time."""
    shaped = [type_ for type_ in types if isinstance(type_, ShapedType)]
    if len(shaped) != len(types):
        return not shaped
    if len({isinstance(type_, VectorType) and type_.is_scalable for type_ in shaped}) > 1:
        return False
    shapes = [type_.shape for type_ in shaped if isinstance(type_, RankedType)]
    return all(sizes_agree(a, b) for position, a in enumerate(shapes) for b in shapes[:position])


def same_shape(op: Operation) -> None:
    if not shapes_agree(op.operand_types + op.result_types):
        raise op.error("requires the same shape for all operands and results")


def elementwise(op: Operation) -> None:
    """Vectors or tensors go in and come out together, all of one kind and shape."""
    operands = [type_ for type_ in op.operand_types if isinstance(type_, VECTORS_AND_TENSORS)]
    results = [type_ for type_ in op.result_types if isinstance(type_, VECTORS_AND_TENSORS)]
    if results and not operands:
        raise op.error("if a result is non-scalar, then at least one operand must be non-scalar")
    if operands and len(results) != len(op.results):
        raise op.error("if an operand is non-scalar, then all results must be non-scalar")
    types = operands + results
    if len(set(map(type, types))) > 1 or not shapes_agree(types):
        raise op.error("all non-scalar operands/results must have the same shape and base type")


def same_elements(first: str, second: str, subject: str = "") -> Check:
    """The rule that two operands or results have one element type. A scalar is its own element."""
    subject = subject or f"all of {{{first}, {second}}}"

    def check(op: Operation) -> None:
        if element_type_of(op.type(first)) is not element_type_of(op.type(second)):
            raise op.error(f"failed to verify that {subject} have same element type")

    return check


def not_as_inferred(op: Operation, *inferred: Type) -> Error:
    return op.error(
        f"inferred type(s) {quote_types(inferred)} are incompatible with return type(s) of "
        f"operation {quote_types(op.result_types)}"
    )


def count_mismatch(operands: int, types: int | None) -> str:
    return f"number of operands and types do not match: got {operands} operands and {types} types"


def each_element_has_an_operand(op: Operation) -> None:
    """For a `from_elements`, whose result has a static shape."""
    (result,) = op.result_types
    assert isinstance(result, RankedType)
    if len(op.operands) != result.element_count:
        raise op.error(count_mismatch(len(op.operands), result.element_count))


def check_destinations(op: Operation, start: int, stop: int | None = None) -> None:
    """These operands are written to. A tensor among them comes back as a result."""
    tensors = []
    for position, type_ in enumerate(op.operand_types[start:stop], start):
        if isinstance(type_, TENSORS):
            tensors.append((position, type_))
        elif not isinstance(type_, BUFFERS):
            raise op.error(f"expected that operand #{position} is a tensor or a memref")
    if len(op.results) != len(tensors):
        raise op.error(
            f"expected the number of tensor results ({len(op.results)}) to be equal to the "
            f"number of output tensors ({len(tensors)})"
        )
    for (position, type_), result in zip(tensors, op.results, strict=True):
        if result.type is not type_:
            raise op.error(
                f"expected type of operand #{position} ('{type_}') to match type of "
                f"corresponding result ('{result.type}')"
            )
