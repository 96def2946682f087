"""The multiply-adds of one run of a contraction or a convolution. `_FORMULAS` lists the ops."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from itertools import repeat
from math import prod
from typing import Any

from irtext.analysis.summary import torch_products
from irtext.analysis.summary.known import (
    LARGEST_COUNT,
    MALFORMED,
    Uncountable,
    shape_of,
    sizes_of,
    static,
)
from irtext.analysis.summary.tensors import sparse_tensor
from irtext.analysis.summary.windows import Axis, Work, convolution
from irtext.api import verify
from irtext.core.tree.operations import Operation, Value
from irtext.core.values.affine import AffineDim, AffineMap
from irtext.core.values.attributes import ArrayAttr, StringAttr
from irtext.core.values.elements import DenseElementsAttr
from irtext.core.values.nodes import Type
from irtext.core.values.types import RankedType, Shape, VectorType
from irtext.dialects.common.constants import integers_in
from irtext.dialects.linalg.structured import STRUCTURED, loop_nest
from irtext.sparse.encoding import Encoding

_ADDS = {"arith.addf", "arith.addi", "arith.subf", "arith.subi", "arith.ori", "complex.add"}
_MULTIPLIES = {"arith.mulf", "arith.muli", "arith.andi", "complex.mul"}
_CASTS = {"arith.extf", "arith.extsi", "arith.extui", "arith.truncf", "arith.sitofp"}
_MARKERS = {"Sharding", "SPMDFullToShardShape", "SPMDShardToFullShape", "shape_assertion"}
"""The targets of custom calls that compute nothing."""


def work_of(op: Operation) -> Work | None:
    """None for an op of another kind. Raises `Uncountable` if the text does not tell."""
    if (formula := _formula_of(op)) is None:
        return None
    try:
        if op.is_known:
            verify(op)
        work = formula(op)
    except MALFORMED:
        reason = "it breaks its rules" if op.is_known else "irtext cannot read its syntax"
        raise Uncountable(reason) from None
    if work and sum(work) > LARGEST_COUNT:
        raise Uncountable("the count is too large")
    if work and any(map(_is_sparse, op.operand_types)):
        dense = f"if it were dense, a run would have {work.multiply_adds:,} multiply-adds"
        raise Uncountable(f"an operand is sparse; {dense}")
    return work


def _formula_of(op: Operation) -> Callable[[Operation], Work | None] | None:
    if op.name in _FORMULAS:
        return _FORMULAS[op.name]
    if STRUCTURED in op.interfaces:
        return _structured if op.regions and _accumulates_products(op) else None
    return _no_formula if torch_products.MAY_MULTIPLY.fullmatch(op.name) else None


def multiplies(op: Operation) -> bool:
    """Whether it is, or may hide, a contraction or a convolution."""
    try:
        return work_of(op) is not None
    except Uncountable:
        return True


def _is_sparse(type_: Type) -> bool:
    tensor = sparse_tensor(type_)
    if tensor is None or not isinstance(tensor.encoding, Encoding):
        return False
    return not all(level.is_dense for level in tensor.encoding.lvl_types)


def _no_formula(op: Operation) -> Work:
    raise Uncountable("irtext has no formula for it")


def _summed_over(op: Operation, sizes: Sequence[int | None]) -> Work:
    return Work(prod(static([*shape_of(op.result), *sizes])))


def _last_of_lhs(op: Operation) -> Work:
    return _summed_over(op, shape_of(op.operand_list[0])[-1:])


def _dot_general(op: Operation) -> Work:
    numbers: Any = op.attribute_dict["dot_dimension_numbers"]
    lhs, rhs = map(shape_of, op.operand_list)
    pairs = zip(numbers.lhs_contracting_dimensions, numbers.rhs_contracting_dimensions, strict=True)
    return _summed_over(
        op, [rhs[right] if lhs[left] is None else lhs[left] for left, right in pairs]
    )


def _stablehlo_convolution(op: Operation) -> Work:
    tensors = map(sizes_of, (*op.operand_list, op.result))
    layout: Any = op.attribute_dict["dimension_numbers"]
    data, kernel, result = (
        [sizes[at] for at in order] for sizes, order in zip(tensors, layout.orders, strict=True)
    )
    strides, dilations, spacings = (
        (name in op.attribute_dict and integers_in(op, name)) or repeat(1)
        for name in ("window_strides", "rhs_dilation", "lhs_dilation")
    )
    padding = op.attribute_dict.get("padding")
    before = (isinstance(padding, DenseElementsAttr) and padding.values[::2]) or repeat(0)
    axes = map(Axis, data[2:], kernel[2:], result[2:], strides, before, dilations, spacings)
    return convolution([*result[:2], kernel[0]], axes)


def _custom_call(op: Operation) -> None:
    if (target := op.attribute("call_target_name", StringAttr).value) not in _MARKERS:
        raise Uncountable(f"the code of {target} is not in the file")


def _torch_operator(op: Operation) -> None:
    raise Uncountable(f"irtext has no formula for {op.attribute('name', StringAttr).value}")


def _tosa_convolution(op: Operation) -> Work:
    data, kernel, result = map(sizes_of, (*op.operand_list[:2], op.result))
    strides, dilations = integers_in(op, "stride"), integers_in(op, "dilation")
    before = integers_in(op, "pad")[::2]
    axes = map(Axis, data[1:-1], kernel[1:-1], result[1:-1], strides, before, dilations)
    return convolution([result[0], result[-1], kernel[-1]], axes)


def _tosa_depthwise(op: Operation) -> Work:
    data, kernel, result = map(sizes_of, (*op.operand_list[:2], op.result))
    strides, dilations = integers_in(op, "stride"), integers_in(op, "dilation")
    before = integers_in(op, "pad")[::2]
    axes = map(Axis, data[1:-1], kernel[:2], result[1:-1], strides, before, dilations)
    return convolution([result[0], result[-1]], axes)


def _tosa_transposed(op: Operation) -> Work:
    data, kernel, result = map(sizes_of, (*op.operand_list[:2], op.result))
    before = [-each for each in integers_in(op, "out_pad")[::2]]
    axes = map(Axis, result[1:-1], kernel[1:-1], data[1:-1], integers_in(op, "stride"), before)
    return convolution([result[0], result[-1], kernel[-1]], axes)


def _maker(value: Value) -> str:
    """The name of the op that computes a value, before one cast."""
    op = value.defining_op
    if op and op.name in _CASTS and op.operand_list:
        op = op.operand_list[0].defining_op
    return op.name if op else ""


def _accumulates_products(op: Operation) -> bool:
    """Whether a body adds a product to its output. `_structured` asks if a loop is summed over."""
    for block in op.regions[0].blocks[:1]:
        for inner in block.operations:
            if inner.name == "sparse_tensor.reduce":
                return True
            if any(each in block.arguments[-1:] for each in inner.operand_list) and (
                inner.name == "math.fma"
                or (inner.name in _ADDS and _MULTIPLIES & set(map(_maker, inner.operand_list)))
            ):
                return True
    return False


def _loop_nest(maps: Sequence[AffineMap], shapes: Sequence[Shape]) -> int:
    """A loop is as long as any static dimension that it alone indexes."""
    extents: list[int | None] = [None] * maps[0].dim_count
    for map_, shape in zip(maps, shapes, strict=False):
        for index, size in zip(map_.results, shape, strict=True):
            if isinstance(index, AffineDim) and size is not None:
                extents[index.position] = size
    return prod(static(extents))


def _structured(op: Operation) -> Work | None:
    depth, maps = loop_nest(op)
    if sum(isinstance(index, AffineDim) for index in maps[-1].results) >= depth:
        return None
    shapes = [
        shape_of(it) if map_.results else () for it, map_ in zip(op.operands, maps, strict=True)
    ]
    element = op.body.arguments[-1].type
    lanes = prod(sizes_of(element)) if isinstance(element, VectorType) else 1
    return Work(_loop_nest(maps, shapes) * lanes)


def _vector_contract(op: Operation) -> Work:
    maps = [it for it in op.attribute("indexing_maps", ArrayAttr) if isinstance(it, AffineMap)]
    return Work(_loop_nest(maps, list(map(shape_of, op.operand_list[:2]))))


def _triton_dot(op: Operation) -> Work:
    """Its text ends in `A * B -> C`."""
    written = op.syntax.values if op.syntax else [*op.operand_types[:2], op.result.type]
    lhs, _, result = (each for each in written if isinstance(each, RankedType))
    return Work(prod(static([*result.shape, lhs.shape[-1]])))


_FORMULAS: dict[str, Callable[[Operation], Work | None]] = {
    "stablehlo.dot": _last_of_lhs,
    "stablehlo.dot_general": _dot_general,
    "stablehlo.einsum": lambda op: torch_products.einsum(
        op.attribute("einsum_config", StringAttr).value, op.operand_list
    ),
    "stablehlo.convolution": _stablehlo_convolution,
    "stablehlo.dynamic_conv": _no_formula,
    "stablehlo.custom_call": _custom_call,
    "chlo.ragged_dot": _no_formula,
    "tosa.matmul": _last_of_lhs,
    "tosa.matmul_t_block_scaled": _last_of_lhs,
    "tosa.conv2d": _tosa_convolution,
    "tosa.conv3d": _tosa_convolution,
    "tosa.depthwise_conv2d": _tosa_depthwise,
    "tosa.transpose_conv2d": _tosa_transposed,
    "tosa.custom": _no_formula,
    **torch_products.FORMULAS,
    "torch.operator": _torch_operator,
    "tm_tensor.attention": torch_products.attention,
    "vector.contract": _vector_contract,
    "vector.outerproduct": lambda op: _summed_over(op, []),
    "tt.dot": _triton_dot,
    **dict.fromkeys(["gpu.spmv", "gpu.spmm", "gpu.sddmm", "gpu.subgroup_mma_compute"], _no_formula),
    **dict.fromkeys(["nvgpu.mma.sync", "nvgpu.mma.sp.sync", "nvgpu.warpgroup.mma"], _no_formula),
    **dict.fromkeys(["nvvm.mma.sync", "nvvm.wmma.mma", "nvvm.wgmma.mma_async"], _no_formula),
    "llvm.intr.matrix.multiply": _no_formula,
}
