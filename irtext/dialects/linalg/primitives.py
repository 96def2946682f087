"""`map`, `reduce`, `transpose` and `broadcast`: structured ops of any rank."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from itertools import pairwise
from typing import Any

from irtext.core.declarations.constraints import ONE_BLOCK, AttributeConstraint, variadic
from irtext.core.interfaces import Trait
from irtext.core.tree.operations import Operation, Value
from irtext.core.values.affine import AffineDim, AffineMap
from irtext.core.values.elements import DenseArrayAttr
from irtext.core.values.types import Shape
from irtext.dialects.common.attributes import DENSE_I64_ARRAY
from irtext.dialects.common.constants import integers_in
from irtext.dialects.common.types import MEMREF, RANKED_TENSOR, TENSOR
from irtext.dialects.linalg.loops import LoopNest, indexed_shape, scalar_of
from irtext.dialects.linalg.primitive_syntax import (
    imply_copying,
    only_copies,
    parse_copying,
    parse_with_body,
    print_head,
    print_with_body,
)
from irtext.dialects.linalg.structured import argument_names, input_count, structured_op

_ARRAY = MEMREF | RANKED_TENSOR
_RESULTS = {"result": variadic(TENSOR)}


def _shapes(op: Operation) -> list[Shape]:
    return [indexed_shape(type_) for type_ in op.operand_types]


def _without(rank: int, dropped: Sequence[int]) -> list[int]:
    return sorted(set(range(rank)).difference(dropped))


def _projection(rank: int, dimensions: Sequence[int]) -> AffineMap:
    return AffineMap(rank, 0, map(AffineDim, dimensions))


def _listed(shape: Shape) -> str:
    return ", ".join(map(_size, shape))


def _size(size: int | None) -> str:
    return "?" if size is None else str(size)


def _map_loops(op: Operation) -> LoopNest:
    rank = len(_shapes(op)[-1])
    return LoopNest(rank, (AffineMap.identity(rank),) * len(op.operands))


def mapper_takes_the_inputs(op: Operation) -> None:
    found = op.body.argument_types
    if len(found) != len(op.operands):
        news = "since LLVM 22, the body has an argument for the output too; run irtext upgrade"
        raise op.error(
            "expects number of operands to match the arity of mapper, but got: "
            f"{len(op.operands)} and {len(found)}",
            hint=news if len(found) == len(op.operands) - 1 else None,
        )
    for type_, argument in zip(op.types("inputs"), found, strict=False):
        if scalar_of(type_) is not argument:
            raise op.error(
                f"expected element type of input '{scalar_of(type_)}' to match bbArg type "
                f"'{argument}'"
            )


def inputs_have_the_shape_of_the_output(op: Operation) -> None:
    *inputs, output = _shapes(op)
    for shape in inputs:
        if shape != output:
            raise op.error(
                f"expected shape of input ({_listed(shape)}) to match shape of output "
                f"({_listed(output)})"
            )


def _inputs_alone(arguments: list[Value]) -> list[Value]:
    return arguments[:-1]


structured_op(
    "map",
    _map_loops,
    operands={"inputs": variadic(_ARRAY), "init": _ARRAY},
    results=_RESULTS,
    regions={"mapper": ONE_BLOCK},
    parse=partial(parse_with_body, _inputs_alone),
    print=partial(print_with_body, _inputs_alone),
    result_names="mapped",
    argument_names=partial(argument_names, "init"),
    synopsis="[{ OP }] ins(%inputs, ... : TYPES) outs(%init : TYPE) [(%a: TYPE, ...) {...}]",
    checks=[mapper_takes_the_inputs, inputs_have_the_shape_of_the_output],
)


def _reduce_loops(op: Operation) -> LoopNest:
    rank, count = len(_shapes(op)[0]), input_count(op)
    kept = _projection(rank, _without(rank, integers_in(op, "dimensions")))
    return LoopNest(rank, (AffineMap.identity(rank),) * count + (kept,) * count)


def reduction_drops_the_dimensions(op: Operation) -> None:
    shapes, count = _shapes(op), input_count(op)
    if not shapes:
        raise op.error("expected an input and an output")
    for noun, group in (("input", shapes[:count]), ("output", shapes[count:])):
        for position, shape in enumerate(group):
            if shape != group[0]:
                raise op.error(
                    f"expects all {noun}s to have the same shapes. Shape at {noun}-index "
                    f"{position} is not equal to the shape at {noun}-index 0."
                )
    source, init = shapes[0], shapes[-1]
    if not all(0 <= dimension < len(source) for dimension in integers_in(op, "dimensions")):
        raise op.error(f"dimensions for reduction should be in the range [0, {len(source) - 1}].")
    reduced = tuple(source[kept] for kept in _without(len(source), integers_in(op, "dimensions")))
    if len(reduced) != len(init):
        raise op.error(
            f"number of dimensions after reduction {len(reduced)} doesn't match the init rank "
            f"{len(init)}"
        )
    if reduced != init:
        raise op.error(
            f"init dimensions [{_listed(init)}] doesn't match input dimensions after reduction "
            f"[{_listed(reduced)}]"
        )


def combiner_takes_the_operands(op: Operation) -> None:
    found = op.body.argument_types
    if len(found) != len(op.operands):
        raise op.error("mismatching number of operands and block arguments")
    for position, (type_, argument) in enumerate(zip(op.operand_types, found, strict=True)):
        if scalar_of(type_) is not argument:
            raise op.error(
                f"{'input' if position < input_count(op) else 'output'} element type "
                f"'{scalar_of(type_)}' does not match corresponding block argument type "
                f"'{argument}'"
            )


def _init_first(arguments: list[Value]) -> list[Value]:
    return arguments[-1:] + arguments[:-1]


_INCREASING = AttributeConstraint(
    "i64 dense array attribute should be in increasing order",
    lambda value: (
        isinstance(value, DenseArrayAttr)
        and DENSE_I64_ARRAY.allows(value)
        and all(a < b for a, b in pairwise(value.items))
    ),
)

structured_op(
    "reduce",
    _reduce_loops,
    operands={"inputs": variadic(_ARRAY), "inits": variadic(_ARRAY)},
    results=_RESULTS,
    attributes={"dimensions": _INCREASING},
    regions={"combiner": ONE_BLOCK},
    traits=[Trait.EQUAL_GROUP_SIZES],
    parse=partial(parse_with_body, _init_first),
    print=partial(print_with_body, _init_first),
    result_names="reduced",
    argument_names=partial(argument_names, "init"),
    synopsis="[{ OP }] ins(%inputs, ... : TYPES) outs(%inits, ... : TYPES) dimensions = [...] "
    "[(%a: TYPE, ...) {...}]",
    checks=[reduction_drops_the_dimensions, combiner_takes_the_operands],
)

_COPYING: dict[str, Any] = {
    "operands": {"input": _ARRAY, "init": _ARRAY},
    "results": _RESULTS,
    "regions": {"region": ONE_BLOCK},
    "parse": parse_copying,
    "print": print_head,
    "complete": imply_copying,
    "fits_custom_form": only_copies,
}


def _transpose_loops(op: Operation) -> LoopNest:
    order = integers_in(op, "permutation")
    inverse = sorted(range(len(order)), key=order.__getitem__)
    return LoopNest(len(order), (AffineMap.permutation(inverse), AffineMap.identity(len(order))))


def init_is_the_input_permuted(op: Operation) -> None:
    order = integers_in(op, "permutation")
    source, init = _shapes(op)
    if sorted(order) != list(range(len(order))):
        raise op.error("permutation is not valid")
    if len(source) != len(init):
        raise op.error(f"input rank {len(source)} does not match init rank {len(init)}")
    if len(order) != len(source):
        raise op.error(
            f"size of permutation {len(order)} does not match the argument rank {len(source)}"
        )
    for position, (size, origin) in enumerate(zip(init, order, strict=True)):
        if size != source[origin]:
            raise op.error(
                f"dim(result, {position}) = {_size(size)} doesn't match "
                f"dim(input, permutation[{position}]) = {_size(source[origin])}"
            )


structured_op(
    "transpose",
    _transpose_loops,
    attributes={"permutation": DENSE_I64_ARRAY},
    result_names="transposed",
    synopsis="ins(%input : TYPE) outs(%init : TYPE) permutation = [...]",
    checks=[init_is_the_input_permuted],
    **_COPYING,
)


def _broadcast_loops(op: Operation) -> LoopNest:
    rank = len(_shapes(op)[1])
    kept = _projection(rank, _without(rank, integers_in(op, "dimensions")))
    return LoopNest(rank, (kept, AffineMap.identity(rank)))


def init_is_the_input_with_added_dimensions(op: Operation) -> None:
    added = integers_in(op, "dimensions")
    source, init = _shapes(op)
    if len(source) + len(added) != len(init):
        raise op.error(
            "input rank plus added dimensions does not match init rank. "
            f"input rank: {len(source)}, dimensions size: {len(added)}, init rank: {len(init)}"
        )
    for position, dimension in enumerate(added):
        if not 0 <= dimension < len(init):
            raise op.error(
                f"dimension {position} is out of range. expected range: [0, {len(init) - 1}], "
                f"got: {dimension}"
            )
    for position, (size, kept) in enumerate(zip(source, _without(len(init), added), strict=False)):
        if size != init[kept]:
            raise op.error(
                f"input dim {position} should match init dim {kept}. "
                f"input: {_size(size)}, init: {_size(init[kept])}"
            )


structured_op(
    "broadcast",
    _broadcast_loops,
    attributes={"dimensions": DENSE_I64_ARRAY},
    result_names="broadcasted",
    synopsis="ins(%input : TYPE) outs(%init : TYPE) dimensions = [...]",
    checks=[init_is_the_input_with_added_dimensions],
    **_COPYING,
)
