"""Draws the facts about types and data for a terminal."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from itertools import product

from rich import box
from rich.console import Console
from rich.padding import Padding
from rich.table import Table
from rich.text import Text

from irtext.explain.drawing import (
    Parts,
    amount,
    byte_count,
    draw,
    new_console,
    percent,
    plain,
    sizes,
    title,
)
from irtext.explain.facts import Facts

_ROW_COLOURS = ("cyan", "magenta", "green", "yellow", "blue", "red")
_EIGHTHS = " ▏▎▍▌▋▊▉"
_SHADES = ("· ", "░░", "▒▒", "▓▓", "██")
_ASCII_SHADES = (". ", "::", "++", "**", "##")
_MAX_BAR = 60
_MAX_SPREAD = 6


def render(report: Facts) -> str:
    console = new_console()
    drawn: set[str] = set()
    sections = [_subject(subject, console, drawn) for subject in report["subjects"]]
    if report["data"]:
        sections.append(_ranking(report["data"], console))
    return draw(console, sections)


def _code(source: str, console: Console) -> Text:
    """An encoding that stays valid when it is copied: it breaks only after `<{` or a comma."""
    if len(source) <= console.width:
        return plain(source)
    head, _, body = source.partition("<{")
    lines = [f"{head}<{{"]
    for entry in re.split(r"(?<=,)(?= \w+ = )", body):
        levels = re.split(r"(?<=,)(?= [^,()]* : )", entry)
        for piece in levels if len(entry) >= console.width else [entry]:
            if len(lines) == 1 or len(lines[-1] + piece) > console.width:
                lines.append(" " if entry.startswith(piece) else "   ")
            lines[-1] += piece
    return Text("\n").join(map(plain, lines))


def _table(headers: Sequence[str], rows: Sequence[Sequence[int | str]]) -> Table:
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True)
    for header, cells in zip(headers, zip(*rows, strict=True), strict=True):
        is_numeric = all(isinstance(cell, int) or not cell for cell in cells)
        table.add_column(
            plain(header),
            justify="right" if is_numeric else "left",
            overflow="fold",
            no_wrap=header == "Bits",
        )
    for row in rows:
        table.add_row(*(plain(amount(cell)) for cell in row))
    return table


def _subject(facts: Facts, console: Console, drawn: set[str]) -> Parts:
    if facts["kind"] == "sparse":
        yield from _sparse(facts, console)
    else:
        yield from _data_type(facts) if facts["kind"] == "dtype" else _dense(facts)
    if facts["hardware"]:
        yield _hardware(facts["hardware"])
    if facts.get("example") and facts["encoding"] not in drawn:
        drawn.add(facts["encoding"])
        yield ""
        yield from _example(facts, console)


def _verdict(is_good: bool | None, words: str, reason: str | None) -> Text:
    heading = plain(words, {True: "bold green", False: "bold red", None: "bold yellow"}[is_good])
    return Text.assemble(heading, plain(f": {reason}." if reason else "."), overflow="fold")


def _hardware(facts: Facts) -> Text:
    verb = {True: "Suits", False: "Does not suit", None: "Not known for"}[facts["supported"]]
    return _verdict(facts["supported"], f"{verb} {facts['target']}", facts["reason"])


def _data_type(facts: Facts) -> Parts:
    lanes = f"{facts['lanes']}{' x vscale' if facts['scalable'] else ''}"
    each = f"{lanes} lanes of " if lanes not in ("0", "1") else ""
    yield title(facts["name"], f"{each}{facts['bits']} bits")
    dlpack = facts["dlpack"] and "code {}, bits {}, lanes {}".format(*facts["dlpack"])
    rows = {
        "MLIR": facts["mlir"],
        "bytes": facts["bytes"],
        "range": facts["max"] and f"{facts['min']} to {facts['max']}",
        "DLPack": dlpack,
    }
    table = Table.grid(padding=(0, 2))
    for label, value in rows.items():
        if value is not None:
            table.add_row(plain(label, "bold"), plain(value))
    yield table
    if facts["bits"] % 8:
        yield plain("Lanes share their bytes; elements of a buffer each start on a new byte.")


def _dense(facts: Facts) -> Parts:
    yield title("dense", facts["type"])
    if facts["bytes"] is None:
        yield plain(f"One buffer of {facts['element_type']}, whose size the type does not tell.")
    else:
        elements = f"{facts['elements']:,} {facts['element_type']}"
        yield plain(f"One buffer of {elements}: {byte_count(facts['bytes'])}.")


def _sparse(facts: Facts, console: Console) -> Parts:
    yield title(facts["name"], facts["meaning"])
    alias = facts["alias"] or "#sparse"
    place = f"  // {facts['place']}" if facts["place"] else ""
    yield _code(f"{alias} = {facts['encoding']}", console)
    yield plain(f"tensor<{sizes(facts['shape'])}x{facts['element_type']}, {alias}>{place}")
    yield ""
    levels = [list({**each, "bits": f"{each['bits']:#_x}"}.values()) for each in facts["levels"]]
    yield _table(["Level", "Holds", "Type", "Bits", "Size", "Entries"], levels)
    yield ""
    yield _table(*buffer_table(facts))
    yield ""
    yield from remarks(facts)
    if data := facts["data"]:
        words = "The data fits" if data["fits"] else "The data does not fit"
        yield _verdict(data["fits"], words, data["reason"] and _place_and_cause(data["reason"]))


def buffer_table(facts: Facts) -> tuple[list[str], list[list[int | str]]]:
    """The headers and the rows."""
    return ["Buffer", "Type", "Length", "Bytes"], [
        [_buffer_name(each), each["type"], each["length"], each["bytes"]]
        for each in facts["buffers"]
    ]


def remarks(facts: Facts) -> Iterator[Text]:
    yield _total(facts["bytes"], facts["dense_bytes"])
    if facts["bytes_range"]:
        yield plain(
            "The data decides the total, from {:,} to {:,} bytes.".format(*facts["bytes_range"])
        )
    if variables := [f"{name} is {meaning}" for name, meaning in facts["variables"].items()]:
        yield plain(f"Here {'; '.join(variables)}.")
    yield from map(plain, facts["notes"])
    if facts["sparsifier"]:
        yield from _modes(facts["sparsifier"])


def _modes(facts: Facts) -> Iterator[Text]:
    modes = facts["modes"]
    causes = "; ".join(each["message"] for each in facts["faults"] if modes or each["warning"])
    if not causes:
        yield _verdict(True, "Runs in both modes of MLIR's sparsifier", None)
    elif modes:
        yield _verdict(None, f"Runs only with --sparsifier={modes[0]}", causes)
    else:
        yield _verdict(False, "Runs in neither mode of MLIR's sparsifier", causes)
        yield title("The nearest that runs", facts["nearest"])


def _place_and_cause(reason: str) -> str:
    """The heading has said already that something does not fit."""
    return re.sub(r"^the element (at \(.*?\)) does not fit:", r"\1,", reason)


def _buffer_name(buffer: Facts) -> str:
    levels = buffer["levels"]
    return f"coordinates[{levels[0]}..{levels[-1]}]" if len(levels) > 1 else str(buffer["name"])


def _total(total: int | str, dense: int | None) -> Text:
    if isinstance(total, str):
        comparison = f"; dense takes {byte_count(dense)}" if dense else ""
        return title("Total", f"{total} bytes{comparison}.")
    comparison = f", {percent(total / dense)} of dense" if dense else ""
    return title("Total", f"{byte_count(total)}{comparison}.")


def _example(facts: Facts, console: Console) -> Parts:
    example = facts["example"]
    smaller = ", with smaller blocks" if example["has_smaller_blocks"] else ""
    yield title("Example", f"{sizes(example['shape'])}{smaller}")
    matrix, colours = _matrix(example)
    buffers = Table.grid(padding=(0, 2))
    buffers.add_column(no_wrap=True)
    for buffer in facts["buffers"]:
        for batch, numbers in enumerate(example["buffers"][buffer["name"]]):
            label = plain("" if batch else _buffer_name(buffer), "bold")
            buffers.add_row(label, _contents(buffer, numbers, colours))
    if max(map(len, matrix.plain.splitlines())) > console.width // 3:
        yield Padding.indent(matrix, 2)
        yield ""
        yield Padding.indent(buffers, 2)
    else:
        sides = Table.grid(padding=(0, 4))
        sides.add_column(no_wrap=True)
        sides.add_row(matrix, buffers)
        yield Padding.indent(sides, 2)


def _matrix(example: Facts) -> tuple[Text, dict[int, str]]:
    """The drawing, plane by plane, and the colour of each value, which is that of its row."""
    *leading, columns = example["shape"]
    width = max(len(str(each)) for each in example["elements"])
    lines, colours = [], {}
    for row, index in enumerate(product(*map(range, leading))):
        if row and not index[-1]:
            lines.append(Text())
        values = example["elements"][row * columns : (row + 1) * columns]
        colours.update(dict.fromkeys(values, _ROW_COLOURS[row % len(_ROW_COLOURS)]))
        colours[0] = "dim"
        lines.append(Text(" ").join(plain(f"{v or '.':>{width}}", colours[v]) for v in values))
    return Text("\n").join(lines), colours


def _contents(buffer: Facts, numbers: Sequence[int], colours: dict[int, str]) -> Text:
    if not buffer["levels"]:
        return Text(" ").join(plain(number, colours[number]) for number in numbers)
    step = len(buffer["levels"])
    entries = [",".join(map(str, numbers[at : at + step])) for at in range(0, len(numbers), step)]
    return plain(" ".join(entries))


def _ranking(facts: Facts, console: Console) -> Parts:
    yield title(
        facts["file"],
        f"{sizes(facts['shape'])} {facts['dtype']}, {facts['nnz']:,} "
        f"{'entry' if facts['nnz'] == 1 else 'entries'} "
        f"({percent(facts['density'])} of the elements)",
    )
    yield ""
    if facts["pattern"]:
        yield from _pattern(facts["pattern"], len(facts["shape"]), console.options.ascii_only)
        yield ""
    fitting = [each for each in facts["formats"] if each["bytes"] is not None]
    yield _chart(facts, [(each["name"], each["bytes"]) for each in fitting], console)
    yield ""
    for each in facts["formats"]:
        if each["reason"]:
            yield _verdict(False, f"Not {each['name']}", _place_and_cause(each["reason"]))
    if facts["hardware"]:
        yield title(f"2:4 on {facts['hardware']['target']}", f"{facts['hardware']['reason']}.")
    yield from map(plain, facts["notes"])
    if len(fitting) < len(facts["formats"]) or facts["hardware"] or facts["notes"]:
        yield ""
    for each in fitting:
        alias = re.sub(r"\W+", "_", each["name"].replace("2:4", "NV_24")).rstrip("_")
        yield _code(f"#{alias} = {each['encoding']}", console)


def _pattern(pattern: Facts, rank: int, ascii_only: bool) -> Parts:
    """A cell is two characters wide, which looks square. The fullest has the darkest shade."""
    shades = _ASCII_SHADES if ascii_only else _SHADES
    counts = pattern["counts"]
    fullest = max(map(max, counts)) or 1
    lines = (
        "".join(shades[-(-count * (len(shades) - 1) // fullest)] for count in row) for row in counts
    )
    yield Padding.indent(Text("\n".join(lines), no_wrap=True), 2)
    axes = " of the first two dimensions" if rank > 2 else ""
    if axes or max(pattern["cell"]) > 1:
        yield plain(
            f"A cell is {sizes(pattern['cell'])}{axes}; the darkest has {fullest:,} entries."
        )


def _chart(facts: Facts, rows: list[tuple[str, int]], console: Console) -> Table:
    """Dense and 2:4 are often hundreds of times the smallest, so a bar may run off the scale."""
    rows = sorted([*rows, ("dense", facts["dense_bytes"])], key=lambda row: row[1])
    scale = max(count for _, count in rows if count <= _MAX_SPREAD * rows[0][1]) or 1
    header = f"Bytes ({facts['element_type']})"
    taken = max(len(name) for name, _ in rows) + max(len(header), len(amount(rows[-1][1])))
    room = max(min(console.width - taken - 8, _MAX_BAR), 4)
    table = Table(box=None, pad_edge=False)
    table.add_column(plain("Format"))
    table.add_column(plain(header), justify="right", overflow="fold")
    table.add_column(no_wrap=True)
    for rank, (name, count) in enumerate(rows):
        bar = _bar(count / scale, room, console.options.ascii_only)
        style = "green" if not rank else "dim" if name == "dense" else "blue"
        table.add_row(plain(name), plain(amount(count)), plain(bar, style))
    return table


def _bar(share: float, room: int, ascii_only: bool) -> str:
    whole, eighths = divmod(max(round(min(share, 1) * room * 8), 1), 8)
    bar = "#" * max(whole, 1) if ascii_only else "█" * whole + _EIGHTHS[eighths].strip()
    return bar + ">" * (share > 1)
