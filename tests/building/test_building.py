"""`build` and `Builder` give what the parser gives for the text that a user would write."""

import json
import subprocess
from pathlib import Path

import pytest

import irtext
from irtext import dialects, ir
from irtext.core.context import registry

ARGUMENTS = {
    "x": "f32",
    "n": "index",
    "c": "i1",
    "t": "tensor<4x4xf32>",
    "m": "memref<4x?xf32>",
    "d": "tensor<?x4xi32>",
}


def function_of(body):
    arguments = ", ".join(f"%{name}: {type_}" for name, type_ in ARGUMENTS.items())
    return irtext.parse(f"func.func @f({arguments}) {{\n{body}\nreturn\n}}")


@pytest.fixture
def b():
    """A builder inside the function above, with an attribute for each argument."""
    function = function_of("").body.operations[0]
    builder = ir.Builder(before=function.body.operations[0])
    vars(builder).update(zip(ARGUMENTS, function.body.arguments, strict=True))
    return builder


def assert_built(builder, body):
    assert irtext.to_text(builder.module) == irtext.to_text(function_of(body))


@pytest.mark.parametrize(
    ("make", "text"),
    [
        (lambda b: b.arith.cmpf(b.x, b.x, predicate="olt"), "%0 = arith.cmpf olt, %x, %x : f32"),
        (
            lambda b: b.arith.addf(b.x, 2, fastmath="nnan,ninf"),
            "%k = arith.constant 2.0 : f32\n%0 = arith.addf %x, %k fastmath<nnan,ninf> : f32",
        ),
        (
            lambda b: b.arith.extf(in_=b.x, out="f64", **{"my.sizes": [1, 2.5, "a"]}),
            '%0 = arith.extf %x {my.sizes = [1, 2.5, "a"]} : f32 to f64',
        ),
        (
            lambda b: b.linalg.fill(0, b.m),
            "%k = arith.constant 0.0 : f32\nlinalg.fill ins(%k : f32) outs(%m : memref<4x?xf32>)",
        ),
        (
            lambda b: b.linalg.transpose(b.t, b.t, permutation=[1, 0]),
            "%0 = linalg.transpose ins(%t : tensor<4x4xf32>) outs(%t : tensor<4x4xf32>)"
            " permutation = [1, 0]",
        ),
        (
            lambda b: b.memref.subview(b.m, [1, b.n], [2, b.n], [1, 1]),
            "%0 = memref.subview %m[1, %n] [2, %n] [1, 1]"
            " : memref<4x?xf32> to memref<2x?xf32, strided<[?, 1], offset: ?>>",
        ),
        (
            lambda b: b.affine.load(b.m, b.n, b.n),
            "%0 = affine.load %m[%n, %n] : memref<4x?xf32>",
        ),
        (
            lambda b: b.linalg.matmul(b.t, b.t, b.t),
            "%0 = linalg.matmul ins(%t, %t : tensor<4x4xf32>, tensor<4x4xf32>)"
            " outs(%t : tensor<4x4xf32>) -> tensor<4x4xf32>",
        ),
        (
            lambda b: b.vector.transfer_read(b.m, b.n, b.n, b.x, vector="vector<2xf32>"),
            "%0 = vector.transfer_read %m[%n, %n], %x : memref<4x?xf32>, vector<2xf32>",
        ),
        (
            lambda b: b.stablehlo.add(b.t, 1),
            "%k = stablehlo.constant dense<1.0> : tensor<4x4xf32>\n"
            "%0 = stablehlo.add %t, %k : tensor<4x4xf32>",
        ),
        (
            lambda b: b.torch.aten.add.int(1, 2, results="!torch.int"),
            "%1 = torch.constant.int 1\n%2 = torch.constant.int 2\n"
            "%3 = torch.aten.add.int %1, %2 : !torch.int, !torch.int -> !torch.int",
        ),
        (lambda b: b.gpu.wait(asyncToken=True), "%0 = gpu.wait async"),
        (lambda b: b.constant(True), "%0 = arith.constant true"),
        (lambda b: b.constant(255, ir.i8), "%0 = arith.constant -1 : i8"),
        (lambda b: b.constant(1j), "%0 = complex.constant [0.0, 1.0] : complex<f64>"),
        (
            lambda b: b.constant([[1, 2]], "f16"),
            "%0 = arith.constant dense<[[1.0, 2.0]]> : tensor<1x2xf16>",
        ),
    ],
)
def test_one_call_writes_one_line(b, make, text):
    make(b)
    assert_built(b, text)


