"""What tools/fuzz.py has found, each cut down to one op."""

import pytest

import irtext
from fuzzing.findings import BrokenPromise, cause_of
from fuzzing.targets import check_document, check_dtype, check_expr, check_module
from irtext.source import Document

PRELUDE = """
#csr = #sparse_tensor.encoding<{ map = (i, j) -> (i : dense, j : compressed) }>
#zero = affine_map<() -> (0)>
!m = memref<4xf32>
!mask = vector<4xi1>
!space = !sparse_tensor.iter_space<#csr, lvls = 0>
!iterator = !sparse_tensor.iterator<#csr, lvls = 0>
func.func @f(%m: !m, %x: f32, %i: index, %mask: !mask, %space: !space, %w: memref<2xf32>) {
"""


def function(body):
    return f"{PRELUDE}{body}\nreturn\n}}"


def convolution(attributes):
    return f"""
    %image = memref.alloc() : memref<1x4x1xf32>
    %out = memref.alloc() : memref<1x3x1xf32>
    "linalg.pooling_nwc_sum"(%image, %w, %out)
        <{{operandSegmentSizes = array<i32: 2, 1>, {attributes}}}> ({{
    ^bb0(%a: f32, %b: f32, %c: f32):
      %sum = arith.addf %c, %a : f32
      linalg.yield %sum : f32
    }}) {{linalg.memoized_indexing_maps = [affine_map<(n, w, c, x) -> (n, w + x, c)>,
      affine_map<(n, w, c, x) -> (x)>, affine_map<(n, w, c, x) -> (n, w, c)>]}}
      : (memref<1x4x1xf32>, memref<2xf32>, memref<1x3x1xf32>) -> ()"""


# mlir-opt accepts these, and prints a custom form that it refuses or reads as another op.
BEYOND_THE_CUSTOM_FORM = [
    """"linalg.ceil"(%m, %m) <{operandSegmentSizes = array<i32: 1, 1>}> ({
    ^bb0(%a: f32, %b: f32):
      %0 = math.ceil %b : f32
      linalg.yield %0 : f32
    }) : (!m, !m) -> ()""",
    """"linalg.copy"(%m, %m) <{operandSegmentSizes = array<i32: 1, 1>}> ({
    ^bb0(%a: f32, %b: f32):
      linalg.yield %a {x.note} : f32
    }) : (!m, !m) -> ()""",
    """"linalg.transpose"(%m, %m) <{permutation = array<i64: 0>}> ({
    ^bb0(%a: f32, %b: f32):
      linalg.yield %b : f32
    }) : (!m, !m) -> ()""",
    """"affine.for"() <{lowerBoundMap = #zero, upperBoundMap = #zero, step = -1 : index,
        operandSegmentSizes = array<i32: 0, 0, 0>}> ({
    ^bb0(%j: index):
      affine.yield
    }) : () -> ()""",
    """"affine.parallel"() <{lowerBoundsMap = #zero, upperBoundsMap = #zero, steps = [1],
        lowerBoundsGroups = dense<1> : tensor<1xi32>, upperBoundsGroups = dense<1> : tensor<1xi32>,
        reductions = []}> ({
    ^bb0(%j: f32):
      affine.yield
    }) : () -> ()""",
    """"affine.dma_wait"(%m, %x) {tag_map = #zero} : (!m, f32) -> ()""",
    """scf.parallel (%j) = (%i) to (%i) step (%i) {
      "scf.reduce"() {x.note} : () -> ()
    }""",
    """"vector.mask"(%mask, %x) ({ vector.yield }) : (!mask, f32) -> ()""",
    """%v = "vector.mask"(%mask) ({
      %0 = vector.transfer_read %m[%i], %x : !m, vector<4xf32>
      vector.yield {x.note} %0 : vector<4xf32>
    }) : (!mask) -> vector<4xf32>""",
    """%row = vector.broadcast %x : f32 to vector<[4]xf32>
    %p = "vector.outerproduct"(%row, %x) : (vector<[4]xf32>, f32) -> vector<4xf32>""",
    """%y = "sparse_tensor.binary"(%x, %x) <{right_identity}> ({}, {}, {
    ^bb0(%a: f32):
      sparse_tensor.yield %x : f32
    }) : (f32, f32) -> f32""",
    """"sparse_tensor.iterate"(%space) <{crdUsedLvls = 1}> ({
    ^bb0(%coordinate: f32, %it: !iterator):
      "sparse_tensor.yield"() : () -> ()
    }) : (!space) -> ()""",
    """"sparse_tensor.coiterate"(%space)
        <{cases = [1], crdUsedLvls = 0, operandSegmentSizes = array<i32: 1, 0>}> ({
    ^bb0(%extra: index, %it: !iterator):
      "sparse_tensor.yield"() : () -> ()
    }) : (!space) -> ()""",
]


