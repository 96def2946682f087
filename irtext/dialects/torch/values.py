"""Ops that build and take apart lists, tuples and dictionaries, and others on any value."""

from __future__ import annotations

from irtext.core.declarations.constraints import variadic
from irtext.core.interfaces import Trait
from irtext.core.tree.operations import Operation
from irtext.core.values.nodes import Type
from irtext.dialects.common.attributes import STRING_ATTR
from irtext.dialects.common.rules import quote_types
from irtext.dialects.common.types import instance_of
from irtext.dialects.torch.base import INITIALIZES, dialect
from irtext.dialects.torch.subtypes import are_subtypes, is_subtype
from irtext.dialects.torch.types import (
    ANY_TENSOR,
    ANY_TORCH,
    BOOL,
    DICT_KEY,
    INT,
    INT_LIST,
    NONE,
    DictType,
    ListType,
    TupleType,
    ValueTensorType,
)

_VALUES = variadic(ANY_TORCH)
_LIST = instance_of("Any Torch list Type", ListType)


def _elements_fit_the_list(op: Operation) -> None:
    contained = op.type("result", ListType).contained
    if not all(is_subtype(type_, contained) for type_ in op.operand_types):
        message = "operand types should have the same type as the list contained type"
        raise op.error(message, named=False)


def _elements_fit_the_tuple(op: Operation) -> None:
    if not are_subtypes(op.operand_types, op.type("result", TupleType).members):
        raise op.error("failed to verify that contained types correspond to operand types")


def _entries_fit_the_dictionary(op: Operation) -> None:
    result = op.type("result", DictType)
    for noun, bound in (("key", result.key), ("value", result.value)):
        if not all(is_subtype(type_, bound) for type_ in op.types(f"{noun}s")):
            raise op.error(f"{noun}s should be of Dict {noun} type", named=False)


def check_cast(op: Operation, is_compatible: bool) -> None:
    if not is_compatible:
        raise op.error(
            f"operand type {quote_types(op.operand_types)} and "
            f"result type {quote_types(op.result_types)} are cast incompatible"
        )


def _list_of_the_elements(op: Operation) -> Type | None:
    """Tensors that differ make a list of any tensors."""
    types = set(op.operand_types)
    if len(types) > 1 and all(isinstance(each, ValueTensorType) for each in types):
        return ListType(ValueTensorType())
    return ListType(*types) if len(types) == 1 else None


dialect.op(
    "prim.ListConstruct",
    operands={"elements": _VALUES},
    results={"result": _LIST},
    traits=[Trait.PURE, INITIALIZES],
    format="$elements attr-dict `:` functional-type(operands, results)",
    implied_results=_list_of_the_elements,
    checks=[_elements_fit_the_list],
)
dialect.op(
    "prim.TupleConstruct",
    operands={"elements": _VALUES},
    results={"result": TupleType.constraint},
    traits=[Trait.PURE, INITIALIZES],
    format="$elements attr-dict `:` type($elements) `->` qualified(type($result))",
    implied_results=lambda op: TupleType(tuple(op.operand_types)),
    checks=[_elements_fit_the_tuple],
)
dialect.op(
    "prim.DictConstruct",
    operands={"keys": variadic(DICT_KEY), "values": _VALUES},
    results={"result": DictType.constraint},
    traits=[Trait.EQUAL_GROUP_SIZES, INITIALIZES],
    format="""
        `keys` `(` ($keys^ `:` type($keys))? `)` `values` `(` ($values^ `:` type($values))? `)`
        attr-dict `->` qualified(type($result))
    """,
    implied_results=lambda op: (
        DictType(op.type("keys"), op.type("values")) if op.operands else None
    ),
    checks=[_entries_fit_the_dictionary],
)
for _name, _whole in (("ListUnpack", "operand"), ("TupleUnpack", "tup")):
    dialect.op(
        f"prim.{_name}",
        operands={_whole: ANY_TORCH},
        results={"results": _VALUES},
        format=f"${_whole} attr-dict `:` type(${_whole}) `->` type($results)",
        implied_results=(lambda op: op.type("tup", TupleType).members) if _whole == "tup" else None,
    )

dialect.op(
    "derefine",
    operands={"operand": ANY_TORCH},
    results={"result": ANY_TORCH},
    traits=[Trait.PURE],
    format="$operand attr-dict `:` type($operand) `to` type($result)",
    checks=[lambda op: check_cast(op, is_subtype(op.type("operand"), op.type("result")))],
)
dialect.op(
    "prim.unchecked_cast",
    operands={"x": ANY_TORCH},
    results={"result": ANY_TORCH},
    format="$x attr-dict `:` type($x) `->` type($result)",
    checks=[lambda op: check_cast(op, is_subtype(op.type("result"), op.type("x")))],
)
dialect.op(
    "prim.Store",
    attributes={"name": STRING_ATTR},
    operands={"value": ANY_TORCH},
    format="$name `,` $value attr-dict `:` type($value)",
)
dialect.op(
    "prim.Load",
    attributes={"name": STRING_ATTR},
    results={"result": ANY_TORCH},
    format="$name attr-dict `:` type($result)",
)
dialect.op(
    "prim.Enter",
    operands={"inp": ANY_TORCH},
    results={"result": NONE},
    format="$inp attr-dict `:` type($inp)",
)
dialect.op(
    "prim.Exit",
    operands={"inp": ANY_TORCH},
    results={"result": ANY_TENSOR},
    format="$inp attr-dict `:` type($inp) `->` qualified(type($result))",
)
dialect.op(
    "promote_dtypes",
    operands={"ranks": _LIST, "dtypes": INT_LIST},
    results={"result": INT},
    format="$ranks `,` $dtypes attr-dict `:` functional-type(operands, results)",
)
dialect.op(
    "runtime.assert",
    operands={"condition": BOOL},
    attributes={"message": STRING_ATTR},
    format="$condition `,` $message attr-dict",
)
