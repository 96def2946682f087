"""`affine.parallel`.

Each side has one map for all the loops, and a list that says how many of its results bound each.
"""

from __future__ import annotations

from collections.abc import Sequence
from itertools import islice

from irtext.core.declarations.constraints import ONE_BLOCK, AttributeConstraint, variadic
from irtext.core.interfaces import Trait
from irtext.core.tree.operations import Operation, Value
from irtext.core.values.affine import AffineConstant, AffineDim, AffineExpr, AffineMap, AffineSymbol
from irtext.core.values.attributes import ArrayAttr, IntegerAttr, StringAttr
from irtext.core.values.elements import DenseElementsAttr
from irtext.core.values.nodes import Attribute, Type
from irtext.core.values.types import IntegerType, Signedness, TensorType, i32, index, may_be_float
from irtext.dialects.affine.base import (
    InlineInputs,
    dialect,
    print_map_results,
    resolved,
    value_key,
)
from irtext.dialects.affine.identifiers import check_inputs
from irtext.dialects.affine.loops import BOUND_KEYWORDS
from irtext.dialects.common.atomic_kinds import ATOMIC_KIND, ATOMIC_KINDS
from irtext.dialects.common.attributes import AFFINE_MAP_ATTR, I64_ARRAY_ATTR, array_of
from irtext.dialects.common.clauses import (
    print_body,
    read_induction_variables,
    read_optional_results,
)
from irtext.dialects.common.constants import integers_in
from irtext.dialects.common.formulas import yielded
from irtext.dialects.common.interfaces import AFFINE_LOOP, AFFINE_YIELD_PARENT, SPECULATABLE_IF
from irtext.dialects.common.types import ANY_TYPE, INDEX
from irtext.syntax.printing.printer import Printer
from irtext.syntax.reading.draft import Draft
from irtext.syntax.reading.reader import Reader
from irtext.syntax.reading.scopes import Use

_GROUP_SIZES = AttributeConstraint(
    "32-bit signless integer elements attribute",
    lambda value: isinstance(value, DenseElementsAttr) and value.type.element_type is i32,
)
_ATTRIBUTES = {
    "reductions": array_of("Reduction ops", ATOMIC_KIND),
    "lowerBoundsMap": AFFINE_MAP_ATTR,
    "lowerBoundsGroups": _GROUP_SIZES,
    "upperBoundsMap": AFFINE_MAP_ATTR,
    "upperBoundsGroups": _GROUP_SIZES,
    "steps": I64_ARRAY_ATTR,
}


class _Numbering:
    """Gives each value one position among the dimensions, or the symbols, of a side's map."""

    def __init__(self) -> None:
        self._positions: dict[tuple[str, str], int] = {}
        self.uses: list[Use] = []

    def position(self, use: Use) -> int:
        position = self._positions.setdefault(value_key(use), len(self.uses))
        if position == len(self.uses):
            self.uses.append(use)
        return position


def _read_bounds(reader: Reader, draft: Draft, side: str) -> list[Use]:
    """Within one loop's bound a value is either a dimension or a symbol; across loops, both."""
    dims, symbols = _Numbering(), _Numbering()

    def read_group() -> list[AffineExpr]:
        inputs = InlineInputs(reader)
        is_combined = reader.accept_keyword(BOUND_KEYWORDS[side])
        exprs = reader.delimited("()", inputs.expr) if is_combined else [inputs.expr()]
        new_dims = [AffineDim(dims.position(use)) for use in inputs.dims]
        new_symbols = [AffineSymbol(symbols.position(use)) for use in inputs.symbols]
        return [expr.substitute(new_dims, new_symbols) for expr in exprs]

    groups = reader.delimited("()", read_group)
    results = [expr for group in groups for expr in group]
    draft.attributes[f"{side}BoundsMap"] = AffineMap(len(dims.uses), len(symbols.uses), results)
    draft.attributes[f"{side}BoundsGroups"] = DenseElementsAttr.of(
        TensorType([len(groups)], i32), [len(group) for group in groups]
    )
    return resolved(reader, dims.uses + symbols.uses)


def _read_steps(reader: Reader, draft: Draft) -> list[int]:
    exprs = reader.delimited("()", InlineInputs(reader).expr, "in affine map")
    steps = [expr.value for expr in exprs if isinstance(expr, AffineConstant)]
    if len(steps) != len(exprs):
        raise reader.error("steps must be constant integers", draft.offset)
    return steps


def _read_reduction(reader: Reader) -> Attribute:
    start = reader.pos
    name = reader.attribute_of_kind(StringAttr)
    if name.value not in ATOMIC_KINDS:
        hint = f"one of {', '.join(ATOMIC_KINDS)}"
        raise reader.error(f"invalid reduction value: {name}", start, hint=hint)
    return IntegerAttr(ATOMIC_KINDS.index(name.value))


def parse_parallel(reader: Reader, draft: Draft) -> None:
    variables = read_induction_variables(reader)
    reader.expect("=")
    lower = _read_bounds(reader, draft, "lower")
    reader.expect_keyword("to")
    draft.operands["mapOperands"] = lower + _read_bounds(reader, draft, "upper")
    steps = _read_steps(reader, draft) if reader.accept_keyword("step") else [1] * len(variables)
    draft.attributes["steps"] = ArrayAttr(map(IntegerAttr, steps))
    reductions = []
    if reader.accept_keyword("reduce"):
        reader.expect("(")
        reductions = reader.separated(lambda: _read_reduction(reader))
        reader.expect(")")
    draft.attributes["reductions"] = ArrayAttr(reductions)
    draft.types["results"] = read_optional_results(reader)
    draft.regions["region"] = [reader.region(variables)]
    reader.merge_dictionary(draft)


