"""Finds the words in which the two texts of a changed op differ."""

from __future__ import annotations

import re
from collections.abc import Collection, Hashable

from irtext.analysis.diff.listing import Listing
from irtext.analysis.diff.sequences import aligned, common_ends
from irtext.core.tree.operations import Operation
from irtext.syntax.cursor import STRING, SUFFIX_ID
from irtext.syntax.tokens import COMMENT, TokenIndex

Span = tuple[int, int]

VALUE = rf"%{SUFFIX_ID}(?:#[0-9]++)?"
ALIAS = rf"[#!]{SUFFIX_ID}(?!<)"
# Finer than MLIR's tokens, so that one size or the element type of a shape can be marked.
_word = re.compile(
    rf"{COMMENT}|{VALUE}|[#!^@]{SUFFIX_ID}|{STRING}|\.\.\.|->|(?<=[0-9?\]])x|loc\("
    r"|0x[0-9A-Fa-f]{4,}+(?!x)|-?[0-9]++(?:\.[0-9]*+(?:[eE][-+]?[0-9]++)?)?|[\w$.]++|\S"
).search
_mentions = re.compile(rf"{STRING}|{COMMENT}|({VALUE})(?!:| *+=)").finditer
_DEEPEST_ALIAS = 50


class Words:
    """Cuts the text of one side into words, each with what it means in either file."""

    def __init__(self, listing: Listing, locations: bool) -> None:
        self._listing, self._locations = listing, locations
        self._aliases: dict[str, Hashable] = {}

    def of(self, text: str, depth: int = 0) -> tuple[list[Span], list[Hashable]]:
        spans, meanings, position = [], list[Hashable](), 0
        while found := _word(text, position):
            word, position = found[0], found.end()
            if word == "loc(" and not self._locations:
                position = TokenIndex(text).end_of_brackets(position - 1) or position
            elif not word.startswith("//"):
                spans.append(found.span())
                if word[0] in "#!":
                    meanings.append(self.meaning_of(word, depth))
                else:
                    meanings.append(word[0] if word[0] in "%^" else word)
        return spans, meanings

    def meaning_of(self, name: str, depth: int = 0) -> Hashable:
        """An alias means its definition, whatever its name is."""
        if name not in self._listing.aliases or depth > _DEEPEST_ALIAS:
            return name
        if name not in self._aliases:
            self._aliases[name] = name  # in case it mentions itself
            start, end = self._listing.aliases[name]
            definition = self._listing.text[start:end].partition("=")[2]
            is_weight = len(definition) > 100_000
            self._aliases[name] = hash(
                definition if is_weight else tuple(self.of(definition, depth + 1)[1])
            )
        return self._aliases[name]


def differing(
    old: tuple[list[Span], list[Hashable]], new: tuple[list[Span], list[Hashable]]
) -> tuple[list[Span], list[Span]]:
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


def operand_spans(
    text: str, op: Operation, positions: Collection[int], listing: Listing
) -> list[Span]:
    """Where the text of an op mentions the operands at these positions."""
    head = text.find("=") + 1 if op.results and text.lstrip().startswith("%") else 0
    mentions = [found for found in _mentions(text, head) if found[1]]
    in_order = mentions if len(mentions) == len(op.operand_list) else []
    spans = []
    for at in positions:
        name = listing.name_of(op.operand_list[at])
        if in_order and name in (None, in_order[at][1]):
            spans.append(in_order[at].span())
        else:
            spans += [found.span() for found in mentions if found[1] == name]
    return spans
