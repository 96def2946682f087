"""Walks an operation and applies every rule, in mlir-opt's order."""

from __future__ import annotations

from collections.abc import Sequence
from operator import attrgetter

from irtext.diagnostics import Diagnostic, Error
from irtext.ir.definition import Check, OpDefinition, Trait
from irtext.ir.findings import with_fresh_findings
from irtext.ir.operations import Operation, Region, Signature, Value
from irtext.ir.symbols import SymbolTables
from irtext.syntax.cursor import MAX_NESTING
from irtext.verifier.declared import (
    check_declared,
    check_declared_regions,
    check_dialect_attributes,
    check_implicit_terminators,
)
from irtext.verifier.dominance import Dominance
from irtext.verifier.symbols import check_names_are_unique, check_symbol, in_order_of_lookup

_type_of = attrgetter("type")


def verify_operation(op: Operation, *, just_parsed: bool = False) -> None:
    """Raise the first fault of each isolated op, such as a function, that has one."""
    if not just_parsed:
        # Printing an op also names the values around it, so their signatures must go too.
        for each in op.scope.walk():
            each.signature = None
    with_fresh_findings(lambda: _Verifier().verify_root(op))


class _Verifier:
    def __init__(self) -> None:
        self._signatures: dict[tuple[object, ...], Signature] = {}
        self._dominance = Dominance()
        self._tables = SymbolTables()
        self._depth = 0
        self._visible: set[Value] = set()
        """Values that certainly dominate the op at hand. Any other operand needs a closer look."""
        self._doubtful_users: list[tuple[Operation, Value]] = []
        self._symbol_users: list[Operation] = []

    def verify_root(self, op: Operation) -> None:
        self._verify_isolated(op)
        if op.parent:  # with no parent there is no table, as for a function that is being built
            self._check_symbol_uses(op)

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
        is_new = not signature.is_sound
        if is_new and op.attributes:
            check_dialect_attributes(op)
        if definition is None:
            signature.is_sound = signature.is_settled = True
            if op.regions:
                self._verify_regions(op)
            return
        if is_new:
            try:
                check_declared(op, definition)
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
            _apply(definition.checks, op)
            signature.is_sound = True
            signature.is_settled = not definition.depends_on_context
        if definition.context_checks:
            _apply(definition.context_checks, op)
        if op.regions:
            self._verify_regions(op)
        if definition.symbol_checks:
            self._symbol_users.append(op)

    def _signature_of(self, op: Operation) -> Signature:
        if op.definition and op.definition.is_symbol:
            return Signature(op.definition)  # its name makes it unlike any other
        types = map(_type_of, op.operands + op.results)
        counts = len(op.results), len(op.regions), len(op.successors)
        key = (op.name, op.properties, counts, *types, *op.attributes.items())
        signature = self._signatures.get(key)
        if signature is None:
            signature = self._signatures[key] = Signature(op.definition)
        if not op.regions and not op.successors:
            op.signature = signature
        return signature

    def _verify_regions(self, op: Operation) -> None:
        self._depth += 1
        if self._depth > MAX_NESTING + 1:  # the implicit module is one more
            raise op.error(f"nesting is deeper than the limit of {MAX_NESTING} levels", named=False)
        is_table = op.definition and op.definition.is_symbol_table
        outer_symbol_users = self._symbol_users
        if is_table:
            self._symbol_users = []
        isolated: list[Operation] = []
        for region in op.regions:
            self._verify_blocks(op, region, isolated)
        faults: list[Diagnostic] = []
        for child in isolated:
            try:
                self._verify_isolated(child)
            except Error as error:
                faults += error.diagnostics
        if faults:
            raise Error(faults)
        if op.definition and op.definition.implicit_terminator:
            check_implicit_terminators(op, op.definition.implicit_terminator)
        if op.definition:
            _apply(op.definition.region_checks, op)
        if is_table:
            check_names_are_unique(op)
            self._check_symbol_uses(op)
            self._symbol_users = outer_symbol_users
        self._depth -= 1

    def _verify_blocks(self, owner: Operation, region: Region, isolated: list[Operation]) -> None:
        visible = self._visible
        needs_terminator = len(region.blocks) > 1 or (
            owner.definition and owner.definition.needs_terminators
        )
        entry_values: list[Value] = []
        for block in region.blocks:
            if needs_terminator and not block.operations:
                raise owner.error("empty block: expect at least a terminator", named=False)
            if block.operations and block.operations[-1].successors:
                _check_branch(owner, region, block.operations[-1])
            defined = list(block.arguments)
            visible.update(defined)
            for op in block.operations:
                if not visible.issuperset(op.operands):
                    self._doubtful_users += [(op, v) for v in op.operands if v not in visible]
                if op.signature and op.signature.is_settled:
                    pass
                elif op.successors and op is not block.operations[-1]:
                    message = "operation with block successors must terminate its parent block"
                    raise op.error(message, named=False)
                elif op.regions and op.definition and op.definition.is_isolated:
                    isolated.append(op)
                else:
                    self._verify(op)
                for result in op.results:
                    visible.add(result)
                    defined.append(result)
            if needs_terminator and op.definition and not op.definition.is_terminator:
                raise op.error(f"block with no terminator, has '{op.name}'", named=False)
            if block is region.blocks[0]:
                entry_values = defined
            else:
                visible.difference_update(defined)
        visible.difference_update(entry_values)

    def _check_doubtful_uses(self, scope: Operation) -> None:
        is_isolated = scope.has_trait(Trait.ISOLATED_FROM_ABOVE)
        for user, value in self._doubtful_users:
            holder = value.block.parent_op if value.block else None
            if holder is not scope and (holder is None or scope not in holder.ancestors()):
                if not is_isolated:
                    continue  # only a part of a function is being verified
                error = user.error("using value defined outside the region")
                note = "required by region isolation constraints"
                raise error.with_note(note, *scope.place)
            if not self._dominance.allows(value, user):
                raise _not_dominated(user, value)

    def _check_symbol_uses(self, table: Operation) -> None:
        faults: dict[Operation, Error] = {}
        for op in self._symbol_users:
            try:
                for check in op.definition.symbol_checks if op.definition else ():
                    check(op, self._tables)
            except Error as error:
                faults[op] = error
        if faults:
            raise next(faults[op] for op in in_order_of_lookup(table) if op in faults)


