"""The small protocol through which values spell themselves, and how names are quoted."""

from __future__ import annotations

import re
from collections.abc import Iterable
from contextvars import ContextVar
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from irtext.core.values.attributes import DistinctAttr
    from irtext.core.values.locations import Location
    from irtext.core.values.nodes import Node
    from irtext.core.values.resources import Resource

_is_bare_name = re.compile(r"[A-Za-z_][A-Za-z0-9_$.]*").fullmatch
_fits_after_a_dot = re.compile(r"[A-Za-z][A-Za-z0-9._]*+(?:<.*>)?", re.DOTALL).fullmatch
_needs_no_escape = re.compile(r"[ !#-\[\]-~]*").fullmatch
_BYTE_ESCAPES = {
    **{byte: f"\\{byte:02X}" for byte in range(256) if not 32 <= byte < 127},
    ord('"'): "\\22",
    ord("\\"): "\\\\",
}

# Python refuses to convert integers beyond a few hundred digits when so configured.
_SAFE_DIGITS = 600
_SAFE_INTEGER = 10**_SAFE_DIGITS

FILE_SPELLER: ContextVar[Speller | None] = ContextVar("file speller", default=None)
"""While an op is printed, the speller that numbers `distinct` ids and lists resources."""


class Speller:
    """Spells every value in place. The module printer's subclass uses aliases instead.

    What has a meaning throughout a file is left to `FILE_SPELLER`. So it cannot be skipped, however
    an op's `print` function gets its text, be it by `str`.
    """

    elide_above: int | None = None
    """Element attributes with more elements than this print without their data."""
    elided: str = "dense_resource<__elided__>"
    """What stands for that data."""
    hex_above: int = 100
    """Dense numbers with more elements than this print as a hex string; with -1, none do."""

    def __init__(self) -> None:
        self._distinct_ids: dict[DistinctAttr, int] = {}

    def text(self, value: Node) -> str:
        """The text of a nested value."""
        return value.spell(self)

    def joined(self, values: Iterable[Node]) -> str:
        """The values, separated by commas."""
        return ", ".join(map(self.text, values))

    def location_alias(self, location: Location) -> str | None:
        """What stands for a location nested in another one; None spells it in place."""
        return None

    def follows_an_exporter(self) -> bool:
        """Whether the text is for a framework whose LLVM is later than 22."""
        file = FILE_SPELLER.get()
        return file is not None and file.follows_an_exporter()

    def distinct_id(self, attribute: DistinctAttr) -> str:
        """The number between the brackets of `distinct[...]`."""
        if file := FILE_SPELLER.get():
            return file.distinct_id(attribute)
        return str(self._distinct_ids.setdefault(attribute, len(self._distinct_ids)))

    def resource_key(self, resource: Resource) -> str:
        """The key of a blob, which the module printer then lists after the operations."""
        file = FILE_SPELLER.get()
        return file.resource_key(resource) if file else bare_or_quoted(resource.key)

    def payload(self, data: bytes | memoryview) -> str:
        """The digits within `"0x..."`."""
        return hex_digits(data)

    def keep(self, name: str, value: Node) -> str:
        """An opaque body mentions `value` by this alias or `distinct[N]`. Gives its name here."""
        file = FILE_SPELLER.get()
        return file.keep(name, value) if file else name

    def reserve(self, name: str) -> None:
        """An opaque body has this name although it is no alias, so it must not become one."""
        if file := FILE_SPELLER.get():
            file.reserve(name)


def quoted(text: str) -> str:
    """A string literal: printable ASCII, with every other UTF-8 byte escaped."""
    if _needs_no_escape(text):
        return f'"{text}"'
    if not text.isascii():
        text = text.encode("utf-8", "surrogateescape").decode("latin-1")
    return f'"{text.translate(_BYTE_ESCAPES)}"'


def bare_or_quoted(name: str) -> str:
    return name if _is_bare_name(name) else quoted(name)


def spell_qualified(sigil: str, dialect: str, body: str) -> str:
    return f"{sigil}{dialect}.{body}" if _fits_after_a_dot(body) else f"{sigil}{dialect}<{body}>"


def hex_digits(data: bytes | memoryview) -> str:
    return data.hex().upper()


def decimal(value: int) -> str:
    """`str(value)` whatever Python's limit on digits is."""
    if -_SAFE_INTEGER < value < _SAFE_INTEGER:
        return str(value)
    if value < 0:
        return "-" + decimal(-value)
    low_digits = value.bit_length() * 3 // 20
    high, low = divmod(value, 10**low_digits)
    return decimal(high) + decimal(low).zfill(low_digits)


def from_decimal(digits: str) -> int:
    """`int(digits)` whatever Python's limit on digits is."""
    if len(digits) <= _SAFE_DIGITS:
        return int(digits)
    half = len(digits) // 2
    return from_decimal(digits[:-half]) * int(10**half) + from_decimal(digits[-half:])
