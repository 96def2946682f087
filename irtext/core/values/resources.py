"""Blobs that a file keeps in its `{-# ... #-}` section, and weights that stay in their file."""

from functools import cached_property
from typing import Any

from attrs import define, field

Buffer = bytes | memoryview


class FileBytes:
    """A stretch of a bytecode file. It equals itself alone, so that interning does not read it."""

    def __init__(self, view: memoryview) -> None:
        self.view = view

    def __len__(self) -> int:
        return len(self.view)

    @cached_property
    def copy(self) -> bytes:
        return bytes(self.view)

    def __reduce__(self) -> tuple[Any, ...]:
        return bytes, (bytes(self.view),)


@define(eq=False)
class Resource:
    """The data behind `dense_resource<key>`. It is None if the file names the key only.

    From bytecode, `data` is a read-only view of the file.
    """

    key: str
    data: Buffer | None = field(default=None, repr=False)
    alignment: int = 1

    @property
    def content(self) -> Buffer | str:
        """What tells it from the resources of another text: its data, or for want of it its key."""
        if self.data is None:
            return self.key
        is_frozen = isinstance(self.data, memoryview) and self.data.readonly
        return self.data if is_frozen else bytes(self.data)

    def __reduce__(self) -> tuple[Any, ...]:
        return Resource, (self.key, None if self.data is None else bytes(self.data), self.alignment)
