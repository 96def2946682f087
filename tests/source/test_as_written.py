import copy
from collections import Counter
from random import Random

import pytest
from attrs import evolve

import irtext
from irtext import ir
from lossless_trials import trials
from lossless_trials.edits import EDITS

TEXT = """\
// A header.

#CSR = #sparse_tensor.encoding<{
  map = (i, j) -> (i : dense, j : compressed)  // by row
}>
func.func private @other(tensor<8x8xf32, #CSR>)

#shift = affine_map<(i) -> (i + 1)>
func.func @f(%m: tensor<8x8xf32, #CSR>, %x: f32, %n: index) -> f32 {
  // One.
  %one = arith.constant 1.0 : f32  // exactly
  %next = affine.apply #shift(%n)

  scf.for %i = %n to %next step %n {
    // Twice.
    %0 = arith.addf %x,  %x : f32
  }
  %0 = arith.mulf %x,   // the factor
                  %one : f32
  call @other(%m) : (tensor<8x8xf32, #CSR>) -> ()
  return %0 : f32
}
"""


def parse(text=TEXT):
    return irtext.parse(text, allow_unregistered=True)


def find(module, name):
    return next(op for op in module.walk() if op.name == name)


def written(module):
    text = irtext.to_text(module, as_written=True)
    assert irtext.to_text(parse(text), generic=True) == irtext.to_text(module, generic=True)
    return text


def changed(*pairs, text=TEXT):
    for old, new in pairs:
        assert old in text
        text = text.replace(old, new)
    return text


@pytest.mark.parametrize("text", [TEXT, "\ufeff" + TEXT.replace("\n", "\r\n"), "", "\n// a"])
def test_an_untouched_module_comes_back_byte_for_byte(text, tmp_path):
    (tmp_path / "a.mlir").write_bytes(text.encode())
    for module in (parse(text), irtext.parse_file(tmp_path / "a.mlir"), copy.deepcopy(parse(text))):
        assert written(module) == text


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_a_changed_op_keeps_its_layout_comments_and_spellings(newline):
    module = parse(TEXT.replace("\n", newline))
    for name in ("arith.mulf", "arith.constant"):
        find(module, name).attributes["tag"] = ir.UnitAttr()
    assert written(module) == changed(
        ("constant 1.0", "constant {tag} 1.0"), ("%one : f32", "%one {tag} : f32"), ("\n", newline)
    )


def test_a_new_op_gets_a_free_name_and_the_aliases_in_scope():
    module = parse()
    call, matrix = find(module, "func.call"), find(module, "func.call").operands[0]
    new = ir.build("sparse_tensor.convert", source=matrix, dest=matrix.type)
    call.operands[0] = call.insert_before(new).result
    line = "%1 = sparse_tensor.convert %m : tensor<8x8xf32, #CSR> to tensor<8x8xf32, #CSR>"
    assert written(module) == changed(("call @other(%m)", f"{line}\n  call @other(%1)"))


def test_a_replacement_takes_over_the_name_and_the_comments():
    module = parse()
    argument = find(module, "arith.addf").operands[0]
    find(module, "arith.constant").replace_with(ir.build("arith.negf", operand=argument))
    assert written(module) == changed(("arith.constant 1.0", "arith.negf %x"))


def test_comments_move_with_their_op_and_a_clashing_name_gives_way():
    module = parse()
    find(module, "arith.constant").insert_before(find(module, "arith.addf").detach())
    assert written(module) == changed(
        ("    // Twice.\n    %0 = arith.addf %x,  %x : f32\n", ""),
        ("  // One.", "  // Twice.\n  %1 = arith.addf %x,  %x : f32\n  // One."),
    )


def test_an_erased_op_takes_its_comments_and_no_others():
    module = parse()
    find(module, "scf.for").erase()
    find(module, "func.call").erase()
    find(module, "func.func").erase()
    lines = TEXT.split("\n")
    assert written(module).split("\n") == [*lines[:5], *lines[6:13], *lines[17:19], *lines[20:]]


