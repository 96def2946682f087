from pathlib import Path
from random import Random

import pytest

import irtext
from irtext import ir
from irtext.syntax.files import read_source, split_chunks
from unknown_syntax.hiding import complaint_with_a_dialect_hidden, hideable_dialects


def parse(text, **options):
    return irtext.parse(text, allow_unknown=True, **options)


def shape_of(op):
    """`name/operands(the ops within)`, with `|` between regions."""
    inner = ("; ".join(shape_of(it) for b in r.blocks for it in b.operations) for r in op.regions)
    return f"{op.name}/{len(op.operands)}" + (f"({' | '.join(inner)})" if op.regions else "")


def named(module, name):
    return next(op for op in module.walk() if op.name == name)


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
@pytest.mark.parametrize(
    ("text", "shape"),
    [
        ("%a = n.x\nn.y %a,\n%a : i8\nn.z", "n.x/0; n.y/2; n.z/0"),
        ("%a = n.x : i8 %b = n.y %a : i8 n.z %b", "n.x/0; n.y/1; n.z/1"),
        ("%a = n.x\nn.y %a\nto i8\nn.z", "n.x/0; n.y/1; n.z/0"),
        ("%a = n.x\n%b = n.less %a < %a\n%c = n.more %a > %b", "n.x/0; n.less/2; n.more/2"),
        ("%a = n.x\nn.y<%a : i8> => !n.t<http://x>{%a}", "n.x/0; n.y/2"),
        ("n.fork()\ndefault {\n  n.a\n}\npart(%p: i8) {\n  n.b %p\n}", "n.fork/0(n.a/0 | n.b/1)"),
        ("n.f attributes {n.yield} {\n  n.a {n.flag}\n}", "n.f/0(n.a/0)"),
        ("n.f { n.Return }", "n.f/0(n.Return/0)"),
        ("%a = n.x\nn.run @k {\n  ro %a[0] : i8,\n  wo %a[1] : i8\n}", "n.x/0; n.run/2"),
        ("n.f {\n  %v = make\n  use %v\n  return\n}", "n.f/0(n.make/0; n.use/1; n.return/0)"),
        ("n.f {\n  module {\n  }\n}", "n.f/0(builtin.module/0())"),
        ("n.all (%i) in (4) {\n  n.a %i\n}", "n.all/0(n.a/1)"),
        ("n.when %late {\n  n.a\n}\n%late = n.x", "n.when/1(n.a/0); n.x/0"),
        ("%a = n.x\nn.with(%a as %a) {\n  n.a %a\n}", "n.x/0; n.with/1(n.a/1)"),
        ("n.two (%s = 0) {\n  n.a %s\n} and {\n  n.b %s\n}", "n.two/0(n.a/1 | n.b/1)"),
        ("n.import @f(%a : i8, %b : i8 ...) -> %a", "n.import/0"),
        ("%a = n.x\nn.y loc([%a])", "n.x/0; n.y/1"),
        ("%r:2, %s = n.x\nn.y %r#1, %s", "n.x/0; n.y/2"),
    ],
)
def test_ops_nesting_and_operands_come_from_the_text_alone(text, shape, newline):
    text = text.replace("\n", newline)
    module = parse(text)
    assert shape_of(module) == f"builtin.module/0({shape})"
    assert irtext.to_text(module, as_written=True) == text
    assert ir.equivalent(module, parse(irtext.to_text(module)))


def test_a_label_starts_a_block_and_any_other_caret_names_a_successor():
    function = named(
        parse("n.f {\n  n.br ^a,\n  ^b\n^a:\n  n.br ^b\n^b(%x: i8):\n  n.end\n}"), "n.f"
    )
    entry, a, b = function.regions[0].blocks
    assert entry.operations[0].successors == (a, b)
    assert b.argument_types == [ir.i8]


