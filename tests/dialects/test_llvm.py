"""What the llvm dialect promises to Python code. Its text is tested in lit_tests."""

import pickle
import subprocess
import sys

import pytest

import irtext
from irtext import ir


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


@pytest.mark.parametrize("space", ["#shared", " #llvm.address_space<3>"])
def test_a_pointer_of_the_ptr_dialect_is_llvms_however_its_space_is_spelled(space):
    irtext.parse(f"#shared = #llvm.address_space<3>\nllvm.func @f(!ptr.ptr<{space}>)")


def interpreter(count):
    blocks = [
        f"%{n} = llvm.blockaddress <function = @run, tag = <id = {n}>> : !llvm.ptr\n"
        f"llvm.br ^bb{n}\n^bb{n}:\nllvm.blocktag <id = {n}>\n"
        for n in range(count)
    ]
    return f"llvm.func @run() {{\n{''.join(blocks)}llvm.return\n}}"


def test_a_function_is_not_searched_again_for_each_block_address(monkeypatch):
    walk, walked = ir.Operation.walk, []
    monkeypatch.setattr(ir.Operation, "walk", lambda op: walked.append(op.name) or walk(op))
    irtext.parse(interpreter(50))
    assert walked.count("llvm.func") < 5


def test_a_block_tag_that_was_erased_is_not_found_again():
    module = irtext.parse(interpreter(2))
    ir.Rewriter(module).erase(next(op for op in module.walk() if op.name == "llvm.blocktag"))
    with pytest.raises(irtext.Error, match="expects an existing block label"):
        irtext.verify(module)


def test_a_member_of_a_struct_is_found_without_the_others(monkeypatch):
    struct = irtext.parse_type(f'!llvm.struct<"wide", ({"i8, " * 50}f32)>')
    monkeypatch.delattr(type(struct), "elements")
    assert struct.member(50) is ir.f32
