"""Products of tensors: `dot`, `dot_general` and the einsums."""

from __future__ import annotations

from collections.abc import Sequence

from irtext.core.declarations.constraints import optional
from irtext.core.declarations.definition import Directive
from irtext.core.declarations.dialect_values import DialectAttribute
from irtext.core.interfaces import Trait
from irtext.core.tree.operations import Operation
from irtext.core.values.attributes import ArrayAttr, StringAttr
from irtext.core.values.nodes import Attribute, Type
from irtext.core.values.types import FloatType, Shape, TensorType, f32
from irtext.diagnostics import Error
from irtext.dialects.common.attributes import STRING_ATTR
from irtext.dialects.common.enums import EnumAttr
from irtext.dialects.common.formulas import with_shape
from irtext.dialects.common.shaped import shape_of
from irtext.dialects.stablehlo import quantization
from irtext.dialects.stablehlo.attributes import (
    PRECISION,
    PRECISION_CONFIG,
    STRUCT,
    DimensionNumbers,
    Dims,
    dims,
)
from irtext.dialects.stablehlo.base import SIGNATURE, dialect
from irtext.dialects.stablehlo.inference import Inferred, in_shape
from irtext.dialects.stablehlo.parts import tensor
from irtext.dialects.stablehlo.shapes import (
    Size,
    check_dimensions,
    check_paired,
    least_known,
    reshaped,
    without,
)
from irtext.dialects.stablehlo.types import ANY_QUANTIZATION, TENSOR
from irtext.syntax.formats.declaring import declare, parameter
from irtext.syntax.printing.printer import Printer
from irtext.syntax.reading.reader import Reader

_PRIMITIVE_OPERATIONS = {
    ("f16", "f16"): (1,),
    ("f16", "f32"): (1,),
    ("bf16", "bf16"): (1,),
    ("bf16", "f32"): (1, 3, 6, 9),
    ("tf32", "f32"): (1, 3),
    ("f32", "f32"): (1,),
    ("f64", "f64"): (1,),
}
"""How many there can be, by the type of both factors and that of the sum."""


@declare(dialect, "dot", format=STRUCT)
class DotDimensionsAttr(DimensionNumbers):
    """`#stablehlo.dot<lhs_contracting_dimensions = [1], rhs_contracting_dimensions = [0]>`."""

    lhs_batching_dimensions: Dims = dims()
    rhs_batching_dimensions: Dims = dims()
    lhs_contracting_dimensions: Dims = dims()
    rhs_contracting_dimensions: Dims = dims()


def _is_signed_byte_float(type_: Type) -> bool:
    return isinstance(type_, FloatType) and type_.width == 8 and type_.name != "f8E8M0FNU"


@declare(dialect, "dot_algorithm", format=STRUCT)
class DotAlgorithmAttr(DialectAttribute):
    """The precision in which a product is computed."""

    lhs_precision_type: Type = parameter(Type)
    rhs_precision_type: Type = parameter(Type)
    accumulation_type: Type = parameter(Type)
    lhs_component_count: int = parameter(int)
    rhs_component_count: int = parameter(int)
    num_primitive_operations: int = parameter(int)
    allow_imprecise_accumulation: bool = parameter(bool)

    def validate(self) -> None:
        lhs, rhs, total = self.lhs_precision_type, self.rhs_precision_type, self.accumulation_type
        counts: Sequence[int] = ()
        if _is_signed_byte_float(lhs) and _is_signed_byte_float(rhs) and total is f32:
            counts = (1,)
        elif lhs is rhs and not self.allow_imprecise_accumulation:
            counts = _PRIMITIVE_OPERATIONS.get((str(lhs), str(total)), ())
        is_whole = self.lhs_component_count == self.rhs_component_count == 1
        if not is_whole or self.num_primitive_operations not in counts:
            raise Error("dot algorithm not known to be supported on any hardware")


def _precisions(op: Operation) -> list[str]:
    config = op.attributes.get("precision_config")
    items = config.items if isinstance(config, ArrayAttr) else ()
    return [each.value for each in items if isinstance(each, EnumAttr)]


def each_factor_has_one_precision(op: Operation) -> None:
    if (count := len(_precisions(op))) > 2:
        raise op.error(f"expects precision config to be empty or have <= 2 elements, got {count}")


def product_of(op: Operation, layout: DotDimensionsAttr, rhs_groups: Dims = ()) -> TensorType:
    """The batch dimensions come first, then what is left of each factor."""
    lhs, rhs = tensor(op, "lhs"), tensor(op, "rhs")
    lhs_batch, lhs_summed = layout.lhs_batching_dimensions, layout.lhs_contracting_dimensions
    rhs_batch, rhs_summed = layout.rhs_batching_dimensions, layout.rhs_contracting_dimensions
    check_dimensions(
        op, lhs.rank, lhs_batching_dimensions=lhs_batch, lhs_contracting_dimensions=lhs_summed
    )
    check_dimensions(
        op,
        rhs.rank,
        rhs_batching_dimensions=rhs_batch,
        rhs_contracting_dimensions=rhs_summed,
        rhs_group_dimensions=rhs_groups,
    )
    check_paired(op, "batching", (lhs.shape, lhs_batch), (rhs.shape, rhs_batch))
    check_paired(op, "contracting", (lhs.shape, lhs_summed), (rhs.shape, rhs_summed))

    def sizes(left: Shape, right: Shape) -> list[Size]:
        return [
            *(least_known(left[a], right[b]) for a, b in zip(lhs_batch, rhs_batch, strict=True)),
            *without(left, *lhs_batch, *lhs_summed),
            *without(right, *rhs_batch, *rhs_summed, *rhs_groups),
        ]

    return reshaped(sizes, lhs, rhs)


