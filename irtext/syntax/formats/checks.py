"""Refuses a format that could not read back what it prints, as mlir-tblgen does."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterable, Mapping, Sequence

from irtext.core.declarations.constraints import Arity
from irtext.core.declarations.definition import OpDefinition
from irtext.diagnostics import Diagnostic, Error
from irtext.syntax.formats import tree
from irtext.syntax.formats.tree import Anchor, Call, Custom, Literal, Term, Text, Variable

_is_literal = re.compile(r"[A-Za-z_][\w$.]*|->|\.\.\.|[-:,=<>()\[\]{}?+*|]", re.ASCII).fullmatch


class _Checker:
    """Binds each part of the subject as the format names it. Subclasses know what the parts are."""

    def __init__(self, owner: str, format: str, directives: Collection[str]) -> None:
        self.source = tree.format_source(owner, format)
        self.directives = directives
        self.bound: set[str] = set()

    def check(self) -> None:
        for term in tree.parse_format(self.source):
            self.visit(term)

    def fault(self, message: str, term: Term | None = None, hint: str | None = None) -> Error:
        return Error([Diagnostic(message, self.source, term.offset if term else 0, hint=hint)])

    def visit(self, term: Term) -> None:
        match term:
            case Literal():
                if not term.is_space and not _is_literal(term.text):
                    raise self.fault(f"'{term.text}' is not a keyword or punctuation", term)
            case Text() | Call(name="ref"):
                raise self.fault("this is only valid as an argument of a custom directive", term)
            case Anchor():
                raise self.fault("an anchor is only valid in an optional group", term)
            case Custom():
                self._visit_custom(term)
            case tree.Group():
                self._visit_group(term)
            case tree.Clauses():
                for clause in term.clauses:
                    if not clause or not isinstance(clause[0], Literal):
                        raise self.fault("a clause must start with a literal", term)
                    for each in clause:
                        self.visit(each)
            case _:
                self.bind(term)

    def bind(self, term: Term) -> None:
        for part in self.parts_of(term):
            if part in self.bound:
                raise self.fault(f"{part} is already bound", term)
            self.bound.add(part)

    def _visit_custom(self, custom: Custom) -> None:
        if custom.name not in self.directives:
            raise self.fault(f"the dialect has no directive named '{custom.name}'", custom)
        for argument in custom.arguments:
            match argument:
                case Text():
                    pass
                case Call(name="ref"):
                    for part in self.parts_of(self.only_argument(argument)):
                        if part not in self.bound:
                            raise self.fault(f"{part} must be bound before 'ref'", argument)
                case Call(name="functional-type" | "struct" | "params"):
                    raise self.fault("this cannot be an argument of a custom directive", argument)
                case _:
                    self.bind(argument)

    def _visit_group(self, group: tree.Group) -> None:
        members = (*group.present, *group.absent)
        anchors = [each.term for each in members if isinstance(each, Anchor)]
        if len(anchors) != 1:
            raise self.fault("an optional group needs one anchor, marked with '^'", group)
        for each in members:
            self.visit(each.term if isinstance(each, Anchor) else each)
        if not any(map(self.may_be_absent, tree.bound_terms(anchors[0]))):
            raise self.fault("an anchor must be optional, variadic or have a default", anchors[0])
        if all(isinstance(each, Literal) and each.is_space for each in group.present):
            raise self.fault("an optional group must start with something to read", group)

    def only_argument(self, call: Call) -> Term:
        if len(call.arguments) != 1:
            raise self.fault(f"'{call.name}' takes one argument", call)
        return call.arguments[0]

    def require(self, parts: Iterable[str]) -> None:
        for part in parts:
            if part not in self.bound:
                raise self.fault(f"{part} is not in the format")

    def parts_of(self, term: Term) -> list[str]:
        """What a variable or one of the language's directives binds, each as a message names it."""
        raise NotImplementedError

    def may_be_absent(self, term: Term) -> bool:
        raise NotImplementedError


def _named(noun: str, names: Iterable[str]) -> list[str]:
    return [f"{noun} '{name}'" for name in names]


