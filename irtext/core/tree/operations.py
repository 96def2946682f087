"""The mutable part of the tree: operations, regions, blocks and the values that connect them."""

from __future__ import annotations

import builtins
from collections.abc import Iterable, Iterator, Mapping, Sequence
from copy import deepcopy
from typing import Any, TypeVar, overload

from irtext.compiling import mypyc_attr
from irtext.core.context.registry import Context, current_context, find_default_op
from irtext.core.declarations.definition import OpDefinition
from irtext.core.interfaces import Interfaces, Trait
from irtext.core.tree.positions import Positions
from irtext.core.tree.snapshots import Snapshot, snapshot_of
from irtext.core.tree.symbols import symbol_name
from irtext.core.tree.uses import UseIndex, use_index_of
from irtext.core.tree.watched import WatchedDict, WatchedList
from irtext.core.values.custom_syntax import CustomSyntax
from irtext.core.values.locations import (
    UNKNOWN_LOCATION,
    FileLocation,
    Location,
)
from irtext.core.values.nodes import Attribute, Type
from irtext.diagnostics import Diagnostic, Error, Position, Source

A = TypeVar("A", bound=Attribute)
T = TypeVar("T", bound=Type)

Metadata = dict[str, dict[str, dict[str, str]]]
"""The text of each entry of a `{-# ... #-}` section, by section, group and key."""


_LONG_BLOCK = 100


class _Edits:
    count = 0


EDITS = _Edits()
"""Counts the changes to any block, so that what was worked out about a tree can be renewed."""


@mypyc_attr(allow_interpreted_subclasses=True)
class Value:
    """An SSA value: a result of the operation `owner`, or an argument of the block `owner`."""

    __slots__ = ("origin", "owner", "type")

    def __init__(self, type: Type, owner: Operation | Block) -> None:
        self.type = type
        self.owner = owner
        self.origin: Location | int | None = None
        """For a block argument, its location or else its offset in the text."""

    @property
    def defining_op(self) -> Operation | None:
        """The operation whose result this is, or None for a block argument."""
        return self.owner if isinstance(self.owner, Operation) else None

    @property
    def block(self) -> Block | None:
        """The block in which the value is defined."""
        return self.owner.parent if isinstance(self.owner, Operation) else self.owner

    @property
    def location(self) -> Location:
        """A result has its op's, and an argument its own `loc(...)` or its place in the text."""
        if isinstance(self.owner, Operation):
            return self.owner.location
        if isinstance(self.origin, Location):
            return self.origin
        op = self.owner.parent_op
        if op is None or self.origin is None:
            return UNKNOWN_LOCATION
        return location_in(op.source, self.origin)

    def users(self) -> list[Operation]:
        """The operations that take this value, each once."""
        block = self.block
        return list(use_index_of(block).users(self)) if block else []

    def replace_uses_with(self, replacement: Value) -> None:
        """Make every user take `replacement`, except the operation that defines it."""
        if block := self.block:
            use_index_of(block).reroute(self, replacement)

    def __repr__(self) -> str:
        from irtext.core.tree.reprs import of_value

        return of_value(self)


