"""Gives maps, encodings and locations the alias names that mlir-opt gives them.

The names depend on everything that is printed, so the text is first made with numbered marks in
their place.
"""

from __future__ import annotations

from collections.abc import Iterator
from itertools import count, filterfalse
from typing import Final, cast

from irtext.compiling import mypyc_attr
from irtext.core.context.registry import find_dialect, is_framework
from irtext.core.tree.operations import Operation
from irtext.core.values.attributes import DistinctAttr
from irtext.core.values.elements import BytewiseBooleans
from irtext.core.values.locations import Location
from irtext.core.values.nesting import is_aliased_by_its_dialect
from irtext.core.values.nodes import MAX_NESTING, TOO_DEEP, Node, Type, bottom_up
from irtext.core.values.resources import Resource
from irtext.core.values.spelling import Speller, bare_or_quoted, hex_digits
from irtext.diagnostics import Error
from irtext.syntax.expansion import Expansion
from irtext.syntax.payloads import LARGE_PAYLOAD, interleave

# No other text can hold this character: strings escape it and opaque bodies refuse it.
_MARK: Final = "\0"
# A larger text gets a mark too, or else every op and region around it would copy it.
_LARGE: Final = 10_000
_LONG_CHAIN: Final = 16

_Meaning = Node | tuple[DistinctAttr] | str | memoryview
"""A mark stands for an alias, a `distinct` id, a large text or a large payload."""


class _FreeNames:
    """Hands out each name once: `w`, then `w_1`, `w_2` and so on."""

    def __init__(self) -> None:
        self._next_suffix: dict[str, int] = {}

    def claim(self, wanted: str) -> str:
        name = wanted
        while name in self._next_suffix:
            self._next_suffix[wanted] += 1
            name = f"{wanted}_{self._next_suffix[wanted]}"
        self._next_suffix[name] = 0
        return name


