"""What a document lists: ops, aliases, types and attributes, each with its place."""

from __future__ import annotations

from typing import Generic, TypeVar

from attrs import field, frozen

from irtext.core.values.nodes import Attribute, Node, Type
from irtext.diagnostics import Source

_Value = TypeVar("_Value", bound=Node, covariant=True)


@frozen
class Span:
    """The characters `str(document)[start:end]`."""

    start: int
    end: int
    _source: Source = field(repr=False)

    @property
    def text(self) -> str:
        """What is written there."""
        return self._source.text[self.start : self.end]

    @property
    def line(self) -> int:
        """The line on which it starts, counted from 1."""
        return self._source.line_and_column(self.start)[0]

    @property
    def column(self) -> int:
        """The column at which it starts, in characters, counted from 1."""
        return self._source.line_and_column(self.start)[1]


@frozen(eq=False)
class SourceOp:
    """An operation as it is written. Its `span` runs from its results to its last token.

    `results` has the name by which each result is used: `%r:2` gives `%r#0` and `%r#1`.
    `is_known` says that irtext defines the op. If it is neither known nor in generic form, irtext
    cannot parse it, and has taken its extent from the brackets and the layout.
    """

    name: str
    results: tuple[str, ...]
    span: Span
    parent: SourceOp | None = field(repr=False)
    depth: int
    is_known: bool
    is_generic: bool


@frozen
class Occurrence(Generic[_Value]):
    """One place where a type or an attribute is written, in full or as the name of an alias."""

    value: _Value
    span: Span


@frozen
class Alias:
    """A definition `#name = value` or `!name = value`. `span` is that of the value.

    `name` includes the `#` or `!`. `value` is None if it cannot be read.
    """

    name: str
    value: Type | Attribute | None
    span: Span