def name_in(body):
    return body.split('"')[1]


@pytest.mark.parametrize("body", BEYOND_THE_CUSTOM_FORM, ids=name_in)
def test_an_op_that_its_custom_form_cannot_hold_prints_in_generic_form(body):
    assert check_module(function(body))
    assert f'"{name_in(body)}"(' in str(irtext.parse(function(body)))


@pytest.mark.parametrize("body", BEYOND_THE_CUSTOM_FORM, ids=name_in)
def test_mlir_opt_reads_that_generic_form_as_the_original(mlir_opt, body):
    original, printed = (
        mlir_opt(text, "--mlir-print-op-generic", "--allow-unregistered-dialect")
        for text in (function(body), str(irtext.parse(function(body))))
    )
    assert (printed.returncode, printed.stdout) == (0, original.stdout)


def test_a_short_form_keeps_any_other_attribute_with_the_default_fast_math_flags():
    body = "linalg.map { math.exp {x.flags = #arith.fastmath<none>} } ins(%m : !m) outs(%m : !m)"
    assert "x.flags" in str(irtext.parse(function(body)))


@pytest.mark.parametrize("results", ["%a", "%a:2", "%a, %b"])
def test_a_bare_print_does_not_take_the_next_result_for_its_operand(results):
    types = "i1" if results == "%a" else "i1, i1"
    cast = f"{results} = builtin.unrealized_conversion_cast to {types}"
    assert check_module(function(f"vector.print\n{cast}\nvector.print\n%x : f32"))


def test_memoized_maps_do_not_hide_a_window_that_is_out_of_bounds():
    assert check_module(function(convolution("strides = dense<1> : tensor<1xi64>")))
    with pytest.raises(irtext.Error, match="to be greater than or equal to 6, but found 4"):
        irtext.parse(function(convolution("strides = dense<2> : tensor<1xi64>")))


@pytest.mark.parametrize(
    "body",
    [
        convolution("dilations = dense<-9223372036854775808> : tensor<1xi64>"),
        """%t = tensor.empty() : tensor<2x2x!x.y, #csr>
        %v = sparse_tensor.values %t : tensor<2x2x!x.y, #csr> to memref<?xf32>""",
    ],
    ids=["map", "type"],
)
def test_a_value_that_a_rule_cannot_build_is_reported_at_the_op(body):
    with pytest.raises(irtext.Error) as refusal:
        irtext.parse(function(body), allow_unregistered=True)
    assert refusal.value.diagnostics[0].line > PRELUDE.count("\n")


def test_an_opaque_body_keeps_an_alias_that_an_equal_body_named_too_early():
    use = '"x.op"() {a = #x.layout<#map>} : () -> ()\n'
    other = '"x.op"() {a = affine_map<(i) -> (i * 2)>} : () -> ()\n'
    text = f"{use}{other}#map = affine_map<(i) -> (i + 1)>\n{use}{other}"
    printed = str(irtext.parse(text, allow_unregistered=True))
    assert "#map = affine_map<(d0) -> (d0 + 1)>" in printed


@pytest.mark.parametrize("ending", ["", "\n", " // a comment\n"])
@pytest.mark.parametrize("last", ["!x.link<ftp://b>", "tensor<2xf32>"])
def test_two_slashes_in_an_opaque_body_do_not_cut_a_span_short(last, ending):
    document = Document.parse(f"%0 = x.cast %1 : !x.link<ftp://a> to {last}{ending}")
    assert [each.span.text for each in document.types][:2] == ["!x.link<ftp://a>", last]


def test_a_lone_percent_sign_is_not_taken_for_the_operand_of_an_earlier_line():
    lines = "%a = math.exp %x : f32\n%b = math.exp % : f32\n%c = math.exp %x : f32"
    with pytest.raises(irtext.Error, match="SSA"):
        irtext.parse(function(lines))


@pytest.mark.parametrize(
    ("check", "good", "bad"),
    [
        (check_module, "module {}", "module {"),
        (check_document, "#a = 1 : i8", "#a = vector<0xi8>"),
        (check_dtype, "int8x4", "int8x"),
        (check_expr, "(n: int8) -> n + 1", "() -> n"),
    ],
)
def test_each_target_tells_accepted_from_refused_text(check, good, bad):
    assert (check(good), check(bad)) == (True, False)


def test_the_fuzzer_notices_a_custom_form_that_loses_data(monkeypatch):
    monkeypatch.setattr("irtext.dialects.linalg.named.is_body_of", lambda *_, **__: True)
    with pytest.raises(BrokenPromise) as failure:
        check_module(function(BEYOND_THE_CUSTOM_FORM[0]))
    assert cause_of(failure.value) == "the custom form of math.ceil reads back changed"
