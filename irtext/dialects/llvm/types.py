"""LLVM's own types, and which builtin ones it shares."""

from __future__ import annotations

from functools import partial
from typing import Any, Self
from weakref import WeakKeyDictionary

from attrs import field

from irtext.core.declarations.dialect_values import DialectType
from irtext.core.interfaces import FLOAT_TYPE, MEMREF_ELEMENT, VECTOR_ELEMENT
from irtext.core.values.nodes import Attribute, Type
from irtext.core.values.opaque import OpaqueType
from irtext.core.values.spelling import Speller, quoted
from irtext.core.values.types import FloatType, IntegerType, VectorType, as_types
from irtext.diagnostics import Error
from irtext.dialects.common.interfaces import HAS_DATA_LAYOUT
from irtext.dialects.llvm.base import dialect
from irtext.dialects.llvm.data_layout import fault_in_entry
from irtext.dialects.llvm.nesting import LLVMType, names_known_to, unroll
from irtext.syntax.formats.declaring import declare, parameter
from irtext.syntax.formats.parameters import ParameterKind, integer, list_of
from irtext.syntax.reading.values import ValueReader

UNSIGNED = integer(32, signed=False)
UNSIGNED_64 = integer(64, signed=False)

_FLOAT_NAMES = frozenset(["bf16", "f16", "f32", "f64", "f80", "f128"])


def is_float(type_: Type) -> bool:
    return type_.name in _FLOAT_NAMES if isinstance(type_, FloatType) else type_ is PPC_FP128


def is_outwardly_compatible(type_: Type) -> bool:
    """Whether LLVM has such a type, whatever is within it."""
    if isinstance(type_, LLVMType):
        return True
    if isinstance(type_, IntegerType):
        return type_.is_signless
    if isinstance(type_, VectorType):
        return type_.rank == 1
    if isinstance(type_, OpaqueType | DialectType):
        # Any memory space but that dialect's own may be one of LLVM's.
        is_pointer = type_.dialect == "ptr" and type_.body.startswith("ptr<")
        return is_pointer and "#ptr." not in type_.body
    return is_float(type_)


_verdicts: WeakKeyDictionary[Type, bool] = WeakKeyDictionary()


def is_compatible(type_: Type) -> bool:
    """Whether LLVM has this type and all that is within it."""
    if isinstance(type_, VectorType):
        return type_.rank == 1 and is_compatible(type_.element_type)
    if not isinstance(type_, LLVMType):
        return is_outwardly_compatible(type_)
    if type_ not in _verdicts:
        _verdicts[type_] = all(map(is_compatible, type_.parts))
    return _verdicts[type_]


def _read_inner(reader: ValueReader) -> Type:
    """Within one of this dialect's types, another may go without its `!llvm.`."""
    if reader.at_type():
        return reader.type()
    start, word = reader.pos, reader.keyword()
    read = dialect.find_reader(f"!{word}")
    if read is None:
        raise reader.error(f"unknown LLVM type: {word}", start)
    reader.descend()
    try:
        found: Any = read(reader)
    except Error as error:
        raise error.placed(reader.source, start) from None
    reader.depth -= 1
    return found  # type: ignore[no-any-return]


def _spell_inner(type_: Type, speller: Speller) -> str:
    text = speller.text(type_)
    return text.removeprefix("!llvm.") if type_ is not PPC_FP128 and is_compatible(type_) else text


def _spell_all(types: tuple[Type, ...], speller: Speller) -> list[str]:
    return [_spell_inner(each, speller) for each in types]


def _refuse(role: str, type_: Type, *forbidden: Type | type[Type]) -> None:
    if type_ in forbidden or type(type_) in forbidden:
        raise Error(f"invalid {role} type: '{type_}'")


_INNER = ParameterKind("a type", _read_inner, _spell_inner)


