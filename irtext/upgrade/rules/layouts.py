"""The rule for strided layouts.

Until 15, `offset: 0, strides: [4, 1]` was only another way to write an affine map. Today's
`strided<[4, 1]>` is an attribute of its own, so where both ways meet, both must become it.
"""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from contextlib import suppress

from irtext.core.values.affine import AffineMap
from irtext.core.values.memref import MemRefType, StridedLayout
from irtext.core.values.nodes import Node
from irtext.dialects.common.strides import strides_and_offset
from irtext.syntax.cursor import SPACE
from irtext.syntax.edits import Edit
from irtext.upgrade.old_syntax.cursor import Edits, RuleCursor, rule
from irtext.upgrade.old_syntax.fragments import Fragment, Unfamiliar
from irtext.upgrade.rules.spellings import in_code

_OLD_LAYOUT = r"offset : (\?|-?\w++) , strides : (\[[-\w?,\s]*+\])(?= [,>])".replace(" ", SPACE)
_RESHAPES = ("memref.collapse_shape", "memref.expand_shape")
_LONGEST_START = 500


@rule()
def strided_layout(cursor: RuleCursor) -> Edits:
    edits = [edit for found in in_code(cursor, _OLD_LAYOUT) if (edit := _respelled(cursor, found))]
    yield from edits
    if edits or _reshapes_into_a_map(cursor):
        yield from maps_as_strides(cursor)


def _respelled(cursor: RuleCursor, found: re.Match[str]) -> Edit | None:
    """None if it is not within a memref type."""
    start = cursor.text.rfind("memref<", max(found.start() - _LONGEST_START, 0), found.start())
    items = []
    with suppress(Unfamiliar), cursor.visiting(start + len("memref"), found.end() + _LONGEST_START):
        items = cursor.bracketed("<>").items if start >= 0 else []
    if len(items) < 3 or items[1].start != found.start():
        return None
    offset, strides = found.groups()
    if offset == "0" and strides[1:-1].strip() == "1":  # this was the identity, which is no layout
        return Edit(items[0].end, found.end(), "")
    return Edit(*found.span(), f"strided<{strides}{f', offset: {offset}' * (offset != '0')}>")


def _reshapes_into_a_map(cursor: RuleCursor) -> bool:
    """These ops now demand the very attribute that they infer, which is never a map."""
    for op in cursor.record.ops if cursor.may_have_op(lambda name: name in _RESHAPES) else ():
        if op.name in _RESHAPES:
            values = cursor.record.values_between(op.name_end, op.end)
            types = [each.value for each in values if isinstance(each.value, MemRefType)]
            if types and as_strided(types[-1]):
                return True
    return False


def as_strided(type_: Node) -> StridedLayout | None:
    """None unless its layout is a map with one symbol for each dynamic number, in their order."""
    if not isinstance(type_, MemRefType):
        return None
    if not isinstance(type_.layout, AffineMap) or not (linear := strides_and_offset(type_)):
        return None
    strides, offset = linear
    factors = [int(number) for number in re.findall(r"\* s(\d+)", str(type_.layout))]
    is_in_order = factors == list(range(offset is None, type_.layout.symbol_count))
    return StridedLayout(strides, offset) if is_in_order else None


def maps_as_strides(cursor: RuleCursor) -> Edits:
    """An alias that names nothing but layouts keeps its uses."""
    layouts: dict[str, dict[Fragment, StridedLayout]] = defaultdict(dict)
    mentions: Counter[str] = Counter()
    for start, end, value in cursor.record.values:
        if isinstance(value, AffineMap):
            mentions[cursor.text[start:end]] += 1
        elif isinstance(value, MemRefType) and (strided := as_strided(value)):
            for first, last, part in cursor.record.values_between(start, end):
                if part is value.layout:
                    layouts[cursor.text[first:last]][cursor.fragment(first, last)] = strided
    for text, places in layouts.items():
        place, strided = next(iter(places.items()))
        definition = cursor.unaliased(place)
        if definition != place and mentions[text] == len(places):
            places = {definition: strided}
        yield from (each.becomes(str(strided)) for each in places)
