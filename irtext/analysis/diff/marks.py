"""Finds the words in which the two texts of a changed op differ."""

from __future__ import annotations

import re
from collections.abc import Hashable, Sequence

from irtext.analysis.diff.changes import Part
from irtext.analysis.diff.listing import Line, Listing, Span
from irtext.analysis.diff.sequences import aligned, common_ends
from irtext.core.tree.operations import Operation
from irtext.syntax.cursor import STRING, SUFFIX_ID
from irtext.syntax.tokens import COMMENT, TokenIndex

Words = tuple[list[Span], Sequence[Hashable]]
"""Where each word stands, and what it means in either file."""

_VALUE = rf"%{SUFFIX_ID}(?:#[0-9]++)?"
# Finer than MLIR's tokens, so that one size or the element type of a shape can be marked.
_word = re.compile(
    rf"{COMMENT}|{_VALUE}|[#!^@]{SUFFIX_ID}|{STRING}|\.\.\.|->|(?<=[0-9?\]])x|loc\("
    r"|0x[0-9A-Fa-f]{4,}+(?!x)|-?[0-9]++(?:\.[0-9]*+(?:[eE][-+]?[0-9]++)?)?|[\w$.]++|\S"
).search
_uses = re.compile(rf"{STRING}|{COMMENT}|({_VALUE})(?!:| *+=[^>])").finditer
_labels = re.compile(rf"\^{SUFFIX_ID}").finditer
_left_out = re.compile(r'\.\.\.(?=>|"|$)|(?<=dense_resource<)[^>]++', re.MULTILINE).finditer


def text_of(lines: list[Line]) -> str:
    return "\n".join([line.text for line in lines])


def words_of(text: str, *, locations: bool) -> tuple[list[Span], list[str]]:
    """All values are the same word, as are all labels."""
    spans, words, position = [], [], 0
    while found := _word(text, position):
        word, position = found[0], found.end()
        if word == "loc(" and not locations:
            position = TokenIndex(text).end_of_brackets(position - 1) or position
        elif not word.startswith("//"):
            spans.append(found.span())
            words.append(word[0] if word[0] in "%^" else word)
    return spans, words


def differing(old: Words, new: Words) -> tuple[list[Span], list[Span]]:
    """The words of each side that the other lacks. Neighbours make one span."""
    ours, theirs = old[1], new[1]
    head, tail = common_ends(ours, theirs)
    pairs = aligned(ours[head : len(ours) - tail], theirs[head : len(theirs) - tail])
    found: tuple[list[Span], list[Span]] = [], []
    for side, (spans, _) in enumerate((old, new)):
        start = head
        for kept in [*(head + pair[side] for pair in pairs), len(spans) - tail]:
            if kept > start:
                found[side].append((spans[start][0], spans[kept - 1][1]))
            start = kept + 1
    return found


def hidden_parts(text: str, op: Operation, parts: list[Part], listing: Listing) -> list[Span]:
    """The spans of the parts whose change no word shows: values, labels and weights."""
    spans = [each.span() for each in _left_out(text)] if any(it.summary for it in parts) else []
    successors = [part.name for part in parts if part.kind == "successor"]
    spans += [each.span() for at, each in enumerate(_labels(text)) if at in successors]
    start = text.find("=") + 1 if op.results and text.lstrip().startswith("%") else 0
    uses = [found for found in _uses(text, start) if found[1]]
    for kind, at, *_ in parts:
        if kind == "operand" and isinstance(at, int):
            # The text may have the operands in another order, and not every name is known.
            name = listing.name_of(op.operand_list[at])
            if len(uses) == len(op.operand_list) and name in (None, uses[at][1]):
                spans.append(uses[at].span())
            else:
                spans += [found.span() for found in uses if found[1] == name]
    return spans


def marked(lines: list[Line], spans: list[Span]) -> list[Line]:
    """`spans` count in `text_of(lines)`, and may overlap."""
    merged: list[Span] = []
    for start, end in sorted(spans):
        if merged and start <= merged[-1][1]:
            merged[-1] = merged[-1][0], max(end, merged[-1][1])
        else:
            merged.append((start, end))
    found, at = [], 0
    for line in lines:
        stop = at + len(line.text)
        marks = [(max(a, at) - at, min(b, stop) - at) for a, b in merged if a < stop and b > at]
        found.append(line._replace(marks=tuple(marks)))
        at = stop + 1
    return found
