"""`llvm.func`, and the addresses of blocks within one."""

from __future__ import annotations

from typing import Any

from irtext.core.declarations.constraints import ANY_REGION, optional, with_default
from irtext.core.interfaces import Trait, is_unknown
from irtext.core.tree.operations import Operation
from irtext.core.tree.symbols import SymbolTables
from irtext.core.values.attributes import IntegerAttr, StringAttr, TypeAttr, wrap_integer
from irtext.core.values.nodes import Attribute, Type
from irtext.core.values.types import FunctionType, i32
from irtext.dialects.common.attributes import (
    ARRAY_ATTR,
    BOOL_ATTR,
    DENSE_I32_ARRAY,
    FLAG,
    FLAT_SYMBOL_REFERENCE,
    I64_ATTR,
    STRING_ATTR,
    integer_of,
    type_attribute,
)
from irtext.dialects.common.enums import EnumAttr
from irtext.dialects.common.formulas import always
from irtext.dialects.common.function_rules import (
    body_takes_the_inputs,
    slots_have_dialect_attributes,
)
from irtext.dialects.common.functions import (
    SLOT_ATTRIBUTES,
    function_inputs,
    print_signature,
    read_signature,
)
from irtext.dialects.common.interfaces import FUNCTION_LIKE
from irtext.dialects.llvm import symbols
from irtext.dialects.llvm.attributes import MEMORY_EFFECTS, VScaleRangeAttr
from irtext.dialects.llvm.base import dialect
from irtext.dialects.llvm.constraints import POINTER
from irtext.dialects.llvm.enums import CONVENTION, CONVENTION_ATTR, LINKAGE, UNWIND_TABLE
from irtext.dialects.llvm.records import named_attribute
from irtext.dialects.llvm.types import VOID, LLVMFunctionType, PointerType, is_compatible
from irtext.syntax.printing.printer import Printer
from irtext.syntax.reading.draft import Draft
from irtext.syntax.reading.reader import Reader

FUNCTION_TYPE = type_attribute("type attribute of LLVM function type", LLVMFunctionType)

_SPELLED = (*symbols.SPELLED, *SLOT_ATTRIBUTES, "function_type", "CConv", "comdat", "vscale_range")


def _parse(reader: Reader, draft: Draft) -> None:
    symbols.read_keywords(reader, draft)
    draft.attributes["CConv"] = symbols.read_case(reader, CONVENTION)
    start = reader.pos
    draft.attributes["sym_name"] = StringAttr(reader.symbol_name())
    signature, arguments, is_variadic = read_signature(reader, draft, may_be_variadic=True)
    if fault := _fault_in(signature):
        raise reader.error(f"failed to construct function type: expected {fault}", start)
    result = signature.results[0] if signature.results else VOID
    type_ = LLVMFunctionType(result, signature.inputs, is_variadic)
    draft.attributes["function_type"] = TypeAttr(type_)
    if reader.accept_keyword("vscale_range"):
        bounds = reader.delimited("()", reader.integer)
        if len(bounds) != 2:
            raise reader.error("expected the least and the greatest vscale", start)
        least, most = (IntegerAttr(wrap_integer(each % 2**32, i32), i32) for each in bounds)
        draft.attributes["vscale_range"] = VScaleRangeAttr(least, most)
    symbols.read_comdat(reader, draft)
    reader.merge_dictionary(draft, keyword=True)
    if reader.at("{") and not reader.at("{-#"):
        draft.regions["body"] = [reader.region(arguments)]


def _fault_in(signature: FunctionType) -> str | None:
    if len(signature.results) > 1:
        return "zero or one function result"
    for noun, types in (("arguments", signature.inputs), ("results", signature.results)):
        if not all(map(is_compatible, types)):
            return f"LLVM type for function {noun}"
    return None


def _print(printer: Printer, op: Operation) -> str:
    linkage, convention = symbols.linkage_of(op), op.attribute("CConv", EnumAttr).value
    keywords = [linkage, *symbols.keywords_after_linkage(op), convention]
    text = symbols.spell_head(op, [word for word in keywords if word not in ("external", "ccc")])
    type_ = op.attribute("function_type", TypeAttr).value
    assert isinstance(type_, LLVMFunctionType)
    text += print_signature(printer, op, is_variadic=type_.is_variadic)
    if isinstance(vscale := op.attributes.get("vscale_range"), VScaleRangeAttr):
        text += f" vscale_range({vscale.least.value}, {vscale.most.value})"
    text += symbols.spell_comdat(op) + printer.dictionary(op, _SPELLED, keyword=True)
    body = op.regions[0]
    return f"{text} {printer.region(body, entry_arguments=False)}" if body.blocks else text


def _as_builtin(type_: Type) -> Type | None:
    if not isinstance(type_, LLVMFunctionType):
        return None
    return FunctionType(type_.inputs, type_.results)


def linkage_suits_the_function(op: Operation) -> None:
    linkage = symbols.linkage_of(op)
    if linkage == "common":
        raise op.error("functions cannot have 'common' linkage")
    if not op.regions[0].blocks and linkage not in ("external", "extern_weak"):
        raise op.error("external functions must have 'external' or 'extern_weak' linkage")