@mypyc_attr(allow_interpreted_subclasses=True)
class Block:
    """A list of operations. Change it through its methods and theirs, which keep `parent` right."""

    __slots__ = (
        "arguments",
        "implied_terminator",
        "operations",
        "parent",
        "positions",
        "snapshot",
        "use_index",
    )

    def __init__(self, argument_types: Iterable[Type] = ()) -> None:
        self.arguments = [Value(type_, self) for type_ in argument_types] if argument_types else []
        self.operations: list[Operation] = []
        self.parent: Region | None = None
        self.positions: Positions[Operation] | None = None
        self.implied_terminator: Operation | None = None
        """Private. A terminator that `build` has implied, for as long as it is given no other."""
        self.snapshot: Snapshot | None = None
        """Private. For the body of a module, what its ops were when it was parsed."""
        self.use_index: UseIndex | None = None
        """Private. That of the tree, once a question about uses has been asked of it."""

    @property
    def argument_types(self) -> list[Type]:
        """The type of each argument."""
        return [argument.type for argument in self.arguments]

    @property
    def parent_op(self) -> Operation | None:
        """The operation whose region holds this block."""
        return self.parent.parent if self.parent else None

    def add_argument(self, type: Type) -> Value:
        """Give the block one more argument, and return it."""
        self.arguments.append(Value(type, self))
        EDITS.count += 1
        return self.arguments[-1]

    def append(self, op: Operation) -> Operation:
        """Put an operation at the end, ahead of a terminator that `build` implied. Return it."""
        return self.insert(len(self.operations), op)

    def insert(self, position: int, op: Operation) -> Operation:
        """Put an operation that is in no block at this position, and return it."""
        self.check_may_take(op)
        count = len(self.operations)
        position = min(position, count) if position >= 0 else max(position + count, 0)
        if position == count and count and self.operations[-1] is self.implied_terminator:
            position -= 1
            if op.has_trait(Trait.TERMINATOR):
                self.implied_terminator.detach()
        self.operations.insert(position, op)
        op.parent = self
        EDITS.count += 1
        if self.positions:
            self.positions.note_inserted(self.operations, position)
        if self.use_index:
            self.use_index.note_added(op)
        return op

    def check_may_take(self, op: Operation) -> None:
        if not isinstance(op, Operation):
            raise TypeError(f"expected an Operation, not {type(op).__name__}")
        if op.parent is not None:
            raise Error(f"'{op.name}' is already in a block", hint="detach() it first")
        holder = self.parent_op if op.regions else None
        if holder and (op is holder or op in list(holder.ancestors())):
            raise Error(f"'{op.name}' cannot be put inside itself")

    def position_of(self, op: Operation) -> int:
        if len(self.operations) < _LONG_BLOCK:
            return self.operations.index(op)
        if self.positions is None:
            self.positions = Positions()
        return self.positions.find(self.operations, op)

    def walk(self) -> Iterator[Operation]:
        """Every operation in the block, nested ones too, in the order of the text."""
        return _walk(self.operations)

    def __repr__(self) -> str:
        from irtext.core.tree.reprs import of_block

        return of_block(self)


@mypyc_attr(allow_interpreted_subclasses=True)
class Region:
    """A list of blocks, of which the first is the entry."""

    __slots__ = ("blocks", "indexes", "parent")

    def __init__(self, blocks: Iterable[Block] = ()) -> None:
        watched = WatchedList()
        watched.owner = self
        self.blocks: list[Block] = watched
        self.parent: Operation | None = None
        self.indexes: dict[object, Any] | None = None
        """Private. What was looked up in a large region, for the next op of it that is printed."""
        for block in blocks:
            self.append(block)

    def append(self, block: Block) -> Block:
        """Put a block at the end, and return it."""
        if block.use_index:  # it is taken over from another region
            block.use_index.note_block(block, is_added=False)
        if (self.parent or self.blocks) and (index := self.index_of_uses()):
            index.note_block(block, is_added=True)
        list.append(self.blocks, block)
        block.parent = self
        EDITS.count += 1
        return block

    def index_of_uses(self) -> UseIndex | None:
        if self.parent and self.parent.parent:
            return self.parent.parent.use_index
        return self.blocks[0].use_index if self.blocks else None

    def announce_change_of_list(self) -> None:
        if index := self.index_of_uses():
            index.note_changing_blocks(self)

    def walk(self) -> Iterator[Operation]:
        """Every operation in the region, nested ones too, in the order of the text."""
        return _walk([op for block in self.blocks for op in block.operations])

    def __repr__(self) -> str:
        from irtext.core.tree.reprs import of_region

        return of_region(self)


