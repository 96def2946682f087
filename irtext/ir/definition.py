"""An op as data: its parts, its syntax and its rules."""

from __future__ import annotations

from collections.abc import Callable, Collection, Mapping, Sequence
from enum import Enum, auto
from functools import partial
from typing import TYPE_CHECKING, Any, Protocol

from irtext.ir.constraints import Arity, AttributeConstraint, RegionConstraint, TypeConstraint
from irtext.ir.nodes import Attribute, Type

if TYPE_CHECKING:
    from irtext.ir.operations import Block, Operation
    from irtext.ir.symbols import SymbolTables
    from irtext.syntax.draft import Draft
    from irtext.syntax.printer import Printer
    from irtext.syntax.reader import Reader

Check = Callable[["Operation"], None]
"""A rule. It raises `op.error(...)` when it is broken."""

OPERAND_SEGMENTS = "operandSegmentSizes"
RESULT_SEGMENTS = "resultSegmentSizes"


class Trait(Enum):
    """Facts about an op that the structural verifier and other ops' rules ask for."""

    __hash__ = object.__hash__  # Enum's own is a Python function, and traits are looked up often

    TERMINATOR = auto()
    NO_TERMINATOR = auto()
    ISOLATED_FROM_ABOVE = auto()
    GRAPH_REGIONS = auto()
    SYMBOL = auto()
    SYMBOL_TABLE = auto()
    CONSTANT = auto()
    """Its one result is its attribute `value`."""
    PURE = auto()
    """It has no side effects."""
    NAMED_BY_CONTEXT = auto()
    """Its `result_names` may look at the ops that define its operands."""
    MERGES_OPERANDS = auto()
    """Its custom form may make one operand of a value that it mentions twice."""
    AFFINE_SCOPE = auto()
    ALLOCATION_SCOPE = auto()
    OPERAND_SEGMENTS = auto()
    """It has `operandSegmentSizes`. Two operand groups of variable length imply this."""
    RESULT_SEGMENTS = auto()
    EQUAL_GROUP_SIZES = auto()
    """Its groups of variable length are equally long, so it needs no segment sizes."""


class TypeRelation(Protocol):
    """Ties the types of some operands and results together, both to infer and to verify them."""

    def infer(
        self,
        definition: OpDefinition,
        types: dict[str, Sequence[Type]],
        operands: Mapping[str, Sequence[object]],
        attributes: Mapping[str, Attribute],
    ) -> None:
        """Add to `types` the groups that follow from those already in it."""

    def check(self, op: Operation) -> None: ...


class OpDefinition:
    """The declaration of an op. `Dialect.op` takes these arguments.

    `operands`, `results`, `attributes`, `regions` and `successors` name the parts in order.
    `types` relates the types of operands and results.

    The custom form is `format`, in MLIR's assembly-format language, or else a `parse` and `print`
    pair. `print` returns the text after the op's name. `result_names` and `argument_names` suggest
    names for the results and for an entry block's arguments: "" asks for a number, and None joins a
    result to the group before it. An op is printed in generic form if `fits_custom_form` says that
    the custom form would not read back as the same op.

    The rules run in this order, each only if all before it passed: the constraints and `types`;
    `parents`; `checks`; `context_checks`; the ops in the regions; `region_checks`; and, once the
    enclosing symbol table is verified, `symbol_checks`. For an op without regions or successors,
    `checks` run once for each distinct set of types and attributes and must look at nothing else.
    Nor may its `print` and `result_names`, apart from asking for the names of its operands
    (but see `Trait.NAMED_BY_CONTEXT`).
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
        traits: Collection[Trait] = (),
        parents: Sequence[str] = (),
        implicit_terminator: str | None = None,
        default_dialect: str = "",
        format: str | None = None,
        parse: Callable[[Reader, Draft], None] | None = None,
        print: Callable[[Printer, Operation], str] | None = None,
        fits_custom_form: Callable[[Operation], bool] | None = None,
        result_names: str | Callable[[Operation], Sequence[str | None]] | None = None,
        argument_names: Callable[[Operation, Block], Sequence[str]] | None = None,
        checks: Sequence[Check] = (),
        context_checks: Sequence[Check] = (),
        region_checks: Sequence[Check] = (),
        symbol_checks: Sequence[Callable[[Operation, SymbolTables], None]] = (),
    ) -> None:
        self.name = name
        self.operands = operands or {}
        self.results = results or {}
        self.attributes = attributes or {}
        self.regions = regions or {}
        self.successors = successors or {}
        self.types = types
        self.traits = frozenset(traits)
        self.parents = parents
        self.implicit_terminator = implicit_terminator
        self.default_dialect = default_dialect
        self.format = format
        self.parse = parse
        self.print = print
        self.fits_custom_form = fits_custom_form
        self.result_names = result_names
        self.argument_names = argument_names
        self.checks = checks
        self.context_checks = context_checks
        self.region_checks = region_checks
        self.symbol_checks = symbol_checks

        self.directives: Mapping[str, Any] = {}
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
        self.region_groups = Groups(self.regions, None)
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
        self.defaults = {
            name: constraint.default
            for name, constraint in self.attributes.items()
            if constraint.default is not None and constraint.arity is Arity.ONE
        }

    def _groups(self, declared: Mapping[str, TypeConstraint], segments: str, ask: Trait) -> Groups:
        variable = sum(constraint.arity is not Arity.ONE for constraint in declared.values())
        ambiguous = variable > 1 and Trait.EQUAL_GROUP_SIZES not in self.traits
        return Groups(declared, segments if ambiguous or ask in self.traits else None)

    def complete_types(
        self,
        types: dict[str, Sequence[Type]],
        operands: Mapping[str, Sequence[object]],
        attributes: Mapping[str, Attribute],
    ) -> None:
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

    def __repr__(self) -> str:
        return f"<OpDefinition {self.name}>"


class Groups:
    """Says which of an op's operands, results or regions each declared name stands for."""

    def __init__(
        self, declared: Mapping[str, TypeConstraint | RegionConstraint], segments: str | None
    ) -> None:
        self.segments = segments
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
