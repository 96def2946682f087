"""Arithmetic, comparisons and casts, on scalars and vectors."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from attrs import evolve

from irtext.core.declarations.constraints import AttributeConstraint, TypeConstraint
from irtext.core.declarations.definition import Check
from irtext.core.interfaces import Trait
from irtext.core.tree.operations import Operation
from irtext.core.values.nodes import Type
from irtext.core.values.spelling import quoted
from irtext.core.values.types import IntegerType, VectorType, element_type_of, i1, i64
from irtext.dialects.common.attributes import FLAG
from irtext.dialects.common.enums import Enumeration
from irtext.dialects.common.relations import derived_type, same_type
from irtext.dialects.common.types import I1
from irtext.dialects.llvm.attributes import DEREFERENCEABLE
from irtext.dialects.llvm.base import dialect
from irtext.dialects.llvm.constraints import (
    AGGREGATE,
    FLOATS,
    INTEGERS,
    LLVM_TYPE,
    POINTERS,
    scalar_or_vector_of,
)
from irtext.dialects.llvm.enums import FASTMATH_FLAGS
from irtext.dialects.llvm.flags import OVERFLOW_FLAGS
from irtext.dialects.llvm.memory import only_a_pointer_is_dereferenceable
from irtext.dialects.llvm.types import PointerType

_PURE = [Trait.PURE]
_BOOLEANS = scalar_or_vector_of(I1)


class _Flags(NamedTuple):
    """An op's attributes, with what its format has before and after the operands."""

    attributes: Mapping[str, AttributeConstraint] = {}
    before: str = ""
    after: str = ""


def _keyword(word: str, name: str) -> _Flags:
    return _Flags({name: FLAG}, before=f"(`{word}` ${name}^)?")


_PLAIN = _Flags()
_FAST = _Flags(FASTMATH_FLAGS)
_OVERFLOW = _Flags({"overflowFlags": OVERFLOW_FLAGS}, after="($overflowFlags^)?")
_NOT_NEGATIVE = _keyword("nneg", "nonNeg")

for _names, _type, _flags in [
    ("add sub mul shl", INTEGERS, _OVERFLOW),
    ("sdiv udiv ashr lshr", INTEGERS, _keyword("exact", "isExact")),
    ("or", INTEGERS, _keyword("disjoint", "isDisjoint")),
    ("and xor srem urem", INTEGERS, _PLAIN),
    ("fadd fsub fmul fdiv frem", FLOATS, _FAST),
]:
    for _name in _names.split():
        dialect.op(
            _name,
            operands={"lhs": _type, "rhs": _type},
            results={"res": _type},
            attributes=_flags.attributes,
            types=[same_type("lhs", "rhs", "res")],
            traits=_PURE,
            format=f"{_flags.before} $lhs `,` $rhs {_flags.after} attr-dict `:` type($res)",
        )

for _name, _operand, _type, _flags in [
    ("fneg", "operand", FLOATS, _FAST),
    ("freeze", "val", LLVM_TYPE, _PLAIN),
]:
    dialect.op(
        _name,
        operands={_operand: _type},
        results={"res": _type},
        attributes=_flags.attributes,
        types=[same_type(_operand, "res")],
        traits=_PURE,
        format=f"${_operand} attr-dict `:` type($res)",
    )

dialect.op(
    "select",
    operands={"condition": _BOOLEANS, "trueValue": LLVM_TYPE, "falseValue": LLVM_TYPE},
    results={"res": LLVM_TYPE},
    attributes=FASTMATH_FLAGS,
    types=[same_type("trueValue", "falseValue", "res")],
    traits=_PURE,
    format="$condition `,` $trueValue `,` $falseValue attr-dict "
    "`:` type($condition) `,` type($res)",
)


def _predicate(cases: str) -> AttributeConstraint:
    """It is always written in quotes."""
    predicates = Enumeration("llvm", "predicate", cases.split())
    stored = predicates.stored_as(i64)
    return evolve(
        stored,
        read=lambda reader: stored.read(reader) if stored.read and reader.at('"') else None,
        spell=lambda value, _: quoted(predicates.cases[value.value]),
    )