def _plain(name: str, mnemonic: str, **options: Any) -> LLVMType:
    cls: Any = type(name, (LLVMType,), {"__module__": __name__})
    globals()[name] = declared = declare(dialect, mnemonic, **options)(cls)  # for pickle
    return declared()  # type: ignore[no-any-return]


VOID = _plain("VoidType", "void")
TOKEN = _plain("TokenType", "token", description="LLVM token type")
LABEL = _plain("LabelType", "label")
METADATA = _plain("MetadataType", "metadata")
X86_AMX = _plain("X86AMXType", "x86_amx")
PPC_FP128 = _plain(
    "PPCFP128Type", "ppc_fp128", interfaces=[FLOAT_TYPE(128), VECTOR_ELEMENT, MEMREF_ELEMENT]
)


@declare(
    dialect,
    "ptr",
    format="(`<` $address_space^ `>`)?",
    interfaces=[VECTOR_ELEMENT, HAS_DATA_LAYOUT(partial(fault_in_entry, abi_position=1))],
    description="LLVM pointer type",
)
class PointerType(LLVMType):
    address_space: int = parameter(UNSIGNED, default=0)

    @classmethod
    def read(cls, reader: ValueReader) -> Self:
        if not reader.accept("<"):
            return cls()
        space = UNSIGNED.read(reader)
        if space is None:
            hint = "pointers no longer have an element type: `irtext upgrade` removes it"
            raise reader.error("expected integer value", hint=hint)
        reader.expect(">")
        return cls(space)


@declare(dialect, "func", description="LLVM function type")
class LLVMFunctionType(LLVMType):
    result: Type
    inputs: tuple[Type, ...] = field(default=(), converter=as_types)
    is_variadic: bool = False

    @property
    def parts(self) -> tuple[Type, ...]:
        return (self.result, *self.inputs)

    def with_parts(self, parts: tuple[Type, ...]) -> Type:
        return LLVMFunctionType(parts[0], parts[1:], self.is_variadic)

    @property
    def results(self) -> tuple[Type, ...]:
        return () if self.result is VOID else (self.result,)

    def validate(self) -> None:
        _refuse("function result", self.result, LLVMFunctionType, METADATA, LABEL)
        for each in self.inputs:
            _refuse("function argument", each, LLVMFunctionType, VOID)

    @classmethod
    def read(cls, reader: ValueReader) -> Self:
        reader.expect("<")
        result, inputs, is_variadic = _read_inner(reader), [], False
        reader.expect("(")
        if not reader.at(")"):
            while not (is_variadic := reader.accept("...")):
                inputs.append(_read_inner(reader))
                if not reader.accept(","):
                    break
        reader.expect(")")
        reader.expect(">")
        return cls(result, tuple(inputs), is_variadic)

    def spell_parameters(self, speller: Speller) -> str:
        result, *inputs = _spell_all(self.parts, speller)
        return f"<{result} ({', '.join(inputs + ['...'] * self.is_variadic)})>"


_UNSIZED = (VOID, LABEL, METADATA, TOKEN, LLVMFunctionType)


@declare(dialect, "array", format="`<` $size `x` $element_type `>`", interfaces=[HAS_DATA_LAYOUT])
class ArrayType(LLVMType):
    size: int = parameter(UNSIGNED_64)
    element_type: Type = parameter(_INNER)

    @property
    def parts(self) -> tuple[Type, ...]:
        return (self.element_type,)

    def with_parts(self, parts: tuple[Type, ...]) -> Type:
        return ArrayType(self.size, parts[0])

    def member(self, index: int) -> Type:
        return self.element_type

    def validate(self) -> None:
        _refuse("array element", self.element_type, *_UNSIZED)