def test_a_short_name_gets_its_prefix_where_it_needs_one():
    module = parse()
    find(module, "arith.addf").insert_after(find(module, "func.call").detach())
    assert "\n    func.call @other(%m)" in written(module)


def test_an_op_that_moves_ahead_of_an_alias_brings_it_along():
    module = parse(changed(("func.func private", "func.func private @a()\nfunc.func private")))
    module.body.insert(0, module.body.operations[-1].detach())
    text = written(module)
    assert text.index("#shift =") < text.index("@f(") < text.index("@a(")
    assert text.count("#shift =") == 1


def test_changing_an_encoding_changes_its_definition_and_no_use():
    module = parse()
    old = find(module, "func.call").operands[0]
    narrow = evolve(old.type, encoding=evolve(old.type.encoding, crd_width=16))
    for function in module.body.operations:
        signature = function.attributes["function_type"].value
        signature = evolve(signature, inputs=(narrow, *signature.inputs[1:]))
        function.attributes["function_type"] = ir.TypeAttr(signature)
    old.type = narrow
    assert written(module) == changed(("compressed)", "compressed), crdWidth = 16"))


def test_an_alias_that_is_still_in_use_stays_and_the_new_value_gets_its_own():
    module = parse()
    find(module, "func.call").attributes["m"] = irtext.parse_attribute("affine_map<(i) -> (0)>")
    assert written(module) == changed(
        ("func.func @f", "#map = affine_map<(d0) -> (0)>\nfunc.func @f"),
        ("(%m) :", "(%m) {m = #map} :"),
    )


def test_resources_and_distinct_ids_keep_their_identity():
    text = (
        '"a.b"() {id = distinct[7]<>, w = dense_resource<w> : tensor<1xi8>} : () -> ()\n'
        '"a.c"() {id = distinct[7]<>} : () -> ()\n'
        '{-# dialect_resources: { builtin: { w: "0x0100000005" } } #-}\n'
    )
    module = parse(text)
    first, second = module.body.operations
    second.attributes["other"] = irtext.parse_attribute("distinct[7]<>")
    assert written(module) == changed(("<>} :", "<>, other = distinct[8]<>} :"), text=text)
    second.attributes["w"] = parse(text.replace("05", "06")).body.operations[0].attributes["w"]
    assert '"0x0100000005"' in written(module)
    first.attributes["w"].resource.data = b"\x09"
    assert '"0x0100000009"' in written(module)


def test_a_module_is_spelled_out_once_it_has_attributes():
    module = parse("// One.\nfunc.func private @f()\n")
    module.attributes["a.b"] = ir.UnitAttr()
    assert written(module) == "module attributes {a.b} {\n  // One.\n  func.func private @f()\n}\n"


def test_it_takes_a_whole_module_and_no_other_option():
    with pytest.raises(irtext.Error, match="outermost module"):
        irtext.to_text(find(parse(), "scf.for"), as_written=True)
    with pytest.raises(irtext.Error, match="another option"):
        irtext.to_text(parse(), as_written=True, generic=True)


def test_random_edits_keep_the_meaning_and_all_other_lines():
    made = Counter()
    for seed in range(50):
        assert trials.random_edits(TEXT, Random(seed), made) is None, seed
    assert len(made) == len(EDITS)


def test_a_comment_before_the_first_label_stays():
    text = (
        '"a.b"() ({ // first\n\n  // second\n^entry(%x: i8):\n  "a.c"() : () -> ()\n}) : () -> ()'
    )
    assert written(parse(text)) == text


def test_a_distinct_id_that_an_opaque_body_names_first_is_kept():
    text = '"a.b"() {x = #a.c<distinct[3]<1>>, y = #a.c<distinct[4]<>>} : () -> ()\n'
    text += '"a.b"() {x = distinct[3]<1>} : () -> ()\n'
    assert written(parse(text)) == text


def test_a_name_that_serves_several_regions_is_kept():
    space = "!sparse_tensor.iter_space<#e, lvls = 0>"
    text = f"""#e = #sparse_tensor.encoding<{{ map = (i) -> (i : compressed) }}>
func.func @f(%a: {space}, %b: {space}) {{
  sparse_tensor.coiterate (%a, %b) at(%at) : ({space}, {space})
  case %x, %y {{ }}
  case _, %x {{ }}
  return
}}"""
    assert written(parse(text)) == text


