"""Ops in which the threads of a workgroup or a subgroup meet and exchange values."""

from __future__ import annotations

from attrs import evolve

from irtext.core.declarations.constraints import ANY_REGION, optional, with_default
from irtext.core.declarations.definition import Directive
from irtext.core.interfaces import Trait
from irtext.core.tree.operations import Operation
from irtext.core.values.attributes import IntegerAttr
from irtext.core.values.types import (
    FloatType,
    IntegerType,
    VectorType,
    element_type_of,
    i32,
    may_be_float,
)
from irtext.dialects.common.attributes import FLAG, integer_of
from irtext.dialects.common.enums import EnumAttr, Enumeration
from irtext.dialects.common.hints import is_power_of_two
from irtext.dialects.common.interfaces import SPECULATABLE_IF
from irtext.dialects.common.regions import declare_yield
from irtext.dialects.common.relations import same_type
from irtext.dialects.common.rules import elementwise
from irtext.dialects.common.types import ANY_TYPE, FLOAT, I1, INTEGER, signless, such_that
from irtext.dialects.gpu.base import dialect
from irtext.syntax.reading.reader import Reader

_ELEMENTS_OF_REDUCTION = {
    **dict.fromkeys(["add", "mul"], object),
    **dict.fromkeys(["minui", "minsi"], IntegerType),
    "minnumf": FloatType,
    **dict.fromkeys(["maxui", "maxsi"], IntegerType),
    "maxnumf": FloatType,
    **dict.fromkeys(["and", "or", "xor"], IntegerType),
    **dict.fromkeys(["minimumf", "maximumf"], FloatType),
}
REDUCTION = Enumeration(dialect, "all_reduce_op", list(_ELEMENTS_OF_REDUCTION), brackets=False)
SHUFFLE_MODE = Enumeration(dialect, "shuffle_mode", ["xor", "down", "up", "idx"], brackets=False)
BROADCAST = Enumeration(
    dialect, "broadcast", ["first_active_lane", "specific_lane"], brackets=False
)

SCALAR = evolve(INTEGER | FLOAT, description="Integer or Float")
_SCALAR_OR_ROW = SCALAR | such_that(
    "fixed-length vector of Integer or Float values of ranks 1",
    VectorType,
    lambda found: found.rank == 1 and not found.is_scalable and SCALAR.allows(found.element_type),
)
_I32 = signless(32)


def _read_reduction(reader: Reader) -> EnumAttr | None:
    word = reader.optional_keyword()
    if word is not None and word not in REDUCTION.cases:
        raise reader.error("invalid op kind", hint=f"one of {', '.join(REDUCTION.cases)}")
    return REDUCTION(word) if word else None


dialect.directives["AllReduceOperation"] = Directive(
    _read_reduction, lambda printer, kind: kind.spell_parameters(printer) if kind else ""
)

dialect.op("barrier", format="attr-dict")

declare_yield(dialect, "yield", "values")


def reduction_suits_the_type(op: Operation) -> None:
    kind, type_ = op.attribute("op", EnumAttr).value, op.result.type
    element, needed = element_type_of(type_), _ELEMENTS_OF_REDUCTION[kind]
    if not (may_be_float(element) if needed is FloatType else isinstance(element, needed)):
        message = f"`{kind}` reduction operation is not compatible with type '{type_}'"
        raise op.error(message, named=False)


def reduces_by_name_or_by_body(op: Operation) -> None:
    blocks = op.regions[0].blocks
    if bool(blocks) == ("op" in op.attributes):
        raise op.error("expected either an op attribute or a non-empty body", named=False)
    if not blocks:
        reduction_suits_the_type(op)
        return
    if len(op.body.arguments) != 2:
        raise op.error("expected two region arguments", named=False)
    if set(op.body.argument_types) != {op.result.type}:
        raise op.error("incorrect region argument type", named=False)
    yields = [last for block in blocks if (last := block.operations[-1]).name == "gpu.yield"]
    for each in yields:
        if len(each.operands) != 1:
            raise op.error("expected one gpu.yield operand", named=False)
        if each.operand_types != op.result_types:
            raise op.error("incorrect gpu.yield type", named=False)
    if not yields:
        raise op.error("expected gpu.yield op in region", named=False)


