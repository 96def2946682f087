"""The binary form of LLVM's debug info and loop annotations. All else of the dialect is text.

These refer to each other and to `distinct` attributes, which text in bytecode cannot share. So
they are written in binary too.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any, NamedTuple

from attrs import fields

from irtext.bytecode.encoding import Encoding
from irtext.bytecode.entries import EntryReader
from irtext.bytecode.tables import EntryWriter
from irtext.core.values.attributes import StringAttr
from irtext.core.values.nodes import Attribute
from irtext.diagnostics import Error
from irtext.dialects.common.enums import Enumeration
from irtext.dialects.llvm import debug_info, dwarf
from irtext.dialects.llvm.attributes import DIOperationAttr
from irtext.dialects.llvm.base import dialect


class _Codec(NamedTuple):
    read: Callable[[EntryReader], Any]
    write: Callable[[EntryWriter, Any], object]
    fits: Callable[[Any], bool] = lambda value: True


def _dwarf(numbers: Mapping[str, int], *, is_optional: bool = True) -> _Codec:
    """0 stands for none. A vendor's name whose number irtext lacks does not fit."""
    by_name: dict[str | None, int] = dict([*numbers.items(), *[(None, 0)] * is_optional])
    names = {number: name for name, number in by_name.items()}

    def read(entry: EntryReader) -> str | None:
        if (number := entry.number()) not in names:
            raise Error(f"irtext does not know the DWARF constant {number:#x}")
        return names[number]

    return _Codec(read, lambda entry, name: entry.number(by_name[name]), by_name.__contains__)


def _enum(cases: Enumeration) -> _Codec:
    def read(entry: EntryReader) -> str | None:
        number = entry.number()
        return cases.from_number(number).value if number or 0 in cases.numbers.values() else None

    return _Codec(read, lambda entry, text: entry.number(cases.number_of(text) if text else 0))


def _list_of(item: _Codec) -> _Codec:
    """A boolean says whether it has any items."""

    def read(entry: EntryReader) -> tuple[Any, ...]:
        return entry.if_present(lambda: entry.several(lambda: item.read(entry))) or ()

    def write(entry: EntryWriter, items: tuple[Any, ...]) -> None:
        entry.byte(bool(items))
        if items:
            entry.number(len(items))
        for each in items:
            item.write(entry, each)

    return _Codec(read, write)


def _item(kind: type) -> _Codec:
    """An item of a list is stored as an optional attribute, but must be there."""

    def read(entry: EntryReader) -> Any:
        if (item := entry.optional_attribute(kind)) is None:
            raise Error("an item of a list is missing")
        return item

    return _Codec(read, EntryWriter.optional_attribute)


_NUMBER = _Codec(EntryReader.number, EntryWriter.number)
_CODECS = {
    "attribute": _Codec(EntryReader.attribute, EntryWriter.value),
    "optional": _Codec(EntryReader.optional_attribute, EntryWriter.optional_attribute),
    "list": _list_of(_item(Attribute)),
    "steps": _list_of(_item(DIOperationAttr)),
    "number": _NUMBER,
    "numbers": _list_of(_NUMBER),
    "optional_number": _Codec(
        EntryReader.optional_number, lambda entry, n: entry.flagged(n or 0, n is not None)
    ),
    "bool": _Codec(EntryReader.boolean, EntryWriter.byte),
    "string": _Codec(
        lambda entry: StringAttr(entry.string()),
        lambda entry, text: entry.string(text.value),
        lambda text: text.type is None,
    ),
    "lost": _Codec(lambda entry: None, lambda entry, value: None, lambda value: value is None),
    "tag": _dwarf(dwarf.TAGS),
    "encoding": _dwarf(dwarf.ENCODINGS),
    "language": _dwarf(dwarf.LANGUAGES, is_optional=False),
    "convention": _dwarf(dwarf.CONVENTIONS),
    "operation": _dwarf(dwarf.OPERATIONS, is_optional=False),
    "flags": _enum(debug_info.FLAG_BITS),
    "subprogram_flags": _enum(debug_info.SUBPROGRAM_FLAGS),
    "emission": _enum(debug_info.EMISSION),
    "name_table": _enum(debug_info.NAME_TABLE),
}
_LAYOUTS = {
    "di_basic_type": "tag string number encoding",
    "di_compile_unit": "attribute language attribute optional bool emission name_table lost",
    "di_composite_type": "optional bool tag optional optional number optional optional flags "
    "number number optional optional optional optional list",
    "di_derived_type": "tag optional optional number number number optional_number optional",
    "di_expression_elem": "operation numbers",
    "di_expression": "steps",
    "di_file": "string string",
    "di_global_variable": "optional optional optional attribute number attribute bool bool number",
    "di_global_variable_expression": "attribute optional",
    "di_imported_entity": "tag attribute attribute optional number optional list",
    "di_label": "attribute optional optional number",
    "di_lexical_block": "attribute optional number number",
    "di_lexical_block_file": "attribute optional number",
    "di_local_variable": "attribute optional optional number number number optional flags",
    "di_namespace": "optional optional bool",
    "di_subprogram": f"optional bool {'optional ' * 6} number number subprogram_flags optional "
    "list list",
    "di_subrange": "optional " * 4,
    "di_subroutine_type": "convention list",
    "loop_annotation": f"{'optional ' * 14} list",
}
"""In the order of their codes: how each field of the declaration is stored."""
_CODES = {mnemonic: code for code, mnemonic in enumerate(_LAYOUTS)}


def _layout(cls: Any) -> list[tuple[str, _Codec]]:
    codecs = [_CODECS[word] for word in _LAYOUTS[cls.mnemonic].split()]
    return list(zip([each.name for each in fields(cls)], codecs, strict=True))


def _read(mnemonic: str, entry: EntryReader) -> Any:
    read_text: Any = dialect.find_reader(f"#{mnemonic}")
    cls = read_text.__self__
    return cls(**{name: codec.read(entry) for name, codec in _layout(cls)})


def _write(entry: EntryWriter, value: Any) -> bool:
    if value.sigil != "#" or value.mnemonic not in _LAYOUTS:
        return False
    parts = [(getattr(value, name), codec) for name, codec in _layout(type(value))]
    if not all(codec.fits(part) for part, codec in parts):
        return False
    entry.number(_CODES[value.mnemonic])
    for part, codec in parts:
        codec.write(entry, part)
    return True


ENCODING = Encoding(
    attributes={code: partial(_read, mnemonic) for mnemonic, code in _CODES.items()}, write=_write
)
