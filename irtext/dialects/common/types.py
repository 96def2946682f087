"""Constraints on operand and result types. The descriptions are mlir-opt's."""

from __future__ import annotations

from irtext.ir.constraints import TypeConstraint
from irtext.ir.memref import MemRefType, UnrankedMemRefType
from irtext.ir.nodes import Type
from irtext.ir.types import (
    ComplexType,
    FloatType,
    FunctionType,
    IntegerType,
    RankedType,
    ShapedType,
    TensorType,
    UnrankedTensorType,
    VectorType,
    i1,
    index,
)

TENSORS = (TensorType, UnrankedTensorType)
BUFFERS = (MemRefType, UnrankedMemRefType)
VECTORS_AND_TENSORS = (VectorType, *TENSORS)


def exactly(type_: Type, description: str | None = None) -> TypeConstraint:
    """Only this type, which a format therefore need not spell."""
    return TypeConstraint(description or str(type_), lambda found: found is type_, type_)


def instance_of(description: str, *kinds: type[Type]) -> TypeConstraint:
    """Any type of these classes."""
    return TypeConstraint(description, lambda found: isinstance(found, kinds))


def containing(
    container: TypeConstraint, element: TypeConstraint, rank: int | None = None
) -> TypeConstraint:
    """A shaped type with such elements, and of this rank if one is given."""
    noun = container.description.removesuffix(" of any type values")
    return TypeConstraint(
        f"{'' if rank is None else f'{rank}D '}{noun} of {element.description} values",
        lambda found: (
            container.allows(found)
            and isinstance(found, ShapedType)
            and element.allows(found.element_type)
            and (rank is None or (isinstance(found, RankedType) and found.rank == rank))
        ),
    )


def like(description: str, element: TypeConstraint) -> TypeConstraint:
    """Such a scalar, or a vector or tensor of them."""
    return TypeConstraint(
        description,
        lambda found: element.allows(
            found.element_type if isinstance(found, VECTORS_AND_TENSORS) else found
        ),
    )


ANY_TYPE = TypeConstraint("any type", lambda found: True)
INDEX = exactly(index)
I1 = exactly(i1, "1-bit signless integer")
INTEGER = instance_of("integer", IntegerType)
SIGNLESS_INTEGER = TypeConstraint(
    "signless integer", lambda found: isinstance(found, IntegerType) and found.is_signless
)
SIGNLESS_INTEGER_OR_INDEX = SIGNLESS_INTEGER | INDEX
FLOAT = instance_of("floating-point", FloatType)
COMPLEX = instance_of("complex-type", ComplexType)
FUNCTION = instance_of("function type", FunctionType)

SHAPED = instance_of("shaped of any type values", ShapedType)
TENSOR = instance_of("tensor of any type values", *TENSORS)
RANKED_TENSOR = instance_of("ranked tensor of any type values", TensorType)
MEMREF = instance_of("memref of any type values", MemRefType)
ANY_MEMREF = instance_of("ranked or unranked memref of any type values", *BUFFERS)
ANY_VECTOR = instance_of("vector of any type values", VectorType)
"""Of any rank, 0 too."""
VECTOR = TypeConstraint(
    "vector of any type values", lambda found: isinstance(found, VectorType) and found.rank > 0
)

BOOL_LIKE = like("bool-like", I1)
INTEGER_LIKE = like("signless-integer-like", SIGNLESS_INTEGER_OR_INDEX)
FLOAT_LIKE = like("floating-point-like", FLOAT)


STATIC_MEMREF = TypeConstraint(
    "statically shaped memref of any type values",
    lambda found: isinstance(found, MemRefType) and found.has_static_shape,
)
FLAT_MEMREF = containing(MEMREF, ANY_TYPE, rank=1)
