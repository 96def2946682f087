"""The examples in the manual run and give what it shows, and its links lead somewhere."""

import doctest
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import irtext
from irtext import ir

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/**/*.md"))]
HAS_MLIR = shutil.which("mlir-opt-22") and shutil.which("llc-22")
NEEDS_MLIR = re.compile(r"irtext\.run\(|mlir-opt-22")
"""Without MLIR, the examples that match are left out."""


def blocks(page, language):
    found = re.findall(rf"^```{language}\n(.*?)^```$", page.read_text(), re.DOTALL | re.MULTILINE)
    if HAS_MLIR:
        return found
    return [each for each in found if page.name != "running.md" and not NEEDS_MLIR.search(each)]


def pages_with(language):
    pages = [page for page in PAGES if blocks(page, language)]
    return pytest.mark.parametrize("page", pages, ids=lambda page: page.name)


@pages_with("pycon")
def test_python_examples(page, monkeypatch):
    monkeypatch.chdir(ROOT)
    session = "\n".join(blocks(page, "pycon"))
    test = doctest.DocTestParser().get_doctest(session, {}, page.name, str(page), 0)
    failed, attempted = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(test)
    assert attempted
    assert not failed


@pages_with("console")
def test_command_examples(page, tmp_path):
    (tmp_path / "examples").symlink_to(ROOT / "examples")
    path = os.pathsep.join([os.path.dirname(sys.executable), os.environ["PATH"]])
    environment = {**os.environ, "PATH": path, "COLUMNS": "80", "PYTHONUTF8": "1"}
    for example in re.split(r"^\$ ", "".join(blocks(page, "console")), flags=re.MULTILINE)[1:]:
        command, shown = re.match(r"(?s)((?:'[^']*'|\\\n|[^\n])*)(.*)", example).groups()
        run = subprocess.run(
            f"({command}) 2>&1", shell=True, cwd=tmp_path, env=environment, capture_output=True
        )
        printed = [line.rstrip() for line in run.stdout.decode().strip().splitlines()]
        assert printed == shown.strip().splitlines(), command


@pytest.mark.parametrize("framework", ["jax", "torch_mlir"])
def test_the_guides_exports_open_with_their_source_lines(framework, python_with, tmp_path):
    scripts = blocks(ROOT / "docs/guides/exported-models.md", "python")
    (script,) = [each for each in scripts if framework in each]
    (tmp_path / "export.py").write_text(script)

    subprocess.run([python_with(framework), "export.py"], cwd=tmp_path, check=True)

    lines = ir.summary(irtext.parse_file(tmp_path / "model.mlir")).facts()["arithmetic"]["lines"]
    assert [Path(line["place"]["file"]).name for line in lines] == ["export.py"]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_to_files(page):
    prose = re.sub(r"```.*?```|`[^`\n]*`", "", page.read_text(), flags=re.DOTALL)
    targets = re.findall(r"\]\((?!https?:)([^)#]+)", prose)
    assert [target for target in targets if not (page.parent / target).exists()] == []
