"""Removes the weights and the debug info whose last use an edit took away.

What the text did not use before the edit stays, and so do other aliases, such as those of maps.
"""

from __future__ import annotations

import re
from bisect import bisect_right
from collections.abc import Callable, Collection, Iterable, Iterator
from itertools import pairwise

from irtext.core.values.elements import ElementsAttr
from irtext.core.values.locations import Location
from irtext.core.values.mentions import MentionedResource
from irtext.core.values.nodes import Node, bottom_up, parts
from irtext.core.values.opaque import is_opaque
from irtext.diagnostics import Source
from irtext.source.recording.record import Record
from irtext.syntax.cursor import BARE_ID, SPACE, STRING, Cursor
from irtext.syntax.edits import Edit
from irtext.syntax.tokens import tokens_of

_Span = tuple[int, int]
Name = str | tuple[str]
"""The name of an alias, or the key of a resource in a tuple."""

_KEY = f"{BARE_ID}|{STRING}"
_BLOB_ENTRY = rf"(?P<key>{_KEY}){SPACE}:{SPACE}(?:(?P<opens>\{{)|{_KEY})|(?P<closes>\}})"
_rest_of_line = re.compile(r"[ \t]*+(?:\r?\n|\Z)").match
_BLOBS = ["dialect_resources", "builtin"]


def without_orphans(
    before: Record, after: Record, used_elsewhere: Callable[[], Iterable[Name]] = tuple
) -> list[Edit]:
    """Edits of the text of `after`, which was made from that of `before`.

    `used_elsewhere` gives the names in ops that both texts leave out. It is called only if need be.
    """
    disposable = _disposable(before)
    edits = _without(disposable, after)
    if edits and (used := set(used_elsewhere())):
        return _without(disposable, after, used)
    return edits


def without_unused(record: Record) -> list[Edit]:
    """Edits that remove every alias and resource which no op leads to."""
    names: set[Name] = {each.name for each in record.definitions}
    return _without(names | {(key,) for key in record.resources}, record)


def _without(disposable: set[Name], after: Record, used: Iterable[Name] = ()) -> list[Edit]:
    if not disposable:
        return []
    uses = _uses(after)
    staying = (each.name for each in after.definitions if each.name not in disposable)
    orphans = disposable - _reachable([*uses[None], *staying, *used], uses)
    text = after.source.text
    aliases = [(each.name_start, each.end) for each in after.definitions if each.name in orphans]
    edits = [Edit(*_with_its_line(text, span), "") for span in aliases]
    keys = {name[0] for name in orphans if isinstance(name, tuple)}
    for section in after.metadata if keys else ():
        edits += (Edit(*span, "") for span in _spans_of_blobs(after, section, keys))
    return edits


def _disposable(record: Record) -> set[Name]:
    """The resources and the aliases of data or debug info that are in use, and what they name."""
    seen: set[Node] = set()
    holders: set[Node] = set()
    for root in record.aliases.values():
        for value in bottom_up(root, seen):
            is_data = isinstance(value, Location | ElementsAttr | MentionedResource)
            if is_data or not holders.isdisjoint(parts(value)):
                holders.add(value)
    names: list[Name] = [(key,) for key in record.resources]
    for alias in record.definitions:
        if alias.value in holders or record.source.text.startswith("#llvm.di_", alias.start):
            names.append(alias.name)
    if not names:
        return set()
    uses = _uses(record)
    return _reachable(names, uses) & set().union(*uses.values())


def _uses(record: Record) -> dict[Name | None, set[Name]]:
    """What each alias names and, under None, what the ops do."""
    text = record.source.text
    starts = [each.name_start for each in record.definitions]
    uses: dict[Name | None, set[Name]] = {None: set()}

    def note(name: Name, offset: int) -> None:
        index = bisect_right(starts, offset) - 1
        alias = record.definitions[index] if index >= 0 else None
        if not alias or offset >= alias.end:
            uses[None].add(name)
        elif offset >= alias.start:
            uses.setdefault(alias.name, set()).add(name)

    bounds = [0, *(at for span in record.metadata for at in span), len(text)]
    for start, end in zip(bounds[::2], bounds[1::2], strict=True):
        for name, offset in names_in(record.source, start, end):
            note(name, offset)
    # Within an opaque body, `//` starts no comment.
    for start, end, value in record.values:
        if is_opaque(value) and text.find("//", start, end) >= 0:
            for name in mentioned_by(value):
                note(name, start)
    return uses


def names_in(source: Source, start: int, end: int) -> Iterator[tuple[Name, int]]:
    """The aliases and resources that this span names, with their offsets."""
    cursor = Cursor(source)
    for found in tokens_of(source).names(start, end):
        if not found["symbol"]:
            yield found["alias"] or (_key_of(found, cursor),), found.start()


def mentioned_by(value: Node) -> Iterator[Name]:
    """The aliases and resources in its body, if it is opaque."""
    for name, meaning in value.mentions if is_opaque(value) else ():
        yield (meaning.resource.key,) if isinstance(meaning, MentionedResource) else name


def _key_of(found: re.Match[str], cursor: Cursor) -> str:
    cursor.move_to(found.start("key"))
    return cursor.string() if cursor.at('"') else found["key"]


def _reachable(roots: Iterable[Name], uses: dict[Name | None, set[Name]]) -> set[Name]:
    reached, pending = set[Name](), list(roots)
    while pending:
        if (name := pending.pop()) not in reached:
            reached.add(name)
            pending += uses.get(name, ())
    return reached


def _spans_of_blobs(record: Record, section: _Span, keys: Collection[str]) -> Iterator[_Span]:
    """Each with its comma, or the whole section if it holds nothing else."""
    text, cursor = record.source.text, Cursor(record.source)
    path: list[str] = []
    groups: list[list[tuple[_Span, bool]]] = [[]]
    for found in tokens_of(record.source).find(_BLOB_ENTRY, r"\w}", *section):
        if found["opens"]:
            path.append(_key_of(found, cursor))
            groups.append([])
        elif found["closes"]:
            del path[-1:]
        else:
            groups[-1].append((found.span(), path == _BLOBS and _key_of(found, cursor) in keys))
    if {is_orphan for entries in groups for _, is_orphan in entries} == {True}:
        yield _with_its_line(text, section)
        return
    for entries in groups:
        last_kept = max((at for at, (_, gone) in enumerate(entries) if not gone), default=-1)
        for ((start, _), is_orphan), ((following, _), _) in pairwise(entries[: last_kept + 1]):
            if is_orphan:
                yield start, following
        if last_kept < len(entries) - 1:
            start = entries[last_kept][0][1] if last_kept >= 0 else entries[0][0][0]
            yield start, entries[-1][0][1]


def _with_its_line(text: str, span: _Span) -> _Span:
    """Unless something else stands there."""
    start, end = span
    while start and text[start - 1] in " \t":
        start -= 1
    rest = _rest_of_line(text, end)
    return (start, rest.end()) if rest and text[start - 1 : start] in ("", "\n") else span
