"""The buffers, loops and semirings of sparse tensors."""

from __future__ import annotations

from attrs import evolve

from irtext.core.tree.operations import Operation
from irtext.core.values.affine import AffineMap
from irtext.core.values.memref import MemRefType
from irtext.core.values.nodes import Type
from irtext.core.values.types import TensorType, i1, index
from irtext.dialects.common.enums import EnumAttr
from irtext.dialects.implied.base import (
    Arguments,
    Rule,
    number,
    ranked,
    same_as,
    yielded,
)
from irtext.dialects.implied.shaped import concatenated
from irtext.dialects.sparse_tensor.base import sparse_type
from irtext.dialects.sparse_tensor.buffers import buffer_type
from irtext.dialects.sparse_tensor.types import IterSpaceType
from irtext.sparse.encoding import Encoding
from irtext.sparse.layout import COORDINATES, POSITIONS, VALUES


def _disassembled(op: Operation) -> list[Type]:
    buffers = op.operand_types[1:]
    return [*buffers, *[index] * len(buffers)]


def _expanded(op: Operation) -> list[Type]:
    elements = (ranked(op, "tensor").element_type, i1, index)
    return [*(MemRefType([None], element) for element in elements), index]


def _translated(op: Operation) -> list[Type]:
    encoding = op.attribute("encoder", Encoding)
    to_levels = op.attribute("direction", EnumAttr).value == "dim_to_lvl"
    return [index] * (encoding.lvl_rank if to_levels else encoding.dim_rank)


def _by_levels(op: Operation) -> Type:
    """The same storage, seen with a dimension for each level."""
    tensor, encoding = sparse_type(op, "source")
    identity = AffineMap.identity(encoding.lvl_rank)
    plain = evolve(encoding, dim_to_lvl=identity, dim_slices=())
    return TensorType(encoding.lvl_shape(tensor.shape), tensor.element_type, plain)


def _entry(op: Operation, _: int) -> list[Type]:
    tensor = ranked(op, "tensor")
    return [*[index] * tensor.rank, tensor.element_type, *op.types("initArgs")]


RESULTS: dict[str, Rule] = {
    "sparse_tensor.positions": lambda op: buffer_type(op, POSITIONS),
    "sparse_tensor.coordinates*": lambda op: buffer_type(op, COORDINATES),
    "sparse_tensor.values": lambda op: buffer_type(op, VALUES),
    "sparse_tensor.disassemble": _disassembled,
    "sparse_tensor.expand": _expanded,
    "sparse_tensor.crd_translate": _translated,
    "sparse_tensor.reinterpret_map": _by_levels,
    "sparse_tensor.concatenate": lambda op: concatenated(op, number(op, "dimension")),
    "sparse_tensor.binary sparse_tensor.unary": lambda op: (
        yielded(op) or op.type("y" if "right_identity" in op.attributes else "x")
    ),
    "sparse_tensor.foreach sparse_tensor.iterate sparse_tensor.coiterate": same_as("initArgs"),
    "sparse_tensor.extract_iteration_space": lambda op: IterSpaceType(
        sparse_type(op, "tensor")[1], number(op, "loLvl"), number(op, "hiLvl")
    ),
}

ARGUMENTS: dict[str, Arguments] = {
    "sparse_tensor.foreach": _entry,
    "sparse_tensor.binary": lambda op, at: (op.operand_types, op.types("x"), op.types("y"))[at],
    "sparse_tensor.unary": lambda op, at: [] if at else op.types("x"),
    "sparse_tensor.reduce": lambda op, _: op.operand_types[:2],
    "sparse_tensor.select": lambda op, _: op.operand_types,
}

SYNOPSIS = {
    "sparse_tensor.iterate": "%it in %iterSpace [at(%crd, ...)] [iter_args(%a = %initArgs, ...)] "
    ": TYPE [-> TYPES] {...}",
    "sparse_tensor.coiterate": "(%iterSpaces, ...) [at(%crd, ...)] "
    "[iter_args(%a = %initArgs, ...)] : (TYPES) [-> TYPES] case %it, _ {...} ...",
}
