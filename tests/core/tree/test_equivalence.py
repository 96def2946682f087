import pytest

import irtext
from irtext import ir


def parse(text):
    return irtext.parse(text, allow_unregistered=True)


def holding(*attributes, ahead="", **blobs):
    ops = "".join(f'"t.op"() {{a = {each}}} : () -> ()\n' for each in attributes)
    entries = ", ".join(f'{key}: "0x01000000{data}"' for key, data in blobs.items())
    return f"{ahead}\n{ops}{{-# dialect_resources: {{builtin: {{{entries}}}}} #-}}"


def function(*lines):
    return "func.func @f(%a: i8, %b: i8) {\n" + "\n".join(lines) + "\nreturn\n}"


BLOB = "dense_resource<{}> : tensor<1xi8>"
BRANCH = '"t.br"()[^{}] : () -> ()\n^x: return\n^y:'
SAME = {
    "names": (function("%x = arith.addi %a, %b : i8"), function("%0 = arith.addi %a, %b : i8")),
    "form": (
        function("arith.addi %a, %b : i8"),
        function('"arith.addi"(%a, %b) : (i8, i8) -> i8'),
    ),
    "default": (
        "memref.alloc() : memref<f32>\n" + function("arith.addi %a, %b : i8"),
        "memref.alloc() : memref<f32>\n" + function("arith.addi %a, %b overflow<none> : i8"),
    ),
    "key": (holding(BLOB.format("v"), v="07"), holding(BLOB.format("w"), w="07")),
    "key in a body": (
        holding("#t.a<dense_resource<v>>", v="07"),
        holding("#t.a<dense_resource<w>>", w="07"),
    ),
    "ids": (
        holding("distinct[0]<>", "[distinct[0]<>]"),
        holding("distinct[5]<>", "[distinct[5]<>]"),
    ),
    "spaces": (holding("#t.a<1,2>"), holding("#t.a<1, 2>")),
    "alias": (holding("!t<#s1>", ahead="#s1 = [1]"), holding("!t<#s>", ahead="#s = [1]")),
    "alias spelled out": (holding("!t.b<!e>", ahead="!e = i8"), holding("!t.b<i8>")),
}
DIFFERENT = {
    "operands": (function("arith.subi %a, %b : i8"), function("arith.subi %b, %a : i8")),
    "op": (function("arith.subi %a, %b : i8"), function("arith.addi %a, %b : i8")),
    "one more op": (function(), function("arith.addi %a, %b : i8")),
    "successor": (function(BRANCH.format("x")), function(BRANCH.format("y"))),
    "argument": ('"t.op"() ({^b(%a: i8):}) : () -> ()', '"t.op"() ({^b(%a: i1):}) : () -> ()'),
    "properties": ('"t.op"() <{a}> : () -> ()', '"t.op"() {a} : () -> ()'),
    "zero": (holding("0.0"), holding("-0.0")),
    "data": (holding(BLOB.format("w"), w="07"), holding(BLOB.format("w"), w="08")),
    "key without data": (holding(BLOB.format("v")), holding(BLOB.format("w"))),
    "pairing": (
        holding("distinct[0]<>", "[distinct[0]<>]"),
        holding("distinct[0]<>", "[distinct[1]<>]"),
    ),
    "pairing in a body": (
        holding("distinct[0]<>", "#t.a<distinct[0]<>>"),
        holding("distinct[0]<>", "#t.a<distinct[1]<>>"),
    ),
    "spaces in a string": (holding('#t.a<"a b">'), holding('#t.a<"a  b">')),
    "alias": (holding("!t<#s>", ahead="#s = [1]"), holding("!t<#s>", ahead="#s = [2]")),
}


@pytest.mark.parametrize("name", SAME)
def test_two_spellings_of_one_program_are_equivalent(name):
    assert ir.equivalent(*map(parse, SAME[name]))


@pytest.mark.parametrize("name", DIFFERENT)
def test_a_difference_is_found_from_either_side(name):
    a, b = map(parse, DIFFERENT[name])
    assert not ir.equivalent(a, b)
    assert not ir.equivalent(b, a)


def test_locations_count_on_request():
    module = parse(function("arith.addi %a, %b : i8"))
    copy = parse(irtext.to_text(module, debug_info=True))
    assert ir.equivalent(module, copy, locations=True)
    copy.body.operations[0].body.arguments[0].origin = ir.UnknownLocation()
    assert ir.equivalent(module, copy)
    assert not ir.equivalent(module, copy, locations=True)


def test_a_value_from_outside_equals_itself_alone():
    lines = [f"arith.addi %a, {each} : i8" for each in ("%a", "%a", "%b")]
    first, same, other, _ = parse(function(*lines)).body.operations[0].body.operations
    assert ir.equivalent(first, same)
    assert not ir.equivalent(first, other)


def test_a_long_chain_that_shares_its_links_is_compared_link_by_link():
    def chain(name):
        location = ir.FusedLocation([ir.NameLocation(name)], ir.DistinctAttr())
        for _ in range(3000):
            location = ir.CallSiteLocation(location, location)
        return ir.Operation("t.op", location=location)

    assert ir.equivalent(chain("a"), chain("a"), locations=True)
    assert not ir.equivalent(chain("a"), chain("b"), locations=True)
