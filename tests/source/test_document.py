import time

import pytest
from attrs import evolve
from hypothesis import given, settings
from hypothesis import strategies as st

import irtext
from irtext.check.verdict import check_chunk
from irtext.diagnostics import Source
from irtext.ir import ArrayAttr, TensorType, f64
from irtext.source import Document
from irtext.sparse import Encoding
from irtext.upgrade import upgrade

MIXED = """\
// A comment with toy.op and tensor<1xi1> in it.
#CSR = #sparse_tensor.encoding<{
  map = (i, j) -> (i : dense, j : compressed),  // rows first
  posWidth = 0x20
}>
func.func @f(%a: tensor<8x8xf32, #CSR>) -> i1 {
  %sum, %parts:2 = toy.fold(%a init: %a) applies toy.add across [0] : (i8) -> (i1, i2, i3)
   body(%x: i16) {
    "toy.note"() <{text = "tensor<2xi2> }"}> : () -> ()
    toy.yield %x : i16
  }
  return %sum : i1
}
"""
COORDINATES = """\
#CSR = #sparse_tensor.encoding<{ map = (i, j) -> (i : dense, j : compressed) }>
func.func @columns(%a: tensor<8x8xf32, #CSR>) -> memref<?xindex> {
  %c = sparse_tensor.coordinates %a {level = 1 : index} : tensor<8x8xf32, #CSR> to memref<?xindex>
  return %c : memref<?xindex>
}
"""


def texts(items):
    return [item.span.text for item in items]


def test_bytes_come_back_exactly(tmp_path):
    data = b"\xef\xbb\xbf// caf\xe9\r\ntoy.op : i8\r\n// -----\r\n\ttoy.last"
    (tmp_path / "a.mlir").write_bytes(data)
    document = Document.read(tmp_path / "a.mlir")
    assert bytes(document) == data
    assert texts(document.ops) == ["toy.op : i8", "toy.last"]
    assert bytes(document.replace(document.types[0], f64)) == data.replace(b"i8", b"f64")


def test_ops_have_names_results_nesting_and_positions():
    ops = Document.parse(MIXED).ops
    assert [(op.name, op.results, op.depth, op.span.line, op.span.column) for op in ops] == [
        ("func.func", (), 0, 6, 1),
        ("toy.fold", ("%sum", "%parts#0", "%parts#1"), 1, 7, 3),
        ("toy.note", (), 2, 9, 5),
        ("toy.yield", (), 2, 10, 5),
        ("func.return", (), 1, 12, 3),
    ]
    assert [op.parent for op in ops] == [None, ops[0], ops[1], ops[1], ops[0]]
    assert ops[1].span.text.endswith("i16\n  }")


def test_unknown_syntax_is_reported_as_such():
    document = Document.parse(MIXED)
    unreadable = [op.name for op in document.ops if not op.is_known and not op.is_generic]
    assert unreadable == ["toy.fold", "toy.yield"]
    with pytest.raises(irtext.Error, match=r"custom syntax of 'toy\.fold' is unknown"):
        document.verify()
    document.verify(allow_unknown=True)


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("a.b { %0 = c.d : i32 e.f %0 } g.h", "a.b c.d e.f g.h"),
        ("a.b {\n^bb0(%x: i8):\n c.br ^bb1(%x : i8)\n^bb1: c.d }", "a.b c.br c.d"),
        ("a.b {gpu.kernel} {x.y = 1, z}", "a.b"),
        ("a.b { a.yield }", "a.b a.yield"),
        ("a.for %i = max #map() to 4 {}", "a.for"),
        ("a.b\nouts(%x : i8)\ncase 1 {\n c.d\n}", "a.b c.d"),
        ("a.b {\n  %x = make\n  use %x\n    with %x\n}", "a.b a.make a.use"),
        ("a.b @f func(@g)", "a.b"),
        ("a.b(%x : tensor<4\n%y = c.d", "a.b c.d"),
        ("a.b\n{-# dialect_resources: { c.d: {} } #-}", "a.b"),
    ],
)
def test_ops_are_told_from_other_words(text, names):
    assert [op.name for op in Document.parse(text).ops] == names.split()


def test_types_are_listed_with_their_parts_and_not_from_comments_or_strings():
    assert texts(Document.parse(MIXED).types) == [
        *("tensor<8x8xf32, #CSR>", "f32", "i1", "(i8) -> (i1, i2, i3)", "i8", "i1", "i2", "i3"),
        *("i16", "() -> ()", "i16", "i1"),
    ]


