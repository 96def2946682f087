"""Asserts what MLIR's code takes on trust, where it would otherwise give wrong numbers."""

from __future__ import annotations

from irtext.building.builder import Builder
from irtext.core.tree.operations import Operation, Value
from irtext.core.values.affine import AffineDim, AffineMap
from irtext.core.values.memref import MemRefType
from irtext.core.values.types import TensorType, index
from irtext.diagnostics import Diagnostic
from irtext.dialects.linalg.loops import indexed_shape
from irtext.dialects.linalg.structured import STRUCTURED, loop_nest, outputs_of
from irtext.running.preparing import builder_after
from irtext.running.refusals import STARTS_EMPTY, builds_its_result
from irtext.sparse.encoding import Encoding, encoding_of
from irtext.sparse.maps import level_sources

Faults = dict[str, Diagnostic]
"""By the token that a failing guard prints."""


def add_guards(module: Operation) -> Faults:
    faults: Faults = {}
    for op in list(module.walk()):
        is_structured = STRUCTURED.behaviour_of(op) is not None
        if is_structured:
            _Guards(op, faults, Builder(before=op, location=op.location)).sizes_agree()
        elif op.name == "tensor.cast":
            _Guards(op, faults, Builder(before=op, location=op.location)).cast_holds()
        for result in op.results:
            if encoding := encoding_of(result.type):
                guards = _Guards(op, faults, builder_after(op))
                if builds_its_result(op):
                    guards.shape_suits(result, encoding)
                if op.name not in STARTS_EMPTY and (
                    builds_its_result(op) or is_structured or op.name == "sparse_tensor.load"
                ):
                    guards.positions_fit(result, encoding)
    return faults


class _Guards:
    def __init__(self, op: Operation, faults: Faults, b: Builder) -> None:
        self.faults = faults
        self.op = op
        self.b = b

    def _assert(self, left: Value, predicate: str, right: Value | int, fault: str) -> None:
        holds = self.b.op("arith.cmpi", left, right, predicate=predicate).result
        token = f"irtext guard {len(self.faults)}"
        self.faults[token] = self.op.error(fault).diagnostics[0]
        self.b.op("cf.assert", holds, msg=token)

    def _size(self, value: Value, dim: int) -> Value:
        """It avoids a new use of a loop nest's result, which would keep MLIR from fusing it."""
        if (size := indexed_shape(value.type)[dim]) is not None:
            return self.b.constant(size, index)
        op = value.defining_op
        if op and STRUCTURED.behaviour_of(op):
            return self._size(outputs_of(op)[op.results.index(value)], dim)
        if op and op.name == "tensor.empty":
            return op.operands[indexed_shape(value.type)[:dim].count(None)]
        dialect = "memref" if isinstance(value.type, MemRefType) else "tensor"
        return self.b.op(f"{dialect}.dim", value, dim).result

    def sizes_agree(self) -> None:
        """The verifier has compared those that are static."""
        op, (depth, maps) = self.op, loop_nest(self.op)
        if not any(None in indexed_shape(each) for each in op.operand_types):
            return
        axes = [
            (expr, self._size(operand, dim), f"dimension {dim} of operand #{number}")
            for number, (operand, map_) in enumerate(zip(op.operands, maps, strict=True))
            for dim, expr in enumerate(map_.results)
        ]
        loops: dict[int, tuple[Value, str]] = {}
        for expr, size, name in axes:
            if isinstance(expr, AffineDim):
                first, first_name = loops.setdefault(expr.position, (size, name))
                if first is not size:
                    self._assert(size, "eq", first, f"needs one size for {first_name} and {name}")
        for expr, size, name in axes:
            if not isinstance(expr, AffineDim):
                at_the_end = expr.substitute([AffineDim(at) - 1 for at in range(depth)])
                bounds = [loops[at][0] for at in range(depth)]
                last = self.b.op("affine.apply", bounds, map=AffineMap(depth, 0, [at_the_end]))
                self._assert(last.result, "slt", size, f"reads past the end of {name}")

    def cast_holds(self) -> None:
        source = self.op.operands[0]
        sizes = zip(indexed_shape(source.type), indexed_shape(self.op.result.type), strict=False)
        for dim, (given, wanted) in enumerate(sizes):
            if given is None and wanted is not None:
                fault = f"needs the size {wanted} in dimension {dim}"
                self._assert(self._size(source, dim), "eq", wanted, fault)

    def shape_suits(self, tensor: Value, encoding: Encoding) -> None:
        width = encoding.crd_width
        for source, level in zip(
            level_sources(encoding.dim_to_lvl), encoding.lvl_types, strict=True
        ):
            if source is None:
                continue
            dim, block, is_inner = source
            if is_inner:
                rest = self.b.op("arith.remui", self._size(tensor, dim), block).result
                self._assert(
                    rest, "eq", 0, f"has blocks of {block} that do not divide dimension {dim}"
                )
            elif level.has_coordinates and 0 < width < 64:
                fault = f"makes a tensor whose dimension {dim} is too long for crdWidth = {width}"
                self._assert(self._size(tensor, dim), "ule", block << width, fault)

    def positions_fit(self, tensor: Value, encoding: Encoding) -> None:
        width = encoding.pos_width
        assert isinstance(tensor.type, TensorType)
        for at, level in enumerate(encoding.lvl_types):
            if level.has_positions and 0 < width < 32 and not encoding.batch_rank:
                coordinates = self.b.op("sparse_tensor.coordinates", tensor, level=at)
                count = self.b.op("memref.dim", coordinates, 0).result
                fault = f"makes more entries in level {at} than posWidth = {width} can count"
                self._assert(count, "ult", 1 << width, fault)
