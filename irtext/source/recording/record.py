"""What is known of a chunk once it has been read. Offsets count from the chunk's start."""

from __future__ import annotations

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator
from enum import Enum, auto
from functools import cached_property
from typing import NamedTuple

from attrs import define, field

from irtext.core.context.registry import find_op
from irtext.core.declarations.counterparts import tensors_within
from irtext.core.tree.operations import Block, Operation, Region, Value
from irtext.core.values.attributes import DistinctAttr
from irtext.core.values.nodes import Attribute, Node, Type
from irtext.core.values.resources import Resource
from irtext.core.values.types import FloatType
from irtext.diagnostics import Diagnostic, Source


class Status(Enum):
    READ = auto()
    UNKNOWN = auto()
    """Kept as text, since irtext cannot read its custom syntax."""
    BROKEN = auto()
    """Kept as text because of a fault in it, or in an alias that it uses."""


class WrittenValue(NamedTuple):
    """A type or an attribute, in full or as the name of an alias."""

    start: int
    end: int
    value: Node


class Name(NamedTuple):
    """Where `%name`, `%name:count` or `^name` is defined. The span covers the count."""

    name: str
    start: int
    end: int
    size: int = 1
    """How many values it names."""


@define(eq=False)
class Mention:
    """A use of a value or a block. The span covers the number in `%name#1`."""

    name: str
    start: int
    end: int
    target: Value | Block | None = None
    """None if nothing has that name."""


@define(eq=False)
class WrittenBlock:
    """`start` and `header_end` enclose `^label(...):`. They are equal if there is no label."""

    block: Block
    start: int
    header_end: int
    ops: list[WrittenOp] = field(factory=list, repr=False)


@define(eq=False)
class WrittenRegion:
    """The span covers the braces."""

    start: int
    end: int
    region: Region
    blocks: list[WrittenBlock] = field(factory=list, repr=False)
    is_closed: bool = True
    """If it lacks its `}`, it ends with its last token."""


@define(eq=False)
class WrittenOp:
    """An op from its results to its last token. Text that is no op at all has an empty `name`.

    `name` has the dialect in front even where that is not written, if it can be known.
    """

    start: int
    parent: WrittenOp | None = field(repr=False)
    operation: Operation = field(init=False, repr=False)
    name: str = ""
    name_start: int = 0
    name_end: int = 0
    end: int = 0
    is_generic: bool = False
    status: Status = Status.READ
    faults: tuple[Diagnostic, ...] = field(default=(), repr=False)
    """What the reader said of a broken op."""
    results: list[Name] = field(factory=list)
    regions: list[WrittenRegion] = field(factory=list, repr=False)
    uses: dict[int, Mention] = field(factory=dict, repr=False)
    """By offset. Those in its regions belong to the ops there."""

    @property
    def pieces(self) -> list[tuple[int, int]]:
        """The spans of its text outside its regions. They include the braces."""
        inner = (at for region in self.regions for at in (region.start + 1, region.end - 1))
        bounds = [self.start, *inner, self.end]
        return list(zip(bounds[::2], bounds[1::2], strict=True))

    @property
    def is_known(self) -> bool:
        """Whether irtext defines an op of this name."""
        return find_op(self.name) is not None


@define
class WrittenAlias:
    """`#name = value`. `start` and `end` enclose the value, which is None if it is unreadable."""

    name: str
    name_start: int
    start: int
    end: int
    value: Type | Attribute | None = None


class Overflow(NamedTuple):
    """A finite literal that became infinite or NaN."""

    offset: int
    literal: str
    type: FloatType


@define(eq=False, slots=False)
class Record:
    """Each list is in the order of the text, with the outer of two items first."""

    source: Source
    module: Operation = field(init=False)
    """All that could be read. It is not verified."""
    ops: list[WrittenOp] = field(factory=list)
    values: list[WrittenValue] = field(factory=list)
    untyped_values: set[WrittenValue] = field(factory=set)
    """The attributes among them that are written without a type, because the op implies it."""
    passed_through: dict[Node, Node] = field(factory=dict)
    """What each opaque type of a framework stands for, if it has a sparse encoding in it."""
    definitions: list[WrittenAlias] = field(factory=list)
    aliases: dict[str, Node] = field(factory=dict)
    names: dict[Value | Block, Name] = field(factory=dict)
    """Where each value and block was given its name."""
    metadata: list[tuple[int, int]] = field(factory=list)
    """The span of each `{-# ... #-}` section."""
    resources: dict[str, Resource] = field(factory=dict)
    distinct: dict[int, DistinctAttr] = field(factory=dict)
    faults: list[Diagnostic] = field(factory=list)
    """Every fault of reading that does not follow from another."""
    body_faults: list[Diagnostic] = field(factory=list)
    """Those within an opaque body, which a plain `parse` does not look into."""
    value_faults: list[Diagnostic] = field(factory=list)
    """Those that say why a type, an attribute or an alias could not be read."""
    allows_later_syntax: bool = False
    """Whether it was read to keep all that LLVM 22 refuses, and not only the known later forms."""
    later_syntax: dict[int, Diagnostic] = field(factory=dict)
    """Where something is kept as the syntax of a later release, and why 22 refuses it."""
    cites_lines: bool = False
    """Whether a fault names a line, and so no longer holds once the chunk has moved."""
    overflows: list[Overflow] = field(factory=list)
    doubtful: set[Operation] = field(factory=set)
    """Ops that were read, but next to a fault that could make their rules fail."""
    mistyped: set[Operation] = field(factory=set)
    """Ops that give a value a type which none of its uses expects. That has been reported."""

    def values_between(self, start: int, end: int) -> list[WrittenValue]:
        first, last = (bisect_left(self.values, at, key=lambda it: it.start) for at in (start, end))
        return self.values[first:last]

    @cached_property
    def ops_by_name(self) -> dict[str, list[Operation]]:
        """Those that could be read."""
        ops = defaultdict(list)
        for op in self.ops:
            if op.status is Status.READ:
                ops[op.name].append(op.operation)
        return dict(ops)

    def builtin_values(self) -> Iterator[WrittenValue]:
        """`values`, with a dialect's type followed by the builtin tensor types that it has."""
        return with_builtin_tensors(self.values, self.passed_through)


def with_builtin_tensors(
    values: list[WrittenValue], passed_through: dict[Node, Node]
) -> Iterator[WrittenValue]:
    distinct = {each.value for each in values}
    tensors = {v: list(tensors_within(passed_through.get(v, v))) for v in distinct}
    for written in values:
        yield written
        for tensor in tensors[written.value]:
            yield written._replace(value=tensor)
