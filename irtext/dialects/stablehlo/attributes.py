"""The dialect's enums and small records, and the constraints on builtin attributes."""

from __future__ import annotations

from typing import Any, Self

from attrs import evolve

from irtext.core.declarations.constraints import AttributeConstraint, optional, with_default
from irtext.core.declarations.dialect_values import DialectAttribute
from irtext.core.values.attributes import FALSE, FloatAttr, StringAttr
from irtext.core.values.elements import DenseElementsAttr
from irtext.core.values.nodes import Attribute
from irtext.core.values.spelling import Speller
from irtext.core.values.types import i64
from irtext.diagnostics import Error
from irtext.dialects.common.attributes import (
    BOOL_ATTR,
    DENSE_I64_ARRAY,
    STRING_ATTR,
    array_of,
    integer_of,
)
from irtext.dialects.common.enums import EnumAttr, Enumeration
from irtext.dialects.stablehlo.base import dialect
from irtext.syntax.formats.declaring import declare, parameter, parameters_of
from irtext.syntax.formats.parameters import list_of, read_double
from irtext.syntax.reading.values import ValueReader

Dims = tuple[int, ...]
DIMS = list_of(int, "[]")
STRUCT = "`<` struct(params) `>`"

PRECISIONS = ["DEFAULT", "HIGH", "HIGHEST"]
DIRECTIONS = ["EQ", "NE", "GE", "GT", "LE", "LT"]
ORDERINGS = ["NOTYPE", "FLOAT", "TOTALORDER", "SIGNED", "UNSIGNED"]

PRECISION = Enumeration(dialect, "precision", PRECISIONS, brackets=False)
PRECISION_CONFIG = optional(array_of("Precision Config attribute", PRECISION.constraint))


def keyword_of(mnemonic: str, cases: list[str] | dict[str, int]) -> AttributeConstraint:
    """Declares `#stablehlo<mnemonic CASE>`, which a custom form writes as the case alone."""
    enumeration = Enumeration(dialect, mnemonic, cases, brackets=False)
    # LLVM 22 would put a second space before the case. The exporters follow a later one.
    return evolve(enumeration.constraint, spell=lambda found, _: found.value)


def omissible(constraint: AttributeConstraint, default: Attribute) -> AttributeConstraint:
    """Its absence means the default, and the generic form does not add it."""
    return optional(with_default(constraint, default))


NON_NEGATIVE = integer_of(i64, "whose value is non-negative", lambda value: value >= 0)
POSITIVE = integer_of(i64, "whose value is positive", lambda value: value > 0)
FALSE_IF_ABSENT = omissible(BOOL_ATTR, FALSE)
OPTIONAL_ARRAY = optional(DENSE_I64_ARRAY)
CONFIG = with_default(STRING_ATTR, StringAttr(""))
I64_ELEMENTS = AttributeConstraint(
    "64-bit signless integer elements attribute",
    lambda found: isinstance(found, DenseElementsAttr) and found.type.element_type is i64,
)


def dims() -> Any:
    """A field that lists dimensions, and is left out if it has none."""
    return parameter(DIMS, default=())


def read_fields(reader: ValueReader, cls: type) -> dict[str, Any]:
    """`name = value` up to a `>`. Unlike in `struct(params)`, a comma may follow the last."""
    kinds = {each.name: each.kind for each in parameters_of(cls)}
    found: dict[str, Any] = {}
    while not reader.accept(">"):
        start, name = reader.pos, reader.optional_keyword()
        if name in found:
            raise reader.error(f"duplicated `{name}` entry", start)
        if name is None or name not in kinds:
            raise reader.error(f"expected one of: {', '.join(f'`{n}`' for n in kinds)}", start)
        reader.expect("=")
        found[name] = kinds[name].read(reader)
        if found[name] is None:
            raise reader.error(f"expected {kinds[name].description}")
        if not reader.at(">"):
            reader.expect(",")
    return found


class DimensionNumbers(DialectAttribute):
    """Says what each dimension of an op's tensors is for."""

    __slots__ = ()

    @classmethod
    def read(cls, reader: ValueReader) -> Self:
        reader.expect("<")
        return cls(**read_fields(reader, cls))


@declare(dialect, "channel_handle", format=STRUCT)
class ChannelHandleAttr(DialectAttribute):
    """`#stablehlo.channel_handle<handle = 1, type = 1>`."""

    handle: int = parameter(int)
    type: int = parameter(int)


ACCURACY_MODE = Enumeration(dialect, "result_accuracy_mode", ["DEFAULT", "HIGHEST", "TOLERANCE"])
_ZERO = FloatAttr.of(0.0)


@declare(dialect, "result_accuracy")
class ResultAccuracyAttr(DialectAttribute):
    """How far a function such as `exponential` may be from the true value."""

    mode: EnumAttr
    atol: FloatAttr = _ZERO
    rtol: FloatAttr = _ZERO
    ulps: int = 0

    @classmethod
    def read(cls, reader: ValueReader) -> ResultAccuracyAttr:
        reader.expect("<")
        tolerances: dict[str, Any] = {}
        for name in ("atol", "rtol", "ulps"):
            if reader.accept_keyword(name):
                reader.expect("=")
                tolerances[name] = reader.integer() if name == "ulps" else read_double(reader)
                reader.expect(",")
        reader.expect_keyword("mode")
        reader.expect("=")
        mode = reader.attribute_of_kind(EnumAttr)
        reader.expect(">")
        return cls(mode, **tolerances)

    def validate(self) -> None:
        if not ACCURACY_MODE.constraint.allows(self.mode):
            raise Error(f"the mode must be {ACCURACY_MODE.constraint.description}")
        if (self.atol.bits | self.rtol.bits) >> 63 or self.ulps < 0:
            raise Error("Negative tolerance")
        if self.mode.value != "TOLERANCE" and (self.atol.bits or self.rtol.bits or self.ulps):
            raise Error(
                f"Invalid tolerances for ResultAccuracyAttr with mode {self.mode.value}, "
                "must be all zero."
            )

    def spell_parameters(self, speller: Speller) -> str:
        floats = {"atol": self.atol, "rtol": self.rtol}
        text = "".join(f"{name} = {each.literal}, " for name, each in floats.items() if each.bits)
        text += f"ulps = {self.ulps}, " if self.ulps else ""
        return f"<{text}mode = {speller.text(self.mode)}>"


RESULT_ACCURACY = omissible(
    ResultAccuracyAttr.constraint, ResultAccuracyAttr(ACCURACY_MODE("DEFAULT"))
)
