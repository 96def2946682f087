"""Upgrades encodings and the names of data types, wherever they stand in code."""

from __future__ import annotations

import re

from irtext.diagnostics import Diagnostic
from irtext.dtype import DataType
from irtext.source.outline import Outline
from irtext.source.recorder import Recorder
from irtext.source.tokens import COMMENT, ENCODING_START, QUOTED, Entry, encoding_entries
from irtext.sparse.legacy import OLD_KEYS, TODAYS_KEYS, translate
from irtext.syntax.cursor import SPACE
from irtext.syntax.edits import Edit

OLD_DTYPE = rf"#irtext(?:\.|<{SPACE})dtype<{SPACE}(?P<dtype>e5m2_float8|e4m3_float8)(?=x|\W)"
OLD_LEVEL = r"\bblock2_4\b|: *+block\[|\bcompressed\([a-z, ]{0,40}\bhigh\b"

_next_candidate = re.compile(
    f"{COMMENT}|{QUOTED}|(?P<encoding>{ENCODING_START})|{OLD_DTYPE}"
).search
_find_old_level = re.compile(OLD_LEVEL).search


def upgrade_attributes(
    outline: Outline, is_meant_to_fail: bool
) -> tuple[list[Edit], list[Diagnostic]]:
    reader = Recorder(outline.source)
    reader.aliases = outline.aliases
    edits: list[Edit] = []
    remarks: list[Diagnostic] = []
    position = 0
    while found := _next_candidate(reader.text, position):
        position = found.end()
        if found["dtype"]:
            edits.append(Edit(*found.span("dtype"), str(DataType(found["dtype"]))))
        elif found["encoding"]:
            entries = encoding_entries(reader, found.start())
            position = max(position, reader.pos)
            reader.move_to(found.end())
            reader.depth = 0
            translation = translate(reader)
            if translation and translation.encoding:
                edits += translation.edits
                if translation.caveat:
                    remarks.append(Diagnostic(translation.caveat, None, found.start(), "warning"))
            elif translation:
                remarks.append(_left(f"it translates, {translation.caveat}", found.start()))
            elif not is_meant_to_fail or any(entry.key in OLD_KEYS for entry in entries):
                remarks += _why_untranslated(reader.text, entries)
    return edits, remarks


def _why_untranslated(text: str, entries: list[Entry]) -> list[Diagnostic]:
    """Nothing for an encoding in today's spelling, valid or not."""
    for entry in entries:
        if entry.key not in OLD_KEYS and entry.key not in TODAYS_KEYS:
            return [_left(f"no release of MLIR has the key '{entry.key[:80]}'", entry.start)]
    for entry in entries:
        if entry.key in OLD_KEYS or _find_old_level(text, entry.start, entry.end):
            return [_left("its entries are malformed, or disagree in rank", entry.start)]
    return []


def _left(reason: str, offset: int) -> Diagnostic:
    return Diagnostic(f"cannot upgrade this encoding: {reason}", None, offset)
