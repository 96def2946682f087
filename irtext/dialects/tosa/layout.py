"""The ops that move elements without changing them."""

from __future__ import annotations

from math import prod

from irtext.core.tree.operations import Operation
from irtext.core.values.types import Shape
from irtext.dialects.common.attributes import DENSE_I32_ARRAY
from irtext.dialects.common.constants import integers_in
from irtext.dialects.common.formulas import same_as
from irtext.dialects.common.rules import same_elements
from irtext.dialects.common.strides import plus, times
from irtext.dialects.tosa.base import declare_op
from irtext.dialects.tosa.parts import (
    Sizes,
    constant,
    differ,
    keeps_element,
    length,
    named_sizes,
    shape,
    shaped,
    sizes,
    usual_output,
)
from irtext.dialects.tosa.types import INDICES, SCALAR, SHAPE, TENSOR, WITH_DIMENSIONS, of_rank

_UNKNOWN = -1
"""In a `!tosa.shape`, this stands for a size that is not known yet."""

_INPUT, _OUTPUT = {"input1": WITH_DIMENSIONS}, {"output": WITH_DIMENSIONS}


def _element_count(known: Shape | None) -> int | None:
    return None if known is None or None in known else prod(filter(None, known))


def _given(op: Operation, name: str) -> list[int | None]:
    """The sizes in a `!tosa.shape`, as far as they are known."""
    found = constant(op, name) or [_UNKNOWN] * length(op, name)
    return [None if size == _UNKNOWN else size for size in found[: length(op, name)]]


def rank_is_kept(op: Operation) -> None:
    before, after = shape(op, "input1"), shape(op, "output")
    if before and after and len(before) != len(after):
        raise op.error(
            f"expect same input and output tensor rank, but got {len(before)} and {len(after)}"
        )


def padding_fills_the_output(op: Operation) -> None:
    before, after, pads = shape(op, "input1"), shape(op, "output"), constant(op, "padding")
    if not (before and after) or pads is None:
        return
    if len(pads) != 2 * len(before):
        raise op.error(
            f"padding tensor must have {len(before)} * 2 = {2 * len(before)} elements, "
            f"but got {len(pads)}"
        )
    for at, size in enumerate(before):
        front, back = pads[2 * at], pads[2 * at + 1]
        if min(front, back) < _UNKNOWN:
            raise op.error(
                f"invalid padding values at dimension {at}: values must be non-negative or -1 for "
                f"dynamic padding, got [{front}, {back}]"
            )
        if size and differ(after[at], size + front + back):
            raise op.error(
                f"mismatch in output shape at dimension {at}: expected {size} + {front} + {back} "
                f"= {size + front + back}, but got {after[at]}"
            )


