"""Ops of GPUs. One that waits for tokens gives a token."""

from __future__ import annotations

from collections.abc import Sequence

from irtext.building.implied import Results
from irtext.core.tree.operations import Operation
from irtext.core.values.nodes import Type
from irtext.core.values.types import VectorType, f64, i1, i32, index
from irtext.dialects.common.functions import signature_of
from irtext.dialects.gpu.base import AsyncTokenType
from irtext.dialects.implied.base import (
    Arguments,
    Rule,
    always,
    as_first_operand,
    number,
    ranked,
    same_as,
)
from irtext.dialects.implied.lowered import struct
from irtext.dialects.nvvm.base import case_of
from irtext.dialects.nvvm.wmma import TileShapeAttr, fragment_of


def _token(op: Operation) -> Results:
    return {"asyncToken": [AsyncTokenType()] if op.values("asyncDependencies") else []}


def _packed(registers: Sequence[Type]) -> Type:
    return registers[0] if len(registers) == 1 else struct(registers)


def _fragment(op: Operation, element: str, role: str) -> Type:
    registers = fragment_of(op, case_of(op, element), role)
    return f64 if registers == [f64] else struct(registers)


def _shuffled(op: Operation) -> Type:
    has_flag = "return_value_and_is_valid" in op.attributes
    return _packed([op.type("val"), i1] if has_flag else op.types("val"))


def _loaded_tiles(op: Operation) -> Type:
    return _packed([i32] * (number(op, "num") * op.attribute("shape", TileShapeAttr).m // 8))


def _loaded_rows(op: Operation) -> Type:
    """Each thread gets 32 bits of each tile."""
    element = ranked(op, "srcMemref").element_type
    return VectorType([number(op, "numTiles"), 32 // getattr(element, "width", 0)], element)


RESULTS: dict[str, Rule] = {
    "gpu.wait gpu.alloc gpu.dealloc gpu.memcpy gpu.memset gpu.launch gpu.launch_func gpu.create_* "
    "gpu.destroy_* gpu.sp?? gpu.sp??_buffer_size gpu.sddmm* gpu.spgemm_* gpu.spmat_get_size "
    "gpu.set_csr_pointers": _token,
    "gpu.subgroup_mma_elementwise": as_first_operand,
    "gpu.subgroup_mma_insert_thread_local": same_as("matrix"),
    "nvgpu.mma.sync nvgpu.mma.sp.sync nvgpu.warpgroup.mma": same_as("matrixC"),
    "nvgpu.ldmatrix": _loaded_rows,
    "nvvm.read.ptx.sreg.* rocdl.wavefrontsize rocdl.work*.?*.? rocdl.grid.dim.?": always(i32),
    "nvvm.shfl.sync": _shuffled,
    "nvvm.mma.sync nvvm.mma.sp.sync": lambda op: struct(op.types("operandC")),
    "nvvm.ldmatrix": _loaded_tiles,
    "nvvm.wmma.load": lambda op: _fragment(op, "eltype", case_of(op, "frag")),
    "nvvm.wmma.mma": lambda op: _fragment(op, "eltypeB", "c"),
    "rocdl.permlane*.swap": lambda op: struct(op.types("src") * 2),
}

STATED = {"gpu.alloc": ["memref"], "gpu.spmm_buffer_size": ["bufferSzs"]}

ARGUMENTS: dict[str, Arguments] = {
    "gpu.func": lambda op, _: signature_of(op).inputs,
    "gpu.launch": lambda op, _: [index] * (18 if op.values("clusterSizeX") else 12),
    "gpu.all_reduce": lambda op, _: op.operand_types * 2,
}

_MATRICES = "A[%operandA, ...] B[%operandB, ...] C[%operandC, ...]"

SYNOPSIS = {
    "gpu.func": "@sym_name(%a: TYPE, ...) [-> TYPES] [workgroup(%w : TYPE, ...)] "
    "[private(%p : TYPE, ...)] [kernel] [attributes {...}] {...}",
    "gpu.launch": "[async [%token, ...]] [clusters(...) in (...)] "
    "blocks(%x, %y, %z) in (%a = %gridSizeX, ...) threads(%x, %y, %z) in (%a = %blockSizeX, ...) "
    "[dynamic_shared_memory_size %size] [workgroup(...)] [private(...)] {...}",
    "gpu.warp_execute_on_lane_0": "(%laneid)[WARP_SIZE] [args(%args, ... : TYPES)] [-> (TYPES)] "
    "{...}",
    "nvvm.mma.sync": f"{_MATRICES} {{...}} : (TYPE, TYPE, TYPE) -> TYPE",
    "nvvm.mma.sp.sync": f"{_MATRICES} sparseMetadata[%sparseMetadata] selector[%sparsitySelector] "
    "{...} : (TYPE, TYPE, TYPE) -> TYPE",
}
