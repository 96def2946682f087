import os
from random import Random

import pytest

from irtext.lsp import hover
from irtext.lsp.diagnostics import diagnostics
from irtext.lsp.documents import Document
from irtext.lsp.text import Text
from irtext.settings import Settings

SEEDS = int(os.environ.get("IRTEXT_EDIT_SEEDS", "6"))
NARROW = "tensor<8x300xf32, #e>"
ALIASES = """#e = #sparse_tensor.encoding<{
  map = (i, j) -> (i : dense, j : compressed), crdWidth = 8 }>
#here = loc("a.py":1:1)
"""
LINES = [
    f"%t = tensor.empty() : {NARROW}",
    f"%u = tensor.empty() : {NARROW}  // irtext: ignore",
    "%w = arith.constant dense_resource<gone> : tensor<4xi8>",
    "%big = arith.constant 7.0e4 : f16",
    "%n = npu.twice %a : i32",
    "%s = arith.addi %a, %a saturating : i32",
    "%l = arith.addi %a, %a : i32 loc(#nowhere)",
    "%k = arith.addi %a, %a : i32 loc(#here)",
    '"a.b"() {id = distinct[0]<1>} : () -> ()',
    '"a.b"() {id = distinct[0]<2>} : () -> ()',
    '"a.b"() : () -> !undefined',
    "%c = func.call @f3(%a) : (i32) -> i32",
    "%d = func.call @f5(%a) : (i32) -> i64",
    "%g = memref.get_global @table : memref<4xi32>",
    "%b = arith.muli %a, %missing : i32",
    "scf.execute_region {",
    "}\nfunc.func @f2() {",
    "// irtext: ignore",
]
SLIPS = ["", " ", "\n", "}", "{", "(", '"', "%", "4", "x", "//"]


def program(random):
    def function(number):
        extra = random.choice(LINES[:15]) if random.random() < 0.25 else ""
        return f"""func.func @f{number}(%a: i32) -> i32 {{
  %0 = arith.addi %a, %a : i32
  %1 = func.call @f{random.randrange(8)}(%0) : (i32) -> i32
  {extra}
  return %1 : i32
}}
"""

    body = 'memref.global "private" @table : memref<4xi32>\n' + "".join(map(function, range(8)))
    return ALIASES + random.choice(["{}", "module {{\n{}}}\n", "{}// -----\nmodule {{}}"]).format(
        body
    )


def edited(text, random):
    lines = text.split("\n")
    at = random.randrange(len(lines))
    line, column = lines[at], random.randrange(len(lines[at]) + 1)
    lines[at : at + 1] = random.choice(
        [
            [line, f"  {random.choice(LINES)}"],
            [] if line.startswith("  ") else [line],
            [line.replace("i32", "i64")],
            [line[:column] + random.choice(SLIPS) + line[column + random.randrange(2) :]],
        ]
    )
    return "\n".join(lines)


def opened(text):
    document = Document("file:///a.mlir", Text(text, "utf-16"), 1, Settings)
    assert document.quick_analysis.is_whole
    return document


def change(document, text):
    document.text = Text(text, "utf-16")
    document.invalidate()
    return list(diagnostics(document))


@pytest.mark.parametrize("seed", range(SEEDS))
def test_edits_give_the_diagnostics_of_a_fresh_read(seed):
    random = Random(seed)
    history = [program(random)]
    document, from_excerpts = opened(history[0]), 0
    for _ in range(40):
        if len(history) > 1 and random.random() < (0.4 if len(history) < 3 else 0.8):
            history.pop()
        else:
            history.append(edited(history[-1], random))
        assert change(document, history[-1]) == list(diagnostics(opened(history[-1])))
        from_excerpts += not document.quick_analysis.is_whole
    assert from_excerpts


CHAIN = "".join(
    f"func.func @f{n}(%a: i32) {{\n  call @f{(n + 1) % 5}(%a) : (i32) -> ()\n  return\n}}\n"
    for n in range(5)
)


def functions_read(analysis):
    return [
        op.operation.attributes["sym_name"].value
        for op in analysis.parts[0].reading.record.ops
        if op.regions
    ]


def test_only_the_edited_function_and_its_callee_are_read_until_more_is_asked():
    document = opened(CHAIN)
    assert change(document, CHAIN.replace("call @f2", "call  @f2")) == []
    assert functions_read(document.quick_analysis) == ["f1", "f2"]
    part, offset = document.part_at(document.text.text.index("call  @f2") + 7, is_local=True)
    assert part.reading.excerpt
    assert hover.describe(part.reading, offset)
    assert not document.part_at(0, is_local=True)[0].reading.excerpt
    assert len(functions_read(document.analysis)) == 5


def test_a_new_signature_is_held_against_the_callers():
    document = opened(CHAIN)
    text = CHAIN.replace("@f2(%a: i32)", "@f2(%a: i32, %b: i8)")
    assert [each.range.start.line for each in change(document, text)] == [5]
    assert functions_read(document.quick_analysis) == ["f1", "f2", "f3"]
