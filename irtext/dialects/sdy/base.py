"""The dialect, and what its rules share."""

from __future__ import annotations

from collections.abc import Callable

from irtext.core.interfaces import Interface
from irtext.core.tree.operations import Operation
from irtext.diagnostics import Error
from irtext.syntax.formats.ops import FormatDialect

dialect = FormatDialect("sdy")
dialect.encodings = {"sdy": f"{__package__}.bytecode"}
dialect.constant_op = "stablehlo.constant"

SHARDS_RESULTS = Interface("ShardsResults")
"""With the name of the op's own attribute that has the sharding of its results."""

Blame = Callable[[str], Error]
"""Makes the error for a message, and says in it which value is meant."""


def blame(op: Operation, subject: str) -> Blame:
    return lambda message: op.error(f"{subject} {message}")


def blame_one_of(whole: Blame, position: int, count: int) -> Blame:
    return lambda message: whole(f"{position} - {message}" if count > 1 else f"- {message}")
