"""The `irtext` dialect: `#irtext.dtype` and `#irtext.expr`, which mlir-opt passes through."""

from __future__ import annotations

import os

from irtext.core.values.nodes import Attribute
from irtext.dtype import DataType, DataTypeAttr
from irtext.syntax.cursor import Cursor, Token
from irtext.syntax.formats.ops import FormatDialect
from irtext.syntax.grammars.grammar import Grammar

_DTYPE_GRAMMAR = Grammar(
    os.path.join(os.path.dirname(__file__), "dtype.lark"),
    ("parameters",),
    {
        "parameters parameters": "expected '<' in #irtext.dtype",
        "parameters dtype": "^expected a data type, such as float32x4",
        "parameters >": "expected '>' in #irtext.dtype",
    },
)


class _DataTypeBuilder:
    def dtype(self, _: int, name: Token) -> DataType:
        return DataType(name[1])

    def parameters(self, _: int, dtype: DataType) -> DataTypeAttr:
        return DataTypeAttr(dtype)


def _read_dtype(cursor: Cursor) -> Attribute:
    attribute: DataTypeAttr = _DTYPE_GRAMMAR.parse(cursor, "parameters", _DataTypeBuilder())
    return attribute


def _read_expr(cursor: Cursor) -> Attribute:
    # A text that has only dtypes should not pay for importing expressions.
    from irtext.expr.attribute import read_expr_attribute

    return read_expr_attribute(cursor)


dialect = FormatDialect("irtext")
dialect.attribute("dtype", _read_dtype)
dialect.attribute("expr", _read_expr)
