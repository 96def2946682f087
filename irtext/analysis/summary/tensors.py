"""Sizes a module's constants and values by their types. The data of a weight is never read."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import lru_cache, reduce
from operator import add
from typing import NamedTuple

from irtext.analysis.functions import Finder, is_function
from irtext.analysis.labels import Place, builtin_form, place_of
from irtext.analysis.summary.known import LARGEST_COUNT
from irtext.analysis.summary.repeats import is_control_flow
from irtext.core.declarations.counterparts import as_builtin
from irtext.core.interfaces import Trait
from irtext.core.tree.operations import Operation
from irtext.core.tree.symbols import symbol_name
from irtext.core.values import packing
from irtext.core.values.custom_syntax import UNKNOWN_TYPE
from irtext.core.values.elements import (
    DenseElementsAttr,
    DenseResourceElementsAttr,
    SparseElementsAttr,
)
from irtext.core.values.mentions import MentionedResource
from irtext.core.values.nodes import Node, Type
from irtext.core.values.resources import Resource
from irtext.core.values.types import (
    SCALAR_TYPES,
    ComplexType,
    RankedType,
    ShapedType,
    TensorType,
    UnrankedTensorType,
    VectorType,
    index,
)
from irtext.diagnostics import Error
from irtext.expr import Expr
from irtext.sparse.encoding import Encoding
from irtext.sparse.storage import storage_of

_ELIDED_KEY = "__elided__"
_READS_A_GLOBAL = {"memref.get_global", "ml_program.global_load", "ml_program.global_load_const"}


class Constant(NamedTuple):
    """`storage` is `inline`, `resource`, `sparse`, `elided` or `splat`.

    `bytes` is what it takes in use, and `stored_bytes` what irtext holds of it.
    """

    name: str | None
    op: str
    type: Type | None
    storage: str
    elements: int | None
    bytes: int | None
    stored_bytes: int
    place: Place | None


def _bits(element: Type) -> int | None:
    """Narrow numbers share their bytes, but a truth value has its own, as in every framework."""
    element = as_builtin(element)
    if isinstance(element, SCALAR_TYPES):
        return element.width if 1 < element.width < 8 else 8 * packing.byte_size(element)
    if isinstance(element, ComplexType):
        return (half := _bits(element.element_type)) and 2 * half
    if isinstance(element, VectorType) and not element.is_scalable:
        return (lane := _bits(element.element_type)) and lane * (element.element_count or 0)
    return None


def sparse_tensor(type_: Type) -> TensorType | None:
    tensor = builtin_form(type_)
    return (
        tensor if isinstance(tensor, TensorType) and isinstance(tensor.encoding, Encoding) else None
    )


def sparse_bytes(tensor: TensorType) -> Expr | None:
    """In terms of `nnz` and the like."""
    with suppress(Error):
        storage = storage_of(tensor)
        if (_bits(tensor.element_type) or 8) >= 8:
            return storage.nbytes
        return reduce(add, [each.bit_packed_nbytes for each in storage.buffers])
    return None


def count_of(type_: Type | None) -> int | None:
    shaped = builtin_form(type_) if type_ else None
    count = shaped.element_count if isinstance(shaped, RankedType) else None
    return count if count is not None and count <= LARGEST_COUNT else None


@lru_cache(4096)
def bytes_of(type_: Type) -> int | None:
    """None if that depends on a dynamic size, on sparse data, or on a type that has no width."""
    if tensor := sparse_tensor(type_):
        size = sparse_bytes(tensor)
        with suppress(Error, TypeError):
            return None if size is None else int(size)
        return None
    shaped, count = builtin_form(type_), count_of(type_)
    bits = _bits(shaped.element_type) if isinstance(shaped, RankedType) else None
    return None if count is None or bits is None else -(-count * bits // 8)


def constants_in(ops: Iterable[Operation]) -> Iterator[Constant]:
    """A resource counts once, however many ops name it."""
    kinds = DenseElementsAttr, DenseResourceElementsAttr, SparseElementsAttr, MentionedResource
    finder, seen = Finder[Node](*kinds), set[Resource]()
    for op in ops:
        found = list(finder.within(op)) if op.attribute_dict or op.stated_properties else []
        halves = {
            half
            for it in found
            if isinstance(it, SparseElementsAttr)
            for half in (it.indices, it.values)
        }
        for value in found:
            if isinstance(value, DenseResourceElementsAttr | MentionedResource):
                resource = value.resource
                if resource not in seen or (resource.data is None and resource.key == _ELIDED_KEY):
                    seen.add(resource)
                    yield _from_resource(op, value)
            elif not _holds_data(op) or value in halves:
                continue
            elif isinstance(value, DenseElementsAttr):
                storage = "splat" if value.is_splat else "inline"
                yield _constant(op, value.type, storage, len(value.buffer))
            elif isinstance(value, SparseElementsAttr):
                entries = value.values.type.element_count or 0
                size = 8 * entries * value.type.rank + (bytes_of(value.values.type) or 0)
                yield _constant(op, value.type, "sparse", size)._replace(bytes=size)


def _holds_data(op: Operation) -> bool:
    """Strides, paddings and shapes are written as `dense` too."""
    if op.operand_list or is_function(op) or op.has_trait(Trait.SYMBOL_TABLE):
        return False
    return not op.name.endswith(".const_shape")


def _from_resource(op: Operation, value: DenseResourceElementsAttr | MentionedResource) -> Constant:
    key, data = value.resource.key, value.resource.data
    type_ = value.type if isinstance(value, DenseResourceElementsAttr) else None
    found = _constant(op, type_, "elided" if data is None else "resource", len(data or b""))
    return found._replace(name=found.name or (None if key == _ELIDED_KEY else key))


def _constant(op: Operation, type_: Type | None, storage: str, stored: int) -> Constant:
    if op.has_trait(Trait.CONSTANT) and [*map(count_of, op.result_types)] == [count_of(type_)]:
        type_ = op.result.type  # the attribute of a quantized constant has only the storage type
    size = bytes_of(type_) if type_ else None
    if size is None and storage in ("inline", "resource"):
        size = stored
    name, count = symbol_name(op), count_of(type_)
    return Constant(name, op.name, type_, storage, count, size, stored, place_of(op))


def is_intermediate(op: Operation, type_: Type) -> bool:
    """Whether a result is a tensor that the program computes, or a buffer that it allocates."""
    shaped = builtin_form(type_)
    if not isinstance(shaped, ShapedType) or isinstance(shaped, VectorType):
        return type_ is UNKNOWN_TYPE
    if op.has_trait(Trait.CONSTANT) or op.name in _READS_A_GLOBAL or is_control_flow(op):
        return False
    is_tensor = isinstance(shaped, TensorType | UnrankedTensorType)
    return is_tensor or (op.is_known and all(each is index for each in op.operand_types))


def element_of(type_: Type) -> Type | None:
    """The type of the numbers in a value, if it holds any."""
    shaped = builtin_form(type_)
    if isinstance(shaped, ShapedType):
        return shaped.element_type
    return type_ if isinstance(type_, (*SCALAR_TYPES, ComplexType)) else None
