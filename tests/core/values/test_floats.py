import math
import random
import sys
from itertools import pairwise

import pytest

from irtext.core.values.floats import FLOAT_FORMATS


@pytest.fixture
def reference_spellings(mlir_opt):
    def spell(literals, name):
        items = ", ".join(f"{literal} : {name}" for literal in literals)
        result = mlir_opt(f"module attributes {{test.items = [{items}]}} {{}}")
        assert result.returncode == 0, result.stderr[:500]
        printed = result.stdout[result.stdout.index("[") + 1 : result.stdout.index("]")]
        return [item.removesuffix(f" : {name}") for item in printed.split(", ")]

    return spell


def bit_patterns(format):
    """All of a narrow format; of a wide one, random bits, subnormals and round numbers."""
    if format.width <= 16:
        return range(1 << format.width)
    chance = random.Random(format.width)
    noise = [chance.getrandbits(format.width) for _ in range(400)]
    small = [bits >> chance.randrange(format.width) for bits in noise[:50]]
    round_numbers = [
        chance.randrange(10 ** chance.randrange(1, 19)) * 10.0 ** chance.randrange(-25, 8)
        for _ in range(2000)
    ]
    return [*noise, *small, *map(format.from_float, round_numbers)]


@pytest.mark.parametrize("name", FLOAT_FORMATS)
def test_bit_patterns_print_as_in_mlir_opt(name, reference_spellings):
    format = FLOAT_FORMATS[name]
    patterns = bit_patterns(format)
    assert list(map(format.spell, patterns)) == reference_spellings(map(hex, patterns), name)


@pytest.mark.parametrize("name", FLOAT_FORMATS)
def test_ties_and_overflow_round_as_in_mlir_opt(name, reference_spellings):
    format = FLOAT_FORMATS[name]
    one = format.from_float(1.0)
    numbers = [0.0, *(format.largest * (1 + 2.0**-step) for step in range(26))]
    for run in (range(8), range(one - 2, one + 5)):
        for low, high in pairwise(map(format.to_float, run)):
            tie = (low + high) / 2
            numbers += [low, math.nextafter(tie, 0), tie, math.nextafter(tie, math.inf)]
    numbers = list(filter(math.isfinite, numbers))
    if name != "f8E8M0FNU":
        numbers += [-number for number in numbers]
    expected = reference_spellings([f"{number:.17e}" for number in numbers], name)
    assert [format.spell(format.from_float(number)) for number in numbers] == expected


@pytest.mark.parametrize("name", [name for name, each in FLOAT_FORMATS.items() if each.width <= 64])
def test_finite_values_survive_a_python_float(name):
    format = FLOAT_FORMATS[name]
    finite = list(filter(format.is_finite, bit_patterns(format)))
    assert [format.from_float(format.to_float(bits)) for bits in finite] == finite


@pytest.mark.parametrize(
    ("name", "number", "text"),
    [
        ("f32", 1.5, "1.500000e+00"),
        ("f32", -0.0, "-0.000000e+00"),
        ("f32", 1 / 3, "0.333333343"),
        ("f32", 16777215.0, "0x4B7FFFFF"),
        ("f32", 1e39, "0x7F800000"),
        ("f64", 0.1 + 0.2, "0.30000000000000004"),
        ("bf16", math.nan, "0x7FC0"),
        ("f80", -math.inf, "0xFFFF8000000000000000"),
        ("f8E4M3", 416.0, "0x78"),
        ("f8E4M3FN", 416.0, "4.160000e+02"),
        ("f8E4M3FN", 480.0, "0x7F"),
        ("f8E4M3FNUZ", -0.0, "0.000000e+00"),
        ("f4E2M1FN", math.inf, "6.000000e+00"),
        ("f8E8M0FNU", -2.0, "0xFF"),
    ],
)
def test_spelling(name, number, text):
    format = FLOAT_FORMATS[name]
    assert format.spell(format.from_float(number)) == text


@pytest.mark.parametrize(
    ("name", "bits", "is_zero", "is_finite"),
    [
        ("f16", 0x8000, True, True),
        ("f16", 0x7C00, False, False),
        ("f8E5M2FNUZ", 0x80, False, False),
        ("f8E8M0FNU", 0, False, True),
        ("f80", 1 << 79, True, True),
        ("f80", 1 << 64, False, False),
    ],
)
def test_zero_and_finite_patterns(name, bits, is_zero, is_finite):
    format = FLOAT_FORMATS[name]
    assert (format.is_zero(bits), format.is_finite(bits)) == (is_zero, is_finite)


def test_largest_is_capped_at_what_python_holds():
    assert FLOAT_FORMATS["f16"].largest == 65504
    assert FLOAT_FORMATS["f128"].largest == sys.float_info.max
