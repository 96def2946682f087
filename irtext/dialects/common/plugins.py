"""A dialect from outside irtext, and the loading of one by name or from a file."""

from __future__ import annotations

import os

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


def load_dialect(name: str | os.PathLike[str]) -> None:
    """Switch a dialect on for this process, as `--load-dialect` does.

    `name` is that of a dialect, or else the path of an imported one's file or of a folder of them.
    """
    is_word = isinstance(name, str) and name.isidentifier()
    name = os.fspath(name)
    if is_word and registry.find_dialect(name):
        registry.switch_on(name)
    elif is_word and not os.path.exists(name):
        hint = (
            f"irtext has {', '.join(registry.dialect_names())}; `irtext import-dialect` adds more"
        )
        raise Error(f"there is no dialect named '{name}'", hint=hint)
    else:
        from irtext.dialects.imported.loading import load_path  # most runs load no file

        load_path(name)
