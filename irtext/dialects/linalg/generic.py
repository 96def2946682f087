"""`linalg.generic`, which spells out its indexing maps, its iterators and its body."""

from __future__ import annotations

from functools import lru_cache
from typing import TYPE_CHECKING

from irtext.diagnostics import Error
from irtext.dialects.common.attributes import AFFINE_MAP_ARRAY_ATTR, STRING_ATTR, array_of
from irtext.dialects.common.enums import EnumAttr
from irtext.dialects.linalg.base import ITERATOR_TYPE
from irtext.dialects.linalg.loops import LoopNest, maps_in
from irtext.dialects.linalg.structured import input_count, structured_op
from irtext.dialects.linalg.syntax import print_operands, print_results, read_operands, read_results
from irtext.ir.attributes import ArrayAttr, DictionaryAttr, StringAttr
from irtext.ir.constraints import optional
from irtext.ir.definition import OPERAND_SEGMENTS
from irtext.ir.nodes import Attribute
from irtext.ir.operations import Block, Operation

if TYPE_CHECKING:
    from irtext.syntax.draft import Draft
    from irtext.syntax.printer import Printer
    from irtext.syntax.reader import Reader

_TRAIT = {
    "indexing_maps": AFFINE_MAP_ARRAY_ATTR,
    "iterator_types": array_of("Iterator type should be an enum.", ITERATOR_TYPE.constraint),
    "doc": optional(STRING_ATTR),
    "library_call": optional(STRING_ATTR),
}
"""The attributes in the leading dictionary, which is often an alias named `#trait`."""

_SPELLED = frozenset([*_TRAIT, OPERAND_SEGMENTS])


@lru_cache(256)
def _iterators_from_names(names: ArrayAttr) -> ArrayAttr:
    iterators = []
    for name in names:
        if not isinstance(name, StringAttr) or name.value not in ITERATOR_TYPE.cases:
            found = name.value if isinstance(name, StringAttr) else name
            raise Error(f"unexpected iterator_type ({found})", hint='"parallel" or "reduction"')
        iterators.append(ITERATOR_TYPE(name.value))
    return ArrayAttr(iterators)


def parse_generic(reader: Reader, draft: Draft) -> None:
    start = reader.pos
    draft.attributes.update(reader.attribute_of_kind(DictionaryAttr).entries)
    names = draft.attributes.get("iterator_types")
    if not isinstance(names, ArrayAttr):
        raise reader.error('expected "iterator_types" array attribute', start)
    try:
        draft.attributes["iterator_types"] = _iterators_from_names(names)
    except Error as error:
        raise error.placed(reader.source, reader.pos) from None
    read_operands(reader, draft)
    if reader.accept_keyword("attrs"):
        reader.expect("=")
        reader.merge_dictionary(draft)
    draft.regions["region"] = [reader.region()]
    read_results(reader, draft)


@lru_cache(1024)
def _trait(*values: Attribute | None) -> DictionaryAttr:
    """The leading dictionary, from the value of each name in `_TRAIT`."""
    entries = {name: value for name, value in zip(_TRAIT, values, strict=True) if value is not None}
    iterators = entries["iterator_types"]
    assert isinstance(iterators, ArrayAttr)
    names = [StringAttr(each.value) for each in iterators if isinstance(each, EnumAttr)]
    return DictionaryAttr({**entries, "iterator_types": ArrayAttr(names)})


def print_generic(printer: Printer, op: Operation) -> str:
    text = f" {printer.text(_trait(*map(op.attributes.get, _TRAIT)))}{print_operands(printer, op)}"
    if not _SPELLED.issuperset(op.attributes):
        text += f" attrs = {printer.dictionary(op, _SPELLED)}"
    return f"{text} {printer.region(op.regions[0])}{print_results(printer, op)}"


def _loops(op: Operation) -> LoopNest:
    iterators = op.attribute("iterator_types", ArrayAttr)
    return LoopNest(len(iterators.items), maps_in(op.attributes["indexing_maps"]))


def _argument_names(op: Operation, body: Block) -> list[str]:
    count = input_count(op)
    return ["in"] * count + ["out"] * (len(op.operands) - count)


structured_op(
    "generic",
    _loops,
    attributes=_TRAIT,
    parse=parse_generic,
    print=print_generic,
    argument_names=_argument_names,
)
