import numpy as np
import pytest

import irtext
from irtext import ir
from irtext.sparse import Encoding


def test_a_dimension_of_one_block_is_named():
    b = ir.Builder()
    with b.function("f", [f"tensor<4x2xf32, {Encoding.bsr(2, 2)}>", "tensor<2xf32>"]) as (a, x):
        b.func.return_(b.einsum("ij,j->i", a, x))
    with pytest.raises(irtext.Error, match="dimension 1 of operand #0 is a single block of 2"):
        irtext.run(b.module, "f", np.ones((4, 2)), np.ones(2))


def test_a_step_that_makes_something_of_the_zeros_is_named():
    b = ir.Builder()
    with b.function("f", [f"tensor<2x2xf32, {Encoding.csr()}>"]) as (a,):
        b.func.return_(b.einsum("ij->ij", a, body=lambda x, _: b.math.exp(b.arith.negf(x))))
    with pytest.raises(irtext.Error, match=r"applies 'math\.exp' to a sparse input"):
        irtext.run(b.module, "f", np.eye(2))
