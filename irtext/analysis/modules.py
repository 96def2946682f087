"""The modules that a file holds, for the jobs that describe a whole file."""

from __future__ import annotations

from irtext.analysis.diff.files import programs_in
from irtext.api import read_module
from irtext.core.tree.operations import Operation
from irtext.diagnostics import Source, counted
from irtext.source.logs import dumps_in
from irtext.syntax.binary_files import Bytecode


def modules_in(file: Source | Bytecode) -> tuple[list[Operation], list[str]]:
    """A module for each chunk, and notes on what that leaves out.

    The dumps of a log are stages of one program, so only the last is taken.
    """
    if isinstance(file, Source) and len(dumps := dumps_in(file) or []) > 1:
        module = read_module(dumps[-1].source, allow_unknown=True, verify=False)
        return [module], [f"This is the last of the log's {len(dumps)} dumps."]
    programs = programs_in(file) or [read_module(Source(""))]  # an empty file has no chunk
    modules = [each for each in programs if isinstance(each, Operation)]
    if unread := len(programs) - len(modules):
        return modules, [f"Left out: {counted(unread, 'chunk')} whose text is meant to fail."]
    return modules, []
