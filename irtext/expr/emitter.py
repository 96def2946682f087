"""Appends standard ops to a block, choosing among them by `DataType`."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any

from irtext.core.tree.operations import Block, Operation, Region, Value
from irtext.core.values import types as mlir
from irtext.core.values.attributes import ArrayAttr, FloatAttr, IntegerAttr
from irtext.core.values.elements import DenseElementsAttr
from irtext.core.values.nodes import Attribute, Type
from irtext.diagnostics import Error
from irtext.dtype import DataType, TypeCode
from irtext.expr.arithmetic import format_of
from irtext.expr.types import BOOL, FLOAT32, ExprType, is_number, tensor_of

MAX_REGION_DEPTH = 128

# By symbol: the op for signed integers, unsigned integers and bools, floats, and complex numbers.
_ARITHMETIC = {
    "+": ("arith.addi", "arith.addi", "arith.addf", "complex.add"),
    "-": ("arith.subi", "arith.subi", "arith.subf", "complex.sub"),
    "*": ("arith.muli", "arith.muli", "arith.mulf", "complex.mul"),
    "/": ("arith.divsi", "arith.divui", "arith.divf", "complex.div"),
    "%": ("arith.remsi", "arith.remui", "arith.remf"),
    "&": ("arith.andi", "arith.andi"),
    "|": ("arith.ori", "arith.ori"),
    "^": ("arith.xori", "arith.xori"),
    "<<": ("arith.shli", "arith.shli"),
    ">>": ("arith.shrsi", "arith.shrui"),
}
# The `predicate` of `arith.cmpi` or `arith.cmpf`, in the same order.
_PREDICATES = {
    "<": (2, 6, 4),  # slt, ult, olt
    "<=": (3, 7, 5),  # sle, ule, ole
    "==": (0, 0, 1),  # eq, eq, oeq
    "!=": (1, 1, 13),  # ne, ne, une; `one` would be false for a NaN
}


def _column(dtype: DataType) -> int:
    return 0 if dtype.is_int else 2 if dtype.is_float else 3 if dtype.is_complex else 1


def lowered_type(type_: ExprType) -> Type:
    """Integers become signless, and tensor pointers and arrays become tensors."""
    if is_number(type_):
        return type_.to_mlir(signless=True)
    tensor = tensor_of(type_)
    if tensor is None:
        raise Error(f"a value of type {type_} cannot be lowered", hint="it has no standard type")
    sizes = [size if isinstance(size, int) else None for size in tensor.shape]
    return mlir.TensorType(sizes, lowered_type(tensor.dtype))


def _part_of(dtype: DataType) -> DataType:
    """The type of each half of a complex number."""
    type_: Any = dtype.to_mlir()
    return DataType.from_mlir(type_.element_type)


def _goes_through_float32(source: DataType, target: DataType) -> bool:
    if not target.is_float or FLOAT32 in (source.element_of(), target.element_of()):
        return False
    # A lone op to bf16 rounds once when mlir-opt folds it, but twice when it is run.
    if target.code is TypeCode.BFLOAT and source.bits > format_of(FLOAT32).precision:
        return True
    # Among the narrow formats more bits do not mean a superset, but float32 holds them all.
    return source.is_float and max(source.bits, target.bits) <= FLOAT32.bits


class Emitter:
    """Each method appends ops to `block` and returns the value that they compute."""

    def __init__(self, block: Block) -> None:
        self.block = block
        self._depth = 0

    def op(
        self, name: str, operands: Iterable[Value], type_: Type, **attributes: Attribute
    ) -> Value:
        return self.block.append(Operation(name, operands, [type_], attributes)).result

    def start_if(self, condition: Value, type_: Type) -> Operation:
        """An `scf.if` whose two regions are to be filled through `inside`."""
        regions = [Region([Block()]), Region([Block()])]
        return self.block.append(Operation("scf.if", [condition], [type_], regions=regions))

    @contextmanager
    def inside(self, region: Region) -> Iterator[None]:
        if self._depth >= MAX_REGION_DEPTH:
            raise Error(f"conditions nest deeper than the limit of {MAX_REGION_DEPTH} regions")
        outer, self.block = self.block, region.blocks[0]
        self._depth += 1
        yield
        self._depth -= 1
        self.block = outer

    def yield_(self, value: Value) -> None:
        self.block.append(Operation("scf.yield", [value]))

    def constant(self, value: Any, type_: Type) -> Value:
        """`value` is a number, or a flat sequence of them for a vector or tensor."""
        attribute: Attribute
        if isinstance(type_, mlir.ComplexType):
            half: Any = type_.element_type
            parts = ArrayAttr([FloatAttr.of(value.real, half), FloatAttr.of(value.imag, half)])
            return self.op("complex.constant", [], type_, value=parts)
        if isinstance(type_, mlir.RankedType):
            if isinstance(type_.element_type, mlir.VectorType):
                return self._tensor_of_vectors(value, type_)
            numbers = list(value) if isinstance(value, tuple) else value
            attribute = DenseElementsAttr.of(type_, numbers)
        elif isinstance(type_, mlir.FloatType):
            attribute = FloatAttr.of(value, type_)
        else:
            attribute = IntegerAttr(int(value), type_)  # type: ignore[arg-type]
        return self.op("arith.constant", [], type_, value=attribute)

    def _tensor_of_vectors(self, vectors: Iterable[Any], type_: mlir.RankedType) -> Value:
        """`dense` holds scalars only."""
        elements = [self.constant(vector, type_.element_type) for vector in vectors]
        return self.op("tensor.from_elements", elements, type_)

    def select(self, condition: Value, if_true: Value, if_false: Value) -> Value:
        return self.op("arith.select", [condition, if_true, if_false], if_true.type)

    def unary(self, symbol: str, a: Value, dtype: DataType) -> Value:
        if symbol != "-":
            return self.op("arith.xori", [a, self.constant(-1, a.type)], a.type)
        if dtype.is_float or dtype.is_complex:
            return self.op("arith.negf" if dtype.is_float else "complex.neg", [a], a.type)
        return self.op("arith.subi", [self.constant(0, a.type), a], a.type)

    def binary(self, symbol: str, a: Value, b: Value, dtype: DataType) -> Value:
        """An operator on two values of `dtype`."""
        if symbol in _ARITHMETIC:
            return self.op(_ARITHMETIC[symbol][_column(dtype)], [a, b], a.type)
        if dtype.is_complex:
            return self.op("complex.eq" if symbol == "==" else "complex.neq", [a, b], mlir.i1)
        predicate = IntegerAttr(_PREDICATES[symbol][_column(dtype)])
        name = "arith.cmpf" if dtype.is_float else "arith.cmpi"
        return self.op(name, [a, b], BOOL.with_lanes(dtype.lanes).to_mlir(), predicate=predicate)

    def convert(self, value: Value, source: ExprType, target: ExprType) -> Value:
        """Between numeric types, or between tensors that differ in which sizes are dynamic."""
        type_ = lowered_type(target)
        if not (is_number(source) and is_number(target)):
            return value if value.type is type_ else self.op("tensor.cast", [value], type_)
        if source == target:
            return value
        if target.is_complex:
            return self._to_complex(value, source, target)
        if target.is_bool and source.code is TypeCode.FLOAT8_E8M0FNU:  # it has no zero
            return self.constant(True, type_)
        if target.is_bool:
            return self.binary("!=", value, self.constant(0, value.type), source)
        if _goes_through_float32(source, target):
            single = FLOAT32.with_lanes(source.lanes)
            return self.convert(self.convert(value, source, single), single, target)
        if source.is_float and target.is_float:
            is_wider = target.bits > source.bits or source.code is TypeCode.TFLOAT
            return self.op("arith.extf" if is_wider else "arith.truncf", [value], type_)
        if source.is_float:
            return self.op("arith.fptosi" if target.is_int else "arith.fptoui", [value], type_)
        if target.is_float:
            return self.op("arith.sitofp" if source.is_int else "arith.uitofp", [value], type_)
        if value.type is type_:
            return value
        if target.bits < source.bits and not source.is_bool:
            return self.op("arith.trunci", [value], type_)
        return self.op("arith.extsi" if source.is_int else "arith.extui", [value], type_)

    def _to_complex(self, value: Value, source: DataType, target: DataType) -> Value:
        part = _part_of(target)
        if source.is_complex:
            old = _part_of(source)
            halves = [
                self.op(name, [value], old.to_mlir()) for name in ("complex.re", "complex.im")
            ]
            halves = [self.convert(half, old, part) for half in halves]
        else:
            halves = [self.convert(value, source, part), self.constant(0, part.to_mlir())]
        return self.op("complex.create", halves, target.to_mlir())

    def to_index(self, value: Value, dtype: ExprType) -> Value:
        is_signed = isinstance(dtype, DataType) and dtype.is_int
        return self.op("arith.index_cast" + ("" if is_signed else "ui"), [value], mlir.index)

    def size(self, tensor: Value, axis: int) -> Value:
        """The size of an axis, as an `index`."""
        type_: Any = tensor.type
        if type_.shape[axis] is not None:
            return self.constant(type_.shape[axis], mlir.index)
        return self.op("tensor.dim", [tensor, self.constant(axis, mlir.index)], mlir.index)
