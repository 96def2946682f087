"""The ops that work along one axis."""

from __future__ import annotations

from collections.abc import Sequence

from irtext.core.declarations.constraints import variadic
from irtext.core.declarations.definition import Check
from irtext.core.tree.operations import Operation
from irtext.core.values.attributes import IntegerAttr
from irtext.core.values.nodes import Type
from irtext.core.values.types import IntegerType, Shape, TensorType, element_type_of, i32
from irtext.diagnostics import Error
from irtext.dialects.common.rules import not_as_inferred, shapes_agree, sizes_agree, spell_sizes
from irtext.dialects.tosa.attributes import AXIS, NAN
from irtext.dialects.tosa.base import declare_op
from irtext.dialects.tosa.parts import (
    axis_of,
    differ,
    element,
    keeps_element,
    known_shape,
    shape,
    shaped,
    tensor,
    usual_output,
)
from irtext.dialects.tosa.types import TENSOR, WITH_DIMENSIONS


def _axis_is_within_the_rank(verb: str) -> Check:
    def check(op: Operation) -> None:
        axis, before, after = axis_of(op), known_shape(op.operands[0].type), shape(op, "output")
        if axis < 0:
            raise op.error(f"{verb} axis must not be negative")
        if before and after and axis < len(before) != len(after):
            raise op.error("expect output tensor rank to be equal to input tensor rank")
        for noun, sizes in (("input", before), ("output", after)):
            if sizes and axis >= len(sizes):
                raise op.error(
                    f"expect {noun} tensor rank ({len(sizes)}) to be larger than {verb} axis "
                    f"({axis})"
                )

    return check


def _check_inferred(op: Operation, inferred: Type) -> None:
    is_alike = element_type_of(inferred) is element(op, "output")
    if not is_alike or not shapes_agree([inferred, op.result.type]):
        raise not_as_inferred(op, inferred)


def _reduced(type_: Type, axis: IntegerAttr) -> Type:
    sizes = known_shape(type_)
    kept = sizes and [1 if at == axis.value else size for at, size in enumerate(sizes)]
    return tensor(kept, element_type_of(type_))


def axis_shrinks_to_one(op: Operation) -> None:
    after = shape(op, "output")
    if after and differ(after[axis_of(op)], 1):
        raise op.error(f"expect reduced dimension size to be 1, got {after[axis_of(op)]}")
    _check_inferred(op, _reduced(op.type("input"), op.attribute("axis", IntegerAttr)))


for _name in ("all", "any", "max", "min", "product", "sum"):
    declare_op(
        f"reduce_{_name}",
        {"input": WITH_DIMENSIONS},
        {"output": WITH_DIMENSIONS},
        {**AXIS, **NAN} if _name in ("max", "min") else AXIS,
        types=usual_output("input", "axis", by=_reduced),
        checks=[_axis_is_within_the_rank("reduce"), axis_shrinks_to_one],
    )

declare_op(
    "reverse",
    {"input1": WITH_DIMENSIONS},
    {"output": WITH_DIMENSIONS},
    AXIS,
    types=usual_output("input1"),
    checks=[keeps_element("input1"), _axis_is_within_the_rank("reverse")],
)


def _without_axis(op: Operation) -> Shape | None:
    before, axis = shape(op, "input"), axis_of(op)
    return before and before[:axis] + before[axis + 1 :]


def positions_replace_the_axis(op: Operation) -> None:
    axis, before, after = axis_of(op), shape(op, "input"), shape(op, "output")
    if not isinstance(element(op, "output"), IntegerType):
        raise op.error("result tensor is not of integer type")
    if before is None:
        return
    if not 0 <= axis < len(before):
        raise op.error("specified axis is outside the rank of the tensor")
    expected = _without_axis(op) or ()
    if after is not None and not sizes_agree(expected, after):
        raise op.error(
            f"expected output shape '{spell_sizes(expected)}', got '{spell_sizes(after)}'"
        )


declare_op(
    "argmax",
    {"input": WITH_DIMENSIONS},
    {"output": TENSOR},
    {**AXIS, **NAN},
    implied_results=shaped(_without_axis, i32),
    checks=[positions_replace_the_axis],
)


def _concatenated(types: Sequence[Type], axis: IntegerAttr) -> Type:
    if not types:
        raise Error("expect at least one input")
    shapes = [type_.shape for type_ in types if isinstance(type_, TensorType)]
    if shapes and not 0 <= axis.value < len(shapes[0]):
        raise Error(
            "expect axis to be within range 0 < axis < rank(input1[firstRankedTensorIdx]), "
            f"got {axis.value}"
        )
    if len(ranks := list(dict.fromkeys(map(len, shapes)))) > 1:
        raise Error(f"expect all operands to have the same rank, but got {ranks[0]} vs {ranks[1]}")
    joined = []
    for at, column in enumerate(zip(*shapes, strict=True)):
        known = list(filter(None, column))
        if at == axis.value:
            joined.append(sum(known) if len(known) == len(types) else None)
        elif len(distinct := list(dict.fromkeys(known))) > 1:
            raise Error(
                "expect all operand shapes to have the same sizes on non-axis dimensions, "
                f"but got {distinct[1]} vs {distinct[0]} at index {at}"
            )
        else:
            joined.append(known[0] if known else None)
    return tensor(joined or None, element_type_of(types[0]))


def inputs_fill_the_output(op: Operation) -> None:
    try:
        inferred = _concatenated(op.operand_types, op.attribute("axis", IntegerAttr))
    except Error as error:
        raise op.error(error.diagnostics[0].message) from None
    _check_inferred(op, inferred)


declare_op(
    "concat",
    {"input1": variadic(WITH_DIMENSIONS)},
    {"output": WITH_DIMENSIONS},
    AXIS,
    types=usual_output("input1", "axis", by=_concatenated),
    checks=[keeps_element("input1"), inputs_fill_the_output],
)
