"""Changes a function's arguments and results, together with its returns and its callers."""

from __future__ import annotations

from collections.abc import Callable, Collection, Sequence
from typing import Any

from attrs import evolve

from irtext.core.declarations.definition import OPERAND_SEGMENTS
from irtext.core.tree.operations import EDITS, Operation, Value
from irtext.core.tree.symbols import stated_attribute, symbol_name
from irtext.core.tree.uses import use_index_of
from irtext.core.values.attributes import ArrayAttr, DictionaryAttr, TypeAttr
from irtext.core.values.custom_syntax import UNKNOWN_TYPE
from irtext.core.values.elements import DenseArrayAttr
from irtext.core.values.nodes import Attribute, Type
from irtext.core.values.types import FunctionType
from irtext.dialects.common.functions import signature_of
from irtext.dialects.common.interfaces import FUNCTION_LIKE
from irtext.syntax.reading.values import ValueReader
from irtext.syntax.reading.whole_value import parse_value
from irtext.syntax.unknown.editing import FunctionText, with_returned

Supply = Callable[[Operation], Sequence[Value]]
"""Gives the values that a call is to pass, or a return is to return, beyond those that it has."""

_PASSED = ("callee_operands", "kernelOperands", "operands")
"""What calls name the operands that they pass on."""


def is_editable_function(op: Operation) -> bool:
    """Whether it is declared as one, or is written as functions are."""
    if op.definition:
        return FUNCTION_LIKE in op.interfaces
    if op.syntax:
        text = FunctionText.of(op.syntax) if op.regions else None
        return text is not None and len(text.arguments) == len(op.body.arguments)
    signature = getattr(stated_attribute(op, "function_type"), "value", None)
    return isinstance(signature, FunctionType) and len(op.regions) == 1 and bool(symbol_name(op))


def returns_of(function: Operation) -> list[Operation]:
    last = (block.operations[-1] for block in function.regions[0].blocks if block.operations)
    return [op for op in last if op.name.endswith(("return", ".output"))]


def users_of_symbol(symbol: Operation) -> list[Operation]:
    return list(use_index_of(symbol.parent).symbols.users_of(symbol)) if symbol.parent else []


