"""An upgrade as one edit, which an editor can offer."""

from itertools import takewhile
from operator import eq

from irtext.check.fixes import Fix
from irtext.diagnostics import printable
from irtext.source.recording.record import Record
from irtext.syntax.edits import Edit
from irtext.upgrade import upgrade


def upgrade_fix(record: Record, from_release: int | None = None) -> Fix | None:
    """All of the chunk at once, since one rewrite may depend on another."""
    result = upgrade(record.source, from_release)
    old, new = record.source.text, result.text
    if old == new:
        return None
    before, after = old.splitlines(keepends=True), new.splitlines(keepends=True)
    head = _shared_lines(before, after)
    tail = _shared_lines(before[head:][::-1], after[head:][::-1])
    start, kept = len("".join(before[:head])), len("".join(before[len(before) - tail :]))
    edit = Edit(start, len(old) - kept, new[start : len(new) - kept])
    # Once the old text is gone, no later check can give these remarks.
    remarks = dict.fromkeys(f"{each.severity}: {each.message}" for each in result.remarks)
    title = "Upgrade the old syntax in this chunk"
    return Fix(f"{title} ({'; '.join(map(printable, remarks))})" if remarks else title, [edit])


def _shared_lines(a: list[str], b: list[str]) -> int:
    return sum(takewhile(bool, map(eq, a, b)))
