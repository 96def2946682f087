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
from irtext.upgrade.old_syntax.cursor import Edits, Form, RuleCursor, rule
from irtext.upgrade.old_syntax.fragments import Fragment, Unfamiliar, replace_each


def encoding_at(cursor: RuleCursor, type_: Fragment) -> Encoding:
    encoding = encoding_of(cursor.value(type_, TensorType))
    if encoding is None:
        raise Error("its tensor has no sparse encoding that irtext knows")
    return encoding


@rule(Form.EITHER)
def level(cursor: RuleCursor) -> Edits:
    if cursor.op.is_generic:
        yield from _generic_level(cursor)
        return
    edit, number = _level_attribute(cursor)
    yield edit
    if cursor.name == "sparse_tensor.indices":
        _refuse_contiguous_view_of_coo(cursor, number)


def _generic_level(cursor: RuleCursor) -> Edits:
    operands, types, _ = cursor.generic_signature()
    if len(operands) == 2:
        yield from (Edit(tensor.end, level.end, "") for tensor, level in (operands, types))
        yield cursor.with_entry(f"level = {_constant_level(cursor, operands[1])} : index")
    elif entry := cursor.attributes().get("dimension"):
        yield Edit(entry.start, entry.key_end, "level")
    else:
        raise Unfamiliar


def _constant_level(cursor: RuleCursor, operand: Fragment) -> int:
    number = cursor.constant_of(operand)
    if number is None:
        raise Error(f"the level is now an attribute, and {operand.text} is not a constant")
    return number


def _level_attribute(cursor: RuleCursor) -> tuple[Edit, int]:
    """The level was an operand until 15, and the attribute `dimension` in 16."""
    tensor = cursor.operand()
    if not cursor.accept(","):
        return _renamed_dimension(cursor)
    operand = cursor.operand()
    level = _constant_level(cursor, operand)
    brace, entry = cursor.pos, f"level = {level} : index"
    if cursor.entries():
        return Edit(tensor.end, brace + 1, f" {{{entry}, "), level
    if cursor.pos != brace:
        raise Unfamiliar
    return Edit(tensor.end, operand.end, f" {{{entry}}}"), level


def _renamed_dimension(cursor: RuleCursor) -> tuple[Edit, int]:
    entry = cursor.entries().get("dimension")
    if entry is None:
        raise Unfamiliar
    level = cursor.value(cursor.value_of(entry), IntegerAttr).value
    return Edit(entry.start, entry.key_end, "level"), level


@rule()
def interleaved(cursor: RuleCursor) -> Edits:
    cursor.operand()
    entry = cursor.entries().get("level")
    if entry:
        written = cursor.value(cursor.value_of(entry), IntegerAttr)
        _refuse_contiguous_view_of_coo(cursor, written.value)
    yield from ()


def _refuse_contiguous_view_of_coo(cursor: RuleCursor, level: int) -> None:
    cursor.take(":")
    tensor = cursor.type()
    cursor.take("to")
    result = cursor.value(cursor.type(), MemRefType)
    start = layout.interleaved_start(encoding_at(cursor, tensor))
    if start is not None and level >= start and result.layout is None:
        raise Error(
            "COO coordinates are interleaved, so the result and its uses now need "
            "the layout strided<[?], offset: ?>"
        )


@rule()
def assemble(cursor: RuleCursor) -> Edits:
    """`%v, %p, %c : V, P, C to T` becomes `(%p, %c), %v : (P, C), V to T`."""
    operands = cursor.separated(cursor.operand)
    cursor.skip_past(":")
    types = cursor.separated(cursor.type)
    cursor.take("to")
    tensor = cursor.type()
    lists = [[each.text for each in fragments] for fragments in (operands, types)]
    if positions := _implied_positions(cursor, types, encoding_at(cursor, tensor)):
        for texts, text in zip(lists, positions, strict=True):
            texts[1] = f"{text}, {texts[1]}"
    else:
        _require_every_buffer(cursor, tensor, operands, types)
    for fragments, (values, *levels) in zip((operands, types), lists, strict=True):
        levels[0] = f"({levels[0]}"
        levels[-1] += ")"
        yield from replace_each(fragments, [*levels, values])


