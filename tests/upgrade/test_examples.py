"""Each example in examples.diff starts with `=== N: title`, where N is a release that has it."""

import re
import subprocess
from pathlib import Path

import pytest

import irtext
import list_changes
from irtext.check.verdict import check_chunk
from irtext.core.context.registry import find_dialect, find_op
from irtext.diagnostics import Source
from irtext.history import CHANGES
from irtext.upgrade import upgrade
from irtext.upgrade.rules import RULES

PACKAGED_RELEASES = (13, 14, 15, 16, 19)


def side(diff, sign):
    return "".join(line[1:] for line in diff.splitlines(True) if line[0] in f" {sign}")


EXAMPLES = {
    title: (int(release), side(diff, "-"), side(diff, "+"))
    for release, title, diff in re.findall(
        r"(?ms)^=== (\d+): (.*?)\n(.*?)(?=^===|\Z)",
        Path(__file__).with_name("examples.diff").read_text(),
    )
}


@pytest.mark.parametrize("title", EXAMPLES)
def test_the_old_text_becomes_the_new_which_then_stays(title):
    _, old, new = EXAMPLES[title]
    result = upgrade(Source(old))
    assert result.text == new
    assert [remark for remark in result.remarks if "NaN" not in remark.message] == []
    assert upgrade(Source(new)).text == new


@pytest.mark.parametrize("title", ["reductions of a parallel loop", "output shapes", "gpu"])
def test_new_and_erased_lines_follow_the_line_ends_of_the_file(title):
    _, old, new = EXAMPLES[title]
    assert upgrade(Source(old.replace("\n", "\r\n"))).text == new.replace("\n", "\r\n")


@pytest.mark.parametrize("release", [*PACKAGED_RELEASES, 22])
def test_mlir_opt_accepts_the_text_of_its_release(release, reference_tool):
    texts = [
        new if release == 22 else old
        for written_for, old, new in EXAMPLES.values()
        if release in (22, written_for)
    ]
    command = [reference_tool(f"mlir-opt-{release}"), "--split-input-file"]
    run = subprocess.run(command, input="// -----\n".join(texts), capture_output=True, text=True)
    assert texts
    assert (run.returncode, run.stderr) == (0, "")


def test_the_table_and_the_rules_name_each_other():
    assert {change.rule for change in CHANGES} - {""} == set(RULES)


def test_old_names_are_gone_and_each_successor_exists():
    for change in CHANGES:
        for old, new in change.ops.items():
            assert old == new or not find_op(old)
            dialect = new and find_dialect(new.partition(".")[0])
            assert not dialect or dialect.partial or find_op(new), new


def test_the_manual_lists_the_table():
    page = list_changes.PAGE.read_text(encoding="utf-8")
    assert "`arith.maxf` → `arith.maximumf`" in page
    assert list_changes.with_listing(page) == page


def in_function(body):
    arguments = "%x: f32, %t: tensor<4xf32>, %m: memref<4xf32>, %v: vector<4xf32>"
    return f"func.func @f({arguments}) {{\n  {body}\n  return\n}}\n"


def hints_for(text):
    with pytest.raises(irtext.Error) as raised:
        irtext.verify(irtext.parse(text))
    return {raised.value.diagnostics[0].hint, check_chunk(Source(text)).errors[0].hint}


@pytest.mark.parametrize(
    ("old", "news"),
    [
        ("%r = addf %x, %x : f32", "'arith.addf'"),
        ("%r = constant 1 : i32", "'arith.constant'"),
        ("builtin.module { func @g() }", "'func.func'"),
        ('%r = "arith.maxf"(%x, %x) : (f32, f32) -> f32', "'arith.maximumf'"),
        ("%r = bufferization.to_memref %t : memref<4xf32>", "'bufferization.to_buffer'"),
        ("%r = bufferization.to_tensor %m : memref<4xf32>", "both types"),
        ("%r = tensor.expand_shape %t [[0, 1]] : tensor<4xf32> into tensor<2x2xf32>", "output_sh"),
        ("%r = vector.extract %v[0] : vector<4xf32>", "from"),
        ('%r = vector.reduction "add", %v : vector<4xf32> into f32', "<add>"),
        ("linalg.fill(%x, %m) : f32, memref<4xf32>", "ins("),
        ("scf.reduce(%x) : f32 {}", "a region for each"),
        (
            "linalg.map ins(%m : memref<4xf32>) outs(%m : memref<4xf32>)"
            " (%e: f32) { linalg.yield %e : f32 }",
            "for the output too",
        ),
    ],
)
def test_an_old_op_gets_a_hint(old, news):
    (hint,) = hints_for(in_function(old))
    assert news in hint
    assert hint.endswith("run irtext upgrade")


