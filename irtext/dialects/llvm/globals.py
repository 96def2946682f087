"""Globals, aliases and indirect functions, and their addresses."""

from __future__ import annotations

from irtext.core.declarations.constraints import (
    AT_MOST_ONE_BLOCK,
    ONE_BLOCK,
    optional,
    with_default,
)
from irtext.core.declarations.definition import Check, Directive
from irtext.core.interfaces import Trait, is_unknown
from irtext.core.tree.effects import may_be_pure
from irtext.core.tree.operations import Operation, Value
from irtext.core.tree.symbols import SymbolTables
from irtext.core.values.attributes import UNIT, IntegerAttr, StringAttr, SymbolRefAttr, TypeAttr
from irtext.core.values.nodes import Type
from irtext.core.values.types import i32
from irtext.dialects.common.attributes import (
    ANY_ATTRIBUTE,
    ARRAY_ATTR,
    FLAG,
    FLAT_SYMBOL_REFERENCE,
    I64_ATTR,
    STRING_ATTR,
    SYMBOL_NAME,
    integer_of,
    type_attribute,
)
from irtext.dialects.common.constants import unsigned
from irtext.dialects.common.formulas import symbol_in
from irtext.dialects.common.functions import signature_of
from irtext.dialects.llvm import symbols
from irtext.dialects.llvm.attributes import optional_array_of
from irtext.dialects.llvm.base import dialect
from irtext.dialects.llvm.constants import is_zero, type_of_string
from irtext.dialects.llvm.constraints import POINTER, can_be_global
from irtext.dialects.llvm.enums import FIRST_CASE, LINKAGE, UNNAMED_ADDRESS_ATTR
from irtext.dialects.llvm.types import ArrayType, PointerType, TargetType
from irtext.syntax.printing.printer import Printer
from irtext.syntax.reading.draft import Draft
from irtext.syntax.reading.reader import Reader

_TYPE = type_attribute("any type attribute")
_ADDRESS_SPACE = with_default(
    integer_of(i32, "whose value is non-negative", lambda value: value >= 0), IntegerAttr(0, i32)
)
_SYMBOL = [Trait.ISOLATED_FROM_ABOVE, Trait.SYMBOL]
_SPELLED = (*symbols.SPELLED, "thread_local_")


def _head(op: Operation, *last: str) -> str:
    rest = symbols.keywords_after_linkage(op, is_thread_local="thread_local_" in op.attributes)
    return symbols.spell_head(op, [symbols.linkage_of(op), *rest, *last])


def _parse_global(reader: Reader, draft: Draft) -> None:
    attributes = draft.attributes
    symbols.read_keywords(reader, draft)
    if reader.accept_keyword("constant"):
        attributes["constant"] = UNIT
    attributes["sym_name"] = StringAttr(reader.symbol_name())
    reader.expect("(")
    value = None if reader.at(")") else attributes.setdefault("value", reader.attribute())
    reader.expect(")")
    symbols.read_comdat(reader, draft)
    reader.merge_dictionary(draft)
    if not reader.accept(":"):
        if not isinstance(value, StringAttr):
            raise reader.error("type can only be omitted for string globals", draft.offset)
        attributes["global_type"] = TypeAttr(type_of_string(value))
        return
    attributes["global_type"] = TypeAttr(reader.type())
    if reader.at("{") and not reader.at("{-#"):
        draft.regions["initializer"] = [reader.region()]


def _print_global(printer: Printer, op: Operation) -> str:
    value = op.attributes.get("value")
    text = _head(op, "constant" * ("constant" in op.attributes))
    text += f"({'' if value is None else printer.text(value)}){symbols.spell_comdat(op)}"
    text += printer.dictionary(op, (*_SPELLED, "global_type", "constant", "value", "comdat"))
    if isinstance(value, StringAttr):
        return text
    return text + _print_type_and_initializer(printer, op, "global_type")


def _print_type_and_initializer(printer: Printer, op: Operation, type_name: str) -> str:
    text, region = f" : {printer.text(op.attributes[type_name])}", op.regions[0]
    return f"{text} {printer.region(region, entry_arguments=False)}" if region.blocks else text


def _has_no_arguments(op: Operation) -> bool:
    return not any(block.arguments for block in op.regions[0].blocks)


def type_and_value_suit_the_global(op: Operation) -> None:
    type_, value = op.attribute("global_type", TypeAttr).value, op.attributes.get("value")
    if not can_be_global(type_):
        raise op.error("expects type to be a valid element type for an LLVM global")
    if isinstance(value, StringAttr) and type_ is not type_of_string(value):
        raise op.error(
            "requires an i8 array type of the length equal to that of the string attribute"
        )
    if isinstance(type_, TargetType):
        if not type_.is_spirv:
            raise op.error("this target extension type cannot be used in a global")
        if value is not None:
            raise op.error(
                "global with target extension type can only be initialized with zero-initializer"
            )
    linkage = symbols.linkage_of(op)
    if linkage == "common" and value is not None and not is_zero(value):
        raise op.error("expected zero value for 'common' linkage")
    if linkage == "appending" and not isinstance(type_, ArrayType):
        raise op.error("expected array type for 'appending' linkage")
    if "alignment" in op.attributes and unsigned(op, "alignment").bit_count() != 1:
        raise op.error("alignment attribute is not a power of 2", named=False)


