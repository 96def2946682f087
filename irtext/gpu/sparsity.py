"""Which hardware multiplies n:m sparse matrices. MLIR's verifiers do not check this."""

from __future__ import annotations

import re
from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple

from attrs import frozen

from irtext.core.values.nodes import Type
from irtext.diagnostics import Error
from irtext.dtype import DataType
from irtext.gpu.targets import Target, as_target, get_sm_version


@frozen
class SparsityVerdict:
    """Whether the hardware takes a matrix (`supported`, also its truth value), and why.

    `supported` is None if that is not known, as for a chip that is newer than irtext.
    """

    supported: bool | None
    reason: str

    def __bool__(self) -> bool:
        return bool(self.supported)


class _Chips(NamedTuple):
    description: str
    include: Callable[[Target], bool]


class _Mode(NamedTuple):
    """One row of a vendor's table: these elements, in this pattern, on these chips."""

    elements: str
    chips: _Chips
    pattern: tuple[int, int] = (2, 4)
    remark: str = ""
    unconfirmed: str = ""
    """Chips that may have the mode too."""


def _from_sm(version: int) -> _Chips:
    return _Chips(f"sm_{version} or later", lambda target: get_sm_version(target) >= version)


def _chip(target: Target) -> str:
    chip = target.arch.partition(":")[0]  # AMD puts features after colons
    return f"sm_{chip}" if target.kind == "cuda" and chip[:1].isdigit() else chip


def _just(names: str) -> _Chips:
    *others, last = chips = names.split()
    description = f"{', '.join(others)} or {last}" if others else last
    return _Chips(description, lambda target: _chip(target) in chips)


_IN_PAIRS = ", if the non-zeros come in aligned pairs, which the encoding does not promise"
_RDNA4 = "gfx1200 gfx1201 gfx12-generic"
_MODES = {
    "cuda": (
        _Mode("float16 bfloat16 int8 uint8", _from_sm(80)),
        _Mode("float8_e4m3fn float8_e5m2", _from_sm(89)),
        _Mode("tfloat32", _from_sm(80), (1, 2)),
        _Mode("float32", _from_sm(80), (1, 2), ", run as tfloat32 with its lower precision"),
        _Mode("int4 uint4", _from_sm(80), (4, 8), _IN_PAIRS),
        _Mode(
            "float6_e2m3fn float6_e3m2fn float4_e2m1fn",
            _just("sm_100a sm_100f sm_101a sm_103a sm_110a sm_120a sm_120f sm_121a sm_121f"),
            unconfirmed="sm_101f sm_103f sm_110f",
        ),
        _Mode(
            "float4_e2m1fn",
            _just("sm_100a sm_101a sm_103a sm_120a sm_121a"),
            (4, 8),
            _IN_PAIRS,
            unconfirmed="sm_110a",
        ),
    ),
    "rocm": (
        _Mode("float16 bfloat16 int8", _just(f"gfx942 gfx950 gfx9-4-generic {_RDNA4}")),
        _Mode("uint8", _just(_RDNA4)),
        _Mode("float8_e4m3fnuz float8_e5m2fnuz", _just("gfx942")),
        _Mode("float8_e4m3fn float8_e5m2", _just(f"gfx950 {_RDNA4}")),
    ),
}
# The chips for which the table is whole, so that what it lacks is a "no". For gfx12xx it is not.
_is_charted = re.compile(
    r"sm_([1-8][0-9]|90|10[013]|110|12[01])[af]?|gfx([6-8]..|90.|942|950|10..|11[05].)"
    r"|gfx(9|9-4|10-[13]|11)-generic"
).fullmatch


def check_structured_sparsity(
    target: Target | str, element: DataType | Type | str, n: int = 2, m: int = 4
) -> SparsityVerdict:
    """Whether the target's matrix units take a left matrix with at most `n` non-zeros in each `m`.

    `element` is a data type, its name, or an MLIR type.
    """
    if not 0 < n <= m:
        raise Error(f"{n}:{m} is no sparsity pattern", hint="n is 1 to m")
    target, name = as_target(target), _name_of(element)
    if target.kind not in _MODES:
        return SparsityVerdict(False, f"{target} has no n:m sparse matrix instructions")
    modes = [mode for mode in _MODES[target.kind] if name in mode.elements.split()]
    verdict, chip = _look_up(target, modes, name, n, m), _chip(target)
    is_unconfirmed = any(
        chip in each.unconfirmed.split() for each in modes if each.pattern == (n, m)
    )
    if not verdict and (is_unconfirmed or (chip and not _is_charted(chip))):
        return SparsityVerdict(None, f"it is not known whether {target} takes {n}:{m} {name}")
    return verdict


def _look_up(target: Target, modes: list[_Mode], name: str, n: int, m: int) -> SparsityVerdict:
    if not modes:
        return SparsityVerdict(False, f"{target} has no n:m sparse instructions for {name}")
    mode = next((each for each in modes if each.pattern == (n, m)), modes[0])
    wanted = "{}:{}".format(*mode.pattern)
    if not mode.chips.include(target):
        reason = f"{wanted} {name} needs {mode.chips.description}"
        return SparsityVerdict(False, f"{reason}, not {target}" if target.arch else reason)
    if mode.pattern == (n, m):
        return SparsityVerdict(
            True, f"{target} takes {wanted} {name} as the left matrix{mode.remark}"
        )
    reason = f"{target} takes {name} as {wanted}, not {n}:{m}"
    if mode.remark != _IN_PAIRS and _implies((n, m), mode.pattern):
        reason += f"; the same data would fit a {wanted} encoding"
    return SparsityVerdict(False, reason)


def _name_of(element: DataType | Type | str) -> str:
    if not isinstance(element, Type):
        return str(DataType(element))
    with suppress(Error):
        return str(DataType.from_mlir(element))
    return str(element)


def _implies(pattern: tuple[int, int], other: tuple[int, int]) -> bool:
    """Whether all data in one pattern is in the other too."""
    (n, m), (other_n, other_m) = pattern, other
    if m % other_m == 0:
        return n <= other_n
    return other_m % m == 0 and n * (other_m // m) <= other_n
