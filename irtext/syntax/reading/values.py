"""Reads any type or attribute: picks its grammar, and parses each distinct spelling once."""

from __future__ import annotations

import builtins
import re
from typing import Any, Final, TypeVar

from irtext.compiling import mypyc_attr
from irtext.core.values.attributes import DictionaryAttr, DistinctAttr, TypeAttr
from irtext.core.values.floats import FLOAT_FORMATS
from irtext.core.values.locations import Location
from irtext.core.values.nodes import Attribute, Node, Type
from irtext.core.values.resources import Resource
from irtext.core.values.types import FloatType
from irtext.diagnostics import Error, Source
from irtext.syntax.cursor import BARE_ID, SPACE, SUFFIX_ID, Cursor, lazy_token, token
from irtext.syntax.expansion import Expansion
from irtext.syntax.memo import Lasting, Memo
from irtext.syntax.reading import attributes, types
from irtext.syntax.reading.affine import read_affine_attribute
from irtext.syntax.reading.chunk_dialects import ChunkDialects
from irtext.syntax.reading.dialect_values import read_dialect_value
from irtext.syntax.reading.known_types import compose_type
from irtext.syntax.reading.locations import LocationBuilder

T = TypeVar("T", bound=Type)
A = TypeVar("A", bound=Attribute)

_ELEMENTS_KEYWORDS = frozenset(["dense", "sparse", "dense_resource", "array"])
_LITERAL_STARTS = frozenset('"-0123456789')


def _bracketed(opener: str, closer: str, depth: int) -> str:
    """A pattern for a short, one-line text in these brackets."""
    inner = "" if depth == 1 else "|" + _bracketed(opener, closer, depth - 1)
    run = rf'[^{opener}{closer}"/\n-]{{1,200}}+'
    return rf'{opener}(?>(?:{run}|->?|"[^"\\\n]{{0,200}}+"{inner}){{0,200}}){closer}'


# These guess where a spelling ends. A guess is remembered only after the grammar has stopped at
# that very place, and each one excludes what could make the same text continue elsewhere.
_ANGLED = "<[0-9a-z?]{1,200}+>|" + _bracketed("<", ">", 3)  # the first is only quicker
_NAMED = rf"[A-Za-z_!#][\w$.\-]*+(?:{_ANGLED}|(?!<))"
_PARENTHESISED = _bracketed(r"\(", r"\)", 2)
TYPE_GUESS: Final = token(rf"(?:{_PARENTHESISED} -> |(?!\())(?:{_NAMED}|{_PARENTHESISED})")
ATTRIBUTE_GUESS: Final = token(
    "|".join(
        [
            _bracketed(r"\{", r"\}", 2),
            _bracketed(r"\[", r"\]", 3),
            rf"(?>{_NAMED}|-?[0-9][\w.+\-]*+)(?: : {_NAMED}|(?!{SPACE}[:(]))",
        ]
    )
)
_ALIAS_NAME = lazy_token(f"[#!]{SUFFIX_ID}")
_WORD = token(BARE_ID)
_TYPE_WORDS = "|".join([*types.COMPOSITE_KEYWORDS, *FLOAT_FORMATS, "index", "none", "[su]?i[0-9]+"])
_TYPE_START = lazy_token(rf"[(!]|(?:{_TYPE_WORDS})(?![A-Za-z0-9_$.])")
_find_nested_alias = re.compile("[#!]").search

_LASTING_TYPES: Final[Lasting[Type]] = Lasting()
_LASTING_ATTRIBUTES: Final[Lasting[Attribute]] = Lasting()


