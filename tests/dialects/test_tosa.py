"""`ir.build` knows the usual result type of a `tosa` op, though its text must state it."""

import pytest

from irtext import ir, parse_type


def values(*types):
    block = ir.Block()
    return [block.add_argument(parse_type(type_)) for type_ in types]


@pytest.mark.parametrize(
    ("name", "first", "second", "result"),
    [
        ("add", "tensor<2x1xf32>", "tensor<?x3xf32>", "tensor<2x3xf32>"),
        ("add", "tensor<2xf32>", "tensor<*xf32>", "tensor<*xf32>"),
        ("greater", "tensor<1xf32>", "tensor<?xf32>", "tensor<?xi1>"),
    ],
)
def test_operands_are_broadcast(name, first, second, result):
    x, y = values(first, second)
    assert str(ir.build(f"tosa.{name}", input1=x, input2=y).result.type) == result


def test_an_axis_is_reduced_or_joined():
    x, y = values("tensor<2x3xf32>", "tensor<?x4xf32>")
    axis = ir.IntegerAttr(1, ir.i32)
    assert str(ir.build("tosa.reduce_sum", input=x, axis=axis).result.type) == "tensor<2x1xf32>"
    assert str(ir.build("tosa.concat", input1=[x, y], axis=axis).result.type) == "tensor<2x7xf32>"


def test_a_constant_has_the_type_of_its_values():
    type_ = parse_type("tensor<2xi8>")
    assert (
        ir.build("tosa.const", values=ir.DenseElementsAttr.of(type_, [1, 2])).result.type is type_
    )
