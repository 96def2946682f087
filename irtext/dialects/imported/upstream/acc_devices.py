"""The clauses of `acc` whose entries may each name a kind of device: `%n : i32 [#device]`."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import Any, TypeVar

from irtext.core.declarations.definition import Directive
from irtext.core.tree.operations import Value
from irtext.core.values.attributes import (
    ArrayAttr,
    IntegerAttr,
    StringAttr,
    SymbolRefAttr,
    items_of,
)
from irtext.core.values.elements import DenseArrayAttr
from irtext.core.values.nodes import Attribute, Type
from irtext.core.values.types import i1, i32
from irtext.diagnostics import Error
from irtext.dialects.imported.cpp_replacements import guarded
from irtext.dialects.imported.references import find_declaration
from irtext.syntax.formats.operands import split
from irtext.syntax.printing.printer import Printer
from irtext.syntax.reading.reader import Reader
from irtext.syntax.reading.scopes import Use

T = TypeVar("T")

_GANG_WORDS = {"num": "Num", "dim": "Dim", "static": "Static"}


def case_of(mnemonic: str, case: str) -> Attribute:
    enumeration = find_declaration(f"#acc.{mnemonic}")
    if enumeration is None:
        raise Error(f"the dialect file lacks #acc.{mnemonic}")
    return enumeration(case)  # type: ignore[no-any-return]


def _any_device() -> Attribute:
    return case_of("device_type", "none")


def _read_for_devices(reader: Reader, read: Callable[[], T]) -> tuple[list[T], ArrayAttr]:
    def read_entry() -> tuple[T, Attribute]:
        item = read()
        if not reader.accept("["):
            return item, _any_device()
        device = reader.attribute()
        reader.expect("]")
        return item, device

    entries = reader.separated(read_entry)
    return [item for item, _ in entries], ArrayAttr([device for _, device in entries])


def _for_devices(printer: Printer, texts: Iterable[str], devices: Any) -> str:
    return ", ".join(
        text if device is _any_device() else f"{text} [{printer.text(device)}]"
        for text, device in zip(texts, items_of(devices), strict=True)
    )


def _read_typed(reader: Reader) -> tuple[Use, Type]:
    use = reader.use()
    reader.expect(":")
    return use, reader.type()


def _typed(printer: Printer, values: Iterable[Value]) -> list[str]:
    return [f"{printer.value(value)} : {printer.text(value.type)}" for value in values]


def _read_operands(reader: Reader) -> tuple[Any, ...]:
    pairs, devices = _read_for_devices(reader, partial(_read_typed, reader))
    return *map(list, zip(*pairs, strict=True)), devices


def _print_operands(printer: Printer, values: list[Value], _: Any, devices: Any) -> str:
    return _for_devices(printer, _typed(printer, values), devices)


def _one_device_each(values: list[Value], _: Any, devices: Any) -> bool:
    return len(values) == len(items_of(devices))


def _read_groups(reader: Reader, before_each: Callable[[], object] = object) -> tuple[Any, ...]:
    """`{%a : i32, %b : i32} [#device], ...`: operands, types, devices and the groups' sizes."""

    def read_item() -> tuple[Use, Type]:
        before_each()
        return _read_typed(reader)

    groups, devices = _read_for_devices(reader, lambda: reader.delimited("{}", read_item))
    pairs = [pair for group in groups for pair in group]
    sizes = DenseArrayAttr(i32, [*map(len, groups)])
    return [use for use, _ in pairs], [type_ for _, type_ in pairs], devices, sizes


def _braced(texts: Sequence[str], sizes: Any) -> list[str]:
    return [f"{{{', '.join(group)}}}" for group in split(texts, items_of(sizes))]


def _print_groups(printer: Printer, values: list[Value], _: Any, devices: Any, sizes: Any) -> str:
    return _for_devices(printer, _braced(_typed(printer, values), sizes), devices)


def _are_groups(values: list[Value], _: Any, devices: Any, sizes: Any) -> bool:
    counts = items_of(sizes)
    is_whole = sum(counts) == len(values) and min(counts, default=1) > 0
    return is_whole and len(counts) == len(items_of(devices))


def _read_waits(reader: Reader) -> tuple[Any, ...]:
    numbered: list[bool] = []

    def read_mark() -> None:
        is_first = reader.text.endswith("{", 0, reader.previous_end())
        if is_first:
            numbered.append(reader.accept_keyword("devnum"))
            if numbered[-1]:
                reader.expect(":")

    groups = _read_groups(reader, read_mark)
    return *groups, ArrayAttr([IntegerAttr(each, i1) for each in numbered])


def _print_waits(printer: Printer, values: list[Value], _: Any, *attributes: Any) -> str:
    devices, sizes, numbered = attributes
    marks = ("{devnum: " if each.value else "{" for each in items_of(numbered))
    groups = (next(marks) + text[1:] for text in _braced(_typed(printer, values), sizes))
    return _for_devices(printer, groups, devices)


def _are_waits(values: list[Value], _: Any, devices: Any, sizes: Any, numbered: Any) -> bool:
    return _are_groups(values, _, devices, sizes) and len(items_of(numbered)) == len(
        items_of(sizes)
    )


def _read_gangs(reader: Reader) -> tuple[Any, ...]:
    kinds: list[Attribute] = []

    def read_kind() -> None:
        if reader.peek_keyword() not in _GANG_WORDS:
            raise reader.error("expect at least one of num, dim or static values")
        kinds.append(case_of("gang_arg_type", _GANG_WORDS[reader.keyword()]))
        reader.expect("=")

    uses, types, devices, sizes = _read_groups(reader, read_kind)
    return uses, types, ArrayAttr(kinds), devices, sizes