def test_branches_get_the_results_that_they_yield(b):
    choice = b.scf.if_(b.c)
    for region in ("thenRegion", "elseRegion"):
        with b.inside(choice, region):
            b.scf.yield_(b.x, b.n)
    branch = "{ scf.yield %x, %n : f32, index }"
    assert_built(b, f"%r:2 = scf.if %c -> (f32, index) {branch} else {branch}")


def test_the_second_region_of_a_while_takes_what_the_first_passes_on(b):
    loop = b.scf.while_(b.n)
    with b.inside(loop):
        b.scf.condition(b.c, b.x)
    with b.inside(loop, "after") as (passed,):
        b.scf.yield_(b.n)
    assert passed.type is loop.result.type is ir.f32
    irtext.verify(b.module)


def test_loops_without_results_are_terminated(b):
    outer = b.affine.for_(lowerBoundMap=0, upperBoundOperands=b.n)
    with b.inside(outer), b.inside(b.scf.forall(dynamicUpperBound=[4, b.n])):
        pass
    assert_built(b, "affine.for %i = 0 to %n { scf.forall (%j, %k) in (4, %n) {} }")


def test_a_switch_gains_a_region_for_each_case(b):
    switch = b.scf.index_switch(b.n, cases=[3])
    for position in (0, 1):
        with b.inside(switch, position):
            pass
    assert_built(b, "scf.index_switch %n case 3 { scf.yield } default { scf.yield }")


def test_a_call_gets_the_results_of_its_callee():
    b = ir.Builder()
    with b.function("one", sym_visibility="private"):
        b.func.return_(b.constant(1))
    with b.function("main"):
        assert b.func.call(callee="one").type is ir.i64
    assert ir.build("func.call", callee=b.module.body.operations[0]).result_types == [ir.i64]
    irtext.verify(b.module)


def test_the_insertion_point_and_location_are_put_back_after_an_error(b):
    here = ir.FileLocation("model.py", 3, 1)
    first = b.op("arith.negf", b.x)
    with pytest.raises(irtext.Error), b.at(before=first, location=here):
        earlier = b.op("math.exp", b.x)
        b.arith.addf(1.0)
    last = b.op("math.log", b.x)
    assert b.block.operations[:-1] == [earlier, first, last]
    assert (earlier.location, last.location) == (here, ir.UnknownLocation())


def test_einsum_sizes_a_dynamic_output_and_orders_an_implicit_one(b):
    assert str(b.einsum("ji,kj", b.einsum("ij->ji", b.d), b.d).type) == "tensor<?x?xi32>"
    irtext.verify(b.module)


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda b: b.arith.addff(b.x), "did you mean arith.addf"),
        (lambda b: b.arith.addf(b.x, b.x, b.x), "takes 2 operands, not 3"),
        (lambda b: b.arith.addf(b.x, lhs=b.n), "'lhs' of 'arith.addf' is given twice"),
        (lambda b: b.arith.cmpf(b.x, 1, predicate="lt"), "(?s)cannot be 'lt'.*one of false, oeq"),
        (lambda b: b.arith.extf(b.x), "(?s)needs one 'out'.*does not follow"),
        (lambda b: b.arith.addi(b.n, 1.5), "1.5 is no value of type 'index'"),
        (lambda b: b.constant(256, ir.i8), "256 is no value of type 'i8'"),
        (lambda b: b.arith.mulf(b.x, 1e39), r"1e\+39 would lose its value as 'f32'"),
        (lambda b: b.arith.addf(b.x, 1e-60), "1e-60 would lose its value as 'f32'"),
        (lambda b: b.constant([1, 70000], ir.f16), "70000.0 would lose its value"),
        (lambda b: b.constant(1e39j, "complex<f32>"), "would lose its value"),
        (lambda b: b.constant(float("inf"), "f8E4M3FN"), "inf would lose its value"),
        (lambda b: b.constant(10**400, ir.f64), "is no value of type"),
        (lambda b: b.einsum("ij->i", b.t, body=b.arith.maximumf), "cannot start from zero"),
        (lambda b: b.einsum("ij->i", b.d, body=b.arith.muli), "cannot start from zero"),
        (lambda b: b.constant([[1], [2, 3]]), "equally long"),
        (lambda b: b.constant([1, 2], "tensor<3xi8>"), r"shape \[2\] is no value"),
        (lambda b: b.tensor.concat(b.t, dim=5), "do not fit together"),
        (lambda b: b.sparse_tensor.values(b.t), "'tensor' must be sparse tensor"),
        (lambda b: b.einsum("ij,j", b.t), "names 2 inputs, but 1 are given"),
        (lambda b: b.einsum("i...", b.t), "cannot read the subscripts"),
        (lambda b: b.einsum("i->i", b.t), "does not suit"),
        (lambda b: b.einsum("ij->k", b.t), "no input has the index 'k'"),
        (lambda b: b.einsum("ij,jk", b.d, b.t), "element types differ"),
    ],
)
def test_a_mistake_is_named_and_inserts_nothing(b, make, message):
    with pytest.raises(irtext.Error, match=message):
        make(b)
    assert_built(b, "")


