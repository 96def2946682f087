"""`pack` stores each value as it is, rounds it, or refuses it."""

from types import SimpleNamespace

import numpy as np
import pytest
import scipy.sparse

from irtext import Error, ir, parse_type
from irtext.sparse import Encoding, pack

CSR = Encoding.csr()


def packed(array, element, encoding=CSR):
    return pack(array, parse_type(f"tensor<?x?x{element}, {encoding}>"))


def duplicates(values, dtype):
    zeros = [0] * len(values)
    return scipy.sparse.coo_array((np.array(values, dtype), (zeros, zeros)), shape=(2, 2))


@pytest.mark.parametrize(
    ("values", "dtype", "element", "total"),
    [
        ([100, 100], "int8", "i32", 200),
        ([100, 100, -90], "int8", "i8", 110),
        ([200, 100], "uint8", "f32", 300),
        ([2**62, 2**62, 1], "int64", "ui64", 2**63 + 1),
        ([2**63, 2**63], "uint64", "f64", 2.0**64),
        ([2**24, 1], "float32", "f64", 2**24 + 1),
        ([0.5, 0.5], "float32", "i8", 1),
        ([True, True], "bool", "i1", True),
    ],
)
def test_duplicates_are_summed_before_they_are_converted(values, dtype, element, total):
    assert packed(duplicates(values, dtype), element).values.tolist() == [total]


@pytest.mark.parametrize(("value", "dtype"), [(100, "int8"), (2**62, "int64"), (3e38, "float32")])
def test_a_sum_beyond_the_element_type_is_refused(value, dtype):
    with pytest.raises(Error, match=r"at \(0, 0\) does not fit: .* cannot hold"):
        pack(duplicates([value, value], dtype), CSR)


def test_a_rounded_sum_keeps_the_element_type():
    assert pack(duplicates([2**24, 1], "float32"), CSR).values.dtype == np.float32


@pytest.mark.parametrize("element", ["f8E4M3FN", "f8E5M2FNUZ", "f8E8M0FNU", "f4E2M1FN", "i32"])
def test_infinity_is_refused_by_a_type_without_one(element):
    with pytest.raises(Error, match="cannot hold inf"):
        packed(np.array([[np.inf]]), element)


@pytest.mark.parametrize("element", ["f8E5M2", "bf16", "complex<f32>"])
def test_infinity_and_nan_stay_in_a_type_that_has_them(element):
    values = packed(np.array([[-np.inf, np.nan]]), element).values.astype(complex).real
    assert np.array_equal(values, [-np.inf, np.nan], equal_nan=True)


@pytest.mark.parametrize("encoding", [Encoding.bsr(2, 2), Encoding.n_out_of_m(2, 4)])
def test_a_type_without_zero_is_never_padded(encoding):
    with pytest.raises(Error, match="has no zero"):
        packed(np.eye(4), "f8E8M0FNU", encoding)


def test_a_type_without_zero_serves_where_no_zero_is_stored():
    result = packed(np.eye(2) * 4, "f8E8M0FNU")
    assert result.to_scipy().toarray().tolist() == [[4, 0], [0, 4]]
    with pytest.raises(Error, match="has no zero"):
        result.to_dense()


def test_masked_elements_are_left_out():
    result = pack(np.ma.masked_invalid([[np.nan, 2.0], [0.0, np.inf]]), CSR)
    assert (result.values.tolist(), result.coordinates[1].tolist()) == ([2.0], [1])


def with_fill_value(value):
    """What `pack` reads of an array of pydata/sparse."""
    coo = SimpleNamespace(shape=(2, 2), coords=np.array([[1], [0]]), data=np.array([3.0]))
    return SimpleNamespace(fill_value=value, asformat={"coo": coo}.get)


@pytest.mark.parametrize("value", [1.0, np.nan])
def test_only_a_fill_value_of_zero_is_taken(value):
    assert pack(with_fill_value(0.0), CSR).to_dense().tolist() == [[0, 0], [3, 0]]
    with pytest.raises(Error, match=f"fill_value is {value}"):
        pack(with_fill_value(value), CSR)


def test_no_zero_is_stored_where_it_would_be_read_as_the_explicit_value():
    one = ir.IntegerAttr(1)
    matrix = scipy.sparse.coo_array(([1, 0], ([0, 1], [0, 1])), shape=(2, 2))
    assert pack(matrix, Encoding.csr(explicit_val=one)).values.tolist() == [1]
    with pytest.raises(Error, match="would store zeros"):
        pack(matrix, Encoding.bsr(2, 2, explicit_val=one))


def test_rows_of_different_lengths_are_an_error():
    with pytest.raises(Error, match="the data is no array"):
        pack([[1], [1, 2]], "CSR")
