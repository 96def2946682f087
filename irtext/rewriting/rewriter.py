"""Changes a tree, each step in time proportional to what it touches."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from typing import Any, TypeVar

from irtext.core.context.registry import Context, in_own_context
from irtext.core.interfaces import Trait, benefit_of_the_doubt
from irtext.core.tree.operations import Block, Operation, Value
from irtext.core.tree.symbols import SymbolTables, symbol_name
from irtext.core.tree.uses import UseIndex, use_index_of
from irtext.core.values.attributes import SymbolRefAttr
from irtext.core.values.nodes import Type
from irtext.diagnostics import Error
from irtext.rewriting.dead import remove_dead
from irtext.rewriting.functions import Function, returns_of
from irtext.rewriting.renaming import rename_symbol

Replacement = TypeVar("Replacement", bound=Operation | Value | Sequence[Value])
Rules = Mapping[str, Callable[[Operation], Any]]

_REWRITES_PER_OP = 20


class Rewriter:
    """Edits the ops within `root`. The methods of ops and blocks may be mixed with its own."""

    def __init__(self, root: Operation) -> None:
        if not isinstance(root, Operation):
            raise TypeError(f"expected an Operation, not {type(root).__name__}")
        self._root = root

    @property
    def _uses(self) -> UseIndex:
        root = self._root
        block = root.parent or next((b for region in root.regions for b in region.blocks), None)
        return use_index_of(block) if block else UseIndex(root)

    def users(self, value: Value) -> list[Operation]:
        """The ops that take this value, each once."""
        return [user for user in self._uses.users(value) if self._holds(user)]

    def is_used(self, op: Operation) -> bool:
        """Whether any result of the op has a user, or another op refers to its symbol."""
        uses = self._uses
        is_named = symbol_name(op) is not None and uses.symbols.user_of(op) is not None
        return is_named or any(map(uses.users, op.results))

    def replace(self, old: Operation | Value, new: Replacement) -> Replacement:
        """Give the users of `old` to `new`, which is an op, a value or a list of values.

        An old op is erased. A new op that is in no block takes its place, and its location unless
        it has one. Returns `new`.
        """
        values = _as_list(new)
        if isinstance(old, Value):
            if len(values) != 1 or values[0].block is None:
                raise Error("a value is replaced by one value, whose op is in a block")
            self._uses.reroute(old, values[0], self.users(old))
            return new
        self._require(old)
        if len(values) != len(old.results):
            raise old.error(f"has {len(old.results)} results, but is given {len(values)} values")
        if isinstance(new, Operation) and not new.parent:
            _pass_location_on(old, old.replace_with(new))
            return new
        owners = [new] if isinstance(new, Operation) else [value.owner for value in values]
        makers = [owner for owner in owners if isinstance(owner, Operation)]
        for maker in makers:
            if maker is old:
                raise old.error("cannot be replaced by itself")
            for operand in maker.operand_list:
                if operand.owner is old:
                    raise old.error("cannot be replaced by an op that uses its result")
        old.check_symbol_may_go("replaced")
        for maker in makers:
            if maker.parent is None:
                _pass_location_on(old, old.insert_before(maker))
        for result, value in zip(old.results, values, strict=True):
            result.replace_uses_with(value)
        old.detach()
        return new

    def erase(self, op: Operation) -> None:
        """Remove an op. It is an error if a result or its symbol is still in use."""
        self._require(op)
        op.erase()

    def insert(
        self, op: Operation, *, before: Operation | None = None, after: Operation | None = None
    ) -> Operation:
        """Put an op that is in no block next to another, and return it."""
        anchor = self._anchor(before, after)
        return anchor.insert_before(op) if before else anchor.insert_after(op)

    def move(
        self, op: Operation, *, before: Operation | None = None, after: Operation | None = None
    ) -> Operation:
        """Take an op from where it is and put it next to another. Returns it."""
        anchor = self._anchor(before, after)
        if op is anchor:
            return op
        if op in anchor.ancestors():
            raise Error(f"'{op.name}' cannot be put inside itself")
        return self.insert(op.detach(), before=before, after=after)

    def inline(
        self, block: Block, *, before: Operation, arguments: Sequence[Value] = ()
    ) -> list[Value]:
        """Move a block's ops in front of an op, with these values for the block's arguments.

        The terminator is dropped, and its operands are returned. To keep the block, as when a
        function is called twice, pass that of a `clone()`.
        """
        self._require(before)
        if [value.type for value in arguments] != block.argument_types:
            wanted = ", ".join(map(str, block.argument_types))
            raise Error(f"the block takes arguments of the types ({wanted})")
        if block.parent and len(block.parent.blocks) > 1:
            raise Error("a block cannot be inlined without the others of its region")
        if any(op.parent is block for op in (before, *before.ancestors())):
            raise Error("a block cannot be inlined into itself")
        ops = [op.detach() for op in block.operations[::-1]][::-1]
        given = dict(zip(block.arguments, arguments, strict=True))
        for op in (nested for each in ops for nested in each.walk()):
            op.operands[:] = [given.get(value, value) for value in op.operands]
        yielded = list(ops.pop().operands) if ops and ops[-1].has_trait(Trait.TERMINATOR) else []
        for op in ops:
            before.insert_before(op)
        return yielded

    @property
    def context(self) -> Context:
        """That of the root. It is in force while `apply` runs the rules."""
        return self._root.context

    @in_own_context
    def apply(self, rules: Rules, *, limit: int | None = None) -> int:
        """Call the function for each op's name until nothing changes. Returns how often one did.

        A function edits the tree, or returns what `replace` should put in the op's place. It
        returns True if it has changed only attributes or types. It is an error to need more than
        `limit` rewrites: by default 20 for each op, and at least 1,000.
        """
        if limit is None:
            limit = max(1000, _REWRITES_PER_OP * sum(1 for _ in self._root.walk()))
        uses = self._uses
        count, before_this_pass, outer = 0, -1, uses.touched
        try:
            while count != before_this_pass:
                before_this_pass = count
                pending = uses.touched = list(self._root.walk())[::-1]
                while pending:
                    op = pending.pop()
                    if op.name in rules and self._holds(op) and self._rewrite(op, rules, uses):
                        count += 1
                        if count > limit:
                            raise op.error(f"is still being rewritten after {limit} rewrites")
        finally:
            uses.touched = outer
        return count

    def _holds(self, op: Operation | None) -> bool:
        root = self._root
        while op is not None and op is not root:
            block = op.parent  # this is `parent_op`, which would be a call for each level
            op = block.parent.parent if block and block.parent else None
        return op is not None

    def _rewrite(self, op: Operation, rules: Rules, uses: UseIndex) -> bool:
        changes, outcome = uses.changes, rules[op.name](op)
        is_replacement = isinstance(outcome, Operation | Value | list | tuple) and outcome is not op
        if is_replacement and op is not self._root and self._holds(op):
            self.replace(op, outcome)
        uses.catch_up()
        return outcome is True or changes != uses.changes

    def lookup(self, name: str | SymbolRefAttr, near: Operation | None = None) -> Operation | None:
        """The op that a symbol names, as seen from the op `near`, or else in the root."""
        reference = SymbolRefAttr(name) if isinstance(name, str) else name
        tables = SymbolTables()
        with benefit_of_the_doubt():
            return tables.lookup(near, reference) if near else tables.within(self._root, reference)

    def rename(self, symbol: Operation, name: str) -> None:
        """Give a symbol another name, and change every reference to it."""
        self._require(symbol)
        rename_symbol(symbol, name)
        self._uses.changes += 1

    def add_argument(
        self, function: Operation, type: Type, passed: Callable[[Operation], Value] | None = None
    ) -> Value | None:
        """Give a function a last argument, and return it unless the function has no body.

        `passed` gets each call, and gives the value that it is to pass.
        """
        supply = (lambda call: [passed(call)]) if passed else None
        return next(iter(self._function(function).change_arguments((), [type], supply)), None)

    def remove_argument(self, function: Operation, position: int) -> None:
        """Take an unused argument from a function, and from each call."""
        self._function(function).change_arguments([position])

    def add_result(
        self, function: Operation, returned: Value | Type | Callable[[Operation], Value]
    ) -> None:
        """Give a function and each call a last result.

        `returned` is the value, or gets each return op and gives its value. For a function that
        never returns, such as a declaration, it is the type.
        """
        edited = self._function(function)
        if isinstance(returned, Type):
            edited.change_results((), [returned])
            return
        values = {
            op: returned if isinstance(returned, Value) else returned(op)
            for op in returns_of(function)
        }
        if not values:
            raise function.error("never returns", hint="give the type of the result")
        edited.change_results((), [next(iter(values.values())).type], lambda op: [values[op]])

    def remove_result(self, function: Operation, position: int) -> None:
        """Take a result that no caller uses from a function, its returns and each call."""
        self._function(function).change_results([position])

    def remove_dead(self) -> int:
        """Remove unused ops that have no effects, and unused private symbols. Says how many."""
        return remove_dead(self._root)

    def _function(self, op: Operation) -> Function:
        if op is not self._root:
            self._require(op)
        self._uses.changes += 1
        return Function(op)

    def _anchor(self, before: Operation | None, after: Operation | None) -> Operation:
        anchor = before or after
        if anchor is None or (before and after):
            raise TypeError("give either `before` or `after`")
        self._require(anchor)
        return anchor

    def _require(self, op: Operation) -> None:
        if op is self._root or not self._holds(op):
            raise op.error("is not within the rewriter's root")


def _pass_location_on(old: Operation, new: Operation) -> None:
    if new.source is None and new.stated_location is None:
        new.copy_location_from(old)


def _as_list(values: Operation | Value | Sequence[Value]) -> list[Value]:
    if isinstance(values, Operation):
        return values.results
    listed = [values] if isinstance(values, Value) else list(values)
    if not all(isinstance(each, Value) for each in listed):
        raise TypeError("expected an Operation, a Value or a list of Values")
    return listed
