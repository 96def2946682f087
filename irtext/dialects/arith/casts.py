"""Conversions between element types."""

from __future__ import annotations

from collections.abc import Callable
from operator import eq, gt, lt

from irtext.core.declarations.constraints import TypeConstraint, optional
from irtext.core.declarations.definition import Check
from irtext.core.interfaces import Trait
from irtext.core.tree.operations import Operation
from irtext.core.values.nodes import Type
from irtext.core.values.types import TensorType, UnrankedTensorType, i32, index, width_of
from irtext.dialects.arith.base import WRAPPING, dialect
from irtext.dialects.common.arithmetic import (
    OPTIONALLY_FAST,
    PLAIN,
    Modifiers,
    may_hold_unknown_elements,
)
from irtext.dialects.common.enums import Enumeration
from irtext.dialects.common.rules import elementwise, quote_types, same_shape
from irtext.dialects.common.types import (
    FLOAT,
    FLOAT_LIKE,
    MEMREF,
    SIGNLESS_INTEGER,
    SIGNLESS_INTEGER_OR_INDEX,
    containing,
    like,
    own_element_type,
)

ElementRule = Callable[[Type, Type], bool]
"""Whether elements of the first type may be converted to the second."""


def _like_or_memref(description: str, element: TypeConstraint) -> TypeConstraint:
    return TypeConstraint(description, (like("", element) | containing(MEMREF, element)).allows)


_INTEGERS = like("signless-fixed-width-integer-like", SIGNLESS_INTEGER)
_INDICES = _like_or_memref(
    "signless-integer-like or memref of signless-integer", SIGNLESS_INTEGER_OR_INDEX
)
_BITS = _like_or_memref(
    "signless-integer-or-float-like or memref of signless-integer or float",
    SIGNLESS_INTEGER | FLOAT,
)

_ROUNDING_MODES = ["to_nearest_even", "downward", "upward", "toward_zero", "to_nearest_away"]
_ROUNDING = (
    Modifiers(
        "($roundingmode^)?",
        roundingmode=optional(
            Enumeration("arith", "rounding_mode", _ROUNDING_MODES).stored_as(i32)
        ),
    )
    + OPTIONALLY_FAST
)


def _widths(compare: Callable[[int, int], bool]) -> ElementRule:
    """The rule is taken as met where only C++ knows a width."""

    def rule(source: Type, target: Type) -> bool:
        old, new = width_of(source), width_of(target)
        return old is None or new is None or compare(new, old)

    return rule


_ELEMENT_RULES: dict[str, ElementRule] = {
    "any": lambda source, target: True,
    "wider": _widths(gt),
    "narrower": _widths(lt),
    "equally wide": _widths(eq),
    "index on one side": lambda source, target: (source is index) != (target is index),
}


def tensors_keep_their_sizes(op: Operation) -> None:
    """A dynamic size may not become static, and mlir-opt converts no unranked tensor at all."""
    types = (op.operands[0].type, op.result.type)
    shapes = {type_.shape if isinstance(type_, TensorType) else () for type_ in types}
    is_unranked = any(isinstance(type_, UnrankedTensorType) for type_ in types)
    if len(shapes) > 1 or (is_unranked and types[0] is not types[1]):
        raise op.error("failed to verify that input and output have the same tensor dimensions")


def _element_of(type_: Type) -> Type:
    return own_element_type(type_) or type_


def _converts_to(elements: str) -> Check:
    """The rule that the elements are as the phrase says, and that a tensor keeps its encoding."""

    def check(op: Operation) -> None:
        source, target = op.operands[0].type, op.result.type
        if may_hold_unknown_elements(source) or may_hold_unknown_elements(target):
            return
        if not _ELEMENT_RULES[elements](_element_of(source), _element_of(target)):
            hint = f"the element type must be {elements}"
        elif getattr(source, "encoding", None) is not getattr(target, "encoding", None):
            hint = "the encoding must stay the same"
        else:
            return
        inputs = f"type{'s' * (len(op.operands) > 1)} {quote_types(op.operand_types)}"
        message = f"operand {inputs} and result type '{target}' are cast incompatible"
        raise op.error(message, hint=hint)

    return check


for _names, _source, _target, _elements, _modifiers in (
    ("extsi extui", _INTEGERS, _INTEGERS, "wider", PLAIN),
    ("trunci", _INTEGERS, _INTEGERS, "narrower", WRAPPING),
    ("extf", FLOAT_LIKE, FLOAT_LIKE, "wider", OPTIONALLY_FAST),
    ("truncf", FLOAT_LIKE, FLOAT_LIKE, "narrower", _ROUNDING),
    ("sitofp uitofp", _INTEGERS, FLOAT_LIKE, "any", PLAIN),
    ("fptosi fptoui", FLOAT_LIKE, _INTEGERS, "any", PLAIN),
    ("bitcast", _BITS, _BITS, "equally wide", PLAIN),
    ("index_cast index_castui", _INDICES, _INDICES, "index on one side", PLAIN),
):
    for _name in _names.split():
        dialect.op(
            _name,
            operands={"in": _source},
            results={"out": _target},
            attributes=_modifiers.attributes,
            traits=[Trait.PURE],
            format=f"$in {_modifiers.format} attr-dict `:` type($in) `to` type($out)",
            checks=[same_shape, tensors_keep_their_sizes, _converts_to(_elements), elementwise],
        )

for _name, _elements, _modifiers in (
    ("scaling_extf", "wider", OPTIONALLY_FAST),
    ("scaling_truncf", "narrower", _ROUNDING),
):
    dialect.op(
        _name,
        operands={"in": FLOAT_LIKE, "scale": FLOAT_LIKE},
        results={"out": FLOAT_LIKE},
        attributes=_modifiers.attributes,
        traits=[Trait.PURE],
        format=f"$in `,` $scale {_modifiers.format} attr-dict "
        "`:` type($in) `,` type($scale) `to` type($out)",
        checks=[tensors_keep_their_sizes, _converts_to(_elements), elementwise],
    )
