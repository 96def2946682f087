"""Reads the binary form of the builtin attributes and types."""

from __future__ import annotations

from collections.abc import Callable
from operator import add, floordiv, mod, mul

from irtext.bytecode.encoding import Decoders
from irtext.bytecode.entries import EntryReader, always, in_order
from irtext.core.declarations.definition import DYNAMIC
from irtext.core.values import packing
from irtext.core.values.affine import (
    AffineConstant,
    AffineDim,
    AffineExpr,
    AffineMap,
    AffineSymbol,
    IntegerSet,
)
from irtext.core.values.attributes import (
    UNIT,
    ArrayAttr,
    DictionaryAttr,
    DistinctAttr,
    FloatAttr,
    IntegerAttr,
    StringAttr,
    SymbolRefAttr,
    TypeAttr,
    wrap_integer,
)
from irtext.core.values.elements import (
    DenseArrayAttr,
    DenseElementsAttr,
    DenseResourceElementsAttr,
    DenseStringElementsAttr,
    SparseElementsAttr,
    check_array_element_type,
    element_size,
    is_bit,
    static_count,
)
from irtext.core.values.locations import (
    UNKNOWN_LOCATION,
    CallSiteLocation,
    FileLocation,
    FusedLocation,
    Location,
    NameLocation,
)
from irtext.core.values.memref import MemRefType, StridedLayout, UnrankedMemRefType
from irtext.core.values.nodes import MAX_NESTING, TOO_DEEP, Attribute
from irtext.core.values.resources import FileBytes
from irtext.core.values.types import (
    ComplexType,
    FloatType,
    FunctionType,
    IndexType,
    IntegerType,
    NoneType,
    RankedType,
    ShapedType,
    Signedness,
    TensorType,
    TupleType,
    UnrankedTensorType,
    VectorType,
    index,
    is_builtin,
)
from irtext.diagnostics import Error
from irtext.syntax.payloads import LARGE_PAYLOAD
from irtext.syntax.reading.dense import from_raw_data

FLOAT_CODES = {"bf16": 3, "f16": 4, "f32": 5, "f64": 6, "f80": 7, "f128": 8}
_LATER_FLOATS = """tf32 f8E5M2 f8E4M3 f8E4M3FN f8E5M2FNUZ f8E4M3FNUZ f8E4M3B11FNUZ f8E3M4 f4E2M1FN
f6E2M3FN f6E3M2FN f8E8M0FNU"""
_MOST_AFFINE_INPUTS = 65_536
_AFFINE_OPERATORS: list[Callable[[AffineExpr, AffineExpr], AffineExpr]] = [
    add,
    mul,
    mod,
    floordiv,
    AffineExpr.ceildiv,
]


def read_dictionary(entry: EntryReader) -> DictionaryAttr:
    entries = entry.several(lambda: (entry.name(), entry.attribute()))
    dictionary = DictionaryAttr(entries)
    if len(dictionary.entries) != len(entries):
        raise Error("a dictionary has a key twice")
    return dictionary


def read_integer(entry: EntryReader) -> IntegerAttr:
    type_ = entry.type(IntegerType | IndexType)
    return IntegerAttr(entry.bits(type_.width), type_)


def read_float(entry: EntryReader) -> FloatAttr:
    type_ = entry.type(FloatType)
    return FloatAttr(entry.bits(type_.width), type_)


def read_dense(entry: EntryReader) -> DenseElementsAttr:
    """A large weight stays in the file."""
    type_, data = entry.type(RankedType), entry.blob()
    entry.size += len(data) // 64
    is_whole = len(data) == element_size(type_) * static_count(type_)
    if is_whole and len(data) >= LARGE_PAYLOAD and not is_bit(type_.element_type):
        entry.entries.note_weight(len(data))
        return DenseElementsAttr(type_, FileBytes(data))
    return from_raw_data(type_, bytes(data))


def _dense_strings(entry: EntryReader) -> DenseStringElementsAttr:
    type_ = entry.type(RankedType)
    count = 1 if entry.number() else entry.bounded(static_count(type_))
    return DenseStringElementsAttr(type_, [entry.string() for _ in range(count)])


