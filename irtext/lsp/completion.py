"""What to offer for the word at the cursor."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import islice
from typing import NamedTuple

from lsprotocol import types
from lsprotocol.types import CompletionItemKind as ItemKind

from irtext.core.context.registry import current_context, dialect_names, find_dialect, find_op
from irtext.core.declarations.dialect import Dialect
from irtext.core.values.brief import shortened
from irtext.core.values.locations import Location
from irtext.core.values.spelling import bare_or_quoted
from irtext.diagnostics import Error
from irtext.lsp.documents import Part
from irtext.lsp.hover import LONGEST_CODE, type_of
from irtext.source.completion import Slot, TypedWord, regions_around, values_in_scope, word_before
from irtext.source.recording.definitions import Kind
from irtext.source.recording.record import Record
from irtext.sparse.encoding import spell_map
from irtext.sparse.levels import PROPERTY_BITS
from irtext.sparse.names import FORMAT_NAMES, common_name, encoding_named
from irtext.sparse.reader import FORMATS, KEYS

TRIGGERS = ["%", "#", "!", "@", "^", "."]

_KEYWORDS: dict[Slot, Iterable[str]] = {
    Slot.ENCODING_KEY: KEYS,
    Slot.LEVEL_FORMAT: FORMATS,
    Slot.LEVEL_PROPERTY: PROPERTY_BITS,
}


class _Offer(NamedTuple):
    label: str
    kind: ItemKind
    detail: str | None = None
    text: str | None = None
    """What is inserted, if not the label."""
    snippet: str | None = None
    """The same with tab stops, for an editor that has them."""


def complete(part: Part, offset: int, *, with_snippets: bool) -> types.CompletionList:
    word = word_before(part.text, offset)
    place, items = part.range(word.start, offset), []
    for number, offer in enumerate(_offers(part, word)):
        snippet = offer.snippet if with_snippets else None
        edit = types.TextEdit(place, snippet or offer.text or offer.label)
        item = types.CompletionItem(offer.label, kind=offer.kind, detail=offer.detail)
        item.text_edit, item.sort_text = edit, f"{number:05}"
        item.insert_text_format = types.InsertTextFormat.Snippet if snippet else None
        items.append(item)
    # The ops of a dialect that the chunk does not use yet come once its name has been typed.
    # So do the types and attributes of a bundled one.
    may_name_a_dialect = word.slot is Slot.OP_NAME or word.typed.startswith(("!", "#"))
    is_incomplete = may_name_a_dialect and "." not in word.typed
    return types.CompletionList(items=items, is_incomplete=is_incomplete)


def _offers(part: Part, word: TypedWord) -> Iterator[_Offer]:
    record, sigil = part.reading.record, word.typed[:1]
    if word.slot is Slot.PROSE:
        return
    if sigil == "%":
        yield from _values(record, word.start)
    elif sigil == "^":
        yield from _blocks(record, word.start)
    elif sigil == "@":
        yield from _symbols(part)
    elif sigil in ("#", "!"):
        yield from _aliases(record, sigil, word.start)
        yield from _declared_values(word.typed)
        yield from _named_formats(word.slot, "#") if sigil == "#" else ()
    elif word.slot in _KEYWORDS:
        yield from (_Offer(each, ItemKind.Keyword) for each in _KEYWORDS[word.slot])
        yield from _named_formats(word.slot) if word.slot is Slot.ENCODING_KEY else ()
    elif word.slot is Slot.OP_NAME:
        yield from _ops(record, word)
    elif "." not in word.typed:
        yield from _values(record, word.start) if not word.typed else ()
        yield from _named_formats(word.slot)


def _values(record: Record, offset: int) -> Iterator[_Offer]:
    for name, value in values_in_scope(record, offset).items():
        yield _Offer(name, ItemKind.Variable, type_of(value))


def _blocks(record: Record, offset: int) -> Iterator[_Offer]:
    for _, region in islice(regions_around(record, offset), 1):
        labels = filter(None, (record.names.get(each.block) for each in region.blocks[1:]))
        yield from (_Offer(it.name, ItemKind.Reference) for it in labels if it.start != offset)


def _symbols(part: Part) -> Iterator[_Offer]:
    names = {each.name[1:] for each in part.reading.definitions if each.kind is Kind.SYMBOL}
    return (_Offer(f"@{bare_or_quoted(name)}", ItemKind.Function) for name in sorted(names))


def _aliases(record: Record, sigil: str, offset: int) -> Iterator[_Offer]:
    for alias in record.definitions:
        is_defined = alias.end <= offset or isinstance(alias.value, Location)
        if alias.name[0] == sigil and is_defined:
            written = shortened(record.source.text[alias.start : alias.end], LONGEST_CODE)
            yield _Offer(alias.name, ItemKind.Constant, " ".join(written.split()))


def _declared_values(typed: str) -> Iterator[_Offer]:
    """The types or attributes of the dialect whose name is typed, or else of the project's own."""
    sigil, (name, dot, _) = typed[0], typed[1:].partition(".")
    kind = ItemKind.Class if sigil == "!" else ItemKind.Struct
    for each in [name] if dot else current_context().added_names():
        dialect = _dialect(each)
        for key in sorted(dialect.reader_keys()) if dialect else ():
            if key[0] == sigil:
                yield _Offer(f"{sigil}{each}.{key[1:]}", kind)


def _named_formats(slot: Slot, sigil: str = "") -> Iterator[_Offer]:
    """A map in an encoding, an alias's definition at the start of a line, or else an encoding."""
    for name in FORMAT_NAMES:
        encoding = encoding_named(name)
        assert encoding
        text, snippet = str(encoding), str(encoding).replace("}", r"\}") + "$0"
        if slot is Slot.ENCODING_KEY:
            text = snippet = f"map = {spell_map(encoding.dim_to_lvl, encoding.lvl_types, ())}"
        elif slot is Slot.OP_NAME:
            text, snippet = f"#{name} = {text}", f"#${{1:{name}}} = {snippet}"
        yield _Offer(sigil + name, ItemKind.Snippet, common_name(encoding)[1], text, snippet)


def _ops(record: Record, word: TypedWord) -> Iterator[_Offer]:
    """Importing every dialect would take seconds, so only those at hand give their ops."""
    dialect, dot, _ = word.typed.partition(".")
    if dot:
        yield from (_Offer(name, ItemKind.Function) for name in _op_names(dialect))
        return
    for op, _region in islice(regions_around(record, word.start), 1):
        if (definition := find_op(op.name)) and definition.default_dialect:
            for name in _op_names(definition.default_dialect):
                if "." not in (short := name.partition(".")[2]):
                    yield _Offer(short, ItemKind.Function, name)
    yield from (_Offer(name, ItemKind.Module, "dialect") for name in dialect_names())
    used = {op.name.partition(".")[0] for op in record.ops if op.operation.definition}
    for each in sorted(used | {"func"}):
        yield from (_Offer(name, ItemKind.Function) for name in _op_names(each))


def _op_names(dialect_name: str) -> list[str]:
    dialect = _dialect(dialect_name)
    return sorted(dialect.op_names()) if dialect else []


def _dialect(name: str) -> Dialect | None:
    with suppress(Error):  # a plug-in that cannot be loaded gets a diagnostic
        return find_dialect(name)
    return None
