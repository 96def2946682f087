"""An op's parts as plain values, once they are known to meet their constraints."""

from __future__ import annotations

from collections.abc import Sequence

from irtext.core.interfaces import Trait
from irtext.core.tree.operations import Operation, Region
from irtext.core.values.attributes import IntegerAttr
from irtext.core.values.elements import DenseArrayAttr, DenseElementsAttr
from irtext.core.values.nodes import Type
from irtext.core.values.types import IndexType, IntegerType, TensorType
from irtext.dialects.common.enums import EnumAttr


def tensor(op: Operation, name: str) -> TensorType:
    return op.type(name, TensorType)


def tensors(op: Operation, name: str) -> list[TensorType]:
    return [each for each in op.types(name) if isinstance(each, TensorType)]


def some_tensors(op: Operation, name: str) -> list[TensorType]:
    found = tensors(op, name)
    if not found:
        raise op.error(f"requires at least one value in '{name}'")
    return found


def number(op: Operation, name: str) -> int:
    return op.attribute(name, IntegerAttr).value


def numbers(op: Operation, name: str) -> tuple[int, ...]:
    """An absent array is empty."""
    return op.attribute(name, DenseArrayAttr).items if name in op.attributes else ()


def case(op: Operation, name: str) -> str:
    return op.attribute(name, EnumAttr).value


def constant(op: Operation, name: str) -> Sequence[int] | None:
    """The integers in an operand, if a constant defines it."""
    value = op.value(name)
    maker = value.defining_op
    found = maker.attributes.get("value") if maker and maker.has_trait(Trait.CONSTANT) else None
    if isinstance(found, DenseElementsAttr) and found.type is value.type:
        return (
            found.values if isinstance(found.type.element_type, IntegerType | IndexType) else None
        )
    return None


def arguments_of(region: Region) -> list[Type]:
    return region.blocks[0].argument_types


def returned_by(region: Region) -> list[Type]:
    """The region has one block, whose ops may not be verified yet."""
    operations = region.blocks[0].operations
    return operations[-1].operand_types if operations else []
