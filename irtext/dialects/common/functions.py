"""The syntax of function-like ops: `private @name(%x: i32 {a.b}) -> i32 attributes {} {}`."""

from __future__ import annotations

from collections.abc import Sequence

from irtext.core.declarations.constraints import optional
from irtext.core.tree.operations import Operation
from irtext.core.values.attributes import ArrayAttr, DictionaryAttr, StringAttr, TypeAttr
from irtext.core.values.nodes import Attribute, Type
from irtext.core.values.spelling import bare_or_quoted
from irtext.core.values.types import FunctionType, stands_alone
from irtext.dialects.common.attributes import DICTIONARY_ARRAY_ATTR, type_attribute
from irtext.dialects.common.formulas import symbol_in
from irtext.dialects.common.interfaces import FUNCTION_LIKE
from irtext.syntax.printing.printer import Printer
from irtext.syntax.reading.draft import Draft
from irtext.syntax.reading.reader import Argument, Reader

_INFERRED = ("sym_visibility", "sym_name", "function_type")
_SPELLED = (*_INFERRED, "arg_attrs", "res_attrs")

_NO_ATTRIBUTES = DictionaryAttr()

FUNCTION_SYNOPSIS = "[private] @sym_name(%a: TYPE, ...) [-> TYPES] [attributes {...}] [{...}]"
FUNCTION_TYPE_ATTR = type_attribute("type attribute of function type", FunctionType)
SLOT_ATTRIBUTES = {
    "arg_attrs": optional(DICTIONARY_ARRAY_ATTR),
    "res_attrs": optional(DICTIONARY_ARRAY_ATTR),
}


def signature_of(function: Operation) -> FunctionType:
    """An op whose `function_type` is of another kind lists `FUNCTION_LIKE(to_builtin_type)`."""
    signature = getattr(function.attribute_dict.get("function_type"), "value", None)
    if signature and (to_builtin_type := FUNCTION_LIKE.behaviour_of(function)):
        signature = to_builtin_type(signature)
    if not isinstance(signature, FunctionType):
        raise function.error("requires a function type")
    return signature


def function_inputs(function: Operation, region: int) -> Sequence[Type]:
    return signature_of(function).inputs


def results_of_callee(call: Operation, name: str = "callee") -> Sequence[Type] | None:
    callee = symbol_in(call, name)
    return signature_of(callee).results if callee and "function_type" in callee.attributes else None


def parse_function(reader: Reader, draft: Draft) -> None:
    if reader.peek_keyword() in ("public", "private", "nested"):
        draft.attributes["sym_visibility"] = StringAttr(reader.keyword())
    draft.attributes["sym_name"] = StringAttr(reader.symbol_name())
    signature, arguments, _ = read_signature(reader, draft)
    draft.attributes["function_type"] = TypeAttr(signature)
    if reader.at("attributes"):
        _read_extra_attributes(reader, draft)
    read_optional_body(reader, draft, arguments)


def read_signature(
    reader: Reader, draft: Draft, *, may_be_variadic: bool = False
) -> tuple[FunctionType, list[Argument], bool]:
    """`(inputs) -> results`, with the attributes of each going to the draft.

    Also gives the body's arguments, if they are named, and whether the inputs end in `...`.
    """
    inputs, results = _Slots(reader), _Slots(reader)
    reader.delimited("()", inputs.read_input_or_dots if may_be_variadic else inputs.read_input)
    if reader.accept("->"):
        if reader.at("("):
            reader.delimited("()", results.read_unnamed)
        else:
            results.types.append(reader.type())
    for name, slots in (("arg_attrs", inputs), ("res_attrs", results)):
        if slots.attributes.count(_NO_ATTRIBUTES) < len(slots.attributes):
            draft.attributes[name] = ArrayAttr(slots.attributes)
    return FunctionType(inputs.types, results.types), inputs.arguments, inputs.is_variadic


def read_optional_body(reader: Reader, draft: Draft, arguments: Sequence[Argument]) -> None:
    if reader.at("{") and not reader.at("{-#"):
        start = reader.pos
        draft.regions[next(iter(draft.definition.regions))] = [body := reader.region(arguments)]
        if not body.blocks:
            raise reader.error("expected non-empty function body", start)


