"""Cuts a chunk of output into sections, one for each function, whose lines have captures."""

from __future__ import annotations

import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator

from attrs import define, field

from irtext.core.tree.operations import Value
from irtext.source.recording.definitions import Definition, Kind, definitions_of
from irtext.source.recording.record import Record
from irtext.syntax.tokens import tokens_of
from irtext.update_checks.outline import Member, members_of
from irtext.update_checks.patterns import Capture, Line, Piece, Variable, Wildcard

Span = tuple[int, int]


@define(eq=False)
class Section:
    """The lines from one member of the outline to the next. The aliases have no `member`."""

    member: Member | None
    lines: list[Line] = field(factory=list)
    values: dict[Value, Variable] = field(factory=dict)
    indentation: int = 0
    label: str = ""
    """The text that its label stands for."""

    @property
    def symbol(self) -> str | None:
        return self.member.symbol if self.member else None


class Cutter:
    """`varying` matches what differs from run to run. Its group is that, or else all of it."""

    def __init__(self, record: Record, varying: re.Pattern[str], *, captures_aliases: bool) -> None:
        self._record, self._text, self._varying = record, record.source.text, varying
        self._members = members_of(record)
        self._starts, self._sections = [0], [Section(None)]
        previous = None
        for member in self._members:
            start = record.source.line_span(member.op.start)[0]
            is_new = not previous or any(it.symbol or it.is_container for it in (member, previous))
            if is_new and member.op.name and (start > self._starts[-1] or len(self._starts) == 1):
                self._starts.append(start)
                self._sections.append(Section(member))
            previous = member
        self._captures: dict[int, list[tuple[Span, Piece]]] = defaultdict(list)
        """By the start of their line."""
        self._symbol_ends: dict[object, int] = {}
        self._names: dict[Section | None, set[str]] = defaultdict(set)
        for definition in definitions_of(record):
            if definition.kind is Kind.SYMBOL:
                self._symbol_ends[definition.target] = definition.span[1]
            elif captures_aliases or definition.kind is not Kind.ALIAS:
                self._capture(definition)

    def sections(self) -> list[Section]:
        skipped, follows = set(self._lines_of_the_implied_module()), False
        comments = {each.end(): each.start() for each in tokens_of(self._record.source).comments()}
        for found in re.finditer(r"(?m)^.*+", self._text):
            start, end = found.span()
            if is_checked := bool(found[0].strip()) and start not in skipped:
                # The list of a block's predecessors names blocks, and repeats the branches.
                if found[0].lstrip().startswith("^") and end in comments:
                    end = start + len(self._text[start : comments[end]].rstrip())
                section = self._section_at(start)
                indentation = len(found[0]) - len(found[0].lstrip(" "))
                section.indentation = section.indentation if section.lines else indentation
                depth = max(indentation - section.indentation, 0)
                line = Line([], follows, has_a_tail=end < found.end(), depth=depth)
                self._fill(section, line, start, end)
            follows = is_checked
        return [section for section in self._sections if section.lines]

    def _section_at(self, offset: int) -> Section:
        return self._sections[bisect_right(self._starts, offset) - 1]

    def _lines_of_the_implied_module(self) -> Iterator[int]:
        """Its `module {` and `}` say nothing, unless a check for another would match them."""
        source, members = self._record.source, self._members
        bare = [it.op for it in members if source.line_at(it.op.start).strip() == "module {"]
        if len(members) > 1 and bare == [members[0].op] and source.line_at(bare[0].end) == "}":
            yield from (source.line_span(at)[0] for at in (bare[0].start, bare[0].end))

    def _capture(self, definition: Definition) -> None:
        spans = sorted({definition.span, *definition.uses})
        if any(self._text[start:end] != definition.name for start, end in spans):
            return
        home = self._section_at(spans[0][0])
        is_global = definition.kind is Kind.ALIAS or self._section_at(spans[-1][0]) is not home
        taken = self._names[None if is_global else home]
        variable = Variable(_wish_of(definition), taken, is_global)
        if isinstance(definition.target, Value):
            home.values[definition.target] = variable
        for start, end in spans:
            capture = Capture(variable, start == spans[0][0])
            line_start = self._record.source.line_span(start)[0]
            self._captures[line_start].append(((start + 1, end), capture))

    def _fill(self, section: Section, line: Line, start: int, end: int) -> None:
        marks = [*self._captures.get(start, ()), *self._wildcards(start, end)]
        label_end = self._symbol_ends.get(section.member and section.member.op.operation, 0)
        if start < label_end <= end and all(span[0] > label_end for span, _ in marks):
            label_end += self._text.startswith("(", label_end)
            has_captures = start in self._captures
            section.label = self._text[start:label_end].strip()
            if has_captures:
                line.pieces.append(self._text[start:label_end])
                start = label_end
            line.has_a_label = True
        for (first, last), piece in sorted(marks, key=lambda mark: mark[0]):
            if start <= first and last <= end:
                line.pieces += filter(None, [self._text[start:first], piece])
                start = last
        line.pieces += filter(None, [self._text[start:end]])
        section.lines.append(line)

    def _wildcards(self, start: int, end: int) -> Iterator[tuple[Span, Piece]]:
        for found in self._varying.finditer(self._text, start, end):
            for name, text in found.groupdict().items():
                if text:
                    yield found.span(name), Wildcard(_WILDCARDS[name.rstrip("0123456789")])


_WILDCARDS = {"folder": ".*", "line": "[0-9]+", "address": "[0-9a-f]+"}


def varying_text(file_name: str, folders: list[str]) -> re.Pattern[str]:
    """What another checkout or run would print otherwise, and the lines that checks move."""
    folder = "|".join(map(re.escape, sorted(folders, key=len, reverse=True)))
    name = rf"(?:{re.escape(file_name)}|<stdin>)"
    return re.compile(
        rf"(?<![\w/.-])(?P<folder>{folder})(?![\w.-])"
        rf'|{name}"?:(?P<line>[0-9]++)(?: offset "?:(?P<line2>[0-9]++))?'
        r"|base@ = 0x(?P<address>[0-9a-f]++)"
    )


def _wish_of(definition: Definition) -> str:
    """The printer's name without its counter or, for a number, the last word of the op's name."""
    name, target = definition.name[1:], definition.target
    if definition.kind is Kind.ALIAS:
        return name.rstrip("0123456789")
    if isinstance(target, Value) and name[0].isdigit():
        return target.defining_op.name.rpartition(".")[2] if target.defining_op else "arg"
    return re.sub(r"_[0-9]+\Z", "", name)
