"""Gives bytecode a text, for the jobs that work on the record of one."""

from __future__ import annotations

from irtext.core.values.elements import DenseResourceElementsAttr
from irtext.core.values.nodes import Node, bottom_up
from irtext.diagnostics import Source
from irtext.syntax.binary_files import Bytecode
from irtext.syntax.printing.printer import print_operation
from irtext.syntax.recursion import room_to_nest

_MOST_ELEMENTS = 100_000


def as_text(file: Source | Bytecode) -> Source:
    """Bytecode is verified, and gets the lines that `irtext-opt` prints, without large weights."""
    if isinstance(file, Source):
        return file
    from irtext.bytecode.loading import read_bytecode  # a text needs none of it

    module = read_bytecode(file, allow_unknown=True)
    with room_to_nest():
        text = print_operation(module, elide_elements_above=_MOST_ELEMENTS, elide_resources_above=0)
    source, seen = Source(text, file.name), set[Node]()
    for op in module.walk():
        for root in (*op.attribute_dict.values(), *filter(None, [op.properties])):
            for value in bottom_up(root, seen):
                if isinstance(value, DenseResourceElementsAttr):
                    source.resources[value.resource.key] = value.resource
    return source
