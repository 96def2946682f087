"""The attributes that ops hold or compare with. `metadata` and `debug_info` have the others."""

from __future__ import annotations

from functools import partial
from typing import Self

from irtext.core.declarations.constraints import AttributeConstraint, optional
from irtext.core.declarations.dialect_values import DialectAttribute
from irtext.core.values.attributes import IntegerAttr
from irtext.core.values.spelling import Speller, decimal
from irtext.core.values.types import IntegerType
from irtext.diagnostics import Error
from irtext.dialects.common.attributes import array_of
from irtext.dialects.llvm import dwarf, enums  # noqa: F401
from irtext.dialects.llvm.base import dialect
from irtext.dialects.llvm.records import NUMBER, STRUCT_FORMAT, named_attribute, record
from irtext.dialects.llvm.types import UNSIGNED_64
from irtext.syntax.formats.declaring import declare, parameter
from irtext.syntax.formats.parameters import ParameterKind, integer, list_of
from irtext.syntax.reading.values import ValueReader

_record = partial(record, __name__)

_record("zero")
_record("undef")
_record("poison")


@declare(dialect, "vscale_range", format=STRUCT_FORMAT)
class VScaleRangeAttr(DialectAttribute):
    least: IntegerAttr = parameter(NUMBER, name="minRange")
    most: IntegerAttr = parameter(NUMBER, name="maxRange")


@declare(dialect, "constant_range")
class ConstantRangeAttr(DialectAttribute):
    """From `lower` up to, but without, `upper`. Both are held as signed numbers."""

    width: int
    lower: int
    upper: int

    def __attrs_post_init__(self) -> None:
        half = 1 << self.width >> 1
        for name in ("lower", "upper"):
            object.__setattr__(self, name, (getattr(self, name) + half) % (2 * half or 1) - half)

    @classmethod
    def read(cls, reader: ValueReader) -> Self:
        reader.expect("<")
        width, bounds = reader.type_of_kind(IntegerType).width, []
        for _ in range(2):
            reader.expect(",")
            bounds.append(_read_number(reader))
        reader.expect(">")
        return cls(width, *bounds)

    def spell_parameters(self, speller: Speller) -> str:
        return f"<i{self.width}, {decimal(self.lower)}, {decimal(self.upper)}>"


def _read_number(reader: ValueReader) -> int:
    number = integer(64).read(reader)
    if number is None:
        raise reader.error("expected integer value")
    return int(number)


_CONVERT = "DW_OP_LLVM_convert"


@declare(dialect, "di_expression_elem")
class DIOperationAttr(DialectAttribute):
    """One step of a DWARF expression, such as `DW_OP_plus_uconst(8)`."""

    opcode: str = parameter(dwarf.OPERATION)
    arguments: tuple[int, ...] = parameter([UNSIGNED_64], default=())

    @classmethod
    def read(cls, reader: ValueReader) -> Self:
        opcode = dwarf.OPERATION.read(reader) or reader.keyword()
        arguments: list[int] = []

        def read_argument() -> None:
            word = reader.optional_keyword() if arguments and opcode == _CONVERT else None
            if word and word not in dwarf.ENCODINGS:
                raise Error(f'encountered unknown attribute encoding "{word}"')
            arguments.append(dwarf.ENCODINGS[word] if word else _read_number(reader))

        if reader.accept("("):
            reader.separated(read_argument)
            reader.expect(")")
        return cls(opcode, tuple(arguments))

    def spell_parameters(self, speller: Speller) -> str:
        texts = list(map(str, self.arguments))
        if self.opcode == _CONVERT and len(texts) == 2:
            texts[1] = dwarf.ENCODING_NAMES.get(self.arguments[1], texts[1])
        return f" {self.opcode}({', '.join(texts)})" if texts else f" {self.opcode}"


_STEP = ParameterKind(
    "a DWARF operation",
    lambda reader: (
        reader.attribute_of_kind(DIOperationAttr)
        if reader.at("#")
        else DIOperationAttr.read(reader)
    ),
    lambda step, speller: step.spell_parameters(speller).lstrip(),
)


@declare(dialect, "di_expression", format="`<` (`[` $operations^ `]`)? `>`")
class DIExpressionAttr(DialectAttribute):
    operations: tuple[DIOperationAttr, ...] = parameter(list_of(_STEP), default=())


def optional_array_of(mnemonic: str) -> AttributeConstraint:
    return optional(array_of(f"array of #llvm.{mnemonic}", named_attribute(mnemonic)))


ALIASING = {
    "alias_scopes": optional_array_of("alias_scope"),
    "noalias_scopes": optional_array_of("alias_scope"),
    "tbaa": optional_array_of("tbaa_tag"),
}
MEMORY_METADATA = {"access_groups": optional_array_of("access_group"), **ALIASING}
DEREFERENCEABLE = {"dereferenceable": optional(named_attribute("dereferenceable"))}
MEMORY_EFFECTS = {"memory_effects": optional(named_attribute("memory_effects"))}
