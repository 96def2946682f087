"""What a module tells the linker and the loader: comdats, constructors, options and flags."""

from __future__ import annotations

from functools import partial

from irtext.core.declarations.constraints import ONE_BLOCK
from irtext.core.interfaces import Trait
from irtext.core.tree.operations import Operation
from irtext.core.tree.symbols import SymbolTables
from irtext.core.values.attributes import ArrayAttr, SymbolRefAttr
from irtext.core.values.types import i32, i64
from irtext.dialects.common.attributes import (
    ARRAY_ATTR,
    FLAT_SYMBOL_REFERENCE,
    STRING_ATTR,
    SYMBOL_NAME,
    array_of,
    integer_of,
)
from irtext.dialects.llvm.base import dialect
from irtext.dialects.llvm.enums import COMDAT
from irtext.dialects.llvm.records import is_one_of
from irtext.dialects.llvm.symbols import may_be, stands_in_a_module


def holds_only_selectors(op: Operation) -> None:
    if op.body.arguments:
        raise op.error("region should have no arguments")
    for each in op.body.operations:
        if each.name != "llvm.comdat_selector":
            message = "only comdat selector symbols can appear in a comdat region"
            raise each.error(message, named=False)


dialect.op(
    "comdat",
    attributes={"sym_name": SYMBOL_NAME},
    regions={"body": ONE_BLOCK},
    traits=[Trait.NO_TERMINATOR, Trait.SYMBOL_TABLE, Trait.SYMBOL],
    format="$sym_name $body attr-dict",
    region_checks=[holds_only_selectors],
)

dialect.op(
    "comdat_selector",
    attributes={"sym_name": SYMBOL_NAME, "comdat": COMDAT.stored_as(i64)},
    traits=[Trait.SYMBOL],
    format="$sym_name $comdat attr-dict",
)


def each_function_has_a_priority_and_data(functions: str, op: Operation) -> None:
    arrays = [op.attribute(name, ArrayAttr).items for name in (functions, "priorities", "data")]
    if len(set(map(len, arrays))) > 1:
        message = f"{functions}, priorities, and data must have the same number of elements"
        raise op.error(message, named=False)
    if not all(FLAT_SYMBOL_REFERENCE.allows(each) or is_one_of(each, "zero") for each in arrays[2]):
        raise op.error("data element must be symbol or #llvm.zero", named=False)


def each_function_is_defined(functions: str, op: Operation, tables: SymbolTables) -> None:
    for reference in op.attribute(functions, ArrayAttr):
        assert isinstance(reference, SymbolRefAttr)
        function = tables.lookup(op, reference)
        if function is None or not may_be(function, "llvm.func"):
            raise op.error(f"'{reference.root}' does not reference a valid LLVM function")
        if not any(region.blocks for region in function.regions):
            raise op.error(f"'{reference.root}' does not have a definition")


for _name in ("ctors", "dtors"):
    dialect.op(
        f"mlir.global_{_name}",
        attributes={
            _name: array_of("flat symbol ref array attribute", FLAT_SYMBOL_REFERENCE),
            "priorities": array_of("32-bit integer array attribute", integer_of(i32)),
            "data": ARRAY_ATTR,
        },
        format=f"`{_name}` `=` ${_name} `,` `priorities` `=` $priorities `,` `data` `=` $data "
        "attr-dict",
        checks=[partial(each_function_has_a_priority_and_data, _name)],
        symbol_checks=[partial(each_function_is_defined, _name)],
    )

dialect.op(
    "linker_options",
    attributes={"options": array_of("string array attribute", STRING_ATTR)},
    format="$options attr-dict",
    context_checks=[stands_in_a_module],
)


def all_are_flags(op: Operation) -> None:
    if not all(is_one_of(each, "mlir.module_flag") for each in op.attribute("flags", ArrayAttr)):
        raise op.error("expected a module flag attribute")


dialect.op(
    "module_flags",
    attributes={"flags": ARRAY_ATTR},
    format="$flags attr-dict",
    checks=[all_are_flags],
    context_checks=[stands_in_a_module],
)
