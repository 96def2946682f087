"""The elements of an op's format that stand for its operands and for the types of its values."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from itertools import chain, islice
from typing import Any, TypeVar

from irtext.core.declarations.constraints import Arity
from irtext.core.declarations.definition import OpDefinition
from irtext.core.declarations.dialect_values import DialectType
from irtext.core.tree.operations import Operation, Value
from irtext.core.values.elements import DenseArrayAttr
from irtext.core.values.nodes import Type
from irtext.core.values.types import FunctionType, i32
from irtext.diagnostics import Error
from irtext.syntax.cursor import compiled
from irtext.syntax.formats.elements import Argument, Element, Spacing
from irtext.syntax.formats.parameters import read_short
from irtext.syntax.printing.printer import Printer
from irtext.syntax.reading.draft import Draft
from irtext.syntax.reading.reader import Reader

T = TypeVar("T")

ALL_OPERANDS, ALL_RESULTS = "all operands", "all results"
"""Where a draft keeps what was read for several groups, until `Distribution` shares it out."""

_RESULTS = r"%[^\s:,]++(?::[0-9]++)?(?:, %[^\s:,]++(?::[0-9]++)?)* = "


class ValueGroup:
    """Some of an op's operands or results: one declared name, or all of them."""

    def __init__(self, definition: OpDefinition, name: str) -> None:
        constraint = definition.operands.get(name) or definition.results.get(name)
        self.name = name
        self.kinds = constraint.kinds if constraint else (Type,)
        self.arity = constraint.arity if constraint else Arity.VARIADIC
        self.sizes = constraint.group_sizes if constraint else None
        whole = name == ALL_OPERANDS, slice(None)
        self._are_operands, span = definition.spans.get(name, whole)
        self._span: slice | None = span if isinstance(span, slice) else None

    def of(self, op: Operation) -> list[Value]:
        if self._span is None:  # it depends on the op
            return op.values(self.name)
        return (op.operand_list if self._are_operands else op.results)[self._span]

    def shaped(self, items: Sequence[T], attributes: dict[str, Any]) -> Any:
        """As a directive gets them: one, one or None, a list, or a list of lists."""
        if self.sizes:
            return split(items, attributes[self.sizes].items)
        if self.arity is Arity.VARIADIC:
            return list(items)
        return items[0] if items else None

    def flattened(self, shaped: Any) -> Sequence[Any]:
        if self.sizes:
            return list(chain.from_iterable(shaped))
        return shaped if self.arity is Arity.VARIADIC else (shaped,)


def split(items: Sequence[T], sizes: Sequence[int]) -> list[list[T]]:
    rest = iter(items)
    return [list(islice(rest, size)) for size in sizes]


def _read_lists(reader: Reader, item: Callable[[], T]) -> list[list[T]]:
    """`(a, b), (), (c)`."""
    return reader.separated(lambda: reader.delimited("()", item)) if reader.at("(") else []


def _at_results_of_next_op(reader: Reader) -> bool:
    """mlir-opt takes them for an operand, and so cannot read back a bare `vector.print`."""
    text, start = reader.text, reader.pos
    return (
        bool(compiled(_RESULTS).match(text, start)) and "\n" in text[reader.previous_end() : start]
    )


class Operands(Argument):
    def __init__(self, group: ValueGroup) -> None:
        self.group = group

    def parse(self, reader: Reader, draft: Draft) -> None:
        group = self.group
        if group.arity is Arity.ONE:
            draft.operands[group.name] = (reader.use(),)
        elif group.sizes:
            self.store(draft, _read_lists(reader, reader.use))
        elif group.arity is Arity.VARIADIC:
            draft.operands[group.name] = reader.uses()
        else:  # as in mlir-opt, it may be absent even after the keyword or comma of its group
            use = reader.optional_use()
            draft.operands[group.name] = (use,) if use else ()

    def parse_if_next(self, reader: Reader, draft: Draft) -> bool:
        is_next = reader.text.startswith("(" if self.group.sizes else "%", reader.pos)
        if is_next and self.group.arity is Arity.OPTIONAL and _at_results_of_next_op(reader):
            return False
        if is_next:
            self.parse(reader, draft)
        return is_next

    def is_present(self, op: Operation) -> bool:
        return bool(self.value_in(op))

    def print(self, printer: Printer, op: Operation) -> str:
        if self.group.sizes:
            return self.space + ", ".join(f"({printer.values(v)})" for v in self.value_in(op))
        return self.space + printer.values(self.group.of(op))

    def value_in(self, op: Operation) -> Any:
        return self.group.shaped(self.group.of(op), op.attribute_dict)

    def read_so_far(self, draft: Draft) -> Any:
        return self.group.shaped(draft.operands.get(self.group.name, ()), draft.attributes)

    def store(self, draft: Draft, value: Any) -> None:
        draft.operands[self.group.name] = self.group.flattened(value)
        if self.group.sizes:
            draft.attributes[self.group.sizes] = DenseArrayAttr(i32, [*map(len, value)])


