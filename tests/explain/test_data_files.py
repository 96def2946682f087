import gzip
import io
import lzma
import os
import tarfile
import zipfile

import ml_dtypes
import numpy as np
import pytest
import scipy.io
import scipy.sparse

from irtext import Error
from irtext.explain.data_files import load, load_argument
from irtext.running.result_files import content
from irtext.sparse import Encoding, pack

REAL = "%%MatrixMarket matrix coordinate real general\n1 2 1\n"
INTEGER = REAL.replace("real", "integer")


def dense(elements):
    array = np.zeros(elements.shape, elements.values.dtype)
    array[tuple(elements.coordinates)] = elements.values
    return array.tolist()


@pytest.fixture
def read(tmp_path):
    def call(content, name="data.tns"):
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return dense(load(str(tmp_path / name)))

    return call


def npy(array):
    np.save(file := io.BytesIO(), array)
    return file.getvalue()


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (REAL + "1 2 2.5D+01", [[0, 25]]),
        (REAL + "+1 2 +.5", [[0, 0.5]]),
        (REAL + "1 2 0x1.dp4", [[0, 29]]),
        (REAL + "1 2 -Inf % a remark", [[0, -np.inf]]),
        ("\ufeff" + REAL.upper().replace("\n", "\r\n\r\n") + "1\t2\t3\r\n", [[0, 3]]),
        (INTEGER + "1 2 9007199254740993.0", [[0, 2**53 + 1]]),
        (INTEGER + "1 2 1e3", [[0, 1000]]),
        (REAL[1:].replace("real", "pattern") + "1 2 7", [[0, 1]]),
        (REAL.replace("2 1", "2 0"), [[0, 0]]),
        ("# a tensor\n3 2\n1 2 2\n1 1 2 4\n1 2 1 5\n", [[[0, 4], [5, 0]]]),
        ("1 1\n3\n2 7\n", [0, 7, 0]),
        ("2 0\n1 2\n", [[0, 0]]),
        ("1 2 4\n2 1 5\n1 2 1\n", [[0, 5], [5, 0]]),
        ("1 5\n3 7\n2 6\n", [5, 6, 7]),
    ],
)
def test_each_number_is_read_as_it_is_written(read, text, expected):
    assert read(text) == expected


@pytest.mark.parametrize("form", [np.asarray, scipy.sparse.coo_array])
@pytest.mark.parametrize(
    ("matrix", "symmetry"),
    [
        ([[1, 0, 2], [3, 4, 0]], "general"),
        ([[1.5, 2, 3], [2, 0, 5], [3, 5, 6]], "symmetric"),
        ([[0, 2, 3], [-2, 0, 5], [-3, -5, 0]], "skew-symmetric"),
        ([[1, 2 + 3j], [2 - 3j, 0]], "hermitian"),
    ],
)
def test_what_scipy_writes_is_read_back(read, form, matrix, symmetry):
    scipy.io.mmwrite(file := io.BytesIO(), form(np.array(matrix)), symmetry=symmetry)
    assert read(file.getvalue()) == matrix


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (INTEGER + "1 1 1.25", "line 3: the value '1.25' is not an integer"),
        (INTEGER + f"1 1 {2**63}", "is outside"),
        (REAL + "1 1 1,5", "write a point"),
        (REAL + "1 1 1_0", "not a number"),
        (REAL + "1 1 1e999", "beyond the range"),
        (REAL + "1 1 1e-999", "beyond the range"),
        (REAL + "1 1 1 500", "expected 3 numbers, but found 4"),
        (REAL + "1 1.5 1", "the coordinate '1.5' is not an integer"),
        (REAL + "0 1 1", "the coordinate 0 is outside 1 to 1"),
        (REAL + "1 1 1\n1 2 1", "calls for 1 entries, but it has 2"),
        ("%%MatrixMarket matrix array real symmetric\n2 2\n1\n2\n", "cut short"),
        ("3 2\n2 2 2\n1 1 1 1\n", "cut short"),
        (npy(np.ones(2, ml_dtypes.bfloat16)), "astype"),
        (npy(np.ones(2, ml_dtypes.float8_e5m2)), "astype"),
    ],
)
def test_a_refusal_names_its_cause(read, content, cause):
    with pytest.raises(Error, match=cause):
        read(content)


def test_a_table_of_numbers_is_not_taken_for_frostt(read):
    with pytest.raises(Error, match="it is not a Matrix Market, FROSTT"):
        read("1 2 3\n4 5 6\n", "table.txt")


def test_an_archive_says_what_to_do(read):
    with tarfile.open(fileobj=(tar := io.BytesIO()), mode="w:gz") as archive:
        archive.addfile(tarfile.TarInfo("m/m.mtx"))
    with zipfile.ZipFile(zip_ := io.BytesIO(), "w") as archive:
        archive.writestr("m/m.mtx", REAL)
    for file in (tar, zip_):
        with pytest.raises(Error, match=r"archive: unpack it, and give one .* \(m/m.mtx\)"):
            read(file.getvalue())


@pytest.mark.parametrize("compress", [bytes, gzip.compress, lzma.compress])
@pytest.mark.parametrize("data", [f"{REAL}1 2 3".encode(), b"1 2 3", npy([[0, 3]])], ids=len)
def test_a_pipe_is_read(data, compress):
    reader, writer = os.pipe()
    os.write(writer, compress(data))
    os.close(writer)
    assert dense(load(f"/dev/fd/{reader}")) == [[0, 3]]
    os.close(reader)


def test_a_complex_result_in_a_frostt_file_is_read_back(tmp_path):
    array = np.array([[0, 1 + 2j], [3j, 0]])
    (path := tmp_path / "result.tns").write_bytes(content(array, "result.tns"))
    assert pack(load_argument(str(path)), Encoding.csr()).to_dense().tolist() == array.tolist()
    with pytest.raises(Error, match="no scalars"):
        content(np.float32(1), path.name)
