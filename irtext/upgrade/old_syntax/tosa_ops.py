"""Reads and edits an op of the form `%a, %b {attributes} : (types) -> types`, or a generic one."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from irtext.core.declarations.counterparts import as_builtin
from irtext.core.values.attributes import ArrayAttr, IntegerAttr
from irtext.core.values.elements import DenseArrayAttr, DenseElementsAttr
from irtext.core.values.nodes import Attribute, Type
from irtext.core.values.types import IntegerType, ShapedType, Signedness, TensorType, index
from irtext.diagnostics import Error
from irtext.syntax.edits import Edit
from irtext.upgrade.old_syntax.cursor import RuleCursor
from irtext.upgrade.old_syntax.fragments import Fragment, Unfamiliar, only

_CONSTANTS = ("tosa.const", "arith.constant")
_LONGEST_LIST = 64


class Operand(NamedTuple):
    """A value and its type, as text."""

    name: str
    type: str


class TosaOp:
    """The op at a rule's cursor."""

    def __init__(self, cursor: RuleCursor) -> None:
        self.cursor = cursor
        if cursor.op.is_generic:
            self.dictionaries = cursor.dictionaries()
            self.operands, self.types, self.results = cursor.generic_signature()
        else:
            self.operands = [cursor.operand()] if cursor.at("%") else []
            while cursor.accept(","):
                self.operands.append(cursor.operand())
            self.dictionaries = [cursor.bracketed("{}")] if cursor.at("{") else []
            cursor.take(":")
            self.types, self.results = cursor.function_type(len(self.operands))
        self.entries = cursor.entries_in(self.dictionaries)

    def operand(self, position: int) -> Operand:
        return Operand(self.operands[position].text, self.types[position].text)

    def tensor(self, position: int) -> TensorType:
        """The type of an operand, which must have a rank."""
        if position >= len(self.types):
            raise Unfamiliar
        return self.cursor.value(self.types[position], TensorType)

    def element(self, position: int | None = None) -> Type:
        """That of an operand, or else of the result."""
        if position is not None and position >= len(self.types):
            raise Unfamiliar
        written = only(self.results) if position is None else self.types[position]
        return self.cursor.value(written, ShapedType).element_type

    def stored_element(self, position: int | None = None) -> Type:
        """The same, where a quantized type counts as the integer that it is stored in."""
        return as_builtin(self.element(position))

    def written(self, key: str) -> Fragment:
        if key not in self.entries:
            raise Unfamiliar
        return self.cursor.value_of(self.entries[key])

    def integer(self, key: str) -> int:
        return self.cursor.value(self.written(key), IntegerAttr).value

    def integers(self, key: str) -> list[int]:
        match self.cursor.value(self.written(key), Attribute):
            case DenseArrayAttr(values=values) if all(isinstance(each, int) for each in values):
                return list(values)
            case ArrayAttr(items=items) if all(isinstance(each, IntegerAttr) for each in items):
                return [each.value for each in items if isinstance(each, IntegerAttr)]
        raise Unfamiliar

    def constant_integers(self, position: int) -> list[int]:
        """The elements of an operand that today's op needs as a constant."""
        source = self.cursor.source_of(self.operands[position])
        attributes = source.operation.attributes if source and source.name in _CONSTANTS else {}
        value = attributes.get("values") or attributes.get("value")
        if not (
            isinstance(value, DenseElementsAttr)
            and isinstance(value.type.element_type, IntegerType)
            and len(value.values) <= _LONGEST_LIST
        ):
            raise Error(f"today's op needs {self.operands[position].text} to be a constant")
        return list(value.values)

    # New ops

    def new_constant(self, stem: str, element: Type, values: Sequence[float]) -> Operand:
        if isinstance(element, IntegerType):
            low, high = range_of(element)
            if not all(low <= each <= high for each in values):
                raise Error(f"its {stem} does not fit the type {element}")
        value = DenseElementsAttr.of(TensorType([len(values)], element), values)
        op = f'"tosa.const"() <{{values = {value}}}> : () -> {value.type}'
        return Operand(self.cursor.define(stem, op), str(value.type))

    def new_shape(self, stem: str, sizes: Sequence[int]) -> Operand:
        value = DenseElementsAttr.of(TensorType([len(sizes)], index), sizes)
        type_ = f"!tosa.shape<{len(sizes)}>"
        op = f"tosa.const_shape {{values = {value}}} : () -> {type_}"
        return Operand(self.cursor.define(stem, op), type_)

    def new_op(self, stem: str, name: str, operands: Sequence[Operand], result: Type) -> Operand:
        names, types = (", ".join(each) for each in zip(*operands, strict=True))
        op = f"{name} {names} : ({types}) -> {result}"
        return Operand(self.cursor.define(stem, op), str(result))

    def shape_for(self, type_: TensorType) -> Operand:
        """What makes a `tosa.reshape` give this type."""
        if type_.shape.count(None) > 1:
            raise Error("it needs a tosa.reshape, which cannot keep two dynamic sizes")
        return self.new_shape("shape", [-1 if size is None else size for size in type_.shape])

    def reshaped(self, position: int, shape: Sequence[int | None]) -> Operand:
        type_ = TensorType(shape, self.element(position))
        operands = [self.operand(position), self.shape_for(type_)]
        return self.new_op("reshaped", "tosa.reshape", operands, type_)

    # Edits

    def with_operands(self, *operands: Operand) -> Iterator[Edit]:
        if not self.operands:
            raise Unfamiliar
        yield self.operands[-1].followed_by("".join(f", {each.name}" for each in operands))
        yield self.types[-1].followed_by("".join(f", {each.type}" for each in operands))

    def with_operand_replaced(self, position: int, operand: Operand) -> Iterator[Edit]:
        yield self.operands[position].becomes(operand.name)
        yield self.types[position].becomes(operand.type)

    def without_operands_after(self, position: int) -> Iterator[Edit]:
        for fragments in (self.operands, self.types):
            yield Edit(fragments[position].end, fragments[-1].end, "")

    def without_constant(self, position: int) -> Iterator[Edit]:
        """Erase the op that defines an operand, if nothing else uses that."""
        source = self.cursor.source_of(self.operands[position])
        if source and [len(self.cursor.uses_of(each)) for each in source.results] == [1]:
            yield self.cursor.erased(source)

    def with_entries(self, *entries: str, without: Sequence[str] = ()) -> Iterator[Edit]:
        added = ", ".join(entries)
        for dictionary in self.dictionaries:
            if self.cursor.entries_in([dictionary]).keys() & set(without):
                edit = self.cursor.without_entries(dictionary, *without)
                if added:
                    text = ", ".join(filter(None, [edit.text, added]))
                    edit, added = (
                        Edit(dictionary.items[0].start, dictionary.items[-1].end, text),
                        "",
                    )
                yield edit
        if added and self.dictionaries:
            yield self.dictionaries[0].appended(added)
        elif added and self.cursor.op.is_generic:
            yield self.cursor.with_entry(added)
        elif added:
            yield self.operands[-1].followed_by(f" {{{added}}}")

    def mode(self, key: str, case: str) -> str:
        kind = "resize_mode" if key == "mode" else key
        return f"#tosa.{kind}<{case}>" if self.cursor.op.is_generic else case


def range_of(type_: IntegerType) -> tuple[int, int]:
    """TOSA takes a signless integer as signed."""
    low = 0 if is_unsigned(type_) else -(1 << type_.width >> 1)
    return low, low + (1 << type_.width) - 1


def is_unsigned(type_: Type) -> bool:
    return isinstance(type_, IntegerType) and type_.signedness is Signedness.UNSIGNED