def _returned_by(op: Operation) -> Value | None:
    blocks = op.regions[0].blocks if op.regions else ()
    last = blocks[0].operations[-1] if blocks and blocks[0].operations else None
    return last.operands[0] if last and last.operands else None


def initializer_returns(op: Operation) -> None:
    for block in op.regions[0].blocks:
        if (last := block.operations[-1].name) != "llvm.return":
            raise op.error(f"expects regions to end with 'llvm.return', found '{last}'")


def _check_initializer(op: Operation, refusal: str) -> None:
    for each in op.body.operations:
        if each.has_trait(Trait.AS_PURE_AS_ITS_BODY) or not may_be_pure(each):
            raise each.error(f"ops with side effects {refusal} initializers", named=False)


def initializer_gives_the_value(op: Operation) -> None:
    if not op.regions[0].blocks:
        return
    returned, type_ = _returned_by(op), op.attribute("global_type", TypeAttr).value
    if returned is None:
        raise op.error("initializer region cannot return void")
    if returned.type is not type_:
        raise op.error(
            f"initializer region type '{returned.type}' does not match global type '{type_}'"
        )
    _check_initializer(op, "not allowed in global")
    if "value" in op.attributes:
        raise op.error("cannot have both initializer value and region")


dialect.op(
    "mlir.global",
    attributes={
        "global_type": _TYPE,
        **symbols.LINKED_SYMBOL,
        **dict.fromkeys(["constant", "thread_local_", "externally_initialized"], FLAG),
        "value": optional(ANY_ATTRIBUTE),
        "alignment": optional(I64_ATTR),
        "addr_space": _ADDRESS_SPACE,
        "section": optional(STRING_ATTR),
        **symbols.IN_COMDAT,
        "dbg_exprs": optional_array_of("di_global_variable_expression"),
        "target_specific_attrs": optional(ARRAY_ATTR),
    },
    regions={"initializer": AT_MOST_ONE_BLOCK},
    traits=_SYMBOL,
    parse=_parse_global,
    print=_print_global,
    fits_custom_form=_has_no_arguments,
    synopsis="[LINKAGE] [VISIBILITY] [thread_local] [constant] @sym_name([VALUE]) "
    "[comdat(@symbol)] [{...}] [: TYPE] [{...}]",
    checks=[type_and_value_suit_the_global],
    context_checks=[symbols.stands_in_a_module],
    region_checks=[initializer_returns, initializer_gives_the_value],
    symbol_checks=[symbols.comdat_is_a_selector],
)


def _parse_alias(reader: Reader, draft: Draft) -> None:
    symbols.read_keywords(reader, draft)
    draft.attributes["sym_name"] = StringAttr(reader.symbol_name())
    reader.merge_dictionary(draft)
    reader.expect(":")
    draft.attributes["alias_type"] = TypeAttr(reader.type())
    draft.regions["initializer"] = [reader.region()]


def _print_alias(printer: Printer, op: Operation) -> str:
    text = _head(op) + printer.dictionary(op, (*_SPELLED, "alias_type"))
    return text + _print_type_and_initializer(printer, op, "alias_type")


def _linkage_among(noun: str, *others: str) -> Check:
    allowed = ("private", "internal", "linkonce", "weak", "linkonce_odr", "weak_odr", *others)

    def check(op: Operation) -> None:
        if (linkage := symbols.linkage_of(op)) not in allowed:
            raise op.error(
                f"'{linkage}' linkage not supported in {noun}, available options: "
                f"{', '.join(allowed[:-1])} or {allowed[-1]}"
            )

    return check


def aliased_type_can_be_global(op: Operation) -> None:
    if not can_be_global(op.attribute("alias_type", TypeAttr).value):
        raise op.error("expects type to be a valid element type for an LLVM global alias")


def initializer_gives_an_address(op: Operation) -> None:
    returned = _returned_by(op)
    if returned is None or not isinstance(returned.type, PointerType):
        raise op.error("initializer region must always return a pointer")
    _check_initializer(op, "are not allowed in alias")


dialect.op(
    "mlir.alias",
    attributes={"alias_type": _TYPE, **symbols.LINKED_SYMBOL, "thread_local_": FLAG},
    regions={"initializer": ONE_BLOCK},
    traits=_SYMBOL,
    parse=_parse_alias,
    print=_print_alias,
    fits_custom_form=_has_no_arguments,
    synopsis="[LINKAGE] [VISIBILITY] [thread_local] @sym_name [{...}] : TYPE {...}",
    checks=[
        aliased_type_can_be_global,
        _linkage_among("aliases", "external", "available_externally"),
    ],
    region_checks=[initializer_returns, initializer_gives_an_address],
)


