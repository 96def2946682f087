"""Edits an unknown op's text where it follows one of MLIR's conventions.

Those are a function's `@name(%a: T, ...) -> (T, ...)`, a return's `%a, ... : T, ...`, a dictionary
of attributes, and a location. Text of any other shape is left alone.
"""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from itertools import groupby

from attrs import evolve

from irtext.core.values.attributes import StringAttr
from irtext.core.values.custom_syntax import CustomSyntax, Placeholder, Role
from irtext.core.values.nodes import Node, Type
from irtext.core.values.types import stands_alone
from irtext.syntax.tokens import CLOSER_OF, TokenIndex

_Atoms = list[str | Node]
"""Single characters, and the pieces that are not plain text."""

# In an outline, one of these stands for each piece that is not plain text.
_SYMBOL, _REGION, _ARGUMENT, _OPERAND, _TYPE, _STRING, _OTHER = map(chr, range(0xE000, 0xE007))
_MARKS = {
    Role.SYMBOL: _SYMBOL,
    Role.REGION: _REGION,
    Role.ARGUMENT: _ARGUMENT,
    Role.ARGUMENT_TYPE: _TYPE,
    Role.OPERAND: _OPERAND,
    Role.SUCCESSOR: _OPERAND,
}
_OF_ARGUMENTS = (Role.ARGUMENT, Role.ARGUMENT_TYPE, Role.ARGUMENT_LOCATION)
_LOCATIONS = (Role.LOCATION, Role.ARGUMENT_LOCATION)

_is_argument = re.compile(rf"{_ARGUMENT}\s*:\s*{_TYPE}").match
_after_arguments = re.compile(
    rf"(?s)(?P<results>\s*->\s*(?:(?P<list>\(.*?\))|{_TYPE}))?\s*(?:attributes\b.*)?{_REGION}"
).fullmatch
_return = re.compile(rf"(?:\s*{_OPERAND}[\s,{_OPERAND}]*:(?P<types>[\s,{_TYPE}]+))?").fullmatch
_dictionaries = re.compile(
    rf"\s*(?:\battributes\s*)?(\{{)\s*(?:[\w.$]+|{_STRING})\s*[=,}}]"
).finditer


class _Outline:
    def __init__(self, syntax: CustomSyntax) -> None:
        self.syntax = syntax
        self.atoms: _Atoms = []
        for piece in syntax.pieces:
            self.atoms += piece if isinstance(piece, str) else [piece]
        self.text = "".join(map(_mark, self.atoms))
        self.end_of_brackets = TokenIndex(self.text).end_of_brackets

    def entries(self, start: int, end: int) -> list[slice]:
        """What stands between the commas of this span, without the space around it."""
        commas, at = [start - 1], start
        while at < end:
            commas += [at] * (self.text[at] == ",")
            at = (self.text[at] in CLOSER_OF and self.end_of_brackets(at)) or at + 1
        found = []
        for comma, following in zip(commas, [*commas[1:], end], strict=True):
            text = self.text[comma + 1 : following]
            if text.strip():
                found.append(slice(following - len(text.lstrip()), comma + 1 + len(text.rstrip())))
        return found

    def replaced(self, span: slice, atoms: Iterable[str | Node]) -> CustomSyntax:
        return _of_atoms(self.syntax, [*self.atoms[: span.start], *atoms, *self.atoms[span.stop :]])


def _mark(atom: str | Node) -> str:
    if isinstance(atom, str):
        return atom
    if isinstance(atom, Placeholder) and atom.role in _MARKS:
        return _MARKS[atom.role]
    if isinstance(atom.value if isinstance(atom, Placeholder) else atom, Type):
        return _TYPE
    return _STRING if isinstance(atom, StringAttr) else _OTHER


def _of_atoms(syntax: CustomSyntax, atoms: Iterable[str | Node]) -> CustomSyntax:
    pieces: _Atoms = []
    for is_text, group in groupby(atoms, lambda atom: isinstance(atom, str)):
        run = list(group)
        pieces += ["".join(map(str, run))] if is_text else run
    return evolve(syntax, pieces=tuple(pieces))


def _listed(entries: Iterable[Sequence[str | Node]]) -> _Atoms:
    return [atom for entry in entries for atom in (", ", *entry)][1:]


