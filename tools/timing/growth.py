"""The rows that only ask how cost grows: ten times the size may cost twelve times as much."""

from __future__ import annotations

import os
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from irtext.diagnostics import Error
from timing import exports, shapes, tasks
from timing.measure import Cost, measure
from timing.rows import GROWTH, Target

_OPT = str(Path(sys.executable).with_name("irtext-opt"))
_IRTEXT = str(Path(sys.executable).with_name("irtext"))
_NOTHING_IS_KEPT = (GROWTH[0], Target(GROWTH[0].peer, 1.5, memory=True))


class Shape(NamedTuple):
    title: str
    text: Callable[[int], str]
    size: int
    """The larger of the two sizes."""
    command: Sequence[str] = (_OPT,)
    status: int = 0
    targets: Sequence[Target] = GROWTH


def _task(task: Callable[[str], None]) -> list[str]:
    return [sys.executable, "-P", tasks.__file__, task.__name__]


SHAPES = {
    "weights": Shape(
        "MB of resources", exports.model_with_resources, 200, (_OPT, "-o", os.devnull)
    ),
    "resources": Shape("resources", shapes.resources, 30_000),
    "blocks": Shape("blocks with back edges and uses across them", shapes.blocks, 30_000),
    "casts": Shape("`memref.cast`s in a chain, under affine subscripts", shapes.casts, 20_000),
    "fused": Shape(
        "`fused` locations in a chain, printed",
        shapes.fused_locations,
        20_000,
        (_OPT, "--mlir-print-debuginfo"),
    ),
    "undefined": Shape("undefined names on one line", shapes.undefined_names, 30_000, status=1),
    "diff": Shape(
        "functions through `upgrade --diff`",
        shapes.old_functions,
        4_000,
        (_IRTEXT, "upgrade", "--diff"),
    ),
    "pickle-locations": Shape(
        "locations in a chain, pickled", shapes.call_sites, 20_000, _task(tasks.pickle_module)
    ),
    "pickle-functions": Shape(
        "functions, each pickled", shapes.functions, 10_000, _task(tasks.pickle_functions)
    ),
    "str-ops": Shape(
        "ops of a function, `str` of each",
        shapes.long_function,
        20_000,
        _task(tasks.str_of_each_op),
    ),
    "str-functions": Shape(
        "functions, `str` of each op", shapes.functions, 5_000, _task(tasks.str_of_each_op)
    ),
    "dropped": Shape(
        "modules with 2,500 elements, parsed and dropped",
        shapes.constants,
        3_000,
        _task(tasks.parse_each_line),
        targets=_NOTHING_IS_KEPT,
    ),
}


def growth_lines(names: Iterable[str], folder: Path, repeat: int) -> Iterator[tuple[str, bool]]:
    for name in names:
        shape = SHAPES[name]
        title = f"{shape.size:,} {shape.title}, against a tenth"
        try:
            small, large = (
                _best(shape, count, folder / f"{name}-{count}.mlir", repeat)
                for count in (shape.size // 10, shape.size)
            )
        except Error as error:
            yield f"| {title} | | | | **no result**: {error} |", False
            continue
        verdicts = [each.judge({"irtext": large, each.peer: small}) for each in shape.targets]
        words = "; ".join(words for words, _ in verdicts)
        yield f"| {title} | {large} | | | {words} |", all(holds for _, holds in verdicts)


def _best(shape: Shape, count: int, path: Path, repeat: int) -> Cost:
    path.write_text(shape.text(count))
    return min(measure([*shape.command, str(path)], shape.status) for _ in range(repeat))
