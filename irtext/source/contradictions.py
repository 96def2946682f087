"""The errors of `irtext check` that mlir-opt lets pass, although the text cannot be right."""

from __future__ import annotations

from collections.abc import Collection, Iterator

from irtext.core.tree.operations import Operation
from irtext.core.values.elements import DenseResourceElementsAttr, scalar_type_of
from irtext.core.values.types import RankedType
from irtext.diagnostics import Diagnostic, Error
from irtext.source.recording.record import Record
from irtext.source.skim import Skim

_INDEXED_MEMREFS = {
    "memref.generic_atomic_rmw": "memref",
    "gpu.subgroup_mma_load_matrix": "srcMemref",
    "gpu.subgroup_mma_store_matrix": "dstMemref",
    "nvgpu.ldmatrix": "srcMemref",
}
"""The ops whose verifiers do not count their `indices`, and the operand that those index."""


def contradictions(read: Record | Skim, unsound: Collection[Operation] = ()) -> list[Diagnostic]:
    return [*_resource_sizes(read), *_index_counts(read, unsound)]


def _resource_sizes(read: Record | Skim) -> Iterator[Diagnostic]:
    """A constant is judged at its first mention. Only a number has a known size."""
    judged = set()
    for start, end, value in read.values if read.resources else ():
        if not isinstance(value, DenseResourceElementsAttr) or value in judged:
            continue
        judged.add(value)
        type_ = value.type
        is_static = isinstance(type_, RankedType) and type_.element_count is not None
        if is_static and scalar_type_of(type_.element_type) and value.resource.data is not None:
            try:
                value.checked_data()
            except Error as error:
                hint = "a blob is 4 bytes for its alignment, and then every element in whole bytes"
                message = error.diagnostics[0].message
                yield Diagnostic(message, read.source, start, hint=hint, culprit=(start, end))


def _index_counts(read: Record | Skim, unsound: Collection[Operation]) -> Iterator[Diagnostic]:
    for name, operand in _INDEXED_MEMREFS.items():
        for op in read.ops_by_name.get(name, ()):
            if op in unsound:
                continue
            type_, count = op.type(operand), len(op.values("indices"))
            if isinstance(type_, RankedType) and count != type_.rank:
                message = f"'{op.name}' op expects {type_.rank} indices, but has {count}"
                hint = f"'{type_}' has rank {type_.rank}"
                yield from op.error(message, hint=hint, named=False).diagnostics
