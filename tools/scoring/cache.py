"""mlir-opt's answers, kept between runs. A cache that cannot be used only costs time."""

from __future__ import annotations

import sqlite3
from collections.abc import Iterable, Iterator, Mapping
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from platformdirs import user_cache_path

from irtext.cli.files.output import encode
from scoring.answers import Answer

_SCHEMA = "CREATE TABLE IF NOT EXISTS answers (key BLOB PRIMARY KEY, verdict, text, line)"


class Cache:
    """An SQLite file, which several runs may use at once."""

    def __init__(self, path: Path | None = None) -> None:
        self._path = path or user_cache_path("irtext") / "reference-answers.sqlite"

    def load(self, keys: Iterable[bytes]) -> dict[bytes, Answer]:
        found = {}
        query = "SELECT verdict, text, line FROM answers WHERE key = ?"
        with suppress(sqlite3.Error, OSError), self._connect() as database:
            for key in keys:
                for verdict, text, line in database.execute(query, (key,)):
                    found[key] = Answer(verdict, text.decode("utf-8", "surrogateescape"), line)
        return found

    def store(self, answers: Mapping[bytes, Answer]) -> None:
        rows = [(key, each.verdict, encode(each.text), each.line) for key, each in answers.items()]
        with suppress(sqlite3.Error, OSError), self._connect() as database, database:
            database.executemany("INSERT OR IGNORE INTO answers VALUES (?, ?, ?, ?)", rows)

    @contextmanager
    def _connect(self) -> Iterator[sqlite3.Connection]:
        self._path.parent.mkdir(parents=True, exist_ok=True)
        with closing(sqlite3.connect(self._path, timeout=60)) as database:
            database.execute("PRAGMA journal_mode = WAL")
            database.execute("PRAGMA synchronous = NORMAL")
            database.execute(_SCHEMA)
            yield database
