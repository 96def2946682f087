"""Ops that make masks, and `vector.mask`, which applies one to another op."""

from __future__ import annotations

from irtext.core.declarations.constraints import ONE_BLOCK, optional, variadic
from irtext.core.interfaces import Trait, implements, may_implement
from irtext.core.tree.operations import Operation
from irtext.core.values.types import VectorType
from irtext.dialects.common.attributes import DENSE_I64_ARRAY
from irtext.dialects.common.clauses import print_optional_results, read_optional_results
from irtext.dialects.common.constants import integers_in
from irtext.dialects.common.formulas import yielded
from irtext.dialects.common.interfaces import MASKABLE, TAKES_PASSTHRU
from irtext.dialects.common.regions import declare_yield, regions_take_no_arguments
from irtext.dialects.common.types import ANY_TYPE, ANY_VECTOR, I1, INDEX, checked_late, containing
from irtext.dialects.vector.base import MASK, axes_of, dialect
from irtext.syntax.printing.printer import Printer
from irtext.syntax.reading.draft import Draft
from irtext.syntax.reading.reader import Reader

_ANY_MASK = checked_late(containing(ANY_VECTOR, I1))


def set_lanes_fit(op: Operation) -> None:
    mask, sizes = op.type("result", VectorType), integers_in(op, "mask_dim_sizes")
    if not mask.rank:
        if len(sizes) != 1:
            raise op.error("array attr must have length 1 for 0-D vectors", named=False)
        if sizes[0] not in (0, 1):
            raise op.error("mask dim size must be either 0 or 1 for 0-D vectors", named=False)
        return
    if len(sizes) != mask.rank:
        raise op.error("must specify array attr of size equal vector result rank")
    for size, (whole, is_scalable) in zip(sizes, axes_of(mask), strict=True):
        if not 0 <= size <= whole:
            raise op.error("array attr of size out of bounds of vector result dimension size")
        if is_scalable and size not in (0, whole):
            raise op.error("only supports 'none set' or 'all set' scalable dimensions")
    if any(sizes) and not all(sizes):
        raise op.error(
            "expected all mask dim sizes to be zeros, as a result of conjunction with zero mask dim"
        )


dialect.op(
    "constant_mask",
    results={"result": _ANY_MASK},
    attributes={"mask_dim_sizes": DENSE_I64_ARRAY},
    traits=[Trait.PURE],
    format="$mask_dim_sizes attr-dict `:` type($result)",
    checks=[set_lanes_fit],
)


def each_dimension_has_a_size(op: Operation) -> None:
    rank = op.type("result", VectorType).rank
    if not rank and len(op.operands) != 1:
        raise op.error("must specify exactly one operand for 0-D create_mask")
    if rank and len(op.operands) != rank:
        raise op.error("must specify an operand for each result vector dimension")


dialect.op(
    "create_mask",
    operands={"operands": variadic(INDEX)},
    results={"result": _ANY_MASK},
    traits=[Trait.PURE],
    format="$operands attr-dict `:` type($result)",
    checks=[each_dimension_has_a_size],
)


def parse_mask(reader: Reader, draft: Draft) -> None:
    draft.operands["mask"] = [reader.use()]
    passthru = draft.operands["passthru"] = [reader.use()] if reader.accept(",") else []
    region = reader.region()
    draft.regions["maskRegion"] = [region]
    ops = region.blocks[0].operations if region.blocks else []
    if len(ops) == 1 and ops[0].name != "vector.yield":
        region.blocks[0].append(draft.implied(reader, Operation("vector.yield", ops[0].results)))
    reader.merge_dictionary(draft)
    reader.expect(":")
    draft.types["mask"] = [reader.type()]
    results = draft.types["results"] = read_optional_results(reader)
    if passthru and not results:
        raise reader.error("expects a result if passthru operand is provided", draft.offset)
    draft.types["passthru"] = results[: len(passthru)]


def print_mask(printer: Printer, op: Operation) -> str:
    masked = op.body.operations[0]
    inner = printer.operation(masked)
    if masked.results:
        inner = inner.partition(" = ")[2]
    text = f" {printer.values(op.operands)} {{ {inner} }}{printer.dictionary(op)}"
    text += f" : {printer.text(op.operands[0].type)}"
    # mlir-opt leaves the parentheses off several results, and then cannot read them back.
    return text + print_optional_results(printer, op)


def _fits_custom_form(op: Operation) -> bool:
    """It has no place for the terminator's attributes, nor for the type of `passthru`."""
    passthru = list(op.types("passthru"))
    is_typed_by_result = passthru == list(op.result_types[: len(passthru)])
    return is_typed_by_result and not op.body.operations[-1].attributes


def holds_one_op_at_most(op: Operation) -> None:
    body = op.body
    if len(body.operations) > 2:
        raise op.error("expects only one operation to mask")
    if body.operations[-1].name != "vector.yield":
        raise op.error("expects a terminator within the mask region")
    yielded = body.operations[-1].operands
    if len(yielded) != len(op.results):
        raise op.error("expects number of results to match mask region yielded values")
    if len(body.operations) == 1:
        return
    masked = body.operations[0]
    if not may_implement(masked, MASKABLE):
        maskable = sorted(name for name, each in dialect.ops.items() if MASKABLE in each.traits)
        hint = f"these can be masked: {', '.join(maskable)}"
        raise op.error("expects a MaskableOpInterface within the mask region", hint=hint)
    if len(masked.results) != len(op.results):
        raise op.error("expects number of results to match maskable operation number of results")
    if masked.results != yielded:
        raise op.error(
            "expects all the results from the MaskableOpInterface to match all the values "
            "returned by the terminator"
        )
    if masked.result_types != op.result_types:
        raise op.error("expects result type to match maskable operation result type")


def operands_suit_the_masked_op(op: Operation) -> None:
    """This runs after the masked op's own rules, since its mask follows from a sound op only."""
    masked = op.body.operations[0]
    expected_mask = MASKABLE.behaviour_of(masked)
    if expected_mask is None:
        return
    expected = expected_mask(masked)
    if op.type("mask") is not expected:
        raise op.error(f"expects a '{expected}' mask for the maskable operation")
    for passthru in op.types("passthru"):
        if not implements(masked, TAKES_PASSTHRU):
            raise op.error("doesn't expect a passthru argument for this maskable operation")
        if passthru is not masked.result.type:
            raise op.error("expects passthru type to match result type")


dialect.op(
    "mask",
    operands={"mask": MASK, "passthru": optional(ANY_TYPE)},
    results={"results": variadic(ANY_TYPE)},
    regions={"maskRegion": ONE_BLOCK},
    implicit_terminator="vector.yield",
    parse=parse_mask,
    print=print_mask,
    fits_custom_form=_fits_custom_form,
    synopsis="%mask [, %passthru] { OP } : TYPE [-> TYPES]",
    implied_results=yielded,
    traits=[Trait.AS_PURE_AS_ITS_BODY],
    checks=[regions_take_no_arguments, holds_one_op_at_most],
    region_checks=[operands_suit_the_masked_op],
)

declare_yield(dialect, "yield", "operands")
