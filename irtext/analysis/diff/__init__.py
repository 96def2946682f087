"""Compares two programs op by op.

`matching` makes a `pairing` of the ops, and `changes` says what differs in the pairs. `rows` lays
that out beside each tree's `listing`, and `reports` writes a unified diff or JSON.
"""

from irtext.analysis.diff.changes import Change, Part
from irtext.analysis.diff.listing import Line
from irtext.analysis.diff.result import Diff, diff
from irtext.analysis.diff.rows import Hunk, Row

__all__ = ["Change", "Diff", "Hunk", "Line", "Part", "Row", "diff"]
