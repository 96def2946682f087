"""What goes in and what comes out."""

from pathlib import Path

import ml_dtypes
import numpy as np
import pytest
import scipy.sparse

import irtext
from irtext import ir
from irtext.sparse import Encoding, Packed, pack

EXAMPLES = Path(__file__).parents[2] / "examples"
CSR = Encoding.csr()
DENSE = np.array([[1.0, 0, 2, 0], [0, 0, 0, 0], [0, 3, 0, 4]])
MATRIX = scipy.sparse.csr_array(DENSE)


def sparse_sum(encoding, element="f64"):
    b, type = ir.Builder(), f"tensor<?x?x{element}, {encoding}>"
    with b.function("add", [type, type]) as (x, y):
        out = b.tensor.empty([b.tensor.dim(x, 0), b.tensor.dim(x, 1)], result=type)
        add = b.arith.addf if "f" in element else b.arith.addi
        b.func.return_(b.einsum("ij,ij->ij", x, y, out=out, body=lambda x, y, _: add(x, y)))
    return b.module


def test_a_kept_kernel_follows_its_arguments_and_changes_none():
    x, y, packed = np.arange(4), np.ones(3), pack(MATRIX, Encoding.csr(pos_width=32, crd_width=32))
    with irtext.Kernel(irtext.parse_file(EXAMPLES / "spmv_csr.mlir"), "spmv") as kernel:
        first = kernel(packed, x, y)
        for matrix in (packed, MATRIX, DENSE.tolist(), pack(DENSE, "COO"), packed):
            assert kernel(matrix, x, y).tolist() == [5, 1, 16]
        values = packed.values
        for factor in (2, 4):
            values *= 2
            assert kernel(packed, x, y).tolist() == (factor * DENSE @ x + 1).tolist()
        assert kernel(np.zeros((0, 2)), [1, 2], []).shape == (0,)
        packed.coordinates[1][0] = 9
        with pytest.raises(irtext.Error, match=r"argument 1 of @spmv: .* the coordinate 9"):
            kernel(packed, x, y)
    assert y.tolist() == [1, 1, 1] and first.tolist() == [5, 1, 16]


def test_a_sparse_argument_that_the_kernel_updates_starts_afresh_in_each_call():
    sample, ones = pack(np.eye(64, dtype="f4"), "BSR"), np.ones((64, 16))
    expected = np.eye(64) + 16 * np.kron(np.eye(32), np.ones((2, 2)))
    with irtext.Kernel(irtext.parse_file(EXAMPLES / "sddmm_bsr.mlir"), "sddmm") as kernel:
        for _ in range(2):
            assert np.array_equal(kernel(sample, ones, ones.T).to_dense(), expected)


def test_a_sparse_result_is_scipys_if_an_argument_is():
    with irtext.Kernel(sparse_sum(Encoding.csc(), "bf16"), "add") as add:
        matrix, packed = add(MATRIX, DENSE[::-1]), add(DENSE, DENSE[::-1])
    assert matrix.format == "csc" and np.array_equal(matrix.toarray(), DENSE + DENSE[::-1])
    assert isinstance(packed, Packed) and packed.values.dtype == ml_dtypes.bfloat16
    assert np.array_equal(packed.to_dense(), DENSE + DENSE[::-1])


def test_unsigned_data_comes_back_unsigned():
    data = (DENSE * 30).astype(np.uint8)
    for element in ("i8", "ui8"):
        result = irtext.run(sparse_sum(Encoding.coo(soa=True), element), "add", data, data)
        assert result.to_dense().tolist() == (DENSE * 60).tolist()


def test_scalars_memrefs_and_several_results(capsys):
    module = irtext.parse("""
        func.func @select(%i: index, %c: complex<f32>, %t: i1, %m: memref<?xf16>)
            -> (f16, complex<f32>, i1, tensor<2xui8>) {
          %x = memref.load %m[%i] : memref<?xf16>
          %bits = arith.constant dense<[-1, 3]> : tensor<2xi8>
          %bytes = tensor.bitcast %bits : tensor<2xi8> to tensor<2xui8>
          vector.print %i : index
          return %x, %c, %t, %bytes : f16, complex<f32>, i1, tensor<2xui8>
        }
        func.func @fill(%x: f32, %m: memref<2x?xf32>) {
          linalg.fill ins(%x : f32) outs(%m : memref<2x?xf32>)
          return
        }""")
    *scalars, array = irtext.run(module, "select", 1, 2j, True, np.arange(9.0)[::2])
    assert scalars == [2, 2j, True] and array.tolist() == [255, 3]
    assert capsys.readouterr().out == "1\n"
    assert irtext.run(module, "fill", 7, zeros := np.zeros((2, 1), "f4")).tolist() == [[7], [7]]
    assert not zeros.any()


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ((MATRIX,), "@add takes 2 arguments, but is given 1"),
        ((MATRIX, [1, 2]), r"argument 2 of @add: the type has shape \?x\?, the data 2"),
        ((MATRIX / 8, MATRIX), "argument 1 of @add: .* i8 cannot hold 0.125"),
    ],
)
def test_arguments_that_do_not_fit_are_named(arguments, message):
    with pytest.raises(irtext.Error, match=message):
        irtext.run(sparse_sum(CSR, "i8"), "add", *arguments)


