"""Nodes and edges, kept to a number that Graphviz can lay out, and their text in DOT."""

from __future__ import annotations

from collections import Counter
from collections.abc import Hashable, Iterable, Iterator, Sequence
from enum import Enum
from itertools import groupby
from typing import NamedTuple

from irtext.diagnostics import counted, printable

_LINE_LENGTH = 60
_LONGEST_TEXT = 4 * _LINE_LENGTH
_EDGES_PER_NODE = 3
_COMMONEST = 4
_ESCAPES = str.maketrans({"\\": "\\\\", '"': '\\"', "&": "&amp;"})


class Look(Enum):
    PLAIN = 'fillcolor="#ffffff"'
    BOUNDARY = 'fillcolor="#dcebfa"'
    DATA = 'fillcolor="#eeeeee"'
    HEAVY = 'fillcolor="#ffe2b8"'
    CONTROL = 'fillcolor="#e2f2dc"'
    ABSENT = 'fillcolor="#ffffff", style="rounded,dashed"'


class Node(NamedTuple):
    """`frames` are the boxes around it, outermost first. `kind` stands for it in a merged node."""

    lines: Sequence[str]
    look: Look
    kind: str
    frames: tuple[int, ...] = ()


class Edge(NamedTuple):
    label: str = ""
    is_dashed: bool = False


def tally(names: Iterable[str]) -> list[str]:
    """Lines such as `3 x arith.addf`, for the commonest."""
    counts = Counter(names)
    common = counts.most_common(_COMMONEST + (len(counts) == _COMMONEST + 1))
    rest = counts.total() - sum(count for _, count in common)
    lines = [name if count == 1 else f"{count} x {name}" for name, count in common]
    return [*lines, f"and {rest} more"] if rest else lines


def _quoted(lines: Iterable[str]) -> str:
    """All text goes through here. DOT has escapes of its own, and also reads HTML's entities."""
    pieces = []
    for line in map(printable, filter(None, lines)):
        text = line if len(line) <= _LONGEST_TEXT else f"{line[: _LONGEST_TEXT - 3]}..."
        pieces += [text[at : at + _LINE_LENGTH] for at in range(0, len(text), _LINE_LENGTH)]
    return '"' + "\\n".join(piece.translate(_ESCAPES) for piece in pieces) + '"'


class Drawing:
    """The nodes of one frame must be added one after another."""

    def __init__(self, title: str) -> None:
        self.title = [title]
        self.nodes: dict[Hashable, Node] = {}
        self.edges: dict[tuple[Hashable, Hashable], Edge] = {}
        self._frames: list[str] = []

    def frame(self, label: str) -> int:
        self._frames.append(label)
        return len(self._frames) - 1

    def dot(self, most_nodes: int) -> str:
        """Beyond the limit, neighbours in the order of the text share a node."""
        nodes = list(self.nodes.values())
        size = max(1, -(-len(nodes) // most_nodes))
        number = {key: at // size for at, key in enumerate(self.nodes)}
        edges = {
            (number[start], number[end]): edge if size == 1 else Edge()
            for (start, end), edge in self.edges.items()
            if start in number and end in number and (size == 1 or number[start] != number[end])
        }
        title = list(self.title)
        if size > 1:
            title.append(f"{len(nodes)} nodes, drawn {size} to a box")
            nodes = [_merged(nodes[at : at + size]) for at in range(0, len(nodes), size)]
        if (excess := len(edges) - most_nodes * _EDGES_PER_NODE) > 0:
            for ends in sorted(edges, key=lambda ends: abs(ends[0] - ends[1]))[-excess:]:
                del edges[ends]
            title.append(f"without the {counted(excess, 'longest edge')}")
        lines = [
            f'graph [label={_quoted(title)}, labelloc=t, fontname="Helvetica", ranksep=0.3,',
            "  nslimit=2, nslimit1=2, mclimit=0.5];",  # these bound the time that the layout takes
            'node [shape=box, style="rounded,filled", fontname="Helvetica", fontsize=11];',
            'edge [color="#666666", arrowsize=0.7, fontname="Helvetica", fontsize=10];',
            *self._statements(list(enumerate(nodes)), 0),
            *(f"n{start} -> n{end}{_attributes(edge)};" for (start, end), edge in edges.items()),
        ]
        return "digraph {\n" + "".join(f"  {line}\n" for line in lines) + "}\n"

    def _statements(self, nodes: list[tuple[int, Node]], depth: int) -> Iterator[str]:
        for frames, group in groupby(nodes, key=lambda each: each[1].frames[depth : depth + 1]):
            if not frames:
                for number, node in group:
                    yield f"n{number} [label={_quoted(node.lines)}, {node.look.value}];"
                continue
            label = _quoted([self._frames[frames[0]]])
            yield f"subgraph cluster_{frames[0]} {{"
            yield f'  graph [label={label}, labeljust=l, fontsize=10, color="#7fae6f"];'
            yield from (f"  {line}" for line in self._statements(list(group), depth + 1))
            yield "}"


def _merged(nodes: list[Node]) -> Node:
    look = Look.HEAVY if any(node.look is Look.HEAVY for node in nodes) else Look.PLAIN
    # Among kinds that are equally common, the heavy ones are named first.
    ranked = sorted(nodes, key=lambda node: node.look is not Look.HEAVY)
    return Node(tally(node.kind for node in ranked), look, "")


def _attributes(edge: Edge) -> str:
    label = [f"label={_quoted([edge.label])}"] if edge.label else []
    attributes = label + ["style=dashed"] * edge.is_dashed
    return f" [{', '.join(attributes)}]" if attributes else ""
