"""Reads the result of an upgrade, and lists what release 22 would still refuse."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Iterator

from irtext.diagnostics import Diagnostic
from irtext.source.checking import check_chunk
from irtext.source.upgrade.operations import Refusal
from irtext.source.upgrade.site import Site


def leftovers(site: Site, refusals: list[Refusal], left: list[Diagnostic]) -> Iterator[Diagnostic]:
    """Where a rule has said why it leaves something, the fault there is not told again.

    `left` is what the rules for attributes have said, each about its `culprit`.
    """
    faults = [] if site.is_meant_to_fail else list(check_chunk(site.source).errors)
    offsets = sorted(fault.offset for fault in faults)
    explained: set[int] = set()

    def explain(start: int, end: int) -> bool:
        within = offsets[bisect_left(offsets, start) : bisect_left(offsets, end + 1)]
        explained.update(within)
        return bool(within)

    for remark in left:
        explain(*remark.culprit or (remark.offset, remark.offset))
        yield Diagnostic(remark.message, None, remark.offset, remark.severity)
    for refusal in refusals:
        op = refusal.op
        end = op.regions[0].start if op.regions else max(op.end, refusal.read_up_to)
        is_at_fault = explain(op.start, end)
        if is_at_fault or not refusal.still_exists:
            written = site.text[op.name_start : op.name_end].strip('"')
            yield Diagnostic(f"cannot upgrade '{written}': {refusal.reason}", None, op.name_start)
    for fault in faults:
        if fault.offset not in explained:
            yield Diagnostic(f"not valid in 22: {fault.message}", None, fault.offset)
