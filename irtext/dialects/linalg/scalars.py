"""Scalar formulas, and the bodies that they stand for.

A formula is a Python function of one `Scalar` per operand, such as
`lambda a, b, out: out + a.to(out) * b.to(out)`. Running it records which ops compute it for those
element types, in the order in which Python evaluates it.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import NamedTuple

from irtext.core.tree.operations import Block, Operation
from irtext.core.values.attributes import FloatAttr, IntegerAttr, OwnFloatAttr
from irtext.core.values.locations import UNKNOWN_LOCATION
from irtext.core.values.nodes import Attribute, Type
from irtext.core.values.types import (
    ComplexType,
    FloatType,
    IntegerType,
    index,
    may_be_float,
    width_of,
)
from irtext.diagnostics import Error
from irtext.dialects.linalg.structured import YIELD

Formula = Callable[..., "Scalar"]

_BINARY_OPS = {
    "add": ("complex.add", "arith.addf", "arith.addi", "arith.ori"),
    "sub": ("complex.sub", "arith.subf", "arith.subi", None),
    "mul": ("complex.mul", "arith.mulf", "arith.muli", "arith.andi"),
    "div": ("complex.div", "arith.divf", "arith.divsi", None),
    "div_unsigned": (None, None, "arith.divui", None),
    "max_signed": (None, "arith.maximumf", "arith.maxsi", "arith.maxsi"),
    "min_signed": (None, "arith.minimumf", "arith.minsi", "arith.minsi"),
    "max_unsigned": (None, None, "arith.maxui", None),
    "min_unsigned": (None, None, "arith.minui", None),
    "powf": (None, "math.powf", None, None),
}
"""The op that computes each function, on complex numbers, floats, integers and bools."""

_UNARY_OPS = {"abs": "math.absf", "negf": "arith.negf"}
"""The other unary functions have their own names in `math`."""


class _Step(NamedTuple):
    """An op of a body. Values are numbered: the arguments first, then each step's result."""

    name: str
    operands: tuple[int, ...]
    result_types: tuple[Type, ...]
    attributes: dict[str, Attribute]


class _Recipe:
    def __init__(self, argument_count: int, casts_are_unsigned: bool) -> None:
        self.argument_count = argument_count
        self.casts_are_unsigned = casts_are_unsigned
        self.steps: list[_Step] = []

    def add(self, name: str, type_: Type, *operands: Scalar, **attributes: Attribute) -> Scalar:
        numbers = tuple(operand.number for operand in operands)
        self.steps.append(_Step(name, numbers, (type_,), attributes))
        return Scalar(self, self.argument_count + len(self.steps) - 1, type_)


class Scalar:
    """A value within a formula."""

    def __init__(self, recipe: _Recipe, number: int, type_: Type) -> None:
        self._recipe = recipe
        self.number = number
        self.type = type_

    def constant(self, value: IntegerAttr | FloatAttr | OwnFloatAttr) -> Scalar:
        """A constant in the same body."""
        return self._recipe.add("arith.constant", value.type, value=value)

    def loop_index(self, dim: int) -> Scalar:
        """The position of a loop around the same body."""
        return self._recipe.add("linalg.index", index, dim=IntegerAttr(dim))

    def __add__(self, other: Scalar) -> Scalar:
        return self.binary("add", other)

    def __sub__(self, other: Scalar) -> Scalar:
        return self.binary("sub", other)

    def __mul__(self, other: Scalar) -> Scalar:
        return self.binary("mul", other)

    def unary(self, function: str) -> Scalar:
        if not may_be_float(self.type):
            raise Error("unsupported non numeric type", hint=f"'{function}' takes floats")
        if function == "reciprocal":
            return self.constant(_float(1.0, self.type)).binary("div", self)
        if function == "square":
            return self * self
        return self._convert(_UNARY_OPS.get(function, f"math.{function}"), self.type)

    def binary(self, function: str, other: Scalar) -> Scalar:
        return self._recipe.add(_binary_op(function, self.type, other.type), self.type, self, other)

    def select(self, if_true: Scalar, if_false: Scalar) -> Scalar:
        return self._recipe.add("arith.select", if_true.type, self, if_true, if_false)

    def to(self, target: Scalar | Type, *, unsigned: bool = False) -> Scalar:
        """Converted to that type. An op's `cast` attribute can ask for `unsigned` too.

        Where there is no conversion the value stays as it is, and the body fails to verify.
        """
        source, type_ = self.type, target.type if isinstance(target, Scalar) else target
        sign = "u" if unsigned or self._recipe.casts_are_unsigned else "s"
        match source, type_:
            case _ if source is type_:
                return self
            case IntegerType(), IntegerType():
                return self._resize(type_, f"arith.ext{sign}i", "arith.trunci")
            case _ if may_be_float(source) and may_be_float(type_):
                return self._resize(type_, "arith.extf", "arith.truncf")
            case _, IntegerType() if may_be_float(source):
                return self._convert(f"arith.fpto{sign}i", type_)
            case IntegerType(), _ if may_be_float(type_):
                return self._convert(f"arith.{sign}itofp", type_)
            case _, IntegerType() if source is index:
                return self._convert("arith.index_cast", type_)
            case _, ComplexType(element_type=FloatType() as part):
                return self._to_complex(part)
        return self

    def _convert(self, name: str, type_: Type) -> Scalar:
        return self._recipe.add(name, type_, self)

    def _resize(self, type_: Type, widen: str, cut: str) -> Scalar:
        old, new = width_of(self.type), width_of(type_)
        if old is None or new is None:
            raise Error(
                f"irtext cannot tell whether '{type_}' is wider than '{self.type}'",
                hint="write the op in generic form, which states the conversion",
            )
        return self if new == old else self._convert(widen if new > old else cut, type_)

    def _to_complex(self, part: FloatType) -> Scalar:
        match self.type:
            case ComplexType(element_type=FloatType() as own):
                real, imaginary = self._convert("complex.re", own), self._convert("complex.im", own)
                halves = real.to(part), imaginary.to(part)
            case FloatType() | IntegerType():
                halves = self.to(part), self.constant(FloatAttr(0, part))
            case _:
                return self
        return self._recipe.add("complex.create", ComplexType(part), *halves)


