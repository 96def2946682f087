import pytest

import irtext
from irtext.gpu import Target, check_structured_sparsity

CHIPS = ["sm_75", "sm_80", "sm_89", "sm_90a", "sm_120", "sm_100f", "sm_110a", "sm_120f", "sm_121f"]
CHIPS += ["sm_100a", "sm_103a", "sm_121a", "gfx90a", "gfx942", "gfx950:xnack+", "gfx1201", "metal"]
FROM_80, FROM_89, NARROW, PACKED, AMD = (
    CHIPS[1:12],
    CHIPS[2:12],
    CHIPS[5:12],
    CHIPS[9:12],
    CHIPS[13:15],
)


def check(chip, element, n=2, m=4):
    return check_structured_sparsity(Target.parse(chip), irtext.parse_type(element), n, m)


@pytest.mark.parametrize(
    ("elements", "n", "m", "chips"),
    [
        ("f16 bf16 i8", 2, 4, [*FROM_80, *AMD, "gfx1201"]),
        ("ui8", 2, 4, [*FROM_80, "gfx1201"]),
        ("f8E4M3FN f8E5M2", 2, 4, [*FROM_89, *AMD[1:], "gfx1201"]),
        ("f8E4M3FNUZ f8E5M2FNUZ", 2, 4, AMD[:1]),
        ("tf32 f32", 1, 2, FROM_80),
        ("i4 ui4", 4, 8, FROM_80),
        ("f6E2M3FN f6E3M2FN f4E2M1FN", 2, 4, NARROW),
        ("f4E2M1FN", 4, 8, PACKED),
        ("tf32 f32 i4 f64 i16 i32 index i1 complex<i8>", 2, 4, []),
        ("f16", 5, 8, []),
    ],
)
def test_which_chips_take_a_pattern(elements, n, m, chips):
    for element in elements.split():
        assert [chip for chip in CHIPS if check(chip, element, n, m)] == chips


@pytest.mark.parametrize(
    ("question", "reason"),
    [
        (("sm_80", "f16"), "sm_80 takes 2:4 float16 as the left matrix"),
        (("sm_75", "f16"), "2:4 float16 needs sm_80 or later, not sm_75"),
        (("cuda", "f16"), "2:4 float16 needs sm_80 or later"),
        (("gfx90a", "ui8"), "2:4 uint8 needs gfx1200, gfx1201 or gfx12-generic, not gfx90a"),
        (("sm_80", "f64"), "sm_80 has no n:m sparse instructions for float64"),
        (("metal", "f16"), "metal has no n:m sparse matrix instructions"),
        (("sm_80", "f32"), "sm_80 takes float32 as 1:2, not 2:4"),
        (("sm_80", "f16", 4, 8), "sm_80 takes float16 as 2:4, not 4:8"),
        (
            ("sm_80", "f16", 1, 2),
            "sm_80 takes float16 as 2:4, not 1:2; the same data would fit a 2:4 encoding",
        ),
    ],
)
def test_the_reason(question, reason):
    assert check(*question).reason == reason


def test_the_reason_warns_of_what_the_encoding_does_not_say():
    assert "pairs" in check("sm_80", "i4", 4, 8).reason
    assert "tfloat32" in check_structured_sparsity(Target.parse("sm_80"), "float32", 1, 2).reason


def test_a_pattern_that_is_none_is_refused():
    with pytest.raises(ValueError, match="no sparsity pattern"):
        check("sm_80", "f16", 5, 4)


@pytest.mark.parametrize(
    ("chip", "element"),
    [("sm_130a", "f4E2M1FN"), ("sm_130", "f64"), ("sm_103f", "f6E2M3FN"), ("gfx1250", "f16")],
)
def test_a_chip_beyond_the_table_never_gets_a_no(chip, element):
    verdict = check(chip, element)
    assert (verdict.supported, bool(verdict)) == (None, False)
    assert "not known" in verdict.reason


@pytest.mark.parametrize(
    ("chip", "element", "supported"),
    [
        ("gfx12-generic", "f8E5M2", True),
        ("gfx9-4-generic:xnack+", "bf16", True),
        ("gfx9-4-generic", "f8E5M2FNUZ", False),
        *[(f"gfx{each}-generic", "f16", False) for each in ("9", "10-1", "10-3", "11")],
    ],
)
def test_a_generic_processor_has_what_all_its_chips_have(chip, element, supported):
    assert Target.parse(chip) == Target("rocm", chip)
    assert check(chip, element).supported is supported
