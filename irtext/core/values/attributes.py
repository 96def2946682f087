"""The builtin attributes, apart from element data, affine maps, layouts and locations."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import ItemsView, Iterable, Iterator, KeysView, Mapping, Sequence, ValuesView
from operator import itemgetter
from typing import Any, overload

from attrs import field, frozen

from irtext.core.values.nodes import Attribute, Type
from irtext.core.values.spelling import Speller, bare_or_quoted, decimal, quoted
from irtext.core.values.types import FloatType, IndexType, IntegerType, Signedness, f64, i1, i64
from irtext.diagnostics import Error


def wrap_integer(value: int, type_: IntegerType | IndexType) -> int:
    """The number that the low bits of `value` stand for in that type. `i1` gives 0 or 1."""
    width = type_.width
    unsigned = type_ is i1 or getattr(type_, "signedness", None) is Signedness.UNSIGNED
    if value.bit_length() < width and (value >= 0 or not unsigned):
        return value
    value &= (1 << width) - 1
    return value - (1 << width) if not unsigned and width and value >> (width - 1) else value


@frozen(eq=False, repr=False)
class IntegerAttr(Attribute):
    """`7 : i32`, or `true`. A signless value is kept as it prints: 255 in `i8` is -1."""

    value: int
    type: IntegerType | IndexType = i64

    def __attrs_post_init__(self) -> None:
        if self.value.bit_length() > self.type.width:
            raise Error("integer constant out of range for attribute")
        object.__setattr__(self, "value", wrap_integer(int(self.value), self.type))

    @property
    def literal(self) -> str:
        """The text without the type."""
        if self.type is i1:
            return "true" if self.value else "false"
        return decimal(self.value)

    def spell(self, speller: Speller) -> str:
        return self.literal if self.type is i1 else f"{self.literal} : {speller.text(self.type)}"


def check_in_range(numbers: Iterable[float], type: FloatType) -> None:
    largest = type.format.largest
    for number in numbers:
        if abs(number) > largest and type.format.overflows(number):
            hint = f"its largest value is {largest:g}; if you mean infinity, give math.inf"
            raise Error(f"{number} is out of range for '{type}'", hint=hint)


@frozen(eq=False, repr=False)
class FloatAttr(Attribute):
    """`1.5 : f32`, held as its bit pattern. `FloatAttr.of(1.5, f32)` makes one from a number."""

    bits: int
    type: FloatType = f64

    @classmethod
    def of(cls, value: float, type: FloatType = f64) -> FloatAttr:
        """The nearest value of that type. It is an error if a finite number is beyond its range."""
        check_in_range([value], type)
        return cls.rounded(value, type)

    @classmethod
    def rounded(cls, value: float, type: FloatType) -> FloatAttr:
        """As mlir-opt reads a literal, which may overflow."""
        return cls(type.format.from_float(value), type)

    @property
    def value(self) -> float:
        """The nearest Python float."""
        return self.type.format.to_float(self.bits)

    @property
    def literal(self) -> str:
        """The text without the type."""
        return self.type.format.spell(self.bits)

    def __attrs_post_init__(self) -> None:
        if not isinstance(self.bits, int):
            raise TypeError("FloatAttr takes a bit pattern; use FloatAttr.of for a number")

    def validate(self) -> None:
        if not 0 <= self.bits < 1 << self.type.width:
            raise Error("hexadecimal float constant out of range for type")

    def spell(self, speller: Speller) -> str:
        return f"{self.literal} : {speller.text(self.type)}"


def spell_briefly(attribute: Attribute, speller: Speller) -> str:
    """The text in places such as arrays, where the types `i64` and `f64` go without saying."""
    if isinstance(attribute, IntegerAttr) and attribute.type is i64:
        return attribute.literal
    if isinstance(attribute, FloatAttr) and attribute.type is f64:
        literal = attribute.literal
        if not literal.startswith("0x"):
            return literal
    return speller.text(attribute)


@frozen(eq=False, repr=False)
class OwnFloatAttr(Attribute):
    """`1.5 : !posit.p16`. Only C++ knows the bits of a dialect's own float, so the text is kept."""

    literal: str
    type: Type

    def spell(self, speller: Speller) -> str:
        return f"{self.literal} : {speller.text(self.type)}"


@frozen(eq=False, repr=False)
class StringAttr(Attribute):
    """`"text"`. Bytes that are not UTF-8 are held as Python's surrogate escapes."""

    value: str
    type: Type | None = None

    def spell(self, speller: Speller) -> str:
        return quoted(self.value) + ("" if self.type is None else f" : {speller.text(self.type)}")


@frozen(eq=False, repr=False)
class UnitAttr(Attribute):
    """`unit`: an attribute that means something by being present."""

    def spell(self, speller: Speller) -> str:
        return "unit"


@frozen(eq=False, repr=False)
class TypeAttr(Attribute):
    """A type where an attribute is expected."""

    value: Type

    def spell(self, speller: Speller) -> str:
        return speller.text(self.value)


def _as_attributes(items: Iterable[Attribute]) -> tuple[Attribute, ...]:
    return tuple(items)


