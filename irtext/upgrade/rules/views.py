"""Rules for views of a memref, whose stated type must now be just what their operands give."""

from __future__ import annotations

from functools import reduce

from attrs import evolve

from irtext.core.values.memref import MemRefType, StridedLayout
from irtext.core.values.types import Shape
from irtext.diagnostics import Error
from irtext.dialects.common.strides import plus, strides_and_offset, times
from irtext.source.recording.record import Status
from irtext.upgrade.old_syntax.cursor import Edits, RuleCursor, rule
from irtext.upgrade.old_syntax.fragments import Fragment, Unfamiliar


def _lists_and_types(cursor: RuleCursor) -> tuple[list[list[Fragment]], Fragment, Fragment]:
    """The offsets, sizes and strides, and the types of the source and the result."""
    if cursor.op.status is not Status.READ:
        raise Unfamiliar
    lists = []
    for _ in range(3):
        cursor.skip_to("[")
        lists.append(cursor.bracketed("[]").items)
    cursor.skip_past(":")
    source = cursor.type()
    cursor.take("to")
    return lists, source, cursor.type()


def _layout_of(type_: MemRefType) -> tuple[Shape, int | None]:
    layout = strides_and_offset(type_)
    if layout is None:
        raise Unfamiliar
    return layout


@rule()
def static_operands(cursor: RuleCursor) -> Edits:
    (offsets, sizes, strides), _, stated = _lists_and_types(cursor)
    result = cursor.value(stated, MemRefType)
    steps, offset = _layout_of(result)
    entries, numbers = [*offsets, *sizes, *strides], [offset, *result.shape, *steps]
    if len(entries) != len(numbers):
        return
    for entry, number in zip(entries, numbers, strict=True):
        if entry.text.startswith("%") and number is not None:
            if cursor.constant_of(entry) != number:
                raise Error(f"its type says that {entry.text} is {number}, which may be untrue")
            yield entry.becomes(str(number))


@rule()
def subview_type(cursor: RuleCursor) -> Edits:
    """Old releases inferred less, so the stated type may have a `?` where 22 knows the number."""
    (offsets, _, steps), source, stated = _lists_and_types(cursor)
    result = cursor.value(stated, MemRefType)
    strides, start = _layout_of(cursor.value(source, MemRefType))
    stated_strides, stated_offset = _layout_of(result)
    if not len(offsets) == len(steps) == len(strides) or len(cursor.op.results) != 1:
        return
    offset = reduce(plus, map(times, map(_number, offsets), strides), start)
    if result.rank == len(strides):
        strides = tuple(map(times, map(_number, steps), strides))
    else:
        strides = stated_strides
    pairs = list(zip([stated_offset, *stated_strides], [offset, *strides], strict=True))
    if all(a == b for a, b in pairs) or any(a not in (b, None) for a, b in pairs):
        return
    exact = evolve(result, layout=StridedLayout(strides, offset))
    name, view = cursor.op.results[0], cursor.fresh_name("view")
    yield cursor.fragment(name.start, name.end).becomes(view)
    yield stated.becomes(str(exact))
    cast = f"{name.name} = memref.cast {view} : {exact} to {stated.text}"
    yield cursor.inserted_after(cursor.op, cast)


def _number(entry: Fragment) -> int | None:
    return int(entry.text) if entry.text.removeprefix("-").isdecimal() else None
