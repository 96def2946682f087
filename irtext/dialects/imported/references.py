"""The enums, types and attributes that an entry names or spells."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, TypeVar

from irtext.core.context.registry import find_dialect
from irtext.core.declarations.dialect import Dialect
from irtext.core.declarations.dialect_values import DialectValue
from irtext.diagnostics import Error, Source
from irtext.dialects.common.enums import EnumAttr, Enumeration
from irtext.dialects.imported.files import Entry
from irtext.syntax.reading.values import ValueReader

T = TypeVar("T")


class _UngroupedMask(Enumeration):
    """A case for several bits is read, but they are printed one by one."""

    bits: Enumeration

    def from_number(self, number: int) -> EnumAttr:
        try:
            return self.bits.from_number(number)
        except Error:
            return super().from_number(number)


def make_enumeration(
    dialect: Dialect | str, mnemonic: str, enum: Entry, *, brackets: bool = True
) -> Enumeration:
    cases, separator = dict(enum["cases"]), enum.get("separator")
    if not separator or enum.get("prints_groups"):
        return Enumeration(dialect, mnemonic, cases, separator=separator, brackets=brackets)
    mask = _UngroupedMask(dialect, mnemonic, cases, separator=separator, brackets=brackets)
    bits = {case: number for case, number in cases.items() if number.bit_count() < 2}
    owner = dialect if isinstance(dialect, str) else dialect.name
    mask.bits = Enumeration(owner, mnemonic, bits, separator=separator, brackets=brackets)
    return mask


def find_declaration(key: str) -> Any:
    """The class or `Enumeration` of `!dialect.mnemonic`, if it has a form without that name."""
    name, _, mnemonic = key[1:].partition(".")
    dialect = find_dialect(name)
    found = getattr(dialect and dialect.find_reader(key[0] + mnemonic), "__self__", None)
    is_class = isinstance(found, type) and issubclass(found, DialectValue)
    return found if is_class or isinstance(found, Enumeration) else None


def read_whole(text: str, read: Callable[[ValueReader], T]) -> T | None:
    """None for a text that irtext cannot read, as the importer can only guess at some."""
    reader = ValueReader(Source(text), allow_unregistered=True)
    try:
        value = read(reader)
    except Error:
        return None
    return value if reader.at_end else None
