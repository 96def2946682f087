"""Which texts count, going by the dialects that they name."""

from __future__ import annotations

import re
from typing import NamedTuple

from irtext.core.context.registry import find_op
from irtext.syntax.cursor import STRING

_GENERIC_OP = re.compile(r'"(\w++)\.[^"\s]*+"\(')
_TYPE_OR_ATTRIBUTE = re.compile(rf"{STRING}|[#!](\w++)[.<]")
_ANY_PREFIX = re.compile(r"//.*+|(?<![\w.%@^$])(\w++)\.[A-Za-z_]|[#!](\w++)<")
_OP_OF_A_PARTIAL = re.compile(r'(?:^|=) *+"?((?:nvvm|rocdl|shape|xevm)\.[\w.]++)', re.MULTILINE)


class Scope(NamedTuple):
    """A text is in scope if it names no `foreign` dialect, and has an op of one in `using`.

    Of `nvvm`, `rocdl`, `shape` and `xevm`, irtext means to have a part. The other ops are foreign.
    """

    foreign: frozenset[str] = frozenset()
    using: frozenset[str] = frozenset()

    def covers_generic(self, generic: str) -> bool:
        """For mlir-opt's generic output, which spells out the dialect of everything."""
        ops = set(_GENERIC_OP.findall(generic))
        return (
            self._uses(ops)
            and self.foreign.isdisjoint(ops)
            and (not self.foreign or self.foreign.isdisjoint(_TYPE_OR_ATTRIBUTE.findall(generic)))
            and not self._has_undeclared_op(generic)
        )

    def covers_text(self, text: str) -> bool:
        """For a text that has no generic form, since mlir-opt refuses it."""
        named = prefixes(text)
        is_covered = self._uses(named) and self.foreign.isdisjoint(named)
        return is_covered and not self._has_undeclared_op(text)

    def _has_undeclared_op(self, text: str) -> bool:
        return bool(self.foreign) and not all(map(find_op, _OP_OF_A_PARTIAL.findall(text)))

    def _uses(self, dialects: set[str]) -> bool:
        return not self.using or not self.using.isdisjoint(dialects)


def prefixes(text: str) -> set[str]:
    """Every word outside comments that stands where a dialect's name would."""
    return {dotted or bracketed for dotted, bracketed in _ANY_PREFIX.findall(text)} - {""}
