"""How many threads each loop gets, and the block and grid that hold them."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from operator import index as as_integer

from irtext.diagnostics import Error
from irtext.expr import Constant, Expr, cast, constant, var
from irtext.gpu import spirv
from irtext.gpu.targets import Target, as_target, max_threads_per_block

LoopExtent = int | Expr | None
"""An iteration count. None, or an expression that is not constant, is dynamic."""

_BUDGETS = {"cuda": 1024, "rocm": 256, "metal": 256}
_OTHER_BUDGET = 64
_AXIS_LIMITS = (1024, 1024, 64)


def suggest_threads_per_block(
    target: Target | str, loops: Iterable[LoopExtent], max_threads_for_dynamic_loop: int = 32
) -> list[int]:
    """A power of two for each loop, given its extent, where None is dynamic.

    Static loops take their share of the target's threads first, from left to right. Dynamic loops
    then take at most `max_threads_for_dynamic_loop` each, and the first of them all that is left.
    """
    if as_integer(max_threads_for_dynamic_loop) < 1:
        raise Error("max_threads_for_dynamic_loop must be at least 1")
    extents = [_static(extent) for extent in loops]
    dynamic = [loop for loop, extent in enumerate(extents) if extent is None]
    wishes = {loop: extent for loop, extent in enumerate(extents) if extent is not None}
    wishes.update(dict.fromkeys(dynamic, as_integer(max_threads_for_dynamic_loop)))

    target = as_target(target)
    limit = _power_of_two_within(max_threads_per_block(target))
    budget = min(_BUDGETS.get(target.kind, _OTHER_BUDGET), limit)
    threads = [1] * len(extents)
    for loop, wish in wishes.items():
        threads[loop] = _power_of_two_within(min(max(wish, 1), budget))
        budget //= threads[loop]
    if dynamic:
        threads[dynamic[0]] *= budget
    return threads


def _static(extent: LoopExtent) -> int | None:
    if extent is None or (isinstance(extent, Expr) and not isinstance(extent, Constant)):
        return None
    count = as_integer(extent)
    if count < 0:
        raise Error(f"a loop's extent cannot be negative, as {count} is", hint="None is dynamic")
    return count


def _power_of_two_within(number: int) -> int:
    return 1 << (number.bit_length() - 1)


def block_size(threads: Sequence[int], target: Target | str = "cuda") -> tuple[int, int, int]:
    """(x, y, z) for the first three loops, within the target's limit for each axis.

    For cuda, z is at most 64. Later loops get no axis.
    """
    if any(as_integer(count) < 1 for count in threads):
        raise Error("each loop needs at least 1 thread")
    target = as_target(target)
    usual = spirv.DEFAULT_AXIS_LIMITS if target.kind == "spirv" else _AXIS_LIMITS
    limits = target.attributes.get("max_block_size", usual)
    x, y, z = map(min, [*map(as_integer, threads), 1, 1, 1], limits)
    return x, y, z


def grid_size(loops: Sequence[LoopExtent], block: Sequence[int]) -> tuple[Expr, Expr, Expr]:
    """The int64 number of blocks along x, y and z that covers the first three loops.

    An extent of None becomes a new variable: `n0` for the first loop, `n1` for the second.
    """
    if len(block) != len(_AXIS_LIMITS) or min(block) < 1:
        raise Error("a block has three sizes, each at least 1")
    x, y, z = map(_block_count, range(3), [*loops, 1, 1, 1], block)
    return x, y, z


def extent_variable(loop: int) -> Expr:
    return var(f"n{loop}", "int64")


def _block_count(loop: int, extent: LoopExtent, threads: int) -> Expr:
    count = _static(extent)
    if count is not None:
        return constant(-(-count // threads), "int64")
    dynamic = extent_variable(loop) if extent is None else cast(extent, "int64")
    return (dynamic + (int(threads) - 1)) / int(threads)
