"""Makes a declared op from its named parts."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from functools import cache, lru_cache
from typing import Any

from irtext.ir.attributes import StringAttr, TypeAttr
from irtext.ir.constraints import Arity
from irtext.ir.definition import OpDefinition
from irtext.ir.explaining import definition_named
from irtext.ir.nodes import Attribute, Type
from irtext.ir.operations import Block, Operation, Region, Value
from irtext.ir.parts import Parts
from irtext.ir.registry import find_op
from irtext.ir.types import FunctionType


def build(name: str, /, **parts: Any) -> Operation:
    """A declared op from its parts by name: `build("arith.cmpf", predicate="olt", lhs=a, rhs=b)`.

    Give values for operands, types for results, attributes or Python values, regions, and blocks
    for successors; a list where the op takes several. What follows from the other parts may be
    left out: result types, defaults, implicit terminators, and bodies such as `linalg.matmul`'s.
    """
    definition = find_op(name) or definition_named(name)
    if tuple(parts) == _plain_operands(definition):
        operands = parts.values()
        types = [each.type for each in operands if each.__class__ is Value]
        if len(types) == len(parts):
            results, attributes = _plain_outcome(definition, *types)
            return Operation(name, operands, results, attributes, definition=definition)
    return Parts(definition, parts).finish()


@cache
def _plain_operands(definition: OpDefinition) -> tuple[str, ...] | None:
    """The op's operands, if their types alone decide the rest of an op that is given no more."""
    is_flat = not (definition.regions or definition.successors or definition.complete)
    is_single = all(each.arity is Arity.ONE for each in definition.operands.values())
    return tuple(definition.operands) if is_flat and is_single and definition.is_cached else None


@lru_cache(1024)
def _plain_outcome(
    definition: OpDefinition, *types: Type
) -> tuple[Sequence[Type], Mapping[str, Attribute]]:
    operands = dict(zip(definition.operands, Block(types).arguments, strict=True))
    op = Parts(definition, operands).finish()
    return op.result_types, op.attributes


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
