"""Affine expressions. Their operators simplify exactly as much as MLIR's, since printing shows it.

A sum is a chain as deep as it is long, so nothing here recurses into operands.
"""

from __future__ import annotations

import operator
from collections.abc import Callable, Mapping, Sequence
from enum import Enum
from math import gcd
from typing import TYPE_CHECKING, TypeVar

from attrs import field, frozen

from irtext.core.values.fields import as_integer
from irtext.core.values.nodes import Node
from irtext.core.values.spelling import Speller, decimal
from irtext.diagnostics import Error

T = TypeVar("T")

MAX_CONSTANT = 2**63 - 1
"""The largest magnitude. MLIR can hold -2**63 too, but cannot read it back."""


class AffineKind(Enum):
    """A binary operator. The value is its spelling."""

    ADD = "+"
    MUL = "*"
    MOD = "mod"
    FLOORDIV = "floordiv"
    CEILDIV = "ceildiv"


ADD, MUL, MOD, FLOORDIV, CEILDIV = AffineKind


class AffineExpr(Node):
    """An expression over dimensions and symbols. Combine them with `+ - * // %` and `ceildiv`."""

    __slots__ = ()
    if TYPE_CHECKING:

        @property
        def is_symbolic(self) -> bool:
            """Whether no dimension occurs."""

        @property
        def is_pure_affine(self) -> bool:
            """Whether every product has a constant factor, and every divisor is a constant."""

        @property
        def known_divisor(self) -> int:
            """The largest number that plainly divides the value."""

    def count_levels(self) -> int:
        return 0

    def __add__(self, other: AffineExpr | int) -> AffineExpr:
        rhs = as_expr(other)
        return _simplified_sum(self, rhs) or _commuted(ADD, self, rhs)

    def __mul__(self, other: AffineExpr | int) -> AffineExpr:
        rhs = as_expr(other)
        return _simplified_product(self, rhs) or _commuted(MUL, self, rhs)

    def __floordiv__(self, other: AffineExpr | int) -> AffineExpr:
        return _floor_quotient(self, as_expr(other))

    def ceildiv(self, other: AffineExpr | int) -> AffineExpr:
        """The quotient, rounded up."""
        return _quotient(CEILDIV, self, as_expr(other))

    def __mod__(self, other: AffineExpr | int) -> AffineExpr:
        return _remainder(self, as_expr(other))

    def __neg__(self) -> AffineExpr:
        return self * -1

    def __sub__(self, other: AffineExpr | int) -> AffineExpr:
        return self + -other

    def __radd__(self, other: int) -> AffineExpr:
        return self + other

    def __rmul__(self, other: int) -> AffineExpr:
        return self * other

    def __rsub__(self, other: int) -> AffineExpr:
        return -self + other

    def __rfloordiv__(self, other: int) -> AffineExpr:
        return as_expr(other) // self

    def __rmod__(self, other: int) -> AffineExpr:
        return as_expr(other) % self

    def subexpressions(self) -> list[AffineExpr]:
        """Each distinct part, operands before their operator, ending with this expression."""
        done: dict[AffineExpr, None] = {}
        pending = [self]
        while pending:
            expr = pending[-1]
            if isinstance(expr, AffineBinary) and not (expr.lhs in done and expr.rhs in done):
                pending.append(expr.rhs if expr.lhs in done else expr.lhs)
            else:
                done[pending.pop()] = None
        return list(done)

    def substitute(
        self, dims: Sequence[AffineExpr | int] = (), symbols: Sequence[AffineExpr | int] = ()
    ) -> AffineExpr:
        """Replace dimensions and symbols by position. Those past the end of their list stay."""
        new: dict[AffineExpr, AffineExpr] = {}
        for expr in self.subexpressions():
            new[expr] = expr
            if isinstance(expr, AffineBinary):
                lhs, rhs = new[expr.lhs], new[expr.rhs]
                if lhs is not expr.lhs or rhs is not expr.rhs:
                    new[expr] = combine(expr.kind, lhs, rhs)
            elif isinstance(expr, AffineDim | AffineSymbol):
                replacements = dims if isinstance(expr, AffineDim) else symbols
                if expr.position < len(replacements):
                    new[expr] = as_expr(replacements[expr.position])
        return new[self]

    def evaluate(self, dims: Sequence[int] = (), symbols: Sequence[int] = ()) -> int:
        """The value at this point."""
        values: dict[AffineExpr, int] = {}
        for expr in self.subexpressions():
            if isinstance(expr, AffineBinary):
                lhs, rhs = values[expr.lhs], values[expr.rhs]
                if expr.kind not in (ADD, MUL) and rhs == 0:
                    raise Error(f"division by zero in '{expr}'")
                values[expr] = _ON_INTEGERS[expr.kind](lhs, rhs)
            elif isinstance(expr, AffineConstant):
                values[expr] = expr.value
            elif isinstance(expr, AffineDim | AffineSymbol):
                given = dims if isinstance(expr, AffineDim) else symbols
                if expr.position >= len(given):
                    raise Error(f"no value is given for '{expr}'")
                values[expr] = given[expr.position]
        return values[self]

    def render(
        self,
        dim_name: Callable[[int], str] = "d{}".format,
        symbol_name: Callable[[int], str] = "s{}".format,
    ) -> str:
        """The text, with each dimension and symbol named by a function of its position."""
        text: list[str] = []
        pending: list[AffineExpr | str] = [self]
        while pending:
            piece = pending.pop()
            if isinstance(piece, str):
                text.append(piece)
            elif isinstance(piece, AffineDim):
                text.append(dim_name(piece.position))
            elif isinstance(piece, AffineSymbol):
                text.append(symbol_name(piece.position))
            elif isinstance(piece, AffineConstant):
                text.append(str(piece.value))
            elif isinstance(piece, AffineBinary):
                pending += reversed(_pieces(piece))
        return "".join(text)

    def spell(self, speller: Speller) -> str:
        return self.render()


