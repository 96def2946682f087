"""The ops that make a tensor from nothing: constants, counting and random numbers."""

from __future__ import annotations

from irtext.core.declarations.constraints import AttributeConstraint
from irtext.core.interfaces import ELEMENTS, Trait, may_implement
from irtext.core.tree.operations import Operation
from irtext.core.values.attributes import DictionaryAttr
from irtext.core.values.elements import ElementsAttr
from irtext.core.values.nodes import Attribute, Type
from irtext.core.values.types import (
    FunctionType,
    IntegerType,
    NoneType,
    Signedness,
    element_type_of,
)
from irtext.dialects.common.formulas import as_first_operand, ranked_by
from irtext.dialects.common.rules import not_as_inferred
from irtext.dialects.common.shaped import shape_of
from irtext.dialects.stablehlo.attributes import NON_NEGATIVE, keyword_of
from irtext.dialects.stablehlo.base import SIGNATURE, dialect
from irtext.dialects.stablehlo.parts import case, number, tensor
from irtext.dialects.stablehlo.reshaping import shape_is_as_given
from irtext.dialects.stablehlo.shapes import Quantized, check_dimensions, check_one_shape
from irtext.dialects.stablehlo.types import (
    BOOL,
    COMPLEX,
    ELEMENT,
    FLOAT,
    INTEGER,
    PER_AXIS,
    PER_TENSOR,
    SIZES,
    STATIC,
    TENSOR,
    tensor_of,
)
from irtext.syntax.printing.printer import Printer
from irtext.syntax.reading.draft import Draft
from irtext.syntax.reading.reader import Reader

ELEMENTS_ATTR = AttributeConstraint(
    "constant vector/tensor attribute",
    lambda found: isinstance(found, ElementsAttr) or may_implement(found, ELEMENTS),
)


def type_of(value: Attribute) -> Type:
    return getattr(value, "type", None) or NoneType()


def _parse_constant(reader: Reader, draft: Draft) -> None:
    if reader.accept("("):
        _parse_quantized_constant(reader, draft)
        return
    reader.merge_dictionary(draft)
    start, value = reader.pos, reader.attribute()
    if not ELEMENTS_ATTR.allows(value):
        raise reader.error("invalid kind of attribute specified", start, hint="use dense<...>")
    draft.attributes["value"], draft.types["output"] = value, [type_of(value)]


def _parse_quantized_constant(reader: Reader, draft: Draft) -> None:
    """Its value has another type than its result, so it is written like the generic form."""
    reader.expect(")")
    if reader.accept("<"):
        draft.attributes.update(reader.attribute_of_kind(DictionaryAttr).entries)
        reader.expect(">")
    reader.merge_dictionary(draft)
    reader.expect(":")
    start, signature = reader.pos, reader.type_of_kind(FunctionType)
    if signature.inputs or len(signature.results) != 1:
        raise reader.error("expected no inputs and a single output", start)
    draft.types["output"] = signature.results


def _print_constant(printer: Printer, op: Operation) -> str:
    value, extras = op.attributes["value"], printer.dictionary(op, ["value"])
    if type_of(value) is op.result.type:
        return f"{extras} {printer.text(value)}"
    return f"() <{{value = {printer.text(value)}}}>{extras} : () -> {printer.text(op.result.type)}"


def value_has_the_stored_type(op: Operation) -> None:
    result, found = tensor(op, "output"), type_of(op.attributes["value"])
    stored = [element := result.element_type]
    if isinstance(element, Quantized):
        sign = Signedness.SIGNLESS if element.is_signed else Signedness.UNSIGNED
        stored = [element.storage_type, IntegerType(element.storage_type.width, sign)]
    if found not in [result.with_element_type(each) for each in stored]:
        raise not_as_inferred(op, found)


def _constant_name(op: Operation) -> list[str]:
    is_integer = op.results and isinstance(element_type_of(op.results[0].type), IntegerType)
    return ["c" if is_integer else "cst"]


dialect.op(
    "constant",
    results={"output": tensor_of(ELEMENT, PER_AXIS, kind=STATIC)},
    attributes={"value": ELEMENTS_ATTR},
    implied_results=lambda op: type_of(op.attributes["value"]),
    traits=[Trait.PURE, Trait.CONSTANT],
    parse=_parse_constant,
    print=_print_constant,
    result_names=_constant_name,
    synopsis="VALUE : TYPE",
    checks=[value_has_the_stored_type],
)


def counts_along_a_dimension(op: Operation) -> None:
    rank = len(shape_of(op.result.type))
    check_dimensions(op, rank, iota_dimension=[number(op, "iota_dimension")])


dialect.op(
    "iota",
    results={"output": tensor_of(INTEGER, FLOAT, COMPLEX, PER_TENSOR, kind=STATIC)},
    attributes={"iota_dimension": NON_NEGATIVE},
    traits=[Trait.PURE],
    format="`dim` `=` $iota_dimension attr-dict `:` type($output)",
    checks=[counts_along_a_dimension],
)
dialect.op(
    "dynamic_iota",
    operands={"output_shape": SIZES},
    results={"result": TENSOR},
    attributes={"iota_dimension": NON_NEGATIVE},
    traits=[Trait.PURE],
    format="$output_shape `,` `dim` `=` $iota_dimension" + SIGNATURE,
    checks=[counts_along_a_dimension],
    context_checks=[shape_is_as_given("output_shape")],
)


def distribution_suits_the_elements(op: Operation) -> None:
    element, *others = (tensor(op, name).element_type for name in ("a", "b", "result"))
    if others != [element, element]:
        raise op.error("failed to verify that all of {a, b, result} have same element type")
    if case(op, "rng_distribution") == "NORMAL" and not FLOAT.allows(element):
        raise op.error("mu and sigma must be floats")


_LIMIT = tensor_of(BOOL, INTEGER, FLOAT, rank=0)
dialect.op(
    "rng",
    operands={"a": _LIMIT, "b": _LIMIT, "shape": SIZES},
    results={"result": tensor_of(BOOL, INTEGER, FLOAT)},
    attributes={"rng_distribution": keyword_of("rng_distribution", {"UNIFORM": 1, "NORMAL": 2})},
    format="$a `,` $b `,` $shape `,` `distribution` `=` $rng_distribution" + SIGNATURE,
    implied_results=ranked_by("shape"),
    checks=[distribution_suits_the_elements],
    context_checks=[shape_is_as_given("shape")],
)


def state_keeps_its_shape(op: Operation) -> None:
    check_one_shape(op, "both states", [op.type("initial_state"), op.type("output_state")])


_STATE = tensor_of(INTEGER, FLOAT)
dialect.op(
    "rng_bit_generator",
    operands={"initial_state": _STATE},
    results={"output_state": _STATE, "output": tensor_of(INTEGER, FLOAT, kind=STATIC)},
    attributes={"rng_algorithm": keyword_of("rng_algorithm", ["DEFAULT", "THREE_FRY", "PHILOX"])},
    traits=[Trait.PURE],
    format="$initial_state `,` `algorithm` `=` $rng_algorithm" + SIGNATURE,
    implied_results={"output_state": as_first_operand},
    checks=[state_keeps_its_shape],
)
