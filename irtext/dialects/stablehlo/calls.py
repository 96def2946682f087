"""Calls to what the dialect does not define: code of the backend, and named decompositions."""

from __future__ import annotations

import re
from collections.abc import Sequence
from functools import partial

from irtext.core.declarations.constraints import ANY_REGION, AttributeConstraint, optional, variadic
from irtext.core.declarations.dialect_values import DialectAttribute
from irtext.core.tree.operations import Operation
from irtext.core.tree.symbols import SymbolTables
from irtext.core.values.attributes import (
    ArrayAttr,
    DictionaryAttr,
    IntegerAttr,
    StringAttr,
    SymbolRefAttr,
)
from irtext.core.values.elements import DenseElementsAttr
from irtext.core.values.memref import MemRefType
from irtext.core.values.nodes import Type
from irtext.core.values.types import RankedType, ShapedType, TupleType, i32, index
from irtext.dialects.common import types as builtin
from irtext.dialects.common.attributes import (
    FLAT_SYMBOL_REFERENCE,
    STRING_ATTR,
    SYMBOL_NAME,
    array_of,
    attribute_of,
    integer_of,
)
from irtext.dialects.common.functions import results_of_callee, signature_of
from irtext.dialects.common.rules import equal_elements, quote_types, shapes_agree
from irtext.dialects.stablehlo.attributes import DIMS, FALSE_IF_ABSENT, STRUCT, Dims, omissible
from irtext.dialects.stablehlo.base import SIGNATURE, dialect
from irtext.dialects.stablehlo.parts import number
from irtext.dialects.stablehlo.shapes import check_count
from irtext.dialects.stablehlo.types import (
    ANY_QUANTIZATION,
    BUFFER,
    ELEMENT,
    PER_AXIS,
    TOKEN,
    TUPLE,
    FutureType,
    leaves,
    tensor_of,
    tuple_of,
)
from irtext.syntax.formats.declaring import declare, parameter

_TYPED_FFI = 4
_BUFFER_TARGETS = {
    "CreateBuffer": ([], ["memref"]),
    "Pin": (["tensor"], ["memref"]),
    "Unpin": (["memref"], ["tensor"]),
}
_KINDS = {"memref": builtin.MEMREF, "tensor": builtin.TENSOR}


@declare(dialect, "output_operand_alias", format=STRUCT)
class OutputAliasAttr(DialectAttribute):
    """Says that a result of a custom call, or a part of one, reuses an operand's memory."""

    output_tuple_indices: Dims = parameter(DIMS)
    operand_index: int = parameter(int)
    operand_tuple_indices: Dims = parameter(DIMS)


def _output_of(op: Operation) -> Type:
    return op.results[0].type if len(op.results) == 1 else TupleType(op.result_types)


def _check_layouts(op: Operation, noun: str, types: Sequence[Type]) -> None:
    layouts = op.attribute(f"{noun}_layouts", ArrayAttr).items
    check_count(op, f"the number of {noun} layouts", len(layouts), len(types), f"that of {noun}s")
    for type_, layout in zip(types, layouts, strict=True):
        assert isinstance(layout, DenseElementsAttr)
        if isinstance(type_, TupleType):
            raise op.error("Tuple types are not fully supported with layout constraints yet")
        if isinstance(type_, ShapedType) and not isinstance(type_, RankedType):
            continue
        rank = type_.rank if isinstance(type_, RankedType) else 0
        if layout.type.shape != (rank,) or sorted(layout.values) != list(range(rank)):
            raise op.error(
                f"incorrect layout {layout} for type '{type_}', "
                f"layout must be a permutation of [0, {rank})"
            )


def layouts_order_the_dimensions(op: Operation) -> None:
    given = [name in op.attributes for name in ("operand_layouts", "result_layouts")]
    if any(given) != all(given):
        raise op.error(
            "Layout attributes should be specified for either both operands and results or none."
        )
    if all(given):
        output = _output_of(op)
        _check_layouts(op, "operand", op.operand_types)
        _check_layouts(op, "result", output.types if isinstance(output, TupleType) else [output])


def _part_of(op: Operation, whole: Type, path: Sequence[int], noun: str) -> Type:
    for step in path:
        if not isinstance(whole, TupleType) or not 0 <= step < len(whole.types):
            raise op.error(f"the {noun} in the output_operand_alias attribute is out of bounds")
        whole = whole.types[step]
    return whole


def aliases_join_equal_types(op: Operation) -> None:
    """And each buffer among the results is one of the operands, which goes to no other."""
    sources: list[Dims] = []
    targets: list[Dims] = []
    for alias in op.attribute("output_operand_aliases", ArrayAttr):
        assert isinstance(alias, OutputAliasAttr)
        path = (alias.operand_index, *alias.operand_tuple_indices)
        operand = _part_of(op, TupleType(op.operand_types), path, "operand")
        output = _part_of(op, _output_of(op), alias.output_tuple_indices, "output")
        if operand is not output:
            raise op.error(
                "shapes mismatch in the output_operand_alias attribute: operand part has type "
                f"'{operand}' and output part has type '{output}'"
            )
        if isinstance(operand, MemRefType):
            sources.append(path)
            targets.append(alias.output_tuple_indices)
    if _target_of(op) in _BUFFER_TARGETS:
        return
    buffers = [path for path, leaf in leaves(_output_of(op)) if isinstance(leaf, MemRefType)]
    if sorted(buffers) != sorted(targets) or len(set(sources)) < len(sources):
        raise op.error("expects each buffer output to alias a buffer operand of its own")


