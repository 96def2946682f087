"""Says which pass changed what, from a log of `--mlir-print-ir-after-all` or its kin.

`source/logs.py` finds the dumps. `snapshots` holds each distinct text once, `history` finds what a
dump's op looked like before, `passes` compares the two, and `reports` and `page/` show the result.
"""

from irtext.analysis.logs.passes import PassLog, PassRun, read_log

__all__ = ["PassLog", "PassRun", "read_log"]
