import pytest

from irtext.diagnostics import Error, Source
from irtext.source.recording.definitions import Occurrences
from irtext.source.recording.reader import read_record
from irtext.source.renaming import rename
from irtext.syntax.edits import Rewrite

DECLARED = "func.func private |@f()\n"


def renamed(marked):
    """Each `|` marks an `@f` that is meant. The first of them is renamed to `@g`."""
    record = read_record(Source(text := marked.replace("|", "")))
    _, definition = Occurrences(record).at(marked.index("|"))
    return Rewrite(text, rename(record, definition, "g")).text


@pytest.mark.parametrize(
    "marked",
    [
        "npu.fn |@f() {\n  npu.end\n}\nnpu.fn @top() {\n  npu.run |@f()\n  npu.run |@f()\n}",
        "npu.fn @top(%a: i1) {\n  npu.when %a {\n    npu.run |@f\n  }\n}\nnpu.fn |@f()",
        DECLARED + "func.func @top() {\n  npu.loop {\n    npu.run |@f\n  }\n  return\n}",
        DECLARED + '"npu.loop"() ({\n  "npu.run"() <{to = [|@f]}> : () -> ()\n}) : () -> ()',
        DECLARED + "#to = #npu.target<|@f>\nnpu.run {to = #to}",
        DECLARED + "module @inner {\n  func.func private @f()\n  npu.run @f\n}",
        "npu.chip @a {\n  npu.fn |@f() {\n  }\n}\nnpu.chip @b {\n  npu.fn @f() {\n  }\n}",
    ],
)
def test_every_use_of_a_symbol_in_and_under_unknown_ops_is_renamed(marked):
    assert renamed(marked) == marked.replace("|@f", "@g")


@pytest.mark.parametrize(
    "marked",
    [
        DECLARED + "npu.chip @a {\n  npu.thing @f\n}",
        DECLARED + "npu.fn @top() {\n  npu.with @f {\n    npu.end\n  }\n}",
        "npu.fn @a() {\n  npu.run |@f\n}\nnpu.fn @b() {\n  npu.run @f\n}",
        DECLARED + "#to = #npu.target<@f>\nmodule {\n  func.func private @f()\n  npu.run #to\n}",
        DECLARED + 'npu.run {to = @nowhere::@"\\66"}',
    ],
)
def test_renaming_is_refused_if_a_name_may_or_may_not_be_that_symbol(marked):
    with pytest.raises(Error, match="may or may not be meant"):
        renamed(marked)
