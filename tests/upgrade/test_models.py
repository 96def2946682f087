"""What is left of old TOSA, and the lists of StableHLO. examples.diff has the rest."""

import pytest

from irtext.diagnostics import Source
from irtext.upgrade import upgrade

ARGUMENTS = "%x: tensor<1x4x4x1xf32>, %p: tensor<4xi32>, %d: tensor<?x?xf32>, %v: tensor<4xi8>"
IMAGE = "(tensor<1x4x4x1xf32>) -> tensor<1x2x2x1xf32>"


def function(body):
    return f"func.func @f({ARGUMENTS}) {{\n  {body}\n  return\n}}\n"


@pytest.mark.parametrize(
    ("op", "reason"),
    [
        (
            "tosa.transpose %x, %p : (tensor<1x4x4x1xf32>, tensor<4xi32>) -> tensor<?x?x?x?xf32>",
            "%p to be a constant",
        ),
        (
            "tosa.add %x, %d : (tensor<1x4x4x1xf32>, tensor<?x?xf32>) -> tensor<1x4x4x?xf32>",
            "two dynamic sizes",
        ),
        (
            "tosa.negate %v {quantization_info = #tosa.unary_quant<input_zp = 200, output_zp = 0>}"
            " : (tensor<4xi8>) -> tensor<4xi8>",
            "does not fit",
        ),
        (
            f'"tosa.resize"(%x) {{output_size = [2, 2], stride = [2, 2]}} : {IMAGE}',
            "exact scale",
        ),
        (
            "tosa.avg_pool2d %x {acc_type = f32, kernel = array<i64: 2, 2>, "
            f"pad = array<i64: 0, 1, 0, 1>, stride = array<i64: 2, 2>}} : {IMAGE}",
            "before its padding",
        ),
    ],
)
def test_tosa_without_an_exact_rewrite_is_listed(op, reason):
    (remark,) = upgrade(Source(function(f"%r = {op}"))).remarks
    assert (remark.severity, remark.line) == ("error", 2)
    assert reason in remark.message


def test_a_permutation_that_something_else_uses_stays():
    constant = "%o = arith.constant dense<[1, 0]> : tensor<2xi32>"
    op = "%r = tosa.transpose %d, %o : (tensor<?x?xf32>, tensor<2xi32>) -> tensor<?x?xf32>"
    result = upgrade(Source(function(f'{constant}\n{op}\n"a.b"(%o) : (tensor<2xi32>) -> ()')))
    assert (constant in result.text, "array<i32: 1, 0>" in result.text) == (True, True)
    assert result.remarks == ()


@pytest.mark.parametrize(
    ("op", "old", "new"),
    [
        (
            '"stablehlo.reverse"(%d) {dimensions = LIST} : (tensor<?x?xf32>) -> tensor<?x?xf32>',
            "dense<[0, 1]> : tensor<2xi64>",
            "array<i64: 0, 1>",
        ),
        (
            '"stablehlo.broadcast"(%v) <{broadcast_sizes = LIST}> : (tensor<4xi8>) -> '
            "tensor<3x3x4xi8>",
            "dense<3> : tensor<2xi64>",
            "array<i64: 3, 3>",
        ),
        (
            '"stablehlo.broadcast"(%v) {broadcast_sizes = LIST, mine = dense<1> : tensor<1xi64>} '
            ": (tensor<4xi8>) -> tensor<4xi8>",
            "dense<> : tensor<0xi64>",
            "array<i64>",
        ),
        (
            "chlo.broadcast_add %v, %v {broadcast_dimensions = LIST} "
            ": (tensor<4xi8>, tensor<4xi8>) -> tensor<4xi8>",
            "dense<0> : tensor<1xi64>",
            "array<i64: 0>",
        ),
    ],
)
def test_a_list_of_stablehlo_becomes_an_array(op, old, new):
    result = upgrade(Source(function(f"%r = {op}").replace("LIST", old)))
    assert (result.text, result.remarks) == (function(f"%r = {op}").replace("LIST", new), ())
