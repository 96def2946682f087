import pickle
import subprocess
import sys

import ml_dtypes
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import irtext
from irtext.dtype import Bool, DataType, DataTypeAttr, Float, Handle, Int, TypeCode, UInt

# name, DLPack code, bits, MLIR type, highest value
FLOATS = [
    ("float16", 2, 16, "f16", 65504),
    ("float32", 2, 32, "f32", 3.4028234663852886e38),
    ("float64", 2, 64, "f64", 1.7976931348623157e308),
    ("bfloat16", 4, 16, "bf16", 3.3895313892515355e38),
    ("float8_e3m4", 7, 8, "f8E3M4", 15.5),
    ("float8_e4m3", 8, 8, "f8E4M3", 240),
    ("float8_e4m3b11fnuz", 9, 8, "f8E4M3B11FNUZ", 30),
    ("float8_e4m3fn", 10, 8, "f8E4M3FN", 448),
    ("float8_e4m3fnuz", 11, 8, "f8E4M3FNUZ", 240),
    ("float8_e5m2", 12, 8, "f8E5M2", 57344),
    ("float8_e5m2fnuz", 13, 8, "f8E5M2FNUZ", 57344),
    ("float8_e8m0fnu", 14, 8, "f8E8M0FNU", 2.0**127),
    ("float6_e2m3fn", 15, 6, "f6E2M3FN", 7.5),
    ("float6_e3m2fn", 16, 6, "f6E3M2FN", 28),
    ("float4_e2m1fn", 17, 4, "f4E2M1FN", 6),
]
TABLE = [
    *((name, (code, bits, 1), mlir) for name, code, bits, mlir, _ in FLOATS),
    ("int32", (0, 32, 1), "i32"),
    ("int1", (0, 1, 1), "si1"),
    ("int255", (0, 255, 1), "i255"),
    ("uint1", (1, 1, 1), "ui1"),
    ("uint8", (1, 8, 1), "ui8"),
    ("float80", (2, 80, 1), "f80"),
    ("float128", (2, 128, 1), "f128"),
    ("handle", (3, 64, 1), "!llvm.ptr"),
    ("void", (3, 0, 0), "none"),
    ("complex32", (5, 32, 1), "complex<f16>"),
    ("complex64", (5, 64, 1), "complex<f32>"),
    ("complex128", (5, 128, 1), "complex<f64>"),
    ("bool", (6, 8, 1), "i1"),
    ("bcomplex32", (18, 32, 1), "complex<bf16>"),
    ("float32x4", (2, 32, 4), "vector<4xf32>"),
    ("boolx4", (6, 8, 4), "vector<4xi1>"),
    ("handlex4", (3, 64, 4), "vector<4x!llvm.ptr>"),
    ("int32xvscalex4", (0, 32, -4), "vector<[4]xi32>"),
    ("int32xvscalex1", (0, 32, -1), "vector<[1]xi32>"),
    ("float8_e4m3fnxvscalex4", (10, 8, -4), "vector<[4]xf8E4M3FN>"),
]

scalars = st.one_of(
    st.builds(
        lambda make, bits: make(bits), st.sampled_from([Int, UInt, Handle]), st.integers(1, 255)
    ),
    st.sampled_from([name for name, (_, _, lanes), _ in TABLE if lanes == 1] + ["tfloat32"]).map(
        DataType
    ),
)
dtypes = st.builds(DataType.with_lanes, scalars, st.integers(-32767, 32767).filter(bool))


@pytest.mark.parametrize(("name", "triple", "mlir"), TABLE)
def test_name_triple_and_mlir_type_convert_both_ways(name, triple, mlir):
    dtype = DataType(name)
    assert str(dtype) == name
    assert (dtype.code, dtype.bits, dtype.lanes) == dtype.to_dlpack() == triple
    assert str(dtype.to_mlir()) == mlir
    assert DataType.from_dlpack(triple) == DataType.from_mlir(irtext.parse_type(mlir)) == dtype


@settings(derandomize=True, max_examples=200, deadline=None)
@given(dtypes | scalars | st.just(DataType("void")))
def test_every_type_reads_back_from_its_name_its_attribute_and_a_pickle(dtype):
    assert DataType.parse(str(dtype)) == pickle.loads(pickle.dumps(dtype)) == dtype
    assert irtext.parse_attribute(str(DataTypeAttr(dtype))).value == dtype


