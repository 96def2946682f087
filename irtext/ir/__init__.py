"""The syntax tree: types, attributes, affine maps and operations."""

from typing import TYPE_CHECKING

from irtext.extras import export_on_demand
from irtext.ir.affine import AffineMap, IntegerSet
from irtext.ir.affine_expr import (
    AffineBinary,
    AffineConstant,
    AffineDim,
    AffineExpr,
    AffineKind,
    AffineSymbol,
)
from irtext.ir.attributes import (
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
from irtext.ir.complex_number import ComplexNumberAttr
from irtext.ir.elements import (
    DenseArrayAttr,
    DenseElementsAttr,
    DenseResourceElementsAttr,
    DenseStringElementsAttr,
    ElementsAttr,
    SparseElementsAttr,
)
from irtext.ir.locations import (
    CallSiteLocation,
    FileLocation,
    FusedLocation,
    Location,
    NameLocation,
    UnknownLocation,
)
from irtext.ir.memref import MemRefType, StridedLayout, UnrankedMemRefType
from irtext.ir.nodes import Attribute, Type
from irtext.ir.opaque import OpaqueAttr, OpaqueType
from irtext.ir.operations import Block, Operation, Region, Value
from irtext.ir.resources import Resource
from irtext.ir.types import (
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
    bf16,
    f16,
    f32,
    f64,
    i1,
    i8,
    i16,
    i32,
    i64,
    index,
)

if TYPE_CHECKING:
    from irtext.ir.builder import Builder
    from irtext.ir.building import build, build_function, build_module
    from irtext.ir.explaining import explain
    from irtext.ir.rewriter import Rewriter
    from irtext.ir.substitution import substitute

__all__ = [
    "AffineBinary",
    "AffineConstant",
    "AffineDim",
    "AffineExpr",
    "AffineKind",
    "AffineMap",
    "AffineSymbol",
    "ArrayAttr",
    "Attribute",
    "Block",
    "Builder",
    "CallSiteLocation",
    "ComplexNumberAttr",
    "ComplexType",
    "DenseArrayAttr",
    "DenseElementsAttr",
    "DenseResourceElementsAttr",
    "DenseStringElementsAttr",
    "DictionaryAttr",
    "DistinctAttr",
    "ElementsAttr",
    "FileLocation",
    "FloatAttr",
    "FloatType",
    "FunctionType",
    "FusedLocation",
    "IndexType",
    "IntegerAttr",
    "IntegerSet",
    "IntegerType",
    "Location",
    "MemRefType",
    "NameLocation",
    "NoneType",
    "OpaqueAttr",
    "OpaqueType",
    "Operation",
    "RankedType",
    "Region",
    "Resource",
    "Rewriter",
    "ShapedType",
    "Signedness",
    "SparseElementsAttr",
    "StridedLayout",
    "StringAttr",
    "SymbolRefAttr",
    "TensorType",
    "TupleType",
    "Type",
    "TypeAttr",
    "UnitAttr",
    "UnknownLocation",
    "UnrankedMemRefType",
    "UnrankedTensorType",
    "Value",
    "VectorType",
    "bf16",
    "build",
    "build_function",
    "build_module",
    "explain",
    "f16",
    "f32",
    "f64",
    "i1",
    "i8",
    "i16",
    "i32",
    "i64",
    "index",
    "substitute",
]

# Reading and printing text needs none of these.
export_on_demand(
    __name__,
    {
        **dict.fromkeys(["build", "build_function", "build_module"], ".building"),
        "Builder": ".builder",
        "explain": ".explaining",
        "Rewriter": ".rewriter",
        "substitute": ".substitution",
    },
)
