import pytest

import irtext
from irtext import ir, parse_attribute
from irtext.sparse import Encoding


def test_a_type_is_replaced_everywhere():
    text = """
        #csr = #sparse_tensor.encoding<{
          map = (i, j) -> (i : dense, j : compressed), explicitVal = 1.5 : f64 }>
        memref.global @g : memref<2xf64> = dense<[0.5, 2.0]>
        func.func @f(%a: tensor<4x4xf64, #csr>, %c: i1) -> tuple<complex<f64>>
            attributes {a.t = [f64]} {
          %x = arith.constant 0.25 : f64
          cf.br ^next(%x : f64)
        ^next(%y: f64):
          %t = ub.poison : tuple<complex<f64>>
          return %t : tuple<complex<f64>>
        }"""
    module = ir.substitute(irtext.parse(text), {ir.f64: ir.f32})
    assert str(module) == str(irtext.parse(text.replace("f64", "f32")))


def test_a_mapping_applies_all_at_once():
    swapped = ir.substitute(irtext.parse_type("(f32) -> f64"), {ir.f32: ir.f64, ir.f64: ir.f32})
    assert str(swapped) == "(f64) -> f32"


def test_a_function_gets_each_value_after_its_parts():
    def rule(value):
        return {ir.f64: ir.f16, Encoding.csr(): Encoding.csc()}.get(value)

    old = ir.TensorType([2, 2], ir.f64, Encoding.csr())
    assert ir.substitute(old, rule) is ir.TensorType([2, 2], ir.f16, Encoding.csc())


@pytest.mark.parametrize(
    ("old", "new", "before", "after"),
    [
        (ir.f64, ir.f32, "0.1", "0.1 : f32"),
        (ir.f64, ir.f16, "1.0e300", "0x7C00 : f16"),
        (ir.i64, ir.f32, "3", "3.0 : f32"),
        (ir.f64, ir.i8, "dense<[1.0, -2.0]> : tensor<2xf64>", "dense<[1, -2]> : tensor<2xi8>"),
        (ir.f64, ir.f32, "array<f64: 0.5>", "array<f32: 0.5>"),
        (ir.i1, ir.i8, "dense<true> : vector<3xi1>", "dense<1> : vector<3xi8>"),
        (
            ir.f64,
            ir.f32,
            "dense<(1.0, 2.0)> : tensor<3xcomplex<f64>>",
            "dense<(1.0, 2.0)> : tensor<3xcomplex<f32>>",
        ),
        (ir.i64, ir.i8, "sparse<[[1]], [5]> : tensor<2xi64>", "sparse<[[1]], [5]> : tensor<2xi8>"),
    ],
)
def test_a_constant_is_converted(old, new, before, after):
    assert ir.substitute(parse_attribute(before), {old: new}) is parse_attribute(after)


def test_a_resource_is_converted():
    data = ir.DenseElementsAttr.of(ir.TensorType([2], ir.f64), [0.5, 3.0])
    weights = ir.DenseResourceElementsAttr(data.type, ir.Resource("w", data.data, 8))
    assert list(ir.substitute(weights, {ir.f64: ir.f16}).values) == [0.5, 3.0]


@pytest.mark.parametrize(
    ("constant", "old", "new"),
    [
        ("200 : i32", ir.i32, ir.i8),
        ("dense<[1, 16777217]> : tensor<2xi32>", ir.i32, ir.f32),
        ("0.5 : f32", ir.f32, ir.i32),
        ("1000.0 : f32", ir.f32, ir.FloatType("f8E4M3FN")),
    ],
)
def test_losing_a_value_is_refused_and_changes_nothing(constant, old, new):
    module = irtext.parse(f"%p = ub.poison : {old}\n%c = arith.constant {constant}")
    before = str(module)
    with pytest.raises(irtext.Error, match=r"2:6: error: the constant .* would lose its value"):
        ir.substitute(module, {old: new})
    assert str(module) == before


def test_the_structure_of_an_op_keeps_its_integers():
    text = """func.func @f(%x: i64, %i: index, %m: memref<8xi64, 1>) {
          %c = arith.cmpi slt, %x, %x : i64
          %v = memref.subview %m[%i] [2] [1]
            : memref<8xi64, 1> to memref<2xi64, strided<[1], offset: ?>, 1>
          return
        }"""
    module = ir.substitute(irtext.parse(text), {ir.i64: ir.i32})
    assert str(module) == str(irtext.parse(text.replace("i64", "i32")))
