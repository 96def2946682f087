"""Build the sdist and from it the wheel, install that afresh, and use it as a stranger would.

Every command and the library run outside the checkout, with a read-only home folder, first without
the extras and then with them. With IRTEXT_COMPILE=1, the compiled build is tried.
"""

from __future__ import annotations

import argparse
import json
import os
import re
import shlex
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

_ROOT = Path(__file__).resolve().parent.parent
_EXAMPLE = "spmv_csr.mlir"
_EXTRAS = ("arrays", "lit", "lsp")

_LIBRARY = f"""
import sys, irtext, irtext.expr, irtext.gpu, irtext.source
print(irtext.parse_file({_EXAMPLE!r}), end="")
irtext.source.Document.read({_EXAMPLE!r}).verify()
irtext.parse_attribute('[#irtext.dtype<int8>, #irtext.expr<"() -> 1">, loc(unknown)]')
irtext.gpu.Target.parse('#nvvm.target<chip = "sm_80">')
assert "lark" not in sys.modules, "a grammar was compiled at run time"
"""
_USES_OF_ARRAYS = [
    "from irtext.sparse import Encoding, pack; pack([[0.0, 1.0]], Encoding.csr())",
    "from irtext.dtype import DataType; DataType('bfloat16').to_numpy()",
    "import irtext; irtext.parse_attribute('dense<1> : tensor<2xi8>').to_numpy()",
]


class Use(NamedTuple):
    """Arguments of `irtext`, and what it must then print, or write to the file `writes`."""

    line: str
    shows: list[str]
    writes: str = ""
    status: int = 0
    stdin: str = ""
    extra: str = ""
    tool: str = ""


def _framed(*messages: dict[str, object]) -> str:
    bodies = [json.dumps({"jsonrpc": "2.0", **each}) for each in messages]
    return "".join(f"Content-Length: {len(body)}\r\n\r\n{body}" for body in bodies)


_EDITOR_SESSION = _framed(
    {"id": 1, "method": "initialize", "params": {"processId": None, "capabilities": {}}},
    {"id": 2, "method": "shutdown"},
    {"method": "exit"},
)
_USES = [
    Use(f"check {_EXAMPLE}", ["0 errors"]),
    Use("diff passes/before.mlir passes/after.mlir", ["// moved"], status=1),
    Use(f"explain {_EXAMPLE}", ["CSR"]),
    Use("explain --data coupled_cells.mtx", ["BSR 2x2"], extra="arrays"),
    Use("extract exports/classifier.mlir --source classifier.py:14", ["stablehlo.tanh"]),
    Use("fmt -", ["@f(i32)"], stdin="func.func private @f( i32 )"),
    Use("graph exports/classifier.mlir", ["digraph"]),
    Use(
        "import-dialect raster_dialect/Raster.td -o dialects",
        ['"blur"'],
        writes="dialects/raster.json",
        tool="llvm-tblgen-22",
    ),
    Use("log pass_log/passes.log", ["6 changed"]),
    Use(
        "log pass_log/passes.log --html log.html",
        ["math-uplift-to-fma", "prefers-color-scheme", "addEventListener"],
        writes="log.html",
    ),
    Use("lsp", ["hoverProvider"], stdin=_EDITOR_SESSION, extra="lsp"),
    Use(f"reduce {_EXAMPLE} -o - -- grep -qzv arith.mulf {{}}", ["arith.mulf"]),
    Use("run lit_suite/scale.mlir scale 6 7", ["42"], extra="arrays", tool="mlir-opt-22"),
    Use("summary exports/classifier.mlir", ["3,840 multiply-adds"]),
    Use("update-checks --diff lit_suite/scale.mlir", ["CHECK-LABEL"], extra="lit"),
    Use("upgrade --from 15 --diff old/llvm15.mlir", ["tensor.empty"]),
]


def require(condition: object, problem: str) -> None:
    if not condition:
        sys.exit(f"error: {problem}")


class Installation:
    """A fresh virtual environment, and a user who works in `folder`, on a copy of the examples."""

    def __init__(self, folder: Path, python: str) -> None:
        self.folder = folder
        self.home = folder / "home"
        self.home.mkdir(mode=0o555)
        self._bin = folder / "venv/bin"
        subprocess.run([python, "-m", "venv", self._bin.parent], check=True)
        shutil.copytree(_ROOT / "examples", folder, dirs_exist_ok=True)

    def install(self, *requirements: str) -> None:
        command = [str(self._bin / "pip"), "install", "--quiet", "--disable-pip-version-check"]
        subprocess.run([*command, *requirements], cwd=self.folder, check=True)

    def run(self, program: str, *arguments: str, status: int = 0, stdin: str = "") -> str:
        """What the program prints, on standard error too if it is meant to fail."""
        done = subprocess.run(
            [self._bin / program, *arguments],
            cwd=self.folder,
            env={"HOME": str(self.home), "PATH": f"{self._bin}{os.pathsep}{os.defpath}"},
            input=stdin,
            capture_output=True,
            text=True,
        )
        require(done.returncode == status, f"{done.args} gave {done.returncode}:\n{done.stderr}")
        return done.stdout + done.stderr if status else done.stdout