def _dense_array(entry: EntryReader) -> DenseArrayAttr:
    element = check_array_element_type(entry.type())
    count, data = entry.number(), bytes(entry.blob())
    if len(data) != count * packing.byte_size(element) or (count and not data):
        raise Error(f"an array of {count} '{element}' has {len(data)} bytes")
    entry.size += count // 16
    items = packing.unpack_bits(data, element)
    if isinstance(element, IntegerType) and element.width > 1:
        items = [wrap_integer(item, element) for item in items]
    return DenseArrayAttr(element, items)


def _dense_resource(entry: EntryReader) -> DenseResourceElementsAttr:
    type_ = entry.type(ShapedType)
    resource = entry.choose(entry.entries.container.resources, "resource")
    if resource is None:
        raise Error("a constant names the resource of another dialect")
    return DenseResourceElementsAttr(type_, resource)


def _sparse(entry: EntryReader) -> SparseElementsAttr:
    type_, indices = entry.type(RankedType), entry.attribute(DenseElementsAttr)
    values = entry.attribute(DenseElementsAttr | DenseStringElementsAttr)
    entry.size += static_count(values.type) // 16  # the indices are listed even if they are a splat
    return SparseElementsAttr(type_, indices, values)


def _typed_string(entry: EntryReader) -> StringAttr:
    text, type_ = entry.string(), entry.type()
    return StringAttr(text, None if isinstance(type_, NoneType) else type_)


def _nested_symbol(entry: EntryReader) -> SymbolRefAttr:
    return SymbolRefAttr(entry.name(), [each.root for each in entry.attributes(SymbolRefAttr)])


def _file_location(entry: EntryReader) -> FileLocation:
    file, line, column = entry.name(), entry.number(), entry.number()
    if (line | column) >> 32:
        raise Error("a line or column is out of range")
    return FileLocation(file, line, column)


def _file_range(entry: EntryReader) -> FileLocation:
    """Of the first line and column and the last, what goes without saying is left out."""
    file, numbers = entry.name(), entry.several(entry.number)
    if len(numbers) > 4 or max(numbers, default=0) >> 32:
        raise Error("a line or column is out of range")
    line, column, *_ = *numbers, 0, 0
    end = (numbers[2] if len(numbers) == 4 else line, numbers[-1]) if len(numbers) > 2 else None
    return FileLocation(file, line, column, None if end == (line, column) else end)


def _location(entry: EntryReader) -> Location:
    location: Location = entry.attribute(Location)
    return location


def _locations(entry: EntryReader) -> tuple[Location, ...]:
    return entry.attributes(Location)


def _affine_expr(entry: EntryReader, depth: int = 0) -> AffineExpr:
    if depth > MAX_NESTING:
        raise Error(TOO_DEEP)
    kind = entry.number()
    if kind < 2:
        return (AffineSymbol if kind else AffineDim)(entry.number())
    if kind == 2:
        return AffineConstant(entry.signed())
    operator = entry.choose(_AFFINE_OPERATORS, "affine operator", kind - 3)
    lhs, rhs = _affine_expr(entry, depth + 1), _affine_expr(entry, depth + 1)
    if not (operator is add or rhs.is_symbolic or (operator is mul and lhs.is_symbolic)):
        raise Error("non-affine expression")
    return operator(lhs, rhs)  # which simplifies it, as MLIR does


def _input_count(entry: EntryReader, count: int) -> int:
    if count > _MOST_AFFINE_INPUTS:
        raise Error(f"an affine map or set has more than the limit of {_MOST_AFFINE_INPUTS} inputs")
    entry.size += count
    return count


def _affine_map(entry: EntryReader) -> AffineMap:
    """The two low bits tell an identity, a permutation, a projected one and any other map apart."""
    dim_count, kind = divmod(entry.number(), 4)
    _input_count(entry, dim_count)
    if kind == 0:
        return AffineMap.identity(dim_count)
    if kind == 3:
        symbol_count = _input_count(entry, entry.number())
        return AffineMap(dim_count, symbol_count, entry.several(lambda: _affine_expr(entry)))
    count = dim_count if kind == 1 else entry.count()
    return AffineMap(dim_count, 0, [AffineDim(entry.number()) for _ in range(count)])


