"""`torch.type_bound`, which tells more about a function's argument than its type does.

Where the dialect passes through, nothing is judged. So the function has to hold a declared op of
the dialect, which shows that it does not.
"""

from __future__ import annotations

from irtext.core.tree.operations import Operation
from irtext.core.values.attributes import TypeAttr
from irtext.core.values.nodes import Attribute, Type
from irtext.dialects.torch.base import dialect
from irtext.dialects.torch.types import BaseTensorType


def _may_be_judged(function: Operation) -> bool:
    return any(op.definition and op.dialect == dialect.name for op in function.walk())


def _check_slot_attribute(
    op: Operation, name: str, value: Attribute, type_: Type, is_result: bool
) -> None:
    if name != "torch.type_bound" or is_result:
        return
    bound = value.value if isinstance(value, TypeAttr) else value
    if not isinstance(bound, BaseTensorType) and _may_be_judged(op):
        raise op.error(f"expects '{name}' to be a tensor type of torch, not '{bound}'")
    if not isinstance(type_, BaseTensorType) and _may_be_judged(op):
        raise op.error(f"expects '{name}' on a tensor of torch only, not on '{type_}'")


dialect.check_slot_attribute = _check_slot_attribute