def _reductions(op: Operation) -> list[str]:
    return [ATOMIC_KINDS[number] for number in integers_in(op, "reductions")]


def _group_sizes(op: Operation, side: str) -> Sequence[int]:
    return op.attribute(f"{side}BoundsGroups", DenseElementsAttr).values


def _bounds(op: Operation, side: str) -> tuple[AffineMap, list[Value]]:
    split = op.attribute("lowerBoundsMap", AffineMap).input_count
    inputs = op.operands[:split] if side == "lower" else op.operands[split:]
    return op.attribute(f"{side}BoundsMap", AffineMap), inputs


def _print_bounds(printer: Printer, op: Operation, side: str) -> str:
    results = iter(print_map_results(printer, *_bounds(op, side)))
    groups = [
        next(results)
        if size == 1
        else f"{BOUND_KEYWORDS[side]}({', '.join(islice(results, size))})"
        for size in _group_sizes(op, side)
    ]
    return f"({', '.join(groups)})"


def print_parallel(printer: Printer, op: Operation) -> str:
    text = f" ({printer.values(op.body.arguments)}) = {_print_bounds(printer, op, 'lower')}"
    text += f" to {_print_bounds(printer, op, 'upper')}"
    steps = integers_in(op, "steps")
    if any(step != 1 for step in steps):
        text += f" step ({', '.join(map(str, steps))})"
    if op.results:
        reductions = ", ".join([f'"{kind}"' for kind in _reductions(op)])
        text += f" reduce ({reductions}) -> ({printer.types_of(op.results)})"
    return f"{text} {print_body(printer, op, op.regions[0])}{printer.dictionary(op, _ATTRIBUTES)}"


def each_loop_has_bounds_and_a_step(op: Operation) -> None:
    variables, steps = len(op.body.arguments), len(integers_in(op, "steps"))
    lower, upper = (
        op.attribute(f"{side}BoundsGroups", DenseElementsAttr).type.element_count
        for side in BOUND_KEYWORDS
    )
    if not variables == lower == upper == steps:
        raise op.error(
            f"the number of region arguments ({variables}) and the number of map groups for lower "
            f"({lower}) and upper bound ({upper}), and the number of steps ({steps}) must all match"
        )


def groups_divide_the_maps(op: Operation) -> None:
    for side in BOUND_KEYWORDS:
        sizes, (bounds, inputs) = _group_sizes(op, side), _bounds(op, side)
        if any(size < 1 for size in sizes):
            raise op.error(f"expected {side} bound map to have at least one result")
        if sum(sizes) != len(bounds.results):
            raise op.error(f"expected {side} bounds map to have {sum(sizes)} results")
        if len(inputs) != bounds.input_count:
            raise op.error(f"expected {bounds.input_count} operands for the {side} bounds map")


def _can_reduce(kind: str, type_: Type) -> bool:
    """mlir-opt lets no type use maxnumf, minnumf or xori here."""
    if isinstance(type_, IntegerType):
        ordered = {Signedness.SIGNED: ("maxs", "mins"), Signedness.UNSIGNED: ("maxu", "minu")}
        return kind in ("assign", "addi", "muli", "andi", "ori", *ordered.get(type_.signedness, ()))
    if may_be_float(type_):
        return kind in ("assign", "addf", "mulf", "maximumf", "minimumf")
    return kind == "assign"


def each_result_has_a_reduction(op: Operation) -> None:
    kinds = _reductions(op)
    if len(kinds) != len(op.results):
        raise op.error("a reduction must be specified for each output")
    if not all(map(_can_reduce, kinds, op.result_types)):
        raise op.error("result type cannot match reduction attribute")


def bounds_are_affine(op: Operation) -> None:
    for side in BOUND_KEYWORDS:
        bounds, inputs = _bounds(op, side)
        check_inputs(op, inputs, bounds.dim_count)


dialect.op(
    "parallel",
    operands={"mapOperands": variadic(INDEX)},
    results={"results": variadic(ANY_TYPE)},
    attributes=_ATTRIBUTES,
    regions={"region": ONE_BLOCK},
    traits=[
        AFFINE_LOOP(lambda op: len(op.body.arguments)),
        AFFINE_YIELD_PARENT,
        Trait.AS_PURE_AS_ITS_BODY,
        Trait.ALLOCATION_SCOPE,
        SPECULATABLE_IF,
    ],
    implicit_terminator="affine.yield",
    parse=parse_parallel,
    print=print_parallel,
    fits_custom_form=lambda op: all(type_ is index for type_ in op.body.argument_types),
    synopsis="(%i, ...) = (LOWER, ...) to (UPPER, ...) [step (N, ...)] "
    '[reduce ("KIND", ...) -> (TYPES)] {...}',
    implied_results=yielded,
    implied_arguments=lambda op, _: [index] * len(integers_in(op, "steps")),
    checks=[each_loop_has_bounds_and_a_step, groups_divide_the_maps, each_result_has_a_reduction],
    context_checks=[bounds_are_affine],
)
