"""The `bufferization` dialect: the border between tensors and buffers."""

from __future__ import annotations

from functools import partial
from typing import Any

from irtext.core.declarations.constraints import optional, variadic
from irtext.core.declarations.definition import Directive
from irtext.core.interfaces import MEMREF_LAYOUT, Trait, may_implement
from irtext.core.tree.operations import Operation
from irtext.core.values.affine import AffineMap
from irtext.core.values.attributes import StringAttr
from irtext.core.values.memref import MemRefType, StridedLayout, UnrankedMemRefType
from irtext.core.values.nodes import Attribute
from irtext.core.values.types import (
    RankedType,
    ShapedType,
    TensorType,
    UnrankedTensorType,
    element_type_of,
    i1,
)
from irtext.diagnostics import Error
from irtext.dialects.common import interfaces
from irtext.dialects.common.attributes import ANY_ATTRIBUTE, BOOL_ATTR, FLAG
from irtext.dialects.common.formulas import as_first_operand, tensors_among
from irtext.dialects.common.relations import derived_type
from irtext.dialects.common.rules import same_elements, sizes_agree
from irtext.dialects.common.shaped import ACCESSES_ITS_MEMREFS, check_dynamic_sizes, shape_of
from irtext.dialects.common.types import ANY_MEMREF, I1, INDEX, SHAPED, TENSOR, or_implementing
from irtext.syntax.formats.ops import FormatDialect

dialect = FormatDialect("bufferization")

TENSOR_LIKE = or_implementing(TENSOR, interfaces.TENSOR_LIKE)
BUFFER_LIKE = or_implementing(ANY_MEMREF, interfaces.BUFFER_LIKE)
FLAGS = {"restrict": FLAG, "writable": FLAG}
FLAG_CLAUSES = "(`restrict` $restrict^)? (`writable` $writable^)?"


def sizes_come_from_one_place(op: Operation) -> None:
    """From the size operands, or else from the tensor that is copied."""
    sizes = op.values("dynamic_sizes")
    if not op.values("copy"):
        check_dynamic_sizes(op, len(sizes))
    elif sizes:
        raise op.error("dynamic sizes not needed when copying a tensor", named=False)


# mlir-opt reads this op by hand, and so insists on the operand after a keyword.
dialect.directives["Operand"] = Directive(
    lambda reader: reader.use(), lambda printer, value: printer.value(value)
)

dialect.op(
    "alloc_tensor",
    operands={
        "dynamic_sizes": variadic(INDEX),
        "copy": optional(TENSOR),
        "size_hint": optional(INDEX),
    },
    results={"result": TENSOR},
    attributes={"memory_space": optional(ANY_ATTRIBUTE)},
    types=[derived_type("copy", "result", by=lambda result: result)],
    format="`(` $dynamic_sizes `)` (`copy` `(` custom<Operand>($copy)^ `)`)? "
    "(`size_hint` `` `=` `` custom<Operand>($size_hint)^)? attr-dict `:` type($result)",
    implied_results=lambda op: op.types("copy") or None,
    checks=[sizes_come_from_one_place],
)

dialect.op(
    "dealloc_tensor", operands={"tensor": TENSOR}, format="$tensor attr-dict `:` type($tensor)"
)

dialect.op(
    "clone",
    operands={"input": ANY_MEMREF},
    results={"output": ANY_MEMREF},
    traits=[interfaces.ALLOCATES_OR_FREES],
    format="$input attr-dict `:` type($input) `to` type($output)",
    implied_results=as_first_operand,
)


def each_memref_has_a_condition(op: Operation) -> None:
    if len(op.values("memrefs")) != len(op.values("conditions")):
        raise op.error("must have the same number of conditions as memrefs to deallocate")


dialect.op(
    "dealloc",
    operands={
        "memrefs": variadic(ANY_MEMREF),
        "conditions": variadic(I1),
        "retained": variadic(ANY_MEMREF),
    },
    results={"updatedConditions": variadic(I1)},
    types=[derived_type("updatedConditions", "retained", by=lambda kept: [i1] * len(kept))],
    format="(` ` `(` $memrefs^ `:` type($memrefs) `)` `if` ` ` `(` $conditions `)`)? "
    "(`retain` ` ` `(` $retained^ `:` type($retained) `)`)? attr-dict",
    checks=[each_memref_has_a_condition],
)


def tensor_and_buffer_match(op: Operation) -> None:
    source, result = op.operands[0].type, op.result.type
    if not (isinstance(source, ShapedType) and isinstance(result, ShapedType)):
        return
    if shape_of(source) != shape_of(result):
        cause = op.error("shapes do not match", named=False)
    elif element_type_of(source) is not element_type_of(result):
        cause = op.error("element types do not match", named=False)
    else:
        return
    summary = op.error("failed to verify that specified tensor and buffer types match")
    raise Error([*cause.diagnostics, *summary.diagnostics])


