"""Reads the text form of an expression, which `expr.lark` defines."""

from __future__ import annotations

import os
import re
from typing import Any, NamedTuple

from irtext.core.values.nodes import MAX_NESTING, TOO_DEEP
from irtext.diagnostics import Error, Source
from irtext.dtype import DataType
from irtext.expr import types
from irtext.expr.base import Constant, SymbolScope, SymbolVar, Var
from irtext.expr.control import Call, Cast, IfThenElse, Let, signature_of
from irtext.expr.expression import Expr
from irtext.expr.leaves import as_expr, as_pair
from irtext.expr.memory import (
    Address,
    Dereference,
    Reference,
    TensorElement,
    TensorSlice,
    TensorStore,
)
from irtext.expr.operators import BINARY_NODES, UNARY_NODES
from irtext.expr.printer import KEYWORDS
from irtext.expr.types import ExprType
from irtext.syntax.cursor import STRING, Cursor, Token
from irtext.syntax.grammars.grammar import Grammar

Term = Expr | bool | int | float
"""An expression, or a bare number that has yet to get its type."""

_MAX_DIGITS = 400
_MIRRORED = {">": "<", ">=": "<="}
_NAMED_NUMBERS = {"true": True, "false": False, "inf": float("inf"), "nan": float("nan")}
_NO_OPERAND = "^expected an operand"
_NO_TYPE = "^expected a type"
_RULES_WITH_A_TYPE = """
    declaration symbol_declaration cast pointer_type array_type function_type _types
    tensor_parameters
"""
_RULES_WITH_AN_EXPR = """
    definition primary _exprs cast address deref ref guarded_read write guarded_write
"""

_GRAMMAR = Grammar(
    os.path.join(os.path.dirname(__file__), "expr.lark"),
    ("definition",),
    {
        "definition definition": "^expected '(' and the variables, as in (n: int64) -> n + 1",
        "definition ->": "expected '->' after the variables",
        "definition": "expected a variable or ')'",
        "_parameters parameter": "^expected a variable",
        "_parameters ,": "expected ',' or ')' after a variable's type",
        "declaration :": "expected ':' and the variable's type",
        "symbol_declaration :": "expected ':' and the variable's type",
        "binding declaration": "^expected a variable",
        "binding in": "expected 'in' after the value of a 'let'",
        "arm :": "expected ':' between the branches; a nested '?' needs parentheses",
        **{
            f"{rule} {symbol}": _NO_OPERAND
            for rule, symbols in {
                "binary": "both comparison bit_or bit_xor bit_and shift sum product prefixed",
                "unary": "postfixed",
                "binding": "choice",
                "let": "choice",
                "if_then_else": "either",
                "arm": "either",
                "_axes": "axis",
                "_extents": "extent",
            }.items()
            for symbol in symbols.split()
        },
        **{f"{rule} type": _NO_TYPE for rule in _RULES_WITH_A_TYPE.split()},
        **{f"{rule} expr": _NO_OPERAND for rule in _RULES_WITH_AN_EXPR.split()},
        "function_type": "expected the parameters and the result, as in func(int8) -> bool",
        "symbol_declaration NAME": "^expected the symbol's name",
        "items": "expected ',' or the closing bracket",
        "subscript": "expected ',' or ']' after an index",
    },
)


class Definition(NamedTuple):
    parameters: tuple[Var, ...]
    body: Expr


def parse(text: str, scope: SymbolScope | None = None) -> Expr:
    """The expression that `to_text` wrote, with new variables. Symbols are taken from `scope`."""
    return read_definition(Source(text), scope).body


def read_definition(source: Source, scope: SymbolScope | None = None) -> Definition:
    cursor = Cursor(source)
    _check_brackets(cursor)
    definition: Definition = _GRAMMAR.parse(cursor, "definition", _Builder(cursor, scope))
    if not cursor.at_end:
        is_chained = cursor.at(("<", ">", "==", "!="))
        hint = "comparisons do not chain: join them with '&&'" if is_chained else None
        raise cursor.error("expected an operator or the end", cursor.pos, hint=hint)
    return definition


def _check_brackets(cursor: Cursor) -> None:
    """Limits the nesting, and refuses `//`, which the cursor would skip as a comment."""
    for found in re.finditer(rf"{STRING}|[][()]|//|\"", cursor.text):
        if found[0] == "//":
            raise cursor.error("unexpected '//'", found.start(), hint="'/' divides integers too")
        if found[0] == '"':
            raise cursor.error("expected '\"' in string literal", found.start())
        if found[0] in "([":
            cursor.pos = found.start()
            cursor.descend()
            if cursor.depth > MAX_NESTING:
                raise cursor.error(TOO_DEEP)
        elif found[0] in ")]":
            cursor.depth -= 1
    cursor.move_to(0)


