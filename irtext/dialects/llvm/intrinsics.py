"""LLVM's intrinsics, other than those on whole vectors. One without a format is only generic."""

from __future__ import annotations

from functools import partial

from attrs import evolve

from irtext.core.declarations.constraints import with_default
from irtext.core.tree.operations import Operation
from irtext.core.values.attributes import IntegerAttr
from irtext.core.values.nodes import Type
from irtext.core.values.types import i1, i8, i32, i64
from irtext.dialects.common.attributes import (
    BOOL_ATTR,
    F64_ATTR,
    I64_ATTR,
    attribute_of,
    integer_of,
)
from irtext.dialects.common.enums import Enumeration
from irtext.dialects.common.formulas import as_first_operand, with_elements
from irtext.dialects.common.functions import SLOT_ATTRIBUTES
from irtext.dialects.common.relations import same_type
from irtext.dialects.common.rules import same_elements
from irtext.dialects.common.types import ANY_TYPE, I1, INTEGER, SIGNLESS_INTEGER
from irtext.dialects.llvm.attributes import MEMORY_METADATA, DIExpressionAttr
from irtext.dialects.llvm.calls import BUNDLE_ATTRIBUTES, BUNDLED_OPERANDS, each_bundle_has_a_tag
from irtext.dialects.llvm.constraints import (
    FLOATS,
    I8,
    I32,
    INTEGERS,
    LLVM_FLOAT,
    LLVM_TOKEN,
    LLVM_TYPE,
    POINTER,
    POINTERS,
    pointer_in,
    scalar_or_vector_of,
)
from irtext.dialects.llvm.enums import FASTMATH_FLAGS
from irtext.dialects.llvm.intrinsic_table import (
    I32_ATTR,
    LIKE_A_CALL,
    TYPED,
    Parts,
    each,
    intrinsics,
)
from irtext.dialects.llvm.records import named_attribute
from irtext.dialects.llvm.types import TOKEN, PointerType, StructType

_pure = partial(intrinsics, pure=True)
_elementwise = partial(_pure, format=LIKE_A_CALL, one_type=True)
_statement = partial(intrinsics, result=None)

_ONLY_A_TYPE = "attr-dict `:` type($res)"


def _on_pointer(name: str) -> str:
    return f"${name} attr-dict `:` qualified(type(${name}))"


def _paired_with(element: Type, op: Operation) -> Type:
    first = op.operands[0].type
    return StructType((first, with_elements(first, element)))


# Floats

_elementwise(
    """acos asin atan ceil cos cosh exp exp10 exp2 fabs floor log log10 log2 nearbyint rint round
    roundeven sin sinh sqrt tan tanh trunc""",
    {"in": FLOATS, **FASTMATH_FLAGS},
)
_elementwise(
    "atan2 copysign maximum maxnum minimum minnum pow", {**each("a b", FLOATS), **FASTMATH_FLAGS}
)
_elementwise("fma fmuladd", {**each("a b c", FLOATS), **FASTMATH_FLAGS})
_pure(
    "ldexp powi",
    {"val": FLOATS, "power": SIGNLESS_INTEGER, **FASTMATH_FLAGS},
    LIKE_A_CALL,
    gives=as_first_operand,
)
_pure("frexp", {"val": FLOATS, **FASTMATH_FLAGS}, LIKE_A_CALL, gives=partial(_paired_with, i32))
_pure("llrint lrint lround", {"val": FLOATS}, LIKE_A_CALL)
_pure("llround", {"val": LLVM_FLOAT}, LIKE_A_CALL)
_pure(
    "is.fpclass", {"in": FLOATS, "bit": I32_ATTR}, gives=lambda op: with_elements(op.type("in"), i1)
)


def result_is_a_pair(op: Operation) -> None:
    result, value = op.result.type, op.type("val")
    if not isinstance(result, StructType) or result.elements != (value, value):
        raise op.error(
            "expected result type to be an homogeneous struct with two elements matching the "
            f"operand type, but got '{result}'"
        )


_pure(
    "sincos",
    {"val": FLOATS, **FASTMATH_FLAGS},
    LIKE_A_CALL,
    gives=lambda op: StructType((op.type("val"),) * 2),
    checks=[result_is_a_pair],
)

