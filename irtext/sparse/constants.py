"""Holds constant data to an encoding: that of its own type, or of the op that assembles it."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress

import numpy as np
from attrs import evolve

from irtext.core.interfaces import Trait
from irtext.core.tree.operations import Operation, Value
from irtext.core.values.elements import (
    DenseElementsAttr,
    DenseResourceElementsAttr,
    ElementsAttr,
    SparseElementsAttr,
)
from irtext.core.values.nodes import Node
from irtext.core.values.types import TensorType
from irtext.diagnostics import Error
from irtext.sparse.decoding import check_leading_buffers
from irtext.sparse.elements import Array, Elements, elements_of
from irtext.sparse.layout import sparse_encoding, uneven_block
from irtext.sparse.placement import place

_LONGEST_SPLAT = 2**24
"""A longer one is left unjudged, since a few bytes of text could ask for any amount of memory."""


def elements_in(constant: Node) -> Elements | None:
    """None for elided data and for strings."""
    if isinstance(constant, DenseResourceElementsAttr) and constant.resource.data is not None:
        constant = constant.to_dense()
    if isinstance(constant, DenseElementsAttr):
        return elements_of(constant.to_numpy())
    if isinstance(constant, SparseElementsAttr) and isinstance(constant.values, DenseElementsAttr):
        shape = tuple(size or 0 for size in constant.type.shape)
        axes = np.array(constant.indices.to_numpy()).reshape(-1, len(shape)).T
        return Elements(shape, list(axes), constant.values.to_numpy())
    return None


def check_fit(constant: ElementsAttr) -> None:
    """Raise what `pack` would for this data."""
    if (elements := elements_in(constant)) is None:
        return
    assert isinstance(constant.type, TensorType)
    encoding = sparse_encoding(constant.type)
    place(elements, constant.type if encoding.explicit_val else evolve(encoding, implicit_val=None))


def assembly_fault(op: Operation) -> str | None:
    """What is wrong with the buffers of a `sparse_tensor.assemble`, as far as they are known."""
    type = op.type("result", TensorType)
    encoding = sparse_encoding(type)
    if encoding.dim_to_lvl.symbol_count or uneven_block(encoding, type.shape):
        return None  # the sizes of the levels are in doubt
    try:
        check_leading_buffers(type, list(_known_buffers(op)))
    except Error as error:
        return error.diagnostics[0].message
    return None


def _known_buffers(op: Operation) -> Iterator[Array]:
    """Up to the first that is not. Of the values, only their number matters."""
    for operand in op.values("levels"):
        array = constant_array(operand)
        if array is None or (array.size > _LONGEST_SPLAT and not any(array.strides)):
            return
        # MLIR reads narrow positions and coordinates without a sign.
        yield array if array.itemsize == 8 else array.view(f"u{array.itemsize}")
    count = op.type("values", TensorType).element_count
    if count is not None and count <= _LONGEST_SPLAT:
        yield np.broadcast_to(False, count)


def constant_array(value: Value) -> Array | None:
    """The data of a value that a constant op defines, unless it is elided or damaged."""
    op = value.defining_op
    while op and op.name == "tensor.cast" and op.operands:
        op = op.operands[0].defining_op
    data = op.attributes.get("value") if op and op.has_trait(Trait.CONSTANT) else None
    if isinstance(data, DenseElementsAttr | DenseResourceElementsAttr):
        with suppress(Error):
            return data.to_numpy()
    return None
