"""`build` completes an op as the parser does, and verifying leaves it as it is."""

import pytest

import irtext
from irtext import ir

MATRIX = "memref<4x4xf32>"
ONE, TWO = f"ins(%a : {MATRIX})", f"ins(%a, %a : {MATRIX}, {MATRIX})"
OUTS = f"outs(%a : {MATRIX})"


def function(body=""):
    text = f"func.func @f(%a: {MATRIX}, %n: index) {{\n{body}\nreturn\n}}"
    return irtext.parse(text).body.operations[0]


@pytest.mark.parametrize(
    ("text", "parts"),
    [
        (f"linalg.matmul {TWO} {OUTS}", lambda a: {"inputs": [a, a], "outputs": a}),
        (f"linalg.exp {ONE} {OUTS}", lambda a: {"inputs": a, "outputs": a}),
        (
            f"linalg.transpose {ONE} {OUTS} permutation = [1, 0]",
            lambda a: {"input": a, "init": a, "permutation": ir.DenseArrayAttr(ir.i64, [1, 0])},
        ),
    ],
)
def test_a_built_op_gets_the_body_that_its_custom_form_implies(text, parts):
    built = function()
    built.body.insert(0, ir.build(text.split()[0], **parts(built.body.arguments[0])))
    assert irtext.to_text(built, generic=True) == irtext.to_text(function(text), generic=True)


@pytest.mark.parametrize("has_own_terminator", [False, True])
def test_a_built_loop_is_terminated_and_can_still_be_filled(has_own_terminator):
    built = function()
    n, body = built.body.arguments[1], ir.Block([ir.index])
    bounds = {"lowerBound": n, "upperBound": n, "step": n}
    built.body.insert(0, ir.build("scf.for", **bounds, region=ir.Region([body])))
    assert [op.name for op in body.operations] == ["scf.yield"]
    body.append(ir.build("arith.addi", lhs=n, rhs=n))
    if has_own_terminator:
        body.append(ir.build("scf.yield"))
    parsed = function("scf.for %i = %n to %n step %n { %0 = arith.addi %n, %n : index }")
    assert str(built) == str(parsed)


def test_the_memoized_maps_are_printed_but_not_stored():
    module = function(
        f"%c = memref.alloc() : memref<1x1xf32>\nlinalg.conv_2d {TWO} outs(%c : memref<1x1xf32>)"
    )
    assert "linalg.memoized_indexing_maps" in irtext.to_text(module, generic=True)
    assert all("linalg.memoized_indexing_maps" not in op.attributes for op in module.walk())
