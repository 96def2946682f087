import pytest

from irtext.lit.check_lines import check_lines_of
from irtext.lit.run_lines import read_run_lines


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_continued_lines_are_joined_and_cut_into_calls(newline):
    text = "// RUN: my-opt %s --pipeline='a(b|c)' 2>&1 \\ \n// RUN:   | FileCheck %s"
    assert [call.words for call in read_run_lines(text.replace("\n", newline)).calls] == [
        ("my-opt", "%s", "--pipeline=a(b|c)", "2>&1"),
        ("FileCheck", "%s"),
    ]


@pytest.mark.parametrize(
    ("command", "prefixes"),
    [
        ("my-opt %s", ("CHECK",)),
        ("a | FileCheck %s -check-prefix A", ("A",)),
        ("a | filecheck --check-prefixes=A,B-2 --check-prefix='C' %s", ("A", "B-2", "C")),
        ("(a | /bin/FileCheck-22 %s) && b | %verify --check-prefix=B", ("CHECK", "B")),
    ],
)
def test_prefixes_are_those_that_filecheck_is_given(command, prefixes):
    assert read_run_lines(f"// RUN: {command}\n").prefixes == prefixes


def test_defined_names_are_filled_in_as_they_stand_at_each_line():
    text = """
    // DEFINE: %{prefix} = A
    // DEFINE: %{check} = FileCheck %s \\
    // DEFINE:   --check-prefix=%{prefix}
    // RUN: a | %{check}
    // REDEFINE: %{prefix} = B
    // RUN: b | %{check}
    // END.
    // RUN: c | FileCheck %s
    """
    assert read_run_lines(text).prefixes == ("A", "B")


def test_the_ways_to_split_are_told_apart():
    text = "// RUN: a -split-input-file %s\n// RUN: a --split-input-file='// ==' %s\n"
    assert read_run_lines(text).split_markers == ("// -----", "// ==")
    assert not read_run_lines(text).uses_split_file
    assert read_run_lines("// RUN: rm -rf %t && split-file %s %t").uses_split_file


def test_check_lines_are_those_that_filecheck_reads():
    text = """// RUN: a | FileCheck %s --check-prefixes=A,A-B
    // A-LABEL: one  \r
    x // A-B-COUNT-2{LITERAL}:two A: three
    // COM: A: hidden
    // NA: no
    // CHECK: no
    // A-EMPTY:"""
    assert [(e.prefix, e.suffix, e.is_literal, e.pattern(text)) for e in check_lines_of(text)] == [
        ("A", "LABEL", False, "one"),
        ("A-B", "COUNT-2", True, "two A: three"),
        ("A", "EMPTY", False, ""),
    ]
