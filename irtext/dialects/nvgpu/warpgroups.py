"""Products that four warps compute together, from matrices in shared memory."""

from __future__ import annotations

from irtext.core.declarations.constraints import optional, with_default
from irtext.core.declarations.dialect_values import DialectType
from irtext.core.tree.operations import Operation
from irtext.core.values.attributes import IntegerAttr
from irtext.core.values.memref import MemRefType
from irtext.core.values.nodes import Type
from irtext.core.values.types import IntegerType, VectorType, bf16, f16, f32, i64
from irtext.dialects.common.attributes import FLAG, I64_ATTR
from irtext.dialects.common.devices import HOPPER, is_warpgroup_width, on_nvidia
from irtext.dialects.common.formulas import same_as
from irtext.dialects.common.types import MEMREF
from irtext.dialects.nvgpu.base import dialect
from irtext.dialects.nvgpu.tensor_maps import TENSOR_MAP, TensorMapType, map_is_supported
from irtext.syntax.formats.declaring import declare, parameter

_ROWS = 64
_SMALL_FLOATS = {"f8E5M2", "f8E4M3FN"}
_PRODUCTS = (
    ({"f16"}, {"f16", "f32"}),
    ({"bf16"}, {"f16", "f32"}),
    (_SMALL_FLOATS, {"f16", "f32"}),
    ({"tf32"}, {"f32"}),
    ({"i16"}, {"i32"}),  # mlir-opt has this in place of i8
    ({"i1"}, {"i32"}),
)
"""The elements that both factors may have, and those of the sum."""


@declare(
    dialect,
    "warpgroup.descriptor",
    format="`<` struct(params) `>`",
    description="Warpgroup matrix descriptor type",
)
class MatrixDescriptorType(DialectType):
    tensor: MemRefType = parameter(MemRefType)


@declare(dialect, "warpgroup.accumulator", format="`<` struct(params) `>`")
class AccumulatorType(DialectType):
    fragmented: VectorType = parameter(VectorType)


_DESCRIPTOR, _ACCUMULATOR = MatrixDescriptorType.constraint, AccumulatorType.constraint


def _name_of(element: Type) -> str:
    return f"i{element.width}" if isinstance(element, IntegerType) else str(element)


def _has_width(columns: int | None, element: Type) -> bool:
    name = _name_of(element)
    is_known = name in ("f16", "bf16", "f32", "tf32", "i8", "i1", *_SMALL_FLOATS)
    return is_known and is_warpgroup_width(columns or 0, of_integers=name[0] == "i")


def swizzles_128_bytes(op: Operation) -> None:
    if op.type("tensorMap", TensorMapType).swizzle != "swizzle_128b":
        raise op.error("supports only swizzle_128b is supported for the time being", named=False)


dialect.op(
    "warpgroup.generate.descriptor",
    operands={"tensor": MEMREF, "tensorMap": TENSOR_MAP},
    results={"descriptor": _DESCRIPTOR},
    traits=[on_nvidia(HOPPER)],
    format="$tensor `,` $tensorMap attr-dict "
    "`:` type($tensor) `,` type($tensorMap) `->` type($descriptor)",
    checks=[map_is_supported("tensorMap"), swizzles_128_bytes],
)


def _matrices(op: Operation) -> tuple[MemRefType, MemRefType, VectorType]:
    a, b = (op.type(f"descriptor{name}", MatrixDescriptorType).tensor for name in "AB")
    return a, b, op.type("matrixC", AccumulatorType).fragmented


def a_is_not_transposed_alone(op: Operation) -> None:
    if "transposeA" in op.attributes and "transposeB" not in op.attributes:
        raise op.error(
            "supports non-transpose A (Row Major) and transpose B (Column Major) for the time being"
        )


