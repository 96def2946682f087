import pytest

from irtext.api import parse_type
from irtext.dialects.common.strides import strides_and_offset


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("memref<f32>", ((), 0)),
        ("memref<?x3x5xf32>", ((15, 5, 1), 0)),
        ("memref<2x?x5xf32>", ((None, 5, 1), 0)),
        ("memref<2x0xf32>", ((None, 1), 0)),
        ("memref<2x3xf32, strided<[?, -1], offset: 2>>", ((None, -1), 2)),
        ("memref<2x3xf32, affine_map<(i, j) -> ((i * 3 + j + 1) * 2)>>", ((6, 2), 2)),
        ("memref<2x3xf32, affine_map<(i, j)[s, t] -> (i * s + t)>>", ((None, 0), None)),
    ],
)
def test_a_linear_layout_has_strides_and_an_offset(text, expected):
    assert strides_and_offset(parse_type(text)) == expected


@pytest.mark.parametrize("results", ["j, i", "i floordiv 2 + j", "i + j mod 2"])
def test_other_maps_are_not_strided(results):
    type_ = parse_type(f"memref<2x3xf32, affine_map<(i, j) -> ({results})>>")
    assert strides_and_offset(type_) is None