def _addressed_by(op: Operation, tables: SymbolTables) -> Operation | None:
    name = op.attributes.get("global_name")
    return symbols.lookup_in_module(op, name, tables) if isinstance(name, SymbolRefAttr) else None


def resolver_gives_an_address(op: Operation, tables: SymbolTables) -> None:
    resolver, aliases = tables.lookup(op, op.attribute("resolver", SymbolRefAttr)), set()
    while resolver and resolver.name == "llvm.mlir.alias" and resolver not in aliases:
        aliases.add(resolver)
        address = getattr(_returned_by(resolver), "defining_op", None)
        if address is None or address.name != "llvm.mlir.addressof":
            return
        resolver = _addressed_by(address, tables)
    if resolver is None or resolver.name != "llvm.func":
        raise op.error("must have a function resolver")
    has_body = any(region.blocks for region in resolver.regions)
    if not has_body or symbols.linkage_of(resolver) == "available_externally":
        raise op.error("resolver must be a definition")
    if not any(isinstance(each, PointerType) for each in signature_of(resolver).results):
        raise op.error("resolver must return a pointer")
    if op.attribute("resolver_type", TypeAttr).value is not PointerType(
        unsigned(op, "address_space")
    ):
        raise op.error("resolver has incorrect type")


dialect.directives["Linkage"] = Directive(
    lambda reader: symbols.read_case(reader, LINKAGE), lambda _, linkage: linkage.value
)

dialect.op(
    "mlir.ifunc",
    attributes={
        **symbols.LINKED_SYMBOL,
        "sym_name": SYMBOL_NAME,
        "i_func_type": _TYPE,
        "resolver": FLAT_SYMBOL_REFERENCE,
        "resolver_type": _TYPE,
        "address_space": _ADDRESS_SPACE,
        "unnamed_addr": with_default(UNNAMED_ADDRESS_ATTR, FIRST_CASE),
    },
    traits=_SYMBOL,
    format="custom<Linkage>($linkage) ($visibility_^)? ($unnamed_addr^)? $sym_name "
    "`:` $i_func_type `,` $resolver_type $resolver attr-dict",
    checks=[_linkage_among("ifuncs", "external")],
    symbol_checks=[resolver_gives_an_address],
)


def _pointer_to(target: Operation) -> Type | None:
    space = target.attributes.get("addr_space")
    if target.name == "llvm.mlir.global" and isinstance(space, IntegerAttr):
        return PointerType(space.value % 2**32)
    return getattr(_returned_by(target), "type", None) if target.name == "llvm.mlir.alias" else None


def address_is_of_a_global(op: Operation, tables: SymbolTables) -> None:
    target = _addressed_by(op, tables)
    kinds = ("llvm.mlir.global", "llvm.mlir.alias", "llvm.func", "llvm.mlir.ifunc")
    if target is None or not symbols.may_be(target, *kinds):
        raise op.error(
            "must reference a global defined by 'llvm.mlir.global', 'llvm.mlir.alias' or "
            "'llvm.func' or 'llvm.mlir.ifunc'"
        )
    if _pointer_to(target) not in (None, op.result.type):
        raise op.error(
            "pointer address space must match address space of the referenced global or alias"
        )


def equivalent_is_of_a_function(op: Operation, tables: SymbolTables) -> None:
    target = symbols.lookup_in_module(op, op.attribute("function_name", SymbolRefAttr), tables)
    if target is None or not symbols.may_be(target, "llvm.func", "llvm.mlir.alias"):
        raise op.error("must reference a global defined by 'llvm.func' or 'llvm.mlir.alias'")
    if target.name == "llvm.mlir.alias":
        addressed = (_addressed_by(each, tables) for each in target.walk())
        if any(each and each.name == "llvm.mlir.global" for each in addressed):
            raise op.error("must reference an alias to a function")
    if not is_unknown(target) and symbols.linkage_of(target) == "extern_weak":
        raise op.error("target function with 'extern_weak' linkage not allowed")


def _pointer_to_the_symbol(op: Operation) -> Type:
    symbol = symbol_in(op, "global_name")
    has_space = symbol and "addr_space" in symbol.attributes
    return PointerType(unsigned(symbol, "addr_space") if symbol and has_space else 0)


for _name, _symbol, _rule in [
    ("mlir.addressof", "global_name", address_is_of_a_global),
    ("dso_local_equivalent", "function_name", equivalent_is_of_a_function),
]:
    dialect.op(
        _name,
        results={"res": POINTER},
        attributes={_symbol: FLAT_SYMBOL_REFERENCE},
        traits=[Trait.CONSTANT, Trait.PURE],
        format=f"${_symbol} attr-dict `:` qualified(type($res))",
        implied_results=_pointer_to_the_symbol,
        symbol_checks=[_rule],
    )
