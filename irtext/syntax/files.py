"""From the bytes of a file, as people save it, to the texts that the parser reads."""

from __future__ import annotations

import codecs
import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count
from typing import BinaryIO

from irtext.diagnostics import Error, Source
from irtext.syntax.binary_files import Bytecode, find_bytecode, mapped, may_hold_bytecode
from irtext.syntax.hints import LLVM_HINT

SPLIT_MARKER = "// -----"
_SAMPLE_SIZE = 256
_FIRST_READ = 1 << 18


def read_text(path: str | os.PathLike[str]) -> str:
    """The text of a file. Line ends stay as they are."""
    return read_source(path).text


def source_of(text: str) -> Source:
    if not isinstance(text, str):
        raise TypeError(f"expected text, not {type(text).__name__}")
    source = Source(text.removeprefix("\N{BYTE ORDER MARK}"))
    source.had_byte_order_mark = text.startswith("\N{BYTE ORDER MARK}")
    return source


def read_source(path: str | os.PathLike[str]) -> Source:
    return text_only(read_file(path))


def read_file(path: str | os.PathLike[str], *, may_change: bool = False) -> Source | Bytecode:
    """Its content tells which it is. Say that it `may_change` if it may be written to in place."""
    with opened(os.fspath(path)) as file:
        return read_stream(file, os.fspath(path), may_change=may_change)


def text_only(file: Source | Bytecode) -> Source:
    if isinstance(file, Bytecode):
        hint = "this works on text only; `irtext-opt FILE` prints the module as text"
        raise Error(f"'{file.name}' is {file.kind}, not text", hint=hint)
    return file


def read_bytes(path: str | os.PathLike[str]) -> bytes:
    with opened(os.fspath(path)) as file:
        return file.read()


@contextmanager
def opened(name: str) -> Iterator[BinaryIO]:
    if os.path.isdir(name):
        raise Error(f"cannot open input file '{name}': it is a folder")
    try:
        with open(name, "rb") as file:
            yield file
    except OSError as failure:
        raise Error(f"cannot open input file '{name}': {failure.strerror}") from None


def decode(data: bytes, name: str) -> str:
    """UTF-8 without its byte-order mark. Stray bytes are kept, as lone surrogates."""
    if bytecode := find_bytecode(data, name):
        text_only(bytecode)
    _check_is_text(data, name)
    return data.decode("utf-8-sig", "surrogateescape")


def read_stream(stream: BinaryIO, name: str, *, may_change: bool = False) -> Source | Bytecode:
    """A text is decoded as by `decode`, but a large one is never in memory twice."""
    decoder = codecs.getincrementaldecoder("utf-8")("surrogateescape")
    text, has_mark = "", False
    # CPython lets `+=` grow a string in place, where `join` would copy it. The pieces grow too, so
    # that the time stays linear where it does not, as under a debugger.
    for turn in count():
        size = _FIRST_READ + len(text) // 32
        data = stream.read(size)
        is_last = len(data) < size
        if not turn and may_hold_bytecode(data):
            whole = data if is_last else mapped(data, stream, may_change=may_change)
            if bytecode := find_bytecode(whole, name):
                return bytecode
            _check_is_text(data, name)
            raise Error(f"'{name}' is a binary file, not text")
        if not turn:
            _check_is_text(data, name)
            has_mark, data = data.startswith(codecs.BOM_UTF8), data.removeprefix(codecs.BOM_UTF8)
        text += decoder.decode(data, final=is_last)
        if is_last:
            break
    source = Source(text, name)
    source.had_byte_order_mark = has_mark
    return source


def _check_is_text(data: bytes, name: str) -> None:
    if data.startswith((b"BC\xc0\xde", b"\xde\xc0\x17\x0b")):
        raise Error(f"'{name}' is LLVM bitcode, not MLIR", hint=LLVM_HINT)
    if encoding := _wide_encoding(data[:4]):
        if not _is_text(data[:_SAMPLE_SIZE], encoding):
            raise Error(f"'{name}' is a binary file, not text")
        raise Error(f"'{name}' is encoded as {encoding}: save it as UTF-8")


def _wide_encoding(head: bytes) -> str | None:
    """Goes by the byte-order mark, or else by the zero bytes that pad ASCII characters."""
    zeros = [index for index, byte in enumerate(head) if not byte]
    if head in (b"\xff\xfe\0\0", b"\0\0\xfe\xff") or zeros in ([1, 2, 3], [0, 1, 2]):
        return "UTF-32"
    if head[:2] in (b"\xff\xfe", b"\xfe\xff") or zeros in ([1, 3], [0, 2]):
        return "UTF-16"
    return None


def _is_text(sample: bytes, encoding: str) -> bool:
    """Binary numbers have zero bytes too, but do not spell printable characters."""
    for order in ("LE", "BE"):
        decoder = codecs.getincrementaldecoder(f"{encoding}-{order}")("replace")
        text = "".join(decoder.decode(sample).lstrip("\ufeff").split())
        if text.isprintable() and "\ufffd" not in text and (not text or text[0].isascii()):
            return True
    return False


def split_chunks(source: Source, marker: str = SPLIT_MARKER) -> list[Source]:
    """The parts between markers, each knowing where it starts in the file.

    As in mlir-opt, a marker counts anywhere in a line, unless a `0` or the end of the file
    follows it, and a part with no characters at all is no chunk.
    """
    if marker not in source.text:
        return [source] if source.text else []
    chunks = []
    line, column = source.first_line, source.first_column
    for text in re.split(f"{re.escape(marker)}(?=[^0])", source.text):
        if text:
            chunks.append(Source(text, source.name, line, column))
        passed = text + marker
        line += passed.count("\n")
        column = len(passed) - passed.rfind("\n") if "\n" in passed else column + len(passed)
    return chunks
