"""An op as data: its parts, its syntax and its rules."""

from __future__ import annotations

from collections.abc import Callable, Collection, Mapping, Sequence
from functools import partial
from typing import Any, Final, NamedTuple, Protocol, TypeAlias, TypeVar

from irtext.core.declarations.constraints import (
    Arity,
    AttributeConstraint,
    RegionConstraint,
    TypeConstraint,
)
from irtext.core.interfaces import Listed, Trait, index_interfaces
from irtext.core.values.attributes import items_of
from irtext.core.values.nodes import Attribute, Type
from irtext.diagnostics import Error

# The tree is built on declarations, so they cannot name its classes.
Operation: TypeAlias = Any
Block: TypeAlias = Any
SymbolTables: TypeAlias = Any

T = TypeVar("T")

Check = Callable[[Operation], None]
"""A rule. It raises `op.error(...)` when it is broken."""
Syntax = tuple[Callable[[Any, Any], None] | None, Callable[[Any, Operation], str] | None]
"""The functions that parse and print an op's custom form; None if it has no such form."""
Formula = Callable[["Operation"], Type | Sequence[Type] | None]
"""The types that follow from an op's other parts, or None if those do not tell."""

OPERAND_SEGMENTS = "operandSegmentSizes"
RESULT_SEGMENTS = "resultSegmentSizes"
DYNAMIC = -(2**63)
"""In a list of static sizes or offsets, it marks the place of an operand."""
Types = dict[str, Sequence[Type]]
Operands = Mapping[str, Sequence[object]]
Attributes = Mapping[str, Attribute]


class Directive(NamedTuple):
    """What `custom<Name>(...)` in a format runs.

    `print(printer, *arguments)` returns text. `parse(reader, *inputs)` gets the arguments that are
    strings or `ref(...)`, and returns the others: one as it is, several as a tuple, and None for
    what is absent. An argument is a value, type, attribute, region, block or parameter; a list if
    it is variadic; and a dict for `attr-dict`.
    """

    parse: Callable[..., Any]
    print: Callable[..., str]


class TypeRelation(Protocol):
    """Ties the types of some operands and results together, both to infer and to verify them."""

    def infer(
        self, definition: OpDefinition, types: Types, operands: Operands, attributes: Attributes
    ) -> None:
        """Add to `types` the groups that follow from those already in it."""

    def inferable(self, definition: OpDefinition, known: set[str]) -> Collection[str]:
        """The groups that `infer` can add, given the types of these."""

    def check(self, op: Operation) -> None: ...


