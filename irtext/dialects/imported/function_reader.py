"""The one kind of op that a plain parse keeps as text: an imported function with a C++ parser.

Nearly every function has such a parser, and the dialect's other ops stand within it.
"""

from __future__ import annotations

from irtext.core.context.registry import find_op
from irtext.diagnostics import Source
from irtext.dialects.common.interfaces import FUNCTION_LIKE
from irtext.syntax.unknown.reader import TolerantReader


def is_function(name: str) -> bool:
    definition = find_op(name)
    return definition is not None and FUNCTION_LIKE in definition.traits


class FunctionReader(TolerantReader):
    """It refuses all else that `Reader` refuses."""

    def __init__(self, source: Source, *, allow_unregistered: bool) -> None:
        super().__init__(source, later_syntax=False, allow_unregistered=allow_unregistered)

    def may_keep(self, name: str, *, is_short: bool) -> bool:
        return is_function(name)

    def may_be_later_at(self, start: int) -> bool:
        return False
