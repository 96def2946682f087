"""What each parser promises. A check returns whether the text was accepted."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import irtext
from fuzzing import seeds
from fuzzing.findings import BrokenPromise
from irtext import expr
from irtext.diagnostics import Source
from irtext.dtype import DataType
from irtext.ir import Operation
from irtext.source import Document
from irtext.source.upgrade import upgrade
from irtext.syntax.printer import print_operation


class Target(NamedTuple):
    check: Callable[[str], bool]
    seeds: Callable[[Sequence[Path]], list[str]]
    respell: Callable[[str], str | None] = str


def _require(condition: bool, cause: str, *evidence: object) -> None:
    if not condition:
        raise BrokenPromise(cause, *evidence)


def _check_refusal(error: irtext.Error) -> None:
    _require(str(error).replace("\n", "").isprintable(), "a message has control characters")
    for each in error.diagnostics:
        _require(each.line is not None, f"no position: {_gist(each.message)}")


def _gist(message: str) -> str:
    return re.sub(r"\d+|(?<= )'[^']*'", "_", message)[:60]


def _op_in(line: str) -> str:
    found = re.search(r"(?<![#!\w])[a-z_]+\.[\w.]+", line)
    return found[0] if found else "no op"


def _parse(text: str) -> Operation:
    return irtext.parse(text, allow_unregistered=True)


def check_module(text: str) -> bool:
    try:
        module = _parse(text)
    except irtext.Error as error:
        _check_refusal(error)
        return False
    generic, custom = irtext.to_text(module, generic=True, debug_info=True), irtext.to_text(module)
    meaning = _meaning(module)
    _check_reads_back("generic", generic, meaning)
    _check_reads_back("custom", custom, meaning)
    return True


def _meaning(module: Operation) -> str:
    """The generic form, once attributes that state their default have been removed."""
    for op in module.walk():
        for name, constraint in op.definition.attributes.items() if op.definition else ():
            if name in op.attributes and op.attributes[name] is constraint.default:
                del op.attributes[name]
    return print_operation(module, generic=True)


def _check_reads_back(form: str, printed: str, meaning: str) -> None:
    try:
        again = _meaning(_parse(printed))
    except irtext.Error as error:
        fault = error.diagnostics[0]
        op = _op_in(printed.split("\n")[(fault.line or 1) - 1])
        cause = f"the {form} form of {op} is refused: {_gist(fault.message)}"
        raise BrokenPromise(cause, str(error)) from None
    for old, new in zip(meaning.split("\n"), again.split("\n"), strict=False):
        if old != new:
            raise BrokenPromise(f"the {form} form of {_op_in(old)} reads back changed", old, new)


def in_generic_form(text: str) -> str | None:
    with suppress(Exception):  # `check_module` reports it
        return irtext.to_text(_parse(text), generic=True)
    return None


def check_document(text: str) -> bool:
    document = Document.parse(text)
    _require(str(document) == text, "the text is not kept")
    values = (*document.types, *document.attributes)
    for item in (*document.ops, *document.aliases, *values):
        _require(0 <= item.span.start <= item.span.end <= len(text), "a span is out of the text")
    for value in values[:: max(1, len(values) // 3)]:
        same = document.replace(value, value.span.text)
        _require(str(same) == text, "replacing a value with its own text changes the document")
        document.replace(value, value.value)
    upgraded = upgrade(Source(text)).text
    if upgraded != text:
        _require(upgrade(Source(upgraded)).text == upgraded, "a second upgrade changes more")
    try:
        document.verify(allow_unknown=True)
    except irtext.Error as error:
        _check_refusal(error)
        return False
    return True


def check_dtype(text: str) -> bool:
    try:
        dtype = DataType(text)
    except ValueError:
        return False
    _require(DataType(str(dtype)) == dtype, "a data type reads back changed")
    attribute = f"#irtext.dtype<{dtype}>"
    _require(str(irtext.parse_attribute(attribute)) == attribute, "the attribute changes")
    return True


def check_expr(text: str) -> bool:
    try:
        parsed = expr.parse(text)
    except irtext.Error as error:
        _check_refusal(error)
        return False
    printed = expr.to_text(parsed)
    again = expr.parse(printed)
    is_same = expr.structurally_equal(parsed, again, map_free_vars=True)
    _require(is_same and expr.to_text(again) == printed, "it reads back changed", printed)
    attribute = expr.ExprAttr(text)
    _require(irtext.parse_attribute(str(attribute)) is attribute, "the attribute changes")
    return True


TARGETS = {
    "module": Target(check_module, seeds.known_dialects, in_generic_form),
    "document": Target(check_document, seeds.any_dialect),
    "dtype": Target(check_dtype, seeds.data_types),
    "expr": Target(check_expr, seeds.expressions),
}