def test_ops_that_are_built_alike_share_nothing_that_can_change(b):
    first, second = (ir.build("arith.addi", lhs=b.n, rhs=b.n) for _ in range(2))
    first.attributes["my.mark"] = ir.UnitAttr()
    assert "my.mark" not in {
        **second.attributes,
        **ir.build("arith.addi", lhs=b.n, rhs=b.n).attributes,
    }
    assert first.result is not second.result


def test_a_result_may_follow_from_a_constant_operand(b):
    for shape in ([2, 8], [-1, 1]):
        sizes = b.tosa.const_shape(values=shape, output="!tosa.shape<2>")
        found = ir.build("tosa.reshape", input1=b.t, shape=sizes).result.type
        assert found.element_count == 16
        assert found.shape[1] == shape[1]


def test_a_plugin_takes_python_values_with_no_code_for_it(no_loaded_dialects):
    dialect = dialects.Dialect("oven")
    mode = dialects.Enumeration(dialect, "mode", ["fan", "grill"])

    @dialects.declare(dialect, "timer", format="`<` struct(params) `>`")
    class Timer(dialects.DialectAttribute):
        minutes: int = dialects.parameter(int)

    def constraint(test):
        return dialects.AttributeConstraint("what it needs", test)

    own = {
        "heat": constraint(lambda a: getattr(a, "type", None) is ir.f16),
        "modes": constraint(
            lambda a: isinstance(a, ir.ArrayAttr) and all(map(mode.constraint.allows, a))
        ),
        "timer": Timer.constraint,
        "light": dialects.FLAG,
    }
    dialect.op("bake", attributes=own)
    dialects.register(dialect)
    op = ir.build("oven.bake", heat=180, modes=["grill"], timer={"minutes": 20}, light=False)
    assert op.attributes == {
        "heat": ir.FloatAttr.of(180, ir.f16),
        "modes": ir.ArrayAttr([mode("grill")]),
        "timer": Timer(20),
    }


@pytest.mark.parametrize(
    ("dtype", "element"),
    [
        *[("bool", "i1"), ("int8", "i8"), ("uint16", "ui16"), (">i4", "i32"), ("int4", "i4")],
        *[("bfloat16", "bf16"), ("float8_e4m3fn", "f8E4M3FN"), ("complex64", "complex<f32>")],
    ],
)
def test_an_array_keeps_its_values_whatever_its_layout(dtype, element):
    np, _ = pytest.importorskip("numpy"), pytest.importorskip("ml_dtypes")
    array = np.array([[1, 0, -2], [3, -1, 0]]).astype(dtype).T
    attribute = ir.DenseElementsAttr.from_numpy(array)
    assert str(attribute.type) == f"tensor<3x2x{element}>"
    assert attribute.to_numpy().tolist() == array.tolist()


def test_arrays_serve_as_constants_and_attributes(b):
    np = pytest.importorskip("numpy")
    b.arith.addf(b.x, np.float32(0.5))
    b.constant(np.arange(2), ir.f32)
    b.tensor.collapse_shape(b.t, reassociation=np.array([[0, 1]]))
    b.memref.alloca(memref="memref<f32>", alignment=np.int32(8))
    text = """%h = arith.constant 0.5 : f32
        %0 = arith.addf %x, %h : f32
        %1 = arith.constant dense<[0.0, 1.0]> : tensor<2xf32>
        %2 = tensor.collapse_shape %t [[0, 1]] : tensor<4x4xf32> into tensor<16xf32>
        %3 = memref.alloca() {alignment = 8} : memref<f32>"""
    assert_built(b, text)
    with pytest.raises(irtext.Error, match="no element type"):
        ir.DenseElementsAttr.from_numpy(np.array(["text"]))


ODS_FILES = """Affine/IR/AffineOps Arith/IR/ArithOps Bufferization/IR/BufferizationOps
    ControlFlow/IR/ControlFlowOps Complex/IR/ComplexOps Func/IR/FuncOps Linalg/IR/LinalgOps
    Linalg/IR/LinalgStructuredOps Linalg/IR/LinalgRelayoutOps Math/IR/MathOps MemRef/IR/MemRefOps
    SCF/IR/SCFOps SparseTensor/IR/SparseTensorOps Tensor/IR/TensorOps UB/IR/UBOps
    Vector/IR/VectorOps ../IR/BuiltinOps"""


