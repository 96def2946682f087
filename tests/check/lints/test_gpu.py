import pytest

from irtext.check.verdict import check_chunk
from irtext.diagnostics import Source

SM_75, SM_80, SM_90 = (f'#nvvm.target<chip = "sm_{version}">' for version in (75, 80, 90))
GRID = "blocks in (%n, %n, %n) threads in (%n, %n, %n)"
CLUSTER_ID = "%0 = gpu.cluster_id x"
ACCUMULATOR = (
    "%0 = nvgpu.warpgroup.mma.init.accumulator"
    " -> !nvgpu.warpgroup.accumulator<fragmented = vector<64x8xf32>>"
)


def warnings(text):
    verdict = check_chunk(Source(text))
    assert verdict.errors == ()
    return [(each.lint, each.diagnostic.message, each.diagnostic.hint) for each in verdict.warnings]


def value(name, type_):
    return f'%{name} = "a.value"() : () -> {type_}\n'


def mma(a, b, c, shape, *, sparse=True, result=None):
    a, b, c, result = (f"vector<{each}>" for each in (a, b, c, result or c))
    values = value("a", a) + value("b", b) + value("c", c) + value("m", "vector<2xi16>")
    call = "sp.sync(%a, %b, %c) metadata(%m)" if sparse else "sync(%a, %b, %c)"
    return f"{values}%0 = nvgpu.mma.{call} {{mmaShape = {shape}}} : ({a}, {b}, {c}) -> {result}"


def on_the_host(ops, *targets):
    modules = "".join(
        f"gpu.module @m{at} [{target}] {{ gpu.func @k() kernel {{ gpu.return }} }}\n"
        for at, target in enumerate(targets)
    )
    constants = "".join(f"%c{n} = arith.constant {n} : index\n" for n in (2, 4, 6, 8))
    function = f"func.func @f(%n: index) {{\n{constants}{ops}\nreturn\n}}"
    return f"module attributes {{gpu.container_module}} {{\n{modules}{function}\n}}"


def create(kind, sizes, *buffers):
    types = [f"memref<{each}>" for each in buffers]
    values = "".join(value(f"{kind}{at}", type_) for at, type_ in enumerate(types))
    operands = ", ".join([sizes, *(f"%{kind}{at}" for at in range(len(types)))])
    return f"{values}%{kind} = gpu.create_{kind} {operands} : {', '.join(types)}\n"


def two_of_four(memory, columns="%c8"):
    memory = f"memref<{memory}>"
    return f"{value('w', memory)}%0 = gpu.create_2to4_spmat {{NONE}} %c2, {columns}, %w : {memory}"


def dense(name, *sizes):
    types = ", ".join(["index"] * len(sizes))
    return f"%{name} = gpu.create_dn_tensor %any, {', '.join(sizes)} : {types} into memref<?xf32>\n"


def spmv(mode, x, y):
    matrix = create("csr", "%c2, %c4, %n", "?xi32", "?xi32", "?xf32")
    vectors = value("any", "memref<?xf32>") + dense("x", *x) + dense("y", *y)
    return f"{matrix}{vectors}gpu.spmv %csr{mode}, %x, %y, %any : memref<?xf32> into f32"


SPARSE_HALVES = mma("2x2xf16", "2x2xf16", "2x2xf32", [16, 8, 16])
SMALL_HALVES = mma("2x2xf16", "1x2xf16", "2x2xf32", [16, 8, 8], sparse=False)
LARGE_HALVES = mma("4x2xf16", "2x2xf16", "2x2xf32", [16, 8, 16], sparse=False)


@pytest.mark.parametrize(
    ("targets", "op", "hints"),
    [
        (SM_75, SPARSE_HALVES, ["it needs sm_80 or later"]),
        (SM_80, SPARSE_HALVES, []),
        ('#nvvm.target<chip = "sm_130f">', SPARSE_HALVES, []),
        (f"{SM_80}, #rocdl.target", SPARSE_HALVES, ["it needs an NVIDIA chip"]),
        ("#nvvm.target", SMALL_HALVES, ["it needs sm_75 or later"]),
        (SM_75, SMALL_HALVES, []),
        (SM_75, LARGE_HALVES, ["it needs sm_80 or later"]),
        (SM_90, ACCUMULATOR, ["it needs sm_90a"]),
        ('#nvvm.target<chip = "sm_90a">', ACCUMULATOR, []),
        (SM_80, CLUSTER_ID, ["it needs sm_90 or later"]),
        ("#rocdl.target", CLUSTER_ID, []),
        (SM_75, "nvvm.cp.async.commit.group", ["it needs sm_80 or later"]),
        (SM_80, "rocdl.barrier", ["it needs an AMD chip"]),
    ],
)
def test_each_target_of_a_module_must_run_its_ops(targets, op, hints):
    found = warnings(f"gpu.module @m [{targets}] {{\n{op}\n}}")
    assert [(lint, hint) for lint, _, hint in found] == [("unsupported-on-chip", h) for h in hints]


