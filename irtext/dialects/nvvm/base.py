"""The dialect, and what its modules share."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import reduce
from operator import or_

from irtext.core.declarations.constraints import (
    AttributeConstraint,
    TypeConstraint,
    optional,
    with_default,
)
from irtext.core.declarations.definition import Check
from irtext.core.declarations.dialect_values import DialectAttribute
from irtext.core.interfaces import Interface, Listed
from irtext.core.tree.operations import Operation
from irtext.core.values.attributes import FALSE
from irtext.core.values.nodes import Type
from irtext.core.values.types import VectorType, f16
from irtext.dialects.common.attributes import BOOL_ATTR
from irtext.dialects.common.devices import NvidiaChips, on_nvidia
from irtext.dialects.common.enums import EnumAttr, Enumeration
from irtext.dialects.common.types import I1
from irtext.dialects.llvm.constraints import pointer_in
from irtext.dialects.llvm.types import PointerType, StructType
from irtext.syntax.formats.declaring import declare, parameter
from irtext.syntax.formats.ops import FormatDialect
from irtext.syntax.formats.parameters import integer

dialect = FormatDialect("nvvm", partial=True)

GENERIC, GLOBAL, SHARED, CONSTANT, LOCAL, CLUSTER = 0, 1, 3, 4, 5, 7
"""The address spaces."""

REQUIRES_SM = Interface("RequiresSMInterface")
"""With the `NvidiaChips` that have the op. Under any other target, it is an error."""

PREDICATE = {"predicate": optional(I1)}
IF_PREDICATE = "(`,` `predicate` `=` $predicate^)?"
OFF = with_default(BOOL_ATTR, FALSE)
HALF_PAIR = VectorType([2], f16)
INT = integer(32)

SCOPE = Enumeration(dialect, "mem_scope", ["cta", "cluster", "gpu", "sys"])
LAYOUT = Enumeration(dialect, "mma_layout", ["row", "col"])
OVERFLOW = Enumeration(dialect, "mma_int_overflow", ["wrapped", "satfinite"])
ELEMENT = Enumeration(
    dialect,
    "mma_type",
    "f16 f32 tf32 u8 s8 s32 b1 u4 s4 bf16 f64 e4m3 e5m2 e3m2 e2m3 e2m1".split(),  # noqa: SIM905
)


@declare(dialect, "shape", format="`<` struct(params) `>`")
class ShapeAttr(DialectAttribute):
    """Of the product of an `m` by `k` matrix and a `k` by `n` one."""

    m: int = parameter(INT)
    n: int = parameter(INT)
    k: int = parameter(INT)


def only_on(chips: NvidiaChips) -> list[Listed]:
    """The traits of an op whose chip mlir-opt checks too."""
    return [REQUIRES_SM(chips), on_nvidia(chips)]


def pointer_to(*spaces: int) -> TypeConstraint:
    return reduce(or_, map(pointer_in, spaces))


def space_of(op: Operation, name: str) -> int:
    return op.type(name, PointerType).address_space


def usually(choices: Enumeration, case: str) -> AttributeConstraint:
    return with_default(choices.constraint, choices(case))


def case_of(op: Operation, name: str) -> str:
    """The case of an enumeration, or "" if the op has none."""
    assert op.definition
    found = op.attributes.get(name, op.definition.defaults.get(name))
    return found.value if isinstance(found, EnumAttr) else ""


def registers(element: Type, count: int) -> StructType:
    """The type of an instruction's several results."""
    return StructType((element,) * count)


def rule(*, named: bool = True) -> Callable[[Callable[[Operation], Iterator[str]]], Check]:
    """Make a rule of a function that yields an op's faults. It is not resumed after the first."""

    def decorate(faults: Callable[[Operation], Iterator[str]]) -> Check:
        def check(op: Operation) -> None:
            for fault in faults(op):
                raise op.error(fault, named=named)

        return check

    return decorate
