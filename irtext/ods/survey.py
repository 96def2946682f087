"""Builds every definition of newly imported dialects, to say how much of them irtext can use."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from irtext.core.context.registry import current_context, find_dialect
from irtext.dialects.imported.dialect import ImportedDialect
from irtext.dialects.imported.files import DialectFile


class Survey(NamedTuple):
    name: str
    ops: int
    cpp_verifiers: int
    values: int
    ops_lacking: dict[str, str]
    values_lacking: dict[str, str]

    @property
    def counts(self) -> tuple[int, ...]:
        lacking = len(self.ops_lacking)
        ops = (self.ops, self.ops - lacking, lacking, self.cpp_verifiers)
        return (*ops, self.values, len(self.values_lacking))


def survey(files: Sequence[DialectFile]) -> list[Survey]:
    """This loads them, as one may need the types of another."""
    context = current_context()
    for file in files:
        context.offer(file.name, partial(ImportedDialect, [file], context))
    return [*map(_survey_of, files)]


def _survey_of(file: DialectFile) -> Survey:
    dialect = find_dialect(file.name)
    assert isinstance(dialect, ImportedDialect)
    for key in file.values:
        dialect.find_reader(key)
    for name in file.ops:
        dialect.find_op(f"{file.name}.{name}")
    # What a bundled dialect has is not built from the file, and has rules of its own.
    built = (file.ops[name.partition(".")[2]] for name in dialect.ops)
    return Survey(
        file.name,
        len(file.ops),
        sum(entry.get("cpp_verifier", False) for entry in built),
        len(file.values),
        dict(sorted(dialect.missing_syntax.items())),
        {f"{key[0]}{file.name}.{key[1:]}": lack for key, lack in dialect.kept_as_written.items()},
    )
