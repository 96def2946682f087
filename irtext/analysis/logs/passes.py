"""A log as a list of passes, each with the IR before and after it."""

from __future__ import annotations

import os
from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import BinaryIO, Literal, NamedTuple

from attrs import define, field

from irtext.analysis.diff import Diff
from irtext.analysis.diff.listing import without_weights
from irtext.analysis.logs.history import History, Place, share
from irtext.analysis.logs.snapshots import FIRST_LINE, Snapshot, Snapshots
from irtext.analysis.logs.spellings import without_respellings
from irtext.core.context.registry import Context, chosen_context
from irtext.core.values.spelling import bare_or_quoted
from irtext.diagnostics import Diagnostic, Error, Position, counted
from irtext.source.logs import DumpReader, Header
from irtext.syntax.files import decode, opened

Status = Literal["changed", "idle", "unknown", "paired", "cut off"]

_PIECE = 1 << 18
_NO_DUMPS_HINT = (
    "run the compiler with --mlir-print-ir-after-all, or Triton with MLIR_ENABLE_DUMP=1, "
    "and keep its standard error"
)
_PREFIX_HINT = "if each line starts with a time or the name of a process, remove that first"


class Tally(NamedTuple):
    """What a diff comes to."""

    added: Counter[str]
    removed: Counter[str]
    edited: Counter[str]
    """Ops that have changed or moved."""


_NOTHING = Tally(Counter(), Counter(), Counter())


@define(eq=False, repr=False)
class PassRun:
    """One dump, and what the pass in its header did."""

    number: int
    """Its place in the log, from 1."""
    line: int
    """That of its header."""
    header: Header
    shown: Snapshot
    is_whole_program: bool | None
    status: Status = "unknown"
    """`unknown` if the log lacks the IR before or after the pass. `paired` is a dump before a pass
    that has one after it too, which has the change."""
    failed: bool = False
    messages: str = ""
    """What the compiler said of the failure."""
    before: Snapshot | None = None
    after: Snapshot | None = None
    tally: Tally = field(default=_NOTHING)

    def __repr__(self) -> str:
        return f"<PassRun {self.number} {self.title}: {self.status}>"

    @property
    def name(self) -> str:
        """The pass's name in C++."""
        return self.header.name

    @property
    def title(self) -> str:
        """The pass's name in a pipeline, if the log has that."""
        return self.header.flag or self.header.name

    @property
    def changed(self) -> bool:
        """Whether the log shows that the pass changed something."""
        return self.status == "changed"

    @property
    def is_notable(self) -> bool:
        return self.changed or self.failed or self.status == "cut off"

    @property
    def text(self) -> str:
        """The dump with its header."""
        return f"{self.header.line}\n{self.shown.text}"

    @property
    def target(self) -> tuple[str, str | None]:
        """The name and the symbol of the op that the pass ran on."""
        if self.header.scope or self.status == "cut off":
            return self.header.scope or ("", None)
        name, symbol = self.shown.outline.key
        return name, symbol and bare_or_quoted(symbol)

    def diff(self) -> Diff | None:
        """What the pass changed. None if the log lacks the IR before or after it."""
        return _diff(self.before, self.after) if self.before and self.after else None


def _diff(before: Snapshot, after: Snapshot) -> Diff:
    with after.context.in_force():
        found = Diff(before.tree, after.tree, locations=False, as_written=True)
        found.changes = without_respellings(found.changes)
    return found


def read_log(log: str | os.PathLike[str] | BinaryIO, *, context: Context | None = None) -> PassLog:
    """Read a pass log from a path, or from a binary stream such as a pipe."""
    if not isinstance(log, str | os.PathLike):
        return PassLog(log, str(getattr(log, "name", "<stream>")), context)
    with opened(os.fspath(log)) as stream:
        return PassLog(stream, os.fspath(log), context)


def _pieces_of(stream: BinaryIO, name: str) -> Iterator[str]:
    piece = decode(stream.read(_PIECE) + stream.readline(), name)
    while piece:
        yield piece.replace("\r\n", "\n")
        piece = (stream.read(_PIECE) + stream.readline()).decode("utf-8", "surrogateescape")