def _matrix_product(op: Operation) -> TensorType:
    ranks = tensor(op, "lhs").rank, tensor(op, "rhs").rank
    if not {1, 2}.issuperset(ranks):
        raise op.error("expected both lhs/rhs ranks to be either 1 or 2")
    return product_of(op, DotDimensionsAttr((), (), (ranks[0] - 1,), (0,)))


def _layout_of(op: Operation) -> DotDimensionsAttr:
    return op.attribute("dot_dimension_numbers", DotDimensionsAttr)


def algorithm_decides_the_precision(op: Operation) -> None:
    if "algorithm" in op.attributes and set(_precisions(op)) - {"DEFAULT"}:
        raise op.error("must specify DEFAULT precision config when algorithm is set.")


def quantized_weights_can_be_summed(op: Operation) -> None:
    weights = tensor(op, "rhs").element_type
    if any(zero_point for _, zero_point in quantization.parameters_of(weights)):
        raise op.error("Zero points of rhs should be 0")
    if quantization.axis_of(weights) in _layout_of(op).rhs_contracting_dimensions:
        raise op.error("Quantization dimension of rhs should not be in the contracting dimension")


def _read_pair(reader: Reader, keyword: str) -> tuple[Dims, Dims]:
    reader.expect_keyword(keyword)
    reader.expect("=")
    lhs = reader.delimited("[]", reader.integer)
    reader.expect_keyword("x")
    return tuple(lhs), tuple(reader.delimited("[]", reader.integer))


def _read_layout(reader: Reader) -> DotDimensionsAttr:
    batching: tuple[Dims, Dims] = (), ()
    if reader.at("batching_dims"):
        batching = _read_pair(reader, "batching_dims")
        reader.expect(",")
    return DotDimensionsAttr(*batching, *_read_pair(reader, "contracting_dims"))


def _print_layout(printer: Printer, layout: DotDimensionsAttr) -> str:
    lhs, rhs = list(layout.lhs_batching_dimensions), list(layout.rhs_batching_dimensions)
    batching = f"batching_dims = {lhs} x {rhs}, " if lhs or rhs else ""
    lhs, rhs = list(layout.lhs_contracting_dimensions), list(layout.rhs_contracting_dimensions)
    return f"{batching}contracting_dims = {lhs} x {rhs}"


def _read_precision(reader: Reader) -> Attribute | None:
    start = reader.pos
    if not (reader.accept(",") and reader.accept_keyword("precision")):
        reader.pos = start
        return None
    reader.expect("=")
    return ArrayAttr(reader.delimited("[]", lambda: PRECISION.read(reader)))


def _print_precision(printer: Printer, config: Sequence[EnumAttr] | None) -> str:
    return "" if config is None else f", precision = [{', '.join(each.value for each in config)}]"


dialect.directives["DotDimensions"] = Directive(_read_layout, _print_layout)
dialect.directives["Precision"] = Directive(_read_precision, _print_precision)

dialect.op(
    "dot",
    operands={"lhs": TENSOR, "rhs": ANY_QUANTIZATION},
    results={"result": ANY_QUANTIZATION},
    attributes={"precision_config": PRECISION_CONFIG},
    implied_results=Inferred(_matrix_product, in_shape),
    traits=[Trait.PURE],
    format="$lhs `,` $rhs `` custom<Precision>($precision_config)" + SIGNATURE,
    checks=[each_factor_has_one_precision],
)
dialect.op(
    "dot_general",
    operands={"lhs": TENSOR, "rhs": ANY_QUANTIZATION},
    results={"result": ANY_QUANTIZATION},
    attributes={
        "dot_dimension_numbers": DotDimensionsAttr.constraint,
        "precision_config": PRECISION_CONFIG,
        "algorithm": optional(DotAlgorithmAttr.constraint),
    },
    implied_results=Inferred(lambda op: product_of(op, _layout_of(op)), in_shape),
    traits=[Trait.PURE],
    format="$lhs `,` $rhs `,` custom<DotDimensions>($dot_dimension_numbers) "
    "`` custom<Precision>($precision_config) (`,` `algorithm` `=` $algorithm^)?" + SIGNATURE,
    checks=[
        each_factor_has_one_precision,
        algorithm_decides_the_precision,
        quantized_weights_can_be_summed,
        quantization.factors_are_quantized_alike,
    ],
)


def _contracted(op: Operation) -> Type:
    terms, _, result = op.attribute("einsum_config", StringAttr).value.partition("->")
    sizes: dict[str, int | None] = {}
    for term, type_ in zip(terms.split(","), op.operand_types, strict=False):
        sizes.update(zip(term.strip(), shape_of(type_), strict=False))
    return with_shape(op.operands[0].type, [sizes[letter] for letter in result.strip()])


for _name, _operands in (("einsum", ["lhs", "rhs"]), ("unary_einsum", ["operand"])):
    dialect.op(
        _name,
        operands=dict.fromkeys(_operands, TENSOR),
        results={"result": TENSOR},
        attributes={"einsum_config": STRING_ATTR},
        traits=[Trait.PURE],
        format="".join(f"${each} `,` " for each in _operands)
        + "`config` `=` $einsum_config"
        + SIGNATURE,
        implied_results=_contracted,
    )
