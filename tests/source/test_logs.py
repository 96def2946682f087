import pytest

import irtext
from irtext.check.verdict import check_file
from irtext.diagnostics import Source
from irtext.format import format_file
from irtext.source import Document
from irtext.source.chunks import chunks_of
from irtext.source.logs import DumpReader, dumps_in
from irtext.upgrade import upgrade

HEADER = "// -----// IR Dump After CSE (cse) //----- //\n"
CALLER = "func.func @f() {\n  call @elsewhere() : () -> ()\n  return\n}\n"
LOCATED = """#loc = loc("k.py":1:1)
module {
  func.func private @g() loc(#loc1)
} loc(#loc)
#loc1 = loc("k.py":2:1)
"""
WEIGHTS = """module attributes {a.b = dense_resource<w> : tensor<1xi8>} {
}

{-#
  dialect_resources: {
    builtin: {
      w: "0x0100000007"
    }
  }
#-}
"""
NOISE = "k.py:3: UserWarning: slow {\n  warn_once(%x)\n"


def log_of(*dumps, between="\n"):
    return "".join(HEADER + dump + between for dump in dumps)


def findings_of(text):
    findings, _ = check_file(Source(text), lambda name: "warning")
    return [(each.diagnostic.line, each.diagnostic.message) for each in findings]


def texts_of(text):
    return [dump.source.text for dump in dumps_in(Source(text))]


@pytest.mark.parametrize(
    ("line", "fields"),
    [
        ("After CSE //----- //", {"name": "CSE", "flag": ""}),
        ("After A Failed (a-b) //----- //", {"name": "A", "flag": "a-b", "has_failed": True}),
        (
            "Before (anonymous namespace)::A (a) ('func.func' operation: @f.g) //----- //",
            {"name": "(anonymous namespace)::A", "is_after": False, "scope": ("func.func", "f.g")},
        ),
        (
            "After x::A Failed: a{b={c: d} e=(f) } ('builtin.module' operation) //----- //",
            {"name": "x::A", "flag": "a", "options": "b={c: d} e=(f)", "has_failed": True},
        ),
    ],
)
def test_a_header_is_taken_apart(line, fields):
    (dump,) = dumps_in(Source(f"// -----// IR Dump {line}\r\n{CALLER}"))
    assert {name: getattr(dump.header, name) for name in fields} == fields


def test_a_step_within_a_pass_has_a_header_too():
    (dump,) = dumps_in(Source(f"// -----// Pipeliner internal IR Dump After: Expand\n{CALLER}"))
    assert (dump.header.name, dump.header.is_a_step) == ("Pipeliner: Expand", True)


@pytest.mark.parametrize("between", ["", "\n", NOISE, "\n\nmodule {\n}\n", "no newline"])
@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_a_dump_ends_after_its_op_aliases_and_resources(between, newline):
    dumps = [CALLER, LOCATED, WEIGHTS, "func.func private @g()\n", CALLER.replace("  ", "")]
    between = "\n" + between if between.endswith("newline") else between
    text = (NOISE + log_of(*dumps, between=between)).replace("\n", newline)
    assert texts_of(text) == [dump.replace("\n", newline) for dump in dumps]
    assert findings_of(text) == []


def test_pieces_give_the_same_dumps_as_the_whole():
    text = NOISE + log_of(CALLER, LOCATED, between="\n" + NOISE)

    def read(pieces):
        found = DumpReader(pieces, "log")
        return [(d.source.text, d.source.first_line, d.offset, d.trouble_before) for d in found]

    assert read(text.splitlines(keepends=True)) == read([text])
    assert [each[1] for each in read([text])] == [4, 12]


def test_an_op_that_another_thread_held_up_finds_its_header():
    text = HEADER.replace("CSE", "Slow") + log_of(LOCATED) + CALLER + "\n" + log_of(WEIGHTS)
    found = [(dump.header.name, dump.source.text.lstrip()) for dump in dumps_in(Source(text))]
    assert found == [("CSE", LOCATED), ("Slow", CALLER), ("CSE", WEIGHTS)]


