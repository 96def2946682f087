"""Changes one op of a valid module and leaves the rest valid, which edits to text seldom do."""

from __future__ import annotations

from collections.abc import Callable
from random import Random

import irtext
from irtext.core.declarations.definition import OPERAND_SEGMENTS
from irtext.ir import Attribute, DenseArrayAttr, Operation, Region, Type, Value, i32
from irtext.syntax.printing.printer import print_operation


class Surgery:
    """`vary` turns the spelling of a type or an attribute into that of another."""

    def __init__(self, op: Operation, vary: Callable[[str, bool], str], random: Random) -> None:
        self._op, self._vary, self._random = op, vary, random

    def apply(self) -> None:
        """Raises `IndexError` if the op lacks the part, and `irtext.Error` for a bad spelling."""
        weights = {
            self._retype_values: 6,
            self._set_attribute: 6,
            self._drop_attribute: 1,
            self._resize_operands: 3,
            self._resize_results: 1,
            self._change_region: 3,
        }
        self._random.choices(list(weights), list(weights.values()))[0]()

    def _other_type(self, type_: Type) -> Type:
        return irtext.parse_type(self._vary(str(type_), True), allow_unregistered=True)

    def _fresh(self, type_: Type) -> Value:
        source = Operation("builtin.unrealized_conversion_cast", [], [type_])
        self._op.insert_before(source)
        return source.result

    def _retype_values(self) -> None:
        op = self._op
        arguments = [a for region in op.regions for b in region.blocks for a in b.arguments]
        values = [*op.operands, *op.results, *arguments]
        first = self._random.choice(values)
        old, new = first.type, self._other_type(first.type)
        share = self._random.choice([0, 0.5, 1])
        chosen = [
            each
            for each in values
            if each is first or (each.type is old and self._random.random() < share)
        ]
        for value in chosen:
            if value in op.operands:
                op.operands[op.operands.index(value)] = self._fresh(new)
            else:
                value.replace_uses_with(self._fresh(old))
                value.type = new

    def _set_attribute(self) -> None:
        op = self._op
        declared = list(op.definition.attributes) if op.definition else []
        name = self._random.choice([*op.attributes, *declared, *declared, "x.extra"])
        old: Attribute | str = op.attributes.get(name, "unit")
        text = self._vary(str(old), False)
        op.attributes[name] = irtext.parse_attribute(text, allow_unregistered=True)

    def _drop_attribute(self) -> None:
        del self._op.attributes[self._random.choice(list(self._op.attributes))]

    def _resize_operands(self) -> None:
        op = self._op
        segments = op.attributes.get(OPERAND_SEGMENTS)
        sizes = list(segments.items) if isinstance(segments, DenseArrayAttr) else []
        group = self._random.choice(range(len(sizes) or len(op.operands) + 1))
        place, change = sum(sizes[:group]) if sizes else group, self._random.choice([-1, 1])
        if change < 0:
            del op.operands[place]
        else:
            op.operands.insert(place, self._random.choice(op.operands))
        if sizes:
            sizes[group] += change
            op.attributes[OPERAND_SEGMENTS] = DenseArrayAttr(i32, sizes)

    def _resize_results(self) -> None:
        op = self._op
        if self._random.random() < 0.5:
            op.results.append(Value(self._random.choice([*op.results, *op.operands]).type, op))
        else:
            op.results[-1].replace_uses_with(self._fresh(op.results[-1].type))
            op.results.pop()

    def _change_region(self) -> None:
        region: Region = self._random.choice(self._op.regions)
        block = self._random.choice(region.blocks)
        match self._random.randrange(6):
            case 0:
                region.blocks.clear()
            case 1:
                block.add_argument(self._random.choice([*block.arguments, *self._op.operands]).type)
            case 2:
                block.arguments[-1].replace_uses_with(self._fresh(block.arguments[-1].type))
                block.arguments.pop()
            case 3:
                self._random.choice(block.operations).detach()
            case 4:
                block.operations[-1].name, block.operations[-1].definition = "x.end", None
            case _:
                Surgery(block.operations[-1], self._vary, self._random).apply()


def operate(text: str, focus: str, vary: Callable[[str, bool], str], random: Random) -> str | None:
    """The generic form after a change to an op named `focus`, or None if that did not work out."""
    try:
        module = irtext.parse(text, allow_unregistered=True)
        ops = [op for op in module.walk() if op.parent]
        op = random.choice([op for op in ops if op.name == focus] or ops)
        for _ in range(random.choice([1, 1, 2])):
            Surgery(op, vary, random).apply()
        for each in ops:
            each.signature = None  # the printer would take it for an op that it has seen
        return print_operation(module, generic=True)
    except Exception:  # a broken tree need not print; only text is under test
        return None
