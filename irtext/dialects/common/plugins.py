"""A dialect from outside irtext, and the loading of one by name."""

from __future__ import annotations

from irtext.diagnostics import Error
from irtext.ir import registry
from irtext.ir.definition import OpDefinition
from irtext.ir.interfaces import Trait
from irtext.syntax.format_checks import check_op_format


class Dialect(registry.Dialect):
    """A namespace of ops, types and attributes, each of which is checked as it is declared.

    `directives` are what `custom<Name>(...)` may name in its formats. In a `partial` dialect,
    whatever is not declared passes through as if the dialect were unknown.
    """

    is_bundled = False

    def admit(self, definition: OpDefinition) -> None:
        check_op_format(definition)
        definition.is_cached = Trait.CACHED in definition.traits
        super().admit(definition)


def load_dialect(name: str) -> None:
    """Switch a dialect on for this process, as `--load-dialect` does."""
    if registry.find_dialect(name) is None:
        hint = f"irtext has {', '.join(registry.dialect_names())}"
        raise Error(f"there is no dialect named '{name}'", hint=hint)
    registry.switch_on(name)
