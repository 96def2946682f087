"""What is remembered of earlier lines and spellings never changes a result."""

import gc
import weakref

import pytest

import irtext


def in_function(*lines):
    return "func.func @f(%a: i32, %b: i32, %c: i64) {\n" + "\n".join(lines) + "\nreturn\n}"


def test_a_repeated_line_takes_its_own_operands():
    pairs = ["%a, %a", "%a, %b", "%b, %a", "%b, %b", "%a, %b"]
    lines = [f"%r{n} = arith.subi {pair} : i32" for n, pair in enumerate(pairs)]
    printed = str(irtext.parse(in_function(*lines))).replace("%arg0", "%a").replace("%arg1", "%b")
    assert [line.split("subi ")[1][:6] for line in printed.splitlines()[2:7]] == pairs


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("%z = arith.subi %a, %c : i32", "expects different type"),
        ("%z = arith.subi %a, %gone : i32", "undeclared SSA value"),
        ("%x = arith.subi %a, %b : i32", "redefinition of SSA value"),
        ("%z = arith.subi %a, %z : i32", "does not dominate"),
    ],
)
def test_a_fault_in_a_repeated_line_is_found(line, message):
    sound = [f"%{name} = arith.subi %a, %b : i32" for name in "wxy"]
    with pytest.raises(irtext.Error, match=message) as caught:
        irtext.parse(in_function(*sound, line, "%last = arith.subi %a, %b : i32"))
    assert caught.value.diagnostics[0].line == 5


def test_a_repeated_line_may_go_on_below():
    cast = "builtin.unrealized_conversion_cast %a : i32 to i8"
    printed = str(irtext.parse(in_function(cast, cast, cast, ", i16", cast, "{demo.mark}")))
    assert printed.count("to i8\n") == 2
    assert "to i8, i16\n" in printed
    assert "to i8 {demo.mark}\n" in printed


def test_a_short_name_means_something_only_in_its_dialects_region():
    irtext.parse(in_function())
    with pytest.raises(irtext.Error, match="custom op 'return' is unknown"):
        irtext.parse("module {\nreturn\n}")


def test_an_alias_is_bound_anew_in_each_text():
    for element in ("i8", "f16"):
        text = f"!t = {element}\n%v = unrealized_conversion_cast to tensor<2x!t>\n"
        assert f"tensor<2x{element}>" in str(irtext.parse(text))


def test_unregistered_ops_stay_refused_after_they_were_allowed():
    text = '"demo.op"() : () -> ()\n' * 3
    irtext.parse(text, allow_unregistered=True)
    with pytest.raises(irtext.Error, match="unregistered dialect"):
        irtext.parse(text)


def test_a_location_in_a_comment_is_no_location():
    add = "arith.addi %a, %a : i32 // was"
    module = irtext.parse(in_function(f"%x = {add}", 'loc("x")', f'%y = {add} loc("y")'))
    first, second, _ = module.body.operations[0].body.operations
    assert (str(first.location), second.stated_location) == ('loc("x")', None)


def test_large_constants_of_dropped_modules_are_let_go():
    def parse_constant(number):
        rows = ", ".join([f"[{', '.join([str(number)] * 20)}]"] * 100)
        module = irtext.parse(f"%c = arith.constant dense<[{rows}]> : tensor<100x20xi64>")
        return weakref.ref(module.body.operations[0].attributes["value"])

    constants = [parse_constant(10**6 + number) for number in range(120)]
    gc.collect()
    assert sum(constant() is not None for constant in constants) < 60
