import copy
import pickle
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

import irtext
from irtext import Context, ir
from irtext.cli import batch, main
from irtext.dialects import INDEX, Dialect, load_dialect
from irtext.source import Document

RASTER = Path(__file__).parents[2] / "dialects/imported/raster_version_1.json"
TEXT = """\
func.func @f(%a: !raster.image<f32>) {
  %b = raster.blur %a WORD <2> : <f32>
  return
}
"""

held = Dialect("held")
held.op("zero", results={"out": INDEX}, format="attr-dict")


def text(word):
    return TEXT.replace("WORD", word)


@pytest.fixture
def projects(tmp_path, monkeypatch):
    """Each has a `raster` whose `blur` is written with the name of the project's folder."""
    monkeypatch.chdir(tmp_path)
    for word in ("with", "using"):
        (folder := tmp_path / word).mkdir()
        (folder / "raster.json").write_text(RASTER.read_text().replace("`with`", f"`{word}`"))
        (folder / "irtext.toml").write_text('dialects = ["raster.json"]')
        (folder / "file.mlir").write_text(text(word))


@pytest.fixture
def module(projects):
    return irtext.parse_file("using/file.mlir", context=Context(["using"]))


def test_two_versions_of_a_dialect_work_side_by_side_in_threads(projects):
    contexts = {word: Context([word]) for word in ("with", "using")}

    def prints_its_own_word(word):
        return f"{word} <2>" in irtext.to_text(irtext.parse(text(word), context=contexts[word]))

    with ThreadPoolExecutor(4) as pool:
        assert all(pool.map(prints_its_own_word, [*contexts] * 20))
    for context in (contexts["with"], None):
        with pytest.raises(irtext.Error):
            irtext.parse(text("using"), context=context)


def test_the_default_context_keeps_to_itself(no_loaded_dialects):
    load_dialect(RASTER)
    assert irtext.parse_type("!raster.image<f32>")
    with pytest.raises(irtext.Error, match="unregistered dialect"):
        irtext.parse_type("!raster.image<f32>", context=Context())


@pytest.mark.parametrize(
    "duplicate", [ir.Operation.clone, copy.deepcopy, lambda op: pickle.loads(pickle.dumps(op))]
)
def test_a_copy_has_the_same_context(module, duplicate):
    again = duplicate(module)
    assert again.context is module.context
    assert irtext.to_text(again) == irtext.to_text(module)


def test_another_process_loads_the_dialects_of_a_pickle(projects):
    Path("home.py").write_text("from irtext.dialects import Dialect\nown = Dialect('own')\n")
    write = (
        "import irtext, pickle, sys; from home import own; own.op('op', format='attr-dict');"
        "text = 'own.op\\n' + open('using/file.mlir').read();"
        "module = irtext.parse(text, context=irtext.Context([own, 'using']));"
        "sys.stdout.buffer.write(pickle.dumps(module))"
    )
    read = (
        "import home, pickle, sys; home.own.op('op', format='attr-dict');"
        "print(pickle.load(sys.stdin.buffer))"
    )
    data = subprocess.check_output([sys.executable, "-c", write])
    printed = subprocess.check_output([sys.executable, "-c", read], input=data).decode()
    assert "  own.op\n" in printed
    assert "using <2>" in printed


def test_edits_use_the_context_of_the_module(module):
    blur = module.body.operations[0].body.operations[0]
    second = ir.Builder(before=blur).raster.blur(blur.operands[0], kernel="<3>")
    blur.replace_with(ir.build("raster.blur", input=second, kernel="<4>"))
    assert "raster.blur %a using <3>" in irtext.to_text(module, as_written=True)
    assert blur.context is module.context


def test_a_rewrite_rule_runs_in_the_context_of_the_module():
    module = irtext.parse("%0 = arith.constant 0 : index", context=Context([held]))
    ir.Rewriter(module).apply({"arith.constant": lambda op: ir.build("held.zero")})
    assert "held.zero" in irtext.to_text(module)


def test_ops_are_made_and_looked_up_in_the_given_context():
    context = Context([held])
    builder = ir.Builder(context=context)
    builder.held.zero()
    assert builder.module.context is context
    assert ir.build("held.zero", context=context).result.type is ir.index
    assert "held.zero" in ir.explain("held.zero", context=context)
    document = Document.parse("%0 = held.zero", context=context)
    document.replace(document.ops[0], "%1 = held.zero").verify()
    assert document.ops[0].is_known
    assert not Document.parse("%0 = held.zero").ops[0].is_known


@pytest.mark.parametrize("jobs", ["-j1", "-j2"])
@pytest.mark.parametrize("paths", [["with", "using"], ["using", "with"]])
@pytest.mark.parametrize("command", [["check"], ["fmt", "--check"], ["upgrade", "--check"]])
def test_each_project_has_its_own_dialects(projects, monkeypatch, command, paths, jobs):
    monkeypatch.setattr(batch, "_BYTES_WORTH_A_POOL", 0)
    assert main.run([*command, jobs, *paths]) == 0


def test_explain_uses_the_dialects_of_the_settings(projects, capsys):
    for word in ("with", "using"):
        assert main.run(["explain", "raster.blur", "--config", f"{word}/irtext.toml"]) == 0
        assert f"`{word}`" in capsys.readouterr().out
