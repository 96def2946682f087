"""Rules for `tosa`, most of whose attributes became operands in its version 1.0."""

from __future__ import annotations

import re

from irtext.core.values.attributes import FloatAttr, IntegerAttr, wrap_integer
from irtext.core.values.elements import DenseElementsAttr
from irtext.core.values.types import (
    FloatType,
    IntegerType,
    ShapedType,
    TensorType,
    i8,
    i16,
    i32,
    index,
)
from irtext.diagnostics import Error
from irtext.syntax.edits import Edit
from irtext.upgrade.old_syntax.cursor import Edits, Form, RuleCursor, rule
from irtext.upgrade.old_syntax.fragments import Unfamiliar, only
from irtext.upgrade.old_syntax.tosa_ops import Operand, TosaOp, is_unsigned, range_of
from irtext.upgrade.rules.generic import array_of

_NEW_KEYS = {
    "tosa.const": {"value": "values"},
    "tosa.const_shape": {"value": "values"},
    "tosa.custom": {"identifier": "operator_name", "config": "domain_name"},
    "tosa.variable": {"name": "sym_name"},
}
_SHAPE_KEYS = {
    "tosa.reshape": ["new_shape"],
    "tosa.slice": ["start", "size"],
    "tosa.tile": ["multiples"],
    "tosa.resize": ["scale", "offset", "border"],
}
_QUANTIZATION = "quantization_info"
_OF_CONVOLUTION = (3, {"input_zp": 0, "weight_zp": 1})
_ZERO_POINTS: dict[str, tuple[int, dict[str, int | None]]] = {
    "tosa.matmul": (2, {"a_zp": 0, "b_zp": 1}),
    "tosa.avg_pool2d": (1, {"input_zp": 0, "output_zp": None}),
    "tosa.negate": (1, {"input_zp": 0, "output_zp": None}),
}
"""How many operands the op had, and whose each zero point is: an operand's or the result's."""


@rule(Form.EITHER)
def tosa_keys(cursor: RuleCursor) -> Edits:
    entries = cursor.attributes_anywhere()
    for old, new in _NEW_KEYS[cursor.name].items():
        if old in entries and new not in entries:
            yield Edit(entries[old].start, entries[old].key_end, new)


@rule(Form.EITHER)
def narrow_axis(cursor: RuleCursor) -> Edits:
    axis = TosaOp(cursor).written("axis")
    if found := re.fullmatch(r"(-?\d++)(?:\s*+:\s*+i64)?", axis.text):
        yield axis.becomes(f"{found[1]} : i32")


@rule(Form.EITHER)
def mode(cursor: RuleCursor) -> Edits:
    op = TosaOp(cursor)
    for key in op.entries.keys() & {"mode", "nan_mode", "rounding_mode"}:
        if case := re.fullmatch(r'"(\w++)"', op.written(key).text):
            yield op.written(key).becomes(op.mode(key, case[1]))


@rule()
def condition(cursor: RuleCursor) -> Edits:
    value = cursor.operand()
    if cursor.at(("->", "{")):
        yield value.followed_by(" : tensor<i1>")


@rule(Form.EITHER)
def equal_ranks(cursor: RuleCursor) -> Edits:
    """Shapes were aligned at their ends, as NumPy's are."""
    op = TosaOp(cursor)
    count = 3 if cursor.name == "tosa.select" else 2
    try:
        shapes = [op.tensor(position).shape for position in range(count)]
    except Error:
        return
    rank = max(map(len, shapes))
    for position, shape in enumerate(shapes):
        if len(shape) < rank:
            widened = op.reshaped(position, [*[1] * (rank - len(shape)), *shape])
            yield from op.with_operand_replaced(position, widened)


@rule(Form.EITHER)
def shape_operands(cursor: RuleCursor) -> Edits:
    op, keys = TosaOp(cursor), _SHAPE_KEYS[cursor.name]
    if len(op.operands) != 1:
        return
    if "output_size" in op.entries and "scale" not in op.entries:
        raise Error("its strides were rounded, and no exact scale follows from them")
    lists = {key: op.integers(key) for key in keys}
    if cursor.name == "tosa.resize":
        lists["border"] = _border_of(op, **lists)
    shapes = [op.new_shape(key.removeprefix("new_"), sizes) for key, sizes in lists.items()]
    yield from op.with_operands(*shapes)
    yield from op.with_entries(without=keys)


