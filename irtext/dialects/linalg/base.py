"""The dialect, its attributes, and the rule for ops that write into a destination."""

from irtext.core.declarations.constraints import optional, with_default
from irtext.core.tree.operations import Operation
from irtext.core.values.nodes import Attribute
from irtext.dialects.common.enums import Enumeration
from irtext.dialects.common.index_lists import INDEX_LIST
from irtext.dialects.common.rules import check_destinations
from irtext.syntax.formats.ops import FormatDialect

dialect = FormatDialect("linalg", directives=INDEX_LIST)


MEMOIZED_MAPS = "linalg.memoized_indexing_maps"

_UNARY = "exp log abs ceil floor negf reciprocal round sqrt rsqrt square tanh erf"
_BINARY = "add sub mul div div_unsigned max_signed min_signed max_unsigned min_unsigned powf"

UNARY_FN = Enumeration(dialect, "unary_fn", _UNARY.split())
BINARY_FN = Enumeration(dialect, "binary_fn", _BINARY.split())
TERNARY_FN = Enumeration(dialect, "ternary_fn", ["select"])
ELEMENTWISE_KIND = Enumeration(
    dialect, "elementwise_kind", UNARY_FN.cases + BINARY_FN.cases + TERNARY_FN.cases
)
TYPE_FN = Enumeration(dialect, "type_fn", ["cast_signed", "cast_unsigned"])

CAST_ATTR = optional(with_default(TYPE_FN.constraint, TYPE_FN("cast_signed")))


def only_memoized_maps(op: Operation, name: str, value: Attribute) -> None:
    if name != MEMOIZED_MAPS:
        raise op.error(f"attribute '\"{name}\"' not supported by the linalg dialect", named=False)


dialect.check_op_attribute = only_memoized_maps


def last_operand_is_the_destination(op: Operation) -> None:
    check_destinations(op, len(op.operands) - 1)
