import math
import operator

import numpy as np
import pytest

from irtext import Error
from irtext import expr as E
from irtext.dtype import DataType

NAMES = {
    **{name: getattr(E, name) for name in E.__all__},
    "np": np,
    "inf": math.inf,
    "nan": math.nan,
    **{
        hint: E.var(hint, type_)
        for hint, type_ in {
            "x": "int32",
            "y": "int32",
            "b": "bool",
            "u": "uint8",
            "big": "uint64",
            "h": "float16",
            "f": "float32",
            "d": "float64",
            "z": "complex64",
            "v": "int8x4",
            "quad": "float128",
            "g": E.FunctionType(["int32"], "int32"),
            "p": E.PointerType("float32"),
        }.items()
    },
    "at": lambda address: E.constant(address, E.PointerType("float32")),
}


def rows(table):
    return [tuple(map(str.strip, line.split("=>"))) for line in table.strip().splitlines()]


def described(source):
    expr = eval(source, NAMES)
    return f"{expr}: {expr.type}"


@pytest.mark.parametrize(
    ("source", "expected"),
    rows("""
    int32(-7) / 2                           => -3: int32
    int32(-7) // 2                          => -3: int32
    int32(-7) % 2                           => -1: int32
    int32(7) % -2                           => 1: int32
    float32(-7.5) % 2                       => -1.5: float32
    float32(7.0) // 2                       => 3.5: float32
    int8(127) + 1                           => -128: int8
    uint8(0) - 1                            => 255: uint8
    -int8(-128)                             => -128: int8
    -uint8(1)                               => 255: uint8
    cast(300, int8)                         => 44: int8
    cast(int32(300), int8)                  => 44: int8
    cast(float32(-2.9), int8)               => -2: int8
    cast(float32(-0.5), uint8)              => 0: uint8
    cast(True, float32)                     => 1.0: float32
    cast(int32(2), boolean)                 => true: bool
    cast(float32(nan), boolean)             => true: bool
    cast(0.1, float64)                      => 0.1: float64
    cast(2**40, int64)                      => 1099511627776: int64
    float32(16777216) + 1                   => 16777216.0: float32
    float16(65504) * 2                      => inf: float16
    float32(inf)                            => inf: float32
    float64(10**400)                        => inf: float64
    constant(500, "float8_e4m3fn")          => nan: float8_e4m3fn
    constant(500, "float4_e2m1fn")          => 6.0: float4_e2m1fn
    int32(16777217) == float32(16777216)    => true: bool
    int8(-1) < uint8(0)                     => true: bool
    float32(nan) != nan                     => true: bool
    float32(nan) <= nan                     => false: bool
    float32(1) / 0                          => inf: float32
    float32(1) / -0.0                       => -inf: float32
    float32(0) / 0                          => nan: float32
    float32(1) % 0                          => nan: float32
    -float32(0)                             => -0.0: float32
    int8(1) << int64(7)                     => -128: int8
    int8(-128) >> 7                         => -1: int8
    uint8(128) >> 7                         => 1: uint8
    int8(6) & int32(3)                      => 2: int32
    bitwise_not(True)                       => false: bool
    bitwise_not(5)                          => -6: int32
    logical_not(False)                      => true: bool
    logical_and(True, True, False)          => false: bool
    logical_or(False, True)                 => true: bool
    boolean(True) + 1                       => 2: int32
    constant(3.9, "int32")                  => 3: int32
    constant(2, "bool")                     => true: bool
    complex64(1j) * 1j                      => complex64(-1.0, 0.0): complex64
    constant([1, 127], "int8x2") + constant([3, 1], "int8x2") => int8x2(4, -128): int8x2
    convert("a") + "b"                      => "ab": string
    "a" + convert("b")                      => "ab": string
    convert("a") == "a"                     => true: bool
    convert("a") != "a"                     => false: bool
    at(16) - 4                              => ptr<float32>(0): ptr<float32>
    2 + at(16)                              => ptr<float32>(24): ptr<float32>
    at(16) - at(24)                         => -2: int64
    at(16) == at(16)                        => true: bool
    cast(0, p.type)                         => ptr<float32>(0): ptr<float32>
    if_then_else(True, x, f)                => cast(float32, x): float32
    if_then_else(False, 1, u)               => u: uint8
    logical_and()                           => true: bool
    logical_or()                            => false: bool
    bitwise_and()                           => -1: int32
    bitwise_or()                            => 0: int32
    bitwise_xor()                           => 0: int32
    """),
)
def test_constants_fold_with_exact_wrap_around_and_rounding(source, expected):
    assert described(source) == expected