def config_suits_the_version(op: Operation) -> None:
    config, version = op.attributes.get("backend_config"), number(op, "api_version")
    if config is not None and isinstance(config, DictionaryAttr) != (version == _TYPED_FFI):
        kind = "dictionary" if version == _TYPED_FFI else "string"
        raise op.error(f"backend_config for api_version {version} must be a {kind} attribute.")


def _target_of(op: Operation) -> str:
    return op.attribute("call_target_name", StringAttr).value


def buffer_targets_have_their_signatures(op: Operation) -> None:
    target = _target_of(op)
    if target not in _BUFFER_TARGETS:
        return
    takes, gives = _BUFFER_TARGETS[target]
    types = op.operand_types + op.result_types
    has_counts = (len(op.operands), len(op.results)) == (len(takes), len(gives))
    kinds = zip(takes + gives, types, strict=False)
    if not has_counts or not all(_KINDS[kind].allows(type_) for kind, type_ in kinds):
        raise op.error(
            f"{target} custom_call should take ({', '.join(takes)}) and give a {gives[0]}"
        )
    equal_elements(op)
    if not shapes_agree(types):
        raise op.error(f"{target} custom_call should have compatible input and output types")


_FOREIGN_LEAF = tensor_of(ELEMENT, PER_AXIS, kind=builtin.TENSOR) | BUFFER | TOKEN
_FOREIGN_VALUES = variadic(_FOREIGN_LEAF | tuple_of(_FOREIGN_LEAF) | FutureType.constraint)
_LAYOUTS = array_of(
    "Array of layout (1D tensor of index type) attributes",
    AttributeConstraint(
        "A 1D tensor of index type",
        lambda found: (
            isinstance(found, DenseElementsAttr)
            and found.type.element_type is index
            and found.type.rank == 1
        ),
    ),
)
_ALIASES = array_of("array of output_operand_alias attributes", OutputAliasAttr.constraint)
_VERSION = integer_of(i32, "from 0 to 4", lambda version: 0 <= version <= _TYPED_FFI)
_SYMBOLS = array_of("flat symbol ref array attribute", FLAT_SYMBOL_REFERENCE)

dialect.op(
    "custom_call",
    operands={"inputs": _FOREIGN_VALUES},
    results={"results": _FOREIGN_VALUES},
    attributes={
        "call_target_name": SYMBOL_NAME,
        "has_side_effect": FALSE_IF_ABSENT,
        "backend_config": optional(
            attribute_of("string or dictionary", StringAttr, DictionaryAttr)
        ),
        "api_version": omissible(_VERSION, IntegerAttr(1, i32)),
        "called_computations": omissible(_SYMBOLS, ArrayAttr(())),
        "operand_layouts": optional(_LAYOUTS),
        "result_layouts": optional(_LAYOUTS),
        "output_operand_aliases": omissible(_ALIASES, ArrayAttr(())),
        "result_tilings": optional(array_of("Array of tiling attributes", _LAYOUTS)),
    },
    format="$call_target_name `(` $inputs `)`" + SIGNATURE,
    checks=[
        layouts_order_the_dimensions,
        aliases_join_equal_types,
        config_suits_the_version,
        buffer_targets_have_their_signatures,
    ],
)


def name_has_a_namespace(op: Operation) -> None:
    name = op.attribute("name", StringAttr).value
    if not re.fullmatch(r"[a-zA-Z]\w*(\.[\w$]+)+", name, re.ASCII):
        raise op.error("name must be a valid namespaced op name", hint='such as "my_library.my_op"')


def decomposition_has_the_signature(op: Operation, tables: SymbolTables) -> None:
    reference = op.attribute("decomposition", SymbolRefAttr)
    function = tables.lookup(op, reference)
    if function is None or function.name != "func.func":
        raise op.error(f"'{reference.root}' does not reference a valid function")
    signature = signature_of(function)
    if (signature.inputs, signature.results) != (tuple(op.operand_types), tuple(op.result_types)):
        raise op.error(
            f"takes ({quote_types(op.operand_types)}) and gives ({quote_types(op.result_types)}), "
            f"but decomposition has type '{signature}'"
        )


_COMPOSED = variadic(ANY_QUANTIZATION | TOKEN | TUPLE)
dialect.op(
    "composite",
    operands={"inputs": _COMPOSED},
    results={"results": _COMPOSED},
    attributes={
        "name": STRING_ATTR,
        "composite_attributes": omissible(
            attribute_of("dictionary of named attribute values", DictionaryAttr), DictionaryAttr()
        ),
        "decomposition": FLAT_SYMBOL_REFERENCE,
        "version": omissible(integer_of(i32), IntegerAttr(0, i32)),
    },
    regions={"composite_regions": variadic(ANY_REGION)},
    format="$name $inputs (` ` `(` $composite_regions^ `)`)?" + SIGNATURE,
    implied_results=partial(results_of_callee, name="decomposition"),
    checks=[name_has_a_namespace],
    symbol_checks=[decomposition_has_the_signature],
)
