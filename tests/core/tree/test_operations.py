import copy
import pickle

import pytest

import irtext
from irtext import ir

SOURCE = """
func.func @scale(%x: i32) -> i32 {
  %two = arith.constant 2 : i32
  %y = arith.muli %x, %two : i32
  %z = arith.muli %y, %two : i32
  return %z : i32
}
"""


@pytest.fixture
def module():
    return irtext.parse(SOURCE)


def find(module, name):
    return next(op for op in module.walk() if op.name == name)


def test_walk_follows_the_text(module):
    names = [op.name.partition(".")[2] for op in module.walk()]
    assert names == ["module", "func", "constant", "muli", "muli", "return"]


def test_a_built_function_prints_like_a_parsed_one(module):
    function = ir.build_function("scale", [ir.i32], [ir.i32])
    body = function.body
    two = body.append(ir.build("arith.constant", value=ir.IntegerAttr(2, ir.i32))).result
    y = body.append(ir.build("arith.muli", lhs=body.arguments[0], rhs=two)).result
    z = body.append(ir.build("arith.muli", lhs=y, rhs=two)).result
    body.append(ir.Operation("func.return", [z]))
    assert str(ir.build_module([function])) == str(module)


@pytest.mark.parametrize(
    ("parts", "error", "message"),
    [
        ({}, irtext.Error, "needs one 'lhs'"),
        ({"left": 1}, irtext.Error, "no part named 'left'"),
        ({"lhs": 1}, TypeError, "takes Value"),
    ],
)
def test_build_names_the_faulty_part(parts, error, message):
    with pytest.raises(error, match=message):
        ir.build("arith.muli", **parts)


def test_replacing_an_op_moves_its_users(module):
    product = find(module, "arith.muli")
    x = product.value("lhs")
    product.replace_with(ir.build("arith.addi", lhs=x, rhs=x))
    assert "%0 = arith.addi %arg0, %arg0 : i32\n    %1 = arith.muli %0, %c2_i32" in str(module)


def test_replacing_uses_spares_the_replacement(module):
    two = find(module, "arith.constant")
    four = two.insert_after(ir.build("arith.addi", lhs=two.result, rhs=two.result))
    two.result.replace_uses_with(four.result)
    assert two.result.users() == [four]
    assert len(four.result.users()) == 2
    irtext.verify(module)


def test_an_op_is_erased_only_once_it_is_unused(module):
    two = find(module, "arith.constant")
    with pytest.raises(irtext.Error, match=r"cannot be erased while 'arith\.muli' uses"):
        two.erase()
    two.result.replace_uses_with(find(module, "func.func").body.arguments[0])
    two.erase()
    assert "constant" not in str(module)


def test_an_op_lives_in_one_block(module):
    function = find(module, "func.func")
    with pytest.raises(irtext.Error, match="already in a block"):
        module.body.append(function)
    with pytest.raises(irtext.Error, match="inside itself"):
        function.body.append(function.detach())


def test_a_change_to_one_of_two_like_ops_is_verified_and_printed(module):
    str(module)
    _, second = (op for op in module.walk() if op.name == "arith.muli")
    second.attributes["demo.mark"] = ir.UnitAttr()
    assert str(module).count("demo.mark") == 1
    second.result.type = ir.i64
    with pytest.raises(irtext.Error, match=r"(?s)5:8: error: 'arith\.muli' op"):
        irtext.verify(module)


def test_a_broken_op_is_never_printed_as_if_it_were_fine(module):
    find(module, "arith.constant").detach()
    with pytest.raises(irtext.Error, match="defined outside"):
        irtext.to_text(module)
    remark, first_line, *_ = str(module).splitlines()
    assert remark.startswith("// failed to verify: 'arith.muli' op using value")
    assert first_line == '"builtin.module"() ({'


def test_a_nested_op_prints_alone_with_its_functions_names(module):
    assert str(find(module, "arith.muli")) == "%0 = arith.muli %arg0, %c2_i32 : i32"


def test_names_built_in_python_print_escaped():
    op = ir.Operation('odd"\nname', attributes={"k\x1b": ir.StringAttr('"}\n')})
    text = str(ir.build_module([op, ir.Operation("demo.next")]))
    assert r'"odd\22\0Aname"() {"k\1B" = "\22}\0A"}' in text
    assert str(irtext.parse(text, allow_unregistered=True)) == text


@pytest.mark.parametrize("duplicate", [copy.deepcopy, lambda op: pickle.loads(pickle.dumps(op))])
def test_a_copy_of_a_module_is_independent(module, duplicate):
    twin = duplicate(module)
    assert str(twin) == str(module)
    find(twin, "func.func").attributes["sym_name"] = ir.StringAttr("other")
    assert "@other" in str(twin)
    assert "@other" not in str(module)


def test_a_long_function_can_be_pickled():
    steps = "".join(f"%v{n + 1} = arith.addi %v{n}, %v{n} : i32\n" for n in range(3000))
    module = irtext.parse(f"func.func @long(%v0: i32) {{\n{steps}return\n}}")
    assert str(pickle.loads(pickle.dumps(module))) == str(module)


CALLED = """func.func private @f()
func.func private @g()
func.func @main(%x: i8) {
  call @f() : () -> ()
  %y = arith.addi %x, %x : i8
  scf.execute_region {
    arith.muli %y, %y : i8
    scf.yield
  }
  return
}"""


def test_a_symbol_that_is_used_goes_only_for_one_of_its_name():
    module = irtext.parse(CALLED)
    f, g, _ = module.body.operations
    rewriter = ir.Rewriter(module)
    for remove in (f.erase, lambda: f.replace_with(g.clone()), lambda: rewriter.replace(f, g)):
        with pytest.raises(irtext.Error, match="uses its symbol"):
            remove()
    f.replace_with(f.clone())
    irtext.verify(module)


def test_assigned_attributes_change_which_symbol_is_used():
    f, g, main = irtext.parse(CALLED).body.operations
    call = main.body.operations[0]
    earlier = call.attributes
    with pytest.raises(irtext.Error, match="uses its symbol"):
        f.erase()
    assert call.attributes is earlier
    call.attributes = {"callee": ir.SymbolRefAttr("g")}
    f.erase()
    with pytest.raises(irtext.Error, match="uses its symbol"):
        g.erase()


def test_a_list_of_operands_stays_the_ops_own_when_the_tree_is_indexed():
    _, total, region, _ = irtext.parse(CALLED).body.operations[2].body.operations
    product = region.body.operations[0]
    operands = product.operands
    assert total.result.users() == [product]
    operands[:] = total.operands
    assert (product.operands, total.result.users()) == (total.operands, [])


def test_uses_follow_a_region_that_another_op_takes_over():
    _, total, old, _ = irtext.parse(CALLED).body.operations[2].body.operations
    users = total.result.users()
    new = old.insert_before(ir.Operation(old.name, regions=old.regions))
    old.erase()
    assert total.result.users() == users
    new.regions[0].blocks.clear()
    assert total.result.users() == []


def test_uses_follow_an_op_into_a_tree_that_has_no_index_yet():
    main = irtext.parse(CALLED).body.operations[2]
    _, total, region, _ = main.body.operations
    copy = region.clone()
    product = copy.body.operations[0]
    assert product.result.users() == []
    region.insert_after(copy)
    product.result.replace_uses_with(total.result)
    assert total.result.users() == [region.body.operations[0], product]
