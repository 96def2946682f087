"""Compares two files, each of which may have several chunks."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterator
from functools import partial
from itertools import takewhile, zip_longest
from operator import is_not

from irtext.analysis.diff.result import Diff
from irtext.analysis.diff.sequences import line_up
from irtext.analysis.regions import blocks_of
from irtext.api import read_module
from irtext.core.tree.operations import Operation
from irtext.core.tree.symbols import symbols_in
from irtext.core.values.locations import UNKNOWN_LOCATION, FileLocation
from irtext.diagnostics import Error, Source
from irtext.source.chunks import chunks_of
from irtext.syntax.binary_files import Bytecode

Program = Operation | Source
"""A chunk's module. A chunk of a test that is meant to fail may have only its text."""

_NO_CHUNK = Source("\n")  # a module without any text would be printed, as `module {}`


def programs_in(file: Source | Bytecode) -> list[Program]:
    if isinstance(file, Bytecode):
        return [_read(file)]
    programs: list[Program] = []
    for chunk in chunks_of(file):
        try:
            programs.append(_read(chunk.source))
        except Error:
            if not chunk.is_meant_to_fail:
                raise
            programs.append(chunk.source)
    return programs


def diffs_of(old: list[Program], new: list[Program], *, locations: bool) -> Iterator[Diff]:
    """One for each chunk that has changed. A chunk without a twin is compared with an empty one."""
    for one, other in _side_by_side(old, new):
        if isinstance(one, Source) and _text_of(one) == _text_of(other):
            continue
        modules = _module_of(one), _module_of(other)
        for module in modules if locations else ():
            _forget_own_places(module)
        if found := Diff(*modules, locations=locations, as_written=True):
            yield found


def _side_by_side(
    old: list[Program], new: list[Program]
) -> Iterator[tuple[Program | None, Program | None]]:
    labels: list[Callable[[Program], Hashable]] = [_text_of, _symbols_of, _names_of]
    twins = dict([] if len(old) == len(new) == 1 else line_up(old, new, labels))
    ours: list[Program] = []
    theirs = iter(new)
    for program in old:
        if program in twins:
            between = list(takewhile(partial(is_not, twins[program]), theirs))
            yield from zip_longest(ours, between)
            yield program, twins[program]
            ours = []
        else:
            ours.append(program)
    yield from zip_longest(ours, theirs)


def _read(source: Source | Bytecode) -> Operation:
    return read_module(source, allow_unknown=True, verify=False)


def _module_of(program: Program | None) -> Operation:
    """For a text that could not be read, this raises the error."""
    return program if isinstance(program, Operation) else _read(program or _NO_CHUNK)


def _forget_own_places(module: Operation) -> None:
    """What has no `loc(...)` is located in its own file, and so would always differ."""
    stated, source = module.stated_location, module.source
    if isinstance(stated, FileLocation) and source and stated.file == source.name:
        module.location = UNKNOWN_LOCATION
    for op in module.walk():
        op.location = op.stated_location or UNKNOWN_LOCATION
        for argument in (each for block in blocks_of(op) for each in block.arguments):
            if isinstance(argument.origin, int):
                argument.origin = UNKNOWN_LOCATION


def _text_of(program: Program | None) -> Hashable:
    source = program.source if isinstance(program, Operation) else program
    return source.text.replace("\r\n", "\n").strip() if source else program


def _symbols_of(program: Program) -> Hashable:
    names = [name for name, _ in symbols_in(program)] if isinstance(program, Operation) else []
    return tuple(names) or _names_of(program)


def _names_of(program: Program) -> Hashable:
    return tuple([op.name for op in program.walk()]) if isinstance(program, Operation) else None
