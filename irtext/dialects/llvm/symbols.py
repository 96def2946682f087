"""What functions, globals and aliases share: the keywords before their names, and comdats."""

from __future__ import annotations

from irtext.core.declarations.constraints import optional
from irtext.core.interfaces import Trait, is_unknown, may_implement
from irtext.core.tree.operations import Operation
from irtext.core.tree.symbols import SymbolTables
from irtext.core.values.attributes import UNIT, IntegerAttr, StringAttr, SymbolRefAttr
from irtext.core.values.spelling import bare_or_quoted
from irtext.core.values.types import i64
from irtext.dialects.common.attributes import FLAG, STRING_ATTR, SYMBOL_REFERENCE
from irtext.dialects.common.enums import EnumAttr, Enumeration
from irtext.dialects.llvm.enums import (
    LINKAGE,
    UNNAMED_ADDRESS,
    UNNAMED_ADDRESS_ATTR,
    VISIBILITY,
    VISIBILITY_ATTR,
)
from irtext.syntax.reading.draft import Draft
from irtext.syntax.reading.reader import Reader

LINKED_SYMBOL = {
    "sym_name": STRING_ATTR,
    "linkage": LINKAGE.constraint,
    "dso_local": FLAG,
    "unnamed_addr": optional(UNNAMED_ADDRESS_ATTR),
    "visibility_": VISIBILITY_ATTR,
}
IN_COMDAT = {"comdat": optional(SYMBOL_REFERENCE)}
SPELLED = ("sym_name", "linkage", "unnamed_addr", "visibility_")


def read_case(reader: Reader, enumeration: Enumeration) -> EnumAttr:
    """The case that is next, or else the first."""
    is_next = reader.peek_keyword() in enumeration.numbers
    return enumeration(reader.keyword() if is_next else enumeration.cases[0])


def read_keywords(reader: Reader, draft: Draft) -> None:
    """`private hidden thread_local unnamed_addr`, or any part of that."""
    attributes = draft.attributes
    attributes["linkage"] = read_case(reader, LINKAGE)
    attributes["visibility_"] = IntegerAttr(read_case(reader, VISIBILITY).number, i64)
    if "thread_local_" in draft.definition.attributes and reader.accept_keyword("thread_local"):
        attributes["thread_local_"] = UNIT
    attributes["unnamed_addr"] = IntegerAttr(read_case(reader, UNNAMED_ADDRESS).number, i64)


def keywords_after_linkage(op: Operation, *, is_thread_local: bool = False) -> list[str]:
    address = op.attributes.get("unnamed_addr")
    return [
        VISIBILITY.cases[op.attribute("visibility_", IntegerAttr).value],
        "thread_local" * is_thread_local,
        UNNAMED_ADDRESS.cases[address.value if isinstance(address, IntegerAttr) else 0],
    ]


def spell_head(op: Operation, keywords: list[str]) -> str:
    """Those keywords that are not empty, and the symbol's name."""
    name = f"@{bare_or_quoted(op.attribute('sym_name', StringAttr).value)}"
    return "".join([f" {word}" for word in (*keywords, name) if word])


def linkage_of(op: Operation) -> str:
    return getattr(op.attributes.get("linkage"), "value", "external")


def read_comdat(reader: Reader, draft: Draft) -> None:
    if reader.accept_keyword("comdat"):
        reader.expect("(")
        draft.attributes["comdat"] = reader.attribute_of_kind(SymbolRefAttr)
        reader.expect(")")


def spell_comdat(op: Operation) -> str:
    return f" comdat({op.attributes['comdat']})" if "comdat" in op.attributes else ""


def may_be(op: Operation | None, *names: str) -> bool:
    """Whether a symbol was found, and is not known to be another op than these."""
    return op is not None and (op.name in names or is_unknown(op))


def lookup_in_module(
    op: Operation, reference: SymbolRefAttr, tables: SymbolTables
) -> Operation | None:
    """The search for a callee ends at an unregistered op. That for an address goes on outward."""
    user: Operation | None = op
    while user and not user.has_trait(Trait.SYMBOL_TABLE):
        if found := tables.lookup(user, reference):
            return found
        user = user.parent_op
    return None


def comdat_is_a_selector(op: Operation, symbols: SymbolTables) -> None:
    comdat = op.attributes.get("comdat")
    if not isinstance(comdat, SymbolRefAttr):
        return
    if not may_be(symbols.lookup(op, comdat), "llvm.comdat_selector"):
        raise op.error("expected comdat symbol", named=False)


def stands_in_a_module(op: Operation) -> None:
    parent, wanted = op.parent_op, (Trait.SYMBOL_TABLE, Trait.ISOLATED_FROM_ABOVE)
    if parent and not all(may_implement(parent, trait) for trait in wanted):
        raise op.error("must appear at the module level")


def enclosing_function(op: Operation) -> Operation | None:
    return next((each for each in op.ancestors() if each.name == "llvm.func"), None)