def test_values_are_those_of_the_main_parser():
    document = Document.parse(MIXED)
    (alias,) = document.aliases
    assert (alias.name, alias.value) == ("#CSR", Encoding.csr(pos_width=32))
    assert document.types[0].value is irtext.parse_type(f"tensor<8x8xf32, {alias.value}>")
    encodings = [each for each in document.attributes if each.value is alias.value]
    assert texts(encodings) == [alias.span.text, "#CSR"]


def test_encodings_are_found_inside_other_dialects_types():
    document = Document.parse(f"toy.op : !toy.matrix<[8, 8], {Encoding.csr()}>")
    assert [each.value for each in document.attributes] == [Encoding.csr()]


def test_each_chunk_has_its_own_aliases():
    document = Document.parse("!t = i8\na.b : !t\n// -----\n!t = f64\na.b : !t\n")
    assert [(str(each.value), each.span.line) for each in document.types] == [
        *(("i8", 1), ("i8", 2), ("f64", 4), ("f64", 5))
    ]


def test_a_broken_alias_is_reported_once():
    document = Document.parse("#e = #sparse_tensor.encoding<{ key = 1 }>\na.b : tensor<4xi8, #e>")
    assert [error.message for error in document.errors] == ["unexpected key: key"]
    assert document.aliases[0].value is None
    assert texts(document.aliases) == ["#sparse_tensor.encoding<{ key = 1 }>"]


@pytest.mark.parametrize(
    ("change", "old", "new"),
    [
        ({"pos_width": 16}, "0x20", "16"),
        ({"crd_width": 8}, "0x20", "0x20, crdWidth = 8"),
        ({"pos_width": 32}, "", ""),
        (
            {"lvl_types": ["dense", "dense"]},
            "(i, j) -> (i : dense, j : compressed)",
            "(d0, d1) -> (d0 : dense, d1 : dense)",
        ),
    ],
)
def test_evolving_an_encoding_changes_only_that_entry(change, old, new):
    document = Document.parse(MIXED)
    (alias,) = document.aliases
    edited = document.replace(alias, evolve(alias.value, **change))
    assert str(edited) == MIXED.replace(old, new)
    assert edited.aliases[0].value is evolve(alias.value, **change)


@pytest.mark.parametrize("entries", ["explicitVal = 1, {}", "{}, explicitVal = 1"])
def test_a_dropped_value_takes_its_entry_with_it(entries):
    encoding, mapping = "#e = #sparse_tensor.encoding<{{ {} }}>", "map = (i) -> (i : dense)"
    document = Document.parse(encoding.format(entries.format(mapping)))
    (alias,) = document.aliases
    edited = document.replace(alias, evolve(alias.value, explicit_val=None))
    assert str(edited) == encoding.format(mapping)


def test_a_new_type_keeps_the_aliases_of_the_old_one():
    document = Document.parse(COORDINATES)
    tensors = [each for each in document.types if isinstance(each.value, TensorType)]
    edited = document.replace({each: evolve(each.value, element_type=f64) for each in tensors})
    assert str(edited) == COORDINATES.replace("f32", "f64")
    edited.verify()


def test_verifying_an_edit_finds_what_it_broke():
    document = Document.parse(COORDINATES)
    (alias,) = document.aliases
    with pytest.raises(irtext.Error, match="unexpected type for coordinates") as caught:
        document.replace(alias, evolve(alias.value, crd_width=16)).verify()
    assert caught.value.diagnostics[0].line == 3


def test_replacements_that_would_damage_the_text_are_refused():
    document = Document.parse(MIXED)
    tensor, element = document.types[:2]
    with pytest.raises(irtext.Error, match="overlap"):
        document.replace({tensor: f64, element: f64})
    with pytest.raises(irtext.Error, match="another document"):
        document.replace(element, f64).replace(tensor, f64)
    with pytest.raises(TypeError, match="kind Type"):
        document.replace(tensor, Encoding.csr())


def read_everything(text):
    document = Document.parse(text)
    for item in (*document.ops, *document.aliases, *document.types, *document.attributes):
        assert 0 <= item.span.start <= item.span.end <= len(text)
    assert str(document) == text


@pytest.mark.parametrize("opener", ["(", "a.b {", "{a = ", "tuple<", "#a.b<", '"\\', "%a, "])
def test_deep_or_unclosed_nesting_takes_linear_time(opener):
    start = time.process_time()
    read_everything(opener * 20_000)
    assert time.process_time() - start < 5


def test_nested_old_encodings_are_not_read_again_at_each_level():
    text = "#e = " + "#sparse_tensor.encoding<{posWidth = " * 60 + "8, key = 1" + "}>" * 60
    assert [error.message for error in Document.parse(text).errors] == ["unexpected key: key"]


