import numpy as np
import pytest

import irtext
from irtext import ir
from irtext.sparse import make_sparse

WEIGHT = np.array([[1, 0, -3, 2], [0, 0, 0, 4]], np.float32)
X = np.arange(12, dtype=np.float32).reshape(3, 4)


def layer():
    """As torch-mlir exports one, but it also returns the weight."""
    b = ir.Builder()
    with b.function("layer", ["tensor<3x4xf32>"]) as (x,):
        weight = b.arith.constant(value=ir.DenseResourceElementsAttr.from_numpy(WEIGHT, "w"))
        turned = b.linalg.transpose(
            weight, b.tensor.empty(result="tensor<4x2xf32>"), permutation=[1, 0]
        )
        x = b.einsum(
            "ij->ij", x, body=lambda x, _: b.arith.select(b.arith.cmpf(x, 5, predicate="ugt"), x, 0)
        )
        b.func.return_([b.einsum("ij,jk->ik", x, turned), weight])
    return b.module


def test_the_product_takes_the_packed_buffers_and_other_users_a_dense_tensor(reference_tool):
    module = layer()
    assert make_sparse(module, "w", "CSR").values.tolist() == [1, -3, 2, 4]
    ops = {op.name: op for op in irtext.parse(irtext.to_text(module)).walk()}
    assert "linalg.transpose" not in ops and "dense_resource<w>" not in str(module)
    assert ops["linalg.generic"].operands[1].type.encoding is irtext.sparse.Encoding.csr()
    product, weight = irtext.run(module, "layer", X, mlir=reference_tool("mlir-opt-22"))
    assert np.array_equal(product, (X * (X > 5)) @ WEIGHT.T) and np.array_equal(weight, WEIGHT)


def test_data_that_does_not_fit_is_pruned_only_on_request():
    module = layer()
    constant, before = next(op for op in module.walk() if op.name == "arith.constant"), str(module)
    with pytest.raises(irtext.Error, match=r"its 2:4 group has 3 non-zeros.*prune=True"):
        make_sparse(module, constant, "2:4")
    with pytest.raises(irtext.Error, match="only an n:m format"):
        make_sparse(module, constant, "CSR", prune=True)
    assert str(module) == before
    packed = make_sparse(module, constant.result, "2:4", prune=True)
    assert packed.to_dense().tolist() == [[0, 0, -3, 2], [0, 0, 0, 4]]
    irtext.verify(module)


def test_a_weight_of_jax_goes_straight_into_its_product():
    module = irtext.parse("""func.func @f(%x: tensor<2xf32>) -> tensor<2xf32> {
        %w = stablehlo.constant dense<[[0.0, 1.0], [2.0, 0.0]]> : tensor<2x2xf32>
        %y = stablehlo.dot_general %w, %x, contracting_dims = [1] x [0]
            : (tensor<2x2xf32>, tensor<2xf32>) -> tensor<2xf32>
        return %y : tensor<2xf32> }""")
    make_sparse(module, module.body.operations[0].body.operations[0], "COO")
    assert "(tensor<2x2xf32, #sparse>, tensor<2xf32>)" in irtext.to_text(module)


def test_an_unknown_resource_is_named():
    with pytest.raises(irtext.Error, match="uses the resource 'v'"):
        make_sparse(layer(), "v", "CSR")


def test_a_large_weight_under_a_transpose_that_no_map_can_absorb(reference_tool):
    weight, b = np.arange(4000.0).reshape(80, 50) % 3, ir.Builder()
    with b.function("f", ["tensor<80xf64>"]) as (x,):
        constant, y = b.constant(weight), b.constant(np.arange(50.0))
        empty = b.tensor.empty(result="tensor<50x80xf64>")
        turned = b.linalg.transpose(constant, empty, permutation=[1, 0])
        b.func.return_(b.linalg.matvec([turned, x], y))
    make_sparse(b.module, constant, "CSR")
    assert str(irtext.sparse.Encoding.csc()) in str(b.module)
    result = irtext.run(b.module, "f", np.ones(80), mlir=reference_tool("mlir-opt-22"))
    assert np.array_equal(result, weight.sum(axis=0) + np.arange(50))
