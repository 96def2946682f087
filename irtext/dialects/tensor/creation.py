"""Ops that make a new tensor: from nothing, from scalars, or around and between other tensors."""

from irtext.core.declarations.constraints import ONE_BLOCK, variadic
from irtext.core.interfaces import Trait
from irtext.core.tree.operations import Operation
from irtext.core.values.attributes import IntegerAttr
from irtext.core.values.nodes import Type
from irtext.core.values.types import Shape, TensorType, element_type_of, index
from irtext.dialects.common.attributes import DENSE_I64_ARRAY, FLAG, I64_ATTR
from irtext.dialects.common.formulas import with_shape
from irtext.dialects.common.index_lists import check_index_list, static_entries
from irtext.dialects.common.relations import element_type
from irtext.dialects.common.rules import each_element_has_an_operand, sizes_agree
from irtext.dialects.common.shaped import concatenated_along, concatenated_shape, shape_of, sized_by
from irtext.dialects.common.strides import plus
from irtext.dialects.common.types import ANY_TYPE, INDEX, RANKED_TENSOR, such_that
from irtext.dialects.tensor.base import dialect, quote_tensor

STATIC_TENSOR = such_that(
    "statically shaped tensor of any type values", TensorType, lambda found: found.has_static_shape
)

dialect.op(
    "empty",
    operands={"dynamicSizes": variadic(INDEX)},
    results={"result": RANKED_TENSOR},
    traits=[Trait.PURE],
    format="`(` $dynamicSizes `)` attr-dict `:` type($result)",
    checks=[sized_by("dynamicSizes")],
)

dialect.op(
    "splat",
    operands={"input": ANY_TYPE, "dynamicSizes": variadic(INDEX)},
    results={"aggregate": RANKED_TENSOR},
    types=[element_type("input", of="aggregate")],
    traits=[Trait.PURE],
    format="$input (`[` $dynamicSizes^ `]`)? attr-dict `:` type($aggregate)",
    result_names="splat",
    checks=[sized_by("dynamicSizes")],
)


dialect.op(
    "from_elements",
    operands={"elements": variadic(ANY_TYPE)},
    results={"result": STATIC_TENSOR},
    types=[element_type("elements", of="result")],
    traits=[Trait.PURE],
    format="$elements attr-dict `:` type($result)",
    result_names="from_elements",
    implied_results=lambda op: TensorType([len(op.operands)], op.operands[0].type),
    checks=[each_element_has_an_operand],
)


def inputs_are_like_the_result(op: Operation) -> None:
    result = op.type("result", TensorType)
    if not op.operands:
        raise op.error("requires at least one input")
    if any(len(shape_of(each)) != result.rank for each in op.operand_types):
        raise op.error("rank of concatenated inputs must match result rank")
    if any(element_type_of(each) is not result.element_type for each in op.operand_types):
        raise op.error("inputs and result element type must match")


def sizes_add_up_along_dim(op: Operation) -> None:
    result, joined = op.type("result", TensorType), op.attribute("dim", IntegerAttr).value
    if not 0 <= joined < result.rank:
        raise op.error("concatenation dim must be less than the tensor rank")
    for dim, sizes in enumerate(zip(*map(shape_of, op.operand_types), strict=True)):
        if dim != joined and len(set(sizes) - {None}) > 1:
            raise op.error(
                f"static concatenation size mismatch along non-concatenated dimension {dim}"
            )
    if not sizes_agree(shape := concatenated_shape(op, joined), result.shape):
        inferred = quote_tensor(shape, result.element_type)
        # The missing space is mlir-opt's.
        raise op.error(
            f"result type '{result}'does not match inferred shape {inferred} static sizes"
        )


dialect.op(
    "concat",
    operands={"inputs": variadic(RANKED_TENSOR)},
    results={"result": RANKED_TENSOR},
    attributes={"dim": I64_ATTR},
    traits=[Trait.PURE],
    format="`dim` `(` $dim `)` $inputs attr-dict `:` functional-type(operands, results)",
    result_names="concat",
    implied_results=concatenated_along("dim"),
    checks=[inputs_are_like_the_result, sizes_add_up_along_dim],
)


