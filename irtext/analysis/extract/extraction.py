"""`ir.extract`: tries the smallest piece first, and larger ones until one is valid."""

from __future__ import annotations

import sys
from collections.abc import Iterable, Iterator, Sequence
from functools import cache

from irtext.analysis.extract.needs import keep_only
from irtext.analysis.extract.piece import Piece
from irtext.analysis.extract.structure import holds_symbols, outermost
from irtext.analysis.extract.text import fault_of
from irtext.analysis.regions import owner_of
from irtext.building.ops import build_module
from irtext.core.tree.operations import Operation, Value
from irtext.diagnostics import Error
from irtext.rewriting.functions import is_editable_function


def extract(
    part: Operation | Value | Iterable[Operation] | Iterable[Value], *, depth: int | None = None
) -> Operation:
    """A new module with copies of these ops, or of the ops that compute these values.

    Ops of a function are left alone in it: values from outside become its arguments, and those
    that are used outside its results. What they name comes along. `depth` is how many steps back
    the ops that feed them are taken too: by default none for ops, and all for values.
    """
    parts = [part] if isinstance(part, Operation | Value) else list(part)
    values = [each for each in parts if isinstance(each, Value)]
    ops = [each for each in parts if isinstance(each, Operation)]
    if len(parts) not in (len(values), len(ops)):
        raise TypeError("expected ops or values")
    ops += filter(None, map(owner_of, values))
    roots = {[op, *op.ancestors()][-1] for op in ops}
    if len(roots) != 1:
        raise Error(
            "the parts are of different modules" if roots else "there is nothing to extract"
        )
    if depth is not None and depth < 0:
        raise Error("the depth cannot be negative")
    root = roots.pop()
    with root.context.in_force():
        steps = (sys.maxsize if values else 0) if depth is None else depth
        return _first_valid(root, *_sorted_out(outermost(ops), values, steps))


def _sorted_out(
    ops: Sequence[Operation], values: Sequence[Value], depth: int
) -> tuple[list[Operation], list[Piece]]:
    """What is kept whole, and the pieces of functions."""
    is_table, whole = cache(holds_symbols), []
    by_function: dict[Operation, list[Operation]] = {}
    for op in ops:
        chain = [op, *op.ancestors()]
        unit = next(it for it in chain if not it.parent_op or is_table(it.parent_op))
        if unit is not op and (unit in by_function or is_editable_function(unit)):
            by_function.setdefault(unit, []).append(op)
        else:
            whole.append(unit)
    pieces = []
    for function, chosen in by_function.items():
        wanted = [value for value in values if value.defining_op in chosen]
        pieces.append(Piece(function, chosen, wanted, depth))
    return whole, pieces


def _first_valid(root: Operation, whole: list[Operation], pieces: list[Piece]) -> Operation:
    """If the ops themselves break a rule, no piece is valid, and the smallest one serves."""
    ways = {piece.function: _ways_to_cut(piece) for piece in pieces}
    current = {function: next(each) for function, each in ways.items()}
    smallest = None
    while True:
        module, refused, named = _attempt(root, whole, current)
        if not named and not refused and not fault_of(module):
            return module
        if not named and module.regions:
            smallest = smallest or module
        cut = [function for function, (piece, _) in current.items() if not piece.is_whole]
        if not cut:
            return smallest or module
        for function in named:
            current[function] = Piece(function, [function], (), 0), False
        for function in () if named else refused or cut:
            current[function] = next(ways[function])


def _ways_to_cut(smallest: Piece) -> Iterator[tuple[Piece, bool]]:
    """A kernel has no results and an `llvm.func` only one, so a `func.func` may have to serve."""
    function = smallest.function
    for pieces in ([smallest], smallest.widened()):
        for piece in pieces:
            yield piece, False
            if function.is_known and function.name != "func.func":
                yield piece, True


def _attempt(
    root: Operation, whole: list[Operation], ways: dict[Operation, tuple[Piece, bool]]
) -> tuple[Operation, list[Operation], list[Operation]]:
    """The module, the functions that cannot be cut so, and those that what is left calls."""
    values: dict[Value, Value] = {}
    copy = root.clone(values)
    copies = dict(zip(root.walk(), copy.walk(), strict=True))
    module = copy if copy.name == "builtin.module" else build_module([copy])
    module.context = root.context
    kept, cut = [copies[op] for op in whole], dict[Operation, Operation]()
    for function, (piece, as_func) in ways.items():
        if piece.is_whole:
            kept.append(copies[function])
            continue
        try:
            cut[function] = piece.cut(copies, values, as_func=as_func)
        except Error:
            return Operation("builtin.module"), [function], []
    named = keep_only(module, [*kept, *cut.values()])
    called = [function for function in cut if cut[function] in named]
    return module, [function for function in cut if fault_of(cut[function])], called