class PassLog:
    """The dumps of a log. Make one with `read_log`."""

    def __init__(self, stream: BinaryIO, name: str, context: Context | None) -> None:
        self.name = name
        self.dumps: list[PassRun] = []
        """As `runs`, but without the work of comparing them."""
        snapshots, headers = Snapshots(chosen_context(context)), dict[str, Header]()
        reader = DumpReader(_pieces_of(stream, name), name)
        for number, dump in enumerate(reader, 1):
            header, source = headers.setdefault(dump.header.line, dump.header), dump.source
            shown = snapshots.of(source.text.lstrip("\n"))
            run = PassRun(number, source.first_line - 1, header, shown, dump.is_whole_program)
            run.status = "cut off" if source.is_cut_off else "unknown"
            if header.has_failed:
                run.failed, run.messages = True, without_weights(dump.trouble_before)
            self.dumps.append(run)
        if not self.dumps:
            raise Error(f"'{name}' has no dumps of passes", hint=_NO_DUMPS_HINT)
        self._lone_headers = reader.waiting
        if self._lone_headers and all(run.status == "cut off" for run in self.dumps):
            message = f"'{name}' has headers of dumps, but no op follows them"
            raise Error(message, hint=_PREFIX_HINT)
        if not any(run.is_whole_program for run in self.dumps):  # it has lost its blank lines
            for run in self.dumps:
                run.is_whole_program = None
        last, self.ending = self.dumps[-1], without_weights(reader.trouble)
        if self.ending and not last.header.is_after and last.status != "cut off":
            last.failed, last.messages, self.ending = True, self.ending, ""
        self._tallies: dict[tuple[Snapshot, Snapshot], Tally] = {}

    @cached_property
    def runs(self) -> list[PassRun]:
        """One for each dump, in the order of the log."""
        for runs in _compilations([each for each in self.dumps if each.status != "cut off"]):
            if any(run.header.is_after for run in runs):
                self._look_back(runs)
            if any(not run.header.is_after and run.status == "unknown" for run in runs):
                self._look_ahead(runs)
        return self.dumps

    def run(self, number: int) -> PassRun:
        """That of the dump with this number."""
        if not 1 <= number <= len(self.dumps):
            hint = f"the log has {counted(len(self.dumps), 'dump')}, numbered from 1"
            raise Error(f"there is no dump {number}", hint=hint)
        return self.runs[number - 1]

    def _look_back(self, runs: list[PassRun]) -> None:
        history, begun = History(_first_program(runs)), dict[tuple[Place, str, object], PassRun]()
        for run in runs:
            place, earlier, is_partial = history.advance(
                run.shown, run.header, run.is_whole_program
            )
            key = place, run.name, run.header.scope
            if not run.header.is_after:
                begun[key] = run
            elif start := begun.pop(key, None):
                start.status = "paired"
                self._compare(run, start.shown, run.shown, is_partial=False)
            else:
                self._compare(run, earlier, run.shown, is_partial=is_partial)

    def _look_ahead(self, runs: list[PassRun]) -> None:
        """Read backwards, a log of dumps before passes is one of dumps after them."""
        history = History(_first_program(runs[::-1]))
        for run in reversed(runs):
            if not run.header.is_a_step:
                _, later, is_partial = history.advance(run.shown, run.header, run.is_whole_program)
                if not run.header.is_after and run.status == "unknown":
                    self._compare(run, run.shown, later, is_partial=is_partial)

    def _compare(
        self, run: PassRun, before: Snapshot | None, after: Snapshot | None, *, is_partial: bool
    ) -> None:
        if before and after and before is not after:
            if (before, after) not in self._tallies:
                self._tallies[before, after] = _tally_of(_diff(before, after))
            run.tally = self._tallies[before, after]
        if any(run.tally):
            run.status, run.before, run.after = "changed", before, after
        elif before and after and not is_partial:
            run.status, run.before, run.after = "idle", run.shown, run.shown
        elif run.header.is_after:
            run.after = run.shown
        else:
            run.before = run.shown

    def last_state(self) -> list[Snapshot]:
        """The program as the log leaves it. If no dump shows all of it, the ops that some do."""
        runs = [each for each in self.dumps if each.status != "cut off"]
        start = max((at for at, run in enumerate(runs) if run.is_whole_program), default=0)
        history = History(None)
        for run in runs[start:]:
            history.advance(run.shown, run.header, run.is_whole_program)
        return history.latest()

    def first_with(self, wanted: str) -> tuple[PassRun, bool] | None:
        """The first pass with an op of this name or, if no op has it, with this text.

        Also says whether that pass brought it in. Otherwise it was there when the log first showed
        the op around it.
        """
        word = wanted.partition(".")[2]  # the text may leave the dialect out
        is_op = bool(word) and any(
            word in each.text and wanted in each.op_names
            for each in {run.shown for run in self.runs if run.status != "cut off"}
        )
        verdicts: dict[Snapshot | None, bool] = {None: False}

        def holds(snapshot: Snapshot | None) -> bool:
            if snapshot and snapshot not in verdicts:
                is_spelled = (word if is_op else wanted) in snapshot.text
                verdicts[snapshot] = is_spelled and (not is_op or wanted in snapshot.op_names)
            return verdicts[snapshot]

        for run in self.runs:
            if holds(run.before) or holds(run.after):
                return run, run.changed and not holds(run.before)
        return None

    def warnings(self) -> list[Diagnostic]:
        """One for each header without a dump, and each distinct dump that was read with a fault."""
        lone = [
            Diagnostic(
                f"no dump follows this header, so {header.flag or header.name} is left out",
                Position(self.name, line, 1),
                severity="warning",
            )
            for header, line in self._lone_headers
        ]
        found: dict[Snapshot, Diagnostic] = {}
        for run in self.dumps:
            if (fault := run.shown.fault) and run.shown not in found and run.status != "cut off":
                line = run.line + 1 + (fault.line or FIRST_LINE) - FIRST_LINE
                message = f"part of dump {run.number} is compared as text: {fault.message}"
                place = Position(self.name, line, fault.column or 1)
                found[run.shown] = Diagnostic(message, place, severity="warning")
        return [*lone, *found.values()]


