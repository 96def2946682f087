"""The assembly-format language: what it can say, and what is refused when it is declared."""

import json
import re
import subprocess
from itertools import count
from pathlib import Path

import pytest

import irtext
from irtext import dialects as d
from irtext import ir
from irtext.core.context.registry import bundled_dialect, dialect_names
from irtext.core.declarations.dialect_values import DialectValue
from irtext.syntax.formats.checks import check_op_format
from irtext.syntax.formats.declaring import check_declaration
from irtext.syntax.formats.tree import format_source, parse_format

ANY, MANY = d.ANY_TYPE, d.variadic(d.ANY_TYPE)
VALUES = "%0 = arith.constant 0 : i8\n%1 = arith.constant 1 : i16\n"
_numbers = count()


def new_dialect(**options):
    dialect = d.Dialect(f"format{next(_numbers)}", **options)
    d.register(dialect)
    return dialect


def round_trip(dialect, syntax, results=""):
    """The op that this custom form gives, which both forms must print back unchanged."""
    line = f"{results}{dialect.name}.op {syntax}".replace("%a", "%c0_i8").replace("%b", "%c1_i16")
    module = irtext.parse(VALUES.replace("%0", "%c0_i8").replace("%1", "%c1_i16") + line)
    assert str(module).splitlines()[3:-2] == [f"  {each}" for each in line.splitlines()]
    assert str(irtext.parse(irtext.to_text(module, generic=True))) == str(module)
    return module.body.operations[-1]


def test_types_of_all_operands_follow_each_groups_length():
    dialect = new_dialect()
    dialect.op(
        "op",
        operands={"x": MANY, "y": MANY},
        format="`(` $x `)` `(` $y `)` attr-dict `:` type(operands)",
    )
    text = f"{VALUES}{dialect.name}.op(%0)(%1, %0) : i8, i16, i8"
    op = irtext.parse(text).body.operations[-1]
    assert (op.types("x"), op.types("y")) == ([ir.i8], [ir.i16, ir.i8])


def test_all_operands_at_once_take_their_groups_from_the_dictionary():
    dialect = new_dialect()
    dialect.op(
        "op", operands={"x": MANY, "y": MANY}, format="operands attr-dict `:` type(operands)"
    )
    op = round_trip(dialect, "%a, %b {operandSegmentSizes = array<i32: 0, 2>} : i8, i16")
    assert (op.types("x"), op.types("y")) == ([], [ir.i8, ir.i16])


def test_a_variadic_of_variadics_keeps_its_lists():
    dialect = new_dialect()
    dialect.op(
        "op",
        operands={"x": d.variadic(ANY, group_sizes="sizes")},
        attributes={"sizes": d.DENSE_I32_ARRAY},
        format="$x `:` type($x) attr-dict",
    )
    op = round_trip(dialect, "(%a, %b), (), (%a) : (i8, i16), (), (i8)")
    assert list(op.attributes["sizes"].items) == [2, 0, 1]
    op.attributes["sizes"] = ir.DenseArrayAttr(ir.i32, [1])
    with pytest.raises(irtext.Error, match="'sizes' must share the 3 operands"):
        irtext.verify(op)


def test_properties_have_a_dictionary_of_their_own():
    dialect = new_dialect()
    attributes = {"n": d.I64_ATTR, "m": d.native(d.I64_ATTR)}
    dialect.op("op", attributes=attributes, format="$n prop-dict attr-dict")
    op = round_trip(dialect, "1 <{m = 2 : i64}> {other}")
    assert (op.attributes["m"].value, op.properties) == (2, None)


def test_all_regions_at_once():
    dialect = new_dialect()
    regions = {"first": d.ANY_REGION, "rest": d.variadic(d.ANY_REGION)}
    dialect.op("op", regions=regions, format="regions attr-dict")
    assert len(round_trip(dialect, "{\n}, {\n}, {\n}").regions) == 3


@pytest.mark.parametrize(
    ("format_", "order"), [("successors attr-dict", [1, 2]), ("$no `,` $yes attr-dict", [2, 1])]
)
def test_successors_are_kept_in_declared_order(format_, order):
    dialect = new_dialect()
    successors = {"yes": d.Arity.ONE, "no": d.Arity.ONE}
    dialect.op("op", successors=successors, traits=[d.Trait.TERMINATOR], format=format_)
    branch = f"{dialect.name}.op ^bb1, ^bb2"
    module = irtext.parse(f"func.func @f() {{ {branch} ^bb1: return ^bb2: return }}")
    blocks = module.body.operations[0].regions[0].blocks
    assert [blocks.index(each) for each in blocks[0].operations[0].successors] == order
    assert branch in str(module)


