import pytest

from irtext.check.verdict import check_chunk
from irtext.diagnostics import Source

CSR = "(i, j) -> (i : dense, j : compressed)"
BLOCKS = "(i, j) -> (i : dense, j floordiv 4 : dense, j mod 4 : {})"


def tensor(mapping, shape="8x8"):
    return f"tensor<{shape}xf32, #sparse_tensor.encoding<{{ map = {mapping} }}>>"


SUSPECT = {
    "narrow-crd-width": tensor(f"{CSR}, crdWidth = 8", "8x257"),
    "uneven-blocks": tensor(BLOCKS.format("dense"), "8x9"),
    "dense-under-nonunique": tensor("(i, j) -> (i : compressed(nonunique), j : dense)"),
    "singleton-under-unique": tensor("(i, j) -> (i : compressed, j : singleton)"),
    "empty-structured": tensor(BLOCKS.format("structured[0, 4]")),
    "misplaced-structured": tensor("(i, j) -> (i : dense, j : structured[2, 4])"),
    "omitted-dimension": tensor("(i, j) -> (i floordiv 2 : dense, i mod 2 : dense)"),
    "repeated-mod": tensor(BLOCKS.format("dense, j mod 4 : dense")),
    "repeated-key": tensor(f"{CSR}, posWidth = 8, posWidth = 8"),
    "infinite-literal": "tensor<8xf32, 7.0e4 : f16>",
}
FULLY_AND_PARTLY_CHECKED = pytest.mark.parametrize("op", ['"a.b"() : () -> {}', "a.b : {}"])


def lints(text):
    verdict = check_chunk(Source(text))
    assert verdict.errors == ()
    return [warning.lint for warning in verdict.warnings if warning.lint != "unknown-op"]


@FULLY_AND_PARTLY_CHECKED
@pytest.mark.parametrize("name", SUSPECT)
def test_each_lint_finds_its_mistake_and_no_other(op, name):
    assert lints(op.format(SUSPECT[name])) == [name]
    assert lints(op.format(SUSPECT[name])) == [name], "a remembered spelling is judged again"


@pytest.mark.parametrize(
    "type_",
    [
        tensor(f"{CSR}, crdWidth = 8", "9999x256"),
        tensor(f"{CSR}, crdWidth = 8", "?x?"),
        tensor(BLOCKS.format("structured[2, 4]") + ", crdWidth = 8", "8x4096"),
        tensor(BLOCKS.format("dense"), "7x?"),
        tensor("(i, j) -> (i : compressed(nonunique), j : singleton)"),
        "!sparse_tensor.storage_specifier<#sparse_tensor.encoding<{"
        " map = (i, j) -> (i : compressed, j : singleton) }>>",
        "tensor<8xf32, 0x7C00 : f16>",
    ],
)
def test_sound_types_get_no_warning(type_):
    assert lints(f'"a.b"() : () -> {type_}') == []


@pytest.mark.parametrize(
    "literal", ["1.0e39 : f32", "dense<[1.0, 1.0e39]> : tensor<2xf32>", "array<f32: -1.0e39>"]
)
def test_every_overflowing_literal_is_reported(literal):
    assert lints(f'"a.b"() {{x = {literal}}} : () -> ()\n' * 3) == ["infinite-literal"] * 3


@pytest.mark.parametrize("form", ["{} : {}", "dense<[1.0, {}]> : tensor<2x{}>"])
@pytest.mark.parametrize(
    ("type_", "rounds", "saturates"),
    [("f4E2M1FN", "6.9", "7.0"), ("f6E2M3FN", "-7.7", "-7.8"), ("f6E3M2FN", "29.0", "1.0e999")],
)
def test_a_literal_that_saturates_is_reported_unlike_one_that_rounds(
    form, type_, rounds, saturates
):
    op = '"a.b"() {x = %s} : () -> ()'
    assert lints(op % form.format(rounds, type_)) == []
    (warning,) = check_chunk(Source(op % form.format(saturates, type_))).warnings
    assert warning.lint == "infinite-literal"
    assert f"saturates once it is read as {type_}" in warning.diagnostic.message


def test_unknown_syntax_leaves_the_types_to_check():
    verdict = check_chunk(
        Source(f"a.b : tensor<4xf32>\na.c : {tensor(CSR, '8')}\na.d : vector<?xi8>")
    )
    assert "'a.b'" in verdict.warnings[0].diagnostic.message
    assert [error.line for error in verdict.errors] == [2, 3]


@pytest.mark.parametrize(
    "text",
    [
        "a.b loc(#later)\n#later = loc(unknown)",
        "a.b dense<[1, 2]> window = {pad = SAME} : (i8) to i16",
        "a.b : memref<4x!a.element>, !a.list<vector<4 x ptr>, #undefined>",
    ],
)
def test_what_only_looks_wrong_in_unknown_syntax_is_no_error(text):
    assert lints(text) == []


