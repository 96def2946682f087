"""The types of TorchScript's values: scalars, tensors, containers and modules."""

from __future__ import annotations

from typing import Any, Self

from attrs import field

from irtext.core.declarations.constraints import TypeConstraint
from irtext.core.declarations.counterparts import STORED_AS, as_builtin
from irtext.core.declarations.dialect_values import DialectType
from irtext.core.interfaces import REFERS_BY_STRING, index_interfaces
from irtext.core.values import types as builtin
from irtext.core.values.nodes import Attribute, Type
from irtext.core.values.spelling import Speller
from irtext.core.values.types import (
    ComplexType,
    FloatType,
    IntegerType,
    Shape,
    Signedness,
    TensorType,
)
from irtext.diagnostics import Error
from irtext.dialects.common.types import instance_of
from irtext.dialects.torch.base import dialect
from irtext.sparse.encoding import Encoding
from irtext.syntax.formats.declaring import declare, declare_base, parameter
from irtext.syntax.formats.parameters import ParameterKind, list_of, node_of
from irtext.syntax.reading.values import ValueReader

_PLAIN_TYPES: dict[str, Type | None] = {
    "int": builtin.i64,
    "float": builtin.f64,
    "bool": builtin.i1,
    "quint8": IntegerType(8, Signedness.UNSIGNED),
    **{f"qint{bits}": IntegerType(bits, Signedness.SIGNED) for bits in (8, 16, 32)},
    **dict.fromkeys(["number", "str", "none", "any", "Device", "Generator", "LinearParams"]),
}
"""Those without parameters, each with the builtin type that it is stored as."""


@declare_base
class TorchType(DialectType):
    """Any type of this dialect."""


@declare_base
class _PlainType(TorchType):
    """One class stands for them all, so that a table can declare them."""

    mnemonic: str  # type: ignore[misc]
    dialect = "torch"
    has_syntax = False
    interfaces = index_interfaces([STORED_AS(lambda type_: _PLAIN_TYPES[type_.mnemonic])])

    def spell_parameters(self, speller: Speller) -> str:
        return ""


def _declare_plain(mnemonic: str) -> TorchType:
    type_ = _PlainType(mnemonic)
    dialect.type(mnemonic, lambda _: type_)
    return type_


PLAIN = {mnemonic: _declare_plain(mnemonic) for mnemonic in _PLAIN_TYPES}
QUANTIZED = frozenset(PLAIN[name] for name in ("quint8", "qint8", "qint16", "qint32"))

_FLOAT_NAMES = """
    f16 bf16 f32 f64 f4E2M1FN f8E5M2 f8E4M3FN f8E5M2FNUZ f8E4M3FNUZ f8E4M3B11FNUZ f8E8M0FNU
"""
_DTYPES = {
    *QUANTIZED,
    PLAIN["str"],
    builtin.i1,
    *map(FloatType, _FLOAT_NAMES.split()),
    *(
        IntegerType(bits, sign)
        for bits in (4, 8, 16, 32, 64)
        for sign in (Signedness.SIGNED, Signedness.UNSIGNED)
    ),
}


def _as_optional_shape(sizes: Any) -> Shape | None:
    return None if sizes is None else tuple(sizes)


@declare_base
class BaseTensorType(TorchType):
    """A `shape` or an `element_type` of None is unknown, as is a size of None."""

    shape: Shape | None = field(default=None, converter=_as_optional_shape)
    element_type: Type | None = None
    encoding: Attribute | None = None

    def validate(self) -> None:
        element = self.element_type
        scalar = element.element_type if isinstance(element, ComplexType) else element
        if scalar and scalar not in _DTYPES:
            is_signless = isinstance(scalar, IntegerType) and scalar.is_signless
            hint = f"an integer needs a sign, as in 's{scalar}'" if is_signless else None
            raise Error(f"invalid dtype '{element}' for !torch.tensor type", hint=hint)
        for size in self.shape or ():
            if size is not None and size < 0:
                raise Error(f"invalid size {size} for !torch.tensor type")
        if self.encoding:
            if not isinstance(self.encoding, Encoding):
                raise Error("invalid sparsity encoding attribute")
            self.builtin_tensor()  # the encoding judges the tensor that it is put on

    def builtin_tensor(self) -> TensorType | None:
        if self.shape is None or self.element_type is None:
            return None
        return TensorType(self.shape, as_builtin(self.element_type), self.encoding)

    @classmethod
    def read(cls, reader: ValueReader) -> Self:
        if not reader.accept("<"):
            return cls()
        shape = None if reader.accept("*") else _read_shape(reader)
        reader.expect(",")
        element_type = None if reader.accept_keyword("unk") else reader.type()
        encoding = reader.attribute() if reader.accept(",") else None
        reader.expect(">")
        return cls(shape, element_type, encoding)

    def spell_parameters(self, speller: Speller) -> str:
        if self.shape is None and not self.element_type and not self.encoding:
            return ""
        sizes = ",".join(["?" if size is None else str(size) for size in self.shape or ()])
        shape = "*" if self.shape is None else f"[{sizes}]"
        element = speller.text(self.element_type) if self.element_type else "unk"
        return f"<{shape},{element}{f',{speller.text(self.encoding)}' if self.encoding else ''}>"


