"""Bytecode that MLIR's own tools write, and bytecode that is damaged."""

from contextlib import suppress
from random import Random

import pytest

import irtext
from fuzz_bytecode import damaged
from irtext import ir
from irtext.bytecode import tables
from irtext.dialects.llvm import dwarf

FUNCTIONS = """
func.func private @g(i32 {a.b}) -> (i32 {a.c})
func.func @f(%x: i32 {a.d}, %m: memref<?x4xf32>, %v: vector<2x[4]xf32>) -> i32 {
  %c = arith.constant 4 : index
  %view = memref.subview %m[%c, 0] [2, 4] [1, 1]
      : memref<?x4xf32> to memref<2x4xf32, strided<[4, 1], offset: ?>>
  %y = scf.for %i = %c to %c step %c iter_args(%a = %x) -> i32 {
    %b = func.call @g(%a) : (i32) -> i32
    scf.yield %b : i32
  }
  return %y : i32
}
"""


@pytest.mark.parametrize("version", range(7))
def test_every_version_is_read(emit, read, version):
    data = emit(FUNCTIONS, f"--emit-bytecode-version={version}")
    assert str(read(data)) == str(irtext.parse(FUNCTIONS))


@pytest.mark.parametrize("release", [16, 19])
def test_the_functions_of_older_releases_are_read(emit, read, release):
    assert str(read(emit(FUNCTIONS, release=release))) == str(irtext.parse(FUNCTIONS))


def test_the_orders_of_uses_that_a_pass_leaves_are_passed_over(emit, read, mlir_opt):
    text = """func.func @f(%x: i32, %y: i32) -> (i32, i32, i32) {
      %a = arith.muli %x, %y : i32
      %b = arith.muli %x, %y : i32
      %c = arith.subi %b, %x : i32
      %d = arith.subi %a, %y : i32
      return %c, %d, %b : i32, i32, i32
    }"""
    assert str(read(emit(text, "--cse"))) == mlir_opt(text, "--cse").stdout


@pytest.mark.parametrize(
    ("operation", "reason"),
    [
        (
            "vector.constant_mask [2] : vector<4xi1>",
            "properties of 'vector.constant_mask' as MLIR19",
        ),
        ("memref.atomic_rmw muli %i, %m[] : (i8, memref<i8>) -> i8", "has changed since MLIR19"),
    ],
)
def test_an_op_that_has_changed_is_refused_with_its_producer(emit, read, operation, reason):
    data = emit(f"func.func @f(%i: i8, %m: memref<i8>) {{\n{operation}\nreturn }}", release=19)
    with pytest.raises(irtext.Error, match=reason) as refusal:
        read(data)
    assert "irtext upgrade --from 19" in str(refusal.value)
    assert refusal.value.diagnostics[0].notes[0].line == 2


def test_the_properties_of_an_op_without_a_declaration_are_not_guessed(emit, read):
    data = emit('emitc.include "stdio.h"')
    with pytest.raises(irtext.Error, match=r"'emitc.include' cannot be read.*import-dialect"):
        read(data, allow_unregistered=True)


def test_an_unregistered_op_needs_leave_as_in_text(read):
    module = irtext.parse('"my.op"() <{a = 1}> {b} : () -> ()', allow_unregistered=True)
    data = irtext.to_bytecode(module)
    with pytest.raises(irtext.Error, match=r"does not know 'my.op'.*import-dialect"):
        read(data)
    for option in ("allow_unregistered", "allow_unknown"):
        assert irtext.to_text(read(data, **{option: True}), as_written=True) == str(module)


def test_quantized_types_and_all_of_dwarf_are_read(emit, read):
    node = '#llvm.di_compile_unit<id = distinct[{}]<>, sourceLanguage = {}, file = <"a" in "b">, '
    node += "isOptimized = false, emissionKind = None>"
    values = [
        "!quant.any<i8<-8:7>>, !quant.any<u4:f16>, !quant.calibrated<f32<-1.0:2.0>>",
        "!quant.uniform<u8:f32:1, {0.5:3, 2.0}>",
        "!quant.uniform<i8:f32:{0:1, 1:2}, {{0.5:-1, 2.0}}>",
        *(f"#llvm.di_derived_type<tag = {name}>" for name in dwarf.TAGS if name != "DW_TAG_null"),
        *(f'#llvm.di_basic_type<name = "t", encoding = {name}>' for name in dwarf.ENCODINGS),
        *(f"#llvm.di_subroutine_type<callingConvention = {name}>" for name in dwarf.CONVENTIONS),
        *(node.format(number, name) for name, number in dwarf.LANGUAGES.items()),
        f"#llvm.di_expression<[{', '.join(dwarf.OPERATIONS)}]>",
    ]
    text = f"module attributes {{a.b = [{', '.join(values)}]}} {{}}"
    assert str(read(emit(text))) == str(irtext.parse(text))


def test_a_broken_op_is_placed_by_its_location(read):
    module = irtext.parse('func.func @f() -> i32 { return loc("model.py":7:3) }', verify=False)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(irtext.api, "verify", id)
        data = irtext.to_bytecode(module)
    with pytest.raises(irtext.Error, match=r"(?s)model.py:7:3: error: .*note: in 'in.mlirbc'"):
        read(data)
    assert ir.equivalent(read(data, verify=False), module)


def test_a_later_version_is_named(read):
    with pytest.raises(irtext.Error, match="version 7, which Future wrote, is newer"):
        read(b"ML\xefR\x0fFuture\0")


def test_a_file_that_is_cut_anywhere_is_refused_with_an_offset(sample, read):
    data = irtext.to_bytecode(irtext.parse(sample))
    for length in range(4, len(data), 7):
        with pytest.raises(irtext.Error, match=r"'in.mlirbc', byte \d+: "):
            read(data[:length])


def test_a_damaged_file_gives_a_module_or_an_error(sample, read):
    data, random, refused = irtext.to_bytecode(irtext.parse(sample)), Random(0), 300
    for _ in range(300):
        with suppress(irtext.Error):
            irtext.to_text(read(damaged(data, random)), debug_info=True)
            refused -= 1
    assert 150 < refused < 300


def test_a_value_that_holds_itself_is_refused(read, monkeypatch):
    module = irtext.parse("module attributes {a.b = [[unit]]} {}")
    outer, write = module.attributes["a.b"], tables.EntryWriter.value
    monkeypatch.setattr(
        tables.EntryWriter,
        "value",
        lambda self, it: write(self, outer if it is ir.UnitAttr() else it),
    )
    with pytest.raises(irtext.Error, match="contains itself"):
        read(irtext.to_bytecode(module))


def test_a_small_file_may_not_stand_for_a_vast_value(read):
    module, value = irtext.parse("module {}"), ir.UnitAttr()
    for _ in range(40):
        value = ir.ArrayAttr([value, value])
    module.attributes["a.b"] = value
    with pytest.raises(irtext.Error, match="expands to more than the limit"):
        read(irtext.to_bytecode(module))