@frozen(eq=False, repr=False)
class _Variable(AffineExpr):
    position: int

    is_pure_affine = True
    known_divisor = 1

    def validate(self) -> None:
        if self.position < 0:
            raise Error(f"the position of a dimension or symbol is negative: {self.position}")


@frozen(eq=False, repr=False)
class AffineDim(_Variable):
    """`d0`."""

    is_symbolic = False


@frozen(eq=False, repr=False)
class AffineSymbol(_Variable):
    """`s0`."""

    is_symbolic = True


@frozen(eq=False, repr=False)
class AffineConstant(AffineExpr):
    """An integer in an affine expression."""

    value: int = field(converter=as_integer)

    is_symbolic = True
    is_pure_affine = True

    @property
    def known_divisor(self) -> int:
        return abs(self.value)

    def validate(self) -> None:
        if abs(self.value) > MAX_CONSTANT:
            raise Error(f"affine constant overflows 64 bits: {decimal(self.value)}")


@frozen(eq=False, repr=False)
class AffineBinary(AffineExpr):
    """`lhs kind rhs`, exactly as given. The operators of `AffineExpr` simplify first."""

    kind: AffineKind
    lhs: AffineExpr
    rhs: AffineExpr
    is_symbolic: bool = field(init=False)
    is_pure_affine: bool = field(init=False)
    known_divisor: int = field(init=False)

    @is_symbolic.default
    def _has_no_dimension(self) -> bool:
        return self.lhs.is_symbolic and self.rhs.is_symbolic

    @is_pure_affine.default
    def _is_pure(self) -> bool:
        constant = self.lhs if self.kind is MUL and _value(self.rhs) is None else self.rhs
        is_linear = self.kind is ADD or isinstance(constant, AffineConstant)
        return is_linear and self.lhs.is_pure_affine and self.rhs.is_pure_affine

    @known_divisor.default
    def _largest_known_divisor(self) -> int:
        left, right = self.lhs.known_divisor, self.rhs.known_divisor
        if self.kind is MUL:
            return left * right
        if self.kind is ADD or self.kind is MOD:
            return gcd(left, right)
        return left // right if _value(self.rhs) and left % right == 0 else 1


