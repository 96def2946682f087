import irtext
from irtext import ir


def test_a_repr_leaves_out_weights_and_keeps_a_small_constant():
    weights = ir.DenseElementsAttr.of(ir.TensorType([500], ir.i32), range(500))
    assert repr(ir.ArrayAttr([weights])) == "<ArrayAttr [dense<...> : tensor<500xi32>]>"
    small = "dense<[1, 2]> : tensor<2xi8>"
    assert repr(irtext.parse_attribute(small)) == f"<DenseElementsAttr {small}>"


def test_a_repr_of_a_vast_value_is_short():
    tree, chain = ir.i8, ir.FileLocation("a.py", 1)
    for _ in range(200):
        tree = ir.TupleType([tree, tree])
    for _ in range(3000):
        chain = ir.CallSiteLocation(chain, chain)
    for value in (tree, chain, ir.StringAttr("x" * 10_000)):
        assert 100 < len(repr(value)) < 250
