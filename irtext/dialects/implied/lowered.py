"""The llvm dialect. Where LLVM overloads an intrinsic on its result, the usual type is given."""

from __future__ import annotations

from collections.abc import Iterable

from irtext.building.implied import Results
from irtext.core.tree.operations import Operation
from irtext.core.values.attributes import TypeAttr
from irtext.core.values.nodes import Type
from irtext.core.values.types import (
    FloatType,
    IntegerType,
    RankedType,
    VectorType,
    element_type_of,
    i1,
    i8,
    i32,
    i64,
    index,
)
from irtext.dialects.implied.base import (
    Arguments,
    Rule,
    always,
    as_first_operand,
    constants_of,
    element_of_first_operand,
    number,
    reshaped,
    same_as,
    symbol_in,
    with_elements,
)
from irtext.dialects.llvm.types import (
    TOKEN,
    VOID,
    ArrayType,
    LLVMFunctionType,
    PointerType,
    StructType,
)


def struct(members: Iterable[Type]) -> Type:
    return StructType(tuple(members))


def _signature(function: Operation | None) -> LLVMFunctionType | None:
    held = function.attributes.get("function_type") if function else None
    found = held.value if isinstance(held, TypeAttr) else None
    return found if isinstance(found, LLVMFunctionType) else None


def _returned(op: Operation) -> Results:
    signature = _signature(symbol_in(op, "callee"))
    return signature.result if signature and signature.result is not VOID else None


def _lowered(type_: Type | None) -> Type | None:
    """LLVM has arrays for tensors and for the rows of a vector, and integers for the rest."""
    if isinstance(type_, RankedType):
        rows = len(type_.shape) - isinstance(type_, VectorType)
        inner = _lowered(type_.element_type)
        assert inner
        if isinstance(type_, VectorType):
            inner = VectorType(type_.shape[-1:] or [1], inner, type_.scalable[-1:] or [False])
        for size in reversed(type_.shape[: max(rows, 0)]):
            inner = ArrayType(size or 0, inner)
        return inner
    if isinstance(type_, FloatType) and type_.width <= 8:
        return IntegerType(type_.width)
    return i64 if type_ is index else type_


def _address(op: Operation) -> Type:
    symbol = symbol_in(op, "global_name")
    has_space = symbol and "addr_space" in symbol.attributes
    return PointerType(number(symbol, "addr_space") if symbol and has_space else 0)


def _element_address(op: Operation) -> Type:
    """A vector among the operands makes it a vector of pointers."""
    vector = next((each for each in op.operand_types if isinstance(each, RankedType)), None)
    return with_elements(vector, element_type_of(op.type("base")))


def _with_flag(op: Operation) -> Type:
    return struct([as_first_operand(op), with_elements(as_first_operand(op), i1)])


def _halves(op: Operation) -> Type:
    vector = op.type("vec", VectorType)
    return struct([reshaped(vector, [vector.shape[0] // 2])] * 2)


def _product(op: Operation) -> Type:
    return reshaped(op.type("lhs"), [number(op, "lhs_rows") * number(op, "rhs_columns")])


def _intrinsics(names: str) -> str:
    return " ".join(f"llvm.intr.{name}" for name in names.split())


RESULTS: dict[str, Rule] = {
    "llvm.call llvm.invoke": _returned,
    "llvm.mlir.constant": lambda op: _lowered(getattr(op.attributes["value"], "type", None)),
    "llvm.mlir.addressof": _address,
    "llvm.getelementptr": _element_address,
    "llvm.alloca llvm.dso_local_equivalent llvm.blockaddress": always(PointerType()),
    _intrinsics("stacksave coro.begin coro.free coro.promise"): always(PointerType()),
    _intrinsics("coro.id coro.save"): always(TOKEN),
    _intrinsics("coro.end"): always(i1),
    _intrinsics("coro.suspend"): always(i8),
    _intrinsics("eh.typeid.for"): always(i32),
    _intrinsics("coro.align coro.size vscale"): always(i64),
    _intrinsics("*.with.overflow"): _with_flag,
    _intrinsics("is.fpclass"): lambda op: with_elements(op.type("in"), i1),
    _intrinsics("sincos"): lambda op: struct(op.operand_types * 2),
    _intrinsics("frexp"): lambda op: struct([op.type("val"), with_elements(op.type("val"), i32)]),
    _intrinsics("vector.reduce.* vp.reduce.*"): element_of_first_operand,
    _intrinsics("vector.interleave2"): lambda op: reshaped(
        op.type("vec1"), [op.type("vec1", VectorType).shape[0] * 2]
    ),
    _intrinsics("vector.deinterleave2"): _halves,
    _intrinsics("masked.load masked.gather"): lambda op: op.types("pass_thru") or None,
    _intrinsics("masked.expandload"): same_as("passthru"),
    _intrinsics("matrix.multiply"): _product,
    _intrinsics("vp.select vp.merge"): same_as("true_val"),
    _intrinsics(
        "ldexp powi abs threadlocal.address matrix.transpose vp.add vp.sub vp.mul vp.?div vp.?rem "
        "vp.?shr vp.shl vp.and vp.or vp.xor vp.?max vp.?min vp.fadd vp.fsub vp.fmul vp.fneg "
        "vp.fma vp.fmuladd"
    ): as_first_operand,
}

ATTRIBUTES = {
    "llvm.getelementptr": lambda op: {"rawConstantIndices": [-(2**31)] * len(op.operands[1:])},
}

CONSTANT = {"*": constants_of("llvm.mlir.constant", "value")}

ARGUMENTS: dict[str, Arguments] = {
    "llvm.func": lambda op, _: getattr(_signature(op), "inputs", ()),
}

_BUNDLES = '[["TAG"(%a, ... : TYPES), ...]] [{...}]'

SYNOPSIS = {
    "llvm.func": "[LINKAGE] [VISIBILITY] [CONVENTION] @sym_name(%a: TYPE, ...) [-> TYPE] "
    "[attributes {...}] [{...}]",
    "llvm.call": f"[CONVENTION] @callee|%pointer(%a, ...) [vararg(TYPE)] {_BUNDLES} "
    ": [POINTER,] (TYPES) -> TYPE",
    "llvm.invoke": "[CONVENTION] @callee|%pointer(%a, ...) to ^normalDest unwind ^unwindDest "
    f"[vararg(TYPE)] {_BUNDLES} : [POINTER,] (TYPES) -> TYPE",
    "llvm.call_intrinsic": f'"NAME"(%args, ...) {_BUNDLES} : (TYPES) -> TYPE',
    "llvm.landingpad": "[cleanup] (catch|filter %clause : TYPE) ... : TYPE",
    "llvm.mlir.global": "[LINKAGE] [VISIBILITY] [thread_local] [constant] @sym_name([VALUE]) "
    "[comdat(@symbol)] [{...}] [: TYPE] [{...}]",
    "llvm.mlir.alias": "[LINKAGE] [VISIBILITY] [thread_local] @sym_name [{...}] : TYPE {...}",
}
