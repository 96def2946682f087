import tracemalloc

import pytest

import irtext
from irtext import ir

BLOB = '{-# dialect_resources: { builtin: { w: "0x040000000100000002000000" } } #-}'


def facts(text):
    return ir.summary(irtext.parse(text, allow_unknown=True, verify=False)).facts()


def test_a_resource_that_two_ops_name_counts_once():
    twice = "".join(f"%{n} = arith.constant dense_resource<w> : tensor<2xi32>\n" for n in range(2))
    weights = facts(twice + BLOB)["weights"]
    assert (weights["constants"], weights["bytes"]) == (1, 8)


def test_elided_constants_count_each_and_splats_apart():
    elided = "arith.constant dense_resource<__elided__> : tensor<2xi32>"
    found = facts(f"%0 = {elided}\n%1 = {elided}\n%2 = arith.constant dense<1> : tensor<9xi8>")
    weights = found["weights"]
    assert (weights["bytes"], weights["elided_bytes"], weights["splat_bytes"]) == (16, 16, 9)


@pytest.mark.parametrize(
    ("constant", "size"),
    [
        ("dense<[1, 2, 3]> : tensor<3xi4>", 2),
        ("dense<[true, false]> : tensor<2xi1>", 2),
        ("dense<[(1.0, 2.0), (0.0, 0.0)]> : tensor<2xcomplex<f32>>", 16),
        ("sparse<[[0, 1], [5, 5]], [1.0, 2.0]> : tensor<1000x1000xf32>", 2 * (16 + 4)),
    ],
)
def test_bytes_follow_the_storage(constant, size):
    assert facts(f"%0 = arith.constant {constant}")["weights"]["bytes"] == size


def test_an_unknown_global_is_a_weight_with_its_name():
    (constant,) = facts("util.global private @w = dense<[1, 2]> : tensor<2xi32>")["constants"]
    assert (constant["name"], constant["bytes"]) == ("w", 8)


def test_a_sparse_tensor_is_not_sized_as_a_dense_one():
    csr = "#sparse_tensor.encoding<{map = (i, j) -> (i : dense, j : compressed), crdWidth = 16}>"
    found = facts(f"%0 = tensor.empty() : tensor<9x1000xf32, {csr}>")
    assert found["intermediates"][0]["bytes"] is None
    (sparse,) = found["sparse_types"]
    assert (sparse["format"], sparse["bytes"]) == ("CSR", "(nnz * 6) + 80")


def test_a_view_of_a_buffer_is_no_intermediate():
    found = facts(
        "%0 = memref.alloc() : memref<8xf32>\n%1 = memref.cast %0 : memref<8xf32> to memref<?xf32>"
    )
    assert [(it["op"], it["bytes"]) for it in found["intermediates"]] == [("memref.alloc", 32)]


def test_the_weights_of_bytecode_are_not_copied(tmp_path):
    size, path = 2**21, tmp_path / "model.mlirbc"
    digits = bytes(range(256)).hex() * (size // 256)
    text = f'%0 = arith.constant dense<"0x{digits}"> : tensor<{size}xi8>'
    path.write_bytes(irtext.to_bytecode(irtext.parse(text)))
    module, summary = irtext.parse_file(path), ir.summary
    tracemalloc.start()
    try:
        assert summary(module).facts()["weights"]["bytes"] == size
        assert tracemalloc.get_traced_memory()[1] < size / 4
    finally:
        tracemalloc.stop()