def _booleans_like(type_: Type) -> Type:
    return type_.with_element_type(i1) if isinstance(type_, VectorType) else i1


for _name, _type, _cases, _flags in [
    ("icmp", INTEGERS | POINTERS, "eq ne slt sle sgt sge ult ule ugt uge", _PLAIN),
    ("fcmp", FLOATS, "_false oeq ogt oge olt ole one ord ueq ugt uge ult ule une uno _true", _FAST),
]:
    dialect.op(
        _name,
        operands={"lhs": _type, "rhs": _type},
        results={"res": _BOOLEANS},
        attributes={"predicate": _predicate(_cases), **_flags.attributes},
        types=[same_type("lhs", "rhs"), derived_type("res", "lhs", by=_booleans_like)],
        traits=_PURE,
        format="$predicate $lhs `,` $rhs attr-dict `:` type($lhs)",
    )


def extension_widens(op: Operation) -> None:
    source, result = op.type("arg"), op.type("res")
    if isinstance(source, VectorType):
        if not isinstance(result, VectorType):
            raise op.error("input type is a vector but output type is an integer", named=False)
        if _booleans_like(source) is not _booleans_like(result):
            raise op.error("input and output vectors are of incompatible shape", named=False)
    elif isinstance(result, VectorType):
        raise op.error("input type is an integer but output type is a vector", named=False)
    narrow, wide = element_type_of(source), element_type_of(result)
    assert isinstance(narrow, IntegerType) and isinstance(wide, IntegerType)
    if wide.width <= narrow.width:
        raise op.error(
            "integer width of the output type is smaller or equal to the integer width of the "
            "input type",
            named=False,
        )


def pointers_stay_as_they_are(op: Operation) -> None:
    source, result = op.type("arg"), op.type("res")
    before, after = element_type_of(source), element_type_of(result)
    if isinstance(before, PointerType) != isinstance(after, PointerType):
        raise op.error("can only cast pointers from and to pointers")
    if not isinstance(before, PointerType):
        return
    if source is before and result is not after:
        raise op.error("cannot cast pointer to vector of pointers")
    if source is not before and result is after:
        raise op.error("cannot cast vector of pointers to pointer")
    if before is not after:
        raise op.error(
            "cannot cast pointers of different address spaces, use 'llvm.addrspacecast' instead"
        )


def _casts(
    names: str,
    source: TypeConstraint,
    result: TypeConstraint,
    flags: _Flags = _PLAIN,
    checks: Sequence[Check] = (),
) -> None:
    for name in names.split():
        dialect.op(
            name,
            operands={"arg": source},
            results={"res": result},
            attributes=flags.attributes,
            traits=_PURE,
            format=f"{flags.before} $arg {flags.after} attr-dict `:` type($arg) `to` type($res)",
            checks=checks,
        )


_NO_AGGREGATE = TypeConstraint(
    "LLVM-compatible non-aggregate type",
    lambda found: LLVM_TYPE.allows(found) and not AGGREGATE.allows(found),
)
_TO_OBJECT = _Flags(DEREFERENCEABLE, after="(`dereferenceable` `` $dereferenceable^)?")

_casts("bitcast", _NO_AGGREGATE, _NO_AGGREGATE, checks=[pointers_stay_as_they_are])
_casts("addrspacecast", POINTERS, POINTERS)
_casts("inttoptr", INTEGERS, POINTERS, _TO_OBJECT, [only_a_pointer_is_dereferenceable])
_casts("ptrtoint", POINTERS, INTEGERS)
_casts("sext", INTEGERS, INTEGERS, checks=[extension_widens])
_casts("zext", INTEGERS, INTEGERS, _NOT_NEGATIVE, [extension_widens])
_casts("trunc", INTEGERS, INTEGERS, _OVERFLOW)
_casts("sitofp", INTEGERS, FLOATS)
_casts("uitofp", INTEGERS, FLOATS, _NOT_NEGATIVE)
_casts("fptosi fptoui", FLOATS, INTEGERS)
_casts("fpext fptrunc", FLOATS, FLOATS)
