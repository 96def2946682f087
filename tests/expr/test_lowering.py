import pytest

import irtext
from irtext import expr as E
from irtext.building.ops import build_module

VARIABLES = (
    "i: int32, u: uint32, f: float32, h: float16, b: bool, small: int8, z: complex64, "
    "A: tensor<float32, [4, ?]>, g: func(int32) -> int32, p: ptr<int8>, s: string"
)
OPS = [
    ("i + i - i * i", "addi muli subi"),
    ("f + f - f * f", "addf mulf subf"),
    ("i / i % i", "divsi remsi"),
    ("u / u % u", "divui remui"),
    ("f / f % f", "divf remf"),
    ("-i", "constant subi"),
    ("-f", "negf"),
    ("~i", "constant xori"),
    ("i & i | i ^ i", "andi xori ori"),
    ("b && b || !b", "andi constant xori ori"),
    ("b && i / i == i", "if divsi cmpi yield constant yield"),
    ("b || i << i == i", "constant shli cmpi select"),
    ("i << small >> u", "extsi shli shrsi"),
    ("u >> u", "shrui"),
    ("b ? i : small", "extsi select"),
    ("b ? g(i) : i", "if call yield yield"),
    ("cast(int64, u)", "extui"),
    ("cast(int32, b)", "extui"),
    ("cast(int8, i)", "trunci"),
    ("cast(uint32, i)", ""),
    ("cast(float32, i) + cast(float32, u)", "sitofp uitofp addf"),
    ("cast(int32, f) + cast(uint8, f)", "fptosi fptoui extui addi"),
    ("cast(bool, f)", "constant cmpf"),
    ("cast(bfloat16, h)", "extf truncf"),
    ("cast(bfloat16, i) + small", "sitofp truncf sitofp addf"),
    ("cast(float64, h)", "extf"),
    ("cast(tfloat32, h) + f", "extf truncf extf addf"),
    ("cast(float8_e5m2, cast(float6_e2m3fn, f))", "truncf extf truncf"),
    ("z * f", "constant create mul"),
    ("A[i, u]", "index_cast index_castui extract"),
    ("A[1:3, 2]", "extract_slice"),
    ("A[i, 1:]", "index_cast constant dim constant subi extract_slice"),
    ("write(A, [i, i], f)", "index_cast index_cast insert"),
    (
        "b ? A[0:2, 1] : A[i:, 1]",
        "if extract_slice cast yield index_cast constant subi extract_slice yield",
    ),
    ("let t: int32 = i * i in t + t", "muli addi"),
    ("tensor<uint8, [2]>(1, 255)", "constant"),
    ("tensor<int8x2, [1]>(1, 2)", "constant from_elements"),
    ("int8xvscalex2(3, 3)", "constant"),
]


def parsed(body):
    return E.parse(f"({VARIABLES}) -> {body}")


@pytest.mark.parametrize(("body", "ops"), OPS)
def test_each_node_lowers_to_its_standard_ops(body, ops):
    names = [op.name.partition(".")[2] for op in E.lower(parsed(body)).walk()]
    assert names == ["func", *ops.split(), "return"]


def test_mlir_opt_accepts_all_lowered_code(mlir_opt):
    text = irtext.to_text(build_module(E.lower_module(parsed(body)) for body, _ in OPS))
    assert mlir_opt(text).stderr == ""


@pytest.mark.parametrize(
    ("symbol", "predicates"),
    [("<", "slt ult olt"), ("<=", "sle ule ole"), ("==", "eq eq oeq"), ("!=", "ne ne une")],
)
def test_a_comparison_picks_its_predicate_by_type(symbol, predicates):
    for name, predicate in zip("iuf", predicates.split(), strict=True):
        assert f" {predicate}, %arg0" in str(E.lower(parsed(f"{name} {symbol} {name}")))


def test_arguments_are_the_parameters_and_then_the_other_free_variables():
    x, unused, tensor = E.var("x", "uint8"), E.var("u", "bool"), E.tensor_var("A", [E.var("n")])
    signature = "func.func @pick(%arg0: i1, %arg1: i8, %arg2: tensor<?xf32>) -> f32 {"
    assert str(E.lower(tensor[x], "pick", [unused, x])).startswith(signature)


@pytest.mark.parametrize("write", [E.lower, E.to_text])
def test_parameters_are_distinct_variables(write):
    x = E.var("x")
    for parameters in ([x, x], [x + 1]):
        with pytest.raises(irtext.Error, match="distinct variables"):
            write(x, parameters=parameters)


def test_a_module_declares_the_functions_that_are_called():
    assert "func.func private @g(i32) -> i32" in str(E.lower_module(parsed("g(i)")))
    with pytest.raises(irtext.Error, match="several functions are called 'g'"):
        E.lower_module(parsed("g(i)"), "g")


@pytest.mark.parametrize(
    "body",
    [
        "address(i)",
        "deref(p)",
        "ref(i)",
        "p[0]",
        "s",
        '"a" == "b"',
        "g",
        "cast(int64, ptr<int8>(8))",
    ],
)
def test_pointers_and_strings_are_refused(body):
    with pytest.raises(irtext.Error, match="cannot be lowered"):
        E.lower(parsed(body))


def test_regions_nest_only_so_deeply():
    with pytest.raises(irtext.Error, match="nest deeper than the limit of 128"):
        E.lower(parsed("b ? i / i : " * 129 + "i"))
    assert str(E.lower(parsed("b ? i / i : " * 128 + "i"))).count("scf.if") == 128
