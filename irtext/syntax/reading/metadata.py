"""Reads and prints the `{-# ... #-}` section, which holds blobs and tools' settings."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping

from irtext.core.dialect_names import REFERENCE_DIALECTS
from irtext.core.tree.operations import Metadata
from irtext.core.values.resources import Buffer, Resource
from irtext.core.values.spelling import bare_or_quoted, hex_digits, quoted
from irtext.diagnostics import Source
from irtext.syntax.payloads import decode_digits, end_of_digits
from irtext.syntax.reading.values import ValueReader

DIALECT_SECTION, EXTERNAL_SECTION = "dialect_resources", "external_resources"
_ALIGNMENT_SIZE = 4


def read_metadata(reader: ValueReader) -> Metadata:
    """Fill in the builtin blobs, and return all other entries."""
    kept: Metadata = {}
    reader.expect("{-#")
    if not reader.at("#-}"):
        reader.separated(lambda: _read_section(reader, kept))
    reader.expect("#-}", "to end the file metadata")
    return kept


def merged(parts: Iterable[Metadata]) -> Metadata:
    """Of two entries under one key, the later one wins."""
    whole: Metadata = {}
    for part in parts:
        for section, groups in part.items():
            for group, entries in groups.items():
                whole.setdefault(section, {}).setdefault(group, {}).update(entries)
    return whole


def _read_section(reader: ValueReader, kept: Metadata) -> None:
    start = reader.pos
    section = reader.optional_keyword()
    if section is None:
        raise reader.error("expected identifier key in file metadata dictionary")
    reader.expect(":")
    if section not in (DIALECT_SECTION, EXTERNAL_SECTION):
        raise reader.error(f"unknown key '{section}' in file metadata dictionary", start)

    def read_group(group: str) -> None:
        _read_entries(reader, lambda key: _read_value(reader, kept, section, group, key))

    _read_entries(reader, read_group)


def _read_entries(reader: ValueReader, read_value: Callable[[str], None]) -> None:
    def read_entry() -> None:
        key = reader.optional_keyword() or reader.optional_string()
        if key is None:
            raise reader.error("expected identifier key for 'resource' entry")
        reader.expect(":")
        read_value(key)

    reader.delimited("{}", read_entry)


def _read_value(reader: ValueReader, kept: Metadata, section: str, group: str, key: str) -> None:
    start = reader.pos
    if (section, group) != (DIALECT_SECTION, "builtin"):
        if section == DIALECT_SECTION and group not in REFERENCE_DIALECTS:
            raise reader.error(f"dialect '{group}' is unknown", start)
        text = reader.keyword() if reader.at(("true", "false")) else quoted(reader.string())
        if text.startswith('"0x'):
            text = '"0x' + text[3:].upper()
        kept.setdefault(section, {}).setdefault(group, {})[key] = text
        return
    header, data = _read_blob(reader)
    problem = f"expected hex string blob for key '{key}'"
    if header is None or data is None:
        raise reader.error(problem, start)
    alignment = int.from_bytes(header, "little")
    if len(header) < _ALIGNMENT_SIZE or alignment.bit_count() > 1:
        raise reader.error(f"{problem} to encode alignment in first 4 bytes", start)
    resource = reader.resource(key)
    resource.alignment, resource.data = alignment, data


def _read_blob(reader: ValueReader) -> tuple[bytes | None, bytes | None]:
    """The bytes that give the alignment, and the rest."""
    if end := end_of_digits(reader):
        header, data = _decode_blob(reader.source, reader.pos + 1, end)
        if header is not None and data is not None:
            reader.move_to(end + 1)
            return header, data
    text = reader.optional_string() or ""  # it may have escapes
    return _decode_blob(Source(text), 0, len(text)) if text.startswith("0x") else (None, None)


def _decode_blob(source: Source, start: int, end: int) -> tuple[bytes | None, bytes | None]:
    start += len("0x")
    middle = min(start + 2 * _ALIGNMENT_SIZE, end)
    return decode_digits(source, start, middle), decode_digits(source, middle, end)


def spell_metadata(
    blobs: Iterable[tuple[str, Resource]],
    kept: Metadata,
    elide_above: int | None = None,
    digits: Callable[[Buffer], str] = hex_digits,
) -> str:
    """The section for these blobs by key and for the other entries; "" if there is nothing.

    An entry whose text is longer than `elide_above` is left out.
    """
    builtin: dict[str, str | None] = {}
    for key, blob in blobs:
        if blob.data is not None:
            header = hex_digits(blob.alignment.to_bytes(_ALIGNMENT_SIZE, "little"))
            length = len(f'"0x{header}"') + 2 * len(blob.data)  # `digits` may give only a mark
            is_elided = elide_above is not None and length > elide_above
            builtin[key] = None if is_elided else f'"0x{header}{digits(blob.data)}"'
    sections: dict[str, Mapping[str, Mapping[str, str | None]]] = {
        DIALECT_SECTION: {"builtin": builtin, **kept.get(DIALECT_SECTION, {})},
        EXTERNAL_SECTION: kept.get(EXTERNAL_SECTION, {}),
    }
    body = _spell_entries(sections, "  ", elide_above)
    has_entries = any(entries for groups in sections.values() for entries in groups.values())
    return f"\n{{-#\n{body}\n#-}}\n" if has_entries else ""


def _spell_entries(entries: object, indent: str, limit: int | None) -> str:
    assert isinstance(entries, dict)
    lines = []
    for key, value in entries.items():
        if isinstance(value, str):
            if limit is None or len(value) <= limit:
                lines.append(f"{indent}{bare_or_quoted(key)}: {value}")
        elif value and (nested := _spell_entries(value, indent + "  ", limit)):
            lines.append(f"{indent}{bare_or_quoted(key)}: {{\n{nested}\n{indent}}}")
    return ",\n".join(lines)
