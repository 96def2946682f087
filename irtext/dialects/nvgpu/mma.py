"""A warp's products on tensor cores, dense and 2:4 sparse. Each thread holds parts of tiles."""

from __future__ import annotations

from math import prod

from irtext.core.declarations.constraints import variadic, with_default
from irtext.core.interfaces import Trait
from irtext.core.tree.operations import Operation
from irtext.core.values.attributes import TRUE, IntegerAttr
from irtext.core.values.memref import MemRefType
from irtext.core.values.nodes import Type
from irtext.core.values.types import (
    IntegerType,
    RankedType,
    VectorType,
    bf16,
    f16,
    f32,
    f64,
    i16,
    i32,
)
from irtext.dialects.common.attributes import BOOL_ATTR, FLAG, I64_ARRAY_ATTR, integer_of
from irtext.dialects.common.constants import integers_in, unsigned
from irtext.dialects.common.devices import (
    CUDA,
    NEEDS_CHIP,
    Need,
    NvidiaChips,
    dense_mma_version,
    on_nvidia,
)
from irtext.dialects.common.formulas import same_as
from irtext.dialects.common.rules import same_elements
from irtext.dialects.common.types import INDEX, MEMREF, VECTOR, exactly
from irtext.dialects.nvgpu.base import SHARED_SPACES, dialect, element_width, is_shared

_WARP_SIZE = 32
_REGISTER_BITS = 32
_MATRICES = ("matrixA", "matrixB", "matrixC")


def loads_a_register_for_each_tile(op: Operation) -> None:
    result = op.type("res", VectorType)
    width = element_width(result)
    if not is_shared(op.type("srcMemref", MemRefType)):
        fault = (
            "expected nvgpu.ldmatrix srcMemref must have a memory space attribute of "
            + SHARED_SPACES
        )
    elif width > _REGISTER_BITS:
        fault = "nvgpu.ldmatrix works for 32b or lower"
    elif op.attributes["transpose"] is TRUE and width != 16:
        fault = "nvgpu.ldmatrix transpose works only at 16b granularity"
    elif result.rank != 2:
        fault = "results must be 2 dimensional vector"
    elif result.shape[1] != _REGISTER_BITS // width:
        fault = f"expected vector register shape[1] = {_REGISTER_BITS // width}"
    elif result.shape[0] != op.attribute("numTiles", IntegerAttr).value:
        fault = "expected vector register shape[0] and numTiles to match"
    else:
        return
    raise op.error(fault, named=False)


