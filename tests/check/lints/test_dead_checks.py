import pytest

from irtext.check.verdict import check_file
from irtext.diagnostics import Source

RUN = "my-opt %s | FileCheck %s --check-prefixes=CHECK,GPU1"


def hints(line, command=RUN):
    text = f"// RUN: {command}\n// -----\n// {line}\n"
    return [each.diagnostic.hint for each in check_file(Source(text), lambda _: "warning")[0]]


@pytest.mark.parametrize(
    ("line", "hint"),
    [
        ("CHEKC: return", "did you mean 'CHECK'?"),
        ("CHECK_NEXT: return", "did you mean 'CHECK-NEXT'?"),
        ("GPU1-label: @f", "did you mean 'GPU1-LABEL'?"),
        ("CHECK-DAG-NOT: x", "use one suffix"),
        ("CHECK{LITERAL}-SAME: [[1]]", "use one suffix"),
        ("CHECK-NEXT foo", "write 'CHECK-NEXT:'"),
        ("CHECK : foo", "write 'CHECK:'"),
        ("GPU1 %0 = foo", "write 'GPU1:'"),
        ("GPU2-NEXT: return", "they use CHECK, GPU1"),
        ("CPU: %[[X]]", "they use CHECK, GPU1"),
    ],
)
def test_a_line_that_filecheck_skips_is_found_in_any_chunk(line, hint):
    (found,) = hints(line)
    assert found.startswith(hint)


@pytest.mark.parametrize(
    "line",
    [
        "CHECK-COUNT-2{LITERAL}: [[x]]",
        "CHECK that nothing folds",
        "Check: nothing folds",
        "COM: CPU-NEXT: off",
        "TODO-CHECK: %[[X]]",
        "XFAIL: target={{arm.*}}",
        "IMPORTANT: Keep %[[X]] alive",
        "CHEKC: x // irtext: ignore[dead-check]",
    ],
)
def test_prose_and_lines_that_are_off_on_purpose_pass(line):
    assert hints(line) == []


@pytest.mark.parametrize("command", ["%verify %s", "ROUNDTRIP", "sh %S/run.sh %s", "true"])
def test_prefixes_are_not_judged_where_filecheck_may_be_hidden(command):
    assert hints("CPU-NEXT: x", command) == []
    assert hints("CPU-NEXT: x", "my-opt %s") == ["none runs FileCheck"]
