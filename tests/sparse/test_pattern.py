import pytest

from irtext.sparse import pack

np = pytest.importorskip("numpy")


def test_a_packed_array_shows_a_square_for_each_entry():
    packed = pack(np.array([[0, 1, 0], [2, 0, 0]], np.float32), "CSR")
    assert repr(packed) == "<Packed CSR 2x3xf32, 48 bytes>"
    assert 'd="M1 0h1v1h-1zM0 1h1v1h-1z"' in packed._repr_html_()


@pytest.mark.parametrize("shape", [(1000, 700), (5000,), (3, 4, 5), (0, 4), (1, 999)])
def test_the_picture_of_any_shape_is_small(shape):
    html = pack(np.ones(shape, np.int8), "CSF")._repr_html_()
    assert f"{np.prod(shape):,} entries" in html and len(html) < 150_000
