"""The functions of a module, known or not, and which of them each op names."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import dropwhile, pairwise
from typing import Generic, TypeVar

from irtext.core.interfaces import benefit_of_the_doubt
from irtext.core.tree.operations import Operation
from irtext.core.tree.symbols import SymbolTables, stated_attribute, symbol_name
from irtext.core.values.attributes import StringAttr, SymbolRefAttr, TypeAttr
from irtext.core.values.custom_syntax import CustomSyntax, Placeholder, Role
from irtext.core.values.nodes import Node, Type, bottom_up
from irtext.core.values.types import FunctionType
from irtext.dialects.common.interfaces import FUNCTION_LIKE

N = TypeVar("N", bound=Node)

CALLS = {
    *("func.call", "func.call_indirect", "llvm.call", "llvm.invoke", "stablehlo.composite"),
    *("async.call", "emitc.call", "spirv.FunctionCall", "tt.call", "util.call", "vm.call"),
}
"""The ops that run a function once. Any other that names one may run it any number of times."""


class Finder(Generic[N]):
    """Finds the values of some kinds in an op's attributes or text. It opens each only once."""

    def __init__(self, *kinds: type[N]) -> None:
        self._kinds = kinds
        self._found: dict[Node, list[N]] = {}

    def within(self, op: Operation) -> Iterator[N]:
        for root in (*op.attribute_dict.values(), *filter(None, [op.properties])):
            if isinstance(root, self._kinds):
                yield root
                continue
            if root not in self._found:
                self._found[root] = [it for it in bottom_up(root) if isinstance(it, self._kinds)]
            yield from self._found[root]


def is_function(op: Operation) -> bool:
    """An unknown op is one if a list in parentheses follows its symbol."""
    if op.definition:
        return FUNCTION_LIKE in op.interfaces
    if symbol_name(op) is None:
        return False
    if op.syntax is None:
        return stated_attribute(op, "function_type") is not None
    return any(
        isinstance(piece, Placeholder) and piece.role is Role.SYMBOL and _opens_a_list(following)
        for piece, following in pairwise(op.syntax.pieces)
    )


def _opens_a_list(piece: str | Node) -> bool:
    return isinstance(piece, FunctionType) or (isinstance(piece, str) and piece.lstrip()[:1] == "(")


def has_body(function: Operation) -> bool:
    return bool(function.regions and function.regions[0].blocks)


def signature(function: Operation) -> FunctionType:
    """Of a function with a body."""
    stated = stated_attribute(function, "function_type")
    type_ = stated.value if isinstance(stated, TypeAttr) else None
    if type_ and function.definition and (to_builtin := FUNCTION_LIKE.behaviour_of(function)):
        type_ = to_builtin(type_) if not isinstance(type_, FunctionType) else type_
    if isinstance(type_, FunctionType):
        return type_
    results = _written_results(function.syntax) if function.syntax else []
    return FunctionType(function.body.argument_types, results)


def _written_results(syntax: CustomSyntax) -> list[Type]:
    results: list[Type] = []
    depth = 0  # a type within braces belongs to an attribute
    for piece in dropwhile(lambda it: not (isinstance(it, str) and "->" in it), syntax.pieces):
        if isinstance(piece, str):
            text = piece.rpartition("->")[2]
            depth += text.count("{") - text.count("}")
        elif isinstance(piece, Placeholder) and piece.role is Role.ALIAS:
            results += [piece.value] if isinstance(piece.value, Type) and not depth else []
        elif isinstance(piece, Type) and not depth:
            results.append(piece)
    return results


def _is_public(function: Operation) -> bool:
    visibility = stated_attribute(function, "sym_visibility")
    return not isinstance(visibility, StringAttr) or visibility.value == "public"


class Functions:
    """Those within one op. The tree must not change meanwhile."""

    def __init__(self, root: Operation) -> None:
        self.ops = list(root.walk())
        self.all = [op for op in self.ops if is_function(op)]
        self.named_by: dict[Operation, list[Operation]] = {}
        """For each op that names functions, those."""
        self._find_references(set(self.all))
        defined = list(filter(has_body, self.all))
        named = {each for group in self.named_by.values() for each in group}
        self.entry_points = (
            list(filter(_is_public, defined)) or [f for f in defined if f not in named] or defined
        )
        """The public ones that have a body. For want of any, those that nothing names."""

    def _find_references(self, functions: set[Operation]) -> None:
        tables, references = SymbolTables(), Finder(SymbolRefAttr)
        with benefit_of_the_doubt():
            for op in self.ops:
                if op.attribute_dict or op.stated_properties:
                    for reference in references.within(op):
                        if (found := tables.lookup(op, reference)) and found in functions:
                            self.named_by.setdefault(op, []).append(found)