def as_expr(value: AffineExpr | int) -> AffineExpr:
    return value if isinstance(value, AffineExpr) else AffineConstant(value)


def combine(kind: AffineKind, lhs: AffineExpr, rhs: AffineExpr) -> AffineExpr:
    """`lhs kind rhs`, simplified."""
    return _ON_EXPRESSIONS[kind](lhs, rhs)


def split_constant(expr: AffineExpr, kind: AffineKind) -> tuple[AffineExpr, int] | None:
    """`(e, c)` if the expression is `e kind c` for a constant c."""
    if not isinstance(expr, AffineBinary) or expr.kind is not kind:
        return None
    return (expr.lhs, expr.rhs.value) if isinstance(expr.rhs, AffineConstant) else None


def _value(expr: AffineExpr) -> int | None:
    return expr.value if isinstance(expr, AffineConstant) else None


def _operands(expr: AffineExpr, kind: AffineKind) -> tuple[AffineExpr, AffineExpr] | None:
    return (expr.lhs, expr.rhs) if isinstance(expr, AffineBinary) and expr.kind is kind else None


def _folded(value: int) -> AffineExpr | None:
    """Two constants whose result would overflow stay as they are written."""
    return AffineConstant(value) if abs(value) <= MAX_CONSTANT else None


def _commuted(kind: AffineKind, lhs: AffineExpr, rhs: AffineExpr) -> AffineExpr:
    """Two bare variables go in order: dimensions before symbols, each by position."""
    if isinstance(lhs, _Variable) and isinstance(rhs, _Variable):
        lhs, rhs = sorted((lhs, rhs), key=lambda each: (each.is_symbolic, each.position))
    return AffineBinary(kind, lhs, rhs)


def _simplified_sum(lhs: AffineExpr, rhs: AffineExpr) -> AffineExpr | None:
    left, right = _value(lhs), _value(rhs)
    if left is not None and right is not None:
        return _folded(left + right)
    if left is not None or (lhs.is_symbolic and not rhs.is_symbolic):
        return rhs + lhs
    if right == 0:
        return lhs
    offset = split_constant(lhs, ADD)
    if offset and right is not None:
        return offset[0] + (offset[1] + right)
    first, first_factor = split_constant(lhs, MUL) or (lhs, 1)
    second, second_factor = split_constant(rhs, MUL) or (rhs, 1)
    if first is second:
        return first * (first_factor + second_factor)
    if offset:
        return offset[0] + rhs + offset[1]
    return _sum_as_remainder(lhs, rhs)


def _sum_as_remainder(lhs: AffineExpr, rhs: AffineExpr) -> AffineExpr | None:
    """`e - (e floordiv q) * q` is `e mod q`."""
    if not isinstance(rhs, AffineBinary):
        return None
    # As in MLIR, the first form is recognised whichever operator stands before the -1.
    if _value(rhs.rhs) == -1 and (product := _operands(rhs.lhs, MUL)):
        return lhs % product[1] if _operands(product[0], FLOORDIV) == (lhs, product[1]) else None
    quotient = _operands(rhs.lhs, FLOORDIV)
    if rhs.kind is not MUL or not quotient:
        return None
    divisor = _value(quotient[1]) or 0
    if divisor > 0 and quotient[0] is lhs and _value(rhs.rhs) == -divisor:
        return lhs % divisor
    terms = _operands(lhs, ADD)
    if terms and (last := _simplified_sum(terms[1], rhs)):
        return terms[0] + last
    return None