def _border_of(op: TosaOp, scale: list[int], offset: list[int], border: list[int]) -> list[int]:
    """It only gives the size of the result, for which the lowering went by the type."""
    types = (op.cursor.value(each, ShapedType) for each in (op.types[0], only(op.results)))
    before, after = (each.shape[1:3] if isinstance(each, TensorType) else () for each in types)
    if [*map(len, (before, after, scale, offset, border))] != [2, 2, 4, 2, 2]:
        return border
    return [
        (new - 1) * down - (old - 1) * up + start if old and new else stated
        for old, new, up, down, start, stated in zip(
            before, after, scale[::2], scale[1::2], offset, border, strict=True
        )
    ]


@rule(Form.GENERIC)
def variable_shape(cursor: RuleCursor) -> Edits:
    op = TosaOp(cursor)
    if "var_shape" not in op.entries:
        type_ = cursor.value(op.written("type"), TensorType)
        sizes = [-1 if size is None else size for size in type_.shape]
        shape = DenseElementsAttr.of(TensorType([len(sizes)], index), sizes)
        yield op.written("type").becomes(f"{type_.element_type}, var_shape = {shape}")


@rule(Form.EITHER)
def shift(cursor: RuleCursor) -> Edits:
    op = TosaOp(cursor)
    if len(op.operands) == 2:
        amount = op.integer("shift") if "shift" in op.entries else 0
        yield from op.with_operands(op.new_constant("shift", i8, [amount]))
        yield from op.with_entries(without=["shift"])


@rule(Form.EITHER)
def permutation(cursor: RuleCursor) -> Edits:
    op = TosaOp(cursor)
    if len(op.operands) != 2:
        return
    entry = f"perms = {array_of(32, op.constant_integers(1))}"
    if op.dictionaries or cursor.op.is_generic:
        yield from op.without_operands_after(0)
        yield from op.with_entries(entry)
    else:
        operands, types = op.without_operands_after(0)
        yield from (Edit(operands.start, operands.end, f" {{{entry}}}"), types)
    yield from op.without_constant(1)


@rule(Form.EITHER)
def padding(cursor: RuleCursor) -> Edits:
    op = TosaOp(cursor)
    if len(op.operands) not in (2, 3):
        return
    if not cursor.unaliased(op.types[1]).text.startswith("!tosa.shape"):
        yield from op.with_operand_replaced(1, op.new_shape("padding", op.constant_integers(1)))
        yield from op.without_constant(1)
    if len(op.operands) == 2:
        zero = _zero_point(op, "input_zp", 0)
        yield from op.with_operands(op.new_constant("pad_const", op.stored_element(0), [zero]))
    elif not op.tensor(2).shape:
        yield from op.with_operand_replaced(2, op.reshaped(2, [1]))
    yield from op.with_entries(without=[_QUANTIZATION])


def _zero_point(op: TosaOp, key: str, position: int | None) -> int:
    if _QUANTIZATION not in op.entries:
        if getattr(op.element(position), "zero_point", 0):
            raise Error(f"its type has a zero point, but it has no {_QUANTIZATION}")
        return 0
    written = op.cursor.unaliased(op.written(_QUANTIZATION)).code
    found = re.search(rf"\b{key}\s*+=\s*+(-?\d{{1,18}})\b", written)
    if not found:
        raise Error(f"its {_QUANTIZATION} has no {key}")
    return int(found[1])


@rule(Form.EITHER)
def zero_points(cursor: RuleCursor) -> Edits:
    op = TosaOp(cursor)
    count, owners = _ZERO_POINTS.get(cursor.name, _OF_CONVOLUTION)
    if len(op.operands) != count:
        return
    points = [(op.stored_element(at), _zero_point(op, key, at)) for key, at in owners.items()]
    stems = ["zp"] if points[0] == points[1] else owners
    made = [
        op.new_constant(stem, type_, [value])
        for stem, (type_, value) in zip(stems, points, strict=False)
    ]
    yield from op.with_operands(made[0], made[-1])
    yield from op.with_entries(without=[_QUANTIZATION])


