import os
import re
import sys
from pathlib import Path

import pytest

from irtext.cli.main import run

ROOT = Path(__file__).parents[3]
BODY = "func.func private @f(i1)\n"
PRINT = "echo 'npu.func @f'"


@pytest.fixture(autouse=True)
def in_a_project(tmp_path, monkeypatch):
    (tmp_path / ".git").mkdir()
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PATH", os.pathsep.join([os.path.dirname(sys.executable), os.defpath]))


def save(name, text):
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    Path(name).write_text(text)
    return Path(name)


def test_only_a_plain_run_writes(capsys):
    test = save("a b.mlir", text := f'// RUN: {PRINT} \\\n// RUN: | filecheck "%s"\n{BODY}')
    assert run(["update-checks", "--check", "--diff", str(test)]) == 1
    assert "+//| CHECK-LABEL: npu.func @f" in capsys.readouterr().out
    assert test.read_text() == text
    assert run(["update-checks", str(test)]) == 0
    assert run(["update-checks", "--check", str(test)]) == 0
    assert sorted(os.listdir()) == [".git", "a b.mlir"]


@pytest.mark.parametrize(
    ("lines", "flags", "said"),
    [
        (f"RUN: {PRINT} | filecheck %s\n// RUN: no-opt", [], "'no-opt': command not found"),
        ("RUN: false | filecheck %s", [], "failed with exit status: 1"),
        ("RUN: sleep 9 | filecheck %s", ["--timeout", "0.5"], "stopped after 0.5 s"),
        (f"RUN: {PRINT} | filecheck %s\n// XFAIL: *", [], "XFAIL"),
        (f"RUN: {PRINT} | filecheck %s\n// REQUIRES: npu", [], "unavailable features: npu"),
        (f"RUN: {PRINT} | filecheck %s\n// CHECK: stale @f", [], "--overwrite"),
        ("nothing", [], "has no RUN line"),
    ],
)
def test_a_failure_leaves_the_file(capsys, lines, flags, said):
    test = save("a.mlir", text := f"// {lines}\n{BODY}")
    assert run(["update-checks", *flags, "a.mlir"]) == 1
    assert said in capsys.readouterr().err
    assert test.read_text() == text


def test_a_folder_runs_nothing(tmp_path, capsys):
    save("test/a.mlir", f"// RUN: touch {tmp_path}/ran\n")
    assert run(["update-checks", "test/a.mlir", "test"]) == 1
    assert "'test' is a folder" in capsys.readouterr().err
    assert not Path("ran").exists()


def test_a_configured_suite_gives_its_substitutions(tmp_path, capsys):
    save("test/lit.site.cfg.py.in", "")
    save(
        "test/lit.cfg.py",
        f"config.test_source_root = {str(tmp_path / 'test')!r}\n"
        "config.recursiveExpansionLimit = 3\n"
        "config.substitutions += [('%say', config.say), ('%check', '/no/bin/FileCheck %s')]\n",
    )
    save("test/gpu/lit.local.cfg", "config.substitutions += [('%who', lit_config.params['who'])]")
    test = save("test/gpu/a.mlir", "// RUN: %say %who > %t\n// RUN: %check --input-file %t\n")
    assert run(["update-checks", str(test)]) == 1
    assert "--suite" in capsys.readouterr().err
    main = str(tmp_path / "test/lit.cfg.py")
    site = f"config.say = 'echo WORD'\nlit_config.load_config(config, {main!r})"
    save("build/test/lit.site.cfg.py", site.replace("WORD", "hello"))
    save("out/lit.site.cfg.py", site.replace("WORD", "goodbye"))
    assert run(["update-checks", "-D", "who=you", str(test)]) == 0
    assert "hello you" in test.read_text()
    assert run(["update-checks", "-D", "who=me", "--suite", "out", str(test)]) == 0
    assert "goodbye me" in test.read_text()
    assert "hello" not in test.read_text()


def test_the_manual_shows_the_configuration_that_its_example_runs():
    (shown,) = re.findall(r"(?s)```python\n(.*?)```", (ROOT / "docs/lit.md").read_text())
    assert (ROOT / "examples/lit_suite/lit.cfg.py").read_text().partition("\n")[2] == shown
