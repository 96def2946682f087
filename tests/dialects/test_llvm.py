"""What the llvm dialect promises to Python code. Its text is tested in lit_tests."""

import pickle
import subprocess
import sys

import pytest

import irtext
from irtext import ir


def test_an_opaque_type_of_the_dialect_is_the_declared_one():
    pointer = irtext.parse_type("!llvm.ptr<0>")
    assert ir.OpaqueType("llvm", "ptr") is pointer
    assert isinstance(pointer, ir.OpaqueType)
    assert (pointer.dialect, pointer.body) == ("llvm", "ptr")


def test_the_name_of_a_struct_does_not_outlast_a_parse():
    kept = [irtext.parse_type(f'!llvm.struct<"row", ({body})>') for body in ("i32", "f64")]
    assert [each.body for each in kept] == ['struct<"row", (i32)>', 'struct<"row", (f64)>']


@pytest.mark.parametrize(
    "text",
    [
        '!llvm.struct<"list", (struct<"list">)>',
        "!llvm.token",
        '#llvm.di_label<scope = #llvm.di_file<"a.c" in "/">>',
    ],
)
def test_a_value_survives_pickling(text):
    value = irtext.parse_attribute(text)
    assert pickle.loads(pickle.dumps(value)) is value


def test_a_built_op_gets_the_type_of_the_member():
    block = ir.Block([irtext.parse_type("!llvm.struct<(i8, array<2 x f32>)>")])
    position = ir.DenseArrayAttr(ir.i64, [1, 0])
    op = ir.build("llvm.extractvalue", container=block.arguments[0], position=position)
    assert op.result.type is ir.f32


def test_debug_info_may_share_more_than_could_be_spelled_out():
    lines = ["#t0 = #llvm.di_null_type"]
    lines += [f"#t{n + 1} = #llvm.di_subroutine_type<types = #t{n}, #t{n}>" for n in range(40)]
    module = irtext.parse("\n".join([*lines, "module attributes {user.type = #t40} {}"]))
    assert irtext.to_text(module).count("#llvm.") == len(lines)
    with pytest.raises(irtext.Error, match="expands to more than"):
        irtext.to_text(module, local_scope=True)


def test_a_pointer_alone_loads_no_op():
    program = (
        "import sys, irtext\n"
        "irtext.parse('func.func private @f(!llvm.ptr) attributes {llvm.emit_c_interface}')\n"
        "print([name in sys.modules for name in sys.argv[1:]])"
    )
    modules = [f"irtext.dialects.llvm.{name}" for name in ("types", "memory", "debug_info")]
    printed = subprocess.check_output([sys.executable, "-c", program, *modules], text=True)
    assert printed.strip() == "[True, False, False]"
