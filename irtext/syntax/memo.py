"""Remembers what a spelling was read as."""

from __future__ import annotations

from typing import Generic, TypeVar

T = TypeVar("T")

_MAX_LASTING_ENTRIES = 20_000


class Memo(Generic[T]):
    """One chunk's view of the known spellings.

    Aliases, `distinct` ids and resource keys mean something else in the next chunk. A spelling
    with none of them goes into `lasting`, which all chunks share.
    """

    def __init__(self, lasting: dict[str, T]) -> None:
        self.lasting = lasting
        self.local: dict[str, T] = {}

    def add(self, spelling: str, value: T) -> None:
        if "#" in spelling or "!" in spelling or "distinct" in spelling or "_resource" in spelling:
            self.local[spelling] = value
            return
        if len(self.lasting) >= _MAX_LASTING_ENTRIES:
            self.lasting.clear()
        self.lasting[spelling] = value
