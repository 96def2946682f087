"""A test without the lines that are to be replaced, and the places where new ones may go."""

from __future__ import annotations

import itertools
import re
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator

from attrs import frozen

from irtext.diagnostics import Diagnostic, Source
from irtext.lit.check_lines import CheckLine, find_check_lines
from irtext.lit.run_lines import read_run_lines
from irtext.source.chunks import BYTE_ORDER_MARK, chunks_of
from irtext.source.recording.record import Record
from irtext.syntax.edits import Edit, Rewrite
from irtext.syntax.expectations import read_expectations
from irtext.update_checks.outline import Member, members_of, read_leniently

# Tests are stored with these, so every later release must know such lines as its own.
MARK = "//|"
NOTE = f"{MARK} Lines with this mark are written, and replaced, by irtext update-checks."
_OWN_LINE = re.compile(
    rf"(?m)(?:^|(?<={BYTE_ORDER_MARK}))[ \t]*+(?:{re.escape(NOTE)}|{re.escape(MARK)} ++"
    r"(?P<prefix>[\w-]+?)(?:-(?P<suffix>LABEL|NEXT|SAME|NOT))?:(?P<pattern>.*+))[ \t\r]*+\n?"
)


@frozen
class Function:
    member: Member
    record: Record
    start: int
    end: int
    """The offsets are in the whole text."""


@frozen
class Part:
    """A chunk of the test."""

    start: int
    end: int
    top: int
    """Where its first op is."""
    functions: list[Function]


