"""The bit layout of each float type, and conversion between bits, numbers and text."""

from __future__ import annotations

import sys
from collections.abc import Sequence
from enum import Enum, auto
from math import copysign, frexp, inf, isfinite, isnan, ldexp, nan
from struct import Struct

from irtext.core.values.float_digits import (
    SHORT_DIGITS,
    exact_decimal,
    full_digit_count,
    full_form,
    rounded_digits,
    short_form,
)


class Specials(Enum):
    """Which bit patterns of a format are not finite numbers."""

    IEEE = auto()
    NAN_IS_ALL_ONES = auto()
    NAN_IS_NEGATIVE_ZERO = auto()
    NONE = auto()


class FloatFormat:
    """A sign, an exponent and a fraction. `precision` counts the implied leading bit too.

    A "magnitude" is a pattern without its sign. Magnitudes are ordered as their values are.
    """

    def __init__(
        self,
        exponent_bits: int,
        fraction_bits: int,
        specials: Specials = Specials.IEEE,
        bias: int | None = None,
    ) -> None:
        self.width = 1 + exponent_bits + fraction_bits
        self.precision = fraction_bits + 1
        self.specials = specials
        self._fraction_bits = fraction_bits
        self._sign = 1 << (exponent_bits + fraction_bits)
        bias = (1 << (exponent_bits - 1)) - 1 if bias is None else bias
        self._least_exponent = 1 - bias - fraction_bits
        reserved = {Specials.IEEE: 1 << fraction_bits, Specials.NAN_IS_ALL_ONES: 1}
        self._largest_magnitude = self._sign - 1 - reserved.get(specials, 0)

    @property
    def largest(self) -> float:
        """The largest finite value, or Python's own if that is less."""
        return min(self._value(self._largest_magnitude), sys.float_info.max)

    def is_zero(self, bits: int) -> bool:
        """Whether this is a zero of either sign."""
        return not bits & ~self._sign and self.is_finite(bits)

    def is_finite(self, bits: int) -> bool:
        """Whether this is neither an infinity nor a NaN."""
        if self.specials is Specials.NAN_IS_NEGATIVE_ZERO:
            return bits != self._sign
        return bits & ~self._sign <= self._largest_magnitude

    def holds(self, values: Sequence[float]) -> bool:
        """Whether all of these numbers, none of them NaN, neither overflow nor saturate here."""
        if self.specials is Specials.NONE:
            size = max(-min(values), max(values))
            return isfinite(size) and self._rounded(size) <= self._largest_magnitude
        return all(self.is_finite(self.from_float(end(values))) for end in (min, max))

    def overflows(self, value: float) -> bool:
        """Whether this is a finite number that rounds to beyond the largest value."""
        return isfinite(value) and self._rounded(abs(value)) > self._largest_magnitude

    def from_float(self, value: float) -> int:
        """The nearest value, ties to even. Overflow gives infinity, else NaN, else the largest."""
        sign = self._sign if copysign(1.0, value) < 0 else 0
        magnitude = self._sign
        if isfinite(value):
            magnitude = self._rounded(abs(value))
        if self.specials is Specials.NAN_IS_NEGATIVE_ZERO:
            if magnitude > self._largest_magnitude:
                return self._sign
            return sign | magnitude if magnitude else 0
        if magnitude > self._largest_magnitude:
            magnitude = self._largest_magnitude + (self.specials is not Specials.NONE)
            if isnan(value) and self.specials is Specials.IEEE:
                magnitude |= 1 << (self._fraction_bits - 1)
        return sign | magnitude

    def to_float(self, bits: int) -> float:
        """The nearest Python float."""
        magnitude = bits & ~self._sign
        if self.is_finite(bits):
            value = self._value(magnitude)
        elif self.specials is Specials.IEEE and magnitude == self._largest_magnitude + 1:
            value = inf
        else:
            value = nan
        return -value if bits & self._sign else value

    def spell(self, bits: int) -> str:
        """Six digits if they give these bits back, else all that are needed, else hexadecimal."""
        digits = self._decimal(bits & ~self._sign) if self.is_finite(bits) else None
        if digits is None:
            return f"0x{bits:X}"
        return f"-{digits}" if bits & self._sign else digits

    def _decimal(self, magnitude: int) -> str | None:
        significand, exponent = self._split(magnitude)
        if not significand:
            return "0.000000e+00"
        number, scale = exact_decimal(significand, exponent)
        digits, power = rounded_digits(number, scale, SHORT_DIGITS)
        if self._nearest(int(digits) * 10 ** max(power, 0), 10 ** max(-power, 0)) == magnitude:
            return short_form(digits, power)
        count = full_digit_count(self.precision)
        return full_form(*rounded_digits(number, scale, count), count)

    def _split(self, magnitude: int) -> tuple[int, int]:
        """The significand, and the power of two that scales it."""
        steps = max((magnitude >> self._fraction_bits) - 1, 0)
        return magnitude - (steps << self._fraction_bits), self._least_exponent + steps

    def _join(self, significand: int, exponent: int) -> int:
        return significand + ((exponent - self._least_exponent) << self._fraction_bits)

    def _value(self, magnitude: int) -> float:
        try:
            return ldexp(*self._split(magnitude))
        except OverflowError:
            return inf

    def _rounded(self, value: float) -> int:
        """The magnitude nearest to a float, as if the exponent had no upper limit."""
        if not value:
            return 0
        exponent = max(frexp(value)[1] - self.precision, self._least_exponent)
        return self._join(round(ldexp(value, -exponent)), exponent)

    def _nearest(self, numerator: int, denominator: int) -> int:
        """Like `_rounded`, for a fraction."""
        if not numerator:
            return 0
        top = numerator.bit_length() - denominator.bit_length()
        top -= numerator << max(-top, 0) < denominator << max(top, 0)
        exponent = max(top - self._fraction_bits, self._least_exponent)
        denominator <<= max(exponent, 0)
        significand, rest = divmod(numerator << max(-exponent, 0), denominator)
        significand += 2 * rest + (significand & 1) > denominator
        return self._join(significand, exponent)


