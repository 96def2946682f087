"""What a run of the user's command shows, and when two runs count as the same failure."""

from __future__ import annotations

import re
import signal
from contextlib import suppress
from typing import IO

from attrs import frozen

_PIECE = 1 << 16
_ERROR = re.compile(
    rb"(?i:\berror(?:\[\w+\])?:|\bfatal\b|\bcheck failed)|Assertion\b.*failed|UNREACHABLE|panicked"
    rb"|^[\w.]*(?:Error|Exception)\b(?=:|\s*$)|terminate called|^Stack dump:"
)
_CHATTER = re.compile(rb"\b(?i:warning|note|remark):|^\s|^//|^[IW][0-9]{4} ")
_PLACES_AND_NAMES = re.compile(
    r"""\s*loc\((?:"[^"]*"|[^()"]|\((?:"[^"]*"|[^()"]|\([^()]*\))*\))*\)"""
    r"""|[%^@](?:[\w$.\-]+|"[^"]*")|\#[a-z_]*[0-9]*(?![\w.<])|(?<=\S):[0-9]+|\b0x[0-9a-f]{8,}"""
    r"|\b(?:line|column|col|operand|result|argument|index|block|region|offset|position) [0-9]+"
    r"|/tmp[\w.\-]+"
)


class Transcript:
    """What matters of one output stream, which may be endless."""

    def __init__(self, match: bytes | None) -> None:
        self._match = match
        self.has_match = False
        self.first_error = self.first_line = b""

    def read(self, stream: IO[bytes]) -> None:
        tail = b""
        with stream:
            while line := stream.readline(_PIECE):
                if self._match and not self.has_match:
                    tail = tail[-len(self._match) :] + line
                    self.has_match = self._match in tail
                if not self.first_error and (found := _ERROR.search(line)):
                    self.first_error = line[found.start() :].strip()
                if not self.first_line and not _CHATTER.search(line):
                    self.first_line = line.strip()


@frozen
class Outcome:
    status: int | None
    """Negative for a signal, and None if the time ran out."""
    error: str
    has_match: bool

    def is_like(self, other: Outcome) -> bool:
        if self.status != other.status:
            return False
        ours, theirs = (_PLACES_AND_NAMES.sub("", each.error) for each in (self, other))
        return self.status is None or ours == theirs

    def __str__(self) -> str:
        if self.status is None:
            return "runs out of time"
        how = f"exits with status {self.status}"
        if self.status < 0:
            how = f"is ended by signal {-self.status}"
            with suppress(ValueError):
                how = f"is ended by {signal.Signals(-self.status).name}"
        return f"{how}: {self.error[:300]}" if self.error else how
