"""What it takes to declare a dialect. The modules in this package are private."""

from irtext.dialects.common.attributes import (
    ANY_ATTRIBUTE,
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
from irtext.ir.constraints import (
    ANY_REGION,
    ONE_BLOCK,
    AttributeConstraint,
    TypeConstraint,
    optional,
    variadic,
    with_default,
)
from irtext.ir.definition import Trait
from irtext.ir.registry import Dialect, register

__all__ = [
    "ANY_ATTRIBUTE",
    "ANY_REGION",
    "ANY_TYPE",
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
    "AttributeConstraint",
    "Dialect",
    "EnumAttr",
    "Enumeration",
    "Trait",
    "TypeConstraint",
    "derived_type",
    "exactly",
    "optional",
    "register",
    "same_type",
    "variadic",
    "with_default",
]
