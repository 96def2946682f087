"""The ops of the framework dialects are those that the frameworks' Python bindings have."""

import ast
import subprocess
from pathlib import Path

import pytest

from irtext import parse
from irtext.core.context.registry import find_dialect, find_op

LOCATE = (
    "import importlib.util as u, sys; print(*u.find_spec(sys.argv[1]).submodule_search_locations)"
)


def bindings(python_with, package, path):
    """Each op's name, with the names of its results."""
    command = [python_with(package), "-c", LOCATE, package]
    found = subprocess.run(command, capture_output=True, text=True, check=True)
    ops = {}
    for node in ast.parse(Path(found.stdout.strip(), path).read_text()).body:
        if isinstance(node, ast.ClassDef) and "OpView" in ast.unparse(node.bases[0]):
            name = next(each for each in node.body if isinstance(each, ast.Assign)).value.value
            getters = [each for each in node.body if getattr(each, "decorator_list", None)]
            ops[name] = [f.name for f in getters if "operation.results[" in ast.unparse(f.body[-1])]
    return ops


@pytest.fixture(scope="module")
def torch_ops(python_with):
    return bindings(python_with, "torch_mlir", "dialects/_torch_ops_gen.py")


def test_sdy_has_the_ops_of_jaxlib(python_with):
    assert set(find_dialect("sdy").ops) == set(
        bindings(python_with, "jaxlib", "mlir/dialects/_sdy_ops_gen.py")
    )


@pytest.mark.parametrize(
    ("name", "later"), [("stablehlo", {"stablehlo.collective_reduce"}), ("chlo", set())]
)
def test_the_hlo_dialects_have_the_ops_of_jaxlib(name, later, python_with):
    theirs = bindings(python_with, "jaxlib", f"mlir/dialects/_{name}_ops_gen.py")
    assert set(find_dialect(name).ops) == set(theirs) | later


def test_torch_has_each_op_of_torch_mlir(torch_ops):
    assert len(torch_ops) > 800
    # The parent of this terminator has no region, so no valid text has it.
    assert [name for name in torch_ops if not find_op(name)] == ["torch.global_slot.init"]


def test_several_results_are_named_as_in_torch_mlir(torch_ops):
    several = {name: results for name, results in torch_ops.items() if len(results) > 1}
    assert several
    for name, results in several.items():
        text = f"%r:{len(results)} = {name} : {', '.join(['!torch.none'] * len(results))}"
        assert f"%{', %'.join(results)} = " in str(parse(text))
