"""Prints operations, blocks and regions."""

from __future__ import annotations

import re
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from operator import attrgetter
from typing import Any, Final

from irtext.compiling import mypyc_attr
from irtext.core.interfaces import Trait
from irtext.core.tree.operations import Block, Metadata, Operation, Region, Signature, Value
from irtext.core.values.attributes import DictionaryAttr, spell_entries
from irtext.core.values.locations import Location
from irtext.core.values.nodes import Attribute, Node, Type
from irtext.core.values.spelling import FILE_SPELLER, Speller, quoted
from irtext.core.values.types import stands_alone
from irtext.syntax.printing.aliases import AliasSpeller
from irtext.syntax.printing.naming import LocationNames, Names, names_around
from irtext.syntax.printing.unknown_ops import print_unknown
from irtext.syntax.reading.metadata import merged, spell_metadata

_PRINTS_BEFORE_A_TEMPLATE: Final = 3  # making one costs about as much

_type_of: Final = attrgetter("type")
_blank = re.compile("\0<([0-9]+)>\0")


def print_operation(op: Operation, **options: Any) -> str:
    """The text of a verified op. The options are those of `print_in_pieces`."""
    return "".join(print_in_pieces(op, **options))


def print_in_pieces(
    op: Operation,
    *,
    generic: bool = False,
    local_scope: bool = False,
    debug_info: bool = False,
    elide_elements_above: int | None = None,
    hex_elements_above: int = Speller.hex_above,
    elide_resources_above: int | None = None,
    names_from_locations: bool = False,
    is_a_view: bool = False,
) -> Iterator[str]:
    """An op inside another one has no aliases and no final newline.

    The resources that it names follow it, unless it `is_a_view`.
    All that can fail is done by the call. Only the digits of large weights come on demand.
    """
    is_whole_file = op.parent is None and not local_scope
    speller = AliasSpeller(op, use_aliases=is_whole_file, elide_above=elide_elements_above)
    speller.hex_above = hex_elements_above
    names = (LocationNames if names_from_locations else names_around)(op, generic=generic)
    printer = Printer(speller, names, generic=generic, debug_info=debug_info)
    outer_speller = FILE_SPELLER.set(speller)
    try:
        body = printer.operation(op)
    finally:
        FILE_SPELLER.reset(outer_speller)
    first, body, last = speller.finish(body)
    blobs = [(key, blob) for blob, key in speller.blobs.items()]
    if op.parent:
        named = [] if is_a_view else blobs
        section = spell_metadata(named, {}, elide_resources_above, speller.payload)
        return speller.with_payloads(first + body + section.removesuffix("\n"))
    if local_scope:
        return speller.with_payloads(f"{first}{body}\n")
    metadata = spell_metadata(
        blobs, merged([*printer.metadata, op.metadata]), elide_resources_above, speller.payload
    )
    return speller.with_payloads(f"{first}{body}\n{last}{metadata}\n")


class _Spellings(dict[Node, str]):
    def __init__(self, speller: AliasSpeller) -> None:
        self._speller = speller

    def __missing__(self, value: Node) -> str:
        text = self[value] = self._speller.text(value)
        self._speller.uses.append((value, False))
        return text


