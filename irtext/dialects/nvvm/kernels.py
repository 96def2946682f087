"""The rules of the attributes named `nvvm.something`, which describe a kernel."""

from __future__ import annotations

from irtext.core.tree.operations import Operation
from irtext.core.values.attributes import UNIT, ArrayAttr, DictionaryAttr, IntegerAttr
from irtext.core.values.elements import DenseArrayAttr
from irtext.core.values.nodes import Attribute
from irtext.dialects.common.attributes import DENSE_I32_ARRAY
from irtext.dialects.nvvm.base import dialect

_SIZES = ("nvvm.maxntid", "nvvm.reqntid", "nvvm.cluster_dim")
_COUNTS = ("nvvm.minctasm", "nvvm.maxnreg", "nvvm.cluster_max_blocks")


def _is_a_size(value: Attribute) -> bool:
    is_array = isinstance(value, DenseArrayAttr) and DENSE_I32_ARRAY.allows(value)
    return bool(is_array) and 1 <= len(getattr(value, "items", ())) <= 3


def _check_op_attribute(op: Operation, name: str, value: Attribute) -> None:
    if name == "nvvm.kernel" and op.name != "llvm.func":
        fault = "attached to unexpected op"
    elif name in _SIZES and not _is_a_size(value):
        fault = "must be integer array with maximum 3 index"
    elif name in _COUNTS and not isinstance(value, IntegerAttr):
        fault = "must be integer constant"
    elif name == "nvvm.blocksareclusters" and not op.attributes.keys() >= set(_SIZES[1:]):
        fault = "must be used along with 'nvvm.reqntid' and 'nvvm.cluster_dim'"
    else:
        return
    raise op.error(f"'{name}' attribute {fault}", named=False)


def _check_argument_attribute(function: Operation, name: str, value: Attribute) -> None:
    if name != "nvvm.grid_constant":
        return
    slots = function.attribute("arg_attrs", ArrayAttr)
    arguments = [dict(slot.entries) for slot in slots if isinstance(slot, DictionaryAttr)]
    if "nvvm.kernel" not in function.attributes:
        fault = "attribute must be present only on kernel arguments"
    elif value is not UNIT:
        fault = "must be a unit attribute"
    elif any(name in each and "llvm.byval" not in each for each in arguments):
        fault = "attribute requires the argument to also have attribute 'llvm.byval'"
    else:
        return
    raise function.error(f"'{name}' {fault}", named=False)


dialect.check_op_attribute = _check_op_attribute
dialect.check_argument_attribute = _check_argument_attribute