def _indices(op: Operation, region: int) -> list[Type]:
    return [index] * op.type("result", TensorType).rank


def _yields_an_element(op: Operation) -> bool:
    return op.body.operations[-1].operand_types == [element_type_of(op.result.type)]


def body_maps_indices_to_an_element(op: Operation) -> None:
    arguments = op.body.argument_types
    if any(argument is not index for argument in arguments):
        raise op.error("all body arguments must be index", named=False)
    if len(arguments) != op.type("result", TensorType).rank:
        raise op.error("must have one body argument per input dimension", named=False)
    if not _yields_an_element(op):
        raise op.error(
            "body must be terminated with a `yield` operation of the tensor element type"
        )


dialect.op(
    "generate",
    operands={"dynamicExtents": variadic(INDEX)},
    results={"result": RANKED_TENSOR},
    regions={"body": ONE_BLOCK},
    implicit_terminator="tensor.yield",
    format="$dynamicExtents $body attr-dict `:` type($result)",
    result_names="generated",
    implied_arguments=_indices,
    traits=[Trait.AS_PURE_AS_ITS_BODY],
    checks=[sized_by("dynamicExtents")],
    region_checks=[body_maps_indices_to_an_element],
)


def _padded_shape(op: Operation) -> Shape:
    low, high = static_entries(op, "static_low"), static_entries(op, "static_high")
    return tuple(plus(n, plus(low[d], high[d])) for d, n in enumerate(shape_of(op.type("source"))))


def result_has_the_padded_sizes(op: Operation) -> None:
    source, result = op.type("source", TensorType), op.type("result", TensorType)
    low, high = static_entries(op, "static_low"), static_entries(op, "static_high")
    if not source.rank == len(low) == len(high):
        raise op.error(
            f"failed to infer expectedType from sourceType '{source}', "
            f"specified resultType is '{result}'",
            hint="'low' and 'high' each have an entry for every dimension",
            named=False,
        )
    padded = _padded_shape(op)
    if result.rank != source.rank or any(
        expected not in (None, size) for expected, size in zip(padded, result.shape, strict=True)
    ):
        inferred = quote_tensor(padded, source.element_type)
        message = f"specified type '{result}' does not match the inferred type {inferred}"
        raise op.error(message, named=False)


def dynamic_padding_is_given(op: Operation) -> None:
    for side in ("low", "high"):
        check_index_list(op, side, side, f"static_{side}")


def region_maps_indices_to_the_padding(op: Operation) -> None:
    arguments, rank = op.body.argument_types, op.type("result", TensorType).rank
    if len(arguments) != rank:
        raise op.error(f"expected the block to have {rank} arguments", named=False)
    for number, argument in enumerate(arguments, 1):
        if argument is not index:
            raise op.error(f"expected block argument {number} to be an index")
    if not _yields_an_element(op):
        raise op.error("expected yield type to match shape element type")


dialect.op(
    "pad",
    operands={"source": RANKED_TENSOR, "low": variadic(INDEX), "high": variadic(INDEX)},
    results={"result": RANKED_TENSOR},
    attributes={"static_low": DENSE_I64_ARRAY, "static_high": DENSE_I64_ARRAY, "nofold": FLAG},
    regions={"region": ONE_BLOCK},
    traits=[Trait.PURE],
    implicit_terminator="tensor.yield",
    format="$source (`nofold` $nofold^)? "
    "`low` `` custom<DynamicIndexList>($low, $static_low) "
    "`high` `` custom<DynamicIndexList>($high, $static_high) "
    "$region attr-dict `:` type($source) `to` type($result)",
    result_names="padded",
    implied_results=lambda op: with_shape(op.type("source"), _padded_shape(op)),
    implied_arguments=_indices,
    checks=[result_has_the_padded_sizes, dynamic_padding_is_given],
    region_checks=[region_maps_indices_to_the_padding],
)

dialect.op(
    "yield",
    operands={"value": ANY_TYPE},
    traits=[Trait.TERMINATOR, Trait.PURE],
    parents=["tensor.generate", "tensor.pad"],
    format="$value attr-dict `:` type($value)",
)
