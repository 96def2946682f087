"""How LLVM's types hold one another, and how a named struct can hold itself."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from weakref import WeakKeyDictionary

from attrs import frozen

from irtext.core.declarations.dialect_values import DialectType
from irtext.core.values.nodes import Type
from irtext.core.values.spelling import Speller, quoted
from irtext.diagnostics import Error
from irtext.syntax.reading.values import ValueReader


class LLVMType(DialectType):
    """A type of this dialect."""

    __slots__ = ()

    @property
    def parts(self) -> tuple[Type, ...]:
        """The types that it is made of."""
        return ()

    def with_parts(self, parts: tuple[Type, ...]) -> Type:
        return self

    @property
    def struct_name(self) -> str | None:
        return None


@frozen(eq=False, repr=False)
class EnclosingStruct(LLVMType):
    """`struct<"name">`: within a named struct, that struct. So no value holds a cycle."""

    dialect = "llvm"
    mnemonic = "struct"
    name: str

    @property
    def struct_name(self) -> str:
        return self.name

    def spell_parameters(self, speller: Speller) -> str:
        return f"<{quoted(self.name)}>"


_mentions: WeakKeyDictionary[Type, frozenset[str]] = WeakKeyDictionary()


def _names_in(type_: Type) -> frozenset[str]:
    if type_ not in _mentions:
        own, parts = (type_.struct_name, type_.parts) if isinstance(type_, LLVMType) else (None, ())
        _mentions[type_] = frozenset(() if own is None else [own]).union(*map(_names_in, parts))
    return _mentions[type_]


def unroll(type_: Type, outer: dict[str, LLVMType], enclosing: tuple[str, ...]) -> Type:
    """How a type that stood in the `outer` structs is written within the `enclosing` ones."""
    if not isinstance(type_, LLVMType) or _names_in(type_).isdisjoint([*outer, *enclosing]):
        return type_
    if (name := type_.struct_name) is not None:
        if name in enclosing:
            return EnclosingStruct(name)
        enclosing, type_ = (*enclosing, name), outer.get(name, type_)
    return type_.with_parts(tuple(unroll(each, outer, enclosing) for each in type_.parts))


def _outline(struct: LLVMType) -> Type:
    """The struct with only the names of those within it, which is the same wherever it stands."""
    return struct.with_parts(tuple(unroll(each, {}, (*_names_in(each),)) for each in struct.parts))


class StructNames:
    """Within one chunk, a name stands for one struct."""

    def __init__(self) -> None:
        self._defined: dict[str, LLVMType] = {}
        self._open: list[str] = []
        self._is_recursive = False

    def read_reference(self, reader: ValueReader, name: str) -> EnclosingStruct:
        if name not in self._open:
            raise reader.error("struct without a body only allowed in a recursive struct")
        reader.expect(">")
        self._is_recursive = True
        return EnclosingStruct(name)

    @contextmanager
    def enclosed_by(self, reader: ValueReader, name: str) -> Iterator[None]:
        if name in self._open:
            raise reader.error("identifier already used for an enclosing struct")
        self._open.append(name)
        try:
            yield
        finally:
            self._open.pop()
            if self._is_recursive:  # the spellings within it mean nothing outside
                self._is_recursive = bool(self._open)
                for memo in reader.memos:
                    memo.local.clear()

    def define(self, name: str, struct: LLVMType, *, is_opaque: bool) -> Type:
        known = self._defined.setdefault(name, struct)
        if known is struct:
            return struct
        if is_opaque:
            raise Error("redeclaring defined struct as opaque")
        if _outline(known) is not _outline(struct):
            hint = f"it was {known}"
            raise Error("identified type already used with a different body", hint=hint)
        return unroll(struct, {name: struct}, ())  # an alias within it may spell it out again


_chunks: WeakKeyDictionary[ValueReader, StructNames] = WeakKeyDictionary()


def names_known_to(reader: ValueReader) -> StructNames:
    return _chunks.setdefault(reader, StructNames())
