"""Compiles the tests of a dialect file. A test says yes, no, or None where it cannot tell."""

from __future__ import annotations

import operator
import re
from collections.abc import Callable, Iterable
from functools import reduce
from typing import Any

from attrs import fields_dict

from irtext.core.declarations.dialect_values import DialectValue
from irtext.core.interfaces import OPEN_ENDED, UNDESCRIBED, Interface
from irtext.core.values import attributes, elements, memref, types
from irtext.core.values.affine import AffineMap, IntegerSet
from irtext.core.values.locations import Location
from irtext.core.values.nodes import Attribute, Node, Type
from irtext.core.values.opaque import is_opaque
from irtext.core.values.types import is_builtin
from irtext.dialects.imported.files import out_of_place

Test = Callable[[Any], bool | None]

_TENSORS = types.TensorType | types.UnrankedTensorType
_INTEGERS = types.IntegerType | types.IndexType


def _such(kind: Any, test: Callable[[Any], object] = lambda value: True) -> Test:
    return lambda value: isinstance(value, kind) and bool(test(value))


def _array_of(element: Type) -> Test:
    return _such(elements.DenseArrayAttr, lambda array: array.element_type is element)


def _dense_of(kind: Any) -> Test:
    return _such(
        elements.DenseElementsAttr, lambda dense: isinstance(dense.type.element_type, kind)
    )


_SAME_NAMES = {
    types: """
        IntegerType IndexType FloatType ComplexType FunctionType TupleType NoneType ShapedType
        VectorType UnrankedTensorType
    """,
    memref: "MemRefType UnrankedMemRefType",
    attributes: """
        IntegerAttr FloatAttr StringAttr UnitAttr TypeAttr ArrayAttr DictionaryAttr
        SymbolRefAttr DistinctAttr
    """,
    elements: "ElementsAttr DenseArrayAttr DenseResourceElementsAttr",
}
BUILTIN_CLASSES: dict[str, Test] = {
    **{
        name: _such(getattr(home, name))
        for home, names in _SAME_NAMES.items()
        for name in names.split()
    },
    **{f"DenseI{n}ArrayAttr": _array_of(types.IntegerType(n)) for n in (8, 16, 32, 64)},
    "DenseBoolArrayAttr": _array_of(types.i1),
    "DenseF32ArrayAttr": _array_of(types.f32),
    "DenseF64ArrayAttr": _array_of(types.f64),
    "TensorType": _such(_TENSORS),
    "RankedTensorType": _such(types.TensorType),
    "BaseMemRefType": _such(memref.MemRefType | memref.UnrankedMemRefType),
    "FixedVectorType": _such(types.VectorType, lambda vector: not vector.is_scalable),
    "ScalableVectorType": _such(types.VectorType, lambda vector: vector.is_scalable),
    "BoolAttr": _such(attributes.IntegerAttr, lambda number: number.type is types.i1),
    "FlatSymbolRefAttr": _such(attributes.SymbolRefAttr, lambda reference: not reference.nested),
    "DenseElementsAttr": _such(elements.DenseElementsAttr | elements.DenseStringElementsAttr),
    "DenseIntElementsAttr": _dense_of(_INTEGERS),
    "DenseFPElementsAttr": _dense_of(types.FloatType),
    "AffineMapAttr": _such(AffineMap),
    "IntegerSetAttr": _such(IntegerSet),
    "LocationAttr": _such(Location),
    "TypedAttr": lambda value: hasattr(value, "type"),
}
"""By MLIR's names."""

_QUALITIES: dict[str, Test] = {
    "ValueSemantics": _such(_TENSORS | types.VectorType),
    "hasRank": _such(types.RankedType),
    "hasStaticShape": _such(types.RankedType, lambda ranked: ranked.has_static_shape),
    "isScalable": BUILTIN_CLASSES["ScalableVectorType"],
    "allDimsScalable": _such(types.VectorType, lambda vector: vector.rank and all(vector.scalable)),
}
_OPEN_TO_DIALECTS = {
    *("ShapedType", "FloatType", "TensorType", "BaseMemRefType", "ElementsAttr", "TypedAttr"),
    *("LocationAttr", *_QUALITIES),
}
_COMPARISONS = {
    "==": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}
