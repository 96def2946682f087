"""Holds the data of a constant to the encoding in its type."""

from __future__ import annotations

import numpy as np
from attrs import evolve

from irtext.core.values.elements import (
    DenseElementsAttr,
    DenseResourceElementsAttr,
    SparseElementsAttr,
)
from irtext.core.values.nodes import Node
from irtext.core.values.types import TensorType
from irtext.sparse.elements import Elements, elements_of
from irtext.sparse.layout import sparse_encoding
from irtext.sparse.placement import place


def check_fit(constant: Node) -> None:
    """Raise what `pack` would for this data. Elided data and strings are not judged."""
    if isinstance(constant, DenseResourceElementsAttr) and constant.resource.data is not None:
        constant = constant.to_dense()
    if isinstance(constant, DenseElementsAttr):
        elements = elements_of(constant.to_numpy())
    elif isinstance(constant, SparseElementsAttr) and isinstance(
        constant.values, DenseElementsAttr
    ):
        shape = tuple(size or 0 for size in constant.type.shape)
        axes = np.array(constant.indices.to_numpy()).reshape(-1, len(shape)).T
        elements = Elements(shape, list(axes), constant.values.to_numpy())
    else:
        return
    assert isinstance(constant.type, TensorType)
    encoding = sparse_encoding(constant.type)
    place(elements, constant.type if encoding.explicit_val else evolve(encoding, implicit_val=None))
