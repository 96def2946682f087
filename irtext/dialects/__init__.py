"""What it takes to declare a dialect. The modules in this package are private."""

from typing import TYPE_CHECKING

from irtext.core.declarations.constraints import (
    ANY_REGION,
    ONE_BLOCK,
    Arity,
    AttributeConstraint,
    TypeConstraint,
    native,
    optional,
    variadic,
    with_default,
)
from irtext.core.declarations.definition import Directive
from irtext.core.declarations.dialect_values import DialectAttribute, DialectType
from irtext.core.interfaces import Interface, Trait, implements
from irtext.core.tree.symbols import SymbolTables
from irtext.dialects.common.attributes import (
    ANY_ATTRIBUTE,
    DENSE_I32_ARRAY,
    FLAG,
    I64_ATTR,
    STRING_ATTR,
    SYMBOL_NAME,
    SYMBOL_REFERENCE,
)
from irtext.dialects.common.enums import EnumAttr, Enumeration
from irtext.dialects.common.relations import derived_type, same_type
from irtext.dialects.common.types import (
    ANY_TYPE,
    FLOAT,
    INDEX,
    INTEGER,
    MEMREF,
    RANKED_TENSOR,
    exactly,
)
from irtext.extras import export_on_demand
from irtext.syntax.printing.printer import Printer
from irtext.syntax.reading.draft import Draft
from irtext.syntax.reading.reader import Reader

if TYPE_CHECKING:
    from irtext.dialects.common.plugins import Dialect, load_dialect, register
    from irtext.dialects.imported.cpp_replacements import Pieces, supply
    from irtext.syntax.formats.declaring import declare, parameter

__all__ = [
    "ANY_ATTRIBUTE",
    "ANY_REGION",
    "ANY_TYPE",
    "DENSE_I32_ARRAY",
    "FLAG",
    "FLOAT",
    "I64_ATTR",
    "INDEX",
    "INTEGER",
    "MEMREF",
    "ONE_BLOCK",
    "RANKED_TENSOR",
    "STRING_ATTR",
    "SYMBOL_NAME",
    "SYMBOL_REFERENCE",
    "Arity",
    "AttributeConstraint",
    "Dialect",
    "DialectAttribute",
    "DialectType",
    "Directive",
    "Draft",
    "EnumAttr",
    "Enumeration",
    "Interface",
    "Pieces",
    "Printer",
    "Reader",
    "SymbolTables",
    "Trait",
    "TypeConstraint",
    "declare",
    "derived_type",
    "exactly",
    "implements",
    "load_dialect",
    "native",
    "optional",
    "parameter",
    "register",
    "same_type",
    "supply",
    "variadic",
    "with_default",
]

# The core dialects need none of these.
export_on_demand(
    __name__,
    dict.fromkeys(["Dialect", "load_dialect", "register"], ".common.plugins")
    | dict.fromkeys(["Pieces", "supply"], ".imported.cpp_replacements")
    | dict.fromkeys(["declare", "parameter"], "..syntax.formats.declaring"),
)
