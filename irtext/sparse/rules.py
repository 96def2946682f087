"""The rules that an encoding obeys, in the order in which mlir-opt checks them."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from itertools import pairwise
from typing import TYPE_CHECKING

from attrs import frozen

from irtext.core.values.affine import AffineBinary, AffineConstant
from irtext.core.values.affine_expr import ADD, MAX_CONSTANT, MUL
from irtext.core.values.attributes import FloatAttr, IntegerAttr
from irtext.core.values.complex_number import ComplexNumberAttr
from irtext.core.values.spelling import decimal
from irtext.diagnostics import Error
from irtext.sparse.levels import UNDEF
from irtext.sparse.maps import block_placements, invert

if TYPE_CHECKING:
    from irtext.core.values.types import RankedType
    from irtext.sparse.encoding import Encoding

Number = IntegerAttr | FloatAttr | ComplexNumberAttr

WIDTHS = (0, 8, 16, 32, 64)


@frozen
class Problem:
    """A broken rule. `subject` is the part at fault: a level's number, or a key."""

    message: str
    hint: str | None = None
    subject: int | str = "map"


Rule = Callable[["Encoding"], Iterator[Problem]]


class BrokenRule(Error):
    """An error that tells the reader of a text which part to underline."""

    rule: Rule
    problem: Problem


def check(encoding: Encoding) -> None:
    """Raise for the first rule that the encoding breaks."""
    for rule in RULES:
        for problem in rule(encoding):
            error = BrokenRule(problem.message, hint=problem.hint)
            error.rule, error.problem = rule, problem
            raise error


def check_tensor(encoding: Encoding, tensor: RankedType) -> None:
    """Raise for the first reason why a tensor type cannot have this encoding."""
    for rule in (ranks_agree, values_have_element_type, implicit_value_is_zero):
        for problem in rule(encoding, tensor):
            raise Error(problem.message, hint=problem.hint)


def parts_can_be_written(encoding: Encoding) -> Iterator[Problem]:
    """An encoding built in Python holds only what the parser would accept."""
    for at, level in enumerate(encoding.lvl_types):
        if level.format is UNDEF:  # `isValidLT` lets this and the next through
            yield Problem("unknown level format: undef", subject=at)
        if level.n > level.m:
            yield Problem("expected n <= m in n_out_of_m", subject=at)
    values = {"explicitVal": encoding.explicit_val, "implicitVal": encoding.implicit_val}
    for key, value in values.items():
        if value is not None and not isinstance(value, Number):
            hint = "use an IntegerAttr, a FloatAttr or a ComplexNumberAttr"
            yield Problem(f"expected a numeric value for {key}", hint, key)


def widths_are_supported(encoding: Encoding) -> Iterator[Problem]:
    """Positions and coordinates are stored as `index` or as a machine integer."""
    for key, what, width in (
        ("posWidth", "position", encoding.pos_width),
        ("crdWidth", "coordinate", encoding.crd_width),
    ):
        if width not in WIDTHS:
            message = f"unexpected {what} bitwidth: {decimal(width)}"
            yield Problem(message, "use 0 (index), 8, 16, 32 or 64", key)


def singletons_extend_a_compressed_level(encoding: Encoding) -> Iterator[Problem]:
    """A run of singletons shares the positions of the level above it, and one memory layout."""
    above = None
    for at, level in enumerate(encoding.lvl_types):
        if level.is_singleton and not (above and (above.has_positions or above.is_singleton)):
            message = "expected compressed or loose_compressed level before singleton level"
            yield Problem(message, "put compressed(nonunique) on the level before this one", at)
        if level.is_singleton and above and above.is_singleton and above.soa != level.soa:
            yield Problem(
                "expected all singleton lvlTypes stored in the same memory layout (SoA vs AoS).",
                "give soa to every singleton of this run, or to none",
                at,
            )
        above = level


def batch_levels_lead(encoding: Encoding) -> Iterator[Problem]:
    """Batch levels become leading dimensions of every buffer, so nothing may precede them."""
    for at, (above, level) in enumerate(pairwise(encoding.lvl_types), 1):
        if level.is_batch and not above.is_batch:
            hint = "move this level to the front, or make it dense"
            yield Problem("Batch lvlType can only be leading levels.", hint, at)


def only_singletons_are_soa(encoding: Encoding) -> Iterator[Problem]:
    """Only a singleton has the choice of sharing a buffer of coordinates."""
    for at, level in enumerate(encoding.lvl_types):
        if level.soa and not level.is_singleton:
            yield Problem("SoA is only applicable to singleton lvlTypes.", "remove soa", at)


def structured_level_ends_dense_levels(encoding: Encoding) -> Iterator[Problem]:
    """A structured level is the last one, and has only dense levels above it."""
    above = encoding.lvl_types[:-1]
    for at, level in enumerate(above):
        if level.is_structured:
            hint = "move this level to the end"
            yield Problem("expected n_out_of_m to be the last level type", hint, at)
    for at, level in enumerate(above):
        if encoding.lvl_types[-1].is_structured and not level.is_dense:
            message = "expected all dense lvlTypes before a n_out_of_m level"
            yield Problem(message, "make this level dense", at)


def structured_blocks_have_size_m(encoding: Encoding) -> Iterator[Problem]:
    """If the map of a structured encoding changes the rank, it does so by blocks of m."""
    levels, mapping = encoding.lvl_types, encoding.dim_to_lvl
    if not levels or not levels[-1].is_structured or mapping.dim_count == len(mapping.results):
        return
    m, last = levels[-1].m, len(levels) - 1
    placements = block_placements(mapping)
    if placements is None:
        hint = f"split a dimension d into 'd floordiv {m}' and a later 'd mod {m}'"
        yield Problem("expected 1xm block structure for n_out_of_m level", hint, last)
        return
    sizes = {each.size: each.inner for each in placements.values() if each.inner is not None}
    for size, level in sizes.items():
        if size != m:
            yield Problem(
                "expected only one blocked level with the same coefficients"
                if len(sizes) > 1
                else "expected coeffiencts of Affine expressions to be equal to m of "
                "n_out_of_m level",
                f"the block size is {size}, but m is {m}",
                level,
            )