def _converted(name: str, ranked: type[Any], unranked: type[Any], op: Operation) -> Any:
    source = op.type(name, ShapedType)
    element = source.element_type
    return ranked(source.shape, element) if isinstance(source, RankedType) else unranked(element)


dialect.op(
    "to_tensor",
    operands={"buffer": BUFFER_LIKE},
    results={"result": TENSOR_LIKE},
    attributes=FLAGS,
    format=f"$buffer {FLAG_CLAUSES} attr-dict `:` type($buffer) `to` type($result)",
    implied_results=partial(_converted, "buffer", TensorType, UnrankedTensorType),
    checks=[tensor_and_buffer_match],
)

dialect.op(
    "to_buffer",
    operands={"tensor": TENSOR_LIKE},
    results={"buffer": BUFFER_LIKE},
    attributes={"read_only": FLAG},
    traits=[Trait.PURE],
    format="$tensor (`read_only` $read_only^)? attr-dict `:` type($tensor) `to` type($buffer)",
    implied_results=partial(_converted, "tensor", MemRefType, UnrankedMemRefType),
    checks=[tensor_and_buffer_match],
)


def only_a_tensor_destination_is_returned(op: Operation) -> None:
    dest = op.type("dest")
    if ANY_MEMREF.allows(dest):
        if op.results:
            raise op.error("memref 'dest' implies zero results")
    elif not TENSOR.allows(dest):
        raise op.error("'dest' must be a tensor or a memref")
    elif not op.results:
        raise op.error("tensor 'dest' implies exactly one tensor result")
    elif op.result.type is not dest:
        raise op.error("result and 'dest' types must match")


def flags_are_for_a_memref_destination(op: Operation) -> None:
    is_memref = ANY_MEMREF.allows(op.type("dest"))
    if "restrict" in op.attributes and not is_memref:
        raise op.error("'restrict' is valid only for memref destinations")
    if ("writable" in op.attributes) != is_memref:
        raise op.error(
            "'writable' must be specified if and only if the destination is of memref type"
        )


def destination_has_the_same_shape(op: Operation) -> None:
    source, dest = op.operand_types
    is_alike = isinstance(source, RankedType) == isinstance(dest, RankedType)
    if is_alike and len(shape_of(source)) != len(shape_of(dest)):
        raise op.error("rank mismatch between source and destination shape")
    if not is_alike or not sizes_agree(shape_of(source), shape_of(dest)):
        raise op.error("source/destination shapes are incompatible")


dialect.op(
    "materialize_in_destination",
    operands={"source": TENSOR, "dest": SHAPED},
    results={"result": optional(TENSOR)},
    attributes=FLAGS,
    format=f"$source `in` {FLAG_CLAUSES} $dest attr-dict `:` functional-type(operands, results)",
    implied_results=tensors_among("dest"),
    traits=[ACCESSES_ITS_MEMREFS],
    checks=[
        same_elements("source", "dest"),
        only_a_tensor_destination_is_returned,
        flags_are_for_a_memref_destination,
        destination_has_the_same_shape,
    ],
)

_ACCESSES = ("none", "read", "write", "read-write")


def check_op_attribute(op: Operation, name: str, value: Attribute) -> None:
    if name != "bufferization.manual_deallocation":
        raise op.error(
            f"attribute '\"{name}\"' not supported as an op attribute by the bufferization dialect",
            named=False,
        )
    if not may_implement(op, interfaces.ALLOCATES_OR_FREES):
        raise op.error(
            f"attribute '{name}' can be used only on ops that have an allocation and/or free side "
            "effect"
        )


def _argument_fault(function: Operation, name: str, value: Attribute) -> str | None:
    match name.removeprefix("bufferization."):
        case "writable":
            if not BOOL_ATTR.allows(value):
                return f"'{name}' is expected to be a boolean attribute"
            if not function.regions[0].blocks:
                return f"'{name}' is invalid on external functions"
        case "access":
            if not isinstance(value, StringAttr):
                return f"'{name}' is expected to be a string attribute"
            if value.value not in _ACCESSES:
                return f"invalid value for '{name}'"
        case "buffer_layout":
            if not isinstance(value, AffineMap | StridedLayout) and not may_implement(
                value, MEMREF_LAYOUT
            ):
                return f"'{name}' is expected to be a memref layout attribute"
        case _:
            return (
                f"attribute '\"{name}\"' not supported as a region arg attribute by the "
                "bufferization dialect"
            )
    return None


def check_argument_attribute(function: Operation, name: str, value: Attribute) -> None:
    if fault := _argument_fault(function, name, value):
        raise function.error(fault, named=False)


dialect.check_op_attribute = check_op_attribute
dialect.check_argument_attribute = check_argument_attribute
