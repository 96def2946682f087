"""Gathering and scattering slices at computed positions."""

from __future__ import annotations

from collections.abc import Sequence

from irtext.core.declarations.constraints import ONE_BLOCK, variadic
from irtext.core.interfaces import Trait
from irtext.core.tree.operations import Operation
from irtext.core.values.nodes import Type
from irtext.core.values.types import Shape, TensorType
from irtext.dialects.common import types as builtin
from irtext.dialects.common.attributes import DENSE_I64_ARRAY, I64_ATTR
from irtext.dialects.common.formulas import with_shape
from irtext.dialects.common.rules import same_elements
from irtext.dialects.stablehlo.attributes import (
    FALSE_IF_ABSENT,
    STRUCT,
    DimensionNumbers,
    Dims,
    dims,
)
from irtext.dialects.stablehlo.base import dialect
from irtext.dialects.stablehlo.bodies import check_reducer, promoted, scalars_of
from irtext.dialects.stablehlo.inference import Inferred, check_results
from irtext.dialects.stablehlo.parts import constant, number, numbers, some_tensors, tensor, tensors
from irtext.dialects.stablehlo.shapes import (
    Size,
    check_count,
    check_dimensions,
    check_one_shape,
    check_paired,
    check_shape,
    check_sorted,
    reshaped,
    scalar,
    without,
)
from irtext.dialects.stablehlo.slicing import check_fits
from irtext.dialects.stablehlo.types import INTEGER, INTEGER_TENSOR, STATIC, TENSOR, tensor_of
from irtext.syntax.formats.declaring import declare, parameter, parameters_of


@declare(dialect, "gather", format=STRUCT)
class GatherDimensionsAttr(DimensionNumbers):
    """`#stablehlo.gather<offset_dims = [1], ...>`."""

    offset_dims: Dims = dims()
    collapsed_slice_dims: Dims = dims()
    operand_batching_dims: Dims = dims()
    start_indices_batching_dims: Dims = dims()
    start_index_map: Dims = dims()
    index_vector_dim: int = parameter(int, default=0)


@declare(dialect, "scatter", format=STRUCT)
class ScatterDimensionsAttr(DimensionNumbers):
    """`#stablehlo.scatter<update_window_dims = [1], ...>`. Its fields mirror those of a gather."""

    update_window_dims: Dims = dims()
    inserted_window_dims: Dims = dims()
    input_batching_dims: Dims = dims()
    scatter_indices_batching_dims: Dims = dims()
    scatter_dims_to_operand_dims: Dims = dims()
    index_vector_dim: int = parameter(int, default=0)


def _check_indexing(
    op: Operation,
    layout: GatherDimensionsAttr | ScatterDimensionsAttr,
    whole: Shape,
    indices: Shape,
) -> int:
    """The rules that a gather and a scatter share. Gives the rank of the tensor of slices."""
    names = [each.name for each in parameters_of(type(layout))[:5]]
    window, dropped, batching, index_batching, starts = (getattr(layout, name) for name in names)
    vector = layout.index_vector_dim

    def named(*positions: int) -> dict[str, Dims]:
        return {names[at]: getattr(layout, names[at]) for at in positions}

    count = len(window) + len(dropped) + len(batching)
    check_count(op, f"the size of {', '.join(names[:3])} together", count, len(whole), "the rank")
    check_dimensions(op, len(indices) + 1, index_vector_dim=[vector], **named(3))
    check_dimensions(op, len(indices), **named(3))
    if (width := (*indices, 1)[vector]) is not None:
        check_count(op, f"{names[4]} size", len(starts), width, "the size of an index vector")
    rank = len(window) + len(without(indices, vector))
    check_sorted(op, **named(0, 1, 2))
    check_dimensions(op, rank, **named(0))
    check_dimensions(op, len(whole), **named(1, 2))
    check_dimensions(op, len(whole), **named(4, 2))
    check_paired(op, "batching", (whole, batching), (indices, index_batching))
    return rank


def _gathered_by(op: Operation, count: int, sizes: Sequence[Size] | None) -> TensorType:
    operand, indices = tensor(op, "operand"), tensor(op, "start_indices")
    layout = op.attribute("dimension_numbers", GatherDimensionsAttr)
    rank = _check_indexing(op, layout, operand.shape, indices.shape)
    check_count(op, "slice_sizes size", count, operand.rank, "operand rank")
    sizes = sizes or [None] * count
    dropped = layout.collapsed_slice_dims + layout.operand_batching_dims
    check_fits(op, "the slice size in dimension", sizes, operand.shape)
    for dimension in dropped:
        if sizes[dimension] not in (None, 0, 1):
            raise op.error(
                f"expects the slice size in the collapsed or batching dimension {dimension} "
                f"to be <= 1, but got {sizes[dimension]}"
            )
    window = without(tuple(sizes), *dropped)

    def interleaved(shape: Shape) -> list[Size]:
        offsets, batch = iter(window), iter(without(shape, layout.index_vector_dim))
        return [next(offsets if at in layout.offset_dims else batch) for at in range(rank)]

    return reshaped(interleaved, indices, element=operand.element_type)