def test_a_type_is_unknown_until_a_known_op_or_a_signature_spells_it():
    module = parse(
        """n.func @f(%a: i8, %p: !n.ptr) {
          %used, %unused = n.load %p : f32
          %sum = arith.addf %used, %used : f64
          n.loop (%i, %j : index) {
            n.next %i, %j
          }
        }"""
    )
    assert named(module, "n.load").result_types == [ir.f64, ir.UnknownType()]
    assert [*map(str, named(module, "n.func").body.argument_types)] == ["i8", "!n.ptr"]
    assert named(module, "n.loop").body.argument_types == [ir.UnknownType()] * 2
    assert [op.is_known for op in module.walk()] == [True, False, False, True, False, False]


@pytest.mark.parametrize(
    ("text", "message", "line"),
    [
        ("n.a\nn.b (1, 2\nn.c", r"'\(' is never closed", 2),
        ("n.a [1)\n", r"'\[' is never closed", 1),
        ("n.a\nn.b 1)", r"unexpected '\)'", 2),
        ("n.f {\n  n.a\n", "expected", 2),
        ('n.a "open\nn.b', "string literal", 1),
        ("n.a \N{LEFT DOUBLE QUOTATION MARK}x", "unexpected character", 1),
        ("n.a\nn.b %nowhere", "undeclared SSA value", 2),
        ("n.a #nowhere", "undefined symbol alias", 1),
        ("n.a : tensor<4xf33>", "expected", 1),
        ("n.f {\n  n.br ^nowhere\n}", "undefined block", 2),
        ("%r:999999999 = n.a", "more than irtext allows", 1),
        ("plain words", "is unknown", 1),
        ("n.f @f(%a: i8) {\n  %0 = arith.addf %a, %a : f32\n}", "different type", 2),
        ("%a = n.x\n%0 = arith.negf %a : f32\n%1 = arith.negf %a : f16", "different type", 3),
        ("n.f {\n  %a = n.x\n  %0 = arith.addi %a, %a : f32\n}", "must be", 3),
    ],
)
def test_text_that_no_syntax_can_excuse_is_refused_at_its_place(text, message, line):
    with pytest.raises(irtext.Error, match=message) as caught:
        parse(text)
    assert caught.value.diagnostics[0].line == line


@pytest.mark.parametrize(
    "text", ["n.a", "arith.later", "%x = llvm.load %p <alignment = 4> : !llvm.ptr -> i8"]
)
def test_without_the_option_the_error_names_it(text):
    with pytest.raises(irtext.Error, match="allow_unknown=True"):
        irtext.parse(text)


def test_a_known_op_in_a_later_syntax_is_kept_as_text_with_its_regions():
    text = """func.func @f(%p: !llvm.ptr, %n: index) {
      %x = llvm.load %p <alignment = 4> : !llvm.ptr -> f32
      gpu.barrier memfence [#gpu.address_space<later>]
      scf.for %i = %n to %n step %n {
        %y = arith.negf %x : f32
      } unrolled 4
      return
    }"""
    module = parse(text)
    unknown = [op.name for op in module.walk() if not op.is_known]
    assert unknown == ["llvm.load", "gpu.barrier", "scf.for"]
    assert shape_of(named(module, "scf.for")) == "scf.for/3(arith.negf/1)"
    assert "} unrolled 4" in irtext.to_text(module)
    assert irtext.to_text(module, as_written=True) == text


def test_deep_nests_of_later_syntax_are_read_once():
    depth = 60
    text = "scf.execute_region {\n" * depth + "} later\n" * depth
    assert sum(op.name == "scf.execute_region" for op in parse(text).walk()) == depth


