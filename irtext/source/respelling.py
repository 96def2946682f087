"""The smallest edits that turn a written value into another one."""

from __future__ import annotations

from collections.abc import Iterator, Mapping

from irtext.ir.nodes import Node
from irtext.ir.spelling import Speller
from irtext.source.reading.record import WrittenValue
from irtext.source.tokens import Entry, encoding_entries
from irtext.sparse.encoding import Encoding, spell_map
from irtext.syntax.cursor import Cursor
from irtext.syntax.edits import Edit


class _AliasSpeller(Speller):
    def __init__(self, names: Mapping[Node, str]) -> None:
        super().__init__()
        self._names = names

    def text(self, value: Node) -> str:
        return self._names.get(value) or value.spell(self)


def respell(
    cursor: Cursor, old: WrittenValue, new: Node, aliases: Mapping[Node, str]
) -> list[Edit]:
    """`aliases` are the names that the new text may use for its parts."""
    if new is old.value:
        return []
    speller = _AliasSpeller(aliases)
    if isinstance(old.value, Encoding) and isinstance(new, Encoding):
        entries = encoding_entries(cursor, old.start)
        if entries and len({entry.key for entry in entries}) == len(entries):
            before, after = _by_key(old.value, speller), _by_key(new, speller)
            changes = {key: text for key, text in after.items() if text != before[key]}
            return list(_edit_entries(entries, changes))
    return [Edit(old.start, old.end, speller.text(new))]


def _by_key(encoding: Encoding, speller: Speller) -> dict[str, str | None]:
    explicit, implicit = encoding.explicit_val, encoding.implicit_val
    return {
        "map": spell_map(encoding.dim_to_lvl, encoding.lvl_types, encoding.dim_slices),
        "posWidth": str(encoding.pos_width),
        "crdWidth": str(encoding.crd_width),
        "explicitVal": None if explicit is None else speller.text(explicit),
        "implicitVal": None if implicit is None else speller.text(implicit),
    }


def _edit_entries(entries: list[Entry], changes: dict[str, str | None]) -> Iterator[Edit]:
    """A change to None removes the entry."""
    kept = [entry for entry in entries if changes.get(entry.key, "") is not None]
    for index, entry in enumerate(entries):
        value = changes.pop(entry.key, "")
        if value:
            yield Edit(entry.value_start, entry.end, value)
        elif value is None and entry.start < kept[0].start:
            yield Edit(entry.start, entries[index + 1].start, "")
        elif value is None:
            yield Edit(entries[index - 1].end, entry.end, "")
    last = kept[-1]
    if added := "".join(f", {key} = {value}" for key, value in changes.items()):
        yield Edit(last.end, last.end, added)
