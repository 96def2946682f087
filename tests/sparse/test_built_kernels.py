"""Kernels that are built from SciPy's matrices compute what SciPy does, when LLVM runs them."""

import re
import runpy
import subprocess
import sys
from pathlib import Path

import pytest

import irtext
from irtext import ir
from irtext.sparse import Encoding, pack

np = pytest.importorskip("numpy")
sparse = pytest.importorskip("scipy.sparse")

EXAMPLES = Path(__file__).parents[2] / "examples"
FORMATS = {
    "CSR": Encoding.csr(),
    "CSC": Encoding.csc(pos_width=16, crd_width=8),
    "DCSR": Encoding.dcsr(pos_width=32, crd_width=32),
    "DCSC": Encoding(["compressed"] * 2, ir.AffineMap.permutation([1, 0])),
    "COO": Encoding.coo(),
    "COO in two arrays": Encoding.coo(soa=True),
    "BSR": Encoding.bsr(2, 2),
    "dense rows": Encoding(["compressed", "dense"]),
    "all dense": Encoding(["dense", "dense"], ir.AffineMap.permutation([1, 0])),
}


@pytest.fixture(scope="module")
def run(mlir_opt, reference_tool):
    """Gives the numbers in each line that a program prints."""
    runner = Path(reference_tool("mlir-runner-22"))
    library = next((runner.resolve().parents[1] / "lib").glob("libmlir_c_runner_utils.so*"))
    command = [runner, "-e", "main", "-entry-point-result=void", f"-shared-libs={library}"]

    def run(text):
        lowered = mlir_opt(text, "--sparsifier=enable-runtime-library=false")
        assert lowered.returncode == 0, lowered.stderr
        lines = subprocess.check_output(command, input=lowered.stdout, text=True).splitlines()
        return [list(map(float, re.findall(r"-?[\d.]+", line))) for line in lines]

    return run


def show(b, tensor):
    flat = b.tensor.collapse_shape(tensor, reassociation=[range(tensor.type.rank)])
    vector = ir.VectorType(flat.type.shape, flat.type.element_type)
    b.vector.print(b.vector.transfer_read(flat, 0, 0, vector=vector, in_bounds=[True]))


@pytest.mark.parametrize("name", FORMATS)
def test_three_kernels_agree_with_scipy_in_three_element_types(name, run):
    """The numbers are small and whole, so that every order of summing gives the same."""
    random, b, expected = np.random.default_rng(5), ir.Builder(), []
    with b.function("main"):
        for dtype in ("float32", "float64", "int32"):
            dense, x, left, right, wide = (
                random.integers(-4, 5, shape).astype(dtype)
                for shape in [(6, 8), (8,), (6, 3), (3, 8), (8, 2)]
            )
            dense[2:4] = 0
            matrix = sparse.csr_array(dense * (random.random(dense.shape) < 0.5))
            a = pack(matrix, FORMATS[name]).assemble(b)
            show(b, b.einsum("ij,j->i", a, b.constant(x)))
            show(b, b.einsum("ij,jk->ik", a, b.constant(wide)))
            show(b, b.einsum("ij,ik,kj->ij", a, b.constant(left), b.constant(right)))
            expected += [matrix @ x, matrix @ wide, matrix.multiply(left @ right).toarray()]
    assert all(each.any() for each in expected)
    assert run(irtext.to_text(b.module)) == [each.ravel().tolist() for each in expected]


def run_example(name, limit, capsys):
    """Its variables and its output. Blank lines count too."""
    assert len((EXAMPLES / name).read_text().splitlines()) <= limit
    return runpy.run_path(EXAMPLES / name), capsys.readouterr().out


def test_the_example_from_scipy_runs(run, capsys):
    variables, program = run_example("spmv_from_scipy.py", 15, capsys)
    assert run(program) == [variables["matrix"].sum(axis=1).tolist()]


def test_the_retyping_example_changes_only_the_types(capsys, monkeypatch):
    source = EXAMPLES / "spmv_csr.mlir"
    monkeypatch.setattr(sys, "argv", ["retype.py", str(source)])
    _, printed = run_example("retype.py", 10, capsys)
    pairs = zip(
        source.read_text().replace("f64", "f32").splitlines(), printed.splitlines(), strict=True
    )
    assert [old.split()[0] for old, new in pairs if old != new] == ["map"]
    matrix = irtext.parse(printed).body.operations[0].body.arguments[0].type
    assert matrix.encoding is Encoding.bsr(2, 2, pos_width=32, crd_width=32)


@pytest.mark.parametrize("dtype", ["bool", "uint8", "float16", "complex64"])
def test_any_packed_array_assembles_to_valid_ir(dtype, mlir_opt):
    packed, b = pack(np.eye(200, dtype=dtype), Encoding.coo(crd_width=8)), ir.Builder()
    with b.function("make"):
        assert packed.assemble(b).type is packed.type
    assert mlir_opt(irtext.to_text(b.module)).returncode == 0
