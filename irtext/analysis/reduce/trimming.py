"""Makes the ops that are left smaller: their signatures, attributes, locations and weights."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import suppress

from irtext.analysis.extract.structure import is_implied
from irtext.analysis.reduce.stand_ins import splat_of
from irtext.analysis.regions import blocks_of
from irtext.core.declarations.definition import OPERAND_SEGMENTS, RESULT_SEGMENTS
from irtext.core.tree.operations import Operation
from irtext.core.values.elements import (
    DenseElementsAttr,
    DenseResourceElementsAttr,
    SparseElementsAttr,
)
from irtext.core.values.locations import Location
from irtext.core.values.nodes import Attribute, Node, bottom_up
from irtext.core.values.types import RankedType
from irtext.diagnostics import Error
from irtext.rewriting.functions import Function, is_editable_function
from irtext.rewriting.substitution import substitute
from irtext.syntax.unknown import editing

Slot = tuple[Operation, int]
"""A function and the position of an argument or a result."""
Entry = tuple[Operation, str | slice]
"""An op, and the name of an attribute or the place of a dictionary in its text."""

_STRUCTURAL = ("sym_name", "function_type", OPERAND_SEGMENTS, RESULT_SEGMENTS)


def _functions(module: Operation) -> Iterator[Function]:
    for op in filter(is_editable_function, module.walk()):
        with suppress(Error):  # something other than a call names it
            yield Function(op)


def _by_function(slots: Sequence[Slot]) -> Iterator[tuple[Function, set[int]]]:
    positions: dict[Operation, set[int]] = {}
    for op, position in slots:
        positions.setdefault(op, set()).add(position)
    return ((Function(op), each) for op, each in positions.items())


def unused_arguments(module: Operation) -> list[Slot]:
    return [
        (each.op, at)
        for each in _functions(module)
        for at in range(each.counts[0])
        if not each.op.regions[0].blocks or not each.op.body.arguments[at].users()
    ]


def drop_arguments(module: Operation, slots: Sequence[Slot]) -> None:
    for function, positions in _by_function(slots):
        function.change_arguments(positions)


def unused_results(module: Operation) -> list[Slot]:
    return [
        (each.op, at)
        for each in _functions(module)
        for at in range(each.counts[1])
        if not any(result.users() for call in each.calls for result in call.results[at : at + 1])
    ]


def drop_results(module: Operation, slots: Sequence[Slot]) -> None:
    for function, positions in _by_function(slots):
        function.change_results(positions)


def optional_attributes(module: Operation) -> list[Entry]:
    return [(op, it) for op in module.walk() if not is_implied(op) for it in _optional_in(op)]


def _optional_in(op: Operation) -> Sequence[str | slice]:
    if op.syntax:
        return editing.dictionaries_in(op.syntax)
    declared = op.definition
    needed = {*_STRUCTURAL, *(declared.required_attributes if declared else ())}
    defaults = declared.defaults if declared else {}
    stated = (name for name, value in op.attributes.items() if value is not defaults.get(name))
    return sorted(set(stated) - needed)


def drop_attributes(module: Operation, entries: Sequence[Entry]) -> None:
    for op, key in reversed(entries):
        if isinstance(key, slice):
            assert op.syntax
            op.properties = editing.without_dictionary(op.syntax, key)
        elif op.definition and key in op.definition.defaults:
            op.attributes[key] = op.definition.defaults[key]
        else:
            del op.attributes[key]


def ops_with_locations(module: Operation) -> list[Operation]:
    def has_one(op: Operation) -> bool:
        origins = (each.origin for block in blocks_of(op) for each in block.arguments)
        return bool(op.stated_location) or any(isinstance(each, Location) for each in origins)

    return list(filter(has_one, module.walk()))


def drop_locations(module: Operation, ops: Sequence[Operation]) -> None:
    for op in ops:
        op.stated_location = None
        if op.syntax:
            op.properties = editing.without_locations(op.syntax)
        for argument in (each for block in blocks_of(op) for each in block.arguments):
            if isinstance(argument.origin, Location):
                argument.origin = None


def weights(module: Operation) -> list[tuple[Node, Attribute]]:
    """Each with the splat of its first element."""
    seen: set[Node] = set()
    held = (it for op in module.walk() for it in (*op.attributes.values(), op.properties) if it)
    values = (part for value in held for part in bottom_up(value, seen))
    return [(value, splat) for value in values if (splat := _as_splat(value))]


def _as_splat(value: Node) -> Attribute | None:
    with suppress(Error):  # its elements are no numbers
        if isinstance(value, DenseElementsAttr) and value.buffer and not value.is_splat:
            return splat_of(value.type, value.buffer)
        if isinstance(value, DenseResourceElementsAttr) and isinstance(value.type, RankedType):
            return splat_of(value.type, value.resource.data) if value.resource.data else None
        if isinstance(value, SparseElementsAttr):
            return splat_of(value.type, b"")
    return None


def make_splats(module: Operation, pairs: Sequence[tuple[Node, Attribute]]) -> None:
    substitute(module, dict(pairs))


def ops_with_metadata(module: Operation) -> list[Operation]:
    return [op for op in module.walk() if op.metadata]


def drop_metadata(module: Operation, ops: Sequence[Operation]) -> None:
    for op in ops:
        op.metadata = {}