@declare(dialect, "target")
class TargetType(LLVMType):
    """A type that only one back end knows, such as "spirv.Image"."""

    name: str
    types: tuple[Type, ...] = field(default=(), converter=as_types)
    integers: tuple[int, ...] = parameter([UNSIGNED], default=())

    @property
    def parts(self) -> tuple[Type, ...]:
        return self.types

    def with_parts(self, parts: tuple[Type, ...]) -> Type:
        return TargetType(self.name, parts, self.integers)

    @property
    def is_spirv(self) -> bool:
        """Only those have a zero, and may be global."""
        return self.name.startswith("spirv.")

    @property
    def fits_in_memory(self) -> bool:
        return self.is_spirv or self.name == "aarch64.svcount"

    @classmethod
    def read(cls, reader: ValueReader) -> Self:
        reader.expect("<")
        name, types, integers = reader.string(), [], None
        while not integers and reader.accept(","):
            if not (integers := list_of(UNSIGNED).read(reader)):
                types.append(_read_inner(reader))
        reader.expect(">")
        return cls(name, tuple(types), integers or ())

    def spell_parameters(self, speller: Speller) -> str:
        texts = [quoted(self.name), *map(speller.text, self.types), *map(str, self.integers)]
        return f"<{', '.join(texts)}>"


def _fault_in_struct_entry(key: StructType, value: Attribute) -> str | None:
    """The empty struct stands for all."""
    if key.name is not None or key.size:
        return f"unexpected layout attribute for struct '{key}'"
    return fault_in_entry(key, value, abi_position=0)


@declare(
    dialect,
    "struct",
    interfaces=[HAS_DATA_LAYOUT(_fault_in_struct_entry)],
    description="LLVM structure type",
)
class StructType(LLVMType):
    """Only one with a `name` can be opaque or recursive."""

    written_elements: tuple[Type, ...] = field(default=(), converter=as_types)
    name: str | None = None
    is_packed: bool = False
    is_opaque: bool = False

    @property
    def parts(self) -> tuple[Type, ...]:
        return self.written_elements

    def with_parts(self, parts: tuple[Type, ...]) -> Type:
        return StructType(parts, self.name, self.is_packed, self.is_opaque)

    @property
    def struct_name(self) -> str | None:
        return self.name

    @property
    def elements(self) -> tuple[Type, ...]:
        """Each is a whole type, even if it mentions this struct."""
        return tuple(map(self.member, range(self.size)))

    @property
    def size(self) -> int:
        return len(self.written_elements)

    def member(self, index: int) -> Type:
        written = self.written_elements[index]
        return written if self.name is None else unroll(written, {self.name: self}, ())

    def validate(self) -> None:
        if self.is_opaque and (self.name is None or self.written_elements):
            raise Error("only identified structs can be opaque")
        for each in self.written_elements:
            _refuse("LLVM structure element", each, *_UNSIZED)

    @classmethod
    def read(cls, reader: ValueReader) -> Any:
        reader.expect("<")
        name = reader.optional_string()
        if name is None:
            return cls._read_body(reader, None)
        names = names_known_to(reader)
        if reader.at(">"):
            return names.read_reference(reader, name)
        reader.expect(",")
        start = reader.pos
        with names.enclosed_by(reader, name):
            struct = cls._read_body(reader, name)
        try:
            return names.define(name, struct, is_opaque=struct.is_opaque)
        except Error as error:
            raise error.placed(reader.source, start) from None

    @classmethod
    def _read_body(cls, reader: ValueReader, name: str | None) -> Self:
        is_opaque = reader.accept_keyword("opaque")
        is_packed = not is_opaque and reader.accept_keyword("packed")
        elements = [] if is_opaque else reader.delimited("()", lambda: _read_inner(reader))
        reader.expect(">")
        return cls(tuple(elements), name, is_packed, is_opaque)

    def spell_parameters(self, speller: Speller) -> str:
        body = f"{'packed ' * self.is_packed}({', '.join(_spell_all(self.parts, speller))})"
        if self.name is None:
            return f"<{body}>"
        return f"<{quoted(self.name)}, {'opaque' if self.is_opaque else body}>"
