"""Weights and debug info go with their last use, as written and in a document."""

import pytest

import irtext
from irtext import ir
from irtext.source import Document

TEXT = """\
#map = affine_map<(i) -> (i)>
#file = loc("home/net.py":3:1)
#spare = loc("spare.py":1:1)
"a.first"() {w = dense_resource<one> : tensor<1xi8>, m = #map} : () -> () loc(#layer)
"a.second"() {w = dense_resource<"t w o"> : tensor<1xi8>} : () -> () loc(#other)
#layer = loc("layer"(#file))
#other = loc("other.py":1:1)
{-#
  dialect_resources: {
    builtin: {
      one: "0x0100000001",
      idle: "0x0100000003",
      "t w o": "0x0100000002"
    }
  }
#-}
"""


def parse(text):
    return irtext.parse(text, allow_unregistered=True)


def erased_as_written(text, *positions):
    module = parse(text)
    for op in [module.body.operations[at] for at in positions]:
        op.erase()
    return irtext.to_text(module, as_written=True)


def erased_in_a_document(text, *positions):
    document = Document.parse(text)
    return str(document.replace({document.ops[at]: "" for at in positions}))


def lines(text, *without):
    kept = [line for line in text.splitlines() if not any(word in line for word in without)]
    return list(filter(None, kept))


BOTH_WAYS = pytest.mark.parametrize("erased", [erased_as_written, erased_in_a_document])


@BOTH_WAYS
@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_an_erased_op_takes_its_weights_and_locations_and_what_was_unused_stays(erased, newline):
    text = erased(TEXT.replace("\n", newline), 0)
    assert lines(text) == lines(TEXT, "#layer", "#file", "one:")
    assert text.count("\n") == text.count(newline)


@BOTH_WAYS
def test_the_last_blob_takes_the_comma_before_it(erased):
    assert lines(erased(TEXT, 1)) == lines(TEXT.replace('03",', '03"'), "#other", "t w o")


@BOTH_WAYS
def test_a_section_goes_with_its_last_entry(erased):
    text = TEXT.replace('      idle: "0x0100000003",\n', "")
    assert [line.split()[0] for line in lines(erased(text, 0, 1))] == ["#map", "#spare"]


@BOTH_WAYS
def test_the_entries_of_other_tools_stay(erased):
    section = '{-# dialect_resources: {builtin: {%s}}, external_resources: {t: {w: "on"}} #-}'
    text = '"a.b"() {w = dense_resource<w> : tensor<1xi8>} : () -> ()\n'
    assert erased(text + section % 'w: "0x0100000001"', 0).strip() == section % ""


@BOTH_WAYS
@pytest.mark.parametrize(
    "user",
    [
        '"a.c"() {b = #a.b<#file, dense_resource<one>>} : () -> ()',
        '"a.c"() {b = #a.b<http://x, #file, dense_resource<one>>} : () -> ()',
        "#unused = [#file, dense_resource<one> : tensor<1xi8>]",
    ],
)
def test_what_something_else_names_stays(erased, user):
    text = erased(TEXT.replace("#layer =", f"{user}\n#layer ="), 0)
    assert ("net.py" in text, "one:" in text, "#layer" in text) == (True, True, False)


@BOTH_WAYS
def test_aliases_of_data_and_of_llvm_debug_info_go_too(erased):
    text = """\
#w = dense<[1, 2]> : tensor<2xi8>
#f = #llvm.di_file<"net.c" in "/home">
"a.b"() {w = #w, f = #f} : () -> ()  // #w
"a.c"() {s = "#f"} : () -> ()
"""
    assert "=" not in erased(text, 0).partition('"a.c"')[0]


def test_a_model_that_is_stripped_of_its_paths_holds_none():
    module = parse(TEXT)
    for op in module.body.operations:
        op.location = ir.UnknownLocation()
    text = irtext.to_text(module, as_written=True)
    assert [line for line in text.splitlines() if ".py" in line] == ['#spare = loc("spare.py":1:1)']


def replaced_as_written(new):
    module = parse(TEXT)
    module.body.operations[0].attributes["w"] = new
    return irtext.to_text(module, as_written=True)


def replaced_in_a_document(new):
    document = Document.parse(TEXT)
    old = next(each for each in document.attributes if isinstance(each.value, type(new)))
    return str(document.replace(old, new))


@pytest.mark.parametrize("replaced", [replaced_as_written, replaced_in_a_document])
@pytest.mark.parametrize("key", ["one", "new"])
def test_new_weights_take_the_place_of_the_old(replaced, key):
    text = replaced(
        ir.DenseResourceElementsAttr(ir.TensorType([1], ir.i8), ir.Resource(key, b"\7"))
    )
    assert [list(op.attributes["w"].values) for op in parse(text).body.operations] == [[7], [2]]
    assert ("0x0100000001" in text, "0x0100000003" in text) == (False, True)
