"""Runs a test's RUN lines up to FileCheck, and later FileCheck alone on the new text."""

from __future__ import annotations

import json
import os
import re
import shutil
import sys
from collections.abc import Iterator
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path

from attrs import frozen

from irtext.diagnostics import Diagnostic, Error
from irtext.lit.run_lines import Call
from irtext.programs import TimedOut, as_notes, find_program, run_program

_CONFIGS = ("lit.site.cfg.py", "lit.site.cfg", "lit.cfg.py", "lit.cfg")


@frozen
class LitOptions:
    suite: str | None = None
    """The folder with the suite's configuration, if that is not above the test."""
    path: tuple[str, ...] = ()
    params: tuple[str, ...] = ()
    """Each is `NAME=VALUE`."""
    seconds: float = 600


@frozen(eq=False)
class Output:
    """What one FileCheck would have read, and how it was called."""

    text: str
    call: Call
    folder: str
    environment: dict[str, str]

    def names(self, word: str, file: str) -> bool:
        """Whether this word of the call is the path of that file."""
        return os.path.realpath(os.path.join(self.folder, word)) == os.path.realpath(file)

    def is_checked_by(self, file: str) -> bool:
        return any(self.names(word, file) for word in self.call.words[1:])


def require_lit(options: LitOptions) -> None:
    if not find_spec("lit"):
        hint = 'in irtext\'s source folder, run: pip install ".[lit]"'
        raise Error("update-checks needs lit", hint=hint)
    if options.suite and not _has_config(Path(options.suite)):
        raise Error(f"there is no lit.site.cfg.py or lit.cfg.py in '{options.suite}'")


def outputs_of(file: str, options: LitOptions, scratch: Path) -> list[Output]:
    """One for each FileCheck that ran, in order. Raises `Error` if another command fails."""
    request = {
        "file": os.path.abspath(file),
        "folder": str(scratch),
        "suite": options.suite or _configured_copy(Path(file).absolute()),
        "path": [*map(os.path.abspath, options.path)],
        "params": dict(each.partition("=")[::2] for each in options.params),
    }
    driver = str(Path(__file__).with_name("under_lit.py"))
    try:
        command = [sys.executable, "-P", driver, json.dumps(request)]
        finished = run_program(command, seconds=options.seconds, check=False)
    except TimedOut:
        message = f"the RUN lines of '{file}' were stopped after {options.seconds:g} s"
        raise Error(message, hint="allow more with --timeout") from None
    if finished.returncode:
        notes = as_notes(finished.stderr)
        raise Error([Diagnostic(f"the RUN lines of '{file}' failed", notes=notes)])
    return list(_recorded(scratch))


def _recorded(folder: Path) -> Iterator[Output]:
    for path in sorted(folder.glob("*.input"), key=lambda path: int(path.stem)):
        saved = json.loads(path.with_suffix(".json").read_text())
        text = path.read_bytes().decode(errors="surrogateescape").replace("\r\n", "\n")
        yield Output(text, Call(tuple(saved["words"]), 0), saved["folder"], saved["environment"])


def _has_config(folder: Path) -> bool:
    return any((folder / name).is_file() for name in _CONFIGS)


def _configured_copy(file: Path) -> str | None:
    """Where CMake has put the site configuration, without which `test/lit.cfg.py` cannot load."""
    source = next(filter(_has_config, file.parents), None)
    if not source or not any(source.glob("lit.site.cfg*.in")) or (source / _CONFIGS[0]).exists():
        return None
    for project in (source, *source.parents):
        builds = (build / source.relative_to(project) for build in project.glob("build*"))
        found = [each for each in builds if (each / _CONFIGS[0]).is_file()]
        if len(found) == 1:
            return str(found[0])
        if found or (project / ".git").exists():
            break
    hint = "name the folder that has lit.site.cfg.py with --suite"
    raise Error(f"cannot tell which build of the suite in '{source}' to use", hint=hint)


def find_filecheck(output: Output, *, or_any: bool) -> str | None:
    """The one that the RUN line names or, with `or_any`, another."""
    found = shutil.which(output.call.words[0], path=output.environment.get("PATH"))
    if found or not or_any:
        return found
    with suppress(Error):
        return find_program("FileCheck")
    return find_program("filecheck", hint="it must try the hand-written checks with the new ones")


def complaint_of(program: str, output: Output, file: str, new_file: Path, seconds: float) -> bytes:
    """What a FileCheck says against `new_file` as the text of `file`. Empty if that passes."""
    words = [str(new_file) if output.names(word, file) else word for word in output.call.words[1:]]
    finished = run_program(
        [program, *words],
        stdin=output.text.encode(errors="surrogateescape"),
        seconds=seconds,
        environment=output.environment,
        check=False,
    )
    if not finished.returncode:
        return b""
    said = finished.stderr.replace(bytes(new_file), os.fsencode(file))
    return re.split(rb"\n\s*\nInput file:", said)[0] or b"status %d" % finished.returncode
