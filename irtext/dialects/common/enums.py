"""Choices among keywords: as an attribute, as an integer attribute, or as a parameter."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping
from functools import cached_property, reduce
from operator import or_

from attrs import field, frozen

from irtext.core.declarations.constraints import AttributeConstraint
from irtext.core.declarations.dialect import Dialect
from irtext.core.declarations.dialect_values import DialectAttribute
from irtext.core.values.attributes import IntegerAttr, wrap_integer
from irtext.core.values.nodes import Attribute
from irtext.core.values.spelling import Speller, quoted
from irtext.core.values.types import IntegerType
from irtext.diagnostics import Error
from irtext.syntax.cursor import BARE_ID
from irtext.syntax.formats.parameters import ParameterKind
from irtext.syntax.reading.values import ValueReader

_is_keyword = re.compile(BARE_ID).fullmatch


def _as_cases(cases: Iterable[str]) -> tuple[str, ...]:
    return tuple(cases)


@frozen(eq=False, repr=False)
class EnumAttr(DialectAttribute):
    """`#vector.kind<add>`, `#arith.fastmath<nnan,ninf>` or `#gpu<dim x>`.

    `name` is its dialect and mnemonic, and `number` its case's number or its mask of bits.
    """

    name: str
    cases: tuple[str, ...] = field(converter=_as_cases)
    number: int
    separator: str = ","
    has_brackets: bool = True

    @property
    def dialect(self) -> str:  # type: ignore[override]
        return self.name.partition(".")[0]

    @property
    def mnemonic(self) -> str:  # type: ignore[override]
        return self.name.partition(".")[2]

    @property
    def value(self) -> str:
        """The text between the brackets."""
        return self.separator.join(self.cases)

    def spell_parameters(self, speller: Speller) -> str:
        return f"<{self.value}>" if self.has_brackets else f" {self.value}"


class Enumeration:
    """Declares `#dialect.mnemonic<case>`. Calling it gives the attribute for a case.

    `cases` count from 0, unless they map to their numbers. With a `separator`, such as "|" or ", ",
    the numbers are masks and a value is any set of cases: 0 names the empty set, and a mask of
    several bits is printed in place of them. Without `brackets` it is `#dialect<mnemonic case>`.

    `constraint` is for an op's declaration; there the attribute is written `<case>`. Given only the
    dialect's name, it declares no attribute and serves `stored_as` and parameters.
    """

    def __init__(
        self,
        dialect: Dialect | str,
        mnemonic: str,
        cases: Iterable[str] | Mapping[str, int],
        *,
        separator: str | None = None,
        brackets: bool = True,
    ) -> None:
        self.name = f"{dialect if isinstance(dialect, str) else dialect.name}.{mnemonic}"
        if not isinstance(cases, Mapping):
            cases = {case: (1 << n) >> 1 if separator else n for n, case in enumerate(cases)}
        self.numbers = dict(cases)
        self.cases = tuple(cases)
        self._names = {number: case for case, number in reversed(self.numbers.items())}
        self._separator = separator
        self._brackets = brackets
        self.constraint = AttributeConstraint(
            f"#{self.name}<{' | '.join(self.cases)}>",
            lambda value: isinstance(value, EnumAttr) and value.name == self.name,
            self._read_in_format,
            EnumAttr.spell_parameters,
            starts=("#", "<") if brackets else ("#", '"', *self.cases),
        )
        if isinstance(dialect, Dialect):
            dialect.attribute(mnemonic, self.read)

    def __call__(self, *cases: str, case: str | None = None) -> EnumAttr:
        return self.from_number(self.number_of(*cases, *filter(None, [case])))

    def number_of(self, *cases: str) -> int:
        """For a set of bits, a case may also be the whole text, such as "a|b"."""
        if self._separator:
            mark = self._separator.strip()
            cases = tuple(filter(None, (w.strip() for each in cases for w in each.split(mark))))
        if not self.numbers.keys() >= set(cases) or (len(cases) != 1 and not self._separator):
            raise Error(f"expected #{self.name} to be one of: {', '.join(self.cases)}")
        return reduce(or_, map(self.numbers.__getitem__, cases), 0)

    def from_number(self, number: int) -> EnumAttr:
        cases = self._cases_in(number)
        if cases is None:
            raise Error(f"{number} is no value of #{self.name}")
        return EnumAttr(self.name, cases, number, self._separator or ",", self._brackets)

    def _cases_in(self, number: int) -> list[str] | None:
        if number in self._names:
            return [self._names[number]]
        if not self._separator:
            return None
        groups = [mask for mask in reversed(self.numbers.values()) if mask.bit_count() > 1]
        cases = []
        for mask in (*groups, *self.numbers.values()):
            if mask and number & mask == mask:
                cases.append(self._names[mask])
                number &= ~mask
        return None if number else cases

    def _read_case(self, reader: ValueReader) -> int:
        start = reader.pos
        try:
            return self.number_of(reader.optional_string() or reader.keyword())
        except Error as error:
            raise error.placed(reader.source, start) from None

    def read_bare(self, reader: ValueReader) -> EnumAttr:
        """Read the text that stands between the brackets."""
        number = self._read_case(reader)
        while self._separator and reader.accept(self._separator.strip()):
            number |= self._read_case(reader)
        return self.from_number(number)

    def read(self, reader: ValueReader) -> EnumAttr:
        if not self._brackets:
            return self.read_bare(reader)
        reader.expect("<")
        value = self.read_bare(reader)
        reader.expect(">")
        return value

    def _is_next(self, reader: ValueReader) -> bool:
        return reader.peek_keyword() in self.numbers or reader.at('"')

    def _read_in_format(self, reader: ValueReader) -> Attribute | None:
        if reader.at("#"):
            return reader.attribute()
        is_next = reader.at("<") if self._brackets else reader.at('"') or reader.peek_keyword()
        return self.read(reader) if is_next else None

    def _spell_as_keyword(self, number: int) -> str:
        text = self.from_number(number).value
        return text if _is_keyword(text) else quoted(text)

    def stored_as(self, type_: IntegerType) -> AttributeConstraint:
        """For an op that keeps the number in an integer attribute, and writes it as the keyword."""
        mask = (1 << type_.width) - 1 if self._separator else -1

        def read(reader: ValueReader) -> Attribute | None:
            if not self._is_next(reader):
                return None
            start, word = reader.pos, reader.optional_keyword() or reader.string()
            try:
                return IntegerAttr(wrap_integer(self.number_of(word), type_), type_)
            except Error:
                message = f'invalid attribute specification: "{word}"'
                raise reader.error(message, start, hint=choices) from None

        choices = f"one of {', '.join(self.cases)}"
        return AttributeConstraint(
            choices,
            lambda value: (
                isinstance(value, IntegerAttr)
                and value.type is type_
                and self._cases_in(value.value & mask) is not None
            ),
            read,
            lambda value, _: self._spell_as_keyword(value.value & mask),
        )

    @cached_property
    def parameter_kind(self) -> ParameterKind:
        """As a parameter, a value is its text."""
        return ParameterKind(
            f"one of {', '.join(self.cases)}",
            lambda reader: self._read_text(reader) if self._is_next(reader) else None,
            lambda text, _: self._spell_as_keyword(self.number_of(text)),
            lambda given: self(getattr(given, "value", given)).value,
        )

    def _read_text(self, reader: ValueReader) -> str:
        """A comma may separate parameters, so bits with commas between them come in quotes."""
        if self._separator and "," not in self._separator:
            return self.read_bare(reader).value
        return self.from_number(self._read_case(reader)).value
