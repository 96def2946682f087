"""Picks the function and the kind of graph."""

from __future__ import annotations

from collections.abc import Sequence
from difflib import get_close_matches

from irtext.analysis.functions import Functions, has_body, is_function
from irtext.analysis.graph import control
from irtext.analysis.graph.flow import Flow
from irtext.analysis.labels import symbol_label, symbol_path, symbols_meant
from irtext.core.tree.operations import Operation
from irtext.core.tree.symbols import symbol_name
from irtext.diagnostics import Error

KINDS = ("flow", "blocks", "calls")
MOST_NODES = 300


def graph(op: Operation, kind: str = "flow", *, max_nodes: int = MOST_NODES) -> str:
    """Graphviz DOT for the `flow`, `blocks` or `calls` of a function, or of a module's main one."""
    if not isinstance(op, Operation):
        raise TypeError(f"expected an Operation, not {type(op).__name__}")
    if kind not in KINDS or max_nodes < 1:
        raise Error(f"expected a kind out of {', '.join(KINDS)}, and max_nodes from 1 up")
    root = [op, *op.ancestors()][-1]
    return _draw(
        [Functions(root)], op if op is not root or is_function(op) else None, kind, max_nodes
    )


def graph_of(
    roots: Sequence[Operation], notes: Sequence[str], name: str | None, kind: str, max_nodes: int
) -> str:
    """For the modules of a file. `name` is that of a function."""
    modules = list(map(Functions, roots))
    chosen = None
    if name is not None:
        functions = [it for each in modules for it in each.all if has_body(it)]
        names = [symbol_name(each) or "" for each in functions]
        wanted = name if name in names else "::".join(symbols_meant(name))
        if wanted not in names and wanted in (paths := [*map(symbol_path, functions)]):
            names = paths
        if wanted not in names:
            close = get_close_matches(wanted, names) or names[:5]
            hint = f"there is {', '.join(f'@{each}' for each in close)}" if close else None
            raise Error(f"no function with a body is named @{wanted}", hint=hint)
        chosen = functions[names.index(wanted)]
        if (count := names.count(wanted)) > 1:
            notes = [*notes, f"the first of {count} with that name"]
    return _draw(modules, chosen, kind, max_nodes, notes)


def _draw(
    modules: Sequence[Functions],
    function: Operation | None,
    kind: str,
    max_nodes: int,
    notes: Sequence[str] = (),
) -> str:
    if kind == "calls":
        drawing = control.calls(modules, function)
    else:
        if function is None:
            entries = [it for each in modules for it in each.entry_points]
            main = [it for it in entries if symbol_name(it) == "main"]
            function = next(iter(main or entries or [each.ops[0] for each in modules]), None)
            notes = [*notes, *[f"one of {len(entries)} entry points"] * (len(entries) > 1)]
        if function is None or not has_body(function):
            what = symbol_label(function) if function else "the file"
            raise Error(f"{what} has no ops to draw")
        owner = next(each for each in modules if function in each.ops)
        with function.context.in_force():
            drawing = Flow(function, owner).drawing if kind == "flow" else control.blocks(function)
    drawing.title += notes
    return drawing.dot(max_nodes)
