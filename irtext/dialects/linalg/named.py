"""Named ops: structured ops whose custom form leaves out the body and, as a rule, the maps."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

from irtext.core.declarations.definition import OPERAND_SEGMENTS, OpDefinition
from irtext.core.tree.operations import Operation
from irtext.core.values.attributes import ArrayAttr
from irtext.core.values.elements import DenseElementsAttr
from irtext.core.values.nodes import Attribute, Type
from irtext.diagnostics import Error
from irtext.dialects.common.clauses import print_optional_results, read_optional_results
from irtext.dialects.linalg.base import MEMOIZED_MAPS, TYPE_FN
from irtext.dialects.linalg.loops import LoopNest, depth_of, indexing_maps, maps_in, scalar_of
from irtext.dialects.linalg.scalars import Formula, Scalar, body_of, check_types, is_body_of
from irtext.dialects.linalg.structured import operands_fit_the_loops, structured_op
from irtext.dialects.linalg.syntax import print_operands, read_operands
from irtext.syntax.printing.printer import Printer
from irtext.syntax.reading.draft import Draft
from irtext.syntax.reading.reader import Reader

_HIDDEN = (OPERAND_SEGMENTS, MEMOIZED_MAPS)
_UNSIGNED = TYPE_FN("cast_unsigned")


def multiply_add(a: Scalar, b: Scalar, out: Scalar) -> Scalar:
    return out + a.to(out) * b.to(out)


def quantized_multiply_add(
    a: Scalar, b: Scalar, a_zero: Scalar, b_zero: Scalar, out: Scalar
) -> Scalar:
    return out + (a.to(out) - a_zero.to(out)) * (b.to(out) - b_zero.to(out))


def with_zero_points(notation: str) -> str:
    """The indexing of an op's quantized variant, which has two more inputs, both scalars."""
    return notation.replace(" ->", ", , ->")


def parse_named(formula: Formula, reader: Reader, draft: Draft) -> list[Type]:
    """Read the operands and results, which must suit `formula`. Returns the operands' types."""
    start = reader.pos
    types = read_operands(reader, draft)
    reader.merge_dictionary(draft)
    draft.types["result_tensors"] = read_optional_results(reader)
    arity = formula.__code__.co_argcount
    if len(types) != arity:
        raise reader.error(
            f"[parseNamedStructuredOpRegion] ods-gen generated region expects {arity} args, "
            f"got {len(types)}",
            hint=f"'{draft.definition.name}' takes {arity - 1} in ins(...) and 1 in outs(...)",
        )
    unsigned = _casts_unsigned(draft.definition, draft.attributes)
    scalars = [scalar_of(type_) for type_ in types]
    try:
        check_types(formula, scalars, unsigned=unsigned)
    except Error as error:
        raise error.placed(reader.source, start) from None
    return types


def imply_body(formula: Formula, op: Operation) -> None:
    assert op.definition
    if not op.regions[0].blocks and len(op.operand_list) == formula.__code__.co_argcount:
        scalars = [scalar_of(operand.type) for operand in op.operand_list]
        unsigned = _casts_unsigned(op.definition, op.attributes)
        op.regions[0].append(body_of(formula, scalars, op, unsigned=unsigned))


def _casts_unsigned(definition: OpDefinition, attributes: Mapping[str, Attribute]) -> bool:
    return "cast" in definition.attributes and attributes.get("cast") is _UNSIGNED


def has_implied_body(formula: Formula, op: Operation) -> bool:
    """The generic form can give a named op any body, which the custom form would lose."""
    assert op.definition
    unsigned = _casts_unsigned(op.definition, op.attributes)
    has_arity = len(op.operand_list) == formula.__code__.co_argcount
    return has_arity and is_body_of(formula, op.body, unsigned=unsigned)


def print_named(printer: Printer, op: Operation, *spelled: str) -> str:
    attributes = printer.dictionary(op, _HIDDEN + spelled)
    return attributes + print_operands(printer, op) + print_optional_results(printer, op)


def read_indexing_maps(reader: Reader) -> ArrayAttr | None:
    """Read `indexing_maps = [...]` if it is next."""
    if not reader.accept_keyword("indexing_maps"):
        return None
    reader.expect("=")
    maps = reader.attribute_of_kind(ArrayAttr)
    try:
        maps_in(maps)
    except Error as error:
        raise error.placed(reader.source, reader.pos) from None
    return maps


def print_indexing_maps(printer: Printer, maps: Attribute, default: Attribute | None) -> str:
    return "" if maps is default else f" indexing_maps = {printer.text(maps)}"


def named_op(
    name: str, loops: Callable[[Operation], LoopNest], formula: Formula, **declaration: Any
) -> None:
    structured_op(
        name,
        loops,
        parse=partial(parse_named, formula),
        print=print_named,
        fits_custom_form=partial(has_implied_body, formula),
        complete=partial(imply_body, formula),
        **declaration,
    )


def fixed_op(name: str, notation: str, formula: Formula, **declaration: Any) -> None:
    """Declare a named op whose indexing maps follow from `notation` and its window's steps."""

    def own_maps(op: Operation) -> Attribute:
        steps = [_steps(op, name, notation.count("+")) for name in ("strides", "dilations")]
        return indexing_maps(notation, *steps)

    def maps_of(op: Operation) -> Attribute:
        memoized = op.attributes.get(MEMOIZED_MAPS)
        return memoized if isinstance(memoized, ArrayAttr) else own_maps(op)

    def own_maps_fit_too(op: Operation) -> None:
        """mlir-opt trusts the memoized maps, but its custom form reads back with the op's own."""
        if MEMOIZED_MAPS in op.attributes and maps_of(op) is not own_maps(op):
            plain = _twin_without(op, MEMOIZED_MAPS)
            for check in (*declaration.get("checks", ()), operands_fit_the_loops):
                check(plain)

    def memoized_maps(op: Operation) -> dict[str, Attribute]:
        """mlir-opt's verifier leaves the maps on the op, and the generic form shows them."""
        try:
            return {MEMOIZED_MAPS: own_maps(op)}
        except Error:  # `str` shows a broken op too
            return {}

    def loops(op: Operation) -> LoopNest:
        return LoopNest(depth_of(notation), maps_in(maps_of(op)))

    declaration["region_checks"] = [*declaration.get("region_checks", ()), own_maps_fit_too]
    named_op(name, loops, formula, derived_attributes=memoized_maps, **declaration)


def _twin_without(op: Operation, omitted: str) -> Operation:
    """An op for the rules to look at, which shares this one's operands and body."""
    attributes = {name: value for name, value in op.attributes.items() if name != omitted}
    twin = Operation(op.name, op.operand_list, op.result_types, attributes)
    twin.regions, (twin.source, twin.offset) = op.regions, op.place
    return twin


def _steps(op: Operation, name: str, count: int) -> tuple[int, ...]:
    steps = op.attributes.get(name) if op.definition and name in op.definition.attributes else None
    return tuple(steps.values) if isinstance(steps, DenseElementsAttr) else (1,) * count