@mypyc_attr(allow_interpreted_subclasses=True)
class AliasSpeller(Speller):
    """Spells each value once, and remembers what it is made of."""

    def __init__(self, op: Operation, *, use_aliases: bool, elide_above: int | None) -> None:
        super().__init__()
        self.elide_above = elide_above
        self.blobs: dict[Resource, str] = {}
        self.uses: list[tuple[Node, bool]] = []
        """The values that may get aliases, in order, and whether the definitions may come last."""
        self._op = op
        self._use_aliases = use_aliases
        self._expansion = Expansion(with_aliases=False)
        self._keys = _FreeNames()
        self._texts: dict[Node, str] = {}
        self._definitions: dict[Node, str] = {}
        self._children: dict[Node, list[Node]] = {}
        self._current_children: list[Node] = []
        self._marked: list[_Meaning] = []
        self._in_chains: set[Node] = set()
        self._reserved: set[str] = set()
        self._kept: dict[str, Node] = {}
        self._kept_ids: dict[object, int] = {}
        """By identity, the number that an opaque body has for a `distinct`."""
        self._taken_ids: set[int] = set()
        self._is_exported: bool | None = None

    def text(self, value: Node) -> str:
        if value not in self._texts:
            if self._use_aliases and isinstance(value, Location) and value.nested:
                self._spell_deepest_first(value)
            elif value.levels_within > _LONG_CHAIN and is_aliased_by_its_dialect(value):
                self._spell_chain(value)
            else:
                self._spell(value)
        self._current_children.append(value)
        return self._texts[value]

    def in_full(self, value: Node) -> str:
        """The value's own text even if it has an alias."""
        return self._definitions.get(value) or self.text(value)

    def _spell(self, value: Node) -> None:
        if not self._use_aliases and is_aliased_by_its_dialect(value):
            self._expansion.check(value)
        siblings = self._current_children
        children = self._current_children = []
        text = value.spell(self)
        self._current_children = siblings
        if children and (self._kept or _MARK in text):  # the others hold nothing that has an alias
            self._children[value] = children
        if self._use_aliases and value.alias_stem:
            self._definitions[value] = text
            text = self._mark(value)
        elif len(text) > _LARGE and _MARK not in text:
            text = self._mark(text)
        self._texts[value] = text

    def _spell_chain(self, root: Node) -> None:
        """Debug info can lead through more aliases than Python's stack has room for."""
        if self._use_aliases:
            for value in bottom_up(root, self._in_chains):
                if value not in self._texts and is_aliased_by_its_dialect(value):
                    self._spell(value)
        elif root.levels_within <= MAX_NESTING:
            self._spell(root)
        elif self._op.parent is None:
            raise Error(f"without aliases, {TOO_DEEP}", hint="print it without a local scope")
        else:
            self._expansion.check(root)
            self._texts[root] = str(root)

    def _spell_deepest_first(self, root: Location) -> None:
        pending = [root]
        while pending:
            height = len(pending)
            for location in reversed(pending[-1].nested):
                if location not in self._texts:
                    pending.append(location)
            if len(pending) == height and (location := pending.pop()) not in self._texts:
                self._spell(location)

    def _mark(self, meaning: _Meaning) -> str:
        self._marked.append(meaning)
        return f"{_MARK}{len(self._marked) - 1}{_MARK}"

    def location_alias(self, location: Location) -> str | None:
        return self.text(location) if self._use_aliases else None

    def distinct_id(self, attribute: DistinctAttr) -> str:
        return self._mark((attribute,))

    def resource_key(self, resource: Resource) -> str:
        if resource not in self.blobs:
            self.blobs[resource] = self._keys.claim(resource.key)
        return bare_or_quoted(self.blobs[resource])

    def payload(self, data: bytes | memoryview) -> str:
        return hex_digits(data) if len(data) < LARGE_PAYLOAD else self._mark(memoryview(data))

    def with_payloads(self, finished: str) -> Iterator[str]:
        """A finished text in pieces. The only marks left in it are those of payloads."""
        pieces = finished.split(_MARK) if self._marked else [finished]
        payloads = [cast(memoryview, self._marked[int(number)]) for number in pieces[1::2]]
        return interleave(pieces[::2], payloads, self._op.source)

    def keep(self, name: str, value: Node) -> str:
        if isinstance(value, DistinctAttr) and name.startswith("distinct["):
            return f"distinct[{self._keep_id(int(name[len('distinct[') : -1]), value)}]"
        # Ops from two files may have one name for two values.
        stem, suffixes = f"{name[0]}kept_{name[1:]}", count(1)
        while self._kept.setdefault(name, value) is not value:
            name = f"{stem}_{next(suffixes)}"
        self.text(value)
        self.uses.append((value, False))
        return name

    def reserve(self, name: str) -> None:
        self._reserved.add(name)

    def _keep_id(self, number: int, value: DistinctAttr) -> str:
        if value.identity not in self._kept_ids:
            if number in self._taken_ids:
                return self.distinct_id(value)
            self._kept_ids[value.identity] = number
            self._taken_ids.add(number)
        return str(self._kept_ids[value.identity])

    def follows_an_exporter(self) -> bool:
        if self._is_exported is None:
            root = [self._op, *self._op.ancestors()][-1]
            self._is_exported = any(map(_is_from_an_exporter, root.walk()))
        return self._is_exported

    def finish(self, body: str) -> tuple[str, str, str]:
        """The alias definitions that go first, the finished body, and those that go last."""
        if not self._marked and not self._kept:
            return "", body, ""
        depths, early = self._survey()
        kept_names: dict[Node, list[str]] = {}
        for name, value in self._kept.items():
            kept_names.setdefault(value, []).append(name)
        aliased = [
            (depth, "!" if isinstance(value, Type) else "#", value.alias_stem or "", place, value)
            for place, (value, depth) in enumerate(depths.items())
            if value in self._definitions or value in kept_names
        ]
        fresh_names: dict[str, Iterator[str]] = {}
        names: dict[Node, str] = {}
        first: list[str] = []
        last: list[str] = []
        for _, sigil, word, _, value in sorted(aliased):
            stem = sigil + word
            if stem not in fresh_names:
                fresh_names[stem] = self._fresh_names(stem)
            own_names = kept_names.get(value) or [next(fresh_names[stem])]
            names[value] = own_names[0]
            for name in own_names:
                (first if value in early else last).append(f"{name} = {self.in_full(value)}\n")
        filler = _Filler(self._marked, names, self._definitions, self._kept_ids)
        return filler.fill("".join(first)), filler.fill(body), filler.fill("".join(last))

    def _fresh_names(self, stem: str) -> Iterator[str]:
        for number in count():
            if (name := f"{stem}{number or ''}") not in self._kept and name not in self._reserved:
                yield name

    def _survey(self) -> tuple[dict[Node, int], set[Node]]:
        """How deep each used value's aliases nest, in order of use; and which must come first."""
        depths: dict[Node, int] = {}
        kept = set(self._kept.values())
        # What an opaque body names was noted while it was spelled, ahead of what holds it.
        for root, _ in self.uses:
            if root not in self._children:
                if root in self._definitions or root in kept:
                    depths[root] = 1
                continue
            stack = [] if root in depths else [(root, iter(self._children.get(root, ())))]
            while stack:
                value, children = stack[-1]
                for child in children:
                    if child not in depths:
                        stack.append((child, iter(self._children.get(child, ()))))
                        break
                else:
                    stack.pop()
                    inner = self._children.get(value)
                    deepest = max(map(depths.__getitem__, inner)) if inner else 0
                    has_alias = value in self._definitions or value in kept
                    depths[value] = deepest + 1 if deepest else int(has_alias)
        early: set[Node] = set()
        pending = [value for value, may_come_last in self.uses if not may_come_last]
        while pending:
            if (value := pending.pop()) not in early:
                early.add(value)
                pending += self._children.get(value, ())
        return depths, early


def _is_from_an_exporter(op: Operation) -> bool:
    dialect = find_dialect(op.dialect) if op.definition else None
    has_mask = any(isinstance(value, BytewiseBooleans) for value in op.attribute_dict.values())
    return has_mask or (dialect is not None and is_framework(dialect))


class _Filler(dict[str, str]):
    """Maps the number in a mark to its text. `distinct` ids count up in the order of the text."""

    def __init__(
        self,
        marked: list[_Meaning],
        names: dict[Node, str],
        definitions: dict[Node, str],
        kept_ids: dict[object, int],
    ) -> None:
        self._marked = marked
        self._names = names
        self._definitions = definitions
        self._ids = dict(kept_ids)
        self._free_ids = filterfalse(set(kept_ids.values()).__contains__, count())

    def fill(self, text: str) -> str:
        pieces = text.split(_MARK)
        pieces[1::2] = map(self.__getitem__, pieces[1::2])
        return "".join(pieces)

    def __missing__(self, number: str) -> str:
        meaning = self._marked[int(number)]
        if isinstance(meaning, str):
            text = meaning
        elif isinstance(meaning, memoryview):
            text = f"{_MARK}{number}{_MARK}"
        elif isinstance(meaning, tuple):
            if (identity := meaning[0].identity) not in self._ids:
                self._ids[identity] = next(self._free_ids)
            text = str(self._ids[identity])
        else:
            # Only a value in an unknown op's properties can be without a name.
            text = self._names.get(meaning) or self._in_place(meaning)
        self[number] = text
        return text

    def _in_place(self, value: Node) -> str:
        return str(value) if isinstance(value, Location) else self.fill(self._definitions[value])
