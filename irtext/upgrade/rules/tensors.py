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
from irtext.upgrade.pieces import Piece, Unfamiliar, only
from irtext.upgrade.site import Edits, Form, Site, rule


@rule(Form.EITHER)
def empty(site: Site) -> Edits:
    """`[4, %n] : T` becomes `(%n) : T`."""
    if site.op.is_generic:
        if "static_sizes" not in site.attributes():
            raise Error("only its custom form can be rewritten")
        yield site.without_entries(site.dictionaries()[-1], "static_sizes")
        return
    sizes = site.bracketed("[]")
    site.skip_past(":")
    shape = site.value(site.type(), TensorType).shape
    dynamic = [size for size, stated in zip(sizes.items, shape, strict=False) if stated is None]
    if len(sizes.items) != len(shape) or not all(size.text.startswith("%") for size in dynamic):
        raise Error("its sizes do not match its type")
    kept = sizes.text[1:-1] if dynamic == sizes.items else ", ".join(each.text for each in dynamic)
    yield Edit(site.op.name_end, sizes.end, f"({kept})")


@rule(Form.EITHER)
def pad(site: Site) -> Edits:
    if not site.op.is_generic and site.has_ahead("into"):
        raise Error("tensor.pad takes no tensor to write into")
    for op in site.children(site.op):
        if op.name == "linalg.yield":
            yield site.renamed("tensor.yield", op)


@rule(Form.EITHER)
def output_shape(site: Site) -> Edits:
    if site.op.is_generic:
        if "static_output_shape" in site.attributes():
            return
        groups = site.attribute("reassociation")
        source, source_type, result_type = map(only, site.generic_signature())
    else:
        source, groups = site.operand(), site.bracketed("[]")
        if site.at_word("output_shape"):
            return
        site.skip_past(":")
        source_type = site.type()
        site.take("into")
        result_type = site.type()
    shape = site.value(result_type, RankedType).shape
    sizes = [str(size) for size in shape]
    for position, group in enumerate(_dimension_groups(groups, len(shape))):
        dynamic = [dim for dim in group if shape[dim] is None]
        if len(dynamic) > 1:
            raise Error(f"nothing tells how dimension {position} is split among dynamic sizes")
        if dynamic:
            index = site.define(f"c{position}", f"arith.constant {position} : index")
            dim = site.name.replace("expand_shape", "dim")
            size = site.define("dim", f"{dim} {source.text}, {index} : {source_type.text}")
            if (factor := prod(shape[dim] or 1 for dim in group)) != 1:
                divisor = site.define(f"c{factor}", f"arith.constant {factor} : index")
                size = site.define("size", f"arith.divui {size}, {divisor} : index")
            sizes[dynamic[0]] = size
    if not site.op.is_generic:
        yield groups.followed_by(f" output_shape [{', '.join(sizes)}]")
        return
    computed = [size for size in sizes if size.startswith("%")]
    static = ", ".join(str(DYNAMIC) if size in computed else size for size in sizes)
    yield site.with_entry(f"static_output_shape = array<i64: {static}>")
    yield source.followed_by("".join(f", {size}" for size in computed))
    yield source_type.followed_by(", index" * len(computed))


def _dimension_groups(groups: Piece, rank: int) -> list[list[int]]:
    found = [
        [int(dim) for dim in re.findall(r"\b\d{1,9}\b", group)]
        for group in re.findall(r"\[([^][]*)\]", groups.code[1:-1])
    ]
    if found and [dim for group in found for dim in group] != list(range(rank)):
        raise Unfamiliar
    return found


def _lone_memref(site: Site) -> Piece | None:
    """The type in `%x : M`. None if the op states two types, as it does today."""
    if site.op.is_generic:
        return None
    site.operand()
    site.skip_past(":")
    memref = site.type()
    if site.at("->"):
        raise Unfamiliar
    return None if site.at_word("to") else memref


def _tensor_like(site: Site, memref: Piece) -> Type:
    """The type that the old parsers inferred."""
    type_ = site.value(memref, ShapedType)
    if isinstance(type_, MemRefType):
        return TensorType(type_.shape, type_.element_type)
    return UnrankedTensorType(type_.element_type)


@rule(Form.EITHER)
def to_buffer(site: Site) -> Edits:
    if memref := _lone_memref(site):
        yield memref.preceded_by(f"{_tensor_like(site, memref)} to ")


@rule(Form.EITHER)
def to_tensor(site: Site) -> Edits:
    if memref := _lone_memref(site):
        yield memref.followed_by(f" to {_tensor_like(site, memref)}")


@rule(Form.EITHER)
def materialize(site: Site) -> Edits:
    """`%t, %m : M` becomes `%t in writable %m : (T, M) -> ()`."""
    if site.op.is_generic:
        yield site.with_entry("writable")
        return
    site.operand()
    comma = site.take(",")
    yield comma.becomes(" in writable " if comma.end == site.pos else " in writable")
    site.skip_past(":")
    memref = site.type()
    yield memref.becomes(f"({_tensor_like(site, memref)}, {memref.text}) -> ()")


@rule(Form.EITHER)
def copy_tensor(site: Site) -> Edits:
    """`%s, %d : T` becomes `%s in %d : (T, T) -> T`."""
    if not site.op.is_generic:
        site.operand()
        comma = site.take(",")
        yield comma.becomes(" in " if comma.end == site.pos else " in")
        site.skip_past(":")
        type_ = site.type()
        yield type_.preceded_by(f"({type_.code}, {type_.code}) -> ")
