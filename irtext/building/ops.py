"""Makes a declared op from its named parts."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import Any

from irtext.building.descriptions import definition_named
from irtext.building.parts import Parts
from irtext.core.context.registry import DEFAULT_CONTEXT, Context, current_context, find_op
from irtext.core.declarations.definition import OpDefinition
from irtext.core.tree.operations import Block, Operation, Region, Value
from irtext.core.values.attributes import StringAttr, TypeAttr
from irtext.core.values.nodes import Attribute, Type
from irtext.core.values.types import FunctionType

_SEVERAL = (list, tuple)


def build(name: str, /, **parts: Any) -> Operation:
    """A declared op from its parts by name: `build("arith.cmpf", predicate="olt", lhs=a, rhs=b)`.

    Give values for operands, types for results, attributes or Python values, regions, and blocks
    for successors; a list where the op takes several. What follows from the other parts may be
    left out: result types, defaults, implicit terminators, and bodies such as `linalg.matmul`'s.
    The op is looked up in `context=`, or else in the context of its operands.
    """
    is_given = isinstance(parts.get("context"), Context)  # an op may have a part of that name
    context = parts.pop("context") if is_given else _context_of(parts.values())
    if context is current_context():  # only quicker
        op = _build(name, parts)
    else:
        with context.in_force():
            op = _build(name, parts)
    op.context = context
    return op


def _context_of(parts: Iterable[Any]) -> Context:
    for part in parts if current_context() is DEFAULT_CONTEXT else ():
        value = part[0] if isinstance(part, _SEVERAL) and part else part
        if isinstance(value, Value):
            op = value.owner.parent_op if isinstance(value.owner, Block) else value.owner
            if op and (context := op.context) is not DEFAULT_CONTEXT:
                return context
    return current_context()


def _build(name: str, parts: dict[str, Any]) -> Operation:
    definition = find_op(name) or definition_named(name)
    operands = []
    shown: list[Type | Attribute | str] = []
    for part in parts.values():
        if part.__class__ is Value:
            operands.append(part)
            shown.append(part.type)
        elif isinstance(part, str | Attribute):
            shown.append(part)
        else:
            break
    else:
        if outcome := _outcome(current_context(), definition, tuple(parts), tuple(shown)):
            op = Operation(name, operands, outcome[0], definition=definition)
            op.attribute_dict = outcome[1]  # `op.attributes` gives each op its own
            return op
    return Parts(definition, parts).finish()


@lru_cache(1024)
def _outcome(
    context: Context,
    definition: OpDefinition,
    names: tuple[str, ...],
    shown: tuple[Type | Attribute | str, ...],
) -> tuple[Sequence[Type], dict[str, Attribute]] | None:
    """The result types and attributes of every op with such parts; None if they may differ.

    `shown` has the type of each operand, and each other part itself. What a text among them means
    depends on the `context`.
    """
    looks_further = definition.context_checks or definition.implied_results
    has_more = definition.regions or definition.successors or definition.complete
    operands = [name for name, each in zip(names, shown, strict=True) if isinstance(each, Type)]
    if looks_further or has_more or not definition.is_cached or operands != [*definition.operands]:
        return None
    parts = [Block([each]).arguments[0] if isinstance(each, Type) else each for each in shown]
    op = Parts(definition, dict(zip(names, parts, strict=True))).finish()
    return op.result_types, dict(op.attribute_dict)


def build_module(operations: Iterable[Operation] = ()) -> Operation:
    """A `builtin.module` that holds these operations."""
    module = Operation("builtin.module", regions=[Region([Block()])])
    for op in operations:
        module.body.append(op)
    return module


def build_function(name: str, inputs: Iterable[Type], results: Iterable[Type]) -> Operation:
    """A `func.func` whose `body` has the arguments and awaits its operations."""
    signature = FunctionType(inputs, results)
    attributes = {"sym_name": StringAttr(name), "function_type": TypeAttr(signature)}
    return Operation("func.func", (), (), attributes, [Region([Block(signature.inputs)])])
