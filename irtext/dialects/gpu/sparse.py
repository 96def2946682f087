"""The calls of a vendor's sparse library, which works on handles of matrices."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from irtext.core.declarations.constraints import TypeConstraint, variadic, with_default
from irtext.core.declarations.dialect_values import DialectType
from irtext.core.tree.operations import Operation
from irtext.core.values.memref import MemRefType
from irtext.dialects.common.attributes import type_attribute
from irtext.dialects.common.devices import NEEDS_CHIP, Need, NvidiaChips, SparseUnits
from irtext.dialects.common.enums import Enumeration
from irtext.dialects.common.types import INDEX, MEMREF
from irtext.dialects.gpu.base import declare_async, dialect
from irtext.syntax.formats.declaring import declare

TRANSPOSITION = Enumeration(
    dialect,
    "mat_transpose_mode",
    ["NON_TRANSPOSE", "TRANSPOSE", "CONJUGATE_TRANSPOSE"],
    brackets=False,
)
PRUNING = Enumeration(
    dialect, "prune_2to4_spmat_flag", ["NONE", "PRUNE_ONLY", "PRUNE_AND_CHECK"], brackets=False
)
SPGEMM_PHASE = Enumeration(
    dialect,
    "spgemm_work_estimation_or_compute_kind",
    ["WORK_ESTIMATION", "COMPUTE"],
    brackets=False,
)


@declare(dialect, "sparse.dntensor_handle", description="dense tensor handle type")
class DenseHandleType(DialectType):
    """A dense vector or matrix."""


@declare(dialect, "sparse.spmat_handle", description="sparse matrix handle type")
class SparseHandleType(DialectType):
    """A sparse matrix in any of the library's formats."""


@declare(dialect, "sparse.spgemmop_handle", description="SpGEMM operation handle type")
class SpGemmHandleType(DialectType):
    """The state of a product of two sparse matrices, which takes several calls."""


_DENSE, _SPARSE = DenseHandleType.constraint, SparseHandleType.constraint
_SPGEMM = SpGemmHandleType.constraint


def _values(names: Sequence[str]) -> str:
    return " `,` ".join(f"${name}" for name in names)


def _types(names: Sequence[str]) -> str:
    return " `,` ".join(f"type(${name})" for name in names)


_SIZES = ("rows", "cols", "nnz")
_SIZES_AND_BUFFERS = {
    "coo": (_SIZES, ("rowIdxs", "colIdxs", "values")),
    "coo_aos": (_SIZES, ("idxs", "values")),
    "csr": (_SIZES, ("rowPos", "colIdxs", "values")),
    "csc": (_SIZES, ("colPos", "rowIdxs", "values")),
    "bsr": (
        ("brows", "bcols", "bnnz", "rBlockSize", "cBlockSize"),
        ("bRowPos", "bColIdxs", "values"),
    ),
}
for _name, (_sizes, _buffers) in _SIZES_AND_BUFFERS.items():
    declare_async(
        f"create_{_name}",
        operands={**dict.fromkeys(_sizes, INDEX), **dict.fromkeys(_buffers, MEMREF)},
        results={"spmat": _SPARSE},
        format=f"{_values(_sizes + _buffers)} attr-dict `:` {_types(_buffers)}",
    )


def _sparse_units(op: Operation) -> list[Need]:
    return [SparseUnits(op.type("memref", MemRefType).element_type), NvidiaChips(80)]


declare_async(
    "create_2to4_spmat",
    operands={"rows": INDEX, "cols": INDEX, "memref": MEMREF},
    results={"spMat": _SPARSE},
    attributes={"pruneFlag": with_default(PRUNING.constraint, PRUNING("PRUNE_AND_CHECK"))},
    traits=[NEEDS_CHIP(_sparse_units)],
    format="`{` $pruneFlag `}` $rows `,` $cols `,` $memref attr-dict `:` type($memref)",
)

declare_async(
    "create_dn_tensor",
    operands={"memref": MEMREF, "dims": variadic(INDEX)},
    results={"dnTensor": _DENSE},
    format="$memref `,` $dims attr-dict `:` type($dims) `into` type($memref)",
)

