"""LLVM's intrinsics on whole vectors. One without a format is only generic."""

from __future__ import annotations

from functools import partial

from irtext.core.declarations.constraints import optional, variadic
from irtext.core.declarations.definition import Check, Formula
from irtext.core.tree.operations import Operation
from irtext.core.values.nodes import Type
from irtext.core.values.types import VectorType, i64
from irtext.dialects.common.attributes import BOOL_ATTR, FLAG, I64_ATTR
from irtext.dialects.common.constants import unsigned
from irtext.dialects.common.formulas import (
    as_first_operand,
    element_of_first_operand,
    same_as,
    with_shape,
)
from irtext.dialects.common.functions import SLOT_ATTRIBUTES
from irtext.dialects.common.relations import same_type
from irtext.dialects.common.rules import same_elements
from irtext.dialects.common.types import FLOAT, I1, SIGNLESS_INTEGER
from irtext.dialects.llvm.constraints import I32, LLVM_FLOAT, LLVM_VECTOR, POINTER, vector_of
from irtext.dialects.llvm.enums import FASTMATH_FLAGS
from irtext.dialects.llvm.intrinsic_table import (
    I32_ATTR,
    LIKE_A_CALL,
    TYPED,
    Parts,
    each,
    intrinsics,
)
from irtext.dialects.llvm.types import StructType

_pure = partial(intrinsics, pure=True)
_reduction = partial(_pure, gives=element_of_first_operand)
_statement = partial(intrinsics, result=None)
_to_vector = partial(intrinsics, result=LLVM_VECTOR)

_INTEGERS, _FLOATS, _POINTERS, _MASK = map(vector_of, (SIGNLESS_INTEGER, FLOAT, POINTER, I1))
_INTEGER_REDUCTIONS = "add mul and or xor smax smin umax umin"
_MOST_BITS = 2**17


def _under(prefix: str, names: str) -> str:
    return " ".join(f"{prefix}.{name}" for name in names.split())


# Reductions

_reduction(
    _under("vector.reduce", _INTEGER_REDUCTIONS),
    {"in": _INTEGERS},
    checks=[same_elements("in", "res")],
)
_reduction(
    _under("vector.reduce", "fmax fmin fmaximum fminimum"),
    {"in": _FLOATS, **FASTMATH_FLAGS},
    LIKE_A_CALL,
    checks=[same_elements("in", "res")],
)
_reduction(
    _under("vector.reduce", "fadd fmul"),
    {"start_value": LLVM_FLOAT, "input": _FLOATS, **FASTMATH_FLAGS},
    checks=[same_elements("start_value", "input"), same_elements("input", "res")],
)

# Making and rearranging vectors


def _part_fits_the_whole(part: str, whole: str, action: str) -> Check:
    def check(op: Operation) -> None:
        inner, outer = op.type(part, VectorType), op.type(whole, VectorType)
        for vector in (inner, outer):
            if vector.shape[0] * getattr(vector.element_type, "width", 0) > _MOST_BITS:
                raise op.error("failed to verify that vectors are not bigger than 2^17 bits.")
        if inner.is_scalable and not outer.is_scalable:
            raise op.error(f"failed to verify that it is not {action} fixed-length vectors.")

    return check


def _interleaved(op: Operation) -> Type:
    half = op.type("vec1", VectorType)
    return with_shape(half, [2 * half.shape[0]])


