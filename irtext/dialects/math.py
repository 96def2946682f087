"""The `math` dialect: elementary functions of scalars, vectors and tensors."""

from irtext.core.interfaces import ADDS_TO, Trait
from irtext.dialects.common.arithmetic import BINARY, FAST, UNARY, booleans_like, declare_uniform
from irtext.dialects.common.relations import derived_type, same_type
from irtext.dialects.common.rules import elementwise, same_shape
from irtext.dialects.common.types import BOOL_LIKE, FLOAT_LIKE, INTEGER_LIKE
from irtext.syntax.formats.ops import FormatDialect

dialect = FormatDialect("math")

_FLOAT_FUNCTIONS = """
    absf ceil floor round roundeven trunc
    cbrt rsqrt sqrt erf erfc exp exp2 expm1 log log10 log1p log2
    cos sin tan acos asin atan cosh sinh tanh acosh asinh atanh
"""

declare_uniform(dialect, _FLOAT_FUNCTIONS, UNARY, FLOAT_LIKE, FAST)
declare_uniform(dialect, "atan2 copysign powf", BINARY, FLOAT_LIKE, FAST)
declare_uniform(
    dialect, "fma", ("a", "b", "c"), FLOAT_LIKE, FAST, traits=[Trait.PURE, ADDS_TO((2,))]
)
declare_uniform(dialect, "absi ctlz ctpop cttz", UNARY, INTEGER_LIKE)
declare_uniform(dialect, "ipowi", BINARY, INTEGER_LIKE)

for _name in ("isfinite", "isinf", "isnan", "isnormal"):
    dialect.op(
        _name,
        operands={"operand": FLOAT_LIKE},
        results={"result": BOOL_LIKE},
        attributes=FAST.attributes,
        types=[derived_type("result", "operand", by=booleans_like)],
        traits=[Trait.PURE],
        format="$operand attr-dict `:` type($operand)",
    )

dialect.op(
    "clampf",
    operands={"value": FLOAT_LIKE, "min": FLOAT_LIKE, "max": FLOAT_LIKE},
    results={"result": FLOAT_LIKE},
    attributes=FAST.attributes,
    types=[same_type("value", "min", "max", "result")],
    traits=[Trait.PURE],
    format=f"$value `to` ` ` `[` $min `,` $max `]` {FAST.format} attr-dict `:` type($result)",
)

dialect.op(
    "fpowi",
    operands={"lhs": FLOAT_LIKE, "rhs": INTEGER_LIKE},
    results={"result": FLOAT_LIKE},
    attributes=FAST.attributes,
    types=[same_type("lhs", "result")],
    traits=[Trait.PURE],
    format=f"$lhs `,` $rhs {FAST.format} attr-dict `:` type($lhs) `,` type($rhs)",
    checks=[same_shape, elementwise],
)

dialect.op(
    "sincos",
    operands={"operand": FLOAT_LIKE},
    results={"sin": FLOAT_LIKE, "cos": FLOAT_LIKE},
    attributes=FAST.attributes,
    types=[same_type("operand", "sin", "cos")],
    traits=[Trait.PURE],
    format=f"$operand {FAST.format} attr-dict `:` type($operand)",
)
