"""The pure and the compiled build behave alike. `make compiled` runs all tests on the second."""

import os
import pickle
import subprocess
import sys
import weakref
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from types import FunctionType

import pytest

import irtext
from irtext import ir
from irtext.cli import main
from irtext.compiling import running_build

ROOT = Path(__file__).resolve().parent.parent
SPMV = (ROOT / "examples/spmv_csr.mlir").read_text()
BRANCHES = """
func.func @f(%a: i32) -> i32 {
  cf.br ^next(%a : i32)
^next(%b: i32):
  return %b : i32
}
"""

needs_both = pytest.mark.skipif(running_build() == "pure", reason="only `make compiled` has both")


def run_pure(script, data):
    """The checkout's source is the pure build."""
    guard = "import irtext.compiling; assert irtext.compiling.running_build() == 'pure'\n"
    environment = os.environ | {"PYTHONPATH": str(ROOT)}
    command = [sys.executable, "-c", guard + script]
    return subprocess.check_output(command, input=data, env=environment)


def test_the_version_names_the_build_that_runs(capsys):
    is_pure = isinstance(ir.Block.append, FunctionType)
    assert main.run(["--version"]) == 0
    opt = subprocess.check_output([Path(sys.executable).with_name("irtext-opt"), "--version"])
    for text in (capsys.readouterr().out, opt.decode()):
        assert ("pure" in text, "compiled" in text) == (is_pure, not is_pure)


@needs_both
@pytest.mark.parametrize("text", [SPMV, BRANCHES], ids=["spmv", "branches"])
def test_a_pickle_goes_to_the_other_build_and_back(text):
    module = irtext.parse(text)
    script = (
        "import pickle, sys; module = pickle.load(sys.stdin.buffer)\n"
        "pickle.dump((irtext.to_text(module, debug_info=True), module), sys.stdout.buffer)"
    )
    printed, back = pickle.loads(run_pure(script, pickle.dumps(module)))
    assert printed == irtext.to_text(back, debug_info=True)
    assert printed == irtext.to_text(module, debug_info=True)


def test_threads_print_what_one_does():
    texts = [SPMV.replace("f64", each) for each in ("f16", "bf16", "f32", "f64")] * 4
    with ThreadPoolExecutor(4) as pool:
        printed = list(pool.map(lambda text: str(irtext.parse(text)), texts))
    assert printed == [str(irtext.parse(text)) for text in texts]


def test_any_true_value_serves_as_a_flag():
    module = irtext.parse('"my.op"() : () -> ()', allow_unregistered=1)
    assert irtext.to_text(module, generic=1, debug_info=None).startswith('"builtin.module"')
    assert [op.name for op in module.walk(post_order=1)] == ["my.op", "builtin.module"]


def test_a_list_serves_for_regions_and_successors():
    module = irtext.parse(BRANCHES)
    before = str(module)
    for op in module.walk():
        op.regions, op.successors = [*op.regions], [*op.successors]
    assert irtext.to_text(module) == before


def test_a_block_takes_only_operations():
    with pytest.raises(TypeError, match="Operation"):
        ir.Block().append("arith.addi")


@pytest.mark.parametrize("base", [ir.Block, ir.Region])
def test_a_part_of_the_tree_may_be_subclassed(base):
    class Tagged(base):
        pass

    part = Tagged()
    part.tag = "mine"
    assert (list(part.walk()), weakref.ref(part)().tag) == ([], "mine")
