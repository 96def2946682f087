"""The `sparse_tensor` dialect."""

from irtext.dialects.sparse_tensor.attributes import declare_attributes
from irtext.ir.registry import Dialect

dialect = Dialect("sparse_tensor", partial=True)
declare_attributes(dialect)
