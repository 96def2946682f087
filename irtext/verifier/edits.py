"""Finds what Python code can put into a tree, but no text can say."""

from __future__ import annotations

from irtext.core.context.registry import find_default_op
from irtext.core.tree.operations import Block, Operation, Value
from irtext.core.values.locations import Location
from irtext.core.values.nodes import Attribute, Type
from irtext.diagnostics import Error
from irtext.syntax.reading.undeclared import check_may_be_undeclared


class WrongKind(Error):
    """A part of an op is of another class than it should be, so the op cannot even be shown."""


def check_edits(op: Operation) -> None:
    _check_kinds(op)
    _check_name(op)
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
    for value in (*op.operands, *op.results):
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
    return WrongKind(op.error(message).diagnostics)


def _check_name(op: Operation) -> None:
    if op.definition and op.definition.name == op.name:
        return
    if op.definition or find_default_op(op.name):
        hint = "build a new op, and use replace_with"
        raise op.error("was made under another name", hint=hint)
    try:
        check_may_be_undeclared(op.name, allow_unregistered=True)
    except Error as error:
        raise error.placed(*op.place) from None
