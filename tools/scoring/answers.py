"""What a tool makes of one text."""

from __future__ import annotations

from typing import Literal, NamedTuple


class Answer(NamedTuple):
    """`text` is the output, the first error's message, or a description of the crash."""

    verdict: Literal["accepted", "refused", "crashed"]
    text: str
    line: int | None = None
    """Of the first error, counted from the text's start. None if it points elsewhere."""

    @property
    def accepted(self) -> bool:
        return self.verdict == "accepted"

    def __str__(self) -> str:
        if self.verdict == "refused":
            return f"refused on line {self.line}: {self.text}"
        return "accepted" if self.accepted else f"crashed: {self.text}"
