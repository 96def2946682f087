"""`DataType`: an element type as DLPack and TVM know it, such as `float32x4`."""

from __future__ import annotations

from operator import index as as_integer
from typing import TYPE_CHECKING, Any

from attrs import frozen

from irtext.core.declarations.counterparts import as_builtin
from irtext.core.declarations.dialect_values import DialectType
from irtext.core.values import types as mlir
from irtext.core.values.floats import FLOAT_FORMATS
from irtext.core.values.nodes import Attribute, Type
from irtext.diagnostics import Error, Source
from irtext.dtype.kinds import (
    ANY_WIDTH,
    COMPLEXES,
    FLOAT_CODES,
    FLOATS,
    KINDS,
    MAX_BITS,
    MAX_LANES,
    NOT_IN_DLPACK,
    VOID,
    TypeCode,
    checked,
)
from irtext.dtype.names import NAMES, numpy_names, parse_name
from irtext.extras import require
from irtext.syntax.reading.values import ValueReader

if TYPE_CHECKING:
    from collections.abc import Sequence

    import numpy
    from numpy.typing import DTypeLike

    from irtext.core.values.spelling import Speller

__all__ = [
    "Bool",
    "DataType",
    "DataTypeAttr",
    "Float",
    "Handle",
    "Int",
    "TypeCode",
    "UInt",
]


