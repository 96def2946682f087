"""Decimal digits of a binary float, as LLVM chooses them.

LLVM cuts the exact expansion short before it rounds, so its last digit is not always the nearest.
"""

from __future__ import annotations

SHORT_DIGITS = 6
_MAX_PADDING = 3


def full_digit_count(precision: int) -> int:
    """How many digits always tell two floats with that many significand bits apart."""
    return 2 + precision * 59 // 196


def bits_kept(count: int) -> int:
    """How many bits of the exact expansion LLVM keeps when it wants `count` digits."""
    return (count * 196 + 58) // 59


def exact_decimal(significand: int, exponent: int) -> tuple[int, int]:
    """`(n, p)` such that `n * 10**p` is `significand * 2**exponent`, which is not zero."""
    zeros = (significand & -significand).bit_length() - 1
    significand >>= zeros
    exponent += zeros
    return (significand << exponent, 0) if exponent >= 0 else (significand * 5**-exponent, exponent)


def rounded_digits(number: int, power: int, count: int) -> tuple[str, int]:
    """`number * 10**power` as at most `count` digits, and the power of ten of the last one."""
    dropped = max(number.bit_length() - bits_kept(count), 0) * 59 // 196
    digits = str(number // 10**dropped)
    power += dropped
    if len(digits) > count:
        power += len(digits) - count
        digits = str(int(digits[:count]) + (digits[count] >= "5"))
    significant = digits.rstrip("0")
    return significant, power + len(digits) - len(significant)


def short_form(digits: str, power: int) -> str:
    """`1.500000e+00`."""
    return f"{digits[0]}.{digits[1:]:0<{SHORT_DIGITS}}e{power + len(digits) - 1:+03}"


def full_form(digits: str, power: int, count: int) -> str | None:
    """`0.333333343` or `1.00000012E-7`. None for a whole number, which would lack its point."""
    whole = power + len(digits)
    if power >= 0:
        if power <= _MAX_PADDING and whole <= count:
            return None
    elif whole > 0:
        return f"{digits[:whole]}.{digits[whole:]}"
    elif whole > -_MAX_PADDING:
        return f"0.{'0' * -whole}{digits}"
    return f"{digits[0]}.{digits[1:] or '0'}E{whole - 1:+}"
