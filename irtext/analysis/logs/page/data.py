"""What the page's script is given. Each distinct line, text and diff is in it once."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Hashable, Iterator
from pathlib import Path
from typing import Any

from irtext.analysis.diff import Diff, Line
from irtext.analysis.diff.listing import without_weights
from irtext.analysis.logs import reports
from irtext.analysis.logs.passes import PassLog, PassRun
from irtext.analysis.logs.snapshots import FIRST_LINE, Snapshot
from irtext.core.values.locations import FileLocation
from irtext.diagnostics import printable
from irtext.source.recording.definitions import values_and_blocks

_LONGEST_QUOTE = 300


class _Table(dict[Hashable, int]):
    """Numbers what it is asked for."""

    def __missing__(self, key: Hashable) -> int:
        return self.setdefault(key, len(self))


class PageData:
    """`page.js` says what each table holds."""

    def __init__(self, sources: str | None) -> None:
        self._folder = Path(sources).resolve() if sources else None
        self._files: dict[str, list[str]] = {}
        self._strings, self._lines, self._origins = _Table(), _Table(), _Table()
        self._text_numbers, self._diff_numbers = _Table(), _Table()
        self._texts: list[list[int]] = []
        self._diffs: list[list[list[Any]]] = []

    def of(self, log: PassLog) -> dict[str, Any]:
        runs = [self._run(run) for run in log.runs]
        if log.ending:
            runs[-1]["messages"] += ["The log ends with:", *_lines_of(log.ending)]
        return {
            "runs": runs,
            "diffs": self._diffs,
            "texts": self._texts,
            "lines": [*self._lines],
            "strings": [*self._strings],
            "origins": [*self._origins],
            "firstLine": FIRST_LINE,
        }

    def _run(self, run: PassRun) -> dict[str, Any]:
        facts: dict[str, Any] = {
            "title": printable(run.title),
            "name": printable(run.name),
            "options": self._strings[printable(run.header.options)],
            "target": printable(reports.target_of(run)),
            "line": run.line,
            "remark": reports.remark_on(run),
            "failed": run.failed,
            "messages": _lines_of(run.messages),
        }
        if not (run.changed and run.before and run.after):
            return facts | {"new": self._text(run.shown)}
        number = self._diff_numbers[run.before, run.after]
        if number == len(self._diffs):
            diff = run.diff()
            assert diff
            self._diffs.append(_rows_of(diff))
        tally = [[(printable(name), n) for name, n in it.most_common()] for it in run.tally]
        sides = {"old": self._text(run.before), "new": self._text(run.after)}
        return facts | sides | {"diff": number, "tally": tally}

    def _text(self, snapshot: Snapshot) -> int:
        number = self._text_numbers[snapshot]
        if number == len(self._texts):
            self._texts.append([self._lines[each] for each in self._lines_in(snapshot)])
        return number

    def _lines_in(self, snapshot: Snapshot) -> Iterator[tuple[int, ...]]:
        record = snapshot.record()
        place_of = record.source.line_and_column
        mentions: dict[int, list[tuple[int, int]]] = defaultdict(list)
        for definition in values_and_blocks(record):
            home = place_of(definition.span[0])[0]
            for start, _ in (definition.span, *definition.uses):
                line = place_of(start)[0]
                mentions[line] += [(self._strings[definition.name], line - home)]
        origins = {
            place_of(op.start)[0]: op.operation.location.resolve() for op in reversed(record.ops)
        }
        lines = without_weights(snapshot.text).removesuffix("\n").split("\n")
        for number, text in enumerate(lines, FIRST_LINE):
            origin = origins.get(number)
            is_stated = origin and origin.file != record.source.name
            yield (
                self._strings[printable(text.rstrip())],
                self._origins[self._origin(origin)] if origin and is_stated else -1,
                *(part for pair in dict.fromkeys(mentions.get(number, ())) for part in pair),
            )

    def _origin(self, location: FileLocation) -> tuple[str, str]:
        if location.file not in self._files:
            self._files[location.file] = self._read(location.file)
        lines = self._files[location.file]
        quote = lines[location.line - 1].strip() if 0 < location.line <= len(lines) else ""
        return printable(f"{location.file}:{location.line}"), printable(quote[:_LONGEST_QUOTE])

    def _read(self, name: str) -> list[str]:
        """Only files within the folder, since a log could name any, and a page is passed around."""
        try:
            path = (self._folder / name).resolve() if self._folder else None
            if path and self._folder and path.is_relative_to(self._folder) and path.is_file():
                return path.read_text("utf-8-sig", "replace").expandtabs().split("\n")
        except (OSError, ValueError):  # it cannot be read, or is no name of a file at all
            pass
        return []


def _lines_of(messages: str) -> list[str]:
    return [printable(line.expandtabs()) for line in messages.splitlines()]


def _rows_of(diff: Diff) -> list[list[Any]]:
    rows: list[list[Any]] = []
    for kind, old, new, note in (row for hunk in diff.hunks(None) for row in hunk.rows):
        numbers = [old.number if old else 0, new.number if new else 0]
        last = rows[-1] if rows else []
        if note or _marks_of(old) or _marks_of(new):
            rows.append([kind, *numbers, 1, printable(note), _marks_of(old), _marks_of(new)])
        elif len(last) == 4 and [kind, *numbers] == [
            last[0],
            *(n and n + last[3] for n in last[1:3]),
        ]:
            last[3] += 1
        else:
            rows.append([kind, *numbers, 1])
    return rows


def _marks_of(line: Line | None) -> list[int]:
    """As the script counts: in UTF-16, and in the line as it is shown."""
    if not line:
        return []
    shown = (printable(line.text[:at]) for span in line.marks for at in span)
    return [len(each.encode("utf-16-le")) // 2 for each in shown]
