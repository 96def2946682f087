"""What an op's name and its attributes in the file mean to irtext."""

from __future__ import annotations

from functools import cached_property
from typing import NamedTuple

from irtext.bytecode.container import OpName
from irtext.bytecode.cursor import Unreadable
from irtext.bytecode.encoding import PortableOp
from irtext.bytecode.entries import IMPORT_HINT, Entries, EntryReader
from irtext.bytecode.properties import (
    Attributes,
    Field,
    Storage,
    layout_of,
    read_exactly,
    read_matching,
)
from irtext.core.context.registry import find_op
from irtext.core.declarations.definition import OpDefinition
from irtext.core.dialect_names import REFERENCE_DIALECTS
from irtext.core.values.attributes import ArrayAttr, DictionaryAttr, IntegerAttr
from irtext.core.values.nodes import Attribute
from irtext.diagnostics import Error
from irtext.history import TODAY
from irtext.history.meanings import MEANINGS
from irtext.history.properties import attributes_lost_since
from irtext.syntax.memo import MEMOS_ARE_ON
from irtext.syntax.reading.reader import normalise_generic
from irtext.syntax.reading.undeclared import check_may_be_undeclared


class Form(NamedTuple):
    """What ops with the same name, dictionary and record have in common."""

    name: str
    definition: OpDefinition | None
    attributes: Attributes
    properties: Attribute | None
    is_cached: bool


class OpKind:
    """One entry of the file's table of op names."""

    def __init__(self, written: OpName, entries: Entries) -> None:
        self._written = written
        self._container = entries.container
        self._portable: PortableOp | None = None
        self._name = str(written)
        encoding = entries.encoding(written.dialect) if written.rest.count("_v") else None
        if encoding and encoding.portable_op:
            self._portable = encoding.portable_op(written.rest)
            if self._portable is None:
                raise Error(f"irtext does not know '{written}', which {self._producer} wrote")
            self._name = self._portable.name
        self._definition = (find_op if self._portable else entries.text.dialects.find_op)(
            self._name
        )
        if not self._definition and not entries.text.later_syntax:
            try:
                check_may_be_undeclared(
                    self._name, allow_unregistered=entries.text.allow_unregistered
                )
            except Error as error:
                message = f"irtext does not know '{written}', which {self._producer} wrote"
                raise Error(message, hint=error.diagnostics[0].hint or IMPORT_HINT) from None
        elif not self._name or "\0" in self._name:
            raise Error("an op's name is empty, or has a null character")

    @property
    def _producer(self) -> str:
        return self._container.producer

    @cached_property
    def _release(self) -> int | None:
        """Only the ops that come with LLVM change with its releases."""
        return self._container.release if self._written.dialect in REFERENCE_DIALECTS else None

    @cached_property
    def _layout(self) -> list[Field]:
        if self._portable:
            return [Field(name, Storage.REQUIRED) for name in self._portable.fields]
        assert self._definition
        return layout_of(self._definition, self._container.version, self._release)

    def form(self, dictionary: DictionaryAttr | None, record: EntryReader | None) -> Form:
        definition, properties = self._definition, None
        attributes: Attributes = {}
        if record and self._written.was_registered:
            attributes = self._read_record(record)
        elif record:
            properties = record.attribute()
            record.expect_end("an op's properties")
        if definition and properties is not None:
            if not isinstance(properties, DictionaryAttr):
                raise Error(f"the properties of '{self._written}' are no dictionary")
            attributes, properties = dict(properties.entries), None
        attributes.update(dictionary.entries if dictionary else ())
        if self._portable:
            if missing := [name for name in self._portable.fields if name not in attributes]:
                raise Error(f"'{self._written}' lacks its attribute '{missing[0]}'")
            attributes = self._portable.convert(attributes)
        if definition is None:
            return Form(self._name, None, attributes, properties, MEMOS_ARE_ON)
        normalise_generic(attributes, definition)
        if (self._container.release or TODAY) < TODAY:
            self._check_meaning_is_todays(attributes)
        is_cached = MEMOS_ARE_ON and definition.is_cached and not definition.is_symbol
        return Form(self._name, definition, definition.defaults | attributes, None, is_cached)

    def _read_record(self, record: EntryReader) -> Attributes:
        definition = self._definition
        if definition is None:
            message = f"the properties of '{self._written}' cannot be read without its declaration"
            raise Error(f"{message} ({self._producer} wrote them)", hint=IMPORT_HINT)
        release, layout = self._release, self._layout
        try:
            if release == TODAY or self._portable:
                return read_exactly(record, layout)
            is_older = release is not None and release < TODAY
            return read_matching(
                record, layout, may_lack=is_older or not release, may_add=not is_older
            )
        except Error as error:
            if isinstance(error, Unreadable):
                raise
            raise Error(
                f"cannot read the properties of '{self._written}' as {self._producer} wrote them: "
                + error.diagnostics[0].message,
                hint=self._hint_for_other_release(),
            ) from None

    def _hint_for_other_release(self) -> str:
        release = self._container.release
        hint = "have the producer print the module as text"
        is_older = release and release < TODAY
        return f"{hint}, and run `irtext upgrade --from {release}` on that" if is_older else hint

    def _check_meaning_is_todays(self, attributes: Attributes) -> None:
        release = self._container.release
        lost = attributes.keys() & attributes_lost_since(release, self._name)
        reasons = [f"it no longer has '{name}'" for name in sorted(lost)]
        for change in MEANINGS:
            has_changed = release and release < change.release and self._name in change.ops
            if has_changed and not _is_unaffected(change.rule, attributes):
                reasons.append(change.plain_summary.removeprefix("in generic form, "))
        if reasons:
            message = f"'{self._name}' has changed since {self._producer} wrote it: {reasons[0]}"
            raise Error(message, hint=self._hint_for_other_release())


def _is_unaffected(rule: str, attributes: Attributes) -> bool:
    """Of the kinds of reduction, the first two have kept their numbers."""
    stated = attributes.get("reductions", attributes.get("kind"))
    kinds = stated.items if isinstance(stated, ArrayAttr) else [stated]
    return rule == "kind_numbers" and all(isinstance(k, IntegerAttr) and k.value < 2 for k in kinds)
