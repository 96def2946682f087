"""The ops that compute a `!tosa.shape`."""

from __future__ import annotations

from irtext.core.declarations.constraints import variadic
from irtext.core.interfaces import Trait
from irtext.core.tree.operations import Operation
from irtext.core.values.elements import DenseElementsAttr
from irtext.dialects.common.types import signless
from irtext.dialects.tosa.attributes import AXIS, INDEX_ELEMENTS
from irtext.dialects.tosa.base import declare_op
from irtext.dialects.tosa.parts import axis_of, constant, length, shape, usual_output
from irtext.dialects.tosa.types import SHAPE, WITH_DIMENSIONS, ShapeType, scalar_of

_OUTPUT = {"output": SHAPE}


def values_fill_the_shape(op: Operation) -> None:
    """One value may also stand for the empty shape."""
    type_, rank = op.attribute("values", DenseElementsAttr).type, length(op, "output")
    if type_.rank != 1:
        raise op.error("expect elements in attribute values with rank 1")
    if type_.element_count not in (rank, rank or 1):
        raise op.error(
            f"expect number of elements in attribute values ({type_.element_count}) to be equal "
            f"to the rank ({rank}) for the result shape type"
        )


declare_op(
    "const_shape",
    {},
    _OUTPUT,
    {"values": INDEX_ELEMENTS},
    traits=[Trait.CONSTANT, Trait.PURE],
    types=usual_output("values", by=lambda values: ShapeType(values.type.element_count)),
    checks=[values_fill_the_shape],
)


def ranks_are_equal(op: Operation) -> None:
    if len(set(op.operand_types)) > 1:
        raise op.error("operands don't have matching ranks")
    if op.result.type is not op.operands[0].type:
        raise op.error("result shape has different rank than operands")


for _names, _inputs in (
    ("add sub mul div_ceil div_floor mod max min", ["input1", "input2"]),
    ("exp2 log2_ceil log2_floor", ["input"]),
):
    for _name in _names.split():
        declare_op(
            f"{_name}_shape",
            dict.fromkeys(_inputs, SHAPE),
            _OUTPUT,
            types=usual_output(_inputs[0]),
            checks=[ranks_are_equal],
        )


def one_size_is_taken(op: Operation) -> None:
    sizes, axis = shape(op, "input1"), axis_of(op)
    if length(op, "output") != 1:
        raise op.error(f"expect output shape type to contain one element, got '{op.result.type}'")
    if sizes and not 0 <= axis < len(sizes):
        raise op.error(f"expect axis to be in the range [0, {len(sizes)}), got {axis}")


declare_op(
    "dim",
    {"input1": WITH_DIMENSIONS},
    _OUTPUT,
    AXIS,
    types=usual_output(by=lambda: ShapeType(1)),
    checks=[one_size_is_taken],
)


def ranks_add_up(op: Operation) -> None:
    total = sum(type_.rank for type_ in op.operand_types if isinstance(type_, ShapeType))
    if total != length(op, "output"):
        raise op.error(
            "requires output shape rank to be equal to the sum of the input shape ranks "
            f"({total}), got {length(op, 'output')}"
        )


declare_op(
    "concat_shape",
    {"input": variadic(SHAPE)},
    _OUTPUT,
    types=usual_output("input", by=lambda shapes: ShapeType(sum(each.rank for each in shapes))),
    checks=[ranks_add_up],
)


def slice_is_within_the_shape(op: Operation) -> None:
    start, size = constant(op, "start"), constant(op, "size")
    if start and start[0] < 0:
        raise op.error(f"expected non-negative start index, got {start[0]}")
    if not size:
        return
    if size[0] <= 0:
        raise op.error(f"expected positive size, got {size[0]}")
    if size[0] != length(op, "output"):
        raise op.error(
            "expected output type size to be equal to size attribute, "
            f"got {length(op, 'output')} vs {size[0]}"
        )
    if start and start[0] + size[0] > length(op, "input"):
        raise op.error(
            "expected start + size to be less than or equal to input shape rank "
            f"({length(op, 'input')}), got {start[0] + size[0]}"
        )


declare_op(
    "slice_shape",
    {"input": SHAPE, **dict.fromkeys(["start", "size"], scalar_of(signless(32)))},
    _OUTPUT,
    implied_results=lambda op: (size := constant(op, "size")) and ShapeType(size[0]),
    context_checks=[slice_is_within_the_shape],
)
