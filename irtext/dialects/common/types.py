"""Constraints on operand and result types. The descriptions are mlir-opt's."""

from __future__ import annotations

from collections.abc import Callable
from typing import TypeVar

from attrs import evolve

from irtext.core.declarations.constraints import TypeConstraint
from irtext.core.declarations.dialect_values import DialectType
from irtext.core.interfaces import VALUE_SEMANTICS, Interface, may_implement, may_list
from irtext.core.values.memref import MemRefType, UnrankedMemRefType
from irtext.core.values.nodes import Type
from irtext.core.values.opaque import OpaqueType
from irtext.core.values.types import (
    ComplexType,
    FunctionType,
    IndexType,
    IntegerType,
    RankedType,
    ShapedType,
    TensorType,
    UnrankedTensorType,
    VectorType,
    i1,
    index,
    may_be_float,
)

T = TypeVar("T", bound=Type)

TENSORS = (TensorType, UnrankedTensorType)
BUFFERS = (MemRefType, UnrankedMemRefType)
VECTORS_AND_TENSORS = (VectorType, *TENSORS)


def exactly(type_: Type, description: str | None = None) -> TypeConstraint:
    """Only this type, which a format therefore need not spell."""
    return TypeConstraint(description or str(type_), lambda found: found is type_, type_)


def signless(width: int) -> TypeConstraint:
    return exactly(IntegerType(width), f"{width}-bit signless integer")


def instance_of(description: str, *kinds: type[Type]) -> TypeConstraint:
    """Any type of these classes. A format refuses another as soon as it reads it."""
    return TypeConstraint(description, lambda found: isinstance(found, kinds), kinds=kinds)


def such_that(description: str, kind: type[T], test: Callable[[T], object]) -> TypeConstraint:
    """A type of this class that passes the test."""
    return TypeConstraint(
        description, lambda found: isinstance(found, kind) and test(found), kinds=(kind,)
    )


def checked_late(constraint: TypeConstraint) -> TypeConstraint:
    """For the few places where mlir-opt reads any type, and leaves its kind to the verifier."""
    return evolve(constraint, kinds=(Type,))


def or_implementing(
    constraint: TypeConstraint, interface: Interface, description: str | None = None
) -> TypeConstraint:
    """These builtin types, and any type of a dialect that is not known to lack the interface."""
    return TypeConstraint(
        description or f"{interface.name} instance",
        lambda found: constraint.allows(found) or may_implement(found, interface),
        kinds=(*constraint.kinds, OpaqueType, DialectType),
    )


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
        kinds=container.kinds,
    )


def like(description: str, element: TypeConstraint) -> TypeConstraint:
    """Such a scalar, or a vector, a tensor or a dialect's own container of them."""

    def allows(found: Type) -> object:
        if isinstance(found, VECTORS_AND_TENSORS):
            return element.allows(found.element_type)
        if may_list(found, VALUE_SEMANTICS):
            held = own_element_type(found)
            return held is None or element.allows(held)
        return element.allows(found)

    return TypeConstraint(description, allows)


def own_element_type(container: Type) -> Type | None:
    """What a dialect's own container holds, if it has the parameter that says so."""
    held = getattr(container, "element_type", None)
    return held if isinstance(held, Type) else None


ANY_TYPE = TypeConstraint("any type", lambda found: True)
INDEX = evolve(exactly(index), kinds=(IndexType,))
I1 = exactly(i1, "1-bit signless integer")
INTEGER = instance_of("integer", IntegerType)
SIGNLESS_INTEGER = such_that("signless integer", IntegerType, lambda found: found.is_signless)
SIGNLESS_INTEGER_OR_INDEX = SIGNLESS_INTEGER | INDEX
FLOAT = TypeConstraint("floating-point", may_be_float)
COMPLEX = instance_of("complex-type", ComplexType)
FUNCTION = instance_of("function type", FunctionType)

SHAPED = instance_of("shaped of any type values", ShapedType)
TENSOR = instance_of("tensor of any type values", *TENSORS)
RANKED_TENSOR = instance_of("ranked tensor of any type values", TensorType)
MEMREF = instance_of("memref of any type values", MemRefType)
UNRANKED_MEMREF = instance_of("unranked.memref of any type values", UnrankedMemRefType)
ANY_MEMREF = instance_of("ranked or unranked memref of any type values", *BUFFERS)
ANY_VECTOR = instance_of("vector of any type values", VectorType)
"""Of any rank, 0 too."""
VECTOR = such_that("vector of any type values", VectorType, lambda found: found.rank > 0)

BOOL_LIKE = like("bool-like", I1)
INTEGER_LIKE = like("signless-integer-like", SIGNLESS_INTEGER_OR_INDEX)
FLOAT_LIKE = like("floating-point-like", FLOAT)


STATIC_MEMREF = such_that(
    "statically shaped memref of any type values", MemRefType, lambda found: found.has_static_shape
)
FLAT_MEMREF = containing(MEMREF, ANY_TYPE, rank=1)
