"""Turns VHLO's ops into those of StableHLO and `func`, with the attributes that jaxlib gives them.

A VHLO op has the attributes of its twin, but all are required, records such as dimension numbers
are spread into their fields, arrays are tensors, and symbols are strings.
"""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial
from typing import Any

from attrs import fields

from irtext.bytecode.encoding import PortableOp
from irtext.core.context.registry import find_op
from irtext.core.declarations.constraints import Arity, AttributeConstraint
from irtext.core.declarations.definition import OpDefinition
from irtext.core.tree.operations import Operation, Value
from irtext.core.values.attributes import (
    FALSE,
    TRUE,
    UNIT,
    ArrayAttr,
    DictionaryAttr,
    IntegerAttr,
    StringAttr,
    SymbolRefAttr,
    TypeAttr,
)
from irtext.core.values.elements import DenseArrayAttr, DenseElementsAttr, static_count
from irtext.core.values.nodes import Attribute
from irtext.core.values.types import NoneType, i1, i64
from irtext.diagnostics import Error
from irtext.dialects.common.enums import EnumAttr
from irtext.dialects.stablehlo.attributes import ChannelHandleAttr
from irtext.dialects.stablehlo.base import RETURN
from irtext.dialects.stablehlo.convolution_syntax import ConvolutionDimensionsAttr
from irtext.dialects.stablehlo.indexing import GatherDimensionsAttr, ScatterDimensionsAttr
from irtext.dialects.stablehlo.products import DotAlgorithmAttr, DotDimensionsAttr
from irtext.syntax.formats.declaring import parameters_of

Attributes = dict[str, Attribute]

_RECORDS: tuple[Any, ...] = (
    ConvolutionDimensionsAttr,
    DotDimensionsAttr,
    GatherDimensionsAttr,
    ScatterDimensionsAttr,
)
_ALGORITHM = [each.name for each in parameters_of(DotAlgorithmAttr)]
_GATHER_BATCHING = ["operand_batching_dims", "start_indices_batching_dims"]
_ADDED_BY_VERSION_2: dict[str, list[str]] = {
    "all_gather": [],
    "all_reduce": [],
    "all_to_all": [],
    "collective_broadcast": ["has_dynamic_root"],
    "composite": [],
    "custom_call": ["result_tilings"],
    "dot_general": _ALGORITHM,
    "dynamic_conv": [],
    "dynamic_gather": _GATHER_BATCHING,
    "gather": _GATHER_BATCHING,
    "recv": ["source_target_pairs"],
    "scatter": ["input_batching_dims", "scatter_indices_batching_dims"],
    "send": ["source_target_pairs"],
}
"""Besides these, only the ops that have a `result_accuracy` have a second version."""
_OF_FUNC = {
    "func": ["arg_attrs", "function_type", "res_attrs", "sym_name", "sym_visibility"],
    "call": ["callee"],
}
_ALL_ALIKE = {
    **dict.fromkeys(["window_strides", "lhs_dilation", "rhs_dilation"], 1),
    **dict.fromkeys(["base_dilations", "window_dilations"], 1),
    **dict.fromkeys(["padding", "window_reversal"], 0),
}
"""Tensors that are left out if all their elements are this."""
_LAYOUTS = ("operand_layouts", "result_layouts")
_EMPTY = (StringAttr(""), ArrayAttr([]), DictionaryAttr())
_LONGEST_ARRAY = 1 << 16


def portable_op(written: str) -> PortableOp | None:
    stem, _, version = written.rpartition("_v")
    definition = find_op(f"{'func' if stem in _OF_FUNC else 'stablehlo'}.{stem}")
    if definition is None:
        return None
    added = _ADDED_BY_VERSION_2.get(stem)
    if "result_accuracy" in definition.attributes:
        added = ["result_accuracy"]
    names = set(_OF_FUNC.get(stem) or _spread_names(definition))
    if version == "1":
        names -= {*(added or ())}
        names |= {"padding"} if stem == "dynamic_conv" else set()
    elif version != "2" or added is None:
        return None
    return PortableOp(definition.name, sorted(names), partial(_convert, definition, names))


def _record_in(constraint: AttributeConstraint) -> Any:
    return next(
        (cls for cls in _RECORDS if constraint.description == cls.constraint.description), None
    )


def _spread_names(definition: OpDefinition) -> Iterator[str]:
    for name, constraint in definition.attributes.items():
        if record := _record_in(constraint):
            yield from (each.name for each in fields(record))
        elif name == "algorithm":
            yield from _ALGORITHM
        elif name == "channel_handle":
            yield "channel_id"
            yield from ["channel_type"] if constraint.arity is Arity.ONE else ()
        else:
            yield name


