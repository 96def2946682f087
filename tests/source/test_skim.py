import re
from pathlib import Path

import pytest

import irtext
from check_shortcuts import differing_jobs
from irtext.check import verdict
from irtext.check.linting import Lint
from irtext.check.lints import LINTS
from irtext.diagnostics import Source
from irtext.format import format_file
from irtext.source import file_reader
from irtext.source.skim import skim
from irtext.upgrade import upgrade
from timing.kernels import kernels

ROOT = Path(__file__).parents[2]
CSR = "(i, j) -> (i : dense, j : compressed)"
BLOCKS = "(i, j) -> (i : dense, j floordiv 4 : dense, j mod 4 : {})"
BLOB = '\n{-# dialect_resources: {builtin: {w: "0x020000000100"}} #-}'


def sparse(mapping, shape="8x8"):
    """The tensor's type is put together from parts that the reader knows."""
    alias = f"#e = #sparse_tensor.encoding<{{ map = {mapping} }}>"
    return f'{alias}\n"a.b"() : () -> f32\n"a.b"() : () -> (tensor<{shape}xf32, #e>, f32)'


VALID_BUT_SUSPECT = {
    "narrow-crd-width": sparse(f"{CSR}, crdWidth = 8", "8x257"),
    "uneven-blocks": sparse(BLOCKS.format("dense"), "8x9"),
    "dense-under-nonunique": sparse("(i, j) -> (i : compressed(nonunique), j : dense)"),
    "misinverted-blocks": sparse("(i, j) -> (i floordiv 2 : dense, j : dense, i mod 2 : dense)"),
    "only-batch-levels": sparse("(i, j) -> (i : batch, j : batch)"),
    "singleton-needs-soa": sparse(
        "(i, j, k) -> (i : batch, j : compressed(nonunique), k : singleton)", "8x8x8"
    ),
    "singleton-under-unique": sparse("(i, j) -> (i : compressed, j : singleton)"),
    "empty-structured": sparse(BLOCKS.format("structured[0, 4]")),
    "misplaced-structured": sparse("(i, j) -> (i : dense, j : structured[2, 4])"),
    "omitted-dimension": sparse("(i, j) -> (i floordiv 2 : dense, i mod 2 : dense)"),
    "repeated-mod": sparse(BLOCKS.format("dense, j mod 4 : dense")),
    "repeated-key": sparse(f"{CSR}, posWidth = 8, posWidth = 8"),
    "invalid-buffers": f"""%p = arith.constant dense<[0, 2, 1]> : tensor<3xindex>
        %c = arith.constant dense<0> : tensor<2xindex>
        %v = arith.constant dense<1.0> : tensor<2xf32>
        %t = sparse_tensor.assemble (%p, %c), %v : (tensor<3xindex>, tensor<2xindex>), tensor<2xf32>
            to tensor<2x2xf32, #sparse_tensor.encoding<{{ map = {CSR} }}>>""",
    "unsupported-on-chip": """gpu.module @m [#nvvm.target<chip = "sm_75">] {
        gpu.func @f() { %0 = gpu.cluster_id x  gpu.return } }""",
    "sparse-operand-mismatch": """%n = arith.constant 9 : index
        %m = memref.alloc() : memref<4xf32>
        %t = gpu.create_dn_tensor %m, %n : index into memref<4xf32>""",
    "infinite-literal": "%0 = arith.constant 7.0e4 : f16\n",
    "output-shape-mismatch": """%t = tensor.empty() : tensor<8xf32>
        %0 = tensor.expand_shape %t [[0, 1]] output_shape [4, 2]
            : tensor<8xf32> into tensor<2x4xf32>""",
    "misspelt-dialect": '"sparse_tensr.load"() : () -> ()',
    "missing-resource": "%0 = arith.constant dense_resource<w> : tensor<4xi16>",
    "dead-check": "// RUN: opt %s | FileCheck %s\n// CHECK-NXT: module\nmodule {}",
}
OF_TEXT_THAT_IS_NEVER_SKIMMED = {"unknown-op", "later-syntax"}


def lints(text):
    return [each.lint for each in verdict.check_file(Source(text), lambda _: "warning")[0]]


@pytest.mark.parametrize("name", sorted(LINTS.keys() - OF_TEXT_THAT_IS_NEVER_SKIMMED))
def test_each_lint_is_heard_in_a_chunk_that_can_be_skimmed(name):
    if name == "invalid-buffers":
        pytest.importorskip("ml_dtypes")
    text = VALID_BUT_SUSPECT[name]
    irtext.parse(text, allow_unregistered=True)  # which leaves its spellings in the memos
    assert skim(Source(text))
    with pytest.MonkeyPatch.context() as only_this:
        only_this.setattr(verdict, "LINTS", {name: LINTS[name]})
        assert name in lints(text)


@pytest.mark.parametrize(
    "text",
    [
        f"%0 = arith.constant dense_resource<w> : tensor<4xi16>{BLOB}",
        '"a.b"() : () -> !a.box<#sparse_tensor.encoding<{ map = (i) -> (i : dens) }>>',
        '"a.b"() : () -> !sparse_tensr.box',
        """%m = memref.alloc() : memref<4xf32>
        memref.generic_atomic_rmw %m[] : memref<4xf32> {
        ^bb0(%x: f32): memref.atomic_yield %x : f32 }""",
    ],
)
def test_what_a_plain_parse_lets_pass_is_still_found(text):
    irtext.parse(text, allow_unregistered=True)
    assert len(lints(text)) == 1


def test_a_new_lint_that_asks_for_the_record_gets_one(monkeypatch):
    def every_op(chunk):
        return (chunk.warning("an op", "", (op.start, op.end)) for op in chunk.record.ops)

    monkeypatch.setitem(LINTS, "every-op", Lint("every-op", "", every_op))
    assert lints("module {}") == ["every-op"]


def test_valid_kernels_are_checked_and_upgraded_without_a_record(monkeypatch):
    monkeypatch.setattr(file_reader, "read_record", None)
    monkeypatch.setattr("irtext.upgrade.read_record", None)
    text = "".join(kernels(300)) + sparse(CSR)
    assert lints(text) == []
    assert upgrade(Source(text)).text == text


def test_the_shortcuts_change_no_result():
    examples = (ROOT / "tests/upgrade/examples.diff").read_text()
    old = re.sub(r"(?m)^\+.*\n|^[- ]", "", examples)
    files = sorted(ROOT.glob("lit_tests/**/*.mlir"))[::100]
    texts = [*re.split(r"(?m)^===.*\n", old), *(path.read_text() for path in files)]
    assert [(text, jobs) for text in texts if (jobs := list(differing_jobs(text)))] == []


def test_a_line_is_respaced_although_its_like_was_right():
    line = "%{} = arith.constant 1 : i32\n"
    text = "".join(map(line.format, "abc"))
    assert format_file(Source(text.replace("b = arith.constant", "b = arith.constant "))) == text
