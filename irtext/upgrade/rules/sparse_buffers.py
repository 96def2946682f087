"""Rules for the ops that take a sparse tensor apart into buffers, or put it together."""

from __future__ import annotations

import re
from itertools import accumulate

from irtext.core.values.attributes import IntegerAttr
from irtext.core.values.memref import MemRefType
from irtext.core.values.types import TensorType
from irtext.diagnostics import Error
from irtext.sparse import layout
from irtext.sparse.encoding import Encoding, encoding_of
from irtext.syntax.edits import Edit
from irtext.upgrade.pieces import Piece, Unfamiliar, refill
from irtext.upgrade.site import Edits, Form, Site, rule


def encoding_at(site: Site, type_: Piece) -> Encoding:
    encoding = encoding_of(site.value(type_, TensorType))
    if encoding is None:
        raise Error("its tensor has no sparse encoding that irtext knows")
    return encoding


@rule(Form.EITHER)
def level(site: Site) -> Edits:
    if site.op.is_generic:
        yield from _generic_level(site)
        return
    edit, number = _level_attribute(site)
    yield edit
    if site.name == "sparse_tensor.indices":
        _refuse_contiguous_view_of_coo(site, number)


def _generic_level(site: Site) -> Edits:
    operands, types, _ = site.generic_signature()
    if len(operands) == 2:
        yield from (Edit(tensor.end, level.end, "") for tensor, level in (operands, types))
        yield site.with_entry(f"level = {_constant_level(site, operands[1])} : index")
    elif entry := site.attributes().get("dimension"):
        yield Edit(entry.start, entry.key_end, "level")
    else:
        raise Unfamiliar


def _constant_level(site: Site, operand: Piece) -> int:
    number = site.constant_of(operand)
    if number is None:
        raise Error(f"the level is now an attribute, and {operand.text} is not a constant")
    return number


def _level_attribute(site: Site) -> tuple[Edit, int]:
    """The level was an operand until 15, and the attribute `dimension` in 16."""
    tensor = site.operand()
    if not site.accept(","):
        return _renamed_dimension(site)
    operand = site.operand()
    level = _constant_level(site, operand)
    brace, entry = site.pos, f"level = {level} : index"
    if site.entries():
        return Edit(tensor.end, brace + 1, f" {{{entry}, "), level
    if site.pos != brace:
        raise Unfamiliar
    return Edit(tensor.end, operand.end, f" {{{entry}}}"), level


def _renamed_dimension(site: Site) -> tuple[Edit, int]:
    entry = site.entries().get("dimension")
    if entry is None:
        raise Unfamiliar
    level = site.value(site.value_of(entry), IntegerAttr).value
    return Edit(entry.start, entry.key_end, "level"), level


@rule()
def interleaved(site: Site) -> Edits:
    site.operand()
    entry = site.entries().get("level")
    if entry:
        _refuse_contiguous_view_of_coo(site, site.value(site.value_of(entry), IntegerAttr).value)
    yield from ()


def _refuse_contiguous_view_of_coo(site: Site, level: int) -> None:
    site.take(":")
    tensor = site.type()
    site.take("to")
    result = site.value(site.type(), MemRefType)
    start = layout.interleaved_start(encoding_at(site, tensor))
    if start is not None and level >= start and result.layout is None:
        raise Error(
            "COO coordinates are interleaved, so the result and its uses now need "
            "the layout strided<[?], offset: ?>"
        )


@rule()
def assemble(site: Site) -> Edits:
    """`%v, %p, %c : V, P, C to T` becomes `(%p, %c), %v : (P, C), V to T`."""
    operands = site.separated(site.operand)
    site.skip_past(":")
    types = site.separated(site.type)
    site.take("to")
    tensor = site.type()
    lists = [[each.text for each in pieces] for pieces in (operands, types)]
    if positions := _implied_positions(site, types, encoding_at(site, tensor)):
        for texts, text in zip(lists, positions, strict=True):
            texts[1] = f"{text}, {texts[1]}"
    else:
        _require_every_buffer(site, tensor, operands, types)
    for pieces, (values, *levels) in zip((operands, types), lists, strict=True):
        levels[0] = f"({levels[0]}"
        levels[-1] += ")"
        yield from refill(pieces, [*levels, values])


