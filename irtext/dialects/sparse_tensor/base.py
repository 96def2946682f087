"""The dialect object, and what the declarations of its ops share."""

from irtext.core.declarations.constraints import TypeConstraint
from irtext.core.tree.operations import Operation
from irtext.core.values.types import TensorType
from irtext.sparse.encoding import Encoding, encoding_of
from irtext.sparse.layout import sparse_encoding
from irtext.syntax.formats.ops import FormatDialect

dialect = FormatDialect("sparse_tensor")

YIELD = "sparse_tensor.yield"

SPARSE_TENSOR = TypeConstraint("sparse tensor of any type values", encoding_of, kinds=(TensorType,))


def sparse_type(op: Operation, name: str) -> tuple[TensorType, Encoding]:
    """The type of a sparse operand or result, and its encoding."""
    tensor = op.type(name, TensorType)
    return tensor, sparse_encoding(tensor)


def check_level(op: Operation, level: int, encoding: Encoding, message: str) -> None:
    if not 0 <= level < encoding.lvl_rank:
        hint = f"the levels of this encoding are 0 to {encoding.lvl_rank - 1}"
        raise op.error(message, hint=hint, named=False)
