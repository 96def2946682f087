"""Records what stands beside the ops: aliases and the `{-# ... #-}` section."""

from __future__ import annotations

from collections.abc import Mapping

from irtext.core.tree.operations import Metadata
from irtext.core.values.nodes import Attribute, Type
from irtext.core.values.resources import Resource
from irtext.diagnostics import Error
from irtext.source.recording.record import WrittenAlias
from irtext.source.recording.values import ValueRecorder
from irtext.syntax.cursor import SPACE, SUFFIX_ID, token

_ALIAS_HEAD = token(rf"([#!]{SUFFIX_ID})(?:{SPACE}=)?")


class TopLevelRecorder(ValueRecorder):
    given_resources: Mapping[str, Resource] = {}
    """Attributes get these, while the section's data goes to the record's own."""

    def skip_from(self, start: int, position: int) -> int:
        """Go over the rest of the statement at `start`, and say where it ends."""
        raise NotImplementedError

    def refuse_the_text(self, error: Error) -> None:
        self.report(error, of_value=True)
        self.move_to(len(self.text))

    def alias_definition(self) -> str:
        start = self.pos
        head = _ALIAS_HEAD(self.text, start)
        name, value_start = (head[2], head.end()) if head else ("", start + 1)
        alias = WrittenAlias(name, start, value_start, value_start)
        self.broken_aliases.discard(name)
        is_new = name not in self.aliases
        try:
            value = self.aliases[super().alias_definition()]
            assert isinstance(value, Type | Attribute)
            alias.value, alias.end = value, self.previous_end()
        except Error as error:
            if not self.met_broken_alias:
                self.report(error, of_value=True)
            self.depth = 0
            self.broken_aliases.add(name)
            if is_new:  # one that expands beyond the limit is refused only after it is defined
                self.aliases.pop(name, None)
            self.unreadable_up_to = self.pos
            self.forget_failure()
            alias.end = max(value_start, self.skip_from(start, value_start))
        if name in self.undefined_mentions:
            self.forget_spellings()
        if head and head[1].endswith("="):
            self.record.definitions.append(alias)
        return name

    def resource(self, key: str) -> Resource:
        own = super().resource(key)
        return self.given_resources.get(key, own)

    def metadata(self) -> Metadata:
        start, entries = self.pos, {}
        given, self.given_resources = self.given_resources, {}
        try:
            entries = super().metadata()
        except Error as error:
            self.report(error, of_value=True)
            end = self.text.find("#-}", start + len("{-#"))
            self.move_to(len(self.text) if end < 0 else end + len("#-}"))
        self.given_resources = given
        self.record.metadata.append((start, self.previous_end()))
        return entries

    def resolve_location_aliases(self) -> None:
        for holder, alias in self._late_locations[:]:
            self._late_locations = [(holder, alias)]
            try:
                super().resolve_location_aliases()
            except Error as error:
                if alias[2] not in self.broken_aliases:
                    self.report(error)
                self.broken_aliases.add(alias[2])
