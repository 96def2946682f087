"""Gives a value, a block, a symbol or an alias another name, in the text."""

from __future__ import annotations

import re

from irtext.core.tree.operations import Block, Operation, Value
from irtext.core.values.spelling import bare_or_quoted, quoted
from irtext.diagnostics import Error
from irtext.source.errors import errors_of
from irtext.source.recording.definitions import Definition, Kind, definitions_of, doubtful_mentions
from irtext.source.recording.reader import read_record
from irtext.source.recording.record import Record
from irtext.syntax.cursor import SUFFIX_ID
from irtext.syntax.edits import Edit, Rewrite

_is_name = re.compile(SUFFIX_ID).fullmatch


def rename(record: Record, definition: Definition, new_name: str) -> list[Edit]:
    """The sigil may be left out. Raises if any name would then stand for something else."""
    text, sigil = record.source.text, definition.name[0]
    name = _checked(definition.kind, new_name.removeprefix(sigil))
    spelling = sigil + (bare_or_quoted(name) if definition.kind is Kind.SYMBOL else name)
    edits = [
        Edit(start, end, quoted(name) if text[start] == '"' else spelling)
        for start, end in sorted([definition.span, *definition.uses])
    ]
    if sigil + name != definition.name and _clashes(record, definition, sigil + name, edits):
        raise Error(f"cannot rename {definition.name}: {spelling} is already in use in its scope")
    if definition.kind is Kind.SYMBOL:
        for offset in doubtful_mentions(record, definition):
            line = record.source.line_at(offset).strip()[:80]
            hint = f"it may or may not be meant in: {line}"
            raise Error(f"cannot rename {definition.name}", hint=hint)
    return edits


def _checked(kind: Kind, name: str) -> str:
    if not name:
        raise Error("the new name is empty")
    if kind is Kind.SYMBOL:
        return name[1:-1] if len(name) > 2 and name[0] == name[-1] == '"' else name
    if not _is_name(name):
        hint = "use a number, or letters, digits and _$.- with no digit first"
        raise Error(f"{name!a} is not a valid name", hint=hint)
    if kind is Kind.ALIAS and "." in name:
        raise Error("the name of an alias cannot have a '.'")
    return name


def _clashes(record: Record, renamed: Definition, name: str, edits: list[Edit]) -> bool:
    """The reader knows the rules of scope, so it is asked: all must be as it was."""
    before = definitions_of(record)
    if any(each.name == name and _home(each) is _home(renamed) for each in before):
        return True  # the reader would let this pass in an unknown op
    rewrite = Rewrite(record.source.text, edits)
    after = read_record(record.source.edited(rewrite.text), later_syntax=record.allows_later_syntax)
    moved = rewrite.new_offset
    expected = [[moved(start) for start, _ in (each.span, *each.uses)] for each in before]
    found = [[start for start, _ in (each.span, *each.uses)] for each in definitions_of(after)]
    errors, _ = errors_of(after)
    return found != expected or (bool(errors) and len(errors) > len(errors_of(record)[0]))


def _home(definition: Definition) -> object:
    """The region or block in which no two things may have one name. Aliases have none."""
    target = definition.target
    if isinstance(target, Value):
        target = target.block
    return target.parent if isinstance(target, Block | Operation) else None