def shapes_make_a_product(op: Operation) -> None:
    a, b, c = _matrices(op)
    if op.type("matrixC") is not op.type("matrixD"):
        raise op.error("type of matrix C and matrix D must be the same")
    if {a.rank, b.rank, c.rank} != {2}:
        raise op.error("has matrices A, B, C and D, they must be 2 dimensional")
    for message, first, second in (
        ("2nd dim matrix-A ({})!= 1st dim matrix-B ({} )", a.shape[1], b.shape[0]),
        ("1st dim matrix-A ( {} )!= 1st dim matrix-C ( {} )", a.shape[0], c.shape[0]),
        ("2nd dim matrix-B ( {} ) != 2nd dim matrix-C ( {} )", b.shape[1], c.shape[1]),
    ):
        if first != second:
            raise op.error(message.format(*("?" if n is None else n for n in (first, second))))


def hardware_has_the_product(op: Operation) -> None:
    a, b, c = _matrices(op)
    factors, total = {_name_of(a.element_type), _name_of(b.element_type)}, _name_of(c.element_type)
    product = f"'{c.element_type}' += '{a.element_type}' * '{b.element_type}'"
    if not any(factors <= inputs and total in sums for inputs, sums in _PRODUCTS):
        raise op.error(f"{product}, it is not supported.")
    if not _has_width(b.shape[1], a.element_type):
        raise op.error(f"has input type '{b}' n is set to {b.shape[1]}, it is not supported")
    if c.element_type is not f32 and a.element_type not in (f16, bf16):
        raise op.error(f"hit a limitation: {product}, it is not supported yet")


dialect.op(
    "warpgroup.mma",
    operands={"descriptorA": _DESCRIPTOR, "descriptorB": _DESCRIPTOR, "matrixC": _ACCUMULATOR},
    results={"matrixD": _ACCUMULATOR},
    attributes={
        "waitGroup": optional(with_default(I64_ATTR, IntegerAttr(1, i64))),
        "transposeA": FLAG,
        "transposeB": FLAG,
    },
    traits=[on_nvidia(HOPPER)],
    format="$descriptorA `,` $descriptorB `,` $matrixC attr-dict "
    "`:` type($descriptorA) `,` type($descriptorB) `,` type($matrixC) `->` type($matrixD)",
    implied_results=same_as("matrixC"),
    checks=[a_is_not_transposed_alone, shapes_make_a_product, hardware_has_the_product],
)


def stores_all_of_an_f32_matrix(op: Operation) -> None:
    matrix, memory = (
        op.type("matrixD", AccumulatorType).fragmented,
        op.type("dstMemref", MemRefType),
    )
    if matrix.element_type is not f32:
        raise op.error("hit a limitation: only f32 results for the time being")
    if matrix.shape[:2] != memory.shape[:2]:
        raise op.error(
            f"results '{matrix}' values. However, destination '{memory}' "
            "does not have same size as results"
        )


dialect.op(
    "warpgroup.mma.store",
    operands={"matrixD": _ACCUMULATOR, "dstMemref": MEMREF},
    traits=[on_nvidia(HOPPER)],
    format="$matrixD `,` $dstMemref attr-dict `:` type($matrixD) `to` type($dstMemref)",
    checks=[stores_all_of_an_f32_matrix],
)


def accumulator_fits_a_warpgroup(op: Operation) -> None:
    matrix = op.type("matrixC", AccumulatorType).fragmented
    rows, columns, *_ = (*matrix.shape, None, None)
    if not rows or rows % _ROWS or not _has_width(columns, matrix.element_type):
        raise op.error(
            f"has type '{matrix}'. It does not fit into warp-group level (wgmma) matrix "
            "multiplication instruction (or not supported yet)"
        )


dialect.op(
    "warpgroup.mma.init.accumulator",
    results={"matrixC": _ACCUMULATOR},
    traits=[on_nvidia(HOPPER)],
    format="attr-dict `->` type($matrixC)",
    checks=[accumulator_fits_a_warpgroup],
)
