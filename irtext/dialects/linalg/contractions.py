"""Sums of products: `contract`, and the matrix and vector products."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Sequence
from functools import partial

from irtext.core.declarations.constraints import ONE_BLOCK, optional, variadic
from irtext.core.interfaces import is_unknown
from irtext.core.tree.effects import may_be_pure
from irtext.core.tree.operations import Operation, Value
from irtext.core.values.affine import AffineDim, AffineMap
from irtext.core.values.nodes import Attribute
from irtext.core.values.types import RankedType, ShapedType
from irtext.dialects.common.attributes import AFFINE_MAP_ARRAY_ATTR
from irtext.dialects.common.types import SHAPED
from irtext.dialects.linalg.base import CAST_ATTR
from irtext.dialects.linalg.loops import LoopNest, depth_of, indexing_maps, maps_in
from irtext.dialects.linalg.named import (
    fixed_op,
    has_implied_body,
    imply_body,
    multiply_add,
    parse_named,
    print_indexing_maps,
    print_named,
    quantized_multiply_add,
    read_indexing_maps,
    with_zero_points,
)
from irtext.dialects.linalg.structured import (
    INS_AND_OUTS,
    input_count,
    loop_nest,
    once_per_signature,
    structured_op,
)
from irtext.syntax.printing.printer import Printer
from irtext.syntax.reading.draft import Draft
from irtext.syntax.reading.reader import Reader

_FIXED = {
    "dot": "k: k, k ->",
    "matvec": "mk: mk, k -> m",
    "vecmat": "nk: k, kn -> n",
    "batch_matvec": "bmk: bmk, bk -> bm",
    "batch_vecmat": "bnk: bk, bkn -> bn",
    "mmt4d": "MNKmnk: MKmk, NKnk -> MNmn",
    "batch_mmt4d": "bMNKmnk: bMKmk, bNKnk -> bMNmn",
}
_MATMUL = "mnk: mk, kn -> mn"
_BATCH_MATMUL = "bmnk: bmk, bkn -> bmn"
_BATCH_REDUCE_MATMUL = "bmnk: bmk, bkn -> mn"

_SEMIRINGS = {
    ("arith.addf", "arith.mulf"),
    ("arith.addi", "arith.muli"),
    ("arith.ori", "arith.andi"),
    ("complex.add", "complex.mul"),
}


@once_per_signature
def two_inputs_are_indexed_by_loops(op: Operation) -> None:
    if len(op.operand_list) != 3 or input_count(op) != 2:
        raise op.error("expected op with 2 inputs and 1 output", named=False)
    if not all(map_.is_projected_permutation() for map_ in loop_nest(op).maps):
        raise op.error("expected indexing maps to be projected permutations", named=False)


def body_adds_a_product(op: Operation) -> None:
    lhs, rhs, accumulator = op.body.arguments
    total = _before_casts(op.body.operations[-1].operand_list[0]).defining_op
    terms = _binary_operands(total)
    if total and accumulator in terms:
        terms.remove(accumulator)
        product = terms[0].defining_op
        is_product = product and (total.name, product.name) in _SEMIRINGS
        if is_product and set(_binary_operands(product)) == {lhs, rhs}:
            return
    raise op.error("expected add/mul op in the body", named=False)


def _binary_operands(op: Operation | None) -> list[Value]:
    return list(map(_before_casts, op.operand_list)) if op and len(op.operand_list) == 2 else []


def _before_casts(value: Value) -> Value:
    """Any unary op without side effects counts as a cast."""
    seen = set()  # dominance is checked later, so there may be a cycle
    while (op := value.defining_op) and len(op.operand_list) == 1 and op not in seen:
        if op.regions or not may_be_pure(op):
            break
        seen.add(op)
        value = op.operand_list[0]
    return value


_CONTRACTION = (two_inputs_are_indexed_by_loops, body_adds_a_product)
_multiplies_and_adds = partial(has_implied_body, multiply_add)

for _name, _notation in _FIXED.items():
    fixed_op(_name, _notation, multiply_add, region_checks=_CONTRACTION)
fixed_op("quantized_matmul", with_zero_points(_MATMUL), quantized_multiply_add)
fixed_op("quantized_batch_matmul", with_zero_points(_BATCH_MATMUL), quantized_multiply_add)

MapsRule = Callable[[Operation, Sequence[AffineMap], Sequence[AffineMap]], None]
"""Gets an op, its own maps and the default ones."""


def _matmul_op(name: str, notation: str, check_maps: MapsRule) -> None:
    """Declare a product whose `indexing_maps` may transpose or broadcast its inputs."""

    def maps_of(op: Operation) -> Attribute:
        return op.attributes.get("indexing_maps") or indexing_maps(notation)

    def parse(reader: Reader, draft: Draft) -> None:
        draft.attributes["indexing_maps"] = read_indexing_maps(reader) or indexing_maps(notation)
        parse_named(multiply_add, reader, draft)

    def complete(op: Operation) -> None:
        op.attributes["indexing_maps"] = maps_of(op)
        imply_body(multiply_add, op)

    def print_matmul(printer: Printer, op: Operation) -> str:
        maps = print_indexing_maps(printer, maps_of(op), indexing_maps(notation))
        return maps + print_named(printer, op, "indexing_maps")

    def maps_vary_the_default(op: Operation) -> None:
        maps, default = maps_of(op), indexing_maps(notation)
        if maps is not default:
            check_maps(op, maps_in(maps), maps_in(default))

    structured_op(
        name,
        lambda op: LoopNest(depth_of(notation), maps_in(maps_of(op))),
        attributes={"indexing_maps": optional(AFFINE_MAP_ARRAY_ATTR), "cast": CAST_ATTR},
        parse=parse,
        print=print_matmul,
        complete=complete,
        fits_custom_form=_multiplies_and_adds,
        synopsis=f"[indexing_maps = [...]] {INS_AND_OUTS} [-> TYPES]",
        checks=[maps_vary_the_default],
        region_checks=_CONTRACTION,
    )


def _letters(map_: AffineMap, loops: str) -> str:
    """The indices of a map, all known to be among these loops, as the notation writes them."""
    return "".join(loops[index.position] for index in map_.results if isinstance(index, AffineDim))


def _check_matmul_maps(
    op: Operation, maps: Sequence[AffineMap], defaults: Sequence[AffineMap]
) -> None:
    for map_, default in zip(maps, defaults[:2], strict=False):
        if not set(map_.results) <= set(default.results):
            raise op.error("Unexpected dim expression in map result.")
        if len(map_.results) < 2 and _letters(map_, "mnk") != "k":
            raise op.error("Invalid broadcast requested, should be (d2).")


def _check_batch_maps(
    op: Operation, maps: Sequence[AffineMap], defaults: Sequence[AffineMap]
) -> None:
    if len(maps) != 3:
        raise op.error("Indexing_map attribute must have 3 affine maps.")
    broadcasts = [("k", "bk", "mk"), ("k", "bk", "kn")]
    for map_, default, allowed in zip(maps, defaults, broadcasts, strict=False):
        if not set(map_.results) <= set(default.results):
            raise op.error(
                "Unexpected result dim expression (outside the set of default result dims)."
            )
        indices = _letters(map_, "bmnk")
        if len(indices) > 3:
            raise op.error("no. of result dim expressions exceeds 3.")
        if len(indices) < 3 and indices not in allowed:
            raise op.error("Invalid broadcast requested.")
        if len(indices) == 3 and indices[0] != "b":
            raise op.error("Invalid batch dimension expression.")
    found, expected = maps[2].results, defaults[2].results
    if len(found) != len(expected):
        raise op.error(f"expects {len(expected)} dims, but got ({len(found)}).")
    if found != expected:
        raise op.error("Invalid output map result dimension.")


_matmul_op("matmul", _MATMUL, _check_matmul_maps)
_matmul_op("batch_matmul", _BATCH_MATMUL, _check_batch_maps)
_matmul_op("batch_reduce_matmul", _BATCH_REDUCE_MATMUL, _check_batch_maps)


def parse_contract(reader: Reader, draft: Draft) -> None:
    maps = read_indexing_maps(reader)
    if maps is None:
        raise reader.error("expected 'indexing_maps' attribute")
    draft.attributes["indexing_maps"] = maps
    parse_named(multiply_add, reader, draft)


def print_contract(printer: Printer, op: Operation) -> str:
    maps = print_indexing_maps(printer, op.attributes["indexing_maps"], None)
    return maps + print_named(printer, op, "indexing_maps")


def _contract_loops(op: Operation) -> LoopNest:
    maps = maps_in(op.attributes["indexing_maps"])
    return LoopNest(maps[-1].dim_count if maps else 0, maps)


def maps_project_the_same_loops(op: Operation) -> None:
    maps = loop_nest(op).maps[:3]
    for map_, type_ in zip(maps, op.operand_types, strict=False):
        if not map_.is_projected_permutation():
            problem = "provided affine_map is not a projected permutation"
        elif isinstance(type_, RankedType) and len(map_.results) != type_.rank:
            problem = "ranks of shaped operand and results of corresponding affine_map differ"
        elif map_.results and not isinstance(type_, ShapedType) and not is_unknown(type_):
            problem = "affine_map specifies shaped access while operand has non-shaped type"
        elif map_.dim_count != maps[0].dim_count:
            problem = "iteration spaces of provided affine_maps differ"
        else:
            continue
        raise op.error(problem, named=False)


def each_loop_is_parallel_or_contracts(op: Operation) -> None:
    """A loop contracts if it indexes both inputs and not the output. Some loop must."""
    depth, maps = loop_nest(op)
    input_uses = Counter(index for map_ in maps[:2] for index in map_.results)
    in_output = {index for map_ in maps[2:3] for index in map_.results}
    reduced = [dim for dim in range(depth) if AffineDim(dim) not in in_output]
    for dim in reduced:
        if (uses := input_uses[AffineDim(dim)]) < 2:
            problem = "not used to access any operand"
            if uses:
                problem = "is neither a contracting dim nor of parallel iteration type"
            raise op.error(f"iteration space dim at index {dim} {problem}", named=False)
    if not reduced:
        raise op.error("'indexing_maps' do not specify a contracting dimension", named=False)


structured_op(
    "contract",
    _contract_loops,
    attributes={"indexing_maps": AFFINE_MAP_ARRAY_ATTR, "cast": CAST_ATTR},
    results={"result_tensors": variadic(SHAPED)},
    regions={"combiner": ONE_BLOCK},
    parse=parse_contract,
    print=print_contract,
    complete=partial(imply_body, multiply_add),
    fits_custom_form=_multiplies_and_adds,
    synopsis=f"indexing_maps = [...] {INS_AND_OUTS} [-> TYPES]",
    checks=[maps_project_the_same_loops, each_loop_is_parallel_or_contracts],
    region_checks=_CONTRACTION,
)
