"""A window that slides over a tensor, as in convolutions and pooling."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from irtext.core.tree.operations import Operation
from irtext.core.values.elements import DenseElementsAttr
from irtext.dialects.stablehlo.parts import numbers
from irtext.dialects.stablehlo.shapes import Size, check_count, check_shape


def _dilated(size: int, dilation: int) -> int:
    return size and (size - 1) * dilation + 1


class Window(NamedTuple):
    """Along one dimension."""

    size: Size
    stride: int
    base_dilation: int
    dilation: int
    padding: int

    def positions_in(self, length: Size) -> Size:
        if length is None or self.size is None:
            return None
        room = _dilated(length, self.base_dilation) + self.padding
        return max((room - _dilated(self.size, self.dilation)) // self.stride + 1, 0)


def for_each_window(op: Operation, name: str, count: int) -> Sequence[int]:
    """An attribute that is absent or empty stands for ones."""
    found = numbers(op, name) or (1,) * count
    check_count(op, f"the size of {name}", len(found), count, "that of the window")
    return found


def _padding_of(op: Operation, count: int) -> Sequence[int]:
    if "padding" not in op.attributes:
        return [0] * count
    padding = op.attribute("padding", DenseElementsAttr)
    if padding.type.shape == (0, 2):
        return [0] * count
    check_shape(op, "padding", padding.type.shape, (count, 2))
    ends = list(padding.values)
    return [low + high for low, high in zip(ends[::2], ends[1::2], strict=True)]


def windows_of(op: Operation, sizes: Sequence[Size], *dilations: str) -> list[Window]:
    """`dilations` names the attributes for the base and the window, if the op has them."""
    factors = {
        name: for_each_window(op, name, len(sizes)) for name in ("window_strides", *dilations)
    }
    for name, found in {"window size": sizes, **factors}.items():
        if any(each is not None and each < 1 for each in found):
            raise op.error(f"expects each {name} to be positive, but got {list(found)}")
    ones = [[1] * len(sizes)] * (3 - len(factors))
    return [*map(Window, sizes, *factors.values(), *ones, _padding_of(op, len(sizes)))]
