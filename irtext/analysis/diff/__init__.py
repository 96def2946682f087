"""Compares two programs op by op.

`matching` pairs the ops, `changes` says what differs in the pairs, `rows` lays that out beside the
text, and `reports` writes the rows as a unified diff or the changes as JSON.
"""

from irtext.analysis.diff.changes import Change, Part
from irtext.analysis.diff.listing import Line
from irtext.analysis.diff.result import Diff, diff
from irtext.analysis.diff.rows import Hunk, Row

__all__ = ["Change", "Diff", "Hunk", "Line", "Part", "Row", "diff"]
