"""Hints that several readers give, and one that an editor can carry out."""

from __future__ import annotations

LLVM_HINT = "convert it with `mlir-translate --import-llvm FILE`"


class DidYouMean(str):
    """Asks for `meant` in the place of `written`."""

    written: str
    meant: str


def did_you_mean(written: str, meant: str, *, quote: str = "") -> DidYouMean:
    hint = DidYouMean(f"did you mean {quote}{meant}{quote}?")
    hint.written, hint.meant = written, meant
    return hint
