"""Builds an op's definition from its entry and the pieces that there are for it."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

from attrs import evolve

from irtext.core.declarations.constraints import Arity
from irtext.core.declarations.definition import OpDefinition
from irtext.core.interfaces import EFFECTS_IF, OPEN_ENDED, Interface, Listed, Trait
from irtext.core.tree.operations import Block, Operation
from irtext.core.values.attributes import ArrayAttr, DictionaryAttr, StringAttr, TypeAttr
from irtext.core.values.nodes import Type
from irtext.core.values.types import FunctionType
from irtext.diagnostics import Error
from irtext.dialects.common.function_rules import body_takes_the_inputs
from irtext.dialects.common.functions import parse_function, print_function
from irtext.dialects.common.interfaces import FUNCTION_LIKE, SPECULATABLE_IF
from irtext.dialects.imported import constraints
from irtext.dialects.imported.cpp_replacements import Pieces
from irtext.dialects.imported.files import NO_PROPERTIES, PARTS, Damage, DialectFile
from irtext.dialects.imported.formats import Format, Lacking, unusable
from irtext.dialects.imported.relations import OpTypes
from irtext.syntax.formats.checks import check_op_format

_TRAITS: dict[str, Listed] = {
    "IsTerminator": Trait.TERMINATOR,
    "NoTerminator": Trait.NO_TERMINATOR,
    "IsIsolatedFromAbove": Trait.ISOLATED_FROM_ABOVE,
    "HasOnlyGraphRegion": Trait.GRAPH_REGIONS,
    "RegionKindInterface": Trait.GRAPH_REGIONS,  # only C++ knows which, and a graph allows more
    "SymbolOpInterface": Trait.SYMBOL,
    "SymbolTable": Trait.SYMBOL_TABLE,
    "ConstantLike": Trait.CONSTANT,
    "Pure": Trait.PURE,
    "HasRecursiveMemoryEffects": Trait.AS_PURE_AS_ITS_BODY,
    "RecursivelySpeculatableImplTrait": SPECULATABLE_IF,
    "HasEffects": EFFECTS_IF(lambda op: True),
    "AffineScope": Trait.AFFINE_SCOPE,
    "AutomaticAllocationScope": Trait.ALLOCATION_SCOPE,
    "AttrSizedOperandSegments": Trait.OPERAND_SEGMENTS,
    "AttrSizedResultSegments": Trait.RESULT_SEGMENTS,
    "SameVariadicOperandSize": Trait.EQUAL_GROUP_SIZES,
    "SameVariadicResultSize": Trait.EQUAL_GROUP_SIZES,
}
_NEED_A_BEHAVIOUR = ("LinalgOp", "LinalgStructuredInterface")
_SPELLED_BY_FUNCTIONS = ("sym_name", "function_type")
_ADDED_TO = ("types", "traits", "checks")

Guard = Callable[[Operation], object]


class OpBuilder:
    def __init__(self, file: DialectFile, name: str) -> None:
        self._file = file
        self._name = name
        self._entry = file.entry("ops", name)
        self._listed = [*self._entry.get("traits", ()), *self._entry.get("interfaces", ())]
        self._parts = {kind: self._read_parts(kind) for kind in PARTS}
        for name, operand in self._parts["operands"].items():
            if operand.group_sizes and operand.group_sizes not in self._parts["attributes"]:
                raise Damage(f"the sizes of '{name}' are in no attribute")
        self._types = OpTypes(self._entry, self._parts)

    def _read_parts(self, kind: str) -> dict[str, Any]:
        dialect, has_one_block = self._file.name, "SingleBlock" in self._listed
        makers: dict[str, Callable[[Any], Any]] = {
            "operands": lambda entry: constraints.type_constraint(entry, dialect),
            "results": lambda entry: constraints.type_constraint(entry, dialect),
            "attributes": lambda entry: constraints.attribute_constraint(entry, dialect),
            "regions": lambda entry: constraints.region_constraint(
                entry, has_one_block=has_one_block
            ),
            "successors": constraints.arity_of,
        }
        listed = self._entry.get(kind, ())
        return {name: makers[kind](self._file.entry("constraints", key)) for name, key in listed}

    def build(self, plugin: Pieces, own: Pieces) -> tuple[OpDefinition, str | None]:
        """The definition, and the piece without which it has no custom form."""
        supplied = dict(own.ops.get(self._name, {}))
        declared = {name for parts in self._parts.values() for name in parts}
        if not declared.issuperset(supplied.pop("uses", ())):
            supplied = {}  # another release has another op of this name
        supplied |= plugin.ops.get(self._name, {})
        arguments = self._arguments()
        for name, value in supplied.items():
            arguments[name] = [*arguments[name], *value] if name in _ADDED_TO else value
        try:
            definition, lack = self._with_syntax(arguments, plugin, own), None
        except Lacking as lacking:
            arguments.pop("format", None)
            definition, lack = self._define(arguments), str(lacking)
        is_users = self._name in plugin.ops or definition.directives.keys() & plugin.directives
        definition.is_cached = not is_users or Trait.CACHED in definition.traits
        definition.summary = self._entry.get("summary", "")
        definition.has_properties = NO_PROPERTIES not in self._listed
        return definition, lack

    def _arguments(self) -> dict[str, Any]:
        entry, listed = self._entry, self._listed
        interfaces = [each for each in entry.get("interfaces", ()) if each not in _NEED_A_BEHAVIOUR]
        checks = [*self._types.checks]
        if "NoRegionArguments" in listed:
            checks.append(regions_have_no_arguments)
        if FUNCTION_LIKE.name in listed and self._parts["regions"]:
            checks.append(body_fits_the_signature)
        return {
            **self._parts,
            "types": self._types.relations,
            "traits": [
                *map(Interface, interfaces),
                *(_TRAITS[n] for n in listed if n in _TRAITS),
                OPEN_ENDED,
            ],
            "checks": checks,
            "parents": entry.get("parents", ()),
            "implicit_terminator": entry.get("terminator"),
            "default_dialect": entry.get("default_dialect", ""),
            "result_names": entry.get("result_name", "" if "OpAsmOpInterface" in listed else None),
            "format": entry.get("format"),
        }

    def _define(self, arguments: Mapping[str, Any]) -> OpDefinition:
        return OpDefinition(f"{self._file.name}.{self._name}", **arguments)

    def _with_syntax(self, arguments: dict[str, Any], plugin: Pieces, own: Pieces) -> OpDefinition:
        if "parse" in arguments or "print" in arguments:
            definition = self._define(arguments | {"format": None})
            check_op_format(definition)
            return definition
        if arguments["format"] is not None:
            return self._with_format(self._with_relations_first(arguments), plugin, own)
        if not self._entry.get("cpp_parser"):
            return self._define(arguments)
        is_a_function = self._name in plugin.functions | own.functions
        if not self._is_like_a_function():
            parts = ", as it lacks the parts of a function" if is_a_function else ""
            raise Lacking(f"its C++ parser and printer{parts}")
        if not is_a_function:
            raise Lacking("its C++ parser and printer, or a place in `functions` of its Pieces")
        syntax = {"parse": parse_function, "print": print_function}
        return self._define(arguments | syntax | {"fits_custom_form": is_plain_function})

    def _with_relations_first(self, arguments: dict[str, Any]) -> OpDefinition:
        """A buildable type is only what ODS falls back on, and its constraint may allow others."""
        definition = self._define(arguments)
        typed = Format(definition.name, arguments["format"]).typed_names(definition)
        related = {n for each in self._types.relations for n in each.inferable(definition, typed)}
        parts = {
            kind: {
                name: evolve(each, only=None) if name in related else each
                for name, each in arguments[kind].items()
            }
            for kind in ("operands", "results")
        }
        return self._define(arguments | parts) if related else definition

    def _is_like_a_function(self) -> bool:
        parts = self._parts
        signature = parts["attributes"].get("function_type")
        required = (
            n
            for n, rule in parts["attributes"].items()
            if rule.arity is Arity.ONE and not rule.default
        )
        return (
            FUNCTION_LIKE.name in self._listed
            and len(parts["regions"]) == 1
            and not (parts["operands"] or parts["results"] or parts["successors"])
            and all(name in _SPELLED_BY_FUNCTIONS for name in required)
            and signature is not None
            and signature.allows(TypeAttr(FunctionType([], [])))
        )

    def _with_format(self, definition: OpDefinition, plugin: Pieces, own: Pieces) -> OpDefinition:
        format = Format(definition.name, definition.format or "")
        definition.directives = format.directives(plugin, own, self._kind_of)
        in_directives = format.variables(a for each in format.customs for a in each.arguments)
        for name, key in self._entry.get("attributes", ()):
            is_unknown = self._file.entry("constraints", key).get("storage") == "Unknown"
            if is_unknown and name in format.variables() - in_directives:
                raise Lacking(f"the syntax of the property '{name}'")
        try:
            check_op_format(definition)
        except Error as error:
            raise unusable(error) from None
        typed = format.typed_names(definition)
        guards: list[Guard] = format.guards(definition.directives)
        guards += [each.holds for each in self._types.relations if not typed.issuperset(each.names)]
        for name, each in (*definition.operands.items(), *definition.results.items()):
            if each.only and name not in typed:
                guards.append(partial(_has_only, name, each.only))
        if definition.fits_custom_form:
            guards.append(definition.fits_custom_form)
        if guards:
            definition.fits_custom_form = lambda op: all(guard(op) for guard in guards)
        if "SingleBlock" in self._listed and not definition.complete:
            definition.complete = _giving_blocks(format.variables(format.top))
        return definition

    def _kind_of(self, name: str) -> str:
        for kind, parts in self._parts.items():
            if name in parts:
                is_list = getattr(parts[name], "arity", parts[name]) is Arity.VARIADIC
                return kind if is_list else kind[:-1]
        return "other"


def _has_only(name: str, type_: Type, op: Operation) -> bool:
    return all(each is type_ for each in op.types(name))


def _giving_blocks(names: set[str]) -> Callable[[Operation], None]:
    """In the format of an op with single blocks, `{}` is an empty block."""

    def complete(op: Operation) -> None:
        assert op.definition
        for name, _, span in op.definition.region_spans:
            for region in op.regions[span] if name in names and op.source else ():
                if not region.blocks:
                    region.append(Block())

    return complete


def regions_have_no_arguments(op: Operation) -> None:
    if any(region.blocks and region.blocks[0].arguments for region in op.regions):
        raise op.error("region should have no arguments")


def _signature(op: Operation) -> FunctionType | None:
    found = getattr(op.attributes.get("function_type"), "value", None)
    return found if isinstance(found, FunctionType) else None


def body_fits_the_signature(op: Operation) -> None:
    """C++ may let the body have further arguments."""
    signature = _signature(op)
    if signature and op.regions[0].blocks and len(op.body.arguments) <= len(signature.inputs):
        body_takes_the_inputs(op)


def is_plain_function(op: Operation) -> bool:
    signature, attributes = _signature(op), op.attributes
    if signature is None or not isinstance(attributes.get("sym_name"), StringAttr):
        return False
    for name, types in ("arg_attrs", signature.inputs), ("res_attrs", signature.results):
        if (slots := attributes.get(name)) is not None and not (
            isinstance(slots, ArrayAttr) and [*map(type, slots)] == [DictionaryAttr] * len(types)
        ):
            return False
    visibility = getattr(attributes.get("sym_visibility", StringAttr("public")), "value", None)
    has_its_inputs = not op.regions[0].blocks or (*op.body.argument_types,) == signature.inputs
    return visibility in ("public", "private", "nested") and has_its_inputs
