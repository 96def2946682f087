"""The dialect, and what its modules share."""

from irtext.core.tree.operations import Operation
from irtext.core.values.memref import MemRefType, StridedLayout
from irtext.core.values.nodes import Type
from irtext.core.values.types import Shape, element_type_of
from irtext.dialects.common.index_lists import INDEX_LIST
from irtext.dialects.common.strides import has_dialect_layout, is_strided
from irtext.dialects.common.types import such_that
from irtext.syntax.formats.ops import FormatDialect

dialect = FormatDialect("memref", directives=INDEX_LIST)


STRIDED_MEMREF = such_that("strided memref of any type values", MemRefType, is_strided)


def has_identity_layout(type_: Type) -> bool:
    """`strided<[1]>` counts, since its affine map is `(d0) -> (d0)`. So may a foreign layout."""
    layout = type_.layout if isinstance(type_, MemRefType) else None
    return layout is None or layout is StridedLayout([1]) or has_dialect_layout(type_)


def spaces_agree(first: Type, second: Type) -> bool:
    is_same = getattr(first, "memory_space", None) is getattr(second, "memory_space", None)
    return is_same or has_dialect_layout(first, second)


def check_same_space(op: Operation, source_noun: str, result_noun: str) -> None:
    source, result = op.operands[0].type, op.result.type
    if not spaces_agree(source, result):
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
