"""A plug-in says what `build` works out, as a bundled op does."""

import pytest

import irtext
from irtext import ir
from irtext.dialects import ANY_REGION, ANY_TYPE, I64_ATTR, Dialect, Trait, register, variadic


@pytest.fixture
def builder(no_loaded_dialects):
    dialect = Dialect("bundle")
    dialect.op(
        "of",
        operands={"members": variadic(ANY_TYPE)},
        results={"whole": ANY_TYPE},
        attributes={"count": I64_ATTR},
        regions={"body": ANY_REGION},
        traits=[Trait.NO_TERMINATOR],
        format="$members $body attr-dict `:` functional-type(operands, results)",
        implied_results=lambda op: ir.TupleType(op.operand_types),
        implied_attributes=lambda op: {"count": len(op.operands)},
        implied_arguments=lambda op, _: op.operand_types[::-1],
    )
    register(dialect)
    return ir.Builder()


def test_build_works_out_results_attributes_and_arguments(builder):
    op = builder.op("bundle.of", builder.constant(1), builder.constant(2.0))
    with builder.inside(op) as arguments:
        assert [each.type for each in arguments] == [ir.f64, ir.i64]
    assert str(op.result.type) == "tuple<i64, f64>"
    assert op.attributes["count"].value == 2
    irtext.verify(builder.module)


def test_the_text_still_has_to_state_them(builder):
    with pytest.raises(irtext.Error, match="requires attribute 'count'"):
        irtext.parse("%0 = bundle.of {} : () -> tuple<>")
