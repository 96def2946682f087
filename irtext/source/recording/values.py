"""Notes where each type and attribute stands, and who is to blame for one that is unreadable."""

from __future__ import annotations

import re
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from irtext.core.values.locations import Location
from irtext.core.values.nodes import Attribute, Node, Type
from irtext.core.values.opaque import OpaqueAttr, OpaqueType, is_opaque
from irtext.core.values.types import FloatType
from irtext.diagnostics import Error, Source
from irtext.source.recording.record import Overflow, Record, WrittenValue
from irtext.sparse.encoding import Encoding
from irtext.syntax.cursor import MAX_DEPTH, SPACE, SUFFIX_ID, Token
from irtext.syntax.memo import MEMOS_ARE_ON
from irtext.syntax.reading.types import COMPOSITE_KEYWORDS
from irtext.syntax.reading.values import ATTRIBUTE_GUESS, TYPE_GUESS
from irtext.syntax.tokens import COMMENT, QUOTED
from irtext.syntax.unknown.layout import opens_dictionary
from irtext.syntax.unknown.reader import TolerantReader

_UNMISTAKABLE_KEYWORDS = "|".join([*COMPOSITE_KEYWORDS, "affine_map", "affine_set"])
_is_unmistakable = re.compile(rf"[#!]|(?:{_UNMISTAKABLE_KEYWORDS}){SPACE}<").match
_is_constant = re.compile(rf"(?:dense|dense_resource|sparse|array){SPACE}<").match
_is_location = re.compile(rf"loc{SPACE}\(").match
_is_ours = re.compile(r"[#!](?:sparse_tensor|irtext)[.<]").match
_name_at = re.compile(f"[#!]{SUFFIX_ID}").match
_alias_at = re.compile(r"[#!][\w$-]++(?![.<])").match
_next_name = re.compile(f"{COMMENT}|{QUOTED}|([#!]{SUFFIX_ID})").search

_Parts = list[tuple[int, int, Node, bool]]
"""Where each part of a spelling stands in it, and whether its type is implied."""


