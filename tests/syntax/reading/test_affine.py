import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import irtext
from irtext.core.values.affine import AffineDim, AffineMap, AffineSymbol
from irtext.diagnostics import Source
from irtext.syntax.cursor import Cursor
from irtext.syntax.reading.affine import read_affine_expr_of_values


def random_expression(rng, depth, names="ijst"):
    """Text whose divisors are positive wherever the symbols are."""
    if not depth:
        return rng.choice([*names, *"012348"])
    lhs = random_expression(rng, depth - 1, names)
    rhs = random_expression(rng, rng.randrange(depth), names)
    factor = rng.choice("st12248")
    return rng.choice(
        [
            f"{lhs} + {rhs}",
            f"{lhs} - ({rhs})",
            f"-({lhs})",
            f"{factor} * ({lhs})",
            f"({lhs}) {rng.choice(['*', 'floordiv', 'ceildiv', 'mod'])} {factor}",
            f"{rhs} + ({lhs}) - ({lhs}) floordiv {factor} * {factor}",
        ]
    )


def test_random_maps_print_as_mlir_opt_prints_them(mlir_opt):
    rng = random.Random(0)
    expressions = [random_expression(rng, rng.randint(1, 5)) for _ in range(500)]
    text = "".join(
        f'"test.op"() {{m = affine_map<(i, j)[s, t] -> ({each})>}} : () -> ()\n'
        for each in expressions
    )
    expected = mlir_opt(text, "--allow-unregistered-dialect").stdout
    assert irtext.to_text(irtext.parse(text, allow_unregistered=True)).strip() == expected.strip()


@settings(derandomize=True, deadline=None)
@given(st.randoms(), st.tuples(st.integers(-50, 50), st.integers(-50, 50)), st.integers(1, 9))
def test_printing_and_simplifying_keep_the_value(rng, point, symbol):
    expression = random_expression(rng, 4)
    mapping = irtext.parse_attribute(f"affine_map<(i, j)[s, t] -> ({expression})>")
    numbers = {"i": point[0], "j": point[1], "s": symbol, "t": symbol + 1}
    words = expression.replace("(", "( ").replace(")", " )").split()
    constant = " ".join(f"({numbers[word]})" if word in numbers else word for word in words)
    folded = irtext.parse_attribute(f"affine_map<() -> ({constant})>").evaluate()
    assert irtext.parse_attribute(str(mapping)).evaluate(point, [symbol, symbol + 1]) == folded


def test_a_sum_of_5000_terms_parses_compares_and_prints():
    mapping = AffineMap(5000, 0, [sum(map(AffineDim, range(5000)))])
    assert str(mapping).endswith("d4998 + d4999)>")
    assert irtext.parse_attribute(str(mapping)) == mapping


def test_parentheses_nest_to_the_documented_limit_but_not_endlessly():
    def parse(depth):
        return irtext.parse_attribute(f"affine_map<(i) -> ({'(' * depth}i{')' * depth})>")

    assert parse(10_000) == parse(0)
    with pytest.raises(irtext.Error, match="nesting is deeper"):
        parse(100_000)


def test_the_caller_reads_the_values_in_an_expression():
    cursor, names = Cursor(Source("%i * 2 + symbol(%n)] rest")), []

    def identify(is_symbol):
        cursor.expect("%")
        names.append(cursor.keyword())
        return AffineSymbol(0) if is_symbol else AffineDim(0)

    assert str(read_affine_expr_of_values(cursor, identify)) == "d0 * 2 + s0"
    assert names == ["i", "n"]
    assert cursor.at("] rest")
