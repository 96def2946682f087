"""A rule that depends on a dialect which only mlir-opt knows is taken as met.

These are not lit tests, since mlir-opt prints foreign ops in a custom form and irtext does not.
"""

import re

import pytest

from irtext import Error, parse

LAID_OUT = 'memref<4xf32, #test.memref_layout<"a">>'
LAID_OUT_IN_SPACE = 'memref<4xf32, #test.memref_layout<"a">, 1>'
SHARED = "memref<4xf32, #gpu.address_space<workgroup>>"
POINTERS = "memref<!ptr.ptr<#ptr.generic_space>>"
TENSOR = "!test.test_tensor<[4], f32>"
IDENTITY = "affine_map<(i) -> (i)>"

ARGUMENTS = (
    f"%i: index, %plain: memref<4xf32>, %laid_out: {LAID_OUT}, %in_space: {LAID_OUT_IN_SPACE}, "
    f"%shared: {SHARED}, %foreign: {TENSOR}, %tensor: tensor<4xf32>, %pointers: {POINTERS}"
)
ONE = '%one = "index.constant"() <{value = 1 : index}> : () -> index'
UNKNOWN = '%unknown = "x.y"() : () -> index'
AS_SYMBOL = "affine.load %plain[symbol(%s)] : memref<4xf32>"
APPLIED_TO_SYMBOL = """
    %sum = affine.apply affine_map<(a, b) -> (a + b)>(%j, %s)
    affine.apply affine_map<()[s] -> (s)>()[%sum]
"""


def in_a_loop(*lines):
    return "affine.for %j = 0 to 4 {\n" + "\n".join(lines) + "\n}"


def in_a_foreign_op(*lines):
    body = "\n".join([*lines, '"omp.terminator"() : () -> ()'])
    segments = "operandSegmentSizes = array<i32: 0, 0, 0, 0, 0, 0>"
    return f'"omp.parallel"() <{{{segments}}}> ({{\n{body}\n}}) : () -> ()'


ACCEPTED = {
    "element": f"memref.load %pointers[] : {POINTERS}",
    "layout in a cast": f"memref.cast %laid_out : {LAID_OUT} to memref<4xf32>",
    "layout in a subview": f"memref.subview %plain[0] [4] [1] : memref<4xf32> to {LAID_OUT}",
    "layout in an expansion": "memref.expand_shape %laid_out [[0, 1]] output_shape [2, 2]"
    f" : {LAID_OUT} into memref<2x2xf32>",
    "layout in metadata": "memref.extract_strided_metadata %laid_out"
    f" : {LAID_OUT} -> memref<f32>, index, index, index",
    "layout as the identity": f"memref.realloc %in_space : {LAID_OUT_IN_SPACE} to memref<4xf32, 1>",
    "layout in a type cast": f"vector.type_cast %laid_out : {LAID_OUT} to memref<vector<4xf32>>",
    "tensor to a buffer": f"bufferization.to_buffer %foreign : {TENSOR} to memref<4xf32>",
    "tensor in a softmax": f"linalg.softmax dimension(0) ins(%foreign : {TENSOR})"
    " outs(%plain : memref<4xf32>)",
    "tensor in a generic": f"""
        linalg.generic {{indexing_maps = [{IDENTITY}, {IDENTITY}], iterator_types = ["parallel"]}}
            ins(%foreign : {TENSOR}) outs(%tensor : tensor<4xf32>) {{
        ^body(%in: {TENSOR}, %out: f32):
          linalg.yield %out : f32
        }} -> tensor<4xf32>""",
    "constant divisor": in_a_loop(ONE, "%s = arith.divui %i, %one : index", AS_SYMBOL),
    "constant dimension": in_a_loop(
        ONE,
        "%buffer = memref.alloc(%i) : memref<4x?xf32>",
        "%s = memref.dim %buffer, %one : memref<4x?xf32>",
        AS_SYMBOL,
    ),
    "constant step": in_a_loop(
        ONE,
        "%s = scf.for %k = %i to %i step %one iter_args(%x = %i) -> index { scf.yield %x : index }",
        AS_SYMBOL,
    ),
    "constant tile": f"""{ONE}
        %tiles = tensor.empty(%i) : tensor<3x?xf32>
        linalg.pack %tensor inner_dims_pos = [0] inner_tiles = [%one] into %tiles
          : tensor<4xf32> -> tensor<3x?xf32>""",
    "op that makes no dimension": in_a_loop(
        UNKNOWN, '%s = "index.add"(%unknown, %i) : (index, index) -> index', APPLIED_TO_SYMBOL
    ),
    "parent that is no scope": in_a_foreign_op(
        '%s = "x.y"() : () -> index', in_a_loop(APPLIED_TO_SYMBOL)
    ),
    "parent of an alloca": in_a_foreign_op("memref.alloca() : memref<f32>"),
}
FAULTS = "cast incompatible|cannot be used as a symbol"
REFUSED = {
    "space is no layout": f"memref.cast %shared : {SHARED} to memref<4xf32>",
    "unknown divisor": in_a_loop(UNKNOWN, "%s = arith.divui %i, %unknown : index", AS_SYMBOL),
    "dimension as a symbol": in_a_loop("%s = arith.addi %i, %i : index", APPLIED_TO_SYMBOL),
}


def function_with(body):
    return f"func.func @f({ARGUMENTS}) {{\n{body}\nreturn\n}}"


@pytest.mark.parametrize("name", ACCEPTED)
def test_a_rule_on_something_foreign_is_met(name):
    text = str(parse(function_with(ACCEPTED[name]), allow_unregistered=True))
    assert str(parse(text, allow_unregistered=True)) == text


@pytest.mark.parametrize("name", REFUSED)
def test_a_rule_that_nothing_foreign_decides_still_holds(name):
    with pytest.raises(Error, match=FAULTS):
        parse(function_with(REFUSED[name]), allow_unregistered=True)


@pytest.mark.parametrize("name", ACCEPTED | REFUSED)
def test_mlir_opt_gives_the_same_verdict(name, mlir_opt):
    result = mlir_opt(function_with((ACCEPTED | REFUSED)[name]), "--allow-unregistered-dialect")
    assert (result.returncode == 0) == (name in ACCEPTED), result.stderr
    assert name in ACCEPTED or re.search(FAULTS, result.stderr)
