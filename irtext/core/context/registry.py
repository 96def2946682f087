"""Dialects by name. A dialect's module is imported when a text first mentions it."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from functools import cache
from importlib import import_module
from importlib.util import find_spec
from typing import TYPE_CHECKING, Any, Concatenate, ParamSpec

from irtext.core.context.entry_points import entry_points
from irtext.core.declarations.definition import Directive, OpDefinition
from irtext.core.dialect_names import CORE_DIALECTS, FRAMEWORK_DIALECTS, REFERENCE_DIALECTS
from irtext.diagnostics import Error

if TYPE_CHECKING:
    from irtext.core.tree.operations import Operation
    from irtext.core.values.nodes import Attribute, Node, Type

P = ParamSpec("P")

ENTRY_POINT_GROUP = "irtext.dialects"

_BUNDLED_CANDIDATES = REFERENCE_DIALECTS | FRAMEWORK_DIALECTS | CORE_DIALECTS

_dialects: dict[str, Dialect] = {}
_offered: dict[str, Callable[[], Dialect]] = {}
_switched_on: set[str] = set()


def _declaring(
    define: Callable[P, OpDefinition],
) -> Callable[Concatenate[Dialect, P], OpDefinition]:
    def op(self: Dialect, /, *args: P.args, **kwargs: P.kwargs) -> OpDefinition:
        """Declare an op. The arguments are `OpDefinition`'s, the name without the dialect's."""
        definition = define(*args, **kwargs)
        definition.name = f"{self.name}.{definition.name}"
        definition.directives = self.directives
        self.admit(definition)
        return definition

    return op


class Dialect:
    """A namespace of ops, types and attributes.

    `directives` are what `custom<Name>(...)` may name in its formats. In a `partial` dialect,
    whatever is not declared passes through as if the dialect were unknown.
    """

    is_bundled = True
    """Its formats are checked by irtext's tests, and not each time that it is declared."""

    def __init__(
        self, name: str, *, directives: Mapping[str, Directive] | None = None, partial: bool = False
    ) -> None:
        self.name = name
        self.directives = dict(directives or {})
        self.partial = partial
        self.ops: dict[str, OpDefinition] = {}
        self.declare_on_demand: Callable[[str], object] | None = None
        """Gets the name, less the dialect's, of an op that is not in `ops`, and may declare it."""
        self.missing_syntax: dict[str, str] = {}
        """For an op whose custom form irtext cannot read, what it would need."""
        self.readers: dict[str, Callable[..., Node]] = {}
        """By sigil and mnemonic, such as "!ptr"."""
        self.typed_attributes: set[str] = set()
        """The keys of those readers that also get the type, or None, that follows the attribute."""
        self.check_op_attribute: Callable[[Operation, str, Attribute], None] | None = None
        """The rule for an attribute named `dialect.something` on any op."""
        self.check_argument_attribute: Callable[[Operation, str, Attribute], None] | None = None
        """The same for such an attribute on a function's argument."""
        self.check_slot_attribute: (
            Callable[[Operation, str, Attribute, Type, bool], None] | None
        ) = None
        """One for arguments and results alike. It also gets the type, and True for a result."""

    op = _declaring(OpDefinition)

    def admit(self, definition: OpDefinition) -> None:
        self.ops[definition.name] = definition

    def attribute(self, mnemonic: str, read: Callable[[Any], Attribute]) -> None:
        """Say how to read `#dialect.mnemonic`. `read` gets a reader just after the mnemonic."""
        self.readers[f"#{mnemonic}"] = read

    def type(self, mnemonic: str, read: Callable[[Any], Type]) -> None:
        """The same for `!dialect.mnemonic`."""
        self.readers[f"!{mnemonic}"] = read

    def find_op(self, name: str) -> OpDefinition | None:
        if name not in self.ops and self.declare_on_demand:
            self.declare_on_demand(name.partition(".")[2])
        return self.ops.get(name)

    def find_reader(self, key: str) -> Callable[..., Node] | None:
        return self.readers.get(key)

    def op_names(self) -> Iterable[str]:
        return self.ops

    def ops_spelt_like(self, name: str, count: int) -> list[str]:
        """The dialect's own name is left out of the comparison, as it would make all ops alike."""
        from difflib import get_close_matches  # only a mistake needs it

        by_rest = {each.partition(".")[2]: each for each in self.op_names()}
        rest = name.partition(".")[2]
        swapped = [each for each in by_rest if len(each) == len(rest) and {*each} == {*rest}]
        close = get_close_matches(rest, by_rest, count, cutoff=0.74) or swapped[:1]
        return [by_rest[each] for each in close]

    def reader_keys(self) -> Iterable[str]:
        return self.readers