@mypyc_attr(allow_interpreted_subclasses=True)
class Printer(Speller):
    """What an op's `print` function gets. Every method returns text.

    Aliases are numbered in the order of the calls, so make them in the order of the text.
    """

    value: Callable[[Value], str]
    """The name of a value."""

    def __init__(
        self, speller: AliasSpeller, names: Names, *, generic: bool, debug_info: bool
    ) -> None:
        self.text = _Spellings(speller).__getitem__  # type: ignore[assignment,method-assign]
        self.value = names.values.__getitem__
        self.elide_above, self.hex_above = speller.elide_above, speller.hex_above
        self.newline = "\n"
        """A line break and the indentation of the op that is being printed."""
        self.metadata: list[Metadata] = []
        """That of each module so far."""
        self._speller = speller
        self._names = names
        self._generic = generic
        self._debug_info = debug_info
        self._default_prefix = "builtin."
        self._generic_regions: set[Region] = set()
        self._sightings: dict[Signature, int] = {}
        self._templates: dict[Signature | None, Callable[..., str]] = {}

    def payload(self, data: bytes | memoryview) -> str:
        """The digits within `"0x..."`."""
        return self._speller.payload(data)

    def values(self, values: Iterable[Value]) -> str:
        """Their names, with commas between them."""
        return ", ".join(map(self.value, values))

    def types_of(self, values: Iterable[Value]) -> str:
        """Their types, with commas between them."""
        return ", ".join(map(self.text, map(_type_of, values)))

    def result_types(self, types: Sequence[Type]) -> str:
        """What follows `->`: one type, or any number in parentheses."""
        return self.text(types[0]) if stands_alone(list(types)) else f"({self.joined(types)})"

    def signature(self, inputs: Iterable[Type], results: Sequence[Type]) -> str:
        return f"({self.joined(inputs)}) -> {self.result_types(results)}"

    def successor(self, block: Block) -> str:
        """The label of a block."""
        return f"^bb{self._names.blocks.get(block, '_INVALID')}"

    def dictionary(
        self, op: Operation, omit: Collection[str] = (), *, keyword: bool = False
    ) -> str:
        """A space and `{...}`, or `attributes {...}`; nothing if all attributes are in `omit`."""
        if not op.attribute_dict:
            return ""
        entries = [entry for entry in op.attribute_dict.items() if entry[0] not in omit]
        return self.entries(entries, " attributes " if keyword else " ")

    def entries(self, entries: list[tuple[str, Attribute]], prefix: str = " ") -> str:
        return prefix + spell_entries(sorted(entries), self) if entries else ""

    def argument(
        self, argument: Value, attributes: DictionaryAttr | None = None, *, typed: bool = True
    ) -> str:
        """`%name: type {attributes} loc(...)`, for an argument of a region."""
        text = (
            f"{self.value(argument)}: {self.text(argument.type)}" if typed else self.value(argument)
        )
        if attributes and attributes.entries:
            # mlir-opt overlooks these when it chooses aliases.
            text += f" {self._speller.text(attributes)}"
        return text + self.inner_location(argument.location) if self._debug_info else text

    def inner_location(self, location: Location) -> str:
        """A space and `loc(...)` within an op's text, if locations are printed."""
        if not self._debug_info:
            return ""
        self.text(location)
        return f" {self._speller.in_full(location)}"

    def region(
        self,
        region: Region,
        *,
        entry_arguments: bool = True,
        terminators: bool = True,
        empty_block: bool = False,
    ) -> str:
        """`{...}`. Without `terminators` the entry block's is left out if it has no attributes."""
        outer_newline, outer_prefix = self.newline, self._default_prefix
        owner = region.parent.definition if region.parent else None
        if owner and owner.is_symbol_table and region.parent:
            self.metadata.append(region.parent.metadata)
        # Only an op's custom form tells a reader which dialect goes without its prefix.
        dialect = owner.default_dialect if owner and region not in self._generic_regions else ""
        self._default_prefix = f"{dialect}." if dialect else ""
        newline = self.newline = outer_newline + "  "
        predecessors = self._predecessors(region) if len(region.blocks) > 1 else {}
        lines = ["{"]
        for position, block in enumerate(region.blocks):
            operations = block.operations
            if (
                position
                or (entry_arguments and block.arguments)
                or (empty_block and not operations)
            ):
                lines += (outer_newline, self._block_header(block, predecessors))
            if not terminators and position == 0 and _ends_plainly(operations):
                operations = operations[:-1]
            elif len(operations) > 1 and operations[-2].definition is None:
                is_left_out = region not in self._generic_regions and _may_be_spurious(operations)
                operations = operations[:-1] if is_left_out else operations
            if operations:
                lines += (newline, newline.join(map(self.operation, operations)))
        self.newline, self._default_prefix = outer_newline, outer_prefix
        lines += (outer_newline, "}")
        return "".join(lines)

    def _predecessors(self, region: Region) -> dict[Block, list[Block]]:
        predecessors: dict[Block, list[Block]] = {block: [] for block in region.blocks[1:]}
        for block in region.blocks:
            for successor in block.operations[-1].successors if block.operations else ():
                predecessors.setdefault(successor, []).append(block)
        return predecessors

    def _block_header(self, block: Block, predecessors: dict[Block, list[Block]]) -> str:
        arguments = ", ".join(map(self.argument, block.arguments))
        header = (
            f"{self.successor(block)}({arguments}):" if arguments else self.successor(block) + ":"
        )
        if block not in predecessors:
            return header
        sources = [self.successor(source) for source in predecessors[block]]
        if len(sources) > 1:
            return f"{header}  // {len(sources)} preds: {', '.join(sources)}"
        return f"{header}  // pred: {sources[0]}" if sources else f"{header}  // no predecessors"

    def operation(self, op: Operation) -> str:
        location = self._trailing_location(op.location) if self._debug_info else ""
        signature, prefix = op.signature, self._default_prefix
        if template := self._templates.get(signature):
            text = template(*map(self.value, op.operand_list))
        else:
            text = self._name_and_syntax(op)
            if signature:
                count = self._sightings[signature] = self._sightings.get(signature, 0) + 1
                if count == _PRINTS_BEFORE_A_TEMPLATE:
                    self._templates[signature] = self._template_of(op)
        if op.definition is None:
            text = text.partition(".")[2] if _omits_dialect(op, text) else text
        elif prefix and text.startswith(prefix) and op.name.count(".") == 1:
            text = text.removeprefix(prefix)
        results = op.results
        if not results:
            return text + location
        names = self.value(results[0]) if len(results) == 1 else self._names.result_lists[op]
        return f"{names} = {text}{location}"

    def _name_and_syntax(self, op: Operation) -> str:
        definition = op.definition
        if self._generic or not definition:
            syntax = op.syntax
            return op.name + print_unknown(self, op, syntax) if syntax else self._generic_form(op)
        fits = definition.fits_custom_form
        print_custom = definition.syntax()[1] if fits is None or fits(op) else None
        return op.name + print_custom(self, op) if print_custom else self._generic_form(op)

    def _template_of(self, op: Operation) -> Callable[..., str]:
        """The text of every op with this one's signature, as a function of its operands' names."""
        blanks = {Value(each.type, op): f"\0<{n}>\0" for n, each in enumerate(op.operand_list)}
        model = Operation(op.name, blanks, op.result_types, definition=op.definition)
        model.definition, model.stated_properties = op.definition, op.stated_properties
        model.attribute_dict = op.attribute_dict
        real_names, self.value = self.value, blanks.__getitem__
        text = self._name_and_syntax(model).replace("{", "{{").replace("}", "}}")
        self.value = real_names
        return _blank.sub(r"{\1}", text).format

    def _trailing_location(self, location: Location) -> str:
        self._speller.uses.append((location, True))
        text = self._speller.text(location)
        return f" {text}" if text.startswith("loc(") else f" loc({text})"

    def _generic_form(self, op: Operation) -> str:
        self._generic_regions.update(op.regions)
        # mlir-opt meets the aliases in regions first, then in the types, then in the attributes.
        regions = ", ".join([self.region(region, empty_block=True) for region in op.regions])
        signature = self.signature(op.operand_types, op.result_types)
        definition = op.definition
        derive = definition.derived_attributes if definition else None
        entries = sorted((op.attribute_dict | derive(op) if derive else op.attribute_dict).items())
        for _, value in entries:
            self.text(value)
        own_names = definition.property_names if definition and definition.has_properties else ()
        text = f"{quoted(op.name)}({self.values(op.operand_list)})"
        if op.successors:
            text += f"[{', '.join(map(self.successor, op.successors))}]"
        if own := [entry for entry in entries if entry[0] in own_names]:
            text += f" <{spell_entries(own, self)}>"
        elif op.stated_properties is not None:
            # These earn no aliases of their own, but use those that exist.
            text += f" <{self._speller.text(op.stated_properties)}>"
        if regions:
            text += f" ({regions})"
        others = [entry for entry in entries if entry[0] not in own_names]
        return f"{text}{self.entries(others)} : {signature}"


def _omits_dialect(op: Operation, text: str) -> bool:
    """That an unknown op is of its parent's dialect is a guess, so its name stays short there."""
    parent = op.parent_op if op.syntax and op.syntax.omits_dialect else None
    is_no_clause = bool(op.results) or text[len(op.name) :][:2] in ("", " %", " @")
    return parent is not None and parent.dialect == op.dialect and is_no_clause


def _may_be_spurious(operations: list[Operation]) -> bool:
    """The reader implies a terminator after an unknown op, which may itself have been one."""
    unknown, last = operations[-2:]
    parent = last.parent_op
    is_implied = parent is not None and last.source is not None and last.place == parent.place
    return is_implied and unknown.syntax is not None and not (last.operand_list or last.regions)


def _ends_plainly(operations: list[Operation]) -> bool:
    last = operations[-1] if operations else None
    return last is not None and last.has_trait(Trait.TERMINATOR) and not last.attribute_dict
