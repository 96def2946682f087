"""The row that times a kept kernel against SciPy's product. Its processes' CPU time counts too."""

from __future__ import annotations

import resource
from collections.abc import Callable, Iterator
from pathlib import Path

import irtext
from irtext.diagnostics import Error
from irtext.sparse import Encoding, pack
from timing.measure import Cost
from timing.table import Line, Row, Run, Target, bounded

_KERNEL = Path(__file__).parents[2] / "examples" / "spmv_csr.mlir"
_SIDE, _ENTRIES, _CALLS = 100_000, 1_000_000, 300


def _seconds(work: Callable[[], object]) -> float:
    """A child's time is known once it has ended."""

    def so_far() -> float:
        usages = map(resource.getrusage, (resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN))
        return sum(usage.ru_utime + usage.ru_stime for usage in usages)

    start = so_far()
    work()
    return so_far() - start


def _lines(run: Run) -> Iterator[Line]:
    import numpy as np
    from scipy.sparse import coo_array

    random = np.random.default_rng(0)
    places = random.integers(_SIDE, size=(2, _ENTRIES), dtype=np.int32)
    matrix = coo_array((random.random(_ENTRIES), tuple(places)), shape=(_SIDE, _SIDE)).tocsr()
    x, y = random.random(_SIDE), np.zeros(_SIDE)
    packed = pack(matrix, Encoding.csr(pos_width=32, crd_width=32))
    module = irtext.parse_file(_KERNEL)

    def call(count: int) -> None:
        with irtext.Kernel(module, "spmv") as kernel:
            for _ in range(count):
                kernel(packed, x, y)

    def multiply() -> None:
        for _ in range(_CALLS):
            matrix @ x

    first = _seconds(lambda: call(1))
    if not np.allclose(irtext.run(module, "spmv", packed, x, y), matrix @ x):
        raise Error("the product differs")
    ours, scipy = run.best(
        lambda: Cost((_seconds(lambda: call(_CALLS + 1)) - _seconds(lambda: call(1))) / _CALLS),
        lambda: Cost(_seconds(multiply) / _CALLS),
    )
    verdicts = [
        Target("SciPy", 2).judge(ours, scipy),
        bounded(f"the first call takes {first:.2f} s", "at most 1", first <= 1),
    ]
    yield Line(f"a call of SpMV on {_ENTRIES:,} nonzeros", ours, scipy, verdicts)


ROWS: dict[str, Row] = {"run": _lines}
