"""CHECK lines are upgraded around their patterns, or else listed."""

import subprocess
from pathlib import Path

import pytest

import score_upgraded_checks
from irtext.diagnostics import Source
from irtext.upgrade import upgrade

WITH_PASS = "// RUN: my-opt --fuse %s | FileCheck %s\n"
ROUND_TRIP = "// RUN: my-opt %s | my-opt | FileCheck %s\n"
RESHAPE = "tosa.reshape %[[X]]{} : (tensor<6xf32>{}) -> tensor<2x3xf32>"
OLD_RESHAPE = RESHAPE.format(" {new_shape = array<i64: 2, 3>}", "")
NAME = "[-a-zA-Z0-9_]+"


def lines(*checks):
    return "".join(f"// {each}\n" for each in checks)


def outcome(checks, run=WITH_PASS, release=None):
    result = upgrade(Source(run + checks), release)
    assert upgrade(Source(result.text), release).text == result.text
    return result.text.removeprefix(run), [each.severity for each in result.remarks]


@pytest.mark.parametrize(
    ("old", "new"),
    [
        (
            "CHECK: %[[P:.+]] = tensor.pack %{{.*}}",
            "CHECK: %[[P:.+]] = linalg.pack %{{.*}}",
        ),
        ("CHECK-NOT: tensor.unpack", "CHECK-NOT: linalg.unpack"),
        ("CHECK-NOT: linalg.init_tensor", "CHECK-NOT: tensor.empty"),
        ("CHECK-COUNT-2: {{.*}}arith.maxf{{.*}}", "CHECK-COUNT-2: {{.*}}arith.maximumf{{.*}}"),
        ("CHECK-DAG: linalg.init_tensor [%[[N]], 4]", "CHECK-DAG: tensor.empty(%[[N]])"),
        ("CHECK{LITERAL}: tensor.pack %a [[0]]", "CHECK{LITERAL}: linalg.pack %a [[0]]"),
        ("CHECK: 'math.abs' op requires", "CHECK: 'math.absf' op requires"),
        ('CHECK: "tosa.add"(%[[A]], %{{.*}})', "CHECK: tosa.add %[[A]], %{{.*}}"),
        ("CHECK: #map0 = affine_map<(d0)", "CHECK: #map = affine_map<(d0)"),
        (
            "CHECK: [[T:%.*]] = bufferization.to_memref [[A:%.*]] : memref<4xf32>",
            "CHECK: [[T:%.*]] = bufferization.to_buffer [[A:%.*]] : tensor<4xf32> to memref<4xf32>",
        ),
        (
            r"CHECK: tensor.expand_shape %[[A]] {{\[\[}}0, 1]] : tensor<6xi8> into tensor<2x3xi8>",
            r"CHECK: tensor.expand_shape %[[A]] {{\[\[}}0, 1]] output_shape [2, 3] : tensor<6xi8> "
            "into tensor<2x3xi8>",
        ),
        (
            "CHECK: linalg.fill(%[[V:.*]],\n// CHECK-SAME: %[[M]]) : f32, memref<4xf32>",
            "CHECK: linalg.fill ins(%[[V:.*]] :\n// CHECK-SAME: f32) outs(%[[M]] : memref<4xf32>)",
        ),
        (
            'CHECK: #[[$E:.+]] = #sparse_tensor.encoding<{ lvlTypes = [ "dense" ] }>',
            "CHECK: #[[$E:.+]] = #sparse_tensor.encoding<{ map = (d0) -> (d0 : dense) }>",
        ),
        (
            'CHECK: "stablehlo.reverse"(%[[A]]) {dimensions = dense<0> : tensor<1xi64>} '
            ": (tensor<2xf32>) -> tensor<2xf32>",
            "CHECK: stablehlo.reverse %[[A]], dims = [0] : tensor<2xf32>",
        ),
        (
            "CHECK: scf.parallel (%[[I:.*]]) = (%[[A]]) to (%[[B]]) step (%[[B]]) {\n"
            "// CHECK: scf.yield",
            "CHECK: scf.parallel (%[[I:.*]]) = (%[[A]]) to (%[[B]]) step (%[[B]]) {\n"
            "// CHECK: scf.reduce",
        ),
    ],
)
@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_an_old_spelling_is_rewritten_around_the_patterns(old, new, line_end):
    old, new = (lines(each).replace("\n", line_end) for each in (old, new))
    assert outcome(old) == (new, [])


@pytest.mark.parametrize(
    "check",
    [
        "CHECK: vector.extract %[[V]][0] : vector<4xf32>",
        r"CHECK: tensor.expand_shape %[[A]] {{\[\[}}0, 1]] {{.*}} : tensor<1xi8> into !t",
        "CHECK: tensor.expand_shape %[[A]] {{.*}}\n// CHECK-SAME: : tensor<6xi8> into",
        "CHECK: tensor.expand_shape %[[A]]\n// CHECK-SAME: [0], [1]\n// CHECK-SAME: : !a into !b",
        "CHECK: tensor.expand_shape %[[A]] {{\\[}}[0, 1]]\n// CHECK-SAME: : !a into !b",
        "CHECK: bufferization.to_tensor %[[M]] : memref<4xf32>",
        "CHECK: tosa.mul %{{.*}}, %{{.*}} : (",
        "CHECK: !llvm.ptr<{{.*}}>",
        "CHECK: %{{.*}} = load %[[P]]",
        "CHECK-NOT: linalg.conv",
        "CHECK: my_tensor.pack",
        "OTHER: tensor.pack",
        "COM: CHECK: tensor.pack",
    ],
)
def test_what_may_match_todays_text_stays(check):
    assert outcome(lines(check)) == (lines(check), [])


