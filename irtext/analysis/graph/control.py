"""Where control goes: between the blocks of a function, and between functions."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence

from irtext.analysis.functions import CALLS, Functions, has_body
from irtext.analysis.graph.drawing import Drawing, Edge, Look, Node, tally
from irtext.analysis.labels import place_of, short_places, symbol_label
from irtext.core.tree.operations import Operation
from irtext.diagnostics import counted

_TWO_WAYS = ("cf.cond_br", "llvm.cond_br")


def blocks(function: Operation) -> Drawing:
    """A dashed edge leads into a region of one of the block's ops."""
    drawing = Drawing(f"The blocks of {symbol_label(function)}")
    holders = [op for op in function.walk() if op.regions]
    starts = {
        block: place_of(block.operations[0] if block.operations else op)
        for op in holders
        for region in op.regions
        for block in region.blocks
    }
    places = short_places(starts.values())
    for op in holders:
        for region in op.regions:
            for number, block in enumerate(region.blocks):
                is_entry = op is function and not number
                lines = [f"^bb{number}", *tally(it.name for it in block.operations)]
                look = Look.BOUNDARY if is_entry else Look.PLAIN
                drawing.nodes[block] = Node([*lines, places[starts[block]]], look, "block")
                if op is not function and not number:
                    drawing.edges[op.parent, block] = Edge(op.name, is_dashed=True)
                for last in block.operations[-1:]:
                    _add_branches(drawing, last)
    return drawing


def _add_branches(drawing: Drawing, op: Operation) -> None:
    count = len(op.successors)
    names = ["true", "false"] if op.name in _TWO_WAYS and count == 2 else map(str, range(count))
    ways: dict[object, list[str]] = {}
    for successor, name in zip(op.successors, names, strict=True):
        ways.setdefault(successor, []).append(name)
    for target, labels in ways.items():
        drawing.edges[op.parent, target] = Edge(", ".join(labels) if count > 1 else "")


def calls(modules: Sequence[Functions], start: Operation | None) -> Drawing:
    """With a `start`, only what that leads to. A dashed edge is a reference that is no call."""
    drawing = Drawing(f"The calls from {symbol_label(start)}" if start else "Calls")
    named_by = {op: named for each in modules for op, named in each.named_by.items()}
    entry_points = {function for each in modules for function in each.entry_points}
    pending = [start] if start else [function for each in modules for function in each.all]
    seen = set(pending)
    for function in pending:
        ops, name = list(function.walk())[1:], symbol_label(function)
        if has_body(function):
            look = Look.BOUNDARY if function in entry_points else Look.PLAIN
            drawing.nodes[function] = Node([name, counted(len(ops), "op")], look, name)
        else:
            drawing.nodes[function] = Node([name], Look.ABSENT, name)
        counts = Counter(it for op in ops if op.name in CALLS for it in named_by.get(op, ()))
        for callee in (each for op in ops for each in named_by.get(op, ())):
            label = f"{counts[callee]} calls" if counts[callee] > 1 else ""
            drawing.edges[function, callee] = Edge(label, is_dashed=not counts[callee])
            if callee not in seen:
                seen.add(callee)
                pending.append(callee)
    return drawing
