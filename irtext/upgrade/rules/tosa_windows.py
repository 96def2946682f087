"""Rules for the convolutions and the pooling of `tosa`."""

from __future__ import annotations

from irtext.core.values.types import IntegerType, TensorType, bf16, f32, i32
from irtext.diagnostics import Error
from irtext.upgrade.old_syntax.cursor import Edits, Form, RuleCursor, rule
from irtext.upgrade.old_syntax.fragments import Unfamiliar, only
from irtext.upgrade.old_syntax.tosa_ops import TosaOp
from irtext.upgrade.rules.generic import array_of


@rule(Form.EITHER)
def window_lists(cursor: RuleCursor) -> Edits:
    op = TosaOp(cursor)
    for key in op.entries.keys() & {"dilation", "kernel", "out_pad", "pad", "stride"}:
        if op.written(key).text.startswith("["):
            yield op.written(key).becomes(array_of(64, op.integers(key)))


@rule(Form.EITHER)
def accumulator_type(cursor: RuleCursor) -> Edits:
    """The lowering summed in the result's type, and an average of integers in `i32`."""
    op = TosaOp(cursor)
    if "acc_type" in op.entries:
        return
    sums = op.stored_element()
    if cursor.name == "tosa.avg_pool2d" and isinstance(sums, IntegerType):
        sums = i32
    elif sums is bf16:  # the only one that the specification has ever allowed
        sums = f32
    yield from op.with_entries(f"acc_type = {sums}")


@rule(Form.EITHER)
def out_shape(cursor: RuleCursor) -> Edits:
    op = TosaOp(cursor)
    stated = op.integers("out_shape")
    shape = cursor.value(only(op.results), TensorType).shape
    if any(size not in (-1, found) for size, found in zip(stated, shape, strict=False)):
        raise Error("its out_shape says more than its type, or something else")
    yield from op.with_entries(without=["out_shape"])


@rule(Form.EITHER)
def whole_windows(cursor: RuleCursor) -> Edits:
    """What lay beyond the last window was passed over. It is now an error."""
    op = TosaOp(cursor)
    strides, pads = op.integers("stride"), op.integers("pad")
    try:
        source, spans = op.tensor(0), _window_spans(op, len(strides))
    except Error:
        return
    sizes = list(source.shape)
    if not len(spans) == len(strides) == len(sizes) - 2 == len(pads) / 2 or min([*strides, 1]) < 1:
        raise Unfamiliar
    for at, (span, stride) in enumerate(zip(spans, strides, strict=True)):
        size, last = sizes[at + 1], 2 * at + 1
        if size is None or span is None or size + pads[last - 1] + pads[last] < span:
            continue
        unread = (size + pads[last - 1] + pads[last] - span) % stride
        if unread and pads[last] and cursor.name == "tosa.avg_pool2d":
            raise Error("its last window ends before its padding, and lowerings miscounted it")
        sizes[at + 1] = size - max(unread - pads[last], 0)
        pads[last] = max(pads[last] - unread, 0)
    if pads != op.integers("pad"):
        yield op.written("pad").becomes(array_of(64, pads))
    if sizes != list(source.shape):
        start = op.new_shape("start", [0] * len(sizes))
        extent = op.new_shape("size", [-1 if size is None else size for size in sizes])
        type_ = TensorType(sizes, source.element_type)
        cropped = op.new_op("cropped", "tosa.slice", [op.operand(0), start, extent], type_)
        yield from op.with_operand_replaced(0, cropped)


def _window_spans(op: TosaOp, count: int) -> list[int | None]:
    """How many elements a window covers in each direction."""
    if "kernel" in op.entries:
        return [*op.integers("kernel")]
    first = 0 if op.cursor.name == "tosa.depthwise_conv2d" else 1
    kernel = op.tensor(1).shape[first : first + count]
    return [
        size and (size - 1) * dilation + 1
        for size, dilation in zip(kernel, op.integers("dilation"), strict=False)
    ]
