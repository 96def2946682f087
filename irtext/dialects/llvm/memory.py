"""Stack slots, addresses, loads, stores and atomics."""

from __future__ import annotations

from collections.abc import Sequence

from irtext.core.declarations.constraints import TypeConstraint, optional, variadic, with_default
from irtext.core.declarations.definition import Check, Directive
from irtext.core.interfaces import Trait
from irtext.core.tree.operations import Operation, Value
from irtext.core.values.attributes import IntegerAttr, TypeAttr
from irtext.core.values.elements import DenseArrayAttr
from irtext.core.values.nodes import Type
from irtext.core.values.types import (
    IntegerType,
    RankedType,
    VectorType,
    element_type_of,
    i1,
    i32,
    i64,
)
from irtext.dialects.common.attributes import (
    DENSE_I32_ARRAY,
    FLAG,
    I64_ATTR,
    STRING_ATTR,
    type_attribute,
)
from irtext.dialects.common.constants import integers_in
from irtext.dialects.common.enums import Enumeration
from irtext.dialects.common.formulas import always, with_elements
from irtext.dialects.common.relations import derived_type, same_type
from irtext.dialects.common.types import SIGNLESS_INTEGER
from irtext.dialects.llvm.attributes import DEREFERENCEABLE, MEMORY_METADATA
from irtext.dialects.llvm.base import dialect
from irtext.dialects.llvm.constraints import (
    INTEGERS,
    LLVM_FLOAT,
    LLVM_TYPE,
    POINTER,
    POINTERS,
    SIZED,
    STRUCT,
    is_vector,
)
from irtext.dialects.llvm.enums import FIRST_CASE, NO_WRAP, ORDERING
from irtext.dialects.llvm.flags import NO_WRAP_FLAGS
from irtext.dialects.llvm.types import ArrayType, PointerType, StructType, TargetType, is_float
from irtext.syntax.formats.parameters import integer
from irtext.syntax.printing.printer import Printer
from irtext.syntax.reading.reader import Reader
from irtext.syntax.reading.scopes import Use

_ELEMENT_TYPE = type_attribute("any type attribute")
_ALIGNMENT = {"alignment": optional(I64_ATTR)}
_SCOPE = {"syncscope": optional(STRING_ATTR)}
_ORDERING = ORDERING.stored_as(i64)
_VOLATILE = "(`volatile` $volatile_^)?"
_IN_SCOPE = "(`syncscope` `(` $syncscope^ `)`)?"
_IF_ATOMIC = f"(`atomic` {_IN_SCOPE} $ordering^)?"
_INVARIANT_GROUP = "(`invariant_group` $invariantGroup^)?"


def _drop_zero_alignment(op: Operation) -> None:
    if op.attributes.get("alignment") is FIRST_CASE:
        del op.attributes["alignment"]


def element_fits_on_the_stack(op: Operation) -> None:
    element = op.attribute("elem_type", TypeAttr).value
    if isinstance(element, TargetType) and not element.fits_in_memory:
        raise op.error("this target extension type cannot be used in alloca")


dialect.op(
    "alloca",
    operands={"arraySize": SIGNLESS_INTEGER},
    results={"res": POINTER},
    attributes={
        "alignment": optional(with_default(I64_ATTR, FIRST_CASE)),
        "elem_type": _ELEMENT_TYPE,
        "inalloca": FLAG,
    },
    format="(`inalloca` $inalloca^)? $arraySize `x` $elem_type attr-dict "
    "`:` functional-type($arraySize, $res)",
    complete=_drop_zero_alignment,
    implied_results=always(PointerType()),
    checks=[element_fits_on_the_stack],
)

_DYNAMIC = -(2**31)
_I32 = integer(32)


def _read_indices(reader: Reader) -> tuple[list[Use], DenseArrayAttr]:
    uses: list[Use] = []

    def read_index() -> int:
        number = _I32.read(reader)
        if number is None:
            uses.append(reader.use())
        return _DYNAMIC if number is None else int(_I32.convert(number))

    return uses, DenseArrayAttr(i32, reader.separated(read_index))


def _print_indices(printer: Printer, values: Sequence[Value], indices: DenseArrayAttr) -> str:
    names = map(printer.value, values)
    return ", ".join([next(names) if each == _DYNAMIC else str(each) for each in indices.items])


dialect.directives["Indices"] = Directive(_read_indices, _print_indices)


