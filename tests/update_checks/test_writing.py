"""The checks that are written for a given output. No RUN line is run here."""

import shlex
import subprocess
from difflib import ndiff
from pathlib import Path

import pytest
from filecheck.matcher import Matcher
from filecheck.options import parse_argv_options

from irtext.diagnostics import Error, Source
from irtext.lit.run_lines import Call
from irtext.update_checks import write_checks
from irtext.update_checks.outputs import Output

RUN = "// RUN: my-opt %s | FileCheck %s\n"
TEST = f"""{RUN}
func.func @f(%left: i1, %right: i1) -> i1 {{
  %both = arith.andi %left, %right : i1
  return %both : i1
}}

func.func @g() {{
  return
}}
"""
OUTPUT = """module {
  func.func @f(%arg0: i1, %arg1: i1) -> i1 {
    %0 = arith.andi %arg0, %arg1 : i1
    %1 = arith.xori %0, %arg0 : i1
    %2 = arith.xori %1, %0 : i1
    return %2 : i1
  }
  func.func @g() {
    return
  }
}
"""
AWKWARD = """#layout = #npu.layout<{{1, 2}}, [[3]]>
!port = !npu.port<"RUN: x // ----- END. CHECK-NOT: y">
npu.unit @outer attributes {note = "expected-error {{z}}", at = {"/src/t.mlir":7}} {
  npu.kernel @k(%run: !port, %byte: i8) {
    %0:2 = npu.loop %0#1, %late[%run] {map = #layout}
    %late = npu.mix %byte {COMBINE, CHECK}
    npu.br ^bb1(%0#0 : i8)
  ^bb1(%1: i8):  // pred: ^bb0
    npu.stop \n  }
}
// -----
module {
  module {
    npu.kernel @k_2
    npu.kernel @k loc(#loc1)
  }
}
#loc1 = loc("k")
\tpears\t
15 apples\x1b[0m
"""


def write(test, *outputs, overwrite=False):
    """Each output is a text, or a pair of one and FileCheck's flags."""
    pairs = [(each, "") if isinstance(each, str) else each for each in outputs]
    found = [
        Output(text, Call(("FileCheck", *flags.split()), 0), "/work", {}) for text, flags in pairs
    ]
    return write_checks(Source(test, "/src/t.mlir"), found, overwrite=overwrite)[0]


def changes(old, new):
    lines = ndiff(old.splitlines(), new.splitlines())
    return [" ".join(line.split()) for line in lines if line[0] in "+-"]


@pytest.fixture(params=["filecheck", "FileCheck-22"])
def passes(request, tmp_path, reference_tool):
    def run(test, output, flags=""):
        (tmp_path / "test").write_text(test)
        (tmp_path / "output").write_text(output)
        words = [str(tmp_path / "test"), f"--input-file={tmp_path}/output", *shlex.split(flags)]
        if request.param == "filecheck":
            return Matcher.from_opts(parse_argv_options(["filecheck", *words])).run() == 0
        return subprocess.run([reference_tool(request.param), *words]).returncode == 0

    return run


@pytest.mark.parametrize(
    "flags",
    ["", "--enable-var-scope", "--match-full-lines", "--match-full-lines --strict-whitespace"],
)
@pytest.mark.parametrize("output", [OUTPUT, AWKWARD], ids=["plain", "awkward"])
def test_the_checks_pass_and_are_written_the_same_again(passes, output, flags):
    written = write(TEST, (output, flags))
    assert passes(written, output, flags)
    assert write(written, (output, flags)) == written


def test_names_do_not_hide_a_line_from_filecheck(passes):
    output = "npu.func @f(%compare: i1, %trunc: i1, %a: i1) {\n  npu.use %trunc, %a\n}\n"
    written = write(TEST, (output, "--check-prefix=A"))
    assert passes(written, output, "--check-prefix=A")
    assert not passes(written, output.replace("%trunc, %a", "%a, %trunc"), "--check-prefix=A")


def test_output_cannot_become_a_directive_of_another_tool():
    written = write(TEST, AWKWARD).removeprefix(RUN)
    for directive in ("RUN:", "END.", "// -----", "CHECK-NOT:", "expected-error", "/work"):
        assert directive not in written


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("%1, %0", "%0, %1"),
        ("andi", "ori"),
        ("%0 : i1", "%0 : i16"),
        ("    return\n", "    llvm.return\n"),
        ("    return\n", "    return %0\n"),
        ("    return\n", "    npu.sync\n    return\n"),
    ],
)
def test_another_output_fails(passes, old, new):
    assert not passes(write(TEST, OUTPUT), OUTPUT.replace(old, new))


def test_other_names_and_another_checkout_pass(passes):
    moved = AWKWARD.replace("%late", "%7").replace("#layout", "#l2").replace("^bb1", "^bb9")
    moved = moved.replace("#loc1", "#loc5")
    assert passes(write(TEST, AWKWARD), moved.replace('/src/t.mlir":7', '/home/t.mlir":70'))


def test_captures_have_the_names_of_the_test_or_of_their_op():
    assert "%[[XORI:[^ ]+]] = arith.xori %[[BOTH]], %[[LEFT]]" in write(TEST, OUTPUT)