def test_sizes_and_widths_are_checked_as_the_kernel_runs():
    with irtext.Kernel(sparse_sum(Encoding.csr(pos_width=8)), "add") as add:
        left, right = np.tile([1.0, 0], (2, 100)), np.tile([0, 1.0], (2, 100))
        with pytest.raises(irtext.Error, match="more entries in level 1 than posWidth = 8"):
            add(left, right)
        assert np.array_equal(add(left, left).to_dense(), 2 * left)
        with pytest.raises(irtext.Error, match=r"(?s)needs one size .* \(2, 200\), \(3, 4\)"):
            add(left, DENSE)


def test_a_large_constant_that_the_kernel_adds_to_starts_afresh_in_each_call():
    b, start = ir.Builder(), np.arange(2000.0)
    with b.function("f", ["tensor<2000xf64>"]) as (x,):
        b.func.return_(b.einsum("i->i", x, out=b.constant(start)))
    with irtext.Kernel(b.module, "f") as kernel:
        assert all(np.array_equal(kernel(start), 2 * start) for _ in range(2))


def test_a_conversion_to_an_unordered_format_keeps_each_entry_in_its_place():
    b, full = ir.Builder(), np.arange(1.0, 17).reshape(4, 4)
    unordered = Encoding(["dense", "compressed(nonordered)"])
    with b.function("f", [f"tensor<4x4xf64, {Encoding.bsr(2, 2)}>"]) as (x,):
        b.func.return_(b.sparse_tensor.convert(x, dest=f"tensor<4x4xf64, {unordered}>"))
    assert np.array_equal(irtext.run(b.module, "f", full).to_dense(), full)


def test_a_sparse_constant_may_have_short_groups():
    type = f"tensor<2x8xf32, {Encoding.n_out_of_m(2, 4)}>"
    module = irtext.parse(f"""func.func @f(%x: tensor<8xf32>, %y: tensor<2xf32>) -> tensor<2xf32> {{
        %a = arith.constant sparse<[[0, 1], [1, 6]], [1.0, 2.0]> : {type}
        %r = linalg.matvec ins(%a, %x : {type}, tensor<8xf32>)
            outs(%y : tensor<2xf32>) -> tensor<2xf32>
        return %r : tensor<2xf32> }}""")
    assert irtext.run(module, "f", np.arange(8), [0, 0]).tolist() == [1, 12]


@pytest.mark.parametrize("encoding", ["", f", {Encoding.csr()}"])
def test_arith_and_math_work_on_whole_tensors(encoding):
    module = irtext.parse(f"""!T = tensor<?x?xf64{encoding}>
        func.func @f(%a: !T, %b: !T) -> !T {{
          %difference = arith.subf %a, %b : !T
          %distance = math.absf %difference : !T
          return %distance : !T }}""")
    with irtext.Kernel(module, "f") as kernel:
        result = kernel([[1, 0], [0, 2]], [[4, 5], [0, 0]])
        assert (result.to_dense() if encoding else result).tolist() == [[3, 5], [0, 2]]
        with pytest.raises(irtext.Error, match="needs one size"):
            kernel(np.eye(2), np.eye(3))


@pytest.mark.parametrize("name", ["CSR", "COO"])
def test_a_weight_of_zeros_alone_runs(name):
    b = ir.Builder()
    with b.function("f", ["tensor<3xf64>"]) as (x,):
        weight = b.constant(np.zeros((2, 3)))
        b.func.return_(b.einsum("ij,j->i", weight, x))
    irtext.sparse.make_sparse(b.module, weight, name)
    assert irtext.run(b.module, "f", [np.nan, 1, 2]).tolist() == [0, 0]