def every_result_has_a_level_type(encoding: Encoding) -> Iterator[Problem]:
    """There is at least one level, and the map has one result for each."""
    results, levels = len(encoding.dim_to_lvl.results), encoding.lvl_rank
    if not levels:
        hint = "give a level, as in map = (i) -> (i : compressed)"
        yield Problem("expected a non-empty array for lvlTypes", hint)
    if results != levels:
        message = f"level-rank mismatch between dimToLvl and lvlTypes: {results} != {levels}"
        yield Problem(message, "give one map, with one level type for each result")


def map_can_be_inverted(encoding: Encoding) -> Iterator[Problem]:
    """Dimension coordinates can be recovered from level coordinates, unless symbols are in play."""
    mapping = encoding.dim_to_lvl
    if not mapping.symbol_count and not mapping.is_permutation and invert(mapping) is None:
        hint = "use each dimension once: as 'd', or as 'd floordiv c' and a later 'd mod c'"
        yield Problem("failed to infer lvlToDim from dimToLvl", hint)


def levels_cover_dimensions(encoding: Encoding) -> Iterator[Problem]:
    """A map may split dimensions, but not merge them."""
    if encoding.dim_rank > encoding.lvl_rank:
        message = f"unexpected dimToLvl mapping from {encoding.dim_rank} to {encoding.lvl_rank}"
        yield Problem(message, "there are more dimensions than levels")


def slices_match_ranks(encoding: Encoding) -> Iterator[Problem]:
    """A slice has bounds for every dimension, and no blocks."""
    slices, dims, levels = len(encoding.dim_slices), encoding.dim_rank, encoding.lvl_rank
    if slices and slices != dims:
        message = f"dimension-rank mismatch between dimSlices and dimToLvl: {slices} != {dims}"
        yield Problem(message, "give one map, with one slice for each dimension")
    if slices and dims != levels:
        message = f"dimSlices expected dimension-rank to match level-rank: {dims} != {levels}"
        yield Problem(message, "a sliced tensor has one level for each dimension")


def map_is_meaningful(encoding: Encoding) -> Iterator[Problem]:
    """mlir-opt accepts any map that has a symbol, even one that it cannot print or evaluate."""
    if not encoding.dim_to_lvl.symbol_count:
        return
    if not encoding.dim_rank:
        yield Problem("expected at least one dimension", "a sparse tensor is not a scalar")
    for at, result in enumerate(encoding.dim_to_lvl.results):
        for expr in result.subexpressions():
            if not isinstance(expr, AffineBinary) or not isinstance(expr.rhs, AffineConstant):
                continue
            if expr.kind not in (ADD, MUL) and not expr.rhs.value:
                yield Problem(f"division by zero: {expr.kind.value} 0", subject=at)
            elif isinstance(expr.lhs, AffineConstant) and abs(expr.evaluate()) > MAX_CONSTANT:
                yield Problem(f"affine constant overflows 64 bits: {expr.evaluate()}", subject=at)


RULES_AFTER_WRITTEN_INVERSE: tuple[Rule, ...] = (
    levels_cover_dimensions,
    slices_match_ranks,
    map_is_meaningful,
)
"""A text may spell out the inverse of its map. A fault in that is reported before these."""

RULES: tuple[Rule, ...] = (
    parts_can_be_written,
    widths_are_supported,
    singletons_extend_a_compressed_level,
    batch_levels_lead,
    only_singletons_are_soa,
    structured_level_ends_dense_levels,
    structured_blocks_have_size_m,
    every_result_has_a_level_type,
    map_can_be_inverted,
    *RULES_AFTER_WRITTEN_INVERSE,
)


def ranks_agree(encoding: Encoding, tensor: RankedType) -> Iterator[Problem]:
    """The map has one dimension for each size of the tensor."""
    hint = f"this encoding is for tensors of rank {encoding.dim_rank}"
    if not tensor.rank:
        yield Problem("expected non-scalar sparse tensor", hint)
    if tensor.rank != encoding.dim_rank:
        ranks = f"{encoding.dim_rank} != {tensor.rank}"
        yield Problem(f"dimension-rank mismatch between encoding and tensor shape: {ranks}", hint)


def values_have_element_type(encoding: Encoding, tensor: RankedType) -> Iterator[Problem]:
    """The explicit and the implicit value are elements of the tensor."""
    for what, value in (("explicit", encoding.explicit_val), ("implicit", encoding.implicit_val)):
        if value is not None and value.type is not tensor.element_type:
            yield Problem(
                f"{what} value type mismatch between encoding and tensor element type: "
                f"'{value.type}' != '{tensor.element_type}'",
                f"give {what}Val the type {tensor.element_type}",
            )


def implicit_value_is_zero(encoding: Encoding, tensor: RankedType) -> Iterator[Problem]:
    """The sparsifier takes every element that is not stored to be zero."""
    value = encoding.implicit_val
    if value is not None and not _is_zero(value):
        yield Problem("implicit value must be zero", f"implicitVal is {value}")


def _is_zero(number: Number) -> bool:
    if isinstance(number, ComplexNumberAttr):
        return _is_zero(number.real) and _is_zero(number.imag)
    if isinstance(number, FloatAttr):
        return number.type.format.is_zero(number.bits)
    return not number.value
