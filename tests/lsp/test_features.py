import re

import pytest
from lsprotocol import types
from pygls.exceptions import JsonRpcException

from irtext.diagnostics import Source
from irtext.format import format_file

CSR = "#sparse_tensor.encoding<{ map = (d0, d1) -> (d0 : dense, d1 : compressed) }>"
NARROW = "#sparse_tensor.encoding<{ map = (i) -> (i : compressed), crdWidth = 8 }>"
KERNEL = f"""\
#CSR = {CSR}
!row = tensor<8xf32>
module @outer {{
  func.func private @pair(tensor<4x8xf32, #CSR>, !row) -> (f32, i1)
  func.func @f(%m: tensor<4x8xf32, #CSR>, %row: !row) -> f32 {{
    %r:2 = call @pair(%m, %row) : (tensor<4x8xf32, #CSR>, !row) -> (f32, i1)
    scf.if %r#1 {{
      %inner = arith.negf %r#0 : f32
    }}
    %sum = arith.addf %r#0, %r#0 : f32
    cf.br ^exit(%sum : f32)
  ^exit(%out: f32):
    return %out : f32
  }}
  func.func @g(%sum: f32) -> f32 {{
    return %sum : f32
  }}
}}
"""


def in_function(body):
    return f"func.func @f(%left: f32) {{\n{body}\nreturn\n}}\n"


async def test_each_fault_of_each_chunk_is_shown_with_its_hint(editor):
    chunks = [
        in_function("%a = arith.adf %left, %left : f32\n%b = arith.negf %none : f32"),
        f"func.func private @f(tensor<5000xf32, {NARROW}>)\n",
        "// expected-error @+1 {{unknown}}\nnonsense\n",
    ]
    found = await editor.open("// -----\n".join(chunks))
    assert [(editor.text_in(each.range)[:9], each.severity, each.code) for each in found] == [
        ("arith.adf", 1, None),
        ("%none", 1, None),
        ("tensor<50", 2, "narrow-crd-width"),
    ]
    assert found[0].message == "custom op 'arith.adf' is unknown\ndid you mean 'arith.addf'?"
    at = editor.text.index("adf")
    editor.edit(at, at + 1, "ad")
    assert len(await editor.diagnostics()) == 2


async def test_a_test_of_a_pass_has_its_other_faults_shown(editor):
    expectation = "// expected-error @+1 {{failed to legalize}}"
    body = f"{expectation}\n%a = arith.negf %left : f32\n%b = arith.negf %none : f32"
    assert [editor.text_in(each.range) for each in await editor.open(in_function(body))] == [
        "%none"
    ]


async def test_a_note_leads_to_its_place(editor):
    [fault] = await editor.open(in_function("%left = arith.constant 1 : i8"))
    assert [note.location.range.start.line for note in fault.related_information] == [0]


@pytest.mark.parametrize(
    ("marked", "shown"),
    [
        ("^exit(|%sum", ["%sum : f32", "%sum = arith.addf %r#0, %r#0 : f32"]),
        ("if |%r#1", ["%r#1 : i1"]),
        ("|%r:2", ["%r#0 : f32\n%r#1 : i1"]),
        ("%m, |%row)", ["%row : tensor<8xf32>", "Argument 1 of `func.func`"]),
        ("return |%out", ["Argument 0 of `^exit`"]),
        ("br |^exit", ["^exit(f32)"]),
        ("%row: |!row", ["!row = tensor<8xf32>"]),
        ("call |@pair", ["func.func private @pair("]),
        ("(|%m,", ["**CSR**", "positions[1]", "memref<?xindex>"]),
        ("%m: |tensor", ["**CSR**", "compressed", "dense takes 128 bytes"]),
        ("%m: tensor<4x8xf32, |#CSR", [CSR, "dense takes 128 bytes"]),
        ("d0 : |dense", ["**CSR**: compressed sparse rows", "The sizes are for f32"]),
        ("= |arith.addf", ["arith.addf", "lhs", "fastmath"]),
    ],
)
async def test_hover(editor, marked, shown):
    await editor.open(KERNEL)
    hover = await editor.ask("hover", offset_of(marked))
    assert [each for each in shown if each not in hover.contents.value] == []


async def test_a_name_in_a_hover_is_never_markdown(editor, cursor_in):
    marked = '"n.x` [link](to) ``"() ({\n^entry(|%v: i1):\n}) : () -> ()'
    hover = await editor.ask("hover", await cursor_in(marked))
    assert hover.contents.value.endswith("of `^entry` in ``` n.x` [link](to) `` ```")


def offset_of(marked):
    return KERNEL.index(marked.replace("|", "")) + marked.index("|")


