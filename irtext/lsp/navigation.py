"""Where a name is defined and used, and renaming it."""

from __future__ import annotations

from lsprotocol import types

from irtext.diagnostics import Error
from irtext.lsp.documents import Part
from irtext.source import renaming


def definition(part: Part, offset: int) -> types.Location | None:
    found = part.reading.occurrences.at(offset)
    return part.location(*found[1].span) if found else None


def references(part: Part, offset: int, *, with_definition: bool) -> list[types.Location] | None:
    if not (found := part.reading.occurrences.at(offset)):
        return None
    spans = [found[1].span, *found[1].uses] if with_definition else found[1].uses
    return [part.location(*span) for span in spans]


def highlights(part: Part, offset: int) -> list[types.DocumentHighlight] | None:
    if not (found := part.reading.occurrences.at(offset)):
        return None
    kinds = types.DocumentHighlightKind
    return [
        types.DocumentHighlight(part.range(*found[1].span), kinds.Write),
        *(types.DocumentHighlight(part.range(*use), kinds.Read) for use in found[1].uses),
    ]


def prepare_rename(part: Part, offset: int) -> types.PrepareRenamePlaceholder | None:
    if not (found := part.reading.occurrences.at(offset)):
        return None
    return types.PrepareRenamePlaceholder(part.range(*found[0]), found[1].name)


def rename(part: Part, offset: int, new_name: str) -> types.WorkspaceEdit:
    if not (found := part.reading.occurrences.at(offset)):
        raise Error("there is no value, block, symbol or alias here to rename")
    return part.workspace_edit(renaming.rename(part.reading.verdict.record, found[1], new_name))
