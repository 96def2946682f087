import irtext
from irtext import ir

TEXT = """
func.func @f(%a: i8) -> i1 {
  %sum, %carry = arith.addui_extended %a, %a : i8, i1
  cf.br ^next(%carry : i1)
^next(%b: i1):
  return %b : i1
}"""


def test_each_part_says_what_it_is_and_where():
    (function,) = irtext.parse(TEXT).body.operations
    (region,) = function.regions
    parts = [function, region, region.blocks[1], *region.blocks[1].arguments]
    assert [*map(repr, [*parts, function.body.operations[0].results[1]])] == [
        "<Operation func.func @f : (i8) -> i1, 3 ops>",
        "<Region 0 of func.func @f, 2 blocks, 3 ops>",
        "<Block ^bb1(i1) of func.func @f, 1 op>",
        "<Value i1, argument 0 of ^bb1 of func.func @f>",
        "<Value i1, result 1 of arith.addui_extended>",
    ]


def test_a_module_names_its_first_symbols():
    module = irtext.parse("\n".join(f"func.func private @f{n}()" for n in range(9)))
    assert repr(module) == "<Operation builtin.module, 9 ops: @f0, @f1, @f2, @f3, ...>"


def test_loose_and_broken_parts_have_one_too():
    block = ir.Block([ir.f32])
    op = ir.Operation("my.op", block.arguments)
    assert repr(block) == "<Block ^bb(f32), 0 ops>"
    assert repr(ir.Region()) == "<Region, 0 blocks, 0 ops>"
    block.arguments[0].type = "f32"
    assert repr(op) == "<Operation my.op : (?) -> ()>"
