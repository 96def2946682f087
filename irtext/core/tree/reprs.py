"""The `repr` of each part of a tree. None walks the tree, and each works on a broken one."""

from __future__ import annotations

from collections.abc import Iterable
from itertools import islice

from irtext.core.interfaces import Trait
from irtext.core.tree.operations import Block, Operation, Region, Value
from irtext.core.tree.symbols import symbol_name
from irtext.core.values.brief import brief, shortened
from irtext.core.values.custom_syntax import UNKNOWN_TYPE
from irtext.core.values.nodes import Node
from irtext.core.values.spelling import bare_or_quoted
from irtext.diagnostics import counted

_MOST_LISTED = 4
_WIDTH = 120


def of_operation(op: Operation) -> str:
    blocks = [block for region in op.regions for block in region.blocks]
    text, attributes = _title(op), op.attribute_dict
    if "function_type" in attributes:
        text += f" : {_spelled(attributes['function_type'])}"
    elif op.has_trait(Trait.CONSTANT) and "value" in attributes:
        text += f" {_spelled(attributes['value'])}"
    elif op.operand_list or op.results:
        results = _types(op.results) if len(op.results) == 1 else f"({_types(op.results)})"
        text += f" : ({_types(op.operand_list)}) -> {results}"
    if blocks:
        text += f", {counted(sum(len(block.operations) for block in blocks), 'op')}"
    if blocks and op.has_trait(Trait.SYMBOL_TABLE):
        symbols = _listed(filter(None, map(_symbol, blocks[0].operations)))
        text += f": {symbols}" if symbols else ""
    return f"<Operation {text}>"


def of_value(value: Value) -> str:
    owner = value.owner
    if isinstance(owner, Operation):
        number = _number(value, owner.results) if len(owner.results) > 1 else ""
        origin = f"result{number} of {_title(owner)}"
    else:
        origin = f"argument{_number(value, owner.arguments)} of {_place_of(owner) or 'a block'}"
    return f"<Value {_spelled(value.type)}, {origin}>"


def of_block(block: Block) -> str:
    label = f"^bb{_number(block, block.parent.blocks).strip()}" if block.parent else "^bb"
    arguments = f"({_types(block.arguments)})" if block.arguments else ""
    holder = f" of {_title(block.parent_op)}" if block.parent_op else ""
    return f"<Block {label}{arguments}{holder}, {counted(len(block.operations), 'op')}>"


def of_region(region: Region) -> str:
    op = region.parent
    place = f"{_number(region, op.regions)} of {_title(op)}" if op else ""
    count = sum(len(block.operations) for block in region.blocks)
    return f"<Region{place}, {counted(len(region.blocks), 'block')}, {counted(count, 'op')}>"


def _place_of(block: Block) -> str | None:
    if not (block.parent and block.parent_op):
        return None
    number = _number(block, block.parent.blocks).strip()
    return ("" if number == "0" else f"^bb{number} of ") + _title(block.parent_op)


def _title(op: Operation) -> str:
    return f"{op.name} {_symbol(op)}".rstrip()


def _symbol(op: Operation) -> str:
    name = symbol_name(op)
    return "" if name is None else f"@{bare_or_quoted(shortened(name, _WIDTH))}"


def _number(part: object, among: Iterable[object]) -> str:
    return next((f" {number}" for number, each in enumerate(among) if each is part), "")


def _spelled(value: object) -> str:
    return "?" if value is UNKNOWN_TYPE or not isinstance(value, Node) else brief(value, _WIDTH)


def _types(values: Iterable[Value]) -> str:
    return _listed(_spelled(getattr(each, "type", None)) for each in values)


def _listed(texts: Iterable[str]) -> str:
    first = list(islice(texts, _MOST_LISTED + 1))
    return ", ".join([*first[:_MOST_LISTED], *["..." for _ in first[_MOST_LISTED:]]])