dialect.op(
    "all_reduce",
    operands={"value": SCALAR},
    results={"result": SCALAR},
    attributes={"op": optional(REDUCTION.constraint), "uniform": FLAG},
    regions={"body": ANY_REGION},
    types=[same_type("value", "result")],
    traits=[Trait.ISOLATED_FROM_ABOVE],
    format="custom<AllReduceOperation>($op) $value (`uniform` $uniform^)? $body attr-dict "
    "`:` functional-type(operands, results)",
    implied_arguments=lambda op, _: op.operand_types * 2,
    region_checks=[reduces_by_name_or_by_body],
)


def _unsigned(op: Operation, name: str) -> int:
    return op.attribute(name, IntegerAttr).value % 2**32


def clusters_are_powers_of_two(op: Operation) -> None:
    if "cluster_size" not in op.attributes:
        if _unsigned(op, "cluster_stride") != 1:
            raise op.error("cluster stride can only be specified if cluster size is specified")
        return
    for noun in ("size", "stride"):
        if not is_power_of_two(number := _unsigned(op, f"cluster_{noun}")):
            raise op.error(f"cluster {noun} {number} is not a power of two")


dialect.op(
    "subgroup_reduce",
    operands={"value": _SCALAR_OR_ROW},
    results={"result": _SCALAR_OR_ROW},
    attributes={
        "op": REDUCTION.constraint,
        "uniform": FLAG,
        "cluster_size": optional(integer_of(i32)),
        "cluster_stride": with_default(integer_of(i32), IntegerAttr(1, i32)),
    },
    types=[same_type("value", "result")],
    format="custom<AllReduceOperation>($op) $value (`uniform` $uniform^)? "
    "(`cluster` `(` `size` `=` $cluster_size^ (`,` `stride` `=` $cluster_stride^)? `)`)? "
    "attr-dict `:` functional-type(operands, results)",
    checks=[reduction_suits_the_type, clusters_are_powers_of_two],
)

dialect.op(
    "shuffle",
    operands={"value": _SCALAR_OR_ROW, "offset": _I32, "width": _I32},
    results={"shuffleResult": _SCALAR_OR_ROW, "valid": I1},
    attributes={"mode": SHUFFLE_MODE.constraint},
    types=[same_type("value", "shuffleResult")],
    traits=[Trait.PURE],
    format="$mode $value `,` $offset `,` $width attr-dict `:` type($value)",
)


def offset_is_below_the_width(op: Operation) -> None:
    if _unsigned(op, "offset") >= (width := _unsigned(op, "width")):
        raise op.error(f"offset must be in the range [0, {width})")


dialect.op(
    "rotate",
    operands={"value": _SCALAR_OR_ROW},
    results={"rotateResult": _SCALAR_OR_ROW, "valid": I1},
    attributes={
        "offset": integer_of(i32, "whose minimum value is 0", lambda offset: offset >= 0),
        "width": integer_of(
            i32, "whose value is a power of two > 0", lambda width: is_power_of_two(width % 2**32)
        ),
    },
    types=[same_type("value", "rotateResult")],
    traits=[Trait.PURE],
    format="$value `,` $offset `,` $width attr-dict `:` type($value)",
    checks=[offset_is_below_the_width],
)


def _is_from_a_specific_lane(op: Operation) -> bool:
    return op.attributes.get("broadcast_type") is BROADCAST("specific_lane")


def only_a_specific_lane_is_named(op: Operation) -> None:
    if bool(op.values("lane")) != _is_from_a_specific_lane(op):
        verb = "can only" if op.values("lane") else "must"
        raise op.error(f"lane {verb} be specified for `specific_lane` broadcast")


dialect.op(
    "subgroup_broadcast",
    operands={"src": ANY_TYPE, "lane": optional(_I32)},
    results={"result": ANY_TYPE},
    attributes={"broadcast_type": BROADCAST.constraint},
    types=[same_type("result", "src")],
    traits=[SPECULATABLE_IF(_is_from_a_specific_lane), Trait.PURE],
    format="$src `,` $broadcast_type ($lane^)? attr-dict `:` type($result)",
    checks=[elementwise, only_a_specific_lane_is_named],
)
