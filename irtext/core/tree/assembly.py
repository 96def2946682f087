"""The one step that completes a declared op, for the parser and for `build` alike."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence, Sized
from functools import lru_cache

from irtext.core.context.registry import find_op
from irtext.core.declarations.constraints import Arity
from irtext.core.declarations.definition import OpDefinition
from irtext.core.tree.operations import Block, Operation, Region, Value
from irtext.core.values.elements import DenseArrayAttr
from irtext.core.values.nodes import Attribute, Type
from irtext.core.values.types import i32
from irtext.diagnostics import Source


def assemble(
    definition: OpDefinition,
    operands: Iterable[Value],
    groups: Mapping[str, Sized],
    types: Mapping[str, Sequence[Type]],
    attributes: dict[str, Attribute],
    regions: Mapping[str, Sequence[Region]],
    successors: Sequence[Block],
    source: Source | None = None,
    offset: int = 0,
) -> Operation:
    """The op with its segment sizes, defaults, implicit terminators and implied body.

    `groups` says how many of the operands each name has. `types` have been through
    `definition.complete_types`. What is implied stands at the op's own place.
    """
    results: list[Type] = []
    for name in definition.results:
        if name in types:
            results += types[name]
    if segments := definition.operand_groups.segments:
        attributes[segments] = segment_sizes(definition.operands, groups)
    if segments := definition.result_groups.segments:
        attributes[segments] = segment_sizes(definition.results, types)
    all_regions: list[Region] = []
    for name, constraint, _ in definition.region_spans:
        if name in regions:
            all_regions += regions[name]
            for region in regions[name]:
                if definition.implicit_terminator:
                    ensure_terminator(region, definition.implicit_terminator, source, offset)
                elif not region.blocks and constraint.min_blocks and source:
                    region.append(Block())  # Python code may yet append a block of its own
        elif constraint.arity is Arity.ONE:
            all_regions.append(Region())
    op = Operation(
        definition.name,
        operands,
        results,
        attributes,
        all_regions,
        successors,
        definition=definition,
    )
    op.source, op.offset = source, offset
    if definition.complete:
        definition.complete(op)
    return op


def segment_sizes(names: Iterable[str], groups: Mapping[str, Sized]) -> DenseArrayAttr:
    return _sizes_attribute(tuple([len(groups.get(name, ())) for name in names]))


@lru_cache(256)
def _sizes_attribute(sizes: tuple[int, ...]) -> DenseArrayAttr:
    return DenseArrayAttr(i32, sizes)


def ensure_terminator(region: Region, name: str, source: Source | None, offset: int) -> None:
    if not region.blocks and not source:
        return
    block = region.blocks[-1] if region.blocks else region.append(Block())
    last = block.operations[-1] if block.operations else None
    if last is None or not (
        last.definition.is_terminator if last.definition else last.name == name
    ):
        # One such as `scf.forall.in_parallel` has an empty block of its own.
        definition = find_op(name)
        count = definition.region_groups.fixed_count if definition else 0
        own_regions = [Region([Block()]) for _ in range(count)]
        terminator = block.append(Operation(name, regions=own_regions, definition=definition))
        terminator.source, terminator.offset = source, offset
        if not source:
            block.implied_terminator = terminator
