import irtext
from irtext import ir


def swept(text):
    module = irtext.parse(text, allow_unknown=True)
    return ir.Rewriter(module).remove_dead(), irtext.to_text(module, as_written=True)


def test_a_chain_of_unused_ops_goes_but_effects_and_unknown_ops_stay():
    count, text = swept("""\
func.func @f(%x: f32, %m: memref<f32>) {
  %a = arith.negf %x : f32
  %b = arith.negf %a : f32
  %c = arith.negf %x : f32
  memref.store %c, %m[] : memref<f32>
  %d = my.op %x
  return
}""")
    assert count == 2
    assert [line.split()[0] for line in text.splitlines()[1:-1]] == [
        "%c",
        "memref.store",
        "%d",
        "return",
    ]


def test_private_symbols_go_if_only_dead_ops_or_each_other_name_them():
    count, text = swept("""\
func.func private @ping() { call @pong() : () -> () return }
func.func private @pong() { call @ping() : () -> () return }
func.func private @addressed()
func.func private @in_opaque()
func.func private @called()
func.func @main() attributes {my.note = #my.ref<@in_opaque>} {
  %f = func.constant @addressed : () -> ()
  call @called() : () -> ()
  return
}""")
    assert count == 4
    assert text.startswith("func.func private @in_opaque()\nfunc.func private @called()\n")


def test_a_use_from_outside_the_root_keeps_a_symbol():
    module = irtext.parse(
        'module @m { func.func private @f() }\n"my.use"() {to = @m::@f} : () -> ()',
        allow_unregistered=True,
    )
    assert ir.Rewriter(module.body.operations[0]).remove_dead() == 0
