"""The pieces of `acc`, the dialect of OpenACC."""

from __future__ import annotations

from typing import Any

from irtext.core.declarations.definition import Directive
from irtext.core.interfaces import Interface
from irtext.core.tree.operations import Region, Value
from irtext.core.values.attributes import UNIT, TypeAttr
from irtext.core.values.memref import MemRefType
from irtext.core.values.nodes import Attribute, Type
from irtext.dialects.common.clauses import read_typed_operands
from irtext.dialects.imported.cpp_replacements import Pieces, guarded
from irtext.dialects.imported.upstream.acc_devices import DIRECTIVES, case_of
from irtext.syntax.printing.printer import Printer
from irtext.syntax.reading.reader import Reader
from irtext.syntax.reading.scopes import Use

_CONSTRUCTS = ("kernels", "parallel", "serial")


def _is_pointer(type_: Type) -> bool:
    """C++ makes pointers of other dialects' types, which ODS does not show."""
    listed = type_.interfaces
    return Interface("PointerLikeType") in listed or Interface("MappableType") not in listed


def _read_variable(reader: Reader, pointer: str = "varPtr", other: str = "var") -> Use:
    if not reader.accept_keyword(pointer):
        reader.expect_keyword(other)
    reader.expect("(")
    return reader.use()


def _print_variable(
    printer: Printer, value: Value, pointer: str = "varPtr", other: str = "var"
) -> str:
    return f"{pointer if _is_pointer(value.type) else other}({printer.value(value)}"


def _read_device_variable(reader: Reader) -> tuple[Use, Type]:
    use = _read_variable(reader, "accPtr", "accVar")
    reader.expect(":")
    type_ = reader.type()
    reader.expect(")")
    return use, type_


def _print_device_variable(printer: Printer, value: Value, type_: Type) -> str:
    return f"{_print_variable(printer, value, 'accPtr', 'accVar')} : {printer.text(type_)})"


def _pointee(type_: Type) -> Type:
    return type_.element_type if isinstance(type_, MemRefType) else type_


def _read_variable_type(reader: Reader) -> tuple[Type, TypeAttr]:
    type_ = reader.type()
    reader.expect(")")
    if not reader.accept_keyword("varType"):
        return type_, TypeAttr(_pointee(type_))
    reader.expect("(")
    held = reader.type()
    reader.expect(")")
    return type_, TypeAttr(held)


def _print_variable_type(printer: Printer, type_: Type, held: TypeAttr) -> str:
    text = printer.text(type_) + ")"
    return text if held.value is _pointee(type_) else f"{text} varType({printer.text(held.value)})"


def _read_operands_or_bare(reader: Reader) -> tuple[Any, Any, Attribute | None]:
    return (*read_typed_operands(reader), None) if reader.accept("(") else (None, None, UNIT)


def _read_operand_or_bare(reader: Reader) -> tuple[Any, Any, Attribute | None]:
    start = reader.pos
    uses, types, bare = _read_operands_or_bare(reader)
    if uses and len(uses) > 1:
        raise reader.error("expected one operand", start)
    return uses and uses[0], types and types[0], bare


def _with_types(printer: Printer, values: list[Value]) -> str:
    return f"({printer.values(values)} : {printer.types_of(values)})" if values else ""


def _read_construct(reader: Reader) -> Attribute:
    if reader.peek_keyword() not in _CONSTRUCTS:
        raise reader.error("expected compute construct name")
    return case_of("combined_constructs", f"{reader.keyword()}_loop")


def _read_loop(reader: Reader) -> list[Any]:
    """The region, and the operands and types of the lower bounds, upper bounds and steps."""
    if not reader.accept_keyword("control"):
        return [reader.region(), *[None] * 6]
    variables = reader.delimited("()", reader.argument)
    bounds: list[Any] = []
    for word in ("=", "to", "step"):
        (reader.expect if word == "=" else reader.expect_keyword)(word)
        reader.expect("(")
        bounds += read_typed_operands(reader)
    return [reader.region(variables), *bounds]


def _print_loop(printer: Printer, region: Region, *bounds: Any) -> str:
    head = ""
    if variables := region.blocks[0].arguments:
        names = ", ".join(f"{printer.value(v)} : {printer.text(v.type)}" for v in variables)
        lower, upper, step = (_with_types(printer, each) for each in bounds[::2])
        head = f"control({names}) = {lower} to {upper}  step {step} "
    return head + printer.region(region, entry_arguments=False)


def _bounds_each_variable(region: Region, *bounds: Any) -> bool:
    return bool(region.blocks) and {*map(len, bounds)} == {len(region.blocks[0].arguments)}


def _is_one_or_the_other(values: Any, _: Any, bare: Attribute | None) -> bool:
    return not (values and bare)


PIECES = Pieces(
    directives={
        **DIRECTIVES,
        "Var(operand)": Directive(_read_variable, _print_variable),
        "AccVar(operand, type)": Directive(_read_device_variable, _print_device_variable),
        "VarPtrType(type, attribute)": Directive(_read_variable_type, _print_variable_type),
        "RecipeSym(attribute)": Directive(
            lambda reader: reader.attribute(), lambda printer, name: printer.text(name)
        ),
        "OperandWithKeywordOnly(operand, type, attribute)": guarded(
            _read_operand_or_bare,
            lambda printer, value, *_: _with_types(printer, [value] if value else []),
            _is_one_or_the_other,
        ),
        "OperandsWithKeywordOnly(operands, types, attribute)": guarded(
            _read_operands_or_bare,
            lambda printer, values, *_: _with_types(printer, values),
            _is_one_or_the_other,
        ),
        "CombinedConstructsLoop(attribute)": Directive(
            _read_construct, lambda printer, construct: construct.value.removesuffix("_loop")
        ),
        "LoopControl(region, operands, types, operands, types, operands, types)": guarded(
            _read_loop, _print_loop, _bounds_each_variable
        ),
    }
)