_BUILTIN_PARTS = {
    **{name: name for name in ("value", "type", "rank", "width", "types", "inputs", "results")},
    "elementType": "element_type",
    "numElements": "element_count",
    "int": "value",
}


def snake_case(name: str) -> str:
    return re.sub("(?<=[a-z0-9])(?=[A-Z])", "_", name).lower()


def has_field(kind: Any, name: str) -> bool:
    return name in fields_dict(kind)


def part_of(value: Any, getter: str) -> Any:
    """What the C++ getter of this name gives, or None if that is not known."""
    if isinstance(value, attributes.ArrayAttr | elements.DenseArrayAttr) and getter == "size":
        return len(value.items)
    if isinstance(value, DialectValue):
        name = snake_case(getter)
        return getattr(value, name) if has_field(type(value), name) else None
    if isinstance(value, Type | Attribute) and is_builtin(value) and getter in _BUILTIN_PARTS:
        return getattr(value, _BUILTIN_PARTS[getter], None)
    return None


def compile_test(test: Any, dialect: str) -> Test:
    """`dialect` is the one whose file holds the test."""
    match test:
        case None | bool():
            return lambda value: test
        case ["all" | "any" as word, *parts]:
            tests = [compile_test(part, dialect) for part in parts]
            return lambda value: _settled((each(value) for each in tests), by=word == "any")
        case ["not", part]:
            inner = compile_test(part, dialect)
            return lambda value: None if (answer := inner(value)) is None else not answer
        case ["each", part]:
            inner = compile_test(part, dialect)
            return lambda value: (
                _settled(map(inner, value), by=False)
                if isinstance(value, attributes.ArrayAttr)
                else None
            )
        case ["at", [*path], part] if all(isinstance(getter, str) for getter in path):
            inner = compile_test(part, dialect)
            return lambda value: None if (at := reduce(part_of, path, value)) is None else inner(at)
        case [str(symbol), int(bound)] if symbol in _COMPARISONS:
            compare = _COMPARISONS[symbol]
            return lambda value: compare(value, bound) if isinstance(value, int) else None
    leaf = _compile_leaf(test, dialect)
    return lambda value: leaf(value) if isinstance(value, Node) else None


def _settled(answers: Iterable[bool | None], *, by: bool) -> bool | None:
    """`by` if any answer is that, and otherwise the opposite unless one is unknown."""
    outcome: bool | None = not by
    for answer in answers:
        if answer is by:
            return by
        if answer is None:
            outcome = None
    return outcome


def _compile_leaf(test: Any, dialect: str) -> Test:
    match test:
        case ["is", str(name)] if name.startswith(("!", "#")):
            return lambda value: _is_named(value, name)
        case ["is", str(name)] if builtin := BUILTIN_CLASSES.get(name) or _QUALITIES.get(name):
            otherwise = None if name in _OPEN_TO_DIALECTS else False
            return lambda value: builtin(value) if is_builtin(value) else otherwise
        case ["implements", str(name)]:
            return lambda value: _implements(value, Interface(name), dialect)
        case ["type", str(text)]:
            return _such(Type, lambda type_: not type_.levels_within and str(type_) == text)
        case ["integer", "signless" | "signed" | "unsigned" | None as sign, int() | None as width]:
            return _such(
                types.IntegerType,
                lambda found: (
                    width in (None, found.width) and sign in (None, found.signedness.name.lower())
                ),
            )
        case ["shape", [*sizes]]:
            return lambda value: (
                [*value.shape] == sizes if isinstance(value, types.RankedType) else None
            )
    raise out_of_place(test)


def _is_named(value: Type | Attribute, key: str) -> bool | None:
    dialect, _, mnemonic = key[1:].partition(".")
    if is_builtin(value) or getattr(value, "dialect", dialect) != dialect:
        return False
    if isinstance(value, DialectValue):
        return value.mnemonic == mnemonic
    return value.body.startswith(mnemonic) and None if is_opaque(value) else None


def _implements(value: Node, interface: Interface, dialect: str) -> bool | None:
    """C++ may attach an interface to the types of other dialects, which ODS does not show."""
    if interface in value.interfaces:
        return True
    is_described = OPEN_ENDED in value.interfaces and UNDESCRIBED not in value.interfaces
    return False if is_described and getattr(value, "dialect", None) == dialect else None
