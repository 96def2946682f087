import pytest

from irtext.check.verdict import check_file
from irtext.diagnostics import Source
from irtext.sparse import Encoding


def warnings(positions, coordinates, level="compressed"):
    encoding = Encoding(["dense", level], crd_width=8)
    types = f"tensor<{len(positions)}xindex>", f"tensor<{len(coordinates)}xi8>"
    text = f"""func.func @f(%values: tensor<3xf32>) {{
        %p = arith.constant dense<{positions}> : {types[0]}
        %c = arith.constant dense<{coordinates}> : {types[1]}
        %t = sparse_tensor.assemble (%p, %c), %values
            : ({", ".join(types)}), tensor<3xf32> to tensor<2x200xf32, {encoding}>
        return }}"""
    return [each.diagnostic.message for each in check_file(Source(text), lambda _: "warning")[0]]


@pytest.mark.parametrize(
    ("positions", "coordinates", "message"),
    [
        ([0, 3, 2], [0, 1, 2], "positions[1] falls from 3 to 2 at index 2"),
        ([0, 3], [0, 1, 2], "positions[1] has 2 entries, but at least 3 are read"),
        ([0, 1, 4], [0, 1, 2], "coordinates[1] has 3 entries, but at least 4 are read"),
        ([0, 1, 4], [0, 1, 2, 3], "values has 3 entries, but at least 4 are read"),
        ([0, 1, 3], [0, 1, 200], "entry 2 of level 1 has the coordinate 200"),
        ([0, 1, 3], [0, 5, 4], "the coordinate falls at entry 2 of level 1 (5, then 4)"),
        ([0, 1, 3], [0, 4, 4], "the coordinate repeats at entry 2"),
    ],
)
def test_buffers_that_contradict_the_encoding_are_found(positions, coordinates, message):
    (warning,) = warnings(positions, coordinates)
    assert warning.startswith(message)


def test_what_the_encoding_allows_is_not():
    assert not warnings([0, 1, 2], [199, 0, 255])  # no sign, a new row, and an unused entry
    assert not warnings([0, 0, 3], [5, 4, 4], "compressed(nonunique, nonordered)")
    assert not warnings([2, 3, 0, 1], [1, 255, 0], "loose_compressed")


def test_without_numpy_the_warning_says_what_was_not_checked(monkeypatch):
    monkeypatch.setattr("irtext.check.lints.assembled_buffers.find_spec", lambda _: None)
    (warning,) = warnings([0, 1, 3], [0, 1, 2])
    assert warning.startswith("these buffers were not checked")
