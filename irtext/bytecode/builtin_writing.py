"""Writes the builtin attributes and types with the codes that LLVM 22 reads."""

from __future__ import annotations

from irtext.bytecode.builtin_reading import FLOAT_CODES
from irtext.bytecode.tables import EntryWriter
from irtext.core.values import packing
from irtext.core.values.affine import AffineMap
from irtext.core.values.attributes import (
    ArrayAttr,
    DictionaryAttr,
    DistinctAttr,
    FloatAttr,
    IntegerAttr,
    StringAttr,
    SymbolRefAttr,
    TypeAttr,
    UnitAttr,
)
from irtext.core.values.elements import (
    DenseArrayAttr,
    DenseElementsAttr,
    DenseResourceElementsAttr,
    DenseStringElementsAttr,
    SparseElementsAttr,
    is_bit,
)
from irtext.core.values.locations import (
    CallSiteLocation,
    FileLocation,
    FusedLocation,
    Location,
    NameLocation,
    UnknownLocation,
)
from irtext.core.values.memref import MemRefType, UnrankedMemRefType
from irtext.core.values.nodes import Node, Type
from irtext.core.values.types import (
    ComplexType,
    FloatType,
    FunctionType,
    IndexType,
    IntegerType,
    NoneType,
    Signedness,
    TensorType,
    TupleType,
    UnrankedTensorType,
    VectorType,
)


def write_builtin(entry: EntryWriter, value: Node) -> bool:
    if isinstance(value, Location):
        return _write_location(entry, value)
    return _write_type(entry, value) if isinstance(value, Type) else _write_attribute(entry, value)


def _write_attribute(entry: EntryWriter, value: Node) -> bool:
    match value:
        case ArrayAttr():
            entry.number(0).values(value.items)
        case DictionaryAttr():
            entry.number(1).number(len(value.entries))
            for name, item in value.entries:
                entry.name(name).value(item)
        case StringAttr(text, None):
            entry.number(2).string(text)
        case StringAttr(text, Type() as type_):
            entry.number(3).string(text).value(type_)
        case SymbolRefAttr(root, ()):
            entry.number(4).name(root)
        case SymbolRefAttr(root, nested):
            entry.number(5).name(root).values([SymbolRefAttr(name) for name in nested])
        case TypeAttr():
            entry.number(6).value(value.value)
        case UnitAttr():
            entry.number(7)
        case IntegerAttr():
            entry.number(8).value(value.type).bits(value.value, value.type.width)
        case FloatAttr():
            entry.number(9).value(value.type).bits(value.bits, value.type.width)
        case DenseResourceElementsAttr():
            entry.number(16).value(value.type).resource(value.resource)
        case DenseArrayAttr(element, items):
            data = packing.pack_integers(items, element)
            entry.number(17).value(element).number(len(items)).blob(data)
        case DenseElementsAttr():
            entry.number(18).value(value.type).blob(_raw_data(value))
        case DenseStringElementsAttr():
            entry.number(19).value(value.type).number(value.is_splat)
            for text in value.strings:
                entry.string(text)
        case SparseElementsAttr():
            entry.number(20).value(value.type).value(value.indices).value(value.values)
        case DistinctAttr():
            entry.number(21).value(value.value).claim(value)
        case _:
            return False
    return True


def _raw_data(value: DenseElementsAttr) -> bytes | memoryview:
    if not is_bit(value.type.element_type) or not value.buffer:
        return value.buffer
    return bytes([0xFF * value.data[0]]) if value.is_splat else packing.flags_to_bitmap(value.data)


def _write_location(entry: EntryWriter, value: Location) -> bool:
    match value:
        case FileLocation(file, line, column, None):
            entry.number(11).name(file).number(line).number(column)
        case FileLocation(file, line, column, (last_line, last_column)):
            entry.number(22).name(file).number(4).number(line).number(column)
            entry.number(last_line).number(last_column)
        case CallSiteLocation():
            entry.number(10).value(value.callee).value(value.caller)
        case FusedLocation(locations, None):
            entry.number(12).values(locations)
        case FusedLocation(locations, Node() as metadata):
            entry.number(13).values(locations).value(metadata)
        case NameLocation():
            entry.number(14).name(value.name).value(value.child)
        case UnknownLocation():
            entry.number(15)
        case _:
            return False
    return True


def _write_type(entry: EntryWriter, value: Type) -> bool:
    def start(code: int, extra: Node | None) -> EntryWriter:
        """The next code is that of the same type with an encoding or a memory space."""
        return entry.number(code) if extra is None else entry.number(code + 1).value(extra)

    match value:
        case IntegerType():
            entry.number(0).number(value.width << 2 | list(Signedness).index(value.signedness))
        case IndexType():
            entry.number(1)
        case FunctionType():
            entry.number(2).values(value.inputs).values(value.results)
        case FloatType(name) if name in FLOAT_CODES:
            entry.number(FLOAT_CODES[name])
        case ComplexType():
            entry.number(9).value(value.element_type)
        case MemRefType(shape, element, layout, space):
            layout = AffineMap.identity(len(shape)) if layout is None else layout
            start(10, space).shape(shape).value(element).value(layout)
        case NoneType():
            entry.number(12)
        case TensorType():
            start(13, value.encoding).shape(value.shape).value(value.element_type)
        case TupleType():
            entry.number(15).values(value.types)
        case UnrankedMemRefType():
            start(16, value.memory_space).value(value.element_type)
        case UnrankedTensorType():
            entry.number(18).value(value.element_type)
        case VectorType(shape, element, scalable) if any(scalable):
            entry.number(20).blob(bytes(scalable)).shape(shape).value(element)
        case VectorType():
            entry.number(19).shape(value.shape).value(value.element_type)
        case _:
            return False
    return True
