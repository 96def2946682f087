"""A product in which one dimension is cut into groups of differing sizes."""

from __future__ import annotations

from irtext.core.declarations.constraints import optional
from irtext.core.interfaces import Trait
from irtext.core.tree.operations import Operation
from irtext.core.values.types import TensorType
from irtext.dialects.chlo.base import ANY_TENSOR, dialect
from irtext.dialects.common.attributes import array_of
from irtext.dialects.common.enums import Enumeration
from irtext.dialects.stablehlo.attributes import PRECISIONS, STRUCT, DimensionNumbers, Dims, dims
from irtext.dialects.stablehlo.inference import Inferred, in_shape
from irtext.dialects.stablehlo.parts import tensor
from irtext.dialects.stablehlo.products import (
    DotDimensionsAttr,
    each_factor_has_one_precision,
    product_of,
)
from irtext.dialects.stablehlo.shapes import check_count, check_dimensions, check_shape
from irtext.dialects.stablehlo.types import INTEGER_TENSOR
from irtext.syntax.formats.declaring import declare

PRECISION = Enumeration(dialect, "precision", PRECISIONS, brackets=False)


@declare(dialect, "ragged_dot", format=STRUCT)
class RaggedDimensionsAttr(DimensionNumbers):
    """`#chlo.ragged_dot<..., lhs_ragged_dimensions = [0], rhs_group_dimensions = [0]>`."""

    lhs_batching_dimensions: Dims = dims()
    rhs_batching_dimensions: Dims = dims()
    lhs_contracting_dimensions: Dims = dims()
    rhs_contracting_dimensions: Dims = dims()
    lhs_ragged_dimensions: Dims = dims()
    rhs_group_dimensions: Dims = dims()


def _ragged_product(op: Operation) -> TensorType:
    layout = op.attribute("ragged_dot_dimension_numbers", RaggedDimensionsAttr)
    lhs, rhs, sizes = tensor(op, "lhs"), tensor(op, "rhs"), tensor(op, "group_sizes").shape
    batch, summed = layout.lhs_batching_dimensions, layout.lhs_contracting_dimensions
    plain = DotDimensionsAttr(
        batch, layout.rhs_batching_dimensions, summed, layout.rhs_contracting_dimensions
    )
    product = product_of(op, plain, layout.rhs_group_dimensions)
    if len(layout.lhs_ragged_dimensions) != 1:
        raise op.error("There must be exactly one ragged dimension in the lhs.")
    check_dimensions(op, lhs.rank, lhs_ragged_dimensions=layout.lhs_ragged_dimensions)
    (ragged,) = layout.lhs_ragged_dimensions
    free = tuple(at for at in range(lhs.rank) if at not in batch + summed)
    if len(sizes) != 1:  # there is then a list of sizes for each index that precedes the ragged one
        order = batch + (summed if ragged in summed else free)
        outer = [lhs.shape[at] for at in order[: order.index(ragged)]]
        check_shape(op, "group_sizes", sizes, (*outer, None))
    groups = tuple(rhs.shape[at] for at in layout.rhs_group_dimensions)
    reason = "that of ragged dimensions that are neither batch nor contracting"
    check_count(op, "the number of rhs group dimensions", len(groups), free.count(ragged), reason)
    check_shape(op, "the rhs group dimension", groups, sizes[-1:] * len(groups))
    return TensorType(sizes[-1:] * (ragged in summed) + product.shape, product.element_type)


dialect.op(
    "ragged_dot",
    operands={"lhs": ANY_TENSOR, "rhs": ANY_TENSOR, "group_sizes": INTEGER_TENSOR},
    results={"result": ANY_TENSOR},
    attributes={
        "ragged_dot_dimension_numbers": RaggedDimensionsAttr.constraint,
        "precision_config": optional(array_of("Precision Config attribute", PRECISION.constraint)),
    },
    implied_results=Inferred(_ragged_product, in_shape),
    traits=[Trait.PURE],
    checks=[each_factor_has_one_precision],
)
