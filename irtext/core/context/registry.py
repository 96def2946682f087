"""Which dialects are on. A dialect's module or file is read when a text first mentions it.

An entry point such as `parse` puts a context in force. All code below it asks `find_op` and
`find_dialect`, which look there.
"""

from __future__ import annotations

import os
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache, wraps
from importlib import import_module
from importlib.util import find_spec
from typing import Any, Self, TypeVar, cast
from weakref import WeakValueDictionary

from irtext.core.context.entry_points import installed
from irtext.core.declarations.definition import OpDefinition
from irtext.core.declarations.dialect import Dialect
from irtext.core.dialect_names import CORE_DIALECTS, FRAMEWORK_DIALECTS, REFERENCE_DIALECTS
from irtext.diagnostics import Error

F = TypeVar("F", bound=Callable[..., Any])

_BUNDLED_CANDIDATES = REFERENCE_DIALECTS | FRAMEWORK_DIALECTS | CORE_DIALECTS
_plugins = cache(lambda: installed("irtext.dialects"))
_living: WeakValueDictionary[bytes, Context] = WeakValueDictionary()
"""By key, so that a pickle finds its context again."""


class PythonFile(str):
    """A path from the command line, which `load` runs. It runs no file that a plain `str` names."""


def from_command_line(given: str) -> str:
    """What `load` takes for the value of `--load-dialect`."""
    return PythonFile(given) if given.endswith(".py") else given


class Context:
    """The dialects with which a text is read: the bundled and installed ones, and `dialects`.

    Each of `dialects` is what `load` takes. Contexts share nothing that was loaded into them.
    """

    def __init__(self, dialects: Iterable[Dialect | str | os.PathLike[str]] = ()) -> None:
        if isinstance(dialects, str):
            raise TypeError(f"expected a list of dialects, such as [{dialects!r}]")
        self._dialects: dict[str, Dialect] = {}
        self._offered: dict[str, Callable[[], Dialect]] = {}
        self._switched_on: set[str] = set()
        self._ops: dict[str, OpDefinition] = {}
        self._loaded: dict[Dialect | str, None] = {}
        self._key = os.urandom(16)
        self.files: dict[str, dict[Any, Any]] = {}
        """Private. Each imported dialect's files, by their paths and how they were when loaded."""
        self.pieces: dict[str, Any] = {}
        """Private. What `supply` was given."""
        self.follows_later_llvm = False
        """Private. Whether a project's settings say that its LLVM is later than these dialects."""
        _living[self._key] = self
        for dialect in dialects:
            self.load(dialect)

    def load(self, dialect: Dialect | str | os.PathLike[str]) -> None:
        """Switch on a `Dialect`, the dialect of this name, or those of this file or folder."""
        if isinstance(dialect, Dialect):
            self._register(dialect)
        elif isinstance(dialect, PythonFile):
            dialect = PythonFile(os.path.abspath(dialect))
            for each in import_module("irtext.dialects.common.python_files").dialects_in(dialect):
                self._register(each)
        elif not (isinstance(dialect, str) and is_a_name(dialect)):
            import_module("irtext.dialects.imported.loading").load_path(os.fspath(dialect), self)
            dialect = os.path.abspath(dialect)
        elif self.find_dialect(dialect):
            self._switch_on(dialect)
        else:
            hint = f"irtext has {', '.join(self.dialect_names())}"
            hint += "; `irtext import-dialect` makes files of others"
            raise Error(f"there is no dialect named '{dialect}'", hint=hint)
        self._loaded[dialect] = None

    def supply(self, dialect: str, pieces: Any) -> None:
        """Give an imported dialect its `Pieces`, before any text uses what needs them."""
        self.pieces[dialect] = pieces

    @contextmanager
    def in_force(self) -> Iterator[None]:
        """Use this context in place of the default one, in this thread's `with` statement."""
        token = _in_force.set(self)
        try:
            yield
        finally:
            _in_force.reset(token)

    def _register(self, dialect: Dialect) -> None:
        name = dialect.name
        known = self._dialects.get(name) if name in _BUNDLED_CANDIDATES else self.find_dialect(name)
        if name in CORE_DIALECTS or (known not in (None, dialect) and not is_bundled(known)):
            raise Error(f"a dialect named '{name}' is already registered")
        self._dialects[name] = dialect
        self._ops.clear()

    def offer(self, name: str, make: Callable[[], Dialect]) -> None:
        """From now on this name is the dialect that `make` gives, when a text first asks for it."""
        self._offered[name] = make
        self._dialects.pop(name, None)
        self._ops.clear()
        self._switch_on(name)

    def _switch_on(self, name: str) -> None:
        """From now on, read the generic form of a framework's dialect as declared ops."""
        self._switched_on |= {name, "torch"} if name == "torch_c" else {name}  # it has its types

    def is_optional(self, name: str) -> bool:
        """Whether this is a framework's dialect, which may stay unregistered, as in mlir-opt."""
        if name not in FRAMEWORK_DIALECTS or name in self._switched_on:
            return False
        known = self._dialects.get(name)
        return is_bundled(known) if known else name not in _plugins()

    def find_dialect(self, name: str) -> Dialect | None:
        if name not in self._dialects:
            if name in self._offered:
                self._dialects.setdefault(name, self._offered[name]())
            elif name not in CORE_DIALECTS and name in _plugins():
                self._dialects[name] = _load_plugin(name)
            elif bundled := bundled_dialect(name):
                self._dialects[name] = bundled
        return self._dialects.get(name)

    def dialect_names(self) -> list[str]:
        bundled = filter(_has_module, _BUNDLED_CANDIDATES)
        return sorted({*bundled, *_plugins(), *self._offered, *self._dialects})

    def added_names(self) -> list[str]:
        """Those of the dialects that are imported, installed or declared by the user."""
        declared = (name for name, dialect in self._dialects.items() if not dialect.is_bundled)
        return sorted({*_plugins(), *self._offered, *declared})

    def __deepcopy__(self, memo: object) -> Self:
        return self

    def __reduce__(self) -> str | tuple[Any, ...]:
        if self is DEFAULT_CONTEXT:
            return "DEFAULT_CONTEXT"
        loaded = [each if isinstance(each, str) else _home_of(each) for each in self._loaded]
        return _context_again, (self._key, loaded)


