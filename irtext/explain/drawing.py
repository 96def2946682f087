"""What the displays share. All text goes through `plain`, so none of it is markup."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence

from rich.console import Console, RenderableType
from rich.text import Text

from irtext.diagnostics import printable

_MIN_WIDTH = 40
_UNITS = ("KiB", "MiB", "GiB", "TiB", "PiB", "EiB")

Parts = Iterator[RenderableType]


def new_console() -> Console:
    console = Console(markup=False, emoji=False, highlight=False)
    console.width = max(console.width, _MIN_WIDTH)
    return console


def draw(console: Console, sections: Iterable[Parts]) -> str:
    """The text for standard output, in its width, and in colour if it is a terminal."""
    with console.capture() as capture:
        for number, section in enumerate(sections):
            if number:
                console.print()
            for part in section:
                console.print(part)
    return "".join(line.rstrip() + "\n" for line in capture.get().splitlines())


def plain(value: object, style: str = "") -> Text:
    return Text(printable(str(value)), style, overflow="fold")


def title(name: str, rest: str) -> Text:
    return Text.assemble(plain(name, "bold"), plain(f": {rest}"), overflow="fold")


def amount(value: int | str) -> str:
    return f"{value:,}" if isinstance(value, int) else value


def byte_count(count: int) -> str:
    power = min((count.bit_length() - 1) // 10, len(_UNITS))
    if power < 1:
        return f"{count:,} bytes"
    return f"{count:,} bytes ({count / 1024**power:.1f} {_UNITS[power - 1]})"


def sizes(shape: Sequence[int | None]) -> str:
    return "x".join("?" if size is None else str(size) for size in shape)


def percent(share: float) -> str:
    return f"{share:.0%}" if share >= 0.1 else f"{share * 100:.2g}%"
