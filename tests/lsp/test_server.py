import os
import shutil
import subprocess
import sys
from pathlib import Path
from random import Random

import pytest
from lsprotocol import types

import check_lsp
from lsp_client import editing
from scoring.corpus import read_chunks

TESTS = Path(__file__).parents[1]
LIT_TESTS = TESTS.parent / "lit_tests"

PLUG_IN = """
from irtext.dialects import Dialect

def note(op):
    print("no message of the protocol")
    with open({log!r}, "a") as log:
        log.write(op.attributes["id"].value)
    assert op.attributes["id"].value != "!"

open({log!r}, "a").close()
dialect = Dialect({name!r})
dialect.op("op", checks=[note])
"""


def install_plug_in(name, folder, log, code_folder=None):
    (code_folder or folder).joinpath(f"{name}.py").write_text(
        PLUG_IN.format(name=name, log=str(log))
    )
    (info := folder / f"{name}-1.dist-info").mkdir()
    (info / "METADATA").write_text(f"Name: {name}\nVersion: 1\n")
    (info / "entry_points.txt").write_text(f"[irtext.dialects]\n{name} = {name}:dialect\n")


async def assert_positions_are_right(editor):
    odd = "é漢😀\u2028\x85"
    text = (
        f"\ufeff// {odd}\f\r\n// -----\r\n"
        f'func.func @f(%a: f32) {{\r\n"x.y"() {{s = "{odd}"}} : () -> () '
        '"x.y"(%a, %b) : (f32, f32) -> ()\r\nreturn\r\n}\r\n'
    )
    [fault] = await editor.open(text)
    assert editor.text_in(fault.range) == "%b"
    editor.edit(*editor.span(fault.range), "%a")
    assert not await editor.diagnostics()
    edit = await editor.ask("rename", editor.text.rindex("%a"), new_name="c")
    assert editor.applied(edit.changes[editor.uri]) == editor.text.replace("%a", "%c")


async def test_positions_in_utf_16(editor):
    await assert_positions_are_right(editor)


@pytest.fixture(scope="module")
async def watched(tmp_path_factory):
    """A server in UTF-8 with a plug-in that logs each op it checks, and three in the workspace."""
    root = tmp_path_factory.mktemp("watched")
    site, workspace, start = folders = [root / name for name in ("site", "workspace", "start")]
    for folder in folders:
        folder.mkdir()
    install_plug_in("spy", site, root / "log")
    install_plug_in("local", workspace, root / "ran")
    install_plug_in("linked", site, root / "ran", code_folder=workspace)
    (site / "linked.py").symlink_to(workspace / "linked.py")
    install_plug_in("here", start, root / "ran")
    (start / "pygls.py").write_text(f"open({str(root / 'ran')!r}, 'w')")
    environment = os.environ | {"PYTHONPATH": os.pathsep.join([".", str(workspace), str(site)])}
    async with editing(workspace, encoding="utf-8", cwd=start, env=environment) as editor:
        yield editor
    assert editor.client._server.returncode == 0


async def test_positions_in_utf_8(watched):
    await assert_positions_are_right(watched)


def spies(*ids):
    return "// -----\n".join(f'"spy.op"() {{id = "{each}"}} : () -> ()\n' for each in ids)


async def test_quick_edits_are_read_once_and_other_chunks_not_at_all(watched):
    (log := watched.folder.parent / "log").write_text("")
    assert not await watched.open(spies("a", "b"))
    assert log.read_text() == "ab"
    read = []
    for burst in ("cdefg", "hijkl", "mnopq"):  # a busy machine may break one up
        log.write_text("")
        watched.edit(0, 0, "\n")
        for letter in burst:
            watched.edit(at := watched.text.index('"}') - 1, at + 1, letter)
        await watched.diagnostics()
        read.append(log.read_text())
    assert "b" not in "".join(read)
    assert {"g", "l", "q"} & {*read}


async def test_a_failing_plug_in_spoils_only_its_chunk(watched):
    first, second = await watched.open(spies("!") + "// -----\nnonsense")
    assert "AssertionError" in first.message
    assert watched.text_in(second.range) == "nonsense"


@pytest.mark.parametrize("name", ["local", "linked", "here"])
async def test_no_code_of_the_workspace_is_run(watched, name):
    (watched.folder / name).mkdir()
    (watched.folder / name / "irtext.toml").write_text(f'dialects = ["{name}"]')
    fault, *_ = await watched.open(f'"{name}.op"() {{id = "a"}} : () -> ()', f"{name}/file.mlir")
    assert ("no code from the workspace" if name == "linked" else "no dialect") in fault.message
    assert not (watched.folder.parent / "ran").exists()


