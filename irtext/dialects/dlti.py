"""The `dlti` dialect: attributes that describe a data layout or a target."""

from __future__ import annotations

from typing import ClassVar, Self

from irtext.core.declarations.dialect_values import DialectAttribute
from irtext.core.interfaces import may_implement
from irtext.core.tree.operations import Operation
from irtext.core.values.attributes import IntegerAttr, StringAttr
from irtext.core.values.elements import DenseElementsAttr
from irtext.core.values.nodes import Attribute, Type
from irtext.core.values.spelling import Speller
from irtext.core.values.types import FloatType, IndexType, IntegerType, i64, is_builtin
from irtext.diagnostics import Error
from irtext.dialects.common.interfaces import HAS_DATA_LAYOUT
from irtext.syntax.formats.declaring import declare, declare_base, parameter
from irtext.syntax.formats.ops import FormatDialect
from irtext.syntax.formats.parameters import integer
from irtext.syntax.reading.values import ValueReader

dialect = FormatDialect("dlti")


_OPS_WITH_A_LAYOUT = ("builtin.module", "gpu.module")
_BYTE_ORDERS = (StringAttr("big"), StringAttr("little"))
_OWN_KEYS = """
    alloca_memory_space default_memory_space endianness function_pointer_alignment
    global_memory_space legal_int_widths mangling_mode program_memory_space stack_alignment
"""


def _read_key(reader: ValueReader) -> Type | StringAttr | None:
    name = reader.optional_string()
    return reader.optional_type() if name is None else StringAttr(name)


@declare(dialect, "dl_entry")
class EntryAttr(DialectAttribute):
    """`#dlti.dl_entry<key, value>`. mlir-opt never uses an alias in a key."""

    key: Type | StringAttr
    value: Attribute

    @classmethod
    def read(cls, reader: ValueReader) -> Self:
        reader.expect("<")
        key = _read_key(reader)
        if key is None:
            raise reader.error("expected a type or a quoted string")
        reader.expect(",")
        value = reader.attribute()
        reader.expect(">")
        return cls(key, value)

    def spell_parameters(self, speller: Speller) -> str:
        return f"<{self.key}, {speller.text(self.value)}>"


@declare_base
class _Entries(DialectAttribute):
    """`<key = value, ...>`."""

    describes_types: ClassVar[bool] = True
    names_devices: ClassVar[bool] = False

    entries: tuple[EntryAttr, ...] = parameter([EntryAttr])

    @classmethod
    def read(cls, reader: ValueReader) -> Self:
        def read_entry() -> EntryAttr:
            key = _read_key(reader)
            if key is None:
                return reader.attribute_of_kind(EntryAttr)
            reader.expect("=")
            return EntryAttr(key, reader.attribute())

        entries = reader.delimited("<>", read_entry)
        if not entries and not cls.describes_types:
            raise Error("no DLTI entries provided")
        return cls(tuple(entries))

    def spell_parameters(self, speller: Speller) -> str:
        return f"<{', '.join(f'{e.key} = {speller.text(e.value)}' for e in self.entries)}>"

    def validate(self) -> None:
        seen = set()
        for key in (entry.key for entry in self.entries):
            if isinstance(key, Type) and not self.describes_types:
                raise Error("type as DLTI key is not allowed")
            if key is StringAttr("") and not self.names_devices:
                raise Error("empty string as DLTI key is not allowed")
            if key in seen:
                raise Error(f"repeated DLTI key: {key}")
            seen.add(key)


@declare(dialect, "map")
class MapAttr(_Entries):
    """`#dlti.map<...>`: any facts by key."""


@declare(dialect, "dl_spec")
class LayoutSpecAttr(_Entries):
    """`#dlti.dl_spec<...>`: sizes and alignments."""


@declare(dialect, "target_device_spec")
class DeviceSpecAttr(_Entries):
    """`#dlti.target_device_spec<...>`: the properties of one device."""

    describes_types = False


