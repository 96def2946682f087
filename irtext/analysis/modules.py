"""The modules that a file holds, for the jobs that describe a whole file."""

from __future__ import annotations

from io import BytesIO

from irtext.analysis.diff.files import programs_in
from irtext.analysis.logs import PassLog
from irtext.api import read_module
from irtext.core.tree.operations import Operation
from irtext.diagnostics import Error, Source, counted
from irtext.source.logs import dumps_in
from irtext.syntax.binary_files import Bytecode


def modules_in(file: Source | Bytecode) -> tuple[list[Operation], list[str]]:
    """A module for each chunk, and notes on what that leaves out."""
    if isinstance(file, Source) and dumps_in(file):
        return _last_state_of(file)
    programs = programs_in(file) or [read_module(Source(""))]  # an empty file has no chunk
    modules = [each for each in programs if isinstance(each, Operation)]
    if unread := len(programs) - len(modules):
        return modules, [f"Left out: {counted(unread, 'chunk')} whose text is meant to fail."]
    return modules, []


def _last_state_of(file: Source) -> tuple[list[Operation], list[str]]:
    """The dumps of a log are stages of one program, and a pass on a function prints only that."""
    log = PassLog(BytesIO(file.text.encode("utf-8", "surrogateescape")), file.name, None)
    lines = {run.shown: run.line + 1 for run in log.dumps}
    modules = []
    for each in log.last_state():
        source = Source(each.text, file.name if each in lines else "<merged>", lines.get(each, 1))
        source.is_dump = True
        modules.append(read_module(source, allow_unknown=True, verify=False))
    if not modules:
        raise Error(f"'{file.name}' has no whole dump")
    whole = sum(run.status != "cut off" for run in log.dumps)
    note = f"This is the program as it stands after the log's {counted(whole, 'whole dump')}."
    return modules, [note] if len(log.dumps) > 1 else []
