"""What irtext writes, it reads back as the same module, and so does mlir-opt."""

import subprocess
from pathlib import Path
from random import Random

import pytest

import irtext
from fuzzing.seeds import any_dialect
from irtext import ir

HERE = Path(__file__).parent


def test_the_stored_sample_opens(sample):
    """People keep what irtext writes. The file is from a release: never regenerate it."""
    stored = irtext.parse_file(HERE / "stored_sample.mlirbc")
    expected = irtext.to_text(irtext.parse(sample), debug_info=True)
    assert irtext.to_text(stored, debug_info=True) == expected.replace("<string>", "<stdin>")


def test_a_module_gives_the_same_bytes_each_time_and_after_a_round_trip(sample, read):
    data = irtext.to_bytecode(irtext.parse(sample))
    assert irtext.to_bytecode(irtext.parse(sample)) == data
    assert ir.equivalent(read(data), irtext.parse(sample), locations=True)
    assert len(irtext.to_bytecode(read(data))) == len(data)


def test_texts_of_every_dialect_come_back_the_same(read):
    texts = any_dialect([HERE.parents[1] / "lit_tests" / "dialects"])
    count = 0
    for text in Random(6).sample(texts, 400):
        try:
            module = irtext.parse(text, allow_unregistered=True)
        except irtext.Error:
            continue  # many are tests of a message
        again = read(irtext.to_bytecode(module), allow_unregistered=True)
        assert ir.equivalent(again, module, locations=True), text
        count += 1
    assert count > 40


def test_mlir_opt_reads_the_same_module(sample, reference_tool, read):
    command = [reference_tool("mlir-opt-22"), "--allow-unregistered-dialect", "--emit-bytecode"]
    module = irtext.parse(sample)
    done = subprocess.run(command, input=irtext.to_bytecode(module), capture_output=True)
    assert not done.stderr
    assert ir.equivalent(read(done.stdout), module, locations=True)


def test_a_chain_of_locations_may_be_deeper_than_the_stack(read):
    module, location = irtext.parse("module {}"), ir.FileLocation("a.py", 1)
    for line in range(9000):
        location = ir.CallSiteLocation(ir.FileLocation("a.py", line), location)
    module.location = location
    assert read(irtext.to_bytecode(module)).location is location


def test_two_blobs_with_one_key_stay_two(read):
    module = irtext.parse("module {}")
    for name, data in (("a.one", b"\1"), ("a.two", b"\2")):
        type_ = ir.TensorType([1], ir.i8)
        module.attributes[name] = ir.DenseResourceElementsAttr(type_, ir.Resource("w", data))
    again = read(irtext.to_bytecode(module))
    assert [list(each.values) for each in again.attributes.values()] == [[1], [2]]


def test_an_alias_in_an_unknown_body_is_spelled_out(read):
    text = "#m = affine_map<(i) -> (i + 1)>\nfunc.func private @f(!my.view<#m>)"
    data = irtext.to_bytecode(irtext.parse(text, allow_unregistered=True))
    assert "!my.view<affine_map<(d0) -> (d0 + 1)>>" in str(read(data, allow_unregistered=True))


def test_an_op_of_unknown_syntax_is_named():
    module = irtext.parse("%0 = my.op fancy<3> : i32", allow_unknown=True)
    with pytest.raises(irtext.Error, match=r"1:6: error: 'my.op' op has no bytecode"):
        irtext.to_bytecode(module)


def test_a_distinct_attribute_is_never_split():
    scope = "#llvm.alias_scope<id = distinct[{}]<>, domain = <id = distinct[0]<>>>"
    module = irtext.parse(
        f"module attributes {{a.b = [{scope.format(1)}, {scope.format(2)}]}} {{}}"
    )
    with pytest.raises(irtext.Error, match=r"within '#llvm.alias_scope' is also used elsewhere"):
        irtext.to_bytecode(module)


def test_a_broken_module_is_not_written():
    module = irtext.parse("func.func @f() -> i32 { return }", verify=False)
    with pytest.raises(irtext.Error, match=r"'func.return' op"):
        irtext.to_bytecode(module)
