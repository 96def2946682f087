"""Puts a new spelling of a type together from spellings that the grammar has read before."""

from __future__ import annotations

import re
from collections.abc import Mapping

from irtext.core.values.memref import MemRefType
from irtext.core.values.nodes import Attribute, Node, Type
from irtext.core.values.types import FunctionType, TensorType
from irtext.diagnostics import Error
from irtext.syntax.memo import Memo

_shaped = re.compile(
    r"(tensor|memref)<((?:[0-9]{1,18}+x|\?x)*+)([a-z]\w*+)(?:, (#\w++))?>", re.ASCII
).fullmatch


def compose_type(spelling: str, known: Memo[Type], aliases: Mapping[str, Node]) -> Type | None:
    """None leaves it to the grammar, which alone reports faults."""
    try:
        if spelling[0] == "(":
            return _function(spelling, known, aliases)
        return _tensor_or_memref(spelling, known, aliases)
    except Error:
        return None


def _tensor_or_memref(spelling: str, known: Memo[Type], aliases: Mapping[str, Node]) -> Type | None:
    found = _shaped(spelling)
    if not found:
        return None
    keyword, sizes, word, alias = found.groups()
    element = known.lasting.get(word)
    if element is None:
        return None
    shape = (*[None if size == "?" else int(size) for size in sizes.split("x")[:-1]],)
    if not alias:
        return TensorType(shape, element) if keyword == "tensor" else MemRefType(shape, element)
    encoding = aliases.get(alias)
    if keyword == "tensor" and isinstance(encoding, Attribute):
        return TensorType(shape, element, encoding)
    return None


def _function(spelling: str, known: Memo[Type], aliases: Mapping[str, Node]) -> Type | None:
    inputs, _, results = spelling[1:].partition(") -> ")
    sides = []
    for side in (inputs, results[1:-1] if results[0] == "(" else results):
        types = []
        for piece in side.split(", ") if side else ():
            type_ = known.lasting.get(piece) or known.local.get(piece)
            if type_ is None:
                type_ = _tensor_or_memref(piece, known, aliases)
                if type_ is None:
                    return None
                known.add(piece, type_)
            types.append(type_)
        sides.append(tuple(types))
    return FunctionType(*sides)
