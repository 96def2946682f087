"""The syntax tree: types, attributes, affine maps and operations."""

from typing import TYPE_CHECKING

from irtext.core.tree.operations import Block, Operation, Region, Value
from irtext.core.values.affine import AffineMap, IntegerSet
from irtext.core.values.affine_expr import (
    AffineBinary,
    AffineConstant,
    AffineDim,
    AffineExpr,
    AffineKind,
    AffineSymbol,
)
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
from irtext.core.values.complex_number import ComplexNumberAttr
from irtext.core.values.custom_syntax import UnknownType
from irtext.core.values.elements import (
    DenseArrayAttr,
    DenseElementsAttr,
    DenseResourceElementsAttr,
    DenseStringElementsAttr,
    ElementsAttr,
    SparseElementsAttr,
)
from irtext.core.values.locations import (
    CallSiteLocation,
    FileLocation,
    FusedLocation,
    Location,
    NameLocation,
    UnknownLocation,
)
from irtext.core.values.memref import MemRefType, StridedLayout, UnrankedMemRefType
from irtext.core.values.nodes import Attribute, Type
from irtext.core.values.opaque import OpaqueAttr, OpaqueType
from irtext.core.values.resources import Resource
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
from irtext.extras import export_on_demand

if TYPE_CHECKING:
    from irtext.analysis.diff import diff
    from irtext.analysis.extract.extraction import extract
    from irtext.analysis.graph import graph
    from irtext.analysis.reduce.reduction import reduce
    from irtext.analysis.summary import summary
    from irtext.building.builder import Builder
    from irtext.building.descriptions import explain
    from irtext.building.ops import build, build_function, build_module
    from irtext.core.tree.effects import has_effects
    from irtext.core.tree.equivalence import equivalent
    from irtext.rewriting.rewriter import Rewriter
    from irtext.rewriting.substitution import substitute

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
    "UnknownType",
    "UnrankedMemRefType",
    "UnrankedTensorType",
    "Value",
    "VectorType",
    "bf16",
    "build",
    "build_function",
    "build_module",
    "diff",
    "equivalent",
    "explain",
    "extract",
    "f16",
    "f32",
    "f64",
    "graph",
    "has_effects",
    "i1",
    "i8",
    "i16",
    "i32",
    "i64",
    "index",
    "reduce",
    "substitute",
    "summary",
]

# Reading and printing text needs none of these.
export_on_demand(
    __name__,
    {
        **dict.fromkeys(["build", "build_function", "build_module"], "irtext.building.ops"),
        "Builder": "irtext.building.builder",
        "diff": "irtext.analysis.diff",
        "graph": "irtext.analysis.graph",
        "summary": "irtext.analysis.summary",
        "equivalent": "irtext.core.tree.equivalence",
        "has_effects": "irtext.core.tree.effects",
        "explain": "irtext.building.descriptions",
        "extract": "irtext.analysis.extract.extraction",
        "reduce": "irtext.analysis.reduce.reduction",
        "Rewriter": "irtext.rewriting.rewriter",
        "substitute": "irtext.rewriting.substitution",
    },
)
