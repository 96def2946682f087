"""What `verify` passes can be printed and read back, and verifying changes nothing."""

import copy
import pickle

import pytest

import irtext
from irtext import ir

TEXT = """
func.func @f(%a: i32) -> i32 {
  %0 = arith.addi %a, %a : i32
  return %0 : i32
}
"""
EDITS = {
    "attribute 'n' is of class int, not Attribute": lambda op: op.attributes.update(n=3),
    "attribute 'n' is of class list": lambda op: op.attributes.update(n=[]),
    "attribute 'n' is of class IntegerType": lambda op: op.attributes.update(n=ir.i8),
    "empty name": lambda op: op.attributes.update({"": ir.UnitAttr()}),
    "type is of class str": lambda op: setattr(op.result, "type", "i32"),
    "`location` is of class str": lambda op: setattr(op, "location", "here"),
    "made under another name": lambda op: setattr(op, "name", "arith.muli"),
    "cannot have `properties`": lambda op: setattr(op, "properties", ir.DictionaryAttr()),
    "unregistered operation 'arith.add'": lambda op: op.insert_before(ir.Operation("arith.add")),
    "has another parent": lambda op: op.parent.operations.insert(0, ir.Operation("my.op")),
}


@pytest.mark.parametrize("message", EDITS)
def test_an_edit_that_no_text_can_say_is_refused(message):
    module = irtext.parse(TEXT)
    EDITS[message](module.body.operations[0].body.operations[0])
    with pytest.raises(irtext.Error, match=message):
        irtext.verify(module)
    assert str(module).startswith("// failed to verify: ")


def test_an_error_in_a_built_op_is_placed_by_its_location():
    location = irtext.parse_attribute('loc(callsite("layer"("model.py":12:7) at "main.py":1:1))')
    op = ir.Operation("arith.addi", result_types=[ir.i32], location=location)
    with pytest.raises(irtext.Error) as caught:
        irtext.verify(op)
    assert str(caught.value) == (
        "model.py:12:7: error: 'arith.addi' op expected 2 operands, but found 0"
    )


@pytest.mark.parametrize("duplicate", [copy.deepcopy, lambda op: pickle.loads(pickle.dumps(op))])
def test_a_copied_function_keeps_its_positions_and_only_its_own_text(duplicate):
    module = irtext.parse("".join(TEXT.replace("@f", f"@f{n}") for n in range(50)))
    function = module.body.operations[20].detach()
    twin = duplicate(function)
    assert irtext.to_text(twin, debug_info=True) == irtext.to_text(function, debug_info=True)
    assert str(twin.body.operations[0].error("x")) == str(function.body.operations[0].error("x"))
    assert len(twin.source.text) < len(TEXT) + 10


def long_function():
    lines = "".join(f"%c{n} = arith.constant {n % 7} : i32\n" for n in range(150))
    return irtext.parse(f"func.func @f() {{\n{lines}return\n}}").body.operations[0]


def line_of(op):
    return str(op.parent_op).splitlines()[1 + op.parent.operations.index(op)].strip()


def test_each_op_of_a_long_function_prints_as_its_line_while_they_are_edited():
    for number, op in enumerate(list(long_function().body.operations[:40])):
        if number % 5 == 1:
            op.attributes["value"] = ir.IntegerAttr(number, ir.i32)
        if number % 5 == 3:
            op.insert_before(ir.build("arith.constant", value=op.attributes["value"]))
        assert str(op) == line_of(op)


def test_a_call_that_is_verified_on_its_own_sees_its_callee_renamed():
    module = irtext.parse("func.func private @g()\nfunc.func @f() {\ncall @g() : () -> ()\nreturn}")
    callee, caller = module.body.operations
    irtext.verify(caller)
    callee.attributes["sym_name"] = ir.StringAttr("h")
    with pytest.raises(irtext.Error, match="does not reference a valid function"):
        irtext.verify(caller)
