"""Reads the numbers, lists and blobs that all of a bytecode file is made of."""

from __future__ import annotations

from collections.abc import Callable
from typing import TypeVar

from irtext.diagnostics import Error
from irtext.syntax.binary_files import Bytecode

T = TypeVar("T")

PADDING = b"\xcb"


class Unreadable(Error):
    """A fault whose message already says where in the file it is."""

    offset = 0


class ByteCursor:
    """Reads one stretch of a file, and never past its end."""

    __slots__ = ("data", "end", "file", "pos")

    def __init__(self, file: Bytecode, start: int, end: int) -> None:
        self.file = file
        self.data = file.data
        self.pos = start
        self.end = end

    def error(self, message: str, offset: int | None = None, *, hint: str | None = None) -> Error:
        at = self.pos if offset is None else offset
        error = Unreadable(f"'{self.file.name}', byte {at}: {message}", hint=hint)
        error.offset = at
        return error

    def damaged(self, message: str) -> Error:
        return self.error(message, hint="the file is damaged or cut short")

    @property
    def at_end(self) -> bool:
        return self.pos >= self.end

    def expect_end(self, part: str) -> None:
        if self.pos != self.end:
            raise self.damaged(f"unexpected bytes at the end of {part}")

    def byte(self) -> int:
        return self.data[self.skip(1)]

    def boolean(self) -> bool:
        return bool(self.byte())

    def number(self) -> int:
        """The trailing zero bits of the first byte count the bytes that follow it."""
        pos = self.pos
        if pos < self.end:
            first = self.data[pos]
            if first & 1:
                self.pos = pos + 1
                return first >> 1
            if first & 2 and pos + 1 < self.end:
                self.pos = pos + 2
                return first >> 2 | self.data[pos + 1] << 6
        else:
            first = 1
        size = (first & -first).bit_length() or 9
        self.skip(size)
        return int.from_bytes(self.data[pos : pos + size], "little") >> min(size, 8)

    def numbers(self, count: int) -> list[int]:
        """The same as so many calls of `number`, in half the time."""
        data, pos, found = self.data, self.pos, []
        if pos + count > self.end or pos + 3 * count > self.file.end:
            return [self.number() for _ in range(self.bounded(count))]
        while count:
            count -= 1
            first = data[pos]
            if first & 1:
                found.append(first >> 1)
                pos += 1
            elif first & 2:
                found.append(first >> 2 | data[pos + 1] << 6)
                pos += 2
            elif first & 4:
                found.append(first >> 3 | data[pos + 1] << 5 | data[pos + 2] << 13)
                pos += 3
            else:
                self.skip(pos - self.pos)
                return found + [self.number() for _ in range(count + 1)]
        if pos > self.end:
            self.skip(pos - self.pos)  # which fails
        self.pos = pos
        return found

    def signed(self) -> int:
        zigzag = self.number()
        return zigzag >> 1 ^ -(zigzag & 1)

    def flagged(self) -> tuple[int, bool]:
        number = self.number()
        return number >> 1, number & 1 == 1

    def bounded(self, count: int) -> int:
        """For a count of things that are still to be read, and that each take a byte at least."""
        if count > self.end - self.pos:
            raise self.damaged(f"a count of {count} is more than the rest of the data can hold")
        return count

    def count(self) -> int:
        return self.bounded(self.number())

    def several(self, read: Callable[[], T]) -> tuple[T, ...]:
        """A count, and so many items."""
        return tuple([read() for _ in range(self.count())])

    def signed_list(self) -> tuple[int, ...]:
        return tuple([each >> 1 ^ -(each & 1) for each in self.numbers(self.number())])

    def choose(self, items: list[T], kind: str, index: int | None = None) -> T:
        """The item at this index, or at the one that comes next."""
        index = self.number() if index is None else index
        if index >= len(items):
            raise self.damaged(f"there is no {kind} with the index {index}")
        return items[index]

    def skip(self, size: int) -> int:
        """Pass over so many bytes, and return where they start."""
        start = self.pos
        if size > self.end - start:
            raise self.damaged(f"the data ends after {self.end - start} of the next {size} bytes")
        self.pos = start + size
        return start

    def part(self, size: int) -> ByteCursor:
        return ByteCursor(self.file, self.skip(size), self.pos)

    def view(self, size: int) -> memoryview:
        """The next bytes, which are neither copied nor touched."""
        return memoryview(self.data)[self.skip(size) : self.pos]

    def blob(self) -> memoryview:
        return self.view(self.number())

    def align(self, alignment: int) -> None:
        if alignment.bit_count() != 1 or alignment >> 32:
            raise self.damaged(f"{alignment} is no alignment")
        if bytes(self.view((self.file.start - self.pos) % alignment)).strip(PADDING):
            raise self.damaged("expected padding")

    def section(self) -> tuple[int, ByteCursor]:
        """Its id and its data."""
        header, size = self.byte(), self.number()
        if header & 0x80:
            self.align(self.number())
        return header & 0x7F, self.part(size)
