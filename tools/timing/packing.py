"""Rows that time `irtext.sparse.pack` against SciPy's `tocsr`, within this process."""

from __future__ import annotations

import time
from collections.abc import Callable, Iterator, Sequence
from functools import partial

from irtext.sparse import Encoding, pack
from timing.measure import Cost
from timing.rows import Target

ENTRIES = 5_000_000
ENCODINGS = {"CSR": Encoding.csr(), "DCSR": Encoding.dcsr(), "BSR": Encoding.bsr(2, 2)}
ROW_NAMES = {f"pack-{name.lower()}": name for name in ENCODINGS}

_SIDE = 1_000_000
_TARGET = Target("SciPy", 5)


def _seconds(work: Callable[[], object]) -> float:
    start = time.process_time()
    work()
    return time.process_time() - start


def packing_lines(rows: Sequence[str], repeat: int) -> Iterator[tuple[str, bool]]:
    """A line of the table for each of these rows, and whether it meets its target."""
    if not rows:
        return
    import numpy as np
    from scipy.sparse import coo_array

    random = np.random.default_rng(0)
    places = random.integers(_SIDE, size=(2, ENTRIES), dtype=np.int32)
    matrix = coo_array((random.random(ENTRIES), tuple(places)), shape=(_SIDE, _SIDE))
    for name in map(ROW_NAMES.__getitem__, rows):
        title = f"pack {ENTRIES:,} shuffled COO entries to {name}"
        ours = partial(pack, matrix, ENCODINGS[name])
        if not np.allclose((ours().to_scipy() - matrix).data, 0):
            yield f"| {title} | | | | **no result**: the packed data differs |", False
            continue
        runs = [(_seconds(ours), _seconds(matrix.tocsr)) for _ in range(repeat)]
        irtext, scipy = map(min, zip(*runs, strict=True))
        words, holds = _TARGET.judge({"irtext": Cost(irtext, 0), "SciPy": Cost(scipy, 0)})
        yield f"| {title} | {irtext:.3f} s | | | tocsr takes {scipy:.3f} s: {words} |", holds
