"""How a convolution's dimensions and window are written."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from irtext.core.declarations.definition import Directive
from irtext.core.declarations.dialect_values import DialectAttribute
from irtext.core.values.elements import DenseArrayAttr, DenseElementsAttr
from irtext.core.values.nodes import Attribute
from irtext.core.values.spelling import Speller
from irtext.core.values.types import TensorType, i1, i64
from irtext.dialects.stablehlo.attributes import Dims, dims, read_fields
from irtext.dialects.stablehlo.base import dialect
from irtext.syntax.formats.declaring import declare, parameter
from irtext.syntax.formats.parameters import BOOLEAN, list_of
from irtext.syntax.reading.values import ValueReader

_LETTERS = ("bf", "io", "bf")


@declare(dialect, "conv", format="`<` `raw` struct(params) `>`")
class ConvolutionDimensionsAttr(DialectAttribute):
    """`#stablehlo.conv<[b, 0, 1, f]x[0, 1, i, o]->[b, 0, 1, f]>`."""

    input_batch_dimension: int = parameter(int, default=0)
    input_feature_dimension: int = parameter(int, default=0)
    input_spatial_dimensions: Dims = dims()
    kernel_input_feature_dimension: int = parameter(int, default=0)
    kernel_output_feature_dimension: int = parameter(int, default=0)
    kernel_spatial_dimensions: Dims = dims()
    output_batch_dimension: int = parameter(int, default=0)
    output_feature_dimension: int = parameter(int, default=0)
    output_spatial_dimensions: Dims = dims()

    @property
    def orders(self) -> tuple[Dims, Dims, Dims]:
        """Of the input, the kernel and the output: the two lettered dimensions, then the rest."""
        input_ = self.input_batch_dimension, self.input_feature_dimension
        kernel = self.kernel_input_feature_dimension, self.kernel_output_feature_dimension
        output = self.output_batch_dimension, self.output_feature_dimension
        return (
            input_ + self.input_spatial_dimensions,
            kernel + self.kernel_spatial_dimensions,
            output + self.output_spatial_dimensions,
        )

    @classmethod
    def read(cls, reader: ValueReader) -> ConvolutionDimensionsAttr:
        reader.expect("<")
        if reader.accept_keyword("raw"):
            return cls(**read_fields(reader, cls))
        found = _read_dimensions(reader)
        reader.expect(">")
        return found

    def spell_parameters(self, speller: Speller) -> str:
        if all(sorted(order) == list(range(len(order))) for order in self.orders):
            return f"<{_print_dimensions(speller, self)}>"
        return DialectAttribute.spell_parameters(self, speller)


def _labels(letters: str, count: int) -> list[str | int]:
    return [*letters, *range(count - len(letters))]


def _read_order(reader: ValueReader, letters: str) -> list[Any]:
    start = reader.pos
    found = reader.delimited("[]", lambda: reader.optional_keyword() or reader.integer())
    expected = _labels(letters, len(found))
    if set(found) != set(expected):
        raise reader.error(f"expected each of {', '.join(map(str, expected))} once", start)
    first, second, *spatial = map(found.index, expected)
    return [first, second, spatial]


def _read_dimensions(reader: ValueReader) -> ConvolutionDimensionsAttr:
    input_ = _read_order(reader, _LETTERS[0])
    reader.expect_keyword("x")
    kernel = _read_order(reader, _LETTERS[1])
    reader.expect("->")
    return ConvolutionDimensionsAttr(*input_, *kernel, *_read_order(reader, _LETTERS[2]))


def _print_dimensions(speller: Speller, layout: ConvolutionDimensionsAttr) -> str:
    def spell(order: Dims, letters: str) -> str:
        labels = dict(zip(order, _labels(letters, len(order)), strict=True))
        return ", ".join(str(labels[position]) for position in sorted(labels))

    return "[{}]x[{}]->[{}]".format(*map(spell, layout.orders, _LETTERS))


_CLAUSES = ("stride", "pad", "lhs_dilate", "rhs_dilate", "reverse")
_FLAGS = list_of(BOOLEAN, "[]")


def _read_ends(reader: ValueReader) -> Sequence[int]:
    start, ends = reader.pos, reader.delimited("[]", reader.integer)
    if len(ends) != 2:
        message = f"Expected array with 2 elements, got {len(ends)} elements instead"
        raise reader.error(message, start)
    return ends


def _read_clause(reader: ValueReader, name: str) -> Attribute:
    if name == "pad":
        pairs = reader.delimited("[]", lambda: _read_ends(reader))
        ends = [end for pair in pairs for end in pair]
        return DenseElementsAttr.of(TensorType((len(pairs), 2), i64), ends)
    if name == "reverse" and (flags := _FLAGS.read(reader)) is not None:
        return DenseArrayAttr(i1, [*map(int, flags)])
    return DenseArrayAttr(i64, reader.delimited("[]", reader.integer))


def _read_window(reader: ValueReader) -> list[Attribute | None]:
    found: dict[str, Attribute] = {}
    while name := reader.peek_keyword():
        if name not in _CLAUSES or name in found:
            raise reader.error(f"Unexpected keyword {name}", hint=", ".join(_CLAUSES))
        reader.keyword()
        reader.expect("=")
        found[name] = _read_clause(reader, name)
        if not reader.accept(","):
            break
    return [*map(found.get, _CLAUSES)]


def _print_window(speller: Speller, *clauses: DenseArrayAttr | DenseElementsAttr | None) -> str:
    def spell(clause: DenseArrayAttr | DenseElementsAttr) -> str:
        if isinstance(clause, DenseArrayAttr):
            return clause.spell_parameters(speller)
        ends = list(clause.values)
        return str([ends[at : at + 2] for at in range(0, len(ends), 2)])

    present = zip(_CLAUSES, clauses, strict=True)
    return ", ".join(f"{name} = {spell(each)}" for name, each in present if each is not None)


dialect.directives["ConvolutionDimensions"] = Directive(_read_dimensions, _print_dimensions)
dialect.directives["Window"] = Directive(_read_window, _print_window)
