"""Shardy's record, for debugging, of how each axis was propagated between an op's values."""

from __future__ import annotations

from typing import NamedTuple

from irtext.core.declarations.dialect_values import DialectAttribute
from irtext.core.interfaces import JUDGED_IN_CONTEXT
from irtext.core.tree.operations import Operation, Value
from irtext.diagnostics import Error
from irtext.dialects.sdy.base import dialect
from irtext.dialects.sdy.meshes import Axis, joined, read_axis
from irtext.dialects.sdy.sharding_checks import common_mesh, sharding_of
from irtext.syntax.formats.declaring import declare, parameter
from irtext.syntax.formats.parameters import ParameterKind, list_of
from irtext.syntax.reading.values import ValueReader


class End(NamedTuple):
    """`operand-0` or `result-1`."""

    kind: str
    position: int

    def __str__(self) -> str:
        return f"{self.kind}-{self.position}"


class Edge(NamedTuple):
    axis: Axis
    source: End
    targets: tuple[End, ...]

    def __str__(self) -> str:
        return f"{{{self.axis} = {self.source} -> [{joined(self.targets)}]}}"


class Step(NamedTuple):
    number: int
    edges: tuple[Edge, ...]

    def __str__(self) -> str:
        return f"{{step-{self.number} = [{joined(self.edges)}]}}"


def _read_numbered(reader: ValueReader, *words: str) -> tuple[str, int]:
    start, word = reader.pos, reader.keyword()
    if word not in words:
        raise reader.error(f"expected {' or '.join(map(repr, words))}", start)
    reader.expect("-")
    return word, reader.integer()


def _read_edge(reader: ValueReader) -> Edge:
    def end() -> End:
        return End(*_read_numbered(reader, "operand", "result"))

    reader.expect("{")
    axis = read_axis(reader)
    reader.expect("=")
    source = end()
    reader.expect("->")
    targets = reader.delimited("[]", end)
    reader.expect("}")
    return Edge(axis, source, tuple(targets))


def _read_step(reader: ValueReader) -> Step | None:
    if not reader.accept("{"):
        return None
    _, number = _read_numbered(reader, "step")
    reader.expect("=")
    edges = reader.delimited("[]", lambda: _read_edge(reader))
    reader.expect("}")
    return Step(number, tuple(edges))


_STEP = ParameterKind("a step", _read_step, lambda step, _: str(step))


@declare(dialect, "propagation_edges", format="`<` `` $steps `>`", interfaces=[JUDGED_IN_CONTEXT])
class PropagationEdges(DialectAttribute):
    """`#sdy.propagation_edges<[{step-0 = [{"x" = operand-0 -> [result-0]}]}]>`."""

    steps: tuple[Step, ...] = parameter(list_of(_STEP, "[]"))

    def validate(self) -> None:
        numbers: set[int] = set()
        for number, edges in self.steps:
            if number < 0 or number in numbers:
                fault = "negative" if number < 0 else "duplicate"
                raise Error(f"propagation edges have {fault} step index: {number}")
            numbers.add(number)
            for axis, source, targets in edges:
                if source in targets:
                    raise Error("propagation edges have a source that is the same as a target")
                if len(set(targets)) != len(targets):
                    raise Error(
                        "propagation edges have duplicate targets for "
                        f"step index: {number} and axis: {axis.name}"
                    )


def _value_at(op: Operation, end: End) -> Value:
    values = op.operands if end.kind == "operand" else op.results
    if not 0 <= end.position < len(values):
        raise op.error(
            f"expected a value ref to have {'an' if end.kind == 'operand' else 'a'} {end.kind} "
            f"index in range [0, {len(values)}), got: {end.position}"
        )
    return values[end.position]


def check_edges(op: Operation, record: PropagationEdges) -> None:
    edges = [edge for step in record.steps for edge in step.edges]
    values = [_value_at(op, end) for edge in edges for end in (edge.source, *edge.targets)]
    shardings = [*filter(None, map(sharding_of, values))]
    if not shardings:
        raise op.error("expected propagation edges attr to reference a sharding.")
    mesh = common_mesh(shardings, op)
    if mesh is None:
        raise op.error("expected a common mesh for propagation edges attr.")
    if any(edge.axis.name not in mesh.sizes for edge in edges):
        raise op.error("expected axis ref to be in one of the meshes")
