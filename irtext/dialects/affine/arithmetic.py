"""Ops that compute indices."""

from __future__ import annotations

from irtext.core.declarations.constraints import AttributeConstraint, native, variadic
from irtext.core.interfaces import Trait
from irtext.core.tree.operations import Operation
from irtext.core.values.affine import AffineMap
from irtext.core.values.attributes import FALSE, TRUE, UNIT
from irtext.core.values.types import index
from irtext.dialects.affine.base import dialect, print_applied, read_inputs
from irtext.dialects.affine.identifiers import scope_of
from irtext.dialects.common.attributes import AFFINE_MAP_ATTR, DENSE_I64_ARRAY, FLAG
from irtext.dialects.common.constants import integers_in
from irtext.dialects.common.index_lists import INDEX_LIST, static_entries
from irtext.dialects.common.interfaces import AFFINE_MAPPING
from irtext.dialects.common.types import INDEX
from irtext.syntax.printing.printer import Printer
from irtext.syntax.reading.draft import Draft
from irtext.syntax.reading.reader import Reader


def parse_application(reader: Reader, draft: Draft) -> None:
    map_ = draft.attributes["map"] = reader.attribute_of_kind(AffineMap)
    dims, symbols = read_inputs(reader)
    reader.merge_dictionary(draft)
    is_as_declared = (len(dims), len(symbols)) == (map_.dim_count, map_.symbol_count)
    if draft.definition.name == "affine.apply" and not is_as_declared:
        raise reader.error("dimension or symbol index mismatch", draft.offset)
    (group,) = draft.definition.operands
    draft.operands[group] = dims + symbols


def print_application(printer: Printer, op: Operation) -> str:
    applied = print_applied(printer, op.attribute("map", AffineMap), op.operands)
    return f" {applied}{printer.dictionary(op, ('map',))}"


def each_input_has_an_operand(op: Operation) -> None:
    if len(op.operands) != op.attribute("map", AffineMap).input_count:
        raise op.error("operand count and affine map dimension and symbol count must match")


def map_has_one_result(op: Operation) -> None:
    if len(op.attribute("map", AffineMap).results) != 1:
        raise op.error("mapping must produce one value")


def map_has_a_result(op: Operation) -> None:
    if not op.attribute("map", AffineMap).results:
        raise op.error("affine map expect at least one result")


def no_dimension_poses_as_a_symbol(op: Operation) -> None:
    """Values that are neither may go anywhere, since the op is also used outside affine code."""
    for value in op.operands[op.attribute("map", AffineMap).dim_count :]:
        scope = scope_of(op)
        if not scope.is_symbol(value) and scope.is_dim(value) and scope.is_certain(value):
            raise op.error("dimensional operand cannot be used as a symbol", named=False)


for name, result_rule, context_rules in (
    ("apply", map_has_one_result, [no_dimension_poses_as_a_symbol]),
    ("min", map_has_a_result, []),
    ("max", map_has_a_result, []),
):
    dialect.op(
        name,
        operands={"mapOperands" if name == "apply" else "operands": variadic(INDEX)},
        results={"result": INDEX},
        attributes={"map": AFFINE_MAP_ATTR},
        traits=[Trait.PURE, AFFINE_MAPPING] if name == "apply" else [Trait.PURE],
        parse=parse_application,
        print=print_application,
        synopsis="#map(%dims)[%symbols]",
        checks=[each_input_has_an_operand, result_rule],
        context_checks=context_rules,
    )

dialect.directives.update(INDEX_LIST)
_BASIS = 'custom<DynamicIndexList>($dynamic_basis, $static_basis, "()")'


def _covers_the_indices(op: Operation) -> bool:
    """The outermost index needs no bound."""
    return len(op.values("multi_index")) - len(static_entries(op, "static_basis")) in (0, 1)


def each_dynamic_size_has_an_operand(op: Operation) -> None:
    if static_entries(op, "static_basis").count(None) != len(op.values("dynamic_basis")):
        raise op.error("mismatch between dynamic and static basis")


def basis_divides_the_index(op: Operation) -> None:
    if not _covers_the_indices(op):
        raise op.error("should return an index for each basis element and up to one extra index")
    if any(size is not None and size <= 0 for size in static_entries(op, "static_basis")):
        raise op.error("no basis element may be statically non-positive")


dialect.op(
    "delinearize_index",
    operands={"linear_index": INDEX, "dynamic_basis": variadic(INDEX)},
    results={"multi_index": variadic(INDEX)},
    attributes={"static_basis": DENSE_I64_ARRAY},
    traits=[AFFINE_MAPPING, Trait.PURE],
    format=f"$linear_index `into` {_BASIS} attr-dict `:` type($multi_index)",
    implied_results=lambda op: [index] * len(integers_in(op, "static_basis")),
    checks=[basis_divides_the_index, each_dynamic_size_has_an_operand],
)


def basis_joins_the_indices(op: Operation) -> None:
    if not _covers_the_indices(op):
        raise op.error("should be passed a basis element for each index except possibly the first")


_FLAG_OR_FALSE = AttributeConstraint(
    FLAG.description, lambda value: value in (UNIT, FALSE, TRUE), default=FALSE, is_unit=True
)
"""A flag that the generic form shows as `false` when it is not set."""

dialect.op(
    "linearize_index",
    operands={"multi_index": variadic(INDEX), "dynamic_basis": variadic(INDEX)},
    results={"linear_index": INDEX},
    attributes={"static_basis": DENSE_I64_ARRAY, "disjoint": native(_FLAG_OR_FALSE)},
    traits=[AFFINE_MAPPING, Trait.PURE],
    format=f"(`disjoint` $disjoint^)? ` ` `[` $multi_index `]` `by` {_BASIS} attr-dict"
    " `:` type($linear_index)",
    checks=[basis_joins_the_indices, each_dynamic_size_has_an_operand],
)
