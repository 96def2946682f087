"""The ops that run along one dimension: `top_k` and `scan`."""

from __future__ import annotations

from irtext.core.declarations.constraints import ONE_BLOCK, optional, variadic
from irtext.core.declarations.definition import OPERAND_SEGMENTS, RESULT_SEGMENTS
from irtext.core.interfaces import Trait
from irtext.core.tree.operations import Operation
from irtext.core.values.attributes import TRUE, IntegerAttr
from irtext.core.values.nodes import Type
from irtext.core.values.types import FunctionType, ShapedType, TensorType, i32
from irtext.dialects.chlo.base import ANY_TENSOR, dialect
from irtext.dialects.common.attributes import BOOL_ATTR, I64_ATTR
from irtext.dialects.common.rules import quote_types
from irtext.dialects.stablehlo.attributes import FALSE_IF_ABSENT, NON_NEGATIVE, omissible
from irtext.dialects.stablehlo.inference import Inferred, check_results, in_shape
from irtext.dialects.stablehlo.parts import arguments_of, number, returned_by, tensors
from irtext.dialects.stablehlo.shapes import (
    Size,
    check_dimensions,
    least_known,
    lists_agree,
    reshaped,
    without,
)
from irtext.syntax.printing.printer import Printer
from irtext.syntax.reading.draft import Draft
from irtext.syntax.reading.reader import Reader


def _largest(op: Operation) -> list[Type]:
    values, count = op.type("operand", ShapedType), number(op, "k")
    if isinstance(values, TensorType):
        if not values.rank:
            raise op.error("operand's rank must be at least 1")
        if least_known(values.shape[-1], count) != count:
            raise op.error(f"operand's last dimension must be at least {count}")
        values = reshaped(lambda shape: (*shape[:-1], count), values)
    return [values, values.with_element_type(i32)]


dialect.op(
    "top_k",
    operands={"operand": ANY_TENSOR},
    results={"values": ANY_TENSOR, "indices": ANY_TENSOR},
    attributes={"k": I64_ATTR, "is_stable": omissible(BOOL_ATTR, TRUE)},
    implied_results=Inferred(_largest),
    traits=[Trait.PURE],
    format="`(` $operand `,` `k` `=` $k (`,` `is_stable` `=` $is_stable^)? `)` attr-dict "
    "`:` type($operand) `->` `(` type($values) `,` type($indices) `)`",
)


def _parse_scan(reader: Reader, draft: Draft) -> None:
    inputs = draft.operands["inputs"] = reader.delimited("()", reader.use)
    reader.expect_keyword("inits")
    inits = draft.operands["inits"] = reader.delimited("()", reader.use)
    reader.expect_keyword("dimension")
    reader.expect("=")
    draft.attributes["dimension"] = IntegerAttr(reader.integer())
    reader.merge_dictionary(draft, keyword=True)
    draft.regions["body"] = [reader.region()]
    reader.expect(":")
    signature = reader.type_of_kind(FunctionType)
    outputs = len(signature.results) - len(inits)
    if len(signature.inputs) != len(inputs) + len(inits):
        raise reader.error("operand types must match the number of inputs and inits", draft.offset)
    if outputs < 0:
        raise reader.error("not enough result types to cover the required carries", draft.offset)
    draft.types.update(
        inputs=signature.inputs[: len(inputs)],
        inits=signature.inputs[len(inputs) :],
        outputs=signature.results[:outputs],
        carries=signature.results[outputs:],
    )


def _print_scan(printer: Printer, op: Operation) -> str:
    inputs, inits = printer.values(op.values("inputs")), printer.values(op.values("inits"))
    extras = printer.dictionary(op, ["dimension", OPERAND_SEGMENTS, RESULT_SEGMENTS], keyword=True)
    return (
        f"({inputs}) inits ({inits}) dimension={number(op, 'dimension')} {extras} "
        f"{printer.region(op.regions[0])} : {printer.signature(op.operand_types, op.result_types)}"
    )


def _length_of(op: Operation) -> Size:
    along, inputs = number(op, "dimension"), tensors(op, "inputs")
    for each in inputs:
        check_dimensions(op, each.rank, dimension=[along])
    lengths = {each.shape[along] for each in inputs} - {None}
    if "scan_dim_size" in op.attributes:
        lengths.add(number(op, "scan_dim_size"))
    if len(lengths) > 1:
        raise op.error("expects the inputs and scan_dim_size to agree on the scan dimension's size")
    return least_known(*lengths)


def body_takes_one_step(op: Operation) -> None:
    if not op.values("inputs") and not op.values("outputs"):
        raise op.error("at least one of inputs or outputs must be present")
    along, returned = number(op, "dimension"), returned_by(op.regions[0])
    steps = [each for each in returned if isinstance(each, TensorType)]
    if len(steps) < len(returned) or not all(isinstance(t, TensorType) for t in op.operand_types):
        raise op.error("expects its operands and what its body returns to be ranked tensors")
    length, inits = _length_of(op), tensors(op, "inits")
    slices = [reshaped(lambda shape: without(shape, along), t) for t in tensors(op, "inputs")]
    if not lists_agree(slices + inits, arguments_of(op.regions[0])):
        raise op.error(f"expects the body to take ({quote_types(slices + inits)})")
    if len(steps) < len(inits):
        raise op.error(f"body must return at least {len(inits)} values (carries)")
    count = len(steps) - len(inits)
    outputs = [
        reshaped(lambda shape: (*shape[:along], length, *shape[along:]), step)
        for step in steps[:count]
    ]
    check_results(op, outputs + steps[count:], in_shape)


dialect.op(
    "scan",
    operands={"inputs": variadic(ANY_TENSOR), "inits": variadic(ANY_TENSOR)},
    results={"outputs": variadic(ANY_TENSOR), "carries": variadic(ANY_TENSOR)},
    attributes={
        "dimension": NON_NEGATIVE,
        "scan_dim_size": optional(NON_NEGATIVE),
        "is_reverse": FALSE_IF_ABSENT,
        "is_associative": optional(BOOL_ATTR),
    },
    regions={"body": ONE_BLOCK},
    traits=[Trait.ISOLATED_FROM_ABOVE, Trait.AS_PURE_AS_ITS_BODY],
    parse=_parse_scan,
    print=_print_scan,
    fits_custom_form=lambda op: len(op.values("carries")) == len(op.values("inits")),
    result_names="",
    argument_names=lambda op, block: (
        ["input"] * len(op.values("inputs")) + ["carry"] * len(op.values("inits"))
    ),
    synopsis="(%inputs, ...) inits (%inits, ...) dimension=N [attributes {...}] {...} "
    ": (TYPES) -> TYPES",
    region_checks=[body_takes_one_step],
)
