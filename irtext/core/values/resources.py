"""Blobs that a file keeps in its `{-# ... #-}` section."""

from attrs import define, field


@define(eq=False)
class Resource:
    """The data behind `dense_resource<key>`. It is None if the file names the key only."""

    key: str
    data: bytes | None = field(default=None, repr=False)
    alignment: int = 1

    @property
    def content(self) -> bytes | str:
        """What tells it from the resources of another text: its data, or for want of it its key."""
        return self.key if self.data is None else bytes(self.data)
