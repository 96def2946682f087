import pytest

from irtext import Error
from irtext.sparse import BitLayout, LevelType, is_valid_lt

LLVM_18, PR_79935, LLVM_22 = BitLayout

NUMBERS = [
    ("dense", 4, 0x1_0000, 0x1_0000),
    ("batch", None, None, 0x2_0000),
    ("compressed", 8, 0x2_0000, 0x4_0000),
    ("compressed(nonunique)", 9, 0x2_0001, 0x4_0001),
    ("singleton(nonordered)", 18, 0x4_0002, 0x8_0002),
    ("singleton(nonunique, soa)", None, None, 0x8_0005),
    ("loose_compressed(nonunique, nonordered)", 35, 0x8_0003, 0x10_0003),
    ("structured[2, 4]", 64, 0x0402_0010_0000, 0x0402_0020_0000),
    ("structured[1, 255]", None, 0xFF01_0010_0000, 0xFF01_0020_0000),
]


@pytest.mark.parametrize("row", NUMBERS, ids=lambda row: row[0])
def test_each_layout_has_its_own_number_or_none(row):
    text, *numbers = row
    level = LevelType.parse(text)
    assert str(level) == text
    for layout, bits in zip(BitLayout, numbers, strict=True):
        if bits is None:
            with pytest.raises(Error, match="has no number for"):
                level.to_bits(layout)
        else:
            assert level.to_bits(layout) == bits
            assert LevelType.from_bits(bits, layout) == level


def test_the_narrow_layout_has_fifteen_valid_numbers():
    valid = [bits for bits in range(-300, 600) if is_valid_lt(bits, LLVM_18)]
    assert valid == [0, 4, 8, 9, 10, 11, 16, 17, 18, 19, 32, 33, 34, 35, 64]


@pytest.mark.parametrize(
    ("bits", "in_pr_79935", "in_llvm_22"),
    [
        (0, True, True),
        (1, False, False),
        (0x1_0001, False, False),
        (0x2_0001, True, False),
        (0x3_0000, False, False),
        (0x4_FFFF, True, True),
        (0x10_0001, False, True),
        (0x20_0000, False, True),
        (0x20_0001, False, False),
        (0x0402_0001_0000, True, True),
        (0xFFFF_0000_0004_0000, True, True),
        (2**64 + 0x1_0000, False, False),
        (-(2**32), False, False),
    ],
)
def test_validity_looks_only_at_format_and_properties(bits, in_pr_79935, in_llvm_22):
    assert (is_valid_lt(bits, PR_79935), is_valid_lt(bits)) == (in_pr_79935, in_llvm_22)


@pytest.mark.parametrize(
    ("bits", "layout", "message"),
    [
        (0x1_0001, LLVM_22, "not a valid level type"),
        (0x4_0008, LLVM_22, "bits 0x8 of 0x40008 mean nothing"),
        (0x4_0004, PR_79935, "bits 0x4 of 0x40004 mean nothing"),
        (0x0402_0001_0000, LLVM_22, "mean nothing"),
    ],
)
def test_no_bit_is_dropped_silently(bits, layout, message):
    with pytest.raises(Error, match=message):
        LevelType.from_bits(bits, layout)


@pytest.mark.parametrize("name", ["undef", "dense", "batch", "structured"])
@pytest.mark.parametrize("flag", ["nonunique", "nonordered", "soa"])
def test_the_builder_refuses_properties_where_is_valid_lt_does(name, flag):
    with pytest.raises(Error, match="doesn't support the properties"):
        LevelType(name, **{flag: True})


@pytest.mark.parametrize("text", ["", "undef", "dense dense", "structured[2, 256]", "dense(soa)"])
def test_malformed_text_is_refused(text):
    with pytest.raises(Error):
        LevelType.parse(text)


@pytest.mark.parametrize(
    ("text", "true_predicates"),
    [
        ("dense", "is_dense is_unique is_ordered has_dense_semantics"),
        ("batch", "is_batch is_unique is_ordered has_dense_semantics"),
        ("compressed(nonunique)", "is_compressed is_ordered has_positions has_coordinates"),
        (
            "loose_compressed(nonordered)",
            "is_loose_compressed is_unique has_positions has_coordinates",
        ),
        ("singleton", "is_singleton is_unique is_ordered has_coordinates"),
        ("structured[2, 4]", "is_structured is_unique is_ordered has_coordinates"),
    ],
)
def test_predicates(text, true_predicates):
    level = LevelType.parse(text)
    holding = {name for name in dir(level) if name.startswith(("is_", "has_"))}
    assert {name for name in holding if getattr(level, name)} == set(true_predicates.split())
