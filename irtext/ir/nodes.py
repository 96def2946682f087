"""The base of every immutable value: types, attributes and affine expressions."""

from __future__ import annotations

from _thread import RLock
from collections.abc import Callable, Iterator
from functools import cache
from operator import attrgetter
from typing import TYPE_CHECKING, Any, Self
from weakref import ref

from attrs import fields

from irtext.ir.spelling import Speller

if TYPE_CHECKING:
    from irtext.ir.types import RankedType


class _Entry(ref["Node"]):
    """A weak reference that knows its place in the table."""

    __slots__ = ("key",)
    key: object


_LIVE: dict[object, _Entry] = {}
_LIVE_LOCK = RLock()


class _Interning(type):
    """Makes equal values one object, so `==` and `hash` take no time and never recurse."""

    def __call__(cls, *args: Any, **kwargs: Any) -> Any:
        candidate = type.__call__(cls, *args, **kwargs)
        key = _key_getter(cls)(candidate)
        known = _LIVE.get(key)
        if known is not None and (existing := known()) is not None:
            return existing
        candidate.validate()
        new = _Entry(candidate, _forget)
        new.key = key
        with _LIVE_LOCK:
            existing = _LIVE.setdefault(key, new)()
            if existing is None:
                _LIVE[key], existing = new, candidate
        return existing


def _forget(dead: _Entry, live: dict[object, _Entry] = _LIVE, lock: RLock = _LIVE_LOCK) -> None:
    """The defaults outlive the module's globals when Python shuts down."""
    with lock:
        if live.get(dead.key) is dead:
            del live[dead.key]


@cache
def _key_getter(cls: type) -> Callable[[Node], tuple[Any, ...]]:
    """Gives a value's class and fields. The class comes twice, as one item would be no tuple."""
    return attrgetter("__class__", "__class__", *(each.name for each in fields(cls) if each.init))


class Node(metaclass=_Interning):
    """An immutable value. Subclasses are `@frozen(eq=False, repr=False)` with hashable fields."""

    __slots__ = ("__weakref__",)

    def validate(self) -> None:
        """Raise `irtext.Error` if the fields break a rule. Runs once for each distinct value."""

    def spell(self, speller: Speller) -> str:
        """The value's MLIR text. Spell nested values with `speller.text`."""
        raise NotImplementedError

    @property
    def alias_stem(self) -> str | None:
        """What the printer calls aliases of this value, such as "map"; None prints it in place."""
        return None

    def __str__(self) -> str:
        return Speller().text(self)

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {self}>"

    def __copy__(self) -> Self:
        return self

    def __deepcopy__(self, memo: object) -> Self:
        return self

    def __reduce__(self) -> tuple[Any, ...]:
        # Listing the parts bottom-up keeps pickle from recursing down a long chain.
        order = {node: Earlier(index) for index, node in enumerate(bottom_up(self))}
        steps = [(type(node), swap(_field_values(node), Node, order.get)) for node in order]
        return _rebuild, (steps,)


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


def parts(node: Node) -> Iterator[Node]:
    """The values held directly in a node's fields."""
    pending = [_field_values(node)]
    for group in pending:
        for item in group:
            if isinstance(item, Node):
                yield item
            elif isinstance(item, tuple):
                pending.append(item)


def bottom_up(root: Node) -> Iterator[Node]:
    """Each distinct value within `root`, after its parts, without recursion."""
    seen = {root}
    stack = [(root, parts(root))]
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
    return _key_getter(node.__class__)(node)[2:]


def swap(value: Any, kind: type, replacement: Callable[[Any], Any]) -> Any:
    if type(value) is tuple:
        return tuple(swap(item, kind, replacement) for item in value)
    return replacement(value) if isinstance(value, kind) else value


def _rebuild(steps: list[tuple[type[Node], tuple[Any, ...]]]) -> Node:
    built: list[Node] = []
    for cls, values in steps:
        names = (each.alias for each in fields(cls) if each.init)  # type: ignore[arg-type]
        restored = swap(values, Earlier, built.__getitem__)
        built.append(cls(**dict(zip(names, restored, strict=True))))
    return built[-1]
