import shutil
import subprocess
from pathlib import Path

import pytest

from irtext.cli.files.finding import find_files
from irtext.diagnostics import Error

FILES = ["a.mlir", "build/b.mlir", "src/c.mlir", "src/old/d.mlir"]


@pytest.fixture(autouse=True)
def repository(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in [*FILES, ".git/info/e.mlir", "src/notes.txt"]:
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).touch()


@pytest.fixture
def git():
    def run(*arguments):
        subprocess.run(["git", *arguments], check=True, capture_output=True)

    if not shutil.which("git"):
        pytest.skip("git is not on the PATH")
    run("init")
    return run


def found(*paths, exclude=()):
    return "".join(Path(file).stem for file in find_files(paths, exclude))


@pytest.mark.parametrize("asks_git", [True, False])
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
        ({".gitignore": "**/src/*\n!**/src/old/"}, ".", "abd"),
        ({".gitignore": "src/**\n!src/c.mlir"}, ".", "abc"),
        ({".gitignore": "*.mlir\n!c.mlir"}, "src/old", ""),
    ],
)
def test_what_git_ignores_is_left_out(request, asks_git, rules, folder, expected):
    if asks_git:
        request.getfixturevalue("git")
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


def test_a_tracked_file_is_taken_though_a_pattern_matches(git, monkeypatch):
    git("add", "src/old/d.mlir")
    Path(".gitignore").write_text("src/\nb.mlir")
    monkeypatch.setenv("GIT_INDEX_FILE", "of-a-hook")
    assert found(".") == "ad"


def test_a_repository_within_another_has_its_own_say(git):
    git("init", "src")
    Path(".gitignore").write_text("c.mlir")
    Path("src/.gitignore").write_text("old")
    assert found(".") == "abc"


def test_without_git_a_file_that_may_be_tracked_is_not_passed_over(git, monkeypatch):
    git("add", "a.mlir")
    Path(".gitignore").write_text("build")
    monkeypatch.setenv("PATH", "")
    assert found(".", exclude=["build"]) == "acd"
    with pytest.raises(Error, match=r"whether it tracks '\./build': git cannot be started"):
        found(".")


def test_an_exception_to_exclude_brings_back_a_whole_folder():
    assert found(".", exclude=["**/src/*", "!**/src/old/"]) == "abd"
