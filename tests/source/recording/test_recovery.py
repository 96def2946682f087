"""A line that ends in `// !` must get one error, and no other line may get any."""

import time

import pytest

import irtext
from irtext.check.verdict import check_chunk
from irtext.diagnostics import Source

CHUNKS = {
    "a broken terminator that a rule looks into": """
        func.func @f(%x: f32) {
          %0 = sparse_tensor.unary %x : f32 to f32 present = {} absent = {x}  // !
          return
        }""",
    "faults of every stage in one function": """
        func.func @f(%a: f32, %i: i32) -> f32 {
          %0 = arith.addf %a %a : f32  // !
          %1 = arith.addi %a, %a : f32  // !
          %2 = arith.mulf %0, %nowhere : f32  // !
          %3 = arith.mulf %i, %i : f32  // !
          %4 = arith.addi %i, %i : i32
          call @missing() : () -> ()  // !
          call @f(%a) : (f32) -> f32  // !
          return %4 : i32  // !
        }""",
    "a rule on symbols is not tried on a body that is at fault": """
        sdy.manual_computation() in_shardings=[] out_shardings=[] manual_axes={} () {  // !
        ^entry:
        } : () -> ()""",
    "a broken header leaves the body to check": """
        func.func @f(%a: tensor<4xf33>, %b: f32) -> f32 {  // !
          %0 = tensor.extract %a[] : tensor<f32>
          %1 = arith.addi %b, %b : f32  // !
          return %0 : f32
        }
        func.func @g() {
          call @f() : () -> ()
          return
        }""",
    "a broken loop keeps its terminator and its results": """
        func.func @f(%n: index, %x: f32) -> f32 {
          %r = affine.for %i = 0 too %n iter_args(%s = %x) -> f32 {  // !
            %t = arith.addf %s, %x : f32
            affine.yield %t : f32
          }
          return %r : f32
        }""",
    "a broken terminator is not also a missing one": """
        func.func @f(%n: index, %x: f32) -> f32 {
          %r = scf.for %i = %n to %n step %n iter_args(%s = %x) -> f32 {
            scf.yield %s f32  // !
          }
          return %r : f32
        }""",
    "one wrong type is not blamed on each use": """
        func.func @f() {
          %0 = arith.constant 1 : i64
          %1 = arith.addi %0, %0 : i32  // !
          %2 = arith.muli %0, %1 : i32
          return
        }""",
    "a broken alias is reported where it is defined": """
        #m = affine_map<(d0) -> (d1)>  // !
        !t = memref<4xf32, #m>
        func.func private @f(!t)
        func.func private @g(tensor<4xf32, #undefined>)  // !
        func.func private @h(tensor<4xf32, #undefined>)""",
    "an undefined name is reported in each function": """
        func.func @f() -> f32 {
          %0 = arith.negf %x : f32  // !
          return %x : f32
        }
        func.func @g() -> i8 {
          return %x : i8  // !
        }
        func.func @h(%x: i1) {
          return
        }""",
    "a missing brace is placed by the indentation": """
        func.func @f(%c: i1) {
          scf.if %c {
            %0 = arith.constant 1 : i8  // !
          return
        }
        func.func @g(%c: i1) {
          return
        }""",
    "blocks": """
        func.func @f(%c: i1) {
          cf.cond_br %c, ^a(%c : i1), ^nowhere  // !
        ^a(%x: bool):  // !
          cf.cond_br %x, ^b, ^b
        ^b:
          return
        }""",
    "each use before its definition, and each symbol defined again": """
        func.func @f() {
          %0 = arith.addi %1, %1 : i8  // !
          %2 = arith.addi %1, %3 : i8  // !
          %1 = arith.constant 1 : i8
          %3 = arith.constant 1 : i8
          return
        }
        func.func private @f()  // !
        func.func private @f()  // !""",
    "around and within an unknown op": """
        func.func @f(%a: f32) -> i32 {
          %0:2 = npu.loop %i = 0 to 4 carrying(%s: f32) {
            %1 = arith.addi %s, %s : f32  // !
            %2 = arith.index_cast %i : index to i8
            step %2
          }
          npu.use %0#1, %undefined  // !
          %3 = arith.addf %0#0, %a : f32
          return %3 : f32  // !
        }""",
    "a project's own functions, types and attributes": """
        npu.func @kernel(%m: memref<8x!npu.tile, #npu.layout<2>, #npu.space<1>>, %n: index) {
          %0 = memref.alloca() : memref<4xvector<2x!npu.ptr>, #npu.space<vmem>>
          affine.for %i = 0 to %n {
            func.call @kernel() : () -> ()
          }
          func.return %n : index
        }
        "npu.func"() ({
          "func.return"() : () -> ()
        }) : () -> ()""",
    "an unknown op may give an outer name to its own values": """
        func.func @f(%a: f32) {
          npu.isolated(%a: i8) {
            %0 = arith.addi %a, %a : i8
          }
          %0 = arith.addf %a, %a : f32
          return
        }""",
}


