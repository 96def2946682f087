"""Turns a constant of a model into a sparse tensor."""

from __future__ import annotations

from contextlib import suppress
from typing import TYPE_CHECKING

from attrs import evolve

from irtext.building.builder import Builder
from irtext.core.interfaces import Trait
from irtext.core.tree.operations import Operation, Value
from irtext.core.values.affine import AffineMap
from irtext.core.values.attributes import ArrayAttr
from irtext.core.values.elements import (
    DenseArrayAttr,
    DenseElementsAttr,
    DenseResourceElementsAttr,
)
from irtext.core.values.resources import Resource
from irtext.core.values.types import TensorType
from irtext.diagnostics import Error
from irtext.sparse.arrays import Packed, pack
from irtext.sparse.encoding import Encoding, encoding_of
from irtext.sparse.names import required_encoding
from irtext.sparse.sparsifier import working_modes

if TYPE_CHECKING:
    from irtext.sparse.elements import Array

_TRANSPOSES = ("linalg.transpose", "stablehlo.transpose")
_PRODUCTS = ("stablehlo.dot", "stablehlo.dot_general")


def make_sparse(
    module: Operation,
    weight: Operation | Value | Resource | str,
    encoding: Encoding | str,
    *,
    prune: bool = False,
) -> Packed:
    """Replace a constant of the module by its packed buffers, and return those.

    `weight` is the constant's op or value, or a resource or its key. Data that does not fit raises
    `irtext.Error` and changes nothing. With `prune`, an n:m format keeps the n elements of each
    group that have the largest magnitudes.
    """
    constants = _constants(module, weight)
    try:
        data = _data_of(constants)
        array = data.to_numpy()
        if isinstance(encoding, str):
            encoding = required_encoding(encoding, array.ndim)
        packed = _packed(array, TensorType(array.shape, data.type.element_type, encoding), prune)
    except Error as error:
        raise error.placed(*constants[0].place) from None
    key = data.resource.key if isinstance(data, DenseResourceElementsAttr) else None
    for constant in constants:
        _replace(constant, packed, key)
    return packed


def _constants(module: Operation, weight: Operation | Value | Resource | str) -> list[Operation]:
    if not isinstance(module, Operation):
        raise TypeError(f"expected a module, not {type(module).__name__}")
    if isinstance(weight, Resource | str):
        pairs = ((op, each) for op in module.walk() for each in op.attributes.values())
        users = [(op, it.resource) for op, it in pairs if isinstance(it, DenseResourceElementsAttr)]
        if found := [op for op, resource in users if weight in (resource, resource.key)]:
            return found
        key = weight if isinstance(weight, str) else weight.key
        hint = "irtext explain --weights lists a file's constants"
        raise Error(f"no op of the module uses the resource '{key}'", hint=hint)
    op = weight.defining_op if isinstance(weight, Value) else weight
    if not isinstance(op, Operation):
        raise TypeError(f"expected a constant or a resource, not {weight!r}")
    if module not in op.ancestors():
        raise op.error("is not in the module")
    return [op]


def _data_of(constants: list[Operation]) -> DenseElementsAttr | DenseResourceElementsAttr:
    for op in constants:
        data = op.attributes.get("value") if op.has_trait(Trait.CONSTANT) else None
        if not isinstance(data, DenseElementsAttr | DenseResourceElementsAttr):
            raise op.error("is no constant with dense data")
        if not isinstance(op.result.type, TensorType) or op.result.type.encoding:
            hint = 'export with output_type="linalg-on-tensors"' if op.dialect == "torch" else None
            raise op.error(f"gives '{op.result.type}', which is no dense builtin tensor", hint=hint)
        if op.result.type is not constants[0].result.type:
            raise op.error("gives its resource another type than an earlier op does")
    assert isinstance(data, DenseElementsAttr | DenseResourceElementsAttr)
    return data


def _packed(array: Array, type: TensorType, prune: bool) -> Packed:
    from irtext.sparse.pruning import pruned  # it needs NumPy

    if prune:
        return pack(pruned(array, type), type)
    try:
        return pack(array, type)
    except Error as error:
        with suppress(Error):
            pack(pruned(array, type), type)
            error = Error([evolve(error.diagnostics[0], hint="prune=True keeps the largest")])
        raise error from None


def _replace(constant: Operation, packed: Packed, key: str | None) -> None:
    b, dense = Builder(before=constant, location=constant.stated_location), constant.result
    for user in dense.users():
        is_transpose = user.name in _TRANSPOSES and user.operands[0] is dense
        if is_transpose and not encoding_of(user.result.type):
            _remove_transpose(user, packed, key, b)
    if dense.users():
        _give_users_of(dense, packed.assemble(b, resource=key), b)
    constant.erase()


def _remove_transpose(transpose: Operation, packed: Packed, key: str | None, b: Builder) -> None:
    """Exporters transpose a weight before they multiply by it, which would make it dense again."""
    order, result = transpose.attribute("permutation", DenseArrayAttr).items, transpose.result
    undo = AffineMap.permutation([order.index(dim) for dim in range(len(order))])
    for user in result.users():
        if isinstance(stated := user.attributes.get("indexing_maps"), ArrayAttr):
            maps = list(stated)
            for at in _sparse_operands(user):
                if user.operands[at] is result and isinstance(own := maps[at], AffineMap):
                    user.operands[at], maps[at] = transpose.operands[0], undo.compose(own)
            user.attributes["indexing_maps"] = ArrayAttr(maps)
    if result.users():
        # The same buffers serve under another map: the CSR of a matrix is the CSC of its transpose.
        encoding = evolve(packed.encoding, dim_to_lvl=packed.encoding.dim_to_lvl.compose(undo))
        type = TensorType([packed.shape[dim] for dim in order], packed.type.element_type, encoding)
        if not working_modes(encoding) or evolve(type, encoding=None) is not result.type:
            return
        _give_users_of(result, Packed(type, packed.buffers).assemble(b, resource=key), b)
    outputs = [each.defining_op for each in transpose.operands[1:]]
    transpose.erase()
    for op in outputs:
        if op and op.name == "tensor.empty" and not op.result.users():
            op.erase()


def _give_users_of(dense: Value, sparse: Value, b: Builder) -> None:
    """Those that cannot take a sparse tensor get it converted back."""
    for user in dense.users():
        for at in _sparse_operands(user):
            if user.operands[at] is dense:
                user.operands[at] = sparse
    if dense.users():
        dense.replace_uses_with(b.op("sparse_tensor.convert", sparse, dest=dense.type).result)


def _sparse_operands(op: Operation) -> range:
    """Which of its operands may be sparse."""
    if op.definition and op.dialect == "linalg" and "inputs" in op.definition.operands:
        return range(len(op.values("inputs")))
    takes_any = op.name in (*_PRODUCTS, "tensor.dim", "sparse_tensor.convert")
    return range(len(op.operands) if takes_any else 0)
