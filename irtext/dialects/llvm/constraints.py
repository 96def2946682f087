"""What the ops of LLVM and its targets ask of their operands and results."""

from __future__ import annotations

from typing import TypeGuard

from irtext.core.declarations.constraints import TypeConstraint
from irtext.core.values.nodes import Type
from irtext.core.values.types import VectorType, i8, i32
from irtext.dialects.common.types import SIGNLESS_INTEGER, exactly
from irtext.dialects.llvm.types import (
    LABEL,
    METADATA,
    PPC_FP128,
    TOKEN,
    VOID,
    ArrayType,
    LLVMFunctionType,
    PointerType,
    StructType,
    TargetType,
    is_float,
    is_outwardly_compatible,
)


def is_vector(type_: Type) -> TypeGuard[VectorType]:
    """Of one dimension, with elements that LLVM has."""
    return (
        isinstance(type_, VectorType)
        and type_.rank == 1
        and is_outwardly_compatible(type_.element_type)
        and type_.element_type is not PPC_FP128
    )


def has_size(type_: Type) -> bool:
    if isinstance(type_, StructType):
        return not type_.is_opaque
    if isinstance(type_, TargetType):
        return type_.fits_in_memory
    return bool(PRIMITIVE.allows(type_))


def can_be_global(type_: Type) -> bool:
    return is_outwardly_compatible(type_) and type_ not in (VOID, TOKEN, METADATA, LABEL)


def vector_of(element: TypeConstraint) -> TypeConstraint:
    return TypeConstraint(
        f"LLVM dialect-compatible vector of {element.description}",
        lambda found: is_vector(found) and element.allows(found.element_type),
        kinds=(VectorType,),
    )


def scalar_or_vector_of(element: TypeConstraint) -> TypeConstraint:
    return element | vector_of(element)


def pointer_in(address_space: int) -> TypeConstraint:
    """Only this pointer, which a format therefore need not spell."""
    only = PointerType(address_space)
    description = f"LLVM pointer in address space {address_space}"
    return TypeConstraint(description, lambda found: found is only, only, kinds=(PointerType,))


LLVM_TYPE = TypeConstraint("LLVM dialect-compatible type", is_outwardly_compatible)
PRIMITIVE = TypeConstraint(
    "primitive LLVM type",
    lambda found: (
        is_outwardly_compatible(found)
        and found is not VOID
        and not isinstance(found, LLVMFunctionType)
    ),
)
SIZED = TypeConstraint("LLVM type with size", has_size)
AGGREGATE = TypeConstraint(
    "LLVM aggregate type", lambda found: isinstance(found, StructType | ArrayType)
)
STRUCT = TypeConstraint("LLVM structure type", lambda found: isinstance(found, StructType))
POINTER = PointerType.constraint
LLVM_FLOAT = TypeConstraint("floating point LLVM type", is_float)
LLVM_VECTOR = TypeConstraint("LLVM dialect-compatible vector type", is_vector, kinds=(VectorType,))
LLVM_TOKEN = exactly(TOKEN, "LLVM token type")
I8 = exactly(i8, "8-bit signless integer")
I32 = exactly(i32, "32-bit signless integer")

INTEGERS = scalar_or_vector_of(SIGNLESS_INTEGER)
FLOATS = scalar_or_vector_of(LLVM_FLOAT)
POINTERS = scalar_or_vector_of(POINTER)