@pytest.mark.parametrize(
    "pair",
    """
    int=int32 uint=uint32 float=float32 bfloat=bfloat16 bool8=bool handle64=handle =void
    int32x1=int32 intx4=int32x4 e5m2_float8=float8_e5m2 e4m3_float8=float8_e4m3fn
    e5m2_float8x4=float8_e5m2x4 i32=int32 i1=int1 u8=uint8 f16=float16 bf16=bfloat16
    f32x4=float32x4 f8_e4m3fn=float8_e4m3fn fp8_e5m2=float8_e5m2 f6_e2m3fn=float6_e2m3fn
    fp6_e3m2fn=float6_e3m2fn f4_e2m1fn=float4_e2m1fn fp4_e2m1fn=float4_e2m1fn
    float4_e2m1fn_x2=float4_e2m1fnx2 handle32=handle32 handle164=handle164 handle64x2=handlex2
    complex64x2=complex64x2
    """.split(),  # noqa: SIM905
)
def test_other_spellings_print_canonically(pair):
    spelling, canonical = pair.split("=")
    assert str(DataType(spelling)) == canonical
    assert {DataType(spelling)} == {DataType(canonical)}


@pytest.mark.parametrize(
    "name",
    [
        *["int32junk", "int32x4x4", " int32", "int32 ", "int32\n", "int 32", "Int32", "int3\u0662"],
        *["int256", "int32x", "int32x0", "int32x04", "int32x65536", "int32x32768", "int32x40000"],
        *["int32x65535", "int32xvscalex40000", "int32xvscalex65535", "int18446744073709551624"],
        *["int32x18446744073709551620", "int0", "float0", "int032", "int32xvscale", "i", "x4"],
        *["float4_e2m1fn_", "float8", "float7", "bfloat8", "bool1", "bool16", "voidx4", "handle0"],
        *[
            "complex",
            "complex16",
            "float32_x2",
            "custom[posit]16",
            pytest.param("int" + "9" * 9999, id="long"),
        ],
    ],
)
def test_a_name_that_is_no_type_is_refused(name):
    with pytest.raises(irtext.Error):
        DataType(name)


@pytest.mark.parametrize(
    ("name", "hint"),
    [("flaot32", "did you mean float32"), ("int8x0", "1 to 32767"), ("custom[a]8", "registry")],
)
def test_a_refusal_says_what_would_be_right(name, hint):
    with pytest.raises(ValueError, match=hint):
        DataType(name)


@pytest.mark.parametrize(
    "triple",
    [
        (0, 0, 1),
        (12, 16, 1),
        (0, 256, 1),
        (0, 8, 0),
        (0, 8, 32768),
        (0, 8, -32768),
        (19, 8, 1),
        (128, 32, 1),
        (129, 32, 1),
        (6, 1, 1),
        (3, 0, 1),
    ],
)
def test_a_triple_that_is_no_type_is_refused(triple):
    with pytest.raises(irtext.Error):
        DataType.from_dlpack(triple)


def test_tfloat32_has_a_private_code_that_is_never_exported():
    dtype = DataType("tfloat32")
    assert (dtype.code, dtype.bytes, str(dtype.to_mlir())) == (128, 4, "tf32")
    assert (dtype.min(), dtype.max()) == (-3.4011621342146535e38, 3.4011621342146535e38)
    with pytest.raises(ValueError, match="DLPack"):
        dtype.to_dlpack()


@pytest.mark.parametrize(
    ("mlir", "name"), [("index", "int64"), ("si32", "int32"), ("vector<1xf32>", "float32")]
)
def test_some_mlir_types_convert_with_loss(mlir, name):
    assert DataType.from_mlir(irtext.parse_type(mlir)) == DataType(name)


@pytest.mark.parametrize(
    "mlir",
    [
        "i0",
        "i256",
        "vector<f32>",
        "vector<2x4xf32>",
        "vector<40000xi8>",
        "complex<i32>",
        "complex<f80>",
        "tensor<4xf32>",
    ],
)
def test_an_mlir_type_without_a_dtype_is_refused(mlir):
    with pytest.raises(ValueError, match="no data type corresponds"):
        DataType.from_mlir(irtext.parse_type(mlir))


