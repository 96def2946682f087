"""The texts from which fuzzing starts."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from irtext.core.context.registry import dialect_names
from irtext.dtype import DataType
from scoring.corpus import read_chunks

_LONGEST_SEED = 2500
_FUNCTION = re.compile(r"^( *)func\.func .*\n(?:(?:\1[ ^].*)?\n)*\1\}$", re.MULTILINE)
_ALIAS = re.compile(r"^([#!]\w+) *=.*\n(?:[ }].*\n)*", re.MULTILINE)
_CUSTOM_OP = re.compile(r"(?:^ *|= )([a-z_]\w*)\.[a-z]", re.MULTILINE)

_EXPRESSIONS = """
(x: int8, y: uint8) -> (x + 1) * y / 2 % 3 - -x << 1 >> y & ~x ^ 5 | 6
(x: float16, y: float64) -> x < 0.5 || !(y >= 1e10) && x != nan ? -inf : x == y ? 1.0 : -0.0
(n: int64, A: tensor<float32, [?, n], [1, 0]>) -> A[n, 0] + guarded_read(A, [1, n])
(A: tensor<int8, [4, 4]>, i: int32) -> write(A, [i, 0], int8(1))[1:3, i]
(A: tensor<bool, [4]>, i: int32) -> guarded_write(A, [i], true)[:i]
(p: ptr<int8>, q: tensor_ptr<float32, [2]>) -> deref(p) + cast(int8, deref(address(q[0])))
(f: func(int32, string) -> float32, a: array<int32, 4>) -> f(ref(a[1]), "te\\22xt")
(x: int32) -> let y: int32 = x * x in let z: int64 = cast(int64, y) in z + int64(5)
(v: int8x2) -> v + int8x2(1, 2) * int8x2(7)
() -> complex64(0.0, 1.0) * complex64(2.5, -1.0)
() -> tensor<int8, [2, 2]>(1, 2, 3, 4)[1]
() -> cast(ptr<float8_e4m3fn>, ptr<int8>(16))
(x: bfloat16, v: float32xvscalex4) -> cast(tfloat32, x) + float8_e5m2(0.1)
"""


def _small_texts(paths: Sequence[Path]) -> Iterator[str]:
    """Chunks without their comments, and each function in them with the aliases that it needs."""
    for chunk in read_chunks(paths):
        text = re.sub(r"(?m)^ *(?://.*)?\n", "", chunk.text)
        yield text
        aliases = list(_ALIAS.finditer(text))
        for function in _FUNCTION.finditer(text):
            needed = function[0]
            for alias in reversed(aliases):
                needed = alias[0] + needed if alias[1] in needed else needed
            yield needed


def any_dialect(paths: Sequence[Path]) -> list[str]:
    return sorted({text for text in _small_texts(paths) if 0 < len(text) <= _LONGEST_SEED})


def known_dialects(paths: Sequence[Path]) -> list[str]:
    known = set(dialect_names())
    return [text for text in any_dialect(paths) if known.issuperset(_CUSTOM_OP.findall(text))]


def data_types(_: Sequence[Path]) -> list[str]:
    names = ["bool", "int8", "uint1", "i64", "float32", "bf16", "tfloat32", "float8_e4m3fn"]
    names += ["float4_e2m1fn", "complex64", "bcomplex32", "handle", "handle32"]
    scalars = [*names, *(str(DataType(name)) for name in names), "int", "float", "void"]
    return [name + lanes for name in scalars for lanes in ("", "x1", "x4", "xvscalex2")]


def expressions(paths: Sequence[Path]) -> list[str]:
    texts = "".join(chunk.text for chunk in read_chunks(paths))
    return [*_EXPRESSIONS.strip().splitlines(), *re.findall(r'#irtext\.expr<"([^"]*)">', texts)]
