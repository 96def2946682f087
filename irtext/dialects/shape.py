"""Of the `shape` dialect: its types, and the ops with which StableHLO broadcasts dynamic sizes."""

from __future__ import annotations

from irtext.core.declarations.constraints import ONE_BLOCK, AttributeConstraint, optional, variadic
from irtext.core.declarations.dialect_values import DialectType
from irtext.core.interfaces import Trait
from irtext.core.tree.operations import Operation
from irtext.core.values.elements import DenseElementsAttr
from irtext.core.values.nodes import Type
from irtext.core.values.types import RankedType, TensorType, index
from irtext.dialects.common.attributes import BOOL_ATTR, STRING_ATTR
from irtext.dialects.common.clauses import parse_scope, print_scope
from irtext.dialects.common.formulas import yielded
from irtext.dialects.common.regions import body_returns_the_results, declare_yield
from irtext.dialects.common.rules import not_as_inferred, sizes_agree
from irtext.dialects.common.types import ANY_TYPE, INDEX, SHAPED, exactly, such_that
from irtext.syntax.formats.declaring import declare
from irtext.syntax.formats.ops import FormatDialect
from irtext.syntax.printing.printer import Printer
from irtext.syntax.reading.draft import Draft
from irtext.syntax.reading.reader import Reader

dialect = FormatDialect("shape", partial=True)

_MAX_LISTED = 1 << 20


@declare(dialect, "shape")
class ShapeType(DialectType):
    """`!shape.shape`: a list of sizes, or an error."""


@declare(dialect, "size")
class SizeType(DialectType):
    """`!shape.size`: one size, or an error."""


@declare(dialect, "value_shape")
class ValueShapeType(DialectType):
    """`!shape.value_shape`: a value with its shape, or an error."""


@declare(dialect, "witness")
class WitnessType(DialectType):
    """`!shape.witness`: the proof that a constraint holds."""


_WITNESS = exactly(WitnessType())
_SHAPE = exactly(ShapeType()) | such_that(
    "1D tensor of index values",
    TensorType,
    lambda found: found.rank == 1 and found.element_type is index,
)
_EXTENTS = AttributeConstraint(
    "index elements attribute",
    lambda value: isinstance(value, DenseElementsAttr) and value.type.element_type is index,
)


def errors_reach_the_result(op: Operation) -> None:
    may_fail = any(isinstance(each, ShapeType | ValueShapeType) for each in op.operand_types)
    if may_fail and not isinstance(op.result.type, ShapeType | SizeType):
        raise op.error(
            "if at least one of the operands can hold error values then the result must be of "
            f"type `{'size' if op.result.type is index else 'shape'}` to propagate them"
        )


def result_has_the_rank(op: Operation) -> None:
    source, result = op.operands[0].type, op.result.type
    if not isinstance(source, RankedType) or not isinstance(result, TensorType):
        return
    if not sizes_agree(result.shape, (source.rank,)):
        raise not_as_inferred(op, TensorType([source.rank], index))


def _shape_of(op: Operation) -> Type:
    source = op.type("arg")
    if isinstance(source, ValueShapeType):
        return ShapeType()
    return TensorType([source.rank if isinstance(source, RankedType) else None], index)


dialect.op(
    "shape_of",
    operands={"arg": SHAPED | exactly(ValueShapeType())},
    results={"result": _SHAPE},
    traits=[Trait.PURE],
    format="$arg attr-dict `:` type($arg) `->` type($result)",
    implied_results=_shape_of,
    checks=[errors_reach_the_result, result_has_the_rank],
)


def _broadcast(op: Operation) -> Type:
    ranks = [each.shape[0] for each in op.operand_types if isinstance(each, TensorType)]
    if len(ranks) < len(op.operands):
        return ShapeType()
    return TensorType([None if None in ranks else max(filter(None, ranks), default=0)], index)