@pytest.mark.parametrize("name", ["complex64x2", "handle32"])
def test_a_dtype_without_an_mlir_type_is_refused(name):
    with pytest.raises(ValueError, match="no MLIR type corresponds"):
        DataType(name).to_mlir()


def test_generated_code_can_ask_for_signless_integers():
    types = [DataType(name).to_mlir(signless=True) for name in ("uint8", "int1", "uint4x2")]
    assert list(map(str, types)) == ["i8", "i1", "vector<2xi4>"]


@pytest.mark.parametrize(
    "name",
    [
        *(row[0] for row in FLOATS),
        *(f"{sign}int{bits}" for sign in ("", "u") for bits in (1, 2, 4, 8, 16, 32, 64)),
        *("bool", "complex32", "complex64", "complex128", "bcomplex32"),
    ],
)
def test_numpy_dtypes_convert_both_ways(name):
    scalar = getattr(np, name, None) or getattr(ml_dtypes, name, None)
    if scalar is None:
        pytest.skip(f"this ml_dtypes has no {name}")
    assert DataType(name).to_numpy() == np.dtype(scalar)
    assert DataType.from_numpy(scalar) == DataType.from_numpy(name) == DataType(name)


@pytest.mark.parametrize(
    "name", ["float80", "float128", "tfloat32", "handle", "void", "int12", "int8x4"]
)
def test_a_dtype_that_numpy_lacks_is_refused(name):
    with pytest.raises(ValueError, match="no NumPy dtype"):
        DataType(name).to_numpy()


@pytest.mark.parametrize("dtype", ["U3", "V2", object, "datetime64[s]", "i4,i4"])
def test_a_numpy_dtype_that_is_no_number_is_refused(dtype):
    with pytest.raises(ValueError, match="no data type corresponds"):
        DataType.from_numpy(dtype)


@pytest.mark.skipif(np.dtype(np.longdouble).itemsize == 8, reason="long double is float64 here")
def test_numpys_long_double_is_not_taken_for_float128():
    with pytest.raises(ValueError, match="no data type corresponds"):
        DataType.from_numpy(np.longdouble)


@pytest.mark.parametrize("module", ["numpy", "ml_dtypes"])
def test_without_the_arrays_extra_the_message_names_it(monkeypatch, module):
    monkeypatch.setitem(sys.modules, module, None)
    with pytest.raises(ImportError, match=r"\.\[arrays\]"):
        DataType("bfloat16").to_numpy()


@pytest.mark.parametrize(("name", "highest"), [(row[0], row[4]) for row in FLOATS])
def test_float_limits_are_those_of_ml_dtypes(name, highest):
    dtype = DataType(name)
    limits = ml_dtypes.finfo(dtype.to_numpy())
    assert (dtype.min(), dtype.max()) == (float(limits.min), float(limits.max))
    assert dtype.max() == highest


@pytest.mark.parametrize(
    ("name", "limits"),
    [("int8", (-128, 127)), ("int1", (-1, 0)), ("uint64", (0, 2**64 - 1)), ("bool", (False, True))],
)
def test_integer_limits(name, limits):
    assert repr((DataType(name).min(), DataType(name).max())) == repr(limits)


@pytest.mark.parametrize("name", ["float80", "float128", "handle", "void", "complex64", "int8x4"])
@pytest.mark.parametrize("limit", [DataType.min, DataType.max])
def test_other_types_have_no_limits(name, limit):
    with pytest.raises(ValueError, match="no lowest or highest"):
        limit(DataType(name))


def test_bytes_is_for_one_lane():
    assert [DataType(name).bytes for name in ("float32x4", "int4", "int12")] == [4, 1, 2]


def test_itemsize_packs_the_lanes():
    sizes = {"float32": 4, "float32x4": 16, "e5m2_float8x4": 4, "uint8": 1, "int4x3": 2}
    sizes |= {"float6_e2m3fnx4": 3, "void": 0, "boolx4": 4}
    assert {name: DataType(name).itemsize() for name in sizes} == sizes
    with pytest.raises(ValueError, match="vscale"):
        DataType("int32xvscalex4").itemsize()