def test_one_op_more_renames_nothing():
    written = write(TEST, OUTPUT).replace("XORI_1", "MINE")
    longer = OUTPUT.replace("    %1 =", "    %9 = arith.xori %0, %0 : i1\n    %1 =")
    assert changes(written, write(written, longer)) == [
        "+ //| CHECK-NEXT: %[[XORI_1:[^ ]+]] = arith.xori %[[BOTH]], %[[BOTH]] : i1{{$}}"
    ]


def test_a_changed_op_leaves_its_users_alone():
    written = write(TEST, OUTPUT)
    assert len(changes(written, write(written, OUTPUT.replace("xori %0", "ori %0")))) == 2


def test_an_op_that_becomes_like_the_next_does_not_take_its_name():
    output = OUTPUT.replace("xori %1, %0", "xori %arg0, %0")
    written = write(TEST, output)
    assert len(changes(written, write(written, output.replace("%0, %arg0", "%arg0, %0")))) == 2


def test_checks_stand_above_their_function_and_keep_the_order_of_the_output(passes):
    test = RUN + "".join(f"npu.func @{name}() {{\n}}\n" for name in "abc")
    output = "".join(f"npu.func @{name}() {{\n}}\n" for name in ("c", "a", "new", "b"))
    written = write(test, output)
    heads = [line.split(": ")[-1][9:-4] + line[0] for line in written.splitlines() if "@" in line]
    assert heads == ["@c/", "@a/", "@an", "@new/", "@b/", "@bn", "@cn"]
    assert passes(written, output)


def test_run_lines_share_a_prefix_where_they_agree(passes):
    a = OUTPUT, "--check-prefixes=CHECK,A"
    b = OUTPUT.replace("%1, %0", "%0, %1"), "--check-prefixes=CHECK,B"
    labels = [line.split()[1] for line in write(TEST, a, b).splitlines() if "LABEL" in line]
    assert labels == ["A-LABEL:", "B-LABEL:", "CHECK-LABEL:"]
    assert passes(write(TEST, a, b), *b)
    agreeing = write(write(TEST, a, b), a, (OUTPUT, b[1]))
    assert "A-LABEL" not in agreeing
    assert passes(agreeing, *a)


def test_run_lines_that_differ_need_prefixes_of_their_own():
    with pytest.raises(Error, match=r"t.mlir:3:1: error: the RUN lines that share CHECK differ"):
        write(TEST, OUTPUT, OUTPUT.replace("andi", "ori"))


def test_the_checks_of_a_run_line_that_is_gone_go_too():
    assert write(write(TEST, (OUTPUT, "--check-prefix=OLD")), OUTPUT) == write(TEST, OUTPUT)


@pytest.mark.parametrize("before", ["func.func @f", "  return %both", "\nfunc.func @g"])
def test_a_function_with_hand_written_checks_gets_no_others(passes, before):
    test = TEST.replace(before, f"// CHECK: func @f\n{before}")
    written = write(test, OUTPUT)
    assert [line for line in written.splitlines() if "//|" not in line] == test.splitlines()
    assert "andi %[[" not in written
    assert "CHECK-LABEL: func.func @g() {" in written
    assert passes(written, OUTPUT)
    assert write(written, OUTPUT, overwrite=True) == write(TEST, OUTPUT)


def test_lines_that_a_user_adds_stay():
    added = "// CHECK-NOT: npu\n//| TODO: a table\n//| a | b |\n"
    test = write(TEST, OUTPUT).replace(
        "func.func @g() {\n  return", added + "func.func @g() {\n  return"
    )
    assert added in write(test, OUTPUT)
    assert "CHECK-LABEL: func.func @g" in write(test, OUTPUT)


def test_a_lone_check_not_keeps_covering_all_the_output():
    test = f"{TEST}// CHECK-NOT: memref.alloc\n"
    assert write(test, OUTPUT) == test


def test_an_expectation_keeps_its_distance():
    test = TEST.replace("func.func @g", "// expected-remark @+2 {{hi}}\n// CHECK: @g\nfunc.func @g")
    assert "}\n// expected-remark @+2 {{hi}}\n//\nfunc.func @g" in write(
        test, OUTPUT, overwrite=True
    )


def test_a_file_keeps_the_way_it_was_saved():
    def saved(text):
        return "\ufeff" + text.replace("\n", "\r\n").removesuffix("\r\n")

    assert write(saved(TEST), OUTPUT) == saved(write(TEST, OUTPUT))
    assert write(saved(write(TEST, AWKWARD)), OUTPUT) == saved(write(write(TEST, AWKWARD), OUTPUT))


def test_stored_checks_are_known_as_irtexts_own():
    """Users have such files. Never write the sample anew: add another if the format changes."""
    stored = (Path(__file__).parents[1] / "stored_checks.mlir").read_text()
    assert stored.count("//|") > 15
    calls = [("something else\n", f"--check-prefixes=CHECK,{each}") for each in ("A", "B", "C")]
    left = [line for line in write(stored, *calls).splitlines() if line in stored.splitlines()]
    assert [line for line in left if "//|" in line and "-NOT" not in line] == [
        "//| Lines with this mark are written, and replaced, by irtext update-checks."
    ]
