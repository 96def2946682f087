import pytest

from irtext.check.verdict import check_file
from irtext.diagnostics import Source
from irtext.format import format_file
from irtext.upgrade import upgrade

OTHER_MARKER = """// RUN: my-opt --split-input-file="// ""===" %s
!t = i1
// -----
func.func private @f(!t)
// ===
func.func  private @f()
"""
SPLIT_FILE = """// RUN: split-file %s %t
//--- a.mlir
func.func private @f()
//--- main.c
int  main() {}
//--- b.mlir
func.func  private @f()
"""
each_test = pytest.mark.parametrize("text", [OTHER_MARKER, SPLIT_FILE], ids=["marker", "parts"])


@each_test
@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_check_cuts_a_test_as_its_run_lines_do(text, newline):
    findings, totals = check_file(
        Source(f"{text}func.func private @g(i1 i1)".replace("\n", newline)), lambda _: "warning"
    )
    assert [each.diagnostic.line for each in findings] == [text.count("\n") + 1]
    assert totals["chunks"] == 2


@each_test
def test_fmt_and_upgrade_change_only_the_mlir(text):
    assert format_file(Source(text)) == text.replace("func  private", "func private")
    assert upgrade(Source(text.replace("func.func", "func"))).text == text
