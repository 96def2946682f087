"""Level types, and the integers that three generations of MLIR use for them."""

from __future__ import annotations

from enum import Enum
from operator import index

from attrs import field, frozen

from irtext.core.values.fields import as_integer
from irtext.diagnostics import Error

PROPERTY_BITS = {"nonunique": 1, "nonordered": 2, "soa": 4}
MAX_STRUCTURED_SIZE = 255


class LevelFormat(Enum):
    """How a level is stored. The value is its keyword; `undef` exists only as a number."""

    UNDEF = "undef"
    DENSE = "dense"
    BATCH = "batch"
    COMPRESSED = "compressed"
    SINGLETON = "singleton"
    LOOSE_COMPRESSED = "loose_compressed"
    STRUCTURED = "structured"


UNDEF, DENSE, BATCH, COMPRESSED, SINGLETON, LOOSE_COMPRESSED, STRUCTURED = LevelFormat
_TAKES_PROPERTIES = (COMPRESSED, SINGLETON, LOOSE_COMPRESSED)


class BitLayout(Enum):
    """A numbering of level types. A number alone does not tell which one it follows."""

    LLVM_18 = "LLVM 16 to 18"
    """8 bits, without `batch` or `soa`. The only structured level is 2:4."""
    PR_79935 = "LLVM PR 79935"
    """64 bits, as of February 2024, without `batch` or `soa`."""
    LLVM_22 = "LLVM 19 to 22"
    """64 bits. `batch` took the number of `compressed` and moved the later formats up."""


def _one_bit_each(first: int, *formats: LevelFormat) -> dict[LevelFormat, int]:
    return {UNDEF: 0} | {each: first << shift for shift, each in enumerate(formats)}


_FORMAT_BITS = {
    BitLayout.LLVM_18: _one_bit_each(4, DENSE, *_TAKES_PROPERTIES, STRUCTURED),
    BitLayout.PR_79935: _one_bit_each(0x1_0000, DENSE, *_TAKES_PROPERTIES, STRUCTURED),
    BitLayout.LLVM_22: _one_bit_each(0x1_0000, DENSE, BATCH, *_TAKES_PROPERTIES, STRUCTURED),
}
# The diagram in MLIR's header draws n above m, but its code puts m above n.
_N_SHIFT, _M_SHIFT = 32, 40


def _format_bits(layout: BitLayout) -> dict[LevelFormat, int]:
    if not isinstance(layout, BitLayout):
        raise TypeError(f"expected a BitLayout, such as BitLayout.LLVM_18, not {layout!r}")
    return _FORMAT_BITS[layout]


def _fields(bits: int, layout: BitLayout) -> tuple[LevelFormat | None, int]:
    """The format that a number names, if any, and its property field."""
    width, format_mask, property_mask = (
        (8, 0xFC, 0x03) if layout is BitLayout.LLVM_18 else (64, 0xFFFF_0000, 0xFFFF)
    )
    named = (each for each, code in _format_bits(layout).items() if code == bits & format_mask)
    return next(named, None) if 0 <= bits < 1 << width else None, bits & property_mask


def is_valid_lt(bits: int, layout: BitLayout = BitLayout.LLVM_22) -> bool:
    """The verdict of that layout's `isValidLT`: a known format, with properties only if it has any.

    Like the original, it looks at nothing else. A number that does not fit the layout is invalid.
    """
    format_, properties = _fields(index(bits), layout)
    return format_ is not None and (not properties or format_ in _TAKES_PROPERTIES)


def _as_format(name: LevelFormat | str) -> LevelFormat:
    try:
        return LevelFormat(name)
    except ValueError:
        raise Error(f"unknown level format: {name}") from None


