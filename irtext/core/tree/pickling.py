"""Takes an operation apart into flat lists and back, for `pickle` and `copy.deepcopy`.

Left to themselves, those would recurse along every chain of uses and definitions.
"""

from __future__ import annotations

from collections.abc import Sequence
from itertools import compress
from typing import Any

from irtext.core.context.registry import Context, find_op
from irtext.core.tree.operations import Block, Operation, Region, Value
from irtext.core.tree.snapshots import Outline, Snapshot, snapshot_of
from irtext.core.values.nodes import Earlier, Node, Steps, put_together, swap, take_apart
from irtext.diagnostics import Source

_ENOUGH_OF_A_LINE = 240
"""No message quotes more to either side of its position."""


def flatten(root: Operation) -> tuple[Any, ...]:
    """The arguments with which `rebuild` makes a copy of `root` that is in no block."""
    ops = list(root.walk())
    blocks = [block for op in ops for region in op.regions for block in region.blocks]
    values = [value for block in blocks for value in block.arguments]
    values += [value for op in ops for value in op.results]
    numbers: dict[object, int] = {each: n for n, each in enumerate(values)}
    numbers.update((block, n) for n, block in enumerate(blocks))
    if any(each not in numbers for op in ops for each in (*op.operand_list, *op.successors)):
        raise root.error("cannot be copied without the values and blocks that it refers to")
    excerpts = _excerpts(ops)

    def origin(argument: Value, owner: Operation) -> object:
        shift = excerpts[owner.source][1]
        return argument.origin - shift if isinstance(argument.origin, int) else argument.origin

    arguments = tuple(
        tuple((each.type, origin(each, op)) for each in block.arguments)
        for op in ops
        for region in op.regions
        for block in region.blocks
    )
    parts = tuple(
        (
            tuple(op.result_types),
            tuple(op.attribute_dict.items()),
            op.stated_properties,
            op.stated_location,
        )
        for op in ops
    )
    records = [
        (
            op.name,
            op.definition is not None,
            (excerpts[op.source][0], op.offset - excerpts[op.source][1], op.metadata or None),
            None if op is root else numbers[op.parent],
            [[numbers[block] for block in region.blocks] for region in op.regions],
            [numbers[block] for block in op.successors],
            [numbers[value] for value in op.operand_list],
        )
        for op in ops
    ]
    # One table for all ops, as each one's location may hold those of all before it.
    roots: list[Node] = []
    swap((arguments, parts), Node, roots.append)
    order, steps = take_apart(roots)
    flat = root.context, steps, swap((arguments, parts), Node, order.get), records
    if snapshot := snapshot_of(root):
        untouched = set(snapshot.untouched(root))
        return *flat, snapshot.outline, [op in untouched for op in root.body.operations]
    return flat


def _excerpts(ops: list[Operation]) -> dict[Source | None, tuple[Source | None, int]]:
    """For each text, the part in which the ops stand, and its offset."""
    offsets: dict[Source, list[int]] = {}
    for op in ops:
        if op.source:
            own = offsets.setdefault(op.source, [])
            own.append(op.offset)
            arguments = (each for r in op.regions for block in r.blocks for each in block.arguments)
            own += [each.origin for each in arguments if isinstance(each.origin, int)]
    excerpts: dict[Source | None, tuple[Source | None, int]] = {None: (None, 0)}
    if ops[0].name == "builtin.module" and not ops[0].parent and (whole := ops[0].source):
        excerpts[whole] = whole, 0  # so that the copy can be printed as written
        del offsets[whole]
    for source, own in offsets.items():
        first, last = min(own), max(own)
        start = source.line_span(first)[0]
        if source.text.isascii():  # otherwise a column in bytes needs all of its line
            start = max(start, first - _ENOUGH_OF_A_LINE)
        text = source.text[start : min(source.line_span(last)[1], last + _ENOUGH_OF_A_LINE)]
        excerpt = Source(text, source.name, *source.line_and_column(start))
        excerpt.allows_unknown, excerpts[source] = source.allows_unknown, (excerpt, start)
    return excerpts


def rebuild(
    context: Context,
    steps: Steps,
    contents: tuple[Any, ...],
    records: list[Any],
    outline: Outline | None = None,
    is_untouched: Sequence[bool] = (),
) -> Operation:
    with context.in_force():
        root = _rebuild(steps, contents, records)
    root.context = context
    if outline:
        root.body.snapshot = Snapshot(outline, compress(root.body.operations, is_untouched))
    return root


def _rebuild(steps: Steps, contents: tuple[Any, ...], records: list[Any]) -> Operation:
    arguments, parts = swap(contents, Earlier, put_together(steps).__getitem__)
    blocks = [Block() for _ in arguments]
    for block, own_arguments in zip(blocks, arguments, strict=True):
        for type_, origin in own_arguments:
            block.add_argument(type_).origin = origin
    values: list[Value] = [value for block in blocks for value in block.arguments]
    ops = []
    for record, (types, attributes, properties, location) in zip(records, parts, strict=True):
        name, is_declared, (source, offset, metadata), home, own, targets, _ = record
        regions = [Region(blocks[number] for number in region) for region in own]
        successors = [blocks[number] for number in targets]
        definition = find_op(name) if is_declared else None
        op = Operation(name, (), types, None, regions, successors, definition=definition)
        op.definition, op.attributes = definition, dict(attributes)
        op.stated_properties = properties
        op.stated_location, op.source, op.offset = location, source, offset
        if metadata:
            op.metadata = metadata
        if home is not None:
            blocks[home].append(op)
        values += op.results
        ops.append(op)
    for op, (*_, operands) in zip(ops, records, strict=True):
        op.operands = [values[number] for number in operands]
    return ops[0]