def test_an_op_without_a_successor_gets_the_reason():
    assert hints_for(in_function("linalg.tiled_loop")) == {
        "LLVM 15 removed it: write an 'scf.for' or an 'scf.forall'"
    }


@pytest.mark.parametrize(
    "faulty",
    [
        "%r = vector.extract %v[0] : f32 of vector<4xf32>",
        "%r = bufferization.to_tensor %m : memref<4xf32> to tensor<4xf33>",
        "%r = tensor.expand_shape %t [[0, 1]] output_shape [2, 2] : tensor<4xf32> to f32",
        "%r = constant @f : 3",
    ],
)
def test_a_slip_in_todays_syntax_is_not_blamed_on_age(faulty):
    assert not any("upgrade" in (hint or "") for hint in hints_for(in_function(faulty)))


@pytest.mark.parametrize(
    ("old", "new", "warning"),
    [
        (
            "%r = vector.reduction <maxf>, %v : vector<4xf32> into f32",
            "%r = vector.reduction <maxnumf>, %v : vector<4xf32> into f32",
            "NaN",
        ),
        ("%r = arith.maxf %x, %x : f32", "%r = arith.maximumf %x, %x : f32", "'maxnumf'"),
        (
            '%r = "arith.minf"(%x, %x) : (f32, f32) -> f32',
            '%r = "arith.minimumf"(%x, %x) : (f32, f32) -> f32',
            "'minnumf'",
        ),
        (
            "%r = bufferization.alloc_tensor() {a, bufferization.escape = [false]} : tensor<f32>",
            "%r = bufferization.alloc_tensor() {a} : tensor<f32>",
            "no longer frees",
        ),
    ],
)
def test_a_change_that_may_matter_comes_with_a_warning(old, new, warning):
    result = upgrade(Source(in_function(old)))
    (remark,) = result.remarks
    assert (result.text, remark.severity, remark.line) == (in_function(new), "warning", 2)
    assert warning in remark.message


def test_a_short_name_in_an_unknown_op_is_that_of_std_only_among_others():
    own = "own.kernel {\n  %0 = constant 1 : i32\n}\n"
    assert upgrade(Source(own)).text == own
    assert "arith.constant" in upgrade(Source(f"{own}func private @f()\n")).text


def test_a_chunk_that_is_meant_to_fail_is_upgraded_on_the_same_lines_and_not_judged():
    body = "%r = tensor.expand_shape %t [[0, 1]] : tensor<4xf32> into tensor<?x3xf64>"
    text = in_function(f"// expected-error @+1 {{{{element}}}}\n  {body}")
    result = upgrade(Source(text))
    assert "output_shape [%size, 3]" in result.text
    assert (result.text.count("\n"), result.remarks) == (text.count("\n"), ())


def test_a_test_of_a_passes_error_must_be_valid_after_the_upgrade():
    expectation = "// expected-error @+1 {{cannot be vectorized}}"
    body = f"{expectation}\n%r = math.abs %x : f32\n%s = gpu.subgroup_reduce max %x : (f32) -> f32"
    result = upgrade(Source(in_function(body)))
    assert "math.absf" in result.text
    assert [(each.severity, each.line) for each in result.remarks] == [("error", 4)]


def test_a_test_of_todays_message_for_an_old_op_is_left_alone():
    text = in_function("%r = arith.maxf %x, %x : f32 // expected-error {{'arith.maxf' is unknown}}")
    result = upgrade(Source(text))
    assert (result.text, result.remarks) == (text, ())


@pytest.mark.parametrize(
    "old",
    [
        "%r = linalg.init_tensor [4, // rows\n 2] : tensor<4x2xf32>",
        "linalg.fill(%x, // rows\n %m) : f32 // a, b\n , memref<4xf32>",
        "%r = memref.alloc() : memref<4xf32, offset: 2, // rows\n strides: [1]>",
    ],
)
def test_a_comment_within_what_is_replaced_is_kept(old):
    result = upgrade(Source(in_function(old)))
    assert re.findall("//.*", result.text) == re.findall("//.*", old)
    assert result.remarks == ()


def test_a_list_under_the_old_key_for_debug_expressions_is_left_alone():
    text = "llvm.mlir.global external @g() {dbg_expr = []} : i32"
    assert upgrade(Source(text)).text == text
