import itertools
import re
import subprocess
import sys

import pytest

from irtext import Error, parse, parse_attribute, parse_type
from irtext.core.values.types import TensorType, f32
from irtext.expr import evaluate, free_vars
from irtext.sparse import Encoding, storage_of
from irtext.sparse.names import common_name

LEVELS = (
    *("dense", "batch", "compressed", "compressed(nonunique)", "loose_compressed"),
    *("singleton", "singleton(nonunique)", "singleton(soa)", "structured[2, 4]"),
)


def sparse_type(shape, mapping):
    return parse_type(f"tensor<{shape}, #sparse_tensor.encoding<{{ map = {mapping} }}>>")


def lengths(storage):
    return {buffer.name: int(buffer.length) for buffer in storage.buffers}


def generated_types():
    widths = itertools.cycle(itertools.product((0, 8, 32), (0, 16, 64)))
    shapes = itertools.cycle([(3, 8, 4), (None, 8, 4), (5, None, None)])
    stacks = (each for rank in (1, 2, 3) for each in itertools.product(LEVELS, repeat=rank))
    for levels, (pos, crd), shape in zip(stacks, widths, shapes, strict=False):
        try:
            encoding = Encoding(levels, pos_width=pos, crd_width=crd)
        except Error:
            continue
        yield TensorType(shape[: len(levels)], f32, encoding)
    for encoding in (Encoding.csc(), Encoding.bsr(2, 4), Encoding.n_out_of_m(2, 4, crd_width=8)):
        yield TensorType((6, 8), f32, encoding)
    yield sparse_type("3x5x7xi8", "(a, b, c) -> (c : batch, a : batch, b : compressed)")


def test_buffer_types_are_those_of_the_code_generator(mlir_opt):
    types = list(generated_types())
    text = "\n".join(f"func.func @f{n}(%t: {each}) {{ return }}" for n, each in enumerate(types))
    done = mlir_opt(text, "--sparse-tensor-codegen")
    assert done.returncode == 0, done.stderr
    functions = parse(done.stdout).body.operations
    assert len(types) > 100
    for tensor, function in zip(types, functions, strict=True):
        ours = [buffer.type for buffer in storage_of(tensor).buffers]
        assert ours == function.body.argument_types[:-1], tensor


def test_known_sizes_fold_to_numbers():
    storage = storage_of(TensorType((100, 50), f32, Encoding.csr(crd_width=8)), nnz=30)
    assert lengths(storage) == {"positions[1]": 101, "coordinates[1]": 30, "values": 30}
    assert int(storage.nbytes) == 101 * 8 + 30 + 30 * 4


def test_unknown_sizes_are_variables():
    storage = storage_of(TensorType((None, None), f32, Encoding.bsr(2, 3)))
    assert [variable.hint for variable in free_vars(storage.nbytes)] == ["d0", "n1"]
    assert evaluate(storage.nbytes, {"d0": 10, "n1": 7}) == 6 * 8 + 7 * 8 + 7 * 6 * 4


def test_nnz_leaves_the_count_of_upper_levels_open():
    tensor = TensorType((9, 9), f32, Encoding.dcsr())
    assert [each.hint for each in free_vars(storage_of(tensor, nnz=5).nbytes)] == ["n0"]
    assert list(lengths(storage_of(tensor, nnz=5, entries={0: 2})).values()) == [2, 2, 3, 5, 5]


def test_nnz_is_rounded_up_to_whole_blocks():
    storage = storage_of(TensorType((4, 6), f32, Encoding.bsr(2, 3)), nnz=7)
    assert lengths(storage) == {"positions[1]": 3, "coordinates[1]": 2, "values": 12}


def test_narrow_elements_are_sized_both_ways():
    values = storage_of(sparse_type("9xi4", "(i) -> (i : compressed)"), nnz=5).buffers[-1]
    assert (int(values.nbytes), int(values.bit_packed_nbytes)) == (5, 3)


def test_what_the_type_does_not_tell_is_a_variable():
    tensor = sparse_type("4x4xcomplex<i8>", "[s](i, j) -> (i * s : dense, j : dense)")
    assert {each.hint for each in free_vars(storage_of(tensor).nbytes)} == {"l0", "itemsize"}


@pytest.mark.parametrize(
    ("tensor", "counts", "message"),
    [
        (TensorType((4,), f32), {}, "expected a tensor type with a sparse encoding"),
        (TensorType((4, 4), f32, Encoding.csr()), {"nnz": -1}, "cannot be negative"),
        (TensorType((4, 4), f32, Encoding.csr()), {"entries": {0: 1}}, "0 is not compressed"),
        (TensorType((2**40, 2**40), f32, Encoding(["dense"] * 2)), {}, "does not fit in 64 bits"),
    ],
)
def test_impossible_requests_are_refused(tensor, counts, message):
    with pytest.raises(Error, match=message):
        storage_of(tensor, **counts)


def test_a_wrong_number_of_buffers_is_answered_with_the_right_ones():
    tensor = TensorType((5, 9), f32, Encoding.coo(soa=True, crd_width=8))
    with pytest.raises(Error) as raised:
        parse(f"""func.func @f(%v: tensor<3xf32>) {{
          %0 = sparse_tensor.assemble (), %v : (), tensor<3xf32> to {tensor}
          return
        }}""")
    assert re.findall(r"(\S+): tensor<\?x(\w+)>", raised.value.diagnostics[0].hint) == [
        ("positions[0]", "index"),
        ("coordinates[0]", "i8"),
        ("coordinates[1]", "i8"),
        ("values", "f32"),
    ]


@pytest.mark.parametrize(
    ("levels", "name"),
    [
        ("i : dense, j : compressed", "CSR"),
        ("j : compressed, i : compressed", "DCSC"),
        ("i : compressed(nonunique, nonordered), j : singleton(nonordered)", "unordered COO"),
        ("i : compressed, j : dense", "sparse rows"),
        ("i : batch, j : loose_compressed", "batched loose sparse vector"),
        ("j floordiv 3 : dense, i : compressed, j mod 3 : dense", "BSC 1x3"),
        ("i : dense, j floordiv 8 : dense, j mod 8 : structured[4, 8]", "4:8"),
        ("j : dense, i : dense", "dense"),
        ("i : compressed, j : singleton", "custom"),
    ],
)
def test_formats_have_their_common_names(levels, name):
    encoding = parse_attribute(f"#sparse_tensor.encoding<{{ map = (i, j) -> ({levels}) }}>")
    assert common_name(encoding)[0] == name


def test_encodings_and_ops_load_without_numpy_or_expressions():
    code = (
        "import sys, irtext.sparse, irtext.dialects.sparse_tensor\n"
        "print(sorted({'numpy', 'irtext.expr'} & set(sys.modules)))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "[]\n"
