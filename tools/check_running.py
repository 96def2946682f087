"""Run kernels over many encodings, and hold irtext's rules about the sparsifier to what happens.

The encodings are all of rank 1 and 2 and a seeded sample of rank 3. Each kernel gets four arrays,
one of them all zero. `irtext.run` must equal NumPy or refuse. What it refuses is run all the same,
with the refusal switched off, and must then fail; and `irtext check` must warn about its encoding.
"""

from __future__ import annotations

import argparse
import random
import sys
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from itertools import permutations, product
from typing import Any
from unittest.mock import patch

import numpy as np
from attrs import evolve

import irtext
from irtext import ir
from irtext.check.verdict import check_file
from irtext.diagnostics import Source
from irtext.sparse import Encoding, Packed, pack
from irtext.sparse.elements import Array
from irtext.sparse.sparsifier import sparsifier_faults

_SHAPES = {1: (12,), 2: (8, 12), 3: (4, 8, 12)}
_LEVELS = [
    "dense",
    "batch",
    *(
        f"{name}({', '.join(chosen)})" if chosen else name
        for name, flags in (
            ("compressed", ["nonunique", "nonordered"]),
            ("loose_compressed", ["nonunique", "nonordered"]),
            ("singleton", ["nonunique", "nonordered", "soa"]),
        )
        for mask in product((False, True), repeat=len(flags))
        for chosen in [[flag for flag, is_set in zip(flags, mask, strict=True) if is_set]]
    ),
]
READING = ("product", "sum", "to dense")
BUILDING = ("sparse sum", "from dense")


def _valid(levels: Sequence[str], rank: int, exprs: Sequence[ir.AffineExpr]) -> Iterator[Encoding]:
    with suppress(irtext.Error):
        yield Encoding(levels, ir.AffineMap(rank, 0, exprs))