_EXCEPTIONS = Enumeration("llvm", "exceptions", ["ignore", "maytrap", "strict"]).stored_as(i64)
_ROUNDING = Enumeration(
    "llvm",
    "rounding",
    {"towardzero": 0, "tonearest": 1, "upward": 2, "downward": 3, "tonearestaway": 4, "dynamic": 7},
).stored_as(i64)
_CONSTRAINED_CAST = "$fpExceptionBehavior attr-dict `:` type($arg_0) `to` type($res)"

_pure(
    "experimental.constrained.fpext",
    {"arg_0": LLVM_TYPE, "fpExceptionBehavior": _EXCEPTIONS},
    f"$arg_0 {_CONSTRAINED_CAST}",
)
_pure(
    " ".join(f"experimental.constrained.{cast}" for cast in ("fptrunc", "sitofp", "uitofp")),
    {"arg_0": LLVM_TYPE, "roundingmode": _ROUNDING, "fpExceptionBehavior": _EXCEPTIONS},
    f"$arg_0 $roundingmode {_CONSTRAINED_CAST}",
)

# Integers

_elementwise("bitreverse bswap ctpop", {"in": INTEGERS})
_elementwise(
    "smax smin umax umin sadd.sat uadd.sat ssub.sat usub.sat sshl.sat ushl.sat",
    each("a b", INTEGERS),
)
_elementwise("fshl fshr", each("a b c", INTEGERS))
_pure("ctlz cttz", {"in": INTEGERS, "is_zero_poison": BOOL_ATTR}, one_type=True)
_pure("abs", {"in": INTEGERS, "is_int_min_poison": BOOL_ATTR}, gives=as_first_operand)
_pure("scmp ucmp", each("a b", INTEGERS), LIKE_A_CALL, result=INTEGERS, types=[same_type("a", "b")])
_pure(
    " ".join(f"{sign}{name}.with.overflow" for sign in "su" for name in ("add", "sub", "mul")),
    each("a b", INTEGERS),
    gives=partial(_paired_with, i1),
    checks=[same_elements("a", "b")],
)

# Memory

_BULK = {"isVolatile": BOOL_ATTR, **MEMORY_METADATA, **SLOT_ATTRIBUTES}
_FIXED_LENGTH = attribute_of("arbitrary integer attribute", IntegerAttr)

_statement("memcpy memmove", {**each("dst src", POINTER), "len": SIGNLESS_INTEGER, **_BULK})
_statement("memcpy.inline", {**each("dst src", POINTER), "len": _FIXED_LENGTH, **_BULK})
_statement("memset", {"dst": POINTER, "val": I8, "len": SIGNLESS_INTEGER, **_BULK})
_statement("memset.inline", {"dst": POINTER, "val": I8, "len": _FIXED_LENGTH, **_BULK})
_statement("prefetch", {"addr": POINTER, **each("rw hint cache", I32_ATTR)})
_statement("lifetime.start lifetime.end stackrestore", {"ptr": POINTER}, _on_pointer("ptr"))
intrinsics("stacksave", {}, _ONLY_A_TYPE, gives=PointerType())
intrinsics(
    "invariant.start",
    {"size": I64_ATTR, "ptr": POINTER},
    f"$size `,` {_on_pointer('ptr')}",
    result=pointer_in(0),
)
_statement(
    "invariant.end",
    {"start": pointer_in(0), "size": I64_ATTR, "ptr": POINTER},
    f"$start `,` $size `,` {_on_pointer('ptr')}",
)
intrinsics(
    "launder.invariant.group strip.invariant.group",
    {"ptr": POINTER},
    _on_pointer("ptr"),
    result=POINTER,
    one_type=True,
)
_pure("threadlocal.address", {"global": POINTER}, gives=as_first_operand)
_pure(
    "ptrmask",
    {"ptr": POINTERS, "mask": scalar_or_vector_of(INTEGER)},
    f"$ptr `,` $mask {TYPED}",
    result=POINTERS,
    types=[same_type("ptr", "res")],
)
_statement(
    "experimental.noalias.scope.decl", {"scope": named_attribute("alias_scope")}, "$scope attr-dict"
)
_statement("vastart vaend", {"arg_list": POINTER}, _on_pointer("arg_list"))
_statement(
    "vacopy",
    each("dest_list src_list", POINTER),
    "$src_list `to` $dest_list attr-dict `:` type(operands)",
)