@frozen(repr=False, cache_hash=True)
class LevelType:
    """A format with its properties, such as `LevelType("compressed", nonunique=True)`.

    `n` and `m` belong to `structured[n, m]`, and are 0 otherwise.
    """

    format: LevelFormat = field(converter=_as_format)
    nonunique: bool = field(default=False, kw_only=True)
    nonordered: bool = field(default=False, kw_only=True)
    soa: bool = field(default=False, kw_only=True)
    n: int = field(default=0, kw_only=True, converter=as_integer)
    m: int = field(default=0, kw_only=True, converter=as_integer)

    def __attrs_post_init__(self) -> None:
        if self.format not in _TAKES_PROPERTIES and self.properties:
            raise Error(
                "invalid level type: level format doesn't support the properties",
                hint="only compressed, loose_compressed and singleton have properties",
            )
        if self.format is not STRUCTURED and (self.n or self.m):
            raise Error(f"invalid level type: {self.format.value} has no n or m")
        for size in (self.n, self.m):
            if not 0 <= size <= MAX_STRUCTURED_SIZE:
                raise Error(f"expected structured size to be 0 to {MAX_STRUCTURED_SIZE}: {size}")

    @classmethod
    def parse(cls, text: str) -> LevelType:
        """Read a level type such as `singleton(nonunique, soa)` or `structured[2, 4]`."""
        from irtext.sparse.reader import parse_level_type

        return parse_level_type(text)

    @classmethod
    def from_bits(cls, bits: int, layout: BitLayout = BitLayout.LLVM_22) -> LevelType:
        """The level type with this number. A bit that means nothing is refused, not dropped."""
        bits = index(bits)
        format_, properties = _fields(bits, layout)
        if format_ is None or not is_valid_lt(bits, layout):
            raise Error(f"{bits:#x} is not a valid level type in {layout.value}")
        n = m = 0
        if format_ is STRUCTURED:
            sizes = (bits >> _N_SHIFT & 0xFF, bits >> _M_SHIFT & 0xFF)
            n, m = (2, 4) if layout is BitLayout.LLVM_18 else sizes
        flags = {name: bool(properties & bit) for name, bit in PROPERTY_BITS.items()}
        flags["soa"] &= layout is BitLayout.LLVM_22
        level = cls(format_, n=n, m=m, **flags)
        if stray := bits ^ level.to_bits(layout):
            raise Error(f"the bits {stray:#x} of {bits:#x} mean nothing in {layout.value}")
        return level

    def to_bits(self, layout: BitLayout = BitLayout.LLVM_22) -> int:
        """This level type's number. Raises if the layout has none for it."""
        is_narrow = layout is BitLayout.LLVM_18
        if (
            self.format not in _format_bits(layout)
            or (self.soa and layout is not BitLayout.LLVM_22)
            or (is_narrow and self.is_structured and (self.n, self.m) != (2, 4))
        ):
            raise Error(f"{layout.value} has no number for {self}")
        bits = _format_bits(layout)[self.format] + sum(PROPERTY_BITS[p] for p in self.properties)
        return bits if is_narrow else bits | self.n << _N_SHIFT | self.m << _M_SHIFT

    @property
    def properties(self) -> tuple[str, ...]:
        """The names of the properties that are set, in the order in which they print."""
        return tuple(name for name in PROPERTY_BITS if getattr(self, name))

    @property
    def is_dense(self) -> bool:
        """Whether the format is `dense`."""
        return self.format is DENSE

    @property
    def is_batch(self) -> bool:
        """Whether the format is `batch`."""
        return self.format is BATCH

    @property
    def is_compressed(self) -> bool:
        """Whether the format is `compressed`, and not `loose_compressed`."""
        return self.format is COMPRESSED

    @property
    def is_loose_compressed(self) -> bool:
        """Whether the format is `loose_compressed`."""
        return self.format is LOOSE_COMPRESSED

    @property
    def is_singleton(self) -> bool:
        """Whether the format is `singleton`."""
        return self.format is SINGLETON

    @property
    def is_structured(self) -> bool:
        """Whether the format is `structured[n, m]`."""
        return self.format is STRUCTURED

    @property
    def is_unique(self) -> bool:
        """Whether no coordinate repeats under one parent."""
        return not self.nonunique

    @property
    def is_ordered(self) -> bool:
        """Whether the coordinates under each parent are sorted."""
        return not self.nonordered

    @property
    def has_positions(self) -> bool:
        """Whether the level has a buffer of positions: compressed or loose."""
        return self.format is COMPRESSED or self.format is LOOSE_COMPRESSED

    @property
    def has_coordinates(self) -> bool:
        """Whether only some coordinates are stored, which MLIR calls sparse semantics."""
        return self.format in _TAKES_PROPERTIES or self.format is STRUCTURED

    @property
    def has_dense_semantics(self) -> bool:
        """Whether every coordinate is present: dense or batch."""
        return self.format is DENSE or self.format is BATCH

    def __str__(self) -> str:
        sizes = f"[{self.n}, {self.m}]" if self.is_structured else ""
        properties = ", ".join(self.properties)
        return self.format.value + sizes + (f"({properties})" if properties else "")

    def __repr__(self) -> str:
        return f"<LevelType {self}>"
