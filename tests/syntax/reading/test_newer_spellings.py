"""Builtin syntax from after LLVM 22, which mlir-opt 22 refuses."""

import pytest

import irtext
from irtext import ir

FLAGS = [n % 3 == 0 for n in range(120)]
BYTEWISE = f'dense<"0x{bytes(FLAGS).hex()}"> : tensor<120xi1>'


@pytest.mark.parametrize(
    ("newer", "printed"),
    [
        ("dense<tensor<2xi32> : [1 : i32, -2 : i32]>", "dense<[1, -2]> : tensor<2xi32>"),
        ("dense<tensor<2x3xi64> : 7>", "dense<7> : tensor<2x3xi64>"),
        ("dense<vector<1x2xi1> : [[true, false]]>", "dense<[[true, false]]> : vector<1x2xi1>"),
        ("dense<tensor<0xf32> : []>", "dense<> : tensor<0xf32>"),
        (
            "dense<tensor<1xcomplex<f32>> : [[1.0 : f32, 2.0 : f32]]>",
            "dense<(1.000000e+00,2.000000e+00)> : tensor<1xcomplex<f32>>",
        ),
        ('dense<"0x010002"> : tensor<3xi1>', "dense<[true, false, true]> : tensor<3xi1>"),
        ('dense<"0x01"> : tensor<40xi1>', "dense<true> : tensor<40xi1>"),
    ],
)
def test_a_newer_spelling_is_the_same_value(newer, printed):
    assert irtext.parse_attribute(newer) is irtext.parse_attribute(printed)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("dense<tensor<2xi32> : [1, 2]>", "incompatible attribute for element type"),
        ("dense<tensor<3xi64> : [1]>", "expected 3 elements in dimension, got 1"),
        ("dense<tensor<?xi64> : [1]>", "must have static shape"),
        ("dense<tensor<i64> : [1]>", "expected single element"),
        ("dense<tensor<2x2xi64> : [1, 2]>", "expected '\\['"),
        ('dense<"0x010001"> : tensor<4xi1>', "hex data size is invalid"),
    ],
)
def test_a_faulty_one_is_refused(text, message):
    with pytest.raises(irtext.Error, match=message):
        irtext.parse_attribute(text)


def test_a_byte_for_each_boolean_prints_as_it_was_read():
    mask = irtext.parse_attribute(BYTEWISE)
    assert (str(mask), list(mask.values)) == (BYTEWISE, FLAGS)


def test_a_mask_that_is_added_to_such_a_module_prints_so_too():
    module = irtext.parse(f"%c = arith.constant {BYTEWISE}")
    added = ir.DenseElementsAttr.of(ir.TensorType([120], ir.i1), FLAGS)
    assert len(str(added)) < len(BYTEWISE)
    module.body.append(ir.build("arith.constant", value=added))
    assert str(module).count(BYTEWISE) == 2