def check(text):
    return check_chunk(Source(text))


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
@pytest.mark.parametrize("name", CHUNKS)
def test_each_independent_fault_is_reported_and_nothing_else(name, newline):
    lines = CHUNKS[name].split("\n")
    expected = [number for number, line in enumerate(lines, 1) if line.endswith("// !")]
    errors = check(newline.join(lines)).errors
    assert [error.line for error in errors] == expected, "\n".join(map(str, errors))


def test_what_check_excuses_parse_still_refuses():
    text = "func.func private @f(memref<8xf32, #npu.space<vmem>>)"
    verdict = check(text)
    assert verdict.errors == ()
    with pytest.raises(irtext.Error, match="memory space"):
        irtext.parse(text, allow_unregistered=True)


@pytest.mark.parametrize(
    ("text", "warnings"),
    [
        ("artih.addf", [("unknown-op", "arith.addf")]),
        ("sfc.yield", [("unknown-op", "scf.yield")]),
        ("Tensor.cast", [("unknown-op", "tensor.cast")]),
        ("npu.barrier", [("unknown-op", None)]),
        ("npu.a\nnpu.b\ndsp.a", [("unknown-op", None)] * 2),
        ('"linlag.fill"() : () -> ()', [("misspelt-dialect", "linalg.fill")]),
        ('"a.b"() {e = #sparse_tensr.x} : () -> ()', [("misspelt-dialect", "sparse_tensor")]),
        ('"npu.func"() : () -> ()', []),
        ("npu.a // irtext: ignore", []),
        ("// irtext: ignore[repeated-key, unknown-op]\nnpu.a", []),
        ("npu.a // irtext: ignore[repeated-key]", [("unknown-op", None)]),
        ("npu.a // irtext: ignore\nnpu.a", [("unknown-op", None)]),
        ('npu.a "// irtext: ignore"', [("unknown-op", None)]),
    ],
)
def test_warnings_of_unknown_dialects(text, warnings):
    verdict = check(text)
    assert verdict.errors == ()
    assert [(each.lint, each.suggestion) for each in verdict.warnings] == warnings


@pytest.mark.parametrize(("shape", "count"), [("3, 4", 0), ("%n, 4", 0), ("2, 6", 1)])
def test_an_output_shape_must_be_that_of_the_result(shape, count):
    verdict = check(
        "func.func @f(%t: tensor<12xf32>, %n: index) {\n"
        f"%r = tensor.expand_shape %t [[0, 1]] output_shape [{shape}]"
        " : tensor<12xf32> into tensor<3x4xf32>\nreturn }"
    )
    assert verdict.errors == ()
    assert [each.lint for each in verdict.warnings] == ["output-shape-mismatch"] * count


@pytest.mark.parametrize(
    "piece",
    [
        '"a.b"(%x{n}) : (i8) -> () ',
        "%x{n} = arith.constant 1 : !a.b<\n",
        "%x{n}:2 = a.b %y{n}#1\n",
        "func.func @f{n}() {{ scf.execute_region {{\n",
    ],
)
def test_many_faults_take_linear_time(piece):
    def seconds(count):
        start = time.process_time()
        verdict = check("".join(piece.format(n=n) for n in range(count)))
        assert "\n".join(map(str, verdict.errors))
        return time.process_time() - start

    assert seconds(4000) < 25 * seconds(400) + 0.2


def test_an_undeclared_value_is_a_result_of_its_stand_in():
    """Rules look up a value's position among its op's results."""
    (op,) = check("%0 = arith.negf %x : f32").record.ops
    (value,) = op.operation.operands
    assert value.defining_op.results == [value]