def test_a_wide_integer_is_rounded_once():
    just_above_a_tie = 2**60 + 2**36 + 1
    assert E.cast(E.int64(just_above_a_tie), "float32").value == 2**60 + 2**37


@pytest.mark.parametrize(
    "source",
    [
        *["x+0", "0+x", "x-0", "x|0", "0|x", "x^0", "0^x", "x*1", "1*x", "x/1", "f*1", "1*f"],
        *["f/1", "f-0.0", "f-0", "v+0", "cast(x, int32)", "bitwise_or(x)"],
    ],
)
def test_an_identity_gives_the_operand_itself(source):
    assert isinstance(eval(source, NAMES), E.Var)


@pytest.mark.parametrize(
    ("source", "expected"),
    rows("""
    x * 0                   => 0: int32
    int64(0) * x            => 0: int64
    x < x                   => false: bool
    x * 1.0                 => cast(float32, x): float32
    u + int32(0)            => cast(int32, u): int32
    x - x                   => (x - x): int32
    0 - x                   => (0 - x): int32
    x & 0                   => (x & 0): int32
    x % 1                   => (x % 1): int32
    x << 0                  => (x << 0): int32
    x / 0                   => (x / 0): int32
    x <= x                  => (x <= x): bool
    logical_and(b, True)    => (b && true): bool
    f * 0                   => (f * 0.0): float32
    f + 0.0                 => (f + 0.0): float32
    x + 0.0                 => (x + 0.0): float32
    f - -0.0                => (f - -0.0): float32
    z * 1                   => (z * complex64(1.0, 0.0)): complex64
    (g(x) + 1) * 0          => ((g(x) + 1) * 0): int32
    constant(1, quad.type) / 3 => (1.0 / 3.0): float128
    Add(int32(1), int32(2)) => (1 + 2): int32
    """),
)
def test_there_are_few_identities_and_they_promote(source, expected):
    assert described(source) == expected


@pytest.mark.parametrize(
    ("source", "expected"),
    rows("""
    u + 1                       => (u + 1): uint8
    big / 2                     => (big / 2): uint64
    h * 2.0                     => (h * 2.0): float16
    2 * h                       => (2.0 * h): float16
    d + 0.1                     => (d + 0.1): float64
    u + 0.5                     => (u + 0.5): float32
    b + 1                       => (b + 1): int32
    v + 1                       => (v + int8x4(1)): int8x4
    v < v + v                   => (v < (v + v)): boolx4
    np.int64(2) * u             => (2 * u): int64
    h * np.float64(2)           => (h * 2.0): float64
    1 << u                      => (1 << u): uint8
    1 >> x                      => (1 >> x): int32
    u << x                      => (u << x): uint8
    u & x                       => (u & x): int32
    x > y                       => (y < x): bool
    x >= 1                      => (1 <= x): bool
    bitwise_xor(x, y, 3)        => ((x ^ y) ^ 3): int32
    if_then_else(b, 1, 2)       => (b ? 1 : 2): int32
    if_then_else(b, 1, 2.5)     => (b ? 1 : 2.5): float32
    if_then_else(b, h, x)       => (b ? h : x): float16
    float32(x)                  => cast(float32, x): float32
    g(u)                        => g(cast(int32, u)): int32
    call(g, [3])                => g(3): int32
    p + x                       => (p + x): ptr<float32>
    p - p                       => (p - p): int64
    ~x                          => address(x): ptr<int32>
    deref(p)                    => deref(p): float32
    Reference(u)                => ref(u): uint8
    Let(y, x + 1, y * f)        => let y = (x + 1) in (y * f): float32
    """),
)
def test_operators_build_typed_nodes(source, expected):
    assert described(source) == expected


@pytest.mark.parametrize(
    "source",
    [
        *["int32(1) / 0", "int32(1) % 0", "int8(-128) / -1", "int8(-128) % -1", "int32(1) << 32"],
        *["int32(1) >> -1", "cast(1e20, int32)", "cast(float32(nan), int8)", "cast(-1.0, uint8)"],
        *["cast(float32(inf), int64)", "at(6) - at(4)", "constant(0, 'float4_e2m1fn') / 0"],
    ],
)
def test_an_undefined_fold_raises(source):
    with pytest.raises(E.UndefinedError):
        eval(source, NAMES)


