"""The elements of an op's format that stand for its attributes, regions and successors."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from irtext.core.declarations.constraints import Arity, AttributeConstraint
from irtext.core.declarations.definition import OpDefinition
from irtext.core.tree.operations import Operation, Region
from irtext.core.values.attributes import UNIT, DictionaryAttr, spell_entries
from irtext.core.values.nodes import Attribute
from irtext.syntax.formats.elements import Argument, Spacing
from irtext.syntax.printing.printer import Printer
from irtext.syntax.reading.draft import Draft
from irtext.syntax.reading.reader import Reader


class AttributeVariable(Argument):
    def __init__(self, name: str, constraint: AttributeConstraint) -> None:
        self.name = name
        self.constraint = constraint
        self.is_qualified = False
        self.is_flag = False
        """A unit attribute that anchors a group says no more than the group's other elements."""

    def lay_out(self, spacing: Spacing) -> None:
        if not self.is_flag:
            super().lay_out(spacing)

    def parse(self, reader: Reader, draft: Draft) -> None:
        if self.constraint.arity is Arity.OPTIONAL and not self.is_anchor:
            self.parse_if_next(reader, draft)
        elif not self._read(reader, draft):
            hint = f"'{self.name}' is {self.constraint.description}"
            raise reader.missing("expected attribute value", hint=hint)

    def parse_if_next(self, reader: Reader, draft: Draft) -> bool:
        return (self.is_flag or reader.at(self.constraint.starts)) and self._read(reader, draft)

    def _read(self, reader: Reader, draft: Draft) -> bool:
        read = self.constraint.read
        value = UNIT if self.is_flag else read(reader) if read else reader.optional_attribute()
        if value is not None:
            draft.attributes[self.name] = value
        return value is not None

    def is_present(self, op: Operation) -> bool:
        default = self.constraint.default
        return op.attribute_dict.get(self.name, default) is not default

    def print(self, printer: Printer, op: Operation) -> str:
        value = op.attribute_dict.get(self.name, self.constraint.default)
        if value is None or self.is_flag:
            return ""
        spell = None if self.is_qualified else self.constraint.spell
        return self.space + (spell(value, printer) if spell else printer.text(value))

    def value_in(self, op: Operation) -> Attribute | None:
        return op.attribute_dict.get(self.name)

    def read_so_far(self, draft: Draft) -> Attribute | None:
        return draft.attributes.get(self.name)

    def store(self, draft: Draft, value: Attribute) -> None:
        draft.attributes[self.name] = value


class AttributeDictionary(Argument):
    """`attr-dict`: the attributes that are not in `omitted` and do not have their default."""

    def __init__(self, definition: OpDefinition, omitted: set[str], *, keyword: bool) -> None:
        self.omitted = omitted
        self.keyword = keyword
        self.defaults = {name: each.default for name, each in definition.attributes.items()}

    def lay_out(self, spacing: Spacing) -> None:
        spacing.after_punctuation = False

    def parse(self, reader: Reader, draft: Draft) -> None:
        if self.keyword or reader.text.startswith("{", reader.pos):
            reader.merge_dictionary(draft, keyword=self.keyword)

    def print(self, printer: Printer, op: Operation) -> str:
        if self.omitted.issuperset(op.attribute_dict):
            return ""
        return printer.entries(
            [*self.value_in(op).items()], " attributes " if self.keyword else " "
        )

    def value_in(self, op: Operation) -> dict[str, Attribute]:
        return {
            name: value
            for name, value in op.attribute_dict.items()
            if name not in self.omitted and value is not self.defaults.get(name)
        }

    def read_so_far(self, draft: Draft) -> dict[str, Attribute]:
        return dict(draft.attributes)

    def store(self, draft: Draft, value: dict[str, Attribute]) -> None:
        draft.attributes.update(value)