def test_an_op_is_reported_once_for_a_chip_and_never_without_one():
    ops = f"{CLUSTER_ID}\n%1 = gpu.cluster_id y"
    assert warnings(f"gpu.module @m {{\n{ops}\n}}") == []
    ((_, message, _),) = warnings(f"gpu.module @m [{SM_80}] {{\n{ops}\n}}")
    assert message == "sm_80 cannot run 'gpu.cluster_id' (2 times in this chunk)"


@pytest.mark.parametrize(("module", "count"), [("m0", 1), ("m1", 0)])
def test_a_launch_is_judged_by_the_targets_of_its_kernel(module, count):
    launch = f"gpu.launch_func @{module}::@k clusters in (%n, %n, %n) {GRID}"
    assert len(warnings(on_the_host(launch, SM_80, SM_90))) == count


def test_device_code_that_is_not_yet_in_a_module_has_no_target():
    assert warnings(on_the_host(CLUSTER_ID, SM_80)) == []


def test_a_2_4_matrix_is_judged_by_every_target_in_the_module():
    ((_, message, hint),) = warnings(on_the_host(two_of_four("2x8xf16"), SM_75, SM_80))
    assert message == "sm_75 cannot run 'gpu.create_2to4_spmat'"
    assert hint == "2:4 float16 needs sm_80 or later, not sm_75"


@pytest.mark.parametrize(
    ("ops", "message"),
    [
        (two_of_four("2x8xf16"), None),
        (two_of_four("2x8xf64"), "no chip multiplies 2:4 matrices of f64"),
        (two_of_four("2x6xf16", "%c6"), "a 2:4 matrix has 6 columns"),
        (two_of_four("2x4xf16"), "'memref' has 8 elements, but 16 are read"),
        (create("csr", "%c2, %c8, %c4", "3xi32", "4xindex", "4xcomplex<f32>"), None),
        (create("csr", "%c2, %n, %n", "2xi32", "?xi32", "?xf32"), "'rowPos' has 2 elements, but 3"),
        (
            create("csc", "%c2, %c4, %n", "3xi32", "?xi32", "?xf32"),
            "'colPos' has 3 elements, but 5",
        ),
        (create("coo_aos", "%n, %n, %c4", "4xi32", "4xf32"), "'idxs' has 4 elements, but 8"),
        (create("bsr", "%n, %n, %c2, %c2, %c2", "?xi32", "2xi32", "4xf32"), "'values' has 4"),
        (create("coo", "%n, %n, %n", "?xi32", "?xi8", "?xf32"), "'colIdxs' holds i8"),
        (create("coo", "%n, %n, %n", "?xi32", "?xi32", "?xi64"), "no values of type i64"),
        (spmv("", ["%c4"], ["%c2"]), None),
        (spmv("{TRANSPOSE}", ["%c2"], ["%n"]), None),
        (spmv("{TRANSPOSE}", ["%c4"], ["%c2"]), "4x2 times 4x1 does not give 2x1"),
        (spmv("", ["%c4", "%n"], ["%c2"]), "'dnX' has 2 dimensions"),
        (SPARSE_HALVES, None),
        (mma("2x2xf16", "2x2xf16", "2x2xi32", [16, 8, 16]), "adds products of f16 in i32"),
        (mma("1x2xf16", "2x2xf16", "1x2xf32", [8, 8, 16]), "has the shape [8, 8, 16]"),
        (mma("2x1xf32", "2x1xf32", "2x2xf32", [16, 8, 8]), "only as tf32"),
        (mma("2x4xi8", "2x4xi8", "2x2xi32", [16, 8, 32], result="4xi32"), "unlike matrix C"),
    ],
)
def test_sparse_operands_must_suit_the_library_or_the_instruction(ops, message):
    found = [(lint, str(message) in text) for lint, text, _ in warnings(on_the_host(ops))]
    assert found == ([("sparse-operand-mismatch", True)] if message else [])
