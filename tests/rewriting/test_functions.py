import pytest

import irtext
from irtext import ir

CALLS = """\
func.func private @scale(%unused: i8 {my.tag}, %x: f32 {my.kept}) -> (f32, f32 {my.last}) {
  return %x, %x : f32, f32
}
func.func @main(%a: i8, %b: f32) -> f32 {
  %first, %second = call @scale(%a, %b) : (i8, f32) -> (f32, f32)
  return %second : f32
}
"""
TRITON = """\
tt.func @kernel(%a: !tt.ptr<f32> {tt.hint = 1} loc("a"), %b: f32 loc("b")) attributes {x} {
  %sum = arith.addf %b, %b : f32
  tt.return
}
"""


def opened(text):
    module = irtext.parse(text, allow_unknown=True)
    return module, ir.Rewriter(module), module.body.operations[0]


def written(module):
    return irtext.to_text(module, as_written=True)


def test_a_removed_argument_takes_its_attributes_and_the_callers_operand_along():
    module, rewriter, scale = opened(CALLS)
    rewriter.remove_argument(scale, 0)
    assert "@scale(%x: f32 {my.kept})" in written(module)
    assert "call @scale(%b) : (f32)" in written(module)


def test_each_caller_passes_a_value_for_a_new_argument():
    module, rewriter, scale = opened(CALLS)
    new = rewriter.add_argument(scale, ir.i8, lambda call: call.operands[0])
    assert new is scale.body.arguments[2]
    assert "call @scale(%a, %b, %a) : (i8, f32, i8)" in written(module)


def test_results_change_in_the_function_its_return_and_its_callers():
    module, rewriter, scale = opened(CALLS)
    rewriter.remove_result(scale, 0)
    rewriter.add_result(scale, scale.body.arguments[0])
    text = written(module)
    assert "-> (f32 {my.last}, i8) {\n  return %x, %unused : f32, i8" in text
    assert "-> (f32, i8)\n  return %first : f32" in text


@pytest.mark.parametrize(
    ("edit", "message"),
    [
        (lambda it, op: it.remove_argument(op, 1), "cannot lose argument #1 while 'func.return'"),
        (lambda it, op: it.remove_argument(op, 2), "has no argument #2"),
        (lambda it, op: it.remove_result(op, 1), "cannot lose a result that 'func.return' uses"),
        (lambda it, op: it.add_argument(op, ir.i1), "needs a value of type 'i1'"),
        (lambda it, op: it.add_argument(op.body.operations[0], ir.i1), "is not a function"),
    ],
)
def test_a_refused_edit_changes_nothing(edit, message):
    module, rewriter, scale = opened(CALLS)
    with pytest.raises(irtext.Error, match=message):
        edit(rewriter, scale)
    assert written(module) == CALLS


def test_a_function_whose_address_is_taken_keeps_its_signature():
    _, rewriter, function = opened("func.func private @f(i8)\n%f = func.constant @f : (i8) -> ()")
    with pytest.raises(irtext.Error, match=r"while 'func\.constant' refers to it"):
        rewriter.remove_argument(function, 0)


def test_a_recursive_call_is_a_caller():
    text = "func.func @f(%a: i8) {\n  %c = arith.constant 1 : i8\n  call @f(%c) : (i8) -> ()\n"
    module, rewriter, function = opened(text + "  return\n}")
    rewriter.remove_argument(function, 0)
    assert "call @f() : () -> ()" in written(module)


def test_an_llvm_function_has_at_most_one_result():
    module, rewriter, function = opened(
        "llvm.func @f(%a: i8, %b: i32) -> i32 {\n  llvm.return %b : i32\n}\n"
        "llvm.func @g(%a: i8, %b: i32) {\n  %r = llvm.call @f(%a, %b) : (i8, i32) -> i32\n"
        "  llvm.return\n}"
    )
    with pytest.raises(irtext.Error, match="more than one result"):
        rewriter.add_result(function, function.body.arguments[0])
    rewriter.remove_argument(function, 0)
    rewriter.remove_result(function, 0)
    assert "llvm.call @f(%b) : (i32) -> ()" in written(module)


def test_a_kernel_loses_an_argument_with_its_launch():
    module, rewriter, holder = opened("""\
module attributes {gpu.container_module} {
  gpu.module @m {
    gpu.func @k(%a: f32) private(%buffer: memref<1xf32, #gpu.address_space<private>>) kernel {
      gpu.return
    }
  }
  func.func @main(%n: index, %a: f32) {
    gpu.launch_func @m::@k blocks in (%n, %n, %n) threads in (%n, %n, %n) args(%a : f32)
    return
  }
}""")
    rewriter.remove_argument(holder.body.operations[0], 0)
    assert "@k() private(%buffer" in written(module)
    assert "args" not in written(module)


def test_an_unknown_function_is_edited_in_its_text_and_keeps_its_names():
    module, rewriter, kernel = opened(TRITON)
    rewriter.remove_argument(kernel, 0)
    rewriter.add_argument(kernel, ir.i32)
    rewriter.add_result(kernel, kernel.body.operations[0].result)
    assert written(module) == (
        'tt.func @kernel(%b: f32 loc("b"), %arg1: i32) -> f32 attributes {x} {\n'
        "  %sum = arith.addf %b, %b : f32\n  tt.return %sum : f32\n}\n"
    )
    rewriter.remove_result(kernel, 0)
    assert "%arg1: i32) attributes {x} {" in written(module)


@pytest.mark.parametrize(
    "text",
    [
        "util.func @f(%a: i8, %b: !my.t) -> %b {\n  util.return %b : !my.t\n}",
        "hw.module @f(in %a: i8) {\n  hw.output\n}",
        "tt.func @f(%a: i8) {\n  tt.call @f(%a) : (i8) -> ()\n  tt.return\n}",
    ],
)
def test_unknown_syntax_of_another_shape_is_refused(text):
    _, rewriter, function = opened(text)
    with pytest.raises(irtext.Error, match="signature"):
        rewriter.remove_argument(function, 0)


def test_an_unregistered_function_has_its_type_among_its_properties():
    module, rewriter, function = opened(
        '"my.func"() <{function_type = (i8) -> (), sym_name = "f"}> ({\n'
        '^bb0(%a: i8):\n  "my.return"() : () -> ()\n}) : () -> ()'
    )
    rewriter.remove_argument(function, 0)
    assert "function_type = () -> ()" in written(module)
