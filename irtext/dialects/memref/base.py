"""The dialect, and what its modules share."""

from irtext.dialects.common.index_lists import INDEX_LIST
from irtext.dialects.common.strides import strides_and_offset
from irtext.ir.constraints import TypeConstraint
from irtext.ir.memref import MemRefType, StridedLayout
from irtext.ir.nodes import Type
from irtext.ir.operations import Operation
from irtext.ir.registry import Dialect
from irtext.ir.types import Shape, element_type_of, is_foreign

dialect = Dialect("memref", directives=INDEX_LIST)


def has_foreign_layout(*types: MemRefType) -> bool:
    return any(each.layout is not None and is_foreign(each.layout) for each in types)


STRIDED_MEMREF = TypeConstraint(
    "strided memref of any type values",
    lambda found: (
        isinstance(found, MemRefType) and (strides_and_offset(found) or has_foreign_layout(found))
    ),
)


def has_identity_layout(type_: Type) -> bool:
    """`strided<[1]>` counts, since its affine map is `(d0) -> (d0)`."""
    layout = type_.layout if isinstance(type_, MemRefType) else None
    return layout is None or layout is StridedLayout([1])


def check_same_space(op: Operation, source_noun: str, result_noun: str) -> None:
    source, result = op.operands[0].type, op.result.type
    if getattr(source, "memory_space", None) is not getattr(result, "memory_space", None):
        raise op.error(
            f"different memory spaces specified for {source_noun} type '{source}' "
            f"and {result_noun} type '{result}'",
            named=False,
        )


def check_same_elements(op: Operation, source_noun: str) -> None:
    source, result = op.operands[0].type, op.result.type
    if element_type_of(source) is not element_type_of(result):
        raise op.error(
            f"different element types specified for {source_noun} type '{source}' "
            f"and result memref type '{result}'",
            named=False,
        )


def view_type(source: MemRefType, shape: Shape, layout: StridedLayout | None) -> MemRefType:
    """The type of the same elements in another arrangement."""
    return MemRefType(shape, source.element_type, layout, source.memory_space)
