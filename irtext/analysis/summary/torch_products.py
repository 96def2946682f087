"""The multiply-adds of PyTorch's kernels, whose settings are operands."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from functools import partial
from math import prod

from irtext.analysis.summary.known import Uncountable, integer, shape_of, sizes_of, static
from irtext.analysis.summary.windows import Axis, Work, convolution
from irtext.core.tree.operations import Operation, Value
from irtext.core.values.attributes import StringAttr

MAY_MULTIPLY = re.compile(
    r"torch\..*[._](conv(\dd|olution)?|[a-z]*mm|[a-z]*matmul|(bi|tri)?linear|[a-z]*dot|inner"
    r"|einsum|attention|lstm|gru|rnn)([._].*)?"
)
"""The kernels are an open family, so only its name tells that one without a formula matters."""


def _members(value: Value) -> Sequence[Value]:
    op = value.defining_op
    if op is None or op.name != "torch.prim.ListConstruct":
        raise Uncountable("a setting is not a constant")
    return op.operand_list


def _constants(values: Sequence[Value]) -> list[int]:
    numbers = [number for value in values if (number := integer(value)) is not None]
    if len(numbers) < len(values):
        raise Uncountable("a setting is not a constant")
    return numbers


def _product(op: Operation, lhs: int = 0) -> Work:
    """Each element of the result sums over the last dimension of one factor."""
    left, right = (shape_of(each) for each in op.operand_list[lhs : lhs + 2])
    summed = right[-2:][0] if left[-1] is None else left[-1]
    return Work(prod(static([*shape_of(op.result), summed])))


def _linear(op: Operation) -> Work:
    return Work(prod(static([*shape_of(op.result), shape_of(op.operand_list[1])[-1]])))


def _convolution(op: Operation, *, dilation: int = 5, is_transposed: bool | None = False) -> Work:
    operands = op.operand_list
    if is_transposed is None:
        is_transposed = bool(_constants([operands[6]])[0])
    data, kernel, result = map(sizes_of, (*operands[:2], op.result))
    rank = len(kernel) - 2
    settings = [_constants(_members(operands[at])) for at in (3, 4, dilation)]
    strides, paddings, dilations = (each * rank if len(each) == 1 else each for each in settings)
    if is_transposed:  # it has the products of the convolution whose gradient it is
        data, result = result, data
    sides = zip(data[-rank:], kernel[2:], result[-rank:], strides, paddings, dilations, strict=True)
    return convolution([*result[:-rank], kernel[1]], [Axis(*each) for each in sides])


def attention(op: Operation) -> Work:
    """Queries by keys, and then by values. A mask saves nothing."""
    query, key, value = map(shape_of, op.operand_list[:3])
    *rows, depth, keys, width = static([*query, key[-2], value[-1]])
    return Work(prod(rows) * keys * (depth + width))


def einsum(equation: str, factors: Sequence[Value]) -> Work:
    terms = equation.replace(" ", "").partition("->")[0].split(",")
    if len(factors) > 2:
        raise Uncountable("the order of its products is open")
    extents: dict[str | int, int] = {}
    for term, factor in zip(terms, factors, strict=True):
        sizes, (head, _, tail) = sizes_of(factor), term.partition("...")
        elided = range(len(head) + len(tail) - len(sizes), 0)
        loops: list[str | int] = [*head, *elided, *tail]
        for loop, size in zip(loops, sizes, strict=True):
            extents[loop] = size if extents.get(loop, 1) == 1 else extents[loop]
    return Work(prod(extents.values()) if len(factors) == 2 else 0)


def _einsum(op: Operation) -> Work:
    maker = op.operand_list[0].defining_op
    if maker is None or maker.name != "torch.constant.str":
        raise Uncountable("a setting is not a constant")
    return einsum(maker.attribute("value", StringAttr).value, _members(op.operand_list[1]))


_KERNELS: dict[str, Callable[[Operation], Work]] = {
    "mm bmm matmul mv dot vdot _int_mm _scaled_mm": _product,
    "addmm addmv baddbmm": partial(_product, lhs=1),
    "linear": _linear,
    "einsum": _einsum,
    "scaled_dot_product_attention": attention,
    "conv1d conv2d conv3d": _convolution,
    "convolution _convolution _convolution.deprecated": partial(_convolution, is_transposed=None),
    "conv_transpose1d conv_transpose2d.input conv_transpose3d.input": partial(
        _convolution, dilation=7, is_transposed=True
    ),
}
FORMULAS = {f"torch.aten.{name}": it for names, it in _KERNELS.items() for name in names.split()}
