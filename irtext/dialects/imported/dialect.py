"""A dialect whose definitions come from dialect files."""

from __future__ import annotations

import os
from _thread import RLock
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any, TypeVar

from irtext.core.context.registry import Context, bundled_dialect
from irtext.core.declarations.definition import OpDefinition
from irtext.core.dialect_names import REFERENCE_DIALECTS
from irtext.core.values.nodes import Node
from irtext.diagnostics import Error
from irtext.dialects.imported import values
from irtext.dialects.imported.cpp_replacements import (
    NO_PIECES,
    Pieces,
    is_upstream,
    own_pieces,
    plugin_pieces,
)
from irtext.dialects.imported.files import Damage, DialectFile, Entry
from irtext.dialects.imported.formats import Format, Lacking, unusable
from irtext.dialects.imported.ops import OpBuilder
from irtext.syntax.formats.ops import FormatDialect

T = TypeVar("T")

_declaring = RLock()
"""Two threads must not each make a class for the same type. One declaration may need others."""


class ImportedDialect(FormatDialect):
    """A later file adds to the earlier ones, as the extensions of `transform` do."""

    def __init__(self, files: Sequence[DialectFile], context: Context) -> None:
        last = files[-1]
        super().__init__(last.name)
        self.context = context
        self._files = [file for file in files if file.namespace == last.namespace][::-1]
        self._namespace = last.namespace
        self._is_upstream = is_upstream(last.namespace)
        self._is_reference = self._is_upstream and self.name in REFERENCE_DIALECTS
        self.bundled = bundled_dialect(self.name) if self._is_upstream else None
        """The one that it fills in."""
        self.classes: dict[str, Any] = {}
        self.kept_as_written: dict[str, str] = {}
        """The piece that each such type or attribute lacks."""
        # mlir-opt has ops of its own tests in such a dialect.
        self.partial = self._is_reference or not any(file.ops for file in self._files)
        self.is_bundled = self.bundled is not None
        if self.bundled:
            self.partial = self.bundled.partial
            self.typed_attributes = {*self.bundled.typed_attributes}
            self.encodings = self.bundled.encodings
            self.check_op_attribute = self.bundled.check_op_attribute
            self.check_argument_attribute = self.bundled.check_argument_attribute
            self.check_slot_attribute = self.bundled.check_slot_attribute

    def op_names(self) -> Iterable[str]:
        own = {f"{self.name}.{name}" for file in self._files for name in file.ops}
        return sorted({*own, *(self.bundled.op_names() if self.bundled else ())})

    def find_op(self, name: str) -> OpDefinition | None:
        if self.bundled and (found := self.bundled.find_op(name)):
            return found
        short = name.partition(".")[2]
        file = next((each for each in self._files if short in each.ops), None)
        with _declaring, self.context.in_force():
            if file and name not in self.ops:
                with _blaming(file, name):
                    builder = OpBuilder(file, short)
                    definition, lack = self._with_pieces(builder.build)
                self.admit(definition)
                if lack:
                    self.missing_syntax[name] = lack
        return self.ops.get(name)

    def _with_pieces(
        self, build: Callable[[Pieces, Pieces], tuple[T, str | None]]
    ) -> tuple[T, str | None]:
        """A search for plug-ins is slow, so one of MLIR's definitions asks only if it must."""
        own = own_pieces(self.name, self._namespace)
        made, lack = build(plugin_pieces(self.name, search=not self._is_reference), own)
        if (
            lack
            and self._is_reference
            and (plugin := plugin_pieces(self.name, search=True)) is not NO_PIECES
        ):
            return build(plugin, own)
        return made, lack

    def find_reader(self, key: str) -> Callable[..., Node] | None:
        if self.bundled and (found := self.bundled.find_reader(key)):
            self.typed_attributes |= self.bundled.typed_attributes & {key}
            return found
        with _declaring, self.context.in_force():
            if key not in self.readers:
                if file := next((each for each in self._files if key in each.values), None):
                    with _blaming(file, f"{key[0]}{self.name}.{key[1:]}"):
                        values.check_key(key)
                        self._declare_value(key, file.entry("values", key))
                elif key[0] in self._files[0].open and not (self._is_reference or self.bundled):
                    self._keep(key, values.declare_verbatim(self, key, {}))
        return self.readers.get(key)

    def reader_keys(self) -> Iterable[str]:
        own = {key for file in self._files for key in file.values}
        return {*own, *(self.bundled.reader_keys() if self.bundled else ())}

    def _declare_value(self, key: str, entry: Entry) -> None:
        if "enum" in entry and key[0] == "#":
            values.declare_enum(self, key, entry)
            return

        def build(plugin: Pieces, own: Pieces) -> tuple[Any, str | None]:
            try:
                return self._with_syntax(key, entry, plugin, own), None
            except Lacking as lacking:
                return None, str(lacking)

        cls, lack = self._with_pieces(build)
        if lack:
            self.kept_as_written[key] = lack
        self._keep(key, cls or values.declare_verbatim(self, key, entry))

    def _with_syntax(self, key: str, entry: Entry, plugin: Pieces, own: Pieces) -> Any:
        parameters, text = entry.get("parameters", ()), entry.get("format", "")
        if whole := plugin.values.get(key) or own.values.get(key):
            names = ", ".join(f"${each['name']}" for each in parameters)
            text, directives = f"`` custom<Whole>({names})", {"Whole": whole}
        elif entry.get("cpp_parser") or (parameters and not text):
            raise Lacking("its C++ parser and printer")
        else:
            format = Format(key, text)
            directives = format.directives(plugin, own, lambda name: "parameter")
            in_directives = format.variables(a for each in format.customs for a in each.arguments)
            for each in parameters:
                if "kind" not in each and each["name"] not in in_directives:
                    raise Lacking(f"the syntax of the parameter '{each['name']}'")
        try:
            return values.declare_value(self, key, entry, text, directives)
        except Error as error:
            raise unusable(error) from None

    def _keep(self, key: str, cls: Any) -> None:
        paths = [os.path.abspath(file.path) for file in reversed(self._files)]
        cls.reduce = staticmethod(lambda: (_class_named, (self.context, self.name, key, paths)))
        self.classes[key] = cls


@contextmanager
def _blaming(file: DialectFile, name: str) -> Iterator[None]:
    try:
        yield
    except Damage as damage:
        raise file.damaged(f"'{name}'", damage) from None
    except RecursionError:
        raise file.damaged(f"'{name}'", Damage("something nests too deeply")) from None


def _class_named(context: Context, name: str, key: str, paths: list[str]) -> Any:
    """For pickle. A process that has not loaded the dialect does so now, from the same files."""
    if not isinstance(context.find_dialect(name), ImportedDialect):
        context.offer(name, lambda: ImportedDialect([*map(DialectFile, paths)], context))
    dialect = context.find_dialect(name)
    if not (isinstance(dialect, ImportedDialect) and dialect.find_reader(key)):
        raise Error(f"the dialect '{name}' that is loaded here has no '{key}'")
    return dialect.classes[key]