class Function:
    """A change either raises `Error` before it has touched anything, or is made in full."""

    def __init__(self, op: Operation, *, with_callers: bool = True) -> None:
        if not is_editable_function(op):
            raise op.error("is not a function whose signature irtext can change")
        self.op = op
        self.calls = users_of_symbol(op) if with_callers else []
        self._entry = op.body if op.regions[0].blocks else None
        for call in self.calls:
            if not self._is_call(call):
                error = op.error(f"cannot change its signature while '{call.name}' refers to it")
                raise error.with_note("irtext cannot change this use", *call.place)

    @property
    def counts(self) -> tuple[int, int]:
        """How many arguments and results it has."""
        if self.op.syntax and (text := FunctionText.of(self.op.syntax)):
            return len(text.arguments), len(text.results)
        return len(self._signature.inputs), len(self._signature.results)

    @property
    def _signature(self) -> Any:
        return signature_of(self.op) if self.op.definition else self._stated_type

    @property
    def _stated_type(self) -> Any:
        return getattr(stated_attribute(self.op, "function_type"), "value", None)

    def _is_call(self, op: Operation) -> bool:
        group, inputs, results = _passed_by(op), *self.counts
        if group is None or getattr(self._stated_type, "is_variadic", False):
            return False
        return len(op.values(group)) == inputs and (
            "kernel" in op.attributes or len(op.results) == results
        )

    def change_arguments(
        self, dropped: Collection[int], added: Sequence[Type] = (), passed: Supply | None = None
    ) -> list[Value]:
        """Returns the new arguments, which follow the old ones. A declaration has none."""
        op, entry, count = self.op, self._entry, self.counts[0]
        kept = self._kept(dropped, count, "argument", added)
        for position in dropped if entry else ():
            for user in op.body.arguments[position].users():
                raise op.error(f"cannot lose argument #{position} while '{user.name}' uses it")
        extra = {call: _supplied(passed, call, added) for call in self.calls}
        new = [Value(each, entry) for each in added] if entry else []
        if op.syntax and (text := FunctionText.of(op.syntax)):
            op.properties = text.with_arguments(kept, len(added))
        else:
            old = self._signature
            self._set_type([*(old.inputs[at] for at in kept), *added], old.results)
        if entry:  # a kernel's buffers are further arguments of its body
            entry.arguments[:count] = [*(entry.arguments[at] for at in kept), *new]
        for call, values in extra.items():
            _pass(call, kept, values)
        self._change_attributes("arg_attrs", kept, len(added))
        return new

    def change_results(
        self, dropped: Collection[int], added: Sequence[Type] = (), returned: Supply | None = None
    ) -> None:
        op = self.op
        kept = self._kept(dropped, self.counts[1], "result", added)
        for call in self.calls:
            if "kernel" in call.attributes:
                raise op.error("is a kernel, which has no results")
            for user in (user for at in dropped for user in call.results[at].users()):
                raise op.error(f"cannot lose a result that '{user.name}' uses")
        extra = {each: _supplied(returned, each, added) for each in returns_of(op)}
        texts = {it: with_returned(it.syntax, kept, added) for it in extra if it.syntax}
        for each in extra:
            if len(each.operands) != self.counts[1] or texts.get(each, each) is None:
                raise each.error("is not written as a return of the function's results")
        if op.syntax and (text := FunctionText.of(op.syntax)):
            op.properties = text.with_results(kept, added)
        else:
            old = self._signature
            self._set_type(old.inputs, [*(old.results[at] for at in kept), *added])
        for each, values in extra.items():
            each.operands = [*(each.operands[at] for at in kept), *values]
            each.properties = texts.get(each, each.properties)
        for call in self.calls:
            call.results = [*(call.results[at] for at in kept), *(Value(it, call) for it in added)]
        self._change_attributes("res_attrs", kept, len(added))

    def _kept(
        self, dropped: Collection[int], count: int, noun: str, added: Sequence[Type]
    ) -> list[int]:
        for position in dropped:
            if not 0 <= position < count:
                raise self.op.error(f"has no {noun} #{position}")
        if not all(isinstance(each, Type) for each in added):
            raise TypeError("expected a Type")
        if UNKNOWN_TYPE in added:
            raise self.op.error(f"needs the type of its new {noun}, which no known op has spelled")
        return sorted({*range(count)} - {*dropped})

    def _set_type(self, inputs: Sequence[Type], results: Sequence[Type]) -> None:
        new: Type = FunctionType(inputs, results)
        if not isinstance(old := self._stated_type, FunctionType):
            if len(results) > 1:
                raise self.op.error("cannot have more than one result")
            result = results[0] if results else parse_value("!llvm.void", False, ValueReader.type)
            new = evolve(old, result=result, inputs=inputs)
        _state(self.op, "function_type", TypeAttr(new))

    def _change_attributes(self, name: str, kept: Sequence[int], added: int) -> None:
        EDITS.count += 1
        for op in (self.op, *self.calls):
            if isinstance(old := stated_attribute(op, name), ArrayAttr):
                old_slots = dict(enumerate(old.items))
                slots = [old_slots.get(at, DictionaryAttr()) for at in (*kept, *[-1] * added)]
                _state(op, name, ArrayAttr(slots) if {*slots} - {DictionaryAttr()} else None)


def _supplied(supply: Supply | None, op: Operation, types: Sequence[Type]) -> Sequence[Value]:
    values = supply(op) if supply else []
    if [getattr(each, "type", None) for each in values] != list(types):
        raise op.error(f"needs a value of type '{', '.join(map(str, types))}'")
    return values


def _passed_by(op: Operation) -> str | None:
    if op.definition is None or op.attributes.keys().isdisjoint(("callee", "kernel")):
        return None
    return next((name for name in _PASSED if name in op.definition.operands), None)


def _pass(call: Operation, kept: Sequence[int], added: Sequence[Value]) -> None:
    group, definition = _passed_by(call), call.definition
    assert group and definition
    groups = dict(definition.operand_groups.share_out(call.operands, call.attributes))
    groups[group] = [*(groups[group][at] for at in kept), *added]
    call.operands = [value for values in groups.values() for value in values]
    if isinstance(sizes := call.attributes.get(OPERAND_SEGMENTS), DenseArrayAttr):
        call.attributes[OPERAND_SEGMENTS] = evolve(sizes, items=map(len, groups.values()))


def _state(op: Operation, name: str, value: Attribute | None) -> None:
    properties = dict(op.properties.entries) if isinstance(op.properties, DictionaryAttr) else {}
    holder = properties if name in properties else op.attributes
    if value is None:
        del holder[name]
    else:
        holder[name] = value
    if holder is properties:
        op.properties = DictionaryAttr(properties.items())
