"""Finds the directives that a format names, and says which piece of C++ it lacks."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any

from irtext.core.declarations.constraints import Arity
from irtext.core.declarations.definition import Directive, OpDefinition
from irtext.core.tree.operations import Operation
from irtext.diagnostics import Error
from irtext.dialects.imported.cpp_replacements import Guarded, Pieces, shared_directives
from irtext.syntax.formats import tree


class Lacking(Exception):
    """The custom form cannot be had. The argument completes "it needs ..."."""


class Format:
    def __init__(self, owner: str, text: str) -> None:
        try:
            self.top = tree.parse_format(tree.format_source(owner, text))
        except Error as error:
            raise unusable(error) from None
        self.terms = [*tree.bound_terms(*self.top)]
        self.customs = [term for term in self.terms if isinstance(term, tree.Custom)]

    def directives(
        self, plugin: Pieces, own: Pieces, kind_of: Callable[[str], str]
    ) -> dict[str, Directive]:
        """`kind_of` says what a variable is, such as "operands" or "attribute"."""
        chosen: dict[str, Directive] = {}
        for custom in self.customs:
            key = f"{custom.name}({', '.join(_kind(each, kind_of) for each in custom.arguments)})"
            found = plugin.directives.get(custom.name) or own.directives.get(key)
            found = found or shared_directives().get(key)
            if found is None or chosen.setdefault(custom.name, found) is not found:
                raise Lacking(f"the directive custom<{custom.name}>")
        return chosen

    def variables(self, terms: Iterable[tree.Term] | None = None) -> set[str]:
        """Those among these terms, or else in the whole format."""
        chosen = self.terms if terms is None else terms
        return {term.name for term in chosen if isinstance(term, tree.Variable)}

    def typed_names(self, definition: OpDefinition) -> set[str]:
        """The operands and results whose types it spells."""
        groups = {"operands": definition.operands, "results": definition.results}
        return {
            name
            for call in self.terms
            if isinstance(call, tree.Call) and call.name in ("type", "functional-type")
            for each in call.arguments
            if isinstance(each, tree.Variable | tree.Call)
            for name in ([each.name] if isinstance(each, tree.Variable) else groups[each.name])
        }

    def guards(self, directives: Mapping[str, Directive]) -> list[Callable[[Operation], object]]:
        return [
            _guard(directive, custom.arguments)
            for custom in self.customs
            if isinstance(directive := directives[custom.name], Guarded)
        ]


def unusable(error: Error) -> Lacking:
    return Lacking(f"more than its format gives ({error.diagnostics[0].message})")


def _kind(term: tree.Term, kind_of: Callable[[str], str]) -> str:
    match term:
        case tree.Variable():
            return kind_of(term.name)
        case tree.Call(name="type", arguments=(tree.Variable() as value,)):
            return "types" if kind_of(value.name).endswith("s") else "type"
        case tree.Call(name="ref", arguments=(referred,)):
            return f"ref {_kind(referred, kind_of)}"
    return "text" if isinstance(term, tree.Text) else "other"


def _guard(directive: Guarded, arguments: Sequence[tree.Term]) -> Callable[[Operation], object]:
    return lambda op: directive.fits(*(_value(op, each) for each in arguments))


def _value(op: Operation, term: tree.Term) -> Any:
    """What the directive's `print` gets for this argument."""
    definition = op.definition
    assert definition
    if isinstance(term, tree.Text):
        return term.text
    if isinstance(term, tree.Call):
        found = _value(op, term.arguments[0])
        if term.name == "ref" or found is None:
            return found
        return [each.type for each in found] if isinstance(found, list) else found.type
    assert isinstance(term, tree.Variable)
    name = term.name
    if name in definition.regions:
        regions = op.regions[definition.region_groups.fixed_span(name)]
        return regions if definition.regions[name].arity is Arity.VARIADIC else regions[0]
    if constraint := definition.operands.get(name) or definition.results.get(name):
        values = op.values(name)
        return [*values] if constraint.arity is Arity.VARIADIC else next(iter(values), None)
    return op.attributes.get(name)
