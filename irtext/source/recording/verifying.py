"""Verifies what was read, and goes on after a fault without reporting what follows from it."""

from __future__ import annotations

from collections.abc import Iterator

from irtext.core.declarations.definition import OpDefinition
from irtext.core.interfaces import benefit_of_the_doubt
from irtext.core.tree.operations import Block, Operation, Value
from irtext.core.tree.rule_cache import with_fresh_findings
from irtext.diagnostics import Diagnostic, Error
from irtext.source.recording.dumps import is_an_inner_op, names_a_missing_symbol
from irtext.source.recording.record import Record, Status
from irtext.source.recording.scopes import BROKEN_OP
from irtext.verifier.structure import Verifier


def verify_record(record: Record) -> tuple[list[Diagnostic], set[Operation]]:
    """The faults, and the ops that are not known to obey their own rules."""
    verifier = _RecoveringVerifier(record)
    try:
        with benefit_of_the_doubt():
            with_fresh_findings(lambda: verifier.verify_root(record.module))
    finally:
        for op, (name, definition) in verifier.disguised.items():
            op.name, op.definition = name, definition
    return verifier.faults, verifier.unsound


class _RecoveringVerifier(Verifier):
    """To the rules of all other ops, one that is at fault becomes an unknown one."""

    def __init__(self, record: Record) -> None:
        super().__init__()
        self.faults: list[Diagnostic] = []
        self.unsound: set[Operation] = set()
        self.disguised: dict[Operation, tuple[str, OpDefinition | None]] = {}
        """The name and the definition to give back to each such op."""
        self._source = record.source
        self._excused = {*record.doubtful, *_next_to_broken_ops(record)}
        self._broken = {op.operation for op in record.ops if op.status is Status.BROKEN}
        self._holders_of_faults = {op.parent_op for op in self._broken}
        self._mistyped = record.mistyped
        self._misplaced_values: set[Value] = set()
        self._ended_early: set[Block | None] = set()
        self._lacks_parents = is_an_inner_op(record)
        if self._lacks_parents:
            self._disguise(record.module)

    def _disguise(self, op: Operation) -> None:
        self.disguised[op] = op.name, op.definition
        op.name, op.definition, op.signature = BROKEN_OP, None, None

    def _refuse(self, op: Operation, error: Error) -> None:
        self.unsound.add(op)
        if self._lacks_parents and names_a_missing_symbol(op, self._tables):
            return
        if op not in self._excused:
            self._excused.add(op)
            self.faults += error.placed(self._source, op.offset).diagnostics

    def _refuse_by_own_rules(self, op: Operation, error: Error) -> None:
        parent, is_terminator = op.parent_op, op.definition and op.definition.is_terminator
        ends_a_faulty_op = is_terminator and (parent in self.disguised or parent in self._broken)
        if ends_a_faulty_op or op in self._mistyped:
            self.unsound.add(op)
        else:
            self._refuse(op, error)

    def _verify(self, op: Operation) -> None:
        depth = self._depth
        try:
            super()._verify(op)
        except Error as error:
            self._refuse_by_own_rules(op, error)
            if op.definition and op.definition.is_terminator:
                self._ended_early.add(op.parent)
            self._holders_of_faults.add(op.parent_op)
            self._disguise(op)
            is_too_deep, self._depth = self._depth != depth, depth
            if op.regions and not is_too_deep:
                self._verify_within(op)

    def _verify_within(self, op: Operation) -> None:
        depth = self._depth
        try:
            self._verify_regions(op)
        except Error:  # it is nested too deep as well
            self._depth = depth

    def _check_contents(self, op: Operation, definition: OpDefinition) -> None:
        if op in self._holders_of_faults or op in self.unsound:
            self.unsound.add(op)  # these rules rely on those of the ops within
            return
        try:
            super()._check_contents(op, definition)
        except Error as error:
            self._refuse_by_own_rules(op, error)
            self._holders_of_faults.add(op.parent_op)

    def _check_symbol_uses(self, table: Operation) -> None:
        """These rules come last, and may rely on all the others of an op and its regions."""
        self._symbol_users = [op for op in self._symbol_users if op not in self.unsound]
        super()._check_symbol_uses(table)

    def _refuse_as_last(self, op: Operation) -> None:
        self._holders_of_faults.add(op.parent_op)
        if op.parent not in self._ended_early:
            super()._refuse_as_last(op)

    def _refuse_use(self, user: Operation, value: Value, error: Error) -> None:
        """A value that is in no block is undeclared, which the reader has said."""
        if value.block and value not in self._misplaced_values:
            self._misplaced_values.add(value)
            self.faults += error.diagnostics


def _next_to_broken_ops(record: Record) -> Iterator[Operation]:
    """The ops whose rules may fail only because of what could not be read."""
    written = {op.operation: op for op in record.ops}
    blocks = {op.operation.parent for op in record.ops if op.status is Status.BROKEN}
    for block in filter(None, blocks):
        own = [written[op] for op in block.operations if op in written]
        implied = [op for op in block.operations if op not in written]
        for before, op in zip([None, *own], own, strict=False):
            if op.status is Status.BROKEN:
                yield op.operation
                definition = before and before.operation.definition
                if before and (not op.name or (definition and definition.is_terminator)):
                    yield before.operation
        if own[-1].status is Status.BROKEN:
            yield from filter(None, [*implied, block.parent_op])