@mypyc_attr(allow_interpreted_subclasses=True)
class ValueReader(Cursor):
    """A cursor that also reads types and attributes, and knows a chunk's aliases."""

    def __init__(self, source: Source, *, allow_unregistered: bool = False) -> None:
        super().__init__(source)
        self.allow_unregistered = allow_unregistered
        self.records_parts = False
        """Whether the values within a value must be read one by one, even if they are known."""
        self.later_syntax = False
        """Whether what a known dialect refuses is kept, as the syntax of a later release."""
        self.dialects = ChunkDialects(self.text, allow_unregistered=allow_unregistered)
        self.aliases: dict[str, Node] = {}
        """By name, with its `#` or `!`."""
        self.distinct: dict[int, DistinctAttr] = {}
        self.mentioned_distinct: dict[int, DistinctAttr] = {}
        """For an id that an opaque body names first, a placeholder that holds its identity."""
        self.resources: dict[str, Resource] = {**source.resources}
        self.undefined_mentions: set[str] = set()
        """Names in opaque bodies that were no alias when the body was read."""
        self._types = Memo(_LASTING_TYPES)
        self._attributes = Memo(_LASTING_ATTRIBUTES)
        self.memos: list[Memo[Any]] = [self._types, self._attributes]
        self.expansion = Expansion()
        self._type_builder = types.TypeBuilder(self)
        self._attribute_builder = attributes.AttributeBuilder(self)
        self._location_builder = LocationBuilder(self)

    def type(self) -> Type:
        """Read any type."""
        guess = TYPE_GUESS(self.text, self.pos)
        if guess and (known := _LASTING_TYPES.get(guess[1]) or self._types.local.get(guess[1])):
            self.pos = guess.end()
            return known
        if guess and (known := compose_type(guess[1], self._types, self.aliases)):
            self._types.add(guess[1], known)
            self.pos = guess.end()
            return known
        self.descend()
        found = self._new_type()
        self.depth -= 1
        if found is None:
            raise self.missing("expected non-function type")
        if guess and self.pos == guess.end():
            self._types.add(guess[1], found)
        return found

    def may_be_later_at(self, start: int) -> bool:
        """Whether to keep the dialect's type or attribute there, although it cannot be read."""
        return False

    def note_later_syntax(self, refusal: Error, offset: int) -> None:
        """What stands at `offset` is kept in spite of this error. Only a recorder cares."""

    def note_overflow(self, offset: int, literal: str, type: FloatType) -> None:
        """The reader of another chunk must meet the literal itself, to be able to tell of it."""
        for memo in self.memos:
            memo.shares = False

    def plain_reader(self, text: str) -> ValueReader:
        """A reader of another text, with nothing of this chunk's."""
        return ValueReader(Source(text))

    def at_type(self) -> bool:
        return _TYPE_START(self.text, self.pos) is not None

    def optional_type(self) -> Type | None:
        """Read a type if one is next."""
        return self.type() if _TYPE_START(self.text, self.pos) else None

    def _new_type(self) -> Type | None:
        found: Any
        word = _WORD(self.text, self.pos)
        if word and word[1] not in types.COMPOSITE_KEYWORDS:
            try:
                found = types.keyword_type(word[1])
            except Error as error:
                raise error.placed(self.source, self.pos) from None
            if found:
                self.pos = word.end()
        elif word or self.at("("):
            found = types.TYPES.parse(self, "type", self._type_builder)
        else:
            found = read_dialect_value(self) if self.at("!") else None
        return found  # type: ignore[no-any-return]

    def attribute(self, type: Type | None = None) -> Attribute:
        """Read any attribute. If its `type` is given, no `: type` follows it."""
        found = self.optional_attribute(type)
        if found is None:
            raise self.missing("expected attribute value")
        return found

    def optional_attribute(self, type: Type | None = None) -> Attribute | None:
        guess = None if type else ATTRIBUTE_GUESS(self.text, self.pos)
        if guess and (
            known := _LASTING_ATTRIBUTES.get(guess[1]) or self._attributes.local.get(guess[1])
        ):
            self.pos = guess.end()
            return known
        self.descend()
        found: Attribute | None = self._new_attribute(type)
        self.depth -= 1
        if guess and found and self.pos == guess.end():
            self._attributes.add(guess[1], found)
        return found

    def _new_attribute(self, given_type: Type | None) -> Any:
        start = self.pos
        first = self.text[start : start + 1]
        if first == "#":
            return read_dialect_value(self, given_type)
        if first in _LITERAL_STARTS:
            literal = self._attribute_builder.read_literal()
            type_ = given_type or (self.type() if self.accept(":") else None)
            try:
                return literal(type_)
            except Error as error:
                raise error.placed(self.source, start) from None
        word = self.peek_keyword()
        if word in attributes.KEYWORDS or first in ("[", "{", "@"):
            return attributes.ATTRIBUTES.parse(self, "attribute", self._attribute_builder)
        if word in _ELEMENTS_KEYWORDS:
            from irtext.syntax.reading.elements import read_elements  # it would slow every start

            return read_elements(self, given_type)
        if word in ("affine_map", "affine_set"):
            return read_affine_attribute(self)
        if word == "loc":
            return self.location()
        type_ = self.optional_type()
        return TypeAttr(type_) if type_ else None

    def location(self) -> Location:
        """Read `loc(...)`."""
        return self._location_builder.read()

    def dictionary(self) -> dict[str, Attribute]:
        """Read `{name = value, ...}` if it is next; otherwise the result is empty."""
        if not self.text.startswith("{", self.pos) or self.text.startswith("{-#", self.pos):
            return {}
        found = self.attribute()
        assert isinstance(found, DictionaryAttr)
        return dict(found.entries)

    def types(self) -> list[Type]:
        """One or more types with commas between them."""
        return self.separated(self.type)

    def result_types(self) -> list[Type]:
        """What follows `->`: one type, or any number in parentheses."""
        return self.delimited("()", self.type) if self.at("(") else [self.type()]

    def type_of_kind(self, *kinds: builtins.type[T]) -> T:
        """Read a type that must be of one of these classes."""
        start = self.pos
        found = self.type()
        if not isinstance(found, kinds):
            expected = " or ".join(kind.__name__ for kind in kinds)
            raise self.error(f"invalid kind of type specified: expected {expected}", start)
        return found

    def attribute_of_kind(self, kind: builtins.type[A], type: Type | None = None) -> A:
        """Read an attribute that must be a `kind`."""
        start = self.pos
        found = self.attribute(type)
        if not isinstance(found, kind):
            raise self.error(
                f"invalid kind of attribute specified: expected {kind.__name__}", start
            )
        return found

    def resource(self, key: str) -> Resource:
        return self.resources.setdefault(key, Resource(key))

    def alias_definition(self) -> str:
        """Read `#name = attribute` or `!name = type`, and return the name."""
        start = self.pos
        kind = "type" if self.at("!") else "attribute"
        found = self.match(_ALIAS_NAME)
        if not found:
            raise self.error(f"invalid {kind} identifier")
        name = found[1]
        if name in self.aliases:
            raise self.error(f"redefinition of {kind} alias id '{name[1:]}'", start)
        if "." in name:
            message = f"{kind} names with a '.' are reserved for dialect-defined names"
            raise self.error(message, start)
        self.expect("=", f"in {kind} alias definition")
        value_start = self.pos
        # A file may define a location for each op, and no two are alike: skip the memo.
        read = self.type if kind == "type" else self.location if self.at("loc(") else self.attribute
        value = self.aliases[name] = read()
        if name in self.undefined_mentions:  # the same body means something else from here on
            for memo in self.memos:
                memo.local.clear()
        if _find_nested_alias(self.text, value_start + 1, self.pos):
            try:
                self.expansion.check(value)
            except Error as error:
                raise error.placed(self.source, start) from None
        return name
