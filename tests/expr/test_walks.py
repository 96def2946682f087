"""Substitution, evaluation and structural equality."""

import pickle

import numpy as np
import pytest

from irtext import Error
from irtext import expr as E

x, y, t = E.var("x"), E.var("y"), E.var("t")
b = E.var("b", "bool")


def test_substitution_replaces_all_at_once_and_folds():
    assert str(E.substitute(x - y, {x: y, y: x})) == "(y - x)"
    assert E.substitute(x * y + 1, {"y": 1, "unused": 2}).a is x
    assert E.substitute(x * y + 1, {x: 6, "y": 7}).value == 43


def test_substitution_keeps_the_variables_type():
    assert E.substitute(x + 200, {x: E.uint8(100)}).value == 300
    with pytest.raises(Error, match="the value of x must be int32, not float32"):
        E.substitute(x + 1, {x: 1.5})
    with pytest.raises(Error, match="does not fit"):
        E.evaluate(x + 1, {x: 2**31})


def test_a_name_that_two_variables_share_is_refused():
    with pytest.raises(Error, match="several variables are called 'x'"):
        E.substitute(x + E.var("x"), {"x": 1})


def test_substitution_respects_let():
    assert str(E.substitute(E.Let(x, y, x + 1) + x, {x: 5})) == "((let x = y in (x + 1)) + 5)"
    moved_in = E.substitute(E.Let(t, y + 1, t * x), {x: t})
    assert E.evaluate(moved_in, {y: 1, t: 10}) == 20


def test_a_shared_node_has_another_value_under_a_let():
    shared = x + 1
    assert E.evaluate(shared * E.Let(x, x * 10, shared) * shared, {x: 1}) == 2 * 11 * 2
    assert E.evaluate(E.Let(x, x * 10, shared) * shared, {x: 1}) == 11 * 2


def test_a_branch_that_is_not_taken_may_be_undefined():
    for guarded in (E.if_then_else(x == 0, False, 9 / x > 1), E.logical_and(x != 0, 9 / x > 1)):
        assert E.evaluate(guarded, {x: 0}) is E.substitute(guarded, {x: 0}).value is False
    with pytest.raises(E.UndefinedError):
        E.substitute(9 / x, {x: 0})


@pytest.mark.parametrize("fault", [9 / (x - 2), E.constant([1, 2], E.TensorType("int32", [2]))[x]])
def test_a_fault_in_a_branch_that_may_be_taken_waits_for_evaluation(fault):
    undecided = E.substitute(E.if_then_else(b, fault, 4), {x: 2})
    assert E.evaluate(undecided, {b: False}) == 4
    with pytest.raises(E.UndefinedError):
        E.evaluate(undecided, {b: True})


def test_evaluation_calls_python_functions_and_rounds_their_results():
    half = E.var("half", E.FunctionType(["int32"], "float16"))
    assert E.evaluate(half(x), {half: lambda n: n / 2, x: 4099}) == 2050.0


@pytest.mark.parametrize(
    ("expr", "message"),
    [
        (x + y, "no value was given for y"),
        (E.deref(~x), "cannot be evaluated"),
        (E.cast(x, "float128") < 1, "cannot be evaluated"),
    ],
)
def test_what_has_no_value_is_an_error(expr, message):
    with pytest.raises(Error, match=message):
        E.evaluate(expr, {x: 1})


def test_free_variables_come_in_order_of_use():
    assert [each.hint for each in E.free_vars(E.Let(t, y, t + x) + t)] == ["y", "x", "t"]


@pytest.mark.parametrize(
    ("a", "other", "same", "same_when_mapped"),
    [
        (x + 1, x + 1, True, True),
        (x + 1, y + 1, False, True),
        (x + 1, x + 2, False, False),
        (x + y, x - y, False, False),
        (x + y, x + x, False, False),
        (x + 1, x + E.int8(1), False, False),
        (x, E.var("x", "int8"), False, False),
        (E.cast(x, "int8"), E.cast(x, "uint8"), False, False),
        (E.float32(0.0), E.float32(-0.0), False, False),
        (E.float32(float("nan")), E.float32(float("nan")), True, True),
        (E.Let(t, x, t + 1), E.Let(y, x, y + 1), True, True),
        (E.Let(t, x, E.Let(y, x, t)), E.Let(t, x, E.Let(y, x, y)), False, False),
        (E.tensor_var("A", [3])[1:], E.tensor_var("A", [3])[:1], False, False),
        (E.tensor_var("A", [x])[x], E.tensor_var("B", [y])[y], False, True),
        (E.tensor_var("A", [x])[x], E.tensor_var("B", [y])[x], False, False),
        (E.tensor_var("A", [3])[x], E.tensor_var("A", [3]).read(x), False, False),
    ],
)
def test_structural_equality(a, other, same, same_when_mapped):
    assert E.structurally_equal(a, other) is same
    assert E.structurally_equal(a, other, map_free_vars=True) is same_when_mapped


@pytest.mark.parametrize(
    ("grow", "value"),
    [
        (lambda e: e + x, 2001),
        (lambda e: E.Let(x, x + 1, e), 2001),
        (lambda e: E.if_then_else(x < 0, 0, e), 1),
    ],
    ids=["sum", "let", "choice"],
)
def test_a_long_chain_needs_no_recursion(grow, value):
    chain = x
    for _ in range(2000):
        chain = grow(chain)
    assert E.evaluate(chain, {x: 1}) == E.substitute(chain, {x: 1}).value == value
    assert len(str(chain)) > 2000 > len(repr(chain))
    assert len(E.lower(chain).body.operations) > 2000
    for twin in (E.parse(E.to_text(chain)), pickle.loads(pickle.dumps(chain))):
        assert E.structurally_equal(twin, chain, map_free_vars=True)


def test_shared_nodes_are_visited_once():
    doubled = x
    for _ in range(100):
        fresh = E.var("t")
        doubled = E.Let(fresh, doubled, fresh ^ doubled | doubled)
    assert E.evaluate(doubled, {x: 3}) == 3
    assert E.structurally_equal(E.substitute(doubled, {x: y}), doubled, map_free_vars=True)
    assert len(E.lower(doubled).body.operations) == 201
    with pytest.raises(Error, match="text would have over"):
        E.to_text(doubled)


def test_a_numpy_scalar_is_bound_by_its_value():
    x = E.var("x", "int8")
    assert E.evaluate(x + 1, {x: np.int64(41)}) == 42
    with pytest.raises(Error, match="300 does not fit int8"):
        E.evaluate(x + 1, {x: np.int64(300)})