class OpDefinition:
    """The declaration of an op. `Dialect.op` takes these arguments.

    `operands`, `results`, `attributes`, `regions` and `successors` name the parts in order.
    `types` relates the types of operands and results. `traits` lists traits and interfaces.

    The custom form is `format`, in MLIR's assembly-format language, or else a `parse` and `print`
    pair. `print` returns the text after the op's name. `result_names` and `argument_names` suggest
    names for the results and for an entry block's arguments: "" asks for a number, and None joins a
    result to the group before it. An op is printed in generic form if `fits_custom_form` says that
    the custom form would not read back as the same op. `synopsis` sketches the form that `parse`
    reads, for `irtext explain`.

    The rules run in this order, each only if all before it passed: the constraints and `types`;
    `parents`; `checks`; `context_checks`; the ops in the regions; `region_checks`; and, once the
    enclosing symbol table is verified, `symbol_checks`. No rule may change the tree.

    A bundled op, or one with `Trait.CACHED`, that has no regions or successors runs its `checks`
    once for each distinct set of types and attributes, so they must look at nothing else. Nor may
    its `parse`, `print` and `result_names`, apart from the names of its operands (but see
    `Trait.NAMED_BY_CONTEXT`).

    The `implied_...` functions work out for `build` what the text has to state, so the parser never
    calls them. They get an op that may lack results. `implied_results` is a formula for all of
    them, or one for each of some groups by name. `implied_attributes` gives Python values for
    required attributes, and `implied_arguments` the entry block's types for a region's position.

    `complete` adds what an op's other parts imply, such as a body, to one that was read in custom
    form or made by `build`. `derived_attributes` are those that only the generic form shows.
    """

    def __init__(
        self,
        name: str,
        *,
        operands: Mapping[str, TypeConstraint] | None = None,
        results: Mapping[str, TypeConstraint] | None = None,
        attributes: Mapping[str, AttributeConstraint] | None = None,
        regions: Mapping[str, RegionConstraint] | None = None,
        successors: Mapping[str, Arity] | None = None,
        types: Sequence[TypeRelation] = (),
        traits: Collection[Listed] = (),
        parents: Sequence[str] = (),
        implicit_terminator: str | None = None,
        default_dialect: str = "",
        format: str | None = None,
        parse: Callable[[Any, Any], None] | None = None,
        print: Callable[[Any, Operation], str] | None = None,
        synopsis: str | None = None,
        fits_custom_form: Callable[[Operation], bool] | None = None,
        result_names: str | Callable[[Operation], Sequence[str | None]] | None = None,
        argument_names: Callable[[Operation, Block], Sequence[str]] | None = None,
        checks: Sequence[Check] = (),
        context_checks: Sequence[Check] = (),
        region_checks: Sequence[Check] = (),
        symbol_checks: Sequence[Callable[[Operation, SymbolTables], None]] = (),
        implied_results: Formula | Mapping[str, Formula] | None = None,
        implied_attributes: Callable[[Operation], Mapping[str, Any]] | None = None,
        implied_arguments: Callable[[Operation, int], Sequence[Type]] | None = None,
        complete: Callable[[Operation], None] | None = None,
        derived_attributes: Callable[[Operation], dict[str, Attribute]] | None = None,
    ) -> None:
        self.name = name
        self.operands = operands or {}
        self.results = results or {}
        self.attributes = attributes or {}
        self.regions = regions or {}
        self.successors = successors or {}
        self.types = types
        self.traits = index_interfaces(traits)
        self.parents = parents
        self.implicit_terminator = implicit_terminator
        self.default_dialect = default_dialect
        self.format = format
        self.parse = parse
        self.print = print
        self.synopsis = synopsis
        self.fits_custom_form = fits_custom_form
        has_several_groups = len(self.results) > 1 and result_names is None
        self.result_names = declared_names if has_several_groups else result_names
        self.argument_names = argument_names
        rule = getattr(implied_results, "check", None)  # a formula may be a rule as well
        self.checks = (rule, *checks) if rule else checks
        self.context_checks = context_checks
        self.region_checks = region_checks
        self.symbol_checks = symbol_checks
        self.implied_results = implied_results
        self.implied_attributes = implied_attributes
        self.implied_arguments = implied_arguments
        self.complete = complete
        self.derived_attributes = derived_attributes

        self.summary = ""
        """What an imported op's ODS says that it does."""
        self.is_cached = True
        """Whether ops with equal types and attributes are read, checked and laid out only once."""
        self.directives: Mapping[str, Directive] = {}
        self.compile_format: Callable[[OpDefinition], Syntax] | None = None
        self._syntax: Syntax | None = None
        self.is_terminator = Trait.TERMINATOR in self.traits
        self.is_isolated = Trait.ISOLATED_FROM_ABOVE in self.traits
        self.is_symbol = Trait.SYMBOL in self.traits
        self.is_symbol_table = Trait.SYMBOL_TABLE in self.traits
        self.needs_terminators = Trait.NO_TERMINATOR not in self.traits
        self.depends_on_context = self.is_terminator or bool(
            parents or context_checks or symbol_checks or self.is_symbol
        )
        self.operand_groups = self._groups(self.operands, OPERAND_SEGMENTS, Trait.OPERAND_SEGMENTS)
        self.result_groups = self._groups(self.results, RESULT_SEGMENTS, Trait.RESULT_SEGMENTS)
        self.region_groups = Groups(self.regions) if self.regions else _NO_REGIONS
        self.region_spans = [
            (name, constraint, self.region_groups.fixed_span(name))
            for name, constraint in self.regions.items()
        ]
        self.spans: dict[str, tuple[bool, Any]] = {
            name: (groups is self.operand_groups, groups.locator(name))
            for groups in (self.result_groups, self.operand_groups)
            for name in groups.positions
        }
        """For each name: whether it is an operand, and its slice or a function that gives it."""
        segments = (self.operand_groups.segments, self.result_groups.segments)
        self.has_properties = True
        """Whether its generic form shows its own attributes in `<{...}>`."""
        self.property_names = frozenset([*self.attributes, *filter(None, segments)])
        self._only_operand_types = [(n, (c.only,)) for n, c in self.operands.items() if c.only]
        self._only_result_types = [
            (n, (c.only,)) for n, c in self.results.items() if c.only and c.arity is Arity.ONE
        ]
        self.required_attributes = {
            name
            for name, constraint in self.attributes.items()
            if constraint.default is None and constraint.arity is Arity.ONE
        }
        self.conversions = [
            (name, each.from_generic) for name, each in self.attributes.items() if each.from_generic
        ]
        self.defaults = {
            name: constraint.default
            for name, constraint in self.attributes.items()
            if constraint.default is not None and constraint.arity is Arity.ONE
        }

    def _groups(self, declared: Mapping[str, TypeConstraint], segments: str, ask: Trait) -> Groups:
        groups = Groups(declared)
        ambiguous = groups.variable_count > 1 and Trait.EQUAL_GROUP_SIZES not in self.traits
        groups.segments = segments if ambiguous or ask in self.traits else None
        return groups

    def syntax(self) -> Syntax:
        """A format is compiled on first use, by the function that the op's dialect gave it."""
        if self._syntax is None:
            compile_format = self.compile_format
            self._syntax = compile_format(self) if compile_format else (self.parse, self.print)
        return self._syntax

    def complete_types(self, types: Types, operands: Operands, attributes: Attributes) -> None:
        """Add to `types` each operand and result group whose types need not be written."""
        for name, only in self._only_operand_types:
            if name not in types:
                types[name] = only * len(operands.get(name, ()))
        for name, only in self._only_result_types:
            if name not in types:
                types[name] = only
        known, wanted = -1, len(self.spans)
        while known < len(types) < wanted:
            known = len(types)
            for relation in self.types:
                relation.infer(self, types, operands, attributes)

    def inferable_from(self, written: set[str]) -> set[str]:
        """The operand and result groups whose types `complete_types` knows, given these."""
        known = written | {
            name for name, _ in (*self._only_operand_types, *self._only_result_types)
        }
        for _ in self.types:
            for relation in self.types:
                known.update(relation.inferable(self, known))
        return known

    def __repr__(self) -> str:
        return f"<OpDefinition {self.name}>"


