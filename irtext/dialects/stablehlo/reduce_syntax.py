"""The custom form of `stablehlo.reduce`, which only names a body that is one commutative op."""

from __future__ import annotations

from irtext.core.tree.operations import Block, Operation, Region, Value
from irtext.core.values.elements import DenseArrayAttr
from irtext.core.values.nodes import Type
from irtext.core.values.types import FunctionType, element_type_of, i64
from irtext.dialects.stablehlo.base import RETURN, dialect
from irtext.dialects.stablehlo.elementwise import COMMUTATIVE
from irtext.dialects.stablehlo.parts import numbers
from irtext.dialects.stablehlo.shapes import scalar
from irtext.syntax.printing.printer import Printer
from irtext.syntax.reading.draft import Draft
from irtext.syntax.reading.reader import Argument, Reader
from irtext.syntax.reading.scopes import Use

_APPLICABLE = [f"{dialect.name}.{name}" for name in COMMUTATIVE]


def _read_input(reader: Reader) -> tuple[Use, Use]:
    reader.expect("(")
    input_ = reader.use()
    reader.expect_keyword("init")
    reader.expect(":")
    initial = reader.use()
    reader.expect(")")
    return input_, initial


def parse_reduce(reader: Reader, draft: Draft) -> None:
    start, pairs = reader.pos, reader.separated(lambda: _read_input(reader))
    draft.operands["inputs"], draft.operands["init_values"] = zip(*pairs, strict=True)
    applied = reader.keyword() if reader.accept_keyword("applies") else None
    if applied and applied not in _APPLICABLE:
        message = "expected the inner-op to be a commutative binary-op from the stablehlo dialect"
        raise reader.error(message, start, hint=", ".join(_APPLICABLE))
    reader.expect_keyword("across")
    reader.expect_keyword("dimensions")
    reader.expect("=")
    draft.attributes["dimensions"] = DenseArrayAttr(i64, reader.delimited("[]", reader.integer))
    reader.merge_dictionary(draft)
    reader.expect(":")
    signature = reader.type_of_kind(FunctionType)
    types, count = signature.inputs, len(pairs)
    if len(types) != 2 * count:
        raise reader.error(f"{2 * count} operands present, but expected {len(types)}", start)
    draft.types.update(inputs=types[:count], init_values=types[count:], results=signature.results)
    body = _implied_body(reader, draft, applied, types[0]) if applied else _read_reducer(reader)
    draft.regions["body"] = [body]


def _implied_body(reader: Reader, draft: Draft, name: str, input_: Type) -> Region:
    type_ = scalar(element_type_of(input_))
    block = Block([type_, type_])
    step = Operation(name, block.arguments, [type_], definition=dialect.ops[name])
    end = Operation(RETURN, step.results, definition=dialect.ops[RETURN])
    for op in (step, end):
        block.append(draft.implied(reader, op))
    for argument in block.arguments:
        argument.origin = draft.offset
    trailer = reader.pos
    holders: list[Operation | Value] = [*block.arguments, step, end]
    for holder in holders:  # all have the location that follows the op
        reader.locate_by_trailer(holder)
        reader.pos = trailer
    return Region([block])


def _read_reducer(reader: Reader) -> Region:
    reader.expect_keyword("reducer")
    firsts: list[Argument] = []
    seconds: list[Argument] = []
    while reader.accept("("):
        firsts.append(reader.argument())
        reader.expect(",")
        seconds.append(reader.argument())
        reader.expect(")")
    return reader.region(firsts + seconds)


def _applied_by(op: Operation) -> str | None:
    """The name of the body's one op, if that says all there is to say about the body."""
    if len(op.body.operations) != 2:
        return None
    step, end = op.body.operations
    is_plain = step.name in _APPLICABLE and not step.attributes and not end.attributes
    is_wired = step.operands == op.body.arguments and end.operands == step.results
    types = {*step.operand_types, *step.result_types}
    is_typed = types == {scalar(element_type_of(op.operands[0].type))}
    return step.name if is_plain and is_wired and is_typed else None


def _paired(values: list[Value]) -> list[tuple[Value, Value]]:
    half = len(values) // 2
    return list(zip(values[:half], values[half:], strict=True))


def print_reduce(printer: Printer, op: Operation) -> str:
    name, applied = printer.value, _applied_by(op)
    text = ", ".join(f"({name(each)} init: {name(first)})" for each, first in _paired(op.operands))
    text += f" applies {applied}" if applied else ""
    text += f" across dimensions = {list(numbers(op, 'dimensions'))}"
    text += printer.dictionary(op, ["dimensions"])
    text += f" : {printer.signature(op.operand_types, op.result_types)}"
    if applied:
        return text
    text += f"{printer.newline} reducer"
    for first, second in _paired(op.body.arguments):
        text += f"({printer.argument(first)}, {printer.argument(second)}) "
    return f"{text} {printer.region(op.regions[0], entry_arguments=False)}"
