"""Draws a program as Graphviz DOT.

`flow` and `control` say what the nodes and edges are, and `drawing` limits and writes them.
"""

from irtext.analysis.graph.choosing import KINDS, MOST_NODES, graph, graph_of

__all__ = ["KINDS", "MOST_NODES", "graph", "graph_of"]
