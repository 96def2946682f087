"""Ops that compute each element on its own: fills, copies and arithmetic."""

from __future__ import annotations

from functools import cache, lru_cache

from irtext.core.declarations.constraints import optional
from irtext.core.tree.operations import Operation
from irtext.core.values.affine import AffineMap
from irtext.core.values.attributes import ArrayAttr, FloatAttr, IntegerAttr
from irtext.core.values.nodes import Type
from irtext.core.values.types import RankedType, element_type_of, f64, i32
from irtext.dialects.common.attributes import AFFINE_MAP_ARRAY_ATTR
from irtext.dialects.common.enums import EnumAttr
from irtext.dialects.common.types import BUFFERS, TENSORS
from irtext.dialects.linalg.base import BINARY_FN, CAST_ATTR, ELEMENTWISE_KIND, UNARY_FN
from irtext.dialects.linalg.loops import LoopNest, indexed_shape, maps_in
from irtext.dialects.linalg.named import (
    fixed_op,
    has_implied_body,
    imply_body,
    named_op,
    parse_named,
    print_indexing_maps,
    print_named,
    read_indexing_maps,
)
from irtext.dialects.linalg.scalars import Formula, Scalar
from irtext.dialects.linalg.structured import INS_AND_OUTS, input_count, outputs_of, structured_op
from irtext.syntax.printing.printer import Printer
from irtext.syntax.reading.draft import Draft
from irtext.syntax.reading.reader import Reader

_NAMED_AFTER = {
    **{name: name for name in (*UNARY_FN.cases, "add", "sub", "mul", "div", "div_unsigned")},
    "max": "max_signed",
    "min": "min_signed",
    "powf": "powf",
    "select": "select",
}
"""The ops that apply one function, and that function's name as an elementwise kind."""


@cache
def _formula(kind: str) -> Formula:
    if kind in UNARY_FN.cases:
        return lambda a, out: a.unary(kind)
    if kind in BINARY_FN.cases:
        return lambda a, b, out: a.binary(kind, b)
    return lambda condition, a, b, out: condition.select(a, b)


def _output_rank(op: Operation) -> int:
    outputs = outputs_of(op)
    if not outputs:
        raise op.error("expected an output", hint="its shape gives the loops")
    return len(indexed_shape(outputs[0].type))


def _loops_over_the_output(op: Operation) -> LoopNest:
    return _nest_for(_output_rank(op), *map(bool, map(indexed_shape, op.operand_types)))


@lru_cache(256)
def _nest_for(rank: int, *are_indexed: bool) -> LoopNest:
    """An operand of rank 0 is the same for every element."""
    whole, scalar = AffineMap.identity(rank), AffineMap(rank, 0, ())
    return LoopNest(rank, tuple(whole if is_indexed else scalar for is_indexed in are_indexed))


def fills_with_one_element(op: Operation) -> None:
    if len(op.operands) != 2 or input_count(op) != 1:
        raise op.error("expected op with 1 input and 1 output", named=False)
    value, output = op.operand_types
    if isinstance(value, TENSORS + BUFFERS):
        raise op.error("expected op with scalar input", named=False)
    if value is not element_type_of(output):
        raise op.error(
            f"expected fill value type ('{value}') to match output element type "
            f"('{element_type_of(output)}')"
        )


def _random_element(low: Scalar, high: Scalar, seed: Scalar, out: Scalar) -> Scalar:
    """Two rounds of a linear congruential generator, scaled to lie between `low` and `high`."""

    def number(value: int, type_: Type) -> Scalar:
        return out.constant(IntegerAttr(value)).to(type_)

    def scramble(state: Scalar) -> Scalar:
        return state * number(1103515245, i32) + number(12345, i32)

    offset = number(2**31 - 1, f64)
    state = scramble(out.loop_index(1).to(i32) + scramble(out.loop_index(0).to(i32) + seed))
    positive = offset + state.to(f64)
    return (positive * ((high - low) * out.constant(FloatAttr.of(2.3283064e-10))) + low).to(out)


named_op("fill", _loops_over_the_output, lambda a, out: a, checks=[fills_with_one_element])
named_op("copy", _loops_over_the_output, lambda a, out: a.to(out), attributes={"cast": CAST_ATTR})
fixed_op("fill_rng_2d", "mn: , , -> mn", _random_element)
for _name, _kind in _NAMED_AFTER.items():
    named_op(_name, _loops_over_the_output, _formula(_kind))


@lru_cache(256)
def _identity_maps(kind: str, rank: int) -> ArrayAttr:
    return ArrayAttr([AffineMap.identity(rank)] * _formula(kind).__code__.co_argcount)


def parse_elementwise(reader: Reader, draft: Draft) -> None:
    reader.expect_keyword("kind")
    reader.expect("=")
    kind = draft.attributes["kind"] = reader.attribute()
    if not isinstance(kind, EnumAttr) or kind.name != ELEMENTWISE_KIND.name:
        raise reader.error("expected ElementwiseKind attribute")
    maps = read_indexing_maps(reader)
    output = parse_named(_formula(kind.value), reader, draft)[-1]
    if maps is None:
        if not isinstance(output, RankedType):
            raise reader.error("return type needs to be shaped type")
        maps = _identity_maps(kind.value, output.rank)
    draft.attributes["indexing_maps"] = maps


def complete_elementwise(op: Operation) -> None:
    kind = op.attribute("kind", EnumAttr).value
    if "indexing_maps" not in op.attributes:
        op.attributes["indexing_maps"] = _identity_maps(kind, _output_rank(op))
    imply_body(_formula(kind), op)


def print_elementwise(printer: Printer, op: Operation) -> str:
    kind = op.attribute("kind", EnumAttr)
    default = _identity_maps(kind.value, _output_rank(op))
    maps = print_indexing_maps(printer, op.attributes["indexing_maps"], default)
    return f" kind={printer.text(kind)}{maps}{print_named(printer, op, 'kind', 'indexing_maps')}"


def _elementwise_loops(op: Operation) -> LoopNest:
    return LoopNest(_output_rank(op), maps_in(op.attributes.get("indexing_maps", ArrayAttr([]))))


structured_op(
    "elementwise",
    _elementwise_loops,
    attributes={
        "kind": ELEMENTWISE_KIND.constraint,
        "indexing_maps": optional(AFFINE_MAP_ARRAY_ATTR),
    },
    parse=parse_elementwise,
    print=print_elementwise,
    complete=complete_elementwise,
    fits_custom_form=lambda op: has_implied_body(
        _formula(op.attribute("kind", EnumAttr).value), op
    ),
    synopsis="kind=#linalg.elementwise_kind<KIND> [indexing_maps = [...]] "
    f"{INS_AND_OUTS} [-> TYPES]",
)
