"""Which buffers an encoding has. The dialect's rules and the storage API both ask here."""

from __future__ import annotations

from enum import Enum
from functools import lru_cache

from attrs import frozen

from irtext.core.values.memref import MemRefType
from irtext.core.values.nodes import Type
from irtext.core.values.types import Shape, TensorType
from irtext.diagnostics import Error
from irtext.sparse.encoding import Encoding, encoding_of
from irtext.sparse.maps import LevelSource, invert, level_sources


class BufferKind(Enum):
    """What a buffer holds."""

    POSITIONS = "positions"
    COORDINATES = "coordinates"
    VALUES = "values"


POSITIONS, COORDINATES, VALUES = BufferKind


@frozen
class Field:
    """A buffer's role. Interleaved coordinates serve several `levels`, and the values none."""

    kind: BufferKind
    levels: range = range(0)

    @property
    def is_interleaved(self) -> bool:
        return len(self.levels) > 1

    @property
    def name(self) -> str:
        """`positions[1]`, `coordinates[0]` or `values`. The number is the first level."""
        return f"{self.kind.value}[{self.levels[0]}]" if self.levels else self.kind.value


@lru_cache(maxsize=256)
def fields_of(encoding: Encoding) -> tuple[Field, ...]:
    """Level by level the positions, then the coordinates; last the values."""
    runs = {each.levels[0]: each.levels for each in encoding.coo_segments if not each.is_soa}
    fields = []
    level = 0
    while level < encoding.lvl_rank:
        own = range(level, level + 1)
        served = runs.get(level, own)
        if encoding.lvl_types[level].has_positions:
            fields.append(Field(POSITIONS, own))
        if encoding.lvl_types[level].has_coordinates:
            fields.append(Field(COORDINATES, served))
        level = served.stop
    return (*fields, Field(VALUES))


def interleaved_start(encoding: Encoding) -> int | None:
    """The level at which the first COO segment starts, if its coordinates are interleaved."""
    segments = encoding.coo_segments
    return segments[0].levels[0] if segments and not segments[0].is_soa else None


def sparse_encoding(tensor: Type) -> Encoding:
    """The encoding of a type that has to be a sparse tensor."""
    if not isinstance(tensor, Type):
        raise TypeError(f"expected a tensor type, not {type(tensor).__name__}")
    encoding = encoding_of(tensor)
    if encoding is None:
        raise Error(f"expected a tensor type with a sparse encoding, but got '{tensor}'")
    return encoding


def element_type(kind: BufferKind, tensor: TensorType) -> Type:
    if kind is VALUES:
        return tensor.element_type
    encoding = sparse_encoding(tensor)
    return encoding.pos_type if kind is POSITIONS else encoding.crd_type


def memref_type(kind: BufferKind, tensor: TensorType) -> MemRefType:
    """A buffer's type. The size of each batch level leads the shape of every buffer."""
    encoding = sparse_encoding(tensor)
    batch = encoding.lvl_shape(tensor.shape)[: encoding.batch_rank] if encoding.batch_rank else ()
    return MemRefType((*batch, None), element_type(kind, tensor))


def last_merged_level(encoding: Encoding, level: int) -> int:
    """Elements share an entry of this compressed level if they agree down to the returned level.

    A nonunique level repeats its coordinate for each distinct tuple of its COO segment. If nothing
    in the segment is unique, no two elements share an entry.
    """
    levels = encoding.lvl_types
    for below in range(level, len(levels)):
        if below > level and not levels[below].is_singleton:
            break
        if levels[below].is_unique:
            return below
    return len(levels) - 1


def invertible_sources(encoding: Encoding) -> list[LevelSource]:
    """Where each level comes from. It is an error if the levels do not tell the dimensions."""
    inverse = invert(encoding.dim_to_lvl)
    if inverse is None:
        raise Error("the map has symbols, so the place of an element is not known")
    if None in inverse:
        raise Error(f"no level holds dimension {inverse.index(None)}")
    return [source for source in level_sources(encoding.dim_to_lvl) if source]


def uneven_block(encoding: Encoding, shape: Shape) -> str | None:
    """A description of the first dimension that its blocks do not divide."""
    for dim, block, _ in sorted(filter(None, level_sources(encoding.dim_to_lvl))):
        size = shape[dim]
        if size is not None and size % block:
            return f"dimension {dim} has size {size}, which blocks of {block} do not divide"
    return None
