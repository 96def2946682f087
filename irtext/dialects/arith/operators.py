"""Arithmetic and bitwise operators."""

from irtext.core.interfaces import Listed, Trait
from irtext.core.tree.operations import Operation
from irtext.core.values.types import i1
from irtext.dialects.arith.base import WRAPPING, dialect
from irtext.dialects.common.arithmetic import (
    BINARY,
    DIFFERENCE,
    FAST,
    SUM,
    UNARY,
    Modifiers,
    declare_uniform,
)
from irtext.dialects.common.attributes import FLAG
from irtext.dialects.common.constants import constant_integer, may_be_any_constant
from irtext.dialects.common.formulas import with_elements
from irtext.dialects.common.interfaces import SPECULATABLE_IF
from irtext.dialects.common.relations import same_type
from irtext.dialects.common.rules import elementwise
from irtext.dialects.common.types import BOOL_LIKE, FLOAT_LIKE, INTEGER_LIKE

_EXACT = Modifiers("(`exact` $isExact^)?", isExact=FLAG)


def _name_multiple_of_vscale(op: Operation) -> list[str]:
    for factor, other in (op.operands, reversed(op.operands)):
        scale = other.owner
        if isinstance(scale, Operation) and scale.name == "vector.vscale":
            number = constant_integer(factor)
            if number is not None:
                return [f"c{number}_vscale"]
    return [""]


def _traps_on(*divisors: int) -> list[Listed]:
    def has_safe_divisor(op: Operation) -> bool:
        return all(
            constant_integer(each) not in (None, *divisors) or may_be_any_constant(each)
            for each in op.operands[-1:]
        )

    return [Trait.PURE, SPECULATABLE_IF(has_safe_divisor)]


declare_uniform(dialect, "addi", BINARY, INTEGER_LIKE, WRAPPING, traits=SUM)
declare_uniform(dialect, "subi", BINARY, INTEGER_LIKE, WRAPPING, traits=DIFFERENCE)
declare_uniform(dialect, "shli", BINARY, INTEGER_LIKE, WRAPPING)
declare_uniform(dialect, "muli", BINARY, INTEGER_LIKE, WRAPPING, _name_multiple_of_vscale)
declare_uniform(dialect, "shrsi shrui", BINARY, INTEGER_LIKE, _EXACT)
for _sign, _purity in (("s", _traps_on(0, -1)), ("u", _traps_on(0))):
    declare_uniform(dialect, f"div{_sign}i", BINARY, INTEGER_LIKE, _EXACT, traits=_purity)
    declare_uniform(dialect, f"ceildiv{_sign}i", BINARY, INTEGER_LIKE, traits=_purity)
declare_uniform(dialect, "floordivsi remsi remui", BINARY, INTEGER_LIKE)
declare_uniform(dialect, "andi maxsi minsi minui", BINARY, INTEGER_LIKE)
declare_uniform(dialect, "ori xori maxui", BINARY, INTEGER_LIKE, traits=SUM)
declare_uniform(dialect, "negf", UNARY, FLOAT_LIKE, FAST)
declare_uniform(dialect, "addf", BINARY, FLOAT_LIKE, FAST, traits=SUM)
declare_uniform(dialect, "subf", BINARY, FLOAT_LIKE, FAST, traits=DIFFERENCE)
declare_uniform(dialect, "mulf divf remf", BINARY, FLOAT_LIKE, FAST)
declare_uniform(dialect, "maximumf maxnumf minimumf minnumf", BINARY, FLOAT_LIKE, FAST)

dialect.op(
    "addui_extended",
    operands={"lhs": INTEGER_LIKE, "rhs": INTEGER_LIKE},
    results={"sum": INTEGER_LIKE, "overflow": BOOL_LIKE},
    types=[same_type("lhs", "rhs", "sum")],
    traits=[Trait.PURE],
    format="$lhs `,` $rhs attr-dict `:` type($sum) `,` type($overflow)",
    implied_results=lambda op: [op.type("lhs"), with_elements(op.type("lhs"), i1)],
    checks=[elementwise],
)

for _name in ("mulsi_extended", "mului_extended"):
    dialect.op(
        _name,
        operands={"lhs": INTEGER_LIKE, "rhs": INTEGER_LIKE},
        results={"low": INTEGER_LIKE, "high": INTEGER_LIKE},
        types=[same_type("lhs", "rhs", "low", "high")],
        traits=[Trait.PURE],
        format="$lhs `,` $rhs attr-dict `:` type($lhs)",
    )
