"""Constants, special functions, and arithmetic that broadcasts as NumPy does."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial
from itertools import zip_longest
from typing import Any

from irtext.core.declarations.constraints import AttributeConstraint, TypeConstraint, optional
from irtext.core.interfaces import Trait
from irtext.core.tree.operations import Operation
from irtext.core.values.nodes import Type
from irtext.core.values.types import (
    ComplexType,
    Shape,
    ShapedType,
    TensorType,
    UnrankedTensorType,
    element_type_of,
    i1,
)
from irtext.dialects.chlo.base import ANY_TENSOR, any_tensor_of, dialect
from irtext.dialects.common.enums import Enumeration
from irtext.dialects.common.formulas import as_first_operand
from irtext.dialects.common.relations import derived_type
from irtext.dialects.common.rules import elementwise, equal_elements
from irtext.dialects.stablehlo.attributes import DIRECTIONS, OPTIONAL_ARRAY, ORDERINGS
from irtext.dialects.stablehlo.creation import ELEMENTS_ATTR, type_of
from irtext.dialects.stablehlo.elementwise import with_elements
from irtext.dialects.stablehlo.inference import Inferred
from irtext.dialects.stablehlo.parts import numbers
from irtext.dialects.stablehlo.shapes import Size, compatible_types, elements_agree
from irtext.dialects.stablehlo.types import (
    BOOL,
    BOOL_TENSOR,
    COMPLEX,
    ELEMENT,
    FLOAT,
    INTEGER,
    INTEGER_TENSOR,
    STATIC,
    tensor_of,
)

_FLOATS = any_tensor_of(FLOAT)
_BOOLS = any_tensor_of(BOOL)


def _declare(
    name: str, operands: dict[str, TypeConstraint], result: TypeConstraint, **rest: Any
) -> None:
    values = " `,` ".join(f"${each}" for each in operands)
    types = " `,` ".join(f"type(${each})" for each in operands)
    if name.startswith("broadcast_"):
        types = f"`(` {types} `)`"
    dialect.op(
        name,
        operands=operands,
        results={"result": result},
        traits=[Trait.PURE],
        format=f"{values} attr-dict `:` {types} `->` type($result)",
        **rest,
    )


for _type, _names in (
    (any_tensor_of(FLOAT, COMPLEX), "acos acosh asin asinh atan atanh cosh sinh tan"),
    (any_tensor_of(FLOAT, COMPLEX), "bessel_i1e conj square"),
    (_FLOATS, "digamma erf erf_inv erfc lgamma"),
    (any_tensor_of(COMPLEX), "_asin_acos_kernel"),
):
    for _name in _names.split():
        _checks = [elementwise, compatible_types]
        _declare(_name, {"operand": _type}, _type, implied_results=as_first_operand, checks=_checks)

for _name in ("is_inf", "is_neg_inf", "is_pos_inf"):
    _truth = with_elements(lambda _: i1)
    _declare(_name, {"operand": _FLOATS}, _BOOLS, implied_results=_truth, checks=[elementwise])

for _name, _names, _type in (
    ("next_after", "x y", _FLOATS),
    ("polygamma", "n x", _FLOATS),
    ("zeta", "x q", _FLOATS),
    ("mulhi", "lhs rhs", INTEGER_TENSOR),
):
    _operands = dict.fromkeys(_names.split(), _type)
    _declare(_name, _operands, _type, implied_results=as_first_operand, checks=[compatible_types])


def _common_shape(shapes: Sequence[Shape]) -> Shape | None:
    sizes: list[Size] = []
    for column in zip_longest(*map(reversed, shapes), fillvalue=1):
        known = set(column) - {1, None}
        if len(known) > 1:
            return None
        sizes.append(known.pop() if known else None if None in column else 1)
    return tuple(reversed(sizes))


def _aligned(shapes: Sequence[Shape], dimensions: Sequence[int]) -> list[Shape] | None:
    """The shorter shape goes to these dimensions of the longer one."""
    short, long = sorted(shapes, key=len)
    if len(dimensions) != len(short) or not all(0 <= at < len(long) for at in dimensions):
        return None
    placed = dict(zip(dimensions, short, strict=True))
    return [tuple(placed.get(at, 1) for at in range(len(long))), long]


def _broadcast(convert: Callable[[Type], Type], op: Operation) -> Type:
    """As in the exporters, shapes that do not broadcast are no fault: nothing is then known."""
    *_, lhs, rhs = types = op.operand_types
    if not elements_agree(lhs, rhs):
        raise op.error("mismatched operand types")
    ranked = [each.shape for each in types if isinstance(each, TensorType)]
    shapes = ranked if len(ranked) == len(types) else None
    if shapes and "broadcast_dimensions" in op.attributes and len(types) == 2:
        shapes = _aligned(shapes, numbers(op, "broadcast_dimensions"))
    shape, element = _common_shape(shapes) if shapes else None, convert(element_type_of(lhs))
    return UnrankedTensorType(element) if shape is None else TensorType(shape, element)


def _broadcasting(convert: Callable[[Type], Type] = lambda element: element) -> Inferred:
    return Inferred(partial(_broadcast, convert))


def _declare_binary(
    name: str,
    takes: TypeConstraint,
    gives: TypeConstraint,
    formula: Inferred,
    attributes: dict[str, AttributeConstraint] | None = None,
    **rest: Any,
) -> None:
    attributes = {"broadcast_dimensions": OPTIONAL_ARRAY, **(attributes or {})}
    operands = {"lhs": takes, "rhs": takes}
    _declare(
        f"broadcast_{name}", operands, gives, attributes=attributes, implied_results=formula, **rest
    )


_UNSCALED = """
    atan2 divide multiply next_after polygamma power remainder shift_left shift_right_arithmetic
    shift_right_logical subtract