class NativeFormat(FloatFormat):
    """A format that the `struct` module converts, under the letter `code`."""

    def __init__(self, exponent_bits: int, fraction_bits: int, code: str) -> None:
        super().__init__(exponent_bits, fraction_bits)
        self.code = code
        self._struct = Struct(f"<{code}")

    def from_float(self, value: float) -> int:
        try:
            return int.from_bytes(self._struct.pack(value), "little")
        except OverflowError:
            return super().from_float(value)

    def to_float(self, bits: int) -> float:
        value: float = self._struct.unpack(bits.to_bytes(self._struct.size, "little"))[0]
        return value


class _PowerOfTwoFormat(FloatFormat):
    """An exponent alone: no sign, no fraction and no zero."""

    def __init__(self, exponent_bits: int) -> None:
        super().__init__(exponent_bits, 0, Specials.NAN_IS_ALL_ONES)
        self.width = exponent_bits
        self._least_exponent -= 1

    def is_zero(self, bits: int) -> bool:
        return False

    def from_float(self, value: float) -> int:
        return super().from_float(nan if value < 0 else abs(value))

    def _split(self, magnitude: int) -> tuple[int, int]:
        return 1, self._least_exponent + magnitude

    def _join(self, significand: int, exponent: int) -> int:
        return max(super()._join(significand, exponent) - 1, 0)


class _ExtendedFormat(FloatFormat):
    """x87's format, which stores the leading bit. The base class works without that bit."""

    def __init__(self) -> None:
        self._implied = FloatFormat(15, 63)
        super().__init__(15, 63)
        self.width += 1

    def _without_leading_bit(self, bits: int) -> int:
        head, leading, fraction = bits >> 64, bits >> 63 & 1, bits & (2**63 - 1)
        if head & 0x7FFF and not leading:
            return (head | 0x7FFF) << 63 | fraction | 1  # x87 takes this for a NaN
        return (head if head & 0x7FFF else head | leading) << 63 | fraction

    def is_zero(self, bits: int) -> bool:
        return self._implied.is_zero(self._without_leading_bit(bits))

    def is_finite(self, bits: int) -> bool:
        return self._implied.is_finite(self._without_leading_bit(bits))

    def from_float(self, value: float) -> int:
        head, fraction = divmod(self._implied.from_float(value), 2**63)
        return head << 64 | bool(head & 0x7FFF) << 63 | fraction

    def to_float(self, bits: int) -> float:
        return self._implied.to_float(self._without_leading_bit(bits))

    def spell(self, bits: int) -> str:
        if not self.is_finite(bits):
            return f"0x{bits | 0x7FFF << 64:X}"
        text = self._implied.spell(self._without_leading_bit(bits))
        return f"0x{bits:X}" if text.startswith("0x") else text


FLOAT_FORMATS: dict[str, FloatFormat] = {
    "f4E2M1FN": FloatFormat(2, 1, Specials.NONE),
    "f6E2M3FN": FloatFormat(2, 3, Specials.NONE),
    "f6E3M2FN": FloatFormat(3, 2, Specials.NONE),
    "f8E3M4": FloatFormat(3, 4),
    "f8E4M3": FloatFormat(4, 3),
    "f8E4M3FN": FloatFormat(4, 3, Specials.NAN_IS_ALL_ONES),
    "f8E4M3FNUZ": FloatFormat(4, 3, Specials.NAN_IS_NEGATIVE_ZERO, bias=8),
    "f8E4M3B11FNUZ": FloatFormat(4, 3, Specials.NAN_IS_NEGATIVE_ZERO, bias=11),
    "f8E5M2": FloatFormat(5, 2),
    "f8E5M2FNUZ": FloatFormat(5, 2, Specials.NAN_IS_NEGATIVE_ZERO, bias=16),
    "f8E8M0FNU": _PowerOfTwoFormat(8),
    "bf16": FloatFormat(8, 7),
    "f16": NativeFormat(5, 10, "e"),
    "tf32": FloatFormat(8, 10),
    "f32": NativeFormat(8, 23, "f"),
    "f64": NativeFormat(11, 52, "d"),
    "f80": _ExtendedFormat(),
    "f128": FloatFormat(15, 112),
}
