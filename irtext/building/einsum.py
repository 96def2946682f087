"""Makes a `linalg.generic` from NumPy's einsum notation."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from functools import partial, reduce
from typing import TYPE_CHECKING

from irtext.building.loose_operands import constant_op
from irtext.core.interfaces import ADDS_TO
from irtext.core.tree.operations import Block, Operation, Value
from irtext.core.values.affine import AffineDim, AffineMap
from irtext.core.values.types import (
    ComplexType,
    FloatType,
    RankedType,
    TensorType,
    element_type_of,
    i1,
)
from irtext.diagnostics import Error

if TYPE_CHECKING:
    from irtext.building.builder import Builder

_NOTATION = r"([a-zA-Z,]*)(?:->([a-zA-Z]*))?"


def build_generic(
    builder: Builder,
    subscripts: str,
    inputs: Sequence[Value],
    out: Value | None,
    body: Callable[..., Value] | None,
) -> Value:
    terms, result = _split(subscripts, len(inputs))
    loops = list(dict.fromkeys("".join([*terms, result])))
    sizes = _sizes([*zip(terms, inputs, strict=True), *([(result, out)] if out else [])])
    if unknown := [letter for letter in result if letter not in sizes]:
        raise Error(f"no input has the index '{unknown[0]}'", hint="give the output as out=")
    operands = [*inputs, out] if out else inputs
    if body is None and len({element_type_of(each.type) for each in operands}) > 1:
        raise Error("the operands' element types differ", hint="give a body that converts them")
    zeros = [] if out else _zeros(builder, inputs[0], [sizes[letter] for letter in result])
    out = out or zeros[-1].result
    generic = builder.op(
        "linalg.generic",
        inputs=list(inputs),
        outputs=out,
        indexing_maps=[
            AffineMap(len(loops), 0, [AffineDim(loops.index(letter)) for letter in term])
            for term in (*terms, result)
        ],
        iterator_types=["parallel" if letter in result else "reduction" for letter in loops],
    )
    with builder.inside(generic) as elements:
        builder.op("linalg.yield", (body or partial(_add_product, builder))(*elements))
    if zeros and body and not _only_adds_to(elements[-1], generic.body):
        for op in (generic, *zeros):
            op.detach()
        hint = "give the starting values as out=, such as -inf for a maximum or 1 for a product"
        raise Error("the body is not a sum, so its output cannot start from zero", hint=hint)
    return generic.result if generic.results else out


def _only_adds_to(total: Value, body: Block) -> bool:
    """Whether zero is a neutral start: on its way to the yield, the total is only added to."""
    users = [(op, at) for op in body.walk() for at, each in enumerate(op.operands) if each is total]
    return all(
        op is body.operations[-1]
        or (at in (ADDS_TO.behaviour_of(op) or ()) and _only_adds_to(op.result, body))
        for op, at in users
    )


def _split(subscripts: str, count: int) -> tuple[list[str], str]:
    """Without an arrow, the output has the indices that occur once, in alphabetical order."""
    found = re.fullmatch(_NOTATION, "".join(subscripts.split()))
    if not found:
        raise Error(f"cannot read the subscripts '{subscripts}'", hint="write them as 'ij,j->i'")
    terms, result = found[1].split(",") if count or found[1] else [], found[2]
    if len(terms) != count:
        raise Error(f"'{subscripts}' names {len(terms)} inputs, but {count} are given")
    if result is None:
        result = "".join(sorted(x for x in "".join(terms) if found[1].count(x) == 1))
    if len(set(result)) < len(result):
        raise Error(f"the output of '{subscripts}' repeats an index")
    return terms, result


def _sizes(operands: Sequence[tuple[str, Value]]) -> dict[str, int | tuple[Value, int]]:
    """For each index its size, or else an operand and a dimension that have it."""
    sizes: dict[str, int | tuple[Value, int]] = {}
    for term, value in operands:
        if not isinstance(value, Value):
            raise TypeError(f"einsum takes values, not {value!r}")
        shape = value.type.shape if isinstance(value.type, RankedType) else ()
        if len(shape) != len(term):
            raise Error(f"'{term}' has {len(term)} indices, which does not suit '{value.type}'")
        for dimension, (letter, size) in enumerate(zip(term, shape, strict=True)):
            known = sizes.setdefault(letter, (value, dimension))
            if size is not None:
                if isinstance(known, int) and known != size:
                    raise Error(f"the index '{letter}' has the sizes {known} and {size}")
                sizes[letter] = size
    return sizes


def _zeros(
    builder: Builder, like: Value, sizes: Sequence[int | tuple[Value, int]]
) -> list[Operation]:
    """The ops that make a tensor of zeros, which is the result of the last."""
    element = element_type_of(like.type)
    type_ = TensorType([size if isinstance(size, int) else None for size in sizes], element)
    dynamic = [builder.op("tensor.dim", *size) for size in sizes if not isinstance(size, int)]
    empty = builder.op("tensor.empty", dynamic, result=type_)
    zero = builder.insert(constant_op(0, element))
    axes = [dim.operands[1].defining_op for dim in dynamic]
    return [*filter(None, axes), *dynamic, empty, zero, builder.op("linalg.fill", zero, empty)]


def _add_product(builder: Builder, *elements: Value) -> Value:
    *factors, total = elements
    if isinstance(total.type, FloatType):
        add, multiply = "arith.addf", "arith.mulf"
    elif isinstance(total.type, ComplexType):
        add, multiply = "complex.add", "complex.mul"
    else:
        add, multiply = (
            ("arith.ori", "arith.andi") if total.type is i1 else ("arith.addi", "arith.muli")
        )
    product = reduce(lambda left, right: builder.op(multiply, left, right).result, factors)
    return builder.op(add, total, product).result
