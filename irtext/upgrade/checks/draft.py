"""Lays the CHECK lines of one prefix out as a program, which the rules can then upgrade.

Each line ends with a comment that has its number. The rules keep comments, so their result can be
cut into the same lines again.
"""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping, Sequence

from attrs import define, field

from irtext.lit.check_lines import CheckLine
from irtext.syntax.tokens import CLOSER_OF, TokenIndex

_OPENER_OF = {closer: opener for opener, closer in CLOSER_OF.items() if opener != "<"}
_FILLER = " //@filler"
_VALUE = re.compile(r"%[\w$.-]++")
_is_alias = re.compile(r"[#!][\w.$-]++ *+=").match
_numbered = re.compile(r"(.*?) ?//@(\d++|filler)").fullmatch


@define(eq=False)
class Statement:
    """A CHECK line and the `CHECK-SAME` lines that continue it. Its texts are masked."""

    lines: list[CheckLine] = field(factory=list)
    old: list[str] = field(factory=list)
    new: list[str] = field(factory=list)
    """Empty for a line that is no longer needed."""
    ops_before: list[str] = field(factory=list)
    ops_after: list[str] = field(factory=list)
    may_follow_more: bool = False
    """Whether lines that it does not check may now come just before it."""
    has_wildcards: bool = False
    """Whether what looks like one operand may match several."""
    stale: str = ""
    """Why it cannot be upgraded."""
    warnings: list[str] = field(factory=list)

    @property
    def suffix(self) -> str:
        return self.lines[0].suffix

    @property
    def text(self) -> str:
        return " ".join(filter(None, self.new))

    def reword(self, text: str) -> None:
        """Give it another `text`. Only the lines that change are joined."""
        first, last = 0, len(self.new) - 1
        while first < last and text.startswith(f"{self.new[first]} "):
            text, first = text[len(self.new[first]) + 1 :], first + 1
        while first < last and text.endswith(f" {self.new[last]}"):
            text, last = text[: -len(self.new[last]) - 1], last - 1
        self.new[first : last + 1] = [text, *[""] * (last - first)]

    def rename(self, values: Mapping[str, str]) -> None:
        for texts in (self.ops_before, self.new, self.ops_after):
            texts[:] = [_VALUE.sub(lambda found: values.get(found[0], found[0]), t) for t in texts]

    def restore(self) -> None:
        self.new, self.ops_before, self.ops_after, self.warnings = [*self.old], [], [], []


class Draft:
    def __init__(self, statements: Sequence[Statement]) -> None:
        self._aliases = [each for each in statements if _is_alias(each.old[0])]
        self._others = [each for each in statements if not _is_alias(each.old[0])]
        self._lines = [
            (each, at) for each in self._aliases + self._others for at in range(len(each.old))
        ]

    def text(self) -> str:
        rows = [row for each in self._aliases for row in _rows([each])]
        for section in sections_of(self._others):
            if section[0].old[0].startswith("llvm.func"):  # a call has to find it
                rows += _rows(section)
            else:
                rows += [(None, "func.func @_() {"), *_rows(section), (None, "  return }")]
        numbers = {line: number for number, line in enumerate(self._lines)}
        return "".join(
            f"{text} //@{numbers[line]}\n" if line else f"{text}{_FILLER}\n" for line, text in rows
        )

    def take(self, text: str) -> Statement | None:
        """Give each statement its part of the edited draft, or else return one that has moved."""
        expected, new_ops = 0, list[str]()
        for row in text.split("\n"):
            found = _numbered(row)
            if not found:
                new_ops += filter(None, [row.strip()])
            elif found[2] != "filler":
                statement, at = self._lines[expected]
                if int(found[2]) != expected:
                    return statement
                statement.new[at] = found[1].strip()
                self._place(new_ops, statement, expected - at)
                expected, new_ops = expected + 1, []
            elif new_ops and expected:
                self._lines[expected - 1][0].ops_after += new_ops
                new_ops = []
        return self._lines[expected][0] if expected < len(self._lines) else None

    def _place(self, new_ops: list[str], statement: Statement, first_line: int) -> None:
        """An op that follows another takes over its result, which has a name of the test's."""
        before = self._lines[max(first_line - 1, 0)][0]
        for op in new_ops:
            result = op.partition(" = ")[0]
            follows = before.old[0].startswith(f"{result} = ")
            (before.ops_after if follows else statement.ops_before).append(op)


def sections_of(statements: Sequence[Statement]) -> list[list[Statement]]:
    """Each starts at a label or a function."""
    sections: list[list[Statement]] = []
    for each in statements:
        if not sections or each.suffix == "LABEL" or re.match(r"(?:\w++\.)?func\b.*@", each.old[0]):
            sections.append([])
        sections[-1].append(each)
    return sections


def _rows(section: list[Statement]) -> Iterator[tuple[tuple[Statement, int] | None, str]]:
    """The lines, with others among them that supply the brackets which the test leaves out."""
    brackets: list[str] = []
    for statement in section:
        outer, missing = len(brackets), ""
        code = "\n".join(statement.old)
        tokens = [found[1] for found in TokenIndex(code).between(0, len(code))]
        for token in tokens:
            if token in _OPENER_OF.values():
                brackets.append(token)
            elif token in _OPENER_OF and brackets[-1:] == [_OPENER_OF[token]]:
                brackets.pop()
                outer = min(outer, len(brackets))
            elif token in _OPENER_OF:
                missing = _OPENER_OF[token] + missing
        if missing:
            yield None, f"  _.op {missing}"
        for at, text in enumerate(statement.old):
            yield (statement, at), ("      " if at else "  ") + text
        if tokens[-1:] != ["{"] and brackets[outer:]:
            yield None, "      " + _closers(brackets[outer:])
            del brackets[outer:]
    if brackets:
        yield None, "  " + _closers(brackets)


def _closers(openers: list[str]) -> str:
    return "".join(CLOSER_OF[each] for each in reversed(openers))