def _first_program(runs: list[PassRun]) -> Snapshot | None:
    """If dumps of inner ops come before it."""
    first = next((run for run in runs if run.is_whole_program), None)
    return first.shown if first and first is not runs[0] else None


def _tally_of(diff: Diff) -> Tally:
    if not diff:
        return _NOTHING
    edited = Counter(each.op.name for each in diff.changes if each.old and each.new)
    return Tally(diff.added, diff.removed, edited)


def _compilations(runs: Iterable[PassRun]) -> Iterator[list[PassRun]]:
    """Triton compiles one kernel after another, and no pass made the next of the last."""
    current: list[PassRun] = []
    latest: PassRun | None = None
    for run in runs:
        if latest and run.header == current[0].header and _starts_anew(current[0], latest, run):
            yield current
            current, latest = [], None
        current.append(run)
        if run.is_whole_program or (run.is_whole_program is None and run.target[1] is None):
            latest = run
    yield current


def _starts_anew(first: PassRun, latest: PassRun, run: PassRun) -> bool:
    """Whether the first pass runs on other symbols, or on ops that had been lowered away."""
    if run.shown is latest.shown:
        return False
    if run.is_whole_program is False or run.shown.outline.key != latest.shown.outline.key:
        return False
    ours, theirs = ({it.symbol for it in each.shown.outline.walk()} for each in (run, latest))
    if ours - {None} and theirs - {None} and ours & theirs <= {None}:
        return bool(run.is_whole_program)
    kept, regained = (share(run.shown.op_names, it.shown.op_names) for it in (latest, first))
    return kept < min(regained, 0.5)