def _walk_inner_first(root: Operation) -> Iterator[Operation]:
    pending = [(root, False)]
    while pending:
        op, is_done = pending.pop()
        if is_done or not op.regions:
            yield op
        else:
            inner = [each for r in op.regions for block in r.blocks for each in block.operations]
            pending += [(op, True), *((each, False) for each in reversed(inner))]


def _walk(operations: list[Operation]) -> Iterator[Operation]:
    pending = operations[::-1]
    while pending:
        op = pending.pop()
        yield op
        for region in reversed(op.regions):
            for block in reversed(region.blocks):
                pending += reversed(block.operations)


class Signature:
    """Shared by ops without regions or successors that differ only in which values they take.

    What holds for one of them holds for all, so one run verifies and lays out only one of them.
    """

    __slots__ = ()


@mypyc_attr(allow_interpreted_subclasses=True)
class Operation:
    """One operation of any dialect.

    `attributes` holds a declared op's own attributes (the `<{...}>` of the generic form) as well as
    its discardable ones. An op that irtext does not define keeps `<{...}>` in `properties`.
    """

    __slots__ = (
        "_context",
        "_metadata",
        "attribute_dict",
        "definition",
        "held_location",
        "name",
        "offset",
        "operand_list",
        "parent",
        "regions",
        "results",
        "signature",
        "source",
        "stated_properties",
        "successors",
    )

    def __init__(
        self,
        name: str,
        operands: Iterable[Value] = (),
        result_types: Iterable[Type] = (),
        attributes: Mapping[str, Attribute] | None = None,
        regions: Iterable[Region] = (),
        successors: Iterable[Block] = (),
        *,
        properties: Attribute | None = None,
        location: Location | None = None,
        definition: OpDefinition | None = None,
    ) -> None:
        self.name = name
        if definition is None and not isinstance(properties, CustomSyntax):
            definition = find_default_op(name)
        self.definition = definition
        self.operand_list = [*operands]
        """Private, like `attribute_dict`, which ops may share. Hot loops only read these two."""
        self.results: list[Value] = []
        for type_ in result_types:  # quicker than a comprehension for the usual one or none
            self.results.append(Value(type_, self))
        defaults = definition.defaults if definition else {}
        self.attribute_dict: dict[str, Attribute] = {**defaults, **(attributes or {})}
        self.regions: Sequence[Region] = (*regions,) if regions else ()
        for region in self.regions:
            if region.parent and (index := region.index_of_uses()):  # taken from another op
                for block in region.blocks:
                    index.note_block(block, is_added=False)
            region.parent = self
        self.successors: Sequence[Block] = (*successors,) if successors else ()
        self.stated_properties: Attribute | None = properties
        self.held_location: Any = location
        """Private. Bytecode leaves the fields of a `FileLocation` here, as few are asked for."""
        self.parent: Block | None = None
        self.source: Source | None = None
        self.offset = 0
        self.signature: Signature | None = None
        """Private. It is up to date only just after parsing or verifying."""

    @property
    def operands(self) -> list[Value]:
        """The values that it takes. Change the list, or assign another."""
        if self.operand_list.__class__ is list:
            self.operand_list = watched = WatchedList(self.operand_list)
            watched.owner = self
        return self.operand_list

    @operands.setter
    def operands(self, operands: Any) -> None:
        if operands is not self.operand_list:
            values = [*operands]
            self.announce_change_of_list()
            self.operand_list = values

    @property
    def attributes(self) -> dict[str, Attribute]:
        """Its attributes by name. Change the dict, or assign another."""
        if self.attribute_dict.__class__ is dict:
            self.attribute_dict = watched = WatchedDict(self.attribute_dict)
            watched.owner = self
        return self.attribute_dict

    @attributes.setter
    def attributes(self, attributes: Any) -> None:
        if attributes is not self.attribute_dict:
            self.attribute_dict = dict(attributes)
            self.announce_change_of_attributes()

    def announce_change_of_list(self) -> None:
        if self.parent and self.parent.use_index:
            self.parent.use_index.note_changing_operands(self)

    def announce_change_of_attributes(self) -> None:
        index = self.parent.use_index if self.parent else None
        if index := index or (self.regions[0].index_of_uses() if self.regions else None):
            index.note_changing_attributes(self)

    @property
    def is_known(self) -> bool:
        """Whether irtext has read it by a declaration, and so can name its parts and verify it."""
        return self.definition is not None

    @property
    def syntax(self) -> CustomSyntax | None:
        """Its text around its parts, if its custom syntax is unknown."""
        held = self.stated_properties  # there, whatever looks at an op's values finds the text's
        return held if isinstance(held, CustomSyntax) else None

    @property
    def dialect(self) -> str:
        """The part of the name before the first dot."""
        return self.name.partition(".")[0]

    @property
    def stated_location(self) -> Location | None:
        if self.held_location.__class__ is tuple:
            self.held_location = FileLocation(*self.held_location)
        return self.held_location  # type: ignore[no-any-return]

    @stated_location.setter
    def stated_location(self, location: Location | None) -> None:
        self.held_location = location

    @property
    def location(self) -> Location:
        """Its `loc(...)`, or else where it stood in the text."""
        return self.stated_location or location_in(self.source, self.offset)

    @location.setter
    def location(self, location: Location) -> None:
        self.stated_location = location

    @property
    def place(self) -> tuple[Source | None, int]:
        """Its text and its offset in it, for a note: `error.with_note(message, *op.place)`.

        An op that was built has no text, and is placed by its location.
        """
        stated = self.stated_location if self.source is None else None
        if isinstance(stated, Location) and (found := stated.resolve()):
            return Position(found.file, found.line, found.column), 0
        return self.source, self.offset

    @property
    def metadata(self) -> Metadata:
        """A module's resources that belong to no attribute, such as a tool's settings."""
        return getattr(self, "_metadata", {})

    @metadata.setter
    def metadata(self, metadata: Metadata) -> None:
        self._metadata = metadata

    @property
    def context(self) -> Context:
        """The dialects of its module, or of the one that it was copied or detached from."""
        top = self
        while (block := top.parent) and (region := block.parent) and region.parent:
            top = region.parent
        found: Context | None = getattr(top, "_context", None)
        if found is None and top is not self:
            for op in (self, *self.ancestors()):
                found = getattr(op, "_context", found)
        return found or current_context()

    @context.setter
    def context(self, context: Context) -> None:
        self._context = context

    @property
    def result(self) -> Value:
        """The only result."""
        if len(self.results) != 1:
            raise self.error(f"has {len(self.results)} results, not one")
        return self.results[0]

    @property
    def operand_types(self) -> list[Type]:
        """The type of each operand."""
        return [operand.type for operand in self.operand_list]

    @property
    def result_types(self) -> list[Type]:
        """The type of each result."""
        return [result.type for result in self.results]

    @property
    def body(self) -> Block:
        """The entry block of the first region."""
        if not self.regions or not self.regions[0].blocks:
            raise self.error("has no body")
        return self.regions[0].blocks[0]

    @property
    def parent_op(self) -> Operation | None:
        """The operation whose region holds this one."""
        block = self.parent
        return block.parent.parent if block and block.parent else None

    @property
    def scope(self) -> Operation:
        """The nearest op, from this one out, that is isolated from above, or the outermost."""
        op = self
        while not op.has_trait(Trait.ISOLATED_FROM_ABOVE) and (parent := op.parent_op):
            op = parent
        return op

    @property
    def properties(self) -> Attribute | None:
        """The `<{...}>` of an op that irtext does not define."""
        return self.stated_properties

    @properties.setter
    def properties(self, properties: Attribute | None) -> None:
        self.stated_properties = properties
        self.announce_change_of_attributes()

    @property
    def interfaces(self) -> Interfaces:
        return self.definition.traits if self.definition else {}

    @property
    def undeclared_dialect(self) -> str | None:
        return None if self.definition else self.dialect

    def has_trait(self, trait: Trait) -> bool:
        return self.definition is not None and trait in self.definition.traits

    def ancestors(self) -> Iterator[Operation]:
        """The operations around this one, innermost first."""
        op = self.parent_op
        while op:
            yield op
            op = op.parent_op

    def walk(self, *, post_order: object = False) -> Iterator[Operation]:
        """This operation and all within it, in the order of the text. They may be erased.

        With `post_order`, an operation comes after those in its regions.
        """
        return _walk_inner_first(self) if post_order else _walk([self])

    def values(self, name: str) -> list[Value]:
        """The operands or results that the op's declaration calls `name`."""
        try:
            is_operand, span = self.definition.spans[name]  # type: ignore[union-attr]
        except (AttributeError, KeyError):
            raise self.error(f"declares no operand or result named '{name}'") from None
        values = self.operand_list if is_operand else self.results
        return values[span if span.__class__ is slice else span(len(values), self.attribute_dict)]

    def value(self, name: str) -> Value:
        """The one operand or result called `name`."""
        return self.values(name)[0]

    def types(self, name: str) -> list[Type]:
        """The types of `values(name)`."""
        return [value.type for value in self.values(name)]

    @overload
    def type(self, name: str) -> Type: ...
    @overload
    def type(self, name: str, kind: builtins.type[T]) -> T: ...
    def type(self, name: str, kind: Any = None) -> Any:
        """The type of `value(name)`. It is an error if that is not a `kind`."""
        found, kind = self.values(name)[0].type, kind or Type
        if not isinstance(found, kind):
            raise self.error(f"'{name}' must be a {kind.__name__}, but got '{found}'")
        return found

    def attribute(self, name: str, kind: builtins.type[A]) -> A:
        """The attribute `name` or its declared default. It is an error if that is not a `kind`."""
        found = self.attribute_dict.get(name)
        if found is None and self.definition and name in self.definition.attributes:
            found = self.definition.attributes[name].default
        if not isinstance(found, kind):
            raise self.error(f"requires attribute '{name}' to be a {kind.__name__}")
        return found

    def error(self, message: str, *, hint: str | None = None, named: bool = True) -> Error:
        """An error to raise at this op. The message starts with "'name' op " if `named`."""
        text = f"'{self.name}' op {message}" if named else message
        return Error([Diagnostic(text, *self.place, hint=hint)])

    def insert_before(self, op: Operation) -> Operation:
        """Put `op` just before this operation, and return it."""
        block = self._block()
        return block.insert(block.position_of(self), op)

    def insert_after(self, op: Operation) -> Operation:
        """Put `op` just after this operation, and return it."""
        block = self._block()
        return block.insert(block.position_of(self) + 1, op)

    def detach(self) -> Operation:
        """Take the operation out of its block, to insert it elsewhere, and return it."""
        self._context = self.context
        block = self._block()
        del block.operations[block.position_of(self)]
        self.parent = None
        EDITS.count += 1
        if block.use_index:
            block.use_index.note_removed(self)
        return self

    def erase(self) -> None:
        """Remove the operation. It is an error if a result or its symbol is still in use."""
        for result in self.results:
            for user in use_index_of(self._block()).users(result):
                if user is not self and self not in list(user.ancestors()):
                    raise self.error(f"cannot be erased while '{user.name}' uses its result")
        self.check_symbol_may_go("erased")
        self.detach()

    def replace_with(self, op: Operation) -> Operation:
        """Put `op` in this operation's place, give it the users of the results, and return it."""
        block = self._block()
        block.check_may_take(op)
        if len(op.results) != len(self.results):
            raise self.error(f"has {len(self.results)} results and '{op.name}' {len(op.results)}")
        for operand in op.operand_list:
            if operand.owner is self:
                raise self.error(f"cannot be replaced by '{op.name}', which uses its result")
        self.check_symbol_may_go("replaced", op)
        index = use_index_of(block)
        block.operations[block.position_of(self)] = op
        self._context = self.context
        self.parent, op.parent = None, block
        EDITS.count += 1
        if block.positions and block.positions.ranks:
            block.positions.ranks[op] = block.positions.ranks.pop(self, 0)
        index.note_removed(self)
        index.note_added(op)
        for position, result in enumerate(self.results):
            index.reroute(result, op.results[position])
        return op

    def check_symbol_may_go(self, verb: str, heir: Operation | None = None) -> None:
        """A symbol that is used may go only if its heir, or an op beside it, has its name."""
        name = symbol_name(self)
        if name is not None and not (heir and symbol_name(heir) == name):
            symbols = use_index_of(self._block()).symbols
            if (user := symbols.user_of(self)) and not symbols.has_namesake(self):
                error = self.error(f"cannot be {verb} while '{user.name}' uses its symbol")
                raise error.with_note("it is used here", *user.place)

    def clone(self, values: dict[Value, Value] | None = None) -> Operation:
        """A copy that is in no block, with copies of all within it.

        It takes `values[operand]` in place of an operand that is in that map. Each value that is
        copied is added to the map, so one map serves for copying several operations in turn.
        """
        values = {} if values is None else values
        blocks: dict[Block, Block] = {}
        copies = {op: op._bare_copy(values, blocks) for op in self.walk()}
        for op, copy in copies.items():
            copy.operands = [values.get(each, each) for each in op.operand_list]
            copy.successors = tuple([blocks.get(each, each) for each in op.successors])
            if op is not self and op.parent:
                copy.parent = blocks[op.parent]
                copy.parent.operations.append(copy)
        copies[self].context = self.context
        if snapshot := snapshot_of(self):
            untouched = [copies[op] for op in snapshot.untouched(self)]
            copies[self].body.snapshot = Snapshot(snapshot.outline, untouched)
        return copies[self]

    def _bare_copy(self, values: dict[Value, Value], blocks: dict[Block, Block]) -> Operation:
        for block in (block for region in self.regions for block in region.blocks):
            blocks[block] = Block(block.argument_types)
            for old, new in zip(block.arguments, blocks[block].arguments, strict=True):
                values[old], new.origin = new, old.origin
        regions = [Region(map(blocks.__getitem__, region.blocks)) for region in self.regions]
        copy = Operation(self.name, (), self.result_types, None, regions)
        copy.definition, copy.attributes = self.definition, self.attribute_dict
        copy.stated_properties = self.stated_properties
        copy.copy_location_from(self)
        if self.metadata:
            copy.metadata = deepcopy(self.metadata)
        values.update(zip(self.results, copy.results, strict=True))
        return copy

    def copy_location_from(self, op: Operation) -> None:
        """Take that operation's location, and its place in the text for messages."""
        self.stated_location, self.source, self.offset = op.stated_location, op.source, op.offset

    def _block(self) -> Block:
        if self.parent is None:
            raise self.error("is not in a block")
        return self.parent

    def __reduce__(self) -> tuple[Any, ...]:
        from irtext.core.tree.pickling import flatten, rebuild

        return rebuild, flatten(self)

    def __str__(self) -> str:
        from irtext.api import describe

        return describe(self)

    def __repr__(self) -> str:
        from irtext.core.tree.reprs import of_operation

        return of_operation(self)

    def _repr_html_(self) -> str:
        from irtext.api import describe_in_html

        return describe_in_html(self)


def location_in(source: Source | None, offset: int) -> Location:
    """The location that mlir-opt gives to what stands at `offset`: its columns count bytes."""
    if source is None:
        return UNKNOWN_LOCATION
    line, column = source.line_and_column(offset)
    if not source.text.isascii():
        column = len(source.text[offset - column + 1 : offset].encode("utf-8", "replace")) + 1
    return FileLocation(source.name, line, column)
