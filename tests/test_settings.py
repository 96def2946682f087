import json
import os
from pathlib import Path

import pytest

from irtext.cli.main import run

SETTINGS = Path(__file__).with_name("stored_settings.toml").read_text()
SUSPECT = "npu.op 7.0e4 : f16\n"
BROKEN = "func.func @f(\n"


@pytest.fixture
def project(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / ".git").mkdir()

    def write(files):
        for name, text in files.items():
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name).write_bytes(text.encode())

    return write


def findings(capsys):
    records = json.loads(capsys.readouterr().out)["diagnostics"]
    return [(Path(each["file"]).name, each["severity"], each["name"]) for each in records]


@pytest.mark.parametrize(
    "settings",
    [
        {"irtext.toml": SETTINGS},
        {"irtext.toml": "\ufeff" + SETTINGS.replace("\n", "\r\n")},
        {"pyproject.toml": "[tool.irtext]\n" + SETTINGS},
        {"irtext.toml": SETTINGS, "pyproject.toml": "[tool.irtext]\nignore = ['all']"},
        {"irtext.toml": SETTINGS, "src/pyproject.toml": "[project]\nname = 'irtext-user'"},
    ],
)
def test_the_stored_settings_hold_for_all_files_below(project, capsys, settings):
    project({"src/a.mlir": SUSPECT, "src/a_old.mlir": BROKEN, "src/third_party/b.mlir": BROKEN})
    project(settings)
    assert run(["check", "src"]) == 1
    assert findings(capsys) == [("a.mlir", "error", "infinite-literal")]
    assert run(["fmt", "src"]) == 0


def test_a_search_takes_tritons_suffixes_and_those_of_the_settings(project, capsys):
    project(dict.fromkeys(["a.ttir", "b.ttgir", "c.ir", "own/d.ir", "own/e.txt"], "npu.op"))
    project({"irtext.toml": "format = 'json'", "own/irtext.toml": "suffixes = ['.ir']"})
    run(["check", "."])
    assert [each[0] for each in findings(capsys)] == ["a.ttir", "b.ttgir", "d.ir"]


def test_a_project_may_follow_a_later_release(project, capsys):
    project({"irtext.toml": "later-syntax = true", "a.mlir": "arith.novel : i8\n"})
    assert run(["check", "--format", "json", "."]) == 0
    assert findings(capsys) == [("a.mlir", "warning", "later-syntax")]
    assert run(["fmt", "."]) == 0


def test_a_flag_wins_and_so_do_nearer_settings(project, capsys):
    project({"irtext.toml": SETTINGS, "a.mlir": SUSPECT, "b/b.mlir": SUSPECT, "b/irtext.toml": ""})
    run(["check", "--error", "unknown-op", "--ignore", "infinite-literal", "a.mlir"])
    assert findings(capsys) == [("a.mlir", "error", "unknown-op")]
    run(["check", "."])
    assert [each[1] for each in findings(capsys)] == ["error", "warning", "warning"]
    run(["check", "--config", "irtext.toml", "b"])
    assert findings(capsys) == [("b.mlir", "error", "infinite-literal")]


@pytest.mark.parametrize(
    ("settings", "complaint"),
    [
        ("ignore = 'all'", "'ignore' must be a list of strings"),
        ("ignore = ['narrow']", "no warning is named 'narrow'"),
        ("excludes = []", "there is no setting 'excludes'"),
        ("[tool.irtext]", "its keys stand at the top"),
        ("jobs = true", "'jobs' must be a number"),
        ("later-syntax = 24", "must be true or false"),
        ("suffixes = ['*.ir']", "must be like '.ir'"),
        ("format = 'xml'", "'format' must be one of"),
        ("dialects = ['nonesuch']", "nonesuch"),
        ("\nignore = [", "irtext.toml"),
    ],
)
def test_wrong_settings_stop_the_run(project, capsys, settings, complaint):
    project({"irtext.toml": settings, "a.mlir": ""})
    assert run(["check", "a.mlir"]) == 1
    output = capsys.readouterr()
    assert complaint in output.err
    assert not output.out


@pytest.mark.parametrize(
    ("dialect", "cause"),
    [
        ("pipes/toy.json", "is a pipe or a device"),
        ("pipes", "is a pipe or a device"),
        (os.devnull, "is a pipe or a device"),
        ("a\0b", "has a NUL character"),
    ],
)
def test_a_dialect_that_is_no_file_is_refused(project, capsys, dialect, cause):
    project({"irtext.toml": f"dialects = [{json.dumps(dialect)}]", "a.mlir": ""})
    os.mkdir("pipes")
    os.mkfifo("pipes/toy.json")
    assert run(["check", "a.mlir"]) == 1
    assert cause in capsys.readouterr().err
