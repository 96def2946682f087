"""Makes a declared op from its named parts, for the parser and for Python code alike."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, TypeVar

from irtext.diagnostics import Error
from irtext.ir.attributes import StringAttr, TypeAttr
from irtext.ir.constraints import Arity
from irtext.ir.definition import OpDefinition
from irtext.ir.elements import DenseArrayAttr
from irtext.ir.nodes import Attribute, Type
from irtext.ir.operations import Block, Operation, Region, Value
from irtext.ir.registry import find_op
from irtext.ir.types import FunctionType, i32

T = TypeVar("T")


def lay_out(
    definition: OpDefinition,
    operands: Mapping[str, Sequence[T]],
    types: Mapping[str, Sequence[Type]],
    attributes: dict[str, Attribute],
    regions: Mapping[str, Sequence[Region]],
) -> tuple[list[T], list[Type], list[Region]]:
    """The operands, result types and regions in declared order. Adds any segment sizes needed."""
    all_operands: list[T] = []
    for name in definition.operands:
        if name in operands:
            all_operands += operands[name]
    result_types: list[Type] = []
    for name in definition.results:
        if name in types:
            result_types += types[name]
    if segments := definition.operand_groups.segments:
        sizes = [len(operands.get(name, ())) for name in definition.operands]
        attributes[segments] = DenseArrayAttr(i32, tuple(sizes))
    if segments := definition.result_groups.segments:
        sizes = [len(types.get(name, ())) for name in definition.results]
        attributes[segments] = DenseArrayAttr(i32, tuple(sizes))
    all_regions: list[Region] = []
    for name, constraint, _ in definition.region_spans:
        if name in regions:
            all_regions += regions[name]
        elif constraint.arity is Arity.ONE:
            all_regions.append(Region())
    return all_operands, result_types, all_regions


def build(name: str, /, **parts: Any) -> Operation:
    """A declared op from its parts by name: `build("arith.addi", lhs=a, rhs=b)`.

    Give values for operands, types for results, attributes, regions, and blocks for successors; a
    list where the op takes several. Result types that follow from the rest may be left out.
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
    values, result_types, all_regions = lay_out(definition, operands, types, attributes, regions)
    return Operation(
        name, values, result_types, attributes, all_regions, successors, definition=definition
    )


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