@pytest.mark.parametrize("dump", [CALLER, LOCATED])
def test_a_dump_that_is_cut_off_anywhere_gets_one_error(dump):
    for end in range(len(dump) - 1):
        if dump[:end].endswith(("module", "module ")) or (dump is CALLER and 3 < end < 16):
            continue  # that may be a whole op, as far as its brackets tell
        (finding,) = findings_of(log_of(CALLER) + HEADER + dump[:end])
        assert finding[1] == "this dump is cut off"


def test_what_a_crash_prints_is_no_part_of_the_dump():
    text = log_of(CALLER) + HEADER + "module {\n  func.fu\nStack dump:\n0. mlir-opt\n"
    assert texts_of(text)[1] == "module {\n  func.fu\n"


@pytest.mark.parametrize(
    "text",
    [
        f"// RUN: opt %s\n{log_of(CALLER, CALLER)}",
        f"// CHECK: {HEADER}{CALLER}",
        f"{HEADER}{CALLER}func.func private @elsewhere()\n",
        f"#map = affine_map<() -> ()>\n{HEADER}{CALLER}",
    ],
)
def test_a_program_that_quotes_a_header_is_no_log(text):
    assert dumps_in(Source(text)) == []


@pytest.mark.parametrize(
    "dump",
    [
        CALLER,
        "gpu.func @k() kernel {\n  gpu.return\n}\n",
        "scf.for %i = %a to %b step %c {\n  %0 = arith.addi %i, %d : index\n}\n",
        "scf.if <<UNKNOWN SSA VALUE>> {\n  %0 = arith.constant 1 : index\n}\n",
        "func.func @f(%n: index) {\n  gpu.launch_func @m::@k blocks in (%n, %n, %n) "
        "threads in (%n, %n, %n)\n  return\n}\n",
        "func.func @f() {\n  %0 = arith.constant dense_resource<w> : tensor<1xi8>\n  return\n}\n",
    ],
)
def test_an_inner_op_may_lack_what_stands_around_it(dump):
    assert findings_of(dump)
    assert findings_of(log_of(dump)) == []


@pytest.mark.parametrize(
    ("dump", "words"),
    [
        (f"module {{\n  {CALLER.replace(chr(10), chr(10) + '  ').rstrip()}\n}}\n", "elsewhere"),
        ("func.func @f() -> i32 {\n  return %x : i32\n}\n", "undeclared"),
        ("func.func @f() -> i32 {\n  return\n}\n", "operands"),
    ],
)
def test_a_fault_of_the_dump_itself_is_found(dump, words):
    ((line, message),) = findings_of(log_of(CALLER, dump))
    assert words in message
    assert line in (9, 10)


def test_a_repeated_dump_is_checked_once():
    assert len(findings_of(log_of(*["func.func @f() -> i32 {\n  return\n}\n"] * 3))) == 1


def test_all_tools_leave_other_output_alone():
    text = NOISE + log_of(CALLER, LOCATED, CALLER, between="\n" + NOISE)
    assert len(chunks_of(Source(text))) == 3
    assert format_file(Source(text.replace("  call", "     call"))) == text
    assert upgrade(Source(text)).text == text
    document = Document.parse(text)
    document.verify()
    assert [op.name for op in document.ops if not op.parent][:2] == ["func.func", "builtin.module"]


@pytest.mark.parametrize("text", [log_of(WEIGHTS, LOCATED), NOISE + log_of(LOCATED)])
def test_parse_says_that_it_was_given_a_log(text):
    with pytest.raises(irtext.Error, match=r"(?s)this is a pass log.*irtext log"):
        irtext.parse(text)


def test_parse_takes_one_dump():
    assert irtext.parse(log_of(LOCATED)).name == "builtin.module"
