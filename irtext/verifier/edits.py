"""Finds what Python code can put into a tree, but no text can say."""

from __future__ import annotations

from collections.abc import Sized

from irtext.core.context.registry import find_default_op
from irtext.core.tree.operations import Block, Operation, Value
from irtext.core.values.custom_syntax import UNKNOWN_TYPE, CustomSyntax, Role
from irtext.core.values.locations import Location
from irtext.core.values.nodes import Attribute, Type
from irtext.diagnostics import Error
from irtext.syntax.reading.undeclared import check_may_be_undeclared


class Unprintable(Error):
    """An op cannot even be shown, as when one of its parts is of the wrong class."""


def check_edits(op: Operation) -> None:
    _check_kinds(op)
    if syntax := op.syntax:
        _check_against_text(op, syntax)
    else:
        _check_name(op)
        _check_types_are_known(op)
    if op.definition and op.stated_properties is not None:
        hint = "a declared op keeps its <{...}> in `attributes`"
        raise op.error("cannot have `properties`", hint=hint)
    for region in op.regions:
        for block in region.blocks:
            for argument in block.arguments:
                if not isinstance(argument.type, Type):
                    raise _wrong_kind(op, "a block argument's type", argument.type, Type)
            if block.parent is not region or any(
                each.parent is not block for each in block.operations
            ):
                hint = "use append, insert and detach, which keep `parent` right"
                raise op.error("holds a block or an op that has another parent", hint=hint)


def _check_kinds(op: Operation) -> None:
    for name, attribute in op.attribute_dict.items():
        if not isinstance(name, str):
            raise _wrong_kind(op, "an attribute's name", name, str)
        if not isinstance(attribute, Attribute):
            raise _wrong_kind(op, f"attribute '{name}'", attribute, Attribute)
        if not name:
            raise op.error("has an attribute with an empty name")
    for value in op.operand_list + op.results:
        if not isinstance(value, Value):
            raise _wrong_kind(op, "an operand or result", value, Value)
        if not isinstance(value.type, Type):
            raise _wrong_kind(op, "a value's type", value.type, Type)
    for successor in op.successors:
        if not isinstance(successor, Block):
            raise _wrong_kind(op, "a successor", successor, Block)
    if op.stated_properties is not None and not isinstance(op.stated_properties, Attribute):
        raise _wrong_kind(op, "`properties`", op.stated_properties, Attribute)
    if op.stated_location is not None and not isinstance(op.stated_location, Location):
        raise _wrong_kind(op, "`location`", op.stated_location, Location)


def _wrong_kind(op: Operation, part: str, found: object, kind: type) -> Error:
    message = f"{part} is of class {type(found).__name__}, not {kind.__name__}"
    return Unprintable(op.error(message).diagnostics)


def _check_against_text(op: Operation, syntax: CustomSyntax) -> None:
    """Only its own parser knows where an unknown op's text takes another part."""
    parts: list[tuple[str, Sized, Sized]] = [
        ("operands", op.operand_list, syntax.placeholders(Role.OPERAND)),
        ("successors", op.successors, syntax.placeholders(Role.SUCCESSOR)),
        ("regions", op.regions, syntax.placeholders(Role.REGION)),
        ("attributes", op.attribute_dict, syntax.placeholders(Role.SYMBOL, Role.VISIBILITY)),
    ]
    for number, region in enumerate(op.regions):
        if names := syntax.argument_names(number):
            parts.append(("arguments", region.blocks[0].arguments if region.blocks else (), names))
    for kind, held, written in parts:
        if len(held) != len(written):
            message = f"has {len(held)} {kind}, but its text has a place for {len(written)}"
            hint = "irtext does not know its syntax, so it cannot add or drop one"
            raise Unprintable(op.error(message, hint=hint).diagnostics)


def _check_types_are_known(op: Operation) -> None:
    for value in op.operand_list + op.results:
        if value.type is UNKNOWN_TYPE:
            hint = "no known op has spelled it; assign the value's `type`"
            error = op.error("needs the type of a value that an unknown op defines", hint=hint)
            raise Unprintable(error.diagnostics)


def _check_name(op: Operation) -> None:
    if op.definition and op.definition.name == op.name:
        return
    if op.definition or find_default_op(op.name):
        hint = "build a new op, and use replace_with"
        raise op.error("was made under another name", hint=hint)
    if op.source and op.source.allows_unknown:
        return  # a later release may have it
    try:
        check_may_be_undeclared(op.name, allow_unregistered=True)
    except Error as error:
        raise error.placed(*op.place) from None
