"""Drops ops, and mends what used them."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from contextlib import suppress

from irtext.analysis.extract.structure import (
    is_implied,
    is_terminator,
    outermost,
    values_from_outside,
)
from irtext.analysis.reduce.stand_ins import StandIns
from irtext.analysis.regions import ops_in
from irtext.core.interfaces import Trait
from irtext.core.tree.operations import Operation, Value
from irtext.core.tree.symbols import symbol_name, visibility_of
from irtext.core.values.custom_syntax import UNKNOWN_TYPE
from irtext.core.values.nodes import Type
from irtext.diagnostics import Error
from irtext.rewriting.functions import Function, is_editable_function, returns_of, users_of_symbol
from irtext.rewriting.references import References


def ops_at(depth: int, module: Operation) -> list[Operation]:
    """Those that could go, so many regions deep."""
    ops = [module]
    for _ in range(depth):
        ops = [each for op in ops for each in ops_in(op) if not is_implied(each)]
    return [op for op in ops if not is_terminator(op)]


def drop(module: Operation, ops: Sequence[Operation], *, keeps_alive: bool = False) -> None:
    """Those stay that the rest cannot do without.

    With `keeps_alive`, what only they used is returned or made public, since a compiler would
    remove it before it came to the fault.
    """
    stand_ins = StandIns()
    going = _without_the_needed(module, outermost(ops), stand_ins)
    used = [value for value in values_from_outside(going) if value.defining_op]
    named = _named_within(going, References(module)) if keeps_alive else set()
    inside = {each for op in going for each in op.walk()}
    results = [value for op in going for value in op.results]
    stand_ins.replace([value for value in results if not inside.issuperset(value.users())])
    for op in reversed(going):
        op.detach()
    if keeps_alive:
        _return([value for value in used if not value.users()])
        for op in named - inside:
            is_defined = op.is_known and is_editable_function(op) and op.regions[0].blocks
            if is_defined and visibility_of(op) == "private" and not users_of_symbol(op):
                del op.attributes["sym_visibility"]


def _named_within(ops: Iterable[Operation], references: References) -> set[Operation]:
    return {symbol for op in ops for each in op.walk() for symbol in references.named_by(each)}


def _without_the_needed(
    module: Operation, ops: list[Operation], stand_ins: StandIns
) -> list[Operation]:
    top_of = {each: op for op in ops for each in op.walk()}
    references = References(module) if any(map(symbol_name, top_of)) else None
    going, pending = set(ops), [op for op in module.walk() if op not in top_of]
    while pending:
        op = pending.pop()
        needed: list[Operation | None] = [
            value.defining_op
            for value in op.operand_list
            if value.defining_op in going and not stand_ins.has_one_for(value)
        ]
        needed += [top_of.get(each) for each in (references.named_by(op) if references else ())]
        for each in needed:
            if each and each in going:
                going.remove(each)
                pending += each.walk()
    return [op for op in ops if op in going]


def _return(values: Iterable[Value]) -> None:
    by_function: dict[Operation, list[Value]] = {}
    for value in values:
        op = value.defining_op
        if (
            op
            and op.parent_op
            and value.type is not UNKNOWN_TYPE
            and not op.has_trait(Trait.CONSTANT)
        ):
            by_function.setdefault(op.parent_op, []).append(value)
    for function, found in by_function.items():
        with suppress(Error):  # it is no function, or cannot have more results
            _return_from(function, found)


def _return_from(function: Operation, values: list[Value]) -> None:
    ends = returns_of(function)
    if len(ends) == 1 and "gpu.kernel" not in function.attributes:
        seen = [value for value in values if value.block in (function.body, ends[0].parent)]
        Function(function).change_results((), [value.type for value in seen], lambda _: seen)


def ops_with_results(module: Operation) -> list[Operation]:
    ops = (op for op in module.walk() if op.results and not is_implied(op))
    return [op for op in ops if not op.has_trait(Trait.CONSTANT)]


def make_constants(module: Operation, ops: Sequence[Operation]) -> None:
    stand_ins = StandIns(prefers_constants=True)
    for op in outermost(ops):
        used = [value for value in op.results if value.users()]
        if all(map(stand_ins.has_one_for, used)):
            stand_ins.replace(used)
            op.detach()


def bypass(module: Operation, ops: Sequence[Operation], *, side: int) -> None:
    """The users of a result get the first or last operand of its type, which shortens a chain."""
    for op in reversed(outermost(ops)):
        alike = {
            result: [each for each in op.operands if each.type is result.type]
            for result in op.results
            if result.users() and result.type is not UNKNOWN_TYPE
        }
        if alike and all(alike.values()):
            for result, operands in alike.items():
                result.replace_uses_with(operands[side])
            if not any(result.users() for result in op.results):
                op.detach()


def ops_of_unknown_type(module: Operation) -> list[Operation]:
    return [op for op in module.walk() if op.result_types == [UNKNOWN_TYPE] and _last_type_in(op)]


def _last_type_in(op: Operation) -> Type | None:
    types = [each for each in (op.syntax.values if op.syntax else ()) if isinstance(each, Type)]
    return types[-1] if types else None


def drop_by_likely_type(module: Operation, ops: Sequence[Operation]) -> None:
    """Most ops end with their result's type. If this one does not, the user's tool refuses it."""
    for op in ops:
        op.result.type = _last_type_in(op) or UNKNOWN_TYPE
    drop(module, ops)
    for op in ops:
        op.result.type = UNKNOWN_TYPE
