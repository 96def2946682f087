"""The pieces of `transform` and its extensions."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any

from irtext.core.declarations.definition import Directive
from irtext.core.tree.operations import Operation, Value
from irtext.core.values.attributes import (
    UNIT,
    ArrayAttr,
    DictionaryAttr,
    IntegerAttr,
    SymbolRefAttr,
    items_of,
)
from irtext.core.values.elements import DenseArrayAttr
from irtext.core.values.nodes import Attribute, Type
from irtext.core.values.spelling import quoted
from irtext.core.values.types import FunctionType, i64, index
from irtext.dialects.common.index_lists import DYNAMIC
from irtext.dialects.imported.cpp_replacements import Pieces, guarded
from irtext.dialects.imported.references import find_declaration
from irtext.syntax.printing.printer import Printer
from irtext.syntax.reading.draft import Draft
from irtext.syntax.reading.reader import Reader
from irtext.syntax.reading.scopes import Use


def _read_semi_function(reader: Reader) -> tuple[Type, list[Type]]:
    """`type`, or `(type) -> results`."""
    if not reader.accept("("):
        return reader.type(), []
    argument = reader.type()
    reader.expect(")")
    reader.expect("->")
    return argument, reader.result_types()


def _read_one_result(reader: Reader, is_optional: str = "true") -> tuple[Type, Type | None]:
    start = reader.pos
    argument, results = _read_semi_function(reader)
    if len(results) > 1 or (is_optional == "false" and not results):
        raise reader.error("expected '(type) -> type'", start)
    return argument, next(iter(results), None)


def _print_semi_function(printer: Printer, argument: Type, results: Sequence[Type]) -> str:
    return printer.signature([argument], results) if results else printer.text(argument)


def _print_one_result(printer: Printer, argument: Type, result: Type | None, *_: str) -> str:
    return _print_semi_function(printer, argument, [result] if result else [])


def _read_alike_results(reader: Reader, *, count: int) -> list[Type]:
    start, signature = reader.pos, reader.type_of_kind(FunctionType)
    if len(signature.inputs) != 1 or len(signature.results) != 1:
        message = "expects a trailing functional type with one argument and one result"
        raise reader.error(message, start)
    return [*signature.inputs, *signature.results * count]


def _alike_results(count: int) -> Directive:
    return guarded(
        partial(_read_alike_results, count=count),
        lambda printer, target, result, *_: printer.signature([target], [result]),
        lambda target, *results: len({*results}) == 1,
    )


def _read_dims(reader: Reader) -> tuple[Attribute, Attribute | None, Attribute | None]:
    if reader.accept_keyword("all"):
        return DenseArrayAttr(i64), None, UNIT
    if reader.accept_keyword("except"):
        return DenseArrayAttr(i64, reader.delimited("()", reader.integer)), UNIT, None
    return DenseArrayAttr(i64, reader.separated(reader.integer)), None, None


def _print_dims(printer: Printer, dims: Any, is_inverted: Any, is_all: Any) -> str:
    text = ", ".join(map(str, items_of(dims)))
    return "all" if is_all else f"except({text})" if is_inverted else text


def _read_roots(reader: Reader) -> tuple[Use, Type, list[Use], list[Type]] | None:
    """`%root : type`, or `%root, %more : (types)`."""
    if not reader.at("%"):
        return None
    root, *others = reader.uses()
    reader.expect(":")
    types = reader.delimited("()", reader.type) if reader.at("(") else reader.types()
    if not types:
        raise reader.error("expected the type of the root")
    return root, types[0], others, types[1:]


def _print_roots(printer: Printer, root: Value | None, _: Any, others: list[Value], __: Any) -> str:
    if root is None:
        return ""
    types = printer.types_of([root, *others])
    return f"{printer.values([root, *others])} : {f'({types})' if others else types}"


def _read_matchers(reader: Reader) -> list[ArrayAttr]:
    def read_pair() -> tuple[Attribute, Attribute]:
        matcher = SymbolRefAttr(reader.symbol_name())
        reader.expect("->")
        return matcher, SymbolRefAttr(reader.symbol_name())

    return [ArrayAttr(column) for column in zip(*reader.separated(read_pair), strict=True)]


def _print_matchers(printer: Printer, matchers: ArrayAttr, actions: ArrayAttr) -> str:
    return ", ".join(
        f"{printer.newline}    {printer.text(matcher)} -> {printer.text(action)}"
        for matcher, action in zip(matchers, actions, strict=True)
    )


def _are_pairs(matchers: ArrayAttr, actions: ArrayAttr) -> bool:
    is_flat = all(isinstance(s, SymbolRefAttr) and not s.nested for s in (*matchers, *actions))
    return is_flat and len(matchers.items) == len(actions.items) > 0


def _read_pass_options(reader: Reader) -> tuple[DictionaryAttr, list[Use]]:
    """`{"name" = value}`. The dictionary has a `#transform.param_operand` for each operand."""
    uses: list[Use] = []

    def read_value() -> Attribute:
        if reader.at("["):
            reader.descend()
            items = reader.delimited("[]", read_value)
            reader.depth -= 1
            return ArrayAttr(items)
        param_operand = find_declaration("#transform.param_operand")
        if not (param_operand and reader.at("%")):
            return reader.attribute()
        uses.append(reader.use())
        return param_operand(IntegerAttr(len(uses) - 1))  # type: ignore[no-any-return]

    def read_option() -> tuple[str, Attribute]:
        name = reader.optional_keyword() or reader.string()
        reader.expect("=")
        return name, read_value()

    return DictionaryAttr(tuple(reader.delimited("{}", read_option))), uses


def _operand_index(value: Attribute) -> int | None:
    is_operand = getattr(value, "mnemonic", None) == "param_operand"
    return getattr(getattr(value, "index", None), "value", None) if is_operand else None


def _print_pass_options(printer: Printer, options: DictionaryAttr, operands: list[Value]) -> str:
    def spell(value: Attribute) -> str:
        if isinstance(value, ArrayAttr):
            return f"[{', '.join(map(spell, value))}]"
        position = _operand_index(value)
        return printer.text(value) if position is None else printer.value(operands[position])

    return f"{{{', '.join(f'{quoted(name)} = {spell(v)}' for name, v in options.entries)}}}"


def _names_each_operand(options: DictionaryAttr | None, operands: list[Value]) -> bool:
    def indices(value: Attribute) -> Iterator[int]:
        if isinstance(value, ArrayAttr):
            yield from (position for item in value for position in indices(item))
        elif (position := _operand_index(value)) is not None:
            yield position

    values = ArrayAttr([value for _, value in options.entries] if options else [])
    return sorted(indices(values)) == [*range(len(operands))]


def _read_selection(reader: Reader) -> tuple[IntegerAttr | None, Use | None]:
    return (None, reader.use()) if reader.at("%") else (IntegerAttr(reader.integer(), index), None)


def _parse_split(reader: Reader, draft: Draft) -> None:
    draft.operands["target"] = [reader.use()]
    reader.expect_keyword("after")
    dynamic = reader.optional_use()
    draft.attributes["static_chunk_sizes"] = IntegerAttr(DYNAMIC if dynamic else reader.integer())
    reader.merge_dictionary(draft)
    reader.expect(":")
    draft.types["target"] = draft.types["split_list"] = [reader.type()]
    if dynamic:
        reader.expect(",")
        draft.operands["dynamic_chunk_sizes"] = [dynamic]
        draft.types["dynamic_chunk_sizes"] = [reader.type()]


def _print_split(printer: Printer, op: Operation) -> str:
    target, *dynamic = op.operands
    size = printer.values(dynamic) or op.attribute("static_chunk_sizes", IntegerAttr).literal
    attributes = printer.dictionary(op, ["static_chunk_sizes"])
    return f" {printer.value(target)} after {size} {attributes} : {printer.types_of(op.operands)}"


def _is_plain_split(op: Operation) -> bool:
    is_dynamic = op.attribute("static_chunk_sizes", IntegerAttr).value == DYNAMIC
    return len(op.operands) == 1 + is_dynamic and op.result.type is op.operands[0].type


PIECES = Pieces(
    directives={
        "SemiFunctionType(type, type)": Directive(_read_one_result, _print_one_result),
        "SemiFunctionType(type, type, text)": Directive(_read_one_result, _print_one_result),
        "SemiFunctionType(type, types)": Directive(_read_semi_function, _print_semi_function),
        "ContinuousTileSizeTypes(type, type, type)": _alike_results(2),
        "MultitileSizesTypes(type, type, type, type)": _alike_results(3),
        "TransformMatchDims(attribute, attribute, attribute)": guarded(
            _read_dims,
            _print_dims,
            lambda dims, is_inverted, is_all: (
                not (is_inverted or items_of(dims)) if is_all else items_of(dims)
            ),
        ),
        "SequenceOpOperands(operand, type, operands, types)": guarded(
            _read_roots, _print_roots, lambda root, _, others, __: root or not others
        ),
        "ForeachMatchSymbols(attribute, attribute)": guarded(
            _read_matchers, _print_matchers, _are_pairs
        ),
        "ApplyRegisteredPassOptions(attribute, operands)": guarded(
            _read_pass_options, _print_pass_options, _names_each_operand
        ),
        "AlternativesOpSelectedRegion(attribute, operand)": guarded(
            _read_selection,
            lambda printer, number, value: printer.value(value) if value else number.literal,
            lambda number, value: not number or (not value and getattr(number, "type", 0) is index),
        ),
    },
    ops={
        "foreach_match": {"result_names": "updated_root"},
        "structured.split": {
            "uses": ["target", "dynamic_chunk_sizes", "static_chunk_sizes", "split_list"],
            "parse": _parse_split,
            "print": _print_split,
            "fits_custom_form": _is_plain_split,
        },
    },
)
