"""The ops that cut a box out of a tensor, write one into it, or pad it."""

from __future__ import annotations

from collections.abc import Sequence

from irtext.core.declarations.constraints import variadic
from irtext.core.declarations.definition import Directive
from irtext.core.interfaces import Trait
from irtext.core.tree.operations import Operation
from irtext.core.values.elements import DenseArrayAttr
from irtext.core.values.nodes import Type
from irtext.core.values.types import Shape, TensorType, element_type_of, i64
from irtext.dialects.common.attributes import DENSE_I64_ARRAY
from irtext.dialects.common.formulas import with_shape
from irtext.dialects.common.relations import same_type
from irtext.dialects.common.rules import equal_elements, same_elements
from irtext.dialects.common.types import INDEX
from irtext.dialects.stablehlo.base import SIGNATURE, dialect
from irtext.dialects.stablehlo.inference import Inferred, check_results
from irtext.dialects.stablehlo.parts import constant, numbers, tensor
from irtext.dialects.stablehlo.shapes import Size, check_count, check_shape, limits_of, reshaped
from irtext.dialects.stablehlo.types import ELEMENT, INTEGER, SIZES, TENSOR, tensor_of
from irtext.syntax.printing.printer import Printer
from irtext.syntax.reading.reader import Reader

_RANGES = ("start_indices", "limit_indices", "strides")
_PADDING = ("edge_padding_low", "edge_padding_high", "interior_padding")
_INDICES = variadic(tensor_of(INTEGER, rank=0))
_SCALAR = tensor_of(ELEMENT, rank=0)
_KEEPS_ELEMENTS = same_elements("operand", "result")


def _for_each_dimension(op: Operation, name: str) -> tuple[int, ...]:
    found, rank = numbers(op, name), tensor(op, "operand").rank
    check_count(op, f"the number of elements in {name}", len(found), rank, "operand rank")
    return found


def check_fits(op: Operation, subject: str, sizes: Sequence[Size], whole: Shape) -> None:
    for dimension, (size, most) in enumerate(zip(sizes, whole, strict=True)):
        if size is not None and (size < 0 or (most is not None and size > most)):
            allowed = "non-negative" if most is None else f"in range [0, {most}]"
            raise op.error(f"expects {subject} {dimension} to be {allowed}, but got {size}")


def _sliced(op: Operation) -> TensorType:
    operand = tensor(op, "operand")
    starts, limits, strides = (_for_each_dimension(op, name) for name in _RANGES)
    check_fits(op, "the limit index in dimension", limits, limits_of(operand))
    check_fits(op, "the start index in dimension", starts, limits)
    if min(strides, default=1) < 1:
        raise op.error(f"stride must be positive but got {min(strides)}")
    return TensorType(map(len, map(range, starts, limits, strides)), operand.element_type)


def _read_ranges(reader: Reader) -> list[DenseArrayAttr]:
    def read_range() -> tuple[int, int, int]:
        start = reader.integer()
        reader.expect(":")
        return start, reader.integer(), reader.integer() if reader.accept(":") else 1

    ranges = reader.delimited("[]", read_range)
    return [DenseArrayAttr(i64, [each[part] for each in ranges]) for part in range(3)]


def _print_ranges(printer: Printer, *parts: DenseArrayAttr) -> str:
    ranges = zip(*(part.items for part in parts), strict=True)
    texts = [f"{start}:{limit}" + f":{stride}" * (stride != 1) for start, limit, stride in ranges]
    return f"[{', '.join(texts)}]"


dialect.directives["Ranges"] = Directive(_read_ranges, _print_ranges)
dialect.op(
    "slice",
    operands={"operand": TENSOR},
    results={"result": TENSOR},
    attributes=dict.fromkeys(_RANGES, DENSE_I64_ARRAY),
    implied_results=Inferred(_sliced),
    traits=[Trait.PURE],
    format="$operand custom<Ranges>($start_indices, $limit_indices, $strides)" + SIGNATURE,
    checks=[equal_elements],
)


def _check_start(op: Operation) -> None:
    indices, rank = op.types("start_indices"), tensor(op, "operand").rank
    check_count(op, "the number of start indices", len(indices), rank, "operand rank")
    if len(set(map(element_type_of, indices))) > 1:
        raise op.error("start indices must have same element type")


def _dynamically_sliced(op: Operation) -> TensorType:
    operand, sizes = tensor(op, "operand"), _for_each_dimension(op, "slice_sizes")
    _check_start(op)
    check_fits(op, "the slice size in dimension", sizes, operand.shape)
    return TensorType(sizes, operand.element_type)


