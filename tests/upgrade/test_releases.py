"""What depends on the release that a text was written for."""

import subprocess

import pytest

import irtext
from irtext.diagnostics import Source
from irtext.upgrade import upgrade

MARK = " // upgraded for LLVM 22"
OLD_TEXT = "func private @old()\n"
SWAP = "{permutation_map = affine_map<(i, j) -> (j, i)>}"


def function(arguments, body):
    return f"func.func @f({arguments}) {{\n  {body}\n  return\n}}\n"


def atomic(kind, rest=""):
    update = f'"memref.atomic_rmw"(%x, %m) {{kind = {kind} : i64}} : (i8, memref<i8>) -> i8'
    return function("%x: i8, %m: memref<i8>", f"%r = {update}{rest}")


def read(mask, vector, *, is_upgraded=False):
    op = (
        f"%r = vector.transfer_read %m[%i, %i], %p, %k {SWAP} : memref<?x?xi8>, vector<{vector}xi8>"
    )
    if is_upgraded:
        types = f"vector<{mask}xi1> to vector<{mask[::-1]}xi1>"
        op = f"%mask = vector.transpose %k, [1, 0] : {types}\n  {op.replace('%k', '%mask')}{MARK}"
    return function(f"%m: memref<?x?xi8>, %i: index, %p: i8, %k: vector<{mask}xi1>", op)


def convolution(layout, sizes="?x?"):
    image, weights, out = (f"memref<{each}xf32>" for each in ("1x5x3x4x4", "{}x3x1x1", "1x5x2x4x4"))
    weights = weights.format(sizes)
    op = f"linalg.conv_2d_ngchw_{layout} ins(%a, %w : {image}, {weights}) outs(%b : {out})"
    return function(f"%a: {image}, %w: {weights}, %b: {out}", op)


def dot(name="linalg.dot", body=""):
    op = f"%r = {name} ins(%a, %a : tensor<2xi1>, tensor<2xi1>) outs(%b : tensor<i1>){body}"
    return function("%a: tensor<2xi1>, %b: tensor<i1>", f"{op} -> tensor<i1>")


XOR_OF_PRODUCTS = dot(
    "linalg.generic {indexing_maps = [affine_map<(d0) -> (d0)>, affine_map<(d0) -> (d0)>, "
    'affine_map<(d0) -> ()>], iterator_types = ["reduction"]}',
    """ {
  ^bb0(%in: i1, %in_1: i1, %out: i1):
    %bit = arith.andi %in, %in_1 : i1
    %bit_1 = arith.xori %out, %bit : i1
    linalg.yield %bit_1 : i1
  }""",
)
each_change = pytest.mark.parametrize(
    ("release", "old", "new"),
    [
        pytest.param(15, dot(), XOR_OF_PRODUCTS, id="sum"),
        pytest.param(16, read("2x2", "2x2"), read("2x2", "2x2", is_upgraded=True), id="mask"),
        pytest.param(18, convolution("fgchw"), convolution("gfchw"), id="filter"),
        pytest.param(22, atomic(2), atomic(3, MARK), id="kind"),
    ],
)


def outcome(text, release=None):
    result = upgrade(Source(text), release)
    return result.text, [remark.severity for remark in result.remarks]


@each_change
@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_an_op_from_before_the_change_is_rewritten_once(release, old, new, line_end):
    old, new = old.replace("\n", line_end), new.replace("\n", line_end)
    assert outcome(old, release - 1) == outcome(new, release - 1) == outcome(new) == (new, [])


@each_change
def test_an_op_from_after_the_change_stays(release, old, new):
    assert outcome(old, release) == (old, [])


@each_change
def test_without_a_release_a_chunk_that_shows_its_age_is_left_whole(release, old, new):
    result = upgrade(Source(f"{OLD_TEXT}// -----\n{OLD_TEXT}{old}"))
    assert result.text == f"func.{OLD_TEXT}// -----\n{OLD_TEXT}{old}"
    (remark,) = result.remarks_after
    assert (remark.severity, remark.line) == ("error", 5)
    assert f"changed in LLVM {release}" in remark.message
    assert "--from" in remark.message


@each_change
def test_without_a_release_a_chunk_that_is_valid_today_gets_a_warning(release, old, new):
    assert outcome(old) == (old, ["warning"])


def test_a_check_line_for_an_op_that_keeps_its_meaning_in_another_form_is_listed():
    check = "// CHECK: linalg.conv_2d_ngchw_fgchw ins\n"
    assert outcome(check + convolution("fgchw"), 17) == (check + convolution("gfchw"), ["error"])


