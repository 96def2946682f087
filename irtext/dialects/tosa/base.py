"""Declares an op in the syntax that nearly all share: `%a, %b {attributes} : (types) -> types`."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from typing import Any

from irtext.core.declarations.constraints import AttributeConstraint, TypeConstraint
from irtext.core.declarations.definition import Check, Directive
from irtext.core.interfaces import Listed, Trait
from irtext.core.tree.operations import Operation
from irtext.core.values.nodes import Attribute
from irtext.dialects.common.enums import EnumAttr
from irtext.dialects.tosa.attributes import BLOCK_SIZE, NAN_MODE, RESIZE_MODE, ROUNDING_MODE
from irtext.dialects.tosa.types import SHAPE, ShapeType, dialect
from irtext.syntax.cursor import BARE_ID
from irtext.syntax.printing.printer import Printer
from irtext.syntax.reading.reader import Reader

_MODES = {
    "nan_mode": NAN_MODE,
    "rounding_mode": ROUNDING_MODE,
    "mode": RESIZE_MODE,
    "block_size": BLOCK_SIZE,
}
"""An op with one of these attributes writes its case bare, as in `{mode = BILINEAR}`."""

_USUAL_NAN_MODE = NAN_MODE("PROPAGATE")
_is_keyword = re.compile(BARE_ID).fullmatch


def _read_entries(reader: Reader, mode: str) -> dict[str, Attribute]:
    entries: dict[str, Attribute] = {}

    def read_entry() -> None:
        start, name = reader.pos, reader.keyword()
        if name in entries:
            message = f"attribute '{name}' occurs more than once in the attribute list"
            raise reader.error(message, start)
        reader.expect("=")
        word = reader.peek_keyword() if name == mode else None
        if word and word not in _MODES[mode].cases:
            hint = f"one of {', '.join(_MODES[mode].cases)}"
            raise reader.error(f"invalid {mode} value: {word}", hint=hint)
        entries[name] = _MODES[mode].read_bare(reader) if word else reader.attribute()

    if reader.at("{"):
        reader.delimited("{}", read_entry)
    return entries


def _print_entries(printer: Printer, entries: Mapping[str, Any], mode: str) -> str:
    shown = [
        f"{name} = {value.value if name == mode else printer.text(value)}"
        for name, value in sorted(entries.items())
        if value is not _USUAL_NAN_MODE
    ]
    return f" {{{', '.join(shown)}}}" if shown else ""


dialect.directives["WithMode"] = Directive(_read_entries, _print_entries)


def _entries_read_back(op: Operation) -> bool:
    """mlir-opt quotes no name there, and prints any mode bare but reads only the op's own."""
    assert op.definition
    modes = [mode.name for mode in _MODES.values()]
    return all(
        _is_keyword(name) and not (isinstance(value, EnumAttr) and value.name in modes)
        for name, value in op.attributes.items()
        if name not in op.definition.attributes
    )


def shapes_are_resolvable(op: Operation) -> None:
    for operand in op.operands:
        if isinstance(operand.type, ShapeType):
            source = operand.defining_op
            if source is None or source.dialect != "tosa":
                hint = "make it with tosa.const_shape"
                raise op.error("shape operand is not compile time resolvable", hint=hint)


def declare_op(
    name: str,
    operands: Mapping[str, TypeConstraint],
    results: Mapping[str, TypeConstraint],
    attributes: Mapping[str, AttributeConstraint] | None = None,
    *,
    traits: Sequence[Listed] = (Trait.PURE,),
    context_checks: Sequence[Check] = (),
    **rest: Any,
) -> None:
    mode = next((key for key in attributes or () if key in _MODES), None)
    entries = f'`` custom<WithMode>(attr-dict, "{mode}")' if mode else "attr-dict"
    if any(constraint.kinds == SHAPE.kinds for constraint in operands.values()):
        context_checks = [shapes_are_resolvable, *context_checks]
    dialect.op(
        name,
        operands=operands,
        results=results,
        attributes=attributes,
        traits=traits,
        format=f"operands {entries} `:` functional-type(operands, results)",
        fits_custom_form=_entries_read_back if mode else None,
        context_checks=context_checks,
        **rest,
    )
