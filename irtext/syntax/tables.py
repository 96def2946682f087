"""Has lark compile a grammar file to LALR tables, and keeps them in the user's cache folder."""

from __future__ import annotations

import marshal
import os
import sys
from contextlib import suppress
from importlib.util import source_hash
from typing import Any

Tables = dict[str, Any]
"""Plain data: `states`, `starts` and `patterns`, as `lalr.compile_grammar` describes them."""

GRAMMAR_FOLDER = os.path.join(os.path.dirname(__file__), "grammars")
_FORMAT = b"1"
_HASH_SIZE = len(source_hash(b""))


def cache_folder() -> str:
    # Importing platformdirs for this would add a tenth to every start of irtext-opt.
    return os.path.join(
        os.environ.get("XDG_CACHE_HOME") or os.path.expanduser("~/.cache"), "irtext"
    )


def load_tables(path: str, starts: tuple[str, ...]) -> Tables:
    """The tables of a grammar file. A cache that cannot be read or written only costs time."""
    grammar = _read(path)
    shared_tokens = _read(os.path.join(GRAMMAR_FOLDER, "tokens.lark"))
    key = source_hash(b"\0".join([_FORMAT, grammar, shared_tokens, repr(starts).encode()]))
    cached = os.path.join(cache_folder(), f"{key.hex()}.{sys.implementation.cache_tag}")
    with suppress(OSError):
        stored = _read(cached)
        if stored[:_HASH_SIZE] == source_hash(key + stored[_HASH_SIZE:]):
            tables: Tables = marshal.loads(stored[_HASH_SIZE:])
            return tables

    from irtext.syntax.lalr import compile_grammar

    tables = compile_grammar(grammar.decode(), starts, GRAMMAR_FOLDER)
    payload = marshal.dumps(tables)
    # A reader that meets a half-written file sees a wrong checksum, so no lock is needed.
    with suppress(OSError):
        os.makedirs(os.path.dirname(cached), exist_ok=True)
        with open(cached, "wb") as file:
            file.write(source_hash(key + payload) + payload)
    return tables


def _read(path: str) -> bytes:
    with open(path, "rb") as file:
        return file.read()
