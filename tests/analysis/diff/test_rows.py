import struct

import pytest

import irtext
from irtext import ir


def diff(old, new):
    trees = (irtext.parse(it, allow_unknown=True, verify=False) for it in (old, new))
    return ir.diff(*trees, as_written=True)


def changed_rows(old, new):
    return [row for hunk in diff(old, new).hunks() for row in hunk.rows if row.kind != "same"]


def marks(old, new):
    lines = [line for row in changed_rows(old, new) for line in (row.old, row.new) if line]
    return [[line.text[start:end] for start, end in line.marks] for line in lines]


def constant(values, type="f32", code="f"):
    digits = struct.pack(f"<{len(values)}{code}", *values).hex()
    return f'%w = arith.constant dense<"0x{digits}"> : tensor<{len(values)}x{type}>\n'


def test_lines_are_shown_as_written_with_both_numbers_and_the_function():
    old = "func.func @f(%x: i32) {\n  // why\n  x.a\n  x.b  %x // old\n  return\n}\n"
    new = "\nfunc.func @f(%y: i32) {\n  x.a\n\tx.c %y\n  return\n}\n"
    assert diff(old, new).unified(1).splitlines() == [
        "@@ -3,3 +3,3 @@ func.func @f",
        "  3 3    x.a",
        "- 4      x.b  %x // old",
        "+   4  \tx.c %y",
        "  5 5    return",
    ]


def test_only_the_changed_operand_is_marked_whatever_the_names_are():
    old = "func.func @f(%a: i8, %b: i8) { %r = arith.subi %a, %a : i8 return }"
    new = "func.func @f(%p: i8, %q: i8) { %s = arith.subi %p, %q : i8 return }"
    assert marks(old, new) == [["%a"], ["%q"]]
    (row,) = changed_rows(old, new)
    assert (row.new.text.strip(), row.note) == ("%s = arith.subi %p, %q : i8", "operand 1")


def test_one_size_of_a_shape_is_marked():
    old = "%0 = tensor.empty() : tensor<4x8xf32> loc(unknown)"
    assert marks(old, "%1 = tensor.empty() : tensor<4x16xf32>") == [["8"], ["16"]]


def test_a_changed_alias_is_shown_once_and_marked_where_it_is_used():
    old = "#l = #x.layout<1>\n#same = 2\nx.a {k = #l, s = #same}\nx.b {k = #l}\n"
    found = marks(old, old.replace("<1>", "<4>").replace("#same", "#alike"))
    assert found == [["1"], ["4"], *[["#l"]] * 4]


def test_a_change_after_a_region_is_shown_on_that_line_alone():
    old = '"x.a"() ({\n  "x.b"() : () -> ()\n}) {k = 1} : () -> ()\n'
    (row,) = changed_rows(old, old.replace("k = 1", "k = 2"))
    assert (row.new.number, row.note) == (3, "k")


def test_a_new_block_is_shown_with_its_label():
    old = "func.func @f() {\n  return\n}\n"
    rows = changed_rows(old, old.replace("}", "^next:\n  x.stop\n}"))
    assert [(row.kind, row.new.text) for row in rows] == [
        ("added", "^next:"),
        ("added", "  x.stop"),
    ]


def test_a_change_in_a_body_without_text_is_shown_on_the_op_that_implies_it():
    old = (
        "func.func @f(%x: tensor<4xf32>, %o: tensor<f32>) {\n"
        "  %r = linalg.reduce { arith.addf } ins(%x : tensor<4xf32>) outs(%o : tensor<f32>)"
        " dimensions = [0]\n  return\n}\n"
    )
    assert marks(old, old.replace("addf", "mulf")) == [["arith.addf"], ["arith.mulf"]]


def test_a_moved_loop_takes_one_row():
    loop, rest = "x.loop {\n  x.a\n  x.b\n}\n", "x.c\nx.d\nx.e\n"
    (row,) = changed_rows(loop + rest, rest + loop)
    assert (row.kind, row.old.number, row.new.number) == ("moved", 1, 4)


def test_hunks_part_where_their_context_does_not_meet():
    old = "".join(f"x.op{n}\n" for n in range(20))
    found = diff(old, old.replace("x.op2\n", "").replace("x.op9\n", "").replace("x.op17\n", ""))
    assert [len(hunk.rows) for hunk in found.hunks()] == [13, 6]
    assert [len(hunk.rows) for hunk in found.hunks(0)] == [1, 1, 1]
    assert [len(hunk.rows) for hunk in found.hunks(None)] == [20]


@pytest.mark.parametrize(
    ("new", "summary"),
    [
        (constant([0.003] * 12 + [0] * 4083 + [1]), "12 of 4,096 differ, by at most 3e-3"),
        (constant([-0.0] + [0] * 4094 + [1]), "1 of 4,096 differs, by at most 0"),
        (constant([float("nan")] * 2 + [0] * 4093 + [1]), "2 of 4,096 differ, some as NaN"),
        (constant([2] * 4096), "4,096 of 4,096 differ, by at most 2"),
        (constant([0] * 4095 + [1], "f16", "e"), "all 4,096 are equal"),
    ],
    ids=["few", "zero", "nan", "splat", "retyped"],
)
def test_weights_are_summed_up_and_never_printed(new, summary):
    found = diff(constant([0] * 4095 + [1]), new)
    assert f"value: {summary}" in str(found)
    assert len(str(found)) < 400
    assert len(str(found.facts())) < 600


def test_resources_are_compared_by_their_data():
    text = (
        "%w = arith.constant dense_resource<{0}> : tensor<2xi8>\n"
        '{{-# dialect_resources: {{ builtin: {{ {0}: "0x01000000{1}" }} }} #-}}'
    )
    assert not diff(text.format("a", "0102"), text.format("b", "0102"))
    (row,) = changed_rows(text.format("a", "0102"), text.format("a", "0105"))
    assert row.note == "value: 1 of 2 differs, by at most 3"


def test_lines_after_a_weight_of_many_lines_keep_their_numbers():
    old = "%w = arith.constant dense<[" + ",\n".join(["1"] * 99) + ", 2]> : tensor<100xi8>\nx.a\n"
    shown = str(diff(old, old.replace("x.a", "x.b")))
    assert "- 100      x.a" in shown
    assert len(shown.splitlines()) == 5


def test_an_edited_tree_is_shown_as_it_prints():
    old = irtext.parse("%c = arith.constant 1 : i8")
    new = old.clone()
    new.body.operations[0].attributes["value"] = ir.IntegerAttr(2, ir.i8)
    assert "+   2    %c2_i8 = arith.constant 2 : i8  // value" in str(ir.diff(old, new))
    new.body.operations[0].attributes["value"] = ir.IntegerAttr(2, ir.i32)
    assert '"arith.constant"() <{value = 2 : i32}>' in str(ir.diff(old, new))


def test_an_op_within_a_module_is_shown_without_its_neighbours():
    first, second, _ = irtext.parse("x.a\nx.b\nx.c\n", allow_unknown=True).body.operations
    assert str(ir.diff(first, second, as_written=True)).splitlines()[1:] == [
        "- 1    x.a",
        "+   1  x.b",
    ]


@pytest.mark.parametrize("colour", [False, True])
def test_text_cannot_drive_a_terminal(colour):
    shown = diff('x.a "\x1b[2J" 1 // \x07', 'x.a "\x1b[2J" 2').unified(colour=colour)
    assert "\x1b[2J" not in shown
    assert "\x07" not in shown
    assert ("\x1b[7m2\x1b[27m" in shown) == colour
