"""A dialect from outside irtext, and the ways into the default context."""

from __future__ import annotations

import os

from irtext.core.context.registry import DEFAULT_CONTEXT
from irtext.core.declarations.definition import OpDefinition
from irtext.core.interfaces import Trait
from irtext.syntax.formats.checks import check_op_format
from irtext.syntax.formats.ops import FormatDialect


class Dialect(FormatDialect):
    """A namespace of ops, types and attributes, each of which is checked as it is declared.

    `directives` are what `custom<Name>(...)` may name in its formats. In a `partial` dialect,
    whatever is not declared passes through as if the dialect were unknown.
    """

    is_bundled = False

    def admit(self, definition: OpDefinition) -> None:
        check_op_format(definition)
        definition.is_cached = Trait.CACHED in definition.traits
        super().admit(definition)


def register(dialect: Dialect) -> None:
    """Make a dialect known to the default context without a package entry point.

    It takes the place of a bundled dialect of that name, other than the core ones.
    """
    DEFAULT_CONTEXT.load(dialect)


def load_dialect(name: str | os.PathLike[str]) -> None:
    """Switch a dialect on in the default context, as `--load-dialect` does.

    `name` is that of a dialect, or else the path of an imported one's file or of a folder of them.
    """
    DEFAULT_CONTEXT.load(name)