def declared_names(op: Operation) -> list[str | None]:
    """Name each group of results after its declaration, unless that name starts with `_`."""
    assert op.definition
    groups = [(name, op.values(name)) for name in op.definition.results]
    return [
        None if at or name.startswith("_") else name
        for name, group in groups
        for at in range(len(group))
    ]


class Groups:
    """Says which of an op's operands, results or regions each declared name stands for."""

    def __init__(self, declared: Mapping[str, TypeConstraint | RegionConstraint]) -> None:
        self.segments: str | None = None
        self.positions = {name: position for position, name in enumerate(declared)}
        self.variable = [constraint.arity is not Arity.ONE for constraint in declared.values()]
        self.variable_count = sum(self.variable)
        self.fixed_count = len(declared) - self.variable_count

    def locator(self, name: str) -> slice | Callable[[int, Mapping[str, Any]], slice]:
        """The group's slice if that is the same for every op, and otherwise its `span` method."""
        if self.segments or self.variable_count > 1:
            return partial(self.span, name)
        return self.fixed_span(name)

    def fixed_span(self, name: str) -> slice:
        """The group's slice, given that at most one group varies in length."""
        position = self.positions[name]
        from_the_end = position - len(self.variable)
        start = from_the_end if any(self.variable[:position]) else position
        stop = (from_the_end + 1 or None) if any(self.variable[: position + 1]) else position + 1
        return slice(start, stop)

    def span(self, name: str, total: int, attributes: Mapping[str, Any]) -> slice:
        position = self.positions[name]
        if self.segments:
            sizes = attributes[self.segments].items
            start = sum(sizes[:position]) if position else 0
            return slice(start, start + sizes[position])
        if not self.variable_count:
            return slice(position, position + 1)
        size = (total - self.fixed_count) // self.variable_count
        start = position + (size - 1) * sum(self.variable[:position])
        return slice(start, start + (size if self.variable[position] else 1))

    def share_out(self, items: Sequence[T], attributes: Attributes) -> dict[str, Sequence[T]]:
        """File all operands, results or regions under the declared names."""
        count = len(items)
        if self.segments:
            sizes = items_of(attributes.get(self.segments))
            fits = len(sizes) == len(self.positions) and all(type(n) is int for n in sizes)
            if not fits or sum(sizes) != count:
                raise Error(f"'{self.segments}' must share out {count} values among the groups")
        elif count < self.fixed_count or (count - self.fixed_count) % (
            self.variable_count or 2**63
        ):
            raise Error(f"{count} present, but expected {self.fixed_count}")
        return {name: items[self.span(name, count, attributes)] for name in self.positions}


_NO_REGIONS: Final = Groups({})
