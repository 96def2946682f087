"""The rows that only ask how cost grows: ten times the size may cost twelve times as much."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

from timing import exports, shapes, tasks
from timing.measure import IRTEXT, IRTEXT_OPT, Cost, measure
from timing.table import GROWTH, Line, Row, Run, Target

_NOTHING_IS_KEPT = (GROWTH[0], Target(GROWTH[0].peer, 1.5, memory=True))


class Shape(NamedTuple):
    title: str
    text: Callable[[int], str]
    size: int
    """The larger of the two sizes."""
    command: Sequence[str] = (IRTEXT_OPT,)
    status: int = 0
    targets: Sequence[Target] = GROWTH


SHAPES = {
    "weights": Shape(
        "MB of resources", exports.model_with_resources, 200, (IRTEXT_OPT, "-o", os.devnull)
    ),
    "resources": Shape("resources", shapes.resources, 30_000),
    "blocks": Shape("blocks with back edges and uses across them", shapes.blocks, 30_000),
    "casts": Shape("`memref.cast`s in a chain, under affine subscripts", shapes.casts, 20_000),
    "fused": Shape(
        "`fused` locations in a chain, printed",
        shapes.fused_locations,
        20_000,
        (IRTEXT_OPT, "--mlir-print-debuginfo"),
    ),
    "undefined": Shape("undefined names on one line", shapes.undefined_names, 30_000, status=1),
    "diff": Shape(
        "functions through `upgrade --diff`",
        shapes.old_functions,
        4_000,
        (IRTEXT, "upgrade", "--diff"),
    ),
    "pickle-locations": Shape(
        "locations in a chain, pickled",
        shapes.call_sites,
        20_000,
        tasks.command(tasks.pickle_module),
    ),
    "pickle-functions": Shape(
        "functions, each pickled", shapes.functions, 10_000, tasks.command(tasks.pickle_functions)
    ),
    "str-ops": Shape(
        "ops of a function, `str` of each",
        shapes.long_function,
        20_000,
        tasks.command(tasks.str_of_each_op),
    ),
    "str-functions": Shape(
        "functions, `str` of each op", shapes.functions, 5_000, tasks.command(tasks.str_of_each_op)
    ),
    "dropped": Shape(
        "modules with 2,500 elements, parsed and dropped",
        shapes.constants,
        3_000,
        tasks.command(tasks.parse_each_line),
        targets=_NOTHING_IS_KEPT,
    ),
}


def _lines(name: str, run: Run) -> Iterator[Line]:
    shape = SHAPES[name]

    def measurement(count: int) -> Callable[[], Cost]:
        path = run.file(f"{name}-{count}.mlir", shape.text(count))
        return partial(measure, [*shape.command, path], shape.status)

    if run.tenfold:
        large, small = run.best(measurement(shape.size), measurement(shape.size // 10))
        title = f"{shape.size:,} {shape.title}, against a tenth"
        yield Line.judged(title, large, small, *shape.targets)


ROWS: dict[str, Row] = {name: partial(_lines, name) for name in SHAPES}
