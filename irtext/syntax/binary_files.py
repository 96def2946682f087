"""Tells bytecode from text, and holds it without reading it. `irtext.bytecode` does the reading."""

from __future__ import annotations

import os
import stat
import sys
from contextlib import suppress
from typing import TYPE_CHECKING, BinaryIO, NamedTuple

if TYPE_CHECKING:
    from mmap import mmap

MAGIC = b"ML\xefR"

_ARTIFACT_FIELD = 13


class Bytecode(NamedTuple):
    """A file whose bytes from `start` to `end` are MLIR bytecode."""

    name: str
    data: bytes | mmap
    start: int
    end: int

    @property
    def kind(self) -> str:
        return "a serialized jax.export" if self.start else "MLIR bytecode"

    def release_pages(self) -> None:
        """What is looked at again comes from the file again."""
        if not isinstance(self.data, bytes) and sys.platform != "win32":
            from mmap import MADV_DONTNEED

            self.data.madvise(MADV_DONTNEED)


def may_hold_bytecode(head: bytes) -> bool:
    """A `jax.export` file has no mark. It starts with a small number of four bytes."""
    is_small = len(head) > 4 and int.from_bytes(head[:4], "little") in range(4, 1 << 16, 4)
    return is_small or head.startswith(MAGIC)


def find_bytecode(data: bytes | mmap, name: str) -> Bytecode | None:
    if data[: len(MAGIC)] == MAGIC:
        return Bytecode(name, data, 0, len(data))
    start, size = _exported_artifact(data)
    if start and data[start : start + len(MAGIC)] == MAGIC:
        return Bytecode(name, data, start, min(start + size, len(data)))
    return None


def _exported_artifact(data: bytes | mmap) -> tuple[int, int]:
    """`Exported.serialize` writes a FlatBuffer, and one field of its root table is the module.

    Searching for the magic would find the module of the function's derivative first.
    """

    def number(offset: int, size: int, *, signed: bool = False) -> int:
        field = data[offset : offset + size] if offset >= 0 else b""
        return int.from_bytes(field, "little", signed=signed)

    table = number(0, 4)
    offsets, slot = table - number(table, 4, signed=True), 4 + 2 * _ARTIFACT_FIELD
    if slot >= number(offsets, 2) or not (field := number(offsets + slot, 2)):
        return 0, 0
    vector = table + field + number(table + field, 4)
    return vector + 4, number(vector, 4)


def mapped(head: bytes, rest: BinaryIO, *, may_change: bool) -> bytes | mmap:
    """All of a large file, of which only the parts that are looked at come into memory.

    A pipe cannot be mapped, and nor may a file that `may_change` while its weights are in use.
    These go to a temporary file that has no name.
    """
    from mmap import ACCESS_READ, mmap
    from shutil import copyfileobj
    from tempfile import TemporaryFile

    with suppress(OSError):  # not every stream has a descriptor, and not every file can be mapped
        is_whole_file = stat.S_ISREG(os.fstat(rest.fileno()).st_mode) and rest.tell() == len(head)
        if is_whole_file and not may_change and os.name == "posix":  # Windows would lock it
            return mmap(rest.fileno(), 0, access=ACCESS_READ)
    with TemporaryFile() as copy:
        copy.write(head)
        copyfileobj(rest, copy)
        copy.flush()
        return mmap(copy.fileno(), 0, access=ACCESS_READ)
