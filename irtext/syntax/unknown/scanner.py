"""Goes over the text of one unknown op, and makes an operation of it."""

from __future__ import annotations

import re
from functools import lru_cache
from string import ascii_letters, digits
from typing import TYPE_CHECKING

from attrs import define

from irtext.core.tree.operations import Block, Operation, Region, Value
from irtext.core.values.custom_syntax import UNKNOWN_TYPE, CustomSyntax, Placeholder, Role
from irtext.core.values.locations import Location
from irtext.core.values.nodes import Node, Type
from irtext.diagnostics import Error
from irtext.syntax.cursor import MAX_DEPTH, SUFFIX_ID, Token, token
from irtext.syntax.reading.reader import Argument
from irtext.syntax.reading.scopes import Use
from irtext.syntax.tokens import CLOSER_OF, COMMENT, TOKEN
from irtext.syntax.unknown import layout
from irtext.syntax.unknown.layout import CONNECTORS, VALUE, surely_follows_an_op
from irtext.syntax.unknown.leaves import read_leaf

if TYPE_CHECKING:
    from irtext.syntax.unknown.reader import TolerantReader

_LISTS = frozenset(",:=()[]")
"""Tokens that start nothing and end no op."""
_PLAIN = frozenset(f"{ascii_letters}{digits}_+-*/|?.,:=#!@>")
_TIDY = frozenset([" ", ", ", " : ", ": ", " = ", "(", ") ", "[", "] : "])
_loose_space = re.compile(rf"(?:[ \t\r\0]|{COMMENT})*+\n\s*+(?:{COMMENT}\s*+)*+|[ \t\0]++")
_visibility_and_symbol = re.compile(r"(?:public|private|nested)\s++@").match
_is_location = re.compile(r"loc\s*+\(\s*+(?![\[%])").match  # not so in `loc([%op])`
_has_loose_space = re.compile(r"[\n\t\0]|  ").search
_token_at = token(rf"(%{SUFFIX_ID})(?:#([0-9]++))?|{TOKEN}")
"""For a `%name`, its match is a `Use`."""
_placeholder = lru_cache(4096)(Placeholder)


@define(eq=False)
class _Piece:
    """A stretch of the op's text that is not plain text."""

    start: int
    end: int
    node: Node | None


@define(eq=False)
class _Name(_Piece):
    """A `%name`. It has no `node` until it is known to be an operand, an argument or a label."""

    use: Use
    may_bind: bool
    """Whether it stands where an argument would, so that it may hide a value of that name."""
    may_be_label: bool
    type: _Piece | None = None
    location: _Piece | None = None
    value: Value | None = None


