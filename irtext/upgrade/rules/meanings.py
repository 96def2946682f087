"""Rules for ops that are valid before and after a change, and mean something else.

A setting names the same release in every run. So each rule either leaves an op that it no longer
applies to, or marks the op with a comment.
"""

from __future__ import annotations

import re

from irtext.core.tree.operations import Operation
from irtext.core.values.affine import AffineDim, AffineMap
from irtext.core.values.attributes import ArrayAttr, IntegerAttr
from irtext.core.values.types import RankedType, VectorType, i1
from irtext.diagnostics import Error
from irtext.dialects.common.atomic_kinds import ATOMIC_KINDS
from irtext.dialects.common.rules import sizes_agree
from irtext.dialects.linalg.base import MEMOIZED_MAPS
from irtext.dialects.linalg.loops import scalar_of
from irtext.dialects.linalg.structured import loop_nest
from irtext.history import TODAY
from irtext.source.recording.record import Status
from irtext.syntax.edits import Edit
from irtext.upgrade.pieces import Piece, Unfamiliar, only
from irtext.upgrade.rules.linalg import clause
from irtext.upgrade.site import Edits, Form, Site, rule

_MARK = f"// upgraded for LLVM {TODAY}"
_is_marked = re.compile(rf"[ \t]*+(?=//)[^\n]*{_MARK}").match
_ends_its_line = re.compile(r"[ \t]*+(?://|\r?\n|\Z)").match
_NUMBERED_KINDS = """
    addf addi assign maximumf maxs maxu minimumf mins minu mulf muli ori andi maxnumf minnumf
"""
_NEW_NUMBERS = dict(enumerate(map(ATOMIC_KINDS.index, _NUMBERED_KINDS.split())))
_KEYS_OF_NAMED_OPS = ("strides", "dilations", "cast", MEMOIZED_MAPS)


def _mark(site: Site) -> Edit:
    end = site.op.end
    return Edit(end, end, f" {_MARK}{'' if _ends_its_line(site.text, end) else site.line_end}")


@rule(Form.GENERIC)
def kind_numbers(site: Site) -> Edits:
    is_list = site.name == "affine.parallel"
    written = site.attribute("reductions" if is_list else "kind")
    kinds = site.value(written, ArrayAttr).items if is_list else [site.value(written, IntegerAttr)]
    old = [each.value for each in kinds if isinstance(each, IntegerAttr)]
    new = [_NEW_NUMBERS.get(number, number) for number in old]
    if len(old) != len(kinds):
        raise Unfamiliar
    if new != old and not _is_marked(site.text, site.op.end) and site.predates_change():
        yield written.becomes(str(new) if is_list else f"{new[0]} : i64")
        yield _mark(site)


@rule(Form.EITHER)
def mask_order(site: Site) -> Edits:
    mask, stated, vector = _mask_and_types(site)
    entry = site.attributes_anywhere().get("permutation_map")
    if not entry or _is_marked(site.text, site.op.end):
        return
    indices = site.value(site.value_of(entry), AffineMap).results
    axes = [axis for axis, index in enumerate(indices) if isinstance(index, AffineDim)]
    dimensions = [index.position for index in indices if isinstance(index, AffineDim)]
    order = sorted(range(len(axes)), key=dimensions.__getitem__)
    if order == sorted(order):
        return
    whole = site.value(vector, VectorType)
    if whole.rank != len(indices):
        raise Unfamiliar
    old, new = _mask_along(whole, axes), _mask_along(whole, [axes[each] for each in order])
    use = site.op.uses.get(mask.start)
    found = site.value(stated, VectorType) if stated else getattr(use and use.target, "type", None)
    is_told_by_shape = old is not new and found in (old, new)
    if found is old if is_told_by_shape else site.predates_change():
        transpose = f"vector.transpose {mask.text}, {order} : {old} to {new}"
        yield mask.becomes(site.define("mask", transpose))
        if stated:
            yield stated.becomes(str(new))
        yield _mark(site)


def _mask_and_types(site: Site) -> tuple[Piece, Piece | None, Piece]:
    """A transfer's mask, the mask's type if that is stated, and the type of the vector."""
    is_read = site.name == "vector.transfer_read"
    if site.op.is_generic:
        if not re.search(r",\s*1\s*>$", site.attribute("operandSegmentSizes").code):
            raise Unfamiliar
        operands, types, results = site.generic_signature()
        return only(operands[-1:]), types[-1], only(results) if is_read else types[0]
    site.skip_to("[")
    site.token()
    for _ in range(1 + is_read):  # a read has its padding first
        site.take(",")
        mask = site.operand()
    site.skip_past(":")
    types = site.separated(site.type)
    return mask, None, types[-1] if is_read else types[0]


