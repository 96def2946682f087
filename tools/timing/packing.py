"""Rows that time `irtext.sparse.pack` against SciPy's `tocsr`, within this process."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial

from irtext.diagnostics import Error
from irtext.sparse import Encoding, pack
from timing.measure import time_of
from timing.table import Line, Row, Run, Target

_ENTRIES, _SIDE = 5_000_000, 1_000_000
_ENCODINGS = {"CSR": Encoding.csr(), "DCSR": Encoding.dcsr(), "BSR": Encoding.bsr(2, 2)}


def _lines(name: str, run: Run) -> Iterator[Line]:
    import numpy as np
    from scipy.sparse import coo_array

    random = np.random.default_rng(0)
    places = random.integers(_SIDE, size=(2, _ENTRIES), dtype=np.int32)
    matrix = coo_array((random.random(_ENTRIES), tuple(places)), shape=(_SIDE, _SIDE))
    packing = partial(pack, matrix, _ENCODINGS[name])
    if not np.allclose((packing().to_scipy() - matrix).data, 0):
        raise Error("the packed data differs")
    ours, theirs = run.best(partial(time_of, packing), partial(time_of, matrix.tocsr))
    title = f"pack {_ENTRIES:,} shuffled COO entries to {name}"
    yield Line.judged(title, ours, theirs, Target("SciPy", 5))


ROWS: dict[str, Row] = {f"pack-{name.lower()}": partial(_lines, name) for name in _ENCODINGS}