def register(dialect: Dialect) -> None:
    """Make a dialect known to this process without a package entry point.

    It takes the place of a bundled dialect of that name, other than the core ones.
    """
    name = dialect.name
    known = find_dialect(name) if name not in _BUNDLED_CANDIDATES else _dialects.get(name)
    if name in CORE_DIALECTS or (known not in (None, dialect) and not is_bundled(known)):
        raise Error(f"a dialect named '{name}' is already registered")
    _dialects[name] = dialect
    _known_ops.clear()


def offer(name: str, make: Callable[[], Dialect]) -> None:
    """From now on this name is the dialect that `make` gives, when a text first asks for it."""
    _offered[name] = make
    _dialects.pop(name, None)
    _known_ops.clear()
    switch_on(name)


def is_bundled(dialect: Dialect | None) -> bool:
    return dialect is not None and dialect.is_bundled and dialect.name in _BUNDLED_CANDIDATES


def is_framework(dialect: Dialect) -> bool:
    """Frameworks move fast, so irtext's version of one may lack what a text has."""
    return dialect.name in FRAMEWORK_DIALECTS and dialect.is_bundled


def find_dialect(name: str) -> Dialect | None:
    if name not in _dialects:
        if name in _offered:
            _dialects[name] = _offered[name]()
        elif name not in CORE_DIALECTS and name in _plugins():
            _dialects[name] = _load_plugin(name)
        elif bundled := bundled_dialect(name):
            _dialects[name] = bundled
    return _dialects.get(name)


def bundled_dialect(name: str) -> Dialect | None:
    is_there = name in _BUNDLED_CANDIDATES and _has_module(name)
    return import_module(f"irtext.dialects.{name}").dialect if is_there else None


def switch_on(name: str) -> None:
    """From now on, read the generic form of a framework's dialect as declared ops."""
    _switched_on.update([name, "torch"] if name == "torch_c" else [name])  # it has torch's types


def is_optional(name: str) -> bool:
    """Whether this is a framework's dialect, which may stay unregistered, as in mlir-opt."""
    if name not in FRAMEWORK_DIALECTS or name in _switched_on:
        return False
    return is_bundled(_dialects[name]) if name in _dialects else name not in _plugins()


class _KnownOps(dict[str, OpDefinition | None]):
    def __missing__(self, name: str) -> OpDefinition | None:
        dialect = find_dialect(name.partition(".")[0])
        definition = dialect.find_op(name) if dialect else None
        if definition:
            self[name] = definition
        return definition


_known_ops = _KnownOps()
find_op: Callable[[str], OpDefinition | None] = _known_ops.__getitem__


def find_default_op(name: str) -> OpDefinition | None:
    """A framework's op that is made by its name alone stays as mlir-opt would have it."""
    return None if is_optional(name.partition(".")[0]) else find_op(name)


def dialect_names() -> list[str]:
    return sorted({*filter(_has_module, _BUNDLED_CANDIDATES), *_plugins(), *_offered, *_dialects})


@cache
def _has_module(name: str) -> bool:
    return find_spec(f"irtext.dialects.{name}") is not None


@cache
def _plugins() -> dict[str, Any]:
    return {entry.name: entry for entry in entry_points(ENTRY_POINT_GROUP)}


def _load_plugin(name: str) -> Dialect:
    entry = _plugins()[name]
    try:
        dialect = entry.load()
    except Exception as error:
        raise Error(f"cannot load dialect '{name}' from {entry.value}: {error}") from error
    if not isinstance(dialect, Dialect) or dialect.name != name:
        raise Error(f"the entry point {entry.value} is not a Dialect named '{name}'")
    return dialect
