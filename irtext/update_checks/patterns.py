"""Spells lines of output as patterns that LLVM's FileCheck and PyPI's filecheck read alike."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence

from attrs import define, field, frozen

from irtext.lit.run_lines import Call

_LIT_KEYWORDS = "RUN|DEFINE|XFAIL|REQUIRES|UNSUPPORTED|ALLOW_RETRIES"
_ANY_NAME, _EXACTLY_A_NAME = "[^ ]+", "[-$.0-9A-Z_a-z]+"
_UNPRINTABLE = r"[\x00-\x08\x0a-\x1f\x7f\x85\u2028\u2029\udc80-\udcff]"
# Any other ending could be the start of something else: `i1` of `i16`, `return` of `return %x`.
_ends_for_certain = re.compile(
    r"(?:[][(){}<>:,;\"]|\b(?:b?f16|[fi](?:32|64)|i8|i16|index))\Z"
).search
# `return` is also the end of `llvm.return`, and `5` of `15`.
_starts_in_doubt = re.compile(r"[0-9]|[a-z_]++(?![.(])").match


@define(eq=False)
class Variable:
    """FileCheck's name for one value, block or alias."""

    wish: str
    """The name that it gets if that is free and it had none before."""
    taken: set[str] = field(repr=False)
    """The names of the variables that it must differ from. They share this set."""
    is_global: bool = False
    """Whether it is used past a label, where `--enable-var-scope` forgets names without `$`."""
    name: str = ""


@frozen
class Capture:
    """A name in the output, without its sigil. The first of a variable defines it."""

    variable: Variable
    is_first: bool


@frozen
class Wildcard:
    regex: str


Piece = str | Capture | Wildcard


@define(eq=False)
class Line:
    """A line of output, with its indentation."""

    pieces: list[Piece]
    follows_the_last: bool
    """Whether the line above it is checked too."""
    has_a_tail: bool = False
    """Whether a comment at its end is left unchecked."""
    has_a_label: bool = False
    """Whether it starts with a function's name. If it has captures, that is its first piece."""
    depth: int = 0
    """By how much more it is indented than its function."""

    @property
    def defined(self) -> list[Variable]:
        return [it.variable for it in self.pieces if isinstance(it, Capture) and it.is_first]


