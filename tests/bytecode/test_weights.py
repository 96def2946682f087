"""Weights stay in their file, and the file may be replaced all the same."""

import pickle
import tracemalloc
from random import Random

import pytest

import irtext
from irtext import ir
from irtext.cli import opt

SIZE = 1 << 21


@pytest.fixture
def model(tmp_path):
    module, type_, random = irtext.parse("module {}"), ir.TensorType([SIZE], ir.i8), Random(0)
    blob = ir.Resource("w", random.randbytes(SIZE), 64)
    module.attributes["a.blob"] = ir.DenseResourceElementsAttr(type_, blob)
    module.attributes["a.inline"] = ir.DenseElementsAttr(type_, random.randbytes(SIZE))
    path = tmp_path / "model.mlirbc"
    path.write_bytes(irtext.to_bytecode(module))
    return module, path


def test_opening_a_model_copies_no_weight(model):
    module, path = model
    irtext.parse_file(path)  # for its imports
    tracemalloc.start()
    opened = irtext.parse_file(path)
    assert ir.equivalent(opened, module)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < SIZE // 2
    assert opened.attributes["a.inline"].data == module.attributes["a.inline"].data


def test_a_program_may_write_over_the_file_that_it_has_open(model):
    module, path = model
    opened = irtext.parse_file(path)
    with open(path, "wb") as file:
        file.write(irtext.to_bytecode(opened))
    assert ir.equivalent(irtext.parse_file(path), module)
    assert ir.equivalent(pickle.loads(pickle.dumps(opened)), module)


def test_the_command_may_replace_its_input(model):
    module, path = model
    for flags in (["--emit-bytecode"], []):
        assert opt.run([str(path), "-o", str(path), *flags]) == 0
    assert path.read_text() == str(module)
