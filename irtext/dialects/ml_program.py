"""The `ml_program` dialect: the globals and functions of a whole model."""

from __future__ import annotations

from typing import Any

from irtext.core.declarations.constraints import ANY_REGION, AT_MOST_ONE_BLOCK, optional, variadic
from irtext.core.declarations.definition import Directive
from irtext.core.declarations.dialect_values import DialectAttribute, DialectType
from irtext.core.interfaces import Trait
from irtext.core.tree.operations import Operation, Value
from irtext.core.tree.symbols import SymbolTables
from irtext.core.values.attributes import StringAttr, SymbolRefAttr, TypeAttr
from irtext.core.values.nodes import Attribute, Type
from irtext.dialects.common.attributes import (
    ANY_ATTRIBUTE,
    FLAG,
    STRING_ATTR,
    SYMBOL_NAME,
    SYMBOL_REFERENCE,
    type_attribute,
)
from irtext.dialects.common.formulas import type_of_symbol
from irtext.dialects.common.function_rules import (
    body_takes_the_inputs,
    declaration_is_not_public,
    returns_the_results,
    slots_have_dialect_attributes,
)
from irtext.dialects.common.functions import (
    FUNCTION_SYNOPSIS,
    FUNCTION_TYPE_ATTR,
    SLOT_ATTRIBUTES,
    function_inputs,
    parse_function,
    print_function,
)
from irtext.dialects.common.interfaces import FUNCTION_TRAITS
from irtext.dialects.common.types import ANY_TYPE
from irtext.syntax.formats.declaring import declare
from irtext.syntax.formats.ops import FormatDialect
from irtext.syntax.printing.printer import Printer
from irtext.syntax.reading.reader import Reader
from irtext.syntax.reading.scopes import Use

dialect = FormatDialect("ml_program")


@declare(dialect, "token")
class TokenType(DialectType):
    """`!ml_program.token`, which orders the ops of a graph."""


@declare(dialect, "extern", alias="extern", typed=True)
class ExternAttr(DialectAttribute):
    """`#ml_program.extern : type`: a value that is supplied when the program is loaded."""

    type: Type | None = None


def _read_extern(reader: Reader, type_: Type | None) -> ExternAttr:
    """MLIR's manual writes the type in brackets, and mlir-opt then drops it."""
    if reader.accept("<"):
        type_ = reader.type()
        reader.expect(">")
    return ExternAttr(type_)


dialect.readers["#extern"] = _read_extern

for _name, _end, _body, _traits in (
    ("func", "return", ANY_REGION, []),
    ("subgraph", "output", AT_MOST_ONE_BLOCK, [Trait.GRAPH_REGIONS]),
):
    dialect.op(
        _name,
        attributes={
            "sym_name": SYMBOL_NAME,
            "function_type": FUNCTION_TYPE_ATTR,
            **SLOT_ATTRIBUTES,
            "sym_visibility": optional(STRING_ATTR),
        },
        regions={"body": _body},
        traits=[*FUNCTION_TRAITS, *_traits],
        parse=parse_function,
        print=print_function,
        synopsis=FUNCTION_SYNOPSIS,
        implied_arguments=function_inputs,
        checks=[declaration_is_not_public, slots_have_dialect_attributes, body_takes_the_inputs],
    )
    dialect.op(
        _end,
        operands={"operands": variadic(ANY_TYPE)},
        traits=[Trait.TERMINATOR, Trait.PURE],
        parents=[f"ml_program.{_name}"],
        format="attr-dict ($operands^ `:` type($operands))?",
        context_checks=[returns_the_results],
    )


def _read_visibility(reader: Reader) -> StringAttr:
    if reader.peek_keyword() not in ("public", "private", "nested"):
        raise reader.error("expected 'public', 'private', or 'nested'")
    return StringAttr(reader.keyword())


def _read_initial_value(reader: Reader) -> tuple[TypeAttr, Attribute | None]:
    value = None
    if reader.accept("("):
        value = reader.attribute()
        reader.expect(")")
    reader.expect(":")
    return TypeAttr(reader.type()), value


def _print_initial_value(printer: Printer, type_: TypeAttr, value: Attribute | None) -> str:
    return (f"({printer.text(value)})" if value else "") + f" : {printer.text(type_)}"


def _read_ordering(reader: Reader) -> tuple[list[Use], Type]:
    reader.expect_keyword("ordering")
    reader.expect("(")
    awaited = reader.delimited("()", reader.use) if reader.at("(") else reader.uses()
    reader.expect("->")
    token = reader.type()
    reader.expect(")")
    return awaited, token


def _print_ordering(printer: Printer, awaited: list[Value], token: Type) -> str:
    return f" ordering({printer.values(awaited) or '()'} -> {printer.text(token)})"


