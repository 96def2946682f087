"""How long the buffers of a sparse tensor type are, as expressions."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import reduce
from itertools import pairwise
from operator import index as as_integer
from operator import mul
from typing import NamedTuple

from attrs import frozen

from irtext.core.values.memref import MemRefType
from irtext.core.values.nodes import Type
from irtext.core.values.types import TensorType
from irtext.diagnostics import Error
from irtext.dtype import DataType
from irtext.expr import Expr, constant, var
from irtext.sparse import layout
from irtext.sparse.encoding import Encoding
from irtext.sparse.layout import COORDINATES, POSITIONS, BufferKind, Field
from irtext.sparse.maps import level_sources

_LARGEST = 2**63 - 1


@frozen(eq=False)
class Buffer:
    """One buffer of a sparse tensor, such as `positions[1]`. Sizes are `int64` expressions.

    Interleaved coordinates serve several `levels`, and the values none. `length` counts the
    elements of all batches together. In `nbytes` each element starts on a byte, as in a memref and
    in NumPy; `bit_packed_nbytes` is less if narrower elements share their bytes.
    """

    name: str
    kind: BufferKind
    levels: range
    type: MemRefType
    length: Expr
    nbytes: Expr
    bit_packed_nbytes: Expr


@frozen(eq=False)
class Storage:
    """The buffers of a sparse tensor type, in the order in which MLIR passes them.

    `lvl_sizes` has the size of each level, and `entries` how many entries it stores in one batch.
    A size that is known is a constant, which `int()` reads.
    """

    type: TensorType
    lvl_sizes: tuple[Expr, ...]
    entries: tuple[Expr, ...]
    buffers: tuple[Buffer, ...]
    nbytes: Expr


class _Count(NamedTuple):
    """A number times an unknown. Python does the arithmetic, so that nothing wraps around."""

    factor: int
    unknown: Expr | None = None

    @staticmethod
    def named(name: str) -> _Count:
        return _Count(1, var(name, "int64"))

    def times(self, other: _Count) -> _Count:
        factor = self.factor * other.factor
        unknowns = [each for each in (self.unknown, other.unknown) if each is not None]
        return _Count(factor, reduce(mul, unknowns) if unknowns and factor else None)

    def plus(self, number: int) -> _Count:
        return (
            _Count(self.factor + number) if self.unknown is None else _Count(1, self.expr + number)
        )

    def over(self, divisor: _Count) -> _Count:
        """The quotient, rounded up."""
        if divisor.unknown is not None:
            return _Count(1, (self.expr + divisor.expr - 1) // divisor.expr)
        if self.unknown is None or self.factor % divisor.factor == 0:
            return _Count(-(-self.factor // divisor.factor), self.unknown)
        return _Count(1, self.plus(divisor.factor - 1).expr // divisor.expr)

    @property
    def expr(self) -> Expr:
        if self.factor > _LARGEST:
            raise Error("the storage of this type is too large: a size does not fit in 64 bits")
        factor = constant(self.factor, "int64")
        return factor if self.unknown is None else self.unknown * factor


def _product(counts: Iterable[_Count]) -> _Count:
    return reduce(_Count.times, counts, _Count(1))


def _total(counts: Iterable[_Count]) -> Expr:
    """The sum, with like terms gathered and the constant last."""
    gathered: dict[str, _Count] = {}
    for count in counts:
        term = str(count.unknown)
        earlier = gathered.get(term, _Count(0))
        gathered[term] = _Count(earlier.factor + count.factor, count.unknown)
    first, *others = sorted(gathered.values(), key=lambda count: count.unknown is None)
    return sum((count.expr for count in others), first.expr)


def storage_of(
    type: Type, *, nnz: int | None = None, entries: Mapping[int, int] | None = None
) -> Storage:
    """The buffers of a sparse tensor type, with their lengths and bytes.

    `nnz` is the number of stored values in one batch, zeros within blocks included; it is rounded
    up to whole blocks. `entries` gives the entry counts of compressed levels, by level. What stays
    unknown is a variable: `d0` for a dynamic size, `n0` for the entries of level 0, or `nnz`.
    """
    encoding = layout.sparse_encoding(type)
    assert isinstance(type, TensorType)
    sizes = list(_level_sizes(type, encoding))
    counts = _entry_counts(encoding, sizes, _known_counts(encoding, sizes, nnz, entries or {}))
    batches = _product(sizes[: encoding.batch_rank])
    buffers, totals = [], []
    for field in layout.fields_of(encoding):
        length = batches.times(_length(field, encoding, counts))
        memref = layout.memref_type(field.kind, type)
        itemsize, bits = _element_size(memref.element_type)
        nbytes = length.times(itemsize)
        packed = length.times(_Count(bits)).over(_Count(8)) if bits and bits < 8 else nbytes
        sized = (length.expr, nbytes.expr, packed.expr)
        buffers.append(Buffer(field.name, field.kind, field.levels, memref, *sized))
        totals.append(nbytes)
    return Storage(
        type,
        tuple(size.expr for size in sizes),
        tuple(count.expr for count in counts[1:]),
        tuple(buffers),
        _total(totals),
    )


def _element_size(element: Type) -> tuple[_Count, int | None]:
    """Its bytes and its bits. The bytes of a type that `DataType` cannot size are a variable."""
    with suppress(Error):
        dtype = DataType.from_mlir(element)
        return _Count(dtype.itemsize()), (1 if dtype.is_bool else dtype.bits) * dtype.lanes
    return _Count.named("itemsize"), None


def _level_sizes(tensor: TensorType, encoding: Encoding) -> Iterator[_Count]:
    dims = [
        _Count.named(f"d{dim}") if size is None else _Count(size)
        for dim, size in enumerate(tensor.shape)
    ]
    sources = level_sources(encoding.dim_to_lvl)
    for level, (source, size) in enumerate(
        zip(sources, encoding.lvl_shape(tensor.shape), strict=True)
    ):
        if source is None:
            yield _Count.named(f"l{level}") if size is None else _Count(max(size, 0))
        elif source.is_inner:
            yield _Count(source.block)
        elif source.block > 1 and dims[source.dim].unknown is not None:
            yield _Count(1, dims[source.dim].expr // source.block)  # blocks have to be even
        else:
            yield dims[source.dim].over(_Count(source.block))


def _fan_out(encoding: Encoding, sizes: Sequence[_Count], level: int) -> _Count:
    """How many entries a level without positions has under each entry of the level above."""
    level_type = encoding.lvl_types[level]
    if level_type.is_dense:
        return sizes[level]
    return _Count(level_type.n if level_type.is_structured else 1)


def _known_counts(
    encoding: Encoding, sizes: Sequence[_Count], nnz: int | None, entries: Mapping[int, int]
) -> dict[int, _Count]:
    """The entry count of each level with positions. The data decides these, and no others."""
    free = [at for at, level in enumerate(encoding.lvl_types) if level.has_positions]
    for level in entries:
        if level not in free:
            raise Error(f"level {level} is not compressed, so its entry count is not a choice")
    if any(as_integer(count) < 0 for count in (nnz or 0, *entries.values())):
        raise Error("an entry count cannot be negative")
    counts = {level: _Count.named(f"n{level}") for level in free}
    if free:
        last = free[-1]
        below = _product(_fan_out(encoding, sizes, at) for at in range(last + 1, len(sizes)))
        if nnz is not None:
            counts[last] = _Count(as_integer(nnz)).over(below) if below.factor else below
        elif below.factor == 1 and below.unknown is None:
            counts[last] = _Count.named("nnz")
    counts.update({level: _Count(as_integer(count)) for level, count in entries.items()})
    # Every entry of a nonunique level leads to one element, so it has an entry below as well.
    for upper, lower in reversed(list(pairwise(free))):
        run = encoding.lvl_types[upper:lower]
        if upper not in entries and all(each.nonunique for each in run):
            counts[upper] = counts[lower]
    return counts


def _entry_counts(
    encoding: Encoding, sizes: Sequence[_Count], known: Mapping[int, _Count]
) -> list[_Count]:
    """The entries above the first level, which is 1, and then those of each level."""
    counts = [_Count(1)]
    for level in range(encoding.lvl_rank):
        counts.append(known.get(level) or counts[-1].times(_fan_out(encoding, sizes, level)))
    return counts


def _length(field: Field, encoding: Encoding, counts: Sequence[_Count]) -> _Count:
    if field.kind is POSITIONS:
        level = field.levels[0]
        per_parent = 2 if encoding.lvl_types[level].is_loose_compressed else 1
        return counts[level].times(_Count(per_parent)).plus(1)
    if field.kind is COORDINATES:
        return counts[field.levels[0] + 1].times(_Count(len(field.levels)))
    return counts[-1]
