import numpy as np
import pytest

from irtext import Error
from irtext import expr as E

i = E.var("i")
A = E.tensor_var("A", [4, 3])
p = E.var("p", E.PointerType("int8"))
DATA = np.arange(12, dtype=np.float32).reshape(4, 3)


def test_an_index_for_each_axis_gives_an_element():
    element = A[i, 2]
    assert (type(element), str(element), element.type) == (E.TensorElement, "A[i, 2]", E.float32)
    assert not element.protected
    assert A.read([i, 2]).protected
    assert E.structurally_equal(E.tensor_element(A, [i, 2]), element)


def test_a_slice_has_an_entry_for_each_axis():
    part = A[1:3, 2]
    fields = [[x and int(x) for x in field] for field in (part.indices, part.starts, part.ends)]
    assert fields == [[None, 2], [1, None], [3, None]]
    assert (str(part), str(part.type)) == ("A[1:3, 2]", "tensor_ptr<float32, [2]>")
    assert E.structurally_equal(E.tensor_slice(A, *fields), part)


def test_too_few_indices_give_a_slice():
    assert E.structurally_equal(A[1], A[1, :])


def test_the_extents_of_a_slice_are_end_minus_start():
    assert str(A[i : i + 2, :i].type) == "tensor_ptr<float32, [((i + 2) - i), i]>"
    assert str(p[2:].type) == "tensor_ptr<int8, [?]>"


def test_a_view_can_be_indexed():
    view = E.view(p, E.TensorType("int8", [2, 2]))
    assert (type(view), view[1, 0].type) == (E.Cast, E.int8)


def test_tensor_rank():
    array = E.var("a", E.ArrayType("int8", 3))
    ranked = [A, E.tensor_pointer_var("P", [1, 2, 3]), A[1:3, 2], p, array, E.cast(i, p.type)]
    assert list(map(E.tensor_rank, ranked)) == [2, 3, 1, 1, 1, 1]


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("A[1, 2, 3]", "rank 2"),
        ("A[1.0, 2]", "must be an integer"),
        ("A[True, 2]", "must be an integer"),
        ("A[4, 0]", "index 4 is out of range for axis 0 of size 4"),
        ("A[0, -1]", "index -1 is out of range"),
        ("A[1:5]", "slice 1:5 is out of range"),
        ("A[2:1]", "slice 2:1 is out of range"),
        ("A[1:, 3]", "index 3 is out of range"),
        ("A[::2]", "step"),
        ("A[None]", "NoneType"),
        ("A.__setitem__((0, 0), 1)", "immutable"),
        ("A.read([slice(1), 0])", "not a slice"),
        ("A.write([slice(1), 0], 1)", "not a slice"),
        ("A.read([1])", "rank 2"),
        ("A.write([0, 0], E.float64(1))", "must be float32"),
        ("p.read(0)", "protected"),
        ("i[0]", "no rank"),
        ("E.tensor_rank(i)", "no rank"),
        ("E.tensor_slice(A, [None, 1], [0], [1, None])", "as many"),
        ("E.tensor_slice(A, [0, None], [0, 0], [1, 1])", "both an index and a range"),
        ("E.view(p, E.int8)", "tensor type"),
        ("E.tensor_var('B', [-1])", "size"),
        ("E.tensor_var('B', [2, 2], layout=[0, 0])", "each of the 2 axes once"),
    ],
)
def test_indexing_is_checked_when_built(source, message):
    with pytest.raises(Error, match=message):
        eval(source)


@pytest.mark.parametrize("key", [(2, 1), 3, np.s_[1:3, 2], np.s_[:, 1:], np.s_[2:2], np.s_[:, :0]])
def test_evaluation_indexes_as_numpy_does(key):
    assert E.evaluate(A[key], {A: DATA}) == DATA[key].tolist()


@pytest.mark.parametrize("row", [-1, 4])
def test_only_a_protected_access_may_be_out_of_bounds(row):
    values = {A: DATA + 1, i: row}
    assert E.evaluate(A.read([i, 0]), values) == E.evaluate(A.read([row, 0]), values) == 0
    assert E.evaluate(A.write([i, 0], 9), values) == values[A].tolist()
    for unguarded in (A[i, 0], A.write([i, 0], 9, protected=False)):
        with pytest.raises(E.UndefinedError, match="out of range"):
            E.evaluate(unguarded, values)


def test_a_store_leaves_the_original_tensor_alone():
    assert E.evaluate(A.write([1, 1], 50)[1, 1] + A[1, 1], {A: DATA}) == 54


@pytest.mark.parametrize("data", [DATA.T, DATA[0], [[1, 2, 3]] * 3 + [[1]], 5])
def test_data_of_another_shape_is_refused(data):
    with pytest.raises(Error, match="expected"):
        E.evaluate(A[0, 0], {A: data})
