"""An assembly format as a tree, before it means anything for a particular op, type or attribute."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from irtext.diagnostics import Source
from irtext.syntax.cursor import Cursor, Token
from irtext.syntax.grammars.grammar import Grammar

_FORMAT = Grammar("format.lark", ("format",), {})


class Literal(NamedTuple):
    offset: int
    text: str

    @property
    def is_space(self) -> bool:
        return self.text in ("", " ", "\\n")


class Text(NamedTuple):
    """A string that is handed to a custom directive."""

    offset: int
    text: str


class Variable(NamedTuple):
    offset: int
    name: str


class Call(NamedTuple):
    """One of the language's own directives, such as `type($x)` or `attr-dict`."""

    offset: int
    name: str
    arguments: tuple[Term, ...]


class Custom(NamedTuple):
    offset: int
    name: str
    arguments: tuple[Term, ...]


class Anchor(NamedTuple):
    offset: int
    term: Term


class Group(NamedTuple):
    """`(present)?` or `(present):(absent)?`."""

    offset: int
    present: tuple[Term, ...]
    absent: tuple[Term, ...]


class Clauses(NamedTuple):
    """`oilist(...)`."""

    offset: int
    clauses: tuple[tuple[Term, ...], ...]


Term = Literal | Text | Variable | Call | Custom | Anchor | Group | Clauses


_trees: dict[str, tuple[Term, ...]] = {}
"""By text: a format is read to be checked and again to be compiled, and ops share formats."""


def parse_format(source: Source) -> tuple[Term, ...]:
    if source.text in _trees:
        return _trees[source.text]
    cursor = Cursor(source)
    terms: tuple[Term, ...] = _FORMAT.parse(cursor, "format", _Builder())
    if not cursor.at_end:
        raise cursor.error("expected a literal, a variable, a directive or an optional group")
    _trees[source.text] = terms
    return terms


def format_source(owner: str, text: str) -> Source:
    return Source(text, f"<format of {owner}>")


def bound_terms(*terms: Term) -> Iterator[Term]:
    """These terms and all within them, less what `ref` only refers to."""
    for term in terms:
        yield term
        match term:
            case Call(name="ref"):
                pass
            case Call() | Custom():
                yield from bound_terms(*term.arguments)
            case Anchor():
                yield from bound_terms(term.term)
            case Group():
                yield from bound_terms(*term.present, *term.absent)
            case Clauses():
                for clause in term.clauses:
                    yield from bound_terms(*clause)


class _Builder:
    anchor = Anchor

    def format(self, offset: int, terms: tuple[Term, ...]) -> tuple[Term, ...]:
        return terms

    def sequence(self, offset: int, *terms: Term) -> tuple[Term, ...]:
        return terms

    def literal(self, offset: int, literal: Token) -> Term:
        return Literal(offset, literal[1][1:-1].replace("\n", "\\n"))

    def text(self, offset: int, string: Token) -> Term:
        return Text(offset, string[1][1:-1].replace('\\"', '"').replace("\\\\", "\\"))

    def variable(self, offset: int, variable: Token) -> Term:
        return Variable(offset, variable[1][1:])

    def call(self, offset: int, name: Token, *arguments: Term) -> Term:
        return Call(offset, name[1], arguments)

    def custom(self, offset: int, name: Token, *arguments: Term) -> Term:
        return Custom(offset, name[1], arguments)

    def optional_group(
        self, offset: int, present: tuple[Term, ...], absent: tuple[Term, ...] | None
    ) -> Term:
        return Group(offset, present, absent or ())

    def clauses(self, offset: int, *clauses: tuple[Term, ...]) -> Term:
        return Clauses(offset, clauses)
