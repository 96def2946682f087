import pytest

from irtext.cli.opt_flags import FLAGS, Options, help_text, parse_command_line
from irtext.diagnostics import Error


@pytest.mark.parametrize(
    ("arguments", "expected"),
    [
        (["-mlir-print-op-generic"], {"generic": True}),
        (["--mlir-print-op-generic=1"], {"generic": True}),
        (["--mlir-print-op-generic", "--mlir-print-op-generic=false"], {"generic": False}),
        (["-o", "out", "in"], {"output": "out", "input": "in"}),
        (["--o=out"], {"output": "out"}),
        (["--split-input-file", "in"], {"split_marker": "// -----", "input": "in"}),
        (["--split-input-file=// a=b"], {"split_marker": "// a=b"}),
        (["--verify-diagnostics"], {"verify_diagnostics": "all"}),
        (["--mlir-elide-elementsattrs-if-larger", "0"], {"elide_elements_above": 0}),
        (["--", "-odd"], {"input": "-odd"}),
    ],
)
def test_flags_are_read_as_llvm_reads_them(arguments, expected):
    assert vars(parse_command_line(arguments)) == expected


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--canonicalize"], "irtext runs no such pass"),
        (["-pass-pipeline=builtin.module(cse)"], "'-pass-pipeline': irtext runs no such pass"),
        (["--split-input-files"], "did you mean '--split-input-file'"),
        (["--emit-bytecode-version=1"], "--help lists the flags"),
        (["-o"], "a value is missing"),
        (["--verify-roundtrip=yes"], "use true or false"),
        (["--verify-diagnostics=true"], "use all or only-expected"),
        (["--mlir-elide-elementsattrs-if-larger=-1"], "use a whole number"),
        (["a", "b"], "expected one input file"),
    ],
)
def test_a_wrong_command_line_says_what_would_be_right(arguments, message):
    with pytest.raises(Error, match=message):
        parse_command_line(arguments)


def test_every_flag_has_a_default_and_a_line_of_help():
    for flag in FLAGS:
        assert hasattr(Options, flag.option)
        assert flag.usage in help_text()
