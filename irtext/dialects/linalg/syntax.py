"""The parts of the custom form that structured ops share: `ins(...) outs(...)`."""

from __future__ import annotations

from functools import lru_cache

from irtext.core.declarations.constraints import AttributeConstraint
from irtext.core.tree.operations import Operation
from irtext.core.values.attributes import DictionaryAttr
from irtext.core.values.nodes import Attribute, Type
from irtext.dialects.common.clauses import read_typed_operands, resolve_early
from irtext.dialects.linalg.structured import input_count
from irtext.syntax.printing.printer import Printer
from irtext.syntax.reading.draft import Draft
from irtext.syntax.reading.reader import Reader


def read_operands(reader: Reader, draft: Draft) -> list[Type]:
    """Read `<{...}> {...} ins(...) outs(...)`, each part optional. Returns the operands' types."""
    if reader.accept("<"):
        properties = reader.attribute_of_kind(DictionaryAttr)
        reader.expect(">")
        _add_properties(reader, draft, properties)
    start = reader.pos
    reader.merge_dictionary(draft)
    inputs, outputs = draft.definition.operands
    types = _read_group(reader, draft, "ins", inputs) + _read_group(reader, draft, "outs", outputs)
    _check_own_attributes(reader, draft, start)
    return types


def _add_properties(reader: Reader, draft: Draft, properties: DictionaryAttr) -> None:
    own = draft.definition.attributes
    draft.attributes.update(entry for entry in properties.entries if entry[0] in own)
    _check_own_attributes(reader, draft, draft.offset)


@lru_cache(1024)
def _allows(constraint: AttributeConstraint, value: Attribute) -> object:
    return constraint.allows(value)


def _check_own_attributes(reader: Reader, draft: Draft, offset: int) -> None:
    """A body may be made from the attributes, so they cannot wait for the verifier."""
    declared = draft.definition.attributes
    for name, value in draft.attributes.items():
        if name in declared and not _allows(declared[name], value):
            raise reader.error(
                f"'{draft.definition.name}' op attribute '{name}' failed to satisfy constraint: "
                f"{declared[name].description}",
                offset,
            )


def _read_group(reader: Reader, draft: Draft, keyword: str, group: str) -> list[Type]:
    types: list[Type] = []
    if reader.accept_keyword(keyword):
        reader.expect("(")
        uses, types = read_typed_operands(reader)
        draft.operands[group] = uses
        resolve_early(reader, uses, types)
    draft.types[group] = types
    return types


def print_operands(printer: Printer, op: Operation) -> str:
    count = input_count(op)
    inputs, outputs = op.operand_list[:count], op.operand_list[count:]
    text = f" ins({printer.values(inputs)} : {printer.types_of(inputs)})" if inputs else ""
    if outputs:
        text += f" outs({printer.values(outputs)} : {printer.types_of(outputs)})"
    return text
