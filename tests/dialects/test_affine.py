"""Which values are valid dimensions and symbols, where a lit test cannot show it."""

import pytest

import irtext

LENGTH = 3000


def loop_with_chain(start, link, subscript):
    """Each value of the chain is computed from the one before, and is used as a subscript."""
    lines = [
        "func.func @f(%m: memref<?xf32>, %n: index, %x: f32) {",
        "affine.for %i = 0 to 4 {",
        f"%v0 = affine.apply affine_map<(d) -> (d)>({start})",
    ]
    for number in range(1, LENGTH):
        lines.append(f"%v{number} = {link.format(f'%v{number - 1}')}")
    for number in reversed(range(LENGTH)):
        lines.append(f"affine.store %x, %m[{subscript.format(f'%v{number}')}] : memref<?xf32>")
    return "\n".join([*lines, "}", "return", "}"])


@pytest.mark.parametrize(
    ("start", "link", "subscript"),
    [
        ("%i", "affine.apply affine_map<(d) -> (d + 1)>({0})", "{}"),
        ("%n", "arith.addi {0}, {0} : index", "symbol({})"),
    ],
)
def test_a_long_chain_of_definitions_is_valid(start, link, subscript):
    module = irtext.parse(loop_with_chain(start, link, subscript))
    assert sum(op.name == "affine.store" for op in module.walk()) == LENGTH


def test_a_loop_variable_at_the_start_of_a_long_chain_is_found():
    with pytest.raises(irtext.Error, match="cannot be used as a symbol"):
        irtext.parse(loop_with_chain("%i", "arith.addi {0}, {0} : index", "symbol({})"))


def test_a_circular_definition_is_no_dimension():
    text = """
    func.func @f(%m: memref<?xf32>) {
      "unknown.graph"() ({
        %a = affine.apply affine_map<(d) -> (d)>(%b)
        %b = affine.apply affine_map<(d) -> (d)>(%a)
        %0 = affine.load %m[%b] : memref<?xf32>
      }) : () -> ()
      return
    }
    """
    with pytest.raises(irtext.Error, match="cannot be used as a dimension"):
        irtext.parse(text, allow_unregistered=True)


def test_a_foreign_op_may_open_a_scope():
    text = """
    "async.func"() ({
    ^bb0(%n: index):
      affine.for %i = 0 to %n {}
    }) : () -> ()
    """
    assert "affine.for" in str(irtext.parse(text, allow_unregistered=True))


def test_validity_is_judged_afresh_after_a_change():
    module = irtext.parse("""
    func.func @f(%n: index) {
      affine.for %i = 0 to 4 {
        %0 = arith.addi %n, %n : index
        affine.for %j = 0 to %0 {}
      }
      return
    }
    """)
    addition = next(op for op in module.walk() if op.name == "arith.addi")
    addition.operands[0] = addition.parent.arguments[0]
    with pytest.raises(irtext.Error, match="cannot be used as a symbol"):
        irtext.verify(module)
