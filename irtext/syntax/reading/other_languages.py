"""Recognises the texts that people mistake for MLIR, and says how to convert them."""

from __future__ import annotations

import re

from irtext.diagnostics import Error
from irtext.syntax.cursor import Cursor
from irtext.syntax.hints import LLVM_HINT

_HLO_HINT = (
    "export StableHLO, as JAX's `lowered.as_text()` does, or convert it with XLA's "
    "`hlo-translate --hlo-to-mlir FILE`"
)

_STARTS = (";", "source_filename", "target", "define", "declare", "Hlo", "ENTRY", *"@%$")
_LLVM_IR = (
    r"(?:;[^\n]*+\s*+)*?"
    r"(?:; ModuleID|source_filename\s*=|target\s+(?:datalayout|triple)\s*=|(?:define|declare)\s"
    r"|[@$]\S+\s*=\s*[a-z]|%\S+\s*=\s*type\s)"
)
_HLO = r"(?:HloModule|ENTRY)\s"


def other_language(cursor: Cursor) -> Error | None:
    """The error for a text that starts as LLVM IR or HLO does."""
    if cursor.at(_STARTS):
        if re.compile(_LLVM_IR).match(cursor.text, cursor.pos):
            return cursor.error("this is LLVM IR, not MLIR", cursor.pos, hint=LLVM_HINT)
        if re.compile(_HLO).match(cursor.text, cursor.pos):
            return cursor.error("this is XLA's HLO text, not MLIR", cursor.pos, hint=_HLO_HINT)
    return None
