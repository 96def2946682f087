"""The dialect object that the modules of this package add to."""

from __future__ import annotations

from collections.abc import Callable
from importlib import import_module

from irtext.core.declarations.definition import OpDefinition
from irtext.core.declarations.dialect import Dialect
from irtext.core.values.nodes import Node
from irtext.syntax.formats.ops import FormatDialect

_OP_MODULES = (
    "arithmetic",
    "aggregates",
    "branches",
    "calls",
    "constants",
    "functions",
    "globals",
    "intrinsics",
    "memory",
    "module_level",
    "vector_intrinsics",
)
_ATTRIBUTE_MODULES = ("attributes", "metadata", "debug_info")


class _LoadedInParts(FormatDialect):
    """Many a text has only `!llvm.ptr` or `llvm.emit_c_interface`, and few have debug info."""

    _has_all_ops = False

    @property
    def ops(self) -> dict[str, OpDefinition]:
        if not self._has_all_ops:
            for name in _OP_MODULES:
                import_module(f"{__package__}.{name}")
            self._has_all_ops = True
        return self._ops

    @ops.setter
    def ops(self, ops: dict[str, OpDefinition]) -> None:
        self._ops = ops

    def admit(self, definition: OpDefinition) -> None:
        self._attach_compiler(definition)
        self._ops[definition.name] = definition  # `ops` would load all the others

    def find_reader(self, key: str) -> Callable[..., Node] | None:
        for name in _ATTRIBUTE_MODULES:
            if key[0] == "#" and key not in self.readers:
                import_module(f"{__package__}.{name}")
        return self.readers.get(key)


dialect: Dialect = _LoadedInParts("llvm")
dialect.encodings = {"llvm": f"{__package__}.bytecode"}
dialect.constant_op = "llvm.mlir.constant"
