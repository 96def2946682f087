import numpy as np
import pytest
import scipy.io

from irtext.cli.main import run
from irtext.explain.data_files import load
from irtext.sparse import Encoding, pack

MATRIX = np.array([[0.1, 0, 2], [0, 0, 3]])
KERNEL = f"""
    !S = tensor<?x?xf64, {Encoding.csr()}>
    func.func @f(%a: !S, %x: tensor<?xf64>, %start: f64) -> (tensor<2xf64>, !S) {{
      %empty = tensor.empty() : tensor<2xf64>
      %y = linalg.fill ins(%start : f64) outs(%empty : tensor<2xf64>) -> tensor<2xf64>
      %sum = linalg.matvec ins(%a, %x : !S, tensor<?xf64>) outs(%y : tensor<2xf64>) -> tensor<2xf64>
      return %sum, %a : tensor<2xf64>, !S
    }}"""
COMMAND = ["run", "k.mlir", "f", "a.mtx", "x.npy", "-0.5"]


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch, reference_tool):
    monkeypatch.setenv("IRTEXT_MLIR", reference_tool("mlir-opt-22"))
    monkeypatch.chdir(tmp_path)
    (tmp_path / "k.mlir").write_text(KERNEL)
    scipy.io.mmwrite("a.mtx", scipy.sparse.coo_array(MATRIX))
    np.save("x.npy", [0, 5, 1])


@pytest.mark.parametrize("extension", ["npy", "npz", "mtx", "tns"])
def test_results_are_written_in_the_format_of_their_names(extension):
    assert run([*COMMAND, "-o", f"y.{extension}", "-o", f"b.{extension}"]) == 0
    assert load(f"y.{extension}").values.tolist() == [1.5, 2.5]
    assert np.array_equal(pack(load(f"b.{extension}"), "CSR").to_dense(), MATRIX)


def test_without_files_the_results_are_printed(capsys):
    assert run(COMMAND) == 0
    assert capsys.readouterr().out.splitlines()[::3] == ["[1.5 2.5]", "2 3", "2 3 3.0"]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ([*COMMAND, "-o", "y.npy"], "the function has 2 results, but -o names 1 file"),
        ([*COMMAND, "-o", "y.npy", "-o", "b.txt"], "'b.txt' does not tell its format"),
        ([*COMMAND, "-o", "y.npy", "-o", "gone/b.npy"], "there is no folder 'gone'"),
        (COMMAND[:3], "takes 3 arguments, but is given 0"),
        ([*COMMAND[:-1], "gone.npy"], "cannot read data file 'gone.npy'"),
    ],
)
def test_a_mistake_writes_nothing(arguments, message, capsys, tmp_path):
    assert run(arguments) == 1
    assert message in capsys.readouterr().err and not (tmp_path / "y.npy").exists()


@pytest.mark.parametrize("number", ["-2.5e-1", "-inf"])
def test_a_flag_may_precede_the_data_and_a_negative_number_is_no_flag(number):
    assert run([*COMMAND[:3], "-o", "y.npy", "-o", "b.npy", *COMMAND[3:-1], number]) == 0
    assert np.load("y.npy").tolist() == [2 + float(number), 3 + float(number)]