async def test_the_settings_of_the_project_apply_as_they_change(editor):
    (project := editor.folder / "project").mkdir()
    shutil.copy(TESTS / "dialects/imported/raster_version_1.json", project / "raster.json")
    [warning] = await editor.open("raster.nonsense", "project/file.mlir")
    assert warning.severity == types.DiagnosticSeverity.Warning

    async def with_settings(text):
        (settings := project / "irtext.toml").write_text(text)
        event = types.FileEvent(settings.as_uri(), types.FileChangeType.Changed)
        editor.client.workspace_did_change_watched_files(types.DidChangeWatchedFilesParams([event]))
        return [(each.severity, each.message) for each in await editor.diagnostics()]

    assert await with_settings('error = ["all"]') == [(1, warning.message)]
    assert await with_settings('ignore = ["all"]') == []
    assert "there is no setting 'oops'" in (await with_settings("oops = 1"))[0][1]
    os.mkfifo(project / "pipe.json")
    assert "not a dialect file" in (await with_settings('dialects = ["pipe.json"]'))[0][1]
    [(_, message)] = await with_settings('dialects = ["raster.json"]')
    assert message.startswith("custom op 'raster.nonsense' is unknown")


async def test_each_project_has_its_own_dialects(editor):
    raster = (TESTS / "dialects/imported/raster_version_1.json").read_text()
    for word in ("with", "using", "with"):
        if not (project := editor.folder / word).exists():
            project.mkdir()
            (project / "raster.json").write_text(raster.replace("`with`", f"`{word}`"))
            (project / "irtext.toml").write_text('dialects = ["raster.json"]')
        blur = f"raster.blur %a {word} <2> : <f32>"
        text = f"func.func @f(%a: !raster.image<f32>) {{\n{blur}\nreturn\n}}"
        assert not await editor.open(text, f"{word}/file.mlir")
        assert f"`{word}`" in (await editor.ask("hover", text.index("blur"))).contents.value
    [warning] = await editor.open("raster.nonsense")
    assert warning.severity == types.DiagnosticSeverity.Warning


async def test_a_hint_that_names_a_line_follows_its_chunk(editor):
    await editor.open("\n// -----\nmodule {")
    editor.edit(0, 0, "\n")
    assert "starts on line 4" in (await editor.diagnostics())[0].message


DOUBLING = "".join(f"!t{n + 1} = tuple<!t{n}, !t{n}>\n" for n in range(60))
BAD_TEXTS = {
    "empty": "",
    "deep": "".join(f"module @m{n} {{" for n in range(300)),
    "brackets": "#a = " + "[" * 20_000,
    "bytes": '\0\x7f"\ud800 %\udc80 @"\ud800"',
    "doubling": f"!t0 = i1\n{DOUBLING}func.func @f(%a: !t60) {{ return %a : i1 }} %",
    "vast": f"!t0 = i1\n{DOUBLING}func.func @f(%a: !t20) {{ a.b %a",
    "count": "%r:99999999999999999999 = a.b\nc.d %r#1, %",
    "encoding": "#a = #sparse_tensor.encoding<{ )]}> map = (",
}


@pytest.mark.parametrize("name", BAD_TEXTS)
async def test_a_bad_text_gets_answers(editor, name):
    found = await editor.open(text := BAD_TEXTS[name])
    assert not [each for each in found if "internal error" in each.message]
    for offset in {0, len(text) // 2, max(len(text) - 1, 0), len(text)}:
        for method in ("hover", "completion", "definition", "prepareRename"):
            await editor.ask(method, offset)
    for method in ("documentSymbol", "foldingRange"):
        assert await editor.ask(method) is not None
    await editor.ask("hover", position=types.Position(10**6, 10**6))


async def test_cases_typed_in_pieces_get_no_error_reply(editor):
    random = Random(1)
    chunks = [chunk for chunk in read_chunks([LIT_TESTS]) if 200 < len(chunk.text) < 2000]
    for chunk in random.sample(chunks, 6):
        await check_lsp.type_in_pieces(editor, chunk.text, random)


def test_without_the_extra_the_command_says_what_to_install():
    program = "import sys; sys.modules['pygls'] = None; from irtext.cli.main import main; main()"
    done = subprocess.run([sys.executable, "-c", program, "lsp"], capture_output=True, text=True)
    assert (done.returncode, done.stdout) == (1, "")
    assert 'pip install ".[lsp]"' in done.stderr


async def test_an_imported_dialect_has_summaries_and_offers_its_types_and_attributes(editor):
    (project := editor.folder / "described").mkdir()
    shutil.copy(TESTS.parent / "examples/raster_dialect/raster.json", project)
    (project / "irtext.toml").write_text('dialects = ["raster.json"]')
    text = (
        "func.func @f(%a: !raster.image<f32>) {\nraster.blur %a with #raster.kernel<2> : <f32>\n}"
    )
    await editor.open(text, "described/file.mlir")
    hover = await editor.ask("hover", text.index("blur"))
    assert "Averages each pixel" in hover.contents.value

    async def offered(typed):
        found = await editor.ask("completion", text.index(typed) + len(typed))
        return [each.label for each in found.items if "." in each.label]

    assert await offered("!r") == await offered("!raster.") == ["!raster.image"]
    assert await offered("#raster.k") == ["#raster.border", "#raster.kernel"]
