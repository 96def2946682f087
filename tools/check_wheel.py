"""Build the sdist and from it the wheel, install that afresh, and use it as a stranger would.

The commands and the library run outside the checkout, with a read-only home folder, first without
the `arrays` extra and then with it. With IRTEXT_COMPILE=1, the compiled build is tried.
"""

from __future__ import annotations

import argparse
import os
import re
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path
from tempfile import TemporaryDirectory

_ROOT = Path(__file__).resolve().parent.parent
_EXAMPLE = "spmv_csr.mlir"

_LIBRARY = f"""
import sys, irtext, irtext.expr, irtext.gpu, irtext.source
print(irtext.parse_file({_EXAMPLE!r}), end="")
irtext.source.Document.read({_EXAMPLE!r}).verify()
irtext.parse_attribute('[#irtext.dtype<int8>, #irtext.expr<"() -> 1">, loc(unknown)]')
irtext.gpu.Target.parse('#nvvm.target<chip = "sm_80">')
assert "lark" not in sys.modules, "a grammar was compiled at run time"
"""
_USES_OF_THE_EXTRA = [
    "from irtext.sparse import Encoding, pack; pack([[0.0, 1.0]], Encoding.csr())",
    "from irtext.dtype import DataType; DataType('bfloat16').to_numpy()",
    "import irtext; irtext.parse_attribute('dense<1> : tensor<2xi8>').to_numpy()",
]


def require(condition: object, problem: str) -> None:
    if not condition:
        sys.exit(f"error: {problem}")


class Installation:
    """A fresh virtual environment, and a user who works in `folder`."""

    def __init__(self, folder: Path, python: str) -> None:
        self.folder = folder
        self.home = folder / "home"
        self.home.mkdir(mode=0o555)
        self._bin = folder / "venv/bin"
        subprocess.run([python, "-m", "venv", self._bin.parent], check=True)
        shutil.copy(_ROOT / "examples" / _EXAMPLE, folder)

    def install(self, *requirements: str) -> None:
        command = [str(self._bin / "pip"), "install", "--quiet", "--disable-pip-version-check"]
        subprocess.run([*command, *requirements], cwd=self.folder, check=True)

    def run(self, program: str, *arguments: str, status: int = 0) -> str:
        """What the program prints, on standard error if it is meant to fail."""
        done = subprocess.run(
            [self._bin / program, *arguments],
            cwd=self.folder,
            env={"HOME": str(self.home), "PATH": os.defpath},
            capture_output=True,
            text=True,
        )
        require(done.returncode == status, f"{done.args} gave {done.returncode}:\n{done.stderr}")
        return done.stderr if status else done.stdout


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


def check_commands_and_library(installation: Installation) -> None:
    printed = installation.run("irtext-opt", _EXAMPLE)
    require("#sparse_tensor.encoding" in printed, "irtext-opt printed no encoding")
    require(installation.run("python", "-c", _LIBRARY) == printed, "the library prints otherwise")
    require("0 errors" in installation.run("irtext", "check", _EXAMPLE), "irtext check failed")
    require("CSR" in installation.run("irtext", "explain", _EXAMPLE), "irtext explain failed")
    installation.run("irtext", "upgrade", _EXAMPLE)
    installation.run(
        "irtext", "log", str(_ROOT / "examples/pass_log/passes.log"), "--html", "log.html"
    )
    # Its mode does not stop root.
    require(not any(installation.home.iterdir()), "something was written to the home folder")


def check_the_extra(installation: Installation, *, is_installed: bool) -> None:
    matrix = str(_ROOT / "examples/coupled_cells.mtx")
    commands = [("python", "-c", script) for script in _USES_OF_THE_EXTRA]
    for command in [*commands, ("irtext", "explain", "--data", matrix)]:
        text = installation.run(*command, status=0 if is_installed else 1)
        is_helpful = 'pip install ".[arrays]"' in text and "internal error" not in text
        require(is_installed or is_helpful, f"{command} does not say what to install:\n{text}")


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
        for extra in (None, "arrays"):
            pins = oldest_allowed(extra) if options.oldest else []
            installation.install(f"irtext[{extra}]" if extra else url, *pins)
            check_files(installation)
            check_build(installation)
            check_commands_and_library(installation)
            check_the_extra(installation, is_installed=bool(extra))
        version = installation.run("python", "--version").strip()
    print(f"Installed from {options.source} for {version}: it works with and without the extra.")


if __name__ == "__main__":
    main()
