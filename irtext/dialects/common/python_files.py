"""Runs the Python file that `--load-dialect` names, for the dialects that it declares."""

from __future__ import annotations

import os
import re
import sys
from contextlib import redirect_stdout
from functools import cache
from traceback import extract_tb
from types import ModuleType
from zlib import crc32

from irtext.core.declarations.dialect import Dialect
from irtext.diagnostics import Error
from irtext.syntax.files import read_text


@cache
def dialects_in(path: str) -> list[Dialect]:
    """The file runs once in a process. Its folder is not added to Python's path."""
    _check_who_wrote_the_command_line()
    text = read_text(path)
    # Pickle finds a class by its module's name, which must be the same in every process.
    module = ModuleType(f"irtext_dialect_{crc32(os.fsencode(path)):08x}")
    module.__file__ = path
    sys.modules[module.__name__] = module
    try:
        with redirect_stdout(sys.stderr):  # the output is IR, or the language server's protocol
            exec(compile(text, path, "exec", dont_inherit=True), vars(module))
    except (Exception, SystemExit) as failure:
        lines = [each.lineno for each in extract_tb(failure.__traceback__) if each.filename == path]
        place = f"line {lines[-1]}: " if lines else ""
        raise Error(f"cannot load '{path}': {place}{type(failure).__name__}: {failure}") from None
    found = [it for it in vars(module).values() if isinstance(it, Dialect) and not it.is_bundled]
    if not found:
        hint = 'it needs a global such as: dialect = Dialect("name")'
        raise Error(f"'{path}' declares no dialect", hint=hint)
    return found


def _check_who_wrote_the_command_line() -> None:
    """Git, and a shell's `*`, put the names of a stranger's files on it."""
    if "GIT_DIFF_PATH_TOTAL" in os.environ:
        hint = "a path in the repository could pass for --load-dialect; install it as a plug-in"
        raise Error("no Python file is run for git's diff", hint=hint)
    for name in filter(re.compile("--?l").match, os.listdir()):
        message = f"no Python file is run from here, since {name!a} could pass for --load-dialect"
        raise Error(message, hint="rename that file")
