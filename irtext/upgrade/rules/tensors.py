"""Rules for `tensor`, `memref` and `bufferization`."""

from __future__ import annotations

import re
from math import prod

from irtext.core.values.memref import MemRefType
from irtext.core.values.nodes import Type
from irtext.core.values.types import RankedType, ShapedType, TensorType, UnrankedTensorType
from irtext.diagnostics import Error
from irtext.dialects.common.index_lists import DYNAMIC
from irtext.syntax.edits import Edit
from irtext.upgrade.old_syntax.cursor import Edits, Form, RuleCursor, in_generic_form, rule
from irtext.upgrade.old_syntax.fragments import Fragment, Unfamiliar, only


@rule(Form.EITHER)
def empty(cursor: RuleCursor) -> Edits:
    """`[4, %n] : T` becomes `(%n) : T`."""
    if cursor.op.is_generic:
        if "static_sizes" not in cursor.attributes():
            raise Error("only its custom form can be rewritten")
        yield cursor.without_entries(cursor.dictionaries()[-1], "static_sizes")
        return
    sizes = cursor.bracketed("[]")
    cursor.skip_past(":")
    shape = cursor.value(cursor.type(), TensorType).shape
    dynamic = [size for size, stated in zip(sizes.items, shape, strict=False) if stated is None]
    if len(sizes.items) != len(shape) or not all(size.text.startswith("%") for size in dynamic):
        raise Error("its sizes do not match its type")
    kept = sizes.text[1:-1] if dynamic == sizes.items else ", ".join(each.text for each in dynamic)
    yield Edit(cursor.op.name_end, sizes.end, f"({kept})")


@rule(Form.EITHER)
def pad(cursor: RuleCursor) -> Edits:
    if not cursor.op.is_generic and cursor.has_ahead("into"):
        raise Error("tensor.pad takes no tensor to write into")
    for op in cursor.children(cursor.op):
        if op.name == "linalg.yield":
            yield cursor.renamed("tensor.yield", op)


@rule(Form.EITHER, if_valid=in_generic_form)
def output_shape(cursor: RuleCursor) -> Edits:
    if cursor.op.is_generic:
        if "static_output_shape" in cursor.attributes():
            return
        groups = cursor.attribute("reassociation")
        source, source_type, result_type = map(only, cursor.generic_signature())
    else:
        source, groups = cursor.operand(), cursor.bracketed("[]")
        if not cursor.at((":", "{")):
            return
        cursor.skip_past(":")
        source_type = cursor.type()
        cursor.take("into")
        result_type = cursor.type()
    shape = cursor.value(result_type, RankedType).shape
    sizes = [str(size) for size in shape]
    for position, group in enumerate(_dimension_groups(groups, len(shape))):
        dynamic = [dim for dim in group if shape[dim] is None]
        if len(dynamic) > 1:
            raise Error(f"nothing tells how dimension {position} is split among dynamic sizes")
        if dynamic:
            index = cursor.define(f"c{position}", f"arith.constant {position} : index")
            dim = cursor.name.replace("expand_shape", "dim")
            size = cursor.define("dim", f"{dim} {source.text}, {index} : {source_type.text}")
            if (factor := prod(shape[dim] or 1 for dim in group)) != 1:
                divisor = cursor.define(f"c{factor}", f"arith.constant {factor} : index")
                size = cursor.define("size", f"arith.divui {size}, {divisor} : index")
            sizes[dynamic[0]] = size
    if not cursor.op.is_generic:
        yield groups.followed_by(f" output_shape [{', '.join(sizes)}]")
        return
    computed = [size for size in sizes if size.startswith("%")]
    static = ", ".join(str(DYNAMIC) if size in computed else size for size in sizes)
    yield cursor.with_entry(f"static_output_shape = array<i64: {static}>")
    yield source.followed_by("".join(f", {size}" for size in computed))
    yield source_type.followed_by(", index" * len(computed))


def _dimension_groups(groups: Fragment, rank: int) -> list[list[int]]:
    found = [
        [int(dim) for dim in re.findall(r"\b\d{1,9}\b", group)]
        for group in re.findall(r"\[([^][]*)\]", groups.code[1:-1])
    ]
    if found and [dim for group in found for dim in group] != list(range(rank)):
        raise Unfamiliar
    return found


def _lone_memref(cursor: RuleCursor) -> Fragment | None:
    """The type in `%x : M`. None if the op states two types, as it does today."""
    if cursor.op.is_generic:
        return None
    cursor.operand()
    cursor.skip_past(":")
    memref = cursor.type()
    if cursor.at("->"):
        raise Unfamiliar
    return None if cursor.at_word("to") else memref


def _tensor_like(cursor: RuleCursor, memref: Fragment) -> Type:
    """The type that the old parsers inferred."""
    type_ = cursor.value(memref, ShapedType)
    if isinstance(type_, MemRefType):
        return TensorType(type_.shape, type_.element_type)
    return UnrankedTensorType(type_.element_type)


@rule(Form.EITHER)
def to_buffer(cursor: RuleCursor) -> Edits:
    if memref := _lone_memref(cursor):
        yield memref.preceded_by(f"{_tensor_like(cursor, memref)} to ")


@rule(Form.EITHER)
def to_tensor(cursor: RuleCursor) -> Edits:
    if memref := _lone_memref(cursor):
        yield memref.followed_by(f" to {_tensor_like(cursor, memref)}")


@rule(Form.EITHER)
def materialize(cursor: RuleCursor) -> Edits:
    """`%t, %m : M` becomes `%t in writable %m : (T, M) -> ()`."""
    if cursor.op.is_generic:
        yield cursor.with_entry("writable")
        return
    cursor.operand()
    comma = cursor.take(",")
    yield comma.becomes(" in writable " if comma.end == cursor.pos else " in writable")
    cursor.skip_past(":")
    memref = cursor.type()
    yield memref.becomes(f"({_tensor_like(cursor, memref)}, {memref.text}) -> ()")


@rule(Form.EITHER)
def copy_tensor(cursor: RuleCursor) -> Edits:
    """`%s, %d : T` becomes `%s in %d : (T, T) -> T`."""
    if not cursor.op.is_generic:
        cursor.operand()
        comma = cursor.take(",")
        yield comma.becomes(" in " if comma.end == cursor.pos else " in")
        cursor.skip_past(":")
        type_ = cursor.type()
        yield type_.preceded_by(f"({type_.code}, {type_.code}) -> ")
