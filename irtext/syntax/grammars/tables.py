"""Finds the LALR tables of a grammar file: beside it, in the user's cache, or by running lark."""

from __future__ import annotations

import marshal
import os
from binascii import crc32
from contextlib import suppress
from typing import Any

Tables = dict[str, Any]
"""Plain data: `states`, `starts` and `patterns`, as `lalr.compile_grammar` describes them."""

GRAMMAR_FOLDER = os.path.dirname(__file__)
_FORMAT = b"2"
_MARSHAL_VERSION = 4  # one that every supported Python reads, since they all share the wheel
_CHECKSUM_SIZE = 4


def cache_folder() -> str:
    # Importing platformdirs for this would add a tenth to every start of irtext-opt.
    stated = os.environ.get("XDG_CACHE_HOME", "")  # its specification ignores a relative path
    return os.path.join(
        stated if os.path.isabs(stated) else os.path.expanduser("~/.cache"), "irtext"
    )


def load_tables(path: str, starts: tuple[str, ...]) -> Tables:
    """The tables of a grammar file. A cache that cannot be read or written only costs time."""
    key = _key(path, starts)
    cached = os.path.join(cache_folder(), f"{os.path.basename(path)}.{key:08x}")
    for candidate in (f"{path}.tables", cached):
        with suppress(OSError):
            stored = _read(candidate)
            if stored == _sealed(stored[_CHECKSUM_SIZE:], key):
                tables: Tables = marshal.loads(stored[_CHECKSUM_SIZE:])
                return tables

    tables = _compile(path, starts)
    with suppress(OSError):
        os.makedirs(cache_folder(), exist_ok=True)
        _write(cached, tables, key)
    return tables


def ship_tables(path: str, starts: tuple[str, ...]) -> None:
    """Put the tables beside their grammar file. Building the wheel does this."""
    _write(f"{path}.tables", _compile(path, starts), _key(path, starts))


def _key(path: str, starts: tuple[str, ...]) -> int:
    shared_tokens = _read(os.path.join(GRAMMAR_FOLDER, "tokens.lark"))
    return crc32(b"\0".join([_FORMAT, _read(path), shared_tokens, repr(starts).encode()]))


def _compile(path: str, starts: tuple[str, ...]) -> Tables:
    from irtext.syntax.grammars.lalr import compile_grammar

    return compile_grammar(_read(path).decode(), starts, GRAMMAR_FOLDER)


def _sealed(payload: bytes, key: int) -> bytes:
    return crc32(payload, key).to_bytes(_CHECKSUM_SIZE) + payload


def _read(path: str) -> bytes:
    with open(path, "rb") as file:
        return file.read()


def _write(path: str, tables: Tables, key: int) -> None:
    # A reader that meets a half-written file sees a wrong checksum, so no lock is needed.
    with open(path, "wb") as file:
        file.write(_sealed(marshal.dumps(tables, _MARSHAL_VERSION), key))