def _convert(definition: OpDefinition, names: set[str], given: Attributes) -> Attributes:
    own = {name: value for name, value in given.items() if name in names}
    converted = {name: value for name, value in given.items() if name not in names}
    if all(own.get(name) is ArrayAttr([]) for name in _LAYOUTS):
        own = {name: value for name, value in own.items() if name not in _LAYOUTS}
    for name, constraint in definition.attributes.items():
        value: Attribute | None
        if record := _record_in(constraint):
            value = _gathered(record, own)
        elif name == "algorithm":
            is_absent = {own.get(each) for each in _ALGORITHM} <= {None, TypeAttr(NoneType())}
            value = None if is_absent else _gathered(DotAlgorithmAttr, own)
        elif name == "channel_handle":
            channel = [_plain(own.get(key, FALSE), "int") for key in ("channel_id", "channel_type")]
            value = ChannelHandleAttr(*channel) if channel[0] or "channel_type" in own else None
        elif name in own and not _goes_without_saying(name, own[name], constraint):
            value = _as_declared(name, own[name], constraint)
        else:
            value = None
        if value is not None:
            converted[name] = value
    return converted


def _gathered(record: Any, own: Attributes) -> Attribute:
    given = [each for each in fields(record) if each.name in own]
    value: Attribute = record(**{each.name: _plain(own[each.name], each.type) for each in given})
    return value


def _plain(value: Attribute, annotation: str) -> Any:
    """The Python value for a field of a record."""
    match annotation, value:
        case "int", IntegerAttr(number):
            return number
        case "bool", IntegerAttr(number):
            return bool(number)
        case "Type", TypeAttr(type_):
            return type_
        case "Dims", DenseElementsAttr() if value.type.element_type is i64:
            return _elements(value)
    raise Error(f"unexpected {type(value).__name__} among the attributes of a VHLO op")


def _elements(tensor: DenseElementsAttr) -> tuple[int, ...]:
    if static_count(tensor.type) > _LONGEST_ARRAY:
        raise Error(f"a list of dimensions is longer than the limit of {_LONGEST_ARRAY}")
    return tuple(tensor.values)


def _goes_without_saying(name: str, value: Attribute, constraint: AttributeConstraint) -> bool:
    if constraint.arity is Arity.ONE or name in _LAYOUTS:
        return False
    if isinstance(value, DenseElementsAttr):
        if name in _ALL_ALIKE:
            return value.is_splat and value.stored_values[0] == _ALL_ALIKE[name]
        return name != "window_dimensions" and not value.buffer
    items = value.items if isinstance(value, ArrayAttr) else [value]
    if all(isinstance(item, EnumAttr) and item.number == 0 for item in items):
        return True  # `DEFAULT` and `NOTYPE`
    if name == "version":  # VHLO has it in 64 bits
        return isinstance(value, IntegerAttr) and not value.value
    return value in (constraint.default, FALSE, *_EMPTY)


def _as_declared(name: str, value: Attribute, constraint: AttributeConstraint) -> Attribute:
    if constraint.is_unit and value is TRUE:
        return UNIT
    if name == "called_computations" and isinstance(value, ArrayAttr):
        return ArrayAttr(map(_as_symbol, value.items))
    if name in ("callee", "decomposition"):
        return _as_symbol(value)
    if isinstance(value, DenseElementsAttr):
        for element in {i1, i64} & {value.type.element_type}:
            if constraint.allows(DenseArrayAttr(element)):
                return DenseArrayAttr(element, _elements(value))
    return value


def _as_symbol(name: Attribute) -> Attribute:
    return SymbolRefAttr(name.value) if isinstance(name, StringAttr) else name


def finish_module(module: Operation) -> None:
    """A function's `return` is that of `func`. The casts that joined VHLO's values to those of
    other dialects, such as `sdy`, have nothing left to do.
    """
    ops, inputs = list(module.walk()), dict[Value, Value]()
    for op in ops:
        if op.name == RETURN and op.parent_op and op.parent_op.name == "func.func":
            op.name, op.definition, op.signature = "func.return", find_op("func.return"), None
        elif op.name == "builtin.unrealized_conversion_cast" and _is_idle(op):
            sources = [inputs.get(each, each) for each in op.operand_list]
            inputs.update(zip(op.results, sources, strict=True))
    # Only in a damaged file does a cast take the result of a later one. Those stay.
    staying = {value.owner for value in inputs.values() if value in inputs}
    inputs = {result: value for result, value in inputs.items() if result.owner not in staying}
    casts = {result.owner for result in inputs}
    for op in ops if inputs else ():
        op.operand_list = [inputs.get(each, each) for each in op.operand_list]
        for block in (block for region in op.regions for block in region.blocks):
            block.operations[:] = [each for each in block.operations if each not in casts]


def _is_idle(cast: Operation) -> bool:
    return bool(cast.results) and not cast.regions and cast.operand_types == cast.result_types
