from random import Random

import pytest

import irtext
from irtext import ir


def read(text):
    return irtext.parse(text, allow_unknown=True, verify=False)


def function(*lines, arguments="%a: i32, %b: i32"):
    return f"func.func @f({arguments}) {{\n" + "\n".join(lines) + "\n  return\n}\n"


def changes(old, new, **options):
    """Each change in words. It must agree with `equivalent`, and have a line to show."""
    a, b = read(old), read(new)
    found = ir.diff(a, b, as_written=True, **options)
    assert bool(found) == bool(found.hunks()) != ir.equivalent(a, b, **options)
    return [
        " ".join([it.kind, it.op.name, *(f"{part.kind}:{part.name}" for part in it.parts)])
        for it in found.changes
    ]


ADD, MUL, USE = "%0 = arith.addi %a, %b : i32", "%1 = arith.muli %0, %0 : i32", "x.use %1"


def test_names_aliases_layout_form_and_locations_make_no_difference():
    old = '!t = i32\nfunc.func @f(%x: !t) { %y = arith.addi %x,\n %x : !t loc("a":1:1) return }'
    generic = irtext.to_text(read(old), generic=True)
    assert changes(old, generic) == []
    assert "changed arith.addi location:None" in changes(old, generic, locations=True)


def test_an_op_put_between_two_others_is_added_and_its_user_changed():
    spliced = "%n = arith.xori %0, %a : i32", "%1 = arith.muli %0, %n : i32"
    assert changes(function(ADD, MUL, USE), function(ADD, *spliced, USE)) == [
        "added arith.xori",
        "changed arith.muli operand:1",
    ]


def test_an_op_that_takes_over_all_users_of_a_value_is_the_only_change():
    old = read(function(ADD, MUL, USE, "x.use %0"))
    new = function(ADD, "%n = arith.muli %0, %a : i32", MUL.replace("%0", "%n"), USE, "x.use %n")
    found = ir.diff(old, read(new), as_written=True)
    assert len(found.changes) == 1
    assert "%n = arith.muli %0, %a : i32  // takes over the users of %0" in str(found)
    assert len(ir.diff(old, read(new.replace("%n, %n", "%n, %0"))).changes) == 3


def test_a_replaced_op_does_not_change_its_users():
    new = function(ADD.replace("addi", "subi"), MUL, USE)
    assert changes(function(ADD, MUL, USE), new) == ["removed arith.addi", "added arith.subi"]


def test_a_new_type_is_told_where_the_value_is_defined():
    old = function("%0 = arith.extsi %a : i32 to i64", "%1 = arith.trunci %0 : i64 to i8")
    assert changes(old, old.replace("i64", "i128")) == ["changed arith.extsi type:0"]


def test_a_type_that_only_a_user_spells_is_told_there():
    old = function("%0 = x.make", "%1 = arith.trunci %0 : i64 to i8")
    assert changes(old, old.replace("i64", "i128")) == ["changed arith.trunci operand:0"]


@pytest.mark.parametrize("gone", range(3))
def test_the_users_tell_which_of_equal_constants_was_removed(gone):
    constants = [f"%c{n} = arith.constant 1 : i32" for n in range(3)]
    uses = [f"x.use{n} %c{n}" for n in range(3) if n != gone]
    old = read(function(*constants, *uses))
    new = read(function(*constants[:gone], *constants[gone + 1 :], *uses))
    (change,) = ir.diff(old, new).changes
    assert change.old is old.body.operations[0].body.operations[gone]


def test_a_removed_op_names_the_value_that_its_users_take():
    old, new = read(function(ADD, MUL, USE)), read(function(ADD, "x.use %0"))
    (change,) = ir.diff(old, new).changes
    assert (change.kind, change.op.name) == ("removed", "arith.muli")
    assert [heir.defining_op.name for heir in change.heirs] == ["arith.addi"]


