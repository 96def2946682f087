"""The module that MLIR is given: the function, what it needs, and an entry that takes buffers."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import cached_property, partial

from attrs import evolve

from irtext.api import to_text, verify
from irtext.building.builder import Builder
from irtext.core.tree.operations import Operation, Value
from irtext.core.values.attributes import UnitAttr
from irtext.core.values.memref import MemRefType
from irtext.core.values.nodes import Type
from irtext.core.values.types import (
    FunctionType,
    RankedType,
    TensorType,
    index,
)
from irtext.diagnostics import Error
from irtext.dialects.common.functions import signature_of
from irtext.dialects.linalg.loops import indexed_shape
from irtext.rewriting.rewriter import Rewriter
from irtext.running import preparing, refusals
from irtext.running.causes import likely_causes
from irtext.running.guards import add_guards
from irtext.running.reductions import keep_stored_values
from irtext.running.worker import ENTRY
from irtext.sparse import layout
from irtext.sparse.elements import Array
from irtext.sparse.encoding import encoding_of
from irtext.sparse.layout import VALUES

SparseShapes = tuple[tuple[int, ...] | None, ...]
"""For each argument its shape, if it is sparse."""


class Program:
    def __init__(self, module: Operation, name: str) -> None:
        self.name = name.removeprefix("@")
        self._module, self._function = preparing.copy_of_what_it_needs(module, self.name)
        self.type = signature_of(self._function)
        self.result_types = results_of(self.type)
        with self._module.context.in_force():
            refusals.check_signature(self._function, [*self.type.inputs, *self.type.results])
            refusals.check_conversions(self._module)
            preparing.drop_signs(self._module)
            verify(self._module)
            preparing.spell_out_elementwise_ops(self._module)
            refusals.check_ops(self._module)
            self.mode = refusals.mode_for(self._module)
            self._prepare()

    def _prepare(self) -> None:
        module, function = self._module, self._function
        preparing.pack_constants(module)
        preparing.pad_empty_buffers(module)
        self.only_reads = [*map(_is_only_read, function.body.arguments)]
        self.weights: list[Array] = []
        """Constants that the entry takes after the user's arguments."""
        if not Rewriter(module).is_used(function):  # or else its type has to stay
            preparing.fix_implied_sizes(function)
            self.weights = preparing.pass_weights_as_arguments(function)
        preparing.sort_what_is_built(module)
        self.guard_faults = add_guards(module)
        preparing.keep_dense_steps_apart(module)
        keep_stored_values(module)
        preparing.rename_functions(module)

    @cached_property
    def argument_types(self) -> list[Type]:
        """Those of `type`, with the sizes that the function's ops imply."""
        pairs = zip(self.type.inputs, self._function.body.argument_types, strict=False)
        return [
            evolve(stated, shape=indexed_shape(fixed)) if isinstance(stated, TensorType) else stated
            for stated, fixed in pairs
        ]

    def explained(self, failure: Error) -> Error:
        """A failure to compile, after its cause if that is known."""
        with self._module.context.in_force():
            cause = next(likely_causes(self._module), None)
        return Error([*cause.diagnostics, *failure.diagnostics[:2]]) if cause else failure

    def with_entry(self, shapes: SparseShapes) -> tuple[str, list[RankedType]]:
        """The text, and the types of the buffers that its entry returns."""
        module = self._module.clone()
        function, b = module.body.operations[0], Builder(module.body)
        signature = signature_of(function)
        wanted = list(zip(signature.inputs, [*shapes, *[None] * len(self.weights)], strict=True))
        groups = [list(_buffer_types(*each)) for each in wanted]
        inputs = [each for group in groups for each in group]
        with b.function(ENTRY, inputs, **{"llvm.emit_c_interface": UnitAttr()}) as buffers:
            take = partial(next, iter(buffers))
            arguments = [
                _from_buffers(b, [take() for _ in group], *each)
                for group, each in zip(groups, wanted, strict=True)
            ]
            results = b.op("func.call", arguments, callee=function).results
            results = results or [each for each in arguments if isinstance(each.type, MemRefType)]
            outputs = [buffer for result in results for buffer in _to_buffers(b, result)]
            b.op("func.return", outputs)
        # With locations, MLIR's messages point into the user's own file.
        text = to_text(module, debug_info=True)
        return text, [each.type for each in outputs if isinstance(each.type, RankedType)]


def results_of(type: FunctionType) -> Sequence[Type]:
    """The caller's arrays stay as they are, so what is written to a memref must come back."""
    return type.results or [each for each in type.inputs if isinstance(each, MemRefType)]


def _is_only_read(argument: Value) -> bool:
    """False where that is in doubt."""
    return all(
        user.name in ("tensor.dim", "sparse_tensor.number_of_entries")
        or preparing.takes_as_input(user, argument)
        for user in argument.users()
    )


def _buffer_types(type: Type, shape: tuple[int, ...] | None) -> Iterator[Type]:
    if shape is None:
        yield type if isinstance(type, RankedType) else TensorType([], type)
        return
    assert isinstance(type, TensorType)
    encoding = layout.sparse_encoding(type)
    batch = encoding.lvl_shape(shape)[: encoding.batch_rank]
    if None in encoding.lvl_shape(type.shape)[: encoding.batch_rank]:
        hint = "give that dimension a static size, or make the level dense"
        raise Error(f"MLIR cannot assemble '{type}': a batch level's size is dynamic", hint=hint)
    for field in layout.fields_of(encoding):
        columns = [len(field.levels)] if field.is_interleaved else []
        yield TensorType([*batch, None, *columns], layout.element_type(field.kind, type))


def _from_buffers(
    b: Builder, buffers: list[Value], type: Type, shape: tuple[int, ...] | None
) -> Value:
    *levels, values = buffers
    if shape is None:
        return values if isinstance(type, RankedType) else b.op("tensor.extract", values).result
    assert isinstance(type, TensorType)
    static = TensorType(shape, type.element_type, type.encoding)
    tensor = b.op("sparse_tensor.assemble", levels, values, result=static).result
    return tensor if static is type else b.op("tensor.cast", tensor, dest=type).result


def _to_buffers(b: Builder, value: Value) -> Iterator[Value]:
    """A sparse tensor gives its shape first."""
    type = value.type
    if not isinstance(type, RankedType):
        yield b.op("tensor.from_elements", [value], result=TensorType([], type)).result
    elif (encoding := encoding_of(type)) is None:
        yield value
    else:
        sizes = [b.op("tensor.dim", value, dim).result for dim in range(type.rank)]
        yield b.op("tensor.from_elements", sizes, result=TensorType([type.rank], index)).result
        for field in layout.fields_of(encoding):
            if field.kind is VALUES:
                yield b.op("sparse_tensor.values", value).result
            elif field.is_interleaved:
                yield b.op("sparse_tensor.coordinates_buffer", value).result
            else:
                yield b.op(f"sparse_tensor.{field.kind.value}", value, level=field.levels[0]).result
