import random

import pytest

import irtext
from irtext import ir

TEXT = """
func.func private @twice(%x: i32) -> i32 {
  %sum = arith.addi %x, %x : i32
  return %sum : i32
}
func.func @main(%a: i32) -> i32 {
  %zero = arith.constant 0 : i32
  %b = arith.addi %a, %zero : i32
  %c = call @twice(%b) : (i32) -> i32
  return %c : i32
}"""


@pytest.fixture
def module():
    return irtext.parse(TEXT)


def ops_of_main(module):
    return module.body.operations[1].body.operations


def body_of_main(module):
    irtext.verify(module)
    return [str(op) for op in ops_of_main(module)]


def test_a_new_op_takes_the_place_users_and_location_of_the_old(module):
    zero, old, call, _ = ops_of_main(module)
    rewriter = ir.Rewriter(module)
    new = rewriter.replace(old, ir.build("arith.subi", lhs=old.operands[0], rhs=zero.result))
    assert body_of_main(module)[1] == "%0 = arith.subi %arg0, %c0_i32 : i32"
    assert (rewriter.users(new.result), rewriter.users(zero.result)) == ([call], [new])
    assert new.location.line == 8


def test_what_would_break_the_tree_is_refused_and_changes_nothing(module):
    zero, addition, call, _ = ops_of_main(module)
    rewriter, before = ir.Rewriter(module), str(module)
    for edit, message in [
        (lambda: rewriter.erase(zero), "while 'arith.addi' uses"),
        (lambda: rewriter.replace(zero, []), "has 1 results"),
        (lambda: rewriter.replace(zero, addition), "uses its result"),
        (lambda: rewriter.move(call.parent_op, before=call), "inside itself"),
        (lambda: rewriter.erase(zero.clone()), "not within"),
        (lambda: rewriter.rename(call.parent_op, "twice"), "that name is taken"),
    ]:
        with pytest.raises(irtext.Error, match=message):
            edit()
    assert str(module) == before


def test_a_call_is_inlined_from_a_clone(module):
    call, rewriter = ops_of_main(module)[2], ir.Rewriter(module)
    callee = rewriter.lookup(call.attributes["callee"], near=call)
    rewriter.replace(
        call, rewriter.inline(callee.clone().body, before=call, arguments=call.operands)
    )
    assert body_of_main(module)[2:] == ["%1 = arith.addi %0, %0 : i32", "func.return %1 : i32"]
    assert len(callee.body.operations) == 2


def test_rules_run_until_nothing_changes(module):
    rewriter = ir.Rewriter(module)

    def without_zero(op):
        maker = op.operands[1].defining_op
        return op.operands[0] if maker and maker.attributes["value"].value == 0 else None

    def if_dead(op):
        if not rewriter.is_used(op):
            rewriter.erase(op)

    assert rewriter.apply({"arith.addi": without_zero, "arith.constant": if_dead}) == 2
    assert [op.name for op in ops_of_main(module)] == ["func.call", "func.return"]


def test_rules_that_never_settle_meet_the_limit(module):
    def swap(op):
        return ir.build("arith.addi", lhs=op.operands[1], rhs=op.operands[0])

    with pytest.raises(irtext.Error, match="still being rewritten after 7 rewrites"):
        ir.Rewriter(module).apply({"arith.addi": swap}, limit=7)


def test_renaming_follows_scopes_and_nested_references():
    module = irtext.parse("""
        module @inner {
          func.func private @f()
          func.func @g() { call @f() : () -> () return }
        }
        func.func private @f() attributes {a.uses = [@f, {deep = @inner::@f}]}""")
    rewriter = ir.Rewriter(module)
    rewriter.rename(rewriter.lookup(ir.SymbolRefAttr("inner", ["f"])), "h")
    assert "call @h()" in str(module)
    assert "@f() attributes {a.uses = [@f, {deep = @inner::@h}]}" in str(module)


@pytest.mark.parametrize("position", [0, 2])
def test_a_renamed_clone_leaves_the_callers_to_the_original(position):
    module = irtext.parse("""
        func.func @f() { call @f() : () -> () return }
        func.func @main() { call @f() : () -> () return }""")
    original, main = module.body.operations
    clone = module.body.insert(position, original.clone())
    ir.Rewriter(module).rename(clone, "g")
    callees = [
        each.body.operations[0].attributes["callee"].root for each in (original, main, clone)
    ]
    assert callees == ["f", "f", "g"]


