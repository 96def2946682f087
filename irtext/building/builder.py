"""Writes ops one after another at an insertion point."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from inspect import Signature
from typing import Any

from irtext.building import einsum
from irtext.building.descriptions import definition_named, explain
from irtext.building.dialect_members import DialectMembers
from irtext.building.loose_operands import (
    as_value,
    by_name,
    constant_op,
    is_number,
    replace_numbers,
)
from irtext.building.ops import build_module
from irtext.building.parts import Parts, inferred_results
from irtext.building.python_values import as_type
from irtext.building.signatures import escaped, signature_of, unescaped, words_after
from irtext.core.context.registry import Context, chosen_context, find_op, in_own_context
from irtext.core.declarations.constraints import Arity
from irtext.core.declarations.definition import OpDefinition
from irtext.core.tree.assembly import ensure_terminator
from irtext.core.tree.operations import Block, Operation, Region, Value
from irtext.core.values.attributes import TypeAttr
from irtext.core.values.locations import Location
from irtext.core.values.nodes import Type
from irtext.core.values.types import FunctionType
from irtext.diagnostics import Error


class Builder(DialectMembers):
    """Puts ops at the end of `block`, or ahead of the op `before`, and gives them `location`.

    Without either it starts a new module in `context`. `builder.arith.addf(x, y)` is short for
    `op`, and gives the result of an op that has one and no region to fill, a tuple for several,
    or else the op.
    """

    def __init__(
        self,
        block: Block | None = None,
        *,
        before: Operation | None = None,
        location: Location | None = None,
        context: Context | None = None,
    ) -> None:
        given = _block_of(block, before)
        self.block = given or build_module().body
        if not given:
            self.module.context = chosen_context(context)
        self._context = context and chosen_context(context)
        self.before = before
        self.location = location

    @property
    def module(self) -> Operation:
        """The outermost op around the insertion point."""
        holder = self.block.parent_op
        if holder is None:
            raise Error("the builder's block is in no operation")
        return [holder, *holder.ancestors()][-1]

    @property
    def context(self) -> Context:
        """Where it looks ops up: the context that it was given, or else that of its module."""
        holder = self.block.parent_op
        return self._context or (holder.context if holder else chosen_context(None))

    def insert(self, op: Operation) -> Operation:
        """Put an op at the insertion point, and return it. It keeps a location of its own."""
        if self.location is not None and op.stated_location is None and op.source is None:
            for each in op.walk():
                each.stated_location = each.stated_location or self.location
        return self.before.insert_before(op) if self.before else self.block.append(op)

    @in_own_context
    def op(self, name: str, /, *operands: Any, **parts: Any) -> Operation:
        """Build an op as `build` does, and insert it.

        Operands may also come by position, and a number among them becomes a constant.
        """
        definition = definition_named(name)
        parts = {unescaped(key): part for key, part in parts.items()}
        for key, part in by_name(definition, operands, parts.keys()):
            if parts.setdefault(key, part) is not part:
                raise Error(f"'{key}' of '{name}' is given twice")
        constants = replace_numbers(definition, parts)
        op = Parts(definition, parts, self.block).finish()
        for constant in constants:
            self.insert(constant)
        return self.insert(op)

    @in_own_context
    def constant(self, value: Any, type: Type | str | None = None) -> Value:
        """A constant from a number, nested lists or a NumPy array.

        `type` is the constant's or that of its elements; a number fills a shaped type. Without it,
        Python's numbers are `i1`, `i64`, `f64` or `complex<f64>`, and NumPy's keep their own.
        """
        return self.insert(constant_op(value, None if type is None else as_type(type))).result

    @in_own_context
    def einsum(
        self,
        subscripts: str,
        /,
        *inputs: Any,
        out: Value | None = None,
        body: Callable[..., Value] | None = None,
    ) -> Value:
        """A `linalg.generic` from NumPy's notation, such as "ij,j->i". It returns the output.

        `body` gets an element of each input and of the output, and returns the new one. By default
        it adds the product of the inputs. A sum starts from a dense tensor of zeros by default;
        any other body that reads the output needs `out`.
        """
        values = [self.constant(each) if is_number(each) else as_value(each) for each in inputs]
        return einsum.build_generic(self, subscripts, values, as_value(out), body)

    @contextmanager
    def at(
        self,
        block: Block | None = None,
        *,
        before: Operation | None = None,
        location: Location | None = None,
    ) -> Iterator[None]:
        """Use another insertion point, location or both within a `with` statement."""
        earlier = self.block, self.before, self.location
        if other := _block_of(block, before):
            self.block, self.before = other, before
        self.location = location or self.location
        try:
            yield
        finally:
            self.block, self.before, self.location = earlier

    @contextmanager
    def inside(
        self,
        op: Operation,
        region: int | str = 0,
        *,
        arguments: Iterable[Type | str] | None = None,
    ) -> Iterator[list[Value]]:
        """Fill an op's region in a `with` statement, whose target is the block's arguments.

        An empty region gets a block, with the `arguments` that the op implies by default. An op
        without results, such as a new `scf.if`, then gets those that its regions yield.
        """
        position = _position_of(op, region)
        chosen, definition = op.regions[position], op.definition
        if not chosen.blocks:
            with op.context.in_force():
                rule = definition.implied_arguments if definition else None
                implied = rule(op, position) if rule and arguments is None else ()
                chosen.append(Block([*map(as_type, arguments or implied)]))
        with self.at(chosen.blocks[0]):
            yield list(self.block.arguments)
        with op.context.in_force():
            if definition and definition.implicit_terminator:
                ensure_terminator(chosen, definition.implicit_terminator, None, 0)
            if not op.results:
                groups = inferred_results(op).values()
                op.results += [Value(type_, op) for group in groups for type_ in group]

    @contextmanager
    def function(
        self, name: str, inputs: Iterable[Type | str] = (), **parts: Any
    ) -> Iterator[list[Value]]:
        """Fill a new `func.func` in a `with` statement, whose target is its arguments.

        Its results are those of its `func.return`, which may be left out if there are none.
        """
        with self.context.in_force():
            signature = FunctionType(map(as_type, inputs), [])
        function = self.op("func.func", sym_name=name, function_type=signature, **parts)
        with self.inside(function, arguments=signature.inputs) as arguments:
            yield arguments
        ensure_terminator(function.regions[0], "func.return", None, 0)
        ends = [op for block in function.regions[0].blocks for op in block.operations[-1:]]
        results = next((op.operand_types for op in ends if op.name == "func.return"), [])
        function.attributes["function_type"] = TypeAttr(FunctionType(signature.inputs, results))

    def __getattr__(self, dialect: str) -> Any:
        if dialect.startswith("_") or self.context.find_dialect(unescaped(dialect)) is None:
            raise AttributeError(f"'{dialect}' is neither a member of Builder nor a dialect")
        return _OpName(self, unescaped(dialect))

    def __dir__(self) -> list[str]:
        return [*super().__dir__(), *map(escaped, self.context.dialect_names())]


class _OpName:
    # `builder.arith`, and then `builder.arith.addf`. Each has its own `__doc__`.

    def __init__(self, builder: Builder, name: str) -> None:
        self._builder = builder
        self._name = name

    def __getattr__(self, word: str) -> _OpName:
        if word.startswith("__"):
            raise AttributeError(word)
        return _OpName(self._builder, f"{self._name}.{unescaped(word)}")

    def __dir__(self) -> list[str]:
        dialect = self._builder.context.find_dialect(self._name.partition(".")[0])
        return [*map(escaped, words_after(self._name, dialect.op_names() if dialect else ()))]

    def __repr__(self) -> str:
        return f"<{'op' if self._definition() else 'ops of'} {self._name}>"

    def _definition(self) -> OpDefinition | None:
        with self._builder.context.in_force():
            return find_op(self._name) if "." in self._name else None

    @property
    def __signature__(self) -> Signature | None:
        definition = self._definition()
        return signature_of(definition) if definition else None

    @property
    def __doc__(self) -> str:  # type: ignore[override]
        if self._definition():
            return explain(self._name, context=self._builder.context)
        return f"The ops of `{self._name}`."

    def __call__(self, /, *operands: Any, **parts: Any) -> Any:
        op = self._builder.op(self._name, *operands, **parts)
        if not op.results or not all(region.blocks for region in op.regions):
            return op
        return op.results[0] if len(op.results) == 1 else tuple(op.results)


def _block_of(block: Block | None, before: Operation | None) -> Block | None:
    if not isinstance(block, Block | None):
        raise TypeError(f"expected a Block, such as an op's body, not {block!r}")
    if before and (before.parent is None or block not in (None, before.parent)):
        raise before.error("is not in the block" if block else "is not in a block")
    return before.parent if before else block


def _position_of(op: Operation, region: int | str) -> int:
    """The next region of an op that takes any number is added."""
    declared = op.definition.regions if op.definition else {}
    position = list(declared).index(str(region)) if region in declared else region
    if position == len(op.regions) and any(c.arity is not Arity.ONE for c in declared.values()):
        op.regions = (*op.regions, Region())
        op.regions[-1].parent = op
    if not isinstance(position, int) or not 0 <= position < len(op.regions):
        raise op.error(f"has no region {region!r}", hint=", ".join(declared) or None)
    return position
