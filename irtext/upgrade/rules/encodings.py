"""Upgrades encodings and the names of data types, wherever they stand in code."""

from __future__ import annotations

import re

from attrs import evolve

from irtext.diagnostics import Diagnostic
from irtext.dtype import DataType
from irtext.source.encodings import ENCODING_START, encoding_entries
from irtext.sparse.legacy import OLD_KEYS, TODAYS_KEYS, translate
from irtext.syntax.cursor import SPACE
from irtext.syntax.edits import Edit
from irtext.syntax.tokens import Entry
from irtext.upgrade.old_syntax.cursor import Edits, RuleCursor, rule
from irtext.upgrade.rules.spellings import in_code

OLD_DTYPE = rf"#irtext(?:\.|<{SPACE})dtype<{SPACE}(?P<dtype>e5m2_float8|e4m3_float8)(?=x|\W)"
OLD_LEVEL = r"\bblock2_4\b|: *+block\[|\bcompressed\([a-z, ]{0,40}\bhigh\b"

_find_old_level = re.compile(OLD_LEVEL).search


@rule()
def encoding(cursor: RuleCursor) -> Edits:
    for found in in_code(cursor, OLD_DTYPE):
        yield Edit(*found.span("dtype"), str(DataType(found["dtype"])))
    reader, end = cursor.value_reader, 0
    for found in in_code(cursor, ENCODING_START):
        if found.start() < end:
            continue
        entries = encoding_entries(reader, found.start())
        end = reader.pos
        reader.move_to(found.end())
        reader.depth = 0
        translation, left = translate(reader), []
        if translation and translation.encoding:
            if translation.caveat and not translation.encoding.dim_to_lvl.is_identity:
                advice = "write 'map' for the key if they are meant"
                left = [_left(f"{translation.caveat}; {advice}", found.start())]
            else:
                yield from translation.edits
        elif translation:
            left = [_left(f"it translates, {translation.caveat}", found.start())]
        elif not cursor.is_meant_to_fail or any(entry.key in OLD_KEYS for entry in entries):
            left = _why_untranslated(cursor.text, entries)
        cursor.remarks += (evolve(each, culprit=(found.start(), end)) for each in left)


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
