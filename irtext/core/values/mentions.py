"""The aliases, `distinct` ids and resources that an opaque body names.

A name means something in one file only. A body that moves to another may need other names there.
"""

from __future__ import annotations

import re
from collections.abc import Iterator

from attrs import frozen

from irtext.core.values.nodes import Node
from irtext.core.values.resources import Resource
from irtext.core.values.spelling import Speller, bare_or_quoted

Mentions = tuple[tuple[str, Node], ...]
"""What each `#map`, `!row`, `distinct[N]` or `dense_resource<key>` in a body stands for."""

STRING = r'"(?:[^"\\\n]++|\\.)*+"'
_MENTION = (
    rf"{STRING}"
    r"|(?P<alias>[#!](?:[A-Za-z_$.\-][A-Za-z0-9_$.\-]*+|[0-9]++))(?!<)"
    r"|\bdistinct\s*+\[\s*+(?P<distinct>[0-9]{1,20})\s*+\]"
    rf"|\bdense_resource\s*+<\s*+(?P<resource>[A-Za-z_][A-Za-z0-9_$.]*+|{STRING})\s*+>"
)


@frozen(eq=False, repr=False)
class MentionedResource(Node):
    """A resource whose type irtext does not know."""

    resource: Resource

    def compared_parts(self) -> tuple[object, ...]:
        return MentionedResource, self.resource.content

    def spell(self, speller: Speller) -> str:
        return f"dense_resource<{speller.resource_key(self.resource)}>"


def names_in(body: str) -> Iterator[tuple[str, re.Match[str]]]:
    """Each name as `Mentions` has it, and its match, whose group says which kind it is."""
    for found in re.finditer(_MENTION, body):
        if found.lastgroup:
            yield _name_of(found), found


def _name_of(found: re.Match[str]) -> str:
    if found["distinct"]:
        return f"distinct[{int(found['distinct'])}]"
    return f"dense_resource<{found['resource']}>" if found["resource"] else found[0]


def spell_body(body: str, mentions: Mentions, speller: Speller) -> str:
    """The body as it was written, but for the names that mean something else where it goes."""
    if "#" in body or "!" in body:
        for name in {name for name, _ in names_in(body)} - {name for name, _ in mentions}:
            speller.reserve(name)
    renamed = {}
    for name, meaning in mentions:
        if isinstance(meaning, MentionedResource):
            key = speller.resource_key(meaning.resource)
            is_kept = key == bare_or_quoted(meaning.resource.key)
            new_name = name if is_kept else f"dense_resource<{key}>"
        else:
            new_name = speller.keep(name, meaning)
        if new_name != name:
            renamed[name] = new_name
    if not renamed:
        return body
    return re.sub(_MENTION, lambda found: renamed.get(_name_of(found), found[0]), body)
