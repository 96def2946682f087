"""`#irtext.expr<"...">`. Its text is quoted, since mlir-opt refuses a bare `<` or `>>` there."""

from __future__ import annotations

import re
from collections.abc import Iterable

from attrs import evolve, field, frozen

from irtext.core.values.nodes import Attribute
from irtext.core.values.spelling import Speller, quoted
from irtext.diagnostics import Error, Source
from irtext.expr.base import Var
from irtext.expr.expression import Expr
from irtext.expr.parser import read_definition
from irtext.expr.printer import to_text
from irtext.syntax.cursor import Cursor


@frozen(eq=False, repr=False)
class ExprAttr(Attribute):
    """`#irtext.expr<"(n: int64) -> n + 1">`, made from its `text` or with `ExprAttr.of`.

    `expr` is the expression, in the attribute's own variables, which are its `parameters`.
    """

    text: str
    parameters: tuple[Var, ...] = field(init=False)
    expr: Expr = field(init=False)

    def __attrs_post_init__(self) -> None:
        if not isinstance(self.text, str):
            raise TypeError("expected text; ExprAttr.of takes an expression")
        parameters, expr = read_definition(Source(self.text))
        object.__setattr__(self, "text", to_text(expr, parameters))
        object.__setattr__(self, "parameters", parameters)
        object.__setattr__(self, "expr", expr)

    @classmethod
    def of(cls, expr: Expr, parameters: Iterable[Var] = ()) -> ExprAttr:
        """The attribute for an expression. `parameters` are as for `to_text`."""
        return cls(to_text(expr, parameters))

    def spell_parameters(self, speller: Speller) -> str:
        return f"<{quoted(self.text)}>"

    def spell(self, speller: Speller) -> str:
        return f"#irtext.expr{self.spell_parameters(speller)}"


def read_expr_attribute(cursor: Cursor) -> ExprAttr:
    """Reads from just after the mnemonic."""
    cursor.expect("<", "in #irtext.expr")
    start = cursor.pos
    text = cursor.optional_string()
    if text is None:
        raise cursor.error("expected a string", hint='as in #irtext.expr<"(n: int64) -> n + 1">')
    try:
        attribute = ExprAttr(text)
    except Error as error:
        raise Error(
            evolve(each, source=cursor.source, offset=_in_file(cursor, start, text[: each.offset]))
            for each in error.diagnostics
        ) from None
    cursor.expect(">", "in #irtext.expr")
    return attribute


def _in_file(cursor: Cursor, quote: int, prefix: str) -> int:
    """Where a prefix of a string's value ends in the literal, whose escapes are one byte each."""
    position, remaining = quote + 1, len(_as_bytes(prefix))
    unit = re.compile(r"\\(?:[0-9a-fA-F]{2}|.)|.", re.DOTALL)
    while remaining > 0 and (found := unit.match(cursor.text, position)):
        remaining -= 1 if found[0].startswith("\\") else len(_as_bytes(found[0]))
        position = found.end()
    return position


def _as_bytes(text: str) -> bytes:
    return text.encode("utf-8", "surrogateescape")
