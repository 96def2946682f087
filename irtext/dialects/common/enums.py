"""Attributes that choose among keywords."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING

from attrs import field, frozen

from irtext.diagnostics import Error
from irtext.dialects.common.attributes import dialect_attribute
from irtext.ir.attributes import IntegerAttr
from irtext.ir.constraints import AttributeConstraint
from irtext.ir.nodes import Attribute
from irtext.ir.registry import Dialect
from irtext.ir.spelling import Speller
from irtext.ir.types import IntegerType, i64

if TYPE_CHECKING:
    from irtext.syntax.values import ValueReader


def _as_cases(cases: Iterable[str]) -> tuple[str, ...]:
    return tuple(cases)


@frozen(eq=False, repr=False)
class EnumAttr(Attribute):
    """`#vector.kind<add>` or `#arith.fastmath<nnan,ninf>`. `name` is the part before the `<`."""

    name: str
    cases: tuple[str, ...] = field(converter=_as_cases)
    separator: str = ","

    @property
    def value(self) -> str:
        """The text between the brackets."""
        return self.separator.join(self.cases)

    def spell_parameters(self, speller: Speller) -> str:
        return f"<{self.value}>"

    def spell(self, speller: Speller) -> str:
        return f"#{self.name}<{self.value}>"


class Enumeration:
    """Declares `#dialect.mnemonic<case>`. Calling it gives the attribute for a case.

    `constraint` is for an op's declaration; there the attribute is written `<case>`. Given
    only the dialect's name, it leaves it to the dialect to register `read`.
    """

    def __init__(self, dialect: Dialect | str, mnemonic: str, cases: Iterable[str]) -> None:
        self.name = f"{dialect if isinstance(dialect, str) else dialect.name}.{mnemonic}"
        self.cases = tuple(cases)
        self.constraint = dialect_attribute(
            f"#{self.name}<{' | '.join(self.cases)}>",
            lambda value: isinstance(value, EnumAttr) and value.name == self.name,
            self.read,
            EnumAttr.spell_parameters,
        )
        if isinstance(dialect, Dialect):
            dialect.attribute(mnemonic, self.read)

    def __call__(self, case: str) -> EnumAttr:
        return EnumAttr(self.name, [self._known(case)])

    def _known(self, case: str) -> str:
        if case not in self.cases:
            raise Error(f"expected #{self.name} to be one of: {', '.join(self.cases)}")
        return case

    def _read_case(self, reader: ValueReader) -> str:
        start = reader.pos
        try:
            return self._known(reader.optional_string() or reader.keyword())
        except Error as error:
            raise error.placed(reader.source, start) from None

    def read_bare(self, reader: ValueReader) -> EnumAttr:
        """Read the text that stands between the brackets."""
        return self(self._read_case(reader))

    def read(self, reader: ValueReader) -> EnumAttr:
        reader.expect("<")
        value = self.read_bare(reader)
        reader.expect(">")
        return value


class Flags(Enumeration):
    """Declares `#dialect.mnemonic<a,b>`, a set of flags. The empty set is `none`.

    `everything` is a word for all flags together, if there is one.
    """

    def __init__(
        self,
        dialect: Dialect | str,
        mnemonic: str,
        flags: Iterable[str],
        *,
        separator: str,
        everything: str | None = None,
    ) -> None:
        self.flags = tuple(flags)
        self.separator = separator
        self.everything = everything
        super().__init__(dialect, mnemonic, ["none", *self.flags, *filter(None, [everything])])

    def __call__(self, *cases: str) -> EnumAttr:
        given = set(map(self._known, cases))
        chosen = [flag for flag in self.flags if flag in given or self.everything in given]
        if self.everything and len(chosen) == len(self.flags):
            chosen = [self.everything]
        return EnumAttr(self.name, chosen or ["none"], self.separator)

    def read_bare(self, reader: ValueReader) -> EnumAttr:
        return self(*reader.separated(lambda: self._read_case(reader)))


def keyword_integer(
    cases: Iterable[str] | Mapping[str, int], type_: IntegerType = i64
) -> AttributeConstraint:
    """An integer attribute that a custom form writes as a keyword. Cases count from 0."""
    numbers = dict(cases) if isinstance(cases, Mapping) else {c: n for n, c in enumerate(cases)}
    keywords: dict[Attribute, str] = {IntegerAttr(n, type_): case for case, n in numbers.items()}

    def read(reader: ValueReader) -> Attribute | None:
        start = reader.pos
        word = reader.optional_keyword() if reader.peek_keyword() in numbers else None
        word = word or reader.optional_string()
        if word is not None and word not in numbers:
            raise reader.error(f'invalid attribute specification: "{word}"', start, hint=choices)
        return None if word is None else IntegerAttr(numbers[word], type_)

    choices = f"one of {', '.join(numbers)}"
    return AttributeConstraint(
        choices, keywords.__contains__, read, lambda value, _: keywords[value]
    )
