"""Taking vectors, arrays and structs apart, and putting them together."""

from __future__ import annotations

from irtext.core.declarations.definition import Directive
from irtext.core.interfaces import Trait
from irtext.core.tree.operations import Operation
from irtext.core.values.elements import DenseArrayAttr
from irtext.core.values.nodes import Type
from irtext.core.values.types import VectorType
from irtext.diagnostics import Error
from irtext.dialects.common.attributes import DENSE_I32_ARRAY, DENSE_I64_ARRAY
from irtext.dialects.common.constants import integers_in
from irtext.dialects.common.relations import derived_type, element_type, same_type, unchecked
from irtext.dialects.common.types import SIGNLESS_INTEGER
from irtext.dialects.llvm.base import dialect
from irtext.dialects.llvm.constraints import AGGREGATE, LLVM_TYPE, LLVM_VECTOR, PRIMITIVE
from irtext.dialects.llvm.types import ArrayType, StructType, is_compatible
from irtext.syntax.reading.reader import Reader

_PURE = [Trait.PURE]
_AT_POSITION = "$vector `[` $position `:` type($position) `]` attr-dict `:` type($vector)"

dialect.op(
    "extractelement",
    operands={"vector": LLVM_VECTOR, "position": SIGNLESS_INTEGER},
    results={"res": LLVM_TYPE},
    types=[element_type("res", of="vector")],
    traits=_PURE,
    format=_AT_POSITION,
)

dialect.op(
    "insertelement",
    operands={"vector": LLVM_VECTOR, "value": PRIMITIVE, "position": SIGNLESS_INTEGER},
    results={"res": LLVM_VECTOR},
    types=[element_type("value", of="vector"), same_type("res", "vector")],
    traits=_PURE,
    format=f"$value `,` {_AT_POSITION}",
)


def _shuffled(source: VectorType, mask: DenseArrayAttr) -> Type:
    return VectorType([len(mask.items)], source.element_type, source.scalable)


def scalable_vectors_are_only_splatted(op: Operation) -> None:
    if op.type("v1", VectorType).is_scalable and any(integers_in(op, "mask")):
        raise op.error("expected a splat operation for scalable vectors")


def _has_the_usual_result(op: Operation) -> bool:
    mask = op.attribute("mask", DenseArrayAttr)
    return bool(mask.items) and op.result.type is _shuffled(op.type("v1", VectorType), mask)


dialect.op(
    "shufflevector",
    operands={"v1": LLVM_VECTOR, "v2": LLVM_VECTOR},
    results={"res": LLVM_VECTOR},
    attributes={"mask": DENSE_I32_ARRAY},
    types=[same_type("v1", "v2"), unchecked(derived_type("res", "v1", "mask", by=_shuffled))],
    traits=_PURE,
    format="$v1 `,` $v2 $mask attr-dict `:` type($v1) ` `",
    fits_custom_form=_has_the_usual_result,
    checks=[scalable_vectors_are_only_splatted],
)


def _member_at(container: Type, position: DenseArrayAttr) -> Type:
    if not is_compatible(container):
        raise Error(f"expected LLVM IR Dialect type, got '{container}'")
    for index in position.items:
        if not isinstance(container, ArrayType | StructType):
            raise Error(f"expected LLVM IR structure/array type, got: '{container}'")
        count = container.size
        if not 0 <= index < count:
            raise Error(f"position out of bounds: {index}", hint=f"{container} has {count} members")
        container = container.member(index)
    return container


def _infer_member(reader: Reader, container: Type, position: DenseArrayAttr) -> Type:
    try:
        return _member_at(container, position)
    except Error as error:
        raise error.placed(reader.source, reader.pos) from None


# As in mlir-opt, the type that is inferred leaves a space, and its faults are where it would end.
dialect.directives["Member"] = Directive(_infer_member, lambda *_: "")


def _in_container(member: str) -> str:
    return (
        "$container `` $position attr-dict `:` type($container) "
        f"custom<Member>(type(${member}), ref(type($container)), ref($position))"
    )


dialect.op(
    "extractvalue",
    operands={"container": AGGREGATE},
    results={"res": LLVM_TYPE},
    attributes={"position": DENSE_I64_ARRAY},
    types=[derived_type("res", "container", "position", by=_member_at)],
    traits=_PURE,
    format=_in_container("res"),
)

dialect.op(
    "insertvalue",
    operands={"container": AGGREGATE, "value": PRIMITIVE},
    results={"res": AGGREGATE},
    attributes={"position": DENSE_I64_ARRAY},
    types=[
        same_type("container", "res"),
        derived_type("value", "container", "position", by=_member_at),
    ],
    traits=_PURE,
    format=f"$value `,` {_in_container('value')}",
)
