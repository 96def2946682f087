"""Which value and block each name stands for while a text is read."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

from irtext.compiling import mypyc_attr
from irtext.core.tree.operations import Block, Value
from irtext.core.values.custom_syntax import UNKNOWN_TYPE
from irtext.core.values.nodes import Type
from irtext.diagnostics import Diagnostic, Error
from irtext.syntax.cursor import Cursor, Token

if TYPE_CHECKING:
    from irtext.core.tree.operations import Operation

Use = Token
"""A mention of a value, such as `%sum#1`, that is yet to be given its type."""

_NOWHERE = Block()


def agree_on_type(value: Value, type_: Type) -> bool:
    """For two types that differ. An unknown type takes the first one that a known op spells."""
    if value.type is UNKNOWN_TYPE:
        value.type = type_
    return value.type is type_ or type_ is UNKNOWN_TYPE


@mypyc_attr(allow_interpreted_subclasses=True)
class Scopes:
    """The first of a name's values is filed under `%name`, the others under `%name#1` and so on."""

    def __init__(self, cursor: Cursor) -> None:
        self._cursor = cursor
        self.values: dict[str, Value] = {}
        self.awaited: dict[str, tuple[Value, int]] = {}
        """Values used ahead of their definition, with the offset of the first use."""
        self.defined_here: list[str] = []
        self._blocks: dict[str, Block] = {}
        self._awaited_blocks: dict[str, int] = {}
        self._outer: list[tuple[list[str], dict[str, Block], dict[str, int]]] = []

    def enter_region(self) -> None:
        self._outer.append((self.defined_here, self._blocks, self._awaited_blocks))
        self.defined_here, self._blocks, self._awaited_blocks = [], {}, {}

    def leave_region(self) -> None:
        if self._awaited_blocks:
            raise self.undefined_blocks()
        for name in self.defined_here:
            del self.values[name]
        self.defined_here, self._blocks, self._awaited_blocks = self._outer.pop()

    def finish(self) -> None:
        if self.awaited:
            raise self.undeclared(offset for _, offset in self.awaited.values())

    def undefined_blocks(self) -> Error:
        return self._refusal("reference to an undefined block", self._awaited_blocks.values())

    def undeclared(self, offsets: Iterable[int]) -> Error:
        return self._refusal("use of undeclared SSA value name", offsets)

    def _refusal(self, message: str, offsets: Iterable[int]) -> Error:
        return Error(Diagnostic(message, self._cursor.source, at) for at in sorted(offsets))

    def resolve(self, use: Use, type_: Type) -> Value:
        """The value that `use` names, which must have this type."""
        value = self.values.get(use[1]) or self._resolve_slowly(use, type_)
        if value.type is not type_ and not agree_on_type(value, type_):
            message = (
                f"use of value '{use[2]}' expects different type than prior uses: "
                f"'{type_}' vs '{value.type}'"
            )
            raise self._noting(self._cursor.error(message, use.start()), "prior use here", value)
        return value

    def resolve_all(self, uses: Sequence[Use], types: Sequence[Type]) -> list[Value]:
        values: list[Value] = []
        for use in uses:
            value, type_ = self.values.get(use[1]), types[len(values)]
            values.append(value if value and value.type is type_ else self.resolve(use, type_))
        return values

    def _resolve_slowly(self, use: Use, type_: Type) -> Value:
        number = self._cursor.integer_value(use[3] or "0", use.start())
        key = f"{use[2]}#{number}" if number else use[2]
        if key in self.values:
            return self.values[key]
        if use[2] in self.values:
            raise self._cursor.error("reference to invalid result number", use.start())
        return self.awaited.setdefault(key, (Value(type_, _NOWHERE), use.start()))[0]

    def define_if_new(self, name: str, value: Value) -> bool:
        """The usual case of `define`, for a name that has not been mentioned."""
        if name in self.values or name in self.awaited:
            return False
        self.values[name] = value
        self.defined_here.append(name)
        return True

    def define(self, key: str, owner: Operation | Block, position: int, offset: int) -> None:
        """Name a result or an argument. If it was used earlier, that value takes its place."""
        values = owner.arguments if isinstance(owner, Block) else owner.results
        value = values[position]
        if key in self.values:
            error = self._cursor.error(f"redefinition of SSA value '{key}'", offset)
            raise self._noting(error, "previously defined here", self.values[key])
        if key in self.awaited:
            used, first_use = self.awaited.pop(key)
            if used.type is not value.type and not agree_on_type(used, value.type):
                name = key if "#" in key else f"{key}#0"
                error = self._cursor.error(
                    f"definition of SSA value '{name}' has type '{value.type}'", offset
                )
                note = f"previously used here with type '{used.type}'"
                raise error.with_note(note, self._cursor.source, first_use)
            used.owner, used.origin = owner, value.origin
            values[position] = value = used
        self.values[key] = value
        self.defined_here.append(key)

    def refuse_if_taken(self, name: str, offset: int) -> None:
        """A region's argument, unlike a result, may not have been mentioned before."""
        if name in self.values or name in self.awaited:
            error = self._cursor.error(f"region entry argument '{name}' is already in use", offset)
            value = self.values.get(name) or self.awaited[name][0]
            raise self._noting(error, "previously referenced here", value)

    def _noting(self, error: Error, note: str, value: Value) -> Error:
        if value.owner is _NOWHERE:
            offset = next(offset for each, offset in self.awaited.values() if each is value)
        elif op := value.defining_op:
            offset = op.offset
        else:
            offset = value.origin if isinstance(value.origin, int) else error.diagnostics[0].offset
        return error.with_note(note, self._cursor.source, offset)

    def use_block(self, label: Token) -> Block:
        if label[1] not in self._blocks:
            self._blocks[label[1]] = Block()
            self._awaited_blocks[label[1]] = label.start()
        return self._blocks[label[1]]

    def define_block(self, label: Token) -> Block:
        if label[1] in self._blocks and self._awaited_blocks.pop(label[1], None) is None:
            raise self._cursor.error(f"redefinition of block '{label[1]}'", label.start())
        return self._blocks.setdefault(label[1], Block())