class Scanner:
    """Starts at the reader's position, just after the op's name."""

    def __init__(
        self, reader: TolerantReader, start: int, result_count: int, *, is_broken: bool = False
    ) -> None:
        self.is_broken = is_broken
        """Whether the op has a fault already, so that a name without a value is not another."""
        self._reader, self._text = reader, reader.text
        self._start, self._result_count = start, result_count
        self._pieces: list[_Piece] = []
        self._names: list[_Name] = []
        self._sorted_count = 0
        """How many of the names stand before the latest region."""
        self._arguments: dict[str, _Name] = {}
        self._locations: dict[_Piece, Location | Use] = {}
        self._brackets: list[tuple[int, int]] = []
        """The span of each pair of brackets that is open."""
        self._angle_end = 0
        self._parameter: _Name | None = None
        """The name before the `: type` at hand, in a list such as `(%a: f32, %b: i8)`."""
        self._has_symbol = self._has_types = self._is_in_result_types = False
        self._regions: list[Region] = []
        self._successors: list[Block] = []
        self._has_visibility = _visibility_and_symbol(self._text, reader.pos) is not None
        self.first = self.end = self._end_since(start)
        """The text after the op's name, without its location."""

    def scan(self, previous: str) -> None:
        """`previous` is the token before, or one of the words in `layout` for what is no token."""
        reader, text, brackets = self._reader, self._text, self._brackets
        while found := _token_at(text, start := reader.pos):
            word, is_open = found[1], brackets or previous in CONNECTORS
            if start - self.end > 1 or text[start - 1] == "\n":
                starts_line = "\n" in text[self.end : start]
                if starts_line and not is_open and self._is_plainly_over(word, start):
                    break
                may_end = starts_line or not is_open or word == "}"
            elif found[2]:  # only results, before an `=`, could start another op
                may_end = not is_open and "=" in text[start : start + 200].partition("\n")[0]
            else:
                may_end = word == "}" or not (is_open or word in _LISTS)
            if may_end and start > self._start and self._has_ended(found, previous):
                break
            if found[2]:
                previous = self._take_name(found, previous)
                continue
            if word not in _LISTS and self._takes(found, previous):
                previous, self.end = "}" if word == "{" else VALUE, self._pieces[-1].end
                continue
            if brackets and start + len(word) >= brackets[-1][1]:
                brackets.pop()
                self._parameter = None if word == ")" else self._parameter
            elif word in CLOSER_OF:
                self._open_bracket(word, start)
            elif word == ":" or word == "->":
                self._is_in_result_types |= self._has_types and word == "->" and not brackets
                self._has_types |= word == ":" and not brackets
            elif len(word) == 1 and word not in _PLAIN:
                reader.note_fault(reader.error(f"unexpected '{word}'"))
            previous, self.end, reader.pos = word, start + len(word), found.end()

    # Brackets, and where the op ends

    def _open_bracket(self, opener: str, start: int) -> None:
        reader = self._reader
        reader.note_bracket(start)
        if end := reader.layout.tokens.end_of_brackets(start):
            self._brackets.append((start, end))
            if opener == "<":
                self._angle_end = max(self._angle_end, end)
        else:
            self._note_unclosed(start)

    def _note_unclosed(self, start: int) -> None:
        if (opener := self._text[start]) != "<":  # which may be an operator
            message, hint = f"this '{opener}' is never closed", f"add a '{CLOSER_OF[opener]}'"
            self._reader.note_fault(self._reader.error(message, start, hint=hint))

    def _is_plainly_over(self, word: str, start: int) -> bool:
        return (
            word != "loc" and start > self._start and bool(surely_follows_an_op(self._text, start))
        )

    def _has_ended(self, found: Token, previous: str) -> bool:
        word, known = found[1], self._reader.layout
        indentation = layout.indentation_if_first(self._text, self.end, found.start())
        if indentation is not None and known.surely_starts_op(
            found, previous, indentation, self._start
        ):
            for opener, _ in self._brackets:
                self._note_unclosed(opener)
            return True
        if self._brackets:
            return False
        if word == "loc":
            return self._is_last(found)
        return word in ("}", "{-#") or known.ends_op(found, previous, indentation, self._start)

    def _is_last(self, keyword: Token) -> bool:
        """Whether this `loc` is the op's own."""
        text, known = self._text, self._reader.layout
        end = _is_location(text, keyword.start()) and known.tokens.end_of_brackets(keyword.end())
        following = next(known.tokens.between(end, len(text)), None) if end else None
        if not end or not following or following[1] in ("}", "{-#"):
            return bool(end)
        indentation = layout.indentation_if_first(text, end, following.start())
        return known.ends_op(following, VALUE, indentation, self._start)

    # What is not plain text

    def _takes(self, found: Token, previous: str) -> bool:
        reader, word, start = self._reader, found[1], found.start()
        node: Node | None
        if word == "{":
            return self._takes_region(start, previous)
        if word == "loc" and _is_location(self._text, start):
            return self._takes_location(start, previous)
        if word[0] == "^" and len(word) > 1 and (reader.open_braces[1:] or not self.is_broken):
            node = _placeholder(Role.SUCCESSOR, len(self._successors))
            self._successors.append(reader.successor())
        elif not (node := read_leaf(reader, found, previous)):
            return False
        end = found.end(1) if reader.pos == found.end() else self._end_since(start)
        self._has_symbol |= word[0] == "@" and not self._brackets
        piece, parameter = _Piece(start, end, node), self._parameter
        if parameter and previous == ":" and self._pieces[-1] is parameter:
            # In `%a : T = %b`, the type may be that of either value.
            is_initialized = reader.at("=") and not reader.at("=>")
            parameter.may_bind |= is_initialized
            parameter.type = (
                piece if isinstance(_value_of(node), Type) and not is_initialized else None
            )
        self._pieces.append(piece)
        return True

    def _end_since(self, start: int) -> int:
        """Where the latest token ends. Without a comment near, that is quickly told."""
        start, position = max(start, self._reader.pos - 200), self._reader.pos
        taken = self._text[start:position].rstrip(" \t\r\n\0")
        is_plain = taken and "//" not in taken and (position - start < 200 or "\n" in taken)
        return start + len(taken) if is_plain else self._reader.previous_end()

    def _take_name(self, use: Use, previous: str) -> str:
        """Also takes a comma after it, which is only quicker. Gives what is then the previous."""
        (start, end), after = use.span(1), use.end()
        following = self._text[after : after + 3]
        is_typed = following[:1] == ":"
        is_bound = previous == "as" or (following[:1] == "=" and following[:2] != "=>")
        may_bind = is_bound or (is_typed and self._has_symbol and not self._result_count)
        may_be_label = may_bind or self._is_in_result_types or self._has_visibility
        name = _Name(start, end, None, use, may_bind, may_be_label)
        if is_typed and (previous == "(" or (previous == "," and self._parameter)):
            self._parameter, name.may_bind = name, may_bind or self._has_another_type(use)
        else:
            self._parameter = None
        self._names.append(name)
        self._pieces.append(name)
        if following == ", %":
            self.end, self._reader.pos = after + 1, after + 2
            return ","
        self.end, self._reader.pos = end, after
        return VALUE

    def _has_another_type(self, use: Use) -> bool:
        """In `(%a: i8) {`, an outer `%a` of another type cannot be meant."""
        outer = self._reader.scopes.values.get(use[1])
        if not outer or outer.type is UNKNOWN_TYPE:
            return False
        written = next(self._reader.layout.tokens.between(use.end() + 1, len(self._text)), None)
        return bool(
            written and layout.is_keyword_type(written[1]) and str(outer.type) != written[1]
        )

    def _takes_location(self, start: int, previous: str) -> bool:
        reader, depth = self._reader, self._reader.depth
        try:
            location = reader.trailing_location()
        except Error as error:
            reader.pos, reader.depth = start, depth
            reader.note_fault(error)
            return False
        assert location
        is_known = isinstance(location, Location)
        node: Node | None = (
            location if isinstance(location, Location) else reader.aliases.get(location[2])
        )
        if node is None or previous in (VALUE, "}", ")"):
            # An alias that is defined further on is filled in when the text has been read.
            alias = "" if isinstance(location, Location) else location[2]
            node = Placeholder(Role.LOCATION, name="" if node else alias, value=node)
            reader.awaits_locations |= not is_known
            start = self.end
        self._pieces.append(piece := _Piece(start, self._end_since(start), node))
        if self._names and isinstance(node, Placeholder) and not self._names[-1].location:
            self._names[-1].location, self._locations[piece] = piece, location
        return True

    # Regions and their arguments

    def _takes_region(self, start: int, previous: str) -> bool:
        reader = self._reader
        fresh = self._names[self._sorted_count :]
        if start in reader.regions_read:
            region, reader.pos = reader.regions_read[start]
            entry = region.blocks[0].arguments if region.blocks else []
            by_offset = {reader.scopes.offsets.get(each): each for each in entry}
            bound = [
                (name, by_offset[name.start]) for name in self._names if name.start in by_offset
            ]
        else:
            if start < self._angle_end or not reader.takes_regions or reader.depth >= MAX_DEPTH:
                return False
            is_region = reader.layout.opens_region(start, previous)
            if is_region is None:
                is_region = self._has_symbol and not self._result_count and previous != "="
                is_region = is_region or bool(self._new_arguments(fresh))
            if not is_region:
                return False
            following = next(reader.layout.tokens.between(start + 1, len(self._text)), None)
            has_label = following is not None and following[1][0] == "^"
            names = [] if has_label else self._new_arguments(fresh)
            region = reader.region([self._argument(name) for name in names])
            entry = (
                region.blocks[0].arguments if region.blocks else region.append(Block()).arguments
            )
            bound = list(zip(names, entry, strict=False))
            if not has_label:
                self._share_arguments(region, start)
        self._bind(bound, entry)
        self._pieces.append(
            _Piece(start, self._end_since(start), _placeholder(Role.REGION, len(self._regions)))
        )
        self._regions.append(region)
        return True

    def _new_arguments(self, fresh: list[_Name]) -> list[_Name]:
        """A name that an op or a block around this op defines, even later, is no argument."""
        reader, found = self._reader, dict[str, _Name]()
        for name in fresh:
            key = name.use[1]
            if key in found or name.use[3]:
                continue
            if name.may_bind or not (key in reader.scopes.values or reader.is_defined_later(key)):
                found[key] = name
        return list(found.values())

    def _argument(self, name: _Name) -> Argument:
        type_ = _value_of(name.type.node) if name.type else UNKNOWN_TYPE
        assert isinstance(type_, Type)
        return Argument(name.use, type_, self._locations[name.location] if name.location else None)

    def _bind(self, bound: list[tuple[_Name, Value]], entry: list[Value]) -> None:
        number, positions = len(self._regions), {value: at for at, value in enumerate(entry)}
        for name, value in bound:
            index = positions[value]
            name.node, name.value = _placeholder(Role.ARGUMENT, index, number, name.use[1]), value
            self._arguments[name.use[1]] = name
            if name.type:
                name.type.node = _placeholder(Role.ARGUMENT_TYPE, index, number)
            if name.location:
                name.location.node = _placeholder(Role.ARGUMENT_LOCATION, index, number)
        if bound:
            self._sorted_count = len(self._names)

    def _share_arguments(self, region: Region, start: int) -> None:
        """An argument that is named once may serve several regions."""
        scopes, entry = self._reader.scopes, region.blocks[0]
        for key in self._arguments if scopes.awaited else ():
            if key in scopes.awaited and scopes.awaited[key][1] > start:
                index, number = len(entry.arguments), len(self._regions)
                scopes.make_argument(key, entry, self._arguments[key].start)
                node = _placeholder(Role.SHARED_ARGUMENT, index, number, key)
                self._pieces.append(_Piece(start, start, node))

    # The operation

    def operation(self, name: str, *, omits_dialect: bool) -> tuple[Operation, list[Use]]:
        """The op that has been scanned, and the mentions of its operands."""
        scopes, uses, operands = self._reader.scopes, list[Use](), list[Value]()
        labels: set[str] = set()
        for each in self._names:
            if each.node:
                continue
            key, is_visible = each.use[2], each.use[2] in scopes.values
            if not is_visible and (argument := self._arguments.get(key)):
                each.node, each.value = argument.node, argument.value
            elif (is_visible or not (key in labels or self._is_label(each))) and (
                value := scopes.values.get(each.use[1]) or self._resolve(each.use)
            ):
                each.node, each.value = _placeholder(Role.OPERAND, len(uses)), value
                uses.append(each.use)
                operands.append(value)
            else:
                labels.add(key)
                each.node = Placeholder(Role.LABEL, name=each.use[1])
        results = [UNKNOWN_TYPE] * self._result_count
        syntax = CustomSyntax(self._syntax(), omits_dialect)
        op = Operation(
            name, operands, results, None, self._regions, self._successors, properties=syntax
        )
        return op, uses

    def _resolve(self, use: Use) -> Value | None:
        """A result number that does not exist may be the very fault that a broken op has."""
        scopes = self._reader.scopes
        try:
            return scopes.resolve(use, UNKNOWN_TYPE)
        except Error:
            if not self.is_broken:
                raise
            return scopes.values.get(use[2])

    def _is_label(self, name: _Name) -> bool:
        reader = self._reader
        may_be_one = name.may_be_label or self.is_broken
        return may_be_one and not reader.is_defined_later(name.use[2])

    def mentions(self) -> list[tuple[Use, Value | None]]:
        """Each name that does not define an argument, and its value unless it is a label."""
        offsets = self._reader.scopes.offsets
        return [(it.use, it.value) for it in self._names if offsets.get(it.value) != it.start]

    def _syntax(self) -> tuple[str | Node, ...]:
        pieces: list[str | Node] = []
        position = self.first
        for piece in (*self._pieces, _Piece(self.end, self.end, None)):
            if plain := self._text[position : piece.start]:
                is_tidy = plain in _TIDY or not _has_loose_space(plain)
                pieces.append(plain if is_tidy else _loose_space.sub(self._tidy, plain))
            if piece.node:
                pieces.append(piece.node)
            position = piece.end
        return tuple(pieces)

    def _tidy(self, space: re.Match[str]) -> str:
        _, line_break, indentation = space[0].rpartition("\n")
        own = layout.indentation_of_line(self._text, self._start) if line_break else 0
        return "\n" + " " * (len(indentation) - own) if line_break else " "


def _value_of(node: Node | None) -> Node | None:
    return node.value if isinstance(node, Placeholder) else node
