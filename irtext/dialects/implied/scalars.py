"""Arithmetic. The result of a cast is the caller's choice."""

from __future__ import annotations

from irtext.dialects.implied.base import Rule, with_elements
from irtext.ir.attributes import ArrayAttr, FloatAttr
from irtext.ir.implied import Results
from irtext.ir.operations import Operation
from irtext.ir.types import ComplexType, i1


def _complex_of_halves(op: Operation) -> Results:
    real = op.attribute("value", ArrayAttr).items[0]
    return ComplexType(real.type) if isinstance(real, FloatAttr) else None


RESULTS: dict[str, Rule] = {
    "arith.addui_extended": lambda op: [op.type("lhs"), with_elements(op.type("lhs"), i1)],
    "complex.constant": _complex_of_halves,
    "complex.create": lambda op: ComplexType(op.type("real")),
}
