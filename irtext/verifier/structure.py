"""Walks an operation and applies every rule, in mlir-opt's order."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from contextlib import nullcontext
from operator import attrgetter
from typing import Final

from irtext.compiling import mypyc_attr
from irtext.core.declarations.definition import Check, OpDefinition
from irtext.core.interfaces import Trait, benefit_of_the_doubt, is_unknown
from irtext.core.tree.operations import Operation, Region, Signature, Value
from irtext.core.tree.rule_cache import with_fresh_findings
from irtext.core.tree.snapshots import snapshot_of
from irtext.core.tree.symbols import SymbolTables
from irtext.core.values.nesting import nesting_fault
from irtext.core.values.nodes import MAX_NESTING, TOO_DEEP, Node
from irtext.diagnostics import Diagnostic, Error
from irtext.syntax.memo import MEMOS_ARE_ON
from irtext.verifier.declared import (
    check_declared,
    check_declared_regions,
    check_dialect_attributes,
    check_implicit_terminators,
)
from irtext.verifier.dominance import Dominance, not_dominated
from irtext.verifier.edits import check_edits
from irtext.verifier.excuses import (
    has_unknown_neighbour,
    holds_without_unknown_ops,
    names_unknown_symbol,
)
from irtext.verifier.symbols import check_symbol, in_order_of_lookup, redefinitions

_type_of: Final = attrgetter("type")

_SHALLOW: Final = MAX_NESTING // 2
"""Values and regions that both nest no deeper than this are within the limit together."""


def verify_operation(
    op: Operation, *, just_parsed: bool = False, untouched: Sequence[Operation] = ()
) -> None:
    """Raise the first fault of each isolated op, such as a function, that has one.

    `untouched` are those of a module's snapshot, which Python code has put nothing into.
    """
    edited = [] if just_parsed else _edited_ops(op, untouched)
    for each in edited:
        each.signature = None
    for each in edited:
        check_edits(each)
    with benefit_of_the_doubt() if _any_is_foreign(edited) else nullcontext():
        with_fresh_findings(lambda: Verifier().verify_root(op))


def _edited_ops(root: Operation, untouched: Sequence[Operation]) -> list[Operation]:
    snapshot = snapshot_of(root) if untouched else None
    if snapshot is None or not snapshot.outline.is_verified:
        return list(root.walk())
    for op in untouched:
        snapshot.restore_signatures(op)
    passed_over = set(untouched)
    edited = [root]
    for op in root.body.operations:
        if op not in passed_over:
            edited += op.walk()
    return edited


def is_foreign(root: Operation) -> bool:
    """Whether it has ops from a text that was parsed with `allow_unknown`."""
    return _any_is_foreign(root.walk())


def _any_is_foreign(ops: Iterable[Operation]) -> bool:
    return any(source and source.allows_unknown for source in {op.source for op in ops})


@mypyc_attr(allow_interpreted_subclasses=True)
class Verifier:
    """Stops at the first fault. A subclass that overrides `_refuse` can go on."""

    def __init__(self) -> None:
        self._signatures: dict[tuple[object, ...], Signature] = {}
        self._sound: set[Signature] = set()
        """Those that have passed the rules on types and attributes."""
        self._settled: set[Signature] = set()
        """Those that are sound, and have no rule that depends on where the op stands."""
        self._sound_counts: set[object] = set()
        self._dominance = Dominance()
        self._tables = SymbolTables()
        self._depth = 0
        self._visible: set[Value] = set()
        """Values that certainly dominate the op at hand. Any other operand needs a closer look."""
        self._doubtful_users: list[tuple[Operation, Value]] = []
        self._symbol_users: list[Operation] = []

    def verify_root(self, op: Operation) -> None:
        # The outermost module does not count, as the text may leave it out.
        around = [op, *op.ancestors()]
        self._depth = len(around) - 1 - (around[-1].name == "builtin.module")
        self._verify_isolated(op)
        if op.parent:  # with no parent there is no table, as for a function that is being built
            self._check_symbol_uses(op)

    def _refuse(self, op: Operation, error: Error) -> None:
        raise error

    def _verify_isolated(self, op: Operation) -> None:
        outer = self._visible, self._doubtful_users, self._depth
        self._visible, self._doubtful_users = set(), []
        try:
            self._verify(op)
            if self._doubtful_users:
                self._check_doubtful_uses(op)
        finally:
            self._visible, self._doubtful_users, self._depth = outer

    def _verify(self, op: Operation) -> None:
        definition, signature = op.definition, op.signature or self._signature_of(op)
        is_new = signature not in self._sound or self._depth > _SHALLOW
        may_remember = not is_new or self._check_values(op)
        if definition is None:
            if may_remember:
                self._sound.add(signature)
                self._settled.add(signature)
            if op.regions:
                self._verify_regions(op)
            return
        if is_new:
            try:
                check_declared(op, definition, self._sound_counts)
            except Error as error:
                raise error.placed(*op.place) from None
        if op.regions:
            check_declared_regions(op, definition)
        if definition.parents:
            _check_parent(op, definition)
        if definition.is_terminator and op.parent and op.parent.operations[-1] is not op:
            raise op.error("must be the last operation in the parent block")
        if definition.is_symbol:
            check_symbol(op)
        if is_new or op.regions or op.successors:
            if definition.checks:
                _apply(definition.checks, op)
            if may_remember:
                self._sound.add(signature)
                if not definition.depends_on_context:
                    self._settled.add(signature)
        if definition.context_checks:
            _apply(definition.context_checks, op)
        if op.regions:
            self._verify_regions(op)
        if definition.symbol_checks:
            self._symbol_users.append(op)

    def _check_values(self, op: Operation) -> bool:
        """Rules on any op's types and attributes. Says if the verdict holds for its like too."""
        levels = 0
        for value in op.operand_list + op.results:
            if value.type.levels_within > levels:
                levels = value.type.levels_within
        for attribute in op.attribute_dict.values():
            if attribute.levels_within > levels:
                levels = attribute.levels_within
        if op.stated_properties is not None:
            levels = max(levels, op.stated_properties.levels_within)
        if self._depth + levels > MAX_NESTING:
            self._check_nesting(op)
        holds_for_its_like = not op.attribute_dict or check_dialect_attributes(op)
        return holds_for_its_like and levels <= _SHALLOW

    def _check_nesting(self, op: Operation) -> None:
        values: list[Node] = [*op.operand_types, *op.result_types, *op.attribute_dict.values()]
        if op.stated_properties is not None:
            values.append(op.stated_properties)
        if fault := nesting_fault(values, self._depth):
            raise op.error(fault, named=False)

    def _signature_of(self, op: Operation) -> Signature:
        definition = op.definition
        if not MEMOS_ARE_ON or (definition and (definition.is_symbol or not definition.is_cached)):
            return Signature()  # a symbol's name makes it unlike any other
        types = map(_type_of, op.operand_list + op.results)
        counts = len(op.results), len(op.regions), len(op.successors)
        key = (op.name, op.stated_properties, counts, *types, *op.attribute_dict.items())
        signature = self._signatures.get(key)
        if signature is None:
            signature = self._signatures[key] = Signature()
        if not op.regions and not op.successors:
            op.signature = signature
        return signature

    def _verify_regions(self, op: Operation) -> None:
        self._depth += 1
        if self._depth > MAX_NESTING:
            raise op.error(TOO_DEEP, named=False)
        is_table = op.definition and op.definition.is_symbol_table
        outer_symbol_users = self._symbol_users
        if is_table:
            self._symbol_users = []
        isolated: list[Operation] = []
        for region in op.regions:
            if region.blocks:
                self._verify_blocks(op, region, isolated)
        faults: list[Diagnostic] = []
        for child in isolated:
            try:
                self._verify_isolated(child)
            except Error as error:
                faults += error.diagnostics
        if faults:
            raise Error(faults)
        if op.definition:
            self._check_contents(op, op.definition)
        if is_table:
            for symbol, redefinition in redefinitions(op):
                self._refuse(symbol, redefinition)
            self._check_symbol_uses(op)
            self._symbol_users = outer_symbol_users
        self._depth -= 1

    def _check_contents(self, op: Operation, definition: OpDefinition) -> None:
        if definition.implicit_terminator:
            check_implicit_terminators(op, definition.implicit_terminator)
        if definition.region_checks:
            _apply(definition.region_checks, op)

    def _verify_blocks(self, owner: Operation, region: Region, isolated: list[Operation]) -> None:
        visible = self._visible
        needs_terminator = len(region.blocks) > 1 or (
            owner.definition and owner.definition.needs_terminators
        )
        settled = self._settled if self._depth <= _SHALLOW else ()
        entry_values: list[Value] = []
        for block in region.blocks:
            if needs_terminator and not block.operations:
                message = "empty block: expect at least a terminator"
                self._refuse(owner, owner.error(message, named=False))
                continue
            if block.operations and block.operations[-1].successors:
                self._check_branch(owner, region, block.operations[-1])
            defined = list(block.arguments)
            for argument in defined:
                is_deep = self._depth + argument.type.levels_within > MAX_NESTING
                if is_deep and (fault := nesting_fault([argument.type], self._depth)):
                    self._refuse(owner, owner.error(fault, named=False))
                    break
            visible.update(defined)
            for op in block.operations:
                if not visible.issuperset(op.operand_list):
                    self._doubtful_users += [(op, v) for v in op.operand_list if v not in visible]
                if op.signature in settled:
                    pass
                elif op.successors and op is not block.operations[-1]:
                    message = "operation with block successors must terminate its parent block"
                    self._refuse(op, op.error(message, named=False))
                elif op.regions and op.definition and op.definition.is_isolated:
                    isolated.append(op)
                else:
                    self._verify(op)
                for result in op.results:
                    visible.add(result)
                    defined.append(result)
            if needs_terminator and op.definition and not op.definition.is_terminator:
                self._refuse_as_last(op)
            if block is region.blocks[0]:
                entry_values = defined
            else:
                visible.difference_update(defined)
        visible.difference_update(entry_values)

    def _refuse_as_last(self, op: Operation) -> None:
        self._refuse(op, op.error(f"block with no terminator, has '{op.name}'", named=False))

    def _check_branch(self, owner: Operation, region: Region, branch: Operation) -> None:
        for successor in branch.successors:
            if successor is region.blocks[0]:
                message = "entry block of region may not have predecessors"
                self._refuse(owner, owner.error(message, named=False))
            elif successor.parent is not region:
                self._refuse(branch, branch.error("branching to block of a different region"))

    def _refuse_use(self, user: Operation, value: Value, error: Error) -> None:
        self._refuse(user, error)

    def _check_doubtful_uses(self, scope: Operation) -> None:
        is_isolated = scope.has_trait(Trait.ISOLATED_FROM_ABOVE)
        for user, value in self._doubtful_users:
            holder = value.block.parent_op if value.block else None
            if holder is not scope and (holder is None or scope not in list(holder.ancestors())):
                if not is_isolated:
                    continue  # only a part of a function is being verified
                error = user.error("using value defined outside the region")
                note = "required by region isolation constraints"
                self._refuse_use(user, value, error.with_note(note, *scope.place))
            elif not self._dominance.allows(value, user):
                self._refuse_use(user, value, not_dominated(user, value))

    def _check_symbol_uses(self, table: Operation) -> None:
        faults: dict[Operation, Error] = {}
        for op in self._symbol_users:
            try:
                for check in op.definition.symbol_checks if op.definition else ():
                    check(op, self._tables)
            except (Error, LookupError) as error:  # a symbol that is kept as text lacks its parts
                if has_unknown_neighbour(op) or names_unknown_symbol(op, self._tables):
                    continue
                if not isinstance(error, Error):
                    raise
                faults[op] = error
        for op in in_order_of_lookup(table) if faults else ():
            if op in faults:
                self._refuse(op, faults[op])


def _apply(checks: Sequence[Check], op: Operation) -> None:
    """A rule may build a type or a map that cannot exist, whose error has no position yet."""
    try:
        for check in checks:
            check(op)
    except Error as error:
        is_local = op.definition and op.definition.is_cached and checks is op.definition.checks
        is_excused = has_unknown_neighbour(op, outside=not is_local)
        if not (is_excused or holds_without_unknown_ops(checks, op)):
            raise error.placed(*op.place) from None
    except LookupError:  # a neighbour that is kept as text lacks its parts
        if not has_unknown_neighbour(op):
            raise


def _check_parent(op: Operation, definition: OpDefinition) -> None:
    parent, names = op.parent_op, definition.parents
    if parent is None or not (parent.name in names or is_unknown(parent)):
        wanted = f"to be one of '{', '.join(names)}'" if len(names) > 1 else f"'{names[0]}'"
        raise op.error(f"expects parent op {wanted}")
