"""A constructor normalises what equals a value of the right kind, and refuses the rest."""

import enum

import pytest

import irtext
from irtext import ir


class Colour(str, enum.Enum):  # noqa: UP042 (unlike a StrEnum, it does not format as its value)
    RED = "a shade of red"


@pytest.mark.parametrize(
    ("make", "text"),
    [
        (lambda: ir.IntegerType(74 / 2), "i37"),
        (lambda: ir.TensorType([True, 371], ir.f32), "tensor<1x371xf32>"),
        (lambda: ir.VectorType([373.0], ir.f32), "vector<373xf32>"),
        (lambda: ir.MemRefType([True, 379], ir.f32), "memref<1x379xf32>"),
        (lambda: ir.FileLocation("f", 383.0, True), 'loc("f":383:1)'),
        (lambda: ir.FloatAttr(True, ir.bf16), "9.183550e-41 : bf16"),
        (lambda: ir.StringAttr(Colour.RED), '"a shade of red"'),
    ],
)
def test_an_equal_value_of_another_class_does_not_change_later_parses(make, text):
    made = make()
    assert str(made) == str(irtext.parse_attribute(text)) == text


@pytest.mark.parametrize(
    "make",
    [
        lambda: ir.IntegerType(37.5),
        lambda: ir.IntegerType("8"),
        lambda: ir.TensorType([2], "f32"),
        lambda: ir.ArrayAttr([1, 2]),
        lambda: ir.DictionaryAttr({"a": 1}),
        lambda: ir.TypeAttr(ir.UnitAttr()),
        lambda: ir.StringAttr(b"bytes"),
    ],
)
def test_a_field_of_the_wrong_kind_is_refused(make):
    with pytest.raises(TypeError, match=r"takes|maps"):
        make()
