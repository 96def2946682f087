"""Print a program that multiplies a SciPy matrix by a vector of ones. See docs/building.md."""

import numpy as np
import scipy.sparse

from irtext import ir, sparse

matrix = scipy.sparse.diags_array([1.0, 2.0, 4.0], offsets=[-1, 0, 1], shape=(4, 6))
b = ir.Builder()
with b.function("main"):
    a = sparse.pack(matrix, sparse.Encoding.csr()).assemble(b)
    y = b.einsum("ij,j->i", a, b.constant(np.ones(6)))
    b.vector.print(b.vector.transfer_read(y, 0, 0.0, vector="vector<4xf64>"))
print(b.module)