declare_async("spgemm_create_descr", results={"desc": _SPGEMM}, format="attr-dict")

for _name, _handle, _kind in (
    ("destroy_dn_tensor", "dnTensor", _DENSE),
    ("destroy_sp_mat", "spmat", _SPARSE),
    ("spgemm_destroy_descr", "desc", _SPGEMM),
):
    declare_async(_name, operands={_handle: _kind}, format=f"${_handle} attr-dict")

declare_async(
    "spmat_get_size",
    operands={"spmat": _SPARSE},
    results=dict.fromkeys(_SIZES, INDEX),
    format="$spmat attr-dict",
)

_CSR_BUFFERS = ("positions", "coordinates", "values")
declare_async(
    "set_csr_pointers",
    operands={"spmat": _SPARSE, **dict.fromkeys(_CSR_BUFFERS, MEMREF)},
    format=f"$spmat `,` {_values(_CSR_BUFFERS)} attr-dict `:` {_types(_CSR_BUFFERS)}",
)

_MODE = with_default(TRANSPOSITION.constraint, TRANSPOSITION("NON_TRANSPOSE"))
_COMPUTE_TYPE = {"computeType": type_attribute("any type attribute")}


def _product_parts(matrices: dict[str, TypeConstraint]) -> tuple[dict[str, Any], str]:
    """The attributes of a product, and how it writes its matrices. A factor may be transposed."""
    modes = {name: f"mode{name[-1]}" for name in matrices if name[-1] in "AB"}
    syntax = [f"${n} (`{{` ${modes[n]}^ `}}`)?" if n in modes else f"${n}" for n in matrices]
    return {**dict.fromkeys(modes.values(), _MODE), **_COMPUTE_TYPE}, " `,` ".join(syntax)


for _name, _matrices in (
    ("spmv", {"spmatA": _SPARSE, "dnX": _DENSE, "dnY": _DENSE}),
    ("sddmm", {"dnmatA": _DENSE, "dnmatB": _DENSE, "spmatC": _SPARSE}),
):
    _attributes, _syntax = _product_parts(_matrices)
    declare_async(
        f"{_name}_buffer_size",
        operands=_matrices,
        results={"bufferSz": INDEX},
        attributes=_attributes,
        format=f"{_syntax} attr-dict `into` $computeType",
    )
    declare_async(
        _name,
        operands={**_matrices, "buffer": MEMREF},
        attributes=_attributes,
        format=f"{_syntax} `,` $buffer attr-dict `:` type($buffer) `into` $computeType",
    )

_matrices = {"spmatA": _SPARSE, "dnmatB": _DENSE, "dnmatC": _DENSE}
_attributes, _syntax = _product_parts(_matrices)
declare_async(
    "spmm_buffer_size",
    operands=_matrices,
    results={"bufferSzs": variadic(INDEX)},
    attributes=_attributes,
    format=f"{_syntax} attr-dict `:` type($bufferSzs) `into` $computeType",
)
declare_async(
    "spmm",
    operands={**_matrices, "buffers": variadic(MEMREF)},
    attributes=_attributes,
    format=f"{_syntax} `,` $buffers attr-dict `:` type($buffers) `into` $computeType",
)

_matrices = dict.fromkeys(["spmatA", "spmatB", "spmatC"], _SPARSE)
_attributes, _syntax = _product_parts(_matrices)
declare_async(
    "spgemm_work_estimation_or_compute",
    operands={"desc": _SPGEMM, **_matrices, "bufferSz": INDEX, "buffer": MEMREF},
    results={"bufferSzNew": INDEX},
    attributes={**_attributes, "kind": SPGEMM_PHASE.constraint},
    format=f"`{{` $kind `}}` {_syntax} `,` $desc `,` $bufferSz `,` $buffer attr-dict "
    "`:` $computeType `into` type($buffer)",
)
declare_async(
    "spgemm_copy",
    operands={"desc": _SPGEMM, **_matrices},
    attributes=_attributes,
    format=f"{_syntax} `,` $desc attr-dict `:` $computeType",
)
