"""A hint that an editor can carry out."""

from __future__ import annotations


class DidYouMean(str):
    """Asks for `meant` in the place of `written`."""

    written: str
    meant: str


def did_you_mean(written: str, meant: str, *, quote: str = "") -> DidYouMean:
    hint = DidYouMean(f"did you mean {quote}{meant}{quote}?")
    hint.written, hint.meant = written, meant
    return hint
