"""The dialect, and its tensors, which may be unranked."""

from __future__ import annotations

from irtext.core.declarations.constraints import TypeConstraint
from irtext.dialects.common.types import TENSOR
from irtext.dialects.stablehlo.types import ELEMENT, PER_AXIS, tensor_of
from irtext.syntax.formats.ops import FormatDialect

dialect = FormatDialect("chlo")
dialect.encodings = {"chlo": f"{__package__}.bytecode"}
dialect.constant_op = "stablehlo.constant"


def any_tensor_of(*elements: TypeConstraint) -> TypeConstraint:
    return tensor_of(*elements, kind=TENSOR)


ANY_TENSOR = any_tensor_of(ELEMENT, PER_AXIS)
