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
from irtext.upgrade.old_syntax.cursor import Edits, Form, RuleCursor, rule
from irtext.upgrade.old_syntax.fragments import Fragment, Unfamiliar, only
from irtext.upgrade.rules.linalg import clause

_MARK = f"// upgraded for LLVM {TODAY}"
_is_marked = re.compile(rf"[ \t]*+(?=//)[^\n]*{_MARK}").match
_ends_its_line = re.compile(r"[ \t]*+(?://|\r?\n|\Z)").match
_NUMBERED_KINDS = """
    addf addi assign maximumf maxs maxu minimumf mins minu mulf muli ori andi maxnumf minnumf
"""
_NEW_NUMBERS = dict(enumerate(map(ATOMIC_KINDS.index, _NUMBERED_KINDS.split())))
_KEYS_OF_NAMED_OPS = ("strides", "dilations", "cast", MEMOIZED_MAPS)


def _mark(cursor: RuleCursor) -> Edit:
    end = cursor.op.end
    return Edit(end, end, f" {_MARK}{'' if _ends_its_line(cursor.text, end) else cursor.line_end}")


@rule(Form.GENERIC)
def kind_numbers(cursor: RuleCursor) -> Edits:
    is_list = cursor.name == "affine.parallel"
    written = cursor.attribute("reductions" if is_list else "kind")
    value = cursor.value(written, ArrayAttr if is_list else IntegerAttr)
    kinds = value.items if isinstance(value, ArrayAttr) else [value]
    old = [each.value for each in kinds if isinstance(each, IntegerAttr)]
    new = [_NEW_NUMBERS.get(number, number) for number in old]
    if len(old) != len(kinds):
        raise Unfamiliar
    if new != old and not _is_marked(cursor.text, cursor.op.end) and cursor.predates_change():
        yield written.becomes(str(new) if is_list else f"{new[0]} : i64")
        yield _mark(cursor)


@rule(Form.EITHER)
def mask_order(cursor: RuleCursor) -> Edits:
    mask, stated, vector = _mask_and_types(cursor)
    entry = cursor.attributes_anywhere().get("permutation_map")
    if not entry or _is_marked(cursor.text, cursor.op.end):
        return
    indices = cursor.value(cursor.value_of(entry), AffineMap).results
    axes = [axis for axis, index in enumerate(indices) if isinstance(index, AffineDim)]
    dimensions = [index.position for index in indices if isinstance(index, AffineDim)]
    order = sorted(range(len(axes)), key=dimensions.__getitem__)
    if order == sorted(order):
        return
    whole = cursor.value(vector, VectorType)
    if whole.rank != len(indices):
        raise Unfamiliar
    old, new = _mask_along(whole, axes), _mask_along(whole, [axes[each] for each in order])
    target = getattr(cursor.op.uses.get(mask.start), "target", None)
    found = cursor.value(stated, VectorType) if stated else getattr(target, "type", None)
    is_told_by_shape = old is not new and found in (old, new)
    if found is old if is_told_by_shape else cursor.predates_change():
        transpose = f"vector.transpose {mask.text}, {order} : {old} to {new}"
        yield mask.becomes(cursor.define("mask", transpose))
        if stated:
            yield stated.becomes(str(new))
        yield _mark(cursor)


def _mask_and_types(cursor: RuleCursor) -> tuple[Fragment, Fragment | None, Fragment]:
    """A transfer's mask, the mask's type if that is stated, and the type of the vector."""
    is_read = cursor.name == "vector.transfer_read"
    if cursor.op.is_generic:
        if not re.search(r",\s*1\s*>$", cursor.attribute("operandSegmentSizes").code):
            raise Unfamiliar
        operands, types, results = cursor.generic_signature()
        return only(operands[-1:]), types[-1], only(results) if is_read else types[0]
    cursor.skip_to("[")
    cursor.token()
    for _ in range(1 + is_read):  # a read has its padding first
        cursor.take(",")
        mask = cursor.operand()
    cursor.skip_past(":")
    types = cursor.separated(cursor.type)
    return mask, None, types[-1] if is_read else types[0]


def _mask_along(vector: VectorType, axes: list[int]) -> VectorType:
    scalable = tuple(vector.scalable[axis] for axis in axes)
    return VectorType(tuple(vector.shape[axis] for axis in axes), i1, scalable)


