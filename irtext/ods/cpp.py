"""Takes snippets of C++ apart as text, so that tables of patterns can recognise them."""

from __future__ import annotations

import re
from functools import lru_cache

NAME = r"(?:::)?\w+(?:::\w+)*"
MLIR = r"(?:::)?(?:mlir::)?"
"""What may stand before one of MLIR's own names."""

_noise = re.compile(r'("(?:[^"\\]|\\.)*")|/\*.*?\*/|\s+|(?<![\w:])(?:::)?(?:llvm|std)::', re.DOTALL)
_cast = re.compile(rf"(?<![\w:.]){MLIR}(?:static_)?cast<{NAME}>(?=\()|\.cast<{NAME}>\(\)")
_INTEGER = re.compile(r"(-?(?:0[xX][0-9a-fA-F]{1,32}|0|[1-9][0-9]{0,38}))[uUlL]*")


def qualified(*parts: str) -> str:
    return "::".join(filter(None, parts))


@lru_cache(4096)
def compact(code: str) -> str:
    """Without spaces, comments, casts and the namespaces of the standard libraries."""
    code = _noise.sub(lambda found: found[1] or "", code)
    while cast := _cast.search(code):
        rest = code[cast.end() :]
        if not cast[0].startswith("."):
            end = _closing(rest)
            rest = rest[1:end] + rest[end + 1 :]
        code = code[: cast.start()] + rest
    return unwrapped(code)


def unwrapped(code: str) -> str:
    while code.startswith("(") and _closing(code) == len(code) - 1:
        code = code[1:-1]
    return code


def _closing(code: str) -> int:
    """Where the bracket that the code starts with is closed."""
    depth = 0
    for position, character in enumerate(code):
        depth += (character in "([{") - (character in ")]}")
        if not depth:
            return position
    return len(code)


def split(code: str, separator: str) -> list[str]:
    """Split where the separator stands outside all brackets."""
    parts: list[str] = []
    depth = 0
    for piece in code.split(separator) if code else ():
        parts.append(parts.pop() + separator + piece if depth else piece)
        depth += sum(map(piece.count, "([{")) - sum(map(piece.count, ")]}"))
    return parts


def integer(code: str) -> int | None:
    found = _INTEGER.fullmatch(code)
    return int(found[1], 0) if found else None


def builtin_class(name: str) -> str | None:
    """The last part of a name that may be of MLIR's own namespace."""
    found = re.fullmatch(rf"{MLIR}(\w+)", name)
    return found[1] if found else None


def getters(chain: str) -> list[str] | None:
    """`["elementType", "width"]` for `$_self.getElementType().getWidth()`."""
    if not re.fullmatch(r"\$_self(?:\.\w+\(\))*", chain):
        return None
    names = [re.sub("^get(?=[A-Z])", "", name) for name in re.findall(r"\.(\w+)", chain)]
    return [name[0].lower() + name[1:] for name in names]