@frozen(init=False, eq=False, repr=False)
class DataType:
    """An element type: a kind (`code`), the `bits` of one lane, and the number of `lanes`.

    Make one from its name, as in `DataType("float32x4")`. Negative `lanes` mean a scalable vector:
    `int32xvscalex4` has -4. Anything that is not a type raises `irtext.Error`, a ValueError.
    """

    code: TypeCode
    bits: int
    lanes: int

    def __init__(self, name: str | DataType) -> None:
        if not isinstance(name, str | DataType):
            raise TypeError(
                f"expected the name of a data type, not {name!r}; "
                "DataType.from_numpy and DataType.from_mlir convert other types"
            )
        self.__attrs_init__(*(parse_name(name) if isinstance(name, str) else name._triple))

    @staticmethod
    def parse(name: str) -> DataType:
        """The type with this name. Old and short names (`e5m2_float8`, `f32x4`) are read too."""
        return DataType(name)

    @property
    def _triple(self) -> tuple[TypeCode, int, int]:
        return self.code, self.bits, self.lanes

    @property
    def is_void(self) -> bool:
        """Whether this is `void`, which is neither a scalar nor a vector."""
        return self.lanes == 0

    @property
    def is_scalar(self) -> bool:
        """Whether there is exactly one lane."""
        return self.lanes == 1

    @property
    def is_vector(self) -> bool:
        """Whether there are several lanes, or a scalable number of them."""
        return self.lanes not in (0, 1)

    @property
    def is_scalable(self) -> bool:
        """Whether the number of lanes is a multiple of the machine's `vscale`."""
        return self.lanes < 0

    @property
    def is_int(self) -> bool:
        """Whether each lane is a signed integer."""
        return self.code is TypeCode.INT

    @property
    def is_uint(self) -> bool:
        """Whether each lane is an unsigned integer. `bool` is not one."""
        return self.code is TypeCode.UINT

    @property
    def is_bool(self) -> bool:
        """Whether each lane is a truth value."""
        return self.code is TypeCode.BOOL

    @property
    def is_float(self) -> bool:
        """Whether each lane is a real floating-point number, of any format."""
        return self.code in FLOAT_CODES

    @property
    def is_complex(self) -> bool:
        """Whether each lane is a complex number. `bits` counts both parts."""
        return self.code in (TypeCode.COMPLEX, TypeCode.BCOMPLEX)

    @property
    def is_handle(self) -> bool:
        """Whether each lane is an opaque pointer."""
        return self.code is TypeCode.HANDLE and not self.is_void

    @property
    def bytes(self) -> int:
        """The bytes that one lane takes when stored alone."""
        return (self.bits + 7) // 8

    def itemsize(self) -> int:
        """The bytes that hold all the lanes, packed. A scalable vector has no such size."""
        if self.is_scalable:
            raise Error(f"the size of {self} depends on vscale")
        return (self.bits * self.lanes + 7) // 8

    def vector_bytes(self) -> int:
        """Like `itemsize`, but the lanes must fill their bytes exactly. `uint1` counts as 1."""
        size = self.itemsize()
        if size * 8 != self.bits * self.lanes and self._triple != (TypeCode.UINT, 1, 1):
            raise Error(f"{self} is not a whole number of bytes")
        return size

    def with_lanes(self, lanes: int) -> DataType:
        """This type with another number of lanes."""
        return _of(self.code, self.bits, lanes)

    def with_bits(self, bits: int) -> DataType:
        """This type with lanes of another width."""
        return _of(self.code, bits, self.lanes)

    def element_of(self) -> DataType:
        """The type of one lane."""
        return self if self.lanes == 1 else self.with_lanes(1)

    def min(self) -> int | float:
        """The lowest finite value of a scalar bool, integer or float type."""
        highest = self.max()
        if self.code is TypeCode.FLOAT8_E8M0FNU:  # powers of two only: no sign and no zero
            return 1 / highest
        if self.is_float:
            return 0.0 if self.code is TypeCode.FLOAT8_E5M3FNU else -highest
        return -highest - 1 if self.is_int else type(highest)(0)

    def max(self) -> int | float:
        """The highest finite value of a scalar bool, integer or float type."""
        if self.is_scalar and self.is_bool:
            return True
        if self.is_scalar and (self.is_int or self.is_uint):
            return (1 << (self.bits - self.is_int)) - 1
        if self.is_scalar and self.code is TypeCode.FLOAT8_E5M3FNU:  # MLIR 22 has no such format
            return 1.75 * 2**16
        if self.is_scalar and self.is_float and self.bits <= 64:
            return mlir.FloatType(KINDS[self.code, self.bits].float_name).format.largest
        raise Error(f"{self} has no lowest or highest value that is a Python number")

    @staticmethod
    def shape_index() -> DataType:
        """The type of an entry of a shape: `int64`."""
        return Int(64)

    @staticmethod
    def from_dlpack(triple: Sequence[int]) -> DataType:
        """The type of a `DLDataType`, given as (code, bits, lanes).

        The 16 bits of `lanes` may come signed or unsigned: -4 and 65532 both mean `xvscalex4`.
        """
        code, bits, lanes = map(as_integer, triple)
        if code in NOT_IN_DLPACK:
            raise Error(f"unknown DLPack type code {code}")
        return _of(code, bits, lanes - 2**16 if 2**15 < lanes < 2**16 else lanes)

    def to_dlpack(self) -> tuple[int, int, int]:
        """The fields of a `DLDataType`: (code, bits, lanes)."""
        if self.code in NOT_IN_DLPACK:
            hint = "it is stored like float32" if self.code is TypeCode.TFLOAT else None
            raise Error(f"DLPack has no code for {self.element_of()}", hint=hint)
        return int(self.code), self.bits, self.lanes

    @staticmethod
    def from_mlir(type_: Type, /) -> DataType:
        """The type of an MLIR scalar or 1-D vector. `i1` is `bool`, and `index` is `int64`.

        A quantized type, or a scalar of `torch`, gives the type that it is stored as.
        """
        if not isinstance(type_, Type):
            raise TypeError(f"expected an MLIR type, not {type(type_).__name__}")
        if isinstance(type_, mlir.NoneType):
            return _of(*VOID)
        element, lanes = type_, 1
        if isinstance(type_, mlir.VectorType) and type_.rank == 1:
            element, lanes = type_.element_type, type_.shape[0] * (-1 if type_.is_scalable else 1)
        scalar = _scalar_from_mlir(as_builtin(element))
        if scalar is None or not 0 < scalar[1] <= MAX_BITS or abs(lanes) > MAX_LANES:
            raise Error(f"no data type corresponds to '{type_}'")
        return _of(*scalar, lanes)

    def to_mlir(self, *, signless: bool = False) -> Type:
        """The MLIR type. `signless` gives `i8` for `uint8` too, which is what `arith` takes."""
        if self.is_void:
            return mlir.NoneType()
        if self.is_vector and self.is_complex:
            raise Error(f"no MLIR type corresponds to {self}", hint="vectors cannot be complex")
        element = self._lane_to_mlir(signless)
        if self.is_scalar:
            return element
        return mlir.VectorType([abs(self.lanes)], element, [self.is_scalable])

    def _lane_to_mlir(self, signless: bool) -> Type:
        if self.is_bool:
            return mlir.i1
        if self.is_handle:
            if self.bits != 64:
                raise Error(f"no MLIR type corresponds to {self}", hint="a pointer has 64 bits")
            return ValueReader(Source("!llvm.ptr")).type()
        if self.is_uint and not signless:
            return mlir.IntegerType(self.bits, mlir.Signedness.UNSIGNED)
        if self.is_int and self.bits == 1 and not signless:  # `i1` would read back as bool
            return mlir.IntegerType(1, mlir.Signedness.SIGNED)
        if self.is_int or self.is_uint:
            return mlir.IntegerType(self.bits)
        name = KINDS[self.code, self.bits].float_name
        if name not in FLOAT_FORMATS:
            raise Error(f"no type of MLIR 22 corresponds to {self}")
        real = mlir.FloatType(name)
        return mlir.ComplexType(real) if self.is_complex else real

    @staticmethod
    def from_numpy(dtype: DTypeLike) -> DataType:
        """The type of a NumPy or ml_dtypes dtype, in either byte order."""
        if dtype is None:  # NumPy would take this for float64
            raise TypeError("expected a NumPy dtype, not None")
        name = _numpy_dtype(dtype).name
        if name not in numpy_names():
            raise Error(f"no data type corresponds to NumPy's {name}")
        return DataType(name)

    def to_numpy(self) -> numpy.dtype[Any]:
        """The NumPy dtype, from ml_dtypes if NumPy lacks it. Sub-byte types take a byte there."""
        if str(self) not in numpy_names():
            raise Error(f"no NumPy dtype corresponds to {self}")
        try:
            return _numpy_dtype(str(self))
        except TypeError:
            raise Error(f"this ml_dtypes has no {self}", hint="upgrade ml_dtypes") from None

    def __str__(self) -> str:
        if self.is_void:
            return "void"
        if self.code in ANY_WIDTH:
            base = f"{ANY_WIDTH[self.code]}{self.bits}".replace("handle64", "handle")
        else:
            base = KINDS[self.code, self.bits].name
        if self.is_scalable:
            return f"{base}xvscalex{-self.lanes}"
        return base if self.is_scalar else f"{base}x{self.lanes}"

    def __repr__(self) -> str:
        return f"DataType({str(self)!r})"

    def __eq__(self, other: object) -> bool:
        return self._triple == other._triple if isinstance(other, DataType) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._triple)