def indices_lead_into_the_element(op: Operation) -> None:
    """The first index steps over whole elements, and each further one picks a member."""
    indices = integers_in(op, "rawConstantIndices")
    if list(indices).count(_DYNAMIC) != len(op.operands) - 1:
        raise op.error("expected as many dynamic indices as specified in 'rawConstantIndices'")
    if op.attribute("noWrapFlags", IntegerAttr).value == NO_WRAP.number_of("inbounds_flag"):
        raise op.error("'inbounds_flag' cannot be used directly.", hint="write 'inbounds'")
    type_ = op.attribute("elem_type", TypeAttr).value
    for position, index in enumerate(indices[1:], 1):
        if isinstance(type_, ArrayType | VectorType):
            type_ = type_.element_type
        elif not isinstance(type_, StructType):
            raise op.error(f"type '{type_}' cannot be indexed (index #{position})")
        elif index == _DYNAMIC:
            raise op.error(f"expected index {position} indexing a struct to be constant")
        elif not 0 <= index < type_.size:
            raise op.error(f"index {position} indexing a struct is out of bounds")
        else:
            type_ = type_.member(index)


def _element_address(op: Operation) -> Type:
    """A vector among the operands makes it a vector of pointers."""
    vector = next((each for each in op.operand_types if isinstance(each, RankedType)), None)
    return with_elements(vector, element_type_of(op.type("base")))


dialect.op(
    "getelementptr",
    operands={"base": POINTERS, "dynamicIndices": variadic(INTEGERS)},
    results={"res": POINTERS},
    attributes={
        "rawConstantIndices": DENSE_I32_ARRAY,
        "elem_type": _ELEMENT_TYPE,
        "noWrapFlags": NO_WRAP_FLAGS,
    },
    traits=[Trait.PURE],
    format="($noWrapFlags^)? $base `[` custom<Indices>($dynamicIndices, $rawConstantIndices) `]` "
    "attr-dict `:` functional-type(operands, results) `,` $elem_type",
    fits_custom_form=lambda op: bool(integers_in(op, "rawConstantIndices")),
    implied_results=_element_address,
    implied_attributes=lambda op: {"rawConstantIndices": [_DYNAMIC] * len(op.operands[1:])},
    checks=[indices_lead_into_the_element],
)


def _ordering(op: Operation, name: str = "ordering") -> str:
    return ORDERING.from_number(op.attribute(name, IntegerAttr).value).value


def _can_be_atomic(type_: Type) -> bool:
    if not isinstance(type_, IntegerType) and not is_float(type_):
        return isinstance(type_, PointerType)
    width: int = getattr(type_, "width", 128)
    return width >= 8 and width.bit_count() == 1


def _atomic_access(value: str, *unsupported: str) -> Check:
    def check(op: Operation) -> None:
        ordering = _ordering(op)
        if ordering == "not_atomic":
            if "syncscope" in op.attributes:
                raise op.error("expected syncscope to be null for non-atomic access")
        elif not _can_be_atomic(op.type(value)):
            raise op.error(f"unsupported type '{op.type(value)}' for atomic access")
        elif ordering in unsupported:
            raise op.error(f"unsupported ordering '{ordering}'")
        elif "alignment" not in op.attributes:
            raise op.error("expected alignment for atomic access")

    return check


def only_a_pointer_is_dereferenceable(op: Operation) -> None:
    if "dereferenceable" in op.attributes and not isinstance(op.result.type, PointerType):
        raise op.error("expected op to return a single LLVM pointer type")


_ACCESS = {
    **_ALIGNMENT,
    **dict.fromkeys(["volatile_", "nontemporal", "invariantGroup"], FLAG),
    "ordering": with_default(_ORDERING, FIRST_CASE),
    **_SCOPE,
    **MEMORY_METADATA,
}

dialect.op(
    "load",
    operands={"addr": POINTER},
    results={"res": SIZED},
    attributes={**_ACCESS, "invariant": FLAG, **DEREFERENCEABLE},
    format=f"{_VOLATILE} $addr {_IF_ATOMIC} (`invariant` $invariant^)? {_INVARIANT_GROUP} "
    "(`dereferenceable` `` $dereferenceable^)? "
    "attr-dict `:` qualified(type($addr)) `->` type($res)",
    checks=[only_a_pointer_is_dereferenceable, _atomic_access("res", "release", "acq_rel")],
)