@pytest.mark.parametrize(
    ("check", "reason"),
    [
        ("CHECK-NOT: linalg.tiled_loop", "can no longer fail"),
        ("CHECK-NOT: vector.splat", "'vector.broadcast'"),
        ("CHECK: vector.reshape %[[V]]", "removed in LLVM 20"),
        ("CHECK: tosa.reshape %[[X]] {new_shape = {{.*}}}", "tosa.const_shape"),
        ("CHECK: linalg.fill(%[[V]], %[[M]])", "ins("),
        ("CHECK-SAME: pointerBitWidth = 32", "'pointerBitWidth'"),
        ("RUN: my-opt %s | FileCheck %s --implicit-check-not=tensor.pack", "'linalg.pack'"),
    ],
)
def test_a_stale_line_that_cannot_be_rewritten_is_listed(check, reason):
    text = WITH_PASS + lines(check)
    result = upgrade(Source(text))
    (remark,) = result.remarks_after
    assert (result.text, remark.severity, remark.line) == (text, "error", 2)
    assert reason in remark.message


def test_each_prefix_of_the_run_lines_counts():
    run = "// RUN: my-opt %s \\\n// RUN:   | FileCheck %s --check-prefixes=A,B-C\n"
    old = lines("A: tensor.pack", "B-C-NEXT: tensor.pack", "CHECK: tensor.pack")
    assert outcome(old, run) == (old.replace("tensor", "linalg", 2), [])


def test_the_age_of_the_code_settles_what_a_line_leaves_open():
    old = lines("CHECK: vector.extract %[[V]][0] : vector<4xf32>", "CHECK: %{{.*}} = load %[[M]][]")
    new = old.replace(": vector<", ": f32 from vector<").replace("load", "memref.load")
    assert outcome(old, release=14) == (new, [])
    assert outcome(f"{old}func private @f()\n") == (f"{new}func.func private @f()\n", [])


def test_the_words_of_llvm_ir_are_no_ops():
    checks = lines("CHECK: %{{.*}} = load float")
    run = "// RUN: mlir-translate --mlir-to-llvmir %s | FileCheck %s\n"
    assert outcome(checks, run, release=13) == (checks, [])


def test_a_new_op_gets_a_line_of_its_own_if_no_pass_runs():
    shape = "tosa.const_shape {values = dense<[2, 3]> : tensor<2xindex>} : () -> !tosa.shape<2>"
    new = lines(
        f"CHECK-NEXT: %[[SHAPE:{NAME}]] = {shape}",
        "CHECK-NEXT: " + RESHAPE.format(", %[[SHAPE]]", ", !tosa.shape<2>"),
    )
    assert outcome(lines(f"CHECK-NEXT: {OLD_RESHAPE}"), ROUND_TRIP) == (new, [])


def test_a_new_op_is_left_unchecked_if_a_pass_may_move_it():
    new = "CHECK:      " + RESHAPE.format(", %{{" + NAME + "}}", ", !tosa.shape<2>")
    assert outcome(lines(f"CHECK-NEXT: {OLD_RESHAPE}")) == (lines(new), ["warning"])


def test_a_new_op_shifts_the_numbers_of_later_values():
    new, remarks = outcome(lines(f"CHECK: %0 = {OLD_RESHAPE}", "CHECK: return %0"))
    assert (new.splitlines()[-1], remarks) == ("// CHECK: return %[[V0]]", ["warning"])


def test_an_encoding_in_a_type_is_now_an_alias():
    old = 'CHECK: tensor<4xf32, #sparse_tensor.encoding<{ lvlTypes = [ "dense" ] }>>'
    assert outcome(lines(old)) == (lines("CHECK: tensor<4xf32, #sparse{{[0-9]*}}>"), ["warning"])


def test_a_map_as_a_layout_is_now_strided_if_a_line_shows_it_and_else_listed():
    use = "CHECK: memref.dealloc %[[M]] : memref<4xf32, #map>"
    old = lines("CHECK: #map = affine_map<(d0) -> (d0 * 2)>", use)
    assert outcome(old, release=15) == (lines(use.replace("#map", "strided<[2]>")), [])
    assert outcome(lines(use), release=15) == (lines(use), ["error"])


def test_names_that_the_printer_now_chooses_otherwise_are_captured():
    old = lines("CHECK: %0 = memref.alloc()", "CHECK: %1 = memref.load %0[%arg0]")
    new = lines(
        f"CHECK: %[[V0:{NAME}]] = memref.alloc()",
        f"CHECK: %[[V1:{NAME}]] = memref.load %[[V0]][%arg0]",
    )
    assert outcome(old) == (new, [])


@pytest.mark.parametrize(("program", "release"), [("tosa/ranks", 16), ("tosa/layout", 19)])
def test_a_test_of_an_old_releases_output_passes_again(program, release, reference_tool, tmp_path):
    text = (Path(__file__).with_name("programs") / f"{program}.mlir").read_text()
    old = subprocess.check_output([reference_tool(f"mlir-opt-{release}")], input=text, text=True)
    test = tmp_path / "test.mlir"
    for style in (score_upgraded_checks.generated, score_upgraded_checks.pasted):
        test.write_text(upgrade(Source(ROUND_TRIP + lines(*style(old)) + text)).text)
        new = subprocess.check_output([reference_tool("mlir-opt-22"), test])
        assert subprocess.run([reference_tool("FileCheck-22"), test], input=new).returncode == 0