def _implied_positions(
    cursor: RuleCursor, types: list[Fragment], encoding: Encoding
) -> tuple[str, str] | None:
    """A constant and its type. At first the op was for COO only, and left the positions out."""
    fields = layout.fields_of(encoding)
    if len(types) != 2 or len(fields) != 3 or fields[1].levels != range(encoding.lvl_rank):
        return None
    values = cursor.value(types[0], TensorType)
    if not fields[1].is_interleaved or values.rank != 1 or values.shape[0] is None:
        return None
    type_ = TensorType([2], encoding.pos_type)
    constant = f"arith.constant dense<[0, {values.shape[0]}]> : {type_}"
    return cursor.define("positions", constant), str(type_)


def _require_every_buffer(cursor: RuleCursor, tensor: Fragment, *lists: list[Fragment]) -> None:
    count = len(layout.fields_of(encoding_at(cursor, tensor)))
    for fragments in lists:
        if len(fragments) != count or count == 1:
            raise Error(f"it has {len(fragments)} buffers, and today's op needs all {count}")


@rule()
def disassemble(cursor: RuleCursor) -> Edits:
    """The values came before the levels everywhere; now they come after them.

    Old: `%t : T outs(%v, %p, %c : V, P, C) -> V, (P, C), Lv, (Lp, Lc)`
    New: `%t : T out_lvls(%p, %c : P, C) out_vals(%v : V) -> (P, C), V, (Lp, Lc), Lv`
    """
    operand = cursor.operand()
    cursor.entries()
    cursor.take(":")
    tensor = cursor.type()
    if cursor.name.endswith(".disassemble") and cursor.at_word("out_lvls"):
        return
    if cursor.at_word("to"):
        raise Error("today's op writes into buffers that it is given, the positions among them")
    outs = cursor.take("outs")
    cursor.take("(")
    buffers = cursor.separated(cursor.operand)
    cursor.take(":")
    types = cursor.separated(cursor.type)
    closer = cursor.take(")")
    _require_every_buffer(cursor, tensor, buffers, types)
    yield outs.becomes("out_lvls")
    yield from (Edit(first.start, second.start, "") for first, second, *_ in (buffers, types))
    yield closer.followed_by(f" out_vals({buffers[0].text} : {types[0].text})")
    if entries := list(cursor.entries().values()):  # they now follow the tensor
        end = cursor.text.index("}", entries[-1].end) + 1
        yield operand.followed_by(cursor.text[closer.end : end])
        yield Edit(closer.end, end, "")
    cursor.take("->")
    yield from _swap_value_and_levels(cursor)
    cursor.take(",")
    yield from _swap_value_and_levels(cursor)
    yield from _reorder_results(cursor, len(buffers) - 1)


def _swap_value_and_levels(cursor: RuleCursor) -> Edits:
    value = cursor.type()
    cursor.take(",")
    start = cursor.take("(").start
    cursor.separated(cursor.type)
    end = cursor.take(")").end
    yield value.becomes(cursor.text[start:end])
    yield Edit(start, end, value.text)


def _reorder_results(cursor: RuleCursor, levels: int) -> Edits:
    """Names follow their results. A single group, `%r:6`, has its uses renumbered."""
    results = cursor.op.results
    half = levels + 1
    old_numbers = [*range(1, half), 0, *range(half + 1, 2 * half), half]
    starts = list(accumulate((result.size for result in results), initial=0))
    if not results:
        return
    if starts[-1] != 2 * half:
        raise Error(f"it names {starts[-1]} results, but has {2 * half}")
    if len(results) == 1:
        yield from _renumber_uses(cursor, old_numbers)
    elif {1, half, half + 1} <= set(starts):
        slots = [cursor.fragment(each.start, each.end) for each in results]
        starting_at = dict(zip(starts, slots, strict=False))
        texts = [starting_at[at].text for at in old_numbers if at in starting_at]
        yield from replace_each(slots, texts)
    else:
        raise Error("its results are reordered: give each one a name of its own first")


def _renumber_uses(cursor: RuleCursor, old_numbers: list[int]) -> Edits:
    group = cursor.op.results[0]
    for use in cursor.uses_of(group):
        written = re.search(r"#(\d{1,9})$", cursor.fragment(use.start, use.end).code)
        number = int(written[1]) if written else 0
        if number not in old_numbers:
            raise Error(f"its results are reordered, and the uses of {group.name} are unclear")
        start, mark = (use.end - len(written[1]), "") if written else (use.end, "#")
        yield Edit(start, use.end, f"{mark}{old_numbers.index(number)}")
