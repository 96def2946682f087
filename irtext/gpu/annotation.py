"""Writes launch sizes on parallel loops. Files keep these attributes, so their form is fixed."""

from __future__ import annotations

from irtext.core.tree.operations import Operation
from irtext.core.values.attributes import ArrayAttr
from irtext.core.values.elements import DenseArrayAttr
from irtext.core.values.nodes import Attribute
from irtext.core.values.types import i32
from irtext.expr import ExprAttr
from irtext.gpu.launch import (
    LoopExtent,
    block_size,
    extent_variable,
    grid_size,
    suggest_threads_per_block,
)
from irtext.gpu.loops import Loop, loops_of
from irtext.gpu.targets import Target, as_target


def annotate_threads(root: Operation, target: Target | str) -> list[Operation]:
    """Annotate each outermost op that has parallel loops, and return those ops.

    Such an `scf.parallel`, `scf.forall` or `linalg.generic` gets `irtext.threads`,
    `irtext.block_size` and `irtext.grid_size`, in place of any that it had.
    """
    target = as_target(target)
    annotated = []
    pending = [root]
    while pending:
        op = pending.pop()
        loops = loops_of(op)
        if any(loop.is_parallel for loop in loops):
            op.attributes.update(_launch_attributes(loops, target))
            annotated.append(op)
        else:
            blocks = [block for region in op.regions for block in region.blocks]
            pending += reversed([inner for block in blocks for inner in block.operations])
    return annotated


def _launch_attributes(loops: list[Loop], target: Target) -> dict[str, Attribute]:
    threads = suggest_threads_per_block(target, [x.extent if x.is_parallel else 1 for x in loops])
    axis_threads = [1, 1, 1]
    axis_extents: list[LoopExtent] = [1, 1, 1]
    parallel = [(number, loop) for number, loop in enumerate(loops) if loop.is_parallel]
    for position, (number, loop) in enumerate(parallel[:3]):
        axis = position if loop.axis is None else loop.axis
        axis_threads[axis] = threads[number]
        axis_extents[axis] = extent_variable(number) if loop.extent is None else loop.extent
    block = block_size(axis_threads, target)
    return {
        "irtext.threads": DenseArrayAttr(i32, threads),
        "irtext.block_size": DenseArrayAttr(i32, block),
        "irtext.grid_size": ArrayAttr(map(ExprAttr.of, grid_size(axis_extents, block))),
    }
