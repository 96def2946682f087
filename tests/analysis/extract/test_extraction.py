import pytest

import irtext
from irtext import ir
from irtext.analysis.extract.files import extract_from_file
from irtext.analysis.extract.selection import ByLine, BySource, BySymbol
from irtext.diagnostics import Source

MODEL = """\
#unused = affine_map<(i) -> (i)>
!row = tensor<100xf32>
module attributes {my.target = "cpu"} {
  memref.global "private" @other : memref<f32>
  func.func private @helper(%h: !row) -> !row {
    return %h : !row
  }
  func.func @main(%n: index, %x: !row {my.input}) -> !row {
    %one = arith.constant dense<1.0> : !row  // a splat
    %weights = arith.constant dense_resource<w> : !row
    %shifted = arith.addf %x, %one : !row loc("models/net.py":7:1)
    %scaled = arith.mulf %shifted, %weights : !row loc(callsite("l.py":1:1 at "models/net.py":8:1))
    %called = call @helper(%scaled) : (!row) -> !row
    return %called : !row
  }
}
{-# dialect_resources: {builtin: {w: "0x04000000"}} #-}
"""


def piece(text, selector, depth=0):
    result, fault = extract_from_file(Source(text), [selector], depth)
    assert fault is None
    return result


def line(first, last=None):
    return ByLine(range(first, (last or first) + 1))


def test_a_line_brings_small_constants_and_what_it_names_and_nothing_else():
    assert piece(MODEL, line(11)) == (
        "!row = tensor<100xf32>\n"
        'module attributes {my.target = "cpu"} {\n'
        "  func.func @main(%x: !row {my.input}) -> !row {\n"
        "    %one = arith.constant dense<1.0> : !row\n"
        '    %shifted = arith.addf %x, %one : !row loc("models/net.py":7:1)\n'
        "    return %shifted : !row\n"
        "  }\n}\n"
    )


def test_values_from_outside_and_weights_become_arguments_under_their_names():
    text = piece(MODEL, BySource("net.py", range(8, 9)))
    assert "@main(%weights: !row, %shifted: !row) -> !row" in text
    assert "dialect_resources" not in text


def test_depth_adds_the_ops_that_feed_a_line_with_their_callees_and_resources():
    assert "%shifted =" not in piece(MODEL, line(13), depth=1)
    text = piece(MODEL, line(13), depth=2)
    assert all(it in text for it in ("%shifted =", "private @helper", 'w: "0x04000000"'))


def test_a_symbol_comes_whole():
    assert piece(MODEL, BySymbol("@helper")).count("func.func") == 1
    assert "@other" not in piece(MODEL, BySymbol("main"))


def test_a_value_comes_with_all_that_computes_it_and_the_module_is_untouched():
    module = irtext.parse(MODEL, allow_unknown=True)
    scaled = module.body.operations[2].body.operations[3].result
    (function,) = ir.extract(scaled).body.operations
    assert [op.name.partition(".")[2] for op in function.body.operations] == [
        *("constant", "constant", "addf", "mulf", "return")
    ]
    assert irtext.to_text(module, as_written=True) == MODEL


def test_an_op_that_needs_its_parent_brings_it():
    text = """\
func.func @f(%t: tensor<4xindex>) -> tensor<4xindex> {
  %unrelated = arith.addi %t, %t : tensor<4xindex>
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      outs(%t : tensor<4xindex>) {
  ^bb0(%o: index):
    %i = linalg.index 0 : index
    linalg.yield %i : index
  } -> tensor<4xindex>
  return %r : tensor<4xindex>
}"""
    assert "linalg.generic" in piece(text, line(6))
    assert "unrelated" not in piece(text, line(6))


def test_an_op_within_a_terminator_brings_the_op_around_that():
    text = """\
func.func @f(%s: tensor<1xf32>, %t: tensor<4xf32>) -> tensor<4xf32> {
  %r = scf.forall (%i) in (4) shared_outs(%o = %t) -> tensor<4xf32> {
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %s into %o[%i] [1] [1] : tensor<1xf32> into tensor<4xf32>
    }
  }
  return %r : tensor<4xf32>
}
"""
    assert piece(text, line(4)) == text


