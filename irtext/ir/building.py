"""Makes a declared op from its named parts."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import Any

from irtext.diagnostics import Error
from irtext.ir.attributes import StringAttr, TypeAttr
from irtext.ir.completion import assemble
from irtext.ir.constraints import Arity
from irtext.ir.nodes import Attribute, Type
from irtext.ir.operations import Block, Operation, Region, Value
from irtext.ir.registry import find_op
from irtext.ir.types import FunctionType


def build(name: str, /, **parts: Any) -> Operation:
    """A declared op from its parts by name: `build("arith.addi", lhs=a, rhs=b)`.

    Give values for operands, types for results, attributes, regions, and blocks for successors; a
    list where the op takes several. What the custom form implies may be left out: result types,
    defaults, implicit terminators, and bodies such as that of `linalg.matmul`.
    """
    definition = find_op(name)
    if definition is None:
        raise Error(f"no op named '{name}' is declared", hint="Operation() makes any op")

    def take(names: Iterable[str], kind: type) -> dict[str, list[Any]]:
        groups = {each: parts.pop(each) for each in names if each in parts}
        return {each: _group(name, each, given, kind) for each, given in groups.items()}

    operands = take(definition.operands, Value)
    types: dict[str, Sequence[Type]] = dict(take(definition.results, Type))
    attributes = {key: value for key, (value,) in take(definition.attributes, Attribute).items()}
    regions = take(definition.regions, Region)
    successors = [block for group in take(definition.successors, Block).values() for block in group]
    if parts:
        known = [*definition.operands, *definition.results, *definition.attributes]
        known += [*definition.regions, *definition.successors]
        raise Error(f"'{name}' has no part named '{next(iter(parts))}'", hint=", ".join(known))
    types.update((each, [value.type for value in group]) for each, group in operands.items())
    definition.complete_types(types, operands, {**definition.defaults, **attributes})
    for declared, given in ((definition.operands, operands), (definition.results, types)):
        for each, constraint in declared.items():
            if constraint.arity is Arity.ONE and len(given.get(each, ())) != 1:
                raise Error(f"'{name}' needs one '{each}'")
    values = [value for each in definition.operands for value in operands.get(each, ())]
    return assemble(definition, values, operands, types, attributes, regions, successors)


def _group(op_name: str, name: str, given: Any, kind: type) -> list[Any]:
    group = list(given) if isinstance(given, list | tuple) and kind is not Attribute else [given]
    if not all(isinstance(member, kind) for member in group):
        raise TypeError(f"'{name}' of '{op_name}' takes {kind.__name__}, not {given!r}")
    return group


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