def _updated(op: Operation) -> TensorType:
    operand, update = tensor(op, "operand"), tensor(op, "update")
    check_count(op, "update rank", update.rank, operand.rank, "operand rank")
    _check_start(op)
    check_fits(op, "the size of the update in dimension", update.shape, operand.shape)
    return operand


dialect.op(
    "dynamic_slice",
    operands={"operand": TENSOR, "start_indices": _INDICES},
    results={"result": TENSOR},
    attributes={"slice_sizes": DENSE_I64_ARRAY},
    implied_results=Inferred(_dynamically_sliced),
    traits=[Trait.PURE],
    format="$operand `,` `` custom<LeadingOperands>($start_indices) `sizes` `=` $slice_sizes"
    + SIGNATURE,
    checks=[_KEEPS_ELEMENTS],
)
dialect.op(
    "dynamic_update_slice",
    operands={"operand": TENSOR, "update": TENSOR, "start_indices": _INDICES},
    results={"result": TENSOR},
    implied_results=Inferred(_updated),
    traits=[Trait.PURE],
    format="operands" + SIGNATURE,
    checks=[same_elements("operand", "update"), _KEEPS_ELEMENTS],
)


def operands_cover_each_dimension(op: Operation) -> None:
    """For an op whose last three operands are of one type, with a number for each dimension."""
    last = op.operands[-1].type
    assert isinstance(last, TensorType)
    check_shape(op, "the last three operands", last.shape, (tensor(op, "operand").rank,))


def _of_unknown_sizes(op: Operation) -> Type:
    return with_shape(op.type("operand"), [None] * tensor(op, "operand").rank)


dialect.op(
    "real_dynamic_slice",
    operands={"operand": TENSOR, **dict.fromkeys(_RANGES, tensor_of(INDEX, INTEGER, rank=1))},
    results={"result": TENSOR},
    types=[same_type(*_RANGES)],
    traits=[Trait.PURE],
    format="operands" + SIGNATURE,
    implied_results=_of_unknown_sizes,
    checks=[_KEEPS_ELEMENTS, operands_cover_each_dimension],
)


def _padded_by(
    op: Operation, lows: Sequence[int], highs: Sequence[int], gaps: Sequence[int]
) -> TensorType:
    def padded(size: Size, low: int, high: int, gap: int) -> Size:
        if gap < 0:
            raise op.error(f"Interior padding cannot be negative: {gap}")
        total = None if size is None else low + size + max(size - 1, 0) * gap + high
        if total is not None and total < 0:
            raise op.error(f"Padding result in negative size or bound: {total}")
        return total

    return reshaped(lambda shape: map(padded, shape, lows, highs, gaps), tensor(op, "operand"))


def constant_padding_gives_the_result(op: Operation) -> None:
    lows, highs, gaps = (constant(op, name) for name in _PADDING)
    if gaps and min(gaps) < 0:
        raise op.error(f"interior_padding must be non-negative, but got {list(gaps)}")
    if lows and highs and gaps:
        check_results(op, [_padded_by(op, lows, highs, gaps)])


def rank_is_kept(op: Operation) -> None:
    check_count(
        op, "result rank", tensor(op, "result").rank, tensor(op, "operand").rank, "operand rank"
    )


dialect.op(
    "pad",
    operands={"operand": TENSOR, "padding_value": _SCALAR},
    results={"result": TENSOR},
    attributes=dict.fromkeys(_PADDING, DENSE_I64_ARRAY),
    implied_results=Inferred(
        lambda op: _padded_by(op, *(_for_each_dimension(op, n) for n in _PADDING))
    ),
    traits=[Trait.PURE],
    format="$operand `,` $padding_value `,` `low` `=` $edge_padding_low `,` "
    "`high` `=` $edge_padding_high `,` `interior` `=` $interior_padding" + SIGNATURE,
    checks=[equal_elements],
)
dialect.op(
    "dynamic_pad",
    operands={"operand": TENSOR, "padding_value": _SCALAR, **dict.fromkeys(_PADDING, SIZES)},
    results={"result": TENSOR},
    types=[same_type(*_PADDING)],
    traits=[Trait.PURE],
    format="operands" + SIGNATURE,
    implied_results=_of_unknown_sizes,
    checks=[
        same_elements("operand", "padding_value"),
        _KEEPS_ELEMENTS,
        rank_is_kept,
        operands_cover_each_dimension,
    ],
    context_checks=[constant_padding_gives_the_result],
)
