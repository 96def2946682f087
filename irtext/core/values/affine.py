"""Affine maps and integer sets."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from attrs import field, frozen

from irtext.core.values.affine_expr import (
    AffineBinary,
    AffineConstant,
    AffineDim,
    AffineExpr,
    AffineKind,
    AffineSymbol,
    as_expr,
)
from irtext.core.values.nodes import Attribute
from irtext.core.values.spelling import Speller
from irtext.core.values.types import as_flags
from irtext.diagnostics import Error

__all__ = [
    "AffineBinary",
    "AffineConstant",
    "AffineDim",
    "AffineExpr",
    "AffineKind",
    "AffineMap",
    "AffineSymbol",
    "IntegerSet",
]


def _as_exprs(exprs: Iterable[AffineExpr | int]) -> tuple[AffineExpr, ...]:
    return tuple(map(as_expr, exprs))


@frozen(eq=False, repr=False)
class AffineMap(Attribute):
    """`affine_map<(d0, d1)[s0] -> (d0 + s0, d1)>`."""

    dim_count: int
    symbol_count: int
    results: tuple[AffineExpr, ...] = field(converter=_as_exprs)
    alias_stem = "map"

    @classmethod
    def identity(cls, dim_count: int) -> AffineMap:
        """`(d0, d1, ...) -> (d0, d1, ...)`."""
        return cls.minor_identity(dim_count, dim_count)

    @classmethod
    def minor_identity(cls, dim_count: int, result_count: int) -> AffineMap:
        """The map that gives the last `result_count` dimensions."""
        return cls(dim_count, 0, map(AffineDim, range(dim_count - result_count, dim_count)))

    @classmethod
    def permutation(cls, order: Iterable[int]) -> AffineMap:
        """The map whose result `i` is dimension `order[i]`."""
        order = list(order)
        if sorted(order) != list(range(len(order))):
            raise Error(f"{order} is not a permutation of 0 to {len(order) - 1}")
        return cls(len(order), 0, map(AffineDim, order))

    @property
    def input_count(self) -> int:
        """The number of dimensions and symbols."""
        return self.dim_count + self.symbol_count

    @property
    def is_identity(self) -> bool:
        """Whether the results are the dimensions, in order. Unused symbols do not count."""
        return self._positions == list(range(self.dim_count))

    @property
    def is_minor_identity(self) -> bool:
        """Whether there are no symbols, and the results are the last dimensions, in order."""
        last = range(self.dim_count - len(self.results), self.dim_count)
        return not self.symbol_count and self._positions == list(last)

    @property
    def is_permutation(self) -> bool:
        """Whether there are no symbols, and the results are the dimensions, in any order."""
        return self.dim_count == len(self.results) and self.is_projected_permutation()

    def is_projected_permutation(self, allow_zeros: bool = False) -> bool:
        """Whether there are no symbols, and the results are distinct dimensions (or zeros)."""
        if self.symbol_count or len(self.results) > self.dim_count:
            return False
        ignored = AffineConstant(0) if allow_zeros else None
        kept = [result for result in self.results if result is not ignored]
        return len({result for result in kept if isinstance(result, AffineDim)}) == len(kept)

    @property
    def _positions(self) -> list[int | None]:
        return [each.position if isinstance(each, AffineDim) else None for each in self.results]

    def evaluate(self, dims: Sequence[int] = (), symbols: Sequence[int] = ()) -> tuple[int, ...]:
        """The results at this point."""
        return tuple(result.evaluate(dims, symbols) for result in self.results)

    def compose(self, inner: AffineMap) -> AffineMap:
        """This map applied to the results of `inner`, whose symbols follow this map's own."""
        if len(inner.results) != self.dim_count:
            raise Error(f"a map of {self.dim_count} dimensions cannot follow {inner}")
        symbol_count = self.symbol_count + inner.symbol_count
        shifted = [AffineSymbol(each) for each in range(self.symbol_count, symbol_count)]
        dims = [result.substitute(symbols=shifted) for result in inner.results]
        results = [result.substitute(dims) for result in self.results]
        return AffineMap(inner.dim_count, symbol_count, results)

    def validate(self) -> None:
        _check_inputs(self.dim_count, self.symbol_count, self.results)

    @property
    def body(self) -> str:
        """The text between the angle brackets."""
        results = ", ".join([result.render() for result in self.results])
        return f"{_spell_inputs(self.dim_count, self.symbol_count)} -> ({results})"

    def spell(self, speller: Speller) -> str:
        return f"affine_map<{self.body}>"


@frozen(eq=False, repr=False)
class IntegerSet(Attribute):
    """`affine_set<(d0)[s0] : (d0 - s0 >= 0)>`. Each constraint is `== 0` or else `>= 0`."""

    dim_count: int
    symbol_count: int
    constraints: tuple[AffineExpr, ...] = field(converter=_as_exprs)
    equalities: tuple[bool, ...] = field(converter=as_flags)
    alias_stem = "set"

    @property
    def input_count(self) -> int:
        """The number of dimensions and symbols."""
        return self.dim_count + self.symbol_count

    def validate(self) -> None:
        if not self.constraints:
            raise Error("an integer set needs a constraint", hint="0 == 0 holds everywhere")
        if len(self.constraints) != len(self.equalities):
            raise Error("an integer set needs one equality flag for each constraint")
        _check_inputs(self.dim_count, self.symbol_count, self.constraints)

    def compared_parts(self) -> tuple[object, ...]:
        return IntegerSet, self.body  # a set may read back as another that prints the same

    @property
    def body(self) -> str:
        """The text between the angle brackets."""
        constraints = ", ".join(
            f"{expr.render()} {'==' if is_equality else '>='} 0"
            for expr, is_equality in zip(self.constraints, self.equalities, strict=True)
        )
        return f"{_spell_inputs(self.dim_count, self.symbol_count)} : ({constraints})"

    def spell(self, speller: Speller) -> str:
        return f"affine_set<{self.body}>"


def _check_inputs(dim_count: int, symbol_count: int, exprs: Iterable[AffineExpr]) -> None:
    if dim_count < 0 or symbol_count < 0:
        raise Error("the number of dimensions or symbols is negative")
    for expr in exprs:
        for part in expr.subexpressions():
            if isinstance(part, AffineDim | AffineSymbol):
                count = symbol_count if part.is_symbolic else dim_count
                if part.position >= count:
                    inputs = _spell_inputs(dim_count, symbol_count)
                    raise Error(f"'{part}' is not among the inputs {inputs}")


def numbered(prefix: str, count: int) -> str:
    """`d0, d1, d2`."""
    return ", ".join([f"{prefix}{position}" for position in range(count)])


def _spell_inputs(dim_count: int, symbol_count: int) -> str:
    symbols = f"[{numbered('s', symbol_count)}]" if symbol_count else ""
    return f"({numbered('d', dim_count)}){symbols}"
