"""A constant whose data is in the `{-# ... #-}` section."""

import pytest

import irtext


def constant(type_, digits):
    section = f'{{-# dialect_resources: {{builtin: {{w: "0x04000000{digits}"}}}} #-}}'
    text = f"%c = arith.constant dense_resource<w> : {type_}\n{section if digits else ''}"
    return irtext.parse(text).body.operations[0].attributes["value"]


@pytest.mark.parametrize(
    ("type_", "digits", "values"),
    [
        ("tensor<2xf32>", "0000803F000000C0", (1.0, -2.0)),
        ("tensor<2xi8>", "FFFF", (-1, -1)),
        ("tensor<3xi1>", "000102", (0, 1, 1)),
    ],
)
def test_a_resource_constant_has_values(type_, digits, values):
    assert constant(type_, digits).values == values


def test_a_resource_constant_becomes_an_array_of_its_shape():
    pytest.importorskip("numpy")
    array = constant("tensor<2x1xi16>", "07000900").to_numpy()
    assert (array.tolist(), array.dtype) == ([[7], [9]], "int16")


def test_elided_data_is_an_error():
    with pytest.raises(irtext.Error, match="the resource 'w' has no data"):
        constant("tensor<2xf32>", "").to_numpy()


def test_data_of_another_size_is_no_splat():
    with pytest.raises(irtext.Error, match="has 4 bytes, but 'tensor<2xf32>' takes 8"):
        list(constant("tensor<2xf32>", "0000803F").values)
