"""Reads VHLO, the versioned copy of StableHLO that a portable artifact holds.

Each type and attribute is read as its builtin or StableHLO twin, so no tree ever holds VHLO.
"""

from __future__ import annotations

from collections.abc import Callable

from irtext.bytecode import builtin_reading as builtin
from irtext.bytecode.encoding import Encoding
from irtext.bytecode.entries import EntryReader, in_order
from irtext.core.values.attributes import (
    FALSE,
    TRUE,
    ArrayAttr,
    IntegerAttr,
    StringAttr,
    SymbolRefAttr,
    TypeAttr,
)
from irtext.core.values.elements import DenseElementsAttr
from irtext.core.values.memref import MemRefType
from irtext.core.values.nodes import Type
from irtext.core.values.types import (
    ComplexType,
    FunctionType,
    TupleType,
    UnrankedTensorType,
    i32,
)
from irtext.dialects.quant.bytecode import read_per_axis, read_uniform
from irtext.dialects.stablehlo.bytecode import as_declared, case_of, read_result_accuracy
from irtext.dialects.stablehlo.calls import OutputAliasAttr
from irtext.dialects.stablehlo.meshes import (
    AxisReferenceAttr,
    MeshAttr,
    MeshAxisAttr,
    MeshGroupsAttr,
    SubAxisAttr,
)
from irtext.dialects.stablehlo.types import BoundsAttr, FutureType
from irtext.dialects.stablehlo.vhlo_ops import finish_module, portable_op
from irtext.syntax.reading.values import ValueReader
from irtext.syntax.reading.whole_value import parse_value

_PLAIN_TYPES = {
    0: "i1",
    2: "bf16 f16 f32 f64 f8E4M3FN f8E5M2",
    9: "index i4 i8 i16 i32 i64 ui4 ui8 ui16 ui32 ui64",
    22: "!stablehlo.token",
    26: "!shape.witness",
    27: "f8E4M3FNUZ f8E5M2FNUZ f8E4M3B11FNUZ",
    31: "i2 ui2 none tf32 f8E4M3 f8E3M4 f4E2M1FN f6E2M3FN f6E3M2FN f8E8M0FNU",
}
"""Each run of codes, by its first."""


def _plain(text: str) -> Callable[[EntryReader], Type]:
    return lambda entry: parse_value(text, False, ValueReader.type)


def _axis_reference(entry: EntryReader) -> AxisReferenceAttr:
    return AxisReferenceAttr(entry.name(), entry.attribute(SubAxisAttr) if entry.number() else None)


def _mesh_groups(entry: EntryReader) -> MeshGroupsAttr:
    mesh = entry.attribute()
    mesh = SymbolRefAttr(mesh.value) if isinstance(mesh, StringAttr) else mesh
    return MeshGroupsAttr(mesh, entry.attribute(ArrayAttr))


def _mesh(entry: EntryReader) -> MeshAttr:
    return MeshAttr(entry.attribute(ArrayAttr).items, entry.optional_attribute(DenseElementsAttr))


ENCODING = Encoding(
    attributes={
        1: in_order(ArrayAttr, EntryReader.attributes),
        2: lambda entry: entry.choose([FALSE, TRUE], "truth value"),
        3: case_of("comparison_direction"),
        4: case_of("comparison_type"),
        5: lambda entry: IntegerAttr(entry.number(), i32),  # a custom call's `api_version`
        6: builtin.read_dictionary,
        7: case_of("fft_type"),
        8: builtin.read_float,
        9: builtin.read_integer,
        10: as_declared(OutputAliasAttr),
        11: case_of("precision"),
        12: case_of("rng_algorithm"),
        13: case_of("rng_distribution"),
        14: in_order(StringAttr, EntryReader.string),
        15: builtin.read_dense,
        16: case_of("transpose"),
        17: in_order(TypeAttr, EntryReader.type),
        18: as_declared(BoundsAttr),
        19: case_of("result_accuracy_mode"),
        20: read_result_accuracy,
        21: as_declared(SubAxisAttr),
        22: _axis_reference,
        23: _mesh_groups,
        24: in_order(MeshAxisAttr, EntryReader.name, EntryReader.signed),
        25: _mesh,
    },
    types={
        **{
            code: _plain(text)
            for first, run in _PLAIN_TYPES.items()
            for code, text in enumerate(run.split(), first)
        },
        1: in_order(ComplexType, EntryReader.type),
        8: in_order(FunctionType, EntryReader.types, EntryReader.types),
        20: builtin.read_tensor,
        21: lambda entry: builtin.read_tensor(entry, entry.attribute()),
        23: in_order(TupleType, EntryReader.types),
        24: read_uniform,
        25: in_order(UnrankedTensorType, EntryReader.type),
        30: read_per_axis,
        41: in_order(MemRefType, EntryReader.shape, EntryReader.type),
        42: in_order(FutureType, EntryReader.types),
    },
    portable_op=portable_op,
    finish=finish_module,
)
