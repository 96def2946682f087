"""Goes over an op whose syntax is unknown or broken, by its tokens, brackets and layout.

The types, attributes, names and regions in it are left to the reader. Nothing makes it fail.
"""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

from irtext.core.context.registry import find_op
from irtext.core.tree.operations import Block
from irtext.core.values.nodes import Type
from irtext.source.recording import heads
from irtext.source.recording.record import Status, WrittenOp
from irtext.source.recording.scopes import UNKNOWN_TYPE
from irtext.syntax.cursor import BARE_ID, MAX_DEPTH, SPACE, SUFFIX_ID, Token
from irtext.syntax.reading.reader import Argument
from irtext.syntax.reading.scopes import Use
from irtext.syntax.reading.types import COMPOSITE_KEYWORDS
from irtext.syntax.tokens import peek

if TYPE_CHECKING:
    from irtext.source.recording.reader import RecordingReader

_OPENER_OF = {")": "(", "]": "[", "}": "{", ">": "<"}
_OPENERS = frozenset(_OPENER_OF.values())
_CONNECTORS = frozenset([",", "=", "->", ":"])
# Words with which the ops of MLIR's own dialects continue on a new line.
_CLAUSES = "attributes case from in ins into iter_args loc outs shared_outs step threads to"
_CLAUSE_WORDS = frozenset(_CLAUSES.split())
_ATTRIBUTE_KEYWORDS = frozenset(
    ["affine_map", "affine_set", "array", "dense", "dense_resource", "sparse", "strided"]
)
_OP_NAME, _VALUE = "op name", "a value"  # what `previous` may be besides a token

_is_typed_number = re.compile(rf"-?[0-9][\w.+\-]*+{SPACE}:").match
_is_word = re.compile(BARE_ID).fullmatch
_is_name = re.compile(f"[%^]{SUFFIX_ID}").match


