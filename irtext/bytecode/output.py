"""Collects the bytes of a file. Weights are not copied: they stay pieces of their own."""

from __future__ import annotations

from typing import Self

from irtext.bytecode.cursor import PADDING
from irtext.core.values.resources import Buffer
from irtext.diagnostics import Error
from irtext.syntax.payloads import LARGE_PAYLOAD


class Output:
    """Each method returns the output itself, so that calls read like the fields that they write."""

    def __init__(self) -> None:
        self._done: list[Buffer] = []
        self._done_size = 0
        self._last = bytearray()

    def __len__(self) -> int:
        return self._done_size + len(self._last)

    @property
    def pieces(self) -> list[Buffer]:
        return [*self._done, bytes(self._last)]

    def byte(self, value: int) -> Self:
        self._last.append(value)
        return self

    def number(self, value: int) -> Self:
        if 0 <= value < 0x80:
            self._last.append(value << 1 | 1)
        elif value >> 64:
            raise Error(f"{value} is out of range for bytecode")
        elif value >> 56:
            self._last += (value << 8).to_bytes(9, "little")
        else:
            size = (value.bit_length() + 6) // 7
            self._last += ((value << 1 | 1) << size - 1).to_bytes(size, "little")
        return self

    def signed(self, value: int) -> Self:
        return self.number(value << 1 if value >= 0 else ~(value << 1))

    def flagged(self, value: int, flag: object) -> Self:
        return self.number(value << 1 | bool(flag))

    def raw(self, data: Buffer) -> Self:
        if len(data) < LARGE_PAYLOAD:
            self._last += data
        else:
            self._done_size += len(self._last) + len(data)
            self._done += bytes(self._last), data
            self._last = bytearray()
        return self

    def blob(self, data: Buffer) -> Self:
        return self.number(len(data)).raw(data)

    def extend(self, other: Output) -> Self:
        for piece in other.pieces:
            self.raw(piece)
        return self

    def pad(self, alignment: int) -> Self:
        return self.raw(PADDING * (-len(self) % alignment))

    def section(self, kind: int, data: Output, alignment: int = 1) -> Self:
        """Only a section of the file itself can be aligned."""
        if alignment == 1:
            return self.byte(kind).number(len(data)).extend(data)
        self.byte(kind | 0x80).number(len(data)).number(alignment)
        return self.pad(alignment).extend(data)
