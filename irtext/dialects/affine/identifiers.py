"""Which values may stand for a dimension or a symbol of an affine map.

A symbol keeps one value throughout the enclosing affine scope, such as a function. A dimension
may also vary with the affine loops in that scope.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence

from irtext.core.interfaces import Trait, implements, is_unknown, may_implement
from irtext.core.tree.effects import may_be_pure
from irtext.core.tree.operations import Block, Operation, Region, Value
from irtext.core.tree.rule_cache import findings
from irtext.core.values.memref import MemRefType
from irtext.core.values.types import index
from irtext.dialects.common.constants import constant_integer, may_be_any_constant
from irtext.dialects.common.interfaces import (
    AFFINE_LOOP,
    AFFINE_MAPPING,
    KEEPS_SIZES,
    SIZE_QUERY,
    SIZED_BY_OPERANDS,
    SPECULATABLE_IF,
)

Premises = Sequence[Value] | None
"""The values whose validity makes another valid; None if nothing can."""


class Scope:
    """The answers for one region of an affine scope, each worked out once."""

    def __init__(self, region: Region | None) -> None:
        self._is_doubtful = bool(region and region.parent and is_unknown(region.parent))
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
        """Whether the answers for this value give no unknown op the benefit of the doubt."""
        return not self._is_doubtful and _settle(value, _operands_unless_unknown, self._certain)

    def _symbol_premises(self, value: Value) -> Premises:
        block, op = value.block, value.defining_op
        if value.type is not index:
            return None
        if block and block.parent in self._fixed_regions:
            return ()
        if op is None:
            return None
        if may_implement(op, Trait.CONSTANT):
            return ()
        if implements(op, SIZE_QUERY) and len(op.operands) == 2:
            return _size_premises(*op.operands)
        return op.operands if may_be_pure(op) and all(map(_is_speculatable, op.walk())) else None

    def _dim_premises(self, value: Value) -> Premises:
        if value.type is not index:
            return None
        if _is_induction_variable(value) or self.is_symbol(value):
            return ()
        op = value.defining_op
        return op.operands if op and implements(op, AFFINE_MAPPING) else None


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


def _operands_unless_unknown(value: Value) -> Premises:
    op = value.defining_op
    if op is None:
        return ()
    return None if is_unknown(op) else op.operands


def _opens_scope(op: Operation | None) -> bool:
    return op is not None and may_implement(op, Trait.AFFINE_SCOPE)


def _is_induction_variable(value: Value) -> bool:
    block = value.owner
    if not isinstance(block, Block) or (loop := block.parent_op) is None:
        return False
    count = AFFINE_LOOP.behaviour_of(loop)
    return count is not None and value in block.arguments[: count(loop)]


def _is_speculatable(op: Operation) -> bool:
    """Whether the op, apart from those within it, always finishes."""
    if test := SPECULATABLE_IF.behaviour_of(op):
        return bool(test(op))
    return may_implement(op, Trait.PURE) or SPECULATABLE_IF in op.interfaces


def _size_premises(shaped: Value, dimension: Value) -> Premises:
    """A size is a symbol if it is static, was given as one, or is that of a top-level value."""
    if shaped.block and _opens_scope(shaped.block.parent_op):
        return ()
    maker, dim = _before_casts(shaped).defining_op, constant_integer(dimension)
    if maker is None:
        return None
    is_allocation_or_view = implements(maker, SIZED_BY_OPERANDS)
    if is_allocation_or_view and may_be_any_constant(dimension):
        return ()
    if dim is None or not is_allocation_or_view:
        return None
    memref = maker.results[0].type
    if not isinstance(memref, MemRefType) or not 0 <= dim < memref.rank:
        return None
    if memref.shape[dim] is not None:
        return ()
    first = SIZED_BY_OPERANDS.behaviour_of(maker)(maker)
    position = first + memref.shape[:dim].count(None)
    return maker.operands[position : position + 1] or None


def _before_casts(memref: Value) -> Value:
    """Each cast of a chain is followed once, however many sizes are asked along it."""
    origins = findings(Value)
    passed = set()
    while memref not in origins and memref not in passed:
        passed.add(memref)
        cast = memref.defining_op
        sources = cast.operands[:1] if cast and implements(cast, KEEPS_SIZES) else []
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
