"""Finds the entries of a sparse encoding in the text, valid or not."""

import re

from irtext.syntax.cursor import SPACE, Cursor
from irtext.syntax.tokens import Entry, read_entries

ENCODING_START = rf"#sparse_tensor(?:\.|<{SPACE})encoding(?={SPACE}<)"
_encoding_start = re.compile(ENCODING_START).match


def encoding_entries(cursor: Cursor, offset: int) -> list[Entry]:
    """The entries of the encoding that is spelled out at `offset`; none for an alias's name."""
    start = _encoding_start(cursor.text, offset)
    if not start:
        return []
    cursor.move_to(start.end())
    cursor.expect("<")
    return read_entries(cursor)