@pytest.mark.parametrize("file", ODS_FILES.split())
def test_each_name_in_ods_is_that_of_the_part_in_its_place(file, reference_tool):
    tool = Path(reference_tool("llvm-tblgen-22"))
    include = tool.resolve().parents[1] / "include"
    source = include / "mlir" / "Dialect" / f"{file}.td"
    if not source.exists():
        pytest.skip("MLIR's .td files are not installed")
    records = json.loads(subprocess.check_output([tool, "--dump-json", "-I", include, source]))
    assert records["!instanceof"]["Op"]
    for record in map(records.get, records["!instanceof"]["Op"]):
        dialect = records[record["opDialect"]["def"]]["name"]
        definition = registry.find_op(f"{dialect}.{record['opName']}")
        for key in ("arguments", "results", "regions", "successors"):
            names = [name for _, name in record[key]["args"]]
            names = [name for name in names if name not in definition.attributes]
            own = getattr(definition, "operands" if key == "arguments" else key)
            assert all(a in (None, b) for a, b in zip(names, own, strict=True)), definition.name


def test_an_imported_dialect_is_built_like_a_bundled_one(no_loaded_dialects):
    dialects.load_dialect(Path(__file__).parents[2] / "examples/raster_dialect/raster.json")
    b, image = ir.Builder(), "!raster.image<f32>"
    pipeline = b.raster.pipeline(sym_name="soften", function_type=f"({image}) -> f32")
    with b.inside(pipeline, arguments=[image]) as (photo,):
        soft = b.raster.blur(photo, kernel={"radius": 1, "weights": [1, 2, 1]}, border="mirror")
        b.raster.emit(b.raster.sample(soft, 1, 0))
    text = irtext.to_text(b.module)
    assert "blur %arg0 with <1 : 1, 2, 1> border <mirror> : <f32>" in text
    assert "sample %0[1, 0]" in text


@pytest.mark.parametrize(
    ("make", "read"),
    [
        (lambda b, x: b.arith.cmpi(x, 130, predicate="sge"), "130 as -126"),
        (lambda b, x: b.arith.cmpi(x, -2, predicate="ult"), "-2 as 254"),
        (lambda b, x: b.llvm.icmp(x, 130, predicate="slt"), "130 as -126"),
        (lambda b, x: b.arith.divsi(x, 255), "255 as -1"),
        (lambda b, x: b.arith.maxui(x, -1), "-1 as 255"),
        (lambda b, x: b.stablehlo.maximum(b.constant([1], ir.i8), 130), "130 as -126"),
        (lambda b, x: b.tosa.clamp(b.constant([1], ir.i8), min_val=0, max_val=255), "255 as -1"),
    ],
)
def test_a_number_that_the_op_would_read_as_another_is_refused(b, make, read):
    with pytest.raises(irtext.Error, match=f"would read {read} in 'i8'"):
        make(b, b.constant(1, ir.i8))


def test_a_number_may_use_the_top_bit_where_the_op_has_no_sign(b):
    x = b.constant(1, ir.i8)
    results = [b.arith.andi(x, 0xF0), b.arith.divui(x, 240), b.llvm.icmp(x, 240, predicate="ne")]
    results += [b.arith.cmpi(x, 240, predicate=each) for each in ("ult", "eq", 6)]
    assert {each.owner.operands[1].owner.attributes["value"].value for each in results} == {-16}


def test_an_einsum_body_that_sums_starts_from_zero(b):
    b.einsum("ij->i", b.t, body=lambda x, total: b.arith.addf(total, b.math.absf(x)))
    assert "arith.constant 0.000000e+00 : f32" in irtext.to_text(b.module)


def test_an_array_is_held_to_the_same_rules_as_numbers(b):
    np = pytest.importorskip("numpy")
    with pytest.raises(irtext.Error, match="would lose its value"):
        b.constant(np.array([1.0, 1e6]), ir.f16)
    with pytest.raises(irtext.Error, match="would read 200 as -56"):
        b.arith.sitofp(np.array([1, 200], np.uint8), out="tensor<2xf32>")
    with pytest.raises(irtext.Error, match="masked"):
        b.constant(np.ma.masked_less([1, -1], 0))
    assert b.constant(np.array([-3], np.int8), ir.f32).owner.attributes["value"].values == (-3,)
