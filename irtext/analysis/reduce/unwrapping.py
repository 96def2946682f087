"""Takes ops out of the regions, callees and blocks that they stand in."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from irtext.analysis.extract.structure import is_implied, is_terminator
from irtext.analysis.reduce.dropping import drop
from irtext.analysis.reduce.stand_ins import StandIns
from irtext.core.tree.operations import Block, Operation, Region, Value
from irtext.diagnostics import Error
from irtext.rewriting.functions import Function, is_editable_function, returns_of, users_of_symbol


def wrapped_blocks(module: Operation) -> list[Block]:
    ops = (op for op in module.walk() if op.regions and op.parent and not is_editable_function(op))
    blocks = (region.blocks[0] for op in ops for region in op.regions if len(region.blocks) == 1)
    return [each for each in blocks if not all(map(_is_no_content, each.operations))]


def _is_no_content(op: Operation) -> bool:
    return is_terminator(op) or is_implied(op)


def unwrap(module: Operation, blocks: Sequence[Block]) -> None:
    """Each op gives way to the ops of its blocks."""
    holders = []
    for block in blocks:
        holder = block.parent_op
        assert holder and holder.parent
        _hoist(block, holder)
        _replace_arguments([block], holder.parent)
        holders.append(holder)
    drop(module, holders)


def _replace_arguments(blocks: Sequence[Block], home: Block) -> None:
    """The blocks' ops have moved to `home`, so what stands in must be at hand there."""
    used = [each for block in blocks for each in block.arguments if each.users()]
    stubs = [Value(each.type, home) for each in used]
    for argument, stub in zip(used, stubs, strict=True):
        argument.replace_uses_with(stub)
    StandIns().replace(stubs)


def _hoist(block: Block, op: Operation) -> None:
    """Put the block's ops before this op, whose users get what the block yields if that fits."""
    ops = list(block.operations)
    yielded = ops.pop().operands if ops and is_terminator(ops[-1]) else []
    for each in [each.detach() for each in reversed(ops)][::-1]:
        op.insert_before(each)
    for result, value in zip(op.results, yielded, strict=False):
        if result.type is value.type:
            result.replace_uses_with(value)


def functions_called_once(module: Operation) -> list[Operation]:
    functions = (op for op in module.walk() if op.is_known and is_editable_function(op))
    plain = (op for op in functions if len(op.regions[0].blocks) == 1)
    return [op for op in plain if len(users_of_symbol(op)) == 1]


def inline(module: Operation, functions: Sequence[Operation]) -> None:
    for function in functions:
        (call,) = Function(function).calls
        if function not in call.ancestors() and call.operand_types == function.body.argument_types:
            for argument, value in zip(function.body.arguments, call.operands, strict=True):
                argument.replace_uses_with(value)
            _hoist(function.body, call)
            call.erase()
            function.detach()


def branching_regions(module: Operation) -> list[Region]:
    return [region for op in module.walk() for region in op.regions if len(region.blocks) > 1]


def flatten(module: Operation, regions: Sequence[Region]) -> None:
    """All blocks become one, which ends as the last one that leaves the region does."""
    for region in regions:
        entry, *others = region.blocks
        ends = [block.operations[-1].detach() for block in region.blocks if block.operations]
        exits = [op for op in ends if not op.successors]
        if not exits:
            raise Error("the region is never left")
        for block in others:
            _append(block, entry)
        entry.append(exits[-1])
        _replace_arguments(others, entry)
        del region.blocks[1:]


def _append(block: Block, target: Block) -> None:
    for op in [op.detach() for op in reversed(block.operations)][::-1]:
        target.append(op)


def branches(module: Operation) -> list[Operation]:
    return [op for op in module.walk() if op.successors]


def end_early(module: Operation, ops: Sequence[Operation]) -> None:
    """A branch becomes a copy of a return of nothing, and the blocks that it led to go."""
    for op in ops:
        function = op.parent_op
        ends = returns_of(function) if function else []
        if ends and not ends[0].operands and not op.results:
            op.replace_with(ends[0].clone())
    for region in branching_regions(module):
        reached = set(_reached_from(region.blocks[0]))
        region.blocks[:] = [block for block in region.blocks if block in reached]


def _reached_from(entry: Block) -> Iterator[Block]:
    pending, seen = [entry], {entry}
    while pending:
        yield (block := pending.pop())
        following = set(block.operations[-1].successors if block.operations else ()) - seen
        pending += following
        seen |= following
