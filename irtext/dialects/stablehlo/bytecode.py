"""Reads the binary form of StableHLO's attributes and types. They are written as text."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from attrs import fields

from irtext.bytecode.encoding import Encoding
from irtext.bytecode.entries import EntryReader, always, in_order
from irtext.core.declarations.dialect import Dialect
from irtext.core.values.attributes import ArrayAttr
from irtext.core.values.elements import DenseElementsAttr
from irtext.dialects.common.enums import EnumAttr
from irtext.dialects.stablehlo.attributes import ChannelHandleAttr, ResultAccuracyAttr
from irtext.dialects.stablehlo.base import dialect
from irtext.dialects.stablehlo.calls import OutputAliasAttr
from irtext.dialects.stablehlo.convolution_syntax import ConvolutionDimensionsAttr
from irtext.dialects.stablehlo.indexing import GatherDimensionsAttr, ScatterDimensionsAttr
from irtext.dialects.stablehlo.meshes import (
    AxisReferenceAttr,
    MeshAttr,
    MeshAxisAttr,
    MeshGroupsAttr,
    SubAxisAttr,
)
from irtext.dialects.stablehlo.products import DotAlgorithmAttr, DotDimensionsAttr
from irtext.dialects.stablehlo.types import BoundsAttr, FutureType, TokenType

_READ_FIELD: dict[Any, Any] = {
    "int": EntryReader.signed,
    "Dims": EntryReader.signed_list,
    "Shape": EntryReader.shape,
    "bool": EntryReader.boolean,
    "str": EntryReader.string,
    "Type": EntryReader.type,
}


def as_declared(cls: Any) -> Callable[[EntryReader], Any]:
    """The decoder of an attribute whose fields come in the order of its class."""
    return in_order(cls, *(_READ_FIELD[each.type] for each in fields(cls)))


def case_of(mnemonic: str, owner: Dialect = dialect) -> Callable[[EntryReader], EnumAttr]:
    """The decoder of an enum."""
    read_text: Any = owner.readers[f"#{mnemonic}"]
    return in_order(read_text.__self__.from_number, EntryReader.number)


def read_result_accuracy(entry: EntryReader) -> ResultAccuracyAttr:
    tolerances = entry.double(), entry.double(), entry.signed()
    return ResultAccuracyAttr(entry.attribute(EnumAttr), *tolerances)


def _axis_reference(entry: EntryReader) -> AxisReferenceAttr:
    return AxisReferenceAttr(entry.string(), entry.if_present(lambda: entry.attribute(SubAxisAttr)))


def _mesh(entry: EntryReader) -> MeshAttr:
    axes = entry.attribute(ArrayAttr).items
    return MeshAttr(axes, entry.if_present(lambda: entry.attribute(DenseElementsAttr)))


ENCODING = Encoding(
    attributes={
        1: as_declared(ChannelHandleAttr),
        2: case_of("comparison_direction"),
        3: case_of("comparison_type"),
        4: as_declared(ConvolutionDimensionsAttr),
        5: as_declared(DotDimensionsAttr),
        6: case_of("fft_type"),
        7: as_declared(GatherDimensionsAttr),
        8: case_of("precision"),
        9: case_of("rng_algorithm"),
        10: case_of("rng_distribution"),
        11: as_declared(ScatterDimensionsAttr),
        12: case_of("transpose"),
        13: as_declared(BoundsAttr),
        14: as_declared(OutputAliasAttr),
        15: as_declared(DotAlgorithmAttr),
        16: case_of("result_accuracy_mode"),
        17: read_result_accuracy,
        18: lambda entry: MeshGroupsAttr(entry.attribute(), ArrayAttr(entry.attributes())),
        19: as_declared(SubAxisAttr),
        20: _axis_reference,
        21: as_declared(MeshAxisAttr),
        22: _mesh,
    },
    types={0: always(TokenType()), 1: in_order(FutureType, EntryReader.types)},
)