FRAGMENTS = [
    *"( ) [ ] { } < > , : = -> %a %a:2 ^b #a !a @f 1 i8 a.b return loc to {-# #-} # ! %".split(),  # noqa: SIM905
    *('"', '"a.b"(', "\n", " ", "//", "// -----\n", "\0", "\udce9", "tensor<", "dense<", "#a.b<"),
    *("#sparse_tensor.encoding<{", 'lvlTypes = ["dense"]', "}>", "sparse_tensor.pointers %a"),
    *("sparse_tensor.unpack %a : i8 outs", "bufferization.to_tensor %a :", "linalg.init_tensor ["),
]


@settings(derandomize=True, max_examples=300, deadline=None, database=None)
@given(st.lists(st.sampled_from(FRAGMENTS), max_size=25).map("".join))
def test_any_text_can_be_read_checked_and_upgraded(text):
    read_everything(text)
    check_chunk(Source(text))
    upgraded = upgrade(Source(text)).text
    assert upgrade(Source(upgraded)).text == upgraded


def test_ops_of_a_known_dialect_are_read_with_their_syntax():
    document = Document.parse("func.func @f() { vector.print vector.print return }")
    assert [op.name for op in document.ops[1:]] == ["vector.print", "vector.print", "func.return"]


@pytest.mark.parametrize(
    "op",
    [
        "%0 = arith.constant dense_resource<w> : tensor<2xi8>",
        "%0 = toy.constant dense_resource<w> : tensor<2xi8>",
        "memref.global @w : memref<2xi8> = dense_resource<w>",
    ],
)
def test_a_resource_has_its_data(op):
    blob = '{-# dialect_resources: { builtin: { w: "0x010000000507" } } #-}'
    (constant,) = Document.parse(f"{op}\n{blob}").attributes
    assert constant.value.resource.data == b"\5\7"


@pytest.mark.parametrize(
    "op",
    [
        "%0 = arith.constant dense<[1, 2, 3]> : tensor<2xi8>",
        "%0 = toy.constant dense<[1, 2, 3]> : tensor<2xi8>",
        '%0 = toy.constant dense<"0x0102AB"> : tensor<2xi8>',
        "%0 = toy.constant dense<[1, two]> : tensor<2xi8>",
        "toy.op {a = dense<300> : tensor<2xi8>}",
        "toy.op {a = array<i8: 1.5>}",
        "memref.global @w : memref<2xi8> = dense<[1, 2, 3]>",
        '{-# dialect_resources: { builtin: { w: "0x01000000F" } } #-}',
    ],
)
def test_an_unreadable_constant_is_an_error(op):
    assert len(Document.parse(op).errors) == 1
    assert len(check_chunk(Source(op)).errors) == 1


def test_a_constant_whose_op_implies_its_type_is_replaced_without_it():
    document = Document.parse("memref.global @w : memref<2xi8> = dense<1>")
    new = irtext.parse_attribute("dense<[2, 3]> : tensor<2xi8>")
    assert str(document.replace(document.attributes[0], new)).endswith("= dense<[2, 3]>")


def test_a_replacement_keeps_distinct_ids_and_gives_a_new_one_a_free_id():
    document = Document.parse("a.b {x = [distinct[0]<>]}\na.c {x = [distinct[7]<>]}")
    (old,) = (each for each in document.attributes if each.span.text == "[distinct[7]<>]")
    new = ArrayAttr([*old.value, irtext.parse_attribute("distinct[0]<>")])
    assert str(document.replace(old, new)).endswith("[distinct[7]<>, distinct[8]<>]}")


def test_erasing_an_op_leaves_the_comments_above_it():
    header = "// Copyright 2024\n// RUN: true\n// -----\n"
    document = Document.parse(f"{header}func.func private @f()\n")
    assert str(document.replace(document.ops[0], "")) == f"{header}\n"


def test_an_opaque_value_from_another_text_keeps_the_meaning_of_its_aliases():
    text = '#n = 1 : i8\n"a.b"() : () -> !a.row<#n>\n'
    theirs = Document.parse(text.replace("1 :", "2 :").replace("row", "list")).types[-1].value
    document = Document.parse(text)
    edited = document.replace(document.types[-1], theirs)
    assert str(edited) == text.replace("row<#n>", "list<2 : i8>")


@pytest.mark.parametrize("use", ["%a#1", "%later#" + "9" * 50_000], ids=["absent", "vast"])
def test_reading_goes_on_after_a_result_number_that_is_wrong(use):
    document = Document(
        f"""func.func @f(%a: i32) {{
          %x = arith.addi {use}, %a : i32
          %later = arith.addi %nope, %a : i32
          return
        }}"""
    )
    with pytest.raises(irtext.Error) as raised:
        document.verify()
    assert len(raised.value.diagnostics) == 2
    assert [op.name for op in document.ops][-1] == "func.return"