dialect.op(
    "store",
    operands={"value": SIZED, "addr": POINTER},
    attributes=_ACCESS,
    format=f"{_VOLATILE} $value `,` $addr {_IF_ATOMIC} {_INVARIANT_GROUP} "
    "attr-dict `:` type($value) `,` qualified(type($addr))",
    checks=[_atomic_access("value", "acquire", "acq_rel")],
)

_UPDATE = Enumeration(
    "llvm",
    "bin_op",
    [
        "xchg",
        "add",
        "sub",
        "_and",
        "nand",
        "_or",
        "_xor",
        "max",
        "min",
        "umax",
        "umin",
        "fadd",
        "fsub",
        "fmax",
        "fmin",
        "uinc_wrap",
        "udec_wrap",
        "usub_cond",
        "usub_sat",
        "fmaximum",
        "fminimum",
    ],
)
_WEAKER_THAN_MONOTONIC = ("not_atomic", "unordered")
_UPDATED = (
    LLVM_FLOAT
    | POINTER
    | SIGNLESS_INTEGER
    | TypeConstraint(
        "LLVM dialect-compatible fixed-length vector type",
        lambda found: is_vector(found) and not found.is_scalable,
    )
)


def update_suits_the_value(op: Operation) -> None:
    update, type_ = _UPDATE.cases[op.attribute("bin_op", IntegerAttr).value], op.type("val")
    if update.startswith("f"):
        if not is_float(element_type_of(type_)):
            where = " for vector element" if is_vector(type_) else ""
            raise op.error(f"expected LLVM IR floating point type{where}")
    elif update == "xchg":
        if not _can_be_atomic(type_):
            raise op.error("unexpected LLVM IR type for 'xchg' bin_op")
    elif not isinstance(type_, IntegerType) or type_.width not in (8, 16, 32, 64):
        raise op.error("expected LLVM IR integer type")
    if _ordering(op) in _WEAKER_THAN_MONOTONIC:
        raise op.error("expected at least 'monotonic' ordering")


_ATOMIC = {**_SCOPE, **_ALIGNMENT, "volatile_": FLAG, **MEMORY_METADATA}
_POINTER_AND_VALUE = "attr-dict `:` qualified(type($ptr)) `,` type($val)"

dialect.op(
    "atomicrmw",
    operands={"ptr": POINTER, "val": _UPDATED},
    results={"res": _UPDATED},
    attributes={"bin_op": _UPDATE.stored_as(i64), "ordering": _ORDERING, **_ATOMIC},
    types=[same_type("val", "res")],
    format=f"{_VOLATILE} $bin_op $ptr `,` $val {_IN_SCOPE} $ordering {_POINTER_AND_VALUE}",
    checks=[update_suits_the_value],
)


def exchange_is_atomic(op: Operation) -> None:
    if not _can_be_atomic(op.type("val")):
        raise op.error("unexpected LLVM IR type")
    success, failure = _ordering(op, "success_ordering"), _ordering(op, "failure_ordering")
    if success in _WEAKER_THAN_MONOTONIC or failure in _WEAKER_THAN_MONOTONIC:
        raise op.error("ordering must be at least 'monotonic'")
    if failure in ("release", "acq_rel"):
        raise op.error("failure ordering cannot be 'release' or 'acq_rel'")


dialect.op(
    "cmpxchg",
    operands={"ptr": POINTER, **dict.fromkeys(["cmp", "val"], SIGNLESS_INTEGER | POINTER)},
    results={"res": STRUCT},
    attributes={
        "success_ordering": _ORDERING,
        "failure_ordering": _ORDERING,
        "weak": FLAG,
        **_ATOMIC,
    },
    types=[same_type("val", "cmp"), derived_type("res", "val", by=lambda t: StructType((t, i1)))],
    format=f"(`weak` $weak^)? {_VOLATILE} $ptr `,` $cmp `,` $val {_IN_SCOPE} "
    f"$success_ordering $failure_ordering {_POINTER_AND_VALUE}",
    checks=[exchange_is_atomic],
)


def fence_orders_something(op: Operation) -> None:
    if _ordering(op) in (*_WEAKER_THAN_MONOTONIC, "monotonic"):
        raise op.error("can be given only acquire, release, acq_rel, and seq_cst orderings")


dialect.op(
    "fence",
    attributes={"ordering": _ORDERING, **_SCOPE},
    format=f"{_IN_SCOPE} $ordering attr-dict",
    checks=[fence_orders_something],
)

dialect.op(
    "va_arg",
    operands={"arg": POINTER},
    results={"res": LLVM_TYPE},
    format="$arg attr-dict `:` functional-type($arg, $res)",
)