def _mask_along(vector: VectorType, axes: list[int]) -> VectorType:
    scalable = tuple(vector.scalable[axis] for axis in axes)
    return VectorType(tuple(vector.shape[axis] for axis in axes), i1, scalable)


@rule(Form.EITHER)
def grouped_filter(site: Site) -> Edits:
    """The filter's first two sizes are those of the result's groups and features, in some order."""
    if site.op.is_generic:
        types = site.generic_signature()[1]
    else:
        types = [*clause(site, "ins")[1], *clause(site, "outs")[1]]
    shapes = [site.value(each, RankedType).shape for each in types]
    if [*map(len, shapes)] != [5, 5, 5]:
        raise Unfamiliar
    image, (first, second, *_), result = shapes
    groups, features = image[1] or result[1], result[2]
    if first == second == 1 or not sizes_agree((first, second), (groups, features)):
        return
    if not sizes_agree((first, second), (features, groups)) or site.predates_change():
        yield site.renamed("linalg.conv_2d_ngchw_gfchw")


@rule(Form.EITHER)
def sum_of_bits(site: Site) -> Edits:
    """The op becomes a `linalg.generic` with the body that it used to have."""
    op = site.op.operation
    if site.op.status is not Status.READ:
        if re.search(r"[x<]i1\b", site.spelled(clause(site, "outs")[1][0]).code):
            raise Error("mend the op first, since it cannot be read")
        return
    if not op.operands or scalar_of(op.operands[-1].type) is not i1:
        return
    if site.op.is_generic:  # it shows its body, which mlir-opt drops when it prints the op
        if any(each.name == "arith.addi" for each in op.walk()):
            yield site.renamed("linalg.generic")
            yield from _with_generic_entries(site)
    elif site.predates_change():
        yield from _as_linalg_generic(site)


def _loop_entries(op: Operation, iterator: str) -> str:
    depth, maps = loop_nest(op)
    kinds = ("parallel" if AffineDim(d) in maps[-1].results else "reduction" for d in range(depth))
    iterators = ", ".join(map(iterator.format, kinds))
    return f"indexing_maps = [{', '.join(map(str, maps))}], iterator_types = [{iterators}]"


def _other_entries(site: Site) -> list[str]:
    """The op's entries, but for those that a `linalg.generic` spells in its maps and its body."""
    return [
        site.text[entry.start : entry.end]
        for key, entry in site.attributes_anywhere().items()
        if key not in (*_KEYS_OF_NAMED_OPS, "indexing_maps")
    ]


def _with_generic_entries(site: Site) -> Edits:
    entries = [_loop_entries(site.op.operation, "#linalg.iterator_type<{}>"), *_other_entries(site)]
    dictionaries = site.dictionaries()
    if len(dictionaries) != 1:
        raise Error("write it as a linalg.generic, which keeps its body")
    yield dictionaries[0].becomes(f"{{{', '.join(entries)}}}")


def _as_linalg_generic(site: Site) -> Edits:
    entries = [_loop_entries(site.op.operation, '"{}"'), *_other_entries(site)]
    site.move_to(site.op.name_end)
    site.skip_to("ins")
    yield Edit(site.op.name_start, site.previous_end(), f"linalg.generic {{{', '.join(entries)}}}")
    clause(site, "outs")
    end = site.previous_end()
    site.entries()
    newline = site.break_before(site.op)
    indent = newline + "  " * ("\n" in newline)
    body = indent.join(_body_adding_bits(site))
    yield Edit(end, site.previous_end(), f" {{{newline}{body}{newline}}}")


def _body_adding_bits(site: Site) -> list[str]:
    """Besides its terminator, the body of these ops has only casts and binary ops."""
    body = site.op.operation.body
    names = {each: site.fresh_name("in") for each in body.arguments[:-1]}
    names[body.arguments[-1]] = site.fresh_name("out")
    lines = [f"^bb0({', '.join(f'{name}: {each.type}' for each, name in names.items())}):"]
    for op in body.operations:
        operands = ", ".join(names[each] for each in op.operands)
        name = "arith.xori" if op.name == "arith.ori" else op.name
        line = f"{name} {operands} : {op.operands[0].type}"
        for result in op.results:
            names[result] = site.fresh_name("bit")
            line = f"{names[result]} = {line}{f' to {result.type}' * (len(op.operands) == 1)}"
        lines.append(line)
    return lines