def _halves(op: Operation) -> Type:
    vector = op.type("vec", VectorType)
    return StructType((with_shape(vector, [vector.shape[0] // 2]),) * 2)


def _product(op: Operation) -> Type:
    return with_shape(op.type("lhs"), [unsigned(op, "lhs_rows") * unsigned(op, "rhs_columns")])


def result_is_twice_as_long(op: Operation) -> None:
    if op.result.type is not _interleaved(op):
        raise op.error("failed to verify that result has twice as many elements as 'vec1'")


_to_vector(
    "vector.insert",
    {**each("dstvec srcvec", LLVM_VECTOR), "pos": I64_ATTR},
    "$srcvec `,` $dstvec `[` $pos `]` attr-dict `:` type($srcvec) `into` type($res)",
    pure=True,
    types=[same_type("dstvec", "res")],
    checks=[_part_fits_the_whole("srcvec", "dstvec", "inserting scalable into")],
)
_to_vector(
    "vector.extract",
    {"srcvec": LLVM_VECTOR, "pos": I64_ATTR},
    "$srcvec `[` $pos `]` attr-dict `:` type($res) `from` type($srcvec)",
    pure=True,
    checks=[_part_fits_the_whole("res", "srcvec", "extracting scalable from")],
)
_pure(
    "vector.interleave2",
    each("vec1 vec2", LLVM_VECTOR),
    types=[same_type("vec1", "vec2")],
    gives=_interleaved,
    checks=[result_is_twice_as_long],
)
_pure("vector.deinterleave2", {"vec": LLVM_VECTOR}, gives=_halves)
_pure("stepvector", {}, "attr-dict `:` type($res)", result=_INTEGERS)
intrinsics("vscale", {}, gives=i64)
_pure(
    "get.active.lane.mask",
    each("base n", SIGNLESS_INTEGER),
    "$base `,` $n attr-dict `:` type($base) `,` type($n) `to` type($res)",
)

# Masked access to memory


def _a_pointer_for_each_element(vector: str, position: int) -> Check:
    def check(op: Operation) -> None:
        pointers = op.type("ptrs", VectorType)
        expected = op.type(vector, VectorType).with_element_type(pointers.element_type)
        if pointers is not expected:
            raise op.error(f"expected operand #{position} type to be '{expected}'")

    return check


_MASKED: Parts = {"mask": _MASK, "alignment": I32_ATTR}

_masked_load = partial(_to_vector, gives=lambda op: op.types("pass_thru") or None)
_masked_load(
    "masked.load",
    {"data": POINTER, **_MASKED, "pass_thru": optional(LLVM_VECTOR), "nontemporal": FLAG},
    f"operands {TYPED}",
)
_masked_load(
    "masked.gather",
    {"ptrs": _POINTERS, **_MASKED, "pass_thru": variadic(LLVM_VECTOR)},
    f"operands {TYPED}",
    checks=[_a_pointer_for_each_element("res", 1)],
)
for _name, _place, _type, _checks in [
    ("store", "data", POINTER, []),
    ("scatter", "ptrs", _POINTERS, [_a_pointer_for_each_element("value", 2)]),
]:
    _statement(
        f"masked.{_name}",
        {"value": LLVM_VECTOR, _place: _type, **_MASKED},
        f"$value `,` ${_place} `,` $mask attr-dict `:` type($value) `,` type($mask) "
        f"`into` qualified(type(${_place}))",
        checks=_checks,
    )
intrinsics(
    "masked.expandload",
    {"ptr": POINTER, "mask": _MASK, "passthru": LLVM_VECTOR, **SLOT_ATTRIBUTES},
    gives=same_as("passthru"),
)
_statement(
    "masked.compressstore", {"value": LLVM_VECTOR, "ptr": POINTER, "mask": _MASK, **SLOT_ATTRIBUTES}
)

# Matrices

_SHAPE = each("rows columns", I32_ATTR)
_STRIDED = {"data": POINTER, "stride": SIGNLESS_INTEGER, "isVolatile": BOOL_ATTR, **_SHAPE}
_WITH_STRIDE = "$data `,` `<` `stride` `=` $stride `>` attr-dict `:`"
_STRIDED_TYPES = "qualified(type($data)) `stride` type($stride)"

_to_vector(
    "matrix.column.major.load", _STRIDED, f"{_WITH_STRIDE} type($res) `from` {_STRIDED_TYPES}"
)
_statement(
    "matrix.column.major.store",
    {"matrix": LLVM_VECTOR, **_STRIDED},
    f"$matrix `,` {_WITH_STRIDE} type($matrix) `to` {_STRIDED_TYPES}",
)
_to_vector(
    "matrix.multiply",
    {**each("lhs rhs", LLVM_VECTOR), **each("lhs_rows lhs_columns rhs_columns", I32_ATTR)},
    "$lhs `,` $rhs attr-dict `:` `(` type($lhs) `,` type($rhs) `)` `->` type($res)",
    gives=_product,
)
_to_vector(
    "matrix.transpose",
    {"matrix": LLVM_VECTOR, **_SHAPE},
    "$matrix attr-dict `:` type($matrix) `into` type($res)",
    gives=as_first_operand,
)

# Vector predication: each op also takes a mask, and how many lanes are in use.

_LANES = {"mask": _MASK, "evl": I32}


def _predicated(names: str, operands: Parts, gives: Formula | None = None) -> None:
    _pure(_under("vp", names), {**operands, **_LANES}, gives=gives)


_predicated(
    "add sub mul sdiv udiv srem urem ashr lshr shl and or xor smax smin umax umin",
    each("lhs rhs", _INTEGERS),
    as_first_operand,
)
_predicated("fadd fsub fmul fdiv frem", each("lhs rhs", _FLOATS), as_first_operand)
_predicated("fneg", {"op": _FLOATS}, as_first_operand)
_predicated("fma fmuladd", each("op1 op2 op3", _FLOATS), as_first_operand)
_predicated("fpext fptrunc fptosi fptoui", {"src": _FLOATS})
_predicated("sext zext trunc sitofp uitofp inttoptr", {"src": _INTEGERS})
_predicated("ptrtoint", {"src": _POINTERS})
for _names, _start, _vector in [
    (_INTEGER_REDUCTIONS, SIGNLESS_INTEGER, _INTEGERS),
    ("fadd fmul fmax fmin", FLOAT, _FLOATS),
]:
    # "satrt" is how ODS spells it.
    _predicated(_under("reduce", _names), {"satrt_value": _start, "val": _vector}, as_first_operand)
_pure(
    "vp.select vp.merge",
    {"cond": _MASK, **each("true_val false_val", LLVM_VECTOR), "evl": I32},
    gives=same_as("true_val"),
)

for _pattern, _place_operands in [
    ("vp.{}", {"ptr": POINTER}),
    ("experimental.vp.strided.{}", {"ptr": POINTER, "stride": SIGNLESS_INTEGER}),
]:
    intrinsics(_pattern.format("load"), {**_place_operands, **_LANES})
    _statement(_pattern.format("store"), {"val": LLVM_VECTOR, **_place_operands, **_LANES})
