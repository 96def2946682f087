"""The custom forms of `map`, `reduce`, `transpose` and `broadcast`."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from irtext.core.context.registry import find_dialect, find_op
from irtext.core.tree.operations import Block, Operation, Region, Value
from irtext.core.values.elements import DenseArrayAttr
from irtext.core.values.nodes import Attribute, Type
from irtext.core.values.types import TensorType, i64
from irtext.dialects.common.fastmath import FASTMATH
from irtext.dialects.linalg.loops import scalar_of
from irtext.dialects.linalg.structured import YIELD
from irtext.dialects.linalg.syntax import print_operands, read_operands
from irtext.syntax.printing.printer import Printer
from irtext.syntax.reading.draft import Draft
from irtext.syntax.reading.reader import Argument, Reader

PayloadOperands = Callable[[list[Value]], Sequence[Value]]
"""Which of the body's arguments the op in a short form such as `{ arith.addf }` takes."""


def _read_head(reader: Reader, draft: Draft) -> list[Type]:
    """Read the operands, the op's list of dimensions if it has one, and its other attributes."""
    types = read_operands(reader, draft)
    definition = draft.definition
    _, outputs = definition.operands
    draft.types["result"] = [t for t in draft.types[outputs] if isinstance(t, TensorType)]
    for name in definition.attributes:
        reader.expect_keyword(name)
        reader.expect("=")
        draft.attributes[name] = DenseArrayAttr(i64, reader.delimited("[]", reader.integer))
    reader.merge_dictionary(draft)
    return types


def print_head(printer: Printer, op: Operation) -> str:
    assert op.definition
    text = print_operands(printer, op)
    for name in op.definition.attributes:
        text += f" {name} = {op.attribute(name, DenseArrayAttr).spell_parameters(printer)} "
    return text + printer.dictionary(op, op.definition.attributes)


def parse_copying(reader: Reader, draft: Draft) -> None:
    _read_head(reader, draft)


def imply_copying(op: Operation) -> None:
    """The body yields the input's element."""
    if not op.regions[0].blocks:
        body = op.regions[0].append(Block(map(scalar_of, op.operand_types)))
        terminator = body.append(Operation(YIELD, body.arguments[:1]))
        terminator.source, terminator.offset = op.source, op.offset


def only_copies(op: Operation) -> bool:
    """Whether the body is the one that `parse_copying` implies."""
    first = op.body.operations[0]
    return first.name == YIELD and first.operands == op.body.arguments[:1] and not first.attributes


def parse_with_body(payload_operands: PayloadOperands, reader: Reader, draft: Draft) -> None:
    (region,) = draft.definition.regions
    if not reader.accept("{"):
        _read_head(reader, draft)
        draft.regions[region] = [reader.region(reader.delimited("()", lambda: _argument(reader)))]
        return
    name = _read_payload_name(reader)
    attributes = reader.dictionary()
    reader.expect("}")
    body = Block(map(scalar_of, _read_head(reader, draft)))
    if body.arguments:
        operands = payload_operands(body.arguments)
        payload = Operation(name, operands, body.argument_types[-1:], attributes)
        body.append(draft.implied(reader, payload))
        body.append(draft.implied(reader, Operation(YIELD, payload.results)))
        draft.regions[region] = [Region([body])]


def _argument(reader: Reader) -> Argument:
    argument = reader.argument()
    reader.dictionary()  # mlir-opt reads an argument's attributes and drops them
    argument.location = argument.location or reader.trailing_location()
    return argument


def _read_payload_name(reader: Reader) -> str:
    start = reader.pos
    name = reader.optional_keyword()
    if name is None:
        raise reader.error("expected bare identifier or keyword")
    if find_op(name) is None:
        dialect = find_dialect(name.partition(".")[0])
        if (dialect and not dialect.partial) or not reader.allow_unregistered:
            raise reader.error(f"unregistered operation '{name}' found", start)
    return name


def print_with_body(payload_operands: PayloadOperands, printer: Printer, op: Operation) -> str:
    if payload := _payload(op.body, payload_operands):
        plain = ["fastmath"] if payload.attributes.get("fastmath") is FASTMATH() else []
        plain += _native_properties(payload)
        return f" {{ {payload.name}{printer.dictionary(payload, plain)} }}{print_head(printer, op)}"
    head, outer_newline = print_head(printer, op), printer.newline
    newline = printer.newline = outer_newline + "  "
    arguments = ", ".join(map(printer.argument, op.body.arguments))
    body = printer.region(op.regions[0], entry_arguments=False)
    printer.newline = outer_newline
    return f"{head}{newline}({arguments}) {body}"


def _native_properties(op: Operation) -> dict[str, Attribute | None]:
    """With their defaults. A dictionary has no place for them."""
    declared = op.definition.attributes if op.definition else {}
    return {name: each.default for name, each in declared.items() if each.is_native}


def _payload(body: Block, payload_operands: PayloadOperands) -> Operation | None:
    """The body's one op, if the short form says all there is to say about it."""
    if len(body.operations) != 2:
        return None
    payload, terminator = body.operations
    has_properties = payload.stated_properties is not None or any(
        payload.attributes.get(name) is not default
        for name, default in _native_properties(payload).items()
    )
    is_plain = not (payload.regions or has_properties or terminator.attributes)
    takes_arguments = payload.operands and payload.operands == payload_operands(body.arguments)
    is_yielded = len(payload.results) == 1 and terminator.operands == payload.results
    return payload if is_plain and takes_arguments and is_yielded else None