def _implied_positions(
    site: Site, types: list[Piece], encoding: Encoding
) -> tuple[str, str] | None:
    """A constant and its type. At first the op was for COO only, and left the positions out."""
    fields = layout.fields_of(encoding)
    if len(types) != 2 or len(fields) != 3 or fields[1].levels != range(encoding.lvl_rank):
        return None
    values = site.value(types[0], TensorType)
    if not fields[1].is_interleaved or values.rank != 1 or values.shape[0] is None:
        return None
    type_ = TensorType([2], encoding.pos_type)
    constant = f"arith.constant dense<[0, {values.shape[0]}]> : {type_}"
    return site.define("positions", constant), str(type_)


def _require_every_buffer(site: Site, tensor: Piece, *lists: list[Piece]) -> None:
    count = len(layout.fields_of(encoding_at(site, tensor)))
    for pieces in lists:
        if len(pieces) != count or count == 1:
            raise Error(f"it has {len(pieces)} buffers, and today's op needs all {count}")


@rule()
def disassemble(site: Site) -> Edits:
    """The values came before the levels everywhere; now they come after them.

    Old: `%t : T outs(%v, %p, %c : V, P, C) -> V, (P, C), Lv, (Lp, Lc)`
    New: `%t : T out_lvls(%p, %c : P, C) out_vals(%v : V) -> (P, C), V, (Lp, Lc), Lv`
    """
    operand = site.operand()
    site.entries()
    site.take(":")
    tensor = site.type()
    if site.name.endswith(".disassemble") and site.at_word("out_lvls"):
        return
    if site.at_word("to"):
        raise Error("today's op writes into buffers that it is given, the positions among them")
    outs = site.take("outs")
    site.take("(")
    buffers = site.separated(site.operand)
    site.take(":")
    types = site.separated(site.type)
    closer = site.take(")")
    _require_every_buffer(site, tensor, buffers, types)
    yield outs.becomes("out_lvls")
    yield from (Edit(first.start, second.start, "") for first, second, *_ in (buffers, types))
    yield closer.followed_by(f" out_vals({buffers[0].text} : {types[0].text})")
    if entries := list(site.entries().values()):  # they now follow the tensor
        end = site.text.index("}", entries[-1].end) + 1
        yield operand.followed_by(site.text[closer.end : end])
        yield Edit(closer.end, end, "")
    site.take("->")
    yield from _swap_value_and_levels(site)
    site.take(",")
    yield from _swap_value_and_levels(site)
    yield from _reorder_results(site, len(buffers) - 1)


def _swap_value_and_levels(site: Site) -> Edits:
    value = site.type()
    site.take(",")
    start = site.take("(").start
    site.separated(site.type)
    end = site.take(")").end
    yield value.becomes(site.text[start:end])
    yield Edit(start, end, value.text)


def _reorder_results(site: Site, levels: int) -> Edits:
    """Names follow their results. A single group, `%r:6`, has its uses renumbered."""
    results = site.op.results
    half = levels + 1
    old_numbers = [*range(1, half), 0, *range(half + 1, 2 * half), half]
    starts = list(accumulate((result.size for result in results), initial=0))
    if not results:
        return
    if starts[-1] != 2 * half:
        raise Error(f"it names {starts[-1]} results, but has {2 * half}")
    if len(results) == 1:
        yield from _renumber_uses(site, old_numbers)
    elif {1, half, half + 1} <= set(starts):
        slots = [site.piece(each.start, each.end) for each in results]
        starting_at = dict(zip(starts, slots, strict=False))
        yield from refill(slots, [starting_at[at].text for at in old_numbers if at in starting_at])
    else:
        raise Error("its results are reordered: give each one a name of its own first")


def _renumber_uses(site: Site, old_numbers: list[int]) -> Edits:
    group = site.op.results[0]
    for use in site.uses_of(group):
        written = re.search(r"#(\d{1,9})$", site.piece(use.start, use.end).code)
        number = int(written[1]) if written else 0
        if number not in old_numbers:
            raise Error(f"its results are reordered, and the uses of {group.name} are unclear")
        start, mark = (use.end - len(written[1]), "") if written else (use.end, "#")
        yield Edit(start, use.end, f"{mark}{old_numbers.index(number)}")
