"""What stands directly in an op's regions."""

from __future__ import annotations

from irtext.core.tree.operations import Block, Operation


def blocks_of(op: Operation) -> list[Block]:
    return [block for region in op.regions for block in region.blocks]


def ops_in(op: Operation) -> list[Operation]:
    return [each for block in blocks_of(op) for each in block.operations]
