"""Constants, and the rules by which a value suits a type."""

from __future__ import annotations

from irtext.core.interfaces import Trait
from irtext.core.tree.operations import Operation
from irtext.core.values.attributes import (
    ArrayAttr,
    FloatAttr,
    IntegerAttr,
    OwnFloatAttr,
    StringAttr,
)
from irtext.core.values.elements import DenseElementsAttr, ElementsAttr, SparseElementsAttr
from irtext.core.values.nodes import Attribute, Type
from irtext.core.values.types import (
    FloatType,
    IndexType,
    IntegerType,
    RankedType,
    VectorType,
    i8,
    i64,
    index,
    may_be_float,
    width_of,
)
from irtext.dialects.common.attributes import ANY_ATTRIBUTE
from irtext.dialects.llvm.base import dialect
from irtext.dialects.llvm.constraints import LLVM_TOKEN, LLVM_TYPE
from irtext.dialects.llvm.records import is_one_of
from irtext.dialects.llvm.types import ArrayType, StructType, TargetType

_CONSTANT = [Trait.CONSTANT, Trait.PURE]
_ONLY_A_TYPE = "attr-dict `:` type($res)"


def type_of_string(text: StringAttr) -> ArrayType:
    return ArrayType(len(text.value.encode("utf-8", "surrogateescape")), i8)


def is_zero(value: Attribute) -> bool:
    if isinstance(value, ArrayAttr):
        return all(map(is_zero, value))
    if isinstance(value, SparseElementsAttr):
        return is_zero(value.values)
    if isinstance(value, DenseElementsAttr):
        return not any(value.stored_values)
    return isinstance(value, IntegerAttr | FloatAttr) and value.value == 0


def value_suits_the_type(op: Operation) -> None:
    value, type_ = op.attributes["value"], op.result.type
    if isinstance(value, StringAttr):
        if type_ is not (wanted := type_of_string(value)):
            raise op.error(
                f"expected array type of {wanted.size} i8 elements for the string constant"
            )
    elif isinstance(type_, StructType):
        _check_struct(op, value, type_)
    elif isinstance(type_, TargetType):
        raise op.error("does not support target extension type.")
    elif isinstance(value, IntegerAttr):
        if not isinstance(type_, IntegerType):
            raise op.error("expected integer type")
    elif isinstance(value, FloatAttr | OwnFloatAttr):
        _check_float(op, value.type, type_)
    elif isinstance(value, ElementsAttr):
        _check_elements(op, value, type_)
    elif not isinstance(value, ArrayAttr):
        raise op.error("only supports integer, float, string or elements attributes")
    elif isinstance(type_, ArrayType):
        _check_array_of_structs(op, value, type_, 0)
    else:
        raise op.error("expected array or struct type for array attribute")


def _check_struct(op: Operation, value: Attribute, struct: StructType) -> None:
    if not isinstance(value, ArrayAttr):
        raise op.error("expected array attribute for struct type")
    if len(value.items) != struct.size:
        raise op.error(f"expected array attribute of size {struct.size}")
    for position, (item, type_) in enumerate(zip(value, struct.elements, strict=True)):
        if not isinstance(type_, IntegerType | IndexType | FloatType):
            raise op.error(
                "expected struct element types to be floating point type or integer type"
            )
        if not isinstance(item, IntegerAttr | FloatAttr):
            raise op.error("expected element of array attribute to be floating point or integer")
        if item.type is not type_:
            raise op.error(f"struct element at index {position} is of wrong type")


def _check_float(op: Operation, given: Type, type_: Type) -> None:
    """A float that LLVM lacks is held as an integer of its width."""
    if may_be_float(type_) and type_ is not given:
        raise op.error("attribute and type have different float semantics")
    if isinstance(type_, IntegerType) and width_of(given) not in (None, type_.width):
        raise op.error(f"expected integer type of width {width_of(given)}")


def _check_elements(op: Operation, value: ElementsAttr, type_: Type) -> None:
    count, element = 1, type_
    while isinstance(element, ArrayType):
        count, element = count * element.size, element.element_type
    if isinstance(element, VectorType):
        if element.is_scalable:
            if not isinstance(value, DenseElementsAttr) or not value.is_splat:
                raise op.error("scalable vector type requires a splat attribute")
            return
        count, element = count * (element.element_count or 0), element.element_type
    if element is type_:
        raise op.error("expected vector or array type")
    given = value.type.element_count if isinstance(value.type, RankedType) else None
    if given != count:
        raise op.error(
            f"type and attribute have a different number of elements: {count} vs. {given}"
        )
    scalar = value.type.element_type
    if isinstance(scalar, FloatType):
        _check_float(op, scalar, element)
    elif isinstance(scalar, IntegerType) and not isinstance(element, IntegerType):
        raise op.error("expected integer element type for integer elements attribute")


def _check_array_of_structs(op: Operation, value: ArrayAttr, array: ArrayType, depth: int) -> None:
    if len(value.items) != array.size:
        raise op.error(
            f"array attribute size does not match array type size in dimension {depth}: "
            f"{len(value.items)} vs. {array.size}"
        )
    element = array.element_type
    if not isinstance(element, ArrayType | StructType):
        raise op.error("for array with an array attribute must have a struct element type")
    noun = f"sub-array in dimension {depth}" if isinstance(element, ArrayType) else "struct element"
    for position, item in enumerate(value):
        if is_one_of(item, "zero", "undef"):
            continue
        if not isinstance(item, ArrayAttr):
            raise op.error(
                f"nested attribute for {noun} at index {position} must be a zero, or undef, "
                "or array attribute"
            )
        if isinstance(element, ArrayType):
            _check_array_of_structs(op, item, element, depth + 1)
        elif len(item.items) != element.size:
            raise op.error(
                f"nested array attribute size for {noun} at index {position} must match struct "
                f"size: {len(item.items)} vs. {element.size}"
            )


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


dialect.op(
    "mlir.constant",
    results={"res": LLVM_TYPE},
    attributes={"value": ANY_ATTRIBUTE},
    traits=_CONSTANT,
    format=f"`(` $value `)` {_ONLY_A_TYPE}",
    implied_results=lambda op: _lowered(getattr(op.attributes["value"], "type", None)),
    checks=[value_suits_the_type],
)


def type_has_a_zero(op: Operation) -> None:
    if isinstance(op.result.type, TargetType) and not op.result.type.is_spirv:
        raise op.error("target extension type does not support zero-initializer")


for _name, _checks in [("undef", []), ("poison", []), ("zero", [type_has_a_zero])]:
    dialect.op(
        f"mlir.{_name}",
        results={"res": LLVM_TYPE},
        traits=_CONSTANT,
        format=_ONLY_A_TYPE,
        checks=_checks,
    )

dialect.op("mlir.none", results={"res": LLVM_TOKEN}, traits=[Trait.PURE], format=_ONLY_A_TYPE)