def encodings_of(rank: int) -> Iterator[Encoding]:
    """Every mix of level types in every order; then blocks, 2:4 and narrow widths."""
    for order in permutations(map(ir.AffineDim, range(rank))):
        for levels in product(_LEVELS, repeat=rank):
            yield from _valid(levels, rank, order)
        for cut in product((False, True), repeat=rank):
            outer = [dim // 2 if is_cut else dim for dim, is_cut in zip(order, cut, strict=True)]
            inner = [dim % 2 for dim, is_cut in zip(order, cut, strict=True) if is_cut]
            for upper in product(("dense", "compressed"), repeat=rank) if inner else ():
                yield from _valid([*upper, *["dense"] * len(inner)], rank, outer + inner)
        groups = [*order[:-1], order[-1] // 4, order[-1] % 4]
        yield from _valid([*["dense"] * rank, "structured[2, 4]"], rank, groups)
    for width in (8, 16, 32, 64):
        for plain in dict.fromkeys([Encoding.csf(rank), Encoding.coo(rank)]):
            yield evolve(plain, pos_width=width, crd_width=width)


def arrays_for(encoding: Encoding) -> list[Array]:
    """Whole numbers, so that any order of summing gives the same. What does not fit is left out."""
    shape, generator, arrays = _SHAPES[encoding.dim_rank], np.random.default_rng(0), []
    for density in (0.1, 0.4, 0.9, 0):
        array = generator.integers(1, 10, shape) * (generator.random(shape) < density) * 1.0
        if not _fits(array, encoding):
            wanted, array = array, np.zeros(shape)
            for place in generator.permutation(np.argwhere(wanted))[:40]:
                array[*place] = wanted[*place]
                array[*place] *= _fits(array, encoding)
        arrays.append(array)
    return arrays


def _fits(array: Array, encoding: Encoding) -> bool:
    with suppress(irtext.Error):
        return bool(pack(array, encoding))
    return False


def module_for(encoding: Encoding) -> ir.Operation:
    shape, axes = _SHAPES[encoding.dim_rank], "ijk"[: encoding.dim_rank]
    sparse, dense = ir.TensorType(shape, ir.f64, encoding), ir.TensorType(shape, ir.f64)
    b = ir.Builder()
    add = partial(b.einsum, f"{axes},{axes}->{axes}", body=lambda x, y, _: b.arith.addf(x, y))
    with b.function("product", [sparse, ir.TensorType(shape[-1:], ir.f64)]) as (a, x):
        b.func.return_(b.einsum(f"{axes},{axes[-1]}->{axes[:-1]}", a, x))
    with b.function("sum", [sparse, sparse]) as terms:
        b.func.return_(add(*terms))
    with b.function("sparse sum", [sparse, sparse]) as terms:
        b.func.return_(add(*terms, out=b.tensor.empty(result=sparse)))
    for name, source, target in (("to dense", sparse, dense), ("from dense", dense, sparse)):
        with b.function(name, [source]) as (a,):
            b.func.return_(b.sparse_tensor.convert(a, dest=target))
    return b.module


def outcome_of(module: ir.Operation, name: str, arrays: Sequence[Array], fits: Any) -> str:
    """`refused` is irtext's verdict before it compiles, and `error` one that comes later."""
    try:
        kernel = irtext.Kernel(module, name, timeout=60)
    except irtext.Error:
        return "refused"
    x = np.arange(1.0, arrays[0].shape[-1] + 1)
    with kernel:
        for a, b in zip(arrays, [*arrays[1:], arrays[0]], strict=True):
            arguments, expected = {"product": ([a, x], a @ x)}.get(name, ([a], a))
            if name.endswith("sum"):
                b = b if name == "sum" or fits(a + b) else a
                arguments, expected = [a, b], a + b
            try:
                result = kernel(*arguments)
            except irtext.Error:
                return "error"
            dense = result.to_dense() if isinstance(result, Packed) else result
            if not np.array_equal(dense, expected):
                return "wrong"
    return "right"


def judge(encoding: Encoding, names: Sequence[str]) -> tuple[str, str | None]:
    """What happened, and what is amiss with that."""
    module, arrays = module_for(encoding), arrays_for(encoding)
    run: Callable[[str], str] = partial(
        outcome_of, module, arrays=arrays, fits=partial(_fits, encoding=encoding)
    )
    outcomes = {name: run(name) for name in names}
    summary = ", ".join(f"{name}: {outcome}" for name, outcome in outcomes.items())
    if not {*outcomes.values()} <= {"right", "refused"}:
        return summary, "it is neither right nor refused"
    if refused := [name for name in names if outcomes[name] == "refused"]:
        with patch("irtext.running.refusals.check_ops"):
            if all(run(name) == "right" for name in refused):
                return summary, "it is refused, but MLIR is right"
    expected = {fault.warning for fault in sparsifier_faults(encoding)} - {None}
    if {*refused} & {*READING} and not expected & _warnings_about(encoding):
        return summary, "it has no warning"
    return summary, None


def _warnings_about(encoding: Encoding) -> set[str | None]:
    findings, _ = check_file(Source(f"#sparse = {encoding}"), lambda _: "warning")
    return {finding.lint for finding in findings}


def main(arguments: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("--rank-3", type=int, default=100, metavar="N", help="how many of rank 3 (default: 100)")
    add("--every", type=int, default=1, metavar="N", help="take only every Nth encoding")
    add("--start", type=int, default=0, metavar="N", help="begin with the Nth encoding")
    add("--seed", type=int, default=1)
    add("--building", action="store_true", help="run the kernels that have a sparse result")
    options = parser.parse_args(arguments)
    sample = random.Random(options.seed).sample(list(encodings_of(3)), options.rank_3)
    chosen = list(enumerate([*encodings_of(1), *encodings_of(2), *sample]))
    counts, failures = Counter[str](), 0
    for number, encoding in chosen[options.start :: options.every]:
        summary, fault = judge(encoding, BUILDING if options.building else READING)
        counts[summary] += 1
        failures += fault is not None
        print(number, encoding, summary, f"FAILED: {fault}" if fault else "", flush=True)
    print(*(f"{count:4} {summary}" for summary, count in counts.most_common()), sep="\n")
    print(f"{counts.total()} encodings, {failures} failed")
    return int(bool(failures))


if __name__ == "__main__":
    sys.exit(main())