class PropertyDictionary(AttributeDictionary):
    """`prop-dict`: `<{...}>` with the op's own attributes that the format does not spell."""

    def __init__(self, definition: OpDefinition, spelled: set[str]) -> None:
        super().__init__(definition, spelled, keyword=False)
        self.own_names = definition.property_names

    def parse(self, reader: Reader, draft: Draft) -> None:
        start = reader.pos
        if reader.accept("<"):
            entries = dict(reader.attribute_of_kind(DictionaryAttr).entries)
            reader.expect(">")
            for name in entries.keys() - self.own_names:
                raise reader.error(f"'{draft.definition.name}' has no property '{name}'", start)
            self.store(draft, entries)

    def print(self, printer: Printer, op: Operation) -> str:
        entries = sorted(self.value_in(op).items())
        return f" <{spell_entries(entries, printer)}>" if entries else " "

    def value_in(self, op: Operation) -> dict[str, Attribute]:
        return {name: v for name, v in super().value_in(op).items() if name in self.own_names}


class Regions(Argument):
    """One declared name, or all of the op's regions if `name` is None."""

    def __init__(self, definition: OpDefinition, name: str | None) -> None:
        self.definition = definition
        self.name = name
        self.is_variadic = name is None or definition.regions[name].arity is Arity.VARIADIC
        self.span = definition.region_groups.fixed_span(name) if name else slice(None)

    def parse(self, reader: Reader, draft: Draft) -> None:
        if not self.is_variadic:
            self.store(draft, reader.region())
        elif reader.at("{"):
            self.store(draft, reader.separated(reader.region))

    def parse_if_next(self, reader: Reader, draft: Draft) -> bool:
        return reader.at("{") and super().parse_if_next(reader, draft)

    def is_present(self, op: Operation) -> bool:
        return any(region.blocks for region in op.regions[self.span])

    def print(self, printer: Printer, op: Operation) -> str:
        texts = [
            printer.region(region, terminators=not self._has_implied_end(region))
            for region in op.regions[self.span]
        ]
        return self.space + ", ".join(texts)

    def _has_implied_end(self, region: Region) -> bool:
        if not self.definition.implicit_terminator or not region.blocks:
            return False
        return not region.blocks[0].operations[-1].operands

    def _shaped(self, regions: Sequence[Region]) -> Any:
        return list(regions) if self.is_variadic else next(iter(regions), None)

    def value_in(self, op: Operation) -> Any:
        return self._shaped(op.regions[self.span])

    def read_so_far(self, draft: Draft) -> Any:
        names = [self.name] if self.name else self.definition.regions
        return self._shaped([each for name in names for each in draft.regions.get(name, ())])

    def store(self, draft: Draft, value: Any) -> None:
        if self.name is None:
            draft.regions.update(self.definition.region_groups.share_out(value, {}))
        else:
            draft.regions[self.name] = value if self.is_variadic else [value]


class Successors(Argument):
    """One declared name, or all of them. `preceding` go before it, and have been read already."""

    def __init__(self, definition: OpDefinition, name: str | None, preceding: int) -> None:
        self.is_variadic = name is None or definition.successors[name] is Arity.VARIADIC
        position = list(definition.successors).index(name) if name else 0
        self.span = slice(position, None if self.is_variadic else position + 1)
        self.preceding = preceding

    def parse(self, reader: Reader, draft: Draft) -> None:
        if not self.is_variadic:
            self.store(draft, reader.successor())
        elif reader.at("^"):
            self.store(draft, reader.separated(reader.successor))

    def is_present(self, op: Operation) -> bool:
        return bool(op.successors[self.span])

    def print(self, printer: Printer, op: Operation) -> str:
        return self.space + ", ".join(map(printer.successor, op.successors[self.span]))

    def value_in(self, op: Operation) -> Any:
        blocks = op.successors[self.span]
        return list(blocks) if self.is_variadic else blocks[0]

    def read_so_far(self, draft: Draft) -> Any:
        blocks = draft.successors[self.preceding :]
        return blocks if self.is_variadic else blocks[0]

    def store(self, draft: Draft, value: Any) -> None:
        draft.successors[self.preceding : self.preceding] = value if self.is_variadic else [value]
