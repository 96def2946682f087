"""Which valid encodings MLIR's `--sparsifier` gets wrong, and what to use instead.

The rules were measured on release 22. `tools/check_running.py` holds them to it.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from itertools import pairwise, permutations, product
from typing import NamedTuple

from attrs import evolve, frozen

from irtext.core.values.affine import AffineDim, AffineMap
from irtext.diagnostics import Error
from irtext.sparse.encoding import Encoding, spell_map
from irtext.sparse.levels import COMPRESSED, DENSE, LevelType
from irtext.sparse.maps import block_placements, level_sources

CODEGEN = "enable-runtime-library=false"
RUNTIME_LIBRARY = "enable-runtime-library=true"
MODES = (CODEGEN, RUNTIME_LIBRARY)


@frozen
class SparsifierFault:
    """A reason why an encoding fails in these `modes`, which are options of `--sparsifier`.

    If it fails in both, `warning` is the name that `irtext check` gives the fault, and `nearest`
    is a similar encoding that works.
    """

    message: str
    modes: tuple[str, ...]
    warning: str | None = None
    nearest: Encoding | None = None


def sparsifier_faults(encoding: Encoding) -> list[SparsifierFault]:
    """What is known to go wrong when MLIR computes with this encoding. Empty if nothing is."""
    if not isinstance(encoding, Encoding):
        raise TypeError(f"expected an Encoding, not {type(encoding).__name__}")
    faults = [
        SparsifierFault(message, MODES, name, _nearest_working(encoding))
        for name, rule in _RULES.items()
        for message in rule.find(encoding)
    ]
    return faults + [
        SparsifierFault(message, (RUNTIME_LIBRARY,)) for message in _in_the_library(encoding)
    ]


def advice(fault: SparsifierFault) -> str:
    """The hint for a fault that has a nearest encoding."""
    assert fault.nearest
    nearest = fault.nearest
    return f"use map = {spell_map(nearest.dim_to_lvl, nearest.lvl_types, nearest.dim_slices)}"


def working_modes(encoding: Encoding) -> list[str]:
    failing = {mode for fault in sparsifier_faults(encoding) for mode in fault.modes}
    return [mode for mode in MODES if mode not in failing]


def working_encodings(rank: int) -> Iterator[Encoding]:
    """The encodings that hold any tensor of this rank, and that MLIR computes with rightly.

    They are every order of the dimensions with every mix of dense, compressed and COO levels.
    """
    if rank < 1:
        raise Error(f"a sparse tensor has at least one dimension, not {rank}")
    for levels in _level_mixes(rank):
        for order in permutations(range(rank)):
            encoding = Encoding(levels, AffineMap.permutation(order))
            if CODEGEN in working_modes(encoding):
                yield encoding


def _level_mixes(rank: int) -> Iterator[tuple[LevelType, ...]]:
    if not rank:
        yield ()
        return
    starts: list[tuple[LevelType, ...]] = [(LevelType(DENSE),), (LevelType(COMPRESSED),)]
    for length, soa in product(range(2, rank + 1), (False, True)):
        starts.append(Encoding.coo(length, soa=soa).lvl_types)
    for start in starts:
        yield from (start + rest for rest in _level_mixes(rank - len(start)))


def _repeats_without_singleton(encoding: Encoding) -> Iterator[str]:
    repeats = False
    for at, level in enumerate(encoding.lvl_types):
        if repeats and not level.is_singleton:
            yield (
                f"{level.format.value} level {at} lies under a nonunique level, "
                "so MLIR reads only the first entry of a repeated coordinate"
            )
        # A singleton has one entry for each above it, so it repeats only if those do.
        repeats = level.nonunique and (repeats or not level.is_singleton)


def _made_unique(encoding: Encoding) -> Encoding:
    levels = encoding.lvl_types
    above = [
        level if below.is_singleton else evolve(level, nonunique=False)
        for level, below in pairwise(levels)
    ]
    return evolve(encoding, lvl_types=[*above, levels[-1]])


def _whole_dimensions(encoding: Encoding) -> list[int]:
    """Those that a block map does not cut, in the order of their levels."""
    placements = block_placements(encoding.dim_to_lvl) or {}
    return [dim for dim, placement in placements.items() if placement.size is None]


def _misinverted_blocks(encoding: Encoding) -> Iterator[str]:
    whole = _whole_dimensions(encoding)
    if whole != list(range(len(whole))):
        yield (
            "MLIR inverts this block map wrongly, since its dimensions without blocks "
            "are not d0, d1, ... in the order of their levels"
        )


def _made_invertible(encoding: Encoding) -> Encoding:
    """The dimensions without blocks are put in order. If that cannot help, the blocks go."""
    whole, results = _whole_dimensions(encoding), encoding.dim_to_lvl.results
    if max(whole) < len(whole):
        ordered = {AffineDim(dim): AffineDim(at) for at, dim in enumerate(whole)}
        exprs = [ordered[each] if isinstance(each, AffineDim) else each for each in results]
        return evolve(encoding, dim_to_lvl=AffineMap(encoding.dim_rank, 0, exprs))
    return _without_blocks(encoding)


def _omitted_dimensions(encoding: Encoding) -> Iterator[str]:
    placements = block_placements(encoding.dim_to_lvl)
    if placements and len(placements) < encoding.dim_rank:
        yield "the block map leaves a dimension out, so elements share their places"


def _repeated_mod(encoding: Encoding) -> Iterator[str]:
    results = encoding.dim_to_lvl.results
    if block_placements(encoding.dim_to_lvl) and len({*results}) < len(results):
        yield "the block map has the same mod twice, so MLIR reads values from other places"


def _without_blocks(encoding: Encoding) -> Encoding:
    sources = zip(level_sources(encoding.dim_to_lvl), encoding.lvl_types, strict=True)
    outer = {source.dim: level for source, level in sources if source and not source.is_inner}
    compressed = LevelType(COMPRESSED)
    outer |= {dim: compressed for dim in range(encoding.dim_rank) if dim not in outer}
    levels, order = list(outer.values()), AffineMap.permutation(list(outer))
    if not any(level.has_coordinates for level in levels):
        levels[-1] = compressed
    with suppress(Error):  # a singleton may have lost the level above it
        return evolve(encoding, lvl_types=levels, dim_to_lvl=order)
    return evolve(encoding, lvl_types=[compressed] * len(levels), dim_to_lvl=order)


def _only_batches(encoding: Encoding) -> Iterator[str]:
    if encoding.batch_rank == encoding.lvl_rank:
        yield "every level is batch, so MLIR reads values out of bounds"


def _ending_dense(encoding: Encoding) -> Encoding:
    return evolve(encoding, lvl_types=[*encoding.lvl_types[:-1], LevelType(DENSE)])


def _misplaced_interleaving(encoding: Encoding) -> Iterator[str]:
    for segment in encoding.coo_segments:
        if not segment.is_soa and (encoding.batch_rank or segment.levels.stop < encoding.lvl_rank):
            where = "follow a batch level" if encoding.batch_rank else "stop before the last level"
            yield f"MLIR cannot compile singletons without soa that {where}"
            return


def _with_soa(encoding: Encoding) -> Encoding:
    levels = [evolve(level, soa=level.is_singleton) for level in encoding.lvl_types]
    return evolve(encoding, lvl_types=levels)


class _Rule(NamedTuple):
    find: Callable[[Encoding], Iterator[str]]
    mend: Callable[[Encoding], Encoding]


# Mending by one rule never breaks an earlier one.
_RULES = {
    "omitted-dimension": _Rule(_omitted_dimensions, _without_blocks),
    "repeated-mod": _Rule(_repeated_mod, _without_blocks),
    "misinverted-blocks": _Rule(_misinverted_blocks, _made_invertible),
    "dense-under-nonunique": _Rule(_repeats_without_singleton, _made_unique),
    "only-batch-levels": _Rule(_only_batches, _ending_dense),
    "singleton-needs-soa": _Rule(_misplaced_interleaving, _with_soa),
}


def _nearest_working(encoding: Encoding) -> Encoding:
    for rule in _RULES.values():
        if any(rule.find(encoding)):
            encoding = rule.mend(encoding)
    return encoding


def _in_the_library(encoding: Encoding) -> Iterator[str]:
    levels = encoding.lvl_types
    if encoding.batch_rank:
        yield "the runtime library has no batch levels"
    if unassembled := _cannot_be_assembled(levels):
        yield f"the runtime library crashes or gives garbage when it assembles {unassembled}"
    if any(above.has_positions and level.is_loose_compressed for above, level in pairwise(levels)):
        yield (
            "the runtime library crashes on an all-zero tensor "
            "with a loose_compressed level under a compressed one"
        )


def _cannot_be_assembled(levels: Sequence[LevelType]) -> str | None:
    if any(level.soa for level in levels):
        return "soa singletons"
    if levels[-1].is_structured:
        return "a structured level"
    if any(level.is_singleton and above.is_unique for above, level in pairwise(levels)):
        return "a singleton under a unique level"
    return None