def _apply(checks: Sequence[Check], op: Operation) -> None:
    """A rule may build a type or a map that cannot exist, whose error has no position yet."""
    try:
        for check in checks:
            check(op)
    except Error as error:
        raise error.placed(*op.place) from None


def _check_parent(op: Operation, definition: OpDefinition) -> None:
    parent, names = op.parent_op, definition.parents
    if parent is None or not (parent.name in names or parent.is_foreign):
        wanted = f"to be one of '{', '.join(names)}'" if len(names) > 1 else f"'{names[0]}'"
        raise op.error(f"expects parent op {wanted}")


def _check_branch(owner: Operation, region: Region, branch: Operation) -> None:
    for successor in branch.successors:
        if successor is region.blocks[0]:
            raise owner.error("entry block of region may not have predecessors", named=False)
        if successor.parent is not region:
            raise branch.error("branching to block of a different region")


def _not_dominated(user: Operation, value: Value) -> Error:
    position = user.operands.index(value)
    error = user.error(f"operand #{position} does not dominate this use", named=False)
    home, op = value.block, value.defining_op
    if home is user.parent:
        place = "in the same block"
    elif home and user.parent and home.parent is user.parent.parent:
        place = "in the same region"
    elif home and any(
        each.parent and each.parent.parent is home.parent for each in user.ancestors()
    ):
        place = "in a parent region"
    elif home and (holder := home.parent_op) and user.parent_op in [*holder.ancestors()]:
        place = "in a child region"
    else:
        place = "neither in a parent nor in a child region"
    if op:
        return error.with_note(f"operand defined here (op {place})", *op.place)
    number = home.parent.blocks.index(home) if home and home.parent else 0
    anchor = home.operations[0] if home and home.operations else user
    note = f"operand defined as a block argument (block #{number} {place})"
    return error.with_note(note, *anchor.place)
