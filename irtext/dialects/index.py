"""The `index` dialect: arithmetic on `index` values of any width."""

from irtext.core.interfaces import Listed, Trait
from irtext.core.tree.operations import Operation
from irtext.core.values.attributes import IntegerAttr
from irtext.core.values.types import index
from irtext.dialects.common.attributes import BOOL_ATTR, INDEX_ATTR
from irtext.dialects.common.enums import Enumeration
from irtext.dialects.common.interfaces import SPECULATABLE_IF
from irtext.dialects.common.types import I1, INDEX, INTEGER
from irtext.syntax.formats.ops import FormatDialect

dialect = FormatDialect("index")

_PREDICATES = ["eq", "ne", "slt", "sle", "sgt", "sge", "ult", "ule", "ugt", "uge"]
_PREDICATE = Enumeration(dialect, "cmp_predicate", _PREDICATES, brackets=False)

_BINARY_OPS: dict[str, list[Listed]] = {
    "add sub mul maxs maxu mins minu shl shrs shru and or xor": [Trait.PURE],
    "divs divu ceildivs ceildivu floordivs rems remu": [
        Trait.PURE,
        SPECULATABLE_IF(lambda op: False),  # the divisor may be zero
    ],
}

for _names, _traits in _BINARY_OPS.items():
    for _name in _names.split():
        dialect.op(
            _name,
            operands={"lhs": INDEX, "rhs": INDEX},
            results={"result": INDEX},
            traits=_traits,
            format="$lhs `,` $rhs attr-dict",
        )


def one_side_is_index(op: Operation) -> None:
    source, result = op.operands[0].type, op.result.type
    if (source is index) == (result is index):
        raise op.error(f"operand type '{source}' and result type '{result}' are cast incompatible")


for _name in ("casts", "castu"):
    dialect.op(
        _name,
        operands={"input": INTEGER | INDEX},
        results={"output": INTEGER | INDEX},
        traits=[Trait.PURE],
        format="$input attr-dict `:` type($input) `to` type($output)",
        checks=[one_side_is_index],
    )

dialect.op(
    "cmp",
    operands={"lhs": INDEX, "rhs": INDEX},
    results={"result": I1},
    attributes={"pred": _PREDICATE.constraint},
    traits=[Trait.PURE],
    format="`` $pred `(` $lhs `,` $rhs `)` attr-dict",
)

dialect.op("sizeof", results={"result": INDEX}, traits=[Trait.PURE], format="attr-dict")


def _name_after_the_value(op: Operation) -> list[str]:
    value = op.attribute("value", IntegerAttr)
    return [f"idx{value.literal}" if value.type is index else value.literal]


for _name, _result, _value in (("constant", INDEX, INDEX_ATTR), ("bool.constant", I1, BOOL_ATTR)):
    dialect.op(
        _name,
        results={"result": _result},
        attributes={"value": _value},
        traits=[Trait.CONSTANT, Trait.PURE],
        format="attr-dict $value",
        result_names=_name_after_the_value,
    )
