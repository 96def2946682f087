"""Draws the facts about a model's constants for a terminal."""

from __future__ import annotations

from collections.abc import Iterator

from rich import box
from rich.console import Console, JustifyMethod
from rich.table import Table
from rich.text import Text

from irtext.diagnostics import counted, printable
from irtext.explain.drawing import (
    Parts,
    byte_count,
    draw,
    new_console,
    percent,
    plain,
    sizes,
    title,
)
from irtext.explain.facts import Facts

_FEW_SPLATS = 10
_SHORT_NAME = len("arith.constant")
_GAP = 2
_HEADERS = ["Line", "Type", "Bytes", "Zeros", "2:4", "Smallest", "Saves"]
_NUMERIC = ("Line", "Bytes", "Zeros", "Saves")


def render_weights(report: Facts) -> str:
    console = new_console()
    return draw(console, [_parts(report, console)])


def _parts(report: Facts, console: Console) -> Parts:
    weights, totals = report["weights"], report["totals"]
    yield title(
        report["file"], f"{counted(len(weights), 'constant')}, {byte_count(totals['bytes'])}"
    )
    # Exported code has a splat for every stride and scalar, which would bury the weights.
    splats = sum(each["storage"] == "splat" for each in weights)
    listed = [each for each in weights if each["storage"] != "splat" or splats <= _FEW_SPLATS]
    if listed:
        yield ""
        yield from _listing(listed, console)
        yield ""
    yield from _totals(totals, splats)
    yield from map(plain, report["notes"])


def _listing(weights: list[Facts], console: Console) -> Parts:
    """A long name gets a line of its own. Cut anywhere, two names could look alike."""
    labels = [printable(each["name"] or each["op"] or "alias") for each in weights]
    rows = [_cells(each) for each in weights]
    styles = list(map(_style, weights, rows))
    widths = [max(map(len, column)) for column in zip(_HEADERS, *rows, strict=True)]
    room = console.width - sum(widths) - _GAP * len(widths)
    if max(map(len, labels)) > (room := max(room, _SHORT_NAME)):
        width = max(len(each) for each in ("Constant", *labels) if len(each) <= room)
        yield plain("Constant".ljust(width) + _aligned(_HEADERS, widths), "bold")
        for label, row, style in zip(labels, rows, styles, strict=True):
            if len(label) > width:
                yield plain(label, style)
            yield plain((label * (len(label) <= width)).ljust(width) + _aligned(row, widths), style)
        return
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True)
    for header in ("Constant", *_HEADERS):
        justify: JustifyMethod = "right" if header in _NUMERIC else "left"
        table.add_column(plain(header), justify=justify, overflow="fold")
    for label, row, style in zip(labels, rows, styles, strict=True):
        table.add_row(*(plain(cell, style) for cell in (label, *row)))
    yield table


def _style(weight: Facts, row: list[str]) -> str:
    return "green" if row[-1] else "" if weight["storage"] in ("inline", "resource") else "dim"


def _aligned(cells: list[str], widths: list[int]) -> str:
    return "".join(
        " " * _GAP + (cell.rjust(width) if header in _NUMERIC else cell.ljust(width))
        for header, cell, width in zip(_HEADERS, cells, widths, strict=True)
    )


def _cells(weight: Facts) -> list[str]:
    type = "x".join(filter(None, [sizes(weight["shape"]), weight["element_type"]]))
    size, smallest = weight["bytes"], weight["smallest"]
    if smallest is None:
        return [str(weight["line"]), type, f"{size:,}", "?", "?", "elided", ""]
    saved = size - smallest["bytes"] if smallest["encoding"] else 0
    return [
        str(weight["line"]),
        type,
        f"{size:,}",
        _share(weight["zero_share"]),
        "yes" if weight["is_2_4"] else "no",
        smallest["name"],
        _share(saved / size) if saved else "",
    ]


def _share(share: float) -> str:
    """Only all is 100%, and only none is 0%."""
    return "<0.1%" if 0 < share < 0.001 else ">99%" if 0.99 < share < 1 else percent(share)


def _totals(totals: Facts, splats: int) -> Iterator[Text]:
    if size := totals["weighed_bytes"]:
        zeros, fit = _share(totals["zero_share"]), counted(totals["constants_2_4"], "constant")
        yield title("Total", f"{byte_count(size)} of data, {zeros} zeros, {fit} in 2:4.")
        if saved := totals["saved_bytes"]:
            yield title("Smallest formats", f"{byte_count(totals['smallest_bytes'])}.")
            yield title("Sparsity would save", f"{byte_count(saved)}, or {_share(saved / size)}.")
        else:
            yield plain("Sparsity would save nothing.", "bold")
    if splats:
        size = byte_count(totals["splat_bytes"])
        yield plain(
            f"Not counted: {counted(splats, 'splat')} of {size}, each stored as one element."
        )
    if totals["elided_bytes"]:
        yield plain(f"Not counted: {byte_count(totals['elided_bytes'])} whose data is elided.")
    if totals["unread"]:
        blobs = counted(totals["unread"], "blob")
        yield plain(f"Not counted: {blobs} of data that no readable constant uses.")
