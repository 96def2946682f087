"""The dialect's two types, and the tensors that its ops take."""

from __future__ import annotations

from collections.abc import Callable

from irtext.core.declarations.constraints import TypeConstraint
from irtext.core.declarations.dialect_values import DialectType
from irtext.core.values.nodes import Type
from irtext.core.values.types import FloatType, IntegerType, Shape, Signedness, TensorType
from irtext.diagnostics import Error
from irtext.dialects.common.types import FLOAT, I1, TENSORS, signless, such_that
from irtext.dialects.quant.types import StoredType
from irtext.syntax.formats.declaring import declare, parameter
from irtext.syntax.formats.ops import FormatDialect
from irtext.syntax.formats.parameters import integer

dialect = FormatDialect("tosa")


@declare(
    dialect,
    "shape",
    format="`<` $rank `>`",
    description="Shape with static rank and Index element type",
)
class ShapeType(DialectType):
    """`!tosa.shape<3>`: that many sizes, which are known when the program is compiled."""

    rank: int = parameter(integer(32))

    def validate(self) -> None:
        if self.rank < 0:
            raise Error(f"invalid rank (must be >= 0): {self.rank}")


@declare(dialect, "mxint8")
class MXInt8Type(DialectType):
    """`!tosa.mxint8`: the 8-bit integer of the OCP microscaling formats."""


SHAPE = ShapeType.constraint


def shape_of_rank(rank: int) -> TypeConstraint:
    return such_that(f"Tosa shape type of rank {rank}", ShapeType, lambda found: found.rank == rank)


def _floats(description: str, names: str) -> TypeConstraint:
    return such_that(description, FloatType, lambda found: found.name in names.split())


def _called(description: str, constraint: TypeConstraint) -> TypeConstraint:
    return TypeConstraint(description, constraint.allows)


INTEGER = such_that(
    "unsigned integer or signless integer",
    IntegerType,
    lambda found: found.signedness is not Signedness.SIGNED,
)
I8 = signless(8)
I32_OR_I64 = signless(32) | signless(64)
_QUANTIZED = such_that(
    "quantized", StoredType, lambda found: found.storage_type.width in (4, 8, 16, 32)
)
NUMBER = _called("number", FLOAT | INTEGER | _QUANTIZED | MXInt8Type.constraint)
MX_NUMBER = _called(
    "micro-scaling format number",
    _floats("", "f8E4M3FN f8E5M2 f4E2M1FN f6E2M3FN f6E3M2FN") | MXInt8Type.constraint,
)
MX_SCALE = _floats("micro-scaling format scale number", "f8E8M0FNU")


def _tensor(
    description: str,
    element: TypeConstraint,
    fits: Callable[[Shape], bool],
    unranked_element: TypeConstraint | None = None,
) -> TypeConstraint:
    """No size may be 0. An unranked tensor passes for one of any shape."""

    def allows(found: Type) -> object:
        if isinstance(found, TensorType):
            return element.allows(found.element_type) and 0 not in found.shape and fits(found.shape)
        wanted = unranked_element or element
        return isinstance(found, TENSORS) and wanted.allows(found.element_type)

    return TypeConstraint(description, allows)


def _of(element: TypeConstraint) -> str:
    return "" if element is NUMBER else f" of {element.description} values"


def tensor_of(element: TypeConstraint) -> TypeConstraint:
    description = f"tosa-conformant tensor of {element.description} values"
    return _tensor(description, element, lambda shape: True)


def of_rank(rank: int, element: TypeConstraint = NUMBER) -> TypeConstraint:
    description = f"{rank}-d tosa-conformant tensor{_of(element)}"
    return _tensor(description, element, lambda shape: len(shape) == rank)


def with_dimensions(element: TypeConstraint = NUMBER) -> TypeConstraint:
    return _tensor(f"tosa-conformant tensor of at least rank 1{_of(element)}", element, bool)


def scalar_of(element: TypeConstraint, unranked: TypeConstraint | None = None) -> TypeConstraint:
    description = f"tosa-conformant scalar tensor of {element.description} values"
    return _tensor(description, element, lambda shape: shape == (1,), unranked)


TENSOR = tensor_of(NUMBER)
BOOL_TENSOR = tensor_of(I1)
WITH_DIMENSIONS = with_dimensions()
SCALAR = scalar_of(NUMBER, unranked=INTEGER | FLOAT)
ZERO_POINT = scalar_of(INTEGER | FLOAT)
INDICES = _tensor(
    f"2-d tosa-conformant tensor{_of(I32_OR_I64)}",
    I32_OR_I64,
    lambda shape: len(shape) == 2,
    unranked_element=NUMBER,
)
