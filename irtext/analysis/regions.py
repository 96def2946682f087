"""What stands directly in an op's regions, and what stands around it."""

from __future__ import annotations

import re

from irtext.core.tree.operations import Block, Operation, Value

names_a_module = re.compile(r'"?(?:builtin\.)?module\b').match


def blocks_of(op: Operation) -> list[Block]:
    return [block for region in op.regions for block in region.blocks]


def ops_in(op: Operation) -> list[Operation]:
    return [each for block in blocks_of(op) for each in block.operations]


def is_implicit(root: Operation, text: str) -> bool:
    """Whether it is a module that its text leaves out."""
    if root.name != "builtin.module" or root.offset or not blocks_of(root):
        return False
    first = root.body.operations[:1]
    return not names_a_module(text) or any(
        names_a_module(op.name) and not op.offset for op in first
    )


def owner_of(value: Value) -> Operation | None:
    return value.owner if isinstance(value.owner, Operation) else value.owner.parent_op
