"""Remembers what a spelling was read as."""

from __future__ import annotations

import os
from typing import Final, Generic, TypeVar

T = TypeVar("T")

MEMOS_ARE_ON: Final = not os.environ.get("IRTEXT_NO_MEMOS")
"""Without them every op is read, verified and printed in full, and no result may differ."""

_MAX_LASTING_ENTRIES: Final = 20_000
_MAX_LASTING_CHARACTERS: Final = 1_000_000


class Lasting(dict[str, T]):
    """Spellings that all chunks share. A value's size follows its spelling's, which is bounded."""

    def __init__(self) -> None:
        self.characters = 0


class Memo(Generic[T]):
    """One chunk's view of the known spellings.

    Aliases, `distinct` ids and resource keys mean something else in the next chunk. A spelling
    with none of them goes into `lasting`, which all chunks share.
    """

    def __init__(self, lasting: Lasting[T]) -> None:
        self.lasting = lasting
        self.local: dict[str, T] = {}
        self.shares = True

    def add(self, spelling: str, value: T, *, may_last: bool = True) -> None:
        if not MEMOS_ARE_ON:
            return
        if not (may_last and self.shares) or (
            "#" in spelling or "!" in spelling or "distinct" in spelling or "_resource" in spelling
        ):
            self.local[spelling] = value
            return
        lasting = self.lasting
        lasting.characters += len(spelling)
        if lasting.characters > _MAX_LASTING_CHARACTERS or len(lasting) >= _MAX_LASTING_ENTRIES:
            lasting.clear()
            lasting.characters = len(spelling)
        lasting[spelling] = value