class _Binding(NamedTuple):
    spelling: str
    var: Var
    value: Expr
    shadowed: Var | None


class _Span(NamedTuple):
    start: Expr | None
    end: Expr | None


def _optional(term: Term | None) -> Expr | None:
    return None if term is None else as_expr(term)


def _given(items: tuple[Any, ...]) -> list[Any]:
    """The items of a list, for which lark gives one None if it is empty."""
    return [item for item in items if item is not None]


class _Builder:
    """The reductions of `expr.lark`. Variables are looked up by how they are spelled."""

    def __init__(self, cursor: Cursor, symbols: SymbolScope | None) -> None:
        self._cursor = cursor
        self._symbols = symbols
        self._visible: dict[str, Var | None] = {}

    def definition(self, _: int, *children: Any) -> Definition:
        return Definition(tuple(_given(children[:-1])), as_expr(children[-1]))

    def parameter(self, _: int, declaration: tuple[str, Var]) -> Var:
        spelling, var = declaration
        if self._visible.setdefault(spelling, var) is not var:
            raise Error(f"the variable {spelling} is declared twice")
        return var

    def declaration(self, _: int, name: Token, type_: ExprType) -> tuple[str, Var]:
        return name[1], Var(self._hint(name), type_)

    def symbol_declaration(self, _: int, name: Token, type_: ExprType) -> tuple[str, Var]:
        if self._symbols and "$" not in name[1]:
            return name[1], self._symbols.symbol_var(self._hint(name), type_)
        return name[1], SymbolVar(self._hint(name), type_)

    def _hint(self, name: Token) -> str:
        if name[1] in KEYWORDS:
            raise Error(f"{name[1]} is a keyword", hint=f"write '{name[1]}', with the quotes")
        return name[1].partition("$")[0].strip("'")

    def binding(self, _: int, declaration: tuple[str, Var], value: Term) -> _Binding:
        spelling, var = declaration
        binding = _Binding(spelling, var, as_expr(value, var.type), self._visible.get(spelling))
        self._visible[spelling] = var
        return binding

    def let(self, _: int, *children: Any) -> Expr:
        body = as_expr(children[-1])
        for binding in reversed(children[:-1]):
            body = Let(binding.var, binding.value, body)
            self._visible[binding.spelling] = binding.shadowed
        return body

    def arm(self, _: int, condition: Term, value: Term) -> tuple[Expr, Term]:
        return as_expr(condition), value

    def if_then_else(self, _: int, *children: Any) -> Term:
        otherwise: Term = children[-1]
        for condition, value in reversed(children[:-1]):
            otherwise = IfThenElse(condition, *as_pair(value, otherwise))
        return otherwise

    def binary(self, _: int, a: Term, operator: Token, b: Term) -> Expr:
        symbol = operator[1]
        if symbol in _MIRRORED:
            symbol, a, b = _MIRRORED[symbol], b, a
        try:
            return BINARY_NODES[symbol](*as_pair(a, b))
        except Error as error:
            raise error.placed(self._cursor.source, operator.start()) from None

    def unary(self, _: int, operator: Token, a: Term) -> Term:
        if operator[1] == "-" and not isinstance(a, Expr | bool):
            return -a
        return UNARY_NODES[operator[1]](as_expr(a))

    def span(self, _: int, start: Term | None, end: Term | None) -> _Span:
        return _Span(_optional(start), _optional(end))

    def subscript(self, _: int, base: Term, *children: Any) -> Expr:
        axes = _given(children)
        if not any(isinstance(axis, _Span) for axis in axes):
            return TensorElement(as_expr(base), map(as_expr, axes))
        rows = [(None, *x) if isinstance(x, _Span) else (as_expr(x), None, None) for x in axes]
        return TensorSlice(as_expr(base), *zip(*rows, strict=True))

    def number(self, _: int, literal: Token) -> int | float:
        if len(literal[1]) > _MAX_DIGITS:
            raise Error(f"a number has at most {_MAX_DIGITS} digits")
        return int(literal[1]) if literal[1].isdigit() else float(literal[1])

    def named_number(self, _: int, name: Token) -> bool | float:
        return _NAMED_NUMBERS[name[1]]

    def string(self, offset: int, literal: Token) -> Expr:
        return as_expr(self._cursor.string_value(literal[1], offset))

    def variable(self, _: int, name: Token) -> Var:
        var = self._visible.get(name[1])
        if var is None:
            raise Error(
                f"use of undeclared variable {name[1]}",
                hint=f"declare it in front, as in ({name[1]}: int64) ->",
            )
        return var

    def call_or_constant(self, offset: int, name: Token, arguments: list[Term]) -> Expr:
        callee = self._visible.get(name[1])
        if callee is not None:
            parameters = signature_of(callee, len(arguments)).parameters
            return Call(callee, map(as_expr, arguments, parameters))
        try:
            dtype = DataType(name[1])
        except Error:
            raise Error(f"{name[1]} is neither a declared function nor a data type") from None
        return self.constant(offset, dtype, arguments)

    def constant(self, _: int, type_: ExprType, numbers: list[Any]) -> Constant:
        element = type_.dtype if isinstance(type_, types.TensorType) else type_
        dtype = element if isinstance(element, DataType) else types.INT64
        kinds = (bool,) if dtype.is_bool else (int,) if types.is_integer(dtype) else (int, float)
        if any(type(number) not in kinds for number in numbers):
            raise Error(
                f"a constant lists plain {dtype.element_of()} values",
                hint="cast(type, value) converts anything else",
            )
        if dtype.is_complex:
            numbers = [_complex(parts, dtype) for parts in _groups(numbers, 2)]
        is_splat = element is type_ and len(numbers) == 1
        if dtype.is_vector and not is_splat:
            numbers = _groups(numbers, abs(dtype.lanes))
        if element is type_ and len(numbers) != 1:
            raise Error(f"expected one {type_} value, not {len(numbers)}")
        return Constant(numbers[0] if element is type_ else tuple(numbers), type_)

    def cast(self, _: int, type_: ExprType, value: Term) -> Expr:
        return Cast(as_expr(value), type_)

    def address(self, _: int, value: Term) -> Expr:
        return Address(as_expr(value))

    def deref(self, _: int, value: Term) -> Expr:
        return Dereference(as_expr(value))

    def ref(self, _: int, value: Term) -> Expr:
        return Reference(as_expr(value))

    def guarded_read(self, _: int, base: Term, indices: list[Term]) -> Expr:
        return TensorElement(as_expr(base), map(as_expr, indices), protected=True)

    def write(
        self, _: int, base: Term, indices: list[Term], value: Term, protected: bool = False
    ) -> Expr:
        tensor = as_expr(base)
        stored = as_expr(value, types.axes_of(tensor.type)[1])
        return TensorStore(tensor, map(as_expr, indices), stored, protected)

    def guarded_write(self, offset: int, base: Term, indices: list[Term], value: Term) -> Expr:
        return self.write(offset, base, indices, value, protected=True)

    def items(self, _: int, *children: Any) -> list[Any]:
        return _given(children)

    def data_type(self, _: int, name: Token) -> ExprType:
        return DataType(name[1])

    def pointer_type(self, _: int, base: ExprType) -> ExprType:
        return types.PointerType(base)

    def tensor_pointer_type(self, _: int, tensor: types.TensorType) -> ExprType:
        return types.TensorPointerType(tensor)

    def array_type(self, offset: int, base: ExprType, size: Token) -> ExprType:
        return types.ArrayType(base, _whole(self.number(offset, size)))

    def function_type(self, _: int, *children: Any) -> ExprType:
        return types.FunctionType(_given(children[:-1]), children[-1])

    def string_type(self, _: int) -> ExprType:
        return types.StringType()

    def unknown_extent(self, _: int) -> str:
        return "?"

    def tensor_parameters(
        self, _: int, dtype: DataType, shape: list[Any], layout: list[Term] | None
    ) -> ExprType:
        sizes = [x if isinstance(x, Expr) else None if x == "?" else _whole(x) for x in shape]
        return types.TensorType(dtype, sizes, None if layout is None else map(_whole, layout))


def _whole(term: Term) -> int:
    if type(term) is not int:
        raise Error(f"expected a whole number, not {term}")
    return term


def _groups(numbers: list[Any], size: int) -> list[Any]:
    if len(numbers) % size:
        raise Error(f"expected {size} numbers for each value, but there are {len(numbers)}")
    return [tuple(numbers[start : start + size]) for start in range(0, len(numbers), size)]


def _complex(parts: tuple[float, float], dtype: DataType) -> complex:
    return complex(*(Constant(part, dtype.element_of()).value.real for part in parts))