DEFAULT_CONTEXT = Context()
_in_force = ContextVar("context", default=DEFAULT_CONTEXT)
current_context = _in_force.get


def chosen_context(context: Context | None) -> Context:
    """What an argument `context=` stands for."""
    if not isinstance(context, Context | None):
        raise TypeError(f"expected a Context, not {type(context).__name__}")
    return context or current_context()


def in_own_context(function: F) -> F:
    """Run a function or method with the `context` of its first argument in force."""

    @wraps(function)
    def run(subject: Any, /, *args: Any, **kwargs: Any) -> Any:
        token = _in_force.set(subject.context)
        try:
            return function(subject, *args, **kwargs)
        finally:
            _in_force.reset(token)

    return cast(F, run)


def find_op(name: str) -> OpDefinition | None:
    context = current_context()
    definition = context._ops.get(name)
    if definition is None:
        dialect = context.find_dialect(name.partition(".")[0])
        if dialect and (definition := dialect.find_op(name)):
            context._ops[name] = definition
    return definition


def find_default_op(name: str) -> OpDefinition | None:
    """A framework's op that is made by its name alone stays as mlir-opt would have it."""
    return None if current_context().is_optional(name.partition(".")[0]) else find_op(name)


def find_dialect(name: str) -> Dialect | None:
    return current_context().find_dialect(name)


def dialect_names() -> list[str]:
    return current_context().dialect_names()


def bundled_dialect(name: str) -> Dialect | None:
    is_there = name in _BUNDLED_CANDIDATES and _has_module(name)
    return import_module(f"irtext.dialects.{name}").dialect if is_there else None


def is_bundled(dialect: Dialect | None) -> bool:
    return dialect is not None and dialect.is_bundled and dialect.name in _BUNDLED_CANDIDATES


def is_framework(dialect: Dialect) -> bool:
    """Frameworks move fast, so irtext's version of one may lack what a text has."""
    return dialect.name in FRAMEWORK_DIALECTS and dialect.is_bundled


def is_a_name(given: str, folder: str | os.PathLike[str] = "") -> bool:
    """A plain word is, unless no bundled dialect has it and it names a folder with JSON files."""
    if not given.isidentifier():
        return False
    files = next(os.walk(os.path.join(folder, given)), ("", [], []))[2]
    return not any(file.endswith(".json") for file in files) or bool(bundled_dialect(given))


@cache
def _has_module(name: str) -> bool:
    return find_spec(f"irtext.dialects.{name}") is not None


def _load_plugin(name: str) -> Dialect:
    entry = _plugins()[name]
    try:
        dialect = entry.load()
    except Exception as error:
        raise Error(f"cannot load dialect '{name}' from {entry.value}: {error}") from error
    if not isinstance(dialect, Dialect) or dialect.name != name:
        raise Error(f"the entry point {entry.value} is not a Dialect named '{name}'")
    return dialect


def _home_of(dialect: Dialect) -> tuple[str, str] | str:
    """A module and its global that holds the dialect, as pickle names a class; or else its name."""
    for name, module in reversed([*sys.modules.items()]):  # `__main__` is the last resort
        for key, value in [*getattr(module, "__dict__", {}).items()]:
            if value is dialect:
                return name, key
    return dialect.name


def _context_again(key: bytes, loaded: list[tuple[str, str] | str]) -> Context:
    """Another process loads the same dialects, once."""
    if (context := _living.get(key)) is None:
        context = _living[key] = Context(
            each if isinstance(each, str) else getattr(import_module(each[0]), each[1])
            for each in loaded
        )
        context._key = key
    return context