class FunctionText:
    """The signature of an unknown function. `FunctionText.of` finds it."""

    def __init__(self, outline: _Outline, opener: int, end: int, rest: re.Match[str]) -> None:
        self._outline = outline
        self._inside = slice(opener + 1, end - 1)
        self._after = slice(end, max(rest.end("results"), end))
        self.arguments = outline.entries(opener + 1, end - 1)
        if rest["list"]:
            self.results = outline.entries(rest.start("list") + 1, rest.end("list") - 1)
        else:
            self.results = [slice(self._after.stop - 1, self._after.stop)] * bool(rest["results"])

    @classmethod
    def of(cls, syntax: CustomSyntax) -> FunctionText | None:
        """None unless it has one region, and the signature alone names each of its arguments."""
        if Placeholder(Role.SYMBOL) not in syntax.pieces:
            return None
        outline = _Outline(syntax)
        text, opener = outline.text, outline.text.find(f"{_SYMBOL}(") + 1
        end = outline.end_of_brackets(opener) if opener else None
        if not end or not (rest := _after_arguments(text, end)) or text.count(_REGION) != 1:
            return None
        found = cls(outline, opener, end, rest)
        is_plain = text.count(_ARGUMENT) == len(found.arguments)
        return found if is_plain and all(_is_argument(text[it]) for it in found.arguments) else None

    def with_arguments(self, kept: Sequence[int], added: int) -> CustomSyntax:
        """Those at the `kept` positions, and then so many new ones."""
        atoms, entries = self._outline.atoms, list[_Atoms]()
        for index, old in enumerate(kept):
            entries.append([_renumbered(each, index) for each in atoms[self.arguments[old]]])
        for index in range(len(kept), len(kept) + added):
            name = Placeholder(Role.ARGUMENT, index, name=f"%{index}")
            entries.append([name, ": ", Placeholder(Role.ARGUMENT_TYPE, index)])
        return self._outline.replaced(self._inside, _listed(entries))

    def with_results(self, kept: Sequence[int], added: Sequence[Type]) -> CustomSyntax:
        entries = [self._outline.atoms[self.results[old]] for old in kept]
        atoms = _listed([*entries, *([each] for each in added)])
        is_bare = len(atoms) == 1 and isinstance(atoms[0], Type) and stands_alone([atoms[0]])
        listed = [" -> ", *atoms] if is_bare else [" -> (", *atoms, ")"]
        return self._outline.replaced(self._after, listed if atoms else [])


def _renumbered(atom: str | Node, index: int) -> str | Node:
    is_of_argument = isinstance(atom, Placeholder) and atom.role in _OF_ARGUMENTS
    return evolve(atom, index=index) if isinstance(atom, Placeholder) and is_of_argument else atom


def with_returned(
    syntax: CustomSyntax, kept: Sequence[int], added: Sequence[Type]
) -> CustomSyntax | None:
    """A return of the `kept` operands and of new ones. None if it has another shape."""
    outline = _Outline(syntax)
    if not (found := _return(outline.text)):
        return None
    old = outline.entries(*found.span("types")) if found["types"] else []
    if len(old) != outline.text.count(_OPERAND):
        return None
    types = [outline.atoms[old[at]] for at in kept]
    types += ([each] for each in added)
    operands = ([Placeholder(Role.OPERAND, at)] for at in range(len(types)))
    return _of_atoms(syntax, [" ", *_listed(operands), " : ", *_listed(types)] if types else [])


def dictionaries_in(syntax: CustomSyntax) -> list[slice]:
    """Where it has an outermost `{key = value, ...}`, for `without_dictionary`."""
    outline, found = _Outline(syntax), [slice(0, 0)]
    for start in _dictionaries(outline.text):
        end = outline.end_of_brackets(start.start(1)) or 0
        has_parts = not {*outline.text[start.start() : end]}.isdisjoint(
            (_REGION, _ARGUMENT, _OPERAND)
        )
        if end > found[-1].stop and not has_parts:
            found.append(slice(start.start(), end))
    return found[1:]


def without_dictionary(syntax: CustomSyntax, span: slice) -> CustomSyntax:
    return _Outline(syntax).replaced(span, ())


def without_locations(syntax: CustomSyntax) -> CustomSyntax:
    places = set(syntax.placeholders(*_LOCATIONS))
    return _of_atoms(syntax, (each for each in syntax.pieces if each not in places))
