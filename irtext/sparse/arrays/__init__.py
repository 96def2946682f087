"""From NumPy and SciPy arrays to the buffers of an encoding, and back.

This module alone works without NumPy, so that `pack` can say what to install when it is called.
"""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from attrs import evolve, frozen

from irtext.core.values.elements import DenseResourceElementsAttr
from irtext.core.values.nodes import Type
from irtext.core.values.types import IntegerType, TensorType
from irtext.extras import require
from irtext.sparse.encoding import Encoding
from irtext.sparse.layout import POSITIONS, Field, element_type, fields_of, sparse_encoding
from irtext.sparse.names import common_name, required_encoding

if TYPE_CHECKING:
    from numpy.typing import NDArray

    from irtext.building.builder import Builder
    from irtext.core.tree.operations import Value
    from irtext.sparse.storage import Storage


class _Fresh(tuple[Any, ...]):
    """Buffers from `pack`. A kernel need not look at them again while nobody can write to them."""

    vouched_for: TensorType | None
    """Their type, until they are handed out."""


@frozen(eq=False, repr=False)
class Packed:
    """An array in the buffers of a sparse tensor `type`.

    `buffers` are what `sparse_tensor.assemble` takes, in its order. Interleaved coordinates have
    a row for each entry, and the sizes of batch levels lead the shape of every buffer.
    """

    type: TensorType
    _buffers: tuple[NDArray[Any], ...]

    @property
    def buffers(self) -> tuple[NDArray[Any], ...]:
        """The arrays themselves, and no copies."""
        if isinstance(self._buffers, _Fresh):
            self._buffers.vouched_for = None
        return self._buffers

    @property
    def encoding(self) -> Encoding:
        """The encoding of `type`."""
        return sparse_encoding(self.type)

    @property
    def shape(self) -> tuple[int, ...]:
        """The shape of the array."""
        return tuple(size or 0 for size in self.type.shape)

    @property
    def positions(self) -> Mapping[int, NDArray[Any]]:
        """By level, for the levels that have positions."""
        pairs = zip(fields_of(self.encoding), self.buffers, strict=True)
        return {role.levels[0]: buffer for role, buffer in pairs if role.kind is POSITIONS}

    @property
    def coordinates(self) -> Mapping[int, NDArray[Any]]:
        """By level, for the levels that have coordinates. Interleaved ones are strided views."""
        return {
            level: buffer[..., column] if role.is_interleaved else buffer
            for role, buffer in zip(fields_of(self.encoding), self.buffers, strict=True)
            if role.kind is not POSITIONS
            for column, level in enumerate(role.levels)
        }

    @property
    def values(self) -> NDArray[Any]:
        """The stored values, with the zeros of dense levels and of padding."""
        return self.buffers[-1]

    @property
    def nbytes(self) -> int:
        """The bytes of all buffers together."""
        return sum(buffer.nbytes for buffer in self._buffers)

    @property
    def storage(self) -> Storage:
        """What `storage_of` gives for this type and this data's entry counts."""
        from irtext.sparse.storage import storage_of

        counts = {level: self.coordinates[level].shape[-1] for level in self.positions}
        return storage_of(self.type, entries=counts)

    def assemble(self, builder: Builder, *, resource: str | None = None) -> Value:
        """The sparse tensor as a value: a `sparse_tensor.assemble` of constant buffers.

        Given a `resource`, each buffer is a `dense_resource` whose key starts with that. If all
        levels are dense it is a `sparse_tensor.convert`, since mlir-opt cannot read back an
        `assemble` without positions or coordinates.
        """
        *roles, last = fields_of(self.encoding)

        def constant(role: Field, buffer: NDArray[Any]) -> Value:
            key = resource and "_".join([resource, role.kind.value, *map(str, role.levels[:1])])
            return _constant(builder, buffer, element_type(role.kind, self.type), key)

        if not roles:
            dense = constant(last, self.to_dense())
            return builder.op("sparse_tensor.convert", dense, dest=self.type).result
        *levels, values = map(constant, [*roles, last], self._buffers)
        return builder.op("sparse_tensor.assemble", levels, values, result=self.type).result

    def to_dense(self) -> NDArray[Any]:
        """The NumPy array that the buffers stand for."""
        from irtext.sparse.arrays.unpacking import stored_elements, to_dense

        return to_dense(stored_elements(self.type, self._buffers))

    def to_scipy(self) -> Any:
        """A `scipy.sparse.coo_array`. Elements that SciPy lacks, such as float16, are widened."""
        from irtext.sparse.arrays.unpacking import stored_elements, to_scipy

        return to_scipy(stored_elements(self.type, self._buffers))

    def _title(self) -> str:
        shape = "x".join(map(str, [*self.shape, self.type.element_type]))
        return f"{common_name(self.encoding)[0]} {shape}, {self.nbytes:,} bytes"

    def __repr__(self) -> str:
        return f"<Packed {self._title()}>"

    def _repr_html_(self) -> str:
        from irtext.sparse.arrays.unpacking import stored_elements
        from irtext.sparse.pattern import pattern_as_html

        return pattern_as_html(stored_elements(self.type, self._buffers), self._title())


def _constant(builder: Builder, buffer: NDArray[Any], element: Type, key: str | None) -> Value:
    type = stored = TensorType(buffer.shape, element)
    if isinstance(element, IntegerType) and not element.is_signless:  # `arith` has no such ones
        stored = TensorType(buffer.shape, IntegerType(element.width))
    if buffer.dtype.kind == "u":  # signless integers hold the same bits
        buffer = buffer.view(f"i{buffer.itemsize}")
    if key and buffer.size:
        data = evolve(DenseResourceElementsAttr.from_numpy(buffer, key), type=stored)
        value = builder.op("arith.constant", value=data).result
    else:
        value = builder.constant(buffer, stored.element_type)
    return value if stored is type else builder.op("tensor.bitcast", value, dest=type).result


def pack(array: Any, encoding: Encoding | TensorType | str) -> Packed:
    """Store an array in the buffers of an encoding, or of a format with a name such as "CSR".

    The array is NumPy's, SciPy's, PyTorch's, pydata/sparse's or a `Packed`. Given a sparse tensor
    type, the shape must match and the elements are converted. A sparse input is never made dense;
    its duplicates are summed and its explicit zeros kept, except in n:m groups and under
    `explicitVal`. Masked elements are left out. Data that does not fit raises `irtext.Error`,
    which names the first such place.
    """
    if not isinstance(encoding, Encoding | TensorType | str):
        kind = type(encoding).__name__
        raise TypeError(f"expected an Encoding or a TensorType, or a format's name, not {kind}")
    require("numpy")
    from irtext.sparse.arrays.filling import fill
    from irtext.sparse.arrays.unpacking import stored_elements
    from irtext.sparse.elements import elements_of
    from irtext.sparse.placement import place

    is_packed = isinstance(array, Packed)
    elements = stored_elements(array.type, array._buffers) if is_packed else elements_of(array)
    if isinstance(encoding, str):
        encoding = required_encoding(encoding, len(elements.shape))
    placement = place(elements, encoding)
    buffers = _Fresh(fill(placement))
    buffers.vouched_for = placement.type
    return Packed(placement.type, buffers)


def untouched_buffers(packed: Packed) -> tuple[NDArray[Any], ...] | None:
    """The buffers, to be read only, if they are certain to be as `pack` made them."""
    buffers = packed._buffers
    return buffers if isinstance(buffers, _Fresh) and buffers.vouched_for is packed.type else None