dialect.directives.update(
    SymbolVisibility=Directive(_read_visibility, lambda _, word: word.value if word else "public"),
    TypedInitialValue=Directive(_read_initial_value, _print_initial_value),
    TokenOrdering=Directive(_read_ordering, _print_ordering),
)


def constant_has_a_value(op: Operation) -> None:
    if op.attributes.keys().isdisjoint(["is_mutable", "value"]):
        raise op.error("immutable global must have an initial value")


dialect.op(
    "global",
    attributes={
        "sym_name": SYMBOL_NAME,
        "type": type_attribute("any type attribute"),
        "is_mutable": FLAG,
        "value": optional(ANY_ATTRIBUTE),
        "sym_visibility": optional(STRING_ATTR),
    },
    traits=[Trait.SYMBOL],
    format="custom<SymbolVisibility>($sym_visibility) (`mutable` $is_mutable^)? $sym_name `` "
    "custom<TypedInitialValue>($type, $value) attr-dict",
    checks=[constant_has_a_value],
)


def _accessed_global(op: Operation, symbols: SymbolTables) -> Operation:
    """Only a plain load or store looks beyond the nearest symbol table."""
    reference = op.attribute("global", SymbolRefAttr)
    looks_outward = op.name in ("ml_program.global_load", "ml_program.global_store")
    for user in (op, *op.ancestors()) if looks_outward else (op,):
        found = symbols.lookup(user, reference)
        if found and found.name == "ml_program.global":
            return found
    raise op.error(f"undefined global: {reference}")


def loads_the_type_of_the_global(op: Operation, symbols: SymbolTables) -> None:
    declared = _accessed_global(op, symbols).attribute("type", TypeAttr).value
    if declared is not op.type("result"):
        raise op.error(f"cannot load from global typed '{declared}' as '{op.type('result')}'")


def global_is_immutable(op: Operation, symbols: SymbolTables) -> None:
    if "is_mutable" in _accessed_global(op, symbols).attributes:
        raise op.error(f"cannot load as const from mutable global {op.attributes['global']}")


def global_takes_the_value(op: Operation, symbols: SymbolTables) -> None:
    variable = _accessed_global(op, symbols)
    if "is_mutable" not in variable.attributes:
        raise op.error(f"cannot store to an immutable global {op.attributes['global']}")
    declared = variable.attribute("type", TypeAttr).value
    if declared is not op.type("value"):
        raise op.error(f"cannot store to a global typed '{declared}' from '{op.type('value')}'")


def _name_after_the_global(op: Operation) -> list[str]:
    reference = op.attribute("global", SymbolRefAttr)
    return [(reference.root, *reference.nested)[-1]]


_GLOBAL = {"global": SYMBOL_REFERENCE}
_AWAITED = {"consumeTokens": variadic(TokenType.constraint)}
_PRODUCED = {"produceToken": TokenType.constraint}
_ORDERING = "`` custom<TokenOrdering>($consumeTokens, type($produceToken))"
_TYPE_OF_GLOBAL = type_of_symbol("global", "type")
_LOAD: dict[str, Any] = {
    "implied_results": _TYPE_OF_GLOBAL,
    "results": {"result": ANY_TYPE},
    "attributes": _GLOBAL,
    "format": "$global `:` type($result) attr-dict",
    "result_names": _name_after_the_global,
}

dialect.op("global_load", **_LOAD, symbol_checks=[loads_the_type_of_the_global])
dialect.op(
    "global_load_const",
    **_LOAD,
    traits=[Trait.PURE],
    symbol_checks=[global_is_immutable, loads_the_type_of_the_global],
)
dialect.op(
    "global_load_graph",
    operands=_AWAITED,
    results={"result": ANY_TYPE, **_PRODUCED},
    attributes=_GLOBAL,
    format=f"$global {_ORDERING} `:` type($result) attr-dict",
    implied_results={"result": _TYPE_OF_GLOBAL},
    symbol_checks=[loads_the_type_of_the_global],
)
dialect.op(
    "global_store",
    operands={"value": ANY_TYPE},
    attributes=_GLOBAL,
    format="$global `=` $value `:` type($value) attr-dict",
    symbol_checks=[global_takes_the_value],
)
dialect.op(
    "global_store_graph",
    operands={"value": ANY_TYPE, **_AWAITED},
    results=_PRODUCED,
    attributes=_GLOBAL,
    format=f"$global `=` $value {_ORDERING} `:` type($value) attr-dict",
    symbol_checks=[global_takes_the_value],
)
dialect.op(
    "token", results={"token": TokenType.constraint}, traits=[Trait.PURE], format="attr-dict"
)
