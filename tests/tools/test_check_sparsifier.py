from pathlib import Path

import pytest

import check_sparsifier
import irtext
from irtext.diagnostics import Source

EXAMPLES = Path(__file__).parents[2] / "examples"
SPMV = (EXAMPLES / "spmv_csr.mlir").read_text()
# The library's 2:4 path wants a matrix that is pruned within the function.
PRUNED = """
#TwoOfFour = #sparse_tensor.encoding<{
  map = (i, j) -> (i : dense, j floordiv 4 : dense, j mod 4 : structured[2, 4])
}>
!Matrix = tensor<16x16xf16>
func.func @pruned(%dense: !Matrix, %x: !Matrix, %c: !Matrix) -> !Matrix {
  %w = sparse_tensor.convert %dense : !Matrix to tensor<16x16xf16, #TwoOfFour>
  %product = linalg.matmul ins(%w, %x : tensor<16x16xf16, #TwoOfFour>, !Matrix)
      outs(%c : !Matrix) -> !Matrix
  return %product : !Matrix
}
"""


@pytest.mark.parametrize(
    ("kernel", "route", "landmark"),
    [
        (SPMV, "runtime", "sparseValues"),
        (SPMV, "codegen", "sparse_tensor.storage_specifier.get"),
        (SPMV, "vectors", "llvm.intr.masked.gather"),
        (SPMV, "gpu-kernels", "gpu.binary"),
        (SPMV, "gpu-library", "gpu.create_csr"),
        (PRUNED, "gpu-library", "gpu.create_2to4_spmat"),
    ],
    ids=lambda each: "kernel" if "\n" in each else each,
)
def test_every_stage_prints_as_mlir_opt_prints_it(kernel, route, landmark, mlir_opt):
    stages, is_finished = check_sparsifier.stages_of(Source(kernel), route)
    texts = [stage.text for stage in stages]
    assert is_finished
    assert any(landmark in text for text in texts)
    modules = [irtext.parse(text) for text in texts]
    for flags in ([], ["--mlir-print-op-generic"]):
        expected = mlir_opt("// -----\n".join(texts), "--split-input-file", *flags).stdout
        printed = [irtext.to_text(module, generic=bool(flags)) for module in modules]
        assert printed == expected.split("// -----\n")
