"""Brings a text's aliases and resources up to date with a tree, before any op is compared."""

from __future__ import annotations

from collections import ChainMap, Counter
from collections.abc import Iterable, Iterator
from functools import cached_property

from attrs import define, field

from irtext.core.dialect_names import FRAMEWORK_DIALECTS
from irtext.core.tree.operations import Operation
from irtext.core.values.attributes import DictionaryAttr, DistinctAttr
from irtext.core.values.locations import Location
from irtext.core.values.nodes import Node, Type, bottom_up, parts
from irtext.core.values.resources import Resource
from irtext.diagnostics import Source
from irtext.source.as_written.abridging import Abridged, NeedsAllFunctions
from irtext.source.as_written.comparing import stated_location
from irtext.source.as_written.matching import Match
from irtext.source.orphans import Name, mentioned_by, names_in
from irtext.source.recording.reader import read_record
from irtext.source.recording.record import Record, WrittenValue
from irtext.source.respelling import Identities, TextSpeller, respell
from irtext.syntax.cursor import Cursor
from irtext.syntax.edits import Edit, Rewrite
from irtext.syntax.reading.metadata import merged, spell_metadata
from irtext.verifier.structure import is_foreign


@define(slots=False)
class Prepared:
    """The text to edit, as a record whose `distinct`s and resources are those of the tree."""

    abridged: Abridged
    record: Record = field(init=False)
    original: Record = field(init=False)
    """That of the text as it was parsed."""
    match: Match = field(init=False)
    identities: Identities
    has_frameworks_on: bool
    allows_unknown: bool

    def read(self, text: str) -> Record:
        distinct, keys = self.identities.distinct, self.identities.keys
        resources = {key: each for each, key in keys.items()}
        source = Source(text)
        source.marked_payloads = self.abridged.payloads
        record = read_record(
            source,
            distinct,
            resources,
            frameworks=self.has_frameworks_on,
            later_syntax=self.allows_unknown,
        )
        harmless = set(record.body_faults)
        record.faults = [fault for fault in record.faults if fault not in harmless]
        return record

    @cached_property
    def hidden_values(self) -> dict[Node, None]:
        return _values_in(self.abridged.hidden)

    @cached_property
    def _written_values(self) -> set[Node]:
        return {each.value for each in self.record.values}

    def is_written(self, value: Node) -> bool:
        """Whether the text spells it out somewhere."""
        if value not in self._written_values and value in self.hidden_values:
            raise NeedsAllFunctions
        return value in self._written_values

    def names_in_hidden_ops(self) -> Iterator[Name]:
        for span in self.abridged.cuts.values():
            yield from (name for name, _ in names_in(self.abridged.source, *span))
        yield from (name for value in self.hidden_values for name in mentioned_by(value))


def prepare(abridged: Abridged, *, redefines_aliases: bool) -> Prepared | None:
    """None if the source is only an excerpt, as that of an op that was copied out of a module."""
    module, source, outline = abridged.module, abridged.source, abridged.outline
    # Only for resources and undeclared dialects must the hidden ops be looked into from the start.
    is_plain = outline and not outline.keys and not outline.may_have_undeclared
    seen = module if is_plain else abridged.whole
    unchanged, present = Rewrite(abridged.text, ()), _values_in([seen])
    undeclared = {each.undeclared_dialect for each in present}
    undeclared.update(op.undeclared_dialect for op in seen.walk() if not op.syntax)
    prepared = Prepared(
        abridged, Identities(), undeclared.isdisjoint(FRAMEWORK_DIALECTS), is_foreign(module)
    )

    def read(text: Rewrite) -> None:
        prepared.record = prepared.read(text.text)
        prepared.match = Match(
            module, source, prepared.record, lambda at: text.new_offset(abridged.new_offset(at))
        )

    read(unchanged)
    if abridged.hidden and (prepared.record.faults or not prepared.has_frameworks_on):
        raise NeedsAllFunctions  # any op's custom syntax may switch the frameworks on
    if prepared.record.faults and prepared.has_frameworks_on:
        prepared.has_frameworks_on = False  # what passed through has been erased
        read(unchanged)
    if prepared.record.faults:
        return None
    _identify(prepared, present)
    keys = prepared.identities.keys
    if outline and any(keys.get(each, key) != key for each, key in outline.keys.items()):
        raise NeedsAllFunctions  # a hidden op may name it by its old key
    if prepared.identities.distinct or keys:
        read(unchanged)
    prepared.original = prepared.record
    edits = list(_metadata_edits(abridged.whole, prepared))
    if redefines_aliases:
        edits += _alias_edits(prepared, present)
    if edits:
        edits = [Edit(e.start, e.end, e.text.replace("\n", abridged.newline)) for e in edits]
        read(Rewrite(abridged.text, edits))
    return prepared


def _roots(op: Operation) -> dict[object, Node | None]:
    """What an op holds, by keys that say where."""
    blocks = [block for region in op.regions for block in region.blocks]
    values = [*op.results, *(argument for block in blocks for argument in block.arguments)]
    return {
        **{(name, "attribute"): value for name, value in op.attribute_dict.items()},
        **{(at, "type"): value.type for at, value in enumerate(values)},
        **{(at, "location"): stated_location(value) for at, value in enumerate(values)},
        ("location",): op.stated_location,
        ("properties",): op.stated_properties,
    }


