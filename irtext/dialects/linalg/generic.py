"""`linalg.generic`, which spells out its indexing maps, its iterators and its body."""

from __future__ import annotations

from functools import lru_cache, partial

from irtext.core.declarations.constraints import optional
from irtext.core.declarations.definition import OPERAND_SEGMENTS
from irtext.core.tree.operations import Operation
from irtext.core.values.attributes import ArrayAttr, DictionaryAttr, StringAttr
from irtext.core.values.nodes import Attribute
from irtext.dialects.common.attributes import AFFINE_MAP_ARRAY_ATTR, STRING_ATTR
from irtext.dialects.common.clauses import print_optional_results, read_optional_results
from irtext.dialects.common.iterators import IteratorTypes, iterator_names
from irtext.dialects.linalg.base import dialect
from irtext.dialects.linalg.loops import LoopNest, maps_in
from irtext.dialects.linalg.structured import INS_AND_OUTS, argument_names, structured_op
from irtext.dialects.linalg.syntax import print_operands, read_operands
from irtext.syntax.printing.printer import Printer
from irtext.syntax.reading.draft import Draft
from irtext.syntax.reading.reader import Reader

_ITERATORS = IteratorTypes(dialect)
_TRAIT = {
    "indexing_maps": AFFINE_MAP_ARRAY_ATTR,
    "iterator_types": _ITERATORS.constraint,
    "doc": optional(STRING_ATTR),
    "library_call": optional(STRING_ATTR),
}
"""The attributes in the leading dictionary, which is often an alias named `#trait`."""

_SPELLED = frozenset([*_TRAIT, OPERAND_SEGMENTS])


def parse_generic(reader: Reader, draft: Draft) -> None:
    start = reader.pos
    draft.attributes.update(reader.attribute_of_kind(DictionaryAttr).entries)
    _ITERATORS.convert(reader, draft, start, blame=reader.pos)
    read_operands(reader, draft)
    if reader.accept_keyword("attrs"):
        reader.expect("=")
        reader.merge_dictionary(draft)
    draft.regions["region"] = [reader.region()]
    draft.types["result_tensors"] = read_optional_results(reader)


@lru_cache(1024)
def _trait(*values: Attribute | None) -> DictionaryAttr:
    """The leading dictionary, from the value of each name in `_TRAIT`."""
    entries = {name: value for name, value in zip(_TRAIT, values, strict=True) if value is not None}
    iterators = entries["iterator_types"]
    assert isinstance(iterators, ArrayAttr)
    names = map(StringAttr, iterator_names(iterators))
    return DictionaryAttr({**entries, "iterator_types": ArrayAttr(names)})


def print_generic(printer: Printer, op: Operation) -> str:
    text = f" {printer.text(_trait(*map(op.attributes.get, _TRAIT)))}{print_operands(printer, op)}"
    if not _SPELLED.issuperset(op.attributes):
        text += f" attrs = {printer.dictionary(op, _SPELLED)}"
    return f"{text} {printer.region(op.regions[0])}{print_optional_results(printer, op)}"


def _loops(op: Operation) -> LoopNest:
    iterators = op.attribute("iterator_types", ArrayAttr)
    return LoopNest(len(iterators.items), maps_in(op.attributes["indexing_maps"]))


structured_op(
    "generic",
    _loops,
    attributes=_TRAIT,
    parse=parse_generic,
    print=print_generic,
    argument_names=partial(argument_names, "out"),
    synopsis=f"{{indexing_maps = [...], iterator_types = [...]}} {INS_AND_OUTS} "
    "[attrs = {...}] {...} [-> TYPES]",
)
