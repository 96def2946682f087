import io
import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import irtext
from irtext.cli import main

OLD = "func.func @f(%x: i8) -> i8 {\n  %y = arith.addi %x, %x : i8\n  return %y : i8\n}\n"
NEW = OLD.replace("%x, %x", "%x, %x overflow<nsw>").replace("%y", "%z")
IRTEXT = Path(sys.executable).with_name("irtext")


@pytest.fixture
def compare(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)

    def run(old, new, *flags):
        for name, text in ("a.mlir", old), ("b.mlir", new):
            Path(name).write_bytes(text if isinstance(text, bytes) else text.encode())
        return main.run(["diff", *flags, "a.mlir", "b.mlir"]), *capsys.readouterr()

    return run


def test_the_status_is_that_of_diff(compare):
    assert compare(OLD, OLD.replace("%y", "%z")) == (0, "", "")
    status, output, _ = compare(OLD, NEW)
    assert status == 1
    assert output.startswith("--- a.mlir\n+++ b.mlir\n@@ -1,4 +1,4 @@ func.func @f\n")
    status, output, errors = compare(OLD, OLD[:-2])
    assert (status, output) == (2, "")
    assert errors.startswith("b.mlir:")


@pytest.mark.parametrize("paths", [["none", "none"], ["-", "-"], ["one"], ["1", "2", "3"]])
def test_files_that_cannot_be_compared_give_status_2(paths, capsys):
    assert main.run(["diff", *paths]) == 2
    assert "error: " in capsys.readouterr().err


def test_line_ends_and_a_byte_order_mark_change_nothing(compare):
    assert compare(OLD, "\ufeff" + NEW.replace("\n", "\r\n").rstrip()) == compare(OLD, NEW)


def test_one_file_may_be_standard_input(compare, monkeypatch):
    compare(OLD, NEW)
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(NEW.encode())))
    assert main.run(["diff", "b.mlir", "-"]) == 0


def test_a_dump_that_breaks_a_rule_is_compared(compare):
    assert compare(OLD, OLD.replace("-> i8", "-> i16"))[0] == 1


def test_bytecode_equals_its_text_and_is_shown_as_it_prints(compare):
    bytecode = irtext.to_bytecode(irtext.parse(NEW))
    assert compare(NEW, bytecode)[0] == 0
    assert "%0 = arith.addi %arg0, %arg0 overflow<nsw> : i8" in compare(OLD, bytecode)[1]


def test_locations_count_on_request_and_only_those_that_are_written(compare):
    located = OLD.replace("%x : i8", '%x : i8 loc("f.py":1:2)')
    assert compare(OLD, located)[0] == 0
    assert compare(OLD, "\n" + OLD, "--locations")[0] == 0
    assert compare(OLD, located, "--locations")[1].count("// location") == 1


def test_chunks_find_their_twins_past_a_new_one(compare):
    marker, other = "// -----\n", OLD.replace("@f", "@g")
    failing = "// expected-error @+1 {{undeclared}}\nx.use %none\n"
    old, new = [OLD, failing, other], ["x.new\n", NEW, failing, other]
    _, output, _ = compare(marker.join(old), marker.join(new), "--format", "json")
    found = [(it["kind"], it["new"]["line"]) for it in json.loads(output)["changes"]]
    assert found == [("added", 1), ("changed", 4)]
    assert compare(failing, failing.replace("%none", "%other"))[0] == 2


def test_json_has_the_lines_and_the_parts(compare):
    assert json.loads(compare(OLD, OLD, "--format", "json")[1]) == {"changes": []}
    assert json.loads(compare(OLD, NEW, "--format", "json")[1])["changes"] == [
        {
            "kind": "changed",
            "op": "arith.addi",
            "within": "func.func @f",
            "old": {"line": 2, "text": "%y = arith.addi %x, %x : i8"},
            "new": {"line": 2, "text": "%z = arith.addi %x, %x overflow<nsw> : i8"},
            "parts": [
                {"kind": "attribute", "name": "overflowFlags", "new": "#arith.overflow<nsw>"}
            ],
        }
    ]


def test_colour_is_for_terminals_unless_it_is_asked_for(compare):
    assert "\x1b" not in compare(OLD, NEW)[1]
    assert "\x1b[7moverflow<nsw>\x1b[27m" in compare(OLD, NEW, "--color")[1]


@pytest.mark.skipif(not shutil.which("git"), reason="needs git")
def test_git_runs_it_as_an_external_diff_and_as_a_difftool(tmp_path):
    environment = {**os.environ, "GIT_CONFIG_GLOBAL": os.devnull}

    def git(*arguments):
        return subprocess.check_output(
            ["git", *arguments], cwd=tmp_path, env=environment, text=True
        )

    git("init", "-q")
    files = {"a.mlir": (OLD, NEW), "b.mlir": (OLD, OLD + "\n"), "notes": ("one\n", "two\n")}
    for name, (old, _) in files.items():
        (tmp_path / name).write_text(old)
    git("add", ".")
    for name, (_, new) in files.items():
        (tmp_path / name).write_text(new)
    output = git("-c", f"diff.external='{IRTEXT}' diff", "diff")
    assert output.startswith("--- a/a.mlir\n+++ b/a.mlir\n")
    assert "b.mlir: the same program\n" in output
    assert output.endswith("-one\n+two\n")
    assert "// overflowFlags" in git("difftool", "-y", "-x", f"'{IRTEXT}' diff", "a.mlir")


def test_a_removed_chunk_shows_only_its_own_lines(compare):
    status, output, _ = compare("x.a\n// -----\nx.b\n", "x.a\n")
    assert (status, output.splitlines()[2:]) == (1, ["@@ -3,1 +0,0 @@", "- 3    x.b"])
