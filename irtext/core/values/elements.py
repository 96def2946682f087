"""Attributes that hold the elements of a tensor, vector or array."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from itertools import repeat
from operator import index
from typing import TYPE_CHECKING, Any, cast

from attrs import field, frozen

from irtext.core.values import packing
from irtext.core.values.attributes import check_in_range, wrap_integer
from irtext.core.values.nodes import Attribute, Type
from irtext.core.values.packing import ScalarType
from irtext.core.values.resources import Buffer, FileBytes, Resource
from irtext.core.values.spelling import Speller, decimal, quoted
from irtext.core.values.types import (
    ComplexType,
    FloatType,
    IntegerType,
    RankedType,
    ShapedType,
    i64,
)
from irtext.diagnostics import Error
from irtext.extras import require

if TYPE_CHECKING:
    from numpy.typing import NDArray


def static_count(type: Type) -> int:
    """The number of elements that a literal of this type has."""
    if not isinstance(type, ShapedType):
        raise Error("elements literal must be a shaped type")
    count = type.element_count if isinstance(type, RankedType) else None
    if count is None:
        raise Error("elements literal type must have static shape")
    return count


def scalar_type_of(element_type: Type) -> ScalarType | None:
    """The type of a number, or of each half of a complex one. None for any other type."""
    scalar = element_type.element_type if isinstance(element_type, ComplexType) else element_type
    return scalar if isinstance(scalar, ScalarType) else None


def spell_shape(shape: Iterable[int | None]) -> str:
    """`[2, 3]`, as messages give it."""
    return f"[{', '.join(map(str, shape))}]"


class ElementsAttr(Attribute):
    """An attribute that gives a value to each element of a shaped `type`."""

    __slots__ = ()
    if TYPE_CHECKING:

        @property
        def type(self) -> ShapedType: ...

    def literal(self, speller: Speller) -> str:
        """The text without the type."""
        raise NotImplementedError

    def spell(self, speller: Speller) -> str:
        return f"{self.literal(speller)} : {speller.text(self.type)}"


class _Repeated(Sequence[Any]):
    """The elements of a splat, which may be far too many for a tuple."""

    def __init__(self, value: object, length: int) -> None:
        self._value = value
        self._length = length

    def __len__(self) -> int:
        return self._length

    def __getitem__(self, position: int | slice) -> Any:
        chosen = range(self._length)[position]
        return _Repeated(self._value, len(chosen)) if isinstance(chosen, range) else self._value

    def __iter__(self) -> Iterator[Any]:
        return repeat(self._value, self._length)

    def __contains__(self, value: object) -> bool:
        return self._length > 0 and value == self._value

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, tuple | _Repeated):
            return NotImplemented
        items = other[:1] if isinstance(other, _Repeated) else other
        return len(other) == self._length and all(item == self._value for item in items)

    def __repr__(self) -> str:
        return f"({self._value!r},) * {self._length}"


@frozen(eq=False, repr=False)
class _Dense(ElementsAttr):
    """What dense numbers and dense strings share."""

    type: RankedType

    @property
    def is_splat(self) -> bool:
        """Whether all elements are the same, and so only one is stored."""
        raise NotImplementedError

    @property
    def stored_values(self) -> tuple[Any, ...]:
        """Like `values`, but a splat gives its value once."""
        raise NotImplementedError

    @property
    def values(self) -> Sequence[Any]:
        """Every element, in row-major order. A splat's sequence takes no memory."""
        stored = self.stored_values
        return _Repeated(stored[0], static_count(self.type)) if self.is_splat else stored

    def count_levels(self) -> int:
        brackets = 0 if self.is_splat else self.type.rank
        return max(brackets, self.type.levels_within + 1)

    def _element_texts(self) -> list[str]:
        raise NotImplementedError

    def _listing(self) -> str:
        texts = self._element_texts()
        return texts[0] if self.is_splat else _nested(texts, self.type)

    def _payload(self, speller: Speller) -> str:
        return self._listing()

    def _is_elided(self, speller: Speller) -> bool:
        limit = speller.elide_above
        return limit is not None and not self.is_splat and static_count(self.type) > limit

    def _check_count(self, count: int) -> None:
        expected = static_count(self.type)
        if count != expected and not self.is_splat:
            raise Error(f"'{self.type}' has {expected} elements, but {count} are given")

    def literal(self, speller: Speller) -> str:
        return speller.elided if self._is_elided(speller) else f"dense<{self._payload(speller)}>"


def _nested(texts: list[str], type: RankedType) -> str:
    for size in reversed(type.shape):
        step = size or 1
        texts = [f"[{', '.join(texts[at : at + step])}]" for at in range(0, len(texts), step)]
    return "".join(texts)


