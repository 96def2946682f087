"""Types and attributes that are declared by their parameters and a format."""

import pickle

import pytest

import irtext
from irtext import dialects as d
from irtext import ir, parse_attribute, parse_type

dialect = d.Dialect("declared")
d.register(dialect)
SIDE = d.Enumeration(dialect, "side", {"left": 4, "right": 7})
AXIS = d.Enumeration(dialect, "axis", ["x", "y"], brackets=False)
MODE = d.Enumeration(dialect, "mode", {"none": 0, "r": 1, "w": 2, "x": 4, "rw": 3}, separator="|")


@d.declare(dialect, "span", format="`<` params `>`", alias="span")
class Span(d.DialectAttribute):
    low: int = d.parameter(int)
    high: int | None = d.parameter(int, default=None)


@d.declare(
    dialect,
    "box",
    format="(`<` struct(params)^ `>`)?",
    interfaces=[d.Interface("VectorElementTypeInterface")],
)
class Box(d.DialectType):
    sizes: tuple[int, ...] = d.parameter([int], default=())
    element: ir.Type | None = d.parameter(ir.Type, default=None, name="of")
    side: str = d.parameter(SIDE, default="left")
    mode: str = d.parameter(MODE, default="none")
    label: str = d.parameter(str, default="")
    is_open: bool = d.parameter(bool, default=False)
    span: Span | None = d.parameter(Span, default=None)

    def validate(self):
        if 0 in self.sizes:
            raise irtext.Error("a box has no empty side")


dialect.op("open", operands={"box": Box.constraint}, format="$box attr-dict `:` type($box)")


@pytest.mark.parametrize(
    "text",
    [
        "!declared.box",
        "!declared.box<sizes = 1, -2, of = f32>",
        '!declared.box<side = right, mode = "rw|x", label = "a", is_open = true>',
        "!declared.box<span = <1, 2>>",
        "vector<4x!declared.box>",
    ],
)
def test_a_type_prints_as_it_was_written(text):
    assert str(parse_type(text)) == text


def test_values_are_interned_and_have_named_fields():
    box = parse_type("!declared.box< of=f32, side=left, sizes=3, span=#declared.span<1> >")
    assert box is Box([3], ir.f32, span=Span(1)) is pickle.loads(pickle.dumps(box))
    assert (box.sizes, box.element, box.side, box.span.high) == ((3,), ir.f32, "left", None)


def test_an_op_spells_its_own_type_short_and_uses_aliases():
    text = "func.func @f(%x: !declared.box<span = <1>>) { declared.open %x : <span = <1>> return }"
    printed = str(irtext.parse(text))
    assert "#span = #declared.span<1>" in printed
    assert "declared.open %arg0 : <span = #span>" in printed
    assert str(irtext.parse(printed)) == printed


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("!declared.box<sizes = 0>", "1:11: error: a box has no empty side"),
        ("!declared.box<of = f32, of = f32>", "1:25: error: duplicate or unknown struct parameter"),
        ("!declared.box<side = up>", "1:22: error: failed to parse parameter 'side'"),
        ("!declared.box<span = <>>", "failed to parse parameter 'low'"),
        ("memref<!declared.box>", "invalid memref element type"),
    ],
)
def test_a_fault_is_placed(text, message):
    with pytest.raises(irtext.Error, match=message):
        parse_type(text)


def test_a_constructor_refuses_another_kind():
    with pytest.raises(TypeError):
        Box(element="f32")
    with pytest.raises(irtext.Error, match="one of: left, right"):
        Box(side="up")


def test_a_format_must_name_every_parameter():
    with pytest.raises(irtext.Error, match="parameter 'b' is not in the format"):

        @d.declare(dialect, "pair", format="`<` $a `>`")
        class Pair(d.DialectType):
            a: int = d.parameter(int)
            b: int = d.parameter(int)


def test_a_field_may_be_called_format_but_not_dialect():
    @d.declare(dialect, "image", format="`<` $format `>`")
    class Image(d.DialectType):
        format: str = d.parameter(str)

    assert parse_type('!declared.image<"png">').format == "png"
    with pytest.raises(irtext.Error, match="a field cannot be called 'dialect'"):

        @d.declare(dialect, "speech", format="`<` $dialect `>`")
        class Speech(d.DialectType):
            dialect: str = d.parameter(str)


def test_an_enumeration_keeps_its_numbers():
    assert (SIDE("right").number, MODE("x", "r").number, MODE().value) == (7, 5, "none")
    assert parse_attribute("#declared.mode<w | r>") is MODE("rw")
    assert str(AXIS("y")) == "#declared<axis y>"
    assert parse_attribute("#declared<axis y>") is AXIS("y")


def test_a_declared_value_is_not_opaque():
    assert not isinstance(Box(element=ir.i8), ir.OpaqueType)
    assert not isinstance(SIDE("left"), ir.OpaqueAttr)
    assert type(ir.OpaqueType("declared", "box<of=i8>")) is ir.OpaqueType


def test_two_spellings_of_an_undeclared_upstream_type_are_one():
    module = irtext.parse("""
        !e = f32
        func.func @f(%x: !async.value<tuple<i8,!e>>) -> !async.value< tuple<i8, f32>> {
          return %x : !async.value<tuple<i8 , f32>>
        }""")
    assert str(module).count("!async.value<tuple<i8,!e>>") == 3


def test_an_opaque_body_follows_a_dot_only_if_it_ends_with_its_first_brackets():
    for text in ("#my<a<1>, b<2>>", '#my.a<b<1>, (i1) -> c<">">>'):
        assert str(irtext.parse_attribute(text, allow_unregistered=True)) == text
