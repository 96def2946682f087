"""Rare spellings mean what they do to the reference, or are refused."""

import pytest

import irtext


def printed(body):
    arguments = (
        "%n: i8, %v: vector<4xf32>, %t: tensor<4xf32>, %i: tensor<4xi32>, %s: tensor<5xui64>"
    )
    return irtext.to_text(irtext.parse(f"func.func @f({arguments}) {{\n{body}\nreturn\n}}"))


def test_an_optional_operand_may_be_absent_after_its_comma():
    text = printed("vector.reduction <mul>, %v, fastmath<nnan> : vector<4xf32> into f32")
    assert "vector.reduction <mul>, %arg1 fastmath<nnan> : " in text


def test_true_is_all_ones_where_an_integer_is_expected():
    assert "255: ^bb1" in printed("cf.switch %n : i8, [default: ^next, true: ^next]\n^next:")
    assert str(irtext.parse_type("!llvm.ptr<true>")) == "!llvm.ptr<4294967295>"


def test_flags_that_would_have_no_effect_are_refused():
    with pytest.raises(irtext.Error, match="'overflowFlags' is a property of 'llvm\\.mul'"):
        printed('"llvm.mul"(%n, %n) {overflowFlags = 2 : i32} : (i8, i8) -> i8')


def test_a_float_without_a_sign_is_not_made_nan_by_a_minus():
    with pytest.raises(irtext.Error, match="has no sign"):
        irtext.parse_attribute("-4.0 : f8E8M0FNU")


def test_a_name_that_was_no_alias_does_not_become_one():
    text = "module attributes {my.a = #my.b<#map>, my.c = affine_map<(i) -> (i)>} {}"
    output = irtext.to_text(irtext.parse(text, allow_unregistered=True))
    assert "{my.a = #my.b<#map>, my.c = #map1}" in output


def test_an_op_that_a_partial_dialect_lacks_is_not_called_misspelt():
    with pytest.raises(irtext.Error, match="is unknown") as caught:
        printed("nvvm.barrier")
    assert caught.value.diagnostics[0].hint.startswith("irtext has only part of the 'nvvm' dialect")


@pytest.mark.parametrize(
    "op",
    [
        "stablehlo.compare GT, %i, %i, TOTALORDER : (tensor<4xi32>, tensor<4xi32>) -> tensor<4xi1>",
        "stablehlo.dot_general %i, %t, contracting_dims = [0] x [0]"
        " : (tensor<4xi32>, tensor<4xf32>) -> tensor<f32>",
        "stablehlo.rng_bit_generator %s, algorithm = PHILOX"
        " : (tensor<5xui64>) -> (tensor<5xui64>, tensor<4xi32>)",
        """%zero = stablehlo.constant dense<0.0> : tensor<f32>
        "stablehlo.reduce_window"(%t, %zero) <{window_dimensions = array<i64: 4>}> ({
        ^bb0(%a: tensor<bf16>, %b: tensor<bf16>):
          stablehlo.return %b : tensor<bf16>
        }) : (tensor<4xf32>, tensor<f32>) -> tensor<1xbf16>""",
    ],
)
def test_constraints_that_stablehlo_itself_does_not_check_are_not_checked(op):
    assert op.rpartition(" : ")[2] in printed(op)


def test_building_an_op_that_a_partial_dialect_lacks_suggests_no_other():
    with pytest.raises(irtext.Error, match="only part of the 'nvvm' dialect"):
        irtext.ir.build("nvvm.barrier")