@pytest.mark.parametrize(
    "text", ["%x = arith.maxf %a, %a : f32", "func @f()", "%x = ub.poison : ?"]
)
def test_a_fault_in_known_syntax_is_an_error(text):
    verdict = check_chunk(Source(text))
    assert verdict.errors
    assert not verdict.has_unknown_ops


@pytest.mark.parametrize(
    "text",
    [
        "npu.global @g : !npu.device = #npu.default",
        "%a = npu.empty\n%b = npu.fill %a : i8 -> %earlier as !npu.buffer",
        "npu.graph {\n  npu.use %late\n  npu.when %late {\n    npu.stop\n  }\n  %late = npu.now\n}",
    ],
)
def test_unknown_syntax_gets_no_false_error(text):
    assert lints(text) == []


def test_an_operand_after_an_arrow_must_still_be_defined():
    assert check_chunk(Source("%a = npu.empty\nnpu.copy %a -> %b : i8")).errors


def test_a_short_word_is_no_slip_for_a_longer_name():
    assert lints('"emit.note"() : () -> ()') == []


@pytest.mark.parametrize(
    ("comment", "count"),
    [("// irtext: ignore[unknown-op]\n// The reason.\n", 0), ("// irtext: ignore(other)", 1)],
)
def test_a_comment_that_stands_alone_speaks_of_the_next_code(comment, count):
    assert len(check_chunk(Source(f"{comment}\nnpu.sync\n")).warnings) == count


def test_a_name_that_was_defined_twice_may_be_reused_in_an_unknown_op():
    one = "%a = arith.constant 1 : i8\n"
    text = f"{one}func.func @f() {{\n  {one}  return\n}}\nnpu.run {{\n  {one}}}\n"
    assert [error.line for error in check_chunk(Source(text)).errors] == [3]


def errors(text):
    return [(error.line, error.message) for error in check_chunk(Source(text)).errors]


SIX_BYTES = '\n{-# dialect_resources: {builtin: {w: "0x02000000010002000300"}} #-}'


@pytest.mark.parametrize(
    "user",
    [
        "%c = arith.constant dense_resource<w> : tensor<{}xi16>",
        "memref.global @g : memref<{}xi16> = dense_resource<w>",
        "npu.weights dense_resource<w> : tensor<{}xi16>",
        "#w = [dense_resource<w> : tensor<{}xi16>]",
    ],
)
def test_a_resource_must_have_the_size_of_its_type(user):
    assert errors(user.format(3) + SIX_BYTES) == []
    for count in (2, 4):
        message = f"the resource 'w' has 6 bytes, but 'tensor<{count}xi16>' takes {2 * count}"
        assert errors(user.format(count) + SIX_BYTES) == [(1, message)]


@pytest.mark.parametrize("type_", ["tensor<?xi8>", "tensor<*xi8>", "tensor<5x!a.b>"])
def test_a_resource_whose_type_has_no_known_size_passes(type_):
    assert lints(f"#w = dense_resource<w> : {type_}" + SIX_BYTES) == []


@pytest.mark.parametrize(
    "value", ["dense_resource<{}> : tensor<3xi16>", "#a.b<dense_resource<{}>>"]
)
@pytest.mark.parametrize(("key", "count"), [("w", 0), ("__elided__", 0), ("lost", 1)])
def test_a_resource_without_data_gets_one_warning(value, key, count):
    op = f'"a.b"() {{v = {value.format(key)}}} : () -> ()\n'
    assert lints(op * 2 + SIX_BYTES) == ["missing-resource"] * count


@pytest.mark.parametrize(
    "op",
    [
        "memref.generic_atomic_rmw %m[{}] : memref<16x16xf16, 3> "
        "{{ ^bb0(%x: f16): memref.atomic_yield %x : f16 }}",
        "gpu.subgroup_mma_load_matrix %m[{}] {{leadDimension = 16 : index}}"
        ' : memref<16x16xf16, 3> -> !gpu.mma_matrix<16x16xf16, "AOp">',
        "nvgpu.ldmatrix %m[{}] {{transpose = false, numTiles = 4 : i32}}"
        " : memref<16x16xf16, 3> -> vector<4x2xf16>",
    ],
)
def test_indices_are_counted_also_where_mlir_opt_does_not(op):
    text = f"func.func @f(%m: memref<16x16xf16, 3>, %i: index) {{{{\n%r = {op}\nreturn }}}}"
    assert errors(text.format("%i, %i")) == []
    assert errors(text.format("%i")) == [(2, f"'{op.split()[0]}' op expects 2 indices, but has 1")]


def test_a_framework_op_is_verified_in_a_text_that_is_wholly_generic():
    text = '%a = "a.b"() : () -> tensor<2xf32>\n%b = "stablehlo.{}"(%a) : (tensor<2xf32>) -> {}'
    assert errors(text.format("negate", "tensor<2xf32>")) == []
    assert errors(text.format("op_of_tomorrow", "tensor<3xf32>")) == []
    assert [line for line, _ in errors(text.format("negate", "tensor<3xf32>"))] == [2]