@declare(dialect, "target_system_spec")
class SystemSpecAttr(_Entries):
    """`#dlti.target_system_spec<...>`: devices by name."""

    describes_types = False
    names_devices = True

    def validate(self) -> None:
        _Entries.validate(self)
        for entry in self.entries:
            if not isinstance(entry.value, DeviceSpecAttr):
                raise Error(f"value associated with key {entry.key} is not a DLTI device spec")


@declare(
    dialect,
    "function_pointer_alignment",
    format="`<` $alignment `,` `function_dependent` `=` $function_dependent `>`",
)
class FunctionPointerAlignmentAttr(DialectAttribute):
    """`#dlti.function_pointer_alignment<32, function_dependent = true>`."""

    alignment: int = parameter(integer(64, signed=False))
    function_dependent: bool = parameter(bool)


def _alignment_fault(entry: EntryAttr) -> str | None:
    value = entry.value
    if not isinstance(value, DenseElementsAttr) or value.type.element_type is not i64:
        return f"expected a dense i64 elements attribute in the data layout entry {entry}"
    if value.type.element_count not in (1, 2):
        return f"expected 1 or 2 elements in the data layout entry {entry}"
    if value.values[-1] % 2**64 < value.values[0] % 2**64:
        return (
            "preferred alignment is expected to be greater than or equal to the abi alignment "
            f"in data layout entry {entry}"
        )
    return None


def _entry_fault(entry: EntryAttr) -> str | None:
    key, value = entry.key, entry.value
    if isinstance(key, StringAttr):
        owner, _, name = key.value.partition(".")
        if owner == "dlti" and name not in _OWN_KEYS.split():
            return f"unknown data layout entry name: {key.value}"
        if key.value == "dlti.endianness" and value not in _BYTE_ORDERS:
            return f"'{key.value}' data layout entry is expected to be either 'big' or 'little'"
    elif isinstance(key, IndexType):
        if not isinstance(value, IntegerAttr):
            return f"expected integer attribute in the data layout entry for '{key}'"
    elif isinstance(key, IntegerType | FloatType):
        return _alignment_fault(entry)
    elif is_builtin(key):
        return "unexpected data layout for a built-in type"
    elif not may_implement(key, HAS_DATA_LAYOUT):
        return f"data layout specified for a type that does not support it: '{key}'"
    elif fault_in := HAS_DATA_LAYOUT.behaviour_of(key):
        return fault_in(key, value)  # type: ignore[no-any-return]
    return None


def _layout_of(op: Operation) -> LayoutSpecAttr | None:
    spec = op.attributes.get("dlti.dl_spec") if op.name in _OPS_WITH_A_LAYOUT else None
    return spec if isinstance(spec, LayoutSpecAttr) else None


def _check_layout(op: Operation, spec: LayoutSpecAttr) -> None:
    """A layout may add names to those around it, but not give one another value."""
    for fault in filter(None, map(_entry_fault, spec.entries)):
        raise op.error(fault, named=False)
    named: dict[object, Attribute] = {
        e.key: e.value for e in spec.entries if isinstance(e.key, StringAttr)
    }
    for outer in op.ancestors():
        around = _layout_of(outer)
        if around and any(named.get(e.key, e.value) is not e.value for e in around.entries):
            message = "data layout does not combine with layouts of enclosing ops"
            error = op.error(message, named=False)
            raise error.with_note("enclosing op with data layout", *outer.place)


_OP_ATTRIBUTES = {
    f"dlti.{kind.mnemonic}": kind for kind in (LayoutSpecAttr, SystemSpecAttr, MapAttr)
}


def check_op_attribute(op: Operation, name: str, value: Attribute) -> None:
    if name not in _OP_ATTRIBUTES:
        raise op.error(f"attribute '{name}' not supported by dialect", named=False)
    if not isinstance(value, _OP_ATTRIBUTES[name]):
        raise op.error(f"'{name}' is expected to be a #{name} attribute", named=False)
    if isinstance(value, LayoutSpecAttr) and op.name in _OPS_WITH_A_LAYOUT:
        _check_layout(op, value)


dialect.check_op_attribute = check_op_attribute
