"""`vector.print`."""

from __future__ import annotations

from irtext.core.declarations.constraints import optional, with_default
from irtext.core.tree.operations import Operation
from irtext.core.values.attributes import StringAttr
from irtext.dialects.common.attributes import attribute_of
from irtext.dialects.common.enums import Enumeration
from irtext.dialects.common.types import ANY_VECTOR, FLOAT, INDEX, INTEGER
from irtext.dialects.vector.base import dialect

PUNCTUATION = Enumeration(
    dialect, "punctuation", ["no_punctuation", "newline", "comma", "open", "close"]
)
_NEWLINE = PUNCTUATION("newline")


def string_is_printed_alone(op: Operation) -> None:
    has_punctuation = op.attributes.get("punctuation", _NEWLINE) is not _NEWLINE
    if "stringLiteral" in op.attributes and (op.operands or has_punctuation):
        raise op.error(
            "failed to verify that `source` or `punctuation` are not set when printing strings"
        )


dialect.op(
    "print",
    operands={"source": optional(ANY_VECTOR | INTEGER | INDEX | FLOAT)},
    attributes={
        "punctuation": with_default(PUNCTUATION.constraint, _NEWLINE),
        "stringLiteral": optional(attribute_of("An Attribute containing a string", StringAttr)),
    },
    format="($source^ `:` type($source))?"
    " oilist(`str` $stringLiteral | `punctuation` $punctuation) attr-dict",
    checks=[string_is_printed_alone],
)
