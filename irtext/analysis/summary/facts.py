"""What a summary says, as plain data."""

from __future__ import annotations

from typing import Any, NamedTuple

from irtext.analysis.labels import Place
from irtext.analysis.summary.tensors import Constant
from irtext.core.values.nodes import Node, Type


class EntryPoint(NamedTuple):
    """`multiply_adds` is for one call. It is a lower bound unless `is_exact`."""

    name: str
    op: str
    inputs: tuple[Type, ...]
    results: tuple[Type, ...]
    multiply_adds: int
    is_exact: bool


class Line(NamedTuple):
    """The arithmetic of one source line, and how often each kind of op runs there."""

    place: Place | None
    multiply_adds: int
    runs: dict[str, int]


class Gap(NamedTuple):
    """Ops of one name that are not counted for one reason, and the place of the first."""

    op: str
    ops: int
    reason: str
    multiply_adds_per_run: int | None
    place: Place | None


class Arithmetic(NamedTuple):
    multiply_adds: int
    flops: int
    is_exact: bool
    padding_multiply_adds: int
    lines: list[Line]
    not_counted: list[Gap]
    unknown_ops: dict[str, int]


class Weights(NamedTuple):
    """Splats are apart from the other totals. `unsized` counts the constants of unknown bytes."""

    constants: int
    elements: int
    bytes: int
    stored_bytes: int
    elided_bytes: int
    unsized: int
    splats: int
    splat_bytes: int


class Tensors(NamedTuple):
    """The intermediate values of one type, with the op and the place of the first."""

    type: Type
    values: int
    bytes: int | None
    op: str
    place: Place | None


class SparseType(NamedTuple):
    """`bytes` is a formula, in which `nnz` is the number of stored values."""

    type: Type
    format: str
    encoding: Node
    values: int
    bytes: str | None


class Facts(NamedTuple):
    """Lists and counts have the largest first."""

    ops: dict[str, int]
    functions: int
    entry_points: list[EntryPoint]
    arithmetic: Arithmetic
    weights: Weights
    constants: list[Constant]
    intermediates: list[Tensors]
    element_types: dict[str, int]
    sparse_types: list[SparseType]
    notes: list[str]


def as_json(value: Any) -> Any:
    if isinstance(value, Node):
        return str(value)
    if hasattr(value, "_asdict"):
        return {name: as_json(each) for name, each in value._asdict().items()}
    return list(map(as_json, value)) if isinstance(value, list | tuple) else value
