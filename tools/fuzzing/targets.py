"""What each parser promises. A check returns whether the text was accepted."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from itertools import zip_longest
from pathlib import Path
from typing import Any, NamedTuple

import irtext
from fuzzing import seeds
from fuzzing.findings import BrokenPromise
from irtext import expr
from irtext.check.verdict import check_chunk
from irtext.diagnostics import Source
from irtext.dtype import DataType
from irtext.format.layout import format_chunk
from irtext.ir import Operation
from irtext.source import Document, Occurrence
from irtext.source.contradictions import contradictions
from irtext.source.recording.definitions import definitions_of
from irtext.syntax.edits import Rewrite
from irtext.syntax.printing.printer import print_operation
from irtext.upgrade import upgrade

# As in mlir-opt, these ops' custom forms read back with the same meaning but in a normal form:
# constant bounds become static, defaults are stated, and unused operands of a map go, as do
# empty dictionaries. These attributes, and such operands, are compared in the custom form only.
_NORMALISED = {
    "func.func": ["arg_attrs", "res_attrs"],
    "cf.switch": ["case_values"],
    "scf.forall": ["staticLowerBound", "staticStep", "operandSegmentSizes"],
    "affine.parallel": [f"{s}Bounds{p}" for s in ("lower", "upper") for p in ("Map", "Groups")],
    "affine.dma_start": ["src_map", "dst_map", "tag_map"],
    "affine.dma_wait": ["tag_map"],
    **{f"affine.{v}{name}": ["map"] for v in ("", "vector_") for name in ("load", "store")},
    **{f"linalg.{b}matmul": ["indexing_maps"] for b in ("", "batch_", "batch_reduce_")},
    "affine.prefetch": ["map"],
    "gpu.launch": ["workgroup_attributions"],
    **{f"llvm.{name}": ["unnamed_addr"] for name in ("func", "mlir.global")},
}


_WHITE_SPACE = re.compile(r"[ \t\r\n\0]")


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


def _op_at(text: str, line_index: int) -> str:
    """The last op that starts on this line or before it."""
    lines = "\n".join(text.split("\n")[: line_index + 1])
    names = re.findall(r'(?m)^ *(?:%[^=]*= )?"?([a-z_]+\.[\w.]+)', lines)
    return names[-1] if names else "the module"


def _parse(text: str) -> Operation:
    return irtext.parse(text, allow_unregistered=True)


def check_module(text: str) -> bool:
    try:
        module = _parse(text)
    except irtext.Error as error:
        _check_refusal(error)
        return False
    generic, custom = irtext.to_text(module, generic=True, debug_info=True), irtext.to_text(module)
    from_generic, from_custom = _read_back("generic", generic), _read_back("custom", custom)
    _compare("custom", custom, irtext.to_text(from_custom))
    _compare("generic", _in_place(module), _in_place(from_generic))
    _compare("custom", _in_place(_normalised(module)), _in_place(_normalised(from_custom)))
    return True


def _in_place(module: Operation) -> str:
    return print_operation(module, generic=True, local_scope=True)


def _normalised(module: Operation) -> Operation:
    for op in module.walk():
        declared = op.definition.attributes if op.definition else {}
        defaults = [name for name in declared if op.attributes.get(name) is declared[name].default]
        for name in (*defaults, *_NORMALISED.get(op.name, ())):
            op.attributes.pop(name, None)
        if op.name in _NORMALISED and op.dialect in ("affine", "scf"):
            op.operands.clear()
        op.signature = None
    return module


def _read_back(form: str, printed: str) -> Operation:
    try:
        return _parse(printed)
    except irtext.Error as error:
        fault = error.diagnostics[0]
        op = _op_at(printed, (fault.line or 1) - 1)
        cause = f"the {form} form of {op} is refused: {_gist(fault.message)}"
        raise BrokenPromise(cause, str(error)) from None


def _compare(form: str, before: str, after: str) -> None:
    for index, (old, new) in enumerate(zip_longest(before.split("\n"), after.split("\n"))):
        if old != new:
            cause = f"the {form} form of {_op_at(before, index)} reads back changed"
            raise BrokenPromise(cause, old, new)


def in_generic_form(text: str) -> str | None:
    with suppress(Exception):  # `check_module` reports it
        return irtext.to_text(_parse(text), generic=True)
    return None


def check_document(text: str) -> bool:
    document = Document.parse(text)
    _require(str(document) == text, "the text is not kept")
    values: tuple[Occurrence[Any], ...] = (*document.types, *document.attributes)
    for span in (item.span for kind in (document.ops, document.aliases, values) for item in kind):
        _require(0 <= span.start <= span.end <= len(text), "a span is out of the text")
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


def check_recovery(text: str) -> bool:
    """The recovering reader, and all that is built on its record."""
    verdict = check_chunk(Source(text), frameworks=False)
    for diagnostic in (*verdict.errors, *(each.diagnostic for each in verdict.warnings)):
        _check_refusal(irtext.Error([diagnostic]))
    for definition in definitions_of(verdict.record):
        spans = (definition.span, *definition.uses)
        _require(all(0 <= a < b <= len(text) for a, b in spans), "a span is out of the text")
    formatted = Rewrite(text, format_chunk(verdict.record, verdict.unsound)).text
    _require(_WHITE_SPACE.sub("", formatted) == _WHITE_SPACE.sub("", text), "fmt changes a token")
    if formatted != text:
        again = check_chunk(Source(formatted), frameworks=False)
        _require(len(again.errors) == len(verdict.errors), "fmt changes the verdict", formatted)
        _require(
            not format_chunk(again.record, again.unsound), "a second fmt changes more", formatted
        )
    try:
        module = _parse(text)
    except irtext.Error:
        return False
    stricter = contradictions(verdict.record, verdict.unsound)
    errors = [error for error in verdict.errors if error not in stricter]
    _require(not errors, "check refuses what parse accepts", *errors)
    _require(irtext.to_text(module, as_written=True) == text, "it does not come back as written")
    return True


def check_unknown(text: str) -> bool:
    """`allow_unknown`, whose tree must print in both ways and read back."""
    try:
        module = irtext.parse(text, allow_unknown=True)
    except irtext.Error as error:
        _check_refusal(error)
        return False
    _require(irtext.to_text(module, as_written=True) == text, "it does not come back as written")
    printed = irtext.to_text(module, debug_info=True)
    try:
        again = irtext.parse(printed, allow_unknown=True)
    except irtext.Error as error:
        cause = f"what is printed is refused: {_gist(error.diagnostics[0].message)}"
        raise BrokenPromise(cause, str(error)) from None
    names = ([op.name for op in each.walk()] for each in (module, again))
    _require(next(names) == next(names), "it reads back as other ops", printed)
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
    "recovery": Target(check_recovery, seeds.any_dialect),
    "unknown": Target(check_unknown, seeds.any_dialect),
    "dtype": Target(check_dtype, seeds.data_types),
    "expr": Target(check_expr, seeds.expressions),
}
