"""Gives the users of a value that is to go something else: an argument or a constant."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress

from irtext.analysis.regions import owner_of
from irtext.building.ops import build
from irtext.core.interfaces import Trait
from irtext.core.tree.operations import Operation, Value
from irtext.core.values.attributes import FloatAttr, IntegerAttr
from irtext.core.values.custom_syntax import UNKNOWN_TYPE
from irtext.core.values.elements import DenseElementsAttr, element_size
from irtext.core.values.nodes import Attribute, Type
from irtext.core.values.types import (
    FloatType,
    IndexType,
    IntegerType,
    RankedType,
    TensorType,
    VectorType,
)
from irtext.diagnostics import Error
from irtext.rewriting.functions import Function, is_editable_function, users_of_symbol

_MOST_CALLERS = 50
"""A new argument is passed down through at most so many functions."""


def zeros(type_: Type) -> Attribute | None:
    if isinstance(type_, IntegerType | IndexType):
        return IntegerAttr(0, type_)
    with suppress(Error):  # it has a dynamic size, or no numbers
        if isinstance(type_, FloatType):
            return FloatAttr(0, type_)
        if isinstance(type_, VectorType | TensorType) and not getattr(type_, "encoding", None):
            return splat_of(type_, b"")
    return None


def splat_of(type_: RankedType, data: bytes | memoryview) -> DenseElementsAttr:
    """Of the first element in this data, or of zero."""
    size = element_size(type_)
    return DenseElementsAttr(type_, bytes(data[:size]).ljust(size, b"\0"))


def constant_for(value: Value) -> Operation | None:
    """In the dialect of the op that it replaces if that can be, since a tool may know no other."""
    owner, data = owner_of(value), zeros(value.type)
    dialect = owner.dialect if owner else ""
    with suppress(Error):
        if dialect == "llvm":
            return build("llvm.mlir.zero", res=value.type)
        if data and dialect in ("stablehlo", "chlo", "sdy") and isinstance(value.type, TensorType):
            return build("stablehlo.constant", value=data, output=value.type)
        return build("arith.constant", value=data, result=value.type) if data else None
    return None


class StandIns:
    """For the values of one module, as it is before an edit."""

    def __init__(self, *, prefers_constants: bool = False) -> None:
        self._prefers_constants = prefers_constants
        self._functions: dict[Operation, Operation | None] = {}
        self._constants: dict[Value, Operation | None] = {}

    def has_one_for(self, value: Value) -> bool:
        if value.type is UNKNOWN_TYPE:
            return False
        return bool(self._function_for(value) or self._constant_for(value))

    def replace(self, values: Sequence[Value]) -> None:
        by_function: dict[Operation, list[Value]] = {}
        for value in values:
            function = self._function_for(value)
            is_constant = not function or self._prefers_constants
            if is_constant and (constant := self._constant_for(value)):
                _anchor_of(value).insert_before(constant)
                value.replace_uses_with(constant.result)
            elif function and value.type is not UNKNOWN_TYPE:
                by_function.setdefault(function, []).append(value)
            else:
                raise Error("nothing can stand in for this value")
        for function, olds in by_function.items():
            arguments = _new_arguments(function, [each.type for each in olds])
            for old, new in zip(olds, arguments, strict=True):
                old.replace_uses_with(new)

    def _constant_for(self, value: Value) -> Operation | None:
        if value not in self._constants:
            self._constants[value] = constant_for(value)
        return self._constants[value]

    def _function_for(self, value: Value) -> Operation | None:
        holder = value.block.parent_op if value.block else None
        if holder and holder not in self._functions:
            function = _function_seen_from(holder)
            can_change = function and _may_take_arguments(function, [])
            self._functions[holder] = function if can_change else None
        return self._functions[holder] if holder else None


def _anchor_of(value: Value) -> Operation:
    assert value.block
    return value.defining_op or value.block.operations[0]


def _function_seen_from(holder: Operation | None) -> Operation | None:
    """The one whose arguments can be used in this op. An undeclared op may be isolated."""
    while holder and not is_editable_function(holder):
        if not holder.is_known or holder.has_trait(Trait.ISOLATED_FROM_ABOVE):
            return None
        holder = holder.parent_op
    return holder


def _may_take_arguments(function: Operation, visited: list[Operation]) -> bool:
    visited.append(function)
    try:
        callers = [_function_seen_from(call.parent_op) for call in Function(function).calls]
    except Error:
        return False
    return len(visited) <= _MOST_CALLERS and all(
        each and _may_take_arguments(each, visited) for each in dict.fromkeys(callers)
    )


def _new_arguments(function: Operation, types: list[Type]) -> list[Value]:
    """Its callers take them as arguments too, and pass them on."""
    callers = {call: _function_seen_from(call.parent_op) for call in users_of_symbol(function)}
    given = {each: _new_arguments(each, types) for each in dict.fromkeys(callers.values()) if each}
    passed = {call: given[caller] for call, caller in callers.items() if caller}
    return Function(function).change_arguments((), types, passed.__getitem__)
