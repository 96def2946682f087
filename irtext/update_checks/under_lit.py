"""Has lit run one test, with the recorder in FileCheck's place: `under_lit.py REQUEST`.

A suite's configuration is a program that may exit or change the process, so this runs in a process
of its own. It fails with lit's messages on standard error.
"""

import json
import shlex
import sys
from pathlib import Path
from typing import Any

from lit import Test, discovery, formats
from lit.LitConfig import LitConfig
from lit.TestingConfig import TestingConfig

# The place before FileCheck's name, unless the recorder is already there.
_BEFORE_FILECHECK = (
    r"(?<![^\s|&;(])(?<! -- )"
    r"""(?=(?:["'][^"'|]*[/\\]|["']?(?:[^\s|&;()=]*[/\\])?)%?(?:FileCheck|filecheck)"""
    r"""(?:-[0-9]+)?(?:\.exe)?["']?\s)"""
)


def run_test(file: str, folder: str, suite: str | None, path: list[str], params: Any) -> None:
    lit_config = LitConfig(
        progname="lit",
        path=path,
        diagnostic_level="warning",
        useValgrind=False,
        valgrindLeakCheck=False,
        valgrindArgs=[],
        noExecute=False,
        debug=False,
        isWindows=sys.platform == "win32",
        order="lexical",
        params=params,
    )
    test = _find_test(lit_config, Path(file), suite, folder)
    recorder = [sys.executable, "-I", "-S", str(Path(__file__).with_name("recorder.py")), folder]
    test.config.substitutions.append((_BEFORE_FILECHECK, f"{shlex.join(recorder)} -- "))
    result = (test.config.test_format or formats.ShTest()).execute(test, lit_config)
    if test.isExpectedToFail():
        sys.exit("the test is marked XFAIL, and would no longer fail")
    if result.code is not Test.PASS:
        # lit lists every command that it ran. The RUN line that failed is the last.
        _, start, last = result.output.rpartition("# RUN: at line")
        lines = (start + last).replace(f"{shlex.join(recorder)} -- ", "").splitlines()
        sys.exit("\n".join(_telling(lines) if start else lines))


def _find_test(lit_config: Any, file: Path, suite_folder: str | None, scratch: str) -> Any:
    suite, _ = discovery.getTestSuite(suite_folder or str(file), lit_config, {})
    if suite is None:  # a test that stands alone
        config = TestingConfig.fromdefaults(lit_config)
        suite = Test.TestSuite("tests", str(file.parent), scratch, config, lit_config)
    root = Path(suite.source_root).resolve()
    file = file.parent.resolve() / file.name
    if not file.is_relative_to(root):
        sys.exit(f"the test is not in the suite, whose tests are in '{root}'")
    parts = file.relative_to(root).parts
    return Test.Test(suite, parts, discovery.getLocalConfig(suite, parts[:-1], lit_config, {}))


def _telling(lines: list[str]) -> list[str]:
    """The RUN line and what its commands complained of, without their output."""
    kept, is_output = lines[:2], False
    for line in lines[2:]:
        if line.startswith("# .---"):
            is_output = "stderr" not in line
        elif line.startswith("# error") or (line.startswith("# |") and not is_output):
            kept.append(line)
    return [line.removeprefix("# ").removeprefix("| ").removeprefix("error: ") for line in kept]


if __name__ == "__main__":
    run_test(**json.loads(sys.argv[1]))
