"""How often a region runs each time that its op does. `_FORMULAS` lists the ops."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from math import prod

from irtext.analysis.summary.known import MALFORMED, Uncountable, fits, integer
from irtext.core.declarations.definition import DYNAMIC
from irtext.core.tree.operations import Operation, Value
from irtext.core.values.affine import AffineMap
from irtext.core.values.attributes import IntegerAttr
from irtext.core.values.elements import DenseElementsAttr
from irtext.dialects.common.constants import integers_in
from irtext.dialects.common.enums import EnumAttr

_MIRRORED = {"LT": "GT", "LE": "GE", "GT": "LT", "GE": "LE", "NE": "NE"}
_PREDICATES = {1: "NE", 2: "LT", 3: "LE", 4: "GT", 5: "GE"}
"""Those of `arith.cmpi` that read a sign."""
_SIGNS = {"arith.addi": 1, "arith.subi": -1, "stablehlo.add": 1, "stablehlo.subtract": -1}


class _UnknownLength(Exception):
    pass


def runs_of(op: Operation, region: int) -> int:
    """Raises `Uncountable`, with a reason that is said of an op within the region."""
    if op.name not in _FORMULAS:
        raise Uncountable(f"{op.name} may run it any number of times")
    try:
        return _FORMULAS[op.name](op, region)
    except (_UnknownLength, *MALFORMED):
        raise Uncountable(f"the length of the {op.name} around it is unknown") from None


def is_control_flow(op: Operation) -> bool:
    """Whether it only runs its regions, and hands on what they give."""
    return op.name in _FORMULAS


def _known(value: Value) -> int:
    if (number := integer(value)) is None:
        raise _UnknownLength
    return number


def _steps(start: int, stop: int, step: int) -> int:
    if step <= 0:
        raise _UnknownLength
    return max(0, -((start - stop) // step))


def _grid(starts: Iterable[int], stops: Iterable[int], steps: Iterable[int]) -> int:
    return prod(_steps(*each) for each in zip(starts, stops, steps, strict=True))


def _bounded(op: Operation, region: int) -> int:
    bounds = [list(map(_known, op.values(name))) for name in ("lowerBound", "upperBound", "step")]
    if "unsignedCmp" in op.attribute_dict and min(map(min, bounds)) < 0:
        raise _UnknownLength
    return _grid(*bounds)


def _forall(op: Operation, region: int) -> int:
    def bounds(name: str) -> list[int]:
        dynamic = iter(op.values(f"dynamic{name}"))
        entries = integers_in(op, f"static{name}")
        if entries.count(DYNAMIC) != len(op.values(f"dynamic{name}")):
            raise _UnknownLength
        return [_known(next(dynamic)) if each == DYNAMIC else each for each in entries]

    return _grid(*map(bounds, ("LowerBound", "UpperBound", "Step")))


def _applied(map_: AffineMap, operands: list[Value]) -> list[int]:
    inputs = list(map(_known, operands))
    return list(map_.evaluate(inputs[: map_.dim_count], inputs[map_.dim_count :]))


def _affine_for(op: Operation, region: int) -> int:
    starts, stops = (
        _applied(op.attribute(f"{side}BoundMap", AffineMap), op.values(f"{side}BoundOperands"))
        for side in ("lower", "upper")
    )
    return _steps(max(starts), min(stops), op.attribute("step", IntegerAttr).value)


def _affine_parallel(op: Operation, region: int) -> int:
    operands, bounds = op.operand_list, []
    for side, tightest in (("lower", max), ("upper", min)):
        map_ = op.attribute(f"{side}BoundsMap", AffineMap)
        results, operands = (
            _applied(map_, operands[: map_.input_count]),
            operands[map_.input_count :],
        )
        chosen = []
        for size in op.attribute(f"{side}BoundsGroups", DenseElementsAttr).values:
            chosen.append(tightest(results[:size]))
            del results[:size]
        bounds.append(chosen)
    return _grid(bounds[0], bounds[1], integers_in(op, "steps"))


class _While:
    """A loop that compares a counter with a limit in its first region, and steps in its second."""

    def __init__(self, op: Operation) -> None:
        test, body = (region.blocks[0] for region in op.regions)
        self._tested, self._inits = test.arguments, op.operand_list
        self._condition, *passed = test.operations[-1].operand_list
        # `scf.while` says what its body gets, and StableHLO passes everything on.
        self._passed = dict(zip(body.arguments, passed or test.arguments, strict=True))
        self._next = dict(zip(test.arguments, body.operations[-1].operand_list, strict=True))

    def length(self) -> int:
        compare = self._condition.defining_op
        if compare is None:
            raise _UnknownLength
        direction, (counter, limit) = self._direction(compare), compare.operand_list
        if counter not in self._next or self._is_invariant(counter):
            direction, counter, limit = _MIRRORED[direction], limit, counter
        start = _known(self._inits[self._tested.index(counter)])
        stop, step = self._invariant(limit), self._step(counter)
        if direction == "NE":
            count, rest = divmod(stop - start, step)
            if rest or count < 0:
                raise _UnknownLength
        else:
            sign = 1 if direction in ("LT", "LE") else -1
            count = _steps(sign * start, sign * stop + (direction in ("LE", "GE")), sign * step)
        if not fits(start + count * step, counter.type):
            raise _UnknownLength
        return count

    @staticmethod
    def _direction(compare: Operation) -> str:
        if compare.name == "arith.cmpi":
            return _PREDICATES[compare.attribute("predicate", IntegerAttr).value]
        direction = compare.attribute("comparison_direction", EnumAttr).value
        if direction not in _MIRRORED:
            raise _UnknownLength
        return direction

    def _is_invariant(self, carried: Value) -> bool:
        return self._passed.get(self._next[carried]) is carried

    def _invariant(self, value: Value) -> int:
        value = self._passed.get(value, value)
        is_carried = value in self._next and self._is_invariant(value)
        return _known(self._inits[self._tested.index(value)] if is_carried else value)

    def _step(self, counter: Value) -> int:
        update = self._next[counter].defining_op
        if update is None or update.name not in _SIGNS:
            raise _UnknownLength
        old, step = update.operand_list
        if self._passed.get(old) is not counter and _SIGNS[update.name] > 0:
            old, step = step, old
        if self._passed.get(old) is not counter:
            raise _UnknownLength
        return _SIGNS[update.name] * self._invariant(step)


def _while(op: Operation, region: int) -> int:
    return _While(op).length() + (region == 0)


def _torch_loop(op: Operation, region: int) -> int:
    count, starts = op.operand_list[:2]
    if not (_known(starts) and _known(op.body.operations[-1].operand_list[0])):
        raise _UnknownLength
    return max(0, _known(count))


def _launch(op: Operation, region: int) -> int:
    names = [f"{level}Size{axis}" for level in ("grid", "block") for axis in "XYZ"]
    return prod(max(0, _known(op.value(name))) for name in names)


def _once(op: Operation, region: int) -> int:
    return 1


def _branch(op: Operation, region: int) -> int:
    raise Uncountable(f"it is in a branch of {op.name}")


def _on_each_device(op: Operation, region: int) -> int:
    raise Uncountable("it runs on each device of a mesh")


_FORMULAS: dict[str, Callable[[Operation, int], int]] = {
    "scf.for": _bounded,
    "scf.parallel": _bounded,
    "scf.forall": _forall,
    "scf.while": _while,
    "affine.for": _affine_for,
    "affine.parallel": _affine_parallel,
    "stablehlo.while": _while,
    "torch.prim.Loop": _torch_loop,
    "gpu.launch": _launch,
    "sdy.manual_computation": _on_each_device,
    **dict.fromkeys(["scf.if", "scf.index_switch", "affine.if", "tosa.cond_if"], _branch),
    **dict.fromkeys(["stablehlo.if", "stablehlo.case", "torch.prim.If"], _branch),
    **dict.fromkeys(["builtin.module", "gpu.module", "sdy.named_computation"], _once),
    **dict.fromkeys(["scf.execute_region", "memref.alloca_scope", "async.execute"], _once),
    **dict.fromkeys(["torch.shape.calculate", "torch.dtype.calculate"], _once),
}