class ValueRecorder(TolerantReader):
    """Remembers each spelling together with its parts, and so only for one chunk."""

    def __init__(self, source: Source, *, later_syntax: bool) -> None:
        super().__init__(source, later_syntax=later_syntax)
        self.records_parts = True  # here, as compiled code does not see a class attribute
        self.record = Record(source, aliases=self.aliases, resources=self.resources)
        self.record.allows_later_syntax = later_syntax
        self.broken_aliases: set[str] = set()
        self.met_broken_alias = False
        """Whether the last failure only follows from one that has been reported."""
        self.value_is_at_fault: bool | None = None
        """None until the last failure has passed through a value that can say."""
        self._written = self.record.values
        self._known_types: dict[str, _Parts] = {}
        self._known_attributes: dict[str, _Parts] = {}
        self._listed_up_to = 0
        self._reported: set[int] = set()

    def report(self, error: Error, *, of_value: bool = False) -> None:
        """Note a fault, unless there is one at that place: a broken op's text is read twice."""
        for fault in error.placed(self.source, self.pos).diagnostics:
            if fault.offset not in self._reported:
                self._reported.add(fault.offset)
                self.record.faults.append(fault)
                if of_value:
                    self.record.value_faults.append(fault)

    def note_overflow(self, offset: int, literal: str, type: FloatType) -> None:
        self.record.overflows.append(Overflow(offset, literal, type))

    def forget_failure(self) -> None:
        self.met_broken_alias, self.value_is_at_fault = False, None

    def forget_spellings(self) -> None:
        self._known_types.clear()
        self._known_attributes.clear()

    def type(self) -> Type:
        found: Type | None = self._recorded(
            TYPE_GUESS(self.text, self.pos), self._known_types, self._new_type
        )
        if found is None:
            raise self.missing("expected non-function type")
        return found

    def optional_attribute(self, type: Type | None = None) -> Attribute | None:
        guess = None if type else ATTRIBUTE_GUESS(self.text, self.pos)
        found: Attribute | None = self._recorded(
            guess, self._known_attributes, lambda: self._new_attribute(type)
        )
        if type and found is not None:
            self.record.untyped_values.add(self._written[-1])
        return found

    def location(self) -> Location:
        start = self.pos
        found = super().location()
        self._written.append(WrittenValue(start, self.previous_end(), found))
        return found

    def _recorded(
        self, guess: Token | None, known: dict[str, _Parts], read: Callable[[], Node | None]
    ) -> Any:
        start, written, untyped = self.pos, self._written, self.record.untyped_values
        if guess and (parts := known.get(guess[1])) and self.depth + len(parts) < MAX_DEPTH:
            for first, last, part, is_untyped in parts:
                written.append(WrittenValue(start + first, start + last, part))
                if is_untyped:
                    untyped.add(written[-1])
            self.pos = guess.end()
            return written[-1].value
        count, overflows = len(written), len(self.record.overflows)
        self.descend()
        try:
            value = read()
        except Error:
            self._assign_fault(start, written[count:])
            raise
        self.depth -= 1
        if value is None:
            return None
        end = self.previous_end()
        if is_opaque(value) and not _alias_at(self.text, start):
            self._look_inside(start, end, value)
        written.append(WrittenValue(start, end, value))
        if (
            MEMOS_ARE_ON
            and guess
            and self.pos == guess.end()
            and overflows == len(self.record.overflows)
        ):
            known[guess[1]] = [
                (each.start - start, each.end - start, each.value, each in untyped)
                for each in written[count:]
            ]
        return value

    def previous_end(self) -> int:
        """Where no comment is near, there is no need to look at the whole line."""
        start = max(self.pos - 200, 0)
        before = self.text[start : self.pos]
        taken = before.rstrip(" \t\r\n\0")
        is_same_line = "\n" not in before[len(taken) :] and not self.at_end
        line_start = taken.rfind("\n")
        if taken and (is_same_line or (line_start >= 0 and "//" not in taken[line_start:])):
            return start + len(taken)
        return super().previous_end()

    def _assign_fault(self, start: int, parts: list[WrittenValue]) -> None:
        """The innermost unmistakable value decides whether a failure in unknown syntax counts."""
        if _is_location(self.text, start):  # its alias may be defined further on
            self.value_is_at_fault = False
        if self.value_is_at_fault is not None:
            return
        # Only its own dialect knows whether a type may be, say, the element of a memref.
        has_opaque_part = any(is_opaque(part.value) for part in parts)
        if alias := _alias_at(self.text, start):
            self.met_broken_alias = alias[0] in self.broken_aliases
            self.value_is_at_fault = not self.met_broken_alias
            self.broken_aliases.add(alias[0])
        elif _is_unmistakable(self.text, start):
            self.value_is_at_fault = self.text[start] in "#!" or not has_opaque_part
        elif _is_constant(self.text, start):
            self.value_is_at_fault = not has_opaque_part

    def note_unreadable_value(self, error: Error, *, is_sure: bool) -> None:
        if is_sure and not self.met_broken_alias:
            self.report(error, of_value=True)
        self.forget_failure()

    def note_later_syntax(self, refusal: Error, offset: int) -> None:
        reason = refusal.placed(self.source, offset).diagnostics[0]
        self.record.later_syntax.setdefault(offset, reason)
        self.forget_failure()

    def note_bracket(self, start: int) -> None:
        """A dictionary or a function type stays text, but is listed if it reads as one."""
        depth = self.depth
        is_type = self.text.startswith((": (", ":("), max(start - 2, 0), start + 1)
        if start >= self._listed_up_to and (is_type or opens_dictionary(self.text, start)):
            with suppress(Error):
                self.type() if is_type else self.attribute()
            self._listed_up_to, self.pos, self.depth = self.pos, start, depth
            self.forget_failure()

    def _reads_own_value(self) -> bool:
        """Another dialect's syntax may hold our own types and attributes, and aliases."""
        start, depth, name = self.pos, self.depth, _name_at(self.text, self.pos)
        if not name or not (name[0] in self.aliases or _is_ours(self.text, start)):
            return False
        try:
            self.type() if self.at("!") else self.attribute()
        except Error as error:
            self.note_unreadable_value(error.placed(self.source, start), is_sure=True)
            self.depth = depth
            return False
        return True

    def _look_inside(self, start: int, end: int, opaque: OpaqueType | OpaqueAttr) -> None:
        name, resume = _name_at(self.text, start), self.pos
        if not name or ("#" not in opaque.body and "!" not in opaque.body):
            return
        if isinstance(opaque, OpaqueAttr) and opaque.type:  # which has been recorded already
            end = min(end, start + len(f"#{opaque.dialect}.{opaque.body}"))
        position, count, faults = name.end(), len(self._written), len(self.record.faults)
        while found := _next_name(self.text, position, end):
            self.pos = found.start()
            position = self.pos if found[1] and self._reads_own_value() else found.end()
        self.pos = resume
        has_encoding = any(isinstance(part.value, Encoding) for part in self._written[count:])
        if (
            has_encoding
            and isinstance(opaque, Type)
            and self.dialects.passes_through(opaque.dialect)
        ):
            self._read_as_declared(start, opaque)
        self.record.body_faults += self.record.faults[faults:]

    def _read_as_declared(self, start: int, opaque: OpaqueType) -> None:
        """An encoding has its rules also in a framework's type that passes through."""
        reader = self.plain_reader(str(opaque))
        reader.aliases.update(opaque.mentions)
        try:
            self.record.passed_through[opaque] = reader.type()
        except Error as error:
            fault = error.diagnostics[0]
            self.report(self.error(fault.message, start, hint=fault.hint), of_value=True)