def build(source: str, folder: Path) -> str:
    """What to give to pip."""
    if source == "git":
        return f"git+{_ROOT.as_uri()}"
    command = [sys.executable, "-m", "build", "--outdir", str(folder), str(_ROOT)]
    done = subprocess.run(command, capture_output=True, text=True)
    require(done.returncode == 0, f"the build failed:\n{done.stdout}{done.stderr}")
    (built,) = folder.glob("*.whl" if source == "wheel" else "*.tar.gz")
    return built.as_uri()


def oldest_allowed(extra: str | None = None) -> list[str]:
    project = tomllib.loads((_ROOT / "pyproject.toml").read_text())["project"]
    requirements = project["optional-dependencies"][extra] if extra else project["dependencies"]
    return [re.sub(r">=([^,]+).*", r"==\1", each) for each in requirements]


def check_files(installation: Installation) -> None:
    (package,) = installation.folder.glob("venv/lib/*/site-packages/irtext")
    source = _ROOT / "irtext"
    grammars = [str(file.relative_to(source)) for file in source.rglob("*.lark")]
    tables = [f"{file}.tables" for file in grammars if not file.endswith("tokens.lark")]
    for_type_checkers = ["py.typed", "building/dialect_members.pyi"]
    missing = [
        name for name in (*for_type_checkers, *grammars, *tables) if not (package / name).exists()
    ]
    require(not missing, f"these files were not installed: {missing}")


def check_build(installation: Installation) -> None:
    wanted = "pure" if os.environ.get("IRTEXT_COMPILE", "0") in ("", "0") else "compiled"
    for command in ("irtext", "irtext-opt"):
        require(wanted in installation.run(command, "--version"), f"{command} is not {wanted}")
    of_mypy = [*installation.folder.glob("venv/lib/*/site-packages/mypy*")]
    require(not of_mypy, "the compiler was installed too")


def check_library(installation: Installation) -> None:
    printed = installation.run("irtext-opt", _EXAMPLE)
    require("#sparse_tensor.encoding" in printed, "irtext-opt printed no encoding")
    require(installation.run("python", "-c", _LIBRARY) == printed, "the library prints otherwise")


def check_commands(installation: Installation, *, has_extras: bool) -> None:
    listed = re.findall(r"^    ([a-z-]+)", installation.run("irtext", "--help"), re.MULTILINE)
    untried = set(listed) - {use.line.split()[0] for use in _USES}
    require(listed and not untried, f"these commands are not tried: {untried}")
    for use in _USES:
        arguments = shlex.split(use.line)
        if use.extra and not has_extras:
            check_refusal(installation, ["irtext", *arguments], use.extra)
        elif use.tool and not shutil.which(use.tool, path=os.defpath):
            require(not os.environ.get("IRTEXT_REQUIRE_REFERENCE"), f"{use.tool} is missing")
            print(f"skipped irtext {arguments[0]}: {use.tool} is missing")
        else:
            text = installation.run("irtext", *arguments, status=use.status, stdin=use.stdin)
            if use.writes:
                text = (installation.folder / use.writes).read_text()
                (installation.folder / use.writes).unlink()
            missing = [each for each in use.shows if each not in text]
            require(not missing, f"irtext {use.line} does not show {missing}:\n{text[:2000]}")


def check_arrays(installation: Installation, *, has_extras: bool) -> None:
    for script in _USES_OF_ARRAYS:
        if has_extras:
            installation.run("python", "-c", script)
        else:
            check_refusal(installation, ["python", "-c", script], "arrays")


def check_refusal(installation: Installation, command: list[str], extra: str) -> None:
    text = installation.run(*command, status=1)
    is_helpful = f'pip install ".[{extra}]"' in text and "internal error" not in text
    require(is_helpful, f"{command} does not say what to install:\n{text}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("--source", choices=["wheel", "sdist", "git"], default="wheel", help="what to install")
    add("--python", default=sys.executable, metavar="PROGRAM", help="the Python to install for")
    add("--oldest", action="store_true", help="use the oldest dependencies that are allowed")
    options = parser.parse_args()
    with TemporaryDirectory() as name:
        url = build(options.source, Path(name))
        installation = Installation(Path(name), options.python)
        for has_extras in (False, True):
            pins = oldest_allowed("arrays" if has_extras else None) if options.oldest else []
            installation.install(f"irtext[{','.join(_EXTRAS)}]" if has_extras else url, *pins)
            check_files(installation)
            check_build(installation)
            check_library(installation)
            check_commands(installation, has_extras=has_extras)
            check_arrays(installation, has_extras=has_extras)
            # Its mode does not stop root.
            require(not any(installation.home.iterdir()), "the home folder was written to")
        version = installation.run("python", "--version").strip()
    print(f"Installed from {options.source} for {version}: it works with and without the extras.")


if __name__ == "__main__":
    main()