@rule(Form.EITHER)
def clamp_bounds(cursor: RuleCursor) -> Edits:
    """The op had a pair of bounds for floats and one for integers, wider than its type."""
    op, old_keys = TosaOp(cursor), ["max_fp", "max_int", "min_fp", "min_int"]
    if not op.entries.keys() & set(old_keys):
        return
    type_, entries = op.stored_element(0), []
    for end in ("max", "min"):
        bound: FloatAttr | IntegerAttr
        if isinstance(type_, FloatType):
            bound = FloatAttr.rounded(cursor.value(op.written(f"{end}_fp"), FloatAttr).value, type_)
        elif isinstance(type_, IntegerType):
            low, high = range_of(type_)
            bound = IntegerAttr(min(max(op.integer(f"{end}_int"), low), high), type_)
        else:
            raise Unfamiliar
        entries.append(f"{end}_val = {bound}")
    yield from op.with_entries(*entries, without=old_keys)


@rule(Form.EITHER)
def rescale(cursor: RuleCursor) -> Edits:
    op = TosaOp(cursor)
    if len(op.operands) != 1:
        return
    operands = [
        op.new_constant(
            "multiplier", i32 if op.integer("scale32") else i16, op.integers("multiplier")
        ),
        op.new_constant("shift", i8, op.integers("shift")),
    ]
    entries = []
    for side, position in (("input", 0), ("output", None)):
        type_, key = op.stored_element(position), f"{side}_unsigned"
        if not isinstance(type_, IntegerType):
            raise Unfamiliar
        says_unsigned = key in op.entries and bool(op.integer(key))
        unsigned, zero = says_unsigned or is_unsigned(type_), op.integer(f"{side}_zp")
        entries.append(f"{key} = {str(unsigned).lower()}")
        signless = IntegerType(type_.width)
        if unsigned and 0 <= zero < 1 << type_.width:
            zero = wrap_integer(zero, signless)
        operands.append(op.new_constant(f"{side}_zp", signless, [zero]))
    old_keys = ["multiplier", "shift", "input_zp", "output_zp", "input_unsigned", "output_unsigned"]
    yield from op.with_operands(*operands)
    yield from op.with_entries(*entries, without=old_keys)


@rule(Form.EITHER)
def rounding(cursor: RuleCursor) -> Edits:
    op = TosaOp(cursor)
    case = op.mode(
        "rounding_mode", "DOUBLE_ROUND" if op.integer("double_round") else "SINGLE_ROUND"
    )
    yield from op.with_entries(f"rounding_mode = {case}", without=["double_round"])


@rule(Form.EITHER)
def fully_connected(cursor: RuleCursor) -> Edits:
    """A convolution over an image of one pixel. Later rounds give that its zero points."""
    op = TosaOp(cursor)
    result = cursor.value(only(op.results), TensorType)
    shapes = [op.tensor(0).shape, op.tensor(1).shape, result.shape]
    if len(op.operands) != 3 or any(len(shape) != 2 for shape in shapes):
        raise Unfamiliar
    image, weight, sums = ([rows, 1, 1, columns] for rows, columns in shapes)
    operands = [op.reshaped(0, image), op.reshaped(1, weight), op.operand(2)]
    names, types = (", ".join(each) for each in zip(*operands, strict=True))
    entries = ["dilation = array<i64: 1, 1>", "pad = array<i64: 0, 0, 0, 0>"]
    if _QUANTIZATION in op.entries:
        entries.append(f"{_QUANTIZATION} = {op.written(_QUANTIZATION).code}")
    type_ = TensorType(sums, result.element_type)
    attributes = f"{{{', '.join(entries)}, stride = array<i64: 1, 1>}}"
    conv = cursor.define("conv", f"tosa.conv2d {names} {attributes} : ({types}) -> {type_}")
    yield from op.with_operand_replaced(0, Operand(conv, str(type_)))
    yield from op.with_operand_replaced(1, op.shape_for(result))
    yield from op.without_operands_after(1)
    yield from op.with_entries(without=[_QUANTIZATION])
