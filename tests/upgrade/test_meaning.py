"""An upgraded program computes what the original meant."""

import re
import subprocess
from pathlib import Path

import pytest

from irtext.diagnostics import Source
from irtext.upgrade import upgrade

np = pytest.importorskip("numpy")
sparse = pytest.importorskip("scipy.sparse")

MATRIX = np.array([[0, 2, 0, 0, 1.5], [0, 0, 0, 0, 0], [3, 0, 0, -4, 0], [0, 5, 0, 0, 6]])
VECTOR = np.array([1, 2, 3, 4, 5.0])
LEVELS = {
    "csr": 'dimLevelType = ["dense", "compressed"]',
    "csc": 'dimLevelType = ["dense", "compressed"], dimOrdering = affine_map<(i, j) -> (j, i)>',
    "dcsr": 'dimLevelType = ["compressed", "compressed"]',
    "coo": 'dimLevelType = ["compressed-nu", "singleton"]',
}
SPMV_FOR_16 = """\
#A = #sparse_tensor.encoding<{{ {levels}, pointerBitWidth = 32, indexBitWidth = 64 }}>
!A = tensor<4x5xf64, #A>
func.func private @printMemrefF64(memref<*xf64>)
func.func private @printMemrefI32(memref<*xi32>)
func.func @main() {{
  %dense = arith.constant dense<{matrix}> : tensor<4x5xf64>
  %x = arith.constant dense<{vector}> : tensor<5xf64>
  %zeros = arith.constant dense<0.0> : tensor<4xf64>
  %a = sparse_tensor.convert %dense : tensor<4x5xf64> to !A
  %y = linalg.generic {{
    indexing_maps = [
      affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (j)>, affine_map<(i, j) -> (i)>
    ],
    iterator_types = ["parallel", "reduction"]
  }} ins(%a, %x : !A, tensor<5xf64>) outs(%zeros : tensor<4xf64>) {{
  ^bb0(%aij: f64, %xj: f64, %yi: f64):
    %product = arith.mulf %aij, %xj : f64
    %sum = arith.addf %yi, %product : f64
    linalg.yield %sum : f64
  }} -> tensor<4xf64>
  %buffer = bufferization.to_memref %y : memref<4xf64>
  %result = memref.cast %buffer : memref<4xf64> to memref<*xf64>
  call @printMemrefF64(%result) : (memref<*xf64>) -> ()
  %pointers = sparse_tensor.pointers %a {{dimension = {level} : index}} : !A to memref<?xi32>
  %positions = memref.cast %pointers : memref<?xi32> to memref<*xi32>
  call @printMemrefI32(%positions) : (memref<*xi32>) -> ()
  return
}}
"""


PROGRAMS = sorted(Path(__file__).with_name("programs").glob("*.mlir"))
LOWERING = """
    --one-shot-bufferize --convert-linalg-to-loops --expand-strided-metadata --convert-vector-to-scf
    --lower-affine --convert-scf-to-cf --convert-vector-to-llvm --convert-to-llvm
    --reconcile-unrealized-casts
"""


@pytest.fixture
def run(reference_tool):
    """What a program prints. The library that prints is always that of 22: it has not changed."""
    folder = Path(reference_tool("mlir-runner-22")).resolve().parents[1] / "lib"
    printing, memrefs = (
        str(min(folder.glob(f"libmlir_{name}.so*"))) for name in ("c_runner_utils", "runner_utils")
    )

    def run(text, release, passes):
        compiler = reference_tool(f"mlir-opt-{release}")
        runner = reference_tool("mlir-runner-22" if release == 22 else f"mlir-cpu-runner-{release}")
        libraries = f"{printing},{memrefs}" if release == 22 else printing
        return subprocess.check_output(
            [runner, "-entry-point-result=void", f"-shared-libs={libraries}"],
            input=subprocess.check_output([compiler, *passes], input=text, text=True),
            text=True,
        )

    return run