class Skipper:
    """Starts at the reader's position, just after the op's name if it has one."""

    def __init__(self, reader: RecordingReader, op: WrittenOp, takes_regions: bool = True) -> None:
        self._takes_regions = takes_regions
        self._reader = reader
        self._text = reader.text
        self._op = op
        self._indentation = heads.indentation_of_line(reader.text, op.start)
        self._open: list[tuple[str, bool]] = []
        """Each open bracket, and whether it lies within another dialect's `<...>`."""
        self._open_braces = 0
        self._previous = _OP_NAME if op.name else "="
        self._regions_read = {region.start: region for region in op.regions}
        self._typed_arguments: dict[int, Type] = {}
        self._follows_an_argument = self._is_past_an_arrow = False
        self._has_types = False
        self.end = op.name_end
        """Where the last token that was taken ends."""
        self.uses: list[Use] = []
        self.labels: set[int] = set()
        """The offsets of names among its result types, as in `-> %x as f32`. They need no value."""
        self.arguments: list[Argument] = []
        """The names that it seems to give to the arguments of its regions."""
        self.successors: list[Block] = []
        self.symbol: str | None = None
        """The first that it names, outside all brackets."""
        self._unplaced: dict[str, Use] = {}

    def run(self) -> None:
        reader = self._reader
        while not reader.at_end:
            found = peek(reader)
            if reader.pos > self._op.start and self._starts_something_else(found):
                return
            if self._takes_whole(found):
                self._previous, self.end = _VALUE, reader.previous_end()
                continue
            word = found[1]
            if word in _OPENERS:
                self._open_bracket(found)
            elif word in _OPENER_OF:
                self._close_bracket(word)
            elif not self._open:
                self._has_types |= word == ":"
                self._is_past_an_arrow |= self._has_types and word == "->"
            self._follows_an_argument &= word in (",", ":")
            self._previous, self.end, reader.pos = word, found.end(1), found.end()

    # Brackets

    @property
    def _is_in_foreign_body(self) -> bool:
        return bool(self._open) and self._open[-1][1]

    def _open_bracket(self, found: Token) -> None:
        is_properties = self._previous in (")", "]") and self._text.startswith("{", found.end())
        is_foreign = self._is_in_foreign_body or (found[1] == "<" and not is_properties)
        self._open.append((found[1], is_foreign))
        self._open_braces += found[1] == "{"

    def _close_bracket(self, closer: str) -> None:
        """A closer also ends the brackets within it that were left open. `>` may be an operator."""
        opener, stack = _OPENER_OF[closer], self._open
        if closer == "}" and self._open_braces:
            while stack[-1][0] != "{":
                stack.pop()
            self._open_braces -= 1
        while stack and closer != ">" and stack[-1][0] == "<":
            stack.pop()
        if stack and stack[-1][0] == opener:
            stack.pop()

    # Where the op ends

    def _starts_something_else(self, found: Token) -> bool:
        word, text = found[1], self._text
        if word in ("}", "{-#"):
            return word == "{-#" or not self._open_braces
        indentation = heads.indentation_if_first(text, self.end, found.start())
        # What is laid out as a sibling also ends brackets that were left open.
        is_aligned = indentation is not None and indentation <= self._indentation
        may_end_here = not self._open and self._previous not in _CONNECTORS
        if word[0] in "#!":
            is_definition = not self._op.parent and text.startswith("=", found.end())
            may_be_one = not self._open and self._previous not in (":", "->")
            return is_definition and len(word) > 1 and (is_aligned or may_be_one)
        if word[0] == "^":
            has_colon = text.startswith(":", found.end(1))
            return (is_aligned and self._previous != ",") or (may_end_here and has_colon)
        if word[0] == "%" and self._previous == "," and not is_aligned:
            return False
        head = heads.HEAD(text, found.start())
        if not head:
            return False
        name = head["name"]
        if head["results"]:
            if heads.is_full_name(name):
                return indentation is not None or not self._open
            # This keeps out `affine.for %i = max ...`.
            return not self._open and (indentation is not None or name in heads.SHORT_OP_NAMES)
        if is_aligned and (name == "return" or find_op(name.strip('"'))):
            return self._previous != "=" or not self._op.name
        if is_aligned and self._op.status is Status.BROKEN and heads.is_full_name(name):
            return not self._open_braces
        return may_end_here and self._is_op_name(head, indentation)

    def _is_op_name(self, head: Token, indentation: int | None) -> bool:
        name = head["name"]
        is_short_name = name in heads.SHORT_OP_NAMES and not self._text.startswith("(", head.end())
        if heads.is_full_name(name) or is_short_name:
            # After a keyword or an op's name it is a parameter, as in `applies stablehlo.add`.
            is_parameter = self._previous == _OP_NAME or _is_word(self._previous)
            return indentation is not None or not is_parameter
        # Other dialects too may drop their prefix within their own ops. Only the layout tells.
        parent = self._op.parent
        return (
            indentation is not None
            and indentation <= self._indentation
            and parent is not None
            and ("." not in self._op.name or not parent.is_known)
            and name not in _CLAUSE_WORDS
            and not heads.is_keyword_type(name)
            and not self._text.startswith(("{", "=", "<"), head.end())
        )

    # What the reader can take

    def _takes_whole(self, found: Token) -> bool:
        reader, word = self._reader, found[1]
        if word[0] in "%^" and _is_name(word):
            if word[0] == "%":
                self._take_name()
            elif self._op.parent:
                self.successors.append(reader.successor())
            return reader.pos > found.start()
        if word[0] == "@" and len(word) > 1 and not self._open and self.symbol is None:
            self.symbol = word[1:].strip('"')
        if word == "{" and self._takes_region(found.start()):
            return True
        if word in _OPENER_OF:
            return False
        if self._is_in_foreign_body:
            return reader.attempt_in_foreign_body()
        if self._starts_type(found):
            return reader.attempt(reader.type)
        reader.constants_are_typed = self._previous in (_OP_NAME, "(", "=") or word == "{"
        is_taken = self._starts_attribute(found) and reader.attempt(reader.attribute)
        reader.constants_are_typed = True
        return is_taken

    def _take_name(self) -> None:
        """`(%name: type`, with no space before the colon, is how arguments are written."""
        reader = self._reader
        may_be_argument = self._previous == "(" or self._follows_an_argument
        use = reader.use()
        self.uses.append(use)
        self._follows_an_argument = False
        value = reader.scopes.look_up(use)
        if may_be_argument and self._text.startswith(":", use.end(1)):
            reader.expect(":")
            self._follows_an_argument = True
            if reader.attempt(reader.optional_type) and reader.record.values[-1:]:
                start, _, type_ = reader.record.values[-1]
                if start > use.start() and isinstance(type_, Type):
                    self._typed_arguments[use.start()] = type_
                    value = value if value and value.type in (type_, UNKNOWN_TYPE) else None
        if self._is_past_an_arrow and not self._open:
            self.labels.add(use.start())
        # In a graph region, an earlier op may have used the name ahead of its definition.
        is_awaited = self.symbol is None and reader.scopes.is_needed(use[2])
        if value is None and not use[3] and not is_awaited:
            self._unplaced.setdefault(use[2], use)

    def _takes_region(self, start: int) -> bool:
        reader = self._reader
        if region := self._regions_read.get(start):
            reader.move_to(region.end)
            return True
        if self._is_in_foreign_body or not self._takes_regions or reader.depth >= MAX_DEPTH:
            return False
        if not heads.is_region(self._text, start, self._previous):
            return False
        reader.move_to(start + 1)
        has_label, reader.pos = reader.at("^"), start
        if not has_label:
            self.arguments += [
                Argument(use, self._typed_arguments.get(use.start(), UNKNOWN_TYPE))
                for use in self._unplaced.values()
            ]
            self._unplaced.clear()
        latest = {argument.name[2]: argument for argument in self.arguments[-1000:]}
        reader.region(() if has_label else [*latest.values()])
        return True

    def _starts_type(self, found: Token) -> bool:
        word, text = found[1], self._text
        if word in COMPOSITE_KEYWORDS:
            return text.startswith("<", found.end())
        if heads.is_keyword_type(word):
            return not text.startswith(("=", "("), found.end()) and self._previous != "="
        return (word[0] == "!" and len(word) > 1) or (word == "(" and self._previous == ":")

    def _starts_attribute(self, found: Token) -> bool:
        word, start = found[1], found.start()
        if word in _ATTRIBUTE_KEYWORDS or word == "loc":
            return self._text.startswith("(" if word == "loc" else "<", found.end())
        if word == "{":
            return heads.is_dictionary(self._text, start, self._previous)
        if word[0] == "#":
            return len(word) > 1 and not word[1].isdigit() and word != "#-}"
        # Elsewhere, as in `dim = 0 : i32`, the type may well be the op's.
        stands_alone = self._previous in ("(", _OP_NAME)
        return stands_alone and _is_typed_number(self._text, start) is not None
