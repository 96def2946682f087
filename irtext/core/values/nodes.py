"""The base of every immutable value: types, attributes and affine expressions."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from typing import TYPE_CHECKING, Any, ClassVar, Final, Self
from weakref import ref

from attrs import fields

from irtext.core.interfaces import Interfaces
from irtext.core.values.interning import Table
from irtext.core.values.spelling import Speller

if TYPE_CHECKING:
    from irtext.core.values.types import RankedType

MAX_NESTING: Final = 256
"""Of regions, types and attributes together."""
TOO_DEEP = f"nesting is deeper than the limit of {MAX_NESTING} levels"

_LEVELS_AT_ONCE = 16
_MARK = "\0=\0"


class _Entry(ref["Node"]):
    """A weak reference that knows its place in the table."""

    __slots__ = ("key",)
    key: object


class _Tables(dict[type, Table]):
    def __missing__(self, cls: type) -> Table:
        return self.setdefault(cls, Table(cls, {"Type": Type, "Attribute": Attribute}, _Entry))


_TABLES = _Tables()
_construct = type.__call__


class Interning(type):
    """Makes equal values one object, so `==` and `hash` take no time and never recurse."""

    def __call__(cls, *args: Any, **kwargs: Any) -> Any:
        return _TABLES[cls].intern(_construct(cls, *args, **kwargs))


class Node(metaclass=Interning):
    """An immutable value. Subclasses are `@frozen(eq=False, repr=False)` with hashable fields."""

    __slots__ = ("__weakref__", "levels_within")
    interfaces: ClassVar[Interfaces] = {}
    is_of_a_dialect: ClassVar[bool] = False
    if TYPE_CHECKING:

        @property
        def levels_within(self) -> int:
            """How deep the values within this one nest: 0 for `i8`, and 1 for `tuple<i8>`.

            It follows from the fields, unless the class has a method `count_levels`.
            """

    @property
    def undeclared_dialect(self) -> str | None:
        """The name of its dialect, if it is opaque."""
        return None

    def validate(self) -> None:
        """Raise `irtext.Error` if the fields break a rule. Runs once for each distinct value."""

    def spell(self, speller: Speller) -> str:
        """The value's MLIR text. Spell nested values with `speller.text`."""
        raise NotImplementedError

    def compared_parts(self) -> tuple[Any, ...]:
        """Its kind and what else counts for `equivalent`: values and plain data, in tuples."""
        return type(self), *_field_values(self)

    @property
    def alias_stem(self) -> str | None:
        """What the printer calls aliases of this value, such as "map"; None prints it in place."""
        return None

    def __str__(self) -> str:
        if self.levels_within < _LEVELS_AT_ONCE:
            return Speller().text(self)
        # Spelling every so many levels ahead keeps the recursion shallow.
        speller = _RememberingSpeller()
        for part in bottom_up(self):
            if part.levels_within > MAX_NESTING and part.alias_stem:
                speller.set_aside(part)
            elif part.levels_within % _LEVELS_AT_ONCE == _LEVELS_AT_ONCE - 1:
                speller.known[part] = speller.text(part)
        return speller.filled(speller.text(self))

    def __repr__(self) -> str:
        from irtext.core.values.brief import brief

        return f"<{type(self).__name__} {brief(self)}>"

    def __copy__(self) -> Self:
        return self

    def __deepcopy__(self, memo: object) -> Self:
        return self

    def __reduce__(self) -> tuple[Any, ...]:
        return _rebuild, (take_apart([self])[1],)


class _RememberingSpeller(Speller):
    def __init__(self) -> None:
        super().__init__()
        self.known: dict[Node, str] = {}
        self._aside: list[str] = []

    def text(self, value: Node) -> str:
        return self.known.get(value) or value.spell(self)

    def set_aside(self, value: Node) -> None:
        """A mark stands for its text, which each link of a long chain would otherwise copy."""
        self._aside.append(self.text(value))
        self.known[value] = f"{_MARK}{len(self._aside) - 1}{_MARK}"

    def filled(self, text: str) -> str:
        pieces, pending = [], [text]
        while pending:
            before, *marked = pending.pop().split(_MARK, 2)
            pieces.append(before)
            if marked:
                pending += marked[1], self._aside[int(marked[0])]
        return "".join(pieces)


class Type(Node):
    """An MLIR type."""

    __slots__ = ()


class Attribute(Node):
    """An MLIR attribute."""

    __slots__ = ()

    def spell_parameters(self, speller: Speller) -> str:
        """The text after `#dialect.name`, which is all that a custom form prints."""
        raise NotImplementedError

    def check_as_encoding(self, tensor: RankedType) -> None:
        """Raise `irtext.Error` if this attribute cannot be the encoding of that tensor type."""

    def check_as_encoding_of(self, constant: Node) -> None:
        """Raise `irtext.Error` if this encoding cannot store the data of that constant."""


def parts(node: Node) -> Iterator[Node]:
    """The values held directly in a node's fields."""
    pending = [_field_values(node)]
    for group in pending:
        for item in group:
            if isinstance(item, Node):
                yield item
            elif isinstance(item, tuple):
                pending.append(item)


def bottom_up(root: Node, seen: set[Node] | None = None) -> Iterator[Node]:
    """Each distinct value within `root` that is not yet `seen`, after its parts."""
    seen = set() if seen is None else seen
    stack = [] if root in seen else [(root, parts(root))]
    seen.add(root)
    while stack:
        part = next((each for each in stack[-1][1] if each not in seen), None)
        if part is None:
            yield stack.pop()[0]
        else:
            seen.add(part)
            stack.append((part, parts(part)))


class Earlier(int):
    """In a pickle, the index of a value that has been rebuilt already."""


def _field_values(node: Node) -> tuple[Any, ...]:
    return tuple([getattr(node, name) for name in _TABLES[node.__class__].field_names])


def swap(value: Any, kind: type, replacement: Callable[[Any], Any]) -> Any:
    if type(value) is tuple:
        return tuple(swap(item, kind, replacement) for item in value)
    return replacement(value) if isinstance(value, kind) else value


Steps = list[tuple[type[Node], tuple[Any, ...]]]


def take_apart(roots: Iterable[Node]) -> tuple[dict[Node, Earlier], Steps]:
    """Each value's index in a flat list, which keeps pickle from recursing down a long chain."""
    seen: set[Node] = set()
    nodes = [node for root in roots for node in bottom_up(root, seen)]
    order = {node: Earlier(index) for index, node in enumerate(nodes)}
    return order, [(type(node), swap(_field_values(node), Node, order.get)) for node in nodes]


def put_together(steps: Steps) -> list[Any]:
    built: list[Node] = []
    for cls, values in steps:
        names = (each.alias for each in fields(cls) if each.init)  # type: ignore[arg-type]
        restored = swap(values, Earlier, built.__getitem__)
        built.append(cls(**dict(zip(names, restored, strict=True))))
    return built


def _rebuild(steps: Steps) -> Any:
    return put_together(steps)[-1]
