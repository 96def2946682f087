"""A dialect from outside irtext, and the loading of one by name or from a file."""

from __future__ import annotations

import os

from irtext.core.context import registry
from irtext.core.declarations.definition import OpDefinition
from irtext.core.interfaces import Trait
from irtext.diagnostics import Error
from irtext.syntax.formats.checks import check_op_format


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
    if isinstance(name, str) and is_a_name(name):
        if registry.find_dialect(name) is None:
            hint = f"irtext has {', '.join(registry.dialect_names())}"
            hint += "; `irtext import-dialect` makes files of others"
            raise Error(f"there is no dialect named '{name}'", hint=hint)
        registry.switch_on(name)
    else:
        from irtext.dialects.imported.loading import load_path  # most runs load no file

        load_path(os.fspath(name))


def is_a_name(given: str, folder: str | os.PathLike[str] = "") -> bool:
    """A plain word is, unless no bundled dialect has it and it names a folder with JSON files."""
    if not given.isidentifier():
        return False
    path = os.path.join(folder, given)
    files = next(os.walk(path), ("", [], []))[2]
    return not any(file.endswith(".json") for file in files) or bool(
        registry.bundled_dialect(given)
    )
