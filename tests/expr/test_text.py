import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import irtext
from irtext import expr as E
from irtext.building.ops import build_module
from irtext.core.values.attributes import ArrayAttr
from irtext.expr.walk import bottom_up

DTYPES = [
    ("bool", "int1", "int8", "uint8", "int32", "int64", "uint120", "float16", "float32", "float64"),
    ("bool", "int32", "float32", "complex64", "complex128", "tfloat32", "float8_e4m3fn"),
    ("boolx2", "int8x2", "bfloat16x2"),
]


def assert_round_trip(expr):
    text = E.to_text(expr)
    parsed = E.parse(text)
    assert E.structurally_equal(parsed, expr, map_free_vars=True), text
    assert E.to_text(parsed) == text


@settings(derandomize=True, max_examples=200, deadline=None)
@given(seed=st.integers(), dtypes=st.sampled_from(DTYPES))
def test_any_expression_reads_back_with_its_variables_types(generator, seed, dtypes):
    assert_round_trip(generator(seed, "nodes", dtypes).any())


def test_every_node_kind_survives_mlir_opt(every_node, mlir_opt):
    kinds = {type(node) for expr in every_node for node in bottom_up(expr)}
    classes = {cls for name in E.__all__ if isinstance(cls := getattr(E, name), type)}
    abstract = {E.Expr, E.UnaryExpr, E.BinaryExpr, E.Condition, E.FloorDiv}
    assert kinds == {cls for cls in classes if issubclass(cls, E.Expr)} - abstract

    module = build_module()
    module.attributes["x.all"] = ArrayAttr(map(E.ExprAttr.of, every_node))
    printed = mlir_opt(str(module), "--allow-unregistered-dialect").stdout
    assert printed == str(module)
    for attribute, expr in zip(irtext.parse(printed).attributes["x.all"], every_node, strict=True):
        assert E.structurally_equal(attribute.expr, expr, map_free_vars=True)
        assert_round_trip(expr)


@pytest.mark.parametrize(
    ("text", "nodes"),
    [
        ("(x: int8) -> x + 1 * x", "(x + (1 * x)): int8"),
        ("(x: int8) -> x - x - -1", "((x - x) - -1): int8"),
        ("(x: int8) -> x << 1 + x & 3 ^ x | 4", "((((x << (1 + x)) & 3) ^ x) | 4): int8"),
        (
            "(x: int8) -> x & 1 == 0 || !(x < 2) && true",
            "(((x & 1) == 0) || ((!(x < 2)) && true)): bool",
        ),
        ("(x: int8) -> x < 0 ? -x : x == 0 ? 1 : x", "((x < 0) ? (-x) : ((x == 0) ? 1 : x)): int8"),
        ("(x: int8) -> x + int64(1)", "(x + 1): int64"),
        ("(x: int8) -> x * 0.5", "(x * 0.5): float32"),
        ("() -> 1 + 2", "(1 + 2): int32"),
        ("() -> -int32(5)", "(-5): int32"),
        ("() -> ~int32(-5)", "(~-5): int32"),
        ("() -> int8x2(7) + int8x2(1, 2)", "(int8x2(7) + int8x2(1, 2)): int8x2"),
        ("() -> int64(1) + 2", "(1 + 2): int64"),
        ("() -> cast(int8, 300)", "cast(int8, 300): int8"),
        ("('in': int8, '1.a': int8, $0: int8) -> 'in' + '1.a' + $0", "((in + 1.a) + $0): int8"),
        ("(i8: func(int64) -> bool) -> i8(1)", "i8(1): bool"),
        ("(x: int8) -> let x$1: int64 = 2 in x$1 * x", "let x = 2 in (x * x$1): int64"),
    ],
)
def test_stored_texts_keep_their_meaning(text, nodes):
    expr = E.parse(text)
    assert f"{expr}: {expr.type}" == nodes
    assert E.to_text(expr) == text


def test_a_float_prints_with_the_fewest_digits_that_its_type_needs():
    constants = [
        E.float32(0.1),
        E.cast(E.float32(0.1), "float64"),
        E.float16(65504),
        E.float32(1e20),
    ]
    assert list(map(str, constants)) == ["0.1", "0.10000000149011612", "65500.0", "1e+20"]


@pytest.mark.parametrize(
    "name", ["float4_e2m1fn", "float6_e2m3fn", "float8_e8m0fnu", "float8_e5m2fnuz"]
)
def test_every_value_of_a_small_float_reads_back(name):
    type_ = E.constant(1, name).type.to_mlir()
    values = [type_.format.to_float(bits) for bits in range(2**type_.width)]
    assert_round_trip(E.constant(values, E.TensorType(name, [len(values)])))


def test_parameters_keep_their_order_even_if_unused():
    m, n, k = (E.var(hint, "int64") for hint in "mnk")
    attribute = E.ExprAttr.of(k * n, [m, n])
    assert attribute.text == "(m: int64, n: int64, k: int64) -> k * n"
    assert E.evaluate(attribute.expr, dict(zip(attribute.parameters, (1, 2, 3), strict=True))) == 6
    assert attribute is E.ExprAttr("(m: i64,n: i64,k: i64)->(k*n)")


def test_symbols_are_read_into_a_scope():
    scope = E.SymbolScope()
    size = scope.symbol_var("größe")
    assert E.parse(E.to_text(size + 1), scope).a is size
    assert E.parse(E.to_text(size + 1)).a.name == "größe"


def test_nesting_has_the_same_limit_in_both_directions():
    nested = x = E.var("x")
    for _ in range(257):
        nested = x - nested
    assert_round_trip(nested)
    with pytest.raises(irtext.Error, match="nesting is deeper than the limit of 256"):
        E.to_text(x - nested)
    with pytest.raises(irtext.Error, match="nesting is deeper than the limit of 256"):
        E.parse(f"() -> {'(' * 257}1{')' * 257}")
    with pytest.raises(irtext.Error, match="types nest deeper"):
        E.parse(f"(p: {'ptr<' * 1000}void{'>' * 1000}) -> p")


@pytest.mark.parametrize("before", ["", r"\22é\22 == \22\C3\A9\22 && "])
def test_an_error_points_into_the_quoted_text(before):
    text = f'#irtext.expr<"(x: int8) -> {before}x < nope">'
    with pytest.raises(irtext.Error, match="undeclared variable nope") as caught:
        irtext.parse_attribute(text)
    assert caught.value.diagnostics[0].offset == text.index("nope")


def test_damaged_text_reads_back_or_gets_an_error_with_a_position(every_node):
    rng = random.Random(0)
    texts = list(map(E.to_text, every_node))
    refused = 0
    for _ in range(1500):
        text, donor = rng.choices(texts, k=2)
        cut, start = rng.randrange(len(text)), rng.randrange(len(donor))
        graft = donor[start : start + rng.choice([0, 1, 2, 5, 12])]
        try:
            expr = E.parse(text[:cut] + graft + text[cut + rng.choice([0, 1, 5]) :])
        except irtext.Error as error:
            assert error.diagnostics[0].line == 1
            refused += 1
        else:
            assert_round_trip(expr)
    assert 0 < refused < 1500
