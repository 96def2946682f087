"""Time a matrix-vector product in each format that works: python rank_formats.py MATRIX.mtx"""

import sys
import timeit

import numpy as np
import scipy.io

import irtext
from irtext import ir, sparse

matrix = scipy.sparse.coo_array(scipy.io.mmread(sys.argv[1]), dtype=float)
x, ranking = np.random.default_rng(0).random(matrix.shape[1]), []
for encoding in sparse.working_encodings(2):
    if encoding.lvl_types[-1].is_dense and np.prod(matrix.shape, dtype=float) > 1e8:
        continue  # whole rows of a large matrix may not fit in memory
    packed, b = sparse.pack(matrix, encoding), ir.Builder()
    with b.function("spmv", [packed.type, "tensor<?xf64>"]) as arguments:
        b.func.return_(b.einsum("ij,j->i", *arguments))
    with irtext.Kernel(b.module, "spmv") as spmv:
        np.testing.assert_allclose(spmv(packed, x), matrix @ x, atol=1e-9 * abs(matrix).max())
        seconds = min(timeit.repeat("spmv(packed, x)", number=1, repeat=20, globals=globals()))
    levels = zip(encoding.dim_to_lvl.results, encoding.lvl_types, strict=True)
    ranking.append((seconds, packed.nbytes, ", ".join(f"{d} : {level}" for d, level in levels)))

for seconds, size, levels in sorted(ranking):
    print(f"{seconds * 1000:9.3f} ms {size:14,} bytes  {levels}")
