"""Takes an operation apart into flat lists and back, for `pickle` and `copy.deepcopy`.

Left to themselves, those would recurse along every chain of uses and definitions.
"""

from __future__ import annotations

from typing import Any

from irtext.ir.operations import Block, Operation, Region, Value


def flatten(root: Operation) -> tuple[Any, ...]:
    """The arguments with which `rebuild` makes a copy of `root` that is in no block."""
    ops = list(root.walk())
    blocks = [block for op in ops for region in op.regions for block in region.blocks]
    values = [value for block in blocks for value in block.arguments]
    values += [value for op in ops for value in op.results]
    numbers: dict[object, int] = {each: n for n, each in enumerate(values)}
    numbers.update((block, n) for n, block in enumerate(blocks))
    if any(each not in numbers for op in ops for each in (*op.operands, *op.successors)):
        raise root.error("cannot be copied without the values and blocks that it refers to")
    arguments = [[(each.type, each.origin) for each in block.arguments] for block in blocks]
    records = [
        (
            (op.name, op.result_types, op.attributes, op.properties, op.stated_location, op.place),
            None if op is root else numbers[op.parent],
            [[numbers[block] for block in region.blocks] for region in op.regions],
            [numbers[block] for block in op.successors],
            [numbers[value] for value in op.operands],
        )
        for op in ops
    ]
    return arguments, records


def rebuild(arguments: list[Any], records: list[Any]) -> Operation:
    blocks = [Block() for _ in arguments]
    for block, own_arguments in zip(blocks, arguments, strict=True):
        for type_, origin in own_arguments:
            block.add_argument(type_).origin = origin
    values: list[Value] = [value for block in blocks for value in block.arguments]
    ops = []
    for (name, types, attributes, properties, location, place), home, own, targets, _ in records:
        regions = [Region(blocks[number] for number in region) for region in own]
        successors = [blocks[number] for number in targets]
        op = Operation(name, (), types, attributes, regions, successors, properties=properties)
        op.stated_location, (op.source, op.offset) = location, place
        if home is not None:
            blocks[home].append(op)
        values += op.results
        ops.append(op)
    for op, (*_, operands) in zip(ops, records, strict=True):
        op.operands = [values[number] for number in operands]
    return ops[0]
