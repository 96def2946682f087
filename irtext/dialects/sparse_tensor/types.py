"""The dialect's types: storage specifiers, iteration spaces and iterators."""

from __future__ import annotations

from irtext.core.declarations.definition import Directive
from irtext.core.declarations.dialect_values import DialectType
from irtext.diagnostics import Error
from irtext.dialects.common.types import checked_late, instance_of
from irtext.dialects.sparse_tensor.attributes import read_short_encoding, spell_short_encoding
from irtext.dialects.sparse_tensor.base import dialect
from irtext.sparse.encoding import Encoding
from irtext.syntax.cursor import token
from irtext.syntax.formats.declaring import declare, declare_base, parameter
from irtext.syntax.formats.parameters import ParameterKind, integer, node_of
from irtext.syntax.reading.values import ValueReader

_UNSIGNED = token(r"[0-9]{19,20}+(?!\.)")
_EMPTY_RANGE = "expect larger level upper bound than lower bound"


_ENCODING = ParameterKind(
    "a sparse tensor encoding", read_short_encoding, spell_short_encoding, node_of(Encoding).convert
)
_SPECIFIER_ENCODING = _ENCODING._replace(convert=Encoding.for_storage_specifier)
_LEVEL = integer(64, signed=False)

dialect.directives["Levels"] = Directive(
    lambda reader: read_level_range(reader), lambda _, low, high: spell_level_range(low, high)
)
_LEVEL_RANGE = "`<` $encoding `,` `lvls` `=` custom<Levels>($low, $high) `>`"


@declare(dialect, "storage_specifier", format="`<` qualified($encoding) `>`")
class StorageSpecifierType(DialectType):
    """`!sparse_tensor.storage_specifier<#encoding>`: the sizes that go with a tensor's buffers."""

    encoding: Encoding = parameter(_SPECIFIER_ENCODING)


@declare_base
class _LevelRangeType(DialectType):
    """The levels of an encoding from `low` up to, but not including, `high`."""

    encoding: Encoding = parameter(_ENCODING)
    low: int = parameter(_LEVEL)
    high: int = parameter(_LEVEL)

    def validate(self) -> None:
        if self.high <= self.low:
            raise Error(_EMPTY_RANGE)


@declare(dialect, "iterator", format=_LEVEL_RANGE)
class IteratorType(_LevelRangeType):
    """`!sparse_tensor.iterator<#encoding, lvls = 0 to 2>`: a place in an iteration space."""


@declare(dialect, "iter_space", format=_LEVEL_RANGE)
class IterSpaceType(_LevelRangeType):
    """`!sparse_tensor.iter_space<#encoding, lvls = 0 to 2>`: what some levels have stored."""

    @property
    def rank(self) -> int:
        return self.high - self.low

    @property
    def iterator_type(self) -> IteratorType:
        return IteratorType(self.encoding, self.low, self.high)


def read_level_range(reader: ValueReader) -> tuple[int, int]:
    """Read `1` or `1 to 3`."""
    low = _read_level(reader)
    high = _read_level(reader) if reader.accept_keyword("to") else (low + 1) % 2**64
    if high <= low:
        raise Error(_EMPTY_RANGE)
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


SPECIFIER = checked_late(instance_of("metadata", StorageSpecifierType))
ITERATOR = checked_late(instance_of("sparse iterator", IteratorType))
ITER_SPACE = checked_late(instance_of("sparse iteration space", IterSpaceType))
