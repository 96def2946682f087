"""The dialect, and the constraints and rules that its ops share."""

from __future__ import annotations

from collections.abc import Iterable

from irtext.core.interfaces import Implementation
from irtext.core.tree.operations import Operation
from irtext.core.values.nodes import Type
from irtext.core.values.types import (
    SCALAR_TYPES,
    ComplexType,
    IndexType,
    IntegerType,
    RankedType,
    VectorType,
    i1,
    may_be_float,
)
from irtext.dialects.common.enums import EnumAttr, Enumeration
from irtext.dialects.common.index_lists import INDEX_LIST
from irtext.dialects.common.interfaces import MASKABLE
from irtext.dialects.common.types import I1, VECTOR, containing, such_that
from irtext.syntax.formats.ops import FormatDialect

dialect = FormatDialect("vector", directives=INDEX_LIST)

Axis = tuple[int, bool]
"""A size, and whether it is scalable."""

POISON_INDEX = -1

_INTEGER_KINDS = ("minui", "minsi", "maxui", "maxsi", "and", "or", "xor")
_FLOAT_KINDS = ("minnumf", "maxnumf", "minimumf", "maximumf")
KIND = Enumeration(dialect, "kind", ["add", "mul", *_INTEGER_KINDS, *_FLOAT_KINDS])

ADD = KIND("add")

FIXED_VECTOR = such_that(
    "fixed-length vector of any type values", VectorType, lambda found: not found.is_scalable
)
MASK = containing(VECTOR, I1)


def axes_of(vector: VectorType) -> list[Axis]:
    return list(zip(vector.shape, vector.scalable, strict=True))


def vector_of(axes: Iterable[Axis], element: Type) -> VectorType:
    axes = list(axes)
    return VectorType([size for size, _ in axes], element, [scalable for _, scalable in axes])


def vector_or_scalar(axes: list[Axis], element: Type) -> Type:
    return vector_of(axes, element) if axes else element


def mask_for(vector: VectorType) -> VectorType:
    return vector.with_element_type(i1)


def kind_of(op: Operation) -> str:
    return op.attribute("kind", EnumAttr).value


def can_combine(op: Operation, element: Type) -> bool:
    """Whether the op's `kind` is defined on these elements."""
    if may_be_float(element):
        return kind_of(op) not in _INTEGER_KINDS
    return isinstance(element, IntegerType | IndexType) and kind_of(op) not in _FLOAT_KINDS


def check_index_count(op: Operation, group: str = "indices") -> None:
    """There is one index for each dimension of `base`."""
    base = op.type("base")
    if not isinstance(base, RankedType):
        raise op.error("requires base to be a memref or ranked tensor type")
    if len(op.values(group)) != base.rank:
        raise op.error(f"requires {base.rank} indices")


def _aligned(bits: int) -> int:
    """Rounded up to a power of two of whole bytes, where a complex number's second half starts."""
    return max(8, 1 << (bits - 1).bit_length())


def minor_bits(type_: Type) -> int | None:
    """The bits in a scalar, or in one innermost row of a vector. None if they are not known."""
    if isinstance(type_, VectorType):
        bits = minor_bits(type_.element_type)
        return bits and bits * (type_.shape[-1] if type_.shape else 1)
    if isinstance(type_, ComplexType):
        bits = minor_bits(type_.element_type)
        return bits and bits + _aligned(bits)
    return type_.width if isinstance(type_, SCALAR_TYPES) else None


def masked_like(name: str) -> Implementation:
    """For an op that `vector.mask` can hold, with a mask in the shape of this operand or result."""
    return MASKABLE(lambda op: mask_for(op.type(name, VectorType)))