# Hints to the optimizer

_EXPECTED = each("val expected", SIGNLESS_INTEGER)

_pure("expect", _EXPECTED, "$val `,` $expected attr-dict `:` type($val)", one_type=True)
_pure(
    "expect.with.probability",
    {**_EXPECTED, "prob": F64_ATTR},
    "$val `,` $expected `,` $prob attr-dict `:` type($val)",
    one_type=True,
)
_statement(
    "assume",
    {"cond": I1, **BUNDLED_OPERANDS, **BUNDLE_ATTRIBUTES},
    "$cond (custom<Bundles>($op_bundle_operands, type($op_bundle_operands), $op_bundle_tags)^)? "
    "`:` type($cond) attr-dict",
    checks=[each_bundle_has_a_tag],
)
_pure("is.constant", {"val": LLVM_TYPE}, result=I1)
_pure("ssa.copy", {"operand": ANY_TYPE}, "$operand attr-dict `:` type($operand)", one_type=True)

_NOTE = {**each("annotation fileName", POINTER), "line": I32}
_NOTE_TYPES = same_type("annotation", "fileName", "attr")

intrinsics(
    "annotation",
    {"integer": SIGNLESS_INTEGER, **_NOTE},
    result=SIGNLESS_INTEGER,
    types=[same_type("res", "integer"), same_type("annotation", "fileName")],
)
intrinsics(
    "ptr.annotation",
    {"ptr": POINTER, **_NOTE, "attr": POINTER},
    result=POINTER,
    types=[same_type("res", "ptr"), _NOTE_TYPES],
)
_statement("var.annotation", {"val": POINTER, **_NOTE, "attr": POINTER}, types=[_NOTE_TYPES])

# Debugging, traps and exceptions

_VARIABLE = {
    "varInfo": named_attribute("di_local_variable"),
    "locationExpr": with_default(
        evolve(DIExpressionAttr.constraint, starts=("#",)), DIExpressionAttr()
    ),
}
_DESCRIBED = "qualified($varInfo) (qualified($locationExpr)^)? `=`"

for _name, _operand, _type in [("declare", "addr", POINTER), ("value", "value", LLVM_TYPE)]:
    _statement(
        f"dbg.{_name}",
        {_operand: _type, **_VARIABLE},
        f"{_DESCRIBED} ${_operand} `:` qualified(type(${_operand})) attr-dict",
    )
_statement("dbg.label", {"label": named_attribute("di_label")}, "$label attr-dict")
_statement("trap debugtrap", {}, "attr-dict")
_statement("ubsantrap", {"failureKind": integer_of(i8)}, "prop-dict attr-dict")
intrinsics("eh.typeid.for", {"type_info": POINTER}, f"$type_info {TYPED}", gives=i32)

# Coroutines

_COROUTINE_STEPS: list[tuple[str, Parts, Type]] = [
    ("id", {"align": I32, **each("promise coroaddr fnaddrs", POINTER)}, TOKEN),
    ("begin", {"token": LLVM_TOKEN, "mem": POINTER}, PointerType()),
    ("save", {"handle": POINTER}, TOKEN),
    ("end", {"handle": POINTER, "unwind": I1, "retvals": LLVM_TOKEN}, i1),
    ("free", {"id": LLVM_TOKEN, "handle": POINTER}, PointerType()),
    ("promise", {"handle": POINTER, "align": I32, "from": I1}, PointerType()),
]
for _name, _operands, _usual in _COROUTINE_STEPS:
    _list = " `,` ".join(f"${_operand}" for _operand in _operands)
    _type = POINTER if _name == "promise" else LLVM_TYPE
    intrinsics(f"coro.{_name}", _operands, f"{_list} {TYPED}", result=_type, gives=_usual)
intrinsics("coro.align coro.size", {}, _ONLY_A_TYPE, gives=i64)
intrinsics(
    "coro.suspend", {"save": LLVM_TOKEN, "final": I1}, f"$save `,` $final {_ONLY_A_TYPE}", gives=i8
)
_statement("coro.resume", {"handle": POINTER}, _on_pointer("handle"))