@frozen(eq=False, repr=False)
class ArrayAttr(Attribute):
    """`[1, "two", unit]`. It is a sequence, but true even when empty, as every attribute is."""

    items: tuple[Attribute, ...] = field(converter=_as_attributes)

    def __iter__(self) -> Iterator[Attribute]:
        return iter(self.items)

    def __len__(self) -> int:
        return len(self.items)

    def __bool__(self) -> bool:
        return True

    @overload
    def __getitem__(self, position: int) -> Attribute: ...
    @overload
    def __getitem__(self, position: slice) -> ArrayAttr: ...
    def __getitem__(self, position: int | slice) -> Attribute:
        found = self.items[position]
        return ArrayAttr(found) if isinstance(found, tuple) else found

    def __contains__(self, item: object) -> bool:
        return item in self.items

    def index(self, item: object, *bounds: int) -> int:
        """The first position of that item."""
        return self.items.index(item, *bounds)

    def count(self, item: object) -> int:
        """How often it has that item."""
        return self.items.count(item)

    def spell(self, speller: Speller) -> str:
        return f"[{', '.join([spell_briefly(item, speller) for item in self.items])}]"


Entries = tuple[tuple[str, Attribute], ...]


def _by_name(entries: Mapping[str, Attribute] | Iterable[tuple[str, Attribute]]) -> Entries:
    return tuple(sorted(dict(entries).items(), key=itemgetter(0)))


@frozen(eq=False, repr=False)
class DictionaryAttr(Attribute):
    """`{name = 1, flag}`. It is a mapping, sorted by name, but true even when empty."""

    entries: Entries = field(converter=_by_name, default=())

    def __iter__(self) -> Iterator[str]:
        return map(itemgetter(0), self.entries)

    def __reversed__(self) -> Iterator[str]:
        return map(itemgetter(0), reversed(self.entries))

    def __len__(self) -> int:
        return len(self.entries)

    def __bool__(self) -> bool:
        return True

    def __getitem__(self, name: str) -> Attribute:
        found: Attribute | None = self.get(name)
        if found is None:
            raise KeyError(name)
        return found

    def __contains__(self, name: object) -> bool:
        return self.get(name) is not None

    def get(self, name: object, default: Any = None) -> Any:
        """The attribute of that name, or else `default`."""
        if not isinstance(name, str):
            return default
        at = bisect_left(self.entries, name, key=itemgetter(0))
        return next((value for key, value in self.entries[at : at + 1] if key == name), default)

    def keys(self) -> KeysView[str]:
        """The names."""
        return dict(self.entries).keys()

    def values(self) -> ValuesView[Attribute]:
        """The attributes."""
        return dict(self.entries).values()

    def items(self) -> ItemsView[str, Attribute]:
        """Each name with its attribute."""
        return dict(self.entries).items()

    def validate(self) -> None:
        if self.entries and not self.entries[0][0]:
            raise Error("expected valid attribute name")
        for name, value in self.entries:
            if not isinstance(name, str) or not isinstance(value, Attribute):
                raise TypeError(f"DictionaryAttr maps str to Attribute, not {name!r} to {value!r}")

    def spell(self, speller: Speller) -> str:
        return spell_entries(self.entries, speller)


# As bases, they would bring a metaclass of their own and compare by content.
Sequence.register(ArrayAttr)
Mapping.register(DictionaryAttr)


def items_of(attribute: object) -> tuple[Any, ...]:
    """Those of an array or a dense array, and none for any other attribute."""
    items = getattr(attribute, "items", ())
    return items if isinstance(items, tuple) else ()


def spell_entries(entries: Iterable[tuple[str, Attribute]], speller: Speller) -> str:
    texts = [
        bare_or_quoted(name) if value is UNIT else f"{bare_or_quoted(name)} = {speller.text(value)}"
        for name, value in entries
    ]
    return f"{{{', '.join(texts)}}}"


def _as_names(names: Iterable[str]) -> tuple[str, ...]:
    return tuple(names)


@frozen(eq=False, repr=False)
class SymbolRefAttr(Attribute):
    """`@root`, or `@root::@nested`."""

    root: str
    nested: tuple[str, ...] = field(converter=_as_names, default=())

    def spell(self, speller: Speller) -> str:
        return "::".join([f"@{bare_or_quoted(name)}" for name in (self.root, *self.nested)])


class _Identity:
    """Equal to itself alone."""


@frozen(eq=False, repr=False)
class DistinctAttr(Attribute):
    """`distinct[0]<value>`: unlike every other one, whatever it holds."""

    value: Attribute = field(factory=UnitAttr)
    _identity: _Identity = field(factory=_Identity)

    @property
    def identity(self) -> _Identity:
        return self._identity

    def compared_parts(self) -> tuple[object, ...]:
        return DistinctAttr, self.value

    @property
    def alias_stem(self) -> str | None:
        return None if self.value is UNIT else "distinct"

    def spell(self, speller: Speller) -> str:
        number = speller.distinct_id(self)
        return f"distinct[{number}]<{'' if self.value is UNIT else speller.text(self.value)}>"


UNIT = UnitAttr()
TRUE, FALSE = IntegerAttr(1, i1), IntegerAttr(0, i1)