def test_operands_may_be_assigned_as_a_tuple(module):
    zero, total, _, _ = ops_of_main(module)
    total.operands = zero.result, zero.result
    assert body_of_main(module)[1] == "%0 = arith.addi %c0_i32, %c0_i32 : i32"


def test_a_name_in_an_opaque_body_stops_a_renaming():
    module = irtext.parse(
        "func.func private @f() attributes {a.b = #a.c<@f>}", allow_unregistered=True
    )
    with pytest.raises(irtext.Error, match="may refer to @f"):
        ir.Rewriter(module).rename(module.body.operations[0], "g")


def test_a_clone_maps_values_and_blocks():
    function = irtext.parse("""
        func.func @f(%x: i32, %y: i32) -> i32 {
          cf.br ^define
        ^use:
          return %z : i32
        ^define:
          %z = arith.addi %x, %x : i32
          cf.br ^use
        }""").body.operations[0]
    values = {}
    assert str(ir.build_module([function.clone(values)])) == str(function.parent_op)
    x, y = function.body.arguments
    assert values[x] is not x
    assert function.regions[0].blocks[2].operations[0].clone({x: y}).operands == [y, y]


def test_a_post_order_walk_gives_inner_ops_first(module):
    names = [op.name for op in module.body.operations[0].walk(post_order=True)]
    assert names == ["arith.addi", "func.return", "func.func"]


@pytest.mark.parametrize("seed", range(3))
def test_the_index_follows_every_way_of_editing(seed):
    chance = random.Random(seed)
    lines = "\n".join(f"%{n + 1} = arith.addi %{n}, %0 : i32" for n in range(150))
    module = irtext.parse(f"%0 = arith.constant 1 : i32\n{lines}")
    block, rewriters = module.body, [ir.Rewriter(module), ir.Rewriter(module)]

    def edit_and_compare():
        op, other = chance.sample(block.operations[1:], 2)
        new = ir.build("arith.muli", lhs=other.result, rhs=other.result)
        rewriter = rewriters[chance.random() < 0.05]
        chance.choice(
            [
                lambda: rewriter.replace(op, new),
                lambda: rewriter.replace(op.result, other.result),
                lambda: rewriter.move(op, after=other),
                lambda: op.insert_before(new),
                lambda: op.replace_with(new),
                lambda: op.operands.__setitem__(0, other.result),
                lambda: setattr(op, "operands", [other.result] * 2),
            ]
        )()
        for value in (op.result, other.result):
            assert set(rewriter.users(value)) == {o for o in block.walk() if value in o.operands}
        assert block.operations[block.position_of(other)] is other

    for _ in range(400):
        edit_and_compare()


def test_the_index_hears_of_new_operands_while_the_old_list_is_still_held(module):
    rewriter = ir.Rewriter(module)
    zero, total, call, _ = ops_of_main(module)
    earlier = call.operands
    call.operands = [zero.result]
    assert earlier == [total.result]
    assert rewriter.users(zero.result) == [total, call]
    assert not rewriter.is_used(total)


def with_unknown_ops(text):
    module = irtext.parse(f"func.func private @f()\n{text}", allow_unregistered=True)
    return module, ir.Rewriter(module), module.body.operations[0]


USES = [
    '"my.loop"() ({ "my.go"() {to = @f} : () -> () }) : () -> ()',
    '"my.loop"() ({ "my.go"() <{to = [@f]}> : () -> () }, {}) : () -> ()',
    '%0 = "my.go"() : () -> tensor<2xf32, @f>',
]


@pytest.mark.parametrize("text", USES)
def test_renaming_reaches_uses_in_and_under_unknown_ops(text):
    module, rewriter, function = with_unknown_ops(text)
    rewriter.rename(function, "g")
    assert ("@f" in str(module), str(module).count("@g")) == (False, 2)


