"""The sparse kernels in examples/ are real: LLVM's sparsifier compiles what irtext prints."""

from pathlib import Path

import pytest

import irtext

EXAMPLES = Path(__file__).parents[1] / "examples"
KERNELS = {"spmv_csr.mlir": "spmv", "sddmm_bsr.mlir": "sddmm", "matmul_2_4.mlir": "matmul"}


@pytest.mark.parametrize("generic", [False, True], ids=["custom", "generic"])
@pytest.mark.parametrize(("file", "function"), KERNELS.items())
def test_the_sparsifier_compiles_the_printed_kernel(mlir_opt, file, function, generic):
    printed = irtext.to_text(irtext.parse_file(EXAMPLES / file), generic=generic)

    compiled = mlir_opt(printed, "--sparsifier")

    assert compiled.returncode == 0, compiled.stderr
    assert f"llvm.func @{function}(" in compiled.stdout
    assert "llvm.fmul" in compiled.stdout
    assert "linalg." not in compiled.stdout
    assert compiled.stdout == mlir_opt((EXAMPLES / file).read_text(), "--sparsifier").stdout
