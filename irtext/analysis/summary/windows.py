"""Counts the products of a convolution, with and without those that meet only padding."""

from __future__ import annotations

from collections.abc import Iterable
from functools import lru_cache
from math import gcd, prod
from typing import NamedTuple

from irtext.analysis.summary.known import Uncountable

_LONGEST_WINDOW = 2**20


class Work(NamedTuple):
    multiply_adds: int
    padding: int = 0
    """The further products that a convolution has if its padding counts as data."""


class Axis(NamedTuple):
    """A window that takes `positions` places along `length` elements.

    `before` is the padding in front of them, and `spacing` the distance from one to the next.
    """

    length: int
    window: int
    positions: int
    stride: int = 1
    before: int = 0
    dilation: int = 1
    spacing: int = 1


def convolution(channels: Iterable[int], axes: Iterable[Axis]) -> Work:
    """`channels` are the sizes of all loops that do not slide."""
    counts, factor = list(map(_meetings, axes)), prod(channels)
    inside, anywhere = (factor * prod(each[side] for each in counts) for side in (0, 1))
    return Work(inside, anywhere - inside)


@lru_cache(256)
def _meetings(axis: Axis) -> tuple[int, int]:
    """How often an element of the window meets one of the input, and one of it or its padding."""
    (few, few_step), (many, step) = sorted(
        [(axis.window, axis.dilation), (axis.positions, axis.stride)]
    )
    if few > _LONGEST_WINDOW:
        raise Uncountable("its window is too long")
    common = gcd(step, axis.spacing)
    period = axis.spacing // common
    inverse, last = pow(step // common, -1, period), (axis.length - 1) * axis.spacing
    inside = anywhere = 0
    for start in range(-axis.before, few * few_step - axis.before, few_step):
        if start % common == 0:
            # `start + n * step` misses the gaps between elements when n is `first` modulo `period`.
            first = -start // common * inverse % period
            low, high = max(0, -(start // step)), min(many - 1, (last - start) // step)
            inside += max(0, (high - first) // period - (low - 1 - first) // period)
            anywhere += len(range(first, many, period))
    return inside, anywhere
