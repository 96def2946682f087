"""Tells a slip in the name of a known dialect from the name of another."""

from functools import lru_cache
from itertools import zip_longest

from irtext.core.context.registry import dialect_names, find_op
from irtext.core.dialect_names import FRAMEWORK_DIALECTS, REFERENCE_DIALECTS

_LONG_ENOUGH = 5
"""Shorter names, such as `npu` and `gpu`, are often one letter apart by design."""


def op_meant_by(name: str) -> str | None:
    """`arith.addf` for `artih.addf`."""
    dialect, dot, rest = name.partition(".")
    meant = dialect_meant_by(dialect, rest) if dot else None
    return meant and f"{meant}.{rest}"


def dialect_meant_by(name: str, op: str | None = None) -> str | None:
    """The known dialect that is one slip away. A short one must also have an op named `op`."""
    known = frozenset(dialect_names()) | REFERENCE_DIALECTS | FRAMEWORK_DIALECTS
    for near in _one_slip_from(name, known):
        starts_alike = near[0] == name[0].lower() or sorted(near) == sorted(name)
        if len(near) >= _LONG_ENOUGH and len(name) >= _LONG_ENOUGH:
            if starts_alike or (op and find_op(f"{near}.{op}")):
                return near
        elif starts_alike and op and find_op(f"{near}.{op}"):
            return near
    return None


@lru_cache(maxsize=256)
def _one_slip_from(name: str, known: frozenset[str]) -> list[str]:
    if not name or name in known:
        return []
    return [each for each in sorted(known) if is_one_slip_apart(name.lower(), each)]


def is_one_slip_apart(a: str, b: str) -> bool:
    """A letter more, fewer or other, or two in the wrong order."""
    shared = next((at for at, (x, y) in enumerate(zip_longest(a, b)) if x != y), len(a))
    a, b = a[shared:], b[shared:]
    return a[1:] in (b, b[1:]) or a == b[1:] or (a[:2] == b[:2][::-1] and a[2:] == b[2:])