@rule(Form.EITHER)
def grouped_filter(cursor: RuleCursor) -> Edits:
    """The filter's first two sizes are those of the result's groups and features, in some order."""
    if cursor.op.is_generic:
        types = cursor.generic_signature()[1]
    else:
        types = [*clause(cursor, "ins")[1], *clause(cursor, "outs")[1]]
    shapes = [cursor.value(each, RankedType).shape for each in types]
    if [*map(len, shapes)] != [5, 5, 5]:
        raise Unfamiliar
    image, (first, second, *_), result = shapes
    groups, features = image[1] or result[1], result[2]
    if first == second == 1 or not sizes_agree((first, second), (groups, features)):
        return
    if not sizes_agree((first, second), (features, groups)) or cursor.predates_change():
        yield cursor.renamed("linalg.conv_2d_ngchw_gfchw")


def _gives_bits(op: Operation) -> bool:
    return bool(op.operands) and scalar_of(op.operands[-1].type) is i1


@rule(Form.EITHER, if_valid=_gives_bits)
def sum_of_bits(cursor: RuleCursor) -> Edits:
    """The op becomes a `linalg.generic` with the body that it used to have."""
    op = cursor.op.operation
    if cursor.op.status is not Status.READ:
        if re.search(r"[x<]i1\b", cursor.unaliased(clause(cursor, "outs")[1][0]).code):
            raise Error("mend the op first, since it cannot be read")
        return
    if not _gives_bits(op):
        return
    if cursor.op.is_generic:  # it shows its body, which mlir-opt drops when it prints the op
        if any(each.name == "arith.addi" for each in op.walk()):
            yield cursor.renamed("linalg.generic")
            yield from _with_generic_entries(cursor)
    elif cursor.predates_change():
        yield from _as_linalg_generic(cursor)


def _generic_dictionary(cursor: RuleCursor, iterator: str) -> str:
    """The op's loops, and those of its entries that the maps and the body do not spell."""
    depth, maps = loop_nest(cursor.op.operation)
    kinds = ("parallel" if AffineDim(d) in maps[-1].results else "reduction" for d in range(depth))
    iterators = ", ".join(map(iterator.format, kinds))
    loops = f"indexing_maps = [{', '.join(map(str, maps))}], iterator_types = [{iterators}]"
    others = [
        cursor.text[entry.start : entry.end]
        for key, entry in cursor.attributes_anywhere().items()
        if key not in (*_KEYS_OF_NAMED_OPS, "indexing_maps")
    ]
    return f"{{{', '.join([loops, *others])}}}"


def _with_generic_entries(cursor: RuleCursor) -> Edits:
    dictionary = _generic_dictionary(cursor, "#linalg.iterator_type<{}>")
    dictionaries = cursor.dictionaries()
    if len(dictionaries) != 1:
        raise Error("write it as a linalg.generic, which keeps its body")
    yield dictionaries[0].becomes(dictionary)


def _as_linalg_generic(cursor: RuleCursor) -> Edits:
    dictionary = _generic_dictionary(cursor, '"{}"')
    cursor.move_to(cursor.op.name_end)
    cursor.skip_to("ins")
    yield Edit(cursor.op.name_start, cursor.previous_end(), f"linalg.generic {dictionary}")
    clause(cursor, "outs")
    end = cursor.previous_end()
    cursor.entries()
    newline = cursor.separator_before(cursor.op)
    indent = newline + "  " * ("\n" in newline)
    body = indent.join(_body_adding_bits(cursor))
    yield Edit(end, cursor.previous_end(), f" {{{newline}{body}{newline}}}")


def _body_adding_bits(cursor: RuleCursor) -> list[str]:
    """Besides its terminator, the body of these ops has only casts and binary ops."""
    body = cursor.op.operation.body
    names = {each: cursor.fresh_name("in") for each in body.arguments[:-1]}
    names[body.arguments[-1]] = cursor.fresh_name("out")
    lines = [f"^bb0({', '.join(f'{name}: {each.type}' for each, name in names.items())}):"]
    for op in body.operations:
        operands = ", ".join(names[each] for each in op.operands)
        name = "arith.xori" if op.name == "arith.ori" else op.name
        line = f"{name} {operands} : {op.operands[0].type}"
        for result in op.results:
            names[result] = cursor.fresh_name("bit")
            line = f"{names[result]} = {line}{f' to {result.type}' * (len(op.operands) == 1)}"
        lines.append(line)
    return lines
