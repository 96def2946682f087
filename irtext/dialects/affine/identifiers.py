"""Which values may stand for a dimension or a symbol of an affine map.

A symbol keeps one value throughout the enclosing affine scope, such as a function. A dimension
may also vary with the affine loops in that scope.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence

from irtext.dialects.common.constants import constant_integer, may_be_any_constant
from irtext.dialects.common.index_lists import DYNAMIC
from irtext.ir.attributes import IntegerAttr
from irtext.ir.definition import Trait
from irtext.ir.findings import findings
from irtext.ir.memref import MemRefType
from irtext.ir.operations import Block, Operation, Region, Value
from irtext.ir.types import index

Premises = Sequence[Value] | None
"""The values whose validity makes another valid; None if nothing can."""

_MAPPINGS = ("affine.apply", "affine.delinearize_index", "affine.linearize_index")
_SIZE_QUERIES = ("memref.dim", "tensor.dim")
_SIZE_OPERANDS = {"memref.alloc": 0, "memref.view": 2}
"""Where the dynamic sizes start among the operands."""
_TRAPPING_DIVISORS = {
    "arith.divui": (None, 0),
    "arith.ceildivui": (None, 0),
    "arith.divsi": (None, 0, -1),
    "arith.ceildivsi": (None, 0, -1),
}
_AS_PURE_AS_THEIR_BODIES = ("affine.if", "affine.parallel", "scf.if")


class Scope:
    """The answers for one region of an affine scope, each worked out once."""

    def __init__(self, region: Region | None) -> None:
        self._is_foreign = bool(region and region.parent and region.parent.is_foreign)
        self._fixed_regions: set[Region | None] = set()
        while region:
            self._fixed_regions.add(region)
            owner = region.parent
            if owner is None or owner.parent is None or owner.has_trait(Trait.ISOLATED_FROM_ABOVE):
                break
            region = owner.parent.parent
        self._symbols: dict[Value, bool] = {}
        self._dims: dict[Value, bool] = {}
        self._certain: dict[Value, bool] = {}

    def is_symbol(self, value: Value) -> bool:
        return self._symbols.get(value) or _settle(value, self._symbol_premises, self._symbols)

    def is_dim(self, value: Value) -> bool:
        return self._dims.get(value) or _settle(value, self._dim_premises, self._dims)

    def is_certain(self, value: Value) -> bool:
        """Whether the answers for this value give no foreign op the benefit of the doubt."""
        return not self._is_foreign and _settle(value, _operands_unless_foreign, self._certain)

    def _symbol_premises(self, value: Value) -> Premises:
        block, op = value.block, value.defining_op
        if value.type is not index:
            return None
        if block and block.parent in self._fixed_regions:
            return ()
        if op is None:
            return None
        if op.is_foreign or op.has_trait(Trait.CONSTANT):
            return ()
        if op.name in _SIZE_QUERIES and len(op.operands) == 2:
            return _size_premises(*op.operands)
        return op.operands if all(map(_can_be_hoisted, op.walk())) else None

    def _dim_premises(self, value: Value) -> Premises:
        if value.type is not index:
            return None
        if _is_induction_variable(value) or self.is_symbol(value):
            return ()
        op = value.defining_op
        return op.operands if op and op.name in _MAPPINGS else None


def _settle(goal: Value, premises: Callable[[Value], Premises], known: dict[Value, bool]) -> bool:
    """A chain of definitions can be very long, or even circular, so this keeps its own stack."""
    pending: list[tuple[Value, Premises]] = [(goal, None)]
    while pending:
        value, visited = pending.pop()
        if visited is not None:
            known[value] = all(known[each] for each in visited)
        elif value not in known:
            known[value] = False
            needed = premises(value)
            if needed is not None:
                pending.append((value, needed))
                pending += [(each, None) for each in needed]
    return known[goal]


def _operands_unless_foreign(value: Value) -> Premises:
    op = value.defining_op
    if op is None:
        return ()
    return None if op.is_foreign else op.operands


def _opens_scope(op: Operation | None) -> bool:
    return op is not None and (op.has_trait(Trait.AFFINE_SCOPE) or op.is_foreign)


def _is_induction_variable(value: Value) -> bool:
    block = value.owner
    if not isinstance(block, Block) or (loop := block.parent_op) is None:
        return False
    return loop.name == "affine.parallel" or (
        loop.name == "affine.for" and value is block.arguments[0]
    )


def _can_be_hoisted(op: Operation) -> bool:
    """Whether the op, apart from those within it, has no effects and always finishes."""
    if op.name in _TRAPPING_DIVISORS and op.operands:
        divisor = op.operands[-1]
        traps = constant_integer(divisor) in _TRAPPING_DIVISORS[op.name]
        return not traps or may_be_any_constant(divisor)
    if op.name == "affine.for":
        return op.attributes.get("step") is IntegerAttr(1, index)
    if op.name == "scf.for":
        return any(
            constant_integer(step) == 1 or may_be_any_constant(step) for step in op.operands[2:3]
        )
    return op.has_trait(Trait.PURE) or op.name in _AS_PURE_AS_THEIR_BODIES or op.is_foreign


def _size_premises(shaped: Value, dimension: Value) -> Premises:
    """A size is a symbol if it is static, was given as one, or is that of a top-level value."""
    if shaped.block and _opens_scope(shaped.block.parent_op):
        return ()
    maker, dim = _before_casts(shaped).defining_op, constant_integer(dimension)
    if maker is None:
        return None
    is_allocation_or_view = maker.name in (*_SIZE_OPERANDS, "memref.subview")
    if is_allocation_or_view and may_be_any_constant(dimension):
        return ()
    if dim is None or not is_allocation_or_view:
        return None
    memref = maker.results[0].type
    if not isinstance(memref, MemRefType) or not 0 <= dim < memref.rank:
        return None
    if memref.shape[dim] is not None:
        return ()
    first = _SIZE_OPERANDS.get(maker.name)
    if first is None:
        first = 1 + getattr(maker.attributes.get("static_offsets"), "items", ()).count(DYNAMIC)
    position = first + memref.shape[:dim].count(None)
    return maker.operands[position : position + 1] or None


def _before_casts(memref: Value) -> Value:
    """Each cast of a chain is followed once, however many sizes are asked along it."""
    origins = findings(Value)
    passed = set()
    while memref not in origins and memref not in passed:
        passed.add(memref)
        cast = memref.defining_op
        sources = cast.operands[:1] if cast and cast.name == "memref.cast" else []
        if sources and isinstance(sources[0].type, MemRefType):
            memref = sources[0]
    origin = origins.get(memref, memref)
    origins.update(dict.fromkeys(passed, origin))
    return origin


def scope_of(op: Operation) -> Scope:
    """The affine scope around an op."""
    known = findings(Scope)
    block = op.parent
    if block not in known:
        inner = next((each for each in (op, *op.ancestors()) if _opens_scope(each.parent_op)), None)
        region = inner.parent.parent if inner and inner.parent else None
        if region not in known:
            known[region] = Scope(region)
        known[block] = known[region]
    return known[block]


def check_inputs(op: Operation, inputs: Sequence[Value], dim_count: int) -> None:
    """The first inputs are valid dimensions, and the rest valid symbols."""
    scope = scope_of(op)
    if not all(map(scope.is_dim, inputs[:dim_count])):
        hint = "a dimension is a symbol, an affine loop's variable, or an affine.apply of those"
        raise op.error("operand cannot be used as a dimension id", hint=hint)
    if not all(map(scope.is_symbol, inputs[dim_count:])):
        hint = "a symbol may not change within the enclosing function"
        raise op.error("operand cannot be used as a symbol", hint=hint)


def check_indices(op: Operation, indices: Sequence[Value], noun: str = "index") -> None:
    if not all(map(scope_of(op).is_dim, indices)):
        raise op.error(f"{noun} must be a valid dimension or symbol identifier")