def test_a_value_of_unknown_type_brings_its_op_and_is_not_returned():
    text = """\
tt.func @k(%p: !tt.ptr<f32>, %n: i32) {
  %q = tt.addptr %p, %n : !tt.ptr<f32>, i32
  %r = tt.addptr %q, %n : !tt.ptr<f32>, i32
  %x = tt.load %r : !tt.ptr<f32>
  tt.return
}
"""
    assert piece(text, line(3)) == text.replace("  %x = tt.load %r : !tt.ptr<f32>\n", "")


def test_an_argument_with_a_location_can_become_one_of_an_unknown_function():
    text = """\
tt.func @k() {
  "tt.reduce"() ({
  ^bb0(%a: f32 loc("a")):
    %b = arith.negf %a : f32
    tt.reduce.return %b : f32
  }) : () -> ()
  tt.return
}
"""
    assert piece(text, line(4)).startswith("tt.func @k(%a: f32) -> f32 {")


def test_a_piece_of_a_kernel_with_results_becomes_a_func():
    text = """\
gpu.module @m {
  gpu.func @k(%a: f32, %m: memref<f32>) kernel {
    %b = arith.negf %a : f32
    memref.store %b, %m[] : memref<f32>
    gpu.return
  }
}"""
    assert "func.func @k(%a: f32) -> f32" in piece(text, line(3))
    assert "gpu.func @k(%m: memref<f32>, %b: f32) kernel" in piece(text, line(4))


def test_a_function_that_the_piece_calls_stays_whole():
    text = "func.func @f(%a: i8) {\n  %b = arith.addi %a, %a : i8\n  call @f(%b) : (i8) -> ()\n"
    assert piece(text + "  return\n}\n", line(3)) == text + "  return\n}\n"


def test_a_type_brings_the_class_that_it_names():
    text = "torch.class_type @A {}\ntorch.class_type @B {}\n"
    text = piece(text + '%m = torch.nn_module {} : !torch.nn.Module<"B">\n', line(3))
    assert "@B" in text
    assert "@A" not in text


def test_each_chunk_is_read_alone():
    text = "not mlir {\n// -----\nfunc.func private @f()\nfunc.func private @g()\n"
    assert piece(text, line(4)) == "func.func private @g()\n"


def test_crlf_and_a_byte_order_mark_change_nothing_but_the_line_ends():
    source = Source(MODEL.replace("\n", "\r\n"))
    source.had_byte_order_mark = True
    text, _ = extract_from_file(source, [line(11)], 0)
    assert text == piece(MODEL, line(11)).replace("\n", "\r\n")


def test_the_valid_part_of_an_invalid_file_is_a_valid_piece():
    text = "func.func @f(%a: f32) {\n  %b = arith.negf %a : f32\n  %c = arith.addi %a, %a : f32\n}"
    text = text.replace("\n}", "\n  return\n}")
    assert "addi" not in piece(text, line(2))
    result, fault = extract_from_file(Source(text), [line(3)], 0)
    assert "negf" not in result
    assert "arith.addi" in str(fault)


@pytest.mark.parametrize(
    ("selector", "message"),
    [
        (BySymbol("mian"), "did you mean 'main'"),
        (line(7), "the last op before it starts on line 6"),
        (BySource("net.py", range(30, 31)), "the nearest line that has an op is 8"),
        (BySource("et.py", range(7, 8)), "the locations name l.py, models/net.py"),
    ],
)
def test_a_miss_says_what_is_there(selector, message):
    with pytest.raises(irtext.Error, match=message):
        piece(MODEL, selector)


@pytest.mark.parametrize("name", ["größe", r'@"gr\C3\B6\C3\9Fe"'])
def test_a_symbol_is_found_with_or_without_its_escapes(name):
    wanted = 'func.func private @"gr\\C3\\B6\\C3\\9Fe"()\n'
    assert piece(f"func.func private @other()\n// -----\n{wanted}", BySymbol(name)) == wanted


def test_the_first_line_is_not_that_of_a_module_that_the_text_leaves_out():
    text = piece("module @a {\n}\nmodule @b {\n}\n", line(1))
    assert "@a" in text
    assert "@b" not in text
