"""Writes a summary for a terminal. A name is never cut: what does not fit goes on a new line."""

from __future__ import annotations

import re
import textwrap
from collections.abc import Iterable, Iterator, Sequence, Sized
from itertools import groupby

from irtext.analysis.labels import shape_label, short_places, short_type
from irtext.analysis.summary.facts import EntryPoint, Facts, Gap
from irtext.core.values.attributes import SymbolRefAttr
from irtext.core.values.nodes import Type
from irtext.diagnostics import printable

Lines = Iterator[str]

_BYTE_UNITS = ("B", "KiB", "MiB", "GiB", "TiB", "PiB", "EiB")
_FLOP_UNITS = ("FLOP", "kFLOP", "MFLOP", "GFLOP", "TFLOP", "PFLOP", "EFLOP")
_OPS_PER_ROW_OF_TOP = 4
_TYPES_PER_ROW_OF_TOP = 3


def _scaled(count: int, units: Sequence[str], base: int) -> str:
    power = max((at for at in range(len(units)) if count >= base**at), default=0)
    if not power:
        return f"{count:,} {units[0]}"
    amount = count / base**power
    return f"{amount:.1f} {units[power]}" if amount < 10_000 else f"{count:.2e} {units[0]}"


def _size(count: int | None) -> str:
    return "?" if count is None else _scaled(count, _BYTE_UNITS, 1024)


