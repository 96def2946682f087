"""`#sparse_tensor.encoding`, and the slices that it can hold."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from itertools import pairwise, takewhile
from typing import Any, TypedDict, Unpack

from attrs import evolve, field, frozen

from irtext.core.values.affine import AffineDim, AffineMap
from irtext.core.values.affine_expr import MAX_CONSTANT
from irtext.core.values.fields import as_integer
from irtext.core.values.nodes import Attribute, Type
from irtext.core.values.spelling import Speller
from irtext.core.values.types import IndexType, IntegerType, RankedType, Shape, TensorType, index
from irtext.diagnostics import Error
from irtext.extras import require
from irtext.sparse import rules
from irtext.sparse.levels import COMPRESSED, DENSE, SINGLETON, STRUCTURED, LevelFormat, LevelType
from irtext.sparse.maps import invert, mapped_shape

NEGATIVE_BOUND = "expect positive value or ? for slice offset/size/stride"


def _as_bound(bound: int | None) -> int | None:
    if isinstance(bound, bool):
        raise Error(NEGATIVE_BOUND)
    return None if bound is None else as_integer(bound)


@frozen(eq=False, repr=False)
class DimSlice(Attribute):
    """`#sparse_tensor<slice(offset, size, stride)>`. None is `?`. The default takes everything."""

    offset: int | None = field(default=0, converter=_as_bound)
    size: int | None = field(default=None, converter=_as_bound)
    stride: int | None = field(default=1, converter=_as_bound)

    def validate(self) -> None:
        for bound in (self.offset, self.size, self.stride):
            if not 0 <= (bound or 0) <= MAX_CONSTANT:
                raise Error(NEGATIVE_BOUND)
        for name, bound in (("size", self.size), ("stride", self.stride)):
            if bound == 0:
                raise Error(f"expect positive value or ? for slice {name}")

    def spell_parameters(self, speller: Speller) -> str:
        bounds = (self.offset, self.size, self.stride)
        return f"({', '.join(['?' if bound is None else str(bound) for bound in bounds])})"

    def spell(self, speller: Speller) -> str:
        return f"#sparse_tensor<slice{self.spell_parameters(speller)}>"


@frozen
class CooSegment:
    """A compressed or loose level with the singletons below it."""

    levels: range
    is_soa: bool


class _Options(TypedDict, total=False):
    pos_width: int
    crd_width: int
    explicit_val: rules.Number | None
    implicit_val: rules.Number | None
    dim_slices: Iterable[DimSlice | None]


def _as_level(level: LevelType | LevelFormat | str) -> LevelType:
    if isinstance(level, LevelType):
        return level
    return LevelType.parse(level) if isinstance(level, str) else LevelType(level)


def _as_levels(levels: Iterable[LevelType | LevelFormat | str]) -> tuple[LevelType, ...]:
    if isinstance(levels, str):
        raise TypeError(f"expected a list of level types, such as [{levels!r}]")
    return tuple(map(_as_level, levels))


def _check_map(_encoding: object, _field: object, dim_to_lvl: AffineMap) -> None:
    if not isinstance(dim_to_lvl, AffineMap):
        raise TypeError(f"dim_to_lvl must be an AffineMap, not {type(dim_to_lvl).__name__}")


def as_slices(slices: Iterable[DimSlice | None]) -> tuple[DimSlice, ...]:
    """Either no dimension has a slice, or all do."""
    given = list(slices)
    for each in given:
        if not isinstance(each, DimSlice | None):
            raise TypeError(f"expected a DimSlice or None, not {type(each).__name__}")
    return tuple(each or DimSlice() for each in given) if any(given) else ()


@frozen(eq=False, repr=False)
class Encoding(Attribute):
    """How a sparse tensor is stored: `Encoding(["dense", "compressed"], pos_width=32)`.

    `dim_to_lvl` is the identity by default, and a width of 0 means `index`. An encoding that
    breaks a rule raises `irtext.Error`, whether it is parsed, built or made by `attrs.evolve`.
    """

    lvl_types: tuple[LevelType, ...] = field(converter=_as_levels)
    dim_to_lvl: AffineMap = field(validator=_check_map)
    pos_width: int = field(default=0, kw_only=True, converter=as_integer)
    crd_width: int = field(default=0, kw_only=True, converter=as_integer)
    explicit_val: rules.Number | None = field(default=None, kw_only=True)
    implicit_val: rules.Number | None = field(default=None, kw_only=True)
    dim_slices: tuple[DimSlice, ...] = field(default=(), kw_only=True, converter=as_slices)
    # mlir-opt gives a storage specifier's encoding an alias of its own, even if the text is equal.
    _of_specifier: bool = field(default=False, kw_only=True, alias="_of_specifier")
    alias_stem = "sparse"

    @dim_to_lvl.default
    def _identity(self) -> AffineMap:
        return AffineMap.identity(len(self.lvl_types))

    @classmethod
    def csr(cls, **options: Unpack[_Options]) -> Encoding:
        """Compressed sparse rows. Each named format takes the keywords of the constructor."""
        return cls([LevelType(DENSE), LevelType(COMPRESSED)], **options)

    @classmethod
    def csc(cls, **options: Unpack[_Options]) -> Encoding:
        """Compressed sparse columns."""
        return evolve(cls.csr(**options), dim_to_lvl=AffineMap.permutation([1, 0]))

    @classmethod
    def dcsr(cls, **options: Unpack[_Options]) -> Encoding:
        """Doubly compressed sparse rows: empty rows take no space."""
        return cls.csf(2, **options)

    @classmethod
    def csf(cls, rank: int = 3, **options: Unpack[_Options]) -> Encoding:
        """Compressed sparse fibres: every level is compressed."""
        return cls([LevelType(COMPRESSED)] * rank, **options)

    @classmethod
    def coo(cls, rank: int = 2, *, soa: bool = False, **options: Unpack[_Options]) -> Encoding:
        """A sorted list of coordinates. With `soa`, each dimension has a buffer of its own."""
        levels = [
            LevelType(SINGLETON if at else COMPRESSED, nonunique=at < rank - 1, soa=soa and at > 0)
            for at in range(rank)
        ]
        return cls(levels, **options)

    @classmethod
    def bsr(cls, rows: int, columns: int, **options: Unpack[_Options]) -> Encoding:
        """Block sparse rows, with dense blocks of this size. A side of 1 needs no level."""
        if rows < 1 or columns < 1:
            raise Error(f"expected a positive block size: {rows}x{columns}")
        sides = [(AffineDim(0), rows), (AffineDim(1), columns)]
        outer = [dim // size for dim, size in sides]
        inner = [dim % size for dim, size in sides if size > 1]
        levels = [LevelType(DENSE), LevelType(COMPRESSED), *[LevelType(DENSE)] * len(inner)]
        return cls(levels, AffineMap(2, 0, outer + inner), **options)

    @classmethod
    def n_out_of_m(cls, n: int, m: int, **options: Unpack[_Options]) -> Encoding:
        """A matrix that stores n of every m consecutive elements of a row."""
        levels = [LevelType(DENSE), LevelType(DENSE), LevelType(STRUCTURED, n=n, m=m)]
        row, column = AffineDim(0), AffineDim(1)
        return cls(levels, AffineMap(2, 0, [row, column // m, column % m]), **options)

    @property
    def dim_rank(self) -> int:
        """The rank of the tensor."""
        return self.dim_to_lvl.dim_count

    @property
    def lvl_rank(self) -> int:
        """The number of levels."""
        return len(self.lvl_types)

    @property
    def batch_rank(self) -> int:
        """The number of batch levels, which come first."""
        return sum(level.is_batch for level in self.lvl_types)

    @property
    def lvl_to_dim(self) -> AffineMap | None:
        """The inverse map, or None with symbols. A dimension that no level mentions is 0."""
        inverse = invert(self.dim_to_lvl)
        return AffineMap(self.lvl_rank, 0, [each or 0 for each in inverse]) if inverse else None

    @property
    def pos_type(self) -> IntegerType | IndexType:
        """The element type of the buffers of positions."""
        return IntegerType(self.pos_width) if self.pos_width else index

    @property
    def crd_type(self) -> IntegerType | IndexType:
        """The element type of the buffers of coordinates."""
        return IntegerType(self.crd_width) if self.crd_width else index

    @property
    def coo_segments(self) -> tuple[CooSegment, ...]:
        """Each compressed or loose level that has singletons below it, with those singletons."""
        segments = []
        for start, level in enumerate(self.lvl_types):
            if level.has_positions:
                run = list(takewhile(lambda each: each.is_singleton, self.lvl_types[start + 1 :]))
                if run:
                    segments.append(CooSegment(range(start, start + 1 + len(run)), run[0].soa))
        return tuple(segments)

    def lvl_shape(self, dim_shape: Sequence[int | None]) -> Shape:
        """The size of each level for a tensor of this shape. None is a dynamic size."""
        if len(dim_shape) != self.dim_rank:
            raise Error(f"expected {self.dim_rank} dimension sizes, but got {len(dim_shape)}")
        if any(size is not None and size < 0 for size in dim_shape):
            raise Error("a dimension's size cannot be negative", hint="None is a dynamic size")
        return mapped_shape(self.dim_to_lvl, dim_shape)

    def for_storage_specifier(self) -> Encoding:
        """What `!sparse_tensor.storage_specifier` keeps: only what decides which buffers exist."""
        levels = [evolve(level, nonunique=False, nonordered=False) for level in self.lvl_types]
        return Encoding(levels, dim_slices=self.dim_slices, _of_specifier=True)

    def validate(self) -> None:
        rules.check(self)

    def check_as_encoding(self, tensor: RankedType) -> None:
        rules.check_tensor(self, tensor)

    def check_as_encoding_of(self, constant: Any) -> None:
        if self._may_refuse(constant.type.element_count):
            require("numpy")
            from irtext.sparse.constants import check_fit

            check_fit(constant)

    def _may_refuse(self, count: int | None) -> bool:
        """Whether some tensor of that many elements does not fit. Most formats take any."""
        levels = self.lvl_types
        return (
            self.explicit_val is not None
            or levels[-1].is_structured
            or any(below.is_singleton and above.is_unique for above, below in pairwise(levels))
            or any(width and (count or 0) >> width for width in (self.pos_width, self.crd_width))
        )

    def spell_parameters(self, speller: Speller) -> str:
        entries = [f"map = {spell_map(self.dim_to_lvl, self.lvl_types, self.dim_slices)}"]
        for key, width in (("posWidth", self.pos_width), ("crdWidth", self.crd_width)):
            if width:
                entries.append(f"{key} = {width}")
        for key, value in (("explicitVal", self.explicit_val), ("implicitVal", self.implicit_val)):
            if value is not None:
                entries.append(f"{key} = {speller.text(value)}")
        return f"<{{ {', '.join(entries)} }}>"

    def spell(self, speller: Speller) -> str:
        return f"#sparse_tensor.encoding{self.spell_parameters(speller)}"


_spell_level = lru_cache(maxsize=256)(LevelType.__str__)


def spell_map(
    dim_to_lvl: AffineMap,
    lvl_types: Sequence[LevelType],
    dim_slices: Sequence[DimSlice],
    dim_name: Callable[[int], str] = "d{}".format,
    symbol_name: Callable[[int], str] = "s{}".format,
) -> str:
    """The value of the `map` key."""
    symbols = ", ".join(map(symbol_name, range(dim_to_lvl.symbol_count)))
    dims = list(map(dim_name, range(dim_to_lvl.dim_count)))
    if dim_slices:
        dims = [f"{name} : {dim_slices[at]}" for at, name in enumerate(dims)]
    levels = [
        f"{expr.render(dim_name, symbol_name)} : {_spell_level(level)}"
        for expr, level in zip(dim_to_lvl.results, lvl_types, strict=True)
    ]
    return f"{f'[{symbols}]' if symbols else ''}({', '.join(dims)}) -> ({', '.join(levels)})"


def encoding_of(type_: Type, /) -> Encoding | None:
    """The encoding of a sparse tensor type; None for any other type."""
    encoding = type_.encoding if isinstance(type_, TensorType) else None
    return encoding if isinstance(encoding, Encoding) else None