@pytest.mark.parametrize(
    ("marked", "lines"),
    [
        ("exit(%su|m", [9, 10]),
        ("return |%sum", [14, 15]),
        ("if %r|#1", [5, 6, 7, 9, 9]),
        ("|^exit", [11, 10]),
        ("call |@pair", [3, 5]),
        ("f32, |#CSR", [0, 3, 4, 5]),
    ],
)
async def test_definition_references_and_highlights(editor, marked, lines):
    await editor.open(KERNEL)
    at = offset_of(marked)
    assert (await editor.ask("definition", at)).range.start.line == lines[0]
    for with_definition in (False, True):
        found = await editor.ask("references", at, context=types.ReferenceContext(with_definition))
        assert [each.range.start.line for each in found] == lines[not with_definition :]
    highlights = await editor.ask("documentHighlight", at)
    assert [each.range for each in highlights] == [each.range for each in found]


async def renamed(editor, offset, name):
    return editor.applied((await editor.ask("rename", offset, new_name=name)).changes[editor.uri])


@pytest.mark.parametrize(
    ("marked", "name", "old", "new", "count"),
    [
        ("|%sum =", "total", "%sum", "%total", 2),
        ("|%r:2", "%both", r"%r\b", "%both", 0),
        ("|%inner", "sum", "%inner", "%sum", 0),
        ("|^exit", "done", r"\^exit", "^done", 0),
        ("|@pair", "a b", "@pair", '@"a b"', 0),
        ("|#CSR", "Rows", "#CSR", "#Rows", 0),
        ("|%out", "out", "%out", "%out", 0),
    ],
)
async def test_rename_keeps_to_the_scope(editor, marked, name, old, new, count):
    await editor.open(KERNEL)
    prepared = await editor.ask("prepareRename", at := offset_of(marked))
    assert re.fullmatch(old, prepared.placeholder)
    assert await renamed(editor, at, name) == re.sub(old, new, KERNEL, count=count)


async def test_rename_follows_a_symbol_in_generic_form(editor, cursor_in):
    text = '"a.f"() {sym_name = "f"} : () -> ()\n"a.use"() {to = |@f} : () -> ()'
    assert re.findall(r'"g"|@g', await renamed(editor, await cursor_in(text), "g")) == ['"g"', "@g"]


@pytest.mark.parametrize(
    ("marked", "name", "reason"),
    [
        ("|%sum =", "out", "already in use"),
        ("|%inner", "row", "already in use"),
        ("|%row", "inner", "already in use"),
        ("|@f", "g", "already in use"),
        ("|%row", "a b", "not a valid name"),
        ("|#CSR", "a.b", "cannot have a '.'"),
        ("|module", "x", "there is no value"),
    ],
)
async def test_rename_refuses(editor, marked, name, reason):
    await editor.open(KERNEL)
    with pytest.raises(JsonRpcException, match=reason):
        await editor.ask("rename", offset_of(marked), new_name=name)


async def test_rename_leaves_no_reference_behind_that_it_cannot_follow(editor, cursor_in):
    text = "npu.core |@left {\n  npu.halt\n}\nnpu.link {to = #npu.path<@chip::@left>}"
    with pytest.raises(JsonRpcException, match="may or may not be meant in: npu"):
        await editor.ask("rename", await cursor_in(text), new_name="right")


@pytest.mark.parametrize(
    ("marked", "offered", "left_out"),
    [
        (in_function("%a = arith.ad|"), {"arith.addf"}, {"scf.for"}),
        (in_function('%a = "sparse_tensor.|'), {"sparse_tensor.convert"}, set()),
        (in_function("re|"), {"return", "linalg"}, {"%left"}),
        ("func.func @f(%x: f32) {\n  %y = arith.negf %|", {"%x"}, {"%y"}),
        ("func.func @f(%x: f32) {\n  %y = arith.negf |", {"%x"}, {"%y"}),
        (KERNEL.replace("addf %r#0", "addf %|"), {"%m", "%r#1"}, {"%inner", "%sum", "%out"}),
        (KERNEL.replace("return %sum", "return %|"), {"%sum"}, {"%m"}),
        (KERNEL.replace("br ^exit", "br ^|"), {"^exit"}, set()),
        (KERNEL.replace("call @pair", "call @|"), {"@pair", "@g"}, set()),
        (KERNEL.replace("%row: !row", "%row: !|"), {"!row"}, {"#CSR"}),
        (f"#A = {CSR}\n!t = tensor<4x4xf32, #|", {"#A", "#COO"}, {"!t"}),
        ("#A = #sparse_tensor.encoding<{\n  |", {"map", "crdWidth", "CSR"}, {"dense", "arith"}),
        ("#A = #sparse_tensor.encoding<{ map = (i) -> (i : c|", {"compressed"}, {"map"}),
        ("#A = #sparse_tensor.encoding<{ map = (i) -> (i : singleton(|", {"soa"}, {"dense"}),
        (in_function("// %|"), set(), {"%left"}),
    ],
)
async def test_completion(editor, cursor_in, marked, offered, left_out):
    labels = {
        each.label for each in (await editor.ask("completion", await cursor_in(marked))).items
    }
    assert offered - labels == left_out & labels == set()