def _values_in(ops: Iterable[Operation]) -> dict[Node, None]:
    held: list[Node | None] = []
    for op in (each for root in ops for each in root.walk()):
        held += op.attribute_dict.values()
        for value in op.results:
            held.append(value.type)
        if op.regions:
            arguments = [each for r in op.regions for block in r.blocks for each in block.arguments]
            held += [each.type for each in arguments]
            held += map(stated_location, arguments)
        held += op.stated_location, op.stated_properties
    roots = dict.fromkeys(held)
    seen: set[Node] = set()
    return dict.fromkeys(
        part for root in roots if root is not None for part in bottom_up(root, seen)
    )


def _changes(match: Match) -> Counter[tuple[Node, Node]]:
    """Each old value with the new one of its kind in its place, and how often."""
    changes: Counter[tuple[Node, Node]] = Counter()
    pending: list[tuple[Node | None, Node | None]] = []
    for op, written in match.ops.items():
        old_roots = _roots(written.operation)
        pending += [(old_roots.get(key), new) for key, new in _roots(op).items()]
    for old, new in pending:
        if old is None or new is None or old is new or type(old) is not type(new):
            continue
        changes[old, new] += 1
        if changes[old, new] > 1:
            continue
        if isinstance(old, DictionaryAttr) and isinstance(new, DictionaryAttr):
            entries = dict(old.entries)
            pending += [(entries.get(key), value) for key, value in new.entries]
        else:
            pending += zip(parts(old), parts(new), strict=False)
    return changes


def _identify(prepared: Prepared, present: dict[Node, None]) -> None:
    """Give each `distinct` and resource of the tree its number or key in the text, or a new one."""
    record, identities = prepared.record, prepared.identities
    written = {value.identity: number for number, value in record.distinct.items()}
    identities.reserve(record)
    for old, new in _changes(prepared.match) if written else ():
        if not isinstance(old, DistinctAttr) or not isinstance(new, DistinctAttr):
            continue
        if old.identity in written and str(old.value) == str(new.value):
            identities.give_number(new, written[old.identity])
    resources = [getattr(value, "resource", None) for value in present]
    own = [each for each in dict.fromkeys(resources) if isinstance(each, Resource)]
    claimed = set()
    for resource in sorted(own, key=lambda each: not _is_written(each, each.key, record)):
        if resource.key in record.resources and resource.key not in claimed:
            claimed.add(resource.key)
            identities.keys[resource] = resource.key
        identities.key_of(resource)
    for value in present:
        if isinstance(value, DistinctAttr):
            identities.number_of(value)


def _is_written(resource: Resource, key: str, record: Record) -> bool:
    blob = record.resources.get(key, Resource(key))
    return blob.data == resource.data and (not blob.data or blob.alignment == resource.alignment)


def _metadata_edits(module: Operation, prepared: Prepared) -> Iterator[Edit]:
    record, keys = prepared.record, prepared.identities.keys
    entries = merged(op.metadata for op in module.walk() if op.regions)
    is_current = all(_is_written(resource, key, record) for resource, key in keys.items())
    if is_current and entries == record.module.metadata:
        return
    abridged, end = prepared.abridged, len(record.source.text)
    # They stand in the order of their first mention, which may be in a hidden op.
    blobs = {key: each for each, key in abridged.outline.keys.items()} if abridged.outline else {}
    blobs |= record.resources | {key: resource for resource, key in keys.items()}
    section = spell_metadata(blobs.items(), entries, digits=abridged.digits_of)
    if not record.metadata:
        yield Edit(end, end, section)
    for number, span in enumerate(record.metadata):
        yield Edit(*span, "" if number else section.strip())


def _alias_edits(prepared: Prepared, present: dict[Node, None]) -> Iterator[Edit]:
    """An alias's value or a scalar type that is gone from the tree gives way to its successor."""
    record = prepared.record
    types = {each.value for each in record.values if isinstance(each.value, Type)}
    scalars = (each for each in types if not any(True for _ in parts(each)))
    aliased = set(record.aliases.values())
    gone = {each for each in (*aliased, *scalars) if each not in present}
    gone = {each for each in gone if not isinstance(each, Location)}
    heirs: dict[Node, Node] = {}
    for (old, new), _ in _changes(prepared.match).most_common() if gone else ():
        if old in gone and old not in prepared.hidden_values:
            heirs.setdefault(old, new)
    if not heirs:
        return
    text, cursor, end = record.source.text, Cursor(record.source), 0
    speller = TextSpeller(record.module, prepared.identities)
    in_scope: dict[Node, str] = {}
    definitions = record.definitions[::-1]
    for written in record.values:
        while definitions and definitions[-1].end <= written.start:
            if (alias := definitions.pop()).value is not None:
                in_scope.setdefault(heirs.get(alias.value, alias.value), alias.name)
        is_spelled_out = written.value in heirs and _text_of(written, text) not in record.aliases
        if definitions and definitions[-1].start <= written.start:  # an unused alias stays
            is_spelled_out &= written.value in aliased
        if is_spelled_out and written.start >= end and written not in record.untyped_values:
            heir = heirs[written.value]
            speller.spellings = ChainMap({heir: ""}, in_scope)  # it stays spelled out
            yield from respell(cursor, written, heir, speller)
            end = written.end


def _text_of(written: WrittenValue, text: str) -> str:
    return text[written.start : written.end]