def test_a_directive_gets_strings_and_references_and_gives_the_rest():
    def parse(reader, word, type_):
        assert reader.keyword() == word
        return reader.uses(), ir.TensorType([reader.integer()], type_)

    def print_(printer, word, type_, values, result):
        assert result.element_type is type_
        return f"{word} {printer.values(values)} {result.shape[0]}"

    dialect = new_dialect(directives={"Repeat": d.Directive(parse, print_)})
    dialect.op(
        "op",
        operands={"x": ANY, "more": MANY},
        results={"out": ANY},
        types=[d.same_type("x", "more")],
        format='$x `:` type($x) custom<Repeat>("and", ref(type($x)), $more, type($out)) attr-dict',
    )
    op = round_trip(dialect, "%a : i8 and %a, %a 4", "%0 = ")
    assert (len(op.operands), str(op.result.type)) == (3, "tensor<4xi8>")


def test_several_results_are_named_after_their_groups():
    dialect = new_dialect()
    dialect.op("op", results={"low": ANY, "high": MANY}, format="attr-dict `:` type(results)")
    round_trip(dialect, ": i8, i16, i16", "%low, %high:2 = ")


def test_an_optional_attribute_is_told_from_a_region_by_its_kind():
    dialect = new_dialect()
    attributes = {"to": d.optional(d.SYMBOL_REFERENCE)}
    dialect.op(
        "op", attributes=attributes, regions={"r": d.ANY_REGION}, format="($to^)? $r attr-dict"
    )
    assert round_trip(dialect, "{\n}").attributes == {}


@pytest.mark.parametrize(
    ("format_", "message"),
    [
        ("attr-dict", "operand 'x' is not in the format"),
        ("$x attr-dict", "the type of 'x' cannot be inferred"),
        ("$x $x type($x) attr-dict", "operand 'x' is already bound"),
        ("$x type($x) $missing attr-dict", "'missing' is not an operand"),
        ("$x type($x) type($n) attr-dict", "'n' is not an operand or result"),
        ("$x type($x)", "'attr-dict' directive not found"),
        ("$x type($x) (`word`)? attr-dict", "needs one anchor"),
        ("$x type($x) (`word` $n^)? attr-dict", "an anchor must be optional"),
        ("$x^ type($x) attr-dict", "only valid in an optional group"),
        ("$x type($x) custom<Nothing>() attr-dict", "no directive named 'Nothing'"),
        ("custom<Any>(ref($x)) $x type($x) attr-dict", "must be bound before 'ref'"),
        ('$x type($x) "text" attr-dict', "only valid as an argument"),
        ("$x type($x) `two words` attr-dict", "is not a keyword or punctuation"),
        ("$x type($x) params attr-dict", "not valid here"),
        ("$x type($x) oilist($n) attr-dict", "must start with a literal"),
    ],
)
def test_a_faulty_format_is_refused_when_it_is_declared(format_, message):
    dialect = d.Dialect("faulty", directives={"Any": d.Directive(print, print)})
    with pytest.raises(irtext.Error, match=f"(?s)<format of faulty.op>.*{message}"):
        dialect.op("op", operands={"x": ANY}, attributes={"n": d.I64_ATTR}, format=format_)
    assert not dialect.ops


def all_subclasses(cls):
    return [each for direct in cls.__subclasses__() for each in (direct, *all_subclasses(direct))]


@pytest.mark.parametrize("name", [name for name in dialect_names() if bundled_dialect(name)])
def test_the_bundled_formats_pass_the_checks(name):
    dialect = bundled_dialect(name)
    for definition in dialect.ops.values():
        check_op_format(definition)
    for cls in all_subclasses(DialectValue):
        if vars(cls).get("dialect") == name and "assembly_format" in vars(cls):
            check_declaration(dialect, cls)


def test_every_format_of_mlir_passes_the_grammar(reference_tool):
    tblgen = Path(reference_tool("llvm-tblgen-22")).resolve()
    include = tblgen.parents[1] / "include"
    if not (include / "mlir" / "IR" / "OpBase.td").exists():
        reference_tool("libmlir-22-dev")
    texts = {path: path.read_text() for path in (include / "mlir").rglob("*.td")}
    included = {name for text in texts.values() for name in re.findall(r'include "(.*)"', text)}
    formats = {}
    for path in sorted(each for each in texts if str(each.relative_to(include)) not in included):
        command = [tblgen, "--dump-json", "-I", include, "-I", path.parent, path]
        dump = subprocess.run(command, capture_output=True, text=True)
        assert dump.returncode == 0 or "assemblyFormat" not in texts[path], dump.stderr
        for name, record in json.loads(dump.stdout or "{}").items():
            if isinstance(record, dict) and record.get("assemblyFormat"):
                formats[record["assemblyFormat"]] = name
    assert len(formats) > 900
    for format_, name in formats.items():
        parse_format(format_source(name, format_))
