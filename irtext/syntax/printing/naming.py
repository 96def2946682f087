"""Names values and blocks as mlir-opt does."""

from __future__ import annotations

import re
from collections.abc import Sequence
from itertools import count

from irtext.core.interfaces import Trait
from irtext.core.tree.operations import (
    EDITS,
    Block,
    Operation,
    Region,
    Signature,
    Value,
)
from irtext.core.values.locations import Location, NameLocation
from irtext.syntax.memo import MEMOS_ARE_ON
from irtext.syntax.printing.unknown_ops import (
    WrittenName,
    written_argument_names,
    written_result_names,
)

_FEW_OPS = 100
"""Naming this many again costs about as much as printing one."""


def names_around(op: Operation, *, generic: bool) -> Names:
    """The names for printing an op, which depend on all of the function or module around it."""
    scope = op.scope
    if scope is op or not MEMOS_ARE_ON:
        return Names(scope, generic=generic, is_verified=scope is op)
    indexes = scope.regions[0].indexes or {}
    names: _SharedNames | None = indexes.get((Names, generic))
    if names is None or not names.serve(op):
        names = _SharedNames(scope, op, generic=generic)
        if len(names.hints_by_op) > _FEW_OPS:
            scope.regions[0].indexes = indexes | {(Names, generic): names}
    return names


class _ValueNames(dict[Value, str]):
    def __missing__(self, value: Value) -> str:
        return "<<UNKNOWN SSA VALUE>>"


class Names:
    """The names of all values and blocks within an operation.

    A region is numbered before the regions within it. In custom form siblings then start from the
    same counters; in generic form the counters run on, and the last sibling goes first.
    """

    def __init__(self, root: Operation, *, generic: bool, is_verified: bool = True) -> None:
        self.values = _ValueNames()
        self.blocks: dict[Block, int] = {}
        self.result_lists: dict[Operation, str] = {}
        """What stands before the `=` of each op with several results."""
        self._generic = generic
        self._is_verified = is_verified
        self._next_number = self._next_argument = self._next_suffix = 0
        self._spare_suffixes = count()
        self._taken: dict[str, None] = {}
        self._hints: dict[Signature | None, Sequence[str | None]] = {}
        if root.results:
            self._name_results(root)
        taken = self._taken
        pending = [(region, (0, 0, 0, len(taken))) for region in root.regions]
        while pending:
            region, (number, argument, suffix, taken_count) = pending.pop()
            if not generic:
                self._next_number, self._next_argument, self._next_suffix = number, argument, suffix
            for _ in range(len(taken) - taken_count):
                taken.popitem()
            for nested in self._name_region(region):
                state = (self._next_number, self._next_argument, self._next_suffix, len(taken))
                pending.append((nested, state))

    def _name_region(self, region: Region) -> list[Region]:
        """Returns the regions of its operations."""
        values = self.values
        nested: list[Region] = []
        for position, block in enumerate(region.blocks):
            self.blocks[block] = position
            if block.arguments:
                self._name_arguments(block, is_entry=position == 0)
            for op in block.operations:
                results, definition = op.results, op.definition
                if len(results) == 1 and (
                    self._generic
                    or (definition.result_names is None if definition else not op.syntax)
                ):
                    values[results[0]] = f"%{self._next_number}"
                    self._next_number += 1
                elif results:
                    self._name_results(op)
                if op.regions:
                    nested += op.regions
        return nested

    def _name_arguments(self, block: Block, *, is_entry: bool) -> None:
        values, taken, arguments = self.values, self._taken, block.arguments
        if is_entry and (hints := self._argument_hints(block)):
            values.update(zip(arguments, map(self._fresh, hints), strict=False))
            arguments = arguments[len(hints) :]
        for argument in arguments:
            name = f"arg{self._next_argument}" if is_entry else ""
            self._next_argument += is_entry
            if name and name not in taken:
                taken[name] = None
                values[argument] = "%" + name
            else:
                values[argument] = self._fresh(name)

    def _argument_hints(self, entry: Block) -> Sequence[str]:
        op = entry.parent_op
        if op and op.definition:
            suggest = None if self._generic else op.definition.argument_names
            return suggest(op, entry) if suggest else ()
        if op and op.syntax and entry.parent:
            names = written_argument_names(op.syntax, op.regions.index(entry.parent))
            self._next_argument += len(names)
            return names
        return ()

    def _name_results(self, op: Operation) -> None:
        hints = self._hints.get(op.signature)
        if hints is None:
            hints = self._hints_for(op)
            if (
                op.signature
                and self._is_verified
                and op.definition
                and not op.has_trait(Trait.NAMED_BY_CONTEXT)
            ):
                self._hints[op.signature] = hints
        results = op.results
        if len(results) == 1:
            self.values[results[0]] = self._fresh(hints[0] if hints else None)
            return
        starts = {at: self._fresh(hint) for at, hint in enumerate(hints) if hint is not None}
        if 0 not in starts:
            starts = {0: self._fresh(None), **starts}
        groups = []
        for (start, name), end in zip(starts.items(), [*starts, len(results)][1:], strict=True):
            group = results[start:end]
            groups.append(f"{name}:{len(group)}" if len(group) > 1 else name)
            for number, result in enumerate(group):
                self.values[result] = f"{name}#{number}" if len(group) > 1 else name
        self.result_lists[op] = ", ".join(groups)

    def _hints_for(self, op: Operation) -> Sequence[str | None]:
        if op.definition is None and op.syntax:
            return written_result_names(op)
        suggest = op.definition.result_names if op.definition and not self._generic else None
        return (suggest,) if suggest is None or isinstance(suggest, str) else suggest(op)

    def _fresh(self, hint: str | None) -> str:
        if not hint:
            self._next_number += 1
            return f"%{self._next_number - 1}"
        if not ((hint.isidentifier() and hint.isascii()) or isinstance(hint, WrittenName)):
            hint = _sanitized(hint)
        name = hint
        while name in self._taken:
            if isinstance(hint, WrittenName):  # which must not shift the names of known ops
                name = f"{hint}_{next(self._spare_suffixes)}"
                continue
            name = f"{hint}_{self._next_suffix}"
            self._next_suffix += 1
        self._taken[name] = None
        return f"%{name}"


