"""Dialects by name. A dialect's module is imported when a text first mentions it."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from functools import cache
from importlib import import_module
from importlib.util import find_spec
from typing import TYPE_CHECKING, Any, Concatenate, ParamSpec

from irtext.diagnostics import Error
from irtext.ir.definition import OpDefinition

if TYPE_CHECKING:
    from irtext.ir.nodes import Attribute, Type
    from irtext.ir.operations import Operation
    from irtext.syntax.format_elements import Directive
    from irtext.syntax.values import ValueReader

P = ParamSpec("P")

ENTRY_POINT_GROUP = "irtext.dialects"

_REFERENCE_NAMES = """
    acc affine amdgpu amx arith arm_neon arm_sme arm_sve async bufferization builtin cf complex dlti
    emitc func gpu index irdl linalg llvm math memref ml_program mpi nvgpu nvvm omp pdl pdl_interp
    ptr quant rocdl scf shape shard smt sparse_tensor spirv tensor test test_dyn test_irdl_to_cpp
    tosa transform ub vector wasmssa x86vector xegpu xevm
"""
REFERENCE_DIALECTS = frozenset(_REFERENCE_NAMES.split())
"""The dialects that mlir-opt 22 knows. Those that irtext does not define are called foreign."""

_dialects: dict[str, Dialect] = {}


def _declaring(
    define: Callable[P, OpDefinition],
) -> Callable[Concatenate[Dialect, P], OpDefinition]:
    def op(self: Dialect, /, *args: P.args, **kwargs: P.kwargs) -> OpDefinition:
        """Declare an op. The arguments are `OpDefinition`'s, the name without the dialect's."""
        definition = define(*args, **kwargs)
        definition.name = f"{self.name}.{definition.name}"
        definition.directives = self.directives
        self.ops[definition.name] = definition
        return definition

    return op


class Dialect:
    """A namespace of ops, types and attributes.

    `directives` are what `custom<Name>(...)` may name in its formats. In a `partial` dialect,
    whatever is not declared passes through as if the dialect were unknown.
    """

    def __init__(
        self, name: str, *, directives: Mapping[str, Directive] | None = None, partial: bool = False
    ) -> None:
        self.name = name
        self.directives = dict(directives or {})
        self.partial = partial
        self.ops: dict[str, OpDefinition] = {}
        self.attribute_readers: dict[str, Callable[[ValueReader], Attribute]] = {}
        self.type_readers: dict[str, Callable[[ValueReader], Type]] = {}
        self.check_op_attribute: Callable[[Operation, str, Attribute], None] | None = None
        """The rule for an attribute named `dialect.something` on any op."""
        self.check_argument_attribute: Callable[[Operation, str, Attribute], None] | None = None
        """The same for such an attribute on a function's argument."""

    op = _declaring(OpDefinition)

    def attribute(self, mnemonic: str, read: Callable[[ValueReader], Attribute]) -> None:
        """Declare `#dialect.mnemonic`. `read` starts just after the mnemonic."""
        self.attribute_readers[mnemonic] = read

    def type(self, mnemonic: str, read: Callable[[ValueReader], Type]) -> None:
        """Declare `!dialect.mnemonic`. `read` starts just after the mnemonic."""
        self.type_readers[mnemonic] = read


def register(dialect: Dialect) -> None:
    """Make a dialect known to this process without a package entry point."""
    if find_dialect(dialect.name) not in (None, dialect):
        raise Error(f"a dialect named '{dialect.name}' is already registered")
    _dialects[dialect.name] = dialect


def find_dialect(name: str) -> Dialect | None:
    if name not in _dialects:
        if name in _bundled_candidates() and _is_bundled(name):
            _dialects[name] = import_module(f"irtext.dialects.{name}").dialect
        elif name in _plugins():
            _dialects[name] = _load_plugin(name)
    return _dialects.get(name)


class _KnownOps(dict[str, OpDefinition | None]):
    def __missing__(self, name: str) -> OpDefinition | None:
        dialect = find_dialect(name.partition(".")[0])
        definition = dialect.ops.get(name) if dialect else None
        if definition:
            self[name] = definition
        return definition


find_op: Callable[[str], OpDefinition | None] = _KnownOps().__getitem__


def dialect_names() -> list[str]:
    return sorted({*filter(_is_bundled, _bundled_candidates()), *_plugins(), *_dialects})


@cache
def _bundled_candidates() -> frozenset[str]:
    return REFERENCE_DIALECTS | {"irtext"}


@cache
def _is_bundled(name: str) -> bool:
    return find_spec(f"irtext.dialects.{name}") is not None


@cache
def _plugins() -> dict[str, Any]:
    # Slow to import, and a text that uses only the bundled dialects never gets here.
    from importlib.metadata import entry_points

    return {entry.name: entry for entry in entry_points(group=ENTRY_POINT_GROUP)}


def _load_plugin(name: str) -> Dialect:
    entry = _plugins()[name]
    try:
        dialect = entry.load()
    except Exception as error:
        raise Error(f"cannot load dialect '{name}' from {entry.value}: {error}") from error
    if not isinstance(dialect, Dialect) or dialect.name != name:
        raise Error(f"the entry point {entry.value} is not a Dialect named '{name}'")
    return dialect