def _gathered(op: Operation) -> TensorType:
    sizes = numbers(op, "slice_sizes")
    return _gathered_by(op, len(sizes), sizes)


def _dynamically_gathered(op: Operation) -> TensorType:
    count = tensor(op, "slice_sizes").element_count or 0
    return _gathered_by(op, count, constant(op, "slice_sizes"))


dialect.op(
    "gather",
    operands={"operand": TENSOR, "start_indices": INTEGER_TENSOR},
    results={"result": TENSOR},
    attributes={
        "dimension_numbers": GatherDimensionsAttr.constraint,
        "slice_sizes": DENSE_I64_ARRAY,
        "indices_are_sorted": FALSE_IF_ABSENT,
    },
    implied_results=Inferred(_gathered),
    traits=[Trait.PURE],
    checks=[same_elements("operand", "result")],
)
dialect.op(
    "dynamic_gather",
    operands={
        "operand": TENSOR,
        "start_indices": INTEGER_TENSOR,
        "slice_sizes": tensor_of(INTEGER, rank=1, kind=STATIC),
    },
    results={"result": TENSOR},
    attributes={
        "dimension_numbers": GatherDimensionsAttr.constraint,
        "indices_are_sorted": FALSE_IF_ABSENT,
    },
    implied_results=_dynamically_gathered,
    traits=[Trait.PURE],
    context_checks=[Inferred(_dynamically_gathered).check],
)


def _selected(op: Operation) -> Type:
    operand, along = tensor(op, "operand"), number(op, "dim")
    picked = tensor(op, "index").shape[number(op, "batch_dims") :]
    return with_shape(operand, [*operand.shape[:along], *picked, *operand.shape[along + 1 :]])


dialect.op(
    "torch_index_select",
    operands={"operand": TENSOR, "index": TENSOR},
    results={"result": TENSOR},
    attributes={"dim": I64_ATTR, "batch_dims": I64_ATTR},
    traits=[Trait.PURE],
    implied_results=_selected,
)


def updates_are_slices_of_the_inputs(op: Operation) -> None:
    inputs, updates = some_tensors(op, "inputs"), tensors(op, "updates")
    indices = tensor(op, "scatter_indices").shape
    layout = op.attribute("scatter_dimension_numbers", ScatterDimensionsAttr)
    check_one_shape(op, "all inputs", inputs)
    check_one_shape(op, "all updates", updates)
    for input_, update in zip(inputs, updates, strict=True):
        rank = _check_indexing(op, layout, input_.shape, indices)
        check_count(op, "the rank of the updates", update.rank, rank, "the one implied")
        window = [update.shape[at] for at in layout.update_window_dims]
        room = without(input_.shape, *layout.inserted_window_dims, *layout.input_batching_dims)
        check_fits(op, "the size of the updates in window dimension", window, room)
        batch = without(update.shape, *layout.update_window_dims)
        expected = without(indices, layout.index_vector_dim)
        check_shape(op, "the scatter dimensions of the updates", batch, expected)


def updates_are_combined(op: Operation) -> None:
    inputs = tensors(op, "inputs")
    updates = [scalar(each.element_type) for each in tensors(op, "updates")]
    elements = check_reducer(op, op.regions[0], inputs, updates)
    check_results(op, [*map(TensorType.with_element_type, inputs, elements)])


dialect.op(
    "scatter",
    operands={
        "inputs": variadic(TENSOR),
        "scatter_indices": tensor_of(builtin.INTEGER, builtin.INDEX),
        "updates": variadic(TENSOR),
    },
    results={"results": variadic(TENSOR)},
    attributes={
        "scatter_dimension_numbers": ScatterDimensionsAttr.constraint,
        "indices_are_sorted": FALSE_IF_ABSENT,
        "unique_indices": FALSE_IF_ABSENT,
    },
    regions={"update_computation": ONE_BLOCK},
    implied_results=promoted(lambda op: op.types("inputs")),
    implied_arguments=lambda op, _: scalars_of(op.types("inputs")) * 2,
    traits=[Trait.AS_PURE_AS_ITS_BODY, Trait.EQUAL_GROUP_SIZES],
    checks=[updates_are_slices_of_the_inputs, updates_are_combined],
)
