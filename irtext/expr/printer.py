"""Writes expressions: briefly for `str`, and exactly for the text form of `expr.lark`."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import Any, TypeAlias

from irtext.core.values.nodes import MAX_NESTING
from irtext.core.values.spelling import quoted
from irtext.diagnostics import Error
from irtext.dtype import DataType
from irtext.expr import arithmetic, types
from irtext.expr.base import Constant, SymbolVar, Var, as_parameters, check_operands
from irtext.expr.control import Call, Cast, IfThenElse, Let
from irtext.expr.expression import Expr
from irtext.expr.leaves import literal_type
from irtext.expr.memory import (
    Address,
    Dereference,
    Reference,
    TensorElement,
    TensorSlice,
    TensorStore,
)
from irtext.expr.operators import PRECEDENCE, BinaryExpr, Comparison, UnaryExpr
from irtext.expr.types import ExprType, Extent
from irtext.expr.walk import bottom_up, declared_vars

_WORDS = """
    address array cast deref false func guarded_read guarded_write in inf let nan ptr ref string
    symbol tensor tensor_ptr true write
"""
KEYWORDS = frozenset(_WORDS.split())
MAX_NODES = 2_000_000
_SUMMARY_NODES = 200

_LET, _CHOICE = 0, 1
_LEVELS = {cls.symbol: level for level, row in enumerate(PRECEDENCE, _CHOICE + 1) for cls in row}
_PREFIX = max(_LEVELS.values()) + 1
_POSTFIX = _PREFIX + 1
_INDIRECTIONS: dict[type, str] = {Address: "address", Dereference: "deref", Reference: "ref"}

_Pieces: TypeAlias = "Iterator[str | _Pieces]"


def to_text(expr: Expr, parameters: Iterable[Var] = ()) -> str:
    """The text form, such as `(n: int64) -> (n + 31) / 32`, which `parse` reads back exactly.

    It declares `parameters`, used or not, and then any other free variables in order of use.
    """
    check_operands(expr)
    _check_size(expr)
    printer = _Printer(exact=True)
    return printer.joined(printer.definition(declared_vars(expr, as_parameters(parameters)), expr))


def display(expr: Expr) -> str:
    """The text with each operator in parentheses, and without the types."""
    _check_size(expr)
    printer = _Printer(exact=False)
    return printer.joined(printer.expr(expr))


def display_type(type_: ExprType) -> str:
    printer = _Printer(exact=False)
    return printer.joined(printer.type(type_))


def summary(expr: Expr) -> str:
    """What `repr` gives."""
    size = _written_size(expr)
    text = display(expr) if size <= _SUMMARY_NODES else f"of over {_SUMMARY_NODES} nodes"
    return f"<{type(expr).__name__} {text}: {expr.type}>"


def _written_size(root: Expr) -> int:
    sizes: dict[Expr, int] = {}
    for node in bottom_up(root):
        sizes[node] = min(1 + sum(sizes[each] for each in node.operands), MAX_NODES + 1)
    return sizes[root]


def _check_size(expr: Expr) -> None:
    """Text repeats what the nodes share, so a small expression can have a vast text."""
    if _written_size(expr) > MAX_NODES:
        raise Error(
            f"the expression's text would have over {MAX_NODES} nodes",
            hint="name its shared parts with Let",
        )


class _Printer:
    """Its methods yield text, or further generators in place of recursive calls."""

    def __init__(self, *, exact: bool) -> None:
        self._exact = exact
        self._names: dict[Var, str | None] = {}
        self._uses: dict[str | None, int] = {}
        self._nesting = 0

    def joined(self, pieces: _Pieces) -> str:
        texts, stack = [], [pieces]
        while stack:
            piece = next(stack[-1], None)
            if piece is None:
                stack.pop()
            elif isinstance(piece, str):
                texts.append(piece)
            else:
                stack.append(piece)
        return "".join(texts)

    def definition(self, variables: list[Var], body: Expr) -> _Pieces:
        yield self._listed("()", map(self._declaration, variables))
        yield " -> "
        yield self.expr(body)

    def _listed(self, brackets: str, items: Iterable[str | _Pieces]) -> _Pieces:
        self._nesting += 1
        if self._exact and self._nesting > MAX_NESTING:
            raise Error(
                f"nesting is deeper than the limit of {MAX_NESTING} levels",
                hint="name the inner parts with Let",
            )
        yield brackets[0]
        for position, item in enumerate(items):
            yield ", " if position else ""
            yield item
        yield brackets[1]
        self._nesting -= 1

    def _applied(self, name: str, *items: str | _Pieces) -> _Pieces:
        yield name
        yield self._listed("()", items)

    def _new_name(self, var: Var) -> str:
        count = self._uses.get(var.hint, 0)
        self._uses[var.hint] = count + 1
        if var.hint is None:
            return f"${count}"
        stem = f"'{var.hint}'" if self._exact and _needs_quotes(var.hint) else var.hint
        return f"{stem}${count}" if count else stem

    def _declaration(self, var: Var, value: Expr | None = None) -> _Pieces:
        name = self._new_name(var)
        yield f"symbol {name}" if self._exact and isinstance(var, SymbolVar) else name
        if self._exact:
            yield ": "
            yield self.type(var.type)
        if value is not None:
            yield " = "
            yield self.expr(value, _CHOICE, var.type)
        self._names[var] = name

    def type(self, type_: ExprType) -> _Pieces:
        if isinstance(type_, DataType):
            yield str(type_)
        elif isinstance(type_, types.PointerType):
            yield from ("ptr<", self.type(type_.base), ">")
        elif isinstance(type_, types.ArrayType):
            yield from ("array<", self.type(type_.base), f", {type_.size}>")
        elif isinstance(type_, types.FunctionType):
            yield self._applied("func", *map(self.type, type_.parameters))
            yield from (" -> ", self.type(type_.result))
        elif tensor := types.tensor_of(type_):
            yield f"{'tensor' if tensor is type_ else 'tensor_ptr'}<{tensor.dtype}, "
            yield self._listed("[]", map(self._extent, tensor.shape))
            if tensor.layout:
                yield from (", ", self._listed("[]", map(str, tensor.layout)))
            yield ">"
        else:
            yield "string"

    def _extent(self, size: Extent) -> str | _Pieces:
        if isinstance(size, Expr):
            return self.expr(size)
        return "?" if size is None else str(size)

    def expr(self, node: Expr, floor: int = _LET, partner: ExprType | None = None) -> _Pieces:
        """`floor` is the loosest level that may stand here without parentheses.

        A number is written bare if it would get its type back beside a `partner` of that type.
        """
        if isinstance(node, Var):
            name = self._names[node] = self._names.get(node) or self._new_name(node)
            yield name
        elif isinstance(node, Constant):
            yield self._constant(node, partner)
        else:
            level = _level_of(node)
            is_grouped = level < floor or (not self._exact and _LET < level < _POSTFIX)
            pieces = self._compound(node, level)
            yield self._listed("()", [pieces]) if is_grouped else pieces

    def _compound(self, node: Expr, level: int) -> _Pieces:
        if isinstance(node, BinaryExpr):
            left_floor = level + isinstance(node, Comparison)
            yield self._pair(node.a, left_floor, f" {node.symbol} ", node.b, level + 1)
        elif isinstance(node, UnaryExpr):
            # `-5` is a number and `~-5` two prefixes, so a number here spells out its type.
            is_number = self._exact and isinstance(node.a, Constant) and node.type != types.BOOL
            yield node.symbol
            yield self._typed(node.a) if is_number else self.expr(node.a, _POSTFIX)
        elif isinstance(node, IfThenElse):
            yield from (self.expr(node.cond, _CHOICE + 1), " ? ")
            yield self._pair(node.then_expr, _CHOICE + 1, " : ", node.else_expr, _CHOICE)
        elif isinstance(node, Let):
            outer_name = self._names.get(node.var)
            yield from ("let ", self._declaration(node.var, node.value), " in ")
            yield self.expr(node.body)
            self._names[node.var] = outer_name
        elif isinstance(node, Cast):
            yield self._applied("cast", self.type(node.type), self.expr(node.expr))
        elif isinstance(node, Call):
            yield self.expr(node.func_var)
            yield self._listed("()", (self.expr(arg, partner=arg.type) for arg in node.args))
        elif isinstance(node, TensorElement | TensorStore):
            yield self._access(node)
        elif isinstance(node, TensorSlice):
            yield self.expr(node.base, _POSTFIX)
            yield self._listed("[]", (self._axis(*axis) for axis in node.axes))
        else:
            yield self._applied(_INDIRECTIONS[type(node)], *map(self.expr, node.operands))

    def _pair(self, a: Expr, a_floor: int, between: str, b: Expr, b_floor: int) -> _Pieces:
        if isinstance(a, Constant) and isinstance(b, Constant) and self._exact:
            # Two bare numbers get the default types; otherwise the first spells out its own.
            if _is_bare(a, None) and _is_bare(b, None):
                yield from (self.expr(a), between, self.expr(b))
            else:
                yield from (self._typed(a), between, self.expr(b, partner=a.type))
        else:
            yield from (self.expr(a, a_floor, b.type), between, self.expr(b, b_floor, a.type))

    def _access(self, node: TensorElement | TensorStore) -> _Pieces:
        indices = self._listed("[]", map(self.expr, node.indices))
        if isinstance(node, TensorStore):
            name = "guarded_write" if node.protected else "write"
            value = self.expr(node.value, partner=node.value.type)
            yield self._applied(name, self.expr(node.base), indices, value)
        elif node.protected:
            yield self._applied("guarded_read", self.expr(node.base), indices)
        else:
            yield from (self.expr(node.base, _POSTFIX), indices)

    def _axis(self, index: Expr | None, start: Expr | None, end: Expr | None) -> _Pieces:
        if index is not None:
            yield self.expr(index)
        else:
            bounds = ["" if each is None else self.expr(each, _CHOICE + 1) for each in (start, end)]
            yield from (bounds[0], ":", bounds[1])

    def _constant(self, node: Constant, partner: ExprType | None) -> str | _Pieces:
        if _is_bare(node, partner) or (not self._exact and _is_real(node)):
            return next(_literals(node.value, node.type))
        return self._typed(node)

    def _typed(self, node: Any) -> _Pieces:
        if node.is_string:
            yield quoted(node.value)
            return
        element = node.type.dtype if node.is_tensor else node.type
        is_vector = isinstance(node.type, DataType) and node.type.is_vector
        value = node.value[0] if is_vector and arithmetic.is_splat(node.value) else node.value
        yield self.type(node.type)
        yield self._listed("()", _literals(value, element))


def _level_of(node: Expr) -> int:
    if isinstance(node, BinaryExpr):
        return _LEVELS[node.symbol]
    if isinstance(node, IfThenElse | Let):
        return _LET if isinstance(node, Let) else _CHOICE
    return _PREFIX if isinstance(node, UnaryExpr) else _POSTFIX


def _needs_quotes(hint: str) -> bool:
    with suppress(Error):
        if str(DataType(hint)) == hint:
            return True
    return hint in KEYWORDS or not re.fullmatch(r"[A-Za-z_][A-Za-z0-9_.]*", hint)


def _is_real(node: Constant) -> bool:
    return node.is_scalar and not isinstance(node.value, complex)


def _is_bare(node: Constant, partner: ExprType | None) -> bool:
    return _is_real(node) and literal_type(node.value, partner) == node.type


def _literals(value: Any, dtype: Any) -> Iterator[str]:
    """The numbers of a constant: elements in row-major order, then lanes, then complex parts."""
    if isinstance(value, tuple | complex):
        for part in value if isinstance(value, tuple) else (value.real, value.imag):
            yield from _literals(part, dtype)
    elif isinstance(value, float):
        yield _shortest(value, dtype.element_of())
    else:
        yield str(value).lower()


def _shortest(value: float, dtype: DataType) -> str:
    """The fewest digits that round to this value of the type."""
    for digits in range(17):
        candidate = float(f"{value:.{digits}e}")
        # A format that saturates would give its largest value for any larger number.
        is_in_range = abs(candidate) <= arithmetic.format_of(dtype).largest or digits > 3
        if is_in_range and arithmetic.literal(candidate, dtype).real == value:
            return repr(candidate)
    return repr(value)
