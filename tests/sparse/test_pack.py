import re
import subprocess
import sys
from pathlib import Path

import ml_dtypes
import numpy as np
import pytest
import scipy.sparse
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from irtext import Error, parse_attribute, parse_type
from irtext.core.values.affine import AffineDim, AffineMap
from irtext.core.values.types import TensorType
from irtext.explain.example import example_facts
from irtext.sparse import Encoding, pack, storage_of

SEEDED = settings(derandomize=True, deadline=None, database=None, max_examples=300)
DTYPES = (np.float32, np.float64, np.int8, np.uint16, np.bool_, np.complex64, ml_dtypes.bfloat16)


def encoding(levels, dims="i, j"):
    return parse_attribute(f"#sparse_tensor.encoding<{{ map = ({dims}) -> {levels} }}>")


def scattered(shape, seed=0, density=0.3):
    random = np.random.default_rng(seed)
    return random.integers(1, 100, shape) * (random.random(shape) < density).astype(np.float64)


@st.composite
def encodings(draw):
    """Any order of the dimensions, some in blocks, under any legal stack of levels."""
    blocks = draw(st.lists(st.sampled_from([1, 1, 2, 3]), min_size=1, max_size=3))
    order = draw(st.permutations(range(len(blocks))))
    exprs = [AffineDim(dim) // blocks[dim] for dim in order]
    exprs += [AffineDim(dim) % size for dim, size in enumerate(blocks) if size > 1]
    levels = ["batch"] * draw(st.sampled_from([0, 0, 0, 1, 2]))
    while len(levels) < len(exprs):
        head = draw(st.sampled_from(["compressed", "loose_compressed"]))
        soa = draw(st.sampled_from(["", ", soa"]))
        coo = [f"{head}(nonunique)", *[f"singleton(nonunique{soa})"] * draw(st.integers(0, 1))]
        coo.append(f"singleton(nonordered{soa})")
        levels += draw(st.sampled_from([["dense"], [head], coo, coo[:1]]))
    mapping = AffineMap(len(blocks), 0, exprs)
    widths = st.sampled_from([0, 16, 32, 64])
    return Encoding(levels[: len(exprs)], mapping, pos_width=draw(widths), crd_width=draw(widths))


@SEEDED
@given(encodings(), st.data())
def test_unpacking_returns_the_input_and_bytes_are_as_predicted(format_, data):
    sizes = st.sampled_from([6, 6, 12, 0])
    shape = [data.draw(sizes) for _ in range(format_.dim_rank)]
    density = data.draw(st.sampled_from([0.1, 0.5, 0, 1]))
    dense = scattered(shape, data.draw(st.integers(0, 99)), density)
    dense = dense.astype(data.draw(st.sampled_from(DTYPES)))
    packed = pack(dense, format_)
    assert packed.to_dense().dtype == dense.dtype
    assert np.array_equal(packed.to_dense(), dense)
    assert int(packed.storage.nbytes) == packed.nbytes
    for predicted, buffer in zip(packed.storage.buffers, packed.buffers, strict=True):
        assert (int(predicted.length), int(predicted.nbytes)) == (buffer.size, buffer.nbytes)
    if dense.ndim == 2:
        assert np.array_equal(packed.to_scipy().toarray(), dense)


@SEEDED
@given(st.integers(1, 8), st.integers(1, 8), st.integers(0, 99))
def test_short_groups_are_padded_in_order(n, m, seed):
    assume(n <= m > 1)
    groups = scattered((12, m), seed, density=0.5)
    groups[np.cumsum(groups != 0, axis=1) > n] = 0
    dense = groups.reshape(4, 3 * m)
    packed = pack(dense, Encoding.n_out_of_m(n, m, crd_width=8))
    coordinates = packed.coordinates[2].reshape(12, n).astype(int)
    assert (np.diff(coordinates) > 0).all() and coordinates.max() < m
    assert np.array_equal(packed.to_dense(), dense)
    assert int(storage_of(packed.type).nbytes) == packed.nbytes


def assert_example_is_packed_alike(format_):
    example = example_facts(format_)
    packed = pack(np.reshape(example["elements"], example["shape"]), format_)
    for drawn, buffer in zip(example["buffers"].values(), packed.buffers, strict=True):
        assert np.ravel(drawn).tolist() == buffer.ravel().tolist()


@settings(SEEDED, max_examples=100)
@given(encodings())
def test_the_examples_of_explain_agree_with_pack(format_):
    assume(example_facts(format_))
    assert_example_is_packed_alike(format_)


@pytest.mark.parametrize(
    "format_",
    [Encoding.n_out_of_m(2, 4), Encoding.n_out_of_m(1, 2), Encoding(["compressed", "singleton"])],
)
def test_the_examples_of_explain_fit_choosy_formats(format_):
    assert_example_is_packed_alike(format_)


@pytest.fixture
def shuffled():
    """In no order, with duplicates and an explicit zero."""
    random = np.random.default_rng(1)
    values = random.integers(0, 50, 400).astype(np.float64)
    places = (random.integers(40, size=400), random.integers(60, size=400))
    return scipy.sparse.coo_array((values, places), shape=(40, 60))


@pytest.mark.parametrize(
    ("format_", "convert"),
    [
        (Encoding.csr(), lambda matrix: matrix.tocsr()),
        (Encoding.csc(), lambda matrix: matrix.tocsc()),
        (Encoding.bsr(2, 3), lambda matrix: matrix.tobsr((2, 3))),
    ],
)
def test_compressed_buffers_are_scipys(shuffled, format_, convert):
    packed, theirs = pack(shuffled, format_), convert(shuffled.copy())
    theirs.sort_indices()
    assert np.array_equal(packed.positions[1], theirs.indptr)
    assert np.array_equal(packed.coordinates[1], theirs.indices)
    assert np.array_equal(packed.values, theirs.data.ravel())


@pytest.mark.parametrize("soa", [False, True])
def test_coo_buffers_are_scipys(shuffled, soa):
    packed, theirs = pack(shuffled, Encoding.coo(soa=soa)), shuffled.tocsr().tocoo()
    assert np.array_equal([packed.coordinates[0], packed.coordinates[1]], theirs.coords)
    assert np.array_equal(packed.values, theirs.data)
    assert packed.buffers[1].shape == ((theirs.nnz,) if soa else (theirs.nnz, 2))


@pytest.mark.parametrize("side", [2**20, 2**31, 2**62])
def test_a_huge_sparse_input_is_never_made_dense(side):
    rows, columns = [side - 1, 0, 5, side - 1, 5], [3, side - 1, 2, 3, 1]
    matrix = scipy.sparse.coo_array(([1, 2, 3, 4, 6], (rows, columns)), shape=(side, side))
    packed = pack(matrix, Encoding.dcsr())
    assert packed.coordinates[0].tolist() == [0, 5, side - 1]
    assert packed.coordinates[1].tolist() == [side - 1, 1, 2, 3]
    assert packed.values.tolist() == [2, 6, 3, 5]
    assert packed.to_scipy().row.tolist() == [0, 5, 5, side - 1]


def test_the_input_is_neither_changed_nor_shared():
    matrix = scipy.sparse.coo_array(scattered((5, 5)))
    before = matrix.toarray()
    for buffer in pack(matrix, Encoding.coo(soa=True)).buffers:
        buffer[:] = 0
    assert np.array_equal(matrix.toarray(), before)


def test_explicit_zeros_do_not_fill_a_group():
    matrix = scipy.sparse.coo_array(([1, 0, 2], ([0, 0, 0], [0, 1, 3])), shape=(1, 4))
    assert pack(matrix, Encoding.n_out_of_m(2, 4)).coordinates[2].tolist() == [0, 3]


def test_every_batch_has_room_for_the_fullest():
    packed = pack([[0, 7, 0], [1, 0, 2]], Encoding(["batch", "compressed"]))
    assert [each.tolist() for each in packed.buffers] == [
        [[0, 1], [0, 2]],
        [[1, 0], [0, 2]],
        [[7, 0], [1, 2]],
    ]


def vector_type(element, size="?"):
    return parse_type(f"tensor<{size}x{element}, {Encoding(['compressed'])}>")


@pytest.mark.parametrize(
    ("array", "element", "values"),
    [
        (np.array([0, 1.5], ">f8"), "bf16", np.array([1.5], ml_dtypes.bfloat16)),
        (np.array([0, -8.0]), "i4", np.array([-8], ml_dtypes.int4)),
        (np.array([0, 255], np.uint8), "i8", np.array([-1], np.int8)),
        (np.array([0, 2 + 0j]), "tf32", np.array([2], np.float32)),
    ],
)
def test_a_tensor_type_converts_the_elements(array, element, values):
    packed = pack(array, vector_type(element))
    assert packed.type is vector_type(element, 2)
    assert packed.values.dtype == values.dtype and packed.values == values


def with_one_at(place, shape):
    return scipy.sparse.coo_array(([1.0], np.transpose([place])), shape=shape)


@pytest.mark.parametrize(
    ("array", "format_", "message"),
    [
        (with_one_at((1, 256), (2, 300)), Encoding.csr(crd_width=8), "at (1, 256) does not fit"),
        (with_one_at((300, 1), (301, 2)), Encoding.csc(crd_width=8), "in level 1 is 300, too wide"),
        (np.ones((16, 16)), Encoding.csr(pos_width=8), "at (15, 15) does not fit: level 1 has 256"),
        ([[1, 0, 0, 1, 1, 0, 1, 1]], Encoding.n_out_of_m(2, 4), "(0, 7) does not fit: its 2:4"),
        ([0, 0, 0, 0, 1], Encoding(["structured[2, 4]"]), "only the coordinates 0 to 3"),
        ([1], Encoding(["structured[2, 4]"]), "too small to store 2 of 4"),
        (np.eye(4), Encoding.bsr(2, 3), "dimension 1 has size 4, which blocks of 3 do not divide"),
        ([[0, 1], [1, 1]], Encoding(["compressed", "singleton"]), "(1, 1) does not fit: singleton"),
        (with_one_at((0, 0), (2**40, 2**40)), Encoding(["dense"] * 2), "no machine can address"),
        ([1, 2], Encoding.csr(), "the encoding has 2 dimensions, the data 1"),
        ([1, 2], vector_type("f32", 3), "the type has shape 3, the data 2"),
        ([0, 0.5], vector_type("i32"), "at (1) does not fit: i32 cannot hold 0.5"),
        ([0, -1], vector_type("ui64"), "ui64 cannot hold -1"),
        ([1e6], vector_type("f16"), "f16 cannot hold"),
        ([9.0], vector_type("f4E2M1FN"), "f4E2M1FN cannot hold"),
        ([1j], vector_type("f32"), "f32 cannot hold 1j"),
        ([[1, 2]], encoding("(i : dense, j : compressed), explicitVal = 1"), "it is 2, but"),
        ([[1, 2]], encoding("(j floordiv 2 : dense, j mod 2 : dense)"), "no level holds dim"),
        ([1], encoding("(i : compressed)", "i : #sparse_tensor<slice(1, 1, 1)>"), "a slice"),
        (["a"], Encoding(["compressed"]), "no data type corresponds"),
        (3, Encoding(["compressed"]), "got a scalar"),
    ],
)
def test_data_that_does_not_fit_is_refused_at_its_first_place(array, format_, message):
    with pytest.raises(Error, match=re.escape(message)):
        pack(array, format_)


def test_the_largest_values_of_a_width_fit():
    packed = pack(np.arange(256), Encoding(["compressed"], pos_width=8, crd_width=8))
    assert (packed.positions[0][-1], packed.coordinates[0][-1]) == (255, 255)


def test_without_numpy_pack_says_what_to_install():
    code = (
        "import sys; sys.modules['numpy'] = None\n"
        "from irtext.sparse import *; pack([1], Encoding(['compressed']))"
    )
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    assert done.stderr.endswith('pip install ".[arrays]"\n')


def sparsifier_cases():
    matrix, cube = scattered((6, 8)), scattered((3, 4, 5))
    matrix[2] = 0
    for format_ in (
        *(Encoding.csr(pos_width=8, crd_width=16), Encoding.csc(), Encoding.dcsr()),
        *(Encoding.coo(), Encoding.coo(soa=True), Encoding.bsr(2, 4), Encoding.bsr(1, 2)),
        Encoding(["dense", "loose_compressed"]),
        Encoding(["compressed", "dense"]),
        encoding(
            "(j floordiv 2 : dense, i floordiv 3 : compressed, j mod 2 : dense, i mod 3 : dense)"
        ),
    ):
        yield matrix, format_
    for format_ in (
        *(Encoding.csf(), Encoding.coo(3)),
        encoding("(k : compressed, i : dense, j : loose_compressed)", "i, j, k"),
        Encoding(["dense", "compressed(nonunique)", "singleton(soa)"]),
    ):
        yield cube, format_
    yield (
        np.array([[1, 0, 2, 0, 0, 0, 3, 4], [0, 5, 0, 6, 7, 8, 0, 0.0]]),
        Encoding.n_out_of_m(2, 4),
    )


def test_buffers_are_those_that_the_sparsifier_prints(mlir_opt, reference_tool):
    runner = Path(reference_tool("mlir-runner-22"))
    library = next((runner.resolve().parents[1] / "lib").glob("libmlir_c_runner_utils.so*"))
    lines, expected = [], []
    for number, (dense, format_) in enumerate(sparsifier_cases()):
        packed = pack(dense, format_)
        plain = TensorType(dense.shape, packed.type.element_type)
        lines += [
            f"%d{number} = arith.constant dense<{dense.tolist()}> : {plain}",
            f"%s{number} = sparse_tensor.convert %d{number} : {plain} to {packed.type}",
            f"sparse_tensor.print %s{number} : {packed.type}",
        ]
        expected += [buffer.ravel().tolist() for buffer in packed.buffers]
    lowered = mlir_opt("\n".join(["func.func @main() {", *lines, "return }"]), "--sparsifier")
    assert lowered.returncode == 0, lowered.stderr
    command = [runner, "-e", "main", "-entry-point-result=void", f"-shared-libs={library}"]
    output = subprocess.check_output(command, input=lowered.stdout, text=True)
    printed = re.findall(r"^(?:pos\S+|crd\S+|values) : \((.*)\)", output, re.MULTILINE)
    assert [list(map(float, re.findall(r"[\d.]+", each))) for each in printed] == expected


def test_a_format_may_be_named_and_the_array_be_packed_already():
    tensor = np.arange(8).reshape(2, 2, 2) % 3
    again = pack(pack(tensor, "csf"), "COO")
    assert again.encoding is Encoding.coo(3) and np.array_equal(again.to_dense(), tensor)
    with pytest.raises(Error, match="no format has the name 'ELL'"):
        pack(tensor, "ELL")
