"""Short names for types, symbols and places, where a reader has no room for the whole text."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable
from contextlib import suppress
from pathlib import PureWindowsPath
from typing import NamedTuple

from irtext.api import parse_attribute
from irtext.core.declarations.counterparts import as_builtin
from irtext.core.tree.operations import Operation, location_in
from irtext.core.tree.symbols import symbol_name
from irtext.core.values.attributes import SymbolRefAttr
from irtext.core.values.custom_syntax import UNKNOWN_TYPE
from irtext.core.values.elements import ElementsAttr
from irtext.core.values.nodes import Node, Type, parts
from irtext.core.values.spelling import Speller
from irtext.core.values.types import TensorType, spell_sizes
from irtext.diagnostics import Error
from irtext.sparse.encoding import Encoding
from irtext.sparse.names import common_name

_LONGEST_PART = 60
_LIBRARY_FOLDERS = ("site-packages", "dist-packages")


class Place(NamedTuple):
    file: str
    line: int


def place_of(op: Operation) -> Place | None:
    """The innermost line of its location that is not a library's, or else its line in the text."""
    found = None
    for each in op.location.file_locations():
        if not any(folder in each.file for folder in _LIBRARY_FOLDERS):
            return Place(each.file, each.line)
        found = found or each
    found = found or location_in(op.source, op.offset).resolve()
    return Place(found.file, found.line) if found else None


def short_places(places: Iterable[Place | None]) -> dict[Place | None, str]:
    """`model.py:12`, with the folders only where two files have one name."""
    known = set(filter(None, places))
    # A Windows path may have either kind of slash.
    names = {place.file: PureWindowsPath(place.file).name for place in known}
    uses = Counter(names.values())
    return {None: ""} | {
        place: f"{names[place.file] if uses[names[place.file]] == 1 else place.file}:{place.line}"
        for place in known
    }


def symbol_label(op: Operation) -> str:
    """`@name`, or the name of an op that is no symbol."""
    name = symbol_name(op)
    return op.name if name is None else str(SymbolRefAttr(name))


def symbol_path(symbol: Operation) -> str:
    inner = [op for op in symbol.ancestors() if op.parent]
    return "::".join(filter(None, map(symbol_name, [*reversed(inner), symbol])))


def symbols_meant(label: str) -> list[str]:
    """The names in `a::b`, or in `@a::@"b"` as MLIR prints it, with its escapes."""
    with suppress(Error):
        if label.startswith("@") and isinstance(found := parse_attribute(label), SymbolRefAttr):
            return [found.root, *found.nested]
    return [each.lstrip("@").strip('"') for each in label.split("::")]


class _BriefSpeller(Speller):
    def text(self, value: Node) -> str:
        if isinstance(value, Encoding):
            name = common_name(value)[0]
            return "sparse" if name == "custom" else name
        if value is UNKNOWN_TYPE:
            return "?"
        if isinstance(value, ElementsAttr):
            return "..."
        text = value.spell(self)
        holds_others = isinstance(value, Type) and any(isinstance(p, Type) for p in parts(value))
        is_layout = not isinstance(value, Type) and "{" in text
        if is_layout or len(text) > _LONGEST_PART * (1 + holds_others):
            return f"{text.partition('<')[0][:_LONGEST_PART]}<...>"
        return text


def short_type(type_: Type) -> str:
    """`tensor<4x4xf32, CSR>`. Layouts and long lists of parameters are left out."""
    return _BriefSpeller().text(type_)


def shape_label(type_: Type) -> str:
    """`4x4xf32 CSR` for a tensor of any dialect. Another type is as `short_type` gives it."""
    tensor = builtin_form(type_)
    if not isinstance(tensor, TensorType):
        return short_type(type_)
    speller = _BriefSpeller()
    encoding = f" {speller.text(tensor.encoding)}" if isinstance(tensor.encoding, Encoding) else ""
    return f"{spell_sizes(tensor.shape)}{speller.text(tensor.element_type)}{encoding}"


def builtin_form(type_: Type) -> Type:
    """A dialect's own tensor as a builtin one. Any other type stays as it is."""
    return stored if isinstance(stored := as_builtin(type_), TensorType) else type_
