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
        (ir.f64, ir.f16, "65519.0", "65504.0 : f16"),
        (ir.f32, ir.f16, "0xFF800000 : f32", "0xFC00 : f16"),
        (ir.f64, ir.f16, "array<f64: 1.0e-30, 2.0>", "array<f16: 0.0, 2.0>"),
        (ir.i64, ir.i32, "-7", "-7 : i32"),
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
        ("-7.0e4 : f32", ir.f32, ir.f16),
        ("dense<[0x7F800000, 7.0e4]> : tensor<2xf32>", ir.f32, ir.f16),
        ("1.0e-12 : f32", ir.f32, ir.f16),
        ("dense<1.0e-12> : tensor<8xf32>", ir.f32, ir.f16),
        ("-2.0 : f32", ir.f32, ir.FloatType("f8E8M0FNU")),
        ("0x7FFE0000000000000000000000000000 : f128", ir.FloatType("f128"), ir.f64),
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


def constant_after(constant, rule, **meaning):
    module = irtext.parse(f"%c = arith.constant {constant}")
    return ir.substitute(module, rule, **meaning).body.operations[0].attributes["value"]


@pytest.mark.parametrize(
    ("constant", "new", "signed", "unsigned"),
    [
        ("dense<40000> : tensor<1xi16>", ir.i32, [-25536], [40000]),
        ("dense<0xFF00> : tensor<1xi16>", ir.i64, [-256], [0xFF00]),
        ("dense<[-1,\n 65535]> : tensor<2xi16>", ir.f32, [-1, -1], [65535, 65535]),
        ('dense<"0xFFFF0100"> : tensor<2xi16>', ir.f32, [-1, 1], [65535, 1]),
    ],
)
def test_an_integer_of_either_sign_waits_for_the_caller(constant, new, signed, unsigned):
    with pytest.raises(irtext.Error, match=f"may mean {signed[0]} or {unsigned[0]}"):
        constant_after(constant, {ir.i16: new})
    assert list(constant_after(constant, {ir.i16: new}, signless="signed").values) == signed
    assert list(constant_after(constant, {ir.i16: new}, signless="unsigned").values) == unsigned


def test_an_integer_that_is_written_negative_stays_so():
    assert constant_after("-1 : i8 // not 255", {ir.i8: ir.i32}).value == -1
    assert set(constant_after("dense<-128> : tensor<128xi8>", {ir.i8: ir.f32}).values) == {-128}


def test_a_large_integer_is_not_narrowed_to_a_negative_one():
    with pytest.raises(irtext.Error, match="may mean -1 or 65535"):
        constant_after("65535 : i16", {ir.i16: ir.i8})
    assert constant_after("200 : i16", {ir.i16: ir.i8}, signless="unsigned").value == -56


@pytest.mark.parametrize(
    ("number", "clamped", "rounded"), [("-7.0e4", -65504, float("-inf")), ("1.0e-12", 2**-24, 0)]
)
def test_the_caller_says_what_a_float_out_of_range_becomes(number, clamped, rounded):
    assert constant_after(number, {ir.f64: ir.f16}, out_of_range="clamp").value == clamped
    assert constant_after(number, {ir.f64: ir.f16}, out_of_range="round").value == rounded
    chosen = ir.FloatAttr.of(0.5, ir.f16)
    assert constant_after(number, {ir.f64: ir.f16, parse_attribute(number): chosen}) is chosen


def test_a_meaning_that_is_none_is_refused():
    with pytest.raises(irtext.Error, match="expected 'signed' or 'unsigned', not 'yes'"):
        ir.substitute(ir.i8, {}, signless="yes")


@pytest.mark.parametrize(
    ("encoding", "fitting", "other", "reason"),
    [
        (
            Encoding.n_out_of_m(2, 4),
            "dense<[[1, 0, 2, 0]]>",
            "dense<[[1, 3, 2, 0]]>",
            "3 non-zeros",
        ),
        (Encoding.n_out_of_m(2, 4), "dense<0>", "dense<1>", "4 non-zeros"),
        (Encoding.n_out_of_m(1, 4), "sparse<0, 5>", "sparse<[[0, 1], [0, 2]], 5>", "2 non-zeros"),
        (Encoding.csr(explicit_val=ir.IntegerAttr(1)), "dense<1>", "dense<2>", "explicitVal"),
    ],
)
def test_a_constant_gets_only_an_encoding_that_its_data_fits(encoding, fitting, other, reason):
    pytest.importorskip("numpy")
    old, new = ir.TensorType([1, 4], ir.i64), ir.TensorType([1, 4], ir.i64, encoding)
    assert ir.substitute(parse_attribute(f"{fitting} : {old}"), {old: new}).type is new
    with pytest.raises(irtext.Error, match=reason):
        ir.substitute(parse_attribute(f"{other} : {old}"), {old: new})


@pytest.mark.parametrize(
    ("new", "reason"),
    [
        (ir.TensorType([2, 4], ir.i8), "cannot be converted"),
        (ir.TensorType([1, 4], ir.i8, Encoding.n_out_of_m(2, 4)), "4 non-zeros"),
    ],
)
def test_a_resource_gets_only_a_type_that_its_data_fits(new, reason):
    pytest.importorskip("numpy")
    old = ir.TensorType([1, 4], ir.i8)
    with pytest.raises(irtext.Error, match=reason):
        ir.substitute(ir.DenseResourceElementsAttr(old, ir.Resource("w", b"abcd", 1)), {old: new})


def test_a_number_that_keeps_its_type_need_not_fit_the_new_one():
    text = "%0 = torch.constant.float 1.0e300\n%1 = torch.constant.int 9000000000"
    module = ir.substitute(irtext.parse(text), {ir.f64: ir.f32, ir.i64: ir.i32})
    assert str(module) == str(irtext.parse(text))
