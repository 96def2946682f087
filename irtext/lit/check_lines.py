"""Finds a test's CHECK lines as FileCheck does: anywhere in a line, in a comment or not."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterable, Iterator

from attrs import frozen

from irtext.lit.run_lines import DEFAULT_COMMENT_PREFIXES, RunLines, read_run_lines

SUFFIXES = ("NEXT", "SAME", "NOT", "DAG", "LABEL", "EMPTY")
"""`COUNT-3` and its like are the others."""


@frozen
class CheckLine:
    """`PREFIX-SUFFIX{LITERAL}: pattern`. The offsets are in the text that was searched."""

    prefix: str
    suffix: str
    """`NEXT`, `COUNT-3` and so on, or empty."""
    is_literal: bool
    """Whether `{LITERAL}` makes `[[` and `{{` plain text."""
    start: int
    """That of the prefix."""
    pattern_start: int
    pattern_end: int
    """The pattern's span leaves out the white space around it."""

    def pattern(self, text: str) -> str:
        return text[self.pattern_start : self.pattern_end]


def check_lines_of(text: str, run_lines: RunLines | None = None) -> list[CheckLine]:
    """Those with a prefix that the RUN lines name. Give the file's `run_lines` with a chunk."""
    run_lines = run_lines or read_run_lines(text)
    return list(find_check_lines(text, run_lines.prefixes, run_lines.comment_prefixes))


def find_check_lines(
    text: str, prefixes: Collection[str], comment_prefixes: Iterable[str] = DEFAULT_COMMENT_PREFIXES
) -> Iterator[CheckLine]:
    """Only the first directive of a line counts, and `COM:` is one."""
    if not any(prefix in text for prefix in prefixes):  # the pattern is slow on a model's weights
        return
    directive = (
        rf"(?<![\w-])(?:(?P<prefix>{_any_of(prefixes)})"
        rf"(?:-(?P<suffix>{_any_of(SUFFIXES)}|COUNT-[0-9]++))?"
        r"(?P<literal>\{[ \t]*+LITERAL[ \t]*+\})?"
        rf"|{_any_of(comment_prefixes)}):[ \t]*+(?P<pattern>[^\r\n]*+)"
    )
    for found in re.finditer(directive, text, re.ASCII):
        if prefix := found["prefix"]:
            start = found.start("pattern")
            end = start + len(found["pattern"].rstrip(" \t"))
            suffix, is_literal = found["suffix"] or "", bool(found["literal"])
            yield CheckLine(prefix, suffix, is_literal, found.start(), start, end)


def _any_of(words: Iterable[str]) -> str:
    return "|".join(map(re.escape, sorted(words, key=len, reverse=True))) or "(?!)"
