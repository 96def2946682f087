import copy
import math
import pickle

import ml_dtypes
import numpy as np
import pytest

from irtext import expr as E
from irtext.dtype import DataType

x, y = E.var("x"), E.var("y")


@pytest.mark.parametrize(
    ("value", "type_"),
    [
        (True, "bool"),
        (1, "int32"),
        (1.5, "float32"),
        ("a", "string"),
        (1j, "complex64"),
        (np.uint8(3), "uint8"),
        (np.float64(0.1), "float64"),
        (np.bool_(True), "bool"),
        (ml_dtypes.bfloat16(2), "bfloat16"),
    ],
)
def test_convert_gives_each_python_value_its_type(value, type_):
    converted = E.convert(value)
    assert (converted.value, str(converted.type)) == (value, type_)


def test_convert_passes_expressions_and_none_through_and_maps_sequences():
    assert E.convert(x, "float32") is x
    assert E.convert(None) is None
    same, (number,) = E.convert([x, (2,)], "uint8")
    assert same is x
    assert number.type == E.uint8 == DataType("uint8")


def test_variables_have_default_types():
    made = [E.var(), E.scalar_var("s"), E.tensor_var("A", [2]), E.tensor_pointer_var("P", [2, x])]
    assert [str(each.type) for each in made] == [
        "int32",
        "float32",
        "tensor<float32, [2]>",
        "tensor_ptr<float32, [2, x]>",
    ]


def test_variables_are_numbered_when_printed():
    assert str(E.var() + E.var() * x - E.var("x")) == "(($0 + ($1 * x)) - x$1)"
    assert str(E.var()) == "$0"


def test_a_symbol_is_one_object_per_name_and_scope():
    scope = E.SymbolScope()
    n = E.symbol_var("n", scope=scope)
    assert (n.name, x.name, n.type) == ("n", None, E.int32)
    assert scope.symbol_var("n") is n
    assert E.symbol_var("n", "int64", scope=E.SymbolScope()) is not n
    with pytest.raises(ValueError, match="is int32, not int64"):
        scope.symbol_var("n", "int64")
    with pytest.raises(ValueError, match="identifier"):
        scope.symbol_var("a.b")


def test_expressions_are_dict_keys_by_identity():
    tensor = E.tensor_var("A", [2])
    assert {x: 1, y: 2, x + 1: 3}[y] == 2
    assert [bool(each) for each in (x == x, x == y, x != x, x != y)] == [True, False, False, True]
    assert tensor in [x, tensor]
    assert x not in [None, "x", tensor, y]


def test_nodes_are_immutable():
    for node, name in ((x, "hint"), (x + 1, "a"), (E.int8(1), "value"), (x + 1, "type")):
        with pytest.raises(AttributeError):
            setattr(node, name, y)
    assert copy.deepcopy(x) is x


def test_nodes_have_their_base_classes():
    condition = x < y
    assert isinstance(condition, E.Condition) and isinstance(condition, E.BinaryExpr)
    assert isinstance(E.logical_not(condition), E.Condition)
    assert isinstance(-x, E.UnaryExpr) and not isinstance(x + y, E.Condition)


def test_the_two_zeros_stay_apart():
    zeros = [E.float32(-0.0), E.float32(0.0), E.float32(-0.0)]
    assert [math.copysign(1, zero.value) for zero in zeros] == [-1, 1, -1]


def test_a_constant_converts_to_python_numbers():
    three = E.int8(3)
    assert (bool(three), int(three), float(three), complex(three)) == (True, 3, 3.0, 3 + 0j)
    assert "abcd"[three] == "d"
    assert (three.is_scalar, three.is_tensor, three.is_string) == (True, False, False)
    assert E.convert("a").is_string


@pytest.mark.parametrize(
    "dtype", [np.uint8, np.float64, np.bool_, np.complex64, ml_dtypes.bfloat16]
)
@pytest.mark.parametrize("shape", [(2, 3), (), (0, 2)])
def test_a_tensor_constant_keeps_a_copy_of_any_array(dtype, shape):
    array = np.arange(math.prod(shape)).reshape(shape).astype(dtype)
    tensor, original = E.const_tensor(array), array.copy()
    array[...] = 7
    assert tensor.is_tensor
    assert tensor.array.dtype == dtype
    assert np.array_equal(tensor.array, original)


def test_queries():
    values = [E.int8(0), E.float32(1), E.boolean(True), E.boolean(False), 0, 1, True, False, x]

    def holding(query):
        return [position for position, value in enumerate(values) if query(value)]

    assert (holding(E.is_zero), holding(E.is_one)) == ([0, 3], [1, 2])
    assert (holding(E.is_true), holding(E.is_false)) == ([2, 6], [3, 7])
    assert E.is_constant(*values[:-1])
    assert not E.is_constant(*values)


def test_every_node_can_be_pickled(every_node):
    for expr in every_node:
        assert E.structurally_equal(pickle.loads(pickle.dumps(expr)), expr, map_free_vars=True)
