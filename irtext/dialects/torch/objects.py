"""TorchScript's object graph: classes, their instances, and access to their members."""

from __future__ import annotations

from irtext.core.declarations.constraints import ONE_BLOCK, variadic
from irtext.core.interfaces import Trait
from irtext.core.tree.operations import Operation
from irtext.core.tree.symbols import SymbolTables, symbol_name, visibility_of
from irtext.core.values.attributes import StringAttr, SymbolRefAttr, TypeAttr
from irtext.core.values.types import FunctionType
from irtext.dialects.common.attributes import (
    FLAG,
    FLAT_SYMBOL_REFERENCE,
    STRING_ATTR,
    SYMBOL_NAME,
    type_attribute,
)
from irtext.dialects.torch.base import dialect
from irtext.dialects.torch.subtypes import is_subtype
from irtext.dialects.torch.types import ANY_TORCH, MODULE, ModuleType

_NAME = {"name": STRING_ATTR}


def _children_named(op: Operation, name: str) -> list[Operation]:
    return [child for child in op.body.operations if child.name == name]


def _check_holds_only(op: Operation, *names: str) -> None:
    for child in op.body.operations:
        if child.name not in (*names, f"{op.name}_terminator"):
            raise child.error(f"is not allowed inside '{op.name}'")


def _members_have_distinct_names(op: Operation) -> None:
    members: dict[str, Operation] = {}
    for member in op.body.operations[:-1]:
        name = member.attribute("name", StringAttr).value
        if members.setdefault(name, member) is not member:
            raise (
                op.error(f"has duplicate attr/method with name '{name}'")
                .with_note("see first conflicting attr/method here", *members[name].place)
                .with_note("see second conflicting attr/method here", *member.place)
            )


def _slots_match_the_class(op: Operation, tables: SymbolTables) -> None:
    class_name = op.type("result", ModuleType).class_name
    class_ = tables.lookup(op, SymbolRefAttr(class_name))
    if class_ is None or class_.name != "torch.class_type":
        raise op.error(f"'{class_name}' does not reference a valid class type", named=False)
    slots, members = _children_named(op, "torch.slot"), _children_named(class_, "torch.attr")
    if len(slots) != len(members):
        raise op.error(
            "number of 'torch.slot's in a 'torch.nn_module' must match number of 'torch.attr's "
            "in the corresponding 'torch.class_type'",
            named=False,
        )
    for position, (slot, member) in enumerate(zip(slots, members, strict=True)):
        fits = is_subtype(slot.type("value"), member.attribute("type", TypeAttr).value)
        if not fits or slot.attributes["name"] is not member.attributes["name"]:
            error = slot.error(f"is expected to match type and name of '{member}'")
            note = f"see torch.attr at corresponding index {position} here"
            raise error.with_note(note, *member.place)


def _method_is_a_function_of_the_class(op: Operation, tables: SymbolTables) -> None:
    reference = op.attribute("function", SymbolRefAttr)
    function = tables.lookup(op, reference)
    if function is None or function.name != "func.func":
        raise op.error(f"'{reference}' does not reference a valid function", named=False)
    if visibility_of(function) != "private":
        raise op.error(f"'{reference}' must reference a private function", named=False)
    if not function.regions[0].blocks:
        message = f"'{reference}' must reference a function that is defined (not merely declared)"
        raise op.error(message, named=False)
    assert op.parent_op
    receiver = ModuleType(symbol_name(op.parent_op) or "")
    signature = function.attribute("function_type", TypeAttr).value
    if not isinstance(signature, FunctionType) or signature.inputs[:1] != (receiver,):
        raise op.error(
            f"the referenced function '{reference.root}' must have a first argument of type "
            f"'{receiver}'",
            named=False,
        )


dialect.op(
    "class_type",
    attributes={"sym_name": SYMBOL_NAME},
    regions={"region": ONE_BLOCK},
    traits=[Trait.SYMBOL],
    implicit_terminator="torch.class_type_terminator",
    format="$sym_name $region attr-dict",
    checks=[lambda op: _check_holds_only(op, "torch.attr", "torch.method")],
    region_checks=[_members_have_distinct_names],
)
dialect.op(
    "attr",
    attributes={**_NAME, "type": type_attribute("any type attribute"), "isPrivate": FLAG},
    parents=["torch.class_type"],
    format="(`private` $isPrivate^)? $name `:` $type attr-dict",
)
dialect.op(
    "method",
    attributes={**_NAME, "function": FLAT_SYMBOL_REFERENCE, "isPrivate": FLAG},
    parents=["torch.class_type"],
    format="(`private` $isPrivate^)? $name `,` $function attr-dict",
    symbol_checks=[_method_is_a_function_of_the_class],
)
dialect.op(
    "nn_module",
    results={"result": MODULE},
    regions={"region": ONE_BLOCK},
    implicit_terminator="torch.nn_module_terminator",
    format="$region attr-dict `:` qualified(type($result))",
    checks=[lambda op: _check_holds_only(op, "torch.slot")],
    symbol_checks=[_slots_match_the_class],
)
dialect.op(
    "slot",
    attributes=_NAME,
    operands={"value": ANY_TORCH},
    parents=["torch.nn_module"],
    format="$name `,` $value attr-dict `:` type($value)",
)
for _parent in ("class_type", "nn_module"):
    dialect.op(
        f"{_parent}_terminator",
        traits=[Trait.TERMINATOR],
        parents=[f"torch.{_parent}"],
        format="attr-dict",
    )

dialect.op(
    "prim.CreateObject",
    results={"result": MODULE},
    traits=[Trait.PURE],
    format="attr-dict qualified(type($result))",
)
_MEMBER = "$receiver `[` $name `]`"
_RECEIVER_TYPE = "attr-dict `:` qualified(type($receiver))"
dialect.op(
    "prim.GetAttr",
    attributes=_NAME,
    operands={"receiver": MODULE},
    results={"result": ANY_TORCH},
    format=f"{_MEMBER} {_RECEIVER_TYPE} `->` type($result)",
)
dialect.op(
    "prim.SetAttr",
    attributes=_NAME,
    operands={"receiver": MODULE, "value": ANY_TORCH},
    format=f"{_MEMBER} `=` $value {_RECEIVER_TYPE} `,` type($value)",
)
dialect.op(
    "prim.CallMethod",
    attributes=_NAME,
    operands={"receiver": MODULE, "methodOperands": variadic(ANY_TORCH)},
    results={"result": ANY_TORCH},
    format=f"""
        {_MEMBER} `(` $methodOperands `)` {_RECEIVER_TYPE}
        `,` functional-type($methodOperands, $result)
    """,
)
