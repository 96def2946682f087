"""The directives that any dialect may use: MLIR shares them, or many projects repeat them."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from irtext.core.tree.operations import Value
from irtext.core.values.attributes import StringAttr, items_of
from irtext.core.values.elements import DenseArrayAttr
from irtext.core.values.types import i1, i64
from irtext.dialects.common.index_lists import DYNAMIC, print_entries, read_entries
from irtext.dialects.imported.cpp_replacements import guarded
from irtext.syntax.cursor import token
from irtext.syntax.printing.printer import Printer
from irtext.syntax.reading.reader import Reader
from irtext.syntax.reading.scopes import Use

_SIZES = r"(?:[0-9]{1,18}+|\?)(?:\s*+x\s*+(?:[0-9]{1,18}+|\?))*+"
_VISIBILITIES = ("public", "private", "nested")


def _is_index_list(dynamic: Sequence[Value], static: Any, flags: Any = None) -> bool:
    is_array = static is None or (isinstance(static, DenseArrayAttr) and static.element_type is i64)
    has_flags = not any(items_of(flags)) or len(items_of(flags)) == len(items_of(static))
    return is_array and has_flags and items_of(static).count(DYNAMIC) == len(dynamic)


def _print_list(printer: Printer, dynamic: Sequence[Value], static: DenseArrayAttr | None) -> str:
    return print_entries(printer, dynamic, static) if static else "[]"


def _read_scalable_list(reader: Reader) -> tuple[list[Use], DenseArrayAttr, DenseArrayAttr]:
    """`[%n, [4]]`, where inner brackets make an entry scalable."""
    uses: list[Use] = []
    flags: list[bool] = []

    def read_entry() -> int:
        flags.append(reader.accept("["))
        use = reader.optional_use()
        number = DYNAMIC if use else reader.integer()
        uses.extend([use] if use else [])
        if flags[-1]:
            reader.expect("]")
        return number

    static = DenseArrayAttr(i64, reader.delimited("[]", read_entry))
    return uses, static, DenseArrayAttr(i1, flags)


def _print_scalable_list(
    printer: Printer, dynamic: Sequence[Value], static: Any, flags: Any
) -> str:
    names, scalable = map(printer.value, dynamic), iter(items_of(flags))
    texts = (next(names) if number == DYNAMIC else str(number) for number in items_of(static))
    return f"[{', '.join(f'[{text}]' if next(scalable, False) else text for text in texts)}]"


def _read_packed_or_list(reader: Reader) -> tuple[Use | None, list[Use], DenseArrayAttr]:
    if not reader.accept("*"):
        return None, *read_entries(reader)
    reader.expect("(")
    packed = reader.use()
    reader.expect(")")
    return packed, [], DenseArrayAttr(i64)


def _print_packed_or_list(printer: Printer, packed: Value | None, *entries: Any) -> str:
    return f"*({printer.value(packed)})" if packed else _print_list(printer, *entries)


def _is_packed_or_list(packed: Value | None, dynamic: Sequence[Value], static: Any) -> bool:
    return _is_index_list(dynamic, static) and not (packed and items_of(static))


def read_sizes(reader: Reader) -> list[int]:
    """`4x?x8`."""
    found = reader.match(token(_SIZES))  # compiled only if a text has one
    if not found:
        raise reader.error("expected a list of dimensions, such as 4x8")
    return [DYNAMIC if "?" in size else int(size) for size in found[1].split("x")]


def _read_dimensions(reader: Reader) -> DenseArrayAttr:
    if reader.accept("["):
        reader.expect("]")
        return DenseArrayAttr(i64)
    return DenseArrayAttr(i64, read_sizes(reader))


def _print_dimensions(printer: Printer, sizes: DenseArrayAttr) -> str:
    return "x".join("?" if size == DYNAMIC else str(size) for size in sizes.items) or "[]"


def _are_dimensions(sizes: Any) -> bool:
    is_array = isinstance(sizes, DenseArrayAttr)
    return is_array and all(size == DYNAMIC or 0 <= size < 10**18 for size in sizes.items)


def _read_visibility(reader: Reader) -> StringAttr | None:
    return StringAttr(reader.keyword()) if reader.peek_keyword() in _VISIBILITIES else None


def _visibility(given: Any) -> Any:
    return "public" if given is None else getattr(given, "value", None)


DIRECTIVES = {
    "DynamicIndexList(operands, attribute)": guarded(read_entries, _print_list, _is_index_list),
    "DynamicIndexList(operands, attribute, attribute)": guarded(
        _read_scalable_list, _print_scalable_list, _is_index_list
    ),
    "OptionalDynamicIndexList(operands, attribute)": guarded(
        lambda reader: read_entries(reader) if reader.at("[") else None,
        lambda printer, dynamic, static: print_entries(printer, dynamic, static) if static else "",
        _is_index_list,
    ),
    "PackedOrDynamicIndexList(operand, operands, attribute)": guarded(
        _read_packed_or_list, _print_packed_or_list, _is_packed_or_list
    ),
    "DimensionList(attribute)": guarded(_read_dimensions, _print_dimensions, _are_dimensions),
    "SymbolVisibility(attribute)": guarded(
        _read_visibility,
        lambda printer, given: _visibility(given),
        lambda given: _visibility(given) in _VISIBILITIES,
    ),
}
