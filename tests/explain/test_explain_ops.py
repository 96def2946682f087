"""`irtext explain OP`."""

import json

import pytest

from irtext import ir
from irtext.cli import main
from irtext.core.context import registry
from lit_ops import DIALECTS


def test_the_command_prints_what_the_library_returns(capsys):
    assert main.run(["explain", "arith.addi"]) == 0
    printed = capsys.readouterr().out
    assert printed == ir.explain("arith.addi")
    assert "default #arith.overflow<none>" in printed
    assert "arith.addi $lhs `,` $rhs" in printed


def test_json_tells_which_results_are_inferred(capsys):
    expected = {"scf.for": True, "arith.addf": True, "arith.extf": False, "gpu.alloc": False}
    for name, is_inferred in expected.items():
        assert main.run(["explain", name, "--format", "json"]) == 0
        assert json.loads(capsys.readouterr().out)["results"][0]["inferred"] is is_inferred


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["linalg.matmull"], "did you mean linalg.matmul"),
        (["scf.for", "--nnz", "3"], "do not apply to an op"),
        (["gpu.mlir"], "No such file"),
    ],
)
def test_a_mistake_is_named(arguments, message, capsys):
    assert main.run(["explain", *arguments]) != 0
    assert message in capsys.readouterr().err


def test_a_file_wins_over_an_op(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "scf.for").write_text(
        "#e = #sparse_tensor.encoding<{map = (i) -> (i : compressed)}>"
    )
    assert main.run(["explain", "scf.for"]) == 0
    assert "compressed" in capsys.readouterr().out


def test_every_bundled_op_shows_its_syntax():
    names = [name for each in DIALECTS for name in registry.bundled_dialect(each).ops]
    names.append("torch.aten.add.Tensor")  # which is declared on demand
    assert [name for name in names if "hand-written" in ir.explain(name)] == []
