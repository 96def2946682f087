import io
import sys

import pytest

import irtext
from irtext import ir
from irtext.analysis.reduce.failures import Outcome, Transcript

MODEL = """\
#unused = affine_map<(i) -> (i)>
// A remark.
func.func private @inner(%v: f32, %n: index) -> f32 {
  %r = scf.for %i = %n to %n step %n iter_args(%sum = %v) -> f32 {
    %root = math.sqrt %sum {my.note} : f32 loc("net.py":1:1)
    %twice = arith.addf %root, %root : f32
    %more = arith.mulf %twice, %sum : f32
    %log = math.log %more : f32 loc(unknown)
    scf.yield %log : f32
  }
  return %r : f32
}
func.func @main(%x: f32, %n: index) -> (f32, tensor<4xf32>) {
  %weights = arith.constant dense<[1.0, 2.0, 3.0, 4.0]> : tensor<4xf32>
  %y = arith.negf %x : f32
  %z = call @inner(%y, %n) : (f32, index) -> f32
  return %z, %weights : f32, tensor<4xf32>
}
"""


def reduced(text, test, **options):
    module = irtext.parse(text, allow_unknown=True, verify=False)
    return irtext.to_text(ir.reduce(module, test, **options), as_written=True, verify=False)


def test_one_op_is_left_under_its_names_and_each_candidate_is_valid_and_new():
    tried = []

    def still_fails(text):
        irtext.parse(text, allow_unknown=True)
        tried.append(text)
        return "math.sqrt" in text

    assert reduced(MODEL, still_fails) == (
        "func.func @inner(%sum: f32) {\n  %root = math.sqrt %sum : f32\n  return\n}\n"
    )
    assert len(tried) == len(set(tried))


def test_a_fault_that_a_compiler_sees_only_in_live_code_stays_alive():
    def still_fails(text):
        module = irtext.parse(text, allow_unknown=True)
        ir.Rewriter(module).remove_dead()
        return any(op.name == "math.sqrt" for op in module.walk())

    assert reduced(MODEL, still_fails).count("\n") == 4


def test_the_ops_between_two_connected_ones_are_bypassed():
    def feeds(value):
        op = value.defining_op
        return op and (op.name == "math.sqrt" or any(map(feeds, op.operands)))

    def still_fails(text):
        ops = irtext.parse(text, allow_unknown=True).walk()
        return any(op.name == "math.log" and feeds(op.operands[0]) for op in ops)

    assert "%log = math.log %root : f32\n" in reduced(MODEL, still_fails)


def test_weights_become_splats():
    assert "dense<1.0" in reduced(MODEL, lambda text: "%weights =" in text)


def test_values_become_constants_where_there_may_be_no_arguments():
    text = (
        "func.func @main() {\n  %a = arith.constant 1.0 : f32\n  %b = arith.negf %a : f32\n"
        "  %c = math.sqrt %b : f32\n  return\n}\n"
    )
    assert "negf" not in reduced(text, lambda it: "@main()" in it and "sqrt" in it)


def test_blocks_are_merged():
    text = """\
func.func @f(%c: i1, %x: f32) {
  cf.cond_br %c, ^a(%x : f32), ^b
^a(%y: f32):
  %root = math.sqrt %y : f32
  cf.br ^b
^b:
  return
}
"""
    assert "^" not in reduced(text, lambda it: "sqrt" in it)


def test_unknown_ops_lose_arguments_dictionaries_and_locations():
    text = """\
tt.func @k(%p: !tt.ptr<f32> {tt.hint = 1} loc("p"), %n: i32 loc("n")) attributes {x} {
  %q = tt.bitcast %p : !tt.ptr<f32> -> !tt.ptr<i32>
  %x = tt.load %q {cache = 1} : !tt.ptr<i32> loc("k.py":1:1)
  tt.return
}
"""
    assert reduced(text, lambda it: "tt.load" in it) == (
        "tt.func @k(%q: !tt.ptr<i32>) {\n  %x = tt.load %q : !tt.ptr<i32>\n  tt.return\n}\n"
    )


def test_an_invalid_module_may_stay_invalid():
    text = reduced(MODEL.replace("arith.addf", "arith.addi"), lambda it: "arith.addi" in it)
    assert "arith.addi" in text
    assert "math." not in text


def test_the_result_is_the_same_for_any_number_of_jobs():
    command = ["sh", "-c", '! grep -q "math\\." "$0"', "{}"]
    assert reduced(MODEL, command, jobs=1) == reduced(MODEL, command, jobs=5)


def test_another_error_is_not_the_same_failure():
    script = (
        'if grep -q math.log "$0"; then echo "$0:1:2: error: log"; else echo error: no; fi; exit 1'
    )
    assert "math.log" in reduced(MODEL, ["sh", "-c", script, "{}"])


def test_a_match_is_sought_whatever_the_status_and_the_text_may_come_on_standard_input():
    assert "scf.for" not in reduced(MODEL, ["grep", "-o", "math.log"], match="math.log")


def test_an_original_that_does_not_fail_is_an_error():
    with pytest.raises(irtext.Error, match="does not fail on the original"):
        reduced(MODEL, [sys.executable, "-S", "-c", ""])


def outcome(messages):
    transcript = Transcript(None)
    transcript.read(io.BytesIO(messages.encode()))
    return Outcome(1, (transcript.first_error or transcript.first_line).decode(), False)


@pytest.mark.parametrize(
    ("first", "second", "is_same"),
    [
        ("a:1:2: error: operand #3 of %x in @f", "b:7:8: error: operand #0 of %12 in @g", True),
        ("a:1:2: warning: w\nerror: bad", "error: bad\nerror: worse", True),
        ("Traceback:\n  line 3\nValueError: bad", "Traceback:\nKeyError: bad", False),
        ("error: bad tensor<4xf32>", "error: bad tensor<8xf32>", False),
        ("error: 'arith.addi' op is bad", "error: 'arith.muli' op is bad", False),
        ("it broke", "no such flag", False),
    ],
)
def test_errors_are_compared_without_positions_and_names(first, second, is_same):
    assert outcome(first).is_like(outcome(second)) is is_same