def test_users_that_part_ways_have_changed():
    new = function(ADD, "x.use %0", "x.use %a")
    assert changes(function(ADD, MUL, USE, USE), new).count("changed x.use operand:0") == 2


def test_an_op_that_leaves_a_loop_has_moved():
    assert changes(
        function("x.loop {", ADD, MUL, USE, "}"), function(ADD, "x.loop {", MUL, USE, "}")
    ) == ["moved arith.addi"]


def test_ops_keep_their_twins_when_their_loop_is_replaced():
    found = changes(function("x.loop {", ADD, MUL, "}"), function("y.for {", ADD, MUL, "}"))
    assert found == ["removed x.loop", "added y.for"]


def test_functions_are_paired_by_name_and_a_renamed_one_by_its_body():
    f, g, h = (function(ADD, f"x.{it} %0").replace("@f", f"@{it}") for it in "fgh")
    assert changes(f + g + h, h + f + g) == ["moved func.func"]
    assert changes(f + g, f + g.replace("@g", "@k")) == ["changed func.func attribute:sym_name"]


def test_a_new_argument_changes_the_function_alone_unless_the_others_trade_places():
    more = "%n: i32, %a: i32, %b: i32"
    told = ["changed func.func attribute:function_type arguments:None"]
    assert changes(function(ADD), function(ADD, arguments=more)) == told
    swapped = changes(function(ADD), function("%0 = arith.addi %b, %a : i32", arguments=more))
    assert swapped[1].startswith("changed arith.addi operand:")


def test_another_successor_is_a_change():
    old = function("cf.cond_br %c, ^x, ^y", "^x:", "x.stop", "^y:", arguments="%c: i1")
    assert changes(old, old.replace("^x, ^y", "^y, ^y")) == ["changed cf.cond_br successor:0"]


def test_like_blocks_keep_their_twins_while_the_branches_stay():
    def chain(filled):
        return function(*(f"cf.br ^b{n}\n^b{n}:" + " x.a" * (n == filled) for n in range(5)))

    assert changes(chain(0), chain(1)) == ["moved x.a"]


def test_which_distinct_attributes_are_the_same_counts():
    text = (
        '"x.a"() {{k = [distinct[{}]<>]}} : () -> ()\n"x.b"() {{k = [distinct[{}]<>]}} : () -> ()'
    )
    assert changes(text.format(0, 1), text.format(5, 4)) == []
    assert changes(text.format(0, 1), text.format(0, 0)) == ["changed x.b attribute:k"]


def test_the_counts_include_the_ops_within_an_added_one():
    found = ir.diff(read(function(ADD)), read(function("x.loop {", "x.a", "x.a", "}")))
    assert len(found.changes) == 2
    assert (found.added, found.removed) == ({"x.loop": 1, "x.a": 2}, {"arith.addi": 1})


def test_edits_all_over_a_long_chain_of_like_ops_are_found_exactly():
    lines = [f"%{n + 1} = arith.addi %{n}, %0 : i32" for n in range(3000)]
    edited = [it if n % 70 else it.replace(":", "{k} :") for n, it in enumerate(lines)]
    found = changes(function(*lines, arguments="%0: i32"), function(*edited, arguments="%0: i32"))
    assert found == ["changed arith.addi attribute:k"] * 43


def test_random_programs_have_changes_exactly_if_they_are_not_equivalent():
    random = Random(0)

    def program():
        lines, depth, names = [], 0, ["%a", "%b"]
        for n in range(random.randrange(5)):
            use = random.choice(names)
            if random.random() < 0.3:
                lines.append(f"x.loop {use} {{")
                depth += 1
            else:
                lines.append(f"%{n} = x.{random.choice('pq')} {use}")
                names.append(f"%{n}")
        return function(*lines, *["x.end\n}"] * depth)

    results = {bool(changes(program(), program())) for _ in range(300)}
    assert results == {False, True}


def test_what_is_no_op_is_refused():
    with pytest.raises(TypeError, match="expected an Operation, not str"):
        ir.diff("a", "b")
