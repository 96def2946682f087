import pickle
import subprocess
import sys
from pathlib import Path

import pytest

import irtext
from irtext.cli import main
from irtext.core.context.registry import from_command_line
from irtext.settings import SettingsFinder

TOY = """
from irtext.dialects import Dialect
open("has_run", "w").close()
print("chatter")
dialect = Dialect("toy")
dialect.op("nop", format="attr-dict")
"""


@pytest.fixture(autouse=True)
def project(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("toy.py").write_text(TOY)
    Path("a.mlir").write_text("toy.nop\n")


def python(code, *arguments, **options):
    return subprocess.run([sys.executable, "-c", code, *arguments], capture_output=True, **options)


def test_irtext_opt_loads_a_python_file_and_prints_only_ir():
    done = python("from irtext.cli.opt import main; main()", "--load-dialect=toy.py", "a.mlir")
    assert done.stdout.split() == b"module { toy.nop }".split()


def test_workers_know_the_dialect(capsys):
    Path("b.mlir").write_text("// padding\n" * 20_000 + "toy.nop 1\n")
    assert main.run(["check", "-j2", "--load-dialect", "toy.py", "a.mlir", "b.mlir"]) == 1
    said = "".join(capsys.readouterr())
    assert "b.mlir:20001" in said and "a.mlir" not in said


def test_a_fresh_process_loads_the_file_again():
    finder = SettingsFinder(None, [from_command_line("toy.py")])
    module = irtext.parse("toy.nop", context=finder.of("a.mlir").context())
    code = (
        "import irtext, pickle, sys; module, finder = pickle.load(sys.stdin.buffer);"
        "print(module, irtext.parse('toy.nop', context=finder.of('a.mlir').context()))"
    )
    assert python(code, input=pickle.dumps((module, finder))).stdout.count(b" toy.nop\n") == 2


@pytest.mark.parametrize(
    "name, text",
    [
        ("irtext.toml", 'dialects = ["toy.py"]'),
        ("irtext.toml", 'dialects = ["toy"]'),
        ("irtext.toml", 'dialects = ["."]'),
        ("pyproject.toml", '[tool.irtext]\ndialects = ["./toy.py"]'),
        ("a.mlir", "// RUN: irtext-opt --load-dialect=toy.py %s\ntoy.nop\n"),
    ],
)
def test_no_file_of_a_project_has_python_run(name, text):
    Path(name).write_text(text)
    main.run(["check", "a.mlir"])
    assert not Path("has_run").exists()


def test_a_file_that_is_named_like_the_flag_has_nothing_run(capsys):
    Path("--load-dialect=toy.py").touch()
    assert main.run(["check", *sorted(each.name for each in Path().iterdir())])
    assert "could pass for" in capsys.readouterr().err and not Path("has_run").exists()


def test_nothing_is_run_for_git(monkeypatch, capsys):
    monkeypatch.setenv("GIT_DIFF_PATH_TOTAL", "1")
    assert main.run(["diff", "--load-dialect=toy.py", "a.mlir", "a.mlir"]) == 2
    assert "git's diff" in capsys.readouterr().err and not Path("has_run").exists()


def test_the_language_server_refuses_a_relative_path(capsys):
    assert main.run(["lsp", "--load-dialect=toy.py"])
    assert "absolute path" in capsys.readouterr().err


@pytest.mark.parametrize(
    "text, message",
    [("x = 1\nx.y\n", "line 2: AttributeError"), ("(", "SyntaxError"), ("", "declares no dialect")],
)
def test_a_faulty_file_gets_a_message(text, message, capsys):
    Path("toy.py").write_text(text)
    assert main.run(["check", "--load-dialect=toy.py", "a.mlir"])
    assert message in capsys.readouterr().err