class _OpChecker(_Checker):
    def __init__(self, definition: OpDefinition, format: str) -> None:
        super().__init__(definition.name, format, definition.directives)
        self.definition = definition
        self.declared: dict[str, Collection[str]] = {
            "attribute": definition.attributes,
            "operand": definition.operands,
            "region": definition.regions,
            "successor": definition.successors,
        }

    def check(self) -> None:
        super().check()
        definition = self.definition
        if "'attr-dict'" not in self.bound:
            raise self.fault("'attr-dict' directive not found in custom assembly format")
        for noun in ("operand", "region", "successor"):
            self.require(_named(noun, self.declared[noun]))
        if "'prop-dict'" not in self.bound:
            native = (name for name, each in definition.attributes.items() if each.is_native)
            self.require(_named("attribute", native))
        values = [*definition.operands, *definition.results]
        typed = {name for name in values if f"the type of '{name}'" in self.bound}
        for name in values:
            if name not in definition.inferable_from(typed):
                hint = f"add type(${name}), or a relation in `types`"
                raise self.fault(f"the type of '{name}' cannot be inferred", hint=hint)

    def parts_of(self, term: Term) -> list[str]:
        match term:
            case Variable():
                for noun, names in self.declared.items():
                    if term.name in names:
                        return _named(noun, [term.name])
                message = (
                    f"'{term.name}' is not an operand, attribute, region or successor of the op"
                )
                raise self.fault(message, term)
            case Call(name="type"):
                return self._types(self.only_argument(term))
            case Call(name="functional-type", arguments=(inputs, results)):
                return self._types(inputs) + self._types(results)
            case Call(name="qualified", arguments=(Call(name="type") as inner,)):
                return self.parts_of(inner)
            case Call(name="qualified", arguments=(Variable() as inner,)):
                if inner.name in self.definition.attributes:
                    return self.parts_of(inner)
            case Call(name="operands" | "regions" | "successors"):
                return _named(term.name[:-1], self.declared[term.name[:-1]])
            case Call(name="attr-dict" | "attr-dict-with-keyword" | "prop-dict"):
                return [f"'{term.name.removesuffix('-with-keyword')}'"]
        raise self.fault("this is not valid here in the format of an op", term)

    def _types(self, term: Term) -> list[str]:
        definition = self.definition
        match term:
            case Variable() if term.name in definition.operands or term.name in definition.results:
                return _named("the type of", [term.name])
            case Variable():
                raise self.fault(f"'{term.name}' is not an operand or result of the op", term)
            case Call(name="operands"):
                return _named("the type of", definition.operands)
            case Call(name="results"):
                return _named("the type of", definition.results)
        raise self.fault("expected an operand, a result, 'operands' or 'results'", term)

    def may_be_absent(self, term: Term) -> bool:
        definition = self.definition
        if isinstance(term, Call):
            return term.name in ("operands", "results", "regions", "successors")
        if not isinstance(term, Variable):
            return False
        if term.name in definition.attributes:
            return term.name not in definition.required_attributes
        if term.name in definition.successors:
            return definition.successors[term.name] is not Arity.ONE
        values = definition.operands.get(term.name) or definition.results.get(term.name)
        return values is None or values.arity is not Arity.ONE


class _ValueChecker(_Checker):
    def __init__(
        self, owner: str, format: str, directives: Collection[str], optional: Mapping[str, bool]
    ) -> None:
        super().__init__(owner, format, directives)
        self.optional = optional

    def check(self) -> None:
        super().check()
        self.require(_named("parameter", self.optional))

    def parts_of(self, term: Term) -> list[str]:
        match term:
            case Variable() if term.name in self.optional:
                return _named("parameter", [term.name])
            case Variable():
                raise self.fault(f"'{term.name}' is not a parameter", term)
            case Call(name="params"):
                return _named("parameter", self.optional)
            case Call(name="qualified", arguments=(Variable() as inner,)):
                return self.parts_of(inner)
            case Call(name="struct"):
                return [part for each in term.arguments for part in self._field(each)]
        raise self.fault("this is not valid here in the format of a type or attribute", term)

    def _field(self, term: Term) -> Sequence[str]:
        if not isinstance(term, Custom):
            return self.parts_of(term)
        if term.name not in self.directives or len(term.arguments) != 1:
            raise self.fault("a field takes a known directive with one parameter", term)
        return self.parts_of(term.arguments[0])

    def may_be_absent(self, term: Term) -> bool:
        if isinstance(term, Variable):
            return self.optional[term.name]
        return isinstance(term, Call) and term.name == "params" and any(self.optional.values())


def check_op_format(definition: OpDefinition) -> None:
    if definition.format is not None:
        _OpChecker(definition, definition.format).check()
    elif (definition.parse is None) != (definition.print is None):
        raise Error(f"'{definition.name}' needs both `parse` and `print`, or neither")


def check_value_format(
    owner: str, format: str, directives: Collection[str], optional: Mapping[str, bool]
) -> None:
    """`optional` says of each parameter whether it has a default."""
    _ValueChecker(owner, format, directives, optional).check()
