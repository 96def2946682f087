"""Folding, evaluation and the lowered code, run by mlir-runner, give the same bits."""

import subprocess
from pathlib import Path

import pytest

import irtext
from irtext import expr as E
from irtext.building.ops import build_function, build_module
from irtext.core.tree.operations import Operation
from irtext.core.values.attributes import SymbolRefAttr
from irtext.dtype import DataType
from irtext.expr.arithmetic import format_of
from irtext.expr.emitter import Emitter, lowered_type

TO_LLVM = [
    "--one-shot-bufferize=bufferize-function-boundaries",
    "--expand-strided-metadata",
    "--lower-affine",
    "--convert-complex-to-standard",
    "--convert-vector-to-llvm",
    "--convert-scf-to-cf",
    "--convert-to-llvm",
    "--reconcile-unrealized-casts",
]
VECTORS = ["boolx4", "int8x4", "uint16x4", "int32x4", "float16x4", "float32x4", "float64x4"]
COMPLEX = ["bool", "int8", "float32", "float64", "complex64", "complex128"]


@pytest.fixture(scope="module")
def run(mlir_opt, reference_tool):
    runner = reference_tool("mlir-runner-22")
    library = Path(runner).resolve().parent.parent / "lib" / "libmlir_c_runner_utils.so"

    def run(text):
        lowered = mlir_opt(text, *TO_LLVM)
        assert lowered.returncode == 0, lowered.stderr[:2000]
        command = [runner, "-e", "main", "--entry-point-result=void", f"--shared-libs={library}"]
        done = subprocess.run(command, input=lowered.stdout, capture_output=True, text=True)
        assert done.returncode == 0, done.stderr[:2000]
        return [int(line) % 2**64 for line in done.stdout.split()]

    return run


def cases(generator, count, **options):
    """Seeded expressions that have a defined value, and on which folding agrees with it."""
    found, seed = [], 0
    while len(found) < count:
        seed += 1
        source = generator(seed, **options)
        try:
            expr = source.any()
            value = E.evaluate(expr, source.values)
        except E.UndefinedError:
            continue
        substituted = E.substitute(expr, source.values)
        try:
            folded = generator(seed, "constants", **options).any()
        except E.UndefinedError:  # in a branch that is not taken
            folded = substituted
        for other in (substituted, folded):
            assert other.type == expr.type
            assert repr(E.evaluate(other)) == repr(value), E.to_text(expr)
            assert isinstance(other, E.Constant) or "tensor" in E.to_text(other)
        found.append((expr, source.values, value))
    return found


def scalars(value, dtype):
    """The lanes or the two parts of a value, and their type."""
    if dtype.is_complex:
        return [value.real, value.imag], DataType(f"float{dtype.bits // 2}")
    return list(value) if dtype.is_vector else [value], dtype.element_of()


def bits(number, dtype):
    """None for a NaN, whose sign and payload vary."""
    if dtype.is_float:
        return format_of(dtype).from_float(number) if number == number else None
    return number % 2**dtype.bits


def print_bits(emit, value, dtype):
    part = scalars(0j if dtype.is_complex else (), dtype)[1]
    if dtype.is_complex:
        parts = [emit.op(name, [value], part.to_mlir()) for name in ("complex.re", "complex.im")]
    elif dtype.is_vector:
        positions = [irtext.parse_attribute(f"array<i64: {n}>") for n in range(dtype.lanes)]
        lane = lowered_type(part)
        parts = [emit.op("vector.extract", [value], lane, static_position=p) for p in positions]
    else:
        parts = [value]
    unsigned = part if part.is_bool else DataType(f"uint{part.bits}")
    for each in parts:
        if part.is_float:
            each = emit.op("arith.bitcast", [each], lowered_type(unsigned))
        emit.block.append(
            Operation("vector.print", [emit.convert(each, unsigned, DataType("uint64"))])
        )


def program(batch):
    main = build_function("main", [], [])
    module, emit = build_module([main]), Emitter(main.body)
    for number, (expr, values, _) in enumerate(batch):
        module.body.append(E.lower(expr, f"case{number}"))
        given = [E.constant(values[each], each.type) for each in E.free_vars(expr)]
        arguments = [emit.constant(each.value, lowered_type(each.type)) for each in given]
        callee = SymbolRefAttr(f"case{number}")
        result = emit.op("func.call", arguments, lowered_type(expr.type), callee=callee)
        print_bits(emit, result, expr.type)
    main.body.append(Operation("func.return"))
    return irtext.to_text(module)


def disagreements(batch, printed):
    printed = iter(printed)
    for expr, values, value in batch:
        numbers, dtype = scalars(value, expr.type)
        ran = [next(printed) for _ in numbers]
        if dtype.is_float:
            ran = [bits(format_of(dtype).to_float(each), dtype) for each in ran]
        if ran != [bits(number, dtype) for number in numbers]:
            yield E.to_text(expr), [values[each] for each in E.free_vars(expr)], value, ran


@pytest.mark.parametrize(
    ("count", "options"),
    [(1000, {}), (100, {"dtypes": VECTORS}), (100, {"dtypes": COMPLEX})],
    ids=["scalars", "vectors", "complex"],
)
def test_folding_evaluation_and_lowered_code_agree(generator, run, count, options):
    batch = cases(generator, count, **options)
    assert list(disagreements(batch, run(program(batch)))) == []


def test_complex_division_agrees_on_zeros_infinities_and_nans(run):
    x, y = E.var("x", "complex64"), E.var("y", "complex64")
    inf, nan = float("inf"), float("nan")
    edges = [0j, complex(-0.0, 0), 1 - 3j, complex(inf, 1), complex(inf, -inf), complex(nan, inf)]
    given = [{x: a, y: b} for a in edges for b in edges]
    batch = [(x / y, values, E.evaluate(x / y, values)) for values in given]
    assert list(disagreements(batch, run(program(batch)))) == []


def test_casts_agree_just_beside_a_tie(run):
    batch = []
    for source, top in {"int32": 30, "int64": 62, "uint64": 63, "float64": 14}.items():
        for target, precision in {"bfloat16": 8, "float16": 11, "float32": 24}.items():
            x = E.var("x", source)
            nudge = 2**-30 if x.type.is_float else 1
            values = {x: 2**top + 2 ** (top - precision) + nudge}
            batch.append((E.cast(x, target), values, E.evaluate(E.cast(x, target), values)))
    assert list(disagreements(batch, run(program(batch)))) == []


def test_formats_that_cannot_run_agree_with_the_folder_of_mlir_opt(generator, mlir_opt):
    names = ["tfloat32", "float8_e4m3fn", "float8_e5m2", "float8_e4m3fnuz", "float6_e3m2fn"]
    source = generator(7)
    functions, expected = [], []
    for number in range(200):
        dtype = DataType(names[number % len(names)])
        a, b = (E.constant(source.rng.uniform(-20, 20), dtype) for _ in range(2))
        node = source.rng.choice([E.Add, E.Sub, E.Multiply, E.Div, E.Mod])(a, b)
        if b.value and (value := E.evaluate(node)) == value:
            functions.append(E.lower(node, f"case{number}"))
            expected.append(E.lower(E.constant(value, dtype), f"case{number}"))
    folded = mlir_opt(str(build_module(functions)), "--canonicalize").stdout
    assert len(expected) > 150
    assert folded == mlir_opt(str(build_module(expected))).stdout