def inlining_attributes_agree(op: Operation) -> None:
    if not op.regions[0].blocks:
        return
    if "no_inline" in op.attributes:
        if "always_inline" in op.attributes:
            raise op.error("no_inline and always_inline attributes are incompatible", named=False)
    elif "optimize_none" in op.attributes:
        raise op.error("with optimize_none must also be no_inline")


def exceptions_have_one_type(op: Operation) -> None:
    first = None
    for each in op.regions[0].walk():
        if each.name == "llvm.landingpad" or each.name == "llvm.resume":
            role = "input" if each.name == "llvm.resume" else "result"
            for value in each.operands if role == "input" else each.results:
                first = first or value.type
                if value.type is not first:
                    message = (
                        f"'{each.name}' should have a consistent {role} type inside a function"
                    )
                    raise op.error(message, named=False)


def _block_tags(function: Operation) -> list[tuple[Attribute | None, Operation]]:
    tags = (each for each in function.walk() if each.name == "llvm.blocktag")
    return [(each.attributes.get("tag"), each) for each in tags]


def block_tags_are_unique(op: Operation) -> None:
    seen = set()
    for tag, each in _block_tags(op):
        if tag in seen and (number := getattr(tag, "id", None)) is not None:
            raise each.error(f"duplicate block tag '{number}' in the same function: ", named=False)
        seen.add(tag)


def arguments_have_llvm_types(op: Operation) -> None:
    for position, type_ in enumerate(op.body.argument_types if op.regions[0].blocks else ()):
        if not is_compatible(type_):
            raise op.error(f"entry block argument #{position} is not of LLVM type")


_OPTIONAL_ATTRIBUTES = [
    (
        FLAG,
        """convergent no_inline always_inline inline_hint no_unwind will_return optimize_none
        arm_streaming arm_locally_streaming arm_streaming_compatible arm_new_za arm_in_za
        arm_out_za arm_inout_za arm_preserves_za""",
    ),
    (
        STRING_ATTR,
        """sym_visibility garbageCollector section target_cpu tune_cpu reciprocal_estimates
        prefer_vector_width denormal_fp_math denormal_fp_math_f32 fp_contract
        instrument_function_entry instrument_function_exit""",
    ),
    (BOOL_ATTR, "no_infs_fp_math no_nans_fp_math no_signed_zeros_fp_math"),
    (I64_ATTR, "function_entry_count alignment"),
    (DENSE_I32_ARRAY, "work_group_size_hint reqd_work_group_size"),
    (integer_of(i32), "intel_reqd_sub_group_size"),
    (FLAT_SYMBOL_REFERENCE, "personality"),
    (ARRAY_ATTR, "passthrough"),
    (VScaleRangeAttr.constraint, "vscale_range"),
    (UNWIND_TABLE.constraint, "uwtable_kind"),
    (named_attribute("framePointerKind"), "frame_pointer"),
    (named_attribute("target_features"), "target_features"),
    (named_attribute("vec_type_hint"), "vec_type_hint"),
]

dialect.op(
    "func",
    attributes={
        **symbols.LINKED_SYMBOL,
        "function_type": FUNCTION_TYPE,
        "linkage": with_default(LINKAGE.constraint, LINKAGE("external")),
        "CConv": CONVENTION_ATTR,
        **symbols.IN_COMDAT,
        **SLOT_ATTRIBUTES,
        **MEMORY_EFFECTS,
        **{name: optional(kind) for kind, names in _OPTIONAL_ATTRIBUTES for name in names.split()},
    },
    regions={"body": ANY_REGION},
    traits=[
        FUNCTION_LIKE(_as_builtin),
        Trait.AFFINE_SCOPE,
        Trait.ALLOCATION_SCOPE,
        Trait.ISOLATED_FROM_ABOVE,
        Trait.SYMBOL,
    ],
    parse=_parse,
    print=_print,
    synopsis="[LINKAGE] [VISIBILITY] [CONVENTION] @sym_name(%a: TYPE, ...) [-> TYPE] "
    "[attributes {...}] [{...}]",
    implied_arguments=function_inputs,
    checks=[
        slots_have_dialect_attributes,
        body_takes_the_inputs,
        linkage_suits_the_function,
        inlining_attributes_agree,
        exceptions_have_one_type,
        block_tags_are_unique,
    ],
    region_checks=[arguments_have_llvm_types],
    symbol_checks=[symbols.comdat_is_a_selector],
)

dialect.op("blocktag", attributes={"tag": named_attribute("blocktag")}, format="$tag attr-dict")


def _is_tag_of(function: Operation, tag: object, op: Operation) -> bool:
    return op.attributes.get("tag") is tag and function in op.ancestors()


def address_is_of_a_tagged_block(op: Operation, tables: SymbolTables) -> None:
    address: Any = op.attributes["block_addr"]
    function = symbols.lookup_in_module(op, address.function, tables)
    if function is None or not symbols.may_be(function, "llvm.func"):
        raise op.error("must reference a function defined by 'llvm.func'")
    if not is_unknown(function) and not tables.find(function, address.tag, _block_tags, _is_tag_of):
        raise op.error("expects an existing block label target in the referenced function")


dialect.op(
    "blockaddress",
    results={"res": POINTER},
    attributes={"block_addr": named_attribute("blockaddress")},
    traits=[Trait.CONSTANT, Trait.PURE],
    format="$block_addr attr-dict `:` qualified(type($res))",
    implied_results=always(PointerType()),
    symbol_checks=[address_is_of_a_tagged_block],
)
