import pickle
import sys

import pytest

import irtext
from irtext import ir, parse_attribute, parse_type
from irtext.core.values.elements import DenseArrayAttr, DenseElementsAttr
from irtext.core.values.spelling import Speller
from irtext.core.values.types import f32, i1, i8, i64
from irtext.diagnostics import Error


def dense(type, values):
    return DenseElementsAttr.of(parse_type(type), values)


@pytest.mark.parametrize(
    ("type", "values", "literal"),
    [
        ("tensor<2x2xi32>", (1, -2, 3, 4), "[[1, -2], [3, 4]]"),
        ("tensor<2xui4>", (15, 0), "[15, 0]"),
        ("tensor<2xi128>", (-(2**100), 1), f"[{-(2**100)}, 1]"),
        ("vector<2xi1>", (1, 0), "[true, false]"),
        ("tensor<2xbf16>", (0.5, -2.0), "[5.000000e-01, -2.000000e+00]"),
        ("tensor<1xcomplex<f32>>", (1 + 2j,), "(1.000000e+00,2.000000e+00)"),
        ("tensor<2xcomplex<i1>>", ((0, 1), (1, 1)), "[(false,true), (true,true)]"),
        ("tensor<0x3xindex>", (), ""),
    ],
)
def test_values_go_in_and_come_out(type, values, literal):
    attribute = dense(type, values)
    assert attribute.values == values
    assert str(attribute) == f"dense<{literal}> : {type}"
    assert pickle.loads(pickle.dumps(attribute)) is attribute


def test_a_pair_makes_a_complex_splat():
    assert str(dense("tensor<3xcomplex<i8>>", (1, -2))) == "dense<(1,-2)> : tensor<3xcomplex<i8>>"


@pytest.mark.parametrize("literal", ["-1", "[15, -1]", "[0xF, 15]", '"0x0F"', '"0xFF0F"'])
def test_every_spelling_of_a_value_is_equal(literal):
    assert parse_attribute(f"dense<{literal}> : tensor<2xi4>") == dense("tensor<2xi4>", -1)


def test_the_two_zeros_are_different_elements():
    assert not dense("tensor<2xf32>", [0.0, -0.0]).is_splat


def test_a_huge_splat_is_never_expanded():
    attribute = parse_attribute("dense<7> : tensor<1000000x1000000xi32>")
    values = attribute.values
    assert (attribute.stored_values, len(values), values[-1]) == ((7,), 10**12, 7)
    assert values[5:7] == (7, 7)
    assert 8 not in values


def test_more_than_a_hundred_elements_print_in_hexadecimal():
    assert str(dense("tensor<100xi8>", range(100))).startswith("dense<[0, 1, ")
    assert str(dense("tensor<101xi16>", range(101))).startswith('dense<"0x00000100')
    assert str(dense("tensor<101xi1>", [1] + [0] * 99 + [1])).startswith(
        f'dense<"0x01{"0" * 22}10"'
    )


@pytest.mark.parametrize(
    ("literal", "is_elided"),
    [
        ("dense<[1, 2, 3]>", True),
        ("dense<1>", False),
        ("sparse<[0, 1], [1, 2]>", False),
        ("sparse<[0, 1, 2], 1>", True),
    ],
)
def test_large_data_is_elided_on_request(literal, is_elided):
    speller = Speller()
    speller.elide_above = 2
    text = speller.text(parse_attribute(f"{literal} : tensor<3xi8>"))
    assert text == f"{'dense_resource<__elided__>' if is_elided else literal} : tensor<3xi8>"


@pytest.mark.parametrize(
    ("type", "values", "message"),
    [
        ("tensor<3xi8>", [1, 2], "has 3 elements, but 2 are given"),
        ("tensor<1xi8>", [256], "out of range"),
        ("tensor<1xi8>", [-129], "out of range"),
        ("tensor<?xi8>", 1, "static shape"),
        ("tensor<1xvector<1xi8>>", 1, "not numbers"),
    ],
)
def test_values_that_do_not_suit_the_type_are_refused(type, values, message):
    with pytest.raises(Error, match=message):
        dense(type, values)


@pytest.mark.parametrize(
    ("element", "values", "dtype"),
    [
        ("i1", [True, False], "bool"),
        ("i4", [-8, 7], "int8"),
        ("ui16", [65535, 0], "uint16"),
        ("i24", [-1, 2], "int32"),
        ("index", [-1, 2], "int64"),
        ("i128", [2**100, 2], "object"),
        ("f32", [0.5, -1.0], "float32"),
        ("tf32", [0.5, -1.0], "float32"),
        ("bf16", [0.5, -1.0], "bfloat16"),
        ("f8E4M3FN", [0.5, -1.0], "float8_e4m3fn"),
        ("f4E2M1FN", [0.5, -1.0], "float4_e2m1fn"),
        ("complex<f16>", [1j, 2], "complex64"),
        ("complex<f64>", [1j, 2], "complex128"),
        ("complex<i8>", [[1, 2], [3, -4]], "int8"),
    ],
)
def test_to_numpy(element, values, dtype):
    array = dense(f"tensor<1x2x{element}>", values).to_numpy()
    assert (array.dtype.name, array.tolist()) == (dtype, [values])
    assert dense(f"tensor<2x{element}>", values[:1]).to_numpy().tolist() == values[:1] * 2
    assert dense(f"tensor<{element}>", values[:1]).to_numpy().tolist() == values[0]


def test_to_numpy_names_the_extra_that_it_needs(monkeypatch):
    monkeypatch.setitem(sys.modules, "numpy", None)
    monkeypatch.delitem(sys.modules, "irtext.core.values.numpy_arrays", raising=False)
    with pytest.raises(ImportError, match=r"\.\[arrays\]"):
        dense("tensor<i8>", 1).to_numpy()


def test_an_array_has_a_full_and_a_stripped_form():
    array = DenseArrayAttr(i64, range(-1, 2))
    assert str(array) == "array<i64: -1, 0, 1>"
    assert array.spell_parameters(Speller()) == "[-1, 0, 1]"


def test_a_float_array_holds_bit_patterns():
    assert DenseArrayAttr(f32, [0x3FC00000]).values == (1.5,)


@pytest.mark.parametrize(("type", "item"), [(i8, 128), (i8, -129), (i1, 2), (f32, -1)])
def test_an_array_refuses_items_outside_its_type(type, item):
    with pytest.raises(Error, match="out of range"):
        DenseArrayAttr(type, [0, item])


@pytest.mark.parametrize("name", ["f16", "bf16", "f8E4M3FN", "f4E2M1FN"])
def test_a_finite_number_beyond_the_range_is_refused(name):
    type_ = ir.FloatType(name)
    with pytest.raises(irtext.Error, match="out of range"):
        ir.FloatAttr.of(-1e39, type_)
    with pytest.raises(irtext.Error, match="out of range"):
        ir.DenseElementsAttr.of(ir.TensorType([2], ir.ComplexType(type_)), [1j, 1e39j])


def test_a_number_that_rounds_to_the_largest_is_in_range():
    halves = ir.DenseElementsAttr.of(ir.TensorType([2], ir.f16), [65519.0, float("inf")])
    assert halves.values == (65504.0, float("inf"))


def test_an_array_takes_no_finite_f128_for_infinite():
    def array(head):
        return irtext.parse_attribute(f"dense<0x{head}{'0' * 28}> : tensor<1xf128>").to_numpy()

    assert array("7FFF")[0] == float("inf")
    with pytest.raises(irtext.Error, match="out of range"):
        array("7FFE")
