"""Constants and variables."""

from __future__ import annotations

from irtext.core.declarations.constraints import AttributeConstraint, optional
from irtext.core.declarations.definition import Directive
from irtext.core.interfaces import ELEMENTS, REFERS_BY_STRING, Trait, may_implement
from irtext.core.tree.operations import Operation
from irtext.core.tree.symbols import SymbolTables
from irtext.core.values.attributes import StringAttr, SymbolRefAttr, TypeAttr
from irtext.core.values.elements import DenseElementsAttr, ElementsAttr
from irtext.core.values.nodes import Attribute, Type
from irtext.core.values.types import RankedType, ShapedType, TensorType, index
from irtext.diagnostics import Error
from irtext.dialects.common.attributes import (
    ANY_ATTRIBUTE,
    SYMBOL_NAME,
    type_attribute,
)
from irtext.dialects.common.formulas import symbol_in
from irtext.dialects.common.types import TENSORS
from irtext.dialects.tosa.attributes import INDEX_ELEMENTS
from irtext.dialects.tosa.parts import (
    check_alike,
    element,
    known_shape,
    shape,
    stored_element,
    tensor,
    usual_output,
)
from irtext.dialects.tosa.types import TENSOR, dialect
from irtext.syntax.printing.printer import Printer
from irtext.syntax.reading.reader import Reader

_ELEMENTS = AttributeConstraint(
    "constant vector/tensor attribute",
    lambda value: isinstance(value, ElementsAttr) or may_implement(value, ELEMENTS),
)


def values_fit_the_result(op: Operation) -> None:
    """A quantized constant may be given as the integers that store it."""
    given = getattr(op.attributes["values"], "type", None)
    if not isinstance(given, TENSORS):
        raise op.error("expected tensors for attr/result type")
    if (known_shape(given) or ()) != (shape(op, "output") or ()):
        raise op.error("failed to verify that all of {values, output} have same shape")
    if given.element_type not in (element(op, "output"), stored_element(op, "output")):
        raise op.error("expected same attr/result element types")


dialect.constant_op = "tosa.const"
dialect.op(
    "const",
    results={"output": TENSOR},
    attributes={"values": _ELEMENTS},
    types=usual_output("values", by=lambda values: values.type),
    traits=[Trait.CONSTANT, Trait.PURE],
    checks=[values_fit_the_result],
)


def _split(type_: RankedType) -> tuple[DenseElementsAttr, TypeAttr]:
    """A variable holds its type as sizes, with -1 for `?`, and an element type."""
    sizes = [-1 if size is None else size for size in type_.shape]
    return DenseElementsAttr.of(TensorType([len(sizes)], index), sizes), TypeAttr(
        type_.element_type
    )


def _join(sizes: DenseElementsAttr, element_type: TypeAttr) -> TensorType:
    return TensorType([None if size == -1 else size for size in sizes.values], element_type.value)


def _type_of(variable: Operation) -> TensorType:
    sizes = variable.attribute("var_shape", DenseElementsAttr)
    return _join(sizes, variable.attribute("type", TypeAttr))


def _read_type_or_value(reader: Reader) -> tuple[DenseElementsAttr, TypeAttr, Attribute | None]:
    value = reader.attribute() if reader.accept("=") else None
    if value is None:
        reader.expect(":")
    type_ = reader.type() if value is None else getattr(value, "type", None)
    if not isinstance(type_, RankedType):
        raise reader.error(
            f"expected {'ranked' if isinstance(type_, ShapedType) else 'shaped'} type"
        )
    return *_split(type_), value


def _print_type_or_value(
    printer: Printer, sizes: DenseElementsAttr, element_type: TypeAttr, value: Attribute | None
) -> str:
    if value is None:
        return f": {printer.text(_join(sizes, element_type))}"
    return f"= {printer.text(value)}"


dialect.directives["TypeOrValue"] = Directive(_read_type_or_value, _print_type_or_value)


def _shows_its_type(op: Operation) -> bool:
    """The custom form has room for one type: that of the initial value, if there is one."""
    value = op.attributes.get("initial_value")
    try:
        shown = _type_of(op) if value is None else getattr(value, "type", None)
    except Error:
        return False
    held = op.attributes["var_shape"], op.attributes["type"]
    return isinstance(shown, RankedType) and _split(shown) == held


dialect.op(
    "variable",
    attributes={
        "sym_name": SYMBOL_NAME,
        "var_shape": INDEX_ELEMENTS,
        "type": type_attribute("any type attribute"),
        "initial_value": optional(ANY_ATTRIBUTE),
    },
    traits=[Trait.SYMBOL],
    format="$sym_name attr-dict custom<TypeOrValue>($var_shape, $type, $initial_value)",
    fits_custom_form=_shows_its_type,
)


def value_fits_the_variable(op: Operation, symbols: SymbolTables) -> None:
    name = op.attribute("name", StringAttr).value
    variable = symbols.lookup(op, SymbolRefAttr(name))
    if variable is None or variable.name != "tosa.variable":
        raise op.error(f"'{name}' has not been declared by 'tosa.variable'")
    try:
        declared = _type_of(variable)
    except Error as error:
        raise error.placed(*variable.place) from None
    side = "output1" if op.results else "input1"
    check_alike(op, (f"'{side}'", op.type(side)), ("the variable", declared))


def _type_of_the_variable(op: Operation) -> Type | None:
    variable = symbol_in(op, "name")
    if variable is None:
        return None
    stated = variable.attribute("var_shape", DenseElementsAttr).values
    held = variable.attribute("type", TypeAttr).value
    return tensor([None if size < 0 else size for size in stated], held)


dialect.op(
    "variable_read",
    results={"output1": TENSOR},
    attributes={"name": SYMBOL_NAME},
    format="$name attr-dict `:` type($output1)",
    implied_results=_type_of_the_variable,
    traits=[REFERS_BY_STRING("name")],
    symbol_checks=[value_fits_the_variable],
)
dialect.op(
    "variable_write",
    operands={"input1": TENSOR},
    attributes={"name": SYMBOL_NAME},
    format="$name attr-dict `,` $input1 `:` type($input1)",
    traits=[REFERS_BY_STRING("name")],
    symbol_checks=[value_fits_the_variable],
)