def test_vector_bytes_when_they_are_whole():
    sizes = {"float16x4": 8, "int4x2": 1, "uint1x8": 1, "boolx4": 4, "bool": 1, "uint1": 1}
    assert {name: DataType(name).vector_bytes() for name in sizes} == sizes


@pytest.mark.parametrize(
    "name", ["int4", "int4x3", "uint1x4", "int1", "float4_e2m1fn", "int8xvscalex4"]
)
def test_vector_bytes_refuses_a_fraction(name):
    with pytest.raises(irtext.Error):
        DataType(name).vector_bytes()


@pytest.mark.parametrize(
    ("name", "traits"),
    [
        ("void", "void"),
        ("int8", "scalar int"),
        ("uint8", "scalar uint"),
        ("uint1", "scalar uint"),
        ("boolx4", "vector bool"),
        ("int32xvscalex1", "vector scalable int"),
        ("handle", "scalar handle"),
        ("complex64", "scalar complex"),
        ("bcomplex32", "scalar complex"),
        ("tfloat32", "scalar float"),
        *((row[0], "scalar float") for row in FLOATS),
    ],
)
def test_predicates(name, traits):
    holding = {
        key[3:] for key in dir(DataType) if key.startswith("is_") and getattr(DataType(name), key)
    }
    assert holding == set(traits.split())


def test_copies_with_one_field_changed_are_validated_again():
    assert DataType("float32").with_lanes(4) == DataType("float32x4")
    assert DataType("int32x4").with_bits(8) == DataType("int8x4")
    assert DataType("int32xvscalex4").element_of() == DataType("int32")
    with pytest.raises(ValueError, match="lanes"):
        DataType("int32").with_lanes(0)
    with pytest.raises(ValueError, match="no float type of 8 bits"):
        DataType("float32").with_bits(8)


def test_constructors():
    made = [Int(8, 4), UInt(1), Float(16), Bool(4), Handle(), DataType.shape_index()]
    assert list(map(str, made)) == ["int8x4", "uint1", "float16", "boolx4", "handle", "int64"]
    assert Bool().code is TypeCode.BOOL


def test_a_dtype_is_immutable():
    with pytest.raises(AttributeError):
        DataType("int8").bits = 16


def test_the_attribute_survives_mlir_opt(mlir_opt):
    attributes = ", ".join(f"#irtext.dtype<{name}>" for name, _, _ in TABLE)
    text = str(irtext.parse(f"module attributes {{x.types = [{attributes}]}} {{}}"))
    assert attributes in text
    assert str(irtext.parse(mlir_opt(text, "--allow-unregistered-dialect").stdout)) == text


def test_reading_the_attribute_imports_neither_expressions_nor_numpy():
    program = (
        "import sys, irtext; irtext.parse_attribute('#irtext.dtype<int8>');"
        "print([name for name in ('irtext.expr', 'numpy') if name in sys.modules])"
    )
    assert subprocess.check_output([sys.executable, "-c", program], text=True).strip() == "[]"


@pytest.mark.parametrize(
    ("name", "meant"),
    [
        ("half", "float16"),
        ("halfx4", "float16x4"),
        ("torch.float32", "float32"),
        ("Float8E4M3FN", "float8_e4m3fn"),
        ("unit8", "uint8"),
        *((name, None) for name in ("float7", "float8", "bfloat32", "long", "index")),
    ],
)
def test_a_suggested_name_is_right_or_absent(name, meant):
    with pytest.raises(irtext.Error) as refusal:
        DataType(name)
    hint = refusal.value.diagnostics[0].hint
    assert hint == f"did you mean {meant}?" if meant else hint.startswith("names look like")


def test_dlpacks_lanes_may_be_unsigned():
    assert DataType.from_dlpack((0, 32, np.uint16(65532))) == DataType("int32xvscalex4")


def test_a_type_that_only_ml_dtypes_has():
    scalar = getattr(ml_dtypes, "float8_e5m3fnu", None) or pytest.skip("needs ml_dtypes 0.7")
    dtype, limits = DataType.from_numpy(scalar), ml_dtypes.finfo(scalar)
    assert (dtype.to_numpy(), dtype.min(), dtype.max()) == (scalar, limits.min, limits.max)
    for convert in (dtype.to_dlpack, dtype.to_mlir):
        with pytest.raises(irtext.Error, match="float8_e5m3fnu"):
            convert()
