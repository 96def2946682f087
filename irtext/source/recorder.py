"""Reads types and attributes with the main parser's grammars, and notes where each one stands."""

from __future__ import annotations

import re
from collections.abc import Callable
from typing import NamedTuple, TypeVar

from irtext.diagnostics import Diagnostic, Error, Source
from irtext.ir.nodes import Attribute, Node, Type
from irtext.ir.opaque import OpaqueAttr, OpaqueType
from irtext.source.tokens import COMMENT, QUOTED
from irtext.syntax.cursor import SPACE, SUFFIX_ID
from irtext.syntax.types import COMPOSITE_KEYWORDS
from irtext.syntax.values import ValueReader

N = TypeVar("N", bound=Node)

# Each costs a search to the end of the chunk.
_MAX_UNCLOSED_VALUES = 20
_UNCLOSED = ("unbalanced", "expected '\"'")

_UNMISTAKABLE_KEYWORDS = "|".join([*COMPOSITE_KEYWORDS, "affine_map", "affine_set"])
_is_unmistakable = re.compile(rf"[#!]|(?:{_UNMISTAKABLE_KEYWORDS}){SPACE}<").match
_is_location = re.compile(rf"loc{SPACE}\(").match
_is_ours = re.compile(r"[#!](?:sparse_tensor|irtext)[.<]").match
_name_at = re.compile(f"[#!]{SUFFIX_ID}").match
_next_name = re.compile(f"{COMMENT}|{QUOTED}|([#!]{SUFFIX_ID})").search


class Record(NamedTuple):
    start: int
    end: int
    value: Node


class Recorder(ValueReader):
    """Parses every spelling afresh, since a remembered one would not record its parts."""

    def __init__(self, source: Source) -> None:
        super().__init__(source, allow_unregistered=True)
        self.records: list[Record] = []
        self.errors: list[Diagnostic] = []
        self.broken_aliases: set[str] = set()
        self._tried_up_to = 0
        self._unclosed_values = 0
        self._is_at_fault: bool | None = None

    def type(self) -> Type:
        found = self._recording(self._new_type)
        if found is None:
            raise self.missing("expected non-function type")
        return found

    def optional_attribute(self, type: Type | None = None) -> Attribute | None:
        return self._recording(lambda: self._new_attribute(type))

    def previous_end(self) -> int:
        """Within a line there is no comment to step over, and so no need to look at all of it."""
        end = self.pos
        while end and self.text[end - 1] in " \t":
            end -= 1
        return super().previous_end() if self.at_end or self.text[end - 1] in "\r\n\0" else end

    def attempt(self, read: Callable[[], object], *, is_certain: bool = False) -> bool:
        """Try to read a value, or else stay in place. The parts that could be read are kept.

        Unknown syntax may only look like a value, so a failure is an error only if `is_certain`,
        or if it lies in something that can be nothing else, such as `tensor<...>`.
        """
        first = len(self.records)
        succeeded = self._attempt(read, is_certain)
        resume = self.pos
        for record in self.records[first:]:
            if _is_opaque(record.value):
                self._look_inside(record)
        self.pos = resume
        return succeeded

    def attempt_in_foreign_body(self) -> bool:
        """Another dialect's syntax may hold our own types and attributes, and aliases."""
        name = _name_at(self.text, self.pos)
        if not name or not (name[0] in self.aliases or _is_ours(self.text, self.pos)):
            return False
        return self._attempt(self.type if self.at("!") else self.attribute, is_certain=False)

    def _attempt(self, read: Callable[[], object], is_certain: bool) -> bool:
        start = self.pos
        if start < self._tried_up_to or self._unclosed_values > _MAX_UNCLOSED_VALUES:
            return False
        self.depth, self._is_at_fault = 0, None
        try:
            read()
        except Error as error:
            self._unclosed_values += error.diagnostics[0].message.startswith(_UNCLOSED)
            if is_certain if self._is_at_fault is None else self._is_at_fault:
                self.errors += error.placed(self.source, start).diagnostics
            # The value at fault starts here at the latest, and is not worth a second try.
            self._tried_up_to, self.pos = self.pos + bool(self._is_at_fault is not None), start
            return False
        return True

    def _recording(self, read: Callable[[], N | None]) -> N | None:
        start, first_part = self.pos, len(self.records)
        self.descend()
        try:
            value = read()
        except Error:
            self._assign_fault(start, first_part)
            raise
        self.depth -= 1
        if value is not None:
            self.records.append(Record(start, self.previous_end(), value))
        return value

    def _assign_fault(self, start: int, first_part: int) -> None:
        """The innermost unmistakable value decides whether the failure is worth reporting."""
        if _is_location(self.text, start):  # its alias may be defined further on
            self._is_at_fault = False
        elif self._is_at_fault is None and _is_unmistakable(self.text, start):
            name = _name_at(self.text, start)
            # Only its own dialect knows whether a type may be, say, the element of a memref.
            has_foreign_part = any(_is_opaque(part.value) for part in self.records[first_part:])
            self._is_at_fault = name[0] not in self.broken_aliases if name else not has_foreign_part

    def _look_inside(self, opaque: Record) -> None:
        has_type = isinstance(opaque.value, OpaqueAttr) and opaque.value.type is not None
        name = _name_at(self.text, opaque.start)
        assert name and isinstance(opaque.value, OpaqueType | OpaqueAttr)
        end = opaque.end
        if has_type:  # which has been recorded already
            end = min(end, opaque.start + len(f"#{opaque.value.dialect}.{opaque.value.body}"))
        position = name.end()
        while found := _next_name(self.text, position, end):
            self.pos = found.start()
            position = self.pos if found[1] and self.attempt_in_foreign_body() else found.end()


def _is_opaque(value: Node) -> bool:
    return value.undeclared_dialect is not None
