"""Rules for the ops that take a sparse tensor apart into buffers, or put it together."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import accumulate

from irtext.diagnostics import Error
from irtext.ir.attributes import IntegerAttr
from irtext.ir.memref import MemRefType
from irtext.ir.types import TensorType
from irtext.source.upgrade.op_reader import OpReader, Piece, Unfamiliar, in_parentheses, refill
from irtext.sparse import layout
from irtext.sparse.encoding import Encoding, encoding_of
from irtext.syntax.edits import Edit


def encoding_at(reader: OpReader, type_: Piece) -> Encoding:
    encoding = encoding_of(reader.value_at(type_.start, TensorType))
    if encoding is None:
        raise Error("its tensor has no sparse encoding that irtext knows")
    return encoding


def pointers(reader: OpReader) -> Iterator[Edit]:
    yield reader.renamed("sparse_tensor.positions")
    yield _level_attribute(reader)[0]


def indices(reader: OpReader) -> Iterator[Edit]:
    yield reader.renamed("sparse_tensor.coordinates")
    edit, level = _level_attribute(reader)
    yield edit
    if not reader.op.is_generic:
        _refuse_contiguous_view_of_coo(reader, level)


def _level_attribute(reader: OpReader) -> tuple[Edit, int]:
    """The level was an operand until 15, and the attribute `dimension` in 16."""
    if reader.op.is_generic:
        reader.skip_to("{")
        return _renamed_dimension(reader)
    tensor = reader.operand()
    if not reader.accept(","):
        return _renamed_dimension(reader)
    operand = reader.operand()
    level = reader.constant_of(operand)
    if level is None:
        raise Error(f"the level is now an attribute, and {operand.text} is not a constant")
    if "//" in reader.text[tensor.end : operand.start]:
        raise Error("a comment stands between its operands")
    brace, entry = reader.pos, f"level = {level} : index"
    if reader.entries():
        return Edit(tensor.end, brace + 1, f" {{{entry}, "), level
    if reader.pos != brace:
        raise Unfamiliar
    return Edit(tensor.end, operand.end, f" {{{entry}}}"), level


def _renamed_dimension(reader: OpReader) -> tuple[Edit, int]:
    entry = reader.entries().get("dimension")
    if entry is None:
        raise Unfamiliar
    level = reader.value_at(entry.value_start, IntegerAttr).value
    return Edit(entry.start, entry.key_end, "level"), level


def _refuse_contiguous_view_of_coo(reader: OpReader, level: int) -> None:
    reader.take(":")
    tensor = reader.type()
    reader.take("to")
    result = reader.value_at(reader.type().start, MemRefType)
    start = layout.interleaved_start(encoding_at(reader, tensor))
    if start is not None and level >= start and result.layout is None:
        raise Error(
            "COO coordinates are interleaved, so the result and its uses now need "
            "the layout strided<[?], offset: ?>"
        )


def pack(reader: OpReader) -> Iterator[Edit]:
    """`%v, %p, %c : V, P, C to T` becomes `(%p, %c), %v : (P, C), V to T`."""
    if reader.op.name.endswith(".assemble") and reader.at("("):
        return
    operands = reader.separated(reader.operand)
    reader.entries()
    reader.take(":")
    types = reader.separated(reader.type)
    reader.take("to")
    _require_every_buffer(reader, reader.type(), operands, types)
    yield reader.renamed("sparse_tensor.assemble")
    for pieces in (operands, types):
        yield from refill(pieces, [*in_parentheses(pieces[1:]), pieces[0].text])


def _require_every_buffer(reader: OpReader, tensor: Piece, *lists: list[Piece]) -> None:
    """Between 16 and 17 these ops were for COO only, and left the positions out."""
    count = len(layout.fields_of(encoding_at(reader, tensor)))
    for pieces in lists:
        if len(pieces) != count or count == 1:
            raise Error(f"it has {len(pieces)} buffers, and today's op needs all {count}")


def unpack(reader: OpReader) -> Iterator[Edit]:
    """The values came before the levels everywhere; now they come after them.

    Old: `%t : T outs(%v, %p, %c : V, P, C) -> V, (P, C), Lv, (Lp, Lc)`
    New: `%t : T out_lvls(%p, %c : P, C) out_vals(%v : V) -> (P, C), V, (Lp, Lc), Lv`
    """
    operand = reader.operand()
    reader.entries()
    reader.take(":")
    tensor = reader.type()
    if reader.op.name.endswith(".disassemble") and reader.at_word("out_lvls"):
        return
    if reader.at_word("to"):
        raise Error("today's op writes into buffers that it is given, the positions among them")
    outs = reader.take("outs")
    reader.take("(")
    buffers = reader.separated(reader.operand)
    reader.take(":")
    types = reader.separated(reader.type)
    closer = reader.take(")")
    _require_every_buffer(reader, tensor, buffers, types)
    yield reader.renamed("sparse_tensor.disassemble")
    yield outs.becomes("out_lvls")
    yield _removal_of_first(reader, buffers)
    yield _removal_of_first(reader, types)
    yield closer.followed_by(f" out_vals({buffers[0].text} : {types[0].text})")
    if entries := list(reader.entries().values()):  # they now follow the tensor
        end = reader.text.index("}", entries[-1].end) + 1
        yield operand.followed_by(reader.text[closer.end : end])
        yield Edit(closer.end, end, "")
    reader.take("->")
    yield from _swap_value_and_levels(reader)
    reader.take(",")
    yield from _swap_value_and_levels(reader)
    yield from _reorder_results(reader, len(buffers) - 1)


def _removal_of_first(reader: OpReader, pieces: list[Piece]) -> Edit:
    gap = reader.text[pieces[0].end : pieces[1].start]
    comment = gap[gap.index("//") :] if "//" in gap else ""
    if comment and "," not in gap[: -len(comment)]:
        raise Error("a comment stands between its operands")
    return Edit(pieces[0].start, pieces[1].start, comment)


def _swap_value_and_levels(reader: OpReader) -> Iterator[Edit]:
    value = reader.type()
    reader.take(",")
    start = reader.take("(").start
    reader.separated(reader.type)
    end = reader.take(")").end
    yield value.becomes(reader.text[start:end])
    yield Edit(start, end, value.text)


def _reorder_results(reader: OpReader, levels: int) -> Iterator[Edit]:
    """Names follow their results. A single group, `%r:6`, has its uses renumbered."""
    results = reader.op.results
    half = levels + 1
    old_numbers = [*range(1, half), 0, *range(half + 1, 2 * half), half]
    starts = list(accumulate((result.count for result in results), initial=0))
    if not results:
        return
    if starts[-1] != 2 * half:
        raise Error(f"it names {starts[-1]} results, but has {2 * half}")
    if len(results) == 1:
        yield from _renumber_uses(reader, results[0].name, old_numbers)
    elif {1, half, half + 1} <= set(starts):
        slots = [
            Piece(each.start, each.end, reader.text[each.start : each.end]) for each in results
        ]
        starting_at = dict(zip(starts, slots, strict=False))
        yield from refill(slots, [starting_at[at].text for at in old_numbers if at in starting_at])
    else:
        raise Error("its results are reordered: give each one a name of its own first")


def _renumber_uses(reader: OpReader, name: str, old_numbers: list[int]) -> Iterator[Edit]:
    op = reader.op
    for use in reader.mentions(name, op.region.start, op.region.end):
        if op.start <= use.start() < op.end:
            continue
        number = int(use[2] or 0)
        if use.start() < op.start or number not in old_numbers:
            raise Error(f"its results are reordered, and the uses of {name} are unclear")
        yield Edit(*use.span(), f"{name}#{old_numbers.index(number)}")
