"""Checks data layouts: a string such as "e-m:e-i64:64-S128", and the entries of `dlti`."""

from __future__ import annotations

import re

from irtext.core.values.elements import DenseElementsAttr
from irtext.core.values.nodes import Attribute, Type
from irtext.core.values.types import i64

_FORMS = {
    "ni": (r"ni(:0*[1-9]\d*)+", "ni:<address space>[:<address space>]..."),
    "e": ("e", "e"),
    "E": ("E", "E"),
    "s": ("s.*", "s"),
    "m": ("m:[elomxwa]", "m:<mangling>"),
    "n": (r"n(?P<size>\d+)(:0*[1-9]\d*)*", "n<size>[:<size>]..."),
    "S": (r"S(?P<abi>\d+)", "S<size>"),
    "F": (r"F[in](?P<abi>\d+)", "F<i or n><abi>"),
    "a": (r"a0*:(0+|(?P<abi>\d+))(:(?P<preferred>\d+))?", "a:<abi>[:<pref>]"),
    "p": (
        r"p[ue]*(?P<space>\d*)(\([^:]+\))?:(?P<size>\d+):(?P<abi>\d+)"
        r"(:(?P<preferred>\d+)(:(?P<index>\d+))?)?",
        "p[<n>]:<size>:<abi>[:<pref>[:<idx>]]",
    ),
    **{key: (rf"{key}(?P<space>\d+)", f"{key}<address space>") for key in "PAG"},
    **{
        key: (
            rf"{key}(?P<size>\d+):(?P<abi>\d+)(:(?P<preferred>\d+))?",
            f"{key}<size>:<abi>[:<pref>]",
        )
        for key in "ifv"
    },
}
_NAMED_SPACE = re.compile(r"p\w*\(([^:]+)\):")
_LONGEST_NUMBER = 20


def fault_in_data_layout(layout: str) -> str | None:
    entries = layout.split("-") if layout else []
    return next(filter(None, map(_fault_in, entries)), None) or _fault_in_names(entries)


def _fault_in_names(entries: list[str]) -> str | None:
    """A pointer's entry may name its address space, as in "p3(shared):32:32"."""
    seen = set()
    for found in filter(None, map(_NAMED_SPACE.match, entries)):
        if found[1] in ("P", "G", "A"):
            return "Cannot use predefined address space names P/G/A in data layout"
        if found[1] in seen:
            return f"address space name `{found[1]}` already used"
        seen.add(found[1])
    return None


def _fault_in(entry: str) -> str | None:
    if not entry:
        return "empty specification is not allowed"
    key = "ni" if entry.startswith("ni") else entry[0]
    if key not in _FORMS:
        return f"unknown specifier '{key}'"
    pattern, form = _FORMS[key]
    found = re.fullmatch(pattern, entry, re.ASCII)
    if not found:
        return f'malformed specification, must be of the form "{form}"'
    groups = found.groupdict().items()
    numbers = {name: int(text.lstrip("0")[:_LONGEST_NUMBER] or 0) for name, text in groups if text}
    if entry.startswith(("pu", "pe")) and not numbers.get("space"):
        return "address space 0 cannot be unstable or have external state"
    return _fault_in_numbers(key, numbers)


def _fault_in_numbers(key: str, numbers: dict[str, int]) -> str | None:
    for name, number in numbers.items():
        if name in ("abi", "preferred"):
            if not 8 <= number < 2**16 or number.bit_count() != 1:
                return f"{name} alignment must be a power of two times the byte width"
        elif number >= 2**24 or (number == 0 and name != "space"):
            return f"{name} must be a {'' if name == 'space' else 'non-zero '}24-bit integer"
    if key == "i" and numbers["size"] == 8 and numbers["abi"] != 8:
        return "i8 must be 8-bit aligned"
    if numbers.get("preferred", 2**16) < numbers.get("abi", 0):
        return "preferred alignment cannot be less than the ABI alignment"
    if numbers.get("index", 0) > numbers.get("size", 0):
        return "index size cannot be larger than the pointer size"
    return None


def fault_in_entry(key: Type, value: Attribute, *, abi_position: int) -> str | None:
    """An entry's ABI alignment is followed by a preferred one. Its last number is optional."""
    counts = (3, 4) if abi_position else (1, 2)
    if not isinstance(value, DenseElementsAttr) or value.type.element_count not in counts:
        return (
            f"expected layout attribute for '{key}' to be a dense integer elements attribute "
            f"with {counts[0]} or {counts[1]} elements"
        )
    if value.type.element_type is not i64:
        return f"expected i64 parameters for '{key}'"
    alignments = [each % 2**64 for each in value.values[abi_position : abi_position + 2]]
    if alignments[0] > alignments[-1]:
        return "preferred alignment is expected to be at least as large as ABI alignment"
    return None