def _read_extra_attributes(reader: Reader, draft: Draft) -> None:
    start = reader.pos
    spelled = {name: draft.attributes.pop(name) for name in _INFERRED if name in draft.attributes}
    reader.merge_dictionary(draft, keyword=True)
    for name in _INFERRED:
        if name in draft.attributes:
            raise reader.error(
                f"'{name}' is an inferred attribute and should not be specified in the explicit "
                "attribute dictionary",
                start,
            )
    draft.attributes.update(spelled)


class _Slots:
    """A function's inputs or its results, as they are read."""

    __slots__ = ("_reader", "arguments", "attributes", "is_variadic", "types")

    def __init__(self, reader: Reader) -> None:
        self._reader = reader
        self.types: list[Type] = []
        self.attributes: list[Attribute] = []
        self.arguments: list[Argument] = []
        self.is_variadic = False

    def read_unnamed(self) -> None:
        self.types.append(self._reader.type())
        self.attributes.append(self._reader.attribute() if self._reader.at("{") else _NO_ATTRIBUTES)

    def read_input_or_dots(self) -> None:
        if self.is_variadic:
            raise self._reader.error("variadic arguments must be in the end of the argument list")
        self.is_variadic = self._reader.accept("...")
        if not self.is_variadic:
            self.read_input()

    def read_input(self) -> None:
        """Either every input has a name or none has."""
        reader = self._reader
        if not reader.at("%"):
            if self.arguments:
                raise reader.error("expected SSA identifier")
            self.read_unnamed()
            reader.trailing_location()
            return
        if len(self.arguments) != len(self.types):
            raise reader.error("expected type instead of SSA identifier")
        argument = reader.argument()
        self.arguments.append(argument)
        self.types.append(argument.type)
        if argument.location or not reader.at("{"):
            self.attributes.append(_NO_ATTRIBUTES)
        else:
            self.attributes.append(reader.attribute())
            argument.location = reader.trailing_location()


def print_function(printer: Printer, op: Operation) -> str:
    text = " "
    if "sym_visibility" in op.attribute_dict:
        text += op.attribute("sym_visibility", StringAttr).value + " "
    text += "@" + bare_or_quoted(op.attribute("sym_name", StringAttr).value)
    text += print_signature(printer, op) + printer.dictionary(op, _SPELLED, keyword=True)
    body = op.regions[0]
    return f"{text} {printer.region(body, entry_arguments=False)}" if body.blocks else text


def print_signature(printer: Printer, op: Operation, *, is_variadic: bool = False) -> str:
    """What `read_signature` reads. Any further arguments of the body are left to the caller."""
    signature = signature_of(op)
    argument_attributes = _slot_attributes(op, "arg_attrs", len(signature.inputs))
    if op.regions[0].blocks:
        inputs = ", ".join(map(printer.argument, op.body.arguments, argument_attributes))
    else:
        inputs = _spell_slots(printer, signature.inputs, argument_attributes)
    if is_variadic:
        inputs += ", ..." if inputs else "..."
    if not signature.results:
        return f"({inputs})"
    result_attributes = _slot_attributes(op, "res_attrs", len(signature.results))
    results = _spell_slots(printer, signature.results, result_attributes)
    is_plain = stands_alone(signature.results) and result_attributes[0] is _NO_ATTRIBUTES
    return f"({inputs}) -> {results}" if is_plain else f"({inputs}) -> ({results})"


def _slot_attributes(op: Operation, name: str, count: int) -> list[DictionaryAttr]:
    if name in op.attribute_dict:
        return [slot for slot in op.attribute(name, ArrayAttr) if isinstance(slot, DictionaryAttr)]
    return [_NO_ATTRIBUTES] * count


def _spell_slots(printer: Printer, types: Sequence[Type], attributes: Sequence[Attribute]) -> str:
    return ", ".join(
        printer.text(type_) + ("" if extra is _NO_ATTRIBUTES else f" {printer.text(extra)}")
        for type_, extra in zip(types, attributes, strict=True)
    )
