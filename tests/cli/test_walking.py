import os
from pathlib import Path

import pytest

from irtext.cli.batch import usable_cores
from irtext.cli.walking import find_files

FILES = ["a.mlir", "build/b.mlir", "src/c.mlir", "src/old/d.mlir"]


@pytest.fixture(autouse=True)
def repository(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in [*FILES, ".git/info/e.mlir", "src/notes.txt"]:
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).touch()


def found(*paths, exclude=()):
    return "".join(Path(file).stem for file in find_files(paths, exclude))


@pytest.mark.parametrize(
    ("rules", "folder", "expected"),
    [
        ({}, ".", "abcd"),
        ({".gitignore": "build/\n/c.mlir"}, ".", "acd"),
        ({".gitignore": "\ufeffbuild\r\n!\r\nold\r\n"}, ".", "ac"),
        ({".gitignore": "*\n!*/\n!d.mlir"}, ".", "d"),
        ({".gitignore": "*.mlir", "src/.gitignore": "!c.mlir"}, ".", "c"),
        ({".gitignore": "*.mlir", "src/.gitignore": "!old"}, ".", ""),
        ({".gitignore": "src/old"}, "src", "c"),
        ({".gitignore": "[z-a]\nold"}, ".", "abc"),
        ({".gitignore": "src"}, "src/old", "d"),
        ({".git/info/exclude": "src"}, ".", "ab"),
    ],
)
def test_what_git_ignores_is_left_out(rules, folder, expected):
    for name, text in rules.items():
        Path(name).write_bytes(text.encode())
    assert found(folder) == expected


@pytest.mark.parametrize("pattern", ["old", "old/", "/old", "d.*", "src/old", "./src/*/d.mlir"])
def test_exclude_takes_a_pattern_or_a_path(pattern):
    assert found("src", exclude=[pattern]) == "c"


def test_links_are_followed_only_if_named():
    Path("build/file.mlir").symlink_to("../a.mlir")
    Path("build/folder").symlink_to("../src")
    Path("build/loop.mlir").symlink_to("loop.mlir")
    assert found("build") == "b"
    assert found("build/file.mlir", "build/folder") == "filecd"


def test_a_named_file_is_taken_though_ignored():
    Path(".gitignore").write_text("*.mlir")
    assert found("a.mlir") == "a"


def test_finding_nothing_gets_a_warning(capsys):
    assert found("build", exclude=["*"]) == ""
    assert capsys.readouterr().err.startswith("warning: found no .mlir file in 'build'")


def test_only_the_allowed_cores_count(monkeypatch):
    monkeypatch.setattr(os, "cpu_count", lambda: 64)
    monkeypatch.setattr(os, "sched_getaffinity", lambda _: {3, 5, 7}, raising=False)
    assert usable_cores() == 3