class Layout:
    """Offsets are in `text`, which lacks irtext's own checks with these `prefixes`."""

    def __init__(self, file: Source, prefixes: Collection[str], *, overwrite: bool) -> None:
        self.run_lines = read_run_lines(file.text)
        self.newline = "\r\n" if file.text.partition("\n")[0].endswith("\r") else "\n"
        self._prefixes = prefixes
        own = self._own_lines(file.text)
        removal = Rewrite(file.text, (Edit(*each.span(), "") for each in own))
        self.text, self._file, self._removals = removal.text, file, [removal]
        self._old = [(removal.new_offset(it.start()), it) for it in own if it["prefix"]]
        if overwrite:
            removal = Rewrite(self.text, self._removals_of_hand_written())
            self.text, self._removals = removal.text, [removal, *self._removals]
            self._old = [(removal.new_offset(at), it) for at, it in self._old]
        self.source = Source(self.text, file.name)
        self._unbreakable = _spanned_by_expectations(self.source)
        self.parts = list(self._read_parts())

    def _own_lines(self, text: str) -> list[re.Match[str]]:
        """Those of a RUN line that is gone count too, but not those of one that `%if` skipped."""
        marked = list(_OWN_LINE.finditer(text))
        gone = {each["prefix"] for each in marked if each["suffix"]} - {*self.run_lines.prefixes}
        return [it for it in marked if it["prefix"] in (None, *self._prefixes, *gone)]

    def hand_written(self) -> list[CheckLine]:
        return list(find_check_lines(self.text, self._prefixes, self.run_lines.comment_prefixes))

    def _removals_of_hand_written(self) -> Iterator[Edit]:
        source, text = Source(self.text), self.text
        unbreakable = _spanned_by_expectations(source)
        run_start = run_end = -1
        for check in self.hand_written():
            start, end = source.line_span(check.start)
            start += text.startswith(BYTE_ORDER_MARK, start)
            before = re.sub(r"[ \t]*+(?://++[ \t]*+)?\Z", "", text[start : check.start])
            if before or start in unbreakable:  # `expected-error @+2` counts this line
                yield Edit(start + len(before), check.pattern_end, "" if before else "//")
                continue
            run_start, run_end = run_start if start == run_end else start, min(end + 1, len(text))
            if run_start and not source.line_at(run_start - 1).strip():
                # Checks that stood apart leave one blank line, not two.
                run_end += len(self.newline) * text.startswith(self.newline, run_end)
            yield Edit(start, run_end, "")

    def _read_parts(self) -> Iterator[Part]:
        for chunk in chunks_of(self.source):
            record, at = read_leniently(chunk), chunk.offset
            members, end = members_of(record), at + len(chunk.source.text)
            functions = [
                Function(each, record, at + each.op.start, at + each.op.end)
                for each in members
                if each.symbol
            ]
            yield Part(at, end, at + members[0].op.start if members else end, functions)

    def error_at(self, offset: int, message: str, hint: str) -> Diagnostic:
        """One that points into the file as it is on disk."""
        for removal in self._removals:
            offset = removal.old_offset(offset)
        return Diagnostic(message, self._file, offset, hint=hint)

    def place_above(self, offset: int) -> int:
        """The start of its line, or of an earlier one that an `expected-error` counts from."""
        if offset >= len(self.text):
            return offset
        start = self.source.line_span(offset)[0]
        while start in self._unbreakable:
            start = self.source.line_span(start - 1)[0]
        return start + self.text.startswith(BYTE_ORDER_MARK, start)

    def old_patterns(self, places: list[int], prefixes: Collection[str]) -> dict[int, list[str]]:
        """Those that irtext wrote at or above each of the sorted places, with `SAME` joined on."""
        patterns: dict[int, list[str]] = defaultdict(list)
        for offset, line in self._old:
            if line["prefix"] in prefixes:
                here = patterns[places[min(bisect_left(places, offset), len(places) - 1)]]
                start = here.pop() if here and line["suffix"] == "SAME" else ""
                here.append(start + line["pattern"])
        return patterns

    def checked_by_hand(self, prefixes: Collection[str]) -> set[int]:
        """The start of each function, or chunk without one, that hand-written lines speak of.

        New checks would narrow what a `CHECK-NOT` covers. But one that was added to irtext's own
        checks does not take their function over.
        """
        checks = [each for each in self.hand_written() if each.prefix in prefixes]
        positive = [each for each in checks if each.suffix != "NOT"]
        own = _words_in(line["pattern"] for _, line in self._old if line["prefix"] in prefixes)
        functions = [function for part in self.parts for function in part.functions]
        if checks and not positive and not own:
            return {each.start for each in functions} | {
                e.start for e in self.parts if not e.functions
            }
        written = {each.start for each in functions if each.member.symbol in own}
        return self._spoken_of(positive) | (self._spoken_of(checks) - written)

    def _spoken_of(self, checks: list[CheckLine]) -> set[int]:
        """Lines between two functions may stand above the one or below the other.

        They speak of the one that they name or, if they name neither, of both.
        """
        starts, found = [each.start for each in checks], set[int]()
        for part in self.parts:
            functions = [each for each in part.functions if not each.member.is_container]
            bounds = [part.start, *(at for it in functions for at in (it.start, it.end)), part.end]
            cuts = [bisect_right(starts, at) for at in bounds]
            groups = [checks[a:b] for a, b in itertools.pairwise(cuts)]
            labels = _words_in(
                it.pattern(self.text) for it in checks[cuts[0] : cuts[-1]] if it.suffix == "LABEL"
            )
            found.update([part.start] if groups[0] and not functions else ())
            for function, inside in zip(functions, groups[1::2], strict=True):
                if inside or function.member.symbol in labels:
                    found.add(function.start)
            for index, between in enumerate(groups[::2]):
                near = functions[max(index - 1, 0) : index + 1]
                words = _words_in(each.pattern(self.text) for each in between)
                named = [each for each in near if each.member.symbol in words]
                found.update(each.start for each in named or (near if between else ()))
        return found

    def with_lines(self, lines: dict[int, list[str]]) -> str:
        """The text with these lines at their places, indented like what follows, and the note."""
        if not any(lines.values()):
            return self.text
        run_line = re.search(r"(?m)^(?:.*(?:RUN|DEFINE):.*+\n?)++", self.text)
        after = self.place_above(run_line.end()) if run_line else 0
        edits = []
        for place, new in {**lines, after: [NOTE, *lines.get(after, ())]}.items():
            indentation = re.compile(r"[ \t]*+").match(self.text, place)
            lacks_newline = place == len(self.text) and not self.text.endswith("\n")
            text = "".join(f"{indentation and indentation[0]}{it}{self.newline}" for it in new)
            edits.append(Edit(place, place, self.newline * lacks_newline + text))
        return Rewrite(self.text, edits).text


def _words_in(patterns: Iterable[str]) -> set[str]:
    return {word for pattern in patterns for word in re.findall(r"[\w$.]+", pattern)}


def _spanned_by_expectations(source: Source) -> set[int]:
    """The start of each line above which a new one would part an expectation from its target."""
    if "expected-" not in source.text:
        return set()
    starts = [0, *(found.end() for found in re.finditer("\n", source.text))]
    spanned = set()
    for target, expectations in read_expectations(source).items():
        for each in expectations if target else ():
            first, last = sorted([source.line_and_column(each.offset)[0], max(target or 1, 1)])
            spanned.update(starts[first:last])
    return spanned
