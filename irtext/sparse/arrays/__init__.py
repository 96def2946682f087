"""From NumPy and SciPy arrays to the buffers of an encoding, and back.

This module alone works without NumPy, so that `pack` can say what to install when it is called.
"""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any
from weakref import WeakSet

from attrs import field, frozen

from irtext.core.values.types import IntegerType, TensorType
from irtext.extras import require
from irtext.sparse.encoding import Encoding
from irtext.sparse.layout import POSITIONS, fields_of, sparse_encoding
from irtext.sparse.names import required_encoding

if TYPE_CHECKING:
    from numpy.typing import NDArray

    from irtext.building.builder import Builder
    from irtext.core.tree.operations import Value
    from irtext.sparse.storage import Storage


@frozen(eq=False)
class Packed:
    """An array in the buffers of a sparse tensor `type`.

    `buffers` are what `sparse_tensor.assemble` takes, in its order. Interleaved coordinates have
    a row for each entry, and the sizes of batch levels lead the shape of every buffer.
    """

    type: TensorType
    _buffers: tuple[NDArray[Any], ...] = field(repr=False)

    @property
    def buffers(self) -> tuple[NDArray[Any], ...]:
        """The arrays themselves, and no copies."""
        _AS_PACKED.discard(self)
        return self._buffers

    def __copy__(self) -> Packed:
        return Packed(self.type, self.buffers)  # the copy is another way to write to them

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

    def assemble(self, builder: Builder) -> Value:
        """The sparse tensor as a value: a `sparse_tensor.assemble` of constant buffers.

        If all levels are dense it is a `sparse_tensor.convert`, since mlir-opt cannot read back
        an `assemble` without positions or coordinates.
        """
        encoding = self.encoding
        *roles, _ = fields_of(encoding)
        if not roles:
            dense = self._constant(self.to_dense(), builder)
            return builder.op("sparse_tensor.convert", dense, dest=self.type).result
        levels = []
        for role, buffer in zip(roles, self.buffers, strict=False):
            type_ = encoding.pos_type if role.kind is POSITIONS else encoding.crd_type
            signed = buffer.view(f"i{buffer.itemsize}")  # signless integers hold the same bits
            levels.append(builder.constant(signed, type_))
        values = self._constant(self.values, builder)
        return builder.op("sparse_tensor.assemble", levels, values, result=self.type).result

    def _constant(self, values: NDArray[Any], builder: Builder) -> Value:
        element = self.type.element_type
        if not isinstance(element, IntegerType) or element.is_signless:
            return builder.constant(values, element)
        # `arith` has no integers with a sign.
        bits = builder.constant(values.view(f"i{values.itemsize}"))
        return builder.op("tensor.bitcast", bits, dest=TensorType(values.shape, element)).result

    def to_dense(self) -> NDArray[Any]:
        """The NumPy array that the buffers stand for."""
        from irtext.sparse.arrays.unpacking import stored_elements, to_dense

        return to_dense(stored_elements(self.type, self._buffers))

    def to_scipy(self) -> Any:
        """A `scipy.sparse.coo_array`. Elements that SciPy lacks, such as float16, are widened."""
        from irtext.sparse.arrays.unpacking import stored_elements, to_scipy

        return to_scipy(stored_elements(self.type, self._buffers))


_AS_PACKED: WeakSet[Packed] = WeakSet()
"""Those whose buffers nobody has asked for, and so nobody can have written to."""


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
    packed = Packed(placement.type, fill(placement))
    _AS_PACKED.add(packed)
    return packed


def untouched_buffers(packed: Packed) -> tuple[NDArray[Any], ...] | None:
    """The buffers, to be read only, if they are certain to be as `pack` made them."""
    return packed._buffers if packed in _AS_PACKED else None