def test_erasing_the_last_op_that_passed_through_keeps_the_rest():
    module = parse('// Kept.\n\n"stablehlo.add"() {a = #stablehlo.precision<NONE>} : () -> ()\n')
    module.body.operations[0].erase()
    assert written(module) == "// Kept.\n\n"


@pytest.mark.parametrize(
    "body", ["!torch.vtensor<[4,4],f32,#list>", "!a.b<#sparse_tensor.encoding<{ crdWidth = 3 }>>"]
)
def test_a_fault_that_parsing_does_not_see_costs_no_comment(body):
    text = (
        "#list = #sparse_tensor.encoding<{ map = (i) -> (i : compressed) }>\n"
        f"// kept\nfunc.func private @f({body})\n"
    )
    assert irtext.to_text(irtext.parse(text, allow_unregistered=True), as_written=True) == text


HELPER = """\
#shift = affine_map<(d0) -> (d0 + 2)>
// Two further.
func.func @helper(%at: index,  // where
                  %skip: i1) -> index {
  // The step.
  %far = affine.apply #shift(%at)  // always

  scf.if %skip {
    // Nothing yet.
  }
  return %far : index
  // The end.
}
"""
HELPER_AS_GUEST = changed(
    ("  scf.if %skip {\n    // Nothing yet.\n", "  // Nothing yet.\n  scf.if %skip {\n"),
    text=HELPER,
)


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_an_op_from_another_module_brings_its_names_and_comments(newline):
    module = parse()
    module.body.append(find(parse(HELPER.replace("\n", newline)), "func.func").detach())
    assert written(module) == TEXT + HELPER_AS_GUEST.replace("#shift", "#shift1")


def test_a_built_module_keeps_what_its_parsed_ops_had():
    assert written(ir.build_module([find(parse(HELPER), "func.func").detach()])) == HELPER_AS_GUEST


def test_a_clone_ahead_of_its_original_does_not_take_its_text():
    text = "func.func @f(%x: i8) -> i8 {\n  %y = arith.addi  %x, %x : i8\n  return %y : i8\n}\n"
    module = parse(text)
    sum_ = find(module, "arith.addi")
    sum_.insert_before(sum_.clone())
    assert written(module) == changed(("{\n", "{\n  %y_0 = arith.addi  %x, %x : i8\n"), text=text)


def test_a_cloned_function_has_the_comments_of_its_original():
    module = parse(HELPER)
    original = find(module, "func.func")
    original.insert_before(original.clone()).attributes["sym_name"] = ir.StringAttr("twin")
    own = HELPER.partition("\n")[2]
    assert written(module) == HELPER_AS_GUEST.replace("@helper", "@twin") + own


def test_a_substituted_type_changes_only_where_it_is_spelled():
    text = """\
!real = f32
!unused = tensor<2xf32>
func.func @f(%m: tensor<4xf32>, %out: tensor<!real>) -> tensor<f32> {
  %r = linalg.reduce ins(%m : tensor<4xf32>) outs(%out : tensor<f32>) dimensions = [0]
    (%a: f32, %b: f32) {
      %sum = arith.addf %b, %a : f32  // in any order
      linalg.yield %sum : f32
    }
  return %r : tensor<f32>
}
"""
    for each in (text, text.partition("\n")[2].replace("!real", "f32")):
        module = parse(each)
        ir.substitute(module, {ir.f32: ir.f64})
        expected = each.replace("f32", "f64")
        assert written(module) == (
            expected if "!real" in each else expected.replace("2xf64", "2xf32")
        )
    find(module, "linalg.reduce").attributes["a.b"] = ir.UnitAttr()
    assert "// in any order" in written(module), "the short form has no place for it"


