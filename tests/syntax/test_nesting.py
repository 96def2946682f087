"""The limit on nesting is one of the tree: no form, alias or memo changes the verdict."""

import pytest

import irtext
from irtext import ir
from irtext.core.values import nesting
from irtext.syntax.printing.printer import print_operation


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


def chained_pointers(count):
    lines = ['#t0 = #llvm.di_basic_type<name = "char">']
    lines += [f"#t{n + 1} = #llvm.di_derived_type<baseType = #t{n}>" for n in range(count)]
    function = f"llvm.func @f() attributes {{my.type = #t{count}}} {{ llvm.return loc(#here) }}"
    return "\n".join([*lines, f'#here = loc(fused<#t{count}>["a.c":1:1])', function])


def test_debug_info_behind_aliases_does_not_count_as_nesting():
    module = irtext.parse(chained_pointers(2500))
    text = irtext.to_text(module, debug_info=True)

    assert text.count("= #llvm.di_derived_type<") == 2500
    assert irtext.to_text(irtext.parse(text), debug_info=True) == text
    in_full = "#llvm.di_derived_type<baseType = " * 2500 + '#llvm.di_basic_type<name = "char">'
    function = module.body.operations[0]
    assert str(function.attributes["my.type"]) == in_full + ">" * 2500
    assert in_full in str(function)


def test_a_long_chain_is_not_printed_where_it_could_not_be_read_back():
    with pytest.raises(irtext.Error, match="without aliases, nesting is deeper"):
        print_operation(irtext.parse(chained_pointers(300)), local_scope=True)


def test_a_chain_of_aliases_has_a_limit_of_its_own(monkeypatch):
    monkeypatch.setattr(nesting, "MAX_CHAIN", 400)
    irtext.parse(chained_pointers(390))
    with pytest.raises(irtext.Error, match="through aliases is deeper than the limit of 400"):
        irtext.parse(chained_pointers(410))


def test_a_long_chain_that_moves_to_another_text_gets_aliases_there():
    chain = irtext.parse(chained_pointers(8000)).body.operations[0].attributes["my.type"]
    module = irtext.parse("module {}")
    module.attributes["my.type"] = chain

    assert irtext.parse(irtext.to_text(module, as_written=True)).attributes["my.type"] is chain
