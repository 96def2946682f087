"""When a value of one type may stand where another is expected."""

from __future__ import annotations

from collections.abc import Sequence

from irtext.core.values.nodes import Type
from irtext.dialects.common.rules import sizes_agree
from irtext.dialects.torch.types import PLAIN, BaseTensorType, OptionalType, TupleType, UnionType


def is_subtype(narrow: Type, wide: Type) -> bool:
    if narrow is wide or wide is PLAIN["any"]:
        return True
    if isinstance(narrow, UnionType):
        return all(is_subtype(member, wide) for member in narrow.members)
    match wide:
        case OptionalType():
            return narrow is PLAIN["none"] or is_subtype(narrow, wide.contained)
        case UnionType():
            return any(is_subtype(narrow, member) for member in wide.members)
        case TupleType():
            return isinstance(narrow, TupleType) and are_subtypes(narrow.members, wide.members)
        case BaseTensorType():
            return isinstance(narrow, type(wide)) and _knows_as_much(narrow, wide)
    return wide is PLAIN["number"] and narrow in (PLAIN["int"], PLAIN["float"])


def are_subtypes(narrow: Sequence[Type], wide: Sequence[Type]) -> bool:
    return len(narrow) == len(wide) and all(map(is_subtype, narrow, wide))


def _knows_as_much(narrow: BaseTensorType, wide: BaseTensorType) -> bool:
    if wide.element_type not in (None, narrow.element_type):
        return False
    if wide.shape is None or narrow.shape is None:
        return wide.shape is None
    return len(narrow.shape) == len(wide.shape) and all(
        bound in (None, size) for size, bound in zip(narrow.shape, wide.shape, strict=True)
    )


def tensors_agree(first: BaseTensorType, second: BaseTensorType) -> bool:
    """What both know of the shape and the elements is the same."""
    if len({first.element_type, second.element_type} - {None}) > 1:
        return False
    return first.shape is None or second.shape is None or sizes_agree(first.shape, second.shape)
