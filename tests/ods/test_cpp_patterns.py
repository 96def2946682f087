"""What the tables make of the C++ in ODS."""

import pytest

import irtext
from irtext.dialects.imported.predicates import compile_test
from irtext.ods.literals import built_type, plain_value, transformation
from irtext.ods.predicates import read_predicate
from irtext.ods.records import Dump, Record

EMPTY = Dump({"!instanceof": {}})


@pytest.mark.parametrize(
    ("code", "type_", "answer"),
    [
        ("$_self.isSignlessInteger(8)", "i8", True),
        ("$_self.isSignlessInteger(8)", "ui8", False),
        ("::llvm::isa<::mlir::IndexType, ::mlir::Float8E5M2Type>($_self)", "f8E5M2", True),
        ("::llvm::cast<::mlir::ShapedType>($_self).getRank() >= 2", "tensor<4xf32>", False),
        (
            "cast<VectorType>($_self).getElementType().isF16() && !$_self.isIndex()",
            "vector<2xf16>",
            True,
        ),
        ("isFancy($_self)", "i8", None),
        ("!isFancy($_self)", "i8", None),
        ("isFancy($_self) || $_self.isF32()", "i8", None),
        ("isFancy($_self) && $_self.isF32()", "i8", False),
        ("isFancy($_self) ? true : isFancy($_self) && $_self.isF32()", "i8", None),
        ("isa<ShapedType>($_self)", "!other.buffer", None),
        ("isa<IntegerType>($_self)", "!other.buffer", False),
    ],
)
def test_a_predicate_says_no_only_where_it_is_understood(code, type_, answer):
    dump = Dump({"!instanceof": {}, "p": {"!superclasses": ["CPred"], "predExpr": f"({code})"}})
    test = compile_test(read_predicate(Record(dump, "p"), "toy"), "toy")

    assert test(irtext.parse_type(type_, allow_unregistered=True)) is answer


@pytest.mark.parametrize(
    ("code", "text"),
    [
        ("$_builder.getIntegerType(8, /*isSigned=*/false)", "ui8"),
        ("::mlir::VectorType::get({2, 4}, $_builder.getType<BFloat16Type>())", "vector<2x4xbf16>"),
        ("$_builder.getType<::mlir::LLVM::LLVMPointerType>(3)", "!llvm.ptr<3>"),
        ("makeFancyType($_builder)", None),
    ],
)
def test_buildable_types(code, text):
    assert built_type(code, EMPTY, "toy") == text


@pytest.mark.parametrize(
    ("code", "value"),
    [("0x1Fu", 31), ("static_cast<uint64_t>(-1)", -1), ("{1, 2}", [1, 2]), ("1.5f", 1.5),
     ('"a b"', "a b"), ("1 << 4", 16), ("1e-5", 1e-5), (".5", 0.5), ("010", 8), ("~0u", 2**32 - 1),
     ("0.1f", 0.10000000149011612), ("1e-3F", 0.0010000000474974513), ("-7 / 2", -3),
     ("1.0 / 4", 0.25), ("2 * (1'000 + 24)", 2048), ("1ull << 40", 2**40), ("1 << 40", None),
     ("std::numeric_limits<int64_t>::min()", -(2**63)), ("static_cast<double>(1) / 2", None),
     ("kLanes * 2", None), ("1 / 0", None), ("2 ** 3", None)],
)  # fmt: skip
def test_defaults(code, value):
    assert plain_value(code) == value


@pytest.mark.parametrize(
    ("code", "steps"),
    [
        ("$_self", []),
        ("llvm::cast<MemRefType>($_self).getElementType()", ["elementType"]),
        ("cast<VectorType>($_self).cloneWith({}, IntegerType::get($_ctxt, 1))", ["i1SameShape"]),
        ("widen($_self)", None),
    ],
)
def test_type_transformers(code, steps):
    assert transformation(code, EMPTY, "toy") == steps