def test_an_unknown_op_may_be_a_symbol_table():
    module, rewriter, _ = with_unknown_ops("""
        "my.unit"() ({
          func.func private @f()
          "my.go"() {inner = @f} : () -> ()
        }) {sym_name = "u"} : () -> ()
        "my.go"() {nested = @u::@f, outer = @f} : () -> ()""")
    rewriter.rename(rewriter.lookup(ir.SymbolRefAttr("u", ["f"])), "g")
    assert "{inner = @g}" in str(module)
    assert "{nested = @u::@g, outer = @f}" in str(module)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('%0 = "my.go"() : () -> !my.handle<@f>', "may refer to @f"),
        (
            '"my.a"() ({ func.func private @g() "my.go"() {to = @f} : () -> () }) : () -> ()',
            "another symbol that is named 'g'",
        ),
    ],
)
def test_a_renaming_that_may_go_wrong_is_refused(text, message):
    _, rewriter, function = with_unknown_ops(text)
    with pytest.raises(irtext.Error, match=message):
        rewriter.rename(function, "g")


@pytest.mark.parametrize("text", [*USES, '"my.go"() {to = #my.ref<@f>} : () -> ()'])
def test_a_symbol_is_in_use_until_its_last_reference_goes(text):
    module, rewriter, function = with_unknown_ops(text)
    assert rewriter.is_used(function)
    with pytest.raises(irtext.Error, match="uses its symbol"):
        rewriter.erase(function)
    rewriter.erase(module.body.operations[1])
    assert not rewriter.is_used(function)
    rewriter.erase(function)
    assert not module.body.operations


def test_the_uses_of_symbols_follow_edits(module):
    rewriter, (twice, main), call = (
        ir.Rewriter(module),
        module.body.operations,
        ops_of_main(module)[2],
    )

    def used():
        return [rewriter.is_used(twice), rewriter.is_used(main)]

    assert used() == [True, False]
    call.attributes["callee"] = ir.SymbolRefAttr("main")
    assert used() == [False, False]  # a function that only calls itself is unused
    other = rewriter.insert(ir.Operation("my.go"), before=twice)
    assert used() == [False, False]
    other.properties = ir.ArrayAttr([ir.SymbolRefAttr("main")])
    assert used() == [False, True]
    rewriter.rename(main, "start")
    assert used() == [False, True]
    rewriter.replace(other, ir.Operation("my.go", attributes={"to": ir.SymbolRefAttr("twice")}))
    assert used() == [True, False]


def test_a_used_symbol_may_be_erased_once_another_has_its_name(module):
    rewriter, twice = ir.Rewriter(module), module.body.operations[0]
    rewriter.insert(twice.clone(), after=twice)
    rewriter.erase(twice)
    assert str(module) == str(irtext.parse(TEXT))


def test_a_use_from_outside_the_root_counts():
    module, _, function = with_unknown_ops("""
        module @m { func.func private @f() }
        "my.go"() {to = @m::@f} : () -> ()""")
    _, inner, user = module.body.operations
    assert not ir.Rewriter(module).is_used(function)
    rewriter = ir.Rewriter(inner)
    assert rewriter.is_used(inner.body.operations[0])
    user.erase()
    assert not rewriter.is_used(inner.body.operations[0])


def test_a_tosa_variable_is_renamed_where_a_string_names_it():
    text = """tosa.variable @v : tensor<2xi32>
        %0 = tosa.variable_read @v : tensor<2xi32>"""
    module = irtext.parse(text)
    rewriter, variable = ir.Rewriter(module), module.body.operations[0]
    assert rewriter.is_used(variable)
    rewriter.rename(variable, "w")
    assert str(module) == str(irtext.parse(text.replace("@v", "@w")))


def test_a_type_that_names_a_symbol_by_a_string_uses_it():
    module = irtext.parse('torch.class_type @c {}\n%0 = torch.nn_module {} : !torch.nn.Module<"c">')
    rewriter, symbol = ir.Rewriter(module), module.body.operations[0]
    assert rewriter.is_used(symbol)
    with pytest.raises(irtext.Error, match="may refer to @c"):
        rewriter.rename(symbol, "d")
    with pytest.raises(irtext.Error, match="uses its symbol"):
        symbol.erase()
