"""A constant whose data is in the `{-# ... #-}` section."""

import pickle

import pytest

import irtext
from irtext import ir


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


def opaque_module(data, alias):
    return irtext.parse(
        f"#a = {alias}\n"
        '"my.op"() {body = #my.b<#a, distinct[0]<>, dense_resource<w>>} : () -> ()\n'
        '"my.op"() {id = distinct[0]<>} : () -> ()\n'
        f'{{-# dialect_resources: {{builtin: {{w: "0x01000000{data}"}}}} #-}}',
        allow_unregistered=True,
    )


def test_ops_from_two_modules_keep_what_their_opaque_bodies_name():
    module = opaque_module("07", "1 : i8")
    for op in list(opaque_module("09", "2 : i8").body.operations):
        module.body.append(op.detach())
    text = str(module)
    assert text.splitlines()[:7] == [
        "#a = 1 : i8",
        "#kept_a_1 = 2 : i8",
        "module {",
        '  "my.op"() {body = #my.b<#a, distinct[0]<>, dense_resource<w>>} : () -> ()',
        '  "my.op"() {id = distinct[0]<>} : () -> ()',
        '  "my.op"() {body = #my.b<#kept_a_1, distinct[1]<>, dense_resource<w_1>>} : () -> ()',
        '  "my.op"() {id = distinct[1]<>} : () -> ()',
    ]
    assert 'w: "0x0100000007",\n      w_1: "0x0100000009"' in text
    assert str(irtext.parse(text, allow_unregistered=True)) == text


def test_external_resources_go_with_their_module():
    section = '{-# external_resources: {tool: {level: "3"}} #-}'
    module = irtext.parse(f"func.func private @f()\n{section}")
    module.source = None
    assert 'level: "3"' in str(pickle.loads(pickle.dumps(module)))
    assert 'level: "3"' in str(ir.build_module([module]))


def test_the_text_of_a_function_has_its_own_weights_and_its_str_has_none():
    body = "  %c = arith.constant dense_resource<{0}> : tensor<1xi8>\n  return\n"
    functions = "".join(f"func.func @{key}() {{\n{body.format(key)}}}\n" for key in "vw")
    section = '{-# dialect_resources: {builtin: {v: "0x0100000005", w: "0x0100000006"}} #-}'
    function = irtext.parse(functions + section).body.operations[1]
    text = irtext.to_text(function)
    (again,) = irtext.parse(text).body.operations
    assert list(again.body.operations[0].attributes["value"].values) == [6]
    assert "0x0100000005" not in text
    assert str(function) == text.partition("\n{-#")[0]


@pytest.mark.parametrize(
    ("values", "dtype", "type_", "blob"),
    [
        ([1.0, 1.0], ">f4", "tensor<2xf32>", "040000000000803F0000803F"),
        ([[1], [-2]], "int16", "tensor<2x1xi16>", "020000000100FEFF"),
        ([True, False], "bool", "tensor<2xi1>", "010000000100"),
    ],
)
def test_an_array_becomes_a_resource_with_every_element(values, dtype, type_, blob):
    array = pytest.importorskip("numpy").array(values, dtype)
    value = ir.DenseResourceElementsAttr.from_numpy(array, "w")
    text = irtext.to_text(ir.build_module([ir.build("arith.constant", value=value)]))
    assert f"dense_resource<w> : {type_}" in text
    assert f'w: "0x{blob}"' in text
    assert value.to_numpy().tolist() == values


@pytest.mark.parametrize("kind", [ir.DenseElementsAttr, ir.DenseResourceElementsAttr])
def test_a_masked_element_is_not_stored(kind):
    masked = pytest.importorskip("numpy").ma.array([1, 2], mask=[False, True])
    with pytest.raises(irtext.Error, match="masked elements"):
        kind.from_numpy(masked)