def Int(bits: int, lanes: int = 1) -> DataType:
    """A signed integer type."""
    return _of(TypeCode.INT, bits, lanes)


def UInt(bits: int, lanes: int = 1) -> DataType:
    """An unsigned integer type."""
    return _of(TypeCode.UINT, bits, lanes)


def Float(bits: int, lanes: int = 1) -> DataType:
    """An IEEE float type: 16, 32, 64, 80 or 128 bits."""
    return _of(TypeCode.FLOAT, bits, lanes)


def Bool(lanes: int = 1) -> DataType:
    """The type of truth values, each stored in a byte."""
    return _of(TypeCode.BOOL, 8, lanes)


def Handle(bits: int = 64, lanes: int = 1) -> DataType:
    """The type of opaque pointers."""
    return _of(TypeCode.HANDLE, bits, lanes)


@frozen(eq=False, repr=False)
class DataTypeAttr(Attribute):
    """`#irtext.dtype<float32x4>`."""

    value: DataType

    def __attrs_post_init__(self) -> None:
        object.__setattr__(self, "value", DataType(self.value))

    def spell_parameters(self, speller: Speller) -> str:
        return f"<{self.value}>"

    def spell(self, speller: Speller) -> str:
        return f"#irtext.dtype{self.spell_parameters(speller)}"


def _of(code: int, bits: int, lanes: int) -> DataType:
    dtype = object.__new__(DataType)
    dtype.__attrs_init__(*checked(as_integer(code), as_integer(bits), as_integer(lanes)))
    return dtype


def _scalar_from_mlir(type_: Type) -> tuple[TypeCode, int] | None:
    if type_ is mlir.i1:
        return NAMES["bool"]
    if isinstance(type_, mlir.IntegerType | mlir.IndexType):
        unsigned = getattr(type_, "signedness", None) is mlir.Signedness.UNSIGNED
        return TypeCode.UINT if unsigned else TypeCode.INT, type_.width
    if isinstance(type_, DialectType) and str(type_) == "!llvm.ptr":
        return TypeCode.HANDLE, 64
    real, kinds = type_, FLOATS
    if isinstance(type_, mlir.ComplexType):
        real, kinds = type_.element_type, COMPLEXES
    name = real.name if isinstance(real, mlir.FloatType) else None
    return next(((kind.code, kind.bits) for kind in kinds if kind.float_name == name), None)


def _numpy_dtype(description: DTypeLike) -> numpy.dtype[Any]:
    library = require("numpy")
    if isinstance(description, str) and not hasattr(library, description):
        require("ml_dtypes")  # importing it teaches NumPy the names
    dtype: numpy.dtype[Any] = library.dtype(description)
    return dtype