def _loaded_rows(op: Operation) -> Type:
    """Each thread gets one register of each tile."""
    element = op.type("srcMemref", RankedType).element_type
    return VectorType(
        [unsigned(op, "numTiles"), _REGISTER_BITS // getattr(element, "width", 0)], element
    )


dialect.op(
    "ldmatrix",
    operands={"srcMemref": MEMREF, "indices": variadic(INDEX)},
    results={"res": VECTOR},
    attributes={"transpose": BOOL_ATTR, "numTiles": integer_of(i32)},
    traits=[on_nvidia(75)],
    format="$srcMemref `[` $indices `]` attr-dict `:` type($srcMemref) `->` type($res)",
    implied_results=_loaded_rows,
    checks=[same_elements("srcMemref", "res", "srcMemref and res"), loads_a_register_for_each_tile],
)


def _is_sparse(op: Operation) -> bool:
    return op.name == "nvgpu.mma.sp.sync"


def tensor_cores_take_the_elements(op: Operation) -> None:
    element = op.type("matrixA", VectorType).element_type
    if element is f64 and _is_sparse(op):
        raise op.error("f64 is not supported for sparse mode", named=False)
    is_small_integer = isinstance(element, IntegerType) and element.width in (4, 8)
    if not is_small_integer and element not in (f16, bf16, f32, f64):
        message = f"expected input data type (i4,i8,f16,bf16,tf32,f64) supported by {op.name}"
        raise op.error(message, named=False)


def warp_holds_whole_matrices(op: Operation) -> None:
    """Of a sparse A, only half of the elements are held."""
    vectors = [op.type(name, VectorType) for name in _MATRICES]
    for name, vector in zip(_MATRICES, vectors, strict=True):
        if vector.rank != 2:
            raise op.error(f"{name} must be 2 dimensional vector", named=False)
    if len(sizes := integers_in(op, "mmaShape")) != 3:
        raise op.error("expected 'mmaShape' to be [m, n, k]")
    m, n, k = sizes
    shares = (1 + _is_sparse(op), 1, 1)
    for name, vector, total, share in zip(
        "ABC", vectors, (m * k, k * n, m * n), shares, strict=True
    ):
        if prod(filter(None, vector.shape)) * _WARP_SIZE != total // share:
            raise op.error(f"expected {total} warp-wide matrix {name} elements")


def only_f32_runs_as_tf32(op: Operation) -> None:
    if "tf32Enabled" in op.attributes and op.type("matrixA", VectorType).element_type is not f32:
        raise op.error("expected tf32 tensor cores only for F32 operands")


def each_row_is_a_register_of_a_tile(op: Operation) -> None:
    """A tile is 8 by 8, and four registers deep."""
    m, n, k = integers_in(op, "mmaShape")
    per_register = max(_REGISTER_BITS // element_width(op.type("matrixA", VectorType)), 1)
    rows, columns, depth = m // 8, n // 8, k // (4 * per_register)
    for name, tiles, share, width in (
        ("A", rows * depth, 1 + _is_sparse(op), per_register),
        ("B", depth * columns, 1, per_register),
        ("C", rows * columns, 1, 2),
    ):
        if op.type(f"matrix{name}", VectorType).shape != (tiles // share, width):
            hint = f"a sparse matrix holds half: {tiles // 2} x {width}" if share > 1 else None
            raise op.error(f"expected matrix {name} to be shaped ({tiles} x {width})", hint=hint)


def selector_is_0_or_1(op: Operation) -> None:
    if op.attributes.get("sparsitySelector") not in (
        None,
        IntegerAttr(0, i32),
        IntegerAttr(1, i32),
    ):
        raise op.error("sparsity selector should be 0 or 1")


def _tensor_cores(op: Operation) -> list[Need]:
    vector, (m, _, k) = op.type("matrixA", VectorType), integers_in(op, "mmaShape")
    version = 80 if vector.element_type is bf16 else dense_mma_version(m, k, element_width(vector))
    return [CUDA, NvidiaChips(version)]


_SAME_FACTORS = same_elements("matrixA", "matrixB", "matrixA and matrixB")
_RULES = (
    tensor_cores_take_the_elements,
    warp_holds_whole_matrices,
    only_f32_runs_as_tf32,
    each_row_is_a_register_of_a_tile,
)
_OPERANDS = "`(` $matrixA `,` $matrixB `,` $matrixC `)`"
_TYPES = (
    "attr-dict `:` `(` type($matrixA) `,` type($matrixB) `,` type($matrixC) `)` `->` type($res)"
)

dialect.op(
    "mma.sync",
    operands=dict.fromkeys(_MATRICES, VECTOR),
    results={"res": VECTOR},
    attributes={"mmaShape": I64_ARRAY_ATTR, "tf32Enabled": FLAG},
    traits=[Trait.PURE, NEEDS_CHIP(_tensor_cores)],
    format=f"{_OPERANDS} {_TYPES}",
    implied_results=same_as("matrixC"),
    checks=[_SAME_FACTORS, *_RULES],
)

dialect.op(
    "mma.sp.sync",
    operands={
        **dict.fromkeys(_MATRICES, VECTOR),
        "sparseMetadata": exactly(
            VectorType([2], i16),
            "fixed-length vector of 16-bit signless integer values of length 2",
        ),
    },
    results={"res": VECTOR},
    attributes={
        "mmaShape": I64_ARRAY_ATTR,
        "sparsitySelector": with_default(integer_of(i32), IntegerAttr(0, i32)),
        "tf32Enabled": FLAG,
    },
    traits=[Trait.PURE, on_nvidia(80)],
    format=f"{_OPERANDS} `metadata` `(` $sparseMetadata `)` {_TYPES}",
    implied_results=same_as("matrixC"),
    checks=[_SAME_FACTORS, selector_is_0_or_1, *_RULES],
)
