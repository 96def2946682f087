"""The `builtin` dialect's ops."""

from irtext.core.declarations.constraints import ONE_BLOCK, optional, variadic
from irtext.core.interfaces import Trait
from irtext.core.tree.operations import Operation
from irtext.dialects.common.attributes import STRING_ATTR, SYMBOL_NAME
from irtext.dialects.common.regions import regions_take_no_arguments
from irtext.dialects.common.types import ANY_TYPE
from irtext.syntax.formats.ops import FormatDialect

dialect = FormatDialect("builtin")
dialect.encodings = {"builtin": "irtext.bytecode.builtin"}


def attributes_name_their_dialect(op: Operation) -> None:
    for name in sorted(op.attributes):
        if "." not in name and name not in ("sym_name", "sym_visibility"):
            raise op.error(
                f"can only contain attributes with dialect-prefixed names, found: '{name}'"
            )


dialect.op(
    "module",
    attributes={"sym_name": optional(SYMBOL_NAME), "sym_visibility": optional(STRING_ATTR)},
    regions={"bodyRegion": ONE_BLOCK},
    traits=[
        Trait.AFFINE_SCOPE,
        Trait.GRAPH_REGIONS,
        Trait.ISOLATED_FROM_ABOVE,
        Trait.NO_TERMINATOR,
        Trait.SYMBOL,
        Trait.SYMBOL_TABLE,
    ],
    default_dialect="builtin",
    format="($sym_name^)? attr-dict-with-keyword $bodyRegion",
    checks=[regions_take_no_arguments, attributes_name_their_dialect],
)


def has_a_result(op: Operation) -> None:
    if not op.results:
        raise op.error("expected at least one result for cast operation")


dialect.op(
    "unrealized_conversion_cast",
    operands={"inputs": variadic(ANY_TYPE)},
    results={"outputs": variadic(ANY_TYPE)},
    traits=[Trait.PURE],
    format="($inputs^ `:` type($inputs))? `to` type($outputs) attr-dict",
    checks=[has_a_result],
)
