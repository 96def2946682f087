"""The dialect, and the two ways in which its ops write a map's operands."""

from __future__ import annotations

from collections.abc import Sequence

from irtext.core.tree.operations import Value
from irtext.core.values.affine import AffineDim, AffineExpr, AffineMap, AffineSymbol, IntegerSet
from irtext.core.values.types import index
from irtext.dialects.common.clauses import resolve_early
from irtext.syntax.formats.ops import FormatDialect
from irtext.syntax.printing.printer import Printer
from irtext.syntax.reading.affine import read_affine_expr_of_values
from irtext.syntax.reading.reader import Reader
from irtext.syntax.reading.scopes import Use

dialect = FormatDialect("affine")


def read_inputs(reader: Reader) -> tuple[list[Use], list[Use]]:
    """`(%dim, ...)[%symbol, ...]`, in which the symbols may be left out."""
    dims = reader.delimited("()", reader.use)
    return dims, reader.delimited("[]", reader.use) if reader.at("[") else []


def resolved(reader: Reader, indices: list[Use]) -> list[Use]:
    resolve_early(reader, indices, [index] * len(indices))
    return indices


def read_inputs_of(reader: Reader, function: AffineMap | IntegerSet, offset: int) -> list[Use]:
    """As many dimensions and symbols as a loop bound or a condition takes."""
    dims, symbols = read_inputs(reader)
    noun = "affine map" if isinstance(function, AffineMap) else "integer set"
    for kind, uses, count in (
        ("dim", dims, function.dim_count),
        ("symbol", symbols, function.symbol_count),
    ):
        if len(uses) != count:
            raise reader.error(f"{kind} operand count and {noun} {kind} count must match", offset)
    return resolved(reader, dims + symbols)


def print_applied(
    printer: Printer, function: AffineMap | IntegerSet, inputs: Sequence[Value]
) -> str:
    """`#map(%dim)[%symbol]`."""
    dims, symbols = inputs[: function.dim_count], inputs[function.dim_count :]
    text = f"{printer.text(function)}({printer.values(dims)})"
    return f"{text}[{printer.values(symbols)}]" if symbols else text


def value_key(use: Use) -> tuple[str, str]:
    """Equal for two mentions of one value: `%x` is `%x#0`."""
    return use[2], (use[3] or "").lstrip("0")


class InlineInputs:
    """Reads expressions such as `%i + symbol(%n)`, numbering each value where it first appears."""

    def __init__(self, reader: Reader) -> None:
        self._reader = reader
        self._variables: dict[tuple[str, str], AffineExpr] = {}
        self.dims: list[Use] = []
        self.symbols: list[Use] = []

    def expr(self) -> AffineExpr:
        reader = self._reader
        if reader.at("%"):  # most subscripts are one value, which needs no grammar
            start, use = reader.pos, reader.use()
            if reader.at((",", "]", ")")):
                return self._variable(use, is_symbol=False)
            reader.pos = start
        return read_affine_expr_of_values(
            reader, lambda is_symbol: self._variable(reader.use(), is_symbol)
        )

    def _variable(self, use: Use, is_symbol: bool) -> AffineExpr:
        key = value_key(use)
        if key not in self._variables:
            uses, kind = (self.symbols, AffineSymbol) if is_symbol else (self.dims, AffineDim)
            self._variables[key] = kind(len(uses))
            uses.append(use)
        return self._variables[key]


def read_subscripts(reader: Reader) -> tuple[AffineMap, list[Use]]:
    """`[%i + 1, symbol(%n)]`, as a map and its operands."""
    inputs = InlineInputs(reader)
    results = reader.delimited("[]", inputs.expr, "in affine map")
    return AffineMap(len(inputs.dims), len(inputs.symbols), results), inputs.dims + inputs.symbols


def print_map_results(printer: Printer, map_: AffineMap, inputs: Sequence[Value]) -> list[str]:
    """Each result of the map, with the operands written into it."""
    names = [printer.value(each) for each in inputs]
    symbols = [f"symbol({name})" for name in names[map_.dim_count :]]
    return [result.render(names.__getitem__, symbols.__getitem__) for result in map_.results]


def print_access(printer: Printer, memref: Value, map_: AffineMap, inputs: Sequence[Value]) -> str:
    """`%buffer[%i + 1, symbol(%n)]`."""
    return f"{printer.value(memref)}[{', '.join(print_map_results(printer, map_, inputs))}]"