@pytest.mark.parametrize(
    "source",
    [
        *["int8(300)", "convert(2**40)", "u + 256", "u + -1", "int32(nan)", "int32(10**5000)"],
        *["big + x", "z + d", "v + x", "x(1)", "g(x, key=1)", "FloorDiv(x, y)", "at(16) * 4"],
        *["convert('a', 'int32')", "cast('a', 'int32')", "cast(1, 'int8x4')", "cast(z, float32)"],
        *["convert('a') * 'b'", "convert('a') < 'b'", "at(4) + at(4)", "at(4) < at(8)", "p == 0"],
        *["const_tensor(np.ones(2)) + const_tensor(np.ones(2))", "constant([1, 2, 3], 'int8x4')"],
        *["const_tensor(np.ones(2)) == const_tensor(np.ones(2))", "var('a b')", "var('é')"],
        *["cast(p, PointerType('void')) + 1", "constant([1, 2], 'int8xvscalex2')"],
    ],
)
def test_a_bad_value_is_an_error(source):
    with pytest.raises(Error):
        eval(source, NAMES)


@pytest.mark.parametrize(
    "source",
    [
        *["f | 0", "f & 1", "f << 1", "x << f", "b << 1", "z < z", "z % z", "-b", "-boolean(True)"],
        *["logical_not(5)", "logical_and(x, b)", "bitwise_not(f)", "if_then_else(x, 1, 2)"],
        *["if_then_else(b, 1, 'a')", "g()", "g(x, y)", "g(f)", "deref(x)", "Let(x, f, x)"],
        *["Add(x, 1)", "Let(x + 1, x, x)", "convert(object())", "convert({})", "x + None"],
        *["x ** 2", "abs(x)", "+x", "bool(x < y)", "not x", "int(x)", "float(f)", "complex(z)"],
        *["list(tensor_var('A', [2]))", "x < None", "int(convert('1'))", "constant(x, int32)"],
    ],
)
def test_an_operand_of_the_wrong_kind_is_a_type_error(source):
    with pytest.raises(TypeError):
        eval(source, NAMES)


@pytest.mark.parametrize(
    "row",
    [
        *["float16 bfloat16 bfloat16", "bfloat16 tfloat32 tfloat32", "tfloat32 float32 float32"],
        *["float32 float64 float64", "int64 float16 float16", "bool float64 float64"],
        *["int8 int64 int64", "uint8 uint16 uint16", "bool bool bool", "bool uint8 uint8"],
        *["complex64 float32 complex64", "complex128 float64 complex128", "int8x4 int8x4 int8x4"],
        *["float32x8 float32x8 float32x8", "int4 uint4 int8", "int8 float8_e5m2 float8_e5m2"],
    ],
)
def test_promotion_is_the_same_in_both_orders(row):
    a, b, expected = row.split()
    assert E.promote_type(a, b) == E.promote_type(b, a) == DataType(expected)


@pytest.mark.parametrize("signed", [8, 16, 32, 64])
@pytest.mark.parametrize("unsigned", [8, 16, 32])
def test_mixed_signs_promote_as_in_numpy(signed, unsigned):
    a, b = f"int{signed}", f"uint{unsigned}"
    assert E.promote_type(a, b) == E.promote_type(b, a) == DataType.from_numpy(np.result_type(a, b))


@pytest.mark.parametrize(
    "row",
    [
        *(f"int{bits} uint64" for bits in (8, 16, 32, 64)),
        *["complex64 float64", "complex128 float32", "complex64 complex128", "complex64 int32"],
        *["int8x4 int16x4", "int8x4 int8", "float8_e5m2 float32", "handle handle", "void void"],
    ],
)
def test_some_pairs_have_no_promotion(row):
    for a, b in (row.split(), row.split()[::-1]):
        with pytest.raises(ValueError, match="no common type"):
            E.promote_type(a, b)


@pytest.mark.parametrize(
    ("helper", "function"),
    [
        (E.less_than, operator.lt),
        (E.less_equal, operator.le),
        (E.equal, operator.eq),
        (E.not_equal, operator.ne),
        (E.left_shift, operator.lshift),
        (E.right_shift, operator.rshift),
        (E.bitwise_and, operator.and_),
        (E.bitwise_or, operator.or_),
        (E.bitwise_xor, operator.xor),
    ],
)
def test_a_helper_builds_what_its_operator_does(helper, function):
    assert E.structurally_equal(helper(NAMES["x"], 3), function(NAMES["x"], 3))
    assert helper(12, 2).value == function(12, 2)


@pytest.mark.parametrize(("number", "rounded"), [(70000, math.inf), (1e-12, 0.0)])
def test_a_python_number_beyond_its_partners_type_is_refused(number, rounded):
    with pytest.raises(ValueError, match=f"would become {rounded} as float16"):
        E.var("h", "float16") * number
    assert E.float16(number).value == rounded