def test_only_a_definition_gives_an_op_its_symbol():
    module = parse(
        """n.export @f
        n.global private mutable @x : i8
        n.func @f() {
          n.call @f() : () -> ()
          n.touch @x
        }
        n.library @lib {
          n.entry @f
        }
        n.run @lib::@f"""
    )
    defined = [(op.name, op.attributes["sym_name"].value) for op in module.walk() if op.attributes]
    assert defined == [("n.global", "x"), ("n.func", "f"), ("n.library", "lib"), ("n.entry", "f")]
    nested = named(module, "n.run").syntax.values[0]
    assert ir.Rewriter(module).lookup(nested) is named(module, "n.entry")


def test_locations_of_ops_and_arguments_resolve_to_a_line():
    module = parse(
        """#py = loc("kernel.py":7:3)
        n.func @f(%a: i8 {n.align = 4} loc("a"(#py)), %b: i8 loc(#late)) {
          %r = n.x %a loc(callsite(fused["r"(#py)] at "main.py":1:1))
        } loc(#late)
        n.extern private @g(%c: i8 loc(#late))
        #late = loc("kernel.py":9:1)"""
    )
    function = named(module, "n.func")
    held = [*function.body.arguments, named(module, "n.x").result, function]
    assert [each.location.resolve().line for each in held] == [7, 9, 7, 9]
    assert "kernel.py" not in irtext.to_text(module)
    again = parse(irtext.to_text(module, debug_info=True))
    assert ir.equivalent(function, named(again, "n.func"), locations=True)
    assert "kernel.py" in str(named(again, "n.extern").syntax.values[-1])


def test_a_dump_from_a_failed_pass_opens_and_prints_without_verifying():
    text = '%0 = n.x\n%1 = "arith.addi"(%0, %0) : (f32, f32) -> i1  // broken\n'
    with pytest.raises(irtext.Error, match="must be"):
        parse(text)
    module = parse(text, verify=False)
    assert irtext.to_text(module, as_written=True, verify=False) == text
    assert '"arith.addi"(%0, %0)' in irtext.to_text(module, verify=False)


def test_hiding_a_dialect_leaves_the_ops_and_operands_that_its_parser_gives():
    random, complaints = Random(1), []
    for file in sorted((Path(__file__).parents[3] / "lit_tests/dialects").rglob("*.mlir")):
        for chunk in split_chunks(read_source(file)):
            if "expected-error" not in chunk.text and "imported" not in file.parts:
                module = irtext.parse(chunk.text, allow_unregistered=True)
                if hideable_dialects(chunk.text, module):
                    complaints.append(complaint_with_a_dialect_hidden(chunk.text, module, random))
    wrong = list(filter(None, complaints))
    assert len(complaints) > 100
    assert len(wrong) <= 0.02 * len(complaints), "\n".join(wrong)


def test_what_only_starts_like_a_number_stays_text():
    module = irtext.parse("npu.scale 1.0e+-1 : f32", allow_unknown=True)
    assert "npu.scale 1.0e+-1 : f32" in irtext.to_text(module)


def test_a_rule_that_counts_ops_does_not_count_unknown_ones():
    text = """%m = ub.poison : vector<2xi1>
%r = vector.mask %m {
  npu.note
  %0 = vector.reduction <or>, %m : vector<2xi1> into i1
  vector.yield %0 : i1
} : vector<2xi1> -> i1"""
    assert "npu.note" in irtext.to_text(irtext.parse(text, allow_unknown=True))


def test_braces_that_start_with_an_attribute_are_no_region_although_they_hold_one():
    module = parse(
        """n.link targets({
          #n.target<"a"> = [1],
          #n.target<"b"> if(%device: i32) -> i1 {
            %ok = n.query %device : i1
            n.return %ok : i1
          } = [2]
        })
        n.done"""
    )
    assert shape_of(module) == "builtin.module/0(n.link/0(n.query/1; n.return/1); n.done/0)"


def test_a_rule_is_excused_if_the_symbol_that_it_looks_into_is_kept_as_text():
    module = parse(
        """torch.class_type @net {
          torch.method "forward", @forward
        }
        func.func private @forward later"""
    )
    assert not module.body.operations[1].is_known
