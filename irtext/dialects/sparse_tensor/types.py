"""The dialect's types: storage specifiers, iteration spaces and iterators."""

from __future__ import annotations

from typing import TYPE_CHECKING, ClassVar, Self

from attrs import field, frozen

from irtext.diagnostics import Error
from irtext.dialects.common.types import checked_late, instance_of
from irtext.dialects.sparse_tensor.attributes import read_short_encoding, spell_short_encoding
from irtext.dialects.sparse_tensor.base import dialect
from irtext.ir.nodes import Type
from irtext.ir.spelling import Speller
from irtext.sparse.encoding import Encoding
from irtext.syntax.cursor import token

if TYPE_CHECKING:
    from irtext.syntax.values import ValueReader

_UNSIGNED = token(r"[0-9]{19,20}+(?!\.)")
_EMPTY_RANGE = "expect larger level upper bound than lower bound"


def _for_specifier(encoding: Encoding) -> Encoding:
    return encoding.for_storage_specifier()


@frozen(eq=False, repr=False)
class StorageSpecifierType(Type):
    """`!sparse_tensor.storage_specifier<#encoding>`: the sizes that go with a tensor's buffers."""

    encoding: Encoding = field(converter=_for_specifier)

    @classmethod
    def read(cls, reader: ValueReader) -> Self:
        reader.expect("<")
        encoding = read_short_encoding(reader)
        reader.expect(">")
        return cls(encoding)

    def spell(self, speller: Speller) -> str:
        return f"!sparse_tensor.storage_specifier<{speller.text(self.encoding)}>"


@frozen(eq=False, repr=False)
class _LevelRangeType(Type):
    """The levels of an encoding from `low` up to, but not including, `high`."""

    mnemonic: ClassVar[str]

    encoding: Encoding
    low: int
    high: int

    @classmethod
    def read(cls, reader: ValueReader) -> Self:
        start = reader.pos
        reader.expect("<")
        encoding = read_short_encoding(reader)
        reader.expect(",")
        reader.expect_keyword("lvls")
        reader.expect("=")
        low, high = read_level_range(reader, start)
        reader.expect(">")
        return cls(encoding, low, high)

    def validate(self) -> None:
        if not 0 <= self.low < self.high:
            raise Error(_EMPTY_RANGE)

    def spell(self, speller: Speller) -> str:
        encoding = spell_short_encoding(self.encoding, speller)
        levels = spell_level_range(self.low, self.high)
        return f"!sparse_tensor.{self.mnemonic}<{encoding}, lvls = {levels}>"


@frozen(eq=False, repr=False)
class IteratorType(_LevelRangeType):
    """`!sparse_tensor.iterator<#encoding, lvls = 0 to 2>`: a place in an iteration space."""

    mnemonic = "iterator"


@frozen(eq=False, repr=False)
class IterSpaceType(_LevelRangeType):
    """`!sparse_tensor.iter_space<#encoding, lvls = 0 to 2>`: what some levels have stored."""

    mnemonic = "iter_space"

    @property
    def rank(self) -> int:
        return self.high - self.low

    @property
    def iterator_type(self) -> IteratorType:
        return IteratorType(self.encoding, self.low, self.high)


def read_level_range(reader: ValueReader, blame: int) -> tuple[int, int]:
    """Read `1` or `1 to 3`. An empty range is reported at the offset `blame`."""
    low = _read_level(reader)
    high = _read_level(reader) if reader.accept_keyword("to") else (low + 1) % 2**64
    if high <= low:
        raise reader.error(_EMPTY_RANGE, blame)
    return low, high


def _read_level(reader: ValueReader) -> int:
    """Levels have no sign, so mlir-opt reads -1 as the largest one and prints it as such."""
    large = _UNSIGNED(reader.text, reader.pos)
    if large and 2**63 <= int(large[1]) < 2**64:
        reader.pos = large.end()
        return int(large[1])
    return reader.integer() % 2**64


def spell_level_range(low: int, high: int) -> str:
    return str(low) if high == low + 1 else f"{low} to {high}"


dialect.type("storage_specifier", StorageSpecifierType.read)
dialect.type("iterator", IteratorType.read)
dialect.type("iter_space", IterSpaceType.read)

SPECIFIER = checked_late(instance_of("metadata", StorageSpecifierType))
ITERATOR = checked_late(instance_of("sparse iterator", IteratorType))
ITER_SPACE = checked_late(instance_of("sparse iteration space", IterSpaceType))