class Speller:
    """For one call of FileCheck, in a test that has these prefixes in all."""

    def __init__(self, call: Call, prefixes: Iterable[str]) -> None:
        self._is_full = call.has_flag("match-full-lines")
        self.is_exact = self._is_full and call.has_flag("strict-whitespace")
        """Whether the space after a directive's colon would be part of the pattern."""
        any_prefix = "|".join(map(re.escape, prefixes))
        directive = rf"(?<![A-Za-z_-])(?:{any_prefix})(?:-[-A-Z0-9]++)?(?:\{{LITERAL\}})?"
        self._ends_in_a_keyword = re.compile(rf"(?:{_LIT_KEYWORDS}|{directive})\Z").search
        # The group is what must be hidden from FileCheck, lit, or the tool that reads the test.
        self._special = re.compile(
            rf"(C(?=OM.*(?:{any_prefix}))|R(?=UN.*(?:{any_prefix})))|"
            rf"(\[\[++|\{{\{{++)|(?:{_LIT_KEYWORDS}|{directive})(:)|END(\.)|// (-)----"
            rf"|expected(-)(?:error|warning|remark|note)|{_UNPRINTABLE}++"
        )
        self._has_a_prefix = re.compile(any_prefix).search

    def hides_its_line(self, text: str) -> bool:
        """PyPI's filecheck skips a line that has a prefix anywhere after `COM` or `RUN`."""
        found = re.search("COM|RUN", text)
        return bool(found and self._has_a_prefix(text, found.end()))

    def is_reserved(self, name: str) -> bool:
        """`[[DRY_RUN:...]]` would be a RUN line, and `[[GPU:...]]` a check with that prefix."""
        return bool(self._ends_in_a_keyword(name))

    def directives(self, line: Line) -> Iterator[tuple[str, str]]:
        """The suffix and the indented pattern of each that checks the line."""
        for suffix, pattern in self._directives(line):
            depth = 0 if self.is_exact else line.depth + 4 * (suffix == "SAME")
            yield suffix, " " * depth + pattern

    def _directives(self, line: Line) -> Iterator[tuple[str, str]]:
        texts = self.spelled(line)
        is_label = line.has_a_label and (not self._is_full or _is_plain(line))
        suffix = "LABEL" if is_label else "NEXT" if line.follows_the_last else ""
        pattern, defined = "", set[Variable]()
        for index, (piece, text) in enumerate(zip(line.pieces, texts, strict=True)):
            variable = piece.variable if isinstance(piece, Capture) else None
            if not self._is_full and (
                (index == 1 and is_label and not _is_plain(line))
                or variable in defined  # LLVM refers back to the first nine groups only
                or (self._has_a_prefix(text) and self.hides_its_line(pattern + text))
            ):
                # A sigil goes with its name.
                kept = len(pattern) - bool(variable)
                if pattern[:kept].strip():
                    yield suffix, pattern[:kept].strip()
                    suffix, pattern, defined = "SAME", pattern[kept:], set()
            pattern += text
            if isinstance(piece, Capture) and piece.is_first:
                defined.add(piece.variable)
        yield suffix, self._anchored(pattern, line, suffix)

    def _anchored(self, pattern: str, line: Line, suffix: str) -> str:
        if self._is_full:
            pattern = pattern if self.is_exact else pattern.strip(" \t")
            return pattern + "{{.*}}" * line.has_a_tail
        # Only LLVM's FileCheck reads a tab as a space.
        blank = "[[:blank:]]" if "\t" in pattern else " "
        end = f"{{{{{blank}*$}}}}" if pattern[-1] in " \t" else "{{$}}"
        pattern, last = pattern.strip(" \t"), line.pieces[-1]
        is_open = suffix in ("", "NEXT") and _starts_in_doubt(pattern)
        start = f"{{{{^{blank}*}}}}" if is_open else ""
        is_closed = isinstance(last, str) and _ends_for_certain(last.rstrip(" \t")[-8:])
        return start + pattern + ("" if is_closed or line.has_a_tail else end)

    def spelled(self, line: Line) -> list[str]:
        """The text of each piece. A variable that has no name yet gives an empty one."""
        return [
            self._spell(piece, line.pieces[at + 1 : at + 3]) for at, piece in enumerate(line.pieces)
        ]

    def _spell(self, piece: Piece, following: Sequence[Piece]) -> str:
        if isinstance(piece, Wildcard):
            return f"{{{{{piece.regex}}}}}"
        if isinstance(piece, Capture):
            name = "$" * piece.variable.is_global + piece.variable.name
            return f"[[{name}:{_regex_before(following)}]]" if piece.is_first else f"[[{name}]]"
        text = self._special.sub(_hidden, piece)
        if following and isinstance(following[0], Wildcard):
            text = re.sub(r"\{\Z", r"{{\\{}}", text)
        return re.sub(r"(?<!\{)\{(?=\{\{)", r"{{\\{}}", text)


def _is_plain(line: Line) -> bool:
    return not any(isinstance(piece, Capture) for piece in line.pieces)


def _hidden(found: re.Match[str]) -> str:
    if not found.lastindex:
        return "{{.+}}"
    start, end = (at - found.start() for at in found.span(found.lastindex))
    regex = re.sub(r"[\[{.]", r"\\\g<0>", found[found.lastindex])
    return f"{found[0][:start]}{{{{{regex}}}}}{found[0][end:]}"


def _regex_before(following: Sequence[Piece]) -> str:
    """The short one takes all up to a space, so it needs the text after it to say where to stop."""
    after = following[0] if following else None
    if isinstance(after, str) and (re.search(r"\s", after) or (len(following) == 1 and after)):
        is_open = not re.search(r"\s", after) and after.count(after[0]) > 1
        return _EXACTLY_A_NAME if is_open else _ANY_NAME
    return _EXACTLY_A_NAME
