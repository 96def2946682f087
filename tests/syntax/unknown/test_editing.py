import copy
import pickle

import pytest

import irtext
from irtext import ir

TEXT = """\
#layout = #n.blocked<{size = [4]}>
n.global private @state = dense_resource<w> : tensor<1xf32>
n.func public @main(%p: !n.ptr<f32> {n.align = 16 : i32}) {
  // the first load
  %x = n.load %p {scale = 0.5 : f32} : !n.view<4xf32, #layout>
  %y = n.load %p : tensor<4xf32, #layout>  // the second
  %sum = arith.addf %y, %y : tensor<4xf32, #layout>
  n.loop %i = 0 to 4 {
    n.store %x, @state[%i]
    yield
  }
  n.return %sum
}
{-# dialect_resources: {builtin: {w: "0x040000000000803F"}} #-}
"""


@pytest.fixture
def module():
    return irtext.parse(TEXT, allow_unknown=True)


def ops(module, name):
    return [op for op in module.walk() if op.name == name]


def written(module):
    """The text as written, once both ways of printing are seen to read back as the tree."""
    texts = [irtext.to_text(module, as_written=each) for each in (False, True)]
    for text in texts:
        assert ir.equivalent(module, irtext.parse(text, allow_unknown=True))
    return texts[1]


def test_plain_printing_keeps_what_the_text_names(module):
    text = irtext.to_text(module)
    assert "#layout = #n.blocked<{size = [4]}>" in text
    assert "0x040000000000803F" in text
    assert "    n.loop %i = 0 to 4 {\n      n.store %x, @state[%i]\n      yield\n    }" in text


def test_an_unknown_op_has_no_generic_form(module):
    with pytest.raises(irtext.Error, match=r"'n\.global' op has no generic form"):
        irtext.to_text(module, generic=True)


def test_a_value_that_takes_over_a_known_use_takes_its_type(module):
    first, second = ops(module, "n.load")
    second.result.replace_uses_with(first.result)
    second.erase()
    assert str(first.result.type).startswith("tensor<4xf32")
    assert written(module) == TEXT.replace("%y, %y", "%x, %x").replace(
        "  %y = n.load %p : tensor<4xf32, #layout>  // the second\n", ""
    )


def test_a_known_op_cannot_take_a_value_of_unknown_type(module):
    ops(module, "arith.addf")[0].operands[0] = ops(module, "n.load")[0].result
    with pytest.raises(irtext.Error, match="needs the type of a value"):
        irtext.verify(module)


def test_erasing_the_only_known_user_changes_no_other_line(module):
    (add,) = ops(module, "arith.addf")
    ir.Rewriter(module).replace(add, add.operands[0])
    assert written(module) == TEXT.replace("n.return %sum", "n.return %y").replace(
        "  %sum = arith.addf %y, %y : tensor<4xf32, #layout>\n", ""
    )


def test_ops_move_and_are_cloned_with_their_regions(module):
    (loop,) = ops(module, "n.loop")
    ops(module, "arith.addf")[0].insert_before(loop.clone())
    ops(module, "n.load")[0].insert_before(ops(module, "n.load")[1].detach())
    text = written(module)
    assert text.count("n.store %x, @state[") == 2
    assert text.index("// the second") < text.index("// the first load")


def test_a_symbol_is_renamed_with_its_uses_and_kept_while_it_has_one(module):
    (state,) = ops(module, "n.global")
    with pytest.raises(irtext.Error, match=r"n\.store"):
        state.erase()
    ir.Rewriter(module).rename(state, "total")
    assert written(module) == TEXT.replace("@state", "@total")


def test_a_name_that_may_be_a_definition_or_a_use_is_not_renamed():
    module = irtext.parse("func.func private @f()\nn.chip @a {\n n.thing @f\n}", allow_unknown=True)
    with pytest.raises(irtext.Error, match="either define another @f or refer"):
        ir.Rewriter(module).rename(module.body.operations[0], "g")


def test_substitute_reaches_the_types_and_attributes_of_the_text(module):
    layouts = [
        irtext.parse_attribute(f"#n.blocked<{{size = [{n}]}}>", allow_unregistered=True)
        for n in (4, 2)
    ]
    rule = {ir.f32: ir.f64, ir.IntegerAttr(16, ir.i32): ir.IntegerAttr(8, ir.i32)}
    ir.substitute(module, rule | {layouts[0]: layouts[1]})
    text = written(module)
    assert "f32" not in text
    assert "size = [4]" not in text
    assert "@main(%p: !n.ptr<f64> {n.align = 8 : i32})" in text
    assert "!n.view<4xf64, #layout>" in text


def test_a_number_before_a_type_that_may_be_the_ops_keeps_its_digits():
    text = "n.scale 0.1 : f16, 255 : i8, 1 : i1"
    assert text in irtext.to_text(irtext.parse(text, allow_unknown=True))


@pytest.mark.parametrize(
    "change",
    [
        lambda op: op.operands.append(op.operands[0]),
        lambda op: op.attributes.update(note=ir.UnitAttr()),
    ],
)
def test_a_part_that_the_text_has_no_place_for_is_an_error(module, change):
    change(ops(module, "n.store")[0])
    with pytest.raises(irtext.Error, match="its text has a place for"):
        irtext.to_text(module)


@pytest.mark.parametrize("clone", [copy.deepcopy, lambda op: pickle.loads(pickle.dumps(op))])
def test_a_copy_is_the_same_tree(module, clone):
    assert written(clone(module)) == TEXT


@pytest.mark.parametrize(
    ("old", "new", "is_same"),
    [
        ("%x", "%first", True),
        ("%i", "%counter", True),
        ("#layout", "#blocked", True),
        ("n.store %x, ", "n.store   %x,  // why\n  ", True),
        ("0 to 4", "0 to 5", False),
        ("n.store %x", "n.store %y", False),
        ("size = [4]", "size = [2]", False),
    ],
)
def test_names_and_layout_make_no_other_program(module, old, new, is_same):
    assert (
        ir.equivalent(module, irtext.parse(TEXT.replace(old, new), allow_unknown=True)) is is_same
    )


def test_substitute_reaches_the_types_in_an_attribute_but_not_those_of_its_constants():
    text = "n.op #n.encoding<types = [{}], pad = 0x7F800000 : f32, array<f32: 1.0>>, #n.kind<index>"
    module = irtext.parse(text.format("f32, tensor<?xf32>"), allow_unknown=True)
    ir.substitute(module, {ir.f32: ir.f16, ir.index: ir.i64})
    assert text.format("f16, tensor<?xf16>") in irtext.to_text(module)