class Types(Argument):
    def __init__(self, group: ValueGroup) -> None:
        self.group = group
        self.is_qualified = False
        kind = group.kinds[0]
        has_short_form = len(group.kinds) == 1 and getattr(kind, "has_syntax", False)
        self._short_kind = kind if has_short_form and issubclass(kind, DialectType) else None

    def parse(self, reader: Reader, draft: Draft) -> None:
        group = self.group
        types: Sequence[Type]
        if group.arity is Arity.ONE:
            short = None if self.is_qualified else self._short_kind
            types = (read_short(reader, short) if short else reader.type_of_kind(*group.kinds),)
        elif group.sizes:
            types = group.flattened(_read_lists(reader, reader.type))
        elif group.arity is Arity.OPTIONAL:
            found = reader.optional_type()
            types = [found] if found else []
        else:
            types = self._read_list(reader, draft)
        draft.types[group.name] = types

    def _read_list(self, reader: Reader, draft: Draft) -> list[Type]:
        """mlir-opt prints an empty list as nothing, which it cannot always read back."""
        return [] if reader.at(")") else reader.types()

    def parse_if_next(self, reader: Reader, draft: Draft) -> bool:
        return reader.at_type() and super().parse_if_next(reader, draft)

    def is_present(self, op: Operation) -> bool:
        return bool(self.group.of(op))

    def print(self, printer: Printer, op: Operation) -> str:
        group = self.group
        if group.sizes:
            return self.space + ", ".join(f"({printer.joined(t)})" for t in self.value_in(op))
        if self._short_kind and group.arity is Arity.ONE and not self.is_qualified:
            return self.space + op.type(group.name, self._short_kind).spell_short(printer)
        return self.space + printer.types_of(group.of(op))

    def value_in(self, op: Operation) -> Any:
        return self.group.shaped([value.type for value in self.group.of(op)], op.attribute_dict)

    def read_so_far(self, draft: Draft) -> Any:
        return self.group.shaped(draft.types.get(self.group.name, ()), draft.attributes)

    def store(self, draft: Draft, value: Any) -> None:
        draft.types[self.group.name] = self.group.flattened(value)


class FunctionalType(Element):
    def __init__(self, inputs: ValueGroup, results: ValueGroup) -> None:
        self.inputs = inputs
        self.results = results

    def parse(self, reader: Reader, draft: Draft) -> None:
        signature = reader.type_of_kind(FunctionType)
        for group, types in ((self.inputs, signature.inputs), (self.results, signature.results)):
            if group.arity is Arity.ONE and len(types) != 1:
                raise Error(f"{len(types)} present, but expected 1")
            draft.types[group.name] = types

    def print(self, printer: Printer, op: Operation) -> str:
        inputs = [value.type for value in self.inputs.of(op)]
        return self.space + printer.signature(inputs, [value.type for value in self.results.of(op)])


class Distribution(Element):
    """Ends a format that names all operands or results at once, and files them by group."""

    def __init__(self, definition: OpDefinition) -> None:
        self.definition = definition

    def lay_out(self, spacing: Spacing) -> None:
        pass

    def print(self, printer: Printer, op: Operation) -> str:
        return ""

    def parse(self, reader: Reader, draft: Draft) -> None:
        definition = self.definition
        if (uses := draft.operands.pop(ALL_OPERANDS, None)) is not None:
            draft.operands.update(definition.operand_groups.share_out(uses, draft.attributes))
        if (types := draft.types.pop(ALL_OPERANDS, None)) is not None:
            sizes = [len(draft.operands.get(name, ())) for name in definition.operands]
            if len(types) != sum(sizes):
                raise Error(
                    "number of operands and types do not match: "
                    f"got {sum(sizes)} operands and {len(types)} types"
                )
            draft.types.update(zip(definition.operands, split(types, sizes), strict=True))
        if (types := draft.types.pop(ALL_RESULTS, None)) is not None:
            draft.types.update(definition.result_groups.share_out(types, draft.attributes))
