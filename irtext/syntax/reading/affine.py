"""Reads affine maps, integer sets and lone affine expressions."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from irtext.core.values.affine import AffineMap, IntegerSet
from irtext.core.values.affine_expr import (
    MAX_CONSTANT,
    MUL,
    AffineConstant,
    AffineDim,
    AffineExpr,
    AffineKind,
    AffineSymbol,
    combine,
)
from irtext.diagnostics import Diagnostic, Error
from irtext.syntax.cursor import Cursor, Token
from irtext.syntax.grammars.grammar import Grammar

Lookup = Callable[[str], AffineExpr | None]
Identify = Callable[[bool], AffineExpr]
_Constraint = tuple[AffineExpr, bool]

_DIVISIONS = ("floordiv", "ceildiv", "mod")
_NO_COMPARISON = "^expected '== affine-expr' or '>= affine-expr' at end of affine constraint"

_GRAMMAR = Grammar(
    "affine.lark",
    ("affine_map", "affine_set", "map", "sum"),
    {
        "affine_map <": "expected '<' in affine map",
        "affine_map >": "expected '>' in affine map",
        "affine_map": "expected '(' in dimensional identifier list",
        "affine_set <": "expected '<' in integer set",
        "affine_set >": "expected '>' in integer set",
        "affine_set": "expected '(' in dimensional identifier list",
        "dims _dim_list": "expected bare identifier",
        "_dim_list dim": "expected bare identifier",
        "_dim_list ,": "expected ')' in dimensional identifier list",
        "symbols _symbol_list": "expected bare identifier",
        "_symbol_list symbol": "expected bare identifier",
        "_symbol_list ,": "expected ']' in symbol list",
        "map ->": "expected '->' or ':'",
        "map results": "expected '(' in affine map range",
        "set constraints": "expected '(' in integer set constraint list",
        "_result_list ,": "expected ')' in affine map range",
        "_constraint_list ,": "expected ')' in integer set constraint list",
        **{f"{rule} =": _NO_COMPARISON for rule in ("at_least", "at_most", "equal")},
        "group )": "expected ')'",
        "group_symbol (": "expected '(' at start of SSA symbol",
        "group_symbol )": "expected ')' at end of SSA symbol",
    },
)


def read_affine_attribute(cursor: Cursor) -> AffineMap | IntegerSet:
    """`affine_map<...>` or `affine_set<...>`, with the cursor on the keyword."""
    start = "affine_set" if cursor.at("affine_set") else "affine_map"
    attribute: AffineMap | IntegerSet = _AttributeBuilder(cursor).read(start)
    return attribute


def read_bare_affine_map(cursor: Cursor) -> AffineMap:
    """`(i, j) -> (j, i)`, without `affine_map<>` around it."""
    bare: AffineMap = _AttributeBuilder(cursor).read("map")
    return bare


def read_affine_expr(cursor: Cursor, lookup: Lookup) -> AffineExpr:
    """An expression over names. `lookup` gives None for a name that is not declared."""
    expr: AffineExpr = _ExprBuilder(cursor, lookup).read("sum")
    return expr


def read_affine_expr_of_values(cursor: Cursor, identify: Identify) -> AffineExpr:
    """An expression such as `%i + symbol(%n)`.

    `identify(is_symbol)` is called with the cursor on each `%`, and takes that value.
    """
    expr: AffineExpr = _ExprBuilder(cursor, lambda _: None, identify).read("sum")
    return expr


class _ExprBuilder:
    def __init__(self, cursor: Cursor, lookup: Lookup, identify: Identify | None = None) -> None:
        self.cursor = cursor
        self.lookup = lookup
        self.identify = identify
        self.start = cursor.pos
        self.open_negations: list[int] = []

    def read(self, start: str) -> Any:
        try:
            return _GRAMMAR.parse(self.cursor, start, self)
        except Error as error:
            # mlir-opt adds this for each minus sign whose operand holds the fault.
            extra = Diagnostic("missing operand of negation", self.cursor.source, self.cursor.pos)
            raise Error([*error.diagnostics, *[extra] * len(self.open_negations)]) from None

    def read_dim_value(self) -> AffineExpr:
        """The last kind of operand to be tried, so it also says what is wrong if there is none."""
        if not self.cursor.at("%"):
            raise self._missing_operand()
        return self._value(is_symbol=False)

    def _missing_operand(self) -> Error:
        cursor, fault = self.cursor, self.cursor.pos
        for minus in reversed(self.open_negations):
            if cursor.previous_end() == minus + 1:
                cursor.pos = minus
        previous = cursor.text[cursor.previous_end() - 1] if cursor.pos != self.start else ","
        follows_directly, cursor.pos = cursor.pos == fault, fault
        if previous not in "(,=":
            return cursor.error("missing right operand of binary operator")
        if cursor.at(("+", "*")):
            return cursor.error("missing left operand of binary operator")
        if previous == "(" and follows_directly and cursor.at(")"):
            return cursor.error("no expression inside parentheses")
        return cursor.error("expected affine expression")

    def read_symbol_value(self) -> AffineExpr:
        return self._value(is_symbol=True)

    def _value(self, is_symbol: bool) -> AffineExpr:
        if self.identify is None:
            raise self.cursor.missing("unexpected ssa identifier")
        if not self.cursor.at("%"):
            raise self.cursor.missing("expected ssa identifier")
        return self.identify(is_symbol)

    def identifier(self, offset: int, name: Token) -> AffineExpr:
        expr = self.lookup(name[1])
        if expr is None:
            self.cursor.pos = offset
            raise self.cursor.error(
                "use of undeclared identifier", self.cursor.previous_end(), culprit=name.span(1)
            )
        return expr

    def constant(self, offset: int, digits: Token) -> AffineExpr:
        value = self.cursor.integer_value(digits[1], offset)
        if value > MAX_CONSTANT:
            self.cursor.pos = offset
            raise self.cursor.error("constant too large for index", offset, culprit=digits.span(1))
        return AffineConstant(value)

    def minus(self, offset: int) -> None:
        self.open_negations.append(offset)

    def negate(self, offset: int, minus: None, operand: AffineExpr) -> AffineExpr:
        self.open_negations.pop()
        return -operand

    def group(self, offset: int, inner: AffineExpr) -> AffineExpr:
        return inner

    group_symbol = group

    def add(self, offset: int, lhs: AffineExpr, rhs: AffineExpr) -> AffineExpr:
        return lhs + rhs

    def subtract(self, offset: int, lhs: AffineExpr, rhs: AffineExpr) -> AffineExpr:
        return lhs - rhs

    def operator(self, offset: int, word: Token) -> Token:
        return word

    def apply(self, offset: int, lhs: AffineExpr, word: Token, rhs: AffineExpr) -> AffineExpr:
        kind = AffineKind(word[1])
        if rhs.is_symbolic or (kind is MUL and lhs.is_symbolic):
            return combine(kind, lhs, rhs)
        what = "at least one of the multiply operands" if kind is MUL else None
        # In a chain of these operators, mlir-opt points at the one after the fault.
        is_chained = self.cursor.at("*") or self.cursor.peek_keyword() in _DIVISIONS
        raise self.cursor.error(
            f"non-affine expression: {what or f'right operand of {word[1]}'} "
            "has to be either a constant or symbolic",
            self.cursor.pos if is_chained else word.start(),
            culprit=word.span(1),
        )


class _AttributeBuilder(_ExprBuilder):
    def __init__(self, cursor: Cursor) -> None:
        self.names: dict[str, AffineExpr] = {}
        self.dim_count = 0
        super().__init__(cursor, self.names.get)

    def dim(self, offset: int, name: Token) -> None:
        self._declare(name, AffineDim(self.dim_count))
        self.dim_count += 1

    def symbol(self, offset: int, name: Token) -> None:
        self._declare(name, AffineSymbol(len(self.names) - self.dim_count))

    def _declare(self, name: Token, expr: AffineExpr) -> None:
        if name[1] in self.names:
            message = f"redefinition of identifier '{name[1]}'"
            raise self.cursor.error(message, name.start(), culprit=name.span(1))
        self.names[name[1]] = expr

    def _listed(self, offset: int, *items: object) -> tuple[object, ...]:
        return items

    dims = symbols = results = constraints = _listed

    def inputs(self, offset: int, *_: object) -> tuple[int, int]:
        return self.dim_count, len(self.names) - self.dim_count

    def at_least(self, offset: int, lhs: AffineExpr, rhs: AffineExpr) -> _Constraint:
        return lhs - rhs, False

    def at_most(self, offset: int, lhs: AffineExpr, rhs: AffineExpr) -> _Constraint:
        return rhs - lhs, False

    def equal(self, offset: int, lhs: AffineExpr, rhs: AffineExpr) -> _Constraint:
        return lhs - rhs, True

    def map(
        self, offset: int, inputs: tuple[int, int], results: tuple[AffineExpr, ...]
    ) -> AffineMap:
        self.body_offset = offset
        return AffineMap(*inputs, results)

    def set(
        self, offset: int, inputs: tuple[int, int], constraints: tuple[_Constraint, ...]
    ) -> IntegerSet:
        self.body_offset = offset
        exprs, equalities = zip(*constraints or [(AffineConstant(0), True)], strict=True)
        return IntegerSet(*inputs, exprs, equalities)

    def affine_map(self, offset: int, body: AffineMap | IntegerSet) -> AffineMap:
        if not isinstance(body, AffineMap):
            raise self._mix_up("AffineMap, but got IntegerSet", "a map has '->' here, not ':'")
        return body

    def affine_set(self, offset: int, body: AffineMap | IntegerSet) -> IntegerSet:
        if not isinstance(body, IntegerSet):
            raise self._mix_up("IntegerSet, but got AffineMap", "a set has ':' here, not '->'")
        return body

    def _mix_up(self, kinds: str, hint: str) -> Error:
        return self.cursor.error(f"expected {kinds}", self.body_offset, hint=hint)