def test_an_op_that_was_removed_shows_the_age_too():
    assert outcome(atomic(2, "\n  linalg.range"))[1] == ["error"]
    assert "--from" in upgrade(Source(atomic(2, "\n  linalg.range"))).remarks[0].message


@pytest.mark.parametrize(
    ("old", "new"),
    [
        (read("2x3", "2x3"), read("2x3", "2x3", is_upgraded=True)),
        (read("3x2", "2x3"), read("3x2", "2x3")),
        (convolution("fgchw", "5x2"), convolution("gfchw", "5x2")),
        (convolution("fgchw", "2x?"), convolution("fgchw", "2x?")),
        (atomic(1), atomic(1)),
    ],
)
@pytest.mark.parametrize("release", [None, 15])
def test_an_op_that_has_only_one_reading_needs_no_release(old, new, release):
    assert outcome(OLD_TEXT + old, release) == (f"func.{OLD_TEXT}{new}", [])


@pytest.mark.parametrize(
    ("rest", "new_rest"),
    [
        ("  // why", f"{MARK}  // why"),
        (" loc(unknown)", f" loc(unknown){MARK}"),
        (" %c = arith.constant 1 : i8", f"{MARK}\n %c = arith.constant 1 : i8"),
    ],
)
def test_the_mark_keeps_what_follows_the_op(rest, new_rest):
    new = atomic(3, new_rest)
    assert outcome(atomic(2, rest), 21) == outcome(new, 21) == (new, [])


@pytest.mark.parametrize(
    ("release", "old", "expected"),
    [(14, dot(), "arith.addi"), (15, read("2x2", "2x2"), "vector.transpose")],
)
def test_the_generic_form_keeps_its_meaning_too(release, old, expected, reference_tool, mlir_opt):
    command = [reference_tool(f"mlir-opt-{release}"), "--mlir-print-op-generic"]
    written = old.replace("func.func", "func") if release == 14 else old
    new, remarks = outcome(subprocess.check_output(command, input=written, text=True), release)
    assert (remarks, outcome(new, release)) == ([], (new, []))
    assert mlir_opt(new).returncode == 0
    assert str(irtext.parse(new)).count(expected) == 1


def test_a_function_of_the_old_runner_is_renamed_only_for_a_release_that_had_it():
    call = function("", "call @print_flops() : () -> ()")
    text = f"func.func private @print_flops()\n{call}"
    assert outcome(text, 14) == (text.replace("print_flops", "printFlops"), [])
    assert (outcome(text), outcome(text, 15)) == ((text, ["error"]), (text, []))
    own = call.replace("@f", "@print_flops")
    assert outcome(own, 14) == outcome(own) == (own, [])


@pytest.mark.parametrize("release", [None, 16])
def test_each_of_llvms_dialects_that_irtext_lacks_is_listed_unless_the_text_is_todays(release):
    text = function("", 'omp.barrier\n  omp.flush\n  "async.yield"() : () -> ()\n  own.op')
    remarks = upgrade(Source(text), release).remarks
    assert [(each.severity, each.line) for each in remarks] == [("error", 2), ("error", 4)]
    assert "'omp.barrier'" in remarks[0].message
    assert outcome(text, 22) == (text, [])


@pytest.mark.parametrize(
    ("text", "news"),
    [
        ("spv.module Logical GLSL450 {\n  spv.Return\n}", "'spv' to 'spirv'"),
        ('"spv.Return"() : () -> ()', "'spv' to 'spirv'"),
        ("func.func private @f(!spv.ptr<f32, Input>)", "'spv' to 'spirv'"),
        ("module attributes {spv.entry_point_abi = {}} {}", "'spv' to 'spirv'"),
        ("mesh.mesh @m(shape = 2)", "'mesh' to 'shard'"),
        ("%p = polynomial.constant 1 : i8", "removed the dialect 'polynomial'"),
    ],
)
def test_a_dialect_that_was_renamed_or_removed_is_listed(text, news):
    (remark,) = upgrade(Source(text)).remarks
    assert remark.severity == "error"
    assert news in remark.message
    assert outcome(text, 22) == (text, [])


def test_a_name_that_only_looks_like_such_a_dialect_is_not():
    text = '// spv.Return\nfunc.func private @mesh.x(%spv.y: i8) loc("mesh.py":1:1)'
    assert outcome(text) == (text, [])


@pytest.mark.parametrize("release", [12, 23, "16", 16.0])
def test_a_release_that_irtext_does_not_cover_is_refused(release):
    with pytest.raises(irtext.Error, match="from 13 to 22"):
        upgrade(Source(""), release)