dialect.op(
    "broadcast",
    operands={"shapes": variadic(_SHAPE)},
    attributes={"error": optional(STRING_ATTR)},
    results={"result": _SHAPE},
    traits=[Trait.PURE],
    format="$shapes attr-dict `:` type($shapes) `->` type($result)",
    implied_results=_broadcast,
    checks=[errors_reach_the_result],
)
dialect.op(
    "num_elements",
    operands={"shape": _SHAPE},
    results={"result": exactly(SizeType()) | INDEX},
    traits=[Trait.PURE],
    format="$shape attr-dict `:` type($shape) `->` type($result)",
    implied_results=lambda op: SizeType() if op.type("shape") is ShapeType() else index,
    checks=[errors_reach_the_result],
)


def _parse_constant(reader: Reader, draft: Draft) -> None:
    reader.merge_dictionary(draft)
    extents = reader.delimited("[]", reader.integer)
    draft.attributes["shape"] = DenseElementsAttr.of(TensorType([len(extents)], index), extents)
    reader.expect(":")
    draft.types["result"] = [reader.type()]


def _print_constant(printer: Printer, op: Operation) -> str:
    extents = ", ".join(map(str, op.attribute("shape", DenseElementsAttr).values))
    return f" {printer.dictionary(op, ['shape'])}[{extents}] : {printer.text(op.result.type)}"


def list_type(op: Operation) -> TensorType:
    return TensorType([op.attribute("shape", DenseElementsAttr).type.element_count], index)


def _can_be_listed(op: Operation) -> bool:
    """A splat may stand for more extents than memory holds."""
    extents = op.attribute("shape", DenseElementsAttr)
    return extents.type is list_type(op) and (extents.type.element_count or 0) <= _MAX_LISTED


def result_holds_the_extents(op: Operation) -> None:
    if op.result.type not in (ShapeType(), list_type(op)):
        raise not_as_inferred(op, list_type(op))


dialect.op(
    "const_shape",
    attributes={"shape": _EXTENTS},
    results={"result": _SHAPE},
    traits=[Trait.CONSTANT, Trait.PURE],
    parse=_parse_constant,
    print=_print_constant,
    fits_custom_form=_can_be_listed,
    synopsis="[SIZE, ...] : TYPE",
    implied_results=list_type,
    checks=[result_holds_the_extents],
)


def compares_several_shapes(op: Operation) -> None:
    if len(op.operands) < 2:
        raise op.error("required at least 2 input shapes")


def joins_some_witnesses(op: Operation) -> None:
    if not op.operands:
        raise op.error("no operands specified")


dialect.op(
    "cstr_broadcastable",
    operands={"shapes": variadic(_SHAPE)},
    results={"result": _WITNESS},
    format="$shapes attr-dict `:` type($shapes)",
    checks=[compares_several_shapes],
)
dialect.op(
    "const_witness",
    attributes={"passing": BOOL_ATTR},
    results={"result": _WITNESS},
    traits=[Trait.CONSTANT, Trait.PURE],
    format="$passing attr-dict",
)
dialect.op(
    "assuming_all",
    operands={"inputs": variadic(_WITNESS)},
    results={"result": _WITNESS},
    traits=[Trait.PURE],
    format="$inputs attr-dict",
    checks=[joins_some_witnesses],
)


def _parse_assuming(reader: Reader, draft: Draft) -> None:
    draft.operands["witness"], draft.types["witness"] = [reader.use()], [WitnessType()]
    parse_scope(reader, draft)


dialect.op(
    "assuming",
    operands={"witness": _WITNESS},
    results={"results": variadic(ANY_TYPE)},
    regions={"doRegion": ONE_BLOCK},
    traits=[Trait.AS_PURE_AS_ITS_BODY],
    implicit_terminator="shape.assuming_yield",
    parse=_parse_assuming,
    print=print_scope,
    fits_custom_form=lambda op: not op.body.arguments,
    synopsis="%witness [-> (TYPES)] {...}",
    implied_results=yielded,
    region_checks=[body_returns_the_results],
)
declare_yield(dialect, "assuming_yield", "operands", parents=["shape.assuming"])