def _integer_set(entry: EntryReader) -> IntegerSet:
    dim_count, symbol_count = (_input_count(entry, entry.number()) for _ in range(2))
    constraints = entry.several(lambda: _affine_expr(entry))
    return IntegerSet(dim_count, symbol_count, constraints, [entry.boolean() for _ in constraints])


def _strided(entry: EntryReader) -> StridedLayout:
    offset = entry.signed()
    return StridedLayout(entry.shape(), None if offset == DYNAMIC else offset)


ATTRIBUTES: Decoders = {
    0: lambda entry: ArrayAttr(entry.attributes()),
    1: read_dictionary,
    2: lambda entry: StringAttr(entry.string()),
    3: _typed_string,
    4: lambda entry: SymbolRefAttr(entry.name()),
    5: _nested_symbol,
    6: lambda entry: TypeAttr(entry.type()),
    7: always(UNIT),
    8: read_integer,
    9: read_float,
    10: in_order(CallSiteLocation, _location, _location),
    11: _file_location,
    12: in_order(FusedLocation, _locations),
    13: in_order(FusedLocation, _locations, EntryReader.attribute),
    14: in_order(NameLocation, EntryReader.name, _location),
    15: always(UNKNOWN_LOCATION),
    16: _dense_resource,
    17: _dense_array,
    18: read_dense,
    19: _dense_strings,
    20: _sparse,
    21: lambda entry: DistinctAttr(entry.attribute()),
    22: _file_range,
    # LLVM 22 writes these as text.
    23: _affine_map,
    24: _integer_set,
    25: _strided,
}


def _integer_type(entry: EntryReader) -> IntegerType:
    width, signedness = divmod(entry.number(), 4)
    return IntegerType(width, entry.choose(list(Signedness), "signedness", signedness))


def read_tensor(entry: EntryReader, encoding: Attribute | None = None) -> TensorType:
    return TensorType(entry.shape(), entry.type(), encoding)


def _memref(entry: EntryReader, space: Attribute | None = None) -> MemRefType:
    shape, element, layout = entry.shape(), entry.type(), entry.attribute()
    if is_builtin(layout) and not isinstance(layout, AffineMap | StridedLayout):
        raise Error("a memref's layout is of the wrong kind")
    return MemRefType(shape, element, layout, space)


def _unranked_memref(entry: EntryReader, space: Attribute | None = None) -> UnrankedMemRefType:
    return UnrankedMemRefType(entry.type(), space)


def _scalable_vector(entry: EntryReader) -> VectorType:
    if entry.entries.container.release != 16:
        flags, shape = entry.several(entry.boolean), entry.signed_list()
    else:  # LLVM 16 counts the last dimensions, which alone could be scalable
        count, shape = entry.number(), entry.signed_list()
        flags = tuple([axis >= len(shape) - count for axis in range(len(shape))])
    return VectorType(shape, entry.type(), flags)


TYPES: Decoders = {
    0: _integer_type,
    1: always(index),
    2: in_order(FunctionType, EntryReader.types, EntryReader.types),
    **{code: always(FloatType(name)) for name, code in FLOAT_CODES.items()},
    9: in_order(ComplexType, EntryReader.type),
    10: _memref,
    11: lambda entry: _memref(entry, entry.attribute()),
    12: always(NoneType()),
    13: read_tensor,
    14: lambda entry: read_tensor(entry, entry.attribute()),
    15: in_order(TupleType, EntryReader.types),
    16: _unranked_memref,
    17: lambda entry: _unranked_memref(entry, entry.attribute()),
    18: in_order(UnrankedTensorType, EntryReader.type),
    19: in_order(VectorType, EntryReader.signed_list, EntryReader.type),
    20: _scalable_vector,
    # LLVM 22 writes these as text.
    **{code: always(FloatType(name)) for code, name in enumerate(_LATER_FLOATS.split(), 21)},
}
