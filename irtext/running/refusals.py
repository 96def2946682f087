"""What is not run, since it cannot be called or MLIR is known to compute it wrongly."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import pairwise

from irtext.core.tree.operations import Operation, Value
from irtext.core.values.memref import MemRefType
from irtext.core.values.nodes import Type
from irtext.core.values.types import IntegerType, Signedness, TensorType, element_type_of
from irtext.diagnostics import Diagnostic, Error
from irtext.dialects.linalg.loops import indexed_shape
from irtext.dialects.linalg.structured import STRUCTURED, input_count
from irtext.sparse.constants import assembly_fault
from irtext.sparse.encoding import Encoding, encoding_of
from irtext.sparse.sparsifier import (
    CODEGEN,
    RUNTIME_LIBRARY,
    advice,
    sparsifier_faults,
    working_modes,
)

STARTS_EMPTY = ("tensor.empty", "bufferization.alloc_tensor")

_FLOATS = ("f16", "bf16", "f32", "f64", "complex<f32>", "complex<f64>")
_INTEGERS = [f"{sign}i{width}" for sign in ("", "s", "u") for width in (8, 16, 32, 64)]
_ELEMENTS = (*_FLOATS, *_INTEGERS, "i1", "index")
_PRODUCTS = ("arith.mulf", "arith.muli", "arith.andi", "complex.mul")
_FRAMEWORKS = ("torch", "stablehlo", "chlo", "tosa")
_LOWER_FIRST = 'lower it to linalg first, as torch-mlir does with output_type="linalg-on-tensors"'


def is_passable(type: Type) -> bool:
    is_array = isinstance(type, TensorType) or (
        isinstance(type, MemRefType) and type is MemRefType(type.shape, type.element_type)
    )
    return str(element_type_of(type) if is_array else type) in _ELEMENTS


def check_signature(function: Operation, types: Sequence[Type]) -> None:
    for type in types:
        if not is_passable(type):
            hint = "use numbers, ranked tensors or plain memrefs, of integers, index or "
            raise function.error(
                f"cannot be run, since no array stands for '{type}'",
                hint=_LOWER_FIRST if str(type).startswith("!torch") else hint + ", ".join(_FLOATS),
            )


def check_ops(module: Operation) -> None:
    for op in module.walk():
        if op.dialect in _FRAMEWORKS:
            raise op.error("cannot be compiled by mlir-opt's sparsifier", hint=_LOWER_FIRST)
        if op.name == "sparse_tensor.assemble" and (reason := assembly_fault(op)):
            raise op.error(f"has buffers that contradict its encoding: {reason} [invalid-buffers]")
        if STRUCTURED.behaviour_of(op) and _skips_zeros_that_count(op):
            raise op.error(
                "multiplies its dense output by a sparse input, "
                "and MLIR leaves the output as it was where that has no entry",
                hint="pass the dense tensor as an input, and write to another",
            )
    for op, encoding in _encodings(module):
        for fault in sparsifier_faults(encoding):
            if fault.warning:
                message = f"{fault.message} [{fault.warning}]"
                raise Error([Diagnostic(message, *op.place, hint=advice(fault))])
        if builds_its_result(op) and (reason := _cannot_be_built(encoding)):
            raise op.error(
                f"makes a sparse tensor that MLIR fills wrongly: {reason}",
                hint="make this tensor dense or CSR, or pack it and pass it as an argument",
            )


def check_conversions(module: Operation) -> None:
    for op in module.walk():
        elements = {*map(element_type_of, op.operand_types + op.result_types)}
        for each in elements if op.name == "sparse_tensor.convert" and len(elements) > 1 else ():
            if isinstance(each, IntegerType) and each.signedness is Signedness.UNSIGNED:
                hint = "convert the elements in a linalg.generic, with an op such as arith.extui"
                raise op.error(f"would take '{each}' as signed", hint=hint)


def _skips_zeros_that_count(op: Operation) -> bool:
    """MLIR visits no element at which the body gives zero, and clears no output that it reads."""
    count, body = input_count(op), op.body
    pairs = list(zip(op.operands, body.arguments, strict=True))
    zeros = {element for operand, element in pairs[:count] if has_gaps(operand.type)}
    if not zeros or not any(each.users() and not has_gaps(out.type) for out, each in pairs[count:]):
        return False
    if len(pairs) == len(body.operations) == 2 and not indexed_shape(op.operands[-1].type):
        return False  # MLIR has a rewrite for the plain product of all elements
    return not zeros_in_body(op, zeros).isdisjoint(body.operations[-1].operands)


def zeros_in_body(op: Operation, elements: set[Value]) -> set[Value]:
    """The values of a linalg op's body that MLIR takes for zero wherever these elements are."""
    zeros = set(elements)
    for step in op.body.operations[:-1]:
        are_zero = [each in zeros for each in step.operands]
        if step.dialect != "sparse_tensor" and any(are_zero):
            is_quotient = step.name.partition(".")[2].startswith(("div", "sh")) and are_zero[0]
            if all(are_zero) or is_quotient or step.name in _PRODUCTS:
                zeros.update(step.results)
    return zeros


def has_gaps(type: Type) -> bool:
    encoding = encoding_of(type)
    return encoding is not None and any(level.has_coordinates for level in encoding.lvl_types)


def _encodings(module: Operation) -> Iterator[tuple[Operation, Encoding]]:
    """Each with an op that defines a value of it."""
    for op in module.walk():
        blocks = (block for region in op.regions for block in region.blocks)
        for value in (*op.results, *(each for block in blocks for each in block.arguments)):
            if encoding := encoding_of(value.type):
                yield op, encoding


def builds_its_result(op: Operation) -> bool:
    """Whether the op starts a sparse tensor, which MLIR then fills by insertion."""
    if op.name == "sparse_tensor.convert":
        return encoding_of(op.operands[0].type) is not encoding_of(op.result.type)
    return op.name in (
        *STARTS_EMPTY,
        *("sparse_tensor.new", "sparse_tensor.concatenate", "tensor.reshape"),
        *("tensor.expand_shape", "tensor.collapse_shape"),
    )


def _cannot_be_built(encoding: Encoding) -> str | None:
    levels = encoding.lvl_types
    if encoding.batch_rank:
        return "it has a batch level"
    if levels[-1].is_structured:
        return "it does not pad the groups of a structured level"
    if any(above.is_singleton and not level.is_singleton for above, level in pairwise(levels)):
        return "it has a level under a singleton that is no singleton"
    return None


def mode_for(module: Operation) -> str:
    """Generated code is right wherever the runtime library is, except for one hang of mlir-opt."""
    found = list(_encodings(module))
    hanging = [op for op, each in found if op.name == "sparse_tensor.new" and each.lvl_rank == 1]
    if hanging and not all(RUNTIME_LIBRARY in working_modes(each) for _, each in found):
        raise hanging[0].error(
            "needs the runtime library for one level, but other types fail there"
        )
    return RUNTIME_LIBRARY if hanging else CODEGEN
