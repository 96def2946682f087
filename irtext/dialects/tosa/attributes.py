"""The dialect's attributes, and the constraints on its ops' own."""

from __future__ import annotations

from irtext.core.declarations.constraints import AttributeConstraint, optional, with_default
from irtext.core.declarations.dialect_values import DialectAttribute
from irtext.core.values.attributes import IntegerAttr, TypeAttr
from irtext.core.values.elements import DenseArrayAttr, DenseElementsAttr
from irtext.core.values.types import IntegerType, f16, f32, i1, i32, index
from irtext.dialects.common.attributes import BOOL_ATTR, DENSE_I64_ARRAY, integer_of
from irtext.dialects.common.enums import Enumeration
from irtext.dialects.tosa.types import dialect
from irtext.syntax.formats.declaring import declare, parameter

NAN_MODE = Enumeration(dialect, "nan_mode", {"PROPAGATE": 1, "IGNORE": 2})
RESIZE_MODE = Enumeration(dialect, "resize_mode", {"NEAREST_NEIGHBOR": 1, "BILINEAR": 2})
ROUNDING_MODE = Enumeration(
    dialect, "rounding_mode", {"SINGLE_ROUND": 1, "INEXACT_ROUND": 2, "DOUBLE_ROUND": 3}
)
BLOCK_SIZE = Enumeration(dialect, "block_size", {"BLOCK_SIZE_32": 32})

_EXTENSIONS = """
    none int16 int4 bf16 fp8e4m3 fp8e5m2 fft variable controlflow doubleround inexactround dynamic
    mxfp int64 shape
"""
_PROFILE = Enumeration(dialect, "prof", ["none", "pro_int", "pro_fp"])
_EXTENSION = Enumeration(dialect, "ext", _EXTENSIONS.split())
_LEVEL = Enumeration("tosa", "level", ["none", "8k"])
_VERSION = Enumeration("tosa", "specification_version", ["1.0", "1.1.draft"])


@declare(dialect, "level", format="`<` $value `>`")
class LevelAttr(DialectAttribute):
    """`#tosa.level<"8k">`. mlir-opt needs the quotes, but leaves them out when it prints."""

    value: str = parameter(_LEVEL)


@declare(dialect, "specification_version", format="`<` $value `>`")
class VersionAttr(DialectAttribute):
    """`#tosa.specification_version<"1.0">`, with quotes for the same reason."""

    value: str = parameter(_VERSION)


@declare(
    dialect,
    "target_env",
    format="`<` `specification_version` `=` $specification_version `,` `level` `=` $level `,` "
    "`profiles` `=` `[` $profiles `]` `,` `extensions` `=` `[` $extensions `]` `>`",
)
class TargetEnvAttr(DialectAttribute):
    """What the device that runs a module supports."""

    specification_version: str = parameter(_VERSION)
    level: str = parameter(_LEVEL)
    profiles: tuple[str, ...] = parameter([_PROFILE])
    extensions: tuple[str, ...] = parameter([_EXTENSION])


_STRUCT = "`<` struct(params) `>`"


@declare(dialect, "unary_quant", format=_STRUCT)
class UnaryZeroPointsAttr(DialectAttribute):
    """This and the next three remain from when zero points were not operands."""

    input_zp: int = parameter(int)
    output_zp: int = parameter(int)


@declare(dialect, "conv_quant", format=_STRUCT)
class ConvZeroPointsAttr(DialectAttribute):
    input_zp: int = parameter(int)
    weight_zp: int = parameter(int)


@declare(dialect, "matmul_quant", format=_STRUCT)
class MatmulZeroPointsAttr(DialectAttribute):
    a_zp: int = parameter(int)
    b_zp: int = parameter(int)


@declare(dialect, "pad_quant", format=_STRUCT)
class PadZeroPointAttr(DialectAttribute):
    input_zp: int = parameter(int)


def integers(count: int) -> AttributeConstraint:
    return AttributeConstraint(
        f"i64 dense array attribute with exactly {count} elements",
        lambda value: (
            isinstance(value, DenseArrayAttr)
            and DENSE_I64_ARRAY.allows(value)
            and len(value.items) == count
        ),
    )


INDEX_ELEMENTS = AttributeConstraint(
    "index elements attribute",
    lambda value: isinstance(value, DenseElementsAttr) and value.type.element_type is index,
)
AXIS = {"axis": integer_of(i32)}
NAN = {"nan_mode": with_default(NAN_MODE.constraint, NAN_MODE("PROPAGATE"))}
LOCAL_BOUND = {"local_bound": optional(with_default(BOOL_ATTR, IntegerAttr(0, i1)))}
ACCUMULATOR = {
    "acc_type": AttributeConstraint(
        "type attribute of 32-bit signless integer or 48-bit signless integer or 16-bit float or "
        "32-bit float",
        lambda value: (
            isinstance(value, TypeAttr) and value.value in (i32, IntegerType(48), f16, f32)
        ),
    )
}
