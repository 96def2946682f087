"""The names of data types: ours, other libraries', and what a wrong one may have meant."""

from __future__ import annotations

import re
from functools import lru_cache

from irtext.diagnostics import Error
from irtext.dtype.kinds import KINDS, MAX_LANES, VOID, TypeCode, checked

NAMES = {kind.name: (kind.code, kind.bits) for kind in KINDS.values()}
_OTHER_NAMES = {
    "int": "int32",
    "uint": "uint32",
    "float": "float32",
    "bfloat": "bfloat16",
    "handle": "handle64",
    "bool8": "bool",
    "e5m2_float8": "float8_e5m2",
    "e4m3_float8": "float8_e4m3fn",
}
# What other libraries call these types. They disagree on `long` and `byte`.
_FOREIGN_NAMES = {
    "half": "float16",
    "single": "float32",
    "double": "float64",
    "short": "int16",
    "boolean": "bool",
    "tf32": "tfloat32",
    **{f"fp{bits}": f"float{bits}" for bits in (16, 32, 64)},
}
_SHORT_PREFIXES = {"i": "int", "u": "uint", "f": "float", "fp": "float", "bf": "bfloat"}
_NUMBER = "[1-9][0-9]{0,4}"

# What NumPy and ml_dtypes call these types is what we call them.
_NOT_IN_NUMPY = ("float80", "float128", "tfloat32")
_NUMPY_INTEGER_WIDTHS = (1, 2, 4, 8, 16, 32, 64)


@lru_cache(maxsize=1024)
def parse_name(name: str) -> tuple[TypeCode, int, int]:
    if name in ("void", ""):
        return VOID
    base, lanes = name, 1
    # PyTorch writes `float4_e2m1fn_x2`.
    if suffix := re.search(rf"(?:(?<=4_e2m1fn)_)?(?<!comple)x(vscalex)?({_NUMBER})\Z", name):
        base, lanes = name[: suffix.start()], int(suffix[2]) * (-1 if suffix[1] else 1)
    written = base
    if short := re.match(r"(?:i|u|f|bf)(?=[1-9])|fp(?=[468]_)", base):
        base = _SHORT_PREFIXES[short[0]] + base[short.end() :]
    base = _OTHER_NAMES.get(base, base)
    if base in NAMES:
        return checked(*NAMES[base], lanes)
    if sized := re.fullmatch(rf"(int|uint|handle)({_NUMBER})", base):
        return checked(TypeCode[sized[1].upper()], int(sized[2]), lanes)
    shown = name if len(name) <= 60 else name[:60] + "..."
    raise Error(f"unknown data type '{shown}'", hint=_hint_for(written[:60], name[len(written) :]))


def _hint_for(base: str, lanes: str) -> str:
    if base.startswith("custom["):
        return "custom types need a registry of codes, and irtext has none"
    if re.search(r"(?:[0-9]|bool|handle|fn|uz|nu)x(vscale)?x?[0-9]*\Z", base):
        return f"a vector ends in xN or xvscalexN, where N is 1 to {MAX_LANES}"
    meant = _name_meant(
        re.sub(r"^(torch|numpy|np|jax\.numpy|jnp|ml_dtypes|tf)\.", "", base.lower())
    )
    return f"did you mean {meant}{lanes}?" if meant else "names look like int8, bool or float32x4"


def _name_meant(word: str) -> str | None:
    """A slip keeps the first letter and the numbers, and is near to one name only."""
    from difflib import get_close_matches

    names = {*NAMES, *numpy_names(), "handle", "void"}
    if word in names or word in _FOREIGN_NAMES:
        return _FOREIGN_NAMES.get(word, word)
    outline = re.compile(r"^.|[0-9]+").findall
    alike = [name for name in names if outline(name) == outline(word)]
    exact = [name for name in alike if name.replace("_", "") == word.replace("_", "")]
    close = exact or get_close_matches(word, alike, cutoff=0.8)
    return close[0] if len(close) == 1 else None


@lru_cache(maxsize=1)
def numpy_names() -> frozenset[str]:
    integers = (f"{sign}int{bits}" for sign in ("", "u") for bits in _NUMPY_INTEGER_WIDTHS)
    return frozenset((*NAMES, *integers)).difference(_NOT_IN_NUMPY)