def _many(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def _times(count: int, text: str) -> str:
    return text if count == 1 else f"{count:,} x {text}"


def _and_more(count: int) -> str:
    return f" and {count:,} more" if count else ""


def _meaning(variable: str) -> str:
    """Of one in the formula for a sparse tensor's bytes."""
    if variable[1:].isdigit():
        what = "the size of dimension" if variable[0] == "d" else "the number of entries at level"
        return f"{what} {variable[1:]}"
    return "the number of stored values" if variable == "nnz" else "the bytes of an element"


def _share(part: int, whole: int) -> str:
    share = part / whole
    return "<1%" if share < 0.01 else ">99%" if 0.99 < share < 1 else f"{share:.0%}"


def _with_commas(items: Sequence[str]) -> list[str]:
    return [*(f"{each}," for each in items[:-1]), *items[-1:]]


class Page:
    def __init__(self, facts: Facts, top: int, width: int, colour: bool) -> None:
        self._facts, self._top, self._width, self._colour = facts, top, max(width, 40), colour
        found = facts.arithmetic
        lists = found.lines, found.not_counted, facts.constants, facts.intermediates
        self._places = short_places(each.place for rows in lists for each in rows)

    def text(self) -> str:
        sections = [
            [line for note in self._facts.notes for line in self._prose(note, "")],
            self._entry_points(),
            self._arithmetic(),
            self._not_counted(),
            self._weights(),
            self._intermediates(),
            self._sparse_types(),
            self._element_types(),
            self._ops(),
        ]
        texts = ("".join(f"{line.rstrip()}\n" for line in section) for section in sections)
        return "\n".join(filter(None, texts))

    def _heading(self, name: str, rest: str = "") -> Lines:
        first, *others = self._flowed(f"{name}{': ' * bool(rest)}{rest}".split(" "), "", "  ")
        yield f"\x1b[1m{name}\x1b[0m{first[len(name) :]}" if self._colour else first
        yield from others

    def _prose(self, text: str, indent: str = "  ") -> Lines:
        return self._flowed(text.split(" "), indent, indent)

    def _flowed(self, words: Iterable[str], first: str, later: str, gap: str = " ") -> Lines:
        """Lines break between the words, and within one only if it is wider than a line."""
        line, is_fresh = first, True
        for word in filter(None, map(printable, words)):
            if not is_fresh and len(line + gap + word) > self._width:
                yield line
                line, is_fresh = later, True
            line, is_fresh = line + ("" if is_fresh else gap) + word, False
            if len(line) > self._width:
                *whole, line = textwrap.wrap(line, self._width, subsequent_indent=later) or [""]
                yield from whole
        yield line

    def _table(self, rows: Sequence[Sequence[str]], numbers: int) -> Lines:
        """The first columns are numbers. The others line up as far as the width allows."""
        rows = [list(map(printable, row)) for row in rows]
        widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
        is_aligned = sum(width + 2 for width in widths if width) <= self._width
        for row in rows:
            cells = list(zip(row, widths, strict=True))
            lead = "".join(f"  {cell:>{width}}" for cell, width in cells[:numbers]) + "  "
            texts = [cell.ljust(width * is_aligned) for cell, width in cells[numbers:]]
            yield from self._flowed(texts, lead, " " * min(len(lead) + 2, self._width // 2), "  ")

    def _more(self, items: Sized, noun: str, shown: int | None = None) -> Lines:
        if (rest := len(items) - (shown or self._top)) > 0:
            yield f"  and {_many(rest, f'more {noun}')}"

    def _entry_points(self) -> Lines:
        entries = self._facts.entry_points
        if entries:
            count = self._facts.functions
            rest = f"{len(entries):,} of {count:,} functions" if count > len(entries) else ""
            yield from self._heading("Entry points", rest)
        for entry in entries[: self._top]:
            yield from self._signature(entry)
            if entry.multiply_adds and entry.multiply_adds != self._facts.arithmetic.multiply_adds:
                amount = _many(entry.multiply_adds, "multiply-add")
                yield f"      {'' if entry.is_exact else 'at least '}{amount} in a call"
        yield from self._more(entries, "entry point")

    def _signature(self, entry: EntryPoint) -> Lines:
        inputs, results = self._listed(entry.inputs) or [""], self._listed(entry.results)
        head = f"{SymbolRefAttr(entry.name)}("
        is_long = len(f"  {head}{inputs[0]})") > self._width
        inputs[:1] = [head, inputs[0]] if is_long else [head + inputs[0]]
        inputs[-1] += ")"
        if results:
            results[0] = f"-> {results[0]}"
        return self._flowed([*inputs, *results], "  ", "      ")

    def _listed(self, types: Sequence[Type]) -> list[str]:
        runs = [(len(list(run)), type_) for type_, run in groupby(types)]
        shown = self._top * _TYPES_PER_ROW_OF_TOP
        items = [_times(count, short_type(type_)) for count, type_ in runs[:shown]]
        rest = sum(count for count, _ in runs[shown:])
        return _with_commas([*items, f"and {rest:,} more"] if rest else items)

    def _arithmetic(self) -> Lines:
        found = self._facts.arithmetic
        if not found.multiply_adds:
            verdict = "no contractions or convolutions" if found.is_exact else "none counted"
            yield from self._heading("Arithmetic", verdict)
            return
        amount = _many(found.multiply_adds, "multiply-add")
        flops = _scaled(found.flops, _FLOP_UNITS, 1000)
        yield from self._heading(
            "Arithmetic", f"{'at least ' * (not found.is_exact)}{amount} ({flops})"
        )
        rows = [
            (
                f"{line.multiply_adds:,}",
                _share(line.multiply_adds, found.multiply_adds),
                self._places[line.place] or "no location",
                ", ".join(_times(count, name) for name, count in line.runs.items()),
            )
            for line in found.lines[: self._top]
        ]
        yield from self._table(rows, 2)
        yield from self._more(found.lines, "line")
        if padding := found.padding_multiply_adds:
            total = found.multiply_adds + padding
            yield from self._prose(f"With the padding of convolutions, it is {total:,}.")

    def _not_counted(self) -> Lines:
        gaps, unknown = self._facts.arithmetic.not_counted, self._facts.arithmetic.unknown_ops
        if gaps or unknown:
            yield from self._heading("Not counted")
        for gap in gaps[: self._top]:
            yield from self._flowed(self._about(gap).split(" "), "  ", "      ")
        yield from self._more(gaps, "case")
        if unknown:
            names = [*unknown][: self._top]
            rest = _and_more(len(unknown) - len(names))
            ops = _many(sum(unknown.values()), "op")
            text = f"{ops} that irtext does not know: {', '.join(names)}{rest}."
            yield from self._flowed(text.split(" "), "  ", "      ")

    def _about(self, gap: Gap) -> str:
        where = f"{', first' * (gap.ops > 1)} at {self._places[gap.place]}" if gap.place else ""
        each = gap.multiply_adds_per_run
        amount = "" if each is None else f" A run has {_many(each, 'multiply-add')}."
        return f"{_times(gap.ops, gap.op)}{where}: {gap.reason}.{amount}"

    def _weights(self) -> Lines:
        totals = self._facts.weights
        listed = [each for each in self._facts.constants if each.storage != "splat"]
        splats = [it for it in self._facts.constants if it.storage == "splat" and it.elements != 1]
        if not listed and not splats:
            return
        amount = "none"
        if totals.constants:
            exact = f" ({totals.bytes:,} bytes)" * (totals.bytes >= 1024)
            amount = f"{'at least ' * bool(totals.unsized)}{_size(totals.bytes)}{exact} in "
            amount += f"{_many(totals.constants, 'constant')}, {_many(totals.elements, 'element')}"
        yield from self._heading("Weights", amount)
        rows = [
            (
                _size(each.bytes),
                shape_label(each.type) if each.type else "",
                each.storage if each.storage in ("sparse", "elided") else "",
                each.name or self._places[each.place],
            )
            for each in listed[: self._top]
        ]
        yield from self._table(rows, 1)
        yield from self._more(listed, "constant")
        if totals.elided_bytes:
            yield from self._prose(f"The data of {_size(totals.elided_bytes)} is elided.")
        if totals.stored_bytes > totals.bytes - totals.elided_bytes:
            yield from self._prose(f"Unpacked, as MLIR holds them: {_size(totals.stored_bytes)}.")
        if splats and (largest := splats[0].type):
            yield from self._prose(
                f"Not in the total: {_many(totals.splats, 'splat')} of {_size(totals.splat_bytes)} "
                f"if expanded, up to {shape_label(largest)}."
            )

    def _intermediates(self) -> Lines:
        groups = self._facts.intermediates
        sized = [each for each in groups if each.bytes is not None]
        if not sized:
            return
        yield from self._heading("Largest intermediate tensors")
        rows = [
            (
                _times(it.values, _size(it.bytes)),
                shape_label(it.type),
                it.op,
                self._places[it.place],
            )
            for it in sized[: self._top]
        ]
        yield from self._table(rows, 1)
        if unsized := sum(each.values for each in groups if each.bytes is None):
            yield f"  The size of {_many(unsized, 'other')} is dynamic or unknown."

    def _sparse_types(self) -> Lines:
        types = self._facts.sparse_types
        if not types:
            return
        yield from self._heading("Sparse tensors")
        shown = types[: self._top]
        for encoding in dict.fromkeys(each.encoding for each in shown):
            group = [each for each in shown if each.encoding is encoding]
            entries = str(encoding).partition("{ ")[2].rpartition(" }")[0]
            yield from self._flowed(f"{group[0].format}: {entries}".split(" "), "  ", "      ")
            for each in group:
                size = f"takes {each.bytes} bytes" if each.bytes else ""
                yield from self._flowed([short_type(each.type), size], "    ", "      ")
        yield from self._more(types, "type")
        names = {name for each in shown for name in re.findall(r"[a-z]\w*", each.bytes or "")}
        if meanings := [f"{name} is {_meaning(name)}" for name in sorted(names)]:
            yield from self._prose(f"{', '.join(meanings)}.")

    def _element_types(self) -> Lines:
        if counts := self._facts.element_types:
            yield from self._heading("Values by element type")
            items = [_times(count, name) for name, count in counts.items()]
            shown = self._top * _TYPES_PER_ROW_OF_TOP
            yield from self._flowed(_with_commas(items[:shown]), "  ", "  ")
            yield from self._more(items, "type", shown)

    def _ops(self) -> Lines:
        counts, shown = self._facts.ops, self._top * _OPS_PER_ROW_OF_TOP
        yield from self._heading("Ops", f"{sum(counts.values()):,} of {_many(len(counts), 'kind')}")
        digits = len(f"{max(counts.values(), default=0):,}")
        cells = [f"  {count:>{digits},}  {printable(name)}" for name, count in counts.items()][
            :shown
        ]
        width = max(map(len, cells), default=0) + 2
        height = -(-len(cells) // max(1, (self._width + 2) // width))
        for row in range(height):
            yield "".join(cell.ljust(width) for cell in cells[row::height])
        yield from self._more(counts, "kind", shown)