def _padded(op: Operation) -> Sizes:
    ends = _given(op, "padding")
    source = sizes(op, "input1", len(ends) // 2)
    return [plus(size, plus(*ends[2 * at : 2 * at + 2])) for at, size in enumerate(source)]


declare_op(
    "pad",
    {**_INPUT, "padding": SHAPE, "pad_const": SCALAR},
    _OUTPUT,
    implied_results=shaped(_padded),
    checks=[keeps_element("input1", "pad_const"), rank_is_kept],
    context_checks=[padding_fills_the_output],
)


def new_shape_holds_the_elements(op: Operation) -> None:
    asked, after = constant(op, "shape"), shape(op, "output")
    if asked is None:
        return
    if asked.count(_UNKNOWN) > 1:
        raise op.error("expected at most one target dimension to be -1")
    if after is None:
        return
    if len(asked) != len(after):
        raise op.error("new shape does not match result rank")
    for size, found in zip(asked, after, strict=True):
        if size != _UNKNOWN and differ(size, found):
            raise op.error("new shape is inconsistent with result shape")
        if size < _UNKNOWN:
            raise op.error(f"new shape has invalid tensor dimension size {size}")
    count, least = _element_count(shape(op, "input1")), prod(size for size in asked if size > 0)
    if differ(count, _element_count(after)):
        raise op.error(f"cannot reshape {count} elements into {_element_count(after)}")
    if count and (least != count if min(asked, default=1) > 0 else least > count):
        raise op.error(f"cannot reshape {count} elements into {least}")


def _reshaped(op: Operation) -> Sizes:
    wanted, total = _given(op, "shape"), _element_count(shape(op, "input1"))
    missing = total // prod(filter(None, wanted)) if total and constant(op, "shape") else None
    return [missing if size is None else size for size in wanted]


declare_op(
    "reshape",
    {"input1": TENSOR, "shape": SHAPE},
    {"output": TENSOR},
    implied_results=shaped(_reshaped),
    checks=[keeps_element("input1"), same_elements("input1", "output")],
    context_checks=[new_shape_holds_the_elements],
)


def slice_spans_each_dimension(op: Operation) -> None:
    before = shape(op, "input1")
    for name in ("start", "size"):
        if before and len(before) != length(op, name):
            raise op.error(f"length of {name} is not equal to rank of input shape")


declare_op(
    "slice",
    {**_INPUT, "start": SHAPE, "size": SHAPE},
    _OUTPUT,
    implied_results=shaped(lambda op: _given(op, "size")),
    checks=[keeps_element("input1"), rank_is_kept, slice_spans_each_dimension],
)


def each_dimension_is_repeated(op: Operation) -> None:
    known, count = shape(op, "input1") or shape(op, "output"), length(op, "multiples")
    if known and len(known) != count:
        raise op.error(f"expect 'multiples' to have rank {len(known)} but got {count}.")
    if any(each <= 0 and each != _UNKNOWN for each in constant(op, "multiples") or ()):
        raise op.error("expect element of 'multiples' to be positive integer or -1.")


def _tiled(op: Operation) -> Sizes:
    counts = _given(op, "multiples")
    return [*map(times, sizes(op, "input1", len(counts)), counts)]


declare_op(
    "tile",
    {**_INPUT, "multiples": SHAPE},
    _OUTPUT,
    implied_results=shaped(_tiled),
    checks=[keeps_element("input1"), rank_is_kept],
    context_checks=[each_dimension_is_repeated],
)


def sizes_are_permuted(op: Operation) -> None:
    order, before, after = integers_in(op, "perms"), shape(op, "input1"), shape(op, "output")
    for noun, known in (("input", before), ("output", after)):
        if known and len(known) != len(order):
            raise op.error(
                f"expected perms attribute to have size {len(known)} ({noun} rank) but got size "
                f"{len(order)}"
            )
    if sorted(order) != list(range(len(order))):
        raise op.error("expected valid permutation indices")
    for at, source in enumerate(order):
        if before and after and differ(before[source], after[at]):
            raise op.error(
                f"expected output tensor dim {at} to match input dim {source} with value of "
                f"{before[source]}"
            )


def _transposed(op: Operation) -> Sizes:
    order = integers_in(op, "perms")
    return [sizes(op, "input1", len(order))[dim] for dim in order]


declare_op(
    "transpose",
    _INPUT,
    _OUTPUT,
    {"perms": DENSE_I32_ARRAY},
    implied_results=shaped(_transposed),
    checks=[same_elements("input1", "output"), sizes_are_permuted],
)
declare_op("identity", {"input1": TENSOR}, {"output": TENSOR}, types=usual_output("input1"))


def each_index_gets_a_row(op: Operation) -> None:
    named_sizes(op, values="NKC", indices="NW", output="NWC")


declare_op(
    "gather",
    {"values": of_rank(3), "indices": INDICES},
    {"output": of_rank(3)},
    implied_results=shaped(lambda op: [*sizes(op, "indices", 2), sizes(op, "values", 3)[2]]),
    checks=[keeps_element("values"), each_index_gets_a_row],
)


def each_row_has_a_place(op: Operation) -> None:
    size = named_sizes(op, values_in="NKC", indices="NW", input="NWC", values_out="NKC")
    if size["K"] and size["W"] and size["K"] < size["W"]:
        raise op.error(f"requires dimensions K >= W, got K={size['K']} and W={size['W']}")


declare_op(
    "scatter",
    {"values_in": of_rank(3), "indices": INDICES, "input": of_rank(3)},
    {"values_out": of_rank(3)},
    implied_results=same_as("values_in"),
    checks=[keeps_element("values_in", "input"), each_row_has_a_place],
)
