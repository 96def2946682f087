import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from irtext import parse_attribute, parse_type
from irtext.core.values.elements import DenseElementsAttr, element_size
from irtext.core.values.floats import FLOAT_FORMATS
from irtext.core.values.types import TensorType
from irtext.diagnostics import Error, Source
from irtext.syntax.cursor import MAX_DEPTH, Cursor
from irtext.syntax.reading.dense import dense_elements
from irtext.syntax.reading.literals import regular_literal

# Wider floats print digits that a double cannot carry back.
SCALARS = ["i1", "si1", "i3", "ui8", "i16", "si24", "i32", "ui64", "i64", "i100"] + [
    name for name, format in FLOAT_FORMATS.items() if format.width <= 64
]
ELEMENTS = ["index", *SCALARS, *(f"complex<{name}>" for name in SCALARS)]
SHAPES = st.lists(st.integers(0, 3), max_size=3) | st.sampled_from([[101], [3, 35]])
NUMBERS = ["0", "-0", "-01", "300", "-0.0", "2.e1", "1.0e+2", "1.0e99", "0x1F", "true"]
WORDS = [*NUMBERS, "1e3", ".5", "+1", "+1.0", *"e-[](),"]


@st.composite
def dense_attributes(draw):
    type = TensorType(draw(SHAPES), parse_type(draw(st.sampled_from(ELEMENTS))))
    size = element_size(type) * type.element_count
    return DenseElementsAttr(type, draw(st.binary(min_size=size, max_size=size)))


@st.composite
def rough_literals(draw):
    """A good literal with one character replaced by any word, which may spoil it."""
    layout = draw(st.sampled_from(["[_,_]", "[[_,_], [_,_]]", "[ [_] , [_] ]", "[(_,_),(_,_)]"]))
    at = draw(st.integers(1, len(layout) - 1))
    changed = layout[:at] + draw(st.sampled_from(["", *WORDS])) + layout[at + draw(st.booleans()) :]
    return changed.replace("_", draw(st.sampled_from(["1", "1.0"])))


def outcome(text):
    try:
        return parse_attribute(text)
    except Error as error:
        return error.diagnostics[0].message, error.diagnostics[0].column


@settings(derandomize=True, max_examples=300, deadline=None)
@given(dense_attributes())
def test_dense_elements_read_back(attribute):
    assert parse_attribute(str(attribute)) == attribute


@settings(derandomize=True, max_examples=5, deadline=None)
@given(st.lists(dense_attributes(), min_size=20, max_size=20))
def test_mlir_opt_prints_dense_elements_unchanged(mlir_opt, attributes):
    # mlir-opt loses the components of a complex of single bits.
    items = ", ".join(text for text in map(str, attributes) if "i1>>" not in text)
    text = f"module attributes {{test.items = [{items}]}} {{\n}}"
    assert mlir_opt(text).stdout.strip() == text


@settings(derandomize=True, max_examples=400, deadline=None)
@given(rough_literals())
def test_bulk_conversion_agrees_with_the_grammar(literal):
    for type in ("2xi8", "2xf32", "2x2xui8", "2x1xf16", "2xcomplex<i8>", "2xcomplex<f32>"):
        in_bulk = outcome(f"dense<[\n{literal[1:]}> : tensor<{type}>")
        assert in_bulk == outcome(f"dense<[// no shortcut\n{literal[1:]}> : tensor<{type}>")


@pytest.mark.parametrize(
    ("text", "shape"),
    [("[1]>", (1,)), ("[[1, 2, 3],\n [4, 5, 6] ], [7]>", (2, 3)), ("[[(1.0,2.0)]]>", (1, 1))],
)
def test_grids_are_converted_in_bulk(text, shape):
    literal = regular_literal(Cursor(Source(text)))
    assert literal.shape == shape
    assert literal.numbers


def test_literals_that_overflow_are_noted():
    noted = []

    class Noting(Cursor):
        def note_overflow(self, *overflow):
            noted.append(overflow)

    cursor = Noting(Source("[1.0, -7.0e4, 0x7C00]>"))
    dense_elements(cursor, regular_literal(cursor), parse_type("tensor<3xf16>"))
    assert noted == [(7, "7.0e4", parse_type("f16"))]


@pytest.mark.parametrize("inside", ["1", "1 // no shortcut\n"])
def test_nesting_is_limited(inside):
    def nested(rank):
        return f"dense<{'[' * rank}{inside}{']' * rank}> : tensor<{'1x' * rank}i8>"

    assert parse_attribute(nested(MAX_DEPTH - 5)).is_splat
    with pytest.raises(Error, match="nesting is deeper"):
        parse_attribute(nested(100_000))


def test_integers_do_not_depend_on_pythons_digit_limit():
    text = f"dense<[{'9' * 6000}, 1]> : tensor<2xi20000>"
    assert str(parse_attribute(text)) == text


@pytest.mark.parametrize(
    "text",
    [
        "dense<[(false,true), (true,true), (true,false)]> : tensor<3xcomplex<i1>>",
        "sparse<[[]], 5> : tensor<i32>",
        "sparse<[[1, 1], [1, 1]], [5, 6]> : tensor<2x2xi32>",
    ],
)
def test_data_that_mlir_opt_loses_survives(text):
    assert str(parse_attribute(text)) == text


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("dense<[(1, 2), (3, 4)]> : tensor<2xi32>", "has 2 elements, but 4 are given"),
        ("array<index: 1>", "expected integer or float type"),
    ],
)
def test_what_mlir_opt_mishandles_is_refused(text, message):
    with pytest.raises(Error, match=message):
        parse_attribute(text)


def test_an_array_without_a_type_gets_both_of_mlir_opts_errors():
    with pytest.raises(Error) as caught:
        parse_attribute("array<>")
    assert [each.message for each in caught.value.diagnostics] == [
        "expected non-function type",
        "expected an integer or floating point type",
    ]
