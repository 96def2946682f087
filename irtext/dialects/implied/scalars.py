"""Arithmetic. The result of a cast is the caller's choice."""

from __future__ import annotations

from irtext.building.implied import Results
from irtext.core.tree.operations import Operation
from irtext.core.values.attributes import ArrayAttr, FloatAttr
from irtext.core.values.types import ComplexType, i1
from irtext.dialects.implied.base import Rule, with_elements


def _complex_of_halves(op: Operation) -> Results:
    real = op.attribute("value", ArrayAttr).items[0]
    return ComplexType(real.type) if isinstance(real, FloatAttr) else None


RESULTS: dict[str, Rule] = {
    "arith.addui_extended": lambda op: [op.type("lhs"), with_elements(op.type("lhs"), i1)],
    "complex.constant": _complex_of_halves,
    "complex.create": lambda op: ComplexType(op.type("real")),
}
