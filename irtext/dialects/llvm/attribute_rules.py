"""The rules for attributes named `llvm.something`, on any op and on a function's parameters."""

from __future__ import annotations

from irtext.core.tree.operations import Operation
from irtext.core.values.attributes import IntegerAttr, StringAttr, TypeAttr, UnitAttr
from irtext.core.values.nodes import Attribute, Type
from irtext.core.values.types import IntegerType
from irtext.dialects.llvm.base import dialect
from irtext.dialects.llvm.data_layout import fault_in_data_layout
from irtext.dialects.llvm.types import VOID, PointerType, is_compatible

_NOUNS = {
    UnitAttr: "a unit",
    TypeAttr: "a type",
    IntegerAttr: "an integer",
    PointerType: "pointer",
    IntegerType: "integer",
}
_PARAMETER_ATTRIBUTES = {
    f"llvm.{word}": (value, type_)
    for words, value, type_ in [
        (
            "noalias readonly readnone writeonly nest nocapture nofree nonnull",
            UnitAttr,
            PointerType,
        ),
        ("sret byval byref elementtype inalloca preallocated", TypeAttr, PointerType),
        ("align dereferenceable dereferenceable_or_null", IntegerAttr, PointerType),
        ("signext zeroext", UnitAttr, IntegerType),
        ("noundef inreg returned", UnitAttr, Type),
        ("alignstack", IntegerAttr, Type),
    ]
    for word in words.split()
}
_ONLY_ON_ARGUMENTS = {
    f"llvm.{word}"
    for word in [
        "allocalign",
        "allocptr",
        "alignstack",
        "byref",
        "byval",
        "inalloca",
        "nest",
        "nocapture",
        "nofree",
        "preallocated",
        "readnone",
        "readonly",
        "returned",
        "sret",
        "writeonly",
    ]
}


def data_layout_is_valid(op: Operation, name: str, value: Attribute) -> None:
    if name != "llvm.data_layout":
        return
    if not isinstance(value, StringAttr):
        raise op.error(f"expected '{name}' to be a string attributes")
    if fault := fault_in_data_layout(value.value):
        raise op.error(f"invalid data layout descriptor: {fault}")


def attribute_suits_its_parameter(
    op: Operation, name: str, value: Attribute, type_: Type, is_result: bool
) -> None:
    """A type that is not LLVM's may yet be lowered to one that suits."""
    if is_result and type_ is VOID:
        message = "cannot attach result attributes to functions with a void return"
        raise op.error(message, named=False)
    if is_result and name in _ONLY_ON_ARGUMENTS:
        raise op.error(f'"{name}" is not a valid result attribute', named=False)
    value_kind, type_kind = _PARAMETER_ATTRIBUTES.get(name, (Attribute, Type))
    if not isinstance(value, value_kind):
        raise op.error(f'"{name}" should be {_NOUNS[value_kind]} attribute', named=False)
    if is_compatible(type_) and not isinstance(type_, type_kind):
        message = f'"{name}" attribute attached to non-{_NOUNS[type_kind]} LLVM type'
        raise op.error(message, named=False)


dialect.check_op_attribute = data_layout_is_valid
dialect.check_slot_attribute = attribute_suits_its_parameter
