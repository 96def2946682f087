"""The dialect object, and what the declarations of its ops share."""

from irtext.ir.attributes import IntegerAttr
from irtext.ir.constraints import TypeConstraint
from irtext.ir.definition import Trait
from irtext.ir.operations import Operation
from irtext.ir.registry import Dialect
from irtext.ir.types import TensorType
from irtext.sparse.encoding import Encoding, encoding_of
from irtext.sparse.layout import sparse_encoding

dialect = Dialect("sparse_tensor")

PURE = (Trait.PURE,)
YIELD = "sparse_tensor.yield"

SPARSE_TENSOR = TypeConstraint("sparse tensor of any type values", encoding_of, kind=TensorType)


def sparse_type(op: Operation, name: str) -> tuple[TensorType, Encoding]:
    """The type of a sparse operand or result, and its encoding."""
    tensor = op.type(name, TensorType)
    return tensor, sparse_encoding(tensor)


def unsigned(op: Operation, name: str) -> int:
    """A level, a dimension or a set of bits, all of which MLIR reads without a sign."""
    return op.attribute(name, IntegerAttr).value % 2**64


def check_level(op: Operation, level: int, encoding: Encoding, message: str) -> None:
    if not 0 <= level < encoding.lvl_rank:
        hint = f"the levels of this encoding are 0 to {encoding.lvl_rank - 1}"
        raise op.error(message, hint=hint, named=False)


def declared_names(op: Operation) -> list[str | None]:
    """Name each group of results after its declaration."""
    assert op.definition
    groups = [(name, op.values(name)) for name in op.definition.results]
    return [None if at else name for name, group in groups for at in range(len(group))]