def test_a_changed_mask_keeps_its_custom_form():
    text = """\
func.func @f(%m: vector<4xi1>, %v: vector<4xi8>) -> i8 {
  %r = vector.mask %m { vector.reduction <add>, %v : vector<4xi8> into i8 } : vector<4xi1> -> i8
  return %r : i8
}
"""
    module = parse(text)
    find(module, "vector.mask").attributes["a.b"] = ir.UnitAttr()
    assert written(module) == changed(("i8 } :", "i8 } {a.b} :"), text=text)


def test_a_module_that_is_spelled_out_takes_in_what_lay_between_its_ops():
    module = parse('"a.b"() ({\n  "a.c"() : () -> ()\n\n  "a.d"() : () -> ()\n}) : () -> ()\n')
    module.attributes["a.b"] = ir.UnitAttr()
    assert "()\n\n    " in written(module), "a blank line is not indented"
    module = parse("func.func private @f()\n\n// More.\n\nfunc.func private @g()\n")
    module.attributes["a.b"] = ir.UnitAttr()
    inside = "  func.func private @f()\n\n  // More.\n\n  func.func private @g()\n"
    assert written(module) == f"module attributes {{a.b}} {{\n{inside}}}\n"


def test_an_op_from_another_module_keeps_the_spellings_that_mean_the_same_here():
    op = '"a.b"() {a = 0x10 : i8, b = sparse<[1], [2.5]> : tensor<3xf32>, c = [#n]} : () -> ()\n'
    module = parse("#n = 1\n")
    module.body.append(find(parse("#n = 2\n" + op), "a.b").detach())
    assert op.replace("#n", "2").strip() in written(module)


@pytest.mark.parametrize("value", ["affine_set<(d0) : ()>", "sparse<[0], [4.0]> : tensor<4xf32>"])
def test_a_value_whose_spelling_reads_back_as_its_equivalent_can_be_set(value):
    module = parse('"a.b"() : () -> ()  // kept\n')
    find(module, "a.b").attributes["v"] = new = irtext.parse_attribute(value)
    assert written(module) == f'"a.b"() {{v = {new}}} : () -> ()  // kept\n'


def test_a_comment_within_a_label_comes_along_to_another_module():
    text = '"a.b"() ({\n^entry(%x: i8,  // first\n  %y: i8):\n  "a.c"() : () -> ()\n}) : () -> ()\n'
    assert "// first" in written(ir.build_module([find(parse(text), "a.b").detach()]))


LICENCE = "// Copyright 2024 The Authors\n//\n// Use it as you like,\n// at your own risk.\n"
RUN = "// REQUIRES: asserts\n// RUN: irtext-opt %s \\\n// RUN:   | FileCheck %s\n"


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
@pytest.mark.parametrize(
    "header", [LICENCE, RUN, LICENCE + RUN, RUN + LICENCE, "// MIT licence\n", "// -----\n"]
)
def test_what_speaks_of_the_file_stays_when_the_op_below_is_erased_or_moved(header, newline):
    first, second = "// CHECK: @f\nfunc.func private @f()\n", "func.func private @g()\n"
    module = parse((header + first + second).replace("\n", newline))
    moved = module.body.append(module.body.operations[0].detach())
    assert written(module) == (header + second + first).replace("\n", newline)
    moved.erase()
    assert written(module) == (header + second).replace("\n", newline)


def test_a_split_marker_between_two_ops_stays_and_their_own_comments_go():
    module = parse('"a.b"() : () -> ()\n// -----\n// Checks the license.\n"a.c"() : () -> ()\n')
    find(module, "a.c").erase()
    assert written(module) == '"a.b"() : () -> ()\n// -----\n'


def test_a_directive_within_or_after_an_erased_op_stays():
    text = "func.func @f() {\n  // RUN: true\n  // Done.\n  return\n}  // -----\nmodule @m {}\n"
    module = parse(text + "module @n {}\n")
    find(module, "func.func").erase()
    assert written(module) == "// RUN: true\n// -----\nmodule @m {}\nmodule @n {}\n"


def test_a_clone_does_not_repeat_the_header():
    module = parse(LICENCE + RUN + '"a.b"() : () -> ()\n')
    module.body.append(find(module, "a.b").clone())
    assert written(module) == LICENCE + RUN + '"a.b"() : () -> ()\n' * 2
