"""A dialect's own floats and containers in the ops of `arith` and its like."""

import pytest

import irtext
from irtext.cli.main import run

USES = [
    "arith.subf %x, %x : {T}",
    "arith.cmpf ogt, %x, %x : {T}",
    "arith.truncf %x : {T} to f16",
    "arith.fptoui %x : {T} to i8",
    "arith.constant -2.500000e+00 : {T}",
    "math.cos %x : {T}",
    "complex.create %x, %x : complex<{T}>",
    "vector.reduction <maximumf>, %v : vector<4x{T}> into {T}",
    "linalg.reciprocal ins(%t : tensor<4x{T}>) outs(%t : tensor<4x{T}>) -> tensor<4x{T}>",
]


def function(use, type_):
    text = "func.func @f(%x: {T}, %v: vector<4x{T}>, %t: tensor<4x{T}>) {\n%r = USE\nreturn\n}"
    return text.replace("USE", use).replace("{T}", type_)


@pytest.mark.parametrize("use", USES)
def test_the_double_double_of_llvm_is_a_float(use):
    text = irtext.to_text(irtext.parse(function(use, "!llvm.ppc_fp128")))
    assert use.rpartition(":")[2].format(T="!llvm.ppc_fp128") in text
    assert irtext.to_text(irtext.parse(text)) == text


@pytest.mark.parametrize(
    ("use", "message"),
    [
        ("arith.extf %x : {T} to f64", "cast incompatible"),
        ("arith.muli %x, %x : {T}", "must be signless-integer-like"),
        ("arith.constant 3 : {T}", "expected a float literal"),
    ],
)
def test_it_has_128_bits_and_is_no_integer(use, message):
    with pytest.raises(irtext.Error, match=message):
        irtext.parse(function(use, "!llvm.ppc_fp128"))


@pytest.mark.parametrize(
    ("written", "printed"), [("0.5", "5.000000e-01"), ("0.123456789", "0.123456789")]
)
def test_its_constants_lose_no_digit(written, printed):
    value = irtext.parse_attribute(f"{written} : !llvm.ppc_fp128")
    assert str(value) == f"{printed} : !llvm.ppc_fp128"


@pytest.mark.parametrize("use", [*USES, "arith.xori %x, %x : {T}"])
def test_check_lets_an_unknown_type_be_a_float_or_a_container(use, tmp_path):
    (tmp_path / "f.mlir").write_text(function(use, "!my.real"))
    assert run(["check", str(tmp_path / "f.mlir")]) == 0


def test_to_mlir_opt_an_unknown_type_is_no_float():
    with pytest.raises(irtext.Error, match="must be floating-point-like"):
        irtext.parse(
            "func.func @f(%x: !my.real) { arith.negf %x : !my.real return }",
            allow_unregistered=True,
        )