def _float(value: float, type_: Type) -> FloatAttr | OwnFloatAttr:
    if isinstance(type_, FloatType):
        return FloatAttr.of(value, type_)
    return OwnFloatAttr(f"{value:e}", type_)


def _binary_op(function: str, lhs: Type, rhs: Type) -> str:
    for_complex, for_floats, for_integers, for_bools = _BINARY_OPS[function]
    match lhs, rhs:
        case ComplexType(), ComplexType():
            name, noun = for_complex, "complex numbers"
        case _ if may_be_float(lhs) and may_be_float(rhs):
            name, noun = for_floats, "floats"
        case IntegerType(width=1), IntegerType(width=1):
            name, noun = for_bools, "bools"
        case IntegerType(), IntegerType():
            name, noun = for_integers, "integers"
        case _:
            raise Error(
                "Cannot build binary Linalg operation: expects allComplex, allFloatingPoint, "
                f"or allInteger, got '{lhs}' and '{rhs}'"
            )
    if name is None:
        stem, _, sign = function.partition("_")
        problem = f"unsigned {stem} not on uint" if sign == "unsigned" else f"{stem} with {noun}"
        raise Error(f"unsupported operation: {problem}")
    return name


@lru_cache(1024)
def _steps(formula: Formula, types: tuple[Type, ...], unsigned: bool) -> list[_Step]:
    recipe = _Recipe(len(types), unsigned)
    result = formula(*[Scalar(recipe, number, type_) for number, type_ in enumerate(types)])
    return [*recipe.steps, _Step(YIELD, (result.number,), (), {})]


def check_types(formula: Formula, types: Sequence[Type], *, unsigned: bool) -> None:
    """Raise `Error` unless `formula` can be computed on these types."""
    _steps(formula, tuple(types), unsigned)


def body_of(formula: Formula, types: Sequence[Type], owner: Operation, *, unsigned: bool) -> Block:
    """The block that computes `formula` on these types. Its faults are reported at `owner`."""
    block = Block(types)
    values = list(block.arguments)
    for name, numbers, result_types, attributes in _steps(formula, tuple(types), unsigned):
        operands = [values[number] for number in numbers]
        op = Operation(name, operands, result_types, attributes, location=UNKNOWN_LOCATION)
        op.source, op.offset = owner.source, owner.offset
        values += block.append(op).results
    return block


def is_body_of(formula: Formula, body: Block, *, unsigned: bool = False) -> bool:
    """Whether `body_of` makes this very body."""
    try:
        steps = _steps(formula, tuple(body.argument_types), unsigned)
    except Error:
        return False
    if len(steps) != len(body.operations):
        return False
    values = list(body.arguments)
    for op, (name, numbers, result_types, attributes) in zip(body.operations, steps, strict=True):
        if (
            op.name != name
            or op.operand_list != [values[number] for number in numbers]
            or tuple(op.result_types) != result_types
            or (op.definition and op.attributes != op.definition.defaults | attributes)
        ):
            return False
        values += op.results
    return True
