from collections.abc import Mapping, Sequence

import pytest

import irtext
from irtext import ir


def test_an_array_is_a_sequence():
    array = irtext.parse_attribute('[1, "two", 1]')
    one, two, _ = array
    assert isinstance(array, Sequence)
    assert (len(array), array[-2], array.index(two), array.count(one)) == (3, two, 1, 2)
    assert array[1:] is ir.ArrayAttr(reversed(array[:2]))
    assert two in array and ir.UnitAttr() not in array


def test_a_dictionary_is_a_mapping():
    table = irtext.parse_attribute("{z = 1, flag}")
    assert isinstance(table, Mapping)
    assert dict(table) == dict(table.items()) == {"flag": ir.UnitAttr(), "z": ir.IntegerAttr(1)}
    assert (len(table), list(table), list(reversed(table))) == (2, ["flag", "z"], ["z", "flag"])
    assert (table.get("g"), table.get("zz", 0), 3 in table, "z" in table) == (None, 0, False, True)
    assert ir.DictionaryAttr({**table}) is table
    with pytest.raises(KeyError, match="flags"):
        table["flags"]


def test_empty_ones_are_true_and_compare_by_identity():
    assert ir.ArrayAttr([]) and ir.DictionaryAttr()
    assert ir.ArrayAttr([]) != () and ir.DictionaryAttr() != {}
    assert len({ir.ArrayAttr([]), ir.ArrayAttr(()), ir.DictionaryAttr()}) == 2


def test_a_dictionary_for_segment_sizes_is_an_error():
    with pytest.raises(irtext.Error, match="operandSegmentSizes"):
        irtext.parse('%0 = "memref.alloc"() {operandSegmentSizes = {a}} : () -> memref<f32>')