def _print_gangs(printer: Printer, values: list[Value], _: Any, *attributes: Any) -> str:
    kinds, devices, sizes = attributes
    pairs = zip(items_of(kinds), _typed(printer, values), strict=True)
    texts = [f"{kind.value.lower()}={text}" for kind, text in pairs]
    return _for_devices(printer, _braced(texts, sizes), devices)


def _are_gangs(values: list[Value], _: Any, kinds: Any, devices: Any, sizes: Any) -> bool:
    return _are_groups(values, _, devices, sizes) and len(items_of(kinds)) == len(values)


def _read_dimensions(reader: Reader) -> tuple[ArrayAttr, ArrayAttr]:
    def read_dimension() -> Attribute:
        reader.expect_keyword("dim")
        reader.expect(":")
        return reader.attribute()

    dimensions, devices = _read_for_devices(reader, read_dimension)
    return ArrayAttr(dimensions), devices


def _print_dimensions(printer: Printer, dimensions: Any, devices: Any) -> str:
    texts = [f"dim: {printer.text(each)}" for each in items_of(dimensions)]
    return _for_devices(printer, texts, devices)


def _read_names(reader: Reader) -> list[ArrayAttr]:
    """Symbols and strings come in one list, and are kept in two."""
    start = reader.pos
    names, devices = _read_for_devices(reader, reader.attribute)
    if not all(isinstance(name, SymbolRefAttr | StringAttr) for name in names):
        raise reader.error("expected symbol reference or string attribute", start)
    return [
        ArrayAttr(
            [each for each, name in zip(column, names, strict=True) if isinstance(name, kind)]
        )
        for column in (names, devices.items)
        for kind in (SymbolRefAttr, StringAttr)
    ]


def _print_names(printer: Printer, symbols: Any, strings: Any, *devices: Any) -> str:
    names = map(printer.text, (*items_of(symbols), *items_of(strings)))
    return _for_devices(printer, names, ArrayAttr([d for each in devices for d in items_of(each)]))


def _equally_long(first: Any, second: Any) -> bool:
    return len(items_of(first)) == len(items_of(second))


def _or_bare(
    read: Callable[[Reader], tuple[Any, ...]],
    spell: Callable[..., str],
    fits: Callable[..., object],
    *,
    count: int,
    is_first: bool = False,
    keeps_empty: bool = True,
    no_entries: tuple[Any, ...] = (),
) -> Directive:
    """A clause that is nothing, or `([#device, ...], entries)`.

    The list has the devices for which the keyword stands bare. It is the last argument unless it
    `is_first`, and the entries fill the `count` others.
    """

    def parse(reader: Reader) -> Any:
        bare, entries = [_any_device()], (None,) * count
        if reader.accept("("):
            bare = reader.delimited("[]", reader.attribute) if reader.at("[") else []
            if count and (not bare or reader.accept(",")):
                entries = read(reader)
            elif no_entries:
                entries = no_entries
            reader.expect(")")
        listed = ArrayAttr(bare) if bare or keeps_empty else None
        return ((listed, *entries) if is_first else (*entries, listed)) if count else listed

    def apart(arguments: tuple[Any, ...]) -> tuple[Any, tuple[Any, ...]]:
        return (arguments[0], arguments[1:]) if is_first else (arguments[-1], arguments[:-1])

    def print(printer: Printer, *arguments: Any) -> str:
        bare, entries = apart(arguments)
        text = spell(printer, *entries)
        if not text and [*items_of(bare)] in ([], [_any_device()]):
            return ""
        listed = printer.text(bare) if items_of(bare) else ""
        return f"({', '.join(filter(None, [listed, text]))})"

    return guarded(parse, print, lambda *arguments: fits(*apart(arguments)[1]))


_NO_GANGS = (None, None, ArrayAttr([]), ArrayAttr([]), DenseArrayAttr(i32))
_GROUPS = guarded(_read_groups, _print_groups, _are_groups)

DIRECTIVES = {
    "DeviceTypeOperands(operands, types, attribute)": guarded(
        _read_operands, _print_operands, _one_device_each
    ),
    "NumGangs(operands, types, attribute, attribute)": _GROUPS,
    "DeviceTypeOperandsWithSegment(operands, types, attribute, attribute)": _GROUPS,
    "DeviceTypeOperandsWithKeywordOnly(operands, types, attribute, attribute)": _or_bare(
        _read_operands, _print_operands, _one_device_each, count=3, keeps_empty=False
    ),
    "WaitClause(operands, types, attribute, attribute, attribute, attribute)": _or_bare(
        _read_waits, _print_waits, _are_waits, count=5
    ),
    "GangClause(operands, types, attribute, attribute, attribute, attribute)": _or_bare(
        _read_gangs, _print_gangs, _are_gangs, count=5, no_entries=_NO_GANGS
    ),
    "RoutineGangClause(attribute, attribute, attribute)": _or_bare(
        _read_dimensions, _print_dimensions, _equally_long, count=2, is_first=True
    ),
    "DeviceTypeArrayAttr(attribute)": _or_bare(
        lambda reader: (), lambda printer: "", lambda: True, count=0
    ),
    "BindName(attribute, attribute, attribute, attribute)": guarded(
        _read_names,
        _print_names,
        lambda *lists: _equally_long(*lists[::2]) and _equally_long(*lists[1::2]),
    ),
}