@pytest.mark.parametrize("program", PROGRAMS, ids=lambda path: path.stem)
def test_a_program_prints_what_it_did_in_its_own_release(program, run):
    text = program.read_text()
    header = dict(re.findall(r"// (RELEASE|OLD|NEW): ?(.*)", text))
    release = int(header["RELEASE"])
    new = upgrade(Source(text), release).text
    before = run(text, release, header["OLD"].split())
    after = run(new, 22, header.get("NEW", LOWERING).split())
    assert upgrade(Source(new), release).text == new
    assert len(set(re.findall(r"[\d.]+", before))) >= 3
    assert after == before


TOSA_PROGRAMS = sorted(Path(__file__).with_name("programs").glob("tosa/*.mlir"))
TO_LINALG = (
    "--pass-pipeline=builtin.module(func.func(tosa-make-broadcastable,"
    "tosa-optional-decompositions,tosa-to-linalg-named,tosa-to-linalg,"
    "tosa-to-arith{include-apply-rescale},tosa-to-tensor))"
)
PRINTS_EACH = """
func.func @main() {{
  %result = call @compute() : () -> {type}
  {prints}
  return
}}
"""


def with_main(program):
    type_ = re.search(r"-> (tensor<\S+>) \{", program)[1]
    indices = [*np.ndindex(*map(int, re.findall(r"(\d+)x", type_)))]
    lines = [f"%c{at} = arith.constant {at} : index" for at in range(5)]
    for number, index in enumerate(indices):
        position = ", ".join(f"%c{at}" for at in index)
        lines.append(f"%e{number} = tensor.extract %result[{position}] : {type_}")
        lines.append(f"vector.print %e{number} : f32")
    return program + PRINTS_EACH.format(type=type_, prints="\n".join(lines))


@pytest.mark.parametrize("program", TOSA_PROGRAMS, ids=lambda path: path.stem)
def test_a_model_computes_what_it_did_in_its_own_release(program, run, reference_tool):
    """Each release takes it to `linalg`, and 22 runs both."""

    def computed(text, release):
        compiler = reference_tool(f"mlir-opt-{release}")
        lowered = subprocess.check_output([compiler, TO_LINALG], input=text, text=True)
        assert "tosa." not in re.sub(r".*tosa.const_shape.*", "", lowered)
        passes = LOWERING.replace("bufferize", "bufferize=bufferize-function-boundaries").split()
        return run(upgrade(Source(lowered), release).text, 22, ["--canonicalize", *passes])

    text = with_main(program.read_text())
    release = int(re.search(r"RELEASE: (\d+)", text)[1])
    new = upgrade(Source(text))
    before = computed(text, release)
    assert (new.remarks, len(set(before.split())) >= 4) == ((), True)
    assert computed(new.text, 22) == before


def written_for_16(name):
    return SPMV_FOR_16.format(
        levels=LEVELS[name],
        matrix=MATRIX.tolist(),
        vector=VECTOR.tolist(),
        level=int(name != "coo"),
    )


def scipy_positions(name):
    if name == "coo":
        return [0, sparse.coo_array(MATRIX).nnz]
    positions = (sparse.csc_array if name == "csc" else sparse.csr_array)(MATRIX).indptr
    return (np.unique(positions) if name == "dcsr" else positions).tolist()


@pytest.mark.parametrize("name", LEVELS)
def test_release_16_accepts_the_original_and_22_does_not(name, reference_tool, mlir_opt):
    text = written_for_16(name)
    run = subprocess.run([reference_tool("mlir-opt-16")], input=text.encode(), capture_output=True)
    assert (run.returncode, run.stderr) == (0, b"")
    assert mlir_opt(text).returncode


@pytest.mark.parametrize("name", LEVELS)
def test_upgraded_spmv_gives_scipys_numbers(name, run):
    result = upgrade(Source(written_for_16(name)))
    assert result.remarks == ()
    printed = run(result.text, 22, ["--sparsifier"])
    product, positions = (
        [float(number) for number in row.split(",")]
        for row in re.findall(r"^\[(.*)\]$", printed, re.MULTILINE)
    )
    assert product == (sparse.csr_array(MATRIX) @ VECTOR).tolist()
    assert positions == scipy_positions(name)
