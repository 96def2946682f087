"""From folders of `.mlir` files to cases: the chunks that mlir-opt reads and reads back."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

from irtext.diagnostics import Source
from irtext.syntax.files import read_text, split_chunks
from scoring.reference import Reference
from scoring.scope import Scope


class Case(NamedTuple):
    """A chunk, and the three texts that mlir-opt prints for it."""

    chunk: Source
    custom: str
    generic: str
    custom_from_generic: str


def place(chunk: Source) -> str:
    return f"{chunk.name}:{chunk.first_line}"


def read_chunks(paths: Iterable[Path]) -> list[Source]:
    """The chunks of these files, and of the `.mlir` files in these folders."""
    files = [file for path in paths for file in _files_in(path)]
    return [chunk for file in files for chunk in split_chunks(Source(read_text(file), str(file)))]


def _files_in(path: Path) -> list[Path]:
    return sorted(path.rglob("*.mlir")) if path.is_dir() else [path]


def find_cases(chunks: Sequence[Source], reference: Reference, scope: Scope) -> list[Case]:
    """The cases among the chunks that are in scope."""
    answers = reference.answers([chunk.text for chunk in chunks], generic=True)
    accepted = [
        (chunk, answer.text)
        for chunk, answer in zip(chunks, answers, strict=True)
        if answer.accepted and scope.covers_generic(answer.text)
    ]
    generics = [generic for _, generic in accepted]
    return [
        Case(chunk, custom.text, generic, custom_from_generic.text)
        for (chunk, generic), reread, custom, custom_from_generic in zip(
            accepted,
            reference.answers(generics, generic=True),
            reference.answers([chunk.text for chunk, _ in accepted]),
            reference.answers(generics),
            strict=True,
        )
        if reread.text == generic and custom.accepted and custom_from_generic.accepted
    ]