def _spell_scalars(patterns: Iterable[int], type: ScalarType) -> list[str]:
    if isinstance(type, FloatType):
        return list(map(type.format.spell, patterns))
    if type.width == 1:
        return ["true" if bits else "false" for bits in patterns]
    return [decimal(wrap_integer(bits, type)) for bits in patterns]


def _numeric_scalar(type: RankedType) -> ScalarType:
    static_count(type)
    scalar = scalar_type_of(type.element_type)
    if scalar is None:
        raise Error(f"the elements of '{type}' are not numbers", hint="use DenseStringElementsAttr")
    return scalar


def element_size(type: RankedType) -> int:
    """The bytes that one element takes in `DenseElementsAttr.data`."""
    halves = 2 if isinstance(type.element_type, ComplexType) else 1
    return halves * packing.byte_size(_numeric_scalar(type))


def _as_data(data: Any) -> bytes | FileBytes:
    return data if isinstance(data, FileBytes) else bytes(data)


@frozen(eq=False, repr=False)
class DenseElementsAttr(_Dense):
    """`dense<[1, 2]> : tensor<2xi32>`. `DenseElementsAttr.of` makes one from numbers.

    `data` has each number little-endian in whole bytes, even an `i1`. A splat has one element.
    """

    _data: bytes | FileBytes = field(converter=_as_data)

    def __attrs_post_init__(self) -> None:
        size = element_size(self.type)
        if len(self._data) % size if size else self._data:
            raise Error(f"the data is not a whole number of '{self.type.element_type}' elements")
        scalar = _numeric_scalar(self.type)
        if isinstance(self._data, FileBytes) and scalar.width % 8 == 0:
            view = self._data.view
            if view[size:] != view[:-size]:  # this stops at the first difference
                return
        data = packing.without_padding(self.data, scalar)
        if data.startswith(memoryview(data)[size:]) and len(data) == size * static_count(self.type):
            data = data[:size]
        object.__setattr__(self, "_data", data)

    @property
    def data(self) -> bytes:
        """A large weight of a bytecode file is copied from there when this is first asked for."""
        return self._data.copy if isinstance(self._data, FileBytes) else self._data

    @property
    def buffer(self) -> Buffer:
        """The same bytes, without ever a copy. Its length is known without reading them."""
        return self._data.view if isinstance(self._data, FileBytes) else self._data

    @classmethod
    def of(cls, type: RankedType, values: Iterable[Any] | complex) -> DenseElementsAttr:
        """From all elements in row-major order, or from one number for a splat.

        A complex element is a Python `complex` or a pair, so a tuple of two reals is a splat.
        """
        scalar = _numeric_scalar(type)
        numbers: list[Any] = list(values) if isinstance(values, Iterable) else [values]
        if isinstance(type.element_type, ComplexType):
            if isinstance(values, tuple) and len(values) == 2 and not _are_complex(values):
                numbers = [values]
            numbers = [half for number in numbers for half in _halves(number)]
        if isinstance(scalar, FloatType):
            numbers = list(map(float, numbers))
            check_in_range(numbers, scalar)
            return cls(type, packing.pack_floats(numbers, scalar))
        return cls(type, packing.pack_integers(list(map(index, numbers)), scalar))

    @classmethod
    def from_numpy(cls, array: Any) -> DenseElementsAttr:
        """A tensor of the array's shape and dtype. Signed integers become signless ones."""
        require("numpy")
        from irtext.core.values.numpy_arrays import as_elements

        return cls(*as_elements(array))

    def validate(self) -> None:
        if size := element_size(self.type):
            self._check_count(len(self._data) // size)

    @property
    def is_splat(self) -> bool:
        """Whether all elements are the same, and so only one is stored."""
        return 0 < len(self._data) == element_size(self.type)

    @property
    def stored_values(self) -> tuple[Any, ...]:
        """Ints, floats, complex numbers, or pairs for complex integers. A splat has one."""
        scalar = _numeric_scalar(self.type)
        numbers = packing.unpack_numbers(self.data, scalar) if scalar.width else self._zeros()
        if not isinstance(self.type.element_type, ComplexType):
            return tuple(numbers)
        if isinstance(scalar, FloatType):
            return tuple(map(complex, numbers[::2], numbers[1::2]))
        return tuple(zip(numbers[::2], numbers[1::2], strict=True))

    def to_numpy(self) -> NDArray[Any]:
        """A read-only array. A type that NumPy lacks becomes the closest one that it has."""
        try:
            from irtext.core.values.numpy_arrays import as_array
        except ImportError as error:
            raise ImportError('to_numpy needs NumPy: pip install ".[arrays]"') from error
        return as_array(self)

    def compared_parts(self) -> tuple[object, ...]:
        return DenseElementsAttr, self.type, self.buffer

    def _zeros(self) -> list[int]:
        """The numbers of `i0`, which take no bytes."""
        return [0] * static_count(self.type) * (1 + isinstance(self.type.element_type, ComplexType))

    def _element_texts(self) -> list[str]:
        scalar = _numeric_scalar(self.type)
        patterns = packing.unpack_bits(self.data, scalar) if scalar.width else self._zeros()
        texts = _spell_scalars(patterns, scalar)
        if isinstance(self.type.element_type, ComplexType):
            return list(map("({},{})".format, texts[::2], texts[1::2]))
        return texts

    def _payload(self, speller: Speller) -> str:
        count, limit = static_count(self.type), speller.hex_above
        if self.is_splat or limit == -1 or count <= max(limit, 0):
            return self._listing()
        data = self.buffer
        if is_bit(self.type.element_type) and not self._has_a_byte_for_each_boolean(speller):
            data = packing.flags_to_bitmap(self.data)
        return f'"0x{speller.payload(data)}"'

    def _has_a_byte_for_each_boolean(self, speller: Speller) -> bool:
        return speller.follows_an_exporter()


@frozen(eq=False, repr=False)
class BytewiseBooleans(DenseElementsAttr):
    """A mask that was read with a byte for each `i1`, as LLVM after 22 writes it.

    That LLVM cannot read a bit for each, nor mlir-opt 22 a byte, so it prints as it was read.
    """

    def _has_a_byte_for_each_boolean(self, speller: Speller) -> bool:
        return True


def is_bit(type: Type) -> bool:
    """Whether this is `i1`, `si1` or `ui1`, which are written `true` and `false`."""
    return isinstance(type, IntegerType) and type.width == 1


def _are_complex(pair: tuple[Any, ...]) -> bool:
    """Whether a pair is two complex elements, rather than the halves of one."""
    return any(isinstance(item, complex | Iterable) for item in pair)


def _halves(number: Any) -> tuple[Any, Any]:
    real, imaginary = number if isinstance(number, Iterable) else (number.real, number.imag)
    return real, imaginary


def _as_strings(strings: Iterable[str] | str) -> tuple[str, ...]:
    return (strings,) if isinstance(strings, str) else tuple(strings)


@frozen(eq=False, repr=False)
class DenseStringElementsAttr(_Dense):
    """`dense<["a", "b"]> : tensor<2x!my.string>`. One string makes a splat."""

    strings: tuple[str, ...] = field(converter=_as_strings)

    def __attrs_post_init__(self) -> None:
        if len(self.strings) == static_count(self.type) and len(set(self.strings)) == 1:
            object.__setattr__(self, "strings", self.strings[:1])

    def validate(self) -> None:
        if scalar_type_of(self.type.element_type):
            raise Error(f"the elements of '{self.type}' are numbers", hint="use DenseElementsAttr")
        self._check_count(len(self.strings))

    @property
    def is_splat(self) -> bool:
        """Whether all elements are the same, and so only one is stored."""
        return len(self.strings) == 1

    @property
    def stored_values(self) -> tuple[str, ...]:
        """Like `values`, but a splat gives its value once."""
        return self.strings

    def _element_texts(self) -> list[str]:
        return list(map(quoted, self.strings))


@frozen(eq=False, repr=False)
class SparseElementsAttr(ElementsAttr):
    """`sparse<[[0, 1]], [5]> : tensor<2x2xi32>`: a row of `i64` `indices` for each of `values`."""

    type: RankedType
    indices: DenseElementsAttr
    values: DenseElementsAttr | DenseStringElementsAttr

    def validate(self) -> None:
        static_count(self.type)
        indices, values = self.indices.type, self.values.type
        if indices.element_type is not i64 or values.element_type is not self.type.element_type:
            raise Error(f"expected i64 indices and '{self.type.element_type}' values")
        if values.rank != 1:
            raise Error("expected 1-d tensor for sparse element values")
        is_flat = self.type.rank == 1 and indices.shape == values.shape
        if not is_flat and indices.shape != (*values.shape, self.type.rank):
            raise Error(
                f"expected shape ({spell_shape(self.type.shape)}); "
                f"inferred shape of indices literal ({spell_shape(indices.shape)}); "
                f"inferred shape of values literal ({spell_shape(values.shape)})"
            )
        self._check_bounds()

    def compared_parts(self) -> tuple[object, ...]:
        return SparseElementsAttr, self.type, self.literal(Speller())  # `indices` has two shapes

    def _check_bounds(self) -> None:
        rank, shape = self.type.rank, self.type.shape
        coordinates = packing.unpack_bits(self.indices.data, i64)
        if self.indices.is_splat:
            coordinates = [*coordinates] * rank
        for position, coordinate in enumerate(coordinates):
            if coordinate >= (shape[position % rank] or 0):
                row = position // rank
                raise Error(
                    f"sparse index #{row} is not contained within the value shape, with "
                    f"index={spell_shape(coordinates[row * rank : (row + 1) * rank])}, "
                    f"and type='{self.type}'"
                )

    def literal(self, speller: Speller) -> str:
        indices, values = self.indices, self.values
        if indices._is_elided(speller) or values._is_elided(speller):
            return speller.elided
        count = static_count(values.type)
        if not count:
            return "sparse<>"
        if not self.type.rank:  # mlir-opt drops the value
            listing = f"[{', '.join(['[]'] * count)}]"
        elif indices.is_splat and not values.is_splat:  # a lone index would read back as one row
            listing = _nested(indices._element_texts() * static_count(indices.type), indices.type)
        else:
            listing = indices._listing()
        return f"sparse<{listing}, {values._payload(speller)}>"


@frozen(eq=False, repr=False)
class DenseResourceElementsAttr(ElementsAttr):
    """`dense_resource<weights> : tensor<2xf32>`, whose data is at the end of the file."""

    type: ShapedType
    resource: Resource

    @classmethod
    def from_numpy(cls, array: Any, key: str = "weights") -> DenseResourceElementsAttr:
        """As for `DenseElementsAttr`. Printing numbers a `key` that another resource has."""
        require("numpy")
        from irtext.core.values.numpy_arrays import as_elements

        if not isinstance(key, str):
            raise TypeError(f"expected a str as the key, not {type(key).__name__}")
        tensor, data = as_elements(array)
        data = packing.without_padding(data, _numeric_scalar(tensor))
        return cls(tensor, Resource(key, data, alignment=element_size(tensor)))

    def validate(self) -> None:
        if not isinstance(self.type, ShapedType):
            raise Error("`dense_resource` expected a shaped type")

    @property
    def values(self) -> Sequence[Any]:
        """Every element, in row-major order. It is an error if the data is elided."""
        return self.to_dense().values

    def to_numpy(self) -> NDArray[Any]:
        """A read-only array, as for `DenseElementsAttr`. It is an error if the data is elided."""
        return self.to_dense().to_numpy()

    def to_dense(self) -> DenseElementsAttr:
        """The same elements, held inline."""
        type, data = cast(RankedType, self.type), bytes(self.checked_data())
        if is_bit(type.element_type):
            data = packing.as_flags(data)
        return DenseElementsAttr(type, data)

    def checked_data(self) -> Buffer:
        """That of the resource, which must have the size that the type takes."""
        key, data = self.resource.key, self.resource.data
        if data is None:
            hint = "it was elided, or the {-# ... #-} section is missing"
            raise Error(f"the resource '{key}' has no data", hint=hint)
        type = cast(RankedType, self.type)
        expected = static_count(type) * element_size(type)
        if len(data) != expected:
            raise Error(
                f"the resource '{key}' has {len(data)} bytes, but '{type}' takes {expected}"
            )
        return data

    def compared_parts(self) -> tuple[object, ...]:
        return DenseResourceElementsAttr, self.type, self.resource.content

    def literal(self, speller: Speller) -> str:
        return f"dense_resource<{speller.resource_key(self.resource)}>"


def check_array_element_type(type: Type) -> IntegerType | FloatType:
    """The type itself, if `array<...>` can hold it."""
    if not isinstance(type, IntegerType | FloatType):
        raise Error(f"expected integer or float type, got: '{type}'")
    if type.width % 8 and not is_bit(type):
        raise Error("element type bitwidth must be a multiple of 8")
    return type


def _as_integers(items: Iterable[int]) -> tuple[int, ...]:
    return tuple(map(index, items))


@frozen(eq=False, repr=False)
class DenseArrayAttr(Attribute):
    """`array<i64: 1, 2>`. `items` are integers as they print, or the bit patterns of floats."""

    element_type: IntegerType | FloatType
    items: tuple[int, ...] = field(converter=_as_integers, default=())

    def count_levels(self) -> int:
        return 1

    def validate(self) -> None:
        type = check_array_element_type(self.element_type)
        for item in (min(self.items), max(self.items)) if self.items else ():
            if isinstance(type, FloatType) or type.width == 1:
                fits = not item >> type.width
            else:
                fits = item == wrap_integer(item, type)
            if not fits:
                raise Error(f"integer constant out of range for '{type}': {decimal(item)}")

    @property
    def values(self) -> tuple[Any, ...]:
        """The items as Python ints or floats."""
        if isinstance(self.element_type, FloatType):
            return tuple(map(self.element_type.format.to_float, self.items))
        return self.items

    def _listing(self) -> str:
        return ", ".join(_spell_scalars(self.items, self.element_type))

    def spell_parameters(self, speller: Speller) -> str:
        return f"[{self._listing()}]"

    def spell(self, speller: Speller) -> str:
        items = f": {self._listing()}" if self.items else ""
        return f"array<{speller.text(self.element_type)}{items}>"
