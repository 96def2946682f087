"""Checks an op against its declaration: how many parts it has, and what each may be."""

from __future__ import annotations

from collections.abc import Mapping

from irtext.core.context.registry import find_dialect, is_bundled
from irtext.core.declarations.constraints import Arity, TypeConstraint
from irtext.core.declarations.definition import Groups, OpDefinition
from irtext.core.interfaces import JUDGED_IN_CONTEXT
from irtext.core.tree.operations import Operation
from irtext.core.values.elements import DenseArrayAttr
from irtext.core.values.types import i32


def check_declared(op: Operation, definition: OpDefinition, sound_counts: set[object]) -> None:
    operand_count = len(op.operand_list)
    counts = (definition, len(op.regions), len(op.results), len(op.successors), operand_count)
    if counts not in sound_counts:
        _check_count(op, "region", len(op.regions), definition.region_groups)
        _check_count(op, "result", len(op.results), definition.result_groups)
        _check_successor_count(op, definition)
        _check_count(op, "operand", operand_count, definition.operand_groups)
        if not definition.operand_groups.segments and not definition.result_groups.segments:
            sound_counts.add(counts)
    if definition.attributes:
        _check_attributes(op, definition)
    if operand_count:
        _check_types(op, "operand", definition.operands)
    if op.results:
        _check_types(op, "result", definition.results)
    for relation in definition.types:
        relation.check(op)


def check_dialect_attributes(op: Operation) -> bool:
    """An attribute named `dialect.something` is that dialect's to judge, whatever op it is on.

    Says whether the verdict holds for each op like this one. A plug-in's rule may look at more.
    """
    holds_for_its_like = True
    for name, value in op.attribute_dict.items():
        if "." in name:
            dialect = find_dialect(name.partition(".")[0])
            if dialect and dialect.check_op_attribute:
                dialect.check_op_attribute(op, name, value)
                holds_for_its_like &= (
                    is_bundled(dialect) and JUDGED_IN_CONTEXT not in value.interfaces
                )
    return holds_for_its_like


def _check_count(op: Operation, noun: str, count: int, groups: Groups) -> None:
    if groups.segments:
        _check_segments(op, noun, count, groups, groups.segments)
    elif not groups.variable_count:
        if count != groups.fixed_count:
            wanted = f"expected {groups.fixed_count} {noun}s, but found {count}"
            one = "a single operand" if noun == "operand" else f"one {noun}"
            few = {0: f"requires zero {noun}s", 1: f"requires {one}"}
            raise op.error(few.get(groups.fixed_count, wanted))
    elif count < groups.fixed_count:
        raise op.error(f"expected {groups.fixed_count} or more {noun}s, but found {count}")
    elif (count - groups.fixed_count) % groups.variable_count:
        raise op.error(f"expected {noun} groups of equal size")


def _check_segments(op: Operation, noun: str, count: int, groups: Groups, name: str) -> None:
    sizes = op.attribute_dict.get(name)
    if not isinstance(sizes, DenseArrayAttr) or sizes.element_type is not i32:
        raise op.error(f"requires dense i32 array attribute '{name}'")
    if len(sizes.items) != len(groups.variable):
        raise op.error(
            f"'{name}' attribute for specifying {noun} segments must have "
            f"{len(groups.variable)} elements, but got {len(sizes.items)}"
        )
    if min(sizes.items, default=0) < 0:
        raise op.error(f"'{name}' attribute cannot have negative elements")
    if sum(sizes.items) != count:
        raise op.error(
            f"{noun} count ({count}) does not match with the total size ({sum(sizes.items)}) "
            f"specified in attribute '{name}'"
        )
    for group, size, variable in zip(groups.positions, sizes.items, groups.variable, strict=True):
        if not variable and size != 1:
            raise op.error(f"requires one {noun} for '{group}', but '{name}' gives it {size}")


def _check_successor_count(op: Operation, definition: OpDefinition) -> None:
    fixed = sum(arity is Arity.ONE for arity in definition.successors.values())
    found = len(op.successors)
    if found < fixed or (found > fixed and fixed == len(definition.successors)):
        raise op.error(f"requires {fixed} successors but found {found}")


def _check_attributes(op: Operation, definition: OpDefinition) -> None:
    attributes = op.attribute_dict
    for name, constraint in definition.attributes.items():
        if name not in attributes:
            if name in definition.required_attributes:
                raise op.error(f"requires attribute '{name}'")
        elif not constraint.allows(attributes[name]):
            raise op.error(
                f"attribute '{name}' failed to satisfy constraint: {constraint.description}"
            )


def _check_types(op: Operation, noun: str, declared: Mapping[str, TypeConstraint]) -> None:
    position = 0
    for name, constraint in declared.items():
        group = op.values(name)
        if constraint.group_sizes:
            _check_group_sizes(op, name, len(group), constraint.group_sizes)
        if len(group) > 1 and constraint.arity is Arity.OPTIONAL:
            raise op.error(
                f"{noun} group starting at #{position} requires 0 or 1 element, "
                f"but found {len(group)}"
            )
        for value in group:
            if not constraint.allows(value.type):
                many = "variadic of " if constraint.arity is Arity.VARIADIC else ""
                raise op.error(
                    f"{noun} #{position} must be {many}{constraint.description}, "
                    f"but got '{value.type}'"
                )
            position += 1


def _check_group_sizes(op: Operation, name: str, count: int, attribute: str) -> None:
    sizes = op.attribute(attribute, DenseArrayAttr).items
    if min(sizes, default=0) < 0 or sum(sizes) != count:
        raise op.error(f"'{attribute}' must share the {count} operands of '{name}' among its lists")


def check_declared_regions(op: Operation, definition: OpDefinition) -> None:
    for name, constraint, span in definition.region_spans:
        for region in op.regions[span]:
            count, most = len(region.blocks), constraint.max_blocks
            if count < constraint.min_blocks or (most is not None and count > most):
                bound = (
                    "" if most == constraint.min_blocks else "at most " if count else "at least "
                )
                raise op.error(
                    f"region #{op.regions.index(region)} ('{name}') failed to verify constraint: "
                    f"region with {bound}{most or constraint.min_blocks} blocks"
                )
            if definition.implicit_terminator and count and not region.blocks[0].operations:
                raise op.error("expects a non-empty block")


def check_implicit_terminators(op: Operation, expected: str) -> None:
    """As in mlir-opt, this follows the ops in the regions, and so `checks` cannot rely on it."""
    for region in op.regions:
        if region.blocks and (found := region.blocks[0].operations[-1].name) != expected:
            error = op.error(f"expects regions to end with '{expected}', found '{found}'")
            note = f"in custom textual format, the absence of terminator implies '{expected}'"
            raise error.with_note(note, *op.place)
