"""StableHLO and CHLO from Python: values, built ops, and the generic form passing through."""

from pathlib import Path

import pytest

import irtext
from irtext import ir, parse, parse_attribute, parse_type, to_text
from irtext.core.context.registry import find_dialect

LIT_TESTS = Path(__file__).parents[2] / "lit_tests" / "dialects"
ROUND_TRIPS = [
    path
    for name in ("stablehlo", "chlo")
    for path in sorted((LIT_TESTS / name).glob("*.mlir"))
    if "%roundtrip" in path.read_text()
]


def built(name, operands, **attributes):
    block = ir.Block(parse_type(f"tensor<{text}>") for text in operands.values())
    values = dict(zip(operands, block.arguments, strict=True))
    return ir.build(name, **values, **{k: parse_attribute(v) for k, v in attributes.items()})


@pytest.mark.parametrize("name", ["stablehlo", "chlo"])
def test_every_op_is_in_a_round_trip_test(name):
    covered = {op.name for path in ROUND_TRIPS for op in parse(path.read_text()).walk()}
    assert sorted(find_dialect(name).ops.keys() - covered) == []


@pytest.mark.parametrize("path", ROUND_TRIPS, ids=lambda path: path.stem)
def test_the_generic_form_passes_through_where_unregistered_dialects_are_allowed(path):
    generic = to_text(parse(path.read_text()), generic=True)
    module = parse(generic, allow_unregistered=True)
    ops = [op for op in module.walk() if op.dialect in ("stablehlo", "chlo")]
    assert ops
    assert not any(op.definition for op in ops)
    assert to_text(module, generic=True) == generic


def test_attributes_are_read_into_values():
    layout = parse_attribute("#stablehlo.conv<[b, f, 0]x[0, o, i]->[0, b, f]>")
    assert (layout.kernel_output_feature_dimension, layout.kernel_spatial_dimensions) == (1, (0,))
    assert parse_type("tensor<?x2xf32, #stablehlo.bounds<8, ?>>").encoding.bounds == (8, None)
    assert parse_attribute("#stablehlo<comparison_direction LE>").value == "LE"


def test_a_spelling_that_the_exporters_cannot_read_back_is_read():
    module = parse("""
        %s = stablehlo.constant dense<1> : tensor<i8>
        %t = stablehlo.dynamic_slice %s, , sizes = [] : (tensor<i8>) -> tensor<i8>
    """)
    assert "stablehlo.dynamic_slice %c, sizes = []" in str(module)


def test_a_reduction_gives_its_location_to_the_body_that_it_implies():
    module = parse("""
        %s = stablehlo.constant dense<1> : tensor<i8>
        %t = stablehlo.reduce(%s init: %s) applies stablehlo.add across dimensions = []
          : (tensor<i8>, tensor<i8>) -> tensor<i8> loc(#sum)
        #sum = loc("sum")
    """)
    assert [str(op.location) for op in module.body.operations[1].walk()] == ['loc("sum")'] * 3


@pytest.mark.parametrize(
    ("name", "operands", "attributes", "expected"),
    [
        ("stablehlo.abs", {"operand": "2xcomplex<f32>"}, {}, ["2xf32"]),
        ("stablehlo.constant", {}, {"value": "dense<1> : tensor<3xi8>"}, ["3xi8"]),
        ("stablehlo.dot", {"lhs": "2x3xf32", "rhs": "3x?xf32"}, {}, ["2x?xf32"]),
        (
            "stablehlo.transpose",
            {"operand": "?x3xf32, #stablehlo.bounds<8, ?>"},
            {"permutation": "array<i64: 1, 0>"},
            ["3x?xf32, #stablehlo.bounds<?, 8>"],
        ),
        (
            "stablehlo.reduce",
            {"inputs": "2x3xf32", "init_values": "f32"},
            {"dimensions": "array<i64: 0>"},
            ["3xf32"],
        ),
        ("chlo.broadcast_add", {"lhs": "2x1xf32", "rhs": "3xf32"}, {}, ["2x3xf32"]),
        ("chlo.top_k", {"operand": "4x9xf16"}, {"k": "2"}, ["4x2xf16", "4x2xi32"]),
    ],
)
def test_a_built_op_gets_its_result_types(name, operands, attributes, expected):
    op = built(name, operands, **attributes)
    assert op.result_types == [parse_type(f"tensor<{text}>") for text in expected]


@pytest.mark.parametrize(
    ("operands", "message"),
    [
        ({"lhs": "2x3xf32", "rhs": "4xf32"}, "contracting dimension sizes must match"),
        ({"lhs": "*xf32", "rhs": "4xf32"}, "'lhs' must be ranked tensor"),
        ({"lhs": "4xf32"}, "'rhs'"),
    ],
)
def test_building_says_why_no_result_type_follows(operands, message):
    with pytest.raises(irtext.Error, match=message):
        built("stablehlo.dot", operands)