def _read_shape(reader: ValueReader) -> Shape:
    """As in torch-mlir, -1 is another way to write `?`, and a comma may follow the last size."""
    reader.expect("[")
    shape: list[int | None] = []
    while (size := -1 if reader.accept("?") else reader.optional_integer()) is not None:
        shape.append(None if size == -1 else size)
        if not reader.accept(","):
            break
    reader.expect("]")
    return tuple(shape)


_AS_BUILTIN_TENSOR = [STORED_AS(BaseTensorType.builtin_tensor)]


@declare(dialect, "vtensor", interfaces=_AS_BUILTIN_TENSOR)
class ValueTensorType(BaseTensorType):
    """`!torch.vtensor<[2,?],f32>`: a tensor that nothing can change."""


@declare(dialect, "tensor", interfaces=_AS_BUILTIN_TENSOR)
class MutableTensorType(BaseTensorType):
    """`!torch.tensor<[2,?],f32>`: a tensor that may be aliased and written to."""


def _read_contained(reader: ValueReader) -> Type | None:
    start, mnemonic = reader.pos, reader.optional_keyword()
    if mnemonic is None:
        if reader.at("!"):
            raise reader.error("expected valid keyword", hint="leave out '!torch.' in here")
        return None
    read = dialect.find_reader(f"!{mnemonic}")
    if read is None:
        raise reader.error(f"unknown type `{mnemonic}` in dialect `torch`", start)
    reader.descend()
    contained = read(reader)
    reader.depth -= 1
    assert isinstance(contained, Type)
    return contained


_CONTAINED = ParameterKind(
    "a type of torch",
    _read_contained,
    lambda type_, speller: type_.mnemonic + type_.spell_parameters(speller),
    node_of(TorchType).convert,
)


@declare(dialect, "list", format="`<` $contained `>`")
class ListType(TorchType):
    """`!torch.list<int>`."""

    contained: Type = parameter(_CONTAINED)


@declare(dialect, "optional", format="`<` $contained `>`")
class OptionalType(TorchType):
    """`!torch.optional<int>`: that, or none."""

    contained: Type = parameter(_CONTAINED)


@declare(dialect, "tuple", format="`` $members")
class TupleType(TorchType):
    """`!torch.tuple<int, str>`."""

    members: tuple[Type, ...] = parameter(list_of(_CONTAINED, "<>"))


@declare(dialect, "union", format="`` $members")
class UnionType(TorchType):
    """`!torch.union<int, str>`: any one of these."""

    members: tuple[Type, ...] = parameter(list_of(_CONTAINED, "<>"))


@declare(dialect, "dict", format="`<` $key `,` $value `>`")
class DictType(TorchType):
    """`!torch.dict<str, int>`."""

    key: Type = parameter(_CONTAINED)
    value: Type = parameter(_CONTAINED)

    def validate(self) -> None:
        if not DICT_KEY.allows(self.key):
            raise Error(f"invalid '{self.key}' for !torch.dict key type")
        if not ANY_TORCH.allows(self.value):
            raise Error(f"invalid '{self.value}' for !torch.dict value type")


@declare(
    dialect, "nn.Module", format="`<` $class_name `>`", interfaces=[REFERS_BY_STRING("class_name")]
)
class ModuleType(TorchType):
    """`!torch.nn.Module<"name">`: an instance of the `torch.class_type` of that name."""

    class_name: str = parameter(str)


def _only(mnemonic: str, description: str) -> TypeConstraint:
    type_ = PLAIN[mnemonic]
    return TypeConstraint(description, lambda found: found is type_, type_)


def _is_torch_value(type_: Type) -> bool:
    """A type that irtext lacks may be one that torch-mlir has gained."""
    if isinstance(type_, TorchType):
        return type_ not in QUANTIZED
    return type_.undeclared_dialect == dialect.name


INT = _only("int", "Torch IntType")
FLOAT = _only("float", "Torch FloatType")
BOOL = _only("bool", "Torch BoolType")
NUMBER = _only("number", "Torch number type")
STRING = _only("str", "Torch StringType")
NONE = _only("none", "Torch NoneType")
DEVICE = _only("Device", "Torch device")
GENERATOR = _only("Generator", "Torch Generator for producing random numbers")
LINEAR_PARAMS = _only("LinearParams", "Torch packed linear params type")

ANY_TORCH = TypeConstraint("Any type that is legal to pass to a Torch kernel", _is_torch_value)
ANY_TENSOR = instance_of("Any Torch tensor type", BaseTensorType)
VALUE_TENSOR = instance_of("Multi-dimensional array modeling Torch's Tensor type", ValueTensorType)
MUTABLE_TENSOR = instance_of(VALUE_TENSOR.description, MutableTensorType)
MODULE = instance_of("torch.nn.Module", ModuleType)
_KEYS = {PLAIN[name] for name in ("any", "int", "bool", "float", "str")}
DICT_KEY = TypeConstraint(
    "Allowed dict key types", lambda found: found in _KEYS or isinstance(found, BaseTensorType)
)
INT_LIST = TypeConstraint("Int list type (int[])", lambda found: found is ListType(PLAIN["int"]))