def _simplified_product(lhs: AffineExpr, rhs: AffineExpr) -> AffineExpr | None:
    left, right = _value(lhs), _value(rhs)
    if left is not None and right is not None:
        return _folded(left * right)
    if not lhs.is_symbolic and not rhs.is_symbolic:
        return None
    if left is not None or not rhs.is_symbolic:
        return rhs * lhs
    if right in (0, 1):
        return lhs if right else rhs
    if scaled := split_constant(lhs, MUL):
        inner, factor = scaled
        return inner * rhs * factor if right is None else inner * (factor * right)
    return None


def _quotient(kind: AffineKind, lhs: AffineExpr, rhs: AffineExpr) -> AffineExpr:
    if divisor := _value(rhs):
        if isinstance(lhs, AffineConstant):
            return AffineConstant(_ON_INTEGERS[kind](lhs.value, divisor))
        if divisor == 1:
            return lhs
        scaled = split_constant(lhs, MUL)
        if scaled and scaled[1] % divisor == 0:
            return scaled[0] * (scaled[1] // divisor)
    return AffineBinary(kind, lhs, rhs)


def _floor_quotient(lhs: AffineExpr, rhs: AffineExpr) -> AffineExpr:
    """A sum is divided term by term when the divisor divides either term."""
    divisor = _value(rhs) or 1
    quotients: list[AffineExpr] = []
    pending: list[AffineExpr | None] = [lhs]  # None: add the last two quotients
    while pending:
        expr = pending.pop()
        if expr is None:
            quotients[-2:] = [quotients[-2] + quotients[-1]]
            continue
        terms = _operands(expr, ADD) if divisor != 1 else None
        if terms and any(term.known_divisor % divisor == 0 for term in terms):
            pending += [None, terms[1], terms[0]]
        else:
            quotients.append(_quotient(FLOORDIV, expr, rhs))
    return quotients[0]


def _remainder(lhs: AffineExpr, rhs: AffineExpr) -> AffineExpr:
    modulus = _value(rhs) or 0
    while modulus > 0:
        if isinstance(lhs, AffineConstant):
            return AffineConstant(lhs.value % modulus)
        if lhs.known_divisor % modulus == 0:
            return AffineConstant(0)
        terms, earlier = _operands(lhs, ADD), split_constant(lhs, MOD)
        if terms and terms[0].known_divisor % modulus == 0:
            lhs = terms[1]
        elif terms and terms[1].known_divisor % modulus == 0:
            lhs = terms[0]
        elif earlier and earlier[1] > 0 and earlier[1] % modulus == 0:
            lhs = earlier[0]
        else:
            break
    return AffineBinary(MOD, lhs, rhs)


def _pieces(expr: AffineBinary) -> list[AffineExpr | str]:
    """One operator's text, with its operands still to be spelled."""
    lhs, rhs = expr.lhs, expr.rhs
    if expr.kind is MUL and _value(rhs) == -1:
        return ["-", *_enclosed(lhs)]
    if expr.kind is not ADD:
        return [*_enclosed(lhs), f" {expr.kind.value} ", *_enclosed(rhs)]
    if isinstance(rhs, AffineConstant) and rhs.value < 0:
        return [lhs, f" - {-rhs.value}"]
    term, factor = split_constant(rhs, MUL) or (rhs, 1)
    if factor == -1:
        return [lhs, " - ", *(_enclosed(term) if _operands(term, ADD) else [term])]
    if factor < -1:
        return [lhs, " - ", *_enclosed(term), f" * {-factor}"]
    return [lhs, " + ", rhs]


def _enclosed(expr: AffineExpr) -> list[AffineExpr | str]:
    return ["(", expr, ")"] if isinstance(expr, AffineBinary) else [expr]


_Table = Mapping[AffineKind, Callable[[T, T], T]]
_SHARED = {ADD: operator.add, MUL: operator.mul, MOD: operator.mod, FLOORDIV: operator.floordiv}
_ON_INTEGERS: _Table[int] = {**_SHARED, CEILDIV: lambda a, b: -(-a // b)}
_ON_EXPRESSIONS: _Table[AffineExpr] = {**_SHARED, CEILDIV: AffineExpr.ceildiv}