"""
for _names, _type, _checks in (
    ("add maximum minimum", ANY_TENSOR, []),
    (_UNSCALED, ANY_TENSOR, [equal_elements]),
    ("and or xor", any_tensor_of(BOOL, INTEGER), []),
    ("zeta", _FLOATS, []),
):
    for _name in _names.split():
        _declare_binary(_name, _type, _type, _broadcasting(), checks=_checks)


def _keyword_of(mnemonic: str, cases: list[str]) -> AttributeConstraint:
    return Enumeration(dialect, mnemonic, cases, brackets=False).constraint


_declare_binary("complex", _FLOATS, any_tensor_of(COMPLEX), _broadcasting(ComplexType))
_declare_binary(
    "compare",
    ANY_TENSOR,
    _BOOLS,
    _broadcasting(lambda _: i1),
    {
        "comparison_direction": _keyword_of("comparison_direction", DIRECTIONS),
        "compare_type": optional(_keyword_of("comparison_type", ORDERINGS)),
    },
)
_declare(
    "broadcast_select",
    {"pred": BOOL_TENSOR, "on_true": ANY_TENSOR, "on_false": ANY_TENSOR},
    ANY_TENSOR,
    implied_results=_broadcasting(),
)

dialect.op(
    "constant",
    results={"output": tensor_of(ELEMENT, kind=STATIC)},
    attributes={"value": ELEMENTS_ATTR},
    types=[derived_type("output", "value", by=type_of)],
    traits=[Trait.PURE, Trait.CONSTANT],
    format="attr-dict $value",
)


def _filled(op: Operation) -> Type:
    return op.type("operand", ShapedType).with_element_type(type_of(op.attributes["value"]))


dialect.op(
    "constant_like",
    operands={"operand": ANY_TENSOR},
    results={"result": ANY_TENSOR},
    attributes={
        "value": AttributeConstraint(
            "a number with its type", lambda found: ELEMENT.allows(type_of(found))
        )
    },
    implied_results=Inferred(_filled),
    traits=[Trait.PURE],
)