@pytest.mark.parametrize("marked", ["#CS|", "#CSR = CS|", "#CSR = #sparse_tensor.encoding<{ | }>"])
async def test_a_named_format_is_a_snippet(editor, cursor_in, marked):
    items = (await editor.ask("completion", await cursor_in(marked))).items
    [item] = [each for each in items if each.label.lstrip("#") == "CSR"]
    assert item.insert_text_format == types.InsertTextFormat.Snippet
    text = editor.applied([item.text_edit])
    assert re.sub(r"\$0|\$\{1:(\w+)\}|\\", r"\1", text) == f"#CSR = {CSR}"


@pytest.mark.parametrize(
    ("text", "title"),
    [
        (in_function("%a = arith.adf %left, %left : f32"), "Change to 'arith.addf'"),
        (in_function('%a = "arith.ngf"(%left) : (f32) -> f32'), "Change to 'arith.negf'"),
        (in_function("%a = airth.negf %left : f32"), "Change to 'arith.negf'"),
        (in_function("%a = arith.negf %lft : f32"), "Change to '%left'"),
        ("func.func @f() {\nretrun\n}", "Change to 'func.return'"),
        (f"#A = {CSR}".replace("compressed", "compresed"), "Change to 'compressed'"),
        (f"#A = {CSR}".replace("compressed", "compressed(nonuniqe)"), "Change to 'nonunique'"),
        (f"#A = {NARROW}".replace("crdWidth", "crdWith"), "Change to 'crdWidth'"),
        (
            f"#A = {NARROW}\n#B = #A\n!a = tensor<500xf32, #B>\n!b = tensor<70000xf32, {NARROW}>",
            "Widen crdWidth to 32",
        ),
        (in_function("%a = math.abs %left : f32"), "Upgrade the old syntax in this chunk"),
        (
            '#A = #sparse_tensor.encoding<{\r\n dimLevelType = ["compressed"]\r\n}>\r\n',
            "Upgrade the old syntax in this chunk",
        ),
    ],
)
async def test_a_quick_fix_leaves_no_fault(editor, text, title):
    fault, *_ = await editor.open(f"// é\n// -----\n{text}")
    context = types.CodeActionContext([fault])
    action, *_ = await editor.ask("codeAction", range=fault.range, context=context)
    assert action.title == title
    assert not await editor.open(editor.applied(action.edit.changes[editor.uri]))


async def test_a_large_selection_gets_fixes_for_its_first_faults(editor):
    lines = [f"%v{number} = arith.negf %lft{number} : f32" for number in range(60)]
    faults = await editor.open(in_function("\n".join(lines)))
    everything = types.Range(editor.position(0), editor.position(len(editor.text)))
    actions = await editor.ask("codeAction", range=everything, context=types.CodeActionContext([]))
    assert [each.diagnostics[0].range for each in actions] == [each.range for each in faults[:50]]


async def test_the_upgrade_fix_needs_the_release_where_meaning_does_and_tells_its_warnings(editor):
    text = """func.func @f(%x: f32, %m: memref<f32>) {
      %0 = arith.maxf %x, %x : f32
      %1 = "memref.atomic_rmw"(%x, %m) {kind = 3} : (f32, memref<f32>) -> f32
      return
    }"""

    async def actions(name):
        fault, *_ = await editor.open(text, name)
        context = types.CodeActionContext([fault])
        found = await editor.ask("codeAction", range=fault.range, context=context)
        return [each for each in found if each.title.startswith("Upgrade")]

    (editor.folder / "old").mkdir()
    (editor.folder / "old" / "irtext.toml").write_text("from = 16")
    assert await actions("ageless.mlir") == []
    (action,) = await actions("old/file.mlir")
    assert "NaN" in action.title
    assert "kind = 4" in editor.applied(action.edit.changes[editor.uri])


async def test_the_outline_nests_symbols(editor):
    await editor.open(KERNEL)
    *aliases, module = await editor.ask("documentSymbol")
    assert [each.name for each in (*aliases, module)] == ["#CSR", "!row", "@outer"]
    assert [(each.name, each.kind) for each in module.children] == [
        (name, types.SymbolKind.Function) for name in ("@pair", "@f", "@g")
    ]


async def test_regions_fold_up_to_their_closing_brace(editor):
    await editor.open(KERNEL)
    folds = [(each.start_line, each.end_line) for each in await editor.ask("foldingRange")]
    assert folds == [(2, 16), (4, 12), (6, 7), (14, 15)]


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
async def test_formatting_is_that_of_fmt(editor, line_end):
    text = f"{KERNEL}// -----\n{KERNEL}".replace("  ", "").replace("{\n", "{  \n")
    await editor.open(text := text.replace("\n", line_end))
    edits = await editor.ask("formatting", options=types.FormattingOptions(2, True))
    assert editor.applied(edits) == format_file(Source(text)) != text