class LocationNames(Names):
    """A value whose location has a name goes by that."""

    def __init__(self, root: Operation, *, generic: bool) -> None:
        self._first_names: dict[Location, str | None] = {}
        super().__init__(root, generic=generic, is_verified=False)

    def _name_region(self, region: Region) -> list[Region]:
        has_arguments = bool(region.blocks and region.blocks[0].arguments)
        hints = self._argument_hints(region.blocks[0]) if has_arguments else ()
        for position, block in enumerate(region.blocks):
            self.blocks[block] = position
            for at, argument in enumerate(block.arguments):
                usual = None
                if position == 0 and at < len(hints):
                    usual = hints[at]
                elif position == 0:
                    usual = f"arg{self._next_argument}"
                    self._next_argument += 1
                name = self._first_name(argument.location)
                self.values[argument] = self._fresh(usual if name is None else name)
            for op in block.operations:
                if op.results:
                    self._name_results(op)
        return [each for block in region.blocks for op in block.operations for each in op.regions]

    def _hints_for(self, op: Operation) -> Sequence[str | None]:
        hints, name = super()._hints_for(op), self._first_name(op.location)
        if name is None:
            return hints
        return [name, *(None if hint is None else name for hint in hints[1:])]

    def _first_name(self, root: Location) -> str | None:
        """Without recursion, and once for each location, since they can form long chains."""
        names, pending = self._first_names, [root]
        while pending:
            location = pending[-1]
            if isinstance(location, NameLocation):
                names[pending.pop()] = location.name
            elif waiting := [each for each in location.nested if each not in names]:
                pending += waiting
            else:
                found = (names[each] for each in location.nested if names[each] is not None)
                names[pending.pop()] = next(found, None)
        return names[root]


class _SharedNames(Names):
    """Names that serve one pass over the ops of a large scope, each being printed on its own.

    They are made anew if any block has changed, if an op is printed a second time, or if an op at
    hand asks for other names than it did. Looking at more would take as long as naming again.
    """

    def __init__(self, scope: Operation, first: Operation, *, generic: bool) -> None:
        super().__init__(scope, generic=generic, is_verified=False)
        self.hints_by_op = {op: self._request(op) for op in scope.walk()}
        self._edits = EDITS.count
        self._printed = {first}
        self._latest = first

    def _request(self, op: Operation) -> tuple[object, ...]:
        return (*op.results, *self._hints_for(op)) if op.results else ()

    def serve(self, op: Operation) -> bool:
        """Whether they still hold for printing this op."""
        if self._edits != EDITS.count or op in self._printed:
            return False
        at_hand = [self._latest, *op.walk()]
        at_hand += [maker for each in at_hand for v in each.operands if (maker := v.defining_op)]
        self._printed.add(op)
        self._latest = op
        return all(self.hints_by_op.get(each) == self._request(each) for each in at_hand)


def _sanitized(hint: str) -> str:
    """A byte that no name may have becomes its digits, and a name may not start with those."""
    text = hint.replace(" ", "_").encode("utf-8", "surrogateescape").decode("latin-1")
    lead = "" if re.match(r"[A-Za-z$._-]", text) else "_"
    return lead + re.sub(r"[^A-Za-z0-9$._-]", lambda found: f"{ord(found[0]):X}", text)
