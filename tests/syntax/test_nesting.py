"""The limit on nesting is one of the tree: no form, alias or memo changes the verdict."""

import pytest

import irtext
from irtext import ir


def regions(depth, inner, opener='"my.op"() ({\n', closer="}) : () -> ()\n"):
    return opener * depth + inner + closer * depth


def tuples(depth):
    return "tuple<" * depth + "i1" + ">" * depth


SHAPES = {
    "regions": lambda n: regions(n, ""),
    "modules": lambda n: regions(n + 1, "", "module {\n", "}\n"),
    "a result": lambda n: f"%v = unrealized_conversion_cast to {tuples(n)}",
    "a signature": lambda n: f"func.func private @f({tuples(n - 2)})",
    "an attribute": lambda n: f'"my.op"() <{{a = {"[" * n}{"]" * n}}}> : () -> ()',
    "an argument": lambda n: f'"my.op"() ({{^b(%a: {tuples(n - 1)}):}}) : () -> ()',
    "an alias": lambda n: f"!t = {tuples(100)}\n" + regions(n - 100, '"my.op"() : () -> !t\n'),
    "a repeated line": lambda n: (
        (line := f'"my.op"() : () -> {tuples(3)}\n') * 2 + regions(n - 3, line * 2)
    ),
}


@pytest.mark.parametrize("shape", SHAPES)
def test_what_is_at_the_limit_reads_back_and_one_more_is_refused(shape):
    module = irtext.parse(SHAPES[shape](256), allow_unregistered=True)
    for generic in (False, True):
        text = irtext.to_text(module, generic=generic)
        assert str(irtext.parse(text, allow_unregistered=True)) == str(module)
    with pytest.raises(irtext.Error, match="nesting is deeper than the limit of 256"):
        irtext.parse(SHAPES[shape](257), allow_unregistered=True)


@pytest.mark.parametrize(("opener", "closer"), [("tuple<", ">"), ("[", "]"), ("{a = ", "}")])
def test_a_value_at_the_limit_has_a_str(opener, closer):
    text = opener * 255 + "i1" + closer * 255
    assert str(irtext.parse_attribute(text)) == text


def test_a_value_built_too_deep_is_refused():
    module, value = ir.build_module(), ir.UnitAttr()
    for _ in range(2000):
        value = ir.ArrayAttr([value])
    module.attributes["my.value"] = value
    with pytest.raises(irtext.Error, match="nesting is deeper"):
        irtext.verify(module)
