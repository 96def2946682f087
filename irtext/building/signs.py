"""Which number a signless integer stands for: in `i8`, -56 and 200 are the same bits."""

from __future__ import annotations

import re
from collections.abc import Iterable
from fnmatch import fnmatchcase
from typing import Any, TypeGuard

from irtext.core.tree.operations import Operation
from irtext.core.values.nodes import Type
from irtext.core.values.types import IndexType, IntegerType
from irtext.diagnostics import Error, Source
from irtext.syntax.tokens import tokens_of

_TAKE_BITS = """
    arith.addi arith.subi arith.muli arith.andi arith.ori arith.xori arith.shli arith.shrui
    arith.trunci llvm.add llvm.sub llvm.mul llvm.shl llvm.lshr llvm.trunc math.ct* *.and *.or *.xor
    *.bitwise_* *.bitcast* *.select *.*store *.insert* *.fill *.broadcast *.splat *.from_elements
    *.yield *.return *.call cf.*
"""
_TAKE_UNSIGNED = """
    arith.*ui arith.*ui_extended arith.uitofp llvm.udiv llvm.urem llvm.zext llvm.uitofp llvm.intr.u*
"""
_integer_at = re.compile(r"(?<![\w.%#$@])-?(?:0x[0-9a-fA-F]{1,99}|[0-9]{1,99})(?![\w.])").match


def has_no_sign(type_: Type | None) -> TypeGuard[IntegerType | IndexType]:
    """Whether it is a signless integer type. `i1` is a truth value, and does not count."""
    is_signless = isinstance(type_, IntegerType) and type_.is_signless and type_.width > 1
    return is_signless or isinstance(type_, IndexType)


def check_operand(name: str, predicate: str, numbers: Iterable[Any], type_: Type | None) -> None:
    """Refuse a number that this op would read as another. An op reads signed ones by default."""
    if not has_no_sign(type_):
        return
    size = 1 << type_.width
    doubtful = [each for each in numbers if not 0 <= each < size // 2]
    if not doubtful or predicate in ("eq", "ne") or _is_among(name, _TAKE_BITS):
        return
    is_unsigned = predicate.startswith("u") or _is_among(name, _TAKE_UNSIGNED)
    for number in doubtful:
        if (number < 0) == is_unsigned:
            read = number + size if is_unsigned else number - size
            hint = f"use a wider type, or write {read} if you mean those bits"
            raise Error(f"'{name}' would read {number} as {read} in '{type_}'", hint=hint)


def _is_among(name: str, patterns: str) -> bool:
    return any(fnmatchcase(name, pattern) for pattern in patterns.split())


def written_integers(op: Operation) -> set[int]:
    """The integer literals on the op's line of text, and in lists that run on from there."""
    found: set[int] = set()
    tokens, end = tokens_of(op.source or Source("")), op.offset
    text, number_end = tokens.text, 0
    for token in tokens.between(op.offset, len(text)):
        start = token.start()
        if text.find("\n", end, start) >= 0:
            break
        if start >= number_end and (number := _integer_at(text, start)):
            found.add(int(number[0], 16 if "x" in number[0] else 10))
            number_end = number.end()
        end = max(end, (token[1] == "[" and tokens.end_of_brackets(start)) or token.end(1))
    return found
