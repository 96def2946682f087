"""Global buffers."""

from __future__ import annotations

from irtext.core.declarations.constraints import optional
from irtext.core.declarations.definition import Directive
from irtext.core.interfaces import ELEMENTS, Trait, may_implement
from irtext.core.tree.operations import Operation
from irtext.core.tree.symbols import SymbolTables
from irtext.core.values.attributes import UNIT, SymbolRefAttr, TypeAttr
from irtext.core.values.elements import ElementsAttr
from irtext.core.values.memref import MemRefType
from irtext.core.values.nodes import Attribute
from irtext.core.values.types import TensorType
from irtext.diagnostics import Error
from irtext.dialects.common.attributes import (
    ANY_ATTRIBUTE,
    FLAG,
    FLAT_SYMBOL_REFERENCE,
    STRING_ATTR,
    SYMBOL_NAME,
    type_attribute,
)
from irtext.dialects.common.formulas import type_of_symbol
from irtext.dialects.common.hints import ALIGNMENT
from irtext.dialects.common.shaped import shape_of
from irtext.dialects.common.types import STATIC_MEMREF
from irtext.dialects.memref.base import dialect
from irtext.syntax.printing.printer import Printer
from irtext.syntax.reading.reader import Reader


def _is_elements(value: Attribute) -> bool:
    return isinstance(value, ElementsAttr) or may_implement(value, ELEMENTS)


def parse_contents(reader: Reader) -> tuple[TypeAttr, Attribute | None]:
    """`memref<...>`, then perhaps `= uninitialized` or `= dense<...>` without its type."""
    type_ = reader.type()
    if not isinstance(type_, MemRefType) or not type_.has_static_shape:
        raise Error(f"type should be static shaped memref, but got '{type_}'")
    if not reader.accept("="):
        return TypeAttr(type_), None
    if reader.accept_keyword("uninitialized"):
        return TypeAttr(type_), UNIT
    value = reader.attribute(TensorType(type_.shape, type_.element_type))
    if not _is_elements(value):
        raise Error("initial value should be a unit or elements attribute")
    return TypeAttr(type_), value


def print_contents(printer: Printer, type_: TypeAttr, value: Attribute | None) -> str:
    text = printer.text(type_)
    if isinstance(value, ElementsAttr):
        return f"{text} = {value.literal(printer)}"
    if value is None:
        return text
    return f"{text} = {'uninitialized' if value is UNIT else printer.text(value)}"


dialect.directives["Contents"] = Directive(parse_contents, print_contents)


def initial_value_fills_the_buffer(op: Operation) -> None:
    type_, value = op.attribute("type", TypeAttr).value, op.attributes.get("initial_value", UNIT)
    if not isinstance(type_, MemRefType) or not type_.has_static_shape:
        raise op.error(f"type should be static shaped memref, but got '{type_}'")
    if value is not UNIT and not _is_elements(value):
        raise op.error(f"initial value should be a unit or elements attribute, but got {value}")
    if not isinstance(value, ElementsAttr):
        return
    if value.type.element_type is not type_.element_type:
        raise op.error(
            f"initial value element expected to be of type '{type_.element_type}', "
            f"but was of type '{value.type.element_type}'"
        )
    if shape_of(value.type) != type_.shape:
        expected, found = (", ".join(map(str, shape_of(each))) for each in (type_, value.type))
        raise op.error(f"initial value shape expected to be {expected} but was {found}")


dialect.op(
    "global",
    attributes={
        "sym_name": SYMBOL_NAME,
        "sym_visibility": optional(STRING_ATTR),
        "type": type_attribute("memref type attribute", MemRefType),
        "initial_value": optional(ANY_ATTRIBUTE),
        "constant": FLAG,
        "alignment": ALIGNMENT,
    },
    traits=[Trait.SYMBOL],
    format="($sym_visibility^)? (`constant` $constant^)? $sym_name "
    "`:` custom<Contents>($type, $initial_value) attr-dict",
    checks=[initial_value_fills_the_buffer],
)


def result_has_the_type_of_the_global(op: Operation, symbols: SymbolTables) -> None:
    reference = op.attribute("name", SymbolRefAttr)
    variable = symbols.lookup(op, reference)
    if variable is None or variable.name != "memref.global":
        raise op.error(f"'{reference.root}' does not reference a valid global memref")
    declared = variable.attribute("type", TypeAttr).value
    if op.result.type is not declared:
        raise op.error(
            f"result type '{op.result.type}' does not match type '{declared}' "
            f"of the global memref @{reference.root}"
        )


dialect.op(
    "get_global",
    results={"result": STATIC_MEMREF},
    attributes={"name": FLAT_SYMBOL_REFERENCE},
    traits=[Trait.PURE],
    format="$name `:` type($result) attr-dict",
    implied_results=type_of_symbol("name", "type"),
    symbol_checks=[result_has_the_type_of_the_global],
)
